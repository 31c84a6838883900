# shellcheck shell=bash
# Triples, flags and compiler output, as real builds have them.
source "$SOURCE/tests/support/script.sh"
need jq clang-22 arm-linux-gnueabihf-gcc

# holds 'C CONDITION' OPTION...
holds() {
    expect_status 0 "$CCSTATE" explain --json -e "_Static_assert($1, \"\"); int f(void);" -t "${@:2}"
}

# has_abi ABI OPTION...
has_abi() {
    holds __linux__ "${@:2}"
    expect_equal "$(jq -r .abi out)$(cat err)" "$1"
}

has_abi aapcs-vfp arm-buildroot-linux-uclibcgnueabihf
has_abi aapcs arm-buildroot-uclinux-uclibcgnueabi -mcpu=cortex-m4
has_abi aapcs arm-openwrt-linux-muslgnueabi
has_abi aapcs armv5te-unknown-linux-uclibceabi
has_abi o32 mipsel-buildroot-linux-uclibc -mno-branch-likely -fno-caller-saves -G 0
has_abi n32 mips64-poky-linux-gnun32
has_abi aapcs-vfp armv7hl-redhat-linux-gnueabi

idle=(-feliminate-unused-debug-types -fmacro-prefix-map=/a=/b -fstack-clash-protection -flto=auto
    --specs=nano.specs -MMD -MF out.d -mcmse)
holds '__ARM_ARCH == 8' arm-zephyr-eabi "${idle[@]}" -mcpu=cortex-m33 -- "${idle[@]}"
holds 'sizeof(L"") == 2' arm-none-eabi -fshort-wchar
holds 'N == 3' aarch64-linux-android21 -ffixed-x18 -Wp,-UN,-DN=3
for flag in -Wp,-DN,-fpack-struct -fno- -mgp64 -MF; do
    expect_status 2 "$CCSTATE" explain -t arm-none-eabi -e 'int f(void);' "$flag"
done
expect_status 1 "$CCSTATE" explain -t aarch64-linux-gnu -ffixed-x1 -e 'int f(void);'

# The architecture is the one that the chosen compiler names in its macros.
for flags in -mcpu=cortex-a15.cortex-a7 -mcpu=cortex-a78 -mcpu=cortex-m0.small-multiply \
    -march=armv8.2-a+fp16 -march=armv7e-m+fpv5 -mcpu=cortex-m55+nomve.fp \
    '-march=armv8-a+crc+simd -mfpu=auto'; do
    read -ra words <<<"-mthumb -mfloat-abi=softfp $flags"
    condition=$(arm-linux-gnueabihf-gcc "${words[@]}" -E -P - <<<'A == __ARM_ARCH && P == __ARM_ARCH_PROFILE')
    holds "$condition" arm-none-eabi "${words[@]}" -DA=__ARM_ARCH -DP=__ARM_ARCH_PROFILE
done

# Given both, in either order, GCC obeys -march and Clang -mcpu. ARMv6 has no movw.
for flags in '-march=armv6 -mcpu=cortex-a8' '-mcpu=cortex-a8 -march=armv6'; do
    read -ra words <<<"-marm -mfloat-abi=soft $flags"
    for cc in arm-linux-gnueabihf-gcc 'clang-22 --target=arm-none-eabi'; do
        compiler=gcc
        [[ $cc != clang* ]] || compiler=clang
        $cc "${words[@]}" -w -O2 -S -xc - -o own.s <<<'int f(void) { return 0x1234; }'
        expect_status 0 "$CCSTATE" constant -t arm-none-eabi --compiler "$compiler" "${words[@]}" 0x1234
        expect_equal "$(grep -c movw out)" "$(grep -c movw own.s)"
    done
done

# GCC's preprocessed glibc names deallocators.
arm-linux-gnueabihf-gcc -D_GNU_SOURCE -E - <<<$'#include <stdio.h>\n#include <stdlib.h>' >libc.i
expect_status 0 "$CCSTATE" explain -t arm-linux-gnueabihf --function fopen libc.i

# GCC passes g's argument in r0 and r1, and Clang, which ignores the attribute, in d0.
copy='void f(double) __attribute__((pcs("aapcs"))); void g(double) __attribute__((copy(f)));'
expect_status 1 "$CCSTATE" explain -t arm-linux-gnueabihf -e "$copy"
expect_text err "attribute 'copy'"
expect_status 0 "$CCSTATE" explain -t arm-linux-gnueabihf --compiler clang -e "$copy"

# With -g, Clang prints the bytes of a floating constant raw in comments.
printf '\t.data\n\t.byte 0 @ \0\n\t.byte 1\n' >debug.s
expect_status 0 "$CCSTATE" outline -t arm-linux-gnueabihf debug.s -o short.s
expect_text short.s '.byte 1'
printf '\t.data @ \0\n\t.ascii "@ \0"\n' >string.s
expect_status 1 "$CCSTATE" outline -t arm-linux-gnueabihf string.s -o short.s
expect_text err 'string.s:2: a NUL byte'
