#!/usr/bin/env bash
# An unchanged CMake project builds through the launcher, runs the same under interrupts and is
# smaller.
# shellcheck source=tests/outline/common.sh
. "$SOURCE/tests/outline/common.sh"
# shellcheck source=tests/outline/board.sh
. "$SOURCE/tests/outline/board.sh"
need cmake arm-none-eabi-gcc qemu-system-arm
unset CC CFLAGS MAKEFLAGS

# build CPU DIRECTORY [CMAKE-OPTION]
build() {
    cmake -S "$firmware" -B "$2" -DCPU="$1" "${@:3}" >log 2>&1 || fail "$(cat log)"
    cmake --build "$2" >log 2>&1 || fail "$(cat log)"
    run_image "$1" "$2/firmware" >"$2.out" || fail "$2: $(tail "$2.out")"
}

for cpu in cortex-m0 cortex-m4; do
    build $cpu plain-$cpu
    build $cpu small-$cpu -DCMAKE_C_COMPILER_LAUNCHER="$CCSTATE;outline;--"
    expect_text small-$cpu.out 'call sites'
    expect_text small-$cpu.out 'interrupts fired'
    cmp plain-$cpu.out small-$cpu.out || fail "$cpu behaves differently"
    before=$(text_size plain-$cpu/firmware) after=$(text_size small-$cpu/firmware)
    ((after < before)) || fail "$cpu: $after bytes, from $before"
    echo "ok: $cpu: $after bytes, from $before"

    # The dependency files serve: nothing is out of date, and they name the headers.
    cmake --build small-$cpu >log
    ! grep Building log || fail "$cpu: built twice"
    grep -rq --include=compiler_depend.make setjmp.h small-$cpu || fail "$cpu: no dependencies"
done
