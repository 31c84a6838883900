# shellcheck shell=bash
# What defaults.sh and scripts/target-defaults share. A row is "COMPILER TRIPLE FLAG...".

facts_header=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)/data/facts.h

# compiler_facts COMPILER TRIPLE FLAG...: prints nothing if the compiler rejects them.
compiler_facts() {
    local command=("$2-gcc") text quoted='"([^"]*)"(.*)' facts=
    [ "$1" = gcc ] || command=("${CLANG:-clang-22}" "--target=$2")
    text=$("${command[@]}" "${@:3}" -w -E -P "$facts_header" 2>/dev/null) || return 0
    while [[ $text =~ $quoted ]]; do
        facts+=${BASH_REMATCH[1]} text=${BASH_REMATCH[2]}
    done
    echo "$facts"
}

# compare_facts TOOL TABLE: TABLE has a row and its facts on each line, with a tab between. Prints
# each row to which the library gives other facts, and fails if there is one.
compare_facts() {
    cut -f1 "$2" | "$1" | paste "$2" - | awk -F '\t' '
        $3 == "refused" { refused++; next }
        $2 != $3 { wrong++; printf "%s: %s, not %s\n", $1, $2, $3 }
        END { printf "%d rows: %d wrong, %d refused\n", NR, wrong, refused; exit wrong > 0 || !NR }'
}
