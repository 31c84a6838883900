#!/usr/bin/env bash
# A seeded slice of scripts/outline-sweep: one case for each core, by GCC and Clang in turn.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"
need arm-linux-gnueabihf-gcc arm-linux-gnueabi-gcc arm-none-eabi-gcc clang-22 qemu-arm qemu-system-arm

"$SOURCE/scripts/outline-sweep" 1 1 'gcc.*(arm|m0|m4)$|clang.*(thumb[12]|m23)$'
