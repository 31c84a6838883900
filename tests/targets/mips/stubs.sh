# shellcheck shell=bash disable=SC2034,SC2154
# MIPS stubs, for tests/stub/run.sh.

prepare_stubs_mips() {
    [[ $abi_triple != *n32 ]] || gnu_flags=(-mabi=n32)
    [[ $configuration != *mips1* ]] || check_text=check_load_delays
    [[ $configuration != *-mno-abicalls* ]] || core_flags+=(-fno-pic)
}

# The emulator has no load delay, so the code is read: a load is followed by a nop, by the load of a
# double's other half, or in a trampoline by a sum that does not read it.
check_load_delays() {
    awk 'loaded && $1 != "nop" && !(loaded == "lwc1" && $1 == "lwc1") &&
            !($1 == "addiu" && !index($0, target)) { exit 1 }
        { loaded = $1 ~ /^l(bu?|hu?|w|wc1)$/ ? $1 : ""; target = $2 }' \
        <(grep -v '^\s*\.' stubs.s) || fail "$configuration: a delay slot is in use"
}

more_stubs_mips() {
    run mipsel-linux-gnu gcc -march=mips32r6 -march=mips32r6
    run mips64-linux-gnuabi64 gcc -march=mips64r6 -march=mips64r6 -mno-abicalls
    run mips-linux-gnu gcc '-march=mips1 -mfp32' -march=mips1 -mfp32
    run mipsel-linux-gnu gcc '-march=mips1 -mfp32' -march=mips1 -mfp32 -mno-abicalls
    run mips-linux-gnu gcc '-msingle-float -mfp32' -msingle-float -mfp32 -modd-spreg
    assemble mips-linux-gnu gcc '' -march=mips2
    assemble mips64el-linux-gnuabi64 gcc '' -march=mips3
}
