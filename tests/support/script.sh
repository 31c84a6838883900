# shellcheck shell=bash
# Sourced by every script test. `make check` exports CCSTATE, SOURCE, BUILD, CC and CFLAGS.
# The test runs in a directory of its own, which is removed when it ends.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    printf 'FAIL: %s\n' "$*" >&2
    exit 1
}

# need PROGRAM...: skips the test, saying why, unless all are there.
need() {
    local program
    for program; do
        if ! command -v "$program" >/dev/null; then
            printf 'SKIP: %s is missing\n' "$program"
            exit 77
        fi
    done
}

# expect_status STATUS COMMAND...: runs it, leaving its output in the files `out` and `err`.
expect_status() {
    local wanted=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    [ "$status" = "$wanted" ] || fail "exit $status, not $wanted: $*"$'\n'"$(tail -n 40 out err)"
}

# expect_text FILE TEXT
expect_text() {
    grep -qF -- "$2" "$1" || fail "'$2' is not in $1:"$'\n'"$(head -n 40 "$1")"
}

# expect_equal GOT WANTED
expect_equal() {
    [ "$1" = "$2" ] || fail "got '$1', wanted '$2'"
}
