# shellcheck shell=bash
# What reports show on x86-64 and RISC-V alone. The places are those of GCC's and Clang's code.
source "$SOURCE/tests/support/script.sh"
need jq

# has FILTER WANTED ARGUMENT...: of the last function.
has() {
    expect_status 0 "$CCSTATE" explain --json "${@:3}"
    expect_equal "$(jq -c ".functions[-1] | $1" out)" "$2"
}

variadic=(-e 'struct big { long long a[3]; }; struct big v(int, ...);' --call 'v(int, double, float)')
has '[.vector_count, .return.address_returned_in, .args[1].also]' '[2,"rax",null]' \
    -t x86_64-linux-gnu "${variadic[@]}"
has '[.vector_count, .return.address_returned_in, (.args[1] | .pieces, .also | map(.reg))]' \
    '[null,"rax",["r8"],["xmm2"]]' -t x86_64-windows-msvc "${variadic[@]}"
has '[.vector_count, .return.address_returned_in]' '[null,null]' -t riscv64-linux-gnu "${variadic[@]}"
has .vector_count null -t x86_64-linux-gnu -e 'void f(double);'
has '[.args[].pieces[0] | [.nan_boxed, .extend]]' '[[true,null],[null,null],[null,"sign"]]' \
    -t riscv64-linux-gnu -e 'void f(float, double, unsigned);'

# draws ARGUMENT... <WANTED: the rows of the picture, with runs of blanks and dots cut short.
draws() {
    cat >wanted
    expect_status 0 "$CCSTATE" explain --picture "$@" </dev/null
    sed -En '/^v\(|^f /,$ { /\|$/ { s/\.{3,}/.../g; s/ +/ /g; p } }' out | diff -u wanted - || fail "explain $*"
}

draws -t x86_64-linux-gnu -e 'long double v(char c, ...);' --call 'v(char, double, long double)' <<'END'
 rdi |...| (sign) | c |
 rax |...| = 1 |
 xmm0 |...| #2 |
 sp+0 | #3[0..7] |
 sp+8 | #3[8..9] |...|
 st0 | result[0..9] |
END
draws -t x86_64-windows-gnu "${variadic[@]}" <<'END'
 rcx | &result |
 rdx |...| #1 |
 r8 | #2 |
 r9 | #3 |
 xmm2 |...| #2 |
 xmm3 |...| #3 |
 sp+0.. | (home slots) |
 rax | &result |
END
draws -t riscv32-linux-gnu -e 'struct m { float f; short i; }; void v(struct m m, ...);' \
    --call 'v(struct m, long long)' <<'END'
 a0 |...| m[4..5] |
 a1 |...|
 a2 | #2[0..3] |
 a3 | #2[4..7] |
 fa0 | (ones) | m[0..3] |
END

# moves WANTED ARGUMENT...: the places on each side of each value that is placed differently.
moves() {
    expect_status "$((${#1} > 0))" "$CCSTATE" diff --json --ignore extension "${@:2}"
    expect_equal "$(jq -r '[.functions[].differences[] | [.left, .right] |
        map([.pieces[] | .reg // "sp+\(.stack)"] | join("+")) | join(">")] | join(" ")' out)" "$1"
}

vectors='typedef float four __attribute__((vector_size(16))), eight __attribute__((vector_size(32)));'
moves 'sp+0>ymm0' -t x86_64-linux-gnu --against -mavx --ignore alignment -e "$vectors void f(eight);"
moves '' -t x86_64-linux-gnu --against -mavx -e "$vectors four f(four, double);"
moves 'rdi>rcx xmm0>xmm1' -t x86_64-linux-gnu --against '-t x86_64-windows-gnu' -e 'int f(int, double);'
moves 'rdi>rcx' -t x86_64-linux-gnu -e 'void f(int);' --new -e '__attribute__((ms_abi)) void f(int);'
moves '' -t x86_64-linux-gnu -e 'void f(int);' --new -e '__attribute__((sysv_abi)) void f(int);'
moves 'fa1>a0' -t riscv64-linux-gnu --against -mabi=lp64f -e 'void f(float, double);'
moves 'x0>a0' -t aarch64-linux-gnu --against '-t riscv64-linux-gnu' -e 'void f(long);'
