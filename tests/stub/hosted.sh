#!/usr/bin/env bash
# Links what `ccstate stub` writes into position-independent programs with a libc, and runs them.
# shellcheck source=tests/support/script.sh
source "$SOURCE/tests/support/script.sh"
data=$SOURCE/tests/stub/data

# run TRIPLE [FLAG OF THE STUBS]...
run() {
    local triple=$1
    local emulator=("qemu-${triple%%-*}" -L "/usr/$triple")
    [ "$triple" != "$(gcc -dumpmachine)" ] || emulator=(env)
    need "$triple-gcc" "${emulator[0]}"
    "$CCSTATE" stub -t "$@" "$data/hosted.h" >calls.s \
        --call 'snprintf(char *, __SIZE_TYPE__, const char *, signed char, float, long long)'
    "$CCSTATE" stub -t "$@" --entry "$data/hosted.h" >entries.s
    "$triple-gcc" -O2 -fexceptions -fPIE -pie -Wno-psabi -I"$SOURCE/include" -o hosted \
        -Wa,--fatal-warnings -Wl,-z,text,--fatal-warnings "$data/hosted.c" calls.s entries.s
    "${emulator[@]}" ./hosted || fail "$*: exit $?"
}

run x86_64-linux-gnu
run aarch64-linux-gnu
run arm-linux-gnueabihf -mthumb
run arm-linux-gnueabi -march=armv4t
run mips-linux-gnu
run mips64el-linux-gnuabi64
