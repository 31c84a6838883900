# shellcheck shell=bash disable=SC2034
# How to build a hosted program with the library for another Linux machine, and run it here.

# use_host TRIPLE: sets the arrays host_cc and host_run, and host_library, an object that holds the
# whole library. That is built from the single file, once for all tests.
use_host() {
    host_cc=("$1-gcc" "-I$SOURCE"/{include,cli,tests} -Wno-psabi)
    host_run=("qemu-${1%%-*}" -L "/usr/$1")
    [ "$1" != "$(gcc -dumpmachine)" ] || host_run=(env)
    need "${host_cc[0]}" "${host_run[0]}"

    local folder=$BUILD/tests/hosts/$1
    host_library=$folder/ccstate.o
    mkdir -p "$folder"
    (
        flock 9
        if [ ! -f "$host_library" ] ||
            [ -n "$(find "$SOURCE"/{lib,include} -type f -newer "$host_library")" ]; then
            "$SOURCE/scripts/amalgamate" "$folder"
            "${host_cc[0]}" -std=c11 -fPIC -c -o "$host_library" "$folder/ccstate.c"
        fi
    ) 9>"$folder/lock"
}
