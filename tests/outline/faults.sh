#!/usr/bin/env bash
# Programs that notice when code moves behave as before, and debuggers are told no lies.
# shellcheck source=tests/outline/common.sh
. "$SOURCE/tests/outline/common.sh"
need clang-22 gdb-multiarch llvm-dwarfdump-22 arm-linux-gnueabihf-addr2line

# prepare NAME COMPILER FLAG...
prepare() {
    "${@:2}" -w -S "$data/faults/$1.c" -o plain.s
    outline
}

# prints OUTPUT [SOURCE]: both versions do.
prints() {
    local version
    for version in plain small; do
        gcc -no-pie $version.s "${@:2}" -o $version
        expect_equal "$version: $(run $version)" "$version: $1"
    done
}

# Without position-independent code, no global function can be replaced, and more may move.
for pie in -fpie -fno-pie; do
    prepare clash gcc $pie -O2 -marm -fstack-clash-protection
    prints '6 18'
    prepare globalreg gcc $pie -Os -mthumb
    prints 'depth 9'
    prepare weakstub gcc $pie -Os
    prints 9159 "$data/faults/weakstub2.c"
    prepare retaddr gcc $pie -Os
    prints '9 distinct call sites'
    expect_equal "$(grep -c 'bl.once' small.s)" 9
    prepare recurse gcc $pie -Os
    gcc -no-pie plain.s -o plain
    before=$(run plain) && gcc -no-pie small.s -o small && after=$(run small)
    ((${after%% *} <= ${before%% *} + 8)) || fail "$after, from $before"
done

prepare globalreg gcc -fno-pie -Os -mthumb
expect_text report 'at most 8 more bytes of stack'

# A shared library's global function can be replaced like a weak one.
sed 's/__attribute__((weak))/__attribute__((noinline))/; s/main/start/' "$data/faults/weakstub.c" >library.c
gcc -Os -fPIC -w -S library.c -o plain.s
outline
gcc -shared small.s -o libsmall.so
echo 'int start(void); int main(void) { start(); }' >main.c
gcc main.c "$data/faults/weakstub2.c" "$PWD/libsmall.so" -o program
expect_equal "$(run program)" 9159

code_of() {
    sed -n "/^$1:/,/\.size/p" "$2"
}

for compiler in gcc clang; do
    prepare section $compiler -Os
    expect_equal "$(code_of boot small.s)" "$(code_of boot plain.s)"
    code_of other small.s | grep -q OUTLINED || fail "the other functions share nothing"

    # Loops stay, unless the code is compiled for size; hot functions always do.
    prepare hot $compiler -O2 -marm -fno-unroll-loops -fno-pie
    expect_equal "$(grep -c 'lsl #10' small.s)" 4
    sed 's/h^=h>>6;/& h+=h<<3; h^=h>>11;/' "$data/faults/hot.c" >sized.c
    $compiler -Os -marm -S sized.c -o plain.s
    outline
    expect_equal "$(grep -c 'lsl #10' small.s)" 1
    sed -i 's/noinline/noinline, hot/' sized.c
    $compiler -Os -marm -S sized.c -o plain.s
    outline
    expect_text report 'left h1 alone: it is marked hot'
    cmp plain.s small.s
    outline --hot
    expect_equal "$(grep -c 'lsl #10' small.s)" 1
done

# check_debug_information COMPILER: no body has a line of the source, and no range is backwards.
check_debug_information() {
    $1 -Wa,--fatal-warnings -c small.s
    gcc -no-pie small.o -o small
    arm-linux-gnueabihf-nm small | awk '/OUTLINED/ { print "info line *0x" $1 }' >questions
    [ -s questions ] || fail "no bodies"
    gdb-multiarch -nx -batch -x questions small >answers
    ! grep -v '^No line number\|^Line 1 of "<outlined>"' answers || fail "a body has a line"
    llvm-dwarfdump-22 --debug-info small | grep -o '\[0x[0-9a-f]*, 0x[0-9a-f]*)' | tr -d '[,)' >ranges
    [ -s ranges ] || fail "no ranges"
    ! awk '$1 "" > $2 ""' ranges | grep . || fail "a range ends before it starts"
}

for compiler in gcc 'gcc -gno-variable-location-views' 'gcc -gno-as-loc-support -ffunction-sections' clang; do
    # shellcheck disable=SC2086 # it has a flag
    prepare wrongline $compiler -Os -g -fno-pie
    check_debug_information "$compiler"
done
gcc -Os -g -fno-pie -S "$data/workload.c" -o plain.s
outline
check_debug_information gcc
