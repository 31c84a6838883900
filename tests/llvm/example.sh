#!/usr/bin/env bash
# examples/llvm.c compiles code that calls C with structs, and is called back.
source "$SOURCE/tests/support/script.sh"
need llvm-config-19

read -ra llvm <<<"$(llvm-config-19 --ldflags --libs | xargs)"
read -ra compile <<<"$CC $CFLAGS"
"${compile[@]}" -I"$SOURCE/include" -isystem "$(llvm-config-19 --includedir)" -c "$SOURCE/examples/llvm.c"
"$BUILD/libtool" --silent --mode=link --tag=CC "${compile[@]}" -static -o example llvm.o \
    "$BUILD/libccstate.la" "${llvm[@]}"
expect_equal "$(./example)" 'length 7.5, count 13'
