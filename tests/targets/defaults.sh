#!/bin/bash
# What a triple and flags leave open is what the compiler assumes.
# shellcheck source=tests/support/script.sh
source "$SOURCE/tests/support/script.sh"
# shellcheck source=tests/targets/defaults_support.sh
source "$SOURCE/tests/targets/defaults_support.sh"
need arm-none-eabi-gcc arm-linux-gnueabi{,hf}-gcc aarch64-linux-gnu-gcc mips{,el}-linux-gnu-gcc \
    mips64{,el}-linux-gnuabi64-gcc {riscv64,x86_64}-linux-gnu-gcc clang-22

# The recorded answers are those of GCC 12 and of an unpatched Clang 22.
table=$SOURCE/tests/targets/data/defaults.tsv
expect_status 0 compare_facts "$BUILD/tests/targets/facts" "$table"
expect_text out '0 wrong, 0 refused'

# Some are asked again. Debian's Clang has other defaults on 32-bit ARM.
grep -vE '^clang (arm|thumb)' "$table" | awk -F '\t' 'NR % 8 == 0 { print $1 }' | while read -ra row; do
    printf '%s\t%s\n' "${row[*]}" "$(compiler_facts "${row[@]}")"
done >live.tsv
expect_status 0 compare_facts "$BUILD/tests/targets/facts" live.tsv

sed 's/soft/hard/' live.tsv >spoilt.tsv
expect_status 1 compare_facts "$BUILD/tests/targets/facts" spoilt.tsv
