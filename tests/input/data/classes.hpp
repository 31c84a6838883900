// Classes whose passing the C++ ABIs define, each with the members that carry its value.
struct Empty {};
struct OtherEmpty {};
struct Plain { int a, b; };
struct Floats { float x, y; };
struct Base { float a; };
struct Derived : Base { float b; };
struct TwoBases : Plain, Floats {};
struct EmptyBase : Empty, OtherEmpty { double x, y; };
struct EmptyMember { Empty e; float x; };
struct Overlapped { [[no_unique_address]] Empty e; float x; };
struct Padded { Padded() {} int a; char b; };
struct ReusesTail : Padded { char c; };
struct Constructed { Constructed() : x(0), y(0) {} float x, y; };
struct Converts { Converts() = default; Converts(int) {} short a, b; };
struct Initialized { int a = 1, b = 2; };
struct Assigned { int a, b; Assigned &operator=(const Assigned &) { return *this; } };
struct Destroyed { int a; ~Destroyed() {} };
struct LargeDestroyed { long long a, b, c; ~LargeDestroyed() {} };
struct Copied { Copied() = default; Copied(const Copied &other) : a(other.a) {} int a; };
struct MoveOnly { MoveOnly() = default; MoveOnly(MoveOnly &&) = default; int a; };
struct Holder { Copied inner; };
class Hidden { double x; public: double &get() { return x; } };
union Either { float x; double y; };
struct alignas(16) Aligned { Aligned() = default; long long a; };
struct Wide { wchar_t a; char16_t b; char32_t c; };
enum class Small : signed char { low = -1 };
struct Enums { Small a; };
#pragma pack(push, 1)
struct Packed { char a; int b; };
#pragma pack(pop)

namespace outer { inline namespace v1 {
template <class T> struct Box { T value; };
template <class T, class U> struct Pair : Box<T> { U second; };
template <class T> struct Wraps : T {};
template <class T> struct Pair<T, T> { T both[2]; };
} }
using Mixed = outer::Pair<float, int>;
using Twins = outer::Pair<double, double>;
using Wrapped = outer::Wraps<Floats>;
struct Counter { int n; int get(); };
using Offset = int Counter::*;
using Method = int (Counter::*)();

#define CLASSES(C, M)                                                                              \
    C(Empty, ) C(Plain, M(a) M(b)) C(Floats, M(x) M(y)) C(Derived, M(a) M(b))                      \
    C(TwoBases, M(a) M(b) M(x) M(y)) C(EmptyBase, M(x) M(y)) C(EmptyMember, M(x))                  \
    C(Overlapped, M(x)) C(ReusesTail, M(a) M(b) M(c)) C(Constructed, M(x) M(y))                    \
    C(Converts, M(a) M(b)) C(Initialized, M(a) M(b)) C(Assigned, M(a) M(b)) C(Destroyed, M(a))     \
    C(LargeDestroyed, M(a) M(c)) C(Copied, M(a)) C(MoveOnly, M(a)) C(Holder, M(inner.a))           \
    C(Hidden, M(get())) C(Either, M(y)) C(Aligned, M(a)) C(Wide, M(a) M(b) M(c)) C(Enums, M(a))    \
    C(Packed, M(a) M(b)) C(Mixed, M(value) M(second)) C(Twins, M(both)) C(Wrapped, M(x) M(y))

#define DECLARE(T, members) T echo_##T(int before, T value, float between, T last, int after);
extern "C" {
CLASSES(DECLARE, )
int apply(Counter &counter, Offset offset, Method method, int after);
}

struct Methods {
    CLASSES(DECLARE, )
};
