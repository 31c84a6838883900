#!/usr/bin/env bash
# Runs the machine code of many shuffles under qemu, and checks that two assemblers make the same
# code of their text. SHUFFLE_SEED and SHUFFLE_COUNT choose the samples; SHUFFLE_MASKS names a file
# of further NEON requests.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"
need clang-22 ld.lld-22 llvm-mc-22 llvm-objcopy-22 aarch64-linux-gnu-as qemu-aarch64 qemu-aarch64_be

expect_same_code() {
    llvm-objcopy-22 -O binary -j .text code.o assembled.bin
    cmp assembled.bin code.bin || fail "$1 makes other code of the text"
}

# check ARCH SEED ASSEMBLER: leaves in `summary` what write_cases said.
check() {
    local triple=$1-linux-gnu length
    "$BUILD/tests/shuffle/write_cases" "$triple" "$2" "${SHUFFLE_COUNT:-16}" \
        ${SHUFFLE_MASKS:+"$SHUFFLE_MASKS"} | tee summary
    if [ "$3" = llvm ]; then
        llvm-mc-22 -triple="$triple" --defsym HAS_SVE2P1=1 -filetype=obj code.s -o code.o
    else
        aarch64-linux-gnu-as -EB --fatal-warnings --defsym HAS_SVE2P1=0 code.s -o code.o
    fi
    expect_same_code "$3"

    clang-22 --target="$triple" -O1 -ffreestanding -mgeneral-regs-only -nostdlib -static \
        -fuse-ld=lld -I "$SOURCE/tests" "$SOURCE"/tests/shuffle/run_cases.[cS] -o run_cases
    for length in 16 32 48 64 256; do
        if ! "qemu-$1" -cpu max,sve-default-vector-length="$length" run_cases >out; then
            fail "$(cat out; sed -n "/^\/\/ case $(awk '{ print $NF }' out)\$/,/^.else/p" code.s)"
        fi
        expect_text out "bits in a register: $((8 * length))"
        paste -s out
    done
}

check aarch64 "${SHUFFLE_SEED:-1}" llvm
if grep unused summary; then
    fail "the sample does not try every instruction"
fi
check aarch64_be "$((${SHUFFLE_SEED:-1} + 1))" gnu
