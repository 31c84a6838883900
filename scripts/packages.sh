# shellcheck shell=bash
# Sourced by the scripts that build, test and measure.

# shellcheck disable=SC2034 # for the scripts that source this
SANITIZED='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all'

# apt_install PACKAGE...: as root. Debian 12 has Clang 22 only in its security suite, which a minimal
# system may not list; that is then taken from beside the main mirror, for this call alone.
apt_install() {
    local options=(-qq) mirror sources
    apt-get -qq update || return
    if ! apt-get --simulate install "$@" >/dev/null 2>&1; then
        # shellcheck disable=SC2016 # apt's own variable
        mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' | sed -n 1p)
        if [ -n "$mirror" ]; then
            sources=$(mktemp --suffix=.list)
            # shellcheck disable=SC2064 # it is local
            trap "rm -f '$sources'" EXIT
            cat /etc/apt/sources.list >"$sources" 2>/dev/null
            echo "deb ${mirror%/}-security bookworm-security main" >>"$sources"
            options+=(-o "Dir::Etc::SourceList=$sources")
            apt-get "${options[@]}" update || return
        fi
    fi
    DEBIAN_FRONTEND=noninteractive apt-get "${options[@]}" install --no-install-recommends "$@"
}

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
    if ! "${as_root[@]}" bash -c "$(declare -f apt_install); apt_install \"\$@\"" - "${missing[@]}" \
        >/dev/null; then
        printf 'Could not install them. As root, run: apt-get install %s\n' "${missing[*]}" >&2
        return 1
    fi
}

need_build_packages() {
    need_packages gcc libc6-dev make autoconf automake libtool pkg-config libjansson-dev \
        libglib2.0-dev libdw-dev libclang-19-dev libclang-common-19-dev "$@"
}

# build_in DIRECTORY [CONFIGURE ARGUMENT]...: run from the checkout. Configures once, then makes.
build_in() {
    local directory=$1 source=$PWD
    shift
    if [ ! -x configure ]; then
        mkdir -p build-aux
        autoreconf -i 2>&1 | { grep -v 'installing\|copying\|putting' || true; } >&2
    fi
    mkdir -p "$directory"
    if [ ! -f "$directory/Makefile" ]; then
        (cd "$directory" && "$source/configure" --quiet "$@") >&2
    fi
    make -s -C "$directory" -j "$(getconf _NPROCESSORS_ONLN)" LIBTOOLFLAGS=--silent >&2
}
