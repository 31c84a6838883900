# shellcheck shell=bash
# Awkward and oversized input ends with the right answer, or with exit 1 and the cause.
source "$SOURCE/tests/support/script.sh"
need jq timeout

# The caps only catch a runaway. A sanitizer's shadow memory does not fit under the one on space.
limited() (
    [[ $CFLAGS == *-fsanitize* ]] || ulimit -v 4194304 -t 10
    exec timeout 300 "$CCSTATE" "$@"
)

explain() {
    limited explain -t aarch64-linux-gnu --json "$@"
}

# refused TEXT ARGUMENT...
refused() {
    expect_status 1 explain "${@:2}"
    expect_text err "$1"
}

answer() {
    expect_status 0 explain "$@"
    jq -c 'del(.functions[].file)' out
}

# repeat COUNT FORMAT: the format is given N, then N - 1, for N from 1.
repeat() {
    awk -v count="$1" -v format="$2" 'BEGIN { for (n = 1; n <= count; n++) printf format, n, n - 1 }'
}

printf '/* cafe */\n#pragma pack(2)\nstruct s { char c; long l; };\nstruct s f(float x);\n' >clean.h
clean=$(answer clean.h)
mkdir 'a dir'
sed 's/$/\r/' clean.h >crlf.h
printf '\357\273\277' | cat - clean.h >bom.h
LC_ALL=C sed 's/cafe/caf\xe9/' clean.h >latin1.h
head -c -1 clean.h >unended.h
odd_names=('a dir/a file.h' 'quote".h' 'back\slash.h' $'line\nbreak.h' $'caf\xe9.h' './-dash.h')
for name in "${odd_names[@]}"; do
    cp clean.h "$name"
done
for name in crlf.h bom.h latin1.h unended.h "${odd_names[@]}"; do
    expect_equal "$(answer "$name")" "$clean"
done
expect_equal "$(answer - <bom.h)" "$clean"
expect_equal "$(answer <(cat crlf.h))" "$clean"

iconv -t UTF-16 clean.h >utf16.h
iconv -t UTF-16BE clean.h >utf16be.h
refused 'utf16.h:1: a NUL byte: this is UTF-16' utf16.h
refused 'utf16be.h:1: a NUL byte' utf16be.h
refused 'utf16be.h:1:1: a NUL byte' -e '#include "utf16be.h"'
refused 'C on the command line follows -e' 'int f(int);'
refused 'absent.h: No such file' absent.h
refused "check '-std=c++17'" clean.h -std=c++17 -O2
refused "check '-Ox'" clean.h -Ox
refused '-e:1:2: #error' -e '#error'
refused 'a dir: Is a directory' 'a dir'

for text in 'void f(nope_t, double);' 'void f(nope_t);' 'void f(int, nope_t);' 'nope_t f(void);'; do
    printf 'void fine(void);\n%s\n' "$text" >unknown.h
    refused unknown.h:2: unknown.h
    [ ! -s out ] || fail "a report follows an error in: $text"
done
expect_text err "unknown type name 'nope_t'"
refused "missing type at 'nope_t'" -e 'void f(int, nope_t) {}' -std=gnu89
refused "missing type at 'DECLARE'" -e 'DECLARE(int);'
refused 'try #include <stdint.h>' - <<<'void f(uint32_t);'
refused '-e:1:5: note: previous declaration' -e 'int f(int); int f(long);'

for text in 'void f(int a,' 'void f(int a)' 'struct s { int a;' 'extern' 'void f(void) {' '/* a' '#if 1'; do
    printf 'void fine(void);\n%s' "$text" >short.h
    refused short.h:2: short.h --call 'fine()'
done

refused "-e:1: f: argument 2: 'struct s': incomplete type" -e 'void f(int, struct s); int g(struct s *);'
expect_equal "$(jq -c '[.functions[] | has("error"), has("args")]' out)" '[true,false,false,true]'
refused "result: 'enum e': incomplete type" -e 'enum e; enum e f(void);'

{ printf 'int ' && repeat 20000 '(' && printf f && repeat 20000 ')' && echo '(void);'; } >parens.h
refused 'parens.h:1:' parens.h
expect_text err 'nesting level exceeded'
{ repeat 1000 'struct s%d {' && printf 'int a;' && repeat 1000 '} m;'; } >braces.h
refused 'nesting level exceeded' braces.h
{ printf 'int a = ' && repeat 500000 '!' && echo '1;'; } >operators.h
refused 'operators.h: libclang ran out of stack' operators.h

doubled() {
    echo "$1 s0 { $2 };"
    repeat 60 "$1 s%d { $1 s%d a, b; };\n"
    echo "void f($1 s60 x, int n); void g($1 s20 x);"
}
doubled struct 'int a;' >doubled.h
doubled struct '' >doubled_empty.h
doubled union 'float a;' >doubled_union.h
{ echo 'struct s0 { float a; };' && repeat 50000 'struct s%d { struct s%d a; };\n' &&
    echo 'void f(struct s50000);'; } >chain.h
for compiler in gcc clang; do
    refused 'too large' --compiler "$compiler" doubled.h
    expect_status 0 explain --compiler "$compiler" doubled_empty.h
    expect_equal "$(jq -c '.functions[0].args | [.[0].pass, .[1].pieces[0].reg]' out)" '["ignore","x0"]'
done
for name in doubled_union.h chain.h; do
    expect_status 0 explain --compiler clang "$name"
    expect_equal "$(jq -r '.functions[0].args[0].pieces[0].reg' out)" v0
    expect_status 0 limited diff -t aarch64-linux-gnu "$name"
done

{ printf 'struct s {' && repeat 10000 'char m%d;' && printf '}; void f(' && repeat 10000 'int a%d,' &&
    echo 'struct s);'; } >wide.h
expect_status 0 explain --compiler clang wide.h
expect_equal "$(jq -c '.functions[0] | [.args[-1].size, .stack_size]' out)" "[10000,$((9993 * 8))]"

# libclang would count these as no parameter at all.
for start in void 'typedef void'; do
    { printf '%s f(int' "$start" && repeat 65535 ', int' && echo ');'; } >wider.h
    refused 'wider.h:1: f: more than 65535 parameters' wider.h --callbacks
done

for command in explain diff; do
    status=0
    "$CCSTATE" "$command" -t aarch64-linux-gnu clean.h >/dev/full 2>err || status=$?
    expect_equal "$status" 1
    expect_text err 'cannot write to standard output'
done
status=0
explain wide.h 2>err | head -c 1 >out || status=$?
expect_equal "$status" 1
expect_text err 'cannot write to standard output'
