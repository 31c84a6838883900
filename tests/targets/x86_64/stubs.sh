# shellcheck shell=bash disable=SC2034,SC2154
# x86-64 stubs, for tests/stub/run.sh.

prepare_stubs_x86_64() {
    core_flags=()
    [[ $abi_triple != *-windows-* ]] || native_table=windows_unwind_words
    [[ $configuration != *-linux-*-mavx512f* ]] || check_text=check_every_register_kind
}

# windows_unwind_words OBJECT
windows_unwind_words() {
    section_bytes "$1" .xdata
}

# The random signatures must reach the x87 stack, wide vectors, al and the other convention.
check_every_register_kind() {
    local text
    for text in fldt %zmm ', %eax' %xmm15; do
        expect_text stubs.s "$text"
    done
}

more_stubs_x86_64() {
    local widest=run
    grep -qw avx512f /proc/cpuinfo || widest=assemble # the emulator lacks AVX-512
    count=$((count + 60)) "$widest" x86_64-linux-gnu gcc -mavx512f -mavx512f
    count=$((count + 30)) run x86_64-windows-gnu clang '' -fcf-protection
    assemble x86_64-linux-gnu gcc '' -mabi=ms
}
