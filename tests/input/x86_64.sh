# shellcheck shell=bash
# What the reader makes of x86-64's attributes and types. The places are those of the compilers' code.
source "$SOURCE/tests/input/data/common.sh"
need clang-22 x86_64-linux-gnu-gcc x86_64-w64-mingw32-gcc
linux=(-t x86_64-linux-gnu) mingw=(-t x86_64-w64-mingw32)

places '- rcx xmm1' "${linux[@]}" -e '__attribute__((ms_abi)) void f(int, double)'
places '- rcx xmm1' "${linux[@]}" --callbacks -e 'struct s { void (__attribute__((ms_abi)) *f)(int, double); }'
places '- rdi xmm0' "${linux[@]}" -e '__attribute__((sysv_abi)) void f(int, double)'
places '- rdi xmm0' "${mingw[@]}" -e '__attribute__((sysv_abi)) void f(int, double)'
places '- rcx xmm1' -t x86_64-windows-msvc -e 'void __stdcall f(int, double)'
for name in vectorcall regcall; do
    refused "$name: its calling convention" -t x86_64-windows-msvc -e "void __$name f(int)"
done
for options in '-t i686-linux-gnu' '-t x86_64-linux-gnux32' '-t x86_64-linux-gnu -m32'; do
    read -ra words <<<"$options"
    refused 'not modelled' "${words[@]}" -e 'void f(void)'
done

vector='typedef float v __attribute__((vector_size(32)));'
places 'xmm0 xmm0 xmm1 sp+0' "${linux[@]}" -e $'#include <xmmintrin.h>\n__m128 f(__m64, __m128i, long double)'
places 'xmm0 xmm0 xmm1' "${linux[@]}" -e '#include <xmmintrin.h>' --function _mm_add_ps
places '- sp+0' "${linux[@]}" -e "$vector void f(v)"
places '- ymm0' "${linux[@]}" -mavx -e "$vector void f(v)"
refused 'avx' "${linux[@]}" -e "$vector"' __attribute__((target("avx"))) void f(v)'
refused 'GCC lays out otherwise' "${linux[@]}" -e "$vector struct s { _Alignas(v) char c; }; void f(struct s)"
places 'st0 sp+0 xmm0 xmm1' "${linux[@]}" -e '__float80 f(_Float64x, _Float128, _Float16)'

bits='char a : 1; int b : 2; short c : 3; long long : 0; char d;'
records="#define A(...) __attribute__((__VA_ARGS__))
    struct a { $bits }; struct A(ms_struct) b { $bits }; struct A(ms_struct, packed) c { $bits };
    union A(ms_struct) d { $bits }; struct e { struct a; int n; };
    void a(struct a), b(struct b), c(struct c), d(union d), e(struct e);"
gcc_records="$records struct A(gcc_struct) f { $bits }; void f(struct f);"
same_sizes x86_64-linux-gnu x86_64-linux-gnu-gcc "$gcc_records"
same_sizes x86_64-w64-mingw32 x86_64-w64-mingw32-gcc "$gcc_records"
for triple in x86_64-linux-gnu x86_64-windows-msvc; do
    same_sizes "$triple --compiler clang" "clang-22 --target=$triple" "$records"
done
