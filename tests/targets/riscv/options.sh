# shellcheck shell=bash
# The flags give the registers and the ABI that they give to the compilers, whose macros tell.
source "$SOURCE/tests/support/script.sh"
need clang-22 riscv64-linux-gnu-gcc jq

cat >facts.c <<'END'
__riscv_xlen
#if defined __riscv_float_abi_soft
a0 a
#elif __riscv_flen > 32
fa0 boxed
#else
fa0 bare
#endif
#ifdef __riscv_float_abi_double
f
#else
a
#endif
END

# check COMPILER TRIPLE [FLAG]...
check() {
    local cc=(riscv64-linux-gnu-gcc)
    [ "$1" = gcc ] || cc=(clang-22 "--target=$2")
    expect_status 0 "$CCSTATE" explain --compiler "$1" -t "${@:2}" --json \
        -e 'long f(float); double g(void);'
    expect_equal "$* $(jq -r '.functions | 8 * .[0].return.size,
        (.[0].args[0].pieces[0] | .reg, if .nan_boxed then "boxed" elif .reg == "a0" then "a"
            else "bare" end), .[1].return.pieces[0].reg[:1]' out | xargs)" \
        "$* $("${cc[@]}" "${@:3}" -E -P facts.c | xargs)"
}

for compiler in gcc clang; do
    check $compiler riscv64-linux-gnu
    check $compiler riscv64-linux-gnu -mabi=lp64f
    check $compiler riscv64-linux-gnu -march=rv64imafc -mabi=lp64f
    check $compiler riscv64-linux-gnu -mabi=lp64 -march=rv64i2p1_m2p0_zicsr2p0_zba
    check $compiler riscv64-linux-gnu -march=rv32gc_zba_zbb -mabi=ilp32d
    check $compiler riscv64-linux-gnu -march=rv64iv -mabi=lp64d
    check $compiler riscv64-linux-gnu -mcpu=sifive-e76 -mabi=ilp32f
    check $compiler riscv64-linux-gnu -march=rv64gc -mcpu=sifive-s51
done
for flag in '' -mabi={ilp32,lp64f,lp64d} -march=rv32{i,imafc,i_zfinx,i_zve32f,i_zfh,i_zve64d} \
    -march=rv{a22u64,a23u64_zfh,i20u32} -mcpu=sifive-{e31,x280}; do
    check clang "$([ "$flag" = -mabi=ilp32 ] && echo riscv32 || echo riscv64)-unknown-elf" ${flag:+"$flag"}
done
check clang riscv32-linux-gnu
check clang riscv64-linux-android
check clang riscv64-unknown-freebsd

# What is not modelled is refused by name.
for flag in -mabi={ilp32e,lp64e,lp64q} -march=rv32ec -mbig-endian; do
    expect_status 1 "$CCSTATE" explain -t riscv64-linux-gnu "$flag" -e 'void f(void);'
    expect_text err "$flag"
done
for compiler in gcc clang; do
    vectors=(explain -t riscv64-linux-gnu --compiler "$compiler" -march=rv64gcv -e)
    expect_status 1 "$CCSTATE" "${vectors[@]}" '__attribute__((riscv_vector_cc)) void f(int);'
    expect_text err riscv_vector_cc
    expect_status 1 "$CCSTATE" "${vectors[@]}" 'void f(__rvv_int32m1_t);'
    expect_text err __rvv_int32m1_t
done
