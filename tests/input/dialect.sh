# shellcheck shell=bash
# Headers are read as the chosen compiler reads them, or refused with the cause.
source "$SOURCE/tests/input/data/common.sh"
need aarch64-linux-gnu-gcc arm-none-eabi-gcc mips-linux-gnu-gcc
data=$SOURCE/tests/input/data
a64=(-t aarch64-linux-gnu)

# The answers are those of GCC 12 and Clang 22. One that ends in ? may also be refused.
tail -n +2 "$data/answers.tsv" | while IFS=$'\t' read -r options text question answer; do
    read -ra words <<<"$options"
    status=0
    "$CCSTATE" explain --json "${words[@]}" -e "${text//\\n/$'\n'}" >out 2>err || status=$?
    [[ $answer != *\? || $status != [12] ]] || continue
    got=$(jq -r --arg ask "${question% *}" ".functions[-1].args[${question#* } - 1] |"'
        if $ask == "size" then .size else .pieces[0] | .reg // "sp+\(.stack)" end' out)
    expect_equal "$options $text: $got" "$options $text: ${answer%\?}"
done

gcc_sizes() {
    same_sizes aarch64-linux-gnu aarch64-linux-gnu-gcc "$1"
}

# Each pragma is followed by a record, and the pragmas accumulate.
text='#define N 1\n' count=0
for pragma in 'pack(1);' 'pack( ) junk' 'pack(push,N)' 'pack(push, 2, label) /* why */' 'pack(push,4)' \
    'pack(pop,1)' 'pack(pop,label);' 'pack(N)' 'pack(push,1,2)' 'options align=packed' 'align=packed' \
    'pack(0x2u)' 'pack(3)' 'pack(0)' 'ms_struct on'; do
    text+="#pragma $pragma\nstruct s$count { char a : 1; long b : 2, c; }; void f$count(struct s$count);\n"
    count=$((count + 1))
done
gcc_sizes "$text"'_Pragma("pack(push,N)") struct t { char a; long b; }; void f(struct t);'
gcc_sizes '#define N 1\n# /* a */ pragma pack(push, /* b */ N) ;\nstruct a { char c; long l; }; void a(struct a);
    #pragma pack(push, \\\n 2);\n#pragma pack(push, 1)\n#pragma pack(pop, absent)
    struct b { char c; long l; }; void b(struct b); _Static_assert(__LINE__ == 8, "");
    #define P(x) _Pragma(#x)\nP(pack(push, 4)) struct c { char c; long l; }; void c(struct c);
    #pragma GCC diagnostic error "-Wpedantic"\nstruct d { int a[0]; }; void d(struct d);'
for pragma in 'pack(push, N)' 'options align=packed'; do
    refused "a macro makes '#pragma $pragma'" "${a64[@]}" -e $'#define N 1\n#define P(x) _Pragma(#x)\n'"P($pragma)"
done
refused 'may change __ARM_FEATURE_SVE' "${a64[@]}" -e $'#pragma GCC target("+sve")\n#ifdef __ARM_FEATURE_SVE\n#endif'
refused "attribute 'copy'" "${a64[@]}" \
    -e $'#pragma GCC diagnostic ignored "-Wattributes"\nvoid f(int); __attribute__((copy(f))) void g(int);'
refused 'GCC reads it otherwise' "${a64[@]}" -e $'#define P(x) _Pragma(#x)\nP(pack(1);)'
refused 'pack-struct' "${a64[@]}" -e '#pragma GCC optimize("pack-struct")'
refused 'short-enums' "${a64[@]}" -e '_Pragma("GCC optimize(\"short-enums\")")'
places '- x0' "${a64[@]}" -e $'#pragma GCC optimize("O2")\n#if 0\n#pragma GCC optimize("pack-struct")\n#endif\nvoid f(int);'

# Within a declarator, an attribute belongs to the type so far.
gcc_sizes '#define ALIGNED(n) __attribute__((aligned(n)))
    struct a { char c; int *ALIGNED(1) p; char d; };      void a(struct a);
    struct b { char c; int *ALIGNED(32) *p; };            void b(struct b);
    struct c { char c; int (ALIGNED(2) p); };             void c(struct c);
    struct d { char c; void (*ALIGNED(2) p)(void); };     void d(struct d);
    struct e { char c; ALIGNED(1) int *p, *q ALIGNED(2); }; void e(struct e);
    struct f { char c; int *__attribute__((packed)) p; }; void f(struct f);
    struct g { char c; int *const __attribute__((aligned(4))) p; }; void g(struct g);
    typedef int *ALIGNED(32) *h;                          void h_(h);
    enum __attribute__((packed)) i; enum i { I };         void i(enum i);'
places '- x0,x1 x2' "${a64[@]}" "$data/ptr_aligned.h"
refused 'declarator' "${a64[@]}" -e $'#define M int *__attribute__((aligned(1))) p\nstruct s { char c; M; }; void f(struct s);'
refused 'GCC obeys it' "${a64[@]}" -std=c2x -e 'struct s { int *[[gnu::aligned(1)]] p; };'

# The attributes of a typedef are applied in GCC's order.
gcc_sizes '#define A(...) __attribute__((__VA_ARGS__))
    typedef int a A(aligned(4), vector_size(16));      typedef int b A(vector_size(16), aligned(4));
    typedef A(vector_size(16)) int c A(aligned(4));    typedef A(aligned(4)) int d A(vector_size(16));
    typedef A(aligned(4)) int A(vector_size(16)) e;    typedef int f A(aligned(2)) A(mode(DI));
    typedef int A(aligned(16)) g A(aligned(2));        typedef A(aligned(2)) int A(aligned(8)) h;
    typedef int i A(aligned(16)); typedef int i A(aligned(8)); typedef int j; typedef int j A(aligned(2));
    typedef const int loose A(aligned(1)); typedef struct { char c; loose m[2]; } k;
    #define QUEUE(name) typedef struct { char c; void *slots[2] A(aligned(32)); } name
    QUEUE(l);
    void fa(a), fb(b), fc(c), fd(d), fe(e), ff(f), fg(g), fh(h), fi(i), fj(j), fk(k), fl(l);'
refused 'write it on a typedef' "${a64[@]}" -e 'char a[sizeof(int __attribute__((mode(DI))))]'
refused 'GCC lays out otherwise' "${a64[@]}" \
    -e 'typedef struct s t __attribute__((aligned(2))); struct s { long a; }; void f(t)'

# A constant that measures a type on which GCC and libclang differ.
refused 'evaluates the constants' "${a64[@]}" "$data/atomic_bound.h"
odd='struct c3 { char c[3]; }; typedef _Atomic struct c3 odd; extern odd object;'
for text in 'enum { N = sizeof(odd) }; struct s { char a[N]; };' 'struct s { _Alignas(odd) char a; };' \
    'typedef char t[sizeof object]; struct s { t a; };' 'struct s { int a : sizeof(odd); };' \
    'struct o { char c; odd m; }; struct s { char a[__builtin_offsetof(struct o, m)]; };'; do
    refused 'evaluates the constants' "${a64[@]}" -e "$odd $text void f(struct s);"
done
for member in 'char a[_Generic((_Float32)0, float: 1, default: 2)]' '__typeof__((loose)0) a' \
    'char a[1 + __builtin_types_compatible_p(_Float64, double)]'; do
    refused 'evaluates the constants' "${a64[@]}" \
        -e "typedef int loose __attribute__((aligned(1))); struct s { $member; }; void f(struct s)"
done
gcc_sizes "$odd struct s { odd a; char b[sizeof(struct c3) + sizeof(struct s *)]; }; void f(struct s);"

# What only GCC accepts does no harm within a body.
places 'x0 x0' "${a64[@]}" -e 'int f(int n) { int nested(void) { return n; } return nested(); }'

# _Float32 is not promoted, under any name.
places '- r0 r1' -t arm-linux-gnueabi "$data/float32.h" --call 'v(int, real)'
places '- r0 r2,r3' -t arm-linux-gnueabi "$data/float32.h" --call 'v(int, float)'
places '- v0 v1' "${a64[@]}" --compiler clang -e 'void f(_Float32, _Float128)'

refused 'more than 65535 parameters' "${a64[@]}" "$data/many_params.h"
refused "f: argument 1: '_Decimal32': the decimal" "${a64[@]}" -e 'void f(_Decimal32), g(_Decimal64 *)'
expect_text out '#1      _Decimal64 *'
for name in preserve_most preserve_none swiftcall ms_abi; do
    refused "$name: its calling convention" "${a64[@]}" --compiler clang -e "__attribute__(($name)) void f(int)"
done
refused riscv_vls_cc -t riscv64-linux-gnu --compiler clang -e '__attribute__((riscv_vls_cc(128))) void f(int)'
refused __ptr32 -t aarch64-windows-msvc -e 'void f(int *__ptr32)'

# Features of one function matter only where they may move a value.
vector='typedef int v __attribute__((vector_size(16)));'
refused 'nosimd' "${a64[@]}" -e "$vector"' __attribute__((target("+nosimd"))) void f(v)'
refused 'general-regs-only' "${a64[@]}" -e $'#pragma GCC target("general-regs-only")\nvoid f(float)'
places '- v0' "${a64[@]}" -e "$vector"' __attribute__((target("+crc"))) void f(v)'

# no_stub ATTRIBUTE OPTION...: the function is explained, and gets no stub.
no_stub() {
    expect_status 0 "$CCSTATE" explain "${@:2}"
    expect_status 1 "$CCSTATE" stub "${@:2}"
    expect_text err "$1"
}
m33=(-t arm-none-eabi -mcpu=cortex-m33 -mcmse)
no_stub __arm_streaming "${a64[@]}" --compiler clang -e 'void f(int) __arm_streaming'
no_stub __arm_inout "${a64[@]}" --compiler clang -e 'void f(int) __arm_inout("za")'
no_stub cmse_nonsecure_entry "${m33[@]}" -e '__attribute__((cmse_nonsecure_entry)) void f(int); void f(int)'
no_stub cmse_nonsecure_call "${m33[@]}" --callbacks -e 'typedef void __attribute__((cmse_nonsecure_call)) f(int)'
no_stub interrupt -t arm-none-eabi -e '__attribute__((isr("irq"))) void f(void)'
no_stub 'returns twice' "${a64[@]}" -e 'int vfork(void)'
expect_status 0 "$CCSTATE" stub "${a64[@]}" --compiler clang -e 'void f(void (*g)(int) __arm_streaming)'

# Headers of another architecture, by any route; a tree of the same one serves.
for triple in x86_64-linux-gnu i386-linux-gnu mips64-linux-gnuabi64 mipsel-linux-gnu mips-linux-gnu; do
    mkdir -p "usr/lib/$triple/include"
    echo 'typedef long wide;' >"usr/lib/$triple/include/config.h"
    ln -sfn "usr/lib/$triple/include" link
    for flag in "-Iusr/lib/$triple/include" -idirafterlink; do
        options=(-t mips-linux-gnu "$flag" -e $'#include <config.h>\nvoid f(wide)')
        if [ "$triple" = mips-linux-gnu ]; then
            places '- a0' "${options[@]}"
        else
            refused "this header is for $triple" "${options[@]}"
        fi
    done
done

# The compiler's own stdint.h, where there is no C library's.
integers='#include <stdint.h>\n#include <stdatomic.h>\nvoid a(int_fast8_t), b(uint_fast16_t);'
same_sizes 'arm-none-eabi -ffreestanding' 'arm-none-eabi-gcc -ffreestanding' \
    "$integers void c(uint32_t), c(unsigned long); _Static_assert(UINT32_C(1) << 31 > INT32_MAX + 0U * ATOMIC_INT_LOCK_FREE, \"\");"
same_sizes 'mips-linux-gnu -ffreestanding' 'mips-linux-gnu-gcc -ffreestanding' "$integers void c(intptr_t), c(int);"
