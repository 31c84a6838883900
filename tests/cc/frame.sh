#!/usr/bin/env bash
# Register facts against what the compilers emit, on every ABI and in the modes that change them.
# shellcheck disable=SC2016
source "$SOURCE/tests/support/script.sh"
source "$SOURCE/tests/support/abis.sh"
need "$ABI_CLANG"

# A function that clobbers each register, and one that passes a static chain.
write_program() {
    awk -v family="$abi_family" -v attribute="$1" -v parameter="$2" -v cc="$abi_compiler" '
        $1 == "x29" && cc == "gcc" { next } # GCC 12 ignores a clobber of it
        $6 ~ /scratch|saved/ && $8 != "gp" && $2 !~ /[vws]/ && ($2 != "z" || parameter != "void") {
            name = family != "mips" ? $1 : $2 == "g" ? "$" $3 : "$f" $3
            if (family == "aarch64" && $2 == "g") name = "x" $3
            if ($2 != "p" || parameter != "void")
                printf "%s void clobber_%s_%d(%s) { __asm__ volatile(\"\" ::: \"%s\"); }\n",
                    attribute, $2, $3, parameter, name
        }' facts
    echo "void other($1 void (*f)(void)) { __builtin_call_with_static_chain(f(), (void *)123); f(); }"
}

# register_with USE: its number.
register_with() {
    awk -v use="$1" '$8 == use { print $3 }' facts
}

check_chain() {
    local wanted got
    wanted=$(register_with chain)
    got=$(sed -nE '/other:/,$ s/^\s*\w+\s+[$rwx]?([0-9]+|ip|t[0-9]),.*\b123\b.*/\1/p' program.s)
    [ "$abi_family" != x86_64 ] || got=$(sed -nE 's/^\s*movl\s+\$123, %r([0-9]+)d.*/\1/p' program.s)
    [[ $got != t* ]] || got=$(awk -v name="$got" '$1 == name { print $3 }' facts)
    # Where there is no register for it, the chain is the first argument.
    [ -n "$wanted" ] || wanted=$([ "$abi_family" = mips ] && echo 4 || echo 0)
    expect_equal "${got/ip/12}" "$wanted"
}

check_mips_calls() {
    local gp=off
    sed -n '/^other:/,$p' program.s >other.s
    if grep -q 'abicalls' program.s; then
        gp=scratch
        ! grep -qE 'cfi_offset 28,' other.s || gp=saved
        grep -qE "jalr\\s+\\\$$(register_with callee)\\b" other.s || fail "the call is not through t9"
    else
        expect_equal "$(register_with callee)" ""
    fi
    expect_equal "$(awk '$8 == "gp" { print $6 }' facts)" "$gp"
}

# check ABI COMPILER CONVENTION ATTRIBUTE PARAMETER [FLAG]...
check() {
    echo "$*"
    use_abi "$1" "$2" "${@:6}"
    need "${abi_cc[0]}"
    "$BUILD/tests/cc/frame_facts" "$3" "${abi_target[@]}" >facts
    write_program "$4" "$5" >program.c
    [ "$abi_family" != mips ] || echo 'extern int far; int global(void) { other(0); return far; }' >>program.c
    abi_limited "${abi_cc[@]}" -O1 -w -g -fomit-frame-pointer -fno-inline -S program.c
    awk -v family="$abi_family" -f "$SOURCE/tests/cc/data/saves.awk" facts program.s ||
        fail "the compiler saves other registers"
    [ "$5" != void ] || [[ $* == *-mthumb* ]] || check_chain
    [ "$abi_family" != mips ] || check_mips_calls
}

for abi in "${ABIS[@]}"; do
    for compiler in $(abi_compilers "$abi"); do
        check "$abi" "$compiler" 0 '' void
    done
