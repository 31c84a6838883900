/* Types whose layout needs more than libclang's cursors say. CASE(T) declares a function that takes
 * a T. Where offsets matter, a type is built so that its size shows them. */
#define JOIN2(a, b) a##b
#define JOIN(a, b) JOIN2(a, b)
#define CASE(...) void JOIN(case_, __LINE__)(__VA_ARGS__);

enum { SIXTEEN = 16 };
typedef int int_2 __attribute__((aligned(2)));
typedef int int_16 __attribute__((aligned(SIXTEEN)));
typedef int_16 int_16_again;
typedef int_16 int_back_to_4 __attribute__((aligned(4)));
typedef int last_or_largest __attribute__((aligned(16), aligned(8)));
typedef char bare_aligned __attribute__((aligned));
typedef int by_mode __attribute__((mode(DI)));
CASE(int_2)
CASE(int_16_again)
CASE(int_back_to_4)
CASE(last_or_largest)
CASE(bare_aligned)
CASE(by_mode)
CASE(__typeof__(int_16))

struct typedef_members { char c; int_2 low[3]; const int_16_again high; };
struct member_number { char c; char d __attribute__((aligned(8))); };
struct member_expression { char c; char d __attribute__((aligned(2 * sizeof(void *)))); };
struct member_several { char c; char d __attribute__((aligned(16), aligned(2))); };
struct member_bare { char c; char d __attribute__((aligned)); };
struct member_type { char c; _Alignas(struct member_number) char d; _Alignas(0) char e; };
struct member_packed { char c; int i __attribute__((packed)); };
struct member_both { char c; long long i __attribute__((packed, aligned(2))); };
struct member_named_like { char aligned, packed, alignas_, _Alignas_; };
CASE(struct typedef_members)
CASE(struct member_number)
CASE(struct member_expression)
CASE(struct member_several)
CASE(struct member_bare)
CASE(struct member_type)
CASE(struct member_packed)
CASE(struct member_both)
CASE(struct member_named_like)

struct __attribute__((aligned(SIXTEEN * 2))) record_expression { char c; };
struct __attribute__((aligned(16), aligned(8))) record_several { char c; };
struct __attribute__((packed, aligned(2))) record_both { char c; int i; };
struct __attribute__((aligned(16))) aligned_earlier;
struct aligned_earlier { int i; };
struct __attribute__((packed)) packed_earlier;
struct packed_earlier { char c; int i; };
typedef struct { char c[3]; } __attribute__((aligned(4))) inside_typedef;
typedef struct { char c[3]; } outside_typedef __attribute__((aligned(4)));
CASE(struct record_expression)
CASE(struct record_several)
CASE(struct record_both)
CASE(struct aligned_earlier)
CASE(struct packed_earlier)
CASE(inside_typedef)
CASE(outside_typedef)

struct anonymous_members { char c; union { short s; struct { char a, b, d; }; }; };
struct anonymous_alignas { char c; _Alignas(16) struct { int i; }; };
struct anonymous_aligned { char c; __attribute__((aligned(16))) struct { int i; }; };
struct anonymous_packed { char c; __attribute__((packed)) struct { int i; }; };
CASE(struct anonymous_members)
CASE(struct anonymous_alignas)
CASE(struct anonymous_aligned)
CASE(struct anonymous_packed)

struct pack_declared_first *earlier_mention;
#pragma pack(push, 2)
struct pack_2 { char c; long long l; };
struct pack_declared_first { char c; int i; };
union pack_union { char c[5]; double d; };
struct pack_caps_member { char c; int i __attribute__((aligned(8))); };
struct pack_bits { char c; int a : 20, b : 20; };
struct __attribute__((aligned(8))) pack_and_aligned { char c; int i; char d[3]; };
struct pack_outer {
    char c;
#pragma pack(push, 1)
    struct pack_inner { char c; int i; } inner;
#pragma pack(pop)
    int i;
};
#pragma pack(4)
struct pack_4 { char c; long long l; };
#pragma pack(pop)
#define PACKED(declaration) _Pragma("pack(push, 1)") declaration; _Pragma("pack(pop)")
#define TWO_PACKS \
    _Pragma("pack(1)") struct macro_1 { char c; int i; }; \
    _Pragma("pack(2)") struct macro_2 { char c; int i; }; _Pragma("pack()")
PACKED(struct macro_argument { char c; long l; })
TWO_PACKS
struct after_pack { char c; long long l; struct pack_2 p; };
CASE(struct pack_2)
CASE(struct pack_declared_first)
CASE(union pack_union)
CASE(struct pack_caps_member)
CASE(struct pack_bits)
CASE(struct pack_and_aligned)
CASE(struct pack_outer)
CASE(struct pack_inner)
CASE(struct pack_4)
CASE(struct macro_argument)
CASE(struct macro_1)
CASE(struct macro_2)
CASE(struct after_pack)

struct empty {};
struct zero_length { char c; long long none[0]; };
struct flexible { char c; double tail[]; };
struct bits { char a : 3; int : 0; char b : 2; long long : 5; _Bool c : 1; };
struct matrix { short m[2][3][5]; };
CASE(struct empty)
CASE(struct zero_length)
CASE(struct flexible)
CASE(struct bits)
CASE(struct matrix)

enum small { SMALL = 200 };
enum negative { NEGATIVE = -200 };
enum __attribute__((packed)) tiny { TINY };
enum __attribute__((aligned(8))) aligned_enum { ALIGNED };
struct enums { enum small a; enum negative b; enum tiny c : 2; enum aligned_enum d; };
CASE(enum small)
CASE(enum negative)
CASE(enum tiny)
CASE(struct enums)

struct three { char c[3]; };
struct atomics { char c; _Atomic struct three t; _Atomic _Complex double z; };
typedef short four_shorts __attribute__((vector_size(8)));
typedef float eight_floats __attribute__((vector_size(32)));
struct mixed { char c; eight_floats v; _Complex short z; __builtin_va_list list; };
CASE(_Atomic(struct three))
CASE(struct atomics)
CASE(four_shorts)
CASE(struct mixed)
CASE(_Complex long double)

#include <stddef.h>
#include <stdint.h>
typedef int machine_word __attribute__((__mode__(__word__)));
CASE(machine_word)
CASE(max_align_t)
CASE(wchar_t)
CASE(int_fast8_t)
CASE(uint_fast16_t)
CASE(int_fast32_t)

#ifndef __mips__
struct halves { char c; __fp16 a; _Float16 b; __bf16 d; };
CASE(struct halves)
#endif
#ifdef __SIZEOF_INT128__
CASE(unsigned __int128)
#endif
#ifdef __clang__
typedef float three_floats __attribute__((ext_vector_type(3)));
struct bit_ints { char c; _BitInt(17) a; unsigned _BitInt(65) b; };
enum fixed : short { FIXED };
CASE(three_floats)
CASE(struct bit_ints)
CASE(enum fixed)
#endif
