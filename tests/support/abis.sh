# shellcheck shell=bash disable=SC2034
# How to build and run a freestanding program for each ABI, on one machine.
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

ABI_CLANG=${ABI_CLANG:-clang-22}
ABI_LINKER=${ABI_LINKER:-ld.lld-22}
ABIS=() ABI_TOOLS=("$ABI_CLANG" "$ABI_LINKER")
abi_support=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
declare -gA abi_families

# abi_add FAMILY ABI...: an ABI is a triple, perhaps followed by + and the name of a variant.
abi_add() {
    local abi
    for abi in "${@:2}"; do
        ABIS+=("$abi")
        abi_families[$abi]=$1
    done
}

# Each tests/targets/FAMILY/abis.sh calls abi_add, adds to ABI_TOOLS, and defines use_FAMILY for
# use_abi. Beside it, system_call.h serves data/start.c.
for abi_file in "$abi_support"/../targets/*/abis.sh; do
    # shellcheck source=/dev/null
    source "$abi_file"
done

# abi_compilers ABI: prints the compilers that have it, the platform's own first.
abi_compilers() {
    case $1 in
    *-apple-* | *-msvc) echo clang ;;
    *) echo gcc clang ;;
    esac
}

# use_abi ABI gcc|clang [FLAG]...: each FLAG goes to both the compiler and the library. Sets
#   abi_triple, abi_compiler, abi_family, and the arrays abi_target (options for ccstate),
#   abi_cc (the compiler) and abi_run (the emulator, or env).
#
# use_FAMILY VARIANT sets abi_run and abi_gcc, and may set these arrays:
#   abi_flags        the FLAGs; it puts those of the variant first
#   abi_machine      flags for the compiler alone
#   abi_bare_flags   for abi_compile
#   abi_link_flags   for abi_link
#   abi_elf_flags    for Clang, to assemble Apple's or Windows' code for Linux
use_abi() {
    abi_triple=${1%+*} abi_compiler=$2 abi_family=${abi_families[$1]}
    abi_flags=("${@:3}") abi_run=() abi_machine=() abi_link_flags=() abi_elf_flags=() abi_gcc=()
    abi_bare_flags=(-fno-pic -fno-unwind-tables)
    "use_$abi_family" "${1#"$abi_triple"}"
    abi_cc=("${abi_gcc[@]}")
    [ "$abi_compiler" = gcc ] || abi_cc=("$ABI_CLANG" "--target=$abi_triple")
    abi_cc+=("${abi_machine[@]}" "${abi_flags[@]}")
    abi_target=(-t "$abi_triple" --compiler "$abi_compiler" "${abi_flags[@]}")
}

# abi_conform 'COMPILER FLAGS' [OPTION]...: runs `ccstate conform` on the ABI in use.
abi_conform() {
    "$CCSTATE" conform "${abi_target[@]}" --cc "${abi_cc[*]} $1" --run "${abi_run[*]}" "${@:2}"
}

# abi_limited COMMAND...: runs a compiler with limits of time and memory.
abi_limited() {
    (ulimit -v 4000000 && exec timeout 300 "$@")
}

# abi_compile OBJECT INPUT [FLAG]...: INPUT is C or assembly, spelt as the platform spells it.
abi_compile() {
    local object=$1 input=$2 flags=(-ffreestanding -fno-stack-protector "${@:3}" "${abi_bare_flags[@]}")
    [ "$abi_compiler" = gcc ] || flags+=(-Wno-unused-command-line-argument)
    case $abi_triple in
    *-apple-* | *-windows-*)
        if [[ $input == *.c || $input == *.ll ]]; then
            abi_limited "${abi_cc[@]}" "${flags[@]}" -S -o "$object.native" "$input" || return
            input=$object.native
        fi
        "$BUILD/tests/support/respell" "$abi_triple" "$input" |
            "$ABI_CLANG" "${abi_elf_flags[@]}" -c -x assembler -o "$object" -
        ;;
    *) abi_limited "${abi_cc[@]}" "${flags[@]}" -c -o "$object" "$input" ;;
    esac
}

# abi_link PROGRAM OBJECT...: adds the start-up code, which is compiled once for each compiler.
abi_link() {
    local start flags=(-static -z noexecstack "${abi_link_flags[@]}")
    start=start-$(cksum <<<"${abi_cc[*]}" | cut -d' ' -f1).o
    [ -f "$start" ] || abi_compile "$start" "$abi_support/data/start.c" -O0 \
        "-I$abi_support/../targets/$abi_family" || return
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
