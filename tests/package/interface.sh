#!/usr/bin/env bash
# The headers, the library and the man pages describe one interface.
# shellcheck source=tests/package/stage.sh
source "$SOURCE/tests/package/stage.sh"

strict=(-fsyntax-only -Wall -Wextra -Wconversion -pedantic -Werror "-I$includedir")
for header in "$includedir"/ccstate/*.h; do
    line="#include <ccstate/${header##*/}>"
    printf '%s\n' "$line" "$line" >"alone_${header##*/}.c"
done
cat alone_*.c >all.c
expect_status 0 "${compile[@]}" -std=c99 "${strict[@]}" alone_*.c all.c
expect_status 0 "${CXX:-c++}" -std=c++11 "${strict[@]}" -x c++ alone_*.c all.c

# One statement a line; those that declare a function are what the library must export.
"${compile[@]}" -E -P all.c | tr '\n;' ' \n' | grep -v '^ *typedef ' |
    grep -o '\bccs_[a-z0-9_]*(' | tr -d '(' | sort -u >declared
expect_text declared ccs_analyze
for library in "$libdir"/libccstate.{so,a}; do
    [ -f "$library" ] || continue
    # The visibility and the name of each symbol that it defines. A sanitizer's start with _.
    readelf -Ws "$library" "${library/libccstate./libccstate-ffi.}" | awk '$5 ~ /GLOBAL|WEAK/ && $7 !~ /UND|ABS/ && $8 !~ /^_/ {
        sub(/@.*/, "", $8); print $6, $8 }' >defined
    sed -n 's/^DEFAULT //p' defined | sort -u >exported
    diff -u declared exported || fail "${library##*/} does not export just what the headers declare"
    if grep -v ' ccs_' defined; then
        fail "those names of ${library##*/} may clash with a program's"
    fi
done
expect_text exported ccs_analyze

# A function that lacks extern "C" does not link.
{
    cat all.c
    echo 'int main() { void (*volatile function)();'
    sed 's/.*/function = reinterpret_cast<void (*)()>(&);/' declared
    echo '}'
} >linkage.cpp
expect_status 0 "${CXX:-c++}" "-I$includedir" -c linkage.cpp
nm -u linkage.o | awk '/ccs_/ { print $2 }' | sort | diff -u declared - ||
    fail 'a function has C++ linkage'

# A synopsis declares its functions again, which compiles only if the types are the same.
for page in "$SOURCE"/man/*.3; do
    awk -f "$SOURCE/tests/package/data/synopsis.awk" "$page" >"page_${page##*/}.c"
done
expect_status 0 "${compile[@]}" -fsyntax-only page_*.c
while read -r name; do
    page=$mandir/man3/$name.3
    [ -f "$page" ] || fail "$name has no man page"
    page=$(sed -n '1s|^\.so man3/||p' "$page")
    expect_text "page_${page:-$name.3}.c" " $name("
done <declared
for page in "$mandir"/man3/*.3; do
    grep -qx "$(basename "$page" .3)" declared || fail "${page##*/} is of no function"
done

grep -ho 'Xr ccs[a-z0-9_-]* [1-8]' "$SOURCE"/man/*.[1-8] | sort -u >references
while read -r _ name section; do
    [ -f "$mandir/man$section/$name.$section" ] || fail "a page refers to $name($section)"
done <references
grep -o 'CCS_ERR_[A-Z_]*' "$includedir/ccstate/base.h" >statuses
while read -r name; do
    expect_text "$mandir/man3/ccs_status_message.3" ".It Dv $name"
done <statuses
