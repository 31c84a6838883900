#!/usr/bin/env bash
# ccstate stub: its names, its errors, and the object formats that no test here can run.
# shellcheck source=tests/support/script.sh
source "$SOURCE/tests/support/script.sh"
need clang-22 ld64.lld-22 lld-link-22 llvm-nm-22 llvm-readobj-22 llvm-dwarfdump-22
need {aarch64-linux-gnu,arm-linux-gnueabihf,arm-none-eabi,{mips,x86_64}-linux-gnu}-gcc

stub() {
    expect_status "$1" "$CCSTATE" stub "${@:2}"
}

# defined TRIPLE: assembles `out`, and prints its global symbols on one line.
defined() {
    clang-22 "--target=$1" -Wa,--fatal-warnings -c -x assembler -o stubs.o out
    LC_ALL=C llvm-nm-22 --defined-only --extern-only --just-symbol-name stubs.o | paste -sd' '
}

input=(-e 'int f(int); int v(int, ...);' --call 'v(int, float)' --call 'v(int, char, long)')
stub 0 -t aarch64-linux-gnu "${input[@]}"
expect_equal "$(defined aarch64-linux-gnu)" 'ccs_call_f ccs_call_v ccs_call_v_1 ccs_call_v_2'
stub 0 -t mips64-linux-gnuabin32 --entry -e 'int v(int, ...);' --call 'v(int, float)'
expect_equal "$(defined mips64-linux-gnuabin32)" 'ccs_binding_v ccs_binding_v_1 ccs_entry_v ccs_entry_v_1'

stub 0 -t arm64-apple-darwin --entry -e 'int f(int);'
expect_equal "$(defined arm64-apple-darwin)" '_ccs_binding_f _ccs_entry_f'
llvm-readobj-22 --sections stubs.o >sections
grep -qE '__compact_unwind|__eh_frame' sections || fail 'Mach-O has no unwind information'
ld64.lld-22 -arch arm64 -platform_version macos 11 11 -dylib -fatal_warnings -o stubs.dylib stubs.o

stub 0 -t aarch64-windows-msvc --entry -e 'int f(int);'
expect_equal "$(defined aarch64-windows-msvc)" 'ccs_binding_f ccs_entry_f'
llvm-readobj-22 --unwind stubs.o >unwind
expect_text unwind 'stp x29, '
lld-link-22 /dll /noentry /wx /export:ccs_entry_f /out:stubs.dll stubs.o

stub 0 -t x86_64-apple-darwin --entry -e 'int f(int);'
expect_equal "$(defined x86_64-apple-darwin)" '_ccs_binding_f _ccs_entry_f'
echo 'void *ccs_binding_f[2] = {&ccs_binding_f};' |
    clang-22 --target=x86_64-apple-macos11 -c -x c -o binding.o -
ld64.lld-22 -arch x86_64 -platform_version macos 11 11 -dylib -fatal_warnings -o stubs.dylib \
    stubs.o binding.o -map map
grep -q '\[ *2\] _ccs_binding_f$' map || fail "the binding in C is not the one that is used"

stub 0 -t x86_64-windows-msvc --entry -e 'int f(int);'
expect_equal "$(defined x86_64-windows-msvc)" 'ccs_binding_f ccs_entry_f'
lld-link-22 /dll /noentry /wx /export:ccs_entry_f /out:stubs.dll stubs.o

# Only an entry stub has the vector convention itself, which its symbol must tell the linker.
input=(-t aarch64-linux-gnu -e '__attribute__((aarch64_vector_pcs)) void v(void); void f(void);')
stub 0 --entry "${input[@]}"
mv out entries.s
stub 0 "${input[@]}"
cat out entries.s | aarch64-linux-gnu-gcc -c -x assembler -o stubs.o -
expect_equal "$(aarch64-linux-gnu-readelf -sW stubs.o | awk '/VARIANT_PCS/ { print $NF }')" ccs_entry_v

# The file says which core it is for, whatever the assembler would assume.
for core in cortex-m0 cortex-m23 cortex-m3 cortex-m33 cortex-r5 cortex-a53 arm7tdmi arm926ej-s; do
    stub 0 -t arm-none-eabi "-mcpu=$core" --entry -e 'char f(short, double);'
    expect_equal "$(defined arm-none-eabi)" 'ccs_binding_f ccs_entry_f'
    arm-none-eabi-gcc -Wa,--fatal-warnings -c -x assembler -o stubs.o out
    [[ $core != cortex-m* ]] || expect_text out .thumb_func
done
llvm-dwarfdump-22 --debug-frame stubs.o >frames
expect_text frames 'CFA=R7+20'
stub 0 -t arm-none-eabihf -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -e 'float f(double);'
arm-none-eabi-gcc -Wa,--fatal-warnings -c -x assembler -o stubs.o out

# A processor that GCC takes for MIPS I gets the stubs of -mips1, and no other does.
input=(-t mips-linux-gnu -e 'double f(double);')
stub 0 "${input[@]}" -mips1
mv out mips1.s
for core in mips1 r2000 r3000 r3900 r3k 3000 r6000 mips2; do
    stub 0 "${input[@]}" "-march=$core"
    level=$(echo __mips | mips-linux-gnu-gcc -mfp32 "-march=$core" -E -P -)
    expect_equal "$core $(cmp -s out mips1.s && echo 1 || echo 2)" "$core $level"
done
for flag in -mfpxx -mfp64 -mmsa -mabi=n32; do
    stub 1 "${input[@]}" -mips1 "$flag"
    expect_text err 'the flags contradict'
done

# shellcheck disable=SC2016
for triple in {aarch64,mips,x86_64}-linux-gnu arm-linux-gnueabihf; do
    stub 0 -t "$triple" --entry -e 'void é(void); void a$b(void);'
    expect_equal "$(defined "$triple")" 'ccs_binding_a$b ccs_binding_é ccs_entry_a$b ccs_entry_é'
    "$triple-gcc" -Wa,--fatal-warnings -c -x assembler -o stubs.o out
done

# A function with no stub is an error, and leaves the others whole.
stub 1 -t aarch64-linux-gnu -march=armv8-a+sve -e 'void s(__SVInt32_t); int f(int);'
expect_text err 's: a stub does not support a scalable value'
expect_equal "$(defined aarch64-linux-gnu)" ccs_call_f
stub 1 -t aarch64-linux-gnu -e 'struct s { char c[1L << 40]; }; void f(struct s);'
expect_text err 'f: its stub would need over 1 GiB of stack'
stub 1 -t aarch64-linux-gnu -e 'int v(int, ...); int v_1(int);' --call 'v(int, int)'
expect_text err 'name of a declared function'
expect_equal "$(defined aarch64-linux-gnu)" 'ccs_call_v ccs_call_v_1'
stub 1 -t aarch64-linux-gnu -e 'int f(int'
[ ! -s out ] || fail 'assembly was written for input that does not parse'

# More arguments than the first buffer has room for, or a load from their table can reach.
stub 0 -t aarch64-linux-gnu -e "void f($(printf 'int, %.0s' {1..5000}) int);"
expect_equal "$(defined aarch64-linux-gnu)" ccs_call_f

stub 0 --help
expect_text out --entry
stub 2 -t aarch64-linux-gnu --exit -e 'int f(int);'
