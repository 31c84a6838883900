#!/usr/bin/env bash
# Assemblers turn the text of each step into its bytes, and the longest branches arrive.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"
need arm-none-eabi-as arm-none-eabi-ld arm-none-eabi-objcopy llvm-mc-22 qemu-arm

encode=$BUILD/tests/outline/encode_steps

# check STEPS ORDER STATE ASSEMBLER...
check() {
    "$encode" "$1" "$2"
    printf '.syntax unified\n.%s\n.fpu vfpv3-d16\n.p2align 2\n' "$3" | cat - steps.s >all.s
    "${@:4}" --fatal-warnings all.s -o all.o
    if [ "$2 $3" = 'big thumb' ]; then # from v6 on, the linker turns instructions round
        arm-none-eabi-ld -EB --be8 -e 0 --unresolved-symbols=ignore-all all.o -o linked
        mv linked all.o
    fi
    arm-none-eabi-objcopy -O binary -j .text all.o all.bin
    [ -s steps.bin ] || fail "no steps"
    cmp -n "$(wc -c <steps.bin)" steps.bin all.bin || fail "encoded differently: $*"
    echo "ok: $*"
}

llvm=(llvm-mc-22 -filetype=obj)
check arm little arm arm-none-eabi-as -march=armv5te
check arm big arm arm-none-eabi-as -march=armv5te -EB
check arm little arm "${llvm[@]}" -triple=armv7a-none-eabi
check thumb little thumb arm-none-eabi-as -march=armv7-m
check thumb big thumb arm-none-eabi-as -march=armv6t2 -EB
check thumb little thumb "${llvm[@]}" -triple=thumbv7a-none-eabi
check v6m little thumb arm-none-eabi-as -march=armv6-m
check v6m big thumb arm-none-eabi-as -march=armv6-m -EB
check signed little thumb arm-none-eabi-as -march=armv8.1-m.main+pacbti
check signed little thumb "${llvm[@]}" -triple=thumbv8.1m.main-none-eabi -mattr=+pacbti

# arrives STATE BRANCH DISTANCE: the program exits with the low byte of LR, which was 0.
arrives() {
    local from=0x10000000 link=0 trap_size=4
    "$encode" "$@"
    cat >far.s <<EOF
        .syntax unified
        .$1
        .section .from, "ax"
        .global _start
        .type _start, %function
_start: mov lr, #0
        .incbin "steps.bin"
        .section .to, "ax"
        udf #0
        mov r0, lr
        movs r7, #1
        svc #0
EOF
    [ "$1" = arm ] || trap_size=2
    [ "$2" = b ] || link=$((8 + (trap_size == 2)))
    arm-none-eabi-as -march=armv7-a far.s -o far.o
    arm-none-eabi-ld far.o -o far --section-start=.from=$from \
        --section-start=.to="$(printf %x $((from + 4 + $3 - trap_size)))"
    expect_status $link qemu-arm far
}

for branch in b bl; do
    arrives arm $branch $((8 - (1 << 25)))
    arrives arm $branch $((8 + (1 << 25) - 4))
    arrives thumb $branch $((4 - (1 << 24)))
    arrives thumb $branch $((4 + (1 << 24) - 2))
done
