#!/usr/bin/env bash
# What `make install` leaves is complete and works by itself, and `make uninstall` removes it.
# shellcheck source=tests/package/stage.sh
source "$SOURCE/tests/package/stage.sh"

diff -r "$SOURCE/include/ccstate" "$includedir/ccstate" || fail 'the installed headers differ'
for page in "$SOURCE"/man/*.[1-8]; do
    cmp "$page" "$mandir/man${page##*.}/${page##*/}" || fail "${page##*/} is not installed"
done

version=$(pkg-config --modversion ccstate)
expect_equal "$(ccstate --version)" "ccstate $version"
expect_status 0 ccstate explain -t aarch64-linux-gnu -e '#include <stddef.h>
    size_t count(double x);'
expect_text out x0
expect_text out v0
find "$bindir" "$libdir" -type f \( -name ccstate -o -name '*.so.*' \) -exec readelf -d {} + >needs
if grep -F -e "$BUILD" -e "$SOURCE" needs; then
    fail 'an installed file needs the tree that it was built in'
fi

commands=$(ccstate --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
[ -n "$commands" ] || fail '--help lists no command'
for command in $commands; do
    expect_status 0 ccstate "$command" --help
    expect_text "$mandir/man1/ccstate.1" ".It Cm $command"
    [ "$command" = targets ] || [ -f "$mandir/man1/ccstate-$command.1" ] ||
        fail "ccstate $command has no page"
done

# AAPCS64 C.2 and C.9.
cp "$SOURCE/examples/first.c" .
cat >first.out <<'END'
argument 0, 4 bytes at 0: v0
argument 0, 4 bytes at 4: v1
argument 0, 4 bytes at 8: v2
argument 1, 4 bytes at 0: x0
END
run_example first.c
if [ -f "$libdir/libccstate.so" ]; then
    readelf -d example >needs
    expect_text needs "[libccstate.so.${version%%.*}]"
fi
if [ -f "$libdir/libccstate.a" ]; then
    libraries=("$libdir/libccstate.a")
    run_example first.c
fi

staged_make uninstall
expect_equal "$(find stage ! -type d)" ''
