# shellcheck shell=bash
# Shared by the tests of the reader of source.
source "$SOURCE/tests/support/script.sh"
need jq

# query FILTER WANTED OPTION...: of the list of functions. The words of the result are joined.
query() {
    expect_status 0 "$CCSTATE" explain --json "${@:3}"
    expect_equal "${*:3}: $(jq -r ".functions | $1" out | paste -sd ' ')" "${*:3}: $2"
}

# places WANTED OPTION...: of the last function's result and arguments, with `&` for an address.
places() {
    query '.[-1] | (.return, .args[]) | (if .pass == "indirect" then "&" else "" end) +
        (.pieces | map(.reg // "sp+\(.stack)") | join(",") | sub("^$"; "-"))' "$@"
}

# refused TEXT OPTION...
refused() {
    expect_status 1 "$CCSTATE" explain "${@:2}"
    expect_text err "$1"
}

# same_sizes 'TARGET OPTIONS' COMPILER TEXT: the compiler agrees on each function's first argument.
same_sizes() {
    local options cc
    read -ra options <<<"$1"
    read -ra cc <<<"$2"
    printf '%b\n' "$3" >sizes.h
    expect_status 0 "$CCSTATE" explain --json -t "${options[@]}" sizes.h
    jq -er '.functions[].args[0] |
        "_Static_assert(sizeof(\(.type)) == \(.size) && __alignof__(\(.type)) == \(.align), \"\");"' out >sizes.c
    "${cc[@]}" -w -fsyntax-only -include sizes.h sizes.c || fail "$2 disagrees on: $3"
}
