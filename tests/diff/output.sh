# shellcheck shell=bash
# diff's options, what it counts as a difference, and its output.
source "$SOURCE/tests/support/script.sh"
need jq

# finds WANTED ARGUMENT...: WANTED lists NAME/VALUE:KINDS, and is empty if nothing differs.
finds() {
    expect_status "$((${#1} > 0))" "$CCSTATE" diff --json "${@:2}"
    expect_equal "$(jq -r '[.functions[] | "\(.call // .name)/\(.differences[] |
        "\(.index // .value):\(.kinds | join("+"))")"] | join(" ")' out)" "$1"
}

floats='double scale(int n, double x); int count(int n);'
finds '' -t arm-linux-gnueabihf -e "$floats"
finds 'scale/1:place scale/return:place' -t arm-linux-gnueabi --against '-t arm-linux-gnueabihf' -e "$floats"
finds '' -t arm-linux-gnueabi --against -mfloat-abi=softfp -e "$floats"
finds 'scale/return:place' -t mipsel-linux-gnu --against=-msoft-float - <<<"$floats"

# Without a triple the right side adds to the left; with one it stands alone.
finds '' -t mips-linux-gnu -msoft-float --compiler clang --against -mfp32 -e "$floats"
expect_equal "$(jq -c '.right | [.target, .compiler, .options]' out)" \
    '["mips-linux-gnu","clang",["-msoft-float","-mfp32"]]'
finds 'scale/return:place' -t mips-linux-gnu -msoft-float --compiler clang --against mips-linux-gnu -e "$floats"
expect_equal "$(jq -c '.right | [.compiler, .options]' out)" '["gcc",[]]'

apple=(-t aarch64-linux-gnu --against '-t arm64-apple-darwin')
finds 'say(char *, int)/1:place' "${apple[@]}" -e 'void say(char *, ...);' --call 'say(char *, int)'
finds 'f/0:extension' "${apple[@]}" -e 'void f(short);'
finds '' "${apple[@]}" --ignore extension -e 'void f(short);'

# A member that moves is found though the size and the places stay.
finds 'f/0:layout' -t arm-linux-gnueabi --against -fshort-enums \
    -e 'enum e { A }; struct s { int i; struct { enum e e; char c; double d; } in[2]; }; void f(struct s);'
expect_equal "$(jq -c '.functions[0].differences[0].member' out)" \
    '{"path":".in[0].e","left":{"bit_offset":64,"bit_size":32},"right":{"bit_offset":64,"bit_size":8}}'

# An int is in a0 on both sides, so the report must say what differs.
expect_status 1 "$CCSTATE" diff -t mips-linux-gnu --against -EL -e 'void f(int);'
expect_text out little-endian

# GCC passes this in d0 and Clang in s0 and s1, which are the same places if little-endian.
pair='struct __attribute__((aligned(8))) s { float x, y; }; void f(struct s);'
finds '' -t arm-linux-gnueabihf -e "$pair"
finds 'f/0:place' -t armeb-linux-gnueabihf -e "$pair"

# Nor does padding: x1 carries a second word on the right only.
tail_on_apple() {
    printf 'struct s { long a;\n#ifdef __APPLE__\n%s;\n#endif\n}; void f(struct s);' "$1"
}
finds 'f/0:layout' "${apple[@]}" -e "$(tail_on_apple 'struct { int : 32; } padding[2]')"
finds 'f/0:place+layout' "${apple[@]}" -e "$(tail_on_apple 'struct { int : 31, bit : 1; } data[2]')"

# A result of padding alone matters only if it takes a hidden pointer. A result of data always does.
padding='struct s { long long : 40; }; struct s f(void);'
finds '' -t aarch64-linux-gnu -e "$padding"
finds 'f/return:place' -t arm-linux-gnueabi -e "$padding"
finds 'f/return:place+layout' "${apple[@]}" -e $'#ifdef __APPLE__\n#define char void\n#endif\nchar f(void);'

cat >api.h <<'END'
struct reading { char unit; long double value; };
void same(int);
void record(struct reading r, int flags);
#ifndef __APPLE__
void only_linux(void);
#endif
END
cat >wanted <<'END'

record  api.h:3
  value  type            aarch64-linux-gnu, GCC 12  arm64-apple-darwin, Clang 22
  r      struct reading  size 32                    size 16
                         alignment 16               alignment 8
                         .value is bytes 16..31     .value is bytes 8..15
                         x0, address of a copy      0..7 in x0
                                                    8..15 in x1
  flags  int             x1                         x2

only_linux  api.h:5
  aarch64-linux-gnu, GCC 12  arm64-apple-darwin, Clang 22
  0 arguments                not declared

Functions that differ: 2 of 3 (api.h: aarch64-linux-gnu, GCC 12 against arm64-apple-darwin, Clang 22)
END
expect_status 1 "$CCSTATE" diff "${apple[@]}" api.h
tail -n +2 out | diff -u wanted - || fail 'the text report'
head -n 1 out | grep -q '^aarch64-linux-gnu, following GCC 12 (.*); against arm64-apple-darwin, following Clang 22 (' ||
    fail "$(head -n 1 out)"
expect_status 1 "$CCSTATE" diff -t arm64-apple-darwin --against aarch64-linux-gnu --json api.h
expect_equal "$(jq -c '.functions[-1] | [.name, .left, .right.args]' out)" '["only_linux",null,[]]'

expect_status 1 "$CCSTATE" diff -t mips64-linux-gnuabi64 --why -e 'void f(int, __int128 x), v(int, ...);'
expect_equal "$(grep -o '^  why: [^:]*' out | xargs)" 'why: x, GCC 12 why: x, Clang 22'
expect_text out 'Variadic or without a prototype: 1; --call compares'

# What cannot be analysed is not passed as equal.
expect_status 1 "$CCSTATE" diff -t aarch64-linux-gnu -e 'void f(struct s);'
expect_text err "-e:1: f: argument 1: 'struct s': incomplete type (Clang 22)"
expect_status 1 "$CCSTATE" diff -t aarch64-linux-gnu -e 'void f(nope_t x);'
expect_status 1 "$CCSTATE" diff -t arm64-apple-darwin api.h
expect_text err 'gcc does not compile for this target'

expect_status 2 "$CCSTATE" diff -t aarch64-linux-gnu --against '' api.h
expect_status 2 "$CCSTATE" diff -t aarch64-linux-gnu --against --json api.h
expect_status 2 "$CCSTATE" diff -t aarch64-linux-gnu --ignore everything api.h
expect_status 0 "$CCSTATE" diff --help
expect_text out --against
