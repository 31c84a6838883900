/* One prototype for each kind of difference between GCC and Clang. */
#define VECTOR(type, size) type __attribute__((vector_size(size)))
#define PACKED __attribute__((packed))
#define ALIGNED(n) __attribute__((aligned(n)))
#define FOUR_VECTORS VECTOR(int, 16), VECTOR(int, 16), VECTOR(int, 16), VECTOR(int, 16)
#define SEVEN(type) type, type, type, type, type, type, type

struct only_padding { long long : 40; };
union float_or_nothing { float f; int : 0; };
struct float_and_nothing { float f; struct { int none[0]; } e; };
struct complex_and_tail { _Complex float z; int tail[0]; };
struct vector_and_tail { VECTOR(int, 16) v; int tail[0]; };
struct PACKED packed_bits { long long b : 40; };
struct aligned_nothing { long long none[0]; };
struct PACKED packed_double { double d; };
struct aligned_first { _Alignas(8) float x; float y; };
struct ALIGNED(8) aligned_floats { float x, y; };
struct empty {};
struct ALIGNED(16) aligned_empty {};
typedef struct { int a, b; } realigned ALIGNED(16);
struct two_doubles { double a, b; };
struct one_quad { long double a; };
struct one_float { float a; };
struct odd_atomic { char c; _Atomic struct { char c[3]; } a; };

void padding_argument(struct only_padding, int);
struct only_padding padding_result(void);
void union_with_zero_width(union float_or_nothing);
void nested_empty_array(struct float_and_nothing);
void complex_beside_tail(struct complex_and_tail);
void vector_beside_tail(struct vector_and_tail);
void packed_wide_bits(int, struct packed_bits);
void zero_size_aligned(int, struct aligned_nothing, int);
void one_float_lane(VECTOR(float, 4), int);
void small_vector_on_stack(SEVEN(long long), long long, VECTOR(short, 4));
VECTOR(signed char, 4) byte_lanes_result(void);
VECTOR(short, 4) short_lanes_result(void);
VECTOR(float, 4) float_lane_result(void);
void narrow_lanes(VECTOR(short, 8));
VECTOR(short, 8) four_lanes_result(void);
VECTOR(signed char, 8) eight_lanes_result(void);
void wide_vector(VECTOR(int, 32));
void packed_hfa_on_stack(FOUR_VECTORS, float, struct packed_double);
void aligned_hfa_on_stack(FOUR_VECTORS, float, struct aligned_first);
void aligned_float_pair(struct aligned_floats);

void float_after_empty(struct empty, float);
void int_after_aligned_empty(int, struct aligned_empty, int);
void aligned_by_typedef(int, realigned);
_Complex short complex_short_result(void);
_Complex int complex_int_result(void);
void quad_after_complex(_Complex float, int, long double);
void complex_float_last(SEVEN(int), _Complex float);
void complex_double_last(SEVEN(int), _Complex double);
void complex_float(_Complex float);
_Complex float complex_float_result(void);
struct two_doubles pair_result(void);
struct one_quad wrapped_quad_result(void);
struct one_float wrapped_float_result(void);
void pointer(void *);
void int_on_stack(SEVEN(int), int, int);
void atomic_member(struct odd_atomic);

#ifdef __SIZEOF_INT128__
struct PACKED packed_wider_bits { __int128 b : 100; };
void packed_wider_bits(int, struct packed_wider_bits);
void int128_at_odd_slot(int, __int128);
#endif

#ifndef __mips__
struct two_halves { _Float16 x, y; };
struct one_half { _Float16 x; };
void two_halves(struct two_halves);
void one_half(struct one_half);
struct one_half one_half_result(void);
void half_on_stack(FOUR_VECTORS, _Float16);
#endif

/* The compilers agree on these everywhere. */
struct ordinary { char c; double d; short s[3]; };
double same_scalars(int, float, double, signed char);
void same_struct(struct ordinary);
