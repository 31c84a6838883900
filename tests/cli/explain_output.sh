# shellcheck shell=bash
# explain's options, table, picture and JSON. The places are those of GCC's and Clang's code.
source "$SOURCE/tests/support/script.sh"
need jq script

# shows ARGUMENT... <WANTED
shows() {
    cat >wanted
    expect_status 0 "$CCSTATE" explain "$@" </dev/null
    diff -u wanted out || fail "explain $*"
}

shows -t mips64-linux-gnuabi64 -e 'struct big { long a[3]; };
struct mixed { float u, v; double w; struct { char s[10]; } in; };
struct big f(unsigned n, struct mixed m, _Complex double z, short);' <<'END'
mips64-linux-gnuabi64, following GCC 12 (hard float, a double-precision FPU, 4-byte enums)

f  -e:3
  value   type             size  place    bytes   notes
  n       unsigned int        4  a1 ($5)          sign-extended to 8 bytes
  m       struct mixed       32  a2 ($6)  0..7    .u .v
                                 f15      8..15   .w
                                 a4 ($8)  16..23  .in.s[0..7]
                                 a5 ($9)  24..31  .in.s[8..9]
  z       _Complex double    16  f18      0..7    real
                                 f19      8..15   imaginary
  #4      short               2  sp+6             sign-extended to 8 bytes
  result  struct big         24  a0 ($4)          address of a buffer, returned in v0 ($2)
  stack: 8 bytes
END

shows -t arm-linux-gnueabihf --picture -e 'struct s { int a[20]; };
float f(float x, double y, signed char c, long long l, struct s big, short h);' <<'END'
arm-linux-gnueabihf, following GCC 12 (hard float, a double-precision FPU without NEON, 4-byte enums)

f  -e:2
  value   type         size  place  bytes  notes
  x       float           4  s0
  y       double          8  d1
  c       signed char     1  r0            sign-extended to 4 bytes
  l       long long       8  r2     0..3
                             r3     4..7
  big     struct s       80  sp+0
  h       short           2  sp+80         sign-extended to 4 bytes
  result  float           4  s0
  stack: 84 bytes

  at the call
              bit 31                          15                            0
             +-----------------------------------------------+---------------+
  r0         |                    (sign)                     |       c       |
             +-----------------------------------------------+---------------+
  r1         |...............................................................|
             +---------------------------------------------------------------+
  r2         |                            l[0..3]                            |
             +---------------------------------------------------------------+
  r3         |                            l[4..7]                            |
             +---------------------------------------------------------------+
              bit 63                          31                            0
             +-------------------------------+-------------------------------+
  s1, s0     |...............................|               x               |
             +-------------------------------+-------------------------------+
  d1         |                               y                               |
             +---------------------------------------------------------------+
              +0                              +2
             +---------------------------------------------------------------+
  sp+0..     |                          big[0..79]                           |
             +-------------------------------+-------------------------------+
  sp+80      |               h               |            (sign)             |
             +-------------------------------+-------------------------------+

  on return
              bit 63                          31                            0
             +-------------------------------+-------------------------------+
  s1, s0     |...............................|            result             |
             +-------------------------------+-------------------------------+
END

# Every kind of piece can be drawn, and stays inside its box.
for triple in aarch64_be-linux-gnu arm64-apple-darwin armeb-linux-gnueabihf mips-linux-gnu mips64-linux-gnuabin32; do
    expect_status 0 "$CCSTATE" explain -t "$triple" --compiler clang --picture --why \
        "$SOURCE/tests/cli/data/differences.h"
    expect_equal "$(awk '/\|$/ { print length }' out | sort -u)" 78
done

expect_status 0 "$CCSTATE" explain -t mips64-linux-gnuabi64 --json -e 'long double f(unsigned n);'
jq -e '{schema, target, compiler} == {schema: 1, target: "mips64-linux-gnuabi64", compiler: "gcc"} and
    .functions == [{name: "f", link_name: "f", file: "-e", line: 1, stack_size: 0,
        return: {type: "long double", size: 16, align: 16, pass: "direct", flags: ["was_f128", "was_float"],
            pieces: [{offset: 0, size: 8, reg: "f0", shift: 0}, {offset: 8, size: 8, reg: "f2", shift: 0}]},
        args: [{name: "n", type: "unsigned int", size: 4, align: 4, pass: "direct", flags: ["fixed"],
            pieces: [{offset: 0, size: 4, reg: "a0", shift: 0, extend: "sign", extend_to: 8}]}]}]' out >/dev/null ||
    fail "$(cat out)"

