# shellcheck shell=bash
# -p takes the flags from compile_commands.json.
source "$SOURCE/tests/cli/toolchain/common.sh"
need jq cmake meson ninja arm-none-eabi-gcc clang-22

unset CC CFLAGS
header=$data/firmware/include/motor.h
expect_status 0 cmake -S "$data/firmware" -B cmake
places 'r0 s0 r1 r2' -p cmake "$header"
expect_equal "$(jq '.functions[0].args[0].size' out)" 3
places 'r0 s0 r1 r2' --cc "$(jq -r '.[0].command' cmake/compile_commands.json)" "$header"
places 'r0 s0 r1 r2' -p cmake --cc arm-none-eabi-gcc "$header"
places 'r0 r1 r2 r3' -p cmake/compile_commands.json -mfloat-abi=soft "$header"
expect_status 1 "$CCSTATE" diff -p cmake --against -fno-short-enums "$header"
expect_text out motor_set
expect_status 1 "$CCSTATE" diff -p cmake --against '-t arm-none-eabi' "$header"
expect_text out s0
expect_status 0 meson setup --cross-file "$data/firmware/cross.ini" meson "$data/firmware"
places 'r0 s0 r1 r2' -p meson "$header"

# Each header borrows from the nearest source, and paths start from the entry's directory.
mkdir -p build 'my app' boot include
echo 'typedef float real;' >include/real.h
printf '#include <real.h>\nvoid f(real, int);\n' | tee 'my app/api.h' boot/api.h >include/start.h
echo '-I ../include' >build/includes.rsp
jq -n --arg build "$PWD/build" '[
    {directory: $build, file: "../boot/entry.S", command: "mips-linux-gnu-gcc -c ../boot/entry.S"},
    {directory: $build, file: "../my app/main.c",
     command: "ccache /opt/bin/aarch64-linux-gnu-gcc-14 -I../include -c \"../my app/main.c\""},
    {directory: ".", file: "../boot/start.c",
     arguments: ["clang-16", "-target", "arm-none-eabi", "@includes.rsp", "-Xclang", "-include-pch",
                 "-Xclang", "absent.pch", "-c", "../boot/start.c"]}]' >build/compile_commands.json
places 'v0 x0' -p build 'my app/api.h'
places 'r0 r1' -p build boot/api.h
places 'r0 r1' -p build include/start.h
expect_status 0 "$CCSTATE" explain -p build 'my app/api.h'
expect_text out 'aarch64-linux-gnu, following GCC 14'
refused 1 'compiled with different flags' -p build 'my app/api.h' boot/api.h

# database COMMAND
database() {
    jq -n --arg command "$1" '[{directory: ".", file: "a.c", command: $command}]' >compile_commands.json
}

# A name that tells no target does not stand for this machine.
for name in avr-gcc emcc 'cl.exe /nologo'; do
    database "$name -c a.c"
    refused 1 'does not tell its target; add -t' -p .
done
heading arm-none-eabi -p . -t arm-none-eabi
database 'armclang --target=arm-arm-none-eabi -mcpu=cortex-m3 -c a.c'
heading 'following Clang 22 (soft float, no FPU, 4-byte enums)' -p .
mkdir -p ndk/bin ndk/lib/clang/17.0.2
touch ndk/bin/clang
database 'ndk/bin/clang --target=aarch64-none-linux-android21 -c a.c'
heading 'following Clang 17' -p .

# Nothing that the file names is run.
mkdir tools
printf '#!/bin/sh\ntouch "%s/ran"\n' "$PWD" | tee arm-none-eabi-gcc >tools/cc1
chmod +x arm-none-eabi-gcc tools/cc1
database "./arm-none-eabi-gcc -B$PWD/tools/ -c a.c"
heading arm-none-eabi -p .
heading arm-none-eabi -p . --cc arm-none-eabi-gcc
for flag in --cc=tools/cc1 -wrapper -fplugin=tools/cc1; do
    database "arm-none-eabi-gcc $flag tools/cc1 -c a.c"
    refused 2 "unknown option '$flag'" -p . --cc arm-none-eabi-gcc
done
database 'clang --target=arm-/../tools/x-eabi -c a.c'
refused 1 'is not a triple' -p . --cc clang-22
[ ! -e ran ] || fail 'a program from compile_commands.json ran'

database 'arm-none-eabi-gcc @/dev/zero'
refused 1 'not a regular file' -p .
database 'arm-none-eabi-gcc "-DA'
refused 1 'the command for a.c: a quotation' -p .
refused 1 CMAKE_EXPORT_COMPILE_COMMANDS -p include
while IFS='|' read -r text message; do
    echo "$text" >compile_commands.json
    refused 1 "compile_commands.json: $message" -p .
done <<'END'
[{"file": "a.c",|line 2
{}|it is not a list
[]|it compiles no C
[{"file": "a.c"}]|entry 1 lacks
[{"file": "a.c", "directory": ".", "arguments": [1]}]|the command for a.c: an argument is not
END
