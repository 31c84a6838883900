# shellcheck shell=bash disable=SC2034,SC2154
# RISC-V stubs, for tests/stub/run.sh.

prepare_stubs_riscv() {
    core_flags=("${abi_machine[@]}" "${core_flags[@]}")
    # GCC 12 has no landing pads, and its assembler needs no flag for them.
    mapfile -t core_flags < <(printf '%s\n' "${core_flags[@]}" | grep -v cf-protection)
}

# Only Clang has 16-bit floats.
more_stubs_riscv() {
    run riscv64-linux-gnu clang '' -fcf-protection=branch
    run riscv32-linux-gnu+ilp32f clang ''
    assemble riscv32-linux-gnu+ilp32 gcc '' -march=rv32i
}
