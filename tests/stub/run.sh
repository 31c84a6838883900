#!/usr/bin/env bash
# Runs call stubs, entry stubs and trampolines against compiled code on every ABI, and compares their
# machine code and unwind tables with what GNU as and LLVM make of their assembly.
#
# STUB_COUNT random signatures from STUB_SEED follow the edge cases. STUB_COMPILERS=all adds Clang
# where GCC is the platform's compiler. STUB_ONLY is a pattern for the configurations to run.
#
# A family has stub_watch.S, stub_watch.h and stubs.sh in tests/targets/FAMILY. The last defines
# more_stubs_FAMILY, which calls `run` and `assemble` for other cores and flags, and
# prepare_stubs_FAMILY, which may change these:
#   core_flags    for both assemblers; at first the flags of the stubs
#   gnu_flags     for GNU as alone
#   link_flags    for linking the assembled stubs
#   check_text    a command that checks stubs.s
#   native_table  a command that prints an object's words that native.bin must equal
# shellcheck source=tests/support/script.sh
source "$SOURCE/tests/support/script.sh"
# shellcheck source=tests/support/abis.sh
source "$SOURCE/tests/support/abis.sh"
need "${ABI_TOOLS[@]}" llvm-objcopy-22 llvm-dwarfdump-22 llvm-objdump-22

data=$SOURCE/tests/stub/data
count=${STUB_COUNT:-12}
configuration=
failed=()

is_elf() {
    [[ $abi_triple != *-apple-* && $abi_triple != *-windows-* ]]
}

print_words() {
    od -An -v -tx1 -w4 "$1" | tr -d ' '
}

# section_bytes OBJECT SECTION: in hex, four to a line.
section_bytes() {
    llvm-objdump-22 --full-contents "--section=$2" "$1" |
        sed -nE 's/^ [0-9a-f]+ (.{35})  .*/\1/p' | tr -s ' \n' '\n'
}

# unwind_rows FILE: the rules at each address where they change.
unwind_rows() {
    llvm-dwarfdump-22 --debug-frame "$1" | sed -nE 's/.* FDE .*(pc=.*)/\1/p; /^  0x/p'
}

# expect_same_code OBJECT: only linking gives BE-8 code its byte order, and some branches their
# offsets.
expect_same_code() {
    local object=$1 section=.text size
    [[ $abi_triple != *-apple-* ]] || section=__TEXT,__text
    if is_elf; then
        "$ABI_LINKER" "${link_flags[@]}" --image-base=0 -Ttext=0 --no-check-sections -e call_0 \
            -o linked "$object"
        object=linked
    fi
    llvm-objcopy-22 --dump-section "$section=assembled.bin" "$object" copy
    size=$(wc -c <stubs.bin)
    cmp -n "$size" stubs.bin assembled.bin || fail "$configuration: $1 differs"
    # An assembler may pad the section.
    (($(wc -c <assembled.bin) < size + 16)) || fail "$configuration: $1 is longer"
    [ -z "$native_table" ] || diff <("$native_table" "$1") <(print_words native.bin) ||
        fail "$configuration: the unwind records of $1 differ"
}

expect_same_frames() {
    printf '.section .eh_frame\n.incbin "frames.bin"\n' |
        "$ABI_CLANG" "--target=$abi_triple" -c -x assembler -o frames.o -
    unwind_rows linked >assembled.rows
    expect_text assembled.rows CFA=
    unwind_rows frames.o | diff assembled.rows - || fail "$configuration: the frames differ"
}

check_assembly() {
    local flags=("${core_flags[@]}" '-Wa,--fatal-warnings' -c stubs.s)
    "$ABI_CLANG" "--target=$abi_triple" -Wno-unused-command-line-argument "${flags[@]}" -o llvm.o
    expect_same_code llvm.o
    ! is_elf || expect_same_frames
    [ "$abi_compiler" = gcc ] || return 0
    "${abi_cc[0]}" "${gnu_flags[@]}" "${flags[@]}" -o gnu.o
    expect_same_code gnu.o
}

# prepare ABI COMPILER 'FLAGS OF THE PROGRAM' [FLAG OF THE STUBS]...
prepare() {
    local flags
    configuration=$*
    # shellcheck disable=SC2053
    [[ $configuration == ${STUB_ONLY:-*} ]] || return 1
    use_abi "$1" "$2"
    stub_flags=("${abi_flags[@]}" "${@:4}")
    read -ra flags <<<"$3"
    use_abi "$1" "$2" "${flags[@]}"
    core_flags=("${stub_flags[@]}") gnu_flags=() link_flags=() check_text=true native_table=
    "prepare_stubs_$abi_family"
}

generate() {
    "$BUILD/tests/stub/cases" "${STUB_SEED:-1}" "$count" -t "$abi_triple" \
        --compiler "$abi_compiler" "${stub_flags[@]}"
    check_assembly
    "$check_text"
}

run() {
    prepare "$@" || return 0
    generate
    local family=$SOURCE/tests/targets/$abi_family status=0
    if is_elf; then
        abi_compile watch.o "$family/stub_watch.S"
    else
        "$ABI_CLANG" "${abi_elf_flags[@]}" -c -o watch.o "$family/stub_watch.S"
    fi
    [ "$abi_compiler" = gcc ] || abi_cc+=(-Xclang -fexperimental-max-bitint-width=1024)
    abi_build program -O1 -w -Wno-psabi "-I$data" "-I$family" "-I$SOURCE/include" cases.c \
        "$data"/{runner.c,blobs.s} watch.o
    "${abi_run[@]}" ./program >out 2>&1 || status=$?
    echo "ran $configuration"
    head -n 20 out | grep -vx 'all right' || true
    grep -f <(sed -n 's|^\(c[0-9]*_:\).*|^// \1|p' out) cases.c || true
    if ((status != 0)) || ! grep -qx 'all right' out; then
        failed+=("$configuration (exit $status)")
    elif (($(grep -c skipped out) > (count + 9) / 10)); then
        failed+=("$configuration (too many skipped)")
    fi
}

assemble() {
    prepare "$@" || return 0
    generate
    echo "assembled $configuration"
}

families=("$SOURCE"/tests/targets/*/stubs.sh)
for file in "${families[@]}"; do
    # shellcheck source=/dev/null
    source "$file"
done

for abi in "${ABIS[@]}"; do
    for compiler in $(abi_compilers "$abi"); do
        run "$abi" "$compiler" ''
        [ "${STUB_COMPILERS:-}" = all ] || break
    done
done
for file in "${families[@]}"; do
    "more_stubs_$(basename "${file%/*}")"
done

((${#failed[@]} == 0)) || fail "$(printf '\n%s' "${failed[@]}")"
