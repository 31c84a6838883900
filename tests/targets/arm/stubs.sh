# shellcheck shell=bash disable=SC2034,SC2154
# 32-bit ARM stubs, for tests/stub/run.sh.

prepare_stubs_arm() {
    [[ ${stub_flags[*]} == *-march=* ]] || core_flags+=(-march=armv7-a -mfpu=vfpv3)
    [[ $abi_triple != armeb-* ]] || gnu_flags=(-mbig-endian)
    [[ $abi_triple != armeb-* || $configuration == *-march=armv[45]* ]] || link_flags=(--be8)
    native_table=arm_index_words
}

# arm_index_words OBJECT: the second word of each .ARM.exidx entry.
arm_index_words() {
    section_bytes "$1" .ARM.exidx | paste - - | cut -f2
}

more_stubs_arm() {
    # Stubs in one state between callers and callees in the other. The emulated core runs them all,
    # and the assemblers see that they keep to their own.
    run arm-linux-gnueabihf gcc -mthumb -marm -march=armv7-a -mfpu=vfpv3
    run arm-linux-gnueabi gcc -mthumb -march=armv4t
    run arm-linux-gnueabihf gcc '' -mthumb -march=armv7e-m -mfpu=fpv4-sp-d16
    run arm-linux-gnueabi gcc '' -mthumb -march=armv6-m
    run armeb-linux-gnueabi gcc '' -mthumb -march=armv6-m
    assemble armeb-linux-gnueabi gcc '' -march=armv5te
    assemble arm-linux-gnueabi gcc '' -mthumb -march=armv8-m.base
}
