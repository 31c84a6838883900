# shellcheck shell=bash
# diff of two toolchains and of two versions of a compiler, and what the report says that it assumed.
source "$SOURCE/tests/support/script.sh"
need jq arm-none-eabi-gcc clang-22

echo 'enum e { A }; void f(enum e), g(int);' >api.h
expect_status 1 "$CCSTATE" diff api.h --cc arm-none-eabi-gcc \
    --against "--cc 'clang-22 --target=armv7m-none-eabi'"
head -n 1 out | grep -q 'GCC 12 (soft float, .*short enums); against .*Clang 22 (.*4-byte enums)$' ||
    fail "$(cat out)"
expect_text out 'Functions that differ: 1 of 2 (api.h: '
expect_status 0 "$CCSTATE" diff api.h --cc arm-none-eabi-gcc \
    --against "--cc 'clang-22 --target=armv7m-none-eabi -fshort-enums'"

# GCC 12 began to pass over a zero-width bit-field in a struct of floats.
upgrade=(-t aarch64-linux-gnu -e 'struct s { float a; int : 0; float b; }; void f(struct s);')
expect_status 1 "$CCSTATE" diff "${upgrade[@]}" --compiler gcc-11 --against '--compiler gcc-15'
expect_text out '(-e: GCC 11 against GCC 15)'
expect_status 0 "$CCSTATE" diff "${upgrade[@]}" --compiler gcc-15 --against '--compiler gcc-99'
expect_text out 'following GCC 15, the newest known, for GCC 99'
expect_status 0 "$CCSTATE" explain "${upgrade[@]}" --compiler clang-99 --json
expect_equal "$(jq -c '[.compiler_version, .asked_version]' out)" '[22,99]'

# The same for the compiler that made a binary.
echo 'void f(int n) {}' | arm-none-eabi-gcc -g -S -xc - -o 12.s
for version in 9 99; do
    sed -E "s/(GNU C[0-9]+) 12\./\1 $version./" 12.s | arm-none-eabi-gcc -c -xassembler - -o "$version.o"
done
expect_status 0 "$CCSTATE" explain 99.o
expect_text out 'following GCC 15, the newest known, for GCC 99'
expect_status 1 "$CCSTATE" explain 9.o
expect_text err 'gcc-9, is older than any that is modelled; to read it'
expect_status 0 "$CCSTATE" explain 9.o --compiler gcc-11
