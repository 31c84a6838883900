# shellcheck shell=bash
# What the front end makes of declarations. The places are those of the compilers' code.
source "$SOURCE/tests/support/script.sh"
need jq

# places 'TARGET OPTIONS' C WANTED [OPTION]...: of the last function's arguments, `&` for an address.
places() {
    local options
    read -ra options <<<"$1"
    expect_status 0 "$CCSTATE" explain -t "${options[@]}" --json -e "$2" "${@:4}"
    expect_equal "$2: $(jq -r '.functions[-1].args | map((if .pass == "indirect" then "&" else "" end) +
        (.pieces | map(.reg // "sp+\(.stack)") | join(","))) | join(" ")' out)" "$2: $3"
}

# last FILTER WANTED: of the last function in the last report.
last() {
    expect_equal "$(jq -c ".functions[-1] | $1" out)" "$2"
}

a64=aarch64-linux-gnu hard=arm-linux-gnueabihf

# Natural alignment: an attribute on a member counts, one on the record or a typedef does not, and
# #pragma pack caps it though the record's own alignment hides that.
for compiler in gcc clang; do
    arm="$hard --compiler $compiler"
    places "$arm" 'struct s { _Alignas(double) int a; }; void f(int, struct s);' 'r0 r2,r3'
    places "$arm" 'struct __attribute__((aligned(8))) s { int a, b; }; void f(int, struct s);' 'r0 r1,r2'
    places "$arm" 'typedef int t __attribute__((aligned(8))); void f(int, t);' 'r0 r1'
    last '.args[1].align' 8
    for pack in '4 r1,r2' '8 r2,r3'; do
        places "$arm" "_Pragma(\"pack(${pack% *})\")
            struct __attribute__((aligned(8))) s { long long a; }; void f(int, struct s);" "r0 ${pack#* }"
    done
done

# Arrays and functions decay; va_list is the target's.
places $a64 'typedef int buffer[99]; void f(int n, char a[n][n], int g(void), buffer b, __builtin_va_list l);' \
    'x0 x1 x2 x3 &x4'
last '[.args[] | .size]' '[4,8,8,8,32]'
last '.args[3].type' '"buffer"'
places arm64-apple-darwin 'void f(__builtin_va_list);' x0

# Redeclarations are one function, with the prototype and the names of those that have them.
places $a64 'int f(); int f(double, int); int f(double x, int n); int f();' 'v0 x0'
expect_equal "$(jq -c '[.functions[] | .args[].name]' out)" '["x","n"]'
places $a64 'typedef void handler(double, int); handler f;' 'v0 x0'
places $a64 'void f(struct { float x, y; } p);' v0,v1
last '.args[0].type' '"struct (unnamed)"'

# With no prototype, arguments are promoted and the call is a fixed one.
places $hard 'int f(c, x) char c; float x; { return c + x; }' 'r0 d0'
last '[.args[] | .name, .type]' '["c","int","x","double"]'
places $hard 'f(x, n) float x; { return n; }' 'd0 r0' -std=gnu89
last .return.type '"int"'
places $hard 'int f();' 'r0 d0' --call 'f(short, float)'
last '[.no_prototype, .variadic, .args[1].flags]' '[true,null,["was_float","fixed"]]'

# Variadic operands.
places arm64-apple-darwin 'void f(long n, ...);' 'x0 sp+0 sp+8 sp+16' --call ' f ( char, float, _Bool, int[2] ) '
last '[.call, .args[].type]' '[" f ( char, float, _Bool, int[2] ) ","long","double","int","int *"]'
last '[.args[].flags]' '[["fixed"],["was_float"],[],[]]'
places $a64 'void f(int, ...);' 'x0 v0 v1' --call 'f(int, __fp16, _Float16)'
last '[.args[].size]' '[4,8,2]'
places $hard 'void f(float, ...);' r0

# A transparent union travels as its first member. Clang drops the attribute if sizes differ.
transparent='typedef union { short a; unsigned short b; } u __attribute__((transparent_union)); void f(u);'
uneven='typedef union { int a; char b; } u __attribute__((transparent_union)); void f(u);'
for compiler in gcc clang; do
    places "mips64-linux-gnuabi64 --compiler $compiler" "$transparent" a0 --call 'f(short)'
    last '.args[0].pieces[0] | [.shift, .extend]' '[0,"sign"]'
done
places mips64-linux-gnuabi64 "$uneven" a0
last '.args[0].pieces[0].shift' 0
places 'mips64-linux-gnuabi64 --compiler clang' "$uneven" a0
last '.args[0].pieces[0].shift' 32

# On a typedef, GCC keeps the attribute from the union's tag and from its other typedefs.
for pair in 'gcc [48,0,0,48,0,0]' 'clang [0,0,0,0,0,0]'; do
    places "mips64-linux-gnuabi64 --compiler ${pair% *}" 'union u { short a; unsigned short b; };
        typedef union u clear __attribute__((__transparent_union__)), plain; typedef clear again;
        typedef union own { short a; } __attribute__((transparent_union, may_alias)) own;
        void f(union u, clear, const again, plain, union own, own);' 'a0 a1 a2 a3 a4 a5' \
        --call 'f(union u, short, short, plain, short, short)'
    last '[.args[].pieces[0].shift]' "${pair#* }"
done

# An enum with a mode is signed to Clang, and to GCC only if it must be.
for pair in 'gcc ["zero","sign"]' 'clang ["sign","sign"]'; do
    places "$hard --compiler ${pair% *}" 'enum __attribute__((mode(QI))) e { E };
        enum __attribute__((mode(HI))) n { N = -1 }; void f(enum e, enum n);' 'r0 r1'
    last '[.args[].pieces[0].extend]' "${pair#* }"
done

# Conventions.
places $hard '__attribute__((pcs("aapcs"))) void f(double);' r0,r1
places 'arm-linux-gnueabi -mfloat-abi=softfp' '__attribute__((pcs("aapcs-vfp"))) void f(double);' d0
places $a64 '__attribute__((aarch64_vector_pcs)) void f(double);' v0
last .convention '"aarch64_vector_pcs"'
expect_status 1 "$CCSTATE" explain -t $hard -e '__attribute__((pcs("aapcs-vfp"))) void f(double, ...);'
expect_text err 'f: aapcs-vfp, variadic: '
for attribute in 'swiftcall' 'preserve_most'; do
    expect_status 1 "$CCSTATE" explain -t $a64 --compiler clang -e "__attribute__(($attribute)) void f(int);"
    expect_text err 'its calling convention is not modelled'
done
expect_status 1 "$CCSTATE" explain -t $a64 --compiler clang \
    -e 'void f(void *const p __attribute__((pass_object_size(0))));'
expect_text err 'hidden argument'

# Types that libclang knows only by their spelling, and the intrinsics' headers.
places "$a64 --compiler clang" 'void f(_BitInt(7), unsigned _BitInt(128), __bf16);' 'x0 x2,x3 v0'
sve=$'#include <arm_sve.h>\n'
places $a64 "$sve void f(svfloat32_t, svbool_t, svint8x3_t, svbfloat16_t, svuint64x4_t);" \
    'z0 p0 z1,z2,z3 z4 &x0'
last '[.args[] | .size]' '[16,2,48,16,64]'
last '.args[0] | [.scalable, .pieces[0].scalable]' '[true,true]'
places "$a64 -march=armv8-a+sve -msve-vector-bits=256" "$sve
    typedef svint32_t v __attribute__((arm_sve_vector_bits(256)));
    typedef svbool_t p __attribute__((arm_sve_vector_bits(256)));
    struct s { v a[2]; p b; }; void f(v, p, struct s);" 'z0 p0 z1,z2,p1'
places $hard $'#include <arm_neon.h>\nvoid f(float32x2_t, poly8x16_t, int16x4x2_t);' 'd0 q1 d4,d5'
places 'mipsel-linux-gnu -march=mips32r5 -mfp64 -mmsa' $'#include <msa.h>\nvoid f(int, v4f32);' \
    'a0 a2,a3,sp+16'

# Macros follow the target and the compiler.
conditional() {
    printf '#if %s\nvoid f(int);\n#else\nvoid f(int, int);\n#endif\n' "$1"
}
places $a64 "$(conditional '!defined __clang__ && A == 2')" x0 -- -D A=2
places $a64 "$(conditional 'A + B == 3')" x0 -DA=1 -Wall -D B=2 -- -g -fPIC -Werror -pedantic
places "$a64 --compiler clang" "$(conditional 'defined __clang__')" x0
places "$hard -EB -mthumb" "$(conditional '__ARMEB__ && __thumb2__ && __ARM_PCS_VFP')" r0
places thumbv6m-none-eabi "$(conditional '__ARM_ARCH == 6 && __SOFTFP__')" r0
places 'mips64-linux-gnuabi64 -mabi=32 -msoft-float' "$(conditional '_MIPS_SIM == 1 && __mips_soft_float')" a0
places mipsel-linux-muslsf "$(conditional '__mips_soft_float')" a0

# A processor that only GCC knows is remarked, and changes nothing of the ABI.
places 'mips-linux-gnu -march=24kc -EL' "$(conditional '__MIPSEL__ && __mips_hard_float')" a0
expect_text err 'libclang does not know this processor'
places 'arm-none-eabi -march=armv7e-m+fp.dp -mfloat-abi=hard -mfpu=auto' 'void f(double);' d0

# GCC 12 has no _BitInt, and gets the ABI's: one above 128 bits is a composite.
places $a64 'void f(_BitInt(129));' '&x0'
