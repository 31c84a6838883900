# shellcheck shell=bash disable=SC2034,SC2154
# x86-64 stubs, for tests/stub/run.sh.

prepare_stubs_x86_64() {
    [[ $abi_triple != *-windows-* ]] || native_table=windows_unwind_words
}

# windows_unwind_words OBJECT
windows_unwind_words() {
    section_bytes "$1" .xdata
}

more_stubs_x86_64() {
    run x86_64-linux-gnu clang '' -fcf-protection
    assemble x86_64-windows-gnu gcc '' -mavx512f -fcf-protection
    # The emulator has no AVX-512.
    if grep -qw avx512f /proc/cpuinfo; then
        run x86_64-linux-gnu gcc -mavx512f -mavx512f
    else
        assemble x86_64-linux-gnu gcc '' -mavx512f
    fi
}