done
for compiler in gcc clang; do
    check aarch64-linux-gnu "$compiler" 3 '__attribute__((aarch64_vector_pcs))' void
    check aarch64-linux-gnu "$compiler" 4 '' '__SVInt8_t z' -march=armv8-a+sve
    check arm-linux-gnueabihf "$compiler" 1 '__attribute__((pcs("aapcs")))' void
    check arm-linux-gnueabi "$compiler" 0 '' void -mfloat-abi=softfp
    check arm-linux-gnueabihf "$compiler" 0 '' void -mthumb -mfpu=vfpv3-d16
    check mips-linux-gnu "$compiler" 0 '' void -mfp32
    check mips-linux-gnu "$compiler" 0 '' void -mfp64
    check mips-linux-gnu "$compiler" 0 '' void -msingle-float
    check mips-linux-gnu "$compiler" 0 '' void -mno-abicalls -fno-pic
    check mips64-linux-gnuabi64 "$compiler" 0 '' void -mno-abicalls -fno-pic
    check riscv64-linux-gnu+lp64 "$compiler" 0 '' void -march=rv64gc
    check x86_64-linux-gnu "$compiler" 6 '__attribute__((ms_abi))' void -mavx512f
    check x86_64-windows-gnu "$compiler" 5 '__attribute__((sysv_abi))' void
done
check riscv64-linux-gnu+lp64f clang 0 '' void -march=rv64gc # GCC saves more than it must
check riscv64-linux-gnu clang 0 '' void -fcf-protection=branch
check riscv64-linux-gnu clang 0 '' void -fcf-protection=branch -menable-experimental-extensions \
    -march=rv64gc_zicfilp1p0

# Under pressure, Clang allocates x18 just where it is not off limits.
{
    echo 'void press(volatile long long *p) {'
    for i in {0..39}; do echo "long long v$i = *p;"; done
    for i in {0..39}; do echo "*p = v$i;"; done
    echo '}'
} >press.c
for triple in aarch64-linux-{gnu,android} arm64-apple-darwin aarch64-windows-msvc aarch64-unknown-freebsd; do
    "$ABI_CLANG" "--target=$triple" -O1 -S press.c
    role=$(grep -qw x18 press.s && echo scratch || echo off)
    "$BUILD/tests/cc/frame_facts" 0 -t "$triple" --compiler clang >facts
    expect_equal "$triple $(awk '$1 == "x18" { print $6 }' facts)" "$triple $role"
done

# An assembler turns each register's name into the DWARF number that the library gives.
check_names() {
    local sigil=$2 classes=$3 form
    use_abi "$1" gcc
    "$BUILD/tests/cc/frame_facts" 0 "${abi_target[@]}" >facts
    for form in names numbers; do
        awk -v sigil="$sigil" -v classes="$classes" -v form=$form '
            BEGIN { print ".cfi_startproc" }
            { sub(/^v/, sigil ? "v" : "q", $1) } # AArch64 unwind directives take no v name
            index(classes, $2) { print ".cfi_undefined", form == "names" ? sigil $1 : $4 }
            END { print "nop\n.cfi_endproc" }' facts >unwind.s
        "${abi_cc[@]}" -w -c -o $form.o unwind.s
    done
    cmp names.o numbers.o || fail "$1: names and DWARF numbers differ in classes $classes"
}
check_names aarch64-linux-gnu '' gf
check_names arm-linux-gnueabihf '' gfd
check_names riscv64-linux-gnu '' gf
check_names x86_64-linux-gnu % gf
for abi in mips-linux-gnu mips64-linux-gnuabi{n32,64}; do
    check_names "$abi" '$' g
done

# No assembler takes SVE's registers there, so see how Clang describes parameters in them.
echo 'void f(__SVInt8_t z0, __SVInt8_t z1, __SVBool_t p0, __SVBool_t p1) {}' >sve.c
"$ABI_CLANG" --target=aarch64-linux-gnu -march=armv8-a+sve -O1 -g -S sve.c
"$BUILD/tests/cc/frame_facts" 0 -t aarch64-linux-gnu --compiler clang >facts
expect_equal "$(awk '$2 == 144 { getline; print $2 }' sve.s | xargs)" \
    "$(awk '$1 ~ /^[zp][01]$/ { print $4 }' facts | xargs)"
