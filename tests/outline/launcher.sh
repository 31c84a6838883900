#!/usr/bin/env bash
# The launcher leaves what the command would have, with a smaller object.
# shellcheck source=tests/outline/common.sh
. "$SOURCE/tests/outline/common.sh"
need clang-22

launch=("$CCSTATE" outline --)
gcc=(arm-linux-gnueabihf-gcc -Os)
clang=(clang-22 --target=arm-linux-gnueabihf -Os)

start_afresh() {
    rm -rf "$1"
    mkdir -p "$1/out dir"
    echo '#define LIMIT 3' >"$1/limit.h"
    { echo '#include "limit.h"' && echo '#warning mind' && cat "$data/faults/section.c"; } >"$1/unit.c"
    cp "$1/unit.c" "$1/unit.txt"
    echo 'kept' | tee "$1/unit.s" >"$1/out dir/unit.s"
    echo '-c unit.c -o "out dir/unit.o"' >"$1/arguments"
    echo 'int f(void) { return missing; }' >"$1/bad.c"
    echo 'void f(void) { __asm__("nonsense"); }' >"$1/asm.c"
    echo 'bx lr' >"$1/hand.S"
}

# both COMMAND...: with and without the launcher, it prints the same and leaves the same files.
both() {
    local version status
    for version in plain small; do
        start_afresh $version
        status=0
        if [ $version = plain ]; then
            (cd plain && "$@") >plain.log 2>&1 </dev/null || status=$?
        else
            (cd small && "${launch[@]}" "$@") >small.log 2>&1 </dev/null || status=$?
        fi
        sed -i 's|/cc[A-Za-z0-9]*\.s|/temporary.s|' $version.log
        (cd $version && echo "status $status" && find . -type f | sort &&
            find . \( -name '*.d' -o -name '*.s' \) -print0 | sort -z | xargs -0 cat) >>$version.log
    done
    diff plain.log small.log || fail "differs: $*"
}

# outlines OBJECT COMMAND...
outlines() {
    both "${@:2}"
    (($(text_size "small/$1") < $(text_size "plain/$1"))) || fail "not smaller: $*"
}

# passes_through OUTPUT COMMAND...
passes_through() {
    both "${@:2}"
    cmp "plain/$1" "small/$1" || fail "changed: $*"
}

# code_in SECTION OBJECT
code_in() {
    arm-linux-gnueabihf-readelf -x "$@"
}

for name in gcc clang; do
    declare -n compiler=$name
    outlines unit.o "${compiler[@]}" -c unit.c -MMD -MP -fstack-usage
    expect_text small.log 'mind'
    expect_text small.log 'unit.o: unit.c limit.h'
    outlines 'out dir/unit.o' "${compiler[@]}" @arguments -MD -g -gsplit-dwarf --coverage
    outlines 'out dir/unit.c.obj' "${compiler[@]}" -MD -MT all -MF my.d -o'out dir/unit.c.obj' -x c -c unit.txt
    outlines x.o env "${compiler[@]}" -Wp,-MMD,x.d -Wa,--noexecstack -pipe -c -o x.o unit.c
    both "${compiler[@]}" -c bad.c
    expect_text small.log 'status 1'
    both "${compiler[@]}" -c asm.c
    both "${compiler[@]}" -Werror -c unit.c
    both "${compiler[@]}" -c unit.c -o missing/unit.o
    passes_through unit.i "${compiler[@]}" -E unit.c -o unit.i
    passes_through unit.s "${compiler[@]}" -S unit.c
    passes_through hand.o "${compiler[@]}" -c hand.S
    passes_through unit.o "${compiler[@]}" -c unit.c hand.S

    # The compiler would have chosen this section too, so only the source shows who did.
    outlines unit.o "${compiler[@]}" -ffunction-sections -MMD -c unit.c
    expect_equal "$(code_in .text.boot small/unit.o)" "$(code_in .text.boot plain/unit.o)"
    [ "$(code_in .text.other small/unit.o)" != "$(code_in .text.other plain/unit.o)" ] ||
        fail "the other functions share nothing"
    mv small/unit.o first.o
    (cd small && "${launch[@]}" "${compiler[@]}" -w -ffunction-sections -c unit.c)
    cmp first.o small/unit.o || fail "a second build gives another object"
done
both "${gcc[@]}" -c unit.c -o /dev/null
both "${gcc[@]}" --version
passes_through unit.o "${clang[@]}" -flto -c unit.c
passes_through unit.o clang-22 --target=aarch64-linux-gnu -Os -c unit.c
expect_status 127 "${launch[@]}" no-such-compiler -c unit.c
expect_text err 'cannot run no-such-compiler'

cd small
expect_status 0 "$CCSTATE" outline -v -- "${gcc[@]}" -c unit.c
expect_text err 'unit.c: saved'
expect_status 0 "$CCSTATE" outline -v -- "${gcc[@]}" -flto -c unit.c
expect_text err 'running the command unchanged: with -flto'

# A compiler that is stopped while it writes the object leaves the old one, and nothing else.
cat >slow <<'END'
#!/bin/bash
[[ "$*" = *'-x assembler'* ]] || exec arm-linux-gnueabihf-gcc "$@"
echo half >"${*: -1}"
kill -TERM $PPID
exec sleep 60
END
chmod +x slow
echo old >unit.o
expect_status 143 "${launch[@]}" ./slow -Os -c unit.c
expect_equal "$(cat unit.o)" old
expect_equal "$(find . -name '*ccstate*')" ''

# GNU as takes the digest that a body's line is given among Clang's.
expect_status 0 "${launch[@]}" clang-22 --target=arm-linux-gnueabihf -w -Oz -g -gsplit-dwarf \
    -fno-integrated-as -c "$SOURCE/tests/outline/data/workload.c"
expect_equal "$(cat err)" ''
