# shellcheck shell=bash
# Callbacks, patterns, folders, link names, macros, and -e for people.
source "$SOURCE/tests/input/data/common.sh"
hard=(-t arm-linux-gnueabihf)
names='.[].name'

cat >table.h <<'END'
typedef int filter(double weight, int n);
typedef filter *filter_pointer;
typedef void (*(*lookup)(const char *symbol))(int unrelated);
typedef struct ops_ {
    long (*read)(void *buffer, float timeout);
    filter_pointer keep;
    union { void (*close)(int how); };
    struct { void (*on[2])(char event); } hooks;
    int count;
} ops;
typedef struct { void (*run)(void); } const driver;
END
query "$names" '' "${hard[@]}" table.h
expect_text err '--callbacks adds the 8 typedefs and members'
query '.[] | "\(.name)(\([.args[].name] | join(",")))"' 'filter(weight,n) filter_pointer(weight,n) '\
'lookup(symbol) ops_.read(buffer,timeout) ops_.keep(weight,n) ops_.close(how) ops_.hooks.on(event) driver.run()' \
    "${hard[@]}" table.h --callbacks
places 'r0 r0 s0' "${hard[@]}" table.h --function ops.read
query "$names" 'ops.read ops.keep ops.close ops.hooks.on' "${hard[@]}" table.h --function 'ops.*'
places '- r0 r2,r3' "${hard[@]}" -e 'struct s { void (*log)(int, ...); }' --call 's.log(int, float)'
refused 'no function matches this pattern' "${hard[@]}" table.h --function 'x*'

# Generated code has a name for each.
expect_status 0 "$CCSTATE" stub "${hard[@]}" --callbacks table.h -e 'void driver_run(int)'
for name in filter ops__read driver_run driver_run_overload2; do
    expect_text out "ccs_call_$name:"
done
expect_status 1 "$CCSTATE" diff "${hard[@]}" --against -mfloat-abi=soft --callbacks table.h
expect_text out ops_.read

mkdir -p sdk/inner sdk2
echo 'void inner(void);' >sdk/inner/inner.h
echo 'void other(void);' >sdk2/other.h
printf '#include <stdlib.h>\n#include "inner/inner.h"\n#include "../sdk2/other.h"\nvoid outer(void);\n' >sdk/sdk.h
query "$names" 'inner outer' "${hard[@]}" sdk/sdk.h --under sdk/
query "$names" 'inner other' "${hard[@]}" sdk/sdk.h --under sdk2 --under "$PWD/sdk/inner"
query "$names" 'atof atoi atol' "${hard[@]}" sdk/sdk.h --function 'ato?'

# The label may come with a later declaration.
query '.[].link_name' 'g h' "${hard[@]}" -e 'void f(void), h(void); void f(void) __asm__("g")'
query '.[].link_name' 'g h' -t arm64-apple-darwin -e 'void f(void) __asm__("_g"); __attribute__((cold)) void h(void)'
query '.[].link_name' __difftime64 "${hard[@]}" -D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64 \
    -e '#include <time.h>' --function difftime

macros=$'int open_(int, int);\n#define OPEN(x) open_(x, 1)\n#define open(open_) OPEN(open_)\n#define LIMIT 1'
refused 'open: this is a macro, which expands to the function open_' "${hard[@]}" -e "$macros" --function open
refused 'this is a macro, and no function' "${hard[@]}" -e "$macros" --call 'LIMIT()'

places 'r0 r0,r1 r2 r3' "${hard[@]}" -e 'size_t f(uint64_t n, bool, FILE *) // no semicolon'
places 'r0,r1 r0' "${hard[@]}" -e 'typedef long long size_t; size_t f(uint8_t)'
places '- r0 r2,r3' "${hard[@]}" -e 'void f(int, ...)' --call 'f(int, int64_t)'
refused 'give -x c++' "${hard[@]}" -e 'extern "C" { void f(void); }'
refused '--cc COMMAND, or its headers with --sysroot' -t arm64-apple-darwin -e '#include <stdio.h>'

# Typedefs that only rename another keep what the last of them says.
awk 'BEGIN { print "typedef int t0 __attribute__((aligned(2)));"
    for (n = 1; n <= 8000; n++) printf "typedef t%d t%d;\n", n - 1, n }' >chain.h
query '.[0].args[0] | .type, .align' 't8000 2' "${hard[@]}" chain.h -e 'void f(t8000)'
query '.[0] | .return.type, .return.align, .args[].size' 't7000 2 4 4' "${hard[@]}" chain.h -e 't7000 f(t900 *, const t900)'
