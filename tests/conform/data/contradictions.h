/* The smallest prototype for each way in which a compiler contradicts itself, named after the
 * warning or the fault. A fault that needs optimisation, or its absence, says so. */
#include "macros.h"

#define OPERANDS(name, ...) void name(int, ...); CALL(name(int, __VA_ARGS__))

typedef VECTOR(char, 2) i8x2;
typedef VECTOR(short, 4) i16x2;
typedef VECTOR(float, 4) f32x1;
typedef VECTOR(short, 8) i16x4;
typedef VECTOR(long long, 8) i64x1;
typedef VECTOR(int, 16) i32x4;
typedef VECTOR(int, 32) i32x8;
typedef int aligned_int ALIGNED(16);
struct empty {};
struct ALIGNED(16) aligned_empty {};
struct only_array { long long none[0]; };
struct one_vector { i32x4 v; };
struct two_words { long long a, b; };
typedef struct two_words aligned_words ALIGNED(16);
union __attribute__((transparent_union)) any_short { short s; unsigned short u; };

#if defined BIG && !defined __OPTIMIZE__
OPERANDS(known_unnamed_transparent_union, union any_short)
#endif

#if defined AAPCS64 && defined GCC
struct PACKED wide_bits { __int128 b : 10; };
OPERANDS(known_unnamed_packed_bits, struct wide_bits)
typedef VECTOR(long double, 16) f128x1;
struct one_lane { i64x1 v; };
union one_half { _Float16 h; };
void known_quad_vector(f128x1, double);
#ifdef BIG
OPERANDS(known_unnamed_small_vector, f32x1)
OPERANDS(known_unnamed_small_vector__2, X7(int), i16x2)
#endif
#ifdef __OPTIMIZE__
OPERANDS(known_aliased_operand, struct one_lane)
OPERANDS(known_aliased_operand__2, union one_half)
OPERANDS(known_aliased_operand__3, _Complex _Float16)
#endif
#endif

#if defined AAPCS64 && defined CLANG
#ifdef BIG
OPERANDS(known_unnamed_small_vector, i8x2)
_Atomic _Complex double known_swapped_atomic_result(void);
#endif
#ifdef __OPTIMIZE__
struct three_floats { float a, b, c; };
struct seven_ints { int m[7]; };
struct seven_ints known_result_in_padding(X8(float), float, struct three_floats);
#elif !defined BIG
struct PACKED packed_quad { long double m; };
struct PACKED packed_vector { i32x4 m; };
void known_packed_lone_member(X8(float), float, struct packed_quad);
void known_packed_lone_member__2(X8(float), float, struct packed_vector, float);
#endif
#endif

#ifdef __APPLE__
OPERANDS(known_unnamed_aligned_aggregate, int, struct one_vector)
OPERANDS(known_aligned_typedef, int, aligned_words)
#endif

#ifdef _WIN32
OPERANDS(known_unnamed_windows_operand, __int128)
OPERANDS(known_unnamed_windows_operand__2, X4(int), X2(int), struct two_words)
OPERANDS(known_unnamed_windows_operand__3, i32x4)
OPERANDS(known_unnamed_windows_operand__4, i32x8)
OPERANDS(known_unnamed_windows_operand__5, struct empty, int)
#endif

#if defined __arm__ && defined GCC
OPERANDS(known_unnamed_aligned_empty, struct only_array, int)
#ifdef HARD
struct two_halves { _Float16 x, y; };
struct two_halves known_half_aggregate_result(void);
#endif
#ifdef BIG
OPERANDS(known_variadic_narrow, _Float16)
void known_variadic_narrow__2(i8x2, ...);
#endif
#endif

#if defined __arm__ && defined CLANG
#ifdef SOFT
OPERANDS(known_unnamed_lanes, i16x4)
#endif
#if defined BIG && defined HARD
OPERANDS(known_unnamed_small_vector, i8x2)
#ifndef __OPTIMIZE__
OPERANDS(known_swapped_double, double)
#endif
#endif
#endif

#if defined __mips__ && defined GCC
void known_aligned_typedef(int, aligned_int);
#if defined MIPS_N && defined BIG
OPERANDS(known_unnamed_small_vector, f32x1)
#endif
#if defined MIPS_N && _MIPS_SZPTR == 32 && defined HARD && !defined __OPTIMIZE__
typedef _Complex float loose_complex ALIGNED(2);
OPERANDS(known_misaligned_complex_operand, int, loose_complex)
#endif
#endif

#if defined __mips__ && defined CLANG
OPERANDS(known_unnamed_alignment, struct aligned_empty, int)
#ifdef MIPS_O32
OPERANDS(known_aligned_typedef, aligned_int)
#else
OPERANDS(known_aligned_typedef, aligned_words)
#endif
#if defined MIPS_O32 && !defined __OPTIMIZE__
f32x1 known_result_address_not_returned(void);
void known_word_after_float_and_double(float, double, short);
#endif
#ifdef MIPS_N
struct moved { float a, b ALIGNED(8); };
struct moved known_moved_member(void);
OPERANDS(known_unnamed_alignment__2, __int128)
OPERANDS(known_unnamed_complex, _Complex float)
#ifdef BIG
OPERANDS(known_unnamed_small_vector, i16x2)
OPERANDS(known_lost_complex, _Complex long double)
#endif
#endif
#endif
