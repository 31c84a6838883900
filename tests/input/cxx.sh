# shellcheck shell=bash
# What the reader makes of C++. The places are those of the code of g++ and clang++.
source "$SOURCE/tests/input/data/common.sh"
need clang-22 aarch64-linux-gnu-g++
a64=(-t aarch64-linux-gnu -x c++) windows=(-t aarch64-windows-msvc -x c++)

places 'x0 x0 x1' "${a64[@]}" -e 'struct A { int a, b; A &operator=(const A &); }; int f(A x, int n)'
empty='struct E {}; int f(E e, int n)'
places 'r0 r0 r1' -t arm-linux-androideabi -x c++ -e "$empty"
places 'x0 x0 x1' "${windows[@]}" -e "$empty"
constructed='struct V { float x, y; V() : x(0), y(0) {} };'
places '&x0 x1 x2' "${windows[@]}" -e "$constructed V f(V v, int n)"
places '&x1 x0 x2' "${windows[@]}" -e 'struct P { int a, b; }; struct C { P get(int n); }'
places '- x0 x1' "${a64[@]}" -e 'struct C { C(int); }'
places 'r0 r0 r1' -t arm-linux-gnueabi -x c++ -e 'struct C { C(int); }'
owner='struct [[clang::trivial_abi]] P { int *p; ~P(); }; void f(P)'
places '- &x0' "${a64[@]}" -e "$owner"
places '- x0' "${a64[@]}" --compiler clang -e "$owner"
places '- &x0' "${a64[@]}" -e 'struct A { A() = default; A(const A &) = delete; int a; }; void f(A)'
places '- &x0 &x1' "${a64[@]}" -e 'struct A { virtual void m(); }; struct B : virtual A {}; void f(A, B)'
places '- x0' "${a64[@]}" -e 'struct stat { stat() = default; int a; }; int stat(); void f(struct stat)'
places '- v0' "${a64[@]}" -e 'namespace { struct B { float a; }; } typedef struct : B {} D; void f(D)'
places '&x1 x0 v0' "${windows[@]}" --callbacks -e 'struct C; struct P { int a; }; typedef P (C::*method)(float)'
places '- v0 x0' "${a64[@]}" -std=c++23 -e 'struct S { float a; void f(this S self, int n); }'

# Clang passes this by address, and GCC in a register.
pinned='struct Pinned { Pinned(const Pinned &) = delete; }; struct S : Pinned { long a; }; void f(S)'
places '- &x0' "${a64[@]}" --compiler clang -e "$pinned"
refused 'trivial for the purposes of calls' "${a64[@]}" -e "$pinned"

same_sizes 'aarch64-linux-gnu -x c++' 'aarch64-linux-gnu-g++ -D_Static_assert=static_assert' '
    constexpr int k = 2; namespace n { constexpr int k = 16; struct A { alignas(k) char c; }; }
    struct B { struct I { long a; }; alignas(I) char c; };
    struct __attribute__((packed)) C; struct C { char c; int i; };
    void f(n::A), f(B), f(C);'
refused 'an attribute that GCC obeys' "${a64[@]}" -e 'using T = int __attribute__((aligned(16))); void f(T)'
refused 'does not pack a reference' "${a64[@]}" -e 'struct __attribute__((packed)) S { char c; int &r; }; void f(S)'

cat >shapes.hpp <<'END'
extern "C" { int plain(int); }
namespace shapes { inline namespace v2 {
struct Shape {
    Shape(int);
    ~Shape();
    double size() const;
    static int count();
    operator bool();
    void forbidden() = delete;
    template <class T> void pattern(T);
    friend void swap(Shape &, Shape &);
    using visitor = void (*)(Shape &&shape);
};
void draw(Shape *), draw(double, ...);
template <class T> struct Box { T get(); };
template <class T> T Box<T>::get() { return T(); }
} }
END
query '.[].name' "plain $(printf 'shapes::%s ' Shape::{Shape,~Shape,size,count,'operator bool'} swap Shape::visitor draw)shapes::draw" \
    -t aarch64-linux-gnu shapes.hpp --callbacks
query '.[].args[] | .name, .type' 'this const shapes::Shape *' "${a64[@]}" shapes.hpp --function shapes::Shape::size
places '- v0 x0' "${a64[@]}" shapes.hpp --call 'shapes::draw(double, char)'
expect_status 1 "$CCSTATE" explain "${a64[@]}" shapes.hpp --function size
expect_text err 'give the qualified name, such as shapes::Shape::size'

# Each link name is one that the compiler refers to.
cat >use.cpp <<'END'
#include "shapes.hpp"
using namespace shapes;
bool use() { Shape s(plain(Shape::count())); swap(s, s); draw(&s); draw(s.size()); return s; }
END
for pair in 'aarch64-linux-gnu aarch64-linux-gnu-g++' 'aarch64-windows-msvc clang-22 --target=aarch64-windows-msvc'; do
    read -ra words <<<"$pair"
    "${words[@]:1}" -S -o use.s use.cpp
    expect_status 0 "$CCSTATE" explain --json -t "${words[0]}" shapes.hpp
    jq -r '.functions[].link_name' out | while read -r name; do
        expect_text use.s "$name"
    done
done

# An explicit instantiation has the methods that the compiler then defines.
cat >instance.cpp <<'END'
template <class T> struct Box {
    Box() {}
    Box(T) {}
    ~Box() {}
    T get() { return {}; }
    void get(T *) {}
    static void make() {}
    template <class U> void get(U, U);
};
template struct Box<float>;
END
query 'map(.link_name) | sort[]' "$(aarch64-linux-gnu-g++ -S -o - instance.cpp |
    sed -n 's/^\t\.weak\t\(_ZN3Box\)/\1/p' | grep -v '[CD]2E' | LC_ALL=C sort | paste -sd ' ')" "${a64[@]}" instance.cpp

# What is not modelled is an error for that function alone.
refused 'B::B: result: the constructor of a class with a virtual base' "${windows[@]}" \
    -e 'struct A {}; struct B : virtual A { B(); }; void fine(int)'
expect_text out '#1      int'
refused '-e:1: the input ends in the middle' "${a64[@]}" -e 'void f() {' -e 'void g()'
refused 'incomplete type' "${a64[@]}" -e 'template <class T> struct X; void f(X<int>)'

# diff follows a reference, and `this`, into a base class.
echo 'struct B { short a; }; struct D : B { virtual ~D(); void m(); };' >old.hpp
sed s/short/int/ old.hpp >new.hpp
expect_status 1 "$CCSTATE" diff -t aarch64-linux-gnu old.hpp --new new.hpp
expect_text out 'B.a'
