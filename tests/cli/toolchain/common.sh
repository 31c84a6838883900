# shellcheck shell=bash
source "$SOURCE/tests/support/script.sh"
# shellcheck disable=SC2034 # for the tests
data=$SOURCE/tests/cli/toolchain/data

# places 'PLACE...' OPTION...: where each argument of the last function starts.
places() {
    expect_status 0 "$CCSTATE" explain --json "${@:2}"
    expect_equal "$(jq -r '[.functions[-1].args[].pieces[0] | .reg // "sp+\(.stack)"] | join(" ")' out)" "$1"
}

# heading TEXT OPTION...: the first line of a report has the text.
heading() {
    expect_status 0 "$CCSTATE" explain -e 'int f(void);' "${@:2}"
    head -n 1 out >first
    expect_text first "$1"
}

# refused STATUS TEXT OPTION...
refused() {
    expect_status "$1" "$CCSTATE" explain -e 'int f(void);' "${@:3}"
    expect_text err "$2"
}
