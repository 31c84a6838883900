#!/usr/bin/env bash
# Backtraces through bodies are right: from .ARM.exidx at each call, and from CFI at every
# instruction.
# shellcheck source=tests/outline/common.sh
. "$SOURCE/tests/outline/common.sh"
need clang-22 gdb-multiarch arm-linux-gnueabihf-addr2line

arm-linux-gnueabihf-gcc -O1 -g -funwind-tables -c "$data/print_backtrace.c" "$data/call_all.c"

# check_tables COMPILER FLAG...: but for the bodies, each backtrace names the same functions.
check_tables() {
    local version
    "$@" -DTRACE -funwind-tables -S "$data/workload.c" -o plain.s
    outline
    for version in plain small; do
        "$@" -c $version.s
        arm-linux-gnueabihf-gcc -static $version.o print_backtrace.o -o $version
        run $version 2>&1 >/dev/null | arm-linux-gnueabihf-addr2line -fe $version |
            sed -n 'p;n' >$version.names
    done
    expect_text plain.names main
    expect_text small.names OUTLINED_FUNCTION_
    grep -v OUTLINED_FUNCTION_ small.names | cmp - plain.names || fail "$*: a backtrace differs"
    echo "ok: $*: $(grep -c OUTLINED_FUNCTION_ small.names) frames of bodies"
}

# step_through ASSEMBLY: leaves GDB's verdict in `verdict`.
step_through() {
    arm-linux-gnueabihf-gcc -static call_all.o "$1" -o program
    rm -f socket
    timeout 300 qemu-arm -g socket program >/dev/null 2>&1 &
    until [ -S socket ]; do
        kill -0 $! || fail "qemu did not wait for GDB"
        sleep 0.1
    done
    gdb-multiarch -nx -batch program -ex 'set trust-readonly-sections on' \
        -ex 'target remote socket' -x "$data/check_frames.py" -ex kill >verdict 2>&1 || true
    wait
}

for state in thumb arm; do
    check_tables gcc -m$state -Os
    check_tables clang -m$state -O2 -ffunction-sections

    "$BUILD/tests/outline/generate" $state 1 cfi >plain.s
    outline
    expect_every_variant small.s
    step_through small.s
    grep 'every frame was right, at [1-9]' verdict || fail "$state: $(tail -n 20 verdict)"
done

# It is the outliner's directives that make them right, not GDB's guesses.
sed '/\.cfi_register/d' small.s >undescribed.s
step_through undescribed.s
expect_text verdict 'wrong frame'