# The members that each piece carries. One that is whole stands for its own.
expect_status 0 "$CCSTATE" explain -t mips64el-linux-gnuabi64 --json -e '
    struct p { short x, y; }; struct s { struct p at; unsigned bit : 1, : 3; union { int i; char c[2]; }; struct p more[3]; };
    void f(struct s, struct p, _Complex float, int) __asm__("g");'
expect_equal "$(jq -c '.functions[0] | [.link_name, (.args[] | [.pieces[].members])]' out)" \
    '["g",[[".at",".bit"],[".i",".c",".more[0]"],[".more[1..2]"]],[[".x",".y"]],[["real"],["imaginary"]],[null]]'

# A vector argument of any kind has the flag; a result has it only if its lanes are floats.
expect_status 0 "$CCSTATE" explain -t mips-linux-gnu --json -e '
    typedef int i __attribute__((vector_size(16))); typedef float f __attribute__((vector_size(16)));
    i ints(i); f floats(void);'
expect_equal "$(jq -c '[.functions[] | .return.flags, .args[].flags]' out)" \
    '[[],["was_float_vector","fixed"],["was_float_vector"]]'

contradiction=(-t mips64-linux-gnuabi64 --compiler clang -e 'void v(int, ...);' --call 'v(int, __int128)')
expect_status 0 "$CCSTATE" explain "${contradiction[@]}"
expect_text out 'warning: #2: '
expect_status 0 "$CCSTATE" explain "${contradiction[@]}" --json
expect_equal "$(jq -c '[.functions[1].args[] | .warnings[0].text | type]' out)" '["null","string"]'
expect_text err '-e:1: v(int, __int128): warning: #2: '

# Which functions are reported.
mkdir include
echo 'void inner(void); void both(void);' >include/inner.h
printf '#include <inner.h>\nvoid both(void);\n#define DECLARE(f) int f(int, ...);\nDECLARE(outer)\n' >outer.h
reports() {
    expect_status "$1" "$CCSTATE" explain -t aarch64-linux-gnu --json outer.h "${@:3}" -- -I include
    expect_equal "$(jq -r '[.functions[] | "\(.call // .name)@\(.error // .line)"] | join(" ")' out)" "$2"
}
reports 0 'both@2 outer@4'
reports 0 'inner@1 both@2 outer@4' --all
reports 0 'both@2 outer@4 second@1' -e 'void second(void);'
reports 0 'inner@1 outer(int)@4 inner()@1' --function inner --call 'outer(int)' --call='inner()'
reports 1 'gone@no function of this name is declared inner@1' --function inner --function gone
expect_text err '--function: gone: no function'
expect_status 0 "$CCSTATE" explain -t aarch64-linux-gnu --json -e '#include "include/inner.h"'
expect_equal "$(jq -c .functions out)" '[]'
expect_text err 'no function is declared'

# bad_call STATUS CALL TEXT
bad_call() {
    expect_status "$1" "$CCSTATE" explain -t aarch64-linux-gnu --call "$2" \
        -e 'void fixed(int); void say(const char *, ...);'
    expect_text err "$3"
}
bad_call 1 'gone(int)' 'no function of this name'
bad_call 1 'fixed(int, int)' 'takes 1 operand, not 2'
bad_call 1 'say()' 'takes at least 1 operand, not 0'
bad_call 1 'say(double)' "operand 1 is 'double', but the parameter is 'const char *'"
bad_call 1 'say(char *, ...)' "in place of '...'"
bad_call 1 'say(char *, nope)' "--call 'say(char *, nope)': unknown type name"
bad_call 1 'say(char *, 1)' 'the type of each operand, not its value'
bad_call 1 'say(char *, struct nope)' 'incomplete type'
bad_call 2 'say' 'expected NAME(TYPE, ...)'
bad_call 2 'say(char *' 'not closed'
bad_call 2 'say(char *); void g(int)' 'text follows'
bad_call 2 'say(char * /* ) */)' 'comments'

# misuse TEXT ARGUMENT...
misuse() {
    expect_status 2 "$CCSTATE" explain "${@:2}"
    expect_text err "$1"
}
misuse 'no input' -t aarch64-linux-gnu
misuse "unknown option '--nope'" --nope
misuse '-e needs a value' -e
misuse '-I needs a value' -- -I
misuse 'exclude each other' --json --picture
expect_status 0 "$CCSTATE" explain --help
expect_text out --picture

# shellcheck disable=SC2016 # the shell that script starts expands it
on_terminal() {
    env TERM=xterm NO_COLOR="$1" script -qec '"$CCSTATE" explain -t aarch64-linux-gnu include/inner.h' \
        /dev/null </dev/null | { grep -c $'\033' || true; }
}
[ "$(on_terminal '')" -gt 0 ] || fail 'no colour on a terminal'
expect_equal "$(on_terminal 1)" 0
