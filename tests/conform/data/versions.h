/* Prototypes that one version of a compiler passes otherwise than another, and their neighbours.
 * bench/versions runs them against each version. */
#include "macros.h"

struct empty {};
struct zero_width { int : 0; float f; };
struct zero_width_between { float f; int : 0; float g; };
struct zero_width_double { int : 0; double d; };
struct zero_width_last { double d; int : 0; };
struct empty_first { struct empty e; double d; };
struct empty_between { double a; struct empty e; double b; };
struct empty_last { double a, b; struct empty e; };
struct no_elements_first { int none[0]; double d; };
union zero_width_union { float f; int : 0; };
struct zero_width_complex { _Complex float z; int : 0; };
struct zero_width_vector { VECTOR(int, 8) v; int : 0; };
struct one_lane { VECTOR(long long, 8) v; int none[0]; };
typedef _Atomic(_Complex int) atomic_complex;
struct atomic_elements { atomic_complex z[1]; };
struct pair { char a, b; };
typedef _Atomic(struct pair) atomic_pair;
struct atomic_records { atomic_pair p[2]; };

EVERYWHERE(zero_width, struct zero_width)
EVERYWHERE(zero_width_between, struct zero_width_between)
EVERYWHERE(zero_width_double, struct zero_width_double)
EVERYWHERE(zero_width_last, struct zero_width_last)
EVERYWHERE(zero_width_union, union zero_width_union)
EVERYWHERE(zero_width_complex, struct zero_width_complex)
EVERYWHERE(zero_width_vector, struct zero_width_vector)
EVERYWHERE(empty_first, struct empty_first)
EVERYWHERE(empty_between, struct empty_between)
EVERYWHERE(no_elements_first, struct no_elements_first)
void one_lane(struct one_lane);
void empty_last(X7(double), struct empty_last);
void atomic_elements(struct atomic_elements);
void atomic_records(struct atomic_records);

struct PACKED packed_bits { long long b : 40; };
struct PACKED packed_aligned_bits { long long b : 8 ALIGNED(16); };
struct packed_member_bits { long long b : 40 PACKED; };
EVERYWHERE(packed_bits, struct packed_bits)
EVERYWHERE(packed_aligned_bits, struct packed_aligned_bits)
EVERYWHERE(packed_member_bits, struct packed_member_bits)

#ifdef __SIZEOF_INT128__
struct PACKED packed_wide_bits { __int128 b : 100; };
struct PACKED packed_narrow_bits { __int128 b : 8; };
struct packed_wide_member { __int128 b : 100 PACKED; };
#pragma pack(push, 8)
struct pragma_wide_bits { __int128 b : 100; };
#pragma pack(pop)
EVERYWHERE(packed_wide_bits, struct packed_wide_bits)
EVERYWHERE(packed_narrow_bits, struct packed_narrow_bits)
EVERYWHERE(packed_wide_member, struct packed_wide_member)
EVERYWHERE(pragma_wide_bits, struct pragma_wide_bits)
EVERYWHERE(int128, __int128)
void int128_last_register(X4(long long), long long, __int128, long long);
struct mixed { long long i; double d; };
void int128_then_mixed(X4(long long), long long, __int128, struct mixed);
void int128_after_atomic(X4(long long), _Atomic long long, __int128, long long);
void int128_odd_slot(X8(long long), long long, __int128);
#endif

#ifdef __aarch64__
struct packed_quads { long double m[3] PACKED; };
void packed_quads(X8(float), float, struct packed_quads);
#endif

#ifdef __x86_64__
typedef int aligned_int ALIGNED(8);
typedef int loose_int ALIGNED(1);
#pragma pack(push, 1)
struct misses_typedef { int a; aligned_int b; };
#pragma pack(pop)
struct meets_typedef { char a; loose_int b; };
void misses_typedef(struct misses_typedef);
void meets_typedef(struct meets_typedef);
#endif

#if defined __x86_64__ && !defined __AVX__
__attribute__((ms_abi)) long double x87_result_ms(int, long double);
#endif

#ifdef __riscv
struct zero_width_mixed { float f; int : 0; int i; };
struct empty_array_between { float f; struct empty e[1]; float g; };
struct empty_union_first { union {} u; float f; };
EVERYWHERE(zero_width_mixed, struct zero_width_mixed)
EVERYWHERE(empty_array_between, struct empty_array_between)
EVERYWHERE(empty_union_first, struct empty_union_first)
#endif

#ifdef HAS_BITINT
EVERYWHERE(bitint_7, _BitInt(7))
EVERYWHERE(bitint_17, _BitInt(17))
EVERYWHERE(bitint_33, _BitInt(33))
EVERYWHERE(bitint_65, _BitInt(65))
EVERYWHERE(bitint_128, _BitInt(128))
#endif

#ifdef HAS_BF16
struct bf16_pair { __bf16 a, b; };
struct bf16_vectors { VECTOR(__bf16, 8) a, b; };
EVERYWHERE(bf16, __bf16)
EVERYWHERE(bf16_pair, struct bf16_pair)
void bf16_pair_last(X7(float), struct bf16_pair, float);
EVERYWHERE(bf16_vectors, struct bf16_vectors)
EVERYWHERE(bf16x2, VECTOR(__bf16, 4))
EVERYWHERE(bf16x4, VECTOR(__bf16, 8))
EVERYWHERE(bf16x8, VECTOR(__bf16, 16))
#endif

#ifdef HAS_FLOAT16
struct half_pair { _Float16 a, b; };
EVERYWHERE(half, _Float16)
void half_pair(struct half_pair, float);
#endif

#ifdef __SIZEOF_FLOAT128__
struct one_quad { __float128 q; };
EVERYWHERE(float128, __float128)
EVERYWHERE(one_quad, struct one_quad)
#endif

#if __ARM_FEATURE_SVE_BITS
typedef __SVInt32_t fixed_vector __attribute__((arm_sve_vector_bits(__ARM_FEATURE_SVE_BITS)));
typedef __SVBool_t fixed_predicate __attribute__((arm_sve_vector_bits(__ARM_FEATURE_SVE_BITS)));
struct fixed_vectors { fixed_vector a, b; };
struct one_fixed_vector { fixed_vector v; };
struct one_fixed_predicate { fixed_predicate p; };
EVERYWHERE(fixed_length, fixed_vector)
EVERYWHERE(fixed_vectors, struct fixed_vectors)
EVERYWHERE(one_fixed_vector, struct one_fixed_vector)
EVERYWHERE(one_fixed_predicate, struct one_fixed_predicate)
void vector_after_registers(X8(float), __SVInt32_t);
void vector_after_stack(X8(float), float, __SVInt32_t);
#endif
