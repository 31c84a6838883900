# shellcheck shell=bash disable=SC2034,SC2154
# AArch64 stubs, for tests/stub/run.sh.

prepare_stubs_aarch64() {
    [[ $abi_triple != aarch64_be-* ]] || gnu_flags=(-mbig-endian)
    [[ $abi_triple != *-windows-* ]] || check_text=check_windows_records
}

# LLVM packs its own records, so the two are compared as it decodes them.
check_windows_records() {
    {
        grep -v '\.seh_' stubs.s
        printf '.section .xdata,"dr"\nrecords: .incbin "native.bin"\n.section .pdata,"dr"\n'
        awk '$1 == ".seh_proc" { printf ".rva %s\n.rva records + %d\n", $2, 16 * count++ }' stubs.s
    } | "$ABI_CLANG" "--target=$abi_triple" -c -x assembler -o records.o -
    diff <(prologues llvm.o) <(prologues records.o) || fail "$configuration: the records differ"
}

prologues() {
    llvm-readobj-22 --unwind "$1" | sed -nE '/FunctionLength/s/ //gp
        /Prologue \[/,/\]$/{ s/.*; |^ *//; s/\bfp\b/x29/; s/\blr\b/x30/; p }'
}

more_stubs_aarch64() {
    run aarch64-linux-gnu gcc '' -mbranch-protection=pac-ret+b-key+bti -mstrict-align
    assemble aarch64-windows-msvc clang '' -mbranch-protection=standard
}
