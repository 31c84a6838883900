# shellcheck shell=bash
# The cross C libraries' headers are found, and every function in them is explained.
source "$SOURCE/tests/support/script.sh"
need jq aarch64-linux-gnu-gcc arm-linux-gnueabihf-gcc mips-linux-gnu-gcc mips64-linux-gnuabi64-gcc \
    {riscv64,x86_64}-linux-gnu-gcc

printf '#include <%s.h>\n' stdio stdlib unistd search math complex signal >libc.h

# check 'TARGET OPTIONS' 'RESULT OF fmal' 'RESULT OF cpowl'
check() {
    local options
    read -ra options <<<"$1"
    expect_status 0 "$CCSTATE" explain -t "${options[@]}" --json --all libc.h -- -D_GNU_SOURCE
    expect_equal "$(jq -r '(.functions | length > 1000), ([.functions[].error // empty] | length),
        (("fmal", "cpowl") as $name | .functions[] | select(.name == $name) | .return |
            "\(.pass):\([.pieces[].reg] | join(","))")' out | xargs)" "true 0 $2 $3"
}

check aarch64-linux-gnu direct:v0 direct:v0,v1
check 'aarch64_be-linux-gnu --compiler clang' direct:v0 direct:v0,v1
check arm-linux-gnueabihf direct:d0 direct:d0,d1
check armeb-linux-gnueabi direct:r0,r1 indirect:r0
check mips-linux-gnu direct:f0 direct:f0,f2
check 'mipsel-linux-gnu -msoft-float' direct:v0,v1 direct:v0,v1,a0,a1
check mips64-linux-gnuabi64 direct:f0,f2 indirect:a0
check 'mips64el-linux-gnuabin32 -msoft-float' direct:v0,a0 indirect:a0
check riscv64-linux-gnu direct:a0,a1 indirect:a0
check 'riscv32-linux-gnu --compiler clang -mabi=ilp32' indirect:a0 indirect:a0
check x86_64-linux-gnu direct:st0 direct:st0,st1

# A system header that is named reports its own functions, and --function looks further.
expect_status 0 "$CCSTATE" explain -t mips-linux-gnu /usr/mips-linux-gnu/include/search.h
expect_text out hsearch
expect_status 0 "$CCSTATE" explain -t mips-linux-gnu libc.h
expect_text err '--all adds'
expect_status 0 "$CCSTATE" explain -t mips-linux-gnu --json --function ldiv libc.h
expect_equal "$(jq -c '[.functions[].name]' out)" '["ldiv"]'

# _Complex _Float128 does not become _Complex double.
expect_status 0 "$CCSTATE" explain -t aarch64-linux-gnu --json libc.h -e '_Complex _Float128 f(void);'
expect_equal "$(jq '.functions[0].return.size' out)" 32

# Another family's C library would make intptr_t 4 bytes if it came first.
arm=/usr/arm-linux-gnueabihf/include
intptr=(explain -t aarch64-linux-gnu --json -e $'#include <stdint.h>\nintptr_t f(void);')
for flags in "-I$arm" "-I $arm/" "-isystem $arm"; do
    read -ra words <<<"$flags"
    expect_status 1 "$CCSTATE" "${intptr[@]}" "${words[@]}"
    expect_text err "this header is for arm-linux-gnueabihf"
done
expect_status 0 "$CCSTATE" "${intptr[@]}" -idirafter "$arm" -I/usr/aarch64-linux-gnu/include
expect_equal "$(jq '.functions[0].return.size' out)" 8

# A target with no C library has the compiler's own headers, and never the host's.
expect_status 0 "$CCSTATE" explain -t arm64-apple-darwin -e $'#include <stddef.h>\nsize_t f(void);'
expect_status 1 "$CCSTATE" explain -t arm64-apple-darwin libc.h
expect_text err "libc.h:1:10: 'stdio.h' file not found (no C library is installed"
