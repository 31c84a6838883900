#!/usr/bin/env bash
# Files share their bodies, whether they are outlined together or folded by the linker, and each
# still links alone.
# shellcheck source=tests/outline/common.sh
. "$SOURCE/tests/outline/common.sh"
need clang-22 ld.lld-22 arm-linux-gnueabihf-nm

# Each has a `step` and a `table` of its own, behind the same text.
for n in 1 2 3; do
    cat >unit$n.c <<END
void shared(int, int, int);
static int table[4] = {$n, 2 * $n};
__attribute__((noinline)) static int step(int a, int b, int c) { return table[a & 1] += b * c + $n; }
#define F(name, k) int name(int x) { shared(11, 12, 13); x += k; shared(11, 12, 13); \\
    shared(x, k, $n); shared(21 + $n, 22, 23); return x + step(1, 70, 80) * k + table[1]; }
F(first$n, 3) F(second$n, 5) F(third$n, 7)
int only$n(volatile int *r, int x) { r[0] = x * 7 + 1, r[1] = x ^ 0x340, r[2] = x + 99, r[3] = x * x; return $n; }
END
done
cat >main.c <<'END'
#include <stdio.h>
void shared(int a, int b, int c) { printf("%d %d %d\n", a, b, c); }
#define RUN(n) { int first##n(int), second##n(int), third##n(int), only##n(int *, int), r[4]; \
    printf("%d\n", first##n(1)), printf("%d\n", second##n(2)), printf("%d\n", third##n(3));   \
    printf("%d\n", only##n(r, n)), printf("%d %d %d %d\n", r[0], r[1], r[2], r[3]); }
int main(void) { RUN(1)
#ifndef ALONE
RUN(2) RUN(3)
#endif
}
END
gcc -c main.c
gcc -DALONE -c main.c -o alone.o
mkdir lld && ln -s "$(command -v ld.lld-22)" lld/ld

command=("$CCSTATE" outline -q -t arm-linux-gnueabihf)

# link DIRECTORY COMPILER: sets `size`.
link() {
    (cd "$1" && $2 -c unit?.s)
    gcc -no-pie main.o "$1"/unit?.o -Wl,--gc-sections -o "$1/program"
    run "$1/program" >"$1/output"
    cmp plain/output "$1/output" || fail "$1 behaves differently"
    size=$(text_size "$1/program")
}

for compiler in 'gcc -mthumb' 'clang -marm -funwind-tables -g'; do
    rm -rf plain apart folded together
    mkdir plain apart folded together
    (cd plain && $compiler -Os -fno-pie -ffunction-sections -S ../unit?.c)
    for n in 1 2 3; do
        "${command[@]}" plain/unit$n.s -o apart/unit$n.s
        "${command[@]}" --fold plain/unit$n.s -o folded/unit$n.s
    done
    "${command[@]}" plain/unit?.s -o together
    larger=
    for way in plain apart folded together; do
        link $way "$compiler"
        [ -z "$larger" ] || ((size < larger)) || fail "$compiler: $way has $size bytes, from $larger"
        larger=$size
    done

    gcc -no-pie -Blld main.o together/unit?.o -Wl,--gc-sections -o program
    run program | cmp - plain/output
    gcc -no-pie alone.o together/unit1.o -o program
    run program >output
    head -n "$(wc -l <output)" plain/output | cmp - output

    "${command[@]}" --in-place plain/unit?.s
    diff plain/unit2.s together/unit2.s
    "${command[@]}" --in-place plain/unit?.s
    cp together/output plain/output
    link plain "$compiler"
done
