/* Where GCC and Clang depart from x86-64's documents, or contradict themselves. */
#include "../../../conform/data/macros.h"

#define OPERANDS(name, ...) void name(int, ...); CALL(name(int, __VA_ARGS__))
#define SYSV __attribute__((sysv_abi))
#define MS __attribute__((ms_abi))
#define X5(type) X4(type), type

typedef long long word;
struct two_words { word a, b; };
struct mixed { word i; double d; };
union __attribute__((transparent_union)) any_char { signed char a, b; };

SYSV void transparent(union any_char, X5(word), union any_char);
MS __int128 wide_result(__int128, float);

/* An array of no size counts if its element is unaligned. */
union ALIGNED(16) nothing {};
#pragma pack(push, 4)
struct ALIGNED(8) loose { union nothing n; };
#pragma pack(pop)
struct around_nothing { float a, b; struct loose none[2]; float c; };
void unaligned_nothing(struct around_nothing, float);

#ifdef CLANG
SYSV void narrow_bits(_BitInt(7), X5(word), _BitInt(7));
SYSV long double x87_result(X5(word), struct two_words, struct mixed);
SYSV _Complex long double x87_pair_result(int);
MS _BitInt(65) wide_bits_result(int);
__bf16 bfloat(__bf16, int);

/* The front end does not count these registers. */
SYSV void after_atomic(X4(word), _Atomic word, struct two_words, word);
SYSV void mixed_after_atomic(X5(word), _Atomic word, struct mixed, double);
SYSV void wide_after_atomic(X4(word), _Atomic word, __int128, word);
SYSV void after_atomic_float(X7(double), _Atomic double, struct mixed, word);
#ifndef _WIN32
void known_unnamed_miscounted(X4(word), _Atomic word, ...);
CALL(known_unnamed_miscounted(X4(word), _Atomic word, struct two_words))
VECTOR(int, 256) long_vector_result(X4(word), struct two_words);
#endif

#ifdef __AVX__
union long_array { VECTOR(int, 16) v; word w[4]; };
struct PACKED packed_vector { VECTOR(int, 32) v; };
union long_array long_array(union long_array, double);
void packed_wide_vector(long double, struct packed_vector, ...);
void after_wide_vector(VECTOR(float, 32), X7(double), struct mixed, double, ...);
void known_unnamed_miscounted__2(VECTOR(float, 32), X7(double), ...);
CALL(known_unnamed_miscounted__2(VECTOR(float, 32), X7(double), struct mixed))
#endif

union halves { _Float16 h[3]; float f; };
union doubles { struct { float f; double d; } first; double both[2]; };
union float_or_double { float f; double d; };
union float_or_floats { float f; float pair[2]; };
SYSV void known_lost_bytes(union halves);
SYSV union doubles known_lost_bytes__2(void);
SYSV void kept_bytes(union float_or_double, union float_or_floats);
#endif

#if defined CLANG && defined __linux__
union quad { __float128 q; double d[2]; };
void quad_union(union quad, X5(word), struct mixed);
OPERANDS(known_unnamed_quad_union, union quad)
union quad_array { __float128 q; double d[3]; };
OPERANDS(known_unnamed_miscounted__quad_array, union quad_array)
struct no_size { int none[0]; int rest[]; };
void idle_slot(X8(double), struct no_size, double);
OPERANDS(known_variadic_padding__no_size, X8(double), struct no_size, double)
#endif

#if defined CLANG && defined _WIN32
OPERANDS(known_unnamed_by_address, VECTOR(short, 8))
VECTOR(_Float16, 2) lone_half(int, VECTOR(_Float16, 2));
#endif

#if defined GCC && !defined _WIN32
struct ALIGNED(16) late_complex { int i; _Complex _Float16 z; };
struct short_complex { int i; _Complex _Float16 z; };
struct late_complexes { int i; _Complex _Float16 z[2]; };
void claims_next(struct late_complex, struct short_complex, float);
void known_lost_bytes__complexes(struct late_complexes);
struct nine_bits { int : 9; };
struct PACKED misaligned_padding { int : 9; int none[0]; };
void known_variadic_padding__last(X5(word), word, struct nine_bits, ...);
CALL(known_variadic_padding__last(X5(word), word, struct nine_bits, word))
void known_variadic_padding__memory(X5(word), word, struct misaligned_padding, ...);
CALL(known_variadic_padding__memory(X5(word), word, struct misaligned_padding, word))
struct aligned_no_size { int none[0]; __int128 rest[]; };
void aligns_stack(X7(word), struct aligned_no_size, word);
OPERANDS(aligns_operands, X7(word), struct aligned_no_size, word)
MS void known_unnamed_by_address(int, ...);
CALL(known_unnamed_by_address(int, struct two_words))
#endif

#if defined GCC && defined _WIN32
struct ALIGNED(32) aligned_word { word w; };
SYSV void known_overaligned_argument(long double, struct aligned_word);
SYSV void known_unnamed_by_value(int, ...);
CALL(known_unnamed_by_value(int, struct two_words))
#endif
