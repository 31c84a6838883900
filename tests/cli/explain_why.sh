# shellcheck shell=bash disable=SC2016
# --why speaks of the value at hand. The places are those of GCC's and Clang's code.
source "$SOURCE/tests/support/script.sh"
need jq

cat >types.h <<'END'
struct v { float x, y, z; };
struct mix { int i; double d; };
struct two { long long a, b; };
struct big { long long a[5]; };
END

# explains TRIPLE DECLARATION WANTED [OPTION]...: of the last argument, or else of the result.
explains() {
    expect_status 0 "$CCSTATE" explain -t "$1" --why --json types.h -e "$2" "${@:4}"
    expect_equal "$(jq -r '.functions[-1] | (.args[-1] // .return).why' out)" "${3//$'\n'    / }"
}

explains aarch64-linux-gnu 'void f(long, int);' 'It takes the next x register: x1. [AAPCS64 C.9]'
explains aarch64-linux-gnu 'void f(struct v, struct v, struct v);' \
    'This 12-byte struct of 3 floats is homogeneous, so each member needs a v register of its own.
    It needs 3 registers, but only v6 and v7 are free. It goes on the stack: sp+0.
    No later argument may use a v register. [AAPCS64 B.3, C.3 to C.6]'
expect_equal "$(jq -c '[.functions[0].args[2].rules[] | .rule, .clause]' out)" \
    '["homogeneous-aggregate","AAPCS64 B.3","float-stack","AAPCS64 C.3 to C.6"]'
explains aarch64-linux-gnu 'void f(int, __int128);' \
    'It is aligned to 16, so it starts at an even register: x2 and x3, passing over x1. [AAPCS64 C.10]'
explains aarch64-linux-gnu 'void f(struct big);' \
    'This 40-byte struct of 5 integers is not homogeneous and has over 16 bytes, so it travels by
    address. Its address takes the next x register: x0. [AAPCS64 B.4, C.9]'

explains arm-linux-gnueabihf 'void f(float, double, float);' \
    'It back-fills a gap that an earlier argument left: s1. [AAPCS32 C.1.vfp]'
explains arm-linux-gnueabihf 'void f(float, ...);' \
    'It travels as an integer does, as a variadic function uses no VFP register.
    It takes the next core register: r0. [AAPCS32 The Standard Variants, C.4]'
explains arm-linux-gnueabi 'void f(float);' 'It travels as an integer does, under soft float.
    It takes the next core register: r0. [AAPCS32 The Standard Variants, C.4]'

explains mips-linux-gnu 'struct v f(void);' \
    'This 12-byte struct of 3 floats is returned in memory, as every record is on o32.
    The address of its buffer takes the register of its position: a0. [GCC 12 and Clang 22]'
explains mips64-linux-gnuabi64 'double f(void);' \
    'It is returned in the first result register of its kind: f0. [GCC 12 and Clang 22]'

explains x86_64-linux-gnu 'void f(long, long, long, long, long, struct mix);' \
    'This 16-byte struct of 1 integer and 1 double has one eightbyte of class INTEGER and one of
    class SSE. It takes the next free registers: r9 and xmm0. [x86-64 psABI 3.2.3]'
explains x86_64-linux-gnu 'void f(struct v, struct v, struct v, struct v, struct mix);' \
    'This 16-byte struct of 1 integer and 1 double needs a register for each eightbyte.
    No floating-point register is left. It goes on the stack: sp+0. [x86-64 psABI 3.2.3]'
explains x86_64-linux-gnu 'void f(long, long, long, long, long, __int128);' \
    'It needs 2 registers, but only r9 is free. It goes on the stack: sp+0.
    Later arguments may still take what is free. [x86-64 psABI 3.2.3]'
explains x86_64-windows-gnu 'void f(int, ...);' \
    'In a variadic call it takes both registers of its position: rdx and xmm1.
    [Microsoft x64 calling convention, Varargs]' --call 'f(int, double)'

explains riscv64-linux-gnu 'void f(int, ...);' 'It matches `...`, so it travels as an integer does.
    It takes the next general register: a1.
    [RISC-V psABI, Hardware Floating-Point Calling Convention, Integer Calling Convention]' \
    --call 'f(int, double)'
explains riscv32-linux-gnu 'void f(_Complex float, _Complex float, _Complex float, float, _Complex double);' \
    'This 16-byte complex flattens to reals alone, at most two, which travel apart. It needs 2 registers,
    but only fa7 is free. The integer convention places it instead: its address in a0.
    [RISC-V psABI, Hardware Floating-Point Calling Convention]'

# The text gives a clause where it first applies.
expect_status 0 "$CCSTATE" explain -t aarch64-linux-gnu --why -e 'void f(int a, int b);'
expect_equal "$(tail -n 2 out)" '  a       It takes the next x register: x0. [AAPCS64 C.9]
  b       It takes the next x register: x1.'

# On every family, each reason names each of the value's places, and has at most one citation.
for triple in aarch64-linux-gnu arm64-apple-darwin arm-linux-gnueabihf mips-linux-gnu \
    mips64-linux-gnuabi64 x86_64-linux-gnu x86_64-windows-gnu riscv64-linux-gnu; do
    expect_status 0 "$CCSTATE" explain -t "$triple" --why --json "$SOURCE/tests/input/dwarf/data/kinds.h"
    expect_equal "$(jq -r '.functions[] | .args[], .return | .why as $why |
        select(any(.pieces[] | .reg // "sp+\(.stack)"; inside($why) | not) or
            ($why | test("\\[.*\\[|  |^[^A-Z]"))) | $why' out)" ''
done
