# shellcheck shell=bash
# What ccstate conform prints and leaves behind, and how it meets tools that fail.
source "$SOURCE/tests/support/script.sh"
need jq script clang-22 qemu-arm arm-linux-gnueabihf-gcc aarch64-linux-gnu-gcc

mkdir tmp
export TMPDIR=$PWD/tmp
gcc=arm-linux-gnueabihf-gcc
target=("$CCSTATE" conform -t arm-linux-gnueabihf -j 1)
working=("${target[@]}" --run qemu-arm --cc)
faulty="sh '$SOURCE/tests/conform/data/faulty-cc'"
two=(-e 'int plain(int); void tail(int, ...);')
signed=("${working[@]}" "$gcc -fsigned-char" -e 'int good(int); void bad(int, char);')

# Reports.
expect_status 1 "${signed[@]}"
expect_text out 'caller: argument 1: expected zero-extended to 4 bytes, found 0xffffff'
expect_status 1 "${signed[@]}" --tap
expect_equal "$(grep -v '^#' out | sed 's/ # SKIP.*//')" $'TAP version 13\n1..2\nok 1 - good\nnot ok 2 - bad'
expect_text out '#   void f(char);'
expect_status 1 "${signed[@]}" --json
expect_equal "$(jq -c '[.summary.passed, .summary.failed, [.cases[].status]]' out)" '[1,1,["passed","failed"]]'
expect_equal "$(jq -c '.failures[] | [.kind, .prototype, .cases, .findings[0].subject]' out)" \
    '["argument/integer/widening","void f(char);",["bad"],"argument 1"]'
if "${signed[@]}" --first 0 --count 1 >/dev/full 2>err; then fail 'a full disk passed'; fi
SHELL=$BASH expect_status 1 script -qec "$(printf '%q ' "${signed[@]}" --no-shrink)" /dev/null </dev/null
expect_text out 'testing: 2 of 2'

# Expected failures, by name or by kind, as an editor on Windows saves them.
printf '\357\273\277# ours\r\n\r\n  bad  # see the tracker\r\n' >by-name
expect_status 0 "${signed[@]}" --expect by-name --tap
expect_text out 'not ok 2 - bad # TODO bad'
printf 'argument/integer/*' >by-kind
expect_status 0 "${signed[@]}" --expect by-kind
expect_text out '1 of 2 passed, 0 failed, 1 failed as expected'
echo good >other
expect_status 1 "${signed[@]}" --expect other --no-shrink
expect_status 1 "${signed[@]}" --expect missing
expect_text err 'missing: No such file'
printf 'bad\0\n' >binary
expect_status 1 "${signed[@]}" --expect binary
expect_text err 'binary:1'

# A built-in expected failure counts under --strict.
halves=("${working[@]}" "$gcc -mfp16-format=ieee" -e 'struct h { _Float16 x, y; } f(void);')
expect_status 0 "${halves[@]}"
expect_text out 'expected 1: half-aggregate-result'
expect_status 1 "${halves[@]}" --strict --no-shrink

# A case depends on its seed and number alone, and a refused feature is said to be skipped.
expect_status 0 "${working[@]}" "$gcc" --list --seed 7 --count 40
mv out forty
expect_status 0 "${working[@]}" "$gcc" --list --seed 7 --first 30 --count 10 -j 2
expect_equal "$(cat out)" "$(tail -n 10 forty)"
expect_status 0 "${working[@]}" "$gcc" --list --seed 8 --count 40
expect_equal "$(cut -f2 out forty | sort | uniq -d | grep -c T0)" 0
expect_status 0 "${working[@]}" "$gcc" --count 1 --tap
grep -q '^ok .* feature bitint # SKIP' out || fail "bitint is not skipped: $(cat out)"

