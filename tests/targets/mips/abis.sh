# shellcheck shell=bash disable=SC2034,SC2154
# The MIPS ABIs, for tests/support/abis.sh.
abi_add mips mips{,el}-linux-gnu{,+soft} mips64{,el}-linux-gnuabi{n32,64}{,+soft}
ABI_TOOLS+=(qemu-mips {mips{,el}-linux-gnu,mips64{,el}-linux-gnuabi64}-gcc)

use_mips() {
    local qemu=qemu-${abi_triple%%-*}
    [ "$1" != +soft ] || abi_flags=(-msoft-float "${abi_flags[@]}")
    abi_machine=(-mabi=32 -march=mips32r2)
    if [[ $abi_triple == mips64* ]]; then
        abi_machine=("-mabi=${abi_triple##*abi}" -march=mips64r2)
        [[ $abi_triple != *n32 ]] || qemu=${qemu/64/n32}
        # Clang's usual register allocator can lose a sign extension when it spills.
        [ "$abi_compiler" = gcc ] || abi_machine+=(-mllvm -optimize-regalloc=0)
    fi
    # GCC takes the ISA level from the first -march, and the processor from the last.
    [[ ${abi_flags[*]} != *-march=* ]] || unset 'abi_machine[1]'
    abi_gcc=("${abi_triple/n32/64}-gcc") abi_run=("$qemu")
    abi_bare_flags=(-fno-pic -mno-abicalls -G0)
}
