# shellcheck shell=bash disable=SC2034,SC2154
# The 32-bit ARM ABIs, for tests/support/abis.sh.
abi_add arm arm{,eb}-linux-gnueabi{,hf}
abi_families[arm-linux-androideabi]=arm # for the tests that name it
ABI_TOOLS+=(qemu-arm arm-linux-gnueabi{,hf}-gcc)

use_arm() {
    local float=soft
    [[ $abi_triple != *hf ]] || float=hard
    abi_gcc=("${abi_triple/armeb/arm}-gcc" -mfp16-format=ieee) abi_run=("qemu-${abi_triple%%-*}")
    abi_machine=(-marm -march=armv7-a -mfpu=neon-fp16 "-mfloat-abi=$float")
    # Left to itself Clang assumes an older processor, and so does the library for it.
    [ "$abi_compiler" = gcc ] || abi_flags=("${abi_machine[@]:1}" "${abi_flags[@]}")
    [[ $abi_triple != armeb-* ]] || abi_gcc+=(-mbig-endian) abi_link_flags=(--be8)
}
