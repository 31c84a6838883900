# shellcheck shell=bash
# The kinds of ELF file, the functions that each has, separate debug files, and damage.
source "$SOURCE/tests/support/script.sh"
need jq aarch64-linux-gnu-{gcc,objcopy,readelf,ar} x86_64-linux-gnu-gcc clang-22 dwz

cc=(aarch64-linux-gnu-gcc -g -O2 -fPIC)
objcopy='aarch64-linux-gnu-objcopy'

# lists WANTED ARGUMENT...: each function, with the place of its first argument.
lists() {
    expect_status 0 "$CCSTATE" explain --json "${@:2}"
    expect_equal "$(jq -r '[.functions[] | "\(.name):\(.args[0].pieces[0].reg)"] | sort | join(" ")' out)" "$1"
}

# refuses TEXT ARGUMENT...
refuses() {
    expect_status 1 "$CCSTATE" explain "${@:2}"
    expect_text err "$1"
}

cat >lib.c <<'END'
struct node { struct node *next; float weight; };
struct point { float x, y; };
typedef struct { int (*visit)(struct node *); } ops;
typedef void (*report)(double);
__attribute__((visibility("hidden"))) int inner(int n) { return n + 1; }
float length(struct point p, ops *o, report r) { return p.x + p.y; }
float twin(struct point p, ops *o, report r) { return p.x + p.y; }
extern __typeof__(length) alias __attribute__((alias("length")));
int labelled(struct node n) __asm__("labelled_v2");
int labelled(struct node n) { return n.next != 0; }
static void *pick(void) { return inner; }
int chosen(double) __attribute__((ifunc("pick")));
static float (*pick_typed(void))(struct point, ops *, report) { return length; }
__typeof__(length) typed __attribute__((ifunc("pick_typed")));
__asm__(".globl written; .type written, %function; .type own_name, %function; written: own_name: ret");
int own_name(double);
__attribute__((visibility("hidden"))) int calls_it(void) { return own_name(1); }
__asm__(".globl bare; .type bare, %function; bare: ret");
END
exported='alias:v0 labelled:x0 length:v0 twin:v0 typed:v0 written:v0'
"${cc[@]}" -w -shared lib.c -o lib.so
lists "$exported" lib.so
expect_text err 'does not describe 2 of its functions'
expect_equal "$(jq -c '.functions[] | select(.name == "labelled") | [.link_name, .line, .args[0].type]' out)" \
    '["labelled_v2",10,"struct node"]'
lists 'inner:x0 ops.visit:x0 report:v0' lib.so --function inner --function 'ops.*' --function report
refuses 'chosen at run time' lib.so --function chosen
refuses 'no function of this name' lib.so --function absent
expect_status 0 "$CCSTATE" explain lib.so
head -n 1 out | grep -q '^aarch64-linux-gnu.*GCC.*from DWARF$' || fail "$(head -n 1 out)"

for flags in -gsplit-dwarf -flto '-gdwarf-4 -fdebug-types-section'; do
    # shellcheck disable=SC2086
    "${cc[@]}" -w $flags -shared lib.c -o other.so
    lists 'labelled:x0 length:v0' other.so --function 'l*'
done
"${cc[@]}" -w -gsplit-dwarf -c lib.c -o split.o
rm split.dwo
refuses '.dwo file' split.o
echo 'int main(int count, char **words) { return 0; }' | "${cc[@]}" -xc - -o program
lists main:x0 program

# Separate debug files, found by .gnu_debuglink and checked by build ID or by checksum.
for id in sha1 none; do
    "${cc[@]}" -w -shared "-Wl,--build-id=$id" lib.c -o full.so
    "$objcopy" --only-keep-debug --compress-debug-sections full.so lib.debug
    "$objcopy" --strip-all --add-gnu-debuglink=lib.debug full.so stripped.so
    lists "$exported" stripped.so
    lists "$exported" lib.debug
    cp program lib.debug
    refuses 'another build' stripped.so
done
rm lib.debug
refuses 'no DWARF debug information' stripped.so
cp lib.so first.so
cp lib.so second.so
dwz -m common.debug first.so second.so
lists "$exported" first.so
rm common.debug
refuses gnu_debugaltlink first.so

refuses 'another ABI' -t arm-linux-gnueabihf lib.so
lists "$exported" -t aarch64-none-elf lib.so
echo 'void f(void) {}' | clang-22 --target=powerpc64le-linux-gnu -g -c -xc - -o power.o
refuses 'is not modelled' power.o
aarch64-linux-gnu-ar rc lib.a split.o
refuses 'an archive' lib.a
expect_status 2 "$CCSTATE" explain lib.so lib.c
expect_status 2 "$CCSTATE" explain lib.so --call 'twin(int)'
expect_status 2 "$CCSTATE" explain lib.so --under .
echo 'void f(int n) {}' | x86_64-linux-gnu-gcc -g -mabi=ms -c -xc - -o microsoft.o
lists f:rcx microsoft.o

for size in 4 40 700 $(($(wc -c <lib.so) - 1)); do
    head -c "$size" lib.so >short.so
    refuses 'truncated or damaged' short.so
done

# A typedef of itself, and a struct that holds itself.
echo 'struct s { int m; }; typedef int t; void f(struct s s) {} void g(t t) {}' |
    "${cc[@]}" -S -dA -xc - -o sound.s
awk '/\(DIE \(0x[0-9a-f]*\) DW_TAG_(structure_type|typedef)/ { match($0, /\(0x[0-9a-f]*/); own = substr($0, RSTART + 1, RLENGTH - 1) }
    own && /DW_AT_type/ { $2 = own; own = "" } { print }' sound.s | "${cc[@]}" -g0 -c -xassembler - -o circles.o
refuses 'f: argument 1: a type contains itself' circles.o
expect_text err 'g: argument 1: a type contains itself'

# Whatever byte of the debug information is damaged, the command ends with a status of its own.
read -r start length < <(aarch64-linux-gnu-readelf -SW lib.so | sed -n 's/.*\.debug_info *PROGBITS *[^ ]* \([^ ]*\) \([^ ]*\) .*/\1 \2/p')
for ((offset = 0; offset < 0x$length; offset += 17)); do
    cp lib.so damaged.so
    printf '\x2d' | dd of=damaged.so bs=1 seek=$((0x$start + offset)) conv=notrunc status=none
    status=0
    "$CCSTATE" diff lib.so --new damaged.so --callbacks >out 2>err || status=$?
    if [ "$status" -gt 1 ] || grep -q 'Sanitizer\|runtime error' err; then
        fail "offset $offset: exit $status: $(cat err)"
    fi
done
