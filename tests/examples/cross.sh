#!/usr/bin/env bash
# The library and examples/backend.c, built for other machines with no generated header, give the
# answers that they give here. MIPS is 32-bit and big-endian.
# CROSS_HOSTS names other machines, and CROSS_CASES widens the run.
source "$SOURCE/tests/support/script.sh"
source "$SOURCE/tests/support/hosts.sh"

cases=${CROSS_CASES:-20}
"$BUILD/tests/examples/answers" "$cases" >wanted
for topic in call reasons call_stub entry_stub va_start va_arg tail frame moves flags constant \
    branch neon sve; do
    echo "$topic: $(grep -c "^$topic ok" wanted) answers"
    grep -q "^$topic ok" wanted || fail "no answer on $topic"
done

example=(armeb-linux-gnueabihf swap:wdd:cba grow:lf:abababababab)
"$BUILD/examples/backend" "${example[@]}" >>wanted

for host in ${CROSS_HOSTS:-mips-linux-gnu arm-linux-gnueabihf aarch64-linux-gnu}; do
    use_host "$host"
    "${host_cc[@]}" -o answers "$SOURCE"/{tests/examples/answers.c,cli/conform/cases/*.c} "$host_library"
    "${host_cc[@]}" -o backend "$SOURCE/examples/backend.c" "$host_library"
    { "${host_run[@]}" ./answers "$cases" && "${host_run[@]}" ./backend "${example[@]}"; } >got
    diff wanted got >differences || fail "$host answers otherwise:"$'\n'"$(head -c 4000 differences)"
done
