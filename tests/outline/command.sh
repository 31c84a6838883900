#!/usr/bin/env bash
# The command's options, files and errors.
# shellcheck source=tests/outline/common.sh
. "$SOURCE/tests/outline/common.sh"

command=("$CCSTATE" outline -t arm-linux-gnueabihf)
"$BUILD/tests/outline/generate" arm 1 >plain.s

# ARM instructions have one size, so the report is exact.
expect_status 0 "${command[@]}" plain.s -o small.s
gcc -c plain.s small.s
expect_text out "plain.s: saved $(($(text_size plain.o) - $(text_size small.o))) bytes"
expect_text out "with $(grep -c '^OUTLINED_FUNCTION_' small.s) outlined functions"

expect_status 0 "${command[@]}" - -o - <plain.s
cmp out small.s
expect_text err saved
expect_status 0 "${command[@]}" -q plain.s -o quiet.s
expect_equal "$(cat out err)" ''
expect_status 0 "${command[@]}" --help
expect_text out --same-section

cp plain.s 'in place.s'
chmod 640 'in place.s'
ln -s 'in place.s' link.s
expect_status 0 "${command[@]}" link.s -o link.s
cmp 'in place.s' small.s
expect_equal "$(stat -c %a 'in place.s')" 640

# A link that leads nowhere gets its file, and a descriptor keeps what it has.
mkdir links
ln -s new.s links/dangling.s
expect_status 0 "${command[@]}" plain.s -o links/dangling.s
[ -L links/dangling.s ] || fail "the link has become a file"
cmp links/new.s small.s
for name in /dev/stdout /dev/fd/1 /proc/self/fd/1 /dev/fd/3; do
    echo before >log
    "${command[@]}" -q plain.s -o $name >>log 3>&1
    cat - small.s <<<before | cmp - log || fail "$name lost what it had"
done

# A signal in the middle of writing leaves the old file, and no other.
echo before >signalled.s
if (ulimit -c 0 -f 8 && "${command[@]}" plain.s -o signalled.s) 2>/dev/null; then
    fail "the limit on file size went unnoticed"
fi
expect_equal "$(cat signalled.s*)" before

# A second run takes new names.
expect_status 0 "${command[@]}" small.s -o twice.s
gcc -c twice.s

# same_code SED-SCRIPT: the spelling that it makes changes nothing.
same_code() {
    sed -E "$1" plain.s >spelt.s
    expect_status 0 "${command[@]}" spelt.s -o spelt.s
    gcc -c spelt.s
    cmp spelt.o small.o || fail "'$1' changes the result"
}
same_code 's/$/\r/; 1s/^/\xef\xbb\xbf/'
same_code 's/$/ @ bl f; "\n/'
same_code 's|^\t|/* a\n b */ |'
same_code 's/\t/   /g; s/, /,  /g; s/; /\n/g'

# refused STATUS MESSAGE ARGUMENT...: and the output is left as it was.
refused() {
    echo before >kept.s
    expect_status "$1" "$CCSTATE" outline "${@:3}"
    expect_text err "$2"
    expect_equal "$(cat kept.s*)" before
}
arm=(-t arm-none-eabi)
printf 'nop\n/* nop\n' >comment.s
refused 1 'comment.s:2: this comment never ends' "${arm[@]}" comment.s -o kept.s
refused 1 'plain.o:1: a NUL byte' "${arm[@]}" plain.o -o kept.s
refused 1 'cannot read missing.s' "${arm[@]}" missing.s -o kept.s
refused 1 'cannot read .' "${arm[@]}" . -o kept.s
refused 1 'cannot write missing/out.s' "${arm[@]}" plain.s -o missing/out.s
refused 1 'cannot write /dev/full' "${arm[@]}" plain.s -o /dev/full
(
    trap '' XFSZ
    ulimit -f 8
    refused 1 'cannot write kept.s' "${arm[@]}" plain.s -o kept.s
)
refused 2 'no input' "${arm[@]}" -o kept.s
refused 2 'no output' "${arm[@]}" plain.s
refused 2 "'small.s' is a second input" "${arm[@]}" plain.s small.s -o kept.s
refused 2 'both be written to ./plain.s' "${arm[@]}" plain.s ./plain.s -o .
refused 2 'not both' "${arm[@]}" --in-place plain.s -o kept.s
refused 2 'no compiler after --' --
refused 2 'names the input and the output' -o kept.s -- cc
refused 2 "unknown option '--fast'" "${arm[@]}" --fast plain.s -o kept.s
refused 2 'not a 32-bit ARM target' -t aarch64-linux-gnu plain.s -o kept.s
if "${command[@]}" plain.s -o - >/dev/full 2>err; then
    fail "a full standard output went unnoticed"
fi

: >empty.s
expect_status 0 "${command[@]}" empty.s -o out.s
expect_text err 'no function found'
cmp empty.s out.s

# -march stands in for a processor that is not known.
sed 's/\.arch armv7-a/.cpu future/' plain.s >future.s
expect_status 0 "${command[@]}" future.s -o out.s
expect_text err 'name one with -march'
cmp future.s out.s
expect_status 0 "${command[@]}" -march=armv7-a future.s -o out.s
expect_text out.s OUTLINED_FUNCTION_
