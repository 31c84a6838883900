# shellcheck shell=bash
# The prototypes in data/ run on x86-64 under both compilers, and what Clang leaves open is refused.
source "$SOURCE/tests/conform/header.bash"
need jq

for abi in x86_64-{linux-gnu+avx,apple-darwin,windows-gnu}; do
    for compiler in $(abi_compilers "$abi"); do
        use_abi "$abi" "$compiler"
        conform_header ../../targets/x86_64/data/calls.h -O1
    done
done

# An under-aligned enum keeps its alignment under ms_struct, which an int does not.
use_abi x86_64-windows-gnu clang
expect_status 0 abi_conform -O0 --seed 1 --first 347 --count 1

# Clang puts another copy in the padding of a long double's.
use_abi x86_64-linux-gnu+avx clang
expect_status 0 abi_conform -O0 --seed 291197618 --first 57 --count 1

use_abi x86_64-linux-gnu+avx gcc
expect_status 0 abi_conform -O2 --seed 3388640394 --first 41 --count 1
expect_text out 'expected 1: cleared-union-result'
expect_status 0 abi_conform -O2 --seed 3227035038 --first 270 --count 1
expect_text out 'expected 1: underaligned-copy'

# A vector of one long double is not one of a double, though it has that size.
use_abi x86_64-windows-msvc clang
expect_status 0 abi_conform -O0 --seed 690309994 --first 415 --count 1

# refused TRIPLE DECLARATIONS: every function is.
refused() {
    expect_status 1 "$CCSTATE" explain -t "$1" --compiler clang -mavx --json -e "$2"
    expect_equal "$(jq '[.functions[].error | test("not supported")] | all' out)" true
}
refused x86_64-linux-gnu 'void lanes(long double __attribute__((vector_size(32))));
    struct s { __bf16 b; _Alignas(8) int i; } lone(void);
    struct t { _Float16 a, b; _Alignas(8) int i; } pair(void);
    void wide_bits(struct w { int a : 5; __int128 : 100; });
    void drifted(float, float, float, float, float, float, float, _Atomic float, struct v { float x, y; });
    void quads(__float128 __attribute__((vector_size(32))));'
refused x86_64-windows-msvc 'void record(_Atomic struct s { float a, b; });
    __attribute__((sysv_abi)) void wide_unit(struct w { __int128 a : 2; });
    short __attribute__((vector_size(6))) odd(void);'
refused x86_64-windows-gnu 'void unit(struct s { _BitInt(129) b : 7; });'

# With no option but the compiler, this machine is the target.
if [ "$(uname -m)" = x86_64 ]; then
    expect_status 0 "$CCSTATE" conform --cc gcc --count 16 -j 1
    expect_text out 'x86_64-linux-gnu as gcc: 16 of 16 passed'
fi
