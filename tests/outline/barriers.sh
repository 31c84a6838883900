#!/usr/bin/env bash
# What must stay where it is does, in functions that are otherwise alike, and the output assembles.
# shellcheck source=tests/outline/common.sh
. "$SOURCE/tests/outline/common.sh"
need llvm-mc-22 arm-linux-gnueabihf-nm

sums='add r0, r0, #256; eor r0, r0, #512; add r0, r0, #768; eor r0, r0, #1024'

# functions STATE TEXT [SECTION]: four that hold TEXT. In both, % stands for the function's number.
functions() {
    local number
    printf '.syntax unified\n.arch armv7-a\n.fpu vfpv3\n.%s\n' "$1"
    for number in 1 2 3 4; do
        printf '.section %s,"ax"\n' "${3:-.text}" | tr % $number
        printf '.p2align 2\n.global f%s\n.type f%s, STT_FUNC\nf%s:\n' $number $number $number
        printf 'push {r4, lr}\n%s\npop {r4, pc}\n.size f%%, .-f%%\n' "${2//; /$'\n'}" | tr % $number
    done
}

# try STATE TEXT [SECTION [OPTION]]
try() {
    functions "${@:1:3}" >plain.s
    outline "${@:4}"
    gcc -c plain.s small.s || fail "GNU as refuses what came of: $2"
    llvm-mc-22 -triple=armv7a-linux-gnueabihf -filetype=obj small.s -o llvm.o
}

# stays STATE INSTRUCTION [CONTEXT]: what is around it moves.
stays() {
    try "$1" "$sums; ${3:-$2}; $sums"
    expect_text small.s OUTLINED_FUNCTION_
    [ "$(grep -cF "$2" small.s)" = 4 ] || fail "'$2' has moved:"$'\n'"$(cat small.s)"
}

# left_alone STATE TEXT REASON
left_alone() {
    try "$1" "$sums; $2; $sums"
    expect_text report "left f1 alone: $3"
    cmp plain.s small.s || fail "'$2' did not keep its function as it was"
}

for state in thumb arm; do
    stays $state 'svc #0'
    stays $state 'mrs r1, apsr'
    stays $state 'ldrex r1, [r2]' 'ldrex r1, [r2]; strex r3, r1, [r2]'
    stays $state 'ldr r1, =0x12345678'
    stays $state 'ldr r1, .Lpool' 'ldr r1, .Lpool%; b .Lon%; .p2align 2; .Lpool%: .word 7; .Lon%:'
    stays $state 'add r1, pc' '.Lpic%: add r1, pc; b .Lon%; .word .Lpic%; .p2align 2; .Lon%:'
    stays $state 'mul r1, r2, r3' '@APP; mul r1, r2, r3; @NO_APP'
    stays $state 'bl __gnu_mcount_nc' 'push {lr}; bl __gnu_mcount_nc'
    stays $state 'bl perhaps' '.weak perhaps; bl perhaps'
    stays $state '.inst 0xdefe'

    left_alone $state 'mov r1, pc' 'it reads the PC'
    left_alone $state 'ldr r1, [pc, #8]' 'an instruction that is not understood depends on its'
    left_alone $state 'b .+8' 'an instruction that is not understood depends on its'
    left_alone $state 'bl .Lown%; .Lown%:' 'it calls one of its own labels'
    left_alone $state '.rept 2; nop; .endr' 'it has a directive that is not understood'
    left_alone $state '.macro m%; nop; .endm; m%' 'it '
done
left_alone thumb '.arm; nop; .thumb' "it changes the assembler's mode"

# An IT block moves whole, or stays whole.
try thumb "$sums; cmp r0, r1; ite eq; moveq r0, #1; movne r0, #2; $sums"
expect_equal "$(grep -c 'ite.eq' small.s)" 1
stays thumb 'moveq r0, #1' 'cmp r0, r1; ite eq; moveq r0, #1; svcne #0'

# A literal at the very end of its reach would be out of it, if the load moved back by a halfword.
try thumb "adds r1, #%; $sums; adds r0, #1; adds r1, #%; vldr s0, .Lpool%
$(printf 'mov.w r%%, #%d; ' {1..254}) b .Lon%; .p2align 2; .Lpool%: .word 7; .Lon%:"
expect_text report 'could go out of reach'

# ARM can add 1024 to the PC, but not every number below it.
left_alone arm "adr r1, .Lfar%; $sums; $(printf 'movw r%%, #%d; ' {1..509}) .Lfar%:" \
    'a literal or a label could go out of reach'

# cbz and tbb reach as far as they can, and keep their targets.
try thumb "cbz r0, .Lon%; $(printf "$sums; %.0s" {1..8}) .Lon%: adds r0, #%"
expect_text small.s OUTLINED_FUNCTION_
try thumb "tbb [pc, r0]; .Lt%: .byte (.La%-.Lt%)/2; .byte (.Lb%-.Lt%)/2
.La%: $(printf "$sums; %.0s" {1..31}) .Lb%: adds r0, #%"
expect_text small.s OUTLINED_FUNCTION_

# Sections of -ffunction-sections share code, and the linker drops a body with its last caller.
try thumb "$sums" .text.f%
printf '.section .text.g,"ax"\n.global g\ng: bx lr\n' >>small.s
for entry in f1 g; do
    gcc -nostdlib -static -Wl,--gc-sections,-e,$entry small.s -o image
    arm-linux-gnueabihf-nm image | awk '/ (f[0-9]|OUTLINED.*)$/ { printf "%s ", $3 }' >$entry.kept
done
expect_equal "$(cat f1.kept)" 'OUTLINED_FUNCTION_0 f1 '
expect_equal "$(cat g.kept)" ''

# Code stays in a section that the programmer named.
try thumb "$sums" .text.f% --same-section
cmp plain.s small.s
try thumb "$sums" .ram%
cmp plain.s small.s
try thumb "$sums" .ram
expect_text small.s OUTLINED_FUNCTION_
expect_equal "$(text_size small.o)" 0

# A branch by a number, and hardened returns, keep their functions as they are.
left_alone arm 'bl __morestack' '__morestack resumes it'
left_alone arm 'b #4' 'an instruction that is not understood depends on its'
left_alone arm 'cmp r0, #0; beq .Lon%; pop {r4, pc}; dsb sy; isb sy; .Lon%:' 'its file has a speculation'

# Nothing is pushed between giving up memory and its last use, though LR has no other place.
freed="mov r3, sp; sub sp, sp, #8; mov r2, sp; str r0, [r2]; mov sp, r3; $sums; $sums; ldr r%, [r2]"
functions arm "$freed" | sed '/^push/d; s/^pop.*/bx lr/' >plain.s
outline
! grep 'str.lr' small.s || fail "a push overwrites what is still to be read"
sed -i '/^ldr/s/r2]/r0]/; s/^ldr r\(.\), .*/add r0, r0, #\1/' plain.s
outline
expect_text small.s $'str\tlr'

# Nothing moves from between an exclusive load and its store.
stays thumb 'mul r1, r2, r3' 'ldrex r1, [r0]; mul r1, r2, r3; mul r2, r1, r1; strex r3, r2, [r0]'
