#!/usr/bin/env bash
# `ccstate shuffle`: its options, its output and what it refuses.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"
need jq llvm-mc-22 llvm-objcopy-22

shuffle() {
    "$CCSTATE" shuffle -t aarch64-linux-gnu "$@"
}

# field FILTER OPTION...
field() {
    shuffle --json "${@:2}" | jq -r "$1" | paste -sd' '
}

# refused TEXT OPTION...
refused() {
    expect_status 1 shuffle "${@:2}"
    expect_text err "$1"
    [ ! -s out ] || fail "output for a refused request: ${*:2}"
}

zip='zip1 v0.4s, v0.4s, v1.4s'
scattered=9,30,2,17,5,5,28,11,0,23,14,19,7,31,3,20
expect_equal "$(field '.asm[], .code, .pool, .pool_offset, .cost, .writes[]' 4s 0,4,u,5)" \
    "$zip 0038814e  0 1 v0"
expect_equal "$(field '.asm, .code, .cost' 4s 0,1,u,3)" '[]  0'

# TBL's indices are the mask itself, which a big-endian LDR reads from the other end.
expect_equal "$(field '.pool, .pool_offset, .cost' 16b $scattered)" \
    '091e021105051c0b00170e13071f0314 16 3'
expect_equal "$(field .pool -EB 16b $scattered)" 14031f07130e17000b1c050511021e09

# Each of these takes one instruction, where llc 22 loads indices for a TBL.
expect_equal "$(field '.asm[] | split(" ")[0]' - <<<'8h u,0,1,1,2,2,3,3
    8h u,2,4,6,0,2,4,6
    8h u,0,2,2,4,4,6,6
    8h u,2,3,4,5,6,7,0
    8h 8,10,12,14,0,2,4,6')" 'zip1 uzp1 trn1 ext uzp1'

# The plain output assembles to the JSON's code, and every pool leaves room for a return.
agrees() {
    "$BUILD/tests/shuffle/print_masks" 1 40 "${@:2}" >requests
    shuffle "$1" - <requests | llvm-mc-22 -triple=aarch64 -mattr=+sve -filetype=obj -o code.o
    llvm-objcopy-22 -O binary -j .text code.o code.bin
    shuffle "$1" --json - <requests >answers
    expect_equal "$(jq -j .code answers)" "$(od -An -v -tx1 code.bin | tr -d ' \n')"
    expect_equal "$(jq -s 'map(select(.pool != "") |
        .pool_offset % 16 == 0 and .pool_offset >= (.code | length) / 2 + 4) | unique[]' answers)" true
}
agrees -EL 1d 2s 4h 8b 2d 4s 8h 16b
agrees --sve=512-2048 2d 8s 32h 64b

expect_status 0 shuffle 4s 5,0,u,5
head -n 7 out | diff - <(
    cat <<'END'
// 4s 5,0,u,5
//
// v0.s[0]    -------*
// v1.s[1]    ---*---|-------*
//               v   v   ?   v
// v0.s          0   1   2   3
//
END
) || fail 'the drawing is wrong'
expect_status 0 shuffle --sve 256 32b "$(seq -s, 31 -1 0)"
expect_text out '// z0.b         16  17  18'
expect_text out 'rev z0.b, z0.b'

expect_equal "$(field '.asm[]' --destination v9 --inputs=V31,z4 4s 0,4,1,5)" \
    'zip1 v9.4s, v31.4s, v4.4s'
expect_equal "$(field '.writes[]' --scratch 'x3, v20' 16b $scattered)" 'v0 v20'
permutation=5,12,0,9,14,2,11,3,15,7,1,13,6,4,8,10
refused 'needs more --scratch' --scratch none 16b $permutation
expect_equal "$(field '.writes[]' --scratch x3 16b $permutation)" 'v0 x3'

# ZIP2 counts from the middle of the register, so it needs the exact length.
expect_equal "$(field '.asm[]' --sve 256 4d 2,6,3,7)" 'zip2 z0.d, z0.d, z1.d'
expect_equal "$(field '.asm[]' -march=armv8-a+sve -msve-vector-bits=256 4d 2,6,3,7)" \
    'zip2 z0.d, z0.d, z1.d'
