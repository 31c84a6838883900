/* Every type and attribute that changes a call, as a user would write it. */
#include "macros.h"

#if defined __arm__ || defined __aarch64__
EVERYWHERE(float16, _Float16)
struct halves { __fp16 a, b, c; };
void fp16_members(struct halves, float);
#ifndef SOFT
EVERYWHERE(fp16, __fp16)
EVERYWHERE(bfloat, __bf16)
#endif
#endif

#ifdef CLANG
EVERYWHERE(bits_7, _BitInt(7))
EVERYWHERE(bits_12, unsigned _BitInt(12))
EVERYWHERE(bits_31, unsigned _BitInt(31))
EVERYWHERE(bits_33, _BitInt(33))
EVERYWHERE(bits_100, _BitInt(100))
void bits_96_after_spill(X8(double), float, _BitInt(96), int);
void bits_128_after_spill(X8(double), float, unsigned _BitInt(128), float, int);
struct wide_bits { _BitInt(96) m; };
void member_bits_after_spill(X8(double), float, struct wide_bits, int);
#endif

struct three_bytes { char c[3]; };
struct two_floats { float x, y; };
struct atomic_members { char c; _Atomic struct three_bytes odd; _Atomic struct two_floats pair; };
EVERYWHERE(atomic_short, _Atomic short)
EVERYWHERE(atomic_double, _Atomic double)
EVERYWHERE(atomic_inside, struct atomic_members)

EVERYWHERE(complex_char, _Complex char)
EVERYWHERE(complex_int, _Complex int)
EVERYWHERE(complex_long_long, _Complex long long)
EVERYWHERE(complex_float, _Complex float)

typedef VECTOR(char, 2) i8x2;
typedef VECTOR(short, 4) i16x2;
typedef VECTOR(float, 4) f32x1;
typedef VECTOR(short, 8) i16x4;
typedef VECTOR(float, 16) f32x4;
typedef VECTOR(int, 32) i32x8;
typedef VECTOR(double, 64) f64x8;
EVERYWHERE(vector_2, i8x2)
EVERYWHERE(vector_4, i16x2)
EVERYWHERE(vector_4_float, f32x1)
EVERYWHERE(vector_8, i16x4)
EVERYWHERE(vector_16, f32x4)
EVERYWHERE(vector_32, i32x8)
EVERYWHERE(vector_64, f64x8)

struct PACKED packed_record { char c; double d; };
struct packed_member { char c; int i PACKED; short s; };
struct PACKED packed_bits { long long b : 40; };
#pragma pack(push, 2)
struct pragma_packed { char c; long long l; int bits : 20; };
#pragma pack(pop)
EVERYWHERE(packed_record, struct packed_record)
EVERYWHERE(packed_member, struct packed_member)
EVERYWHERE(packed_bits, struct packed_bits)
EVERYWHERE(pragma_packed, struct pragma_packed)

struct aligned_member { int i ALIGNED(16); };
struct alignas_member { _Alignas(8) float x; float y; };
struct ALIGNED(16) aligned_record { int a, b; };
struct ALIGNED(8) aligned_floats { float x, y; };
typedef struct two_floats raised ALIGNED(16);
typedef long long lowered ALIGNED(4);
struct typedef_members { int i; lowered l; raised r; };
EVERYWHERE(aligned_member, struct aligned_member)
EVERYWHERE(alignas_member, struct alignas_member)
EVERYWHERE(aligned_record, struct aligned_record)
EVERYWHERE(aligned_floats, struct aligned_floats)
EVERYWHERE(aligned_typedef, raised)
EVERYWHERE(typedef_members, struct typedef_members)

struct empty {};
struct only_array { long long none[0]; };
struct floats_and_empty { float x; struct empty e; float y; };
struct floats_and_array { float x, y, none[0]; };
struct flexible { double d; double rest[]; };
EVERYWHERE(empty, struct empty)
EVERYWHERE(only_array, struct only_array)
EVERYWHERE(floats_and_empty, struct floats_and_empty)
EVERYWHERE(floats_and_array, struct floats_and_array)
EVERYWHERE(flexible, struct flexible)

