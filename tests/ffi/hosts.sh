#!/usr/bin/env bash
# On each family: random signatures against compiled C, unwinding, GDB's backtrace and the example.
# FFI_HOSTS names other machines, and FFI_CASES widens the run.
source "$SOURCE/tests/support/script.sh"
source "$SOURCE/tests/support/hosts.sh"
need gdb-multiarch
data=$SOURCE/tests/ffi/data
native=$(gcc -dumpmachine)

random_calls() {
    local extra=()
    [ "$host" != "$native" ] || extra=(-DSTAND_IN "$SOURCE"/ffi/libffi/*.c)
    "$BUILD/tests/ffi/random_calls" "${FFI_CASES:-40}" -t "$host" --compiler gcc >cases.c
    "${host_cc[@]}" -w -I"$data" -DCOMPILED -o random_calls cases.c ffi.o "${extra[@]}" \
        "$SOURCE"/{tests/ffi/random_calls.c,cli/conform/cases/*.c}
    "${host_run[@]}" ./random_calls || fail "$host: exit $?"
}

unwinding() {
    "${host_cc[@]}" -O1 -g -fexceptions -o through "$data/through.c" ffi.o
    expect_status 0 "${host_run[@]}" ./through
    case $host in "$native" | arm*hf | aarch64*) # the machines whose g++ is installed for the tests
        need "$host-g++"
        "$host-g++" -O2 "-I$SOURCE/include" -o thrower -x c++ "$data/through.c" -x none ffi.o
        expect_status 0 "${host_run[@]}" ./thrower
        ;;
    esac
}

debugger() {
    local start=(-ex 'break handler' -ex run)
    if [ "$host" != "$native" ]; then
        rm -f socket
        "${host_run[@]}" -g socket ./through &
        until [ -S socket ] || ! kill -0 $!; do sleep 0.05; done
        start=(-ex "set sysroot /usr/$host" -ex 'target remote socket' -ex 'break handler' -ex continue)
    fi
    expect_status 0 gdb-multiarch -nx -batch -iex 'set debuginfod enabled off' "${start[@]}" \
        -ex backtrace -ex kill ./through
    wait
    expect_equal "$(sed -nE 's/^#[0-9]+ +(0x[0-9a-f]+ in )?([^ ]+) .*/\2/p' out | grep -v run_binding | xargs)" \
        'handler ccs_ffi_stub ccs_ffi_stub outer main'
}

example() {
    "${host_cc[@]}" -static -o example "$SOURCE/examples/ffi.c" ffi.o
    expect_status 0 "${host_run[@]}" ./example
    expect_equal "$(cat out)" 'quotient 1428571428, remainder 4, ratio 3.14
-9 -1 2 3 4 15
15 4 3 2 -1 -9'
}

usual=({x86_64,aarch64,riscv64,mips}-linux-gnu arm-linux-gnueabihf)
for host in ${FFI_HOSTS:-${usual[*]}}; do
    echo "$host"
    use_host "$host"
    "${host_cc[@]}" -std=c11 -funwind-tables -Wall -Wextra -Wconversion -Werror -fPIC -nostdlib -r \
        -o ffi.o "$SOURCE"/ffi/*.c "$host_library"
    random_calls
    unwinding
    debugger
    example
done