expect_equal "$(field '.asm | any(startswith("zip2"))' --sve 256-2048 4d 2,6,3,7)" false
expect_equal "$(field '.asm[]' -march=armv8-a+sve -msve-vector-bits=256 4s 0,4,1,5)" "$zip"
for option in --sve2 --sve2p1 -march=armv8-a+sve2 -march=armv9-a; do
    expect_equal "$(field '.asm[]' --sve 256 --destination z2 $option 4d 1,2,3,4)" \
        'ext z2.b, {z0.b, z1.b}, #8'
done
expect_equal "$(field .cost --sve 256 --destination z2 4d 1,2,3,4)" 2

for mask in '0 4 u 5' '0, 4, -1, 5' 0,4,UNDEF,5 poison,4,1,05 '{0,4,1,5}' '{ 0, 4, 1, 5, };' '[0, 4, 1, 5]' \
    '(0 4 1 5)' '<i32 0, i32 poison, i32 1, i32 5>' '<4 x i32> <i32 0, i32 4, i32 undef, i32 5>'; do
    expect_equal "$(field '.asm[]' 4S "$mask")" "$zip"
done
expect_equal "$(field '.asm[]' 4s -1 4 1 5)" "$zip"
expect_equal "$(printf '\xef\xbb\xbf4s 0,4,1,5\r\n\r\n# two\n\t4s\t0,4,u,5 # too' | field '.asm[]' -)" \
    "$zip $zip"
expect_equal "$(field .cost - </dev/null)" ''

expect_equal "$(field '.asm[]' 4s '<4 x i32> zeroinitializer')" 'dup v0.4s, v0.s[0]'
expect_equal "$(field .cost 4s '<4 x i32> poison')" 0
expect_equal "$(field '.asm[]' -O2 -Wall -g 16b z,0,z,2,z,4,z,6,z,8,z,10,z,12,Z,14)" 'shl v0.8h, v0.8h, #8'
expect_equal "$(field '.asm[]' --sve 256-2048 8s 0,z,1,z,2,z,3,zero)" 'uunpklo z0.d, z0.s'

refused 'type has 8 lanes' 4s '<8 x i32> zeroinitializer'
refused "lane 0 is '{0'" 4s '{0,4,1,5'
refused 'lane 0 is missing' 4s '{}'
refused 'lane 3 is missing' 4s 0,1,2
refused 'lane 4 is one too many' 4s 0,1,2,3,4
refused 'lane 1 is empty' 4s 0,,2,3
for index in 8 -2 4294967296 99999999999999999999; do
    refused "lane 2 has index $index, which is out of range: 0 to 7" 4s 0,1,$index,3
done
for word in x 1.0 0x1 %s -; do
    refused "lane 0 is '$word', which is neither" 4s " $word,1,2,3"
done
for shape in 3s 4q 1s 0b 512b s 4294967300s; do
    refused "'$shape' is not a shape" $shape 0,1,2,3
done
refused 'lone CR' - <<<$'# two\r2d 0,2\r2d 1,3'
refused 'control character 0x01' - <<<$'2d 0,2\x012d 1,3'
refused 'give --sve 256' 4d 0,1,2,3
refused 'give --sve 256' --sve 128-2048 4d 0,1,2,3
expect_status 1 shuffle --json - <<<$'2d 0,2\n\n2d 0,4\n2d 1,3'
expect_text err '<stdin>:3: lane 1 has index 4'
expect_equal "$(wc -l <out)" 1

for options in '' 4s '--fast 2d 0,1' '2d 0,1 --scratch' '--sve2 2d 0,1' '- 2d 0,1' \
    {--destination={v32,x0,v0\,v1},--inputs=v0,--scratch={x31,v3-v2,v1-x4,p16}}' 2d 0,1' \
    --sve={0,100,512-256,4096,256-}' 2d 0,1'; do
    # shellcheck disable=SC2086
    expect_status 2 shuffle $options
done
expect_status 2 "$CCSTATE" shuffle 2d 0,1
expect_status 2 "$CCSTATE" shuffle -t mips-linux-gnu 2d 0,1
expect_text err 'not an AArch64 target'
expect_status 0 "$CCSTATE" shuffle --help
expect_text out --scratch

if shuffle 2d 0,2 >/dev/full 2>err; then
    fail 'a full disk went unnoticed'
fi
expect_text err 'cannot write'

# A program that waits for each answer gets it.
coproc shuffle --json -
echo '4s 0,4,1,5' >&"${COPROC[1]}"
read -r -t 60 answer <&"${COPROC[0]}" || fail 'the answer was held back'
expect_equal "$(jq -r '.asm[]' <<<"$answer")" "$zip"
