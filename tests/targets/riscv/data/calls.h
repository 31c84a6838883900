/* Each rule of RISC-V, each quirk, and each way in which a compiler contradicts itself there. */
#include "../../../conform/data/macros.h"

#define STRUCT(name, ...) struct name { __VA_ARGS__ }; EVERYWHERE(name, struct name)
#define OPERANDS(name, ...) void name(int, ...); CALL(name(int, __VA_ARGS__))
#ifndef __riscv_float_abi_soft
#define FLATTENS 1
#endif

struct empty {};
struct ALIGNED(16) aligned_empty {};
struct only_padding { int : 8; };
struct ALIGNED(2 * sizeof(long)) aligned_pair { long a, b; };
struct pair { long a, b; };
typedef struct pair pair_by_typedef ALIGNED(16);

/* The integer convention. */
unsigned widened(unsigned, unsigned short, signed char, char, _Bool, X4(long), unsigned, short);
void split(X7(long), struct pair, int);
void split_scalar(X7(long), long long, long double, int);
void aligned_on_stack(X8(long), int, struct aligned_pair, int, pair_by_typedef, int);
void empty_on_stack(X8(long), int, struct aligned_empty, int, struct only_padding, int);
OPERANDS(even_pairs, struct aligned_pair, int, double, long double, struct pair, long long)
OPERANDS(last_register_skipped, X4(int), X2(int), struct aligned_pair, int)

/* Flattening, and its fallback when either kind of register runs out. */
STRUCT(one_real, float f;)
STRUCT(two_reals, float f; double d;)
STRUCT(nested, struct { float f[1]; } a[2];)
STRUCT(three_reals, float f[3];)
STRUCT(real_then_integer, double d; char c;)
STRUCT(integer_then_real, _Bool b; float f;)
STRUCT(with_wide_integer, float f; long long i;)
STRUCT(with_pointer, float f; void *p;)
STRUCT(with_bits, float f; unsigned b : 17;)
STRUCT(with_unnamed_bits, float f; int : 3;)
STRUCT(with_union, float f; union { int i; } u;)
STRUCT(with_complex, _Complex double z;)
STRUCT(far_apart, float f; float g ALIGNED(64);)
STRUCT(packed_real, int i; double d PACKED;)
EVERYWHERE(complex_float, _Complex float)
EVERYWHERE(complex_double, _Complex double)
void no_general_register(X8(long), struct integer_then_real, struct two_reals, float);
void one_float_register(X7(float), struct two_reals, struct far_apart, float, float, double);
OPERANDS(never_flattened, struct one_real, struct two_reals, _Complex float)

/* Quirks. */
STRUCT(zero_width_between, float f; int : 0; float g;)
STRUCT(zero_width_last, float f, g; int : 0;)
STRUCT(zero_width_nested, float f; struct { int : 0; float g; } s;)
STRUCT(empty_between, float f; struct empty e; float g;)
STRUCT(empty_union_between, float f; union {} u; float g;)
STRUCT(empty_array_between, float f; struct empty e[2]; float g;)
STRUCT(padding_between, float f; struct only_padding p; float g;)
STRUCT(filled, _Complex float z; int none[0];)
STRUCT(filled_but_packed, struct PACKED { float f; int none[0]; } s ALIGNED(4);)
STRUCT(complex_integer, _Complex short z;)
STRUCT(only_flexible, struct empty e; int rest[];)
struct ALIGNED(16) roomy_bits { long long b : 1; float f; };
EVERYWHERE(real_in_bit_field, struct roomy_bits)

#ifdef CLANG
STRUCT(halves, _Float16 h; __bf16 b;)
STRUCT(with_bitint, float f; _BitInt(17) i;)
EVERYWHERE(half, _Float16)
EVERYWHERE(bitint, unsigned _BitInt(17))
void wide_bitint(X8(long), int, _BitInt(65), int);
void atomic_real(_Atomic float, struct integer_then_real, _Atomic unsigned);

OPERANDS(known_unnamed_empty_record, struct only_padding, int)
OPERANDS(known_unnamed_empty_record__2, struct only_flexible, int)
OPERANDS(known_aligned_typedef, pair_by_typedef)
typedef struct aligned_pair far_aligned_pair ALIGNED(64);
OPERANDS(known_aligned_typedef__2, int, far_aligned_pair)
#if __riscv_xlen == 64
OPERANDS(known_unnamed_bitint, _BitInt(65))
#endif
#if defined FLATTENS && defined __OPTIMIZE__ && __riscv_xlen == 64
struct PACKED overrun { float f; long b : 1; };
struct overrun known_flattened_member_lost(struct overrun);
struct short_bits { _BitInt(33) b; float f; } known_flattened_member_lost__2(void);
struct kept_bits { _BitInt(33) b; double d; } after_short_bits(struct kept_bits);
#endif
#else
OPERANDS(known_unnamed_empty_record, X8(int), struct aligned_empty, int)
void known_aligned_typedef(X8(long), int, _Atomic struct pair);
#if __riscv_xlen == 32
OPERANDS(known_aligned_typedef__2, pair_by_typedef)
#endif
#endif
