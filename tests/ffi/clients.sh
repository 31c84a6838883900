#!/usr/bin/env bash
# Debian's CPython, cffi and GObject do on the stand-in what they do on libffi.
source "$SOURCE/tests/support/script.sh"
source "$SOURCE/tests/support/hosts.sh"
python=/usr/bin/python3
need "$python"
if ! "$python" -c 'import cffi, gi, test.test_ctypes' 2>/dev/null; then
    echo "SKIP: $python lacks cffi, gi or its test suite"
    exit 77
fi

stand_in=$BUILD/ffi/libffi/.libs
if [ ! -f "$stand_in/libffi.so.8" ] || [[ $CFLAGS == *-fsanitize* ]]; then
    stand_in=$scratch
    use_host "$(gcc -dumpmachine)"
    "${host_cc[@]}" -O1 -shared -fPIC -fvisibility=hidden -o libffi.so.8 "$SOURCE"/ffi/{,libffi/}*.c \
        "$host_library" "-Wl,--version-script=$SOURCE/ffi/libffi/libffi.map"
fi

exports() {
    nm -D --defined-only "$1" | awk '$3 ~ /^ffi_/ { print $3 }' | sort
}
exports "$(gcc -print-file-name=libffi.so)" | grep -v '_go\|java\|prep_raw\|raw_call\|ptrarray' |
    diff -u - <(exports "$stand_in/libffi.so.8") || fail "the names or versions are not libffi's"

export PYTHONDONTWRITEBYTECODE=1
ctypes_results() {
    expect_status 0 "$python" -m unittest test.test_ctypes
    sed -n 's/^\(Ran [0-9]* tests\).*/\1/p; /^OK/p' err
}
wanted=$(ctypes_results)
export LD_LIBRARY_PATH=$stand_in
expect_equal "$(ctypes_results)" "$wanted"
echo "$wanted"
expect_status 0 "$python" "$SOURCE/tests/ffi/data/clients.py"
expect_equal "$(cat out)" "$(realpath "$stand_in/libffi.so.8")"
