# shellcheck shell=bash disable=SC2034
# How to build and run a freestanding program for each of the 20 ABIs, on one machine.
#
#     for abi in "${ABIS[@]}"; do
#         for compiler in $(abi_compilers "$abi"); do
#             use_abi "$abi" "$compiler"
#             abi_build program -O1 main.c stubs.s && "${abi_run[@]}" ./program
#         done
#     done
#
# A program defines `int main(void)`. It may call memcpy, memmove, memset, memcmp and
# `void print(const char *)`, and nothing else: it has no libc and no libgcc.

ABIS=(aarch64-linux-gnu aarch64_be-linux-gnu arm64-apple-darwin aarch64-windows-msvc
    arm{,eb}-linux-gnueabi{,hf} mips{,el}-linux-gnu{,+soft}
    mips64{,el}-linux-gnuabi{n32,64}{,+soft})

ABI_CLANG=${ABI_CLANG:-clang-22}
ABI_LINKER=${ABI_LINKER:-ld.lld-22}
ABI_TOOLS=("$ABI_CLANG" "$ABI_LINKER" qemu-arm
    {aarch64-linux-gnu,arm-linux-gnueabi{,hf},mips{,el}-linux-gnu,mips64{,el}-linux-gnuabi64}-gcc)
abi_support=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

# abi_compilers ABI: prints the compilers that have it, the platform's own first.
abi_compilers() {
    case $1 in
    *-apple-* | *-windows-*) echo clang ;;
    *) echo gcc clang ;;
    esac
}

# use_abi ABI gcc|clang [FLAG]...: each FLAG goes to both the compiler and the library. Sets
#   abi_triple, abi_compiler, abi_family (aarch64, arm or mips), and the arrays
#   abi_target (options for ccstate), abi_cc (the compiler) and abi_run (the emulator).
use_abi() {
    abi_triple=${1%+soft} abi_compiler=$2
    local flags=("${@:3}") machine=() gcc qemu=${abi_triple%%-*} float=hard
    [[ $1 != *+soft ]] || flags=(-msoft-float "${flags[@]}")
    case $abi_triple in
    aarch64* | arm64*)
        abi_family=aarch64 gcc=(aarch64-linux-gnu-gcc) qemu=${qemu/arm64/aarch64}
        [[ $abi_triple != aarch64_be-* ]] || gcc+=(-mbig-endian)
        ;;
    arm*)
        [[ $abi_triple == *hf ]] || float=soft
        abi_family=arm gcc=("${abi_triple/armeb/arm}-gcc" -mfp16-format=ieee)
        machine=(-marm -march=armv7-a -mfpu=neon-fp16 "-mfloat-abi=$float")
        [[ $abi_triple != armeb-* ]] || gcc+=(-mbig-endian)
        ;;
    mips64*)
        abi_family=mips gcc=("${abi_triple/n32/64}-gcc")
        machine=("-mabi=${abi_triple##*abi}" -march=mips64r2)
        [[ $abi_triple != *n32 ]] || qemu=${qemu/64/n32}
        # Clang's usual register allocator can lose a sign extension when it spills.
        [ "$abi_compiler" = gcc ] || machine+=(-mllvm -optimize-regalloc=0)
        ;;
    mips*) abi_family=mips gcc=("$abi_triple-gcc") machine=(-mabi=32 -march=mips32r2) ;;
    esac
    # GCC for MIPS takes the ISA level from the first -march, and the processor from the last.
    [[ $abi_family != mips || ${flags[*]} != *-march=* ]] || unset 'machine[1]'
    abi_cc=("${gcc[@]}")
    [ "$abi_compiler" = gcc ] || abi_cc=("$ABI_CLANG" "--target=$abi_triple")
    abi_cc+=("${machine[@]}" "${flags[@]}")
    abi_target=(-t "$abi_triple" --compiler "$abi_compiler" "${flags[@]}")
    abi_run=("qemu-$qemu")
}

# abi_conform 'COMPILER FLAGS' [OPTION]...: runs `ccstate conform` on the ABI in use.
abi_conform() {
    "$CCSTATE" conform "${abi_target[@]}" --cc "${abi_cc[*]} $1" --run "${abi_run[*]}" "${@:2}"
}

