# shellcheck shell=bash
# Sourced by the scripts that build, test and measure.

# need_packages PACKAGE...: installs those Debian packages that are missing. Root is needed only
# then. On other systems it names them and carries on, as they may be there under other names.
need_packages() {
    if ! command -v dpkg-query >/dev/null; then
        printf 'This needs what Debian 12 calls: %s\n' "$*" >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        if [ "$(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
            missing+=("$package")
        fi
    done
    if [ ${#missing[@]} = 0 ]; then
        return
    fi
    if [ "$(id -u)" != 0 ]; then
        as_root=(sudo)
    fi
    printf 'Installing %s\n' "${missing[*]}" >&2
    if ! { "${as_root[@]}" apt-get -qq update &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null; } >&2; then
        printf 'Could not install them. As root, run: apt-get install %s\n' "${missing[*]}" >&2
        return 1
    fi
}

need_build_packages() {
    need_packages gcc libc6-dev make autoconf automake libtool pkg-config libjansson-dev \
        libclang-19-dev libclang-common-19-dev "$@"
}

# build_in DIRECTORY [CONFIGURE ARGUMENT]...: run from the checkout. Configures once, then makes.
build_in() {
    local directory=$1 source=$PWD
    shift
    if [ ! -x configure ]; then
        autoreconf -i 2>&1 | { grep -v 'installing\|copying\|putting' || true; } >&2
    fi
    mkdir -p "$directory"
    if [ ! -f "$directory/Makefile" ]; then
        (cd "$directory" && "$source/configure" --quiet "$@") >&2
    fi
    make -s -C "$directory" -j "$(getconf _NPROCESSORS_ONLN)" LIBTOOLFLAGS=--silent >&2
}
