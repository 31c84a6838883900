#!/usr/bin/env bash
# No compiler makes a jump that the library refuses. Compilers refuse some that are safe, so
# backend.sh runs the library's own.
source "$SOURCE/tests/support/script.sh"
source "$SOURCE/tests/support/abis.sh"

for abi in aarch64-linux-gnu arm64-apple-darwin aarch64-windows-msvc arm-linux-gnueabi{,hf} \
    mips-linux-gnu mips64el-linux-gnuabi{n32,64} riscv{32,64}-linux-gnu \
    x86_64-{linux-gnu,apple-darwin,windows-gnu}; do
    for compiler in $(abi_compilers "$abi"); do
        use_abi "$abi" "$compiler"
        need "${abi_cc[0]}"
        flags=()
        [ "$abi_family" != mips ] || flags=(-fno-pic -mno-abicalls)
        [ "$abi_family/$compiler" != mips/clang ] || continue # it jumps only within one file
        "$BUILD/tests/cc/tail_cases" "${abi_target[@]}" >cases.c
        abi_limited "${abi_cc[@]}" "${flags[@]}" -O2 -w -fno-stack-protector -S cases.c
        awk '/^_?(allowed|refused)_[0-9]+:/ { name = $1 }
             $1 ~ /^(b|j|jmp|tail)$/ && $2 ~ /callee_/ { print name }' cases.s >jumps
        allowed=$(grep -c allowed_ cases.c) made=$(grep -c allowed_ jumps)
        echo "$abi $compiler: makes $made of the $allowed jumps allowed"
        ! grep refused_ jumps || fail "the compiler makes a jump that the library refuses"
        [ $((3 * made)) -gt "$allowed" ] || fail "the compiler makes too few of them"
    done
done
