/* Prototypes on which a compiler, JIT or FFI has been publicly reported to break the convention,
 * each with its neighbours: the same type as a result, and after every number of used registers. */
#include "macros.h"

/* What follows the value shows what it used up. */
#define AFTER(name, T, ...) T name(__VA_ARGS__, T, int, float);
#define UP_TO_4(name, T, U)                                                                        \
    AFTER(name##1, T, U) AFTER(name##2, T, X2(U)) AFTER(name##3, T, X3(U)) AFTER(name##4, T, X4(U))
#define UP_TO_8(name, T, U)                                                                        \
    UP_TO_4(name, T, U) AFTER(name##5, T, X4(U), U) AFTER(name##6, T, X4(U), X2(U))                \
    AFTER(name##7, T, X7(U)) AFTER(name##8, T, X8(U))
#if defined __arm__ || defined MIPS_O32
#define EACH_SLOT(name, T) T name##_first(T, int, float); UP_TO_4(name##_after_int_, T, int)
#else
#define EACH_SLOT(name, T) T name##_first(T, int, float); UP_TO_8(name##_after_int_, T, int)
#endif
#define EACH_FLOAT_SLOT(name, T) T name##_first(T, float); UP_TO_8(name##_after_double_, T, double)

struct no_members {};
struct one_handle { int id; };
struct mixed_chunks { float u, v; double weight; int tag; };
struct wrapped_quad { long double q; };
struct three_floats { float x, y, z; };
struct wide_bits { unsigned long long stamp : 40, kind : 24; };
struct aligned_member { _Alignas(16) int head; int tail[3]; };
struct split_doubles { double re; char : 0; double im; };
struct matrix2 { double m[2][2]; };
struct three_words { long long w[3]; };

/* The reports themselves, on every target. */
void int_after_float_and_double(float, double, short);
void empty_struct_ends_float_run(double, struct no_members, double);
struct one_handle small_struct_result_in_memory(int);
void variadic_named_double(double, ...);
CALL(variadic_named_double(double, double))
void struct_chunks_pick_register_file(struct mixed_chunks);
struct wrapped_quad wrapped_long_double_result(void);
#ifdef __SIZEOF_INT128__
void int128_skips_odd_slot(X3(int), unsigned __int128, int);
#endif
void complex_double_in_last_slot(X7(int), double _Complex);
void unsigned_is_sign_extended(unsigned, X7(long long), unsigned);
void variadic_double_in_gpr(float, ...);
CALL(variadic_double_in_gpr(float, double, int, double))
double soft_float_scalars(float, double);
void no_backfill_after_spill(float, X8(double), float);
struct three_floats float_aggregate(double, struct three_floats);
double variadic_uses_core_registers(float, ...);
CALL(variadic_uses_core_registers(float, double, double))
void wide_bitfield_aligns_struct(int, struct wide_bits, int);
double soft_double_result(float);
void member_alignment_picks_even_pair(X3(int), struct aligned_member);
void zero_width_bitfield_keeps_hfa(struct split_doubles);
struct matrix2 array_member_hfa_result(void);
struct three_words result_address_in_x8(int);
void narrow_stack_argument(X8(long long), short, int);
void stack_arguments_packed(X8(long long), char, short, int, void *);
void caller_extends_narrow_integers(signed char, unsigned short);
void variadic_floats_in_gprs(double, ...);
CALL(variadic_floats_in_gprs(double, double, int))

/* Their neighbours, on the family that the report concerns. */
EACH_SLOT(real, double)
void operands(int, ...);
CALL(operands(int, X8(double), int, double))
CALL(operands(int, int, double, int, double, int, double, int, double))

#ifdef MIPS_O32
EACH_SLOT(single, float)
EACH_SLOT(empty, struct no_members)
EACH_SLOT(handle, struct one_handle)
#define RUNS(name, T)                                                                              \
    void name##_ff(X2(float), T, int); void name##_fd(float, double, T, int);                      \
    void name##_df(double, float, T, int); void name##_dd(X2(double), T, int);                     \
    void name##_mid_f(float, T, float); void name##_mid_d(double, T, double);                      \
    void name##_front(T, float, double);
RUNS(narrow, short)
RUNS(nothing, struct no_members)
#endif

#ifdef MIPS_N
EACH_SLOT(single, float)
EACH_SLOT(chunks, struct mixed_chunks)
EACH_SLOT(quad, struct wrapped_quad)
EACH_SLOT(wide, unsigned __int128)
EACH_SLOT(complex, double _Complex)
EACH_SLOT(word, unsigned)
#endif

#ifdef __arm__
EACH_SLOT(single, float)
EACH_SLOT(bits, struct wide_bits)
EACH_FLOAT_SLOT(floats, struct three_floats)
EACH_FLOAT_SLOT(pair, struct split_doubles)
void backfill_before_spill(float, X7(double), float, float);
#endif

#ifdef __aarch64__
EACH_SLOT(aligned, struct aligned_member)
EACH_SLOT(large, struct three_words)
EACH_SLOT(byte, signed char)
EACH_SLOT(half_word, unsigned short)
EACH_FLOAT_SLOT(pair, struct split_doubles)
EACH_FLOAT_SLOT(matrix, struct matrix2)
#endif
