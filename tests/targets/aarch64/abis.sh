# shellcheck shell=bash disable=SC2034,SC2154
# The AArch64 ABIs, for tests/support/abis.sh.
abi_add aarch64 aarch64{,_be}-linux-gnu arm64-apple-darwin aarch64-windows-msvc
ABI_TOOLS+=(qemu-aarch64 aarch64-linux-gnu-gcc)

use_aarch64() {
    abi_gcc=(aarch64-linux-gnu-gcc) abi_run=(qemu-aarch64)
    abi_elf_flags=(--target=aarch64-linux-gnu -march=armv8.6-a+fp16+crypto)
    case $abi_triple in
    aarch64_be-*) abi_gcc+=(-mbig-endian) abi_run=(qemu-aarch64_be) ;;
    *-windows-*) abi_bare_flags=(-mno-stack-arg-probe) ;;
    *-apple-*) abi_bare_flags=(-mllvm -aarch64-neon-syntax=generic) ;;
    esac
}
