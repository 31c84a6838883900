# shellcheck shell=bash disable=SC2034
# Installs the package under ./stage, and points PATH, pkg-config and the loader at it alone.
# Sets bindir, includedir, libdir and mandir. The build may have either kind of library, or both.
# shellcheck source=tests/support/script.sh
source "$SOURCE/tests/support/script.sh"

# Libtool links again in the build folder as it installs, so tests take turns.
staged_make() {
    expect_status 0 env -u MAKEFLAGS flock "$BUILD/Makefile" make -s -C "$BUILD" DESTDIR="$scratch/stage" "$1"
}

# directory_of PATH_END: the directory that holds the staged file with this ending.
directory_of() {
    local file
    file=$(find "$scratch/stage" -path "*/$1")
    [ -n "$file" ] || fail "$1 is not installed"
    echo "${file%/"$1"}"
}

staged_make install
bindir=$(directory_of bin/ccstate)/bin
includedir=$(directory_of ccstate/ccstate.h)
libdir=$(directory_of libccstate.la)
mandir=$(directory_of man7/ccstate.7)
PKG_CONFIG_LIBDIR=$(directory_of ccstate.pc)
export PATH=$bindir:$PATH LD_LIBRARY_PATH=$libdir PKG_CONFIG_LIBDIR PKG_CONFIG_PATH=
export PKG_CONFIG_SYSROOT_DIR=$scratch/stage
export PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1

read -ra compile <<<"$CC $CFLAGS -Wall -Wextra -Werror $(pkg-config --cflags ccstate)"
read -ra libraries <<<"$(pkg-config --libs ccstate-ffi)"

# expect_printed FILE: the file `printed` has that text, in which a line of "..." stands for any.
expect_printed() {
    local pattern
    pattern=$(sed 's/[][*?\\()|]/\\&/g; s/^ *\.\.\.$/*/' "$1")
    # shellcheck disable=SC2053 # it is meant as a pattern
    [[ $(<printed) == $pattern ]] || fail "$1 is not what is printed:"$'\n'"$(diff "$1" printed)"
}

# run_example NAME.c: builds and runs it. If there is a NAME.out, that is what it must print.
run_example() {
    expect_status 0 "${compile[@]}" -std=c11 -o example "$1" "${libraries[@]}"
    echo "$1"
    ./example >printed || fail "$1 exits with $?"
    [ ! -f "${1%.c}.out" ] || expect_printed "${1%.c}.out"
}
