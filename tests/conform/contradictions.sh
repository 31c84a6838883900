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
