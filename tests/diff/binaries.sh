# shellcheck shell=bash
# diff of two builds of a library.
source "$SOURCE/tests/support/script.sh"
need jq aarch64-linux-gnu-gcc

mkdir include
cat >include/api.h <<'END'
typedef struct handle handle;
struct direct;
struct options { int level; WIDE limit; };
END
cat >lib.c <<'END'
#include "include/api.h"
struct handle { WIDE secret; };
struct direct { WIDE secret; };
int opaque(handle *h) { return h->secret; }
int tagged(struct direct *d) { return d->secret; }
int configure(const struct options *o) { return o->level; }
int scale(WIDE by) { return by * 3; }
int visit(void (*each)(WIDE)) { return each != 0; }
#ifdef OLD
int hidden(void) { return 1; }
int kept(int n) { return n; }
__asm__(".globl bare; .type bare, %function; bare: ret");
#else
__attribute__((visibility("hidden"))) int hidden(void) { return 1; }
int added(void) { return 2; }
__attribute__((symver("kept@V1"))) int kept_1(int n) { return n; }
__attribute__((symver("kept@@V2"))) int kept_2(double x) { return x; }
#endif
END
echo 'V1 { *; }; V2 { } V1;' >versions
build=(aarch64-linux-gnu-gcc -g -O2 -shared -fPIC '-Wl,--version-script=versions' lib.c)
"${build[@]}" -DOLD -DWIDE=int -o old.so
"${build[@]}" -DWIDE=double -o new.so

differ() {
    expect_status "$((${#1} > 0))" "$CCSTATE" diff --json "${@:2}"
    expect_equal "$(jq -r '[.functions[].name] | sort | join(" ")' out)" "$1"
}
differ '' old.so --new old.so
differ 'bare configure hidden scale tagged visit' old.so --new new.so
differ 'bare configure hidden scale visit' old.so --new new.so --under include
expect_equal "$(jq -c '.functions[] | select(.name == "scale").differences[0] | [.left, .right] | map(.pieces[0].reg)' out)" \
    '["x0","v0"]'
differ '' -t aarch64-linux-gnu -e 'int scale(int);' --new old.so
differ scale -t aarch64-linux-gnu -e 'int scale(int);' --new new.so
expect_status 2 "$CCSTATE" diff old.so new.so
expect_text err '--new'
