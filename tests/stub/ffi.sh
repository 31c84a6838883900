#!/usr/bin/env bash
# examples/ffi.c runs on AArch64, ARM and MIPS, with the library built for each.
# shellcheck source=tests/support/script.sh
source "$SOURCE/tests/support/script.sh"

# The lowering passes take a while to compile, and play no part.
mapfile -t library < <(cd "$SOURCE" && find lib -name '*.c' | grep -vE 'shuffle|outline|constant')

for triple in aarch64-linux-gnu arm-linux-gnueabihf mips-linux-gnu; do
    need "$triple-gcc" "qemu-${triple%%-*}"
    "$triple-gcc" -std=c11 -I"$SOURCE/include" -I"$SOURCE/lib" -static -o ffi -ffunction-sections \
        -Wl,--gc-sections "$SOURCE/examples/ffi.c" "${library[@]/#/$SOURCE/}"
    expect_status 0 "qemu-${triple%%-*}" ./ffi
    expect_equal "$(cat out)" 'quotient 1428571428, remainder 4, ratio 3.14
-9 -1 2 3 4 15
15 4 3 2 -1 -9'
done
