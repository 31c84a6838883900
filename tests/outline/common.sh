# shellcheck shell=bash
# Sourced by the outliner's script tests.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"
need arm-linux-gnueabihf-gcc arm-linux-gnueabihf-size qemu-arm

# shellcheck disable=SC2034 # for the tests
data=$SOURCE/tests/outline/data

gcc() { arm-linux-gnueabihf-gcc "$@"; }
clang() { clang-22 --target=arm-linux-gnueabihf -Wno-unused-command-line-argument "$@"; }

# outline [OPTION]...: from plain.s to small.s.
# shellcheck disable=SC2120 # most callers have none
outline() {
    "$CCSTATE" outline -t arm-linux-gnueabihf -v "$@" plain.s -o small.s >report 2>&1 ||
        fail "$(cat report)"
}

text_size() {
    arm-linux-gnueabihf-size -A "$1" | awk '/^\.text/ { sum += $2 } END { print sum }'
}

run() {
    timeout 60 qemu-arm -L /usr/arm-linux-gnueabihf "$@"
}

# expect_same_behaviour WHAT LINK-ARGUMENT...: of plain.o and of small.o, which must be smaller.
expect_same_behaviour() {
    local version
    for version in plain small; do
        arm-linux-gnueabihf-gcc -no-pie $version.o "${@:2}" -o $version
        run $version >$version.out || fail "$1: $version failed"
    done
    [ -s plain.out ] || fail "$1: no output"
    cmp plain.out small.out || fail "$1: the outlined program behaves differently"
    (($(text_size small.o) < $(text_size plain.o))) || fail "$1: nothing saved: $(cat report)"
    echo "ok: $1: $(tail -n 1 report)"
}

# expect_every_variant FILE [PATTERN]...: of call and of frame, in outlined programs from `generate`.
expect_every_variant() {
    local sign
    for sign in $'\tb(.w)?\tOUTLINED' $'\tb(.w)?\tmix$' $'^\tmov\tr[0-9]+, lr' \
        $'^\tldr\tlr, .sp.' $'^\t(ldr\tpc, .sp.|pop\t.r[4-7], pc)' "${@:2}"; do
        grep -qE "$sign" "$1" || fail "$1 has nothing like '$sign'"
    done
}