# abi_limited COMMAND...: runs a compiler with limits of time and memory.
abi_limited() {
    (ulimit -v 4000000 && exec timeout 300 "$@")
}

# abi_respell: turns Apple's or Windows' AArch64 assembly on standard input into ELF assembly.
abi_respell() {
    local apple=()
    [[ $abi_triple != *-apple-* ]] || apple=(
        -e '/^\s*\.(ascii|asciz|section)\s/!{ s/\s*;.*//; s/(^|[^[:alnum:]_.$])_([[:alpha:]_])/\1\2/g }'
        -e 's/([[:alnum:]_.$]+)@GOTPAGEOFF/:got_lo12:\1/; s/([[:alnum:]_.$]+)@GOTPAGE/:got:\1/'
        -e 's/([[:alnum:]_.$]+)@PAGEOFF/:lo12:\1/; s/@PAGE//'
        -e 's/^\s*\.zerofill\s+[^,]*,[^,]*,([^,]*),([^,]*),(.*)/.lcomm \1,\2,\3/'
        -e 's/^\s*\.l?comm\s+([^,]*),([^,]*),(.*)/.pushsection .bss; .p2align \3; \1: .zero \2; .popsection/')
    sed -E "${apple[@]}" \
        -e '/^\s*\.(build_version|macosx_version_min|subsections_via_symbols|loh|def|scl|type|endef|file|addrsig\w*|seh_\w+|cfi_\w+|(end_)?data_region|private_extern)\b/d' \
        -e '/@feat\.00/d' \
        -e 's/^\s*\.lcomm\s+([^,]*),([^,]*),(.*)/.local \1; .comm \1,\2,\3/' \
        -e 's/^\s*\.section\s+(__TEXT,__text|\.text).*/.text/; t' \
        -e 's/^\s*\.section\s.*/.data/'
}

# abi_compile OBJECT INPUT [FLAG]...: INPUT is C or assembly, spelt as the platform spells it.
abi_compile() {
    local object=$1 input=$2 flags=(-ffreestanding -fno-stack-protector "${@:3}")
    case $abi_triple in
    *-windows-*) flags+=(-mno-stack-arg-probe) ;;
    *-apple-*) flags+=(-mllvm -aarch64-neon-syntax=generic) ;;
    mips*) flags+=(-fno-pic -mno-abicalls -G0) ;;
    *) flags+=(-fno-pic -fno-unwind-tables) ;;
    esac
    [ "$abi_compiler" = gcc ] || flags+=(-Wno-unused-command-line-argument)
    case $abi_triple in
    *-apple-* | *-windows-*)
        if [[ $input == *.c ]]; then
            abi_limited "${abi_cc[@]}" "${flags[@]}" -S -o "$object.native" "$input" || return
            input=$object.native
        fi
        abi_respell <"$input" |
            "$ABI_CLANG" --target=aarch64-linux-gnu -march=armv8.6-a+fp16+crypto -c -x assembler -o "$object" -
        ;;
    *) abi_limited "${abi_cc[@]}" "${flags[@]}" -c -o "$object" "$input" ;;
    esac
}

# abi_link PROGRAM OBJECT...: adds the start-up code, which is compiled once for each compiler.
abi_link() {
    local start flags=(-static -z noexecstack)
    start=start-$(cksum <<<"${abi_cc[*]}" | cut -d' ' -f1).o
    [ -f "$start" ] || abi_compile "$start" "$abi_support/data/start.c" -O0 || return
    [[ $abi_triple != armeb-* ]] || flags+=(--be8)
    "$ABI_LINKER" "${flags[@]}" -e program_start -o "$@" "$start"
}

# abi_build PROGRAM (FLAG | FILE.c | FILE.s | FILE.o)...: leaves objects in the working directory.
abi_build() {
    local program=$1 word flags=() objects=()
    for word in "${@:2}"; do
        [[ $word != -* ]] || flags+=("$word")
    done
    for word in "${@:2}"; do
        case $word in
        -*) ;;
        *.o) objects+=("$word") ;;
        *)
            objects+=("${word##*/}.o")
            abi_compile "${objects[-1]}" "$word" "${flags[@]}" || return
            ;;
        esac
    done
    abi_link "$program" "${objects[@]}"
}
