# shellcheck shell=bash
# diff as the gate of a release: two versions, what lies behind pointers, and build options.
source "$SOURCE/tests/support/script.sh"
need jq

# finds WANTED ARGUMENT...: WANTED lists NAME:KINDS for a function, or NAME/VALUE:KINDS with the path
# to what differs. It is empty if nothing does.
finds() {
    expect_status "$((${#1} > 0))" "$CCSTATE" diff --json "${@:2}"
    expect_equal "$(jq -r '[.functions[] | .name as $name |
        (select(has("left")) | "\($name):\(.kinds // ["whole"] | join("+"))"),
        (.differences[] | "\($name)/\(.index // .value):\(.kinds | join("+"))" +
            (.member.path // "") + (.behind.path // "") + (.behind.member.path // ""))] |
        join(" ")' out)" "$1"
}

# changes WANTED OLD NEW [OPTION]...
changes() {
    finds "$1" -t aarch64-linux-gnu "${@:4}" -e "$2" --new -e "$3"
}

mkdir v1 v2
printf '#ifndef API_H\n#define API_H\nint k(int n);\nint same(long);\nvoid gone(void);\n#endif\n' >v1/api.h
printf '#ifndef API_H\n#define API_H\nint k(double n);\nint same(long);\nvoid added(void);\n#endif\n' >v2/api.h
cat >wanted <<'END'

k  v1/api.h:3
  value  type  v1/api.h     v2/api.h
  n      int   size 4       size 8
               alignment 4  alignment 8
               x0           v0

gone  v1/api.h:5
  v1/api.h     v2/api.h
  0 arguments  not declared

Functions that differ: 2 of 3 (v1/api.h against v2/api.h)
END
expect_status 1 "$CCSTATE" diff -t aarch64-linux-gnu v1/api.h --new v2/api.h
tail -n +2 out | diff -u wanted - || fail 'the text report'
finds '' -t aarch64-linux-gnu v1/api.h --new v1/api.h
finds '' -t aarch64-linux-gnu v1/api.h --new v2/api.h --function same
finds 'gone:whole' -t aarch64-linux-gnu v1/api.h --new v2/api.h --function gone

# Two versions without --new: by their guard, by their name, or by their functions.
cp v2/api.h next.h
echo 'int k(int), same(long), other(void); char *name(void);' >v1/bare.h
echo 'int k(double);' >v2/bare.h
echo 'int k(int); char *name(void);' >bare-1.h
echo 'int k(int); char *name(void); void more(void);' >bare-2.h
for pair in 'v1/api.h v2/api.h' 'v1/api.h next.h' 'v1/bare.h v2/bare.h' 'bare-1.h bare-2.h'; do
    read -r old new <<<"$pair"
    expect_status 1 "$CCSTATE" diff -t aarch64-linux-gnu "$old" "$new"
    expect_text err "$old --new $new"
done
echo 'void first(void);' >v1/types.h
echo 'void second(void);' >v2/types.h
finds '' -t aarch64-linux-gnu v1/types.h v2/types.h v1/api.h v1/api.h
expect_status 2 "$CCSTATE" diff -t aarch64-linux-gnu v1/api.h --new
expect_status 2 "$CCSTATE" diff -t aarch64-linux-gnu --new v1/api.h

# Comparing nothing fails.
expect_status 1 "$CCSTATE" diff -t aarch64-linux-gnu -e 'int x;'
expect_text err 'no function was compared'
expect_status 1 "$CCSTATE" diff -t aarch64-linux-gnu -e 'int x;' --new v2/api.h
expect_status 1 "$CCSTATE" diff -t aarch64-linux-gnu v1/api.h --new v2/api.h --function typo

# What no built program notices.
changes '' 'void f(int a);' $'#include "v1/types.h"\nvoid f(int b), g(void);'
changes '' 'void first(void);' '#include "v1/types.h"'
changes '' 'void f(void); static inline void g(int a) {}' 'void f(void);'
changes '' 'struct s { int a; }; void f(struct s *);' 'struct t { int b; }; void f(struct t *);'
changes '' 'union u { long a; }; void f(union u *);' 'union u { int b; long a; }; void f(union u *);'
changes '' 'struct s; void f(struct s *);' 'struct s { char c[9]; }; void f(struct s *);'
changes '' 'void f(void);' 'void g(void) __asm__("f");'
reserved='struct s { int a, b; long reserved; char text[8]; }; void f(struct s *);'
changes '' "$reserved" 'struct s { struct { int a, b; }; union { double added; long reserved; };
    union { double align; char bytes[8]; } text; }; void f(struct s *);'
changes '' 'void f(long *);' 'struct id { long n; }; void f(struct id *);'

# What one does, though no register moves.
changes 'f:link_name' 'void f(void);' 'void f(void) __asm__("f_v2");'
changes '' 'void f(void);' 'void f(void) __asm__("f_v2");' --ignore link_name
changes 'f:link_name' 'void f(void);' 'static inline void f(void) {}'
changes 'f:convention' 'void f(int);' 'void f(int, ...);'
changes 'f:whole' 'void f(int);' 'void f(int, int);'
changes 'f/0:layout.w' 'struct s { int w, h; }; void f(struct s);' 'struct s { int h, w; }; void f(struct s);'
changes 'f/0:type.b' 'struct s { int a, b; }; void f(struct s);' 'struct s { int a; float b; }; void f(struct s);'
finds 'f/0:type' -t arm-linux-gnueabi -e 'void f(int);' --new -e 'void f(float);'
changes 'f/0:pointee[0].b' "$reserved" \
    'struct s { union { int a, b; }; long reserved; char text[8]; }; void f(struct s *);'
changes 'f/0:place' 'void f(float);' 'union u { float x; int n; }; void f(union u);'

# Behind pointers, with cycles.
enums='enum e { A }; struct modes { enum e in, out; };
    struct config { struct config *next; struct opaque *state; struct modes *modes; };
    void f(struct config *c); struct config **g(void);'
short=(-t arm-linux-gnueabi --against -fshort-enums -e "$enums")
finds 'f/0:pointee->modes[0].in g/return:pointee[0]->modes[0].in' "${short[@]}"
expect_equal "$(jq -c '.functions[0].differences[0].behind | [.left[0], .right[0]]' out)" '["size 8","size 2"]'
finds '' "${short[@]}" --ignore pointee
ring() {
    echo "struct b; struct a { struct b *b; $1 *n; }; struct b { struct a *a; }; void f(struct a *), g(struct b *);"
}
changes '' "$(ring int)" "$(ring unsigned)"
changes 'f/0:pointee->n[0] g/0:pointee->a->n[0]' "$(ring int)" "$(ring long)"

# Callbacks: as a parameter, in a table, and what their own pointers lead to.
changes 'f/0:callback(#2)' 'void f(void (*)(int, int));' 'void f(void (*)(int, double));'
expect_equal "$(jq -c '.functions[0].differences[0].behind | [.left[-1], .right[-1]]' out)" '["x1","v0"]'
table() {
    echo "struct event { $1 time; }; struct ops { void (*notify)(struct event *); }; void f(const struct ops *);"
}
changes 'f/0:callback->notify(#1)[0].time' "$(table int)" "$(table long)"
changes '' "$(table int)" "$(table long)" --ignore callback
changes 'f/0:callback()' 'void f(void (*)(int));' 'void f(void (*)(int, int));'

# A long chain of types takes neither the stack nor quadratic time.
chain() {
    echo "struct s0 { $1 x; };"
    seq 3000 | awk '{ print "struct s" $1 " { struct s" $1 - 1 " *p; }; void f" $1 "(struct s" $1 " *);" }'
}
chain int >v1/chain.h
chain long >v2/chain.h
expect_status 1 "$CCSTATE" diff -t aarch64-linux-gnu v1/chain.h --new v2/chain.h
expect_text out 'Functions that differ: 3000 of 3000'

# Each side finds its own headers.
echo 'typedef int id;' >v1/id.h
echo 'typedef double id;' >v2/id.h
finds 'f/0:place+layout+alignment' -t aarch64-linux-gnu -I v1 --against '-I v2' -e $'#include <id.h>\nvoid f(id);'

# Build options. The symbols are those of glibc's own headers.
[ -f /usr/arm-linux-gnueabihf/include/time.h ] || need libc6-dev-armhf-cross
libc=(-t arm-linux-gnueabihf -e $'#include <time.h>\n#include <sys/stat.h>\n#include <stddef.h>')
expect_status 1 "$CCSTATE" diff "${libc[@]}" --function difftime --against '-D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64'
expect_text out 'links as __difftime64'
expect_text out '1 of 1 (-e: as given against -D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64)'
finds 'f/0:pointee[0].st_ino' "${libc[@]}" -e 'void f(struct stat *);' --against -D_FILE_OFFSET_BITS=64
finds 'f/0:pointee[0]' "${libc[@]}" -e 'void f(const wchar_t *);' --against -fshort-wchar
