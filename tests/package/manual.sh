#!/usr/bin/env bash
# The examples of the README, the docs and the man pages run, and print what those say.
# shellcheck source=tests/package/stage.sh
source "$SOURCE/tests/package/stage.sh"
need jq aarch64-linux-gnu-gcc arm-none-eabi-gcc
shopt -s nullglob

for page in "$SOURCE"/{README.md,docs/*.md,man/*.[1-8]}; do
    awk -v name="${page##*/}" -f "$SOURCE/tests/package/data/examples.awk" "$page"
    [[ $page != *.3 ]] || [ -f "${page##*/}_1.c" ] || fail "${page##*/} has no example"
done

# The docs may sketch; what the README shows is a whole program, or lines of one in examples/.
sed 's/^ *//' "$SOURCE"/examples/*.c >known_lines
for example in *.c; do
    if grep -q '\bmain(' "$example"; then
        run_example "$example"
    elif [[ $example != *.md_* ]]; then
        expect_status 0 "${compile[@]}" -std=c11 -fsyntax-only "$example"
    elif [[ $example == README* ]] && sed 's/^ *//' "$example" | grep -vxFf known_lines; then
        fail "$example has those lines, which no program in examples/ has"
    fi
done

# The commands run where a reader would: beside the files that they name.
mkdir -p reader/{scripts,include,build}
ln -s "$SOURCE/examples" reader/examples
ln -s "$bindir/ccstate" reader/scripts/run
cp "$SOURCE/tests/package/data/api.h" reader/api.h
cp reader/api.h reader/callbacks.h
cp reader/api.h reader/include
jq -n --arg directory "$PWD/reader" '[{$directory, file: "main.c", command: "cc -c main.c"}]' \
    >reader/build/compile_commands.json
echo 'int main(void) { return 0; }' >reader/main.c
# as_reader FILE [OPTION OF BASH]
as_reader() {
    # shellcheck disable=SC2016 # for the inner shell
    (cd reader && bash "${@:2}" -c 'cc() { command $CC $CFLAGS "$@"; }; source "$0"' "../$1")
}

for example in *.sh; do
    # These take minutes, other compilers or a project to build.
    if grep -q 'ccstate conform\|^make \|scripts/\(test\|campaign\)\|bench/' "$example"; then
        continue
    fi
    echo "$example"
    if [ -f "${example%.sh}.out" ]; then
        as_reader "$example" >printed 2>&1 || true
        expect_printed "${example%.sh}.out"
    elif ! as_reader "$example" -eo pipefail >printed 2>complaints; then
        # Only `ccstate diff` fails without a complaint, and that is its answer.
        [ ! -s complaints ] || fail "$(cat "$example" complaints)"
    fi
done </dev/null
