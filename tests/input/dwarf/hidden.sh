# shellcheck shell=bash
# What DWARF hides gets an error for that function, or the right answer; never a guess.
source "$SOURCE/tests/support/script.sh"
need jq aarch64-linux-gnu-gcc aarch64-linux-gnu-g++ arm-linux-gnueabihf-gcc riscv64-linux-gnu-gcc clang-22 ld.lld-22

# answers FILE NAME WANTED [OPTION]...: WANTED is the places of the arguments, or a part of the error.
answers() {
    "$CCSTATE" explain --json "$1" --function "$2" "${@:4}" >out 2>err || true
    local got
    got=$(jq -r '[.functions[] | .error // ([.args[] | (if .pass == "indirect" then "&" else "" end) +
        ([.pieces[] | .reg // "sp+\(.stack)"] | join("+"))] | join(" "))] | join("; ")' out)
    [[ $got == "$3" || ($3 == *' '* && $3 != [\&a-z][0-9x]* && $got == *"$3"*) ]] ||
        fail "$1: $2: got '$got', wanted '$3'"$'\n'"$(cat err)"
}

cat >arm.c <<'END'
struct __attribute__((packed)) unseen { long long a; };
struct __attribute__((packed)) seen { char c; int i; };
struct gap { char c; long long : 0; char d; };
long long unseen(int n, struct unseen s, int m) { return m + n; }
int seen(int n, struct seen s, int m) { return n + m; }
int gap(int n, struct gap s, int m) { return n + m; }
struct tail { float x; long long : 0; };
float tail(int n, struct tail s) { return s.x; }
__attribute__((pcs("aapcs"))) double base(double x) { return x; }
static __attribute__((noinline)) int cloned(int unused, int n) { return n * n; }
int caller(int n) { return cloned(1, n) + cloned(2, n + 1); }
typedef union { int *a; long *b; } either __attribute__((transparent_union));
int transparent(either e, int n) { return n; }
int old_style(x, c) float x; char c; { return x + c; }
END
arm-linux-gnueabihf-gcc -w -g -O2 -c arm.c -o gcc.o
answers gcc.o unseen 'DWARF has argument 3 in r3 at entry'
answers gcc.o seen 'r0 r1+r2 r3'
answers gcc.o gap 'r0 r2+r3+sp+0 sp+8'
answers gcc.o base 'DWARF has argument 1 in r0 at entry'
answers gcc.o cloned 'the clone cloned.'
answers gcc.o transparent 'r0 r1'
answers gcc.o old_style 'd0 r0'
expect_status 1 "$CCSTATE" explain gcc.o
expect_text err 'arm.c:4: unseen: DWARF has'
clang-22 --target=arm-linux-gnueabihf -w -g -O0 -c arm.c -o clang.o
answers clang.o tail "'struct tail' has a gap"
answers clang.o base r0+r1
clang-22 --target=arm-linux-gnueabihf -w -g -O2 -c arm.c -o clang.o
answers clang.o cloned 'a private convention'
arm-linux-gnueabihf-gcc -w -g1 -c arm.c -o lines.o
answers lines.o seen 'has no types'

echo '__attribute__((aarch64_vector_pcs)) void f(int n) {}' | aarch64-linux-gnu-gcc -g -c -xc - -o variant.o
answers variant.o f 'variant calling convention'

# Unoptimised code keeps these in registers of its own choice.
echo 'struct s { long a[3]; }; void use(void *); void f(struct s s) { use(&s); __builtin_trap(); }
    long g(long m, register long n) { return n; }' >moved.c
riscv64-linux-gnu-gcc -g -c moved.c -o moved.o
answers moved.o '[fg]' '&a0; a0 a1'

# Clang does not flatten these structs, which only the locations show.
echo 'struct s { float x; int : 0; char c; }; struct __attribute__((packed)) p { int : 0; float x; char c; };
    struct d { long n; int : 0; double x; };
    void whole(struct s s) {} void narrow(struct p p) {}
    void leaf(long a, long b, long c, long d, long e, long f, struct d s, int n) {}' |
    clang-22 --target=riscv64-linux-gnu -g -O2 -c -xc - -o flat.o
answers flat.o whole 'DWARF has argument 1 in a0 at entry'
answers flat.o narrow 'DWARF has argument 1 in a0 at entry'
answers flat.o leaf 'DWARF has argument 8 at sp+0 at entry'

# Clang counts from the stack pointer, which on MIPS only the call frame information explains.
echo 'struct __attribute__((packed)) s { double d; }; void use(void *);
    void f(long long a, long long b, int c, struct s s, int n) { use(&n); }' |
    clang-22 --target=mips-linux-gnu -g -c -xc - -o mips.o
answers mips.o f 'DWARF has argument 5 at sp+28 at entry'

# Each unit is read as its own compiler's. Only GCC gives this struct a register.
padding='struct s { int : 8; };'
echo "$padding void a(struct s s, int n) {} int b(int n) { return n; } void c(void) {}" |
    aarch64-linux-gnu-gcc -g -O2 -c -xc - -o gcc.o
echo "$padding int d(struct s s, int n) { return n; } int e(int n) { return n; }" |
    clang-22 --target=aarch64-linux-gnu -g -O2 -c -xc - -o clang.o
ld.lld-22 -shared gcc.o clang.o -o mixed.so
answers mixed.so e x0
answers mixed.so d "compiled as with '--compiler clang-22'"
answers mixed.so d ' x0' --compiler clang

# C++. Clang says which classes travel by address; for GCC that follows from their members.
cat >classes.cpp <<'END'
namespace ns {
struct Empty {};
struct Base { float x; };
struct Derived : Empty, Base { float y; float area(int scale) const; static int count(Derived); };
struct Copied { Copied(const Copied &); long n; };
struct Destroyed { ~Destroyed(); long n; };
struct Pinned { Pinned(const Pinned &) = delete; long n; };
struct Moved { Moved(Moved &&) = default; Moved(const Moved &) = delete; long n; };
struct Holder { Destroyed part[1]; };
struct Shared : virtual Base { Shared(int); };
float Derived::area(int scale) const { return x * y * scale; }
int Derived::count(Derived d) { return d.x; }
Shared::Shared(int) {}
long pass(Copied a, Destroyed b, Pinned c, Moved d, Holder e) { return a.n + b.n + c.n + d.n + e.part->n; }
void pass(Empty, Base &&, float Base::*, float (Derived::*)(int) const, decltype(nullptr)) {}
template <class... T> void each(T... values) {}
template void each(int, double);
}
END
for compiler in aarch64-linux-gnu-g++ 'clang-22 --target=aarch64-linux-gnu -fstandalone-debug'; do
    for level in -O0 -O2; do
        $compiler -Wno-psabi -g "$level" -c classes.cpp -o classes.o
        answers classes.o ns::Derived::area 'x0 x1'
        answers classes.o ns::Derived::count v0+v1
        answers classes.o ns::pass '&x0 &x1 &x2 x3 &x4; x0 x1 x2 x3+x4 x5'
        expect_equal "$(jq -r '.functions[0].link_name' out)" _ZN2ns4passENS_6CopiedENS_9DestroyedENS_6PinnedENS_5MovedENS_6HolderE
        answers classes.o 'ns::each*' 'x0 v0'
        expect_status 0 "$CCSTATE" explain --json classes.o --function ns::Shared::Shared
        expect_equal "$(jq -c '[.functions[] | [.link_name, (.args | length)]] | sort' out)" \
            '[["_ZN2ns6SharedC1Ei",2],["_ZN2ns6SharedC2Ei",3]]'
    done
done

cat >empty.cpp <<'END'
struct Empty {};
union Either { float f; Empty e; };
struct Tagged { [[no_unique_address]] Empty tag; double d; };
struct Copied { Copied(const Copied &, int = 0); long n; };
namespace ns { extern "C" void either(Either, float) {} }
Tagged tagged(Tagged t) { return t; }
void copied(Copied) {}
END
aarch64-linux-gnu-g++ -Wno-psabi -g -c empty.cpp -o empty.o
answers empty.o ns::either 'x0 v0'
answers empty.o tagged v0
answers empty.o copied 'whether default arguments'
clang-22 --target=mips64el-linux-gnuabi64 -g -c empty.cpp -o empty.o
answers empty.o tagged f12
expect_equal "$(jq -r '.functions[0].return.pieces[0].reg' out)" v0

cat >constrained.cpp <<'END'
template <class U> struct Ends { U u; ~Ends() requires(sizeof(U) > 8); ~Ends() = default; };
template <class U> struct Copies { U u; Copies(const Copies &) requires(sizeof(U) > 8); Copies(const Copies &) = default; };
void ends(Ends<int>) {}
void copies(Copies<int>) {}
END
aarch64-linux-gnu-g++ -std=c++20 -g -c constrained.cpp
answers constrained.o ends 'meet their constraints'
answers constrained.o copies 'meet their constraints'

# g++ declares a destructor with a parameter that its code lacks.
echo 'struct M { ~M(); }; struct S { ~S() = default; M m; }; void end(S *s) { s->~S(); }' |
    aarch64-linux-gnu-g++ -g -c -xc++ - -o defaulted.o
answers defaulted.o 'S::~S' 'x0; x0'

# Arm's C++ ABI has a constructor return `this`.
echo 'struct S { S(); }; S::S() {}' | clang-22 --target=arm-linux-gnueabi -g -c -xc++ - -o arm.o
expect_status 0 "$CCSTATE" explain --json arm.o
expect_equal "$(jq -c '[.functions[].return.pieces[0].reg]' out)" '["r0","r0"]'
