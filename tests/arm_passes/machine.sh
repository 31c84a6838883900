#!/usr/bin/env bash
# For each core: both assemblers turn the library's text into the library's bytes, and those bytes
# do the right thing under qemu.
#
# ARM_RANDOM_VALUES says how many random constants to try, and ARM_VALUES names a file of more.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"
need arm-none-eabi-gcc arm-none-eabi-as arm-none-eabi-ld arm-none-eabi-objcopy llvm-mc-22 qemu-arm

cases=$BUILD/tests/arm_passes/cases
data=$SOURCE/tests/arm_passes/data

arm-none-eabi-gcc -march=armv5te -marm -O1 -ffreestanding -nostdlib "$data/player.c" "$data/player.s" \
    -Wl,--section-start=.arena=0x10000000,--no-warn-rwx-segments -o player

grep -h '^0x' "$data/values.txt" "${ARM_VALUES:-/dev/null}" >values

# expect_same_bytes OBJECT WHAT
expect_same_bytes() {
    arm-none-eabi-objcopy -O binary -j .text "$1" assembled.bin
    # An assembler may pad the section's end.
    cmp -n "$(wc -c <cases.bin)" cases.bin assembled.bin || fail "$2 encodes differently"
}

check_little_endian() {
    "$cases" "$number" little "${ARM_RANDOM_VALUES:-200}" <values
    # A Thumb branch without a label can be a number and a comment. Here the comment is assembled.
    sed 's/^\.inst.* @ //' cases.s >spelt.s
    arm-none-eabi-as --fatal-warnings -march="$march" spelt.s -o gnu.o
    expect_same_bytes gnu.o "$name: GNU as"
    local triple=${march/arm/$state}
    llvm-mc-22 --fatal-warnings -triple="${triple/-}-none-eabi" -filetype=obj cases.s -o llvm.o
    expect_same_bytes llvm.o "$name: llvm-mc"

    local line
    line=$(qemu-arm -cpu "$cpu" player <cases.run) ||
        fail "$name: a run went wrong${line:+, ending here:$'\n'$(head -n $((16#$line)) cases.s | tail)}"
}

# From v6 on, it is the linker that turns instructions round.
check_big_endian() {
    local order=(--be8)
    [[ $march != armv[45]* ]] || order=()
    "$cases" "$number" big 20 </dev/null
    arm-none-eabi-as -EB -march="$march" cases.s -o big.o
    arm-none-eabi-ld -EB "${order[@]}" -e 0 big.o -o big
    expect_same_bytes big "$name: big-endian GNU as"
}

"$cases" >cores
[ -s cores ] || fail "no cores"
while read -r number state march cpu; do
    name="$march $state"
    check_little_endian
    check_big_endian
    echo "ok: $name"
done <cores
