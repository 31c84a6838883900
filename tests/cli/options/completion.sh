# shellcheck shell=bash
# Bash completion, --help and the manual all know the options of the tables.
source "$SOURCE/tests/support/script.sh"
# shellcheck source=completion/ccstate
source "$SOURCE/completion/ccstate"

# offers 'REPLY...' WORD...: completes the last word.
offers() {
    COMP_WORDS=("$CCSTATE" "${@:2}") COMP_CWORD=$(($# - 1))
    _ccstate "$CCSTATE" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true # a shell that completes has no errexit
    expect_equal "${COMPREPLY[*]}" "$1"
}

mkdir build
offers explain ex
offers --json explain --js
offers --json explain --why --js
offers aarch64_be-linux-gnu explain -t aarch64_
offers aarch64_be-linux-gnu stub --target = aarch64_
offers 'clang-20 clang-21 clang-22' diff --compiler clang-2
offers 'c c++' explain -x ''
offers build/ explain -p b
offers '' explain api
offers '' absent --

for command in $("$CCSTATE" --list-options | grep -v '^-'); do
    "$CCSTATE" "$command" --help >help
    # The page of explain has the options for input.
    cat "$SOURCE"/man/ccstate{,-explain,"-$command"}.1 2>/dev/null >manual || true
    expect_text manual "Cm $command"
    for name in $("$CCSTATE" "$command" --list-options | grep -oE '^--[a-z0-9-]+' | grep -vx -e --help); do
        expect_text help "$name"
        expect_text manual " ${name#-}"
    done
done
