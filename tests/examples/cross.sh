#!/usr/bin/env bash
# The library and examples/backend.c, built for other machines with no generated header, give the
# answers that they give here, and examples/ffi.c runs there. MIPS is 32-bit and big-endian.
# CROSS_HOSTS names other machines, and CROSS_CASES widens the run.
source "$SOURCE/tests/support/script.sh"

cases=${CROSS_CASES:-20}
"$BUILD/tests/examples/answers" "$cases" >wanted
for topic in call reasons call_stub entry_stub va_start va_arg tail frame moves flags constant \
    branch neon sve; do
    echo "$topic: $(grep -c "^$topic ok" wanted) answers"
    grep -q "^$topic ok" wanted || fail "no answer on $topic"
done

example=(armeb-linux-gnueabihf swap:wdd:cba grow:lf:abababababab)
"$BUILD/examples/backend" "${example[@]}" >>wanted

mapfile -t library < <(grep -rL --include='*.c' '^int main' "$SOURCE/lib")
for host in ${CROSS_HOSTS:-mips-linux-gnu arm-linux-gnueabihf aarch64-linux-gnu}; do
    cc=("$host-gcc" -std=c11 -static "-I$SOURCE"/{include,lib,cli,tests} -D_XOPEN_SOURCE=700)
    qemu=qemu-${host%%-*}
    need "${cc[0]}" "$qemu"
    "${cc[@]}" -nostdlib -r -o library.o "${library[@]}"
    "${cc[@]}" -o answers "$SOURCE"/{tests/examples/answers.c,cli/conform/cases/*.c} library.o
    "${cc[@]}" -o backend "$SOURCE/examples/backend.c" library.o
    { "$qemu" ./answers "$cases" && "$qemu" ./backend "${example[@]}"; } >got
    diff wanted got >differences || fail "$host answers otherwise:"$'\n'"$(head -c 4000 differences)"

    "${cc[@]}" -o ffi "$SOURCE/examples/ffi.c" library.o
    expect_status 0 "$qemu" ./ffi
    expect_equal "$(cat out)" 'quotient 1428571428, remainder 4, ratio 3.14
-9 -1 2 3 4 15
15 4 3 2 -1 -9'
done
