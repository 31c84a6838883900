# shellcheck shell=bash
# A compiler whose flags change the convention fails, with a minimal case that can be run again.
source "$SOURCE/tests/support/script.sh"
source "$SOURCE/tests/support/abis.sh"
need "${ABI_TOOLS[@]}"

# caught ABI COMPILER FLAG PROTOTYPE FINDING: the last two are patterns for whole lines.
caught() {
    use_abi "$1" "$2"
    expect_status 1 abi_conform "-O0 $3" --count 12 -j 1
    grep -A3 -Ex "  $4" out | grep -qEx "  $5" || fail "$3 on $1:"$'\n'"$(cat out)"

    local again
    again=$(sed -n 's/^  reproduce: ccstate //p;T;q' out)
    eval "expect_status 1 \"\$CCSTATE\" $again --no-shrink"
    expect_text out ': 0 of 1 passed, 1 failed'
}

record='typedef (struct|union) \{[^{}]*\} T0;'
caught arm-linux-gnueabi gcc -fpcc-struct-return "$record T0 f\(void\);" \
    'caller: result: expected in r0, found .*'
caught aarch64-linux-gnu gcc -fpack-struct "$record .*" \
    'layout: alignment of T0: expected [248], found 1'
caught arm-linux-gnueabihf gcc -mfloat-abi=softfp 'void f\((float|double)\);' \
    'caller: argument 1: expected in [sd]0, found in r0'
caught mipsel-linux-gnu clang -msoft-float '(float|double) f\(void\);' \
    'callee: result: expected in f0, found in v0'
