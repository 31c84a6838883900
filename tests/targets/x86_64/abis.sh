# shellcheck shell=bash disable=SC2034,SC2154
# The x86-64 ABIs, for tests/support/abis.sh.
abi_add x86_64 x86_64-linux-gnu{,+avx} x86_64-apple-darwin x86_64-windows-{msvc,gnu}
ABI_TOOLS+=(qemu-x86_64 x86_64-{linux-gnu,w64-mingw32}-gcc)

# Programs run natively if this machine has all that the flags enable.
use_x86_64() {
    local flag
    [ "$1" != +avx ] || abi_flags=(-mavx "${abi_flags[@]}")
    abi_gcc=(x86_64-linux-gnu-gcc) abi_run=(env) abi_elf_flags=(--target=x86_64-linux-gnu)
    for flag in -msse2 "${abi_flags[@]}"; do
        [[ $flag != -mavx* && $flag != -msse2 ]] || grep -qw -e "${flag#-m}" /proc/cpuinfo ||
            abi_run=(qemu-x86_64 -cpu max)
    done
    case $abi_triple in
    *-windows-*) abi_gcc=(x86_64-w64-mingw32-gcc) abi_bare_flags=(-mno-stack-arg-probe) ;;
    *-apple-*) abi_bare_flags=() ;;
    esac
}
