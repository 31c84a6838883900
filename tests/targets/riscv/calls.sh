# shellcheck shell=bash
# The prototypes in data/ run on RISC-V under both compilers.
source "$SOURCE/tests/conform/header.bash"
need riscv64-linux-gnu-g++ jq

data=../../targets/riscv/data
for compiler in gcc clang; do
    for abi in riscv64-linux-gnu{,+lp64} riscv32-linux-gnu{,+ilp32f}; do
        use_abi "$abi" "$compiler"
        conform_header $data/calls.h -O1
    done
    use_abi riscv64-linux-gnu "$compiler"
    conform_header $data/classes.hpp -O1
done

# Here the member that is lost lands on the argument before.
use_abi riscv32-linux-gnu clang
expect_status 0 abi_conform -O0 --seed 959645433 --first 224 --count 1
expect_text out 'expected 1: flattened-member-lost'

# Clang declares this result signext, and GCC leaves its upper bits as they fall.
transparent='union __attribute__((transparent_union)) u { short s; unsigned short t; } f(void);'
for row in clang:sign gcc:null; do
    expect_status 0 "$CCSTATE" explain -t riscv64-linux-gnu --compiler "${row%:*}" --json -e "$transparent"
    expect_equal "$(jq -r '.functions[0].return.pieces[0].extend' out)" "${row#*:}"
done
