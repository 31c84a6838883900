# shellcheck shell=bash
# Sourced by the tests that run the prototypes of a header in data/.
source "$SOURCE/tests/support/script.sh"
source "$SOURCE/tests/support/abis.sh"
need "${ABI_TOOLS[@]}"

# conform_header HEADER LEVEL: on the ABI in use every function and CALL must pass, except that
# known_some_fault and known_some_fault__2 must fail as expected, for the reason some-fault. Where
# such a function has a CALL, it is the call that must fail.
conform_header() {
    local header=$SOURCE/tests/conform/data/$1 macros=("-D${abi_compiler^^}" -DHARD) calls=() call
    [[ ${abi_cc[*]} != *soft* ]] || macros[1]=-DSOFT
    "${abi_cc[@]}" "$2" -E -P -DLIST_CALLS "${macros[@]}" "$header" |
        awk -F @ '{ for (i = 2; i < NF; i += 2) print $i }' >calls
    while read -r call; do
        calls+=(--call "$call")
    done <calls
    expect_status 0 abi_conform "$2" --tap -j 1 "${calls[@]}" "$header" -- "${macros[@]}" "$2"
    awk 'FILENAME == "calls" { sub(/\(.*/, ""); called[$1] }
    /^(not )?ok/ && !/ - feature / {
        name = $(/^not/ ? 5 : 4)
        is_known = !(name in called) && sub(/^known_/, "", name)
        sub(/(__|\().*/, "", name)
        gsub(/_/, "-", name)
        if (is_known ? $0 !~ "# TODO " name "$" : /^not| # SKIP /)
            print
    }' calls out >surprises
    [ ! -s surprises ] || fail "${abi_cc[*]} $2:"$'\n'"$(cat surprises)"
}
