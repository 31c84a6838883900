# shellcheck shell=bash
# The sizes and alignments that explain reports, put to the compilers as static assertions.
source "$SOURCE/tests/support/script.sh"
need jq clang-22 aarch64-linux-gnu-gcc arm-linux-gnueabihf-gcc arm-none-eabi-gcc mips-linux-gnu-gcc \
    mips64-linux-gnuabi64-gcc

header=$SOURCE/tests/cli/data/layouts.h

# check 'TARGET OPTIONS' COMPILER...
check() {
    local options
    read -ra options <<<"$1"
    shift
    expect_status 0 "$CCSTATE" explain --json "$header" "${options[@]}"
    jq -r '.functions[].args[0] |
        "_Static_assert(sizeof(\(.type)) == \(.size), \"size of \(.type)\");",
        "_Static_assert(__alignof__(\(.type)) == \(.align), \"alignment of \(.type)\");"' out >facts.c
    [ "$(wc -l <facts.c)" -gt 100 ] || fail "too few cases for ${options[*]}"
    expect_status 0 "$@" -w -fsyntax-only -include "$header" facts.c
}

check '-t aarch64-linux-gnu' aarch64-linux-gnu-gcc
check '-t arm-linux-gnueabihf' arm-linux-gnueabihf-gcc -mfp16-format=ieee
check '-t arm-linux-gnueabihf -fshort-enums' arm-linux-gnueabihf-gcc -mfp16-format=ieee -fshort-enums
check '-t arm-none-eabi' arm-none-eabi-gcc -mfp16-format=ieee
check '-t mips-linux-gnu' mips-linux-gnu-gcc
check '-t mips64-linux-gnuabi64' mips64-linux-gnuabi64-gcc
check '-t mips64-linux-gnuabi64 -mabi=n32 -EL -ffreestanding' mips64-linux-gnuabi64-gcc -mabi=n32 -EL -ffreestanding
check '-t aarch64-linux-gnu -- -ffreestanding' aarch64-linux-gnu-gcc -ffreestanding
for triple in aarch64_be-linux-gnu arm64-apple-darwin aarch64-windows-msvc armv7a-linux-gnueabihf \
    mipsel-linux-gnu mips64-linux-gnuabin32 mips64el-linux-gnuabi64; do
    check "-t $triple --compiler clang -ffreestanding" clang-22 --target="$triple" -ffreestanding
done

# What the library cannot lay out as the compiler does is refused.
expect_status 1 "$CCSTATE" explain -t aarch64-linux-gnu \
    -e $'struct s { char c;\n#pragma pack(1)\nint i; }; void f(struct s);'
expect_text err "'struct s': #pragma pack changes within it"
expect_status 1 "$CCSTATE" explain -t mips64-linux-gnuabin32 -e '#define WORD __attribute__((mode(word)))
    typedef int w WORD; struct s { int m WORD; }; void f(w), g(struct s), h(int p WORD);'
expect_equal "$(grep -c 'misreads mode(word)' err)" 3
