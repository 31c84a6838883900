#!/usr/bin/env bash
# examples/first.c builds in each way that docs/linking.md gives.
# shellcheck source=tests/package/stage.sh
source "$SOURCE/tests/package/stage.sh"
mingw=x86_64-w64-mingw32
need cmake python3 "$mingw-gcc"
unset MAKEFLAGS VERBOSE

# runs_first PROGRAM: AAPCS64 C.2.
runs_first() {
    expect_status 0 "$1"
    expect_text out 'argument 0, 4 bytes at 8: v2'
}

# cmake_project NAME LINE [OPTION]...: builds NAME/out/first, with LINE to find the library.
cmake_project() {
    mkdir "$1"
    printf '%s\n' 'cmake_minimum_required(VERSION 3.16)' 'project(first C)' "$2" \
        "add_executable(first \"$SOURCE/examples/first.c\")" \
        'target_link_libraries(first PRIVATE ccstate::ccstate)' >"$1/CMakeLists.txt"
    expect_status 0 cmake -S "$1" -B "$1/out" "${@:3}"
    expect_status 0 cmake --build "$1/out" -j 2
}

cmake_project installed 'find_package(ccstate 1.1 REQUIRED)' "-Dccstate_DIR=$libdir/cmake/ccstate"
runs_first installed/out/first
sed -i 's/1\.1 REQUIRED/2.0 REQUIRED/' installed/CMakeLists.txt
expect_status 1 cmake installed/out

# From here on nothing installed is used, and sanitizers would only slow the builds.
unset CC CFLAGS LD_LIBRARY_PATH PKG_CONFIG_SYSROOT_DIR
checkout="add_subdirectory(\"$SOURCE\" ccstate)"
cmake_project checkout "$checkout"
runs_first checkout/out/first

"$SOURCE/scripts/amalgamate" vendor/ccstate
expect_status 0 gcc -Wall -Wextra -Wconversion -Werror -c vendor/ccstate/ccstate.c
expect_status 0 gcc -Ivendor -o single "$SOURCE/examples/first.c" ccstate.o
runs_first ./single
expect_status 0 clang-19 -std=c11 -pedantic -Wall -Wextra -Werror -fsyntax-only vendor/ccstate/ccstate.c

# A DLL exports what the headers declare, and no more.
gcc -E -P vendor/ccstate/ccstate.h | tr '\n;' ' \n' | grep -v '^ *typedef ' |
    grep -o '\bccs_[a-z0-9_]*(' | tr -d '(' | sort -u >declared
expect_text declared ccs_analyze
expect_exports() {
    "$mingw-objdump" -p "$1" | sed -n '/^\[Ordinal\/Name Pointer\]/,/^$/s/^\s\+\[.*\] //p' | sort |
        diff -u declared - || fail "$1 does not export just what the headers declare"
}

cmake_project dll "$checkout" -DCMAKE_SYSTEM_NAME=Windows "-DCMAKE_C_COMPILER=$mingw-gcc" \
    -DBUILD_SHARED_LIBS=ON
expect_exports dll/out/ccstate/libccstate.dll

mkdir windows
cd windows
expect_status 0 "$SOURCE/configure" "--host=$mingw" --with-libclang=no --disable-static \
    --disable-dependency-tracking CFLAGS='-O0 -Werror'
expect_status 0 make -s -j 2
expect_status 0 "$mingw-gcc" "-I$SOURCE/include" "$SOURCE/examples/first.c" .libs/libccstate.dll.a
cd ..
expect_exports windows/.libs/libccstate-*.dll
