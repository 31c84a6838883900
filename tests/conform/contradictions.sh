# shellcheck shell=bash
# Each built-in expected failure is real: the compiler does fail there, and for that reason.
source "$SOURCE/tests/conform/header.bash"

for abi in aarch64_be-linux-gnu arm64-apple-darwin aarch64-windows-msvc arm-linux-gnueabi \
    armeb-linux-gnueabihf mips-linux-gnu mips64-linux-gnuabin32; do
    for compiler in $(abi_compilers "$abi"); do
        use_abi "$abi" "$compiler"
        conform_header contradictions.h -O0
    done
done
use_abi aarch64-linux-gnu gcc
conform_header contradictions.h -O2
use_abi aarch64-linux-gnu clang
conform_header contradictions.h -O0
conform_header contradictions.h -O2

# These need a record to be assigned, and those of a header are copied.
use_abi armeb-linux-gnueabihf gcc
expect_status 0 abi_conform -O2 --seed 2688334706 --first 192 --count 1
expect_text out 'expected 1: underaligned-copy'
expect_status 0 abi_conform -O0 --seed 2989701444 --first 459 --count 1
expect_text out 'expected 1: underaligned-copy'
use_abi mips64-linux-gnuabi64+soft gcc
expect_status 0 abi_conform -O2 --seed 1067 --first 700 --count 1
expect_text out 'expected 1: underaligned-pair'
