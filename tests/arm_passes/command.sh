#!/usr/bin/env bash
# `ccstate constant`: its options, its output and what it refuses.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"
need jq arm-none-eabi-gcc

constant() {
    "$CCSTATE" constant -t arm-none-eabi "$@"
}

# field FILTER OPTION...
field() {
    constant --json "${@:2}" | jq -r "$1" | paste -sd' '
}

# The expected bytes are from GNU as.
expect_equal "$(field '.asm[], .code, .pool, .pool_offset' -march=armv6-m 0xffff8000)" \
    'movs r0, #128 revsh r0, r0 8020c0ba  0'
layout='.code, .pool, .pool_offset'
expect_equal "$(field "$layout" -march=armv7-m -Os 0x9e3779b9)" '0048 b979379e 4'
expect_equal "$(field "$layout" -march=armv5te -marm 0x9e3779b9)" '00009fe5 b979379e 8'
expect_equal "$(field "$layout" -march=armv5te -marm -EB 0x9e3779b9)" 'e59f0000 9e3779b9 8'
expect_equal "$(field "$layout" -march=armv7-m -Os -EB 0x9e3779b9)" '0048 9e3779b9 4'
for options in -O2 '-Os -O2' '-Os -mexecute-only' '-Oz -mpure-code' '-Os -mslow-flash-data'; do
    # shellcheck disable=SC2086
    expect_equal "$(field .code -march=armv7-m $options 0x9e3779b9)" 47f6b910c9f63760
done
expect_equal "$(field '.asm[]' -march=armv7-a -mthumb --flags-live --register=lr 1)" 'mov.w lr, #1'
expect_equal "$(field '.asm[]' -march=armv6-m --register ip --scratch 'r9, R2' 1)" \
    'movs r2, #1 mov r12, r2'

# at_most BYTES POOLS OPTION...: the totals for the benchmark's values at -Os.
at_most() {
    local bytes pools
    read -r bytes pools < <(constant -Os --json "${@:3}" - <"$SOURCE/bench/data/constants.txt" |
        jq -rs '"\(map(.code + .pool | length / 2) | add) \(map(.pool | length / 8) | add)"')
    ((bytes > 0 && bytes <= $1 && pools <= $2)) || fail "${*:3}: $bytes bytes, $pools pools"
}

# The bytes are the better compiler's, from bench/constants.
at_most 21016 745 -march=armv5te -marm
at_most 19532 0 -march=armv7-a -marm
at_most 16282 1350 -march=armv6-m
at_most 15212 950 -march=armv7-m
at_most $((24940 * 88 / 100)) 0 -march=armv6-m -mexecute-only
at_most $((18052 * 95 / 100)) 0 -march=armv7-m -mexecute-only

expect_status 0 constant -march=armv7-m -Os 1 0x9e3779b9
expect_text out '@ 0x00000001: 1 instruction, 2 bytes'
expect_text out '@ at offset 4: .word 0x9e3779b9'

expect_equal "$(field .value -march=armv7-m 10 -1 +0XaB 0b101 010 7UL -2147483648 -- 4294967295)" \
    '0x0000000a 0xffffffff 0x000000ab 0x00000005 0x00000008 0x00000007 0x80000000 0xffffffff'
expect_equal "$(printf '\xef\xbb\xbf1\r\n\r\n# two\n\t2 # too\n3' | field .value -march=armv7-m -)" \
    '0x00000001 0x00000002 0x00000003'
expect_equal "$(field .value -march=armv7-m - </dev/null)" ''

# Expressions have the values that GCC gives them.
cat >expressions <<'END'
(0x40000000UL)
1<<31
(1 << 31) >> 31
1U << 31 >> 31
~0UL >> 1
~0ULL >> 40
-(1 << 3)
(0x40000000UL + 0x00020000UL) /*!< a base address */
((uint32_t)0x1F << (2 * 4)) | 3 // two fields
(unsigned char)0x1234 ^ (int16_t)0x8000
(unsigned long long)1 << 40 >> 12
(signed char)200 * (short)3 - (long int)7
UINT32_C(1) << 31 >> 4
-7 / 2 + -7 % 4
-7 / 2U
-1 / 2LL
0xffffffff + 2
4294967295 / -3
-0x80000001
1 | 2 ^ 7 & 12 << 1 + 1
0x1234'5678
72000000 / 115200 - 1
END
{
    echo '#include <stdint.h>'
    constant --json - <expressions | jq -r .value >values
    paste -d '\n' values expressions |
        sed 'N; s/\(.*\)\n\(.*\)/_Static_assert(\1 == (uint32_t)(\2\n), "");/'
} >expressions.c
expect_equal "$(grep -c _Static_assert expressions.c)" "$(wc -l <expressions)"
arm-none-eabi-gcc -std=c2x -ffreestanding -fsyntax-only expressions.c
expect_equal "$(field .value '-(2)' '3;' '4, // four')" '0xfffffffe 0x00000003 0x00000004'
expect_equal "$(field .code -march=armv7-m -Wall -g -std=c11 -DX=1 -Iinclude -ffunction-sections -Os -Og 0x9e3779b9)" \
    47f6b910c9f63760
expect_status 1 constant '1 / 0'
expect_text err 'divides by zero'
expect_status 1 constant '1 << 32'
expect_text err 'shift count out of range'
expect_status 1 constant "$(printf '(%.0s' {1..5000})1"
expect_text err 'nested more than 64 deep'

for word in '' x 0x 0b 0b2 0b0b1 08 1.5 '1 2' 1uu '(1' '1)' '1 +' '1 < 2' '1 && 2' '(char)1' '1 /* x' FLAG; do
    expect_status 1 constant -march=armv7-m "$word"
    expect_text err "'$word' is not an integer"
done
for word in 0x100000000 -2147483649 99999999999999999999999 '4 << 30' '1ULL << 32' '65536 * 65536'; do
    expect_status 1 constant -march=armv7-m "$word"
    expect_text err 'does not fit in 32 bits'
done
expect_status 1 constant -march=armv7-m --json - <<<$'1\n\nnine\n2'
expect_text err "<stdin>:3: 'nine' is not an integer"
expect_equal "$(wc -l <out)" 1
expect_status 1 constant -march=armv7-m - <<<$'1\x012'
expect_text err "'1' is followed by a control character"
expect_status 1 constant -march=armv6-m --register r8 1
expect_text err --scratch
expect_status 1 constant -march=armv5te -mthumb --flags-live -mexecute-only 1
expect_text err 'to save the flags'

expect_status 2 constant
expect_status 2 constant --fast 1
expect_status 2 constant 1 --register
for name in sp r15 r0,r1 'r0,' ''; do
    expect_status 2 constant --register "$name" 1
done
expect_status 2 "$CCSTATE" constant 1
expect_status 2 "$CCSTATE" constant -t mips-linux-gnu 1
expect_text err 'not a 32-bit ARM target'
expect_status 0 "$CCSTATE" constant --help
expect_text out -mexecute-only