# A fault costs its own case.
expect_status 0 "${working[@]}" "$faulty refuse $gcc" "${two[@]}"
expect_text out 'skipped 1: the compiler refused it: error: no varargs here'
expect_text out '1 of 2 passed'
expect_status 0 "${working[@]}" "$faulty crash $gcc" "${two[@]}"
expect_text out '1 of 2 passed, 0 failed, 0 failed as expected, 0 skipped, 1 crashed the compiler'
expect_status 1 "${working[@]}" "$faulty crash $gcc" "${two[@]}" --strict --no-shrink
expect_status 0 "${working[@]}" "$faulty hang $gcc" "${two[@]}" --timeout 6
expect_text out 'CRASH the compiler ran out of time (tail)'
expect_text out '1 of 2 passed'
expect_status 1 "${working[@]}" "$faulty trap $gcc" "${two[@]}" --no-shrink
expect_text out 'callee: the code: expected to return, found that it died'
expect_text out '1 of 2 passed, 1 failed'
expect_status 1 "${working[@]}" "$faulty shift-stack $gcc -O1" "${two[@]}" --no-shrink
expect_text out 'callee: sp: expected to be restored, found it moved by -8'
expect_status 1 "${working[@]}" "$faulty spoil-register $gcc -O1" "${two[@]}" --no-shrink
expect_text out 'callee: r9: expected to be kept, found it changed'

# The compiler's macros contradict the target: the warning names the option that settles it.
settled_by() {
    "${working[@]}" "$1" -e 'int f(int);' >out 2>err || true
    expect_equal "$(sed -n 's/^ccstate: warning: .*; give ccstate //p' err)" "$2"
}
settled_by "$gcc" ''
settled_by "$gcc -mfloat-abi=softfp" -mfloat-abi=softfp
settled_by "$gcc -fshort-enums -fsigned-char" $'-fsigned-char\n-fshort-enums'
settled_by aarch64-linux-gnu-gcc '-t aarch64-linux-gnu'
settled_by 'clang-22 --target=armv7a-linux-gnueabihf -mfpu=vfpv3-d16' '--compiler clang-22'

# Without -t the compiler gives the target.
expect_status 0 "$CCSTATE" conform --cc "$gcc -fshort-enums" --run qemu-arm -e 'enum e { A } f(enum e);'
expect_text out 'arm-linux-gnueabihf as gcc: 1 of 1 passed'

# A small compiler needs no more than standard C, and the header that -e names is found.
echo 'struct pair { int a, b; };' >pair.h
small=("${working[@]}" "$faulty small $gcc" --linker "$gcc -mthumb")
expect_status 0 "${small[@]}" -e $'#include "pair.h"\nstruct pair swap(struct pair);'
expect_text out '1 of 1 passed'
expect_status 0 "${small[@]}" --count 1
! grep -q pragma-pack out || fail "$(cat out)"

# What cannot run is no failed case.
expect_status 3 "${working[@]}" no-such-compiler
expect_text err "cannot compile with 'no-such-compiler'"
expect_status 3 "${target[@]}" --cc "$gcc" --run no-such-runner "${two[@]}"
expect_text err "cannot run a program with 'no-such-runner'"
expect_status 3 "${target[@]}" --cc "$gcc" --run true "${two[@]}"
expect_status 3 "${working[@]}" aarch64-linux-gnu-gcc "${two[@]}"
expect_text err 'cannot build the harness'
expect_text err '--linker names another'
expect_status 3 "${working[@]}" "$faulty refuse $gcc" -e 'void tail(int, ...);'
expect_text err 'no case was run'
expect_status 2 "${target[@]}"
for option in --count=x --seed=-1 -j=0 --without=nothing --what; do
    expect_status 2 "${working[@]}" "$gcc" "$option"
done

# A signal ends the run and its compiler, which holds the pipe open while it lives.
mkfifo hanging alive
for signal in INT TERM; do
    set -m # or a job in the background would ignore SIGINT
    HANGING=hanging "${working[@]}" "$faulty hang $gcc" "${two[@]}" --timeout 500 9>alive &
    set +m
    exec 8<alive
    cat hanging
    [ -n "$(ls tmp)" ] || fail 'TMPDIR is not used'
    kill "-$signal" $!
    status=0
    wait $! || status=$?
    expect_equal "$(kill -l "$status")" "$signal"
    timeout 100 cat <&8 || fail "the compiler outlived SIG$signal"
done
expect_equal "$(ls -A tmp)" ''
