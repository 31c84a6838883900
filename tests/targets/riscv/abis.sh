# shellcheck shell=bash disable=SC2034,SC2154
# The RISC-V ABIs, for tests/support/abis.sh.
abi_add riscv riscv64-linux-gnu{,+lp64f,+lp64} riscv32-linux-gnu{,+ilp32f,+ilp32}
ABI_TOOLS+=(qemu-riscv{32,64} riscv64-linux-gnu-gcc)

use_riscv() {
    local width=${abi_triple:5:2}
    case $1 in
    '') abi_machine=("-march=rv${width}gc" "-mabi=$( ((width == 32)) && echo ilp32d || echo lp64d)") ;;
    *f) abi_flags=("-march=rv${width}imafc" "-mabi=${1#+}" "${abi_flags[@]}") ;;
    *) abi_flags=("-march=rv${width}imac" "-mabi=${1#+}" "${abi_flags[@]}") ;;
    esac
    abi_gcc=(riscv64-linux-gnu-gcc) abi_run=("qemu-riscv$width")
}