struct zero_width { char c; long long : 0; char d; };
struct unnamed_bits { char c; long long : 20; };
struct only_padding { long long : 40; };
struct mixed_bits { char a : 3; int b : 5; short c : 9; short : 0; _Bool d : 1; };
union float_or_nothing { float f; int : 0; };
EVERYWHERE(zero_width, struct zero_width)
EVERYWHERE(unnamed_bits, struct unnamed_bits)
EVERYWHERE(only_padding, struct only_padding)
EVERYWHERE(mixed_bits, struct mixed_bits)
EVERYWHERE(float_or_nothing, union float_or_nothing)

union __attribute__((transparent_union)) any_pointer { int *i; char *c; };
union __attribute__((transparent_union)) any_short { short s; unsigned short u; };
EVERYWHERE(transparent_pointer, union any_pointer)
EVERYWHERE(transparent_short, union any_short)

enum small { SMALL = 200 };
enum negative { NEGATIVE = -200 };
struct enums { enum small a, b; enum negative c; };
EVERYWHERE(small_enum, enum small)
EVERYWHERE(enums, struct enums)

double old_style();
CALL(old_style(char, float, long long, struct two_floats, double))

#ifdef __arm__
__attribute__((pcs("aapcs"))) float base_standard(float, struct two_floats, double);
#if defined __ARM_FP && (defined HARD || defined CLANG)
__attribute__((pcs("aapcs-vfp"))) float vfp_variant(float, struct two_floats, double);
#endif
#endif
#if defined __aarch64__ && !defined _WIN32
__attribute__((aarch64_vector_pcs)) f32x4 vector_pcs(f32x4, int, __int128, X4(int), char, short);
#endif

#ifdef __ARM_FEATURE_SVE
#include <arm_sve.h>
EVERYWHERE(scalable, svfloat32_t)
EVERYWHERE(predicate, svbool_t)
EVERYWHERE(tuple, svint16x3_t)
void five_predicates(X4(svbool_t), svbool_t, int);
#if __ARM_FEATURE_SVE_BITS
typedef svint32_t fixed __attribute__((arm_sve_vector_bits(__ARM_FEATURE_SVE_BITS)));
typedef svbool_t fixed_mask __attribute__((arm_sve_vector_bits(__ARM_FEATURE_SVE_BITS)));
struct pure_scalable { fixed v[2]; fixed_mask m; };
struct impure { fixed v; int i; };
EVERYWHERE(fixed_length, fixed)
EVERYWHERE(pure_scalable, struct pure_scalable)
EVERYWHERE(impure, struct impure)
#endif
#endif

/* Rules that only generated prototypes brought to light. */
struct empty_array { float x, y; struct empty e[1]; };
struct nested_array { struct { int none[0]; } e; double d[4]; };
struct one_lane_and_array { VECTOR(long long, 8) v; int none[0]; };
void one_lane_and_array(struct one_lane_and_array);
union array_of_one { float f ALIGNED(8); struct two_floats one[1]; };
void array_of_one(union array_of_one);
union first_fills { float a[2]; struct empty_array b; };
struct atomic_quad { char c; _Atomic struct { float f[4]; } q; };
struct atomic_array { char c; _Atomic struct two_floats a[1]; };
typedef int wide_int ALIGNED(8);
struct overaligned_bits { char c; wide_int b : 3; };
#pragma pack(push, 2)
struct aligned_above_pack { char c; int b : 3 ALIGNED(4); };
#pragma pack(pop)
struct aligned_then_straddling { int : 1; int b : 29 ALIGNED(2); };
void rare_bits(struct aligned_then_straddling);
void rare_layouts(struct atomic_array, struct overaligned_bits, struct aligned_above_pack);
void members_back_fill(float, double, struct empty_array);
struct nested_array members_overflow(X4(double), double, struct nested_array);
void union_keeps_first(float, double, union first_fills);
void atomic_alignment(struct atomic_quad);
#if defined CLANG && defined __ARM_NEON && defined HARD
typedef int i32x3 __attribute__((ext_vector_type(3)));
typedef VECTOR(__fp16, 16) f16x8;
struct odd_lanes { i32x3 a, b; };
struct odd_and_half_lanes { i32x3 a; f16x8 b; };
void odd_members_overflow(X3(f32x4), struct odd_lanes);
void half_lanes_stay_together(X3(f32x4), struct odd_and_half_lanes);
#endif
