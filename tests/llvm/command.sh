#!/usr/bin/env bash
# ccstate llvm, on what the random functions of calls.sh lack. Each declaration is held against
# Clang's.
source "$SOURCE/tests/support/script.sh"
need clang-22 llvm-as-22 llvm-link-22 opt-22 python3

# same_as_clang TRIPLE FILE: FILE declares the functions c0_callee to c9_callee, or some of them.
same_as_clang() {
    echo "$*"
    expect_status 0 "$CCSTATE" llvm -t "$1" "$2" "${@:3}"
    llvm-as-22 out -o /dev/null
    { cat "$2"; grep -o 'c[0-9]_callee' "$2" | sed 's/.*/void *&_used = (void *)&;/'; } >"used.${2#*.}"
    clang-22 "--target=$1" "${@:3}" -w -S -emit-llvm "used.${2#*.}" -o clang.ll
    python3 "$SOURCE/tests/llvm/same_calls.py" clang.ll out "$2"
}

cat >x86.c <<'END'
struct pair { double a; long b; };
__attribute__((ms_abi)) struct pair c0_callee(struct pair, _Bool, char);
__attribute__((sysv_abi)) struct pair c1_callee(struct pair, _Bool, char);
char c2_callee();
END
same_as_clang x86_64-linux-gnu x86.c
same_as_clang x86_64-windows-msvc x86.c

cat >x87.c <<'END'
typedef long double lanes __attribute__((vector_size(32)));
void c0_callee(lanes);
END
same_as_clang x86_64-linux-gnu x87.c
same_as_clang x86_64-linux-gnu x87.c -mavx

cat >riscv.c <<'END'
union __attribute__((transparent_union)) { short s; unsigned short u; } c0_callee(void);
union __attribute__((transparent_union)) { int *i; char *c; } c1_callee(void);
END
same_as_clang riscv64-linux-gnu riscv.c

cat >arm.c <<'END'
struct pair { float a, b; };
__attribute__((pcs("aapcs"))) struct pair c0_callee(struct pair);
__attribute__((pcs("aapcs-vfp"))) struct pair c1_callee(struct pair);
float c2_callee();
END
same_as_clang arm-linux-gnueabihf arm.c -march=armv7-a
same_as_clang arm-linux-gnueabi arm.c -march=armv7-a -mfloat-abi=softfp

cat >aarch64.c <<'END'
__attribute__((aarch64_vector_pcs)) void c0_callee(double);
__attribute__((aarch64_sve_pcs)) void c1_callee(double);
END
same_as_clang aarch64-linux-gnu aarch64.c -march=armv8-a+sve

cat >classes.cpp <<'END'
struct Empty {};
struct Object { int a; Object(const Object &); ~Object(); };
struct Built { float a, b; Built(); };
struct Derived : Empty { float a; };
struct Beside { Empty empty; int a; };
extern "C" Empty c0_callee(Empty, int);
extern "C" Object c1_callee(Object, Object &);
extern "C" Built c2_callee(Built);
extern "C" Derived c3_callee(Derived);
extern "C" Beside c4_callee(Beside);
END
for triple in x86_64-linux-gnu x86_64-windows-msvc aarch64-linux-gnu arm64-apple-darwin \
    aarch64-windows-msvc armv7-linux-gnueabihf mips-linux-gnu mips64-linux-gnuabi64 \
    riscv64-linux-gnu; do
    same_as_clang "$triple" classes.cpp
done

echo 'A call inlines across modules.'
cat >twice.c <<'END'
struct point { float x, y, z; };
struct point twice(struct point p) { return (struct point){2 * p.x, 2 * p.y, 2 * p.z}; }
void ccs_call_twice(void (*)(void), void *, void *const *);
int probe(void)
{
    struct point in = {1, 2, 21}, out;
    ccs_call_twice((void (*)(void))twice, &out, (void *[]){&in});
    return out.z;
}
END
for triple in x86_64-linux-gnu aarch64-linux-gnu armv7-linux-gnueabihf mips64-linux-gnuabi64 \
    riscv64-linux-gnu; do
    "$CCSTATE" llvm --stubs -t "$triple" --function twice twice.c | opt-22 -S >stubs.ll
    clang-22 "--target=$triple" -O1 -S -emit-llvm twice.c
    sed -i 's/"target-\(cpu\|features\)"="[^"]*"//g' twice.ll # as the stubs name none
    llvm-link-22 twice.ll stubs.ll 2>warnings | opt-22 -O2 -S >linked.ll
    expect_equal "$(<warnings)" ''
    expect_text linked.ll 'ret i32 42'
done

echo 'Text stays text, and one refused function leaves the others.'
expect_status 1 "$CCSTATE" llvm --stubs -t aarch64-linux-gnu -march=armv8-a+sve -e '
    int odd(void) __asm__("a\"b c");
    void scalable(__SVInt32_t);
    int printf(const char *, ...);' --call $'printf(char *,\n float)'
llvm-as-22 out -o /dev/null
expect_text out 'declare i32 @"a\22b c"()'
expect_text out 'call i32 (ptr, ...) %fn(ptr, double)'
expect_text err 'scalable: scalable vectors are not modelled'
expect_status 2 "$CCSTATE" llvm --compiler gcc -e 'void f(void);'
expect_text err 'Clang 22'
