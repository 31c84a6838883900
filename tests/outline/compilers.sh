#!/usr/bin/env bash
# What GCC and Clang print shrinks, assembles with the same compiler, and behaves as before.
# shellcheck source=tests/outline/common.sh
. "$SOURCE/tests/outline/common.sh"
need clang-22 arm-linux-gnueabihf-g++

# check FILE COMPILER FLAG...
check() {
    "${@:2}" -S "$data/$1" -o plain.s
    outline
    "${@:2}" -Wa,--fatal-warnings -c plain.s small.s
    expect_same_behaviour "$*" "${libraries[@]}"
}

libraries=()
for state in -mthumb -marm; do
    check workload.c gcc $state -Os -fno-pie
    check workload.c gcc $state -O2 -g -fPIC -ffunction-sections -funwind-tables
    check workload.c gcc $state -O0 -g -fstack-protector-all
    check workload.c clang $state -Oz -moutline -fno-pie -ffunction-sections
    check workload.c clang $state -O2 -g -fPIC -funwind-tables
done
check workload.c gcc -marm -march=armv5te+fp -Os -g -fno-omit-frame-pointer
check workload.c clang -mthumb -O0 -g

libraries=(-lstdc++)
check exceptions.cpp gcc -mthumb -Os -g
check exceptions.cpp gcc -marm -O2 -ffunction-sections
check exceptions.cpp clang -mthumb -O2 -fPIC -ffunction-sections
check exceptions.cpp clang -marm -Os -g

# qemu-arm has no core with these extensions. Each body must be a target, and sign what it pushes.
protected=(clang-22 --target=arm-none-eabi -march=armv8.1-m.main+pacbti -mbranch-protection=standard)
clang -E "$data/workload.c" -o workload.i
"${protected[@]}" -w -Os -g -S workload.i -o plain.s
outline
"${protected[@]}" -Wno-unused-command-line-argument -c small.s
expect_text small.s OUTLINED_FUNCTION_
awk '/^OUTLINED_FUNCTION_/ { body = 1; first = 1; signs = 0 }
    $1 == ".size" { body = 0 }
    body && /^\t[a-z]/ {
        signs += $1 == "pac"
        if ((first && $1 != "bti") || (/^\t(push|str).*lr/ && !signs))
            exit 1
        first = 0
    }' small.s || fail "a body is not protected"
