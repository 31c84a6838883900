# shellcheck shell=bash
# --cc takes the target from the compiler.
source "$SOURCE/tests/cli/toolchain/common.sh"
need jq clang-22 clang-19 arm-none-eabi-gcc arm-linux-gnueabi{,hf}-gcc aarch64-linux-gnu-gcc \
    mips64el-linux-gnuabi64-gcc riscv64-linux-gnu-gcc x86_64-w64-mingw32-gcc

# compiler NAME 'SHELL COMMAND'
compiler() {
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

float=(-e 'void f(float, int);')
places 'r0 r1' --cc arm-linux-gnueabi-gcc "${float[@]}"
places 's0 r0' --cc arm-linux-gnueabihf-gcc "${float[@]}"
places 's0 r0' --cc arm-none-eabi-gcc -mcpu=cortex-m4 -mfloat-abi=hard "${float[@]}"
places 'f12 a1' --cc 'env A=b mips64el-linux-gnuabi64-gcc -mabi=n32' "${float[@]}"
expect_equal "$(jq -r .abi out)" n32
heading 'following Clang 19' --cc clang-19 -t aarch64-linux-gnu
heading '(hard float, a double-precision FPU with MVE, 4-byte enums)' \
    --cc 'clang-22 --target=arm-none-eabihf -mcpu=cortex-m55'
heading '-march=armv7-a' --cc 'clang-22 --target=arm-none-eabi -mcpu=swift'
places 'xmm0 rdx' --cc x86_64-w64-mingw32-gcc "${float[@]}"
places 'fa0 a0' --cc riscv64-linux-gnu-gcc "${float[@]}"
places 'fa0 a0' --cc 'riscv64-linux-gnu-gcc -march=rv32imafc -mabi=ilp32f' "${float[@]}"
expect_equal "$(jq -r .abi out)" ilp32f
compiler small-cc 'exec riscv64-linux-gnu-gcc -march=rv32imac -mabi=ilp32 "$@"'
heading '(soft float, no FPU, 4-byte enums)' --cc ./small-cc
compiler avx-cc 'exec clang-22 --target=x86_64-linux-gnu "$@" -march=haswell'
places ymm0 --cc './avx-cc -march=native' -e 'void f(float __attribute__((vector_size(32))));'

# A vendor's compiler has defaults, macros and headers that no flag shows.
mkdir vendor
echo 'typedef VENDOR_TYPE vendor_t;' >vendor/vendor.h
compiler vendor-cc "exec arm-none-eabi-gcc -mcpu=cortex-m7 -mfloat-abi=hard -fno-short-enums \
-DVENDOR_TYPE=double -isystem '$PWD/vendor' \"\$@\""
heading '(hard float, a double-precision FPU, 4-byte enums)' --cc ./vendor-cc
places d0 --cc ./vendor-cc -e $'#include <vendor.h>\nvoid f(vendor_t);'

# A line from a build log writes none of its files.
echo precious | tee main.o >main.d
places 'x0 x2' --cc "aarch64-linux-gnu-gcc -D 'T=__int128' -MD -MF main.d -c main.c -o main.o" \
    -e 'void f(int, T);'
expect_equal "$(cat main.o main.d)" $'precious\nprecious'

expect_status 1 "$CCSTATE" diff --cc arm-linux-gnueabi-gcc --against '--cc arm-linux-gnueabihf-gcc' "${float[@]}"
expect_text out s0
expect_status 0 "$CCSTATE" diff --cc 'clang-22 --target=aarch64-linux-gnu' "${float[@]}"
expect_text out GCC

refused 1 'it compiles for arm-linux-gnueabihf, not arm-linux-gnueabi' --cc arm-linux-gnueabihf-gcc -t arm-linux-gnueabi
refused 1 'not modelled' --cc 'clang-22 --target=x86_64-linux-gnu -m32'
refused 1 'not modelled' --cc 'clang-22 --target=x86_64-linux-gnu -mx32'
compiler x32-cc 'case $* in *-dM*) set -- "$@" -mx32 ;; esac; exec clang-22 --target=x86_64-linux-gnu "$@"'
refused 1 'not modelled' --cc ./x32-cc
refused 1 'not modelled' --cc 'clang-22 --target=powerpc64le-linux-gnu'
refused 1 'not modelled' --cc 'aarch64-linux-gnu-gcc -mabi=ilp32'
refused 1 'no such program' --cc absent-gcc
refused 1 'it names no compiler' --cc ' '
refused 1 'is it a C compiler' --cc true
refused 1 'unrecognized' --cc 'arm-none-eabi-gcc -mcpu=none'
compiler crashes 'kill -KILL $$'
refused 1 'signal 9' --cc ./crashes
compiler babbles 'exec yes'
refused 1 'more than 16 MiB' --cc ./babbles
compiler hangs 'sleep 60'
refused 1 'no answer in 10 seconds' --cc ./hangs
