#!/usr/bin/env bash
# Runs call stubs and entry stubs against compiled code on all 20 ABIs, and compares their machine
# code with what GNU as and LLVM make of their assembly.
#
# STUB_COUNT random signatures from STUB_SEED follow the edge cases. STUB_COMPILERS=all adds Clang
# where GCC is the platform's compiler. STUB_ONLY is a pattern for the configurations to run.
# shellcheck source=tests/support/script.sh
source "$SOURCE/tests/support/script.sh"
# shellcheck source=tests/support/abis.sh
source "$SOURCE/tests/support/abis.sh"
need "$ABI_CLANG" "$ABI_LINKER" llvm-objcopy-22 qemu-aarch64 aarch64-linux-gnu-gcc

data=$SOURCE/tests/stub/data
count=${STUB_COUNT:-12}
configuration=
failed=()

# expect_same_code OBJECT: only linking gives BE-8 code its byte order, and MIPS release 6 code
# its branch offsets.
expect_same_code() {
    local object=$1 section=.text size
    [[ $abi_triple != *-apple-* ]] || section=__TEXT,__text
    if [[ $abi_triple == armeb-* && $configuration != *-march=armv[45]* ]]; then
        "$ABI_LINKER" --be8 -e call_0 -o linked "$object"
        object=linked
    elif [[ $configuration == *r6 ]]; then
        "$ABI_LINKER" -e call_0 -o linked "$object"
        object=linked
    fi
    llvm-objcopy-22 --dump-section "$section=assembled.bin" "$object" copy
    size=$(wc -c <stubs.bin)
    cmp -n "$size" stubs.bin assembled.bin || fail "$configuration: $1 differs"
    # An assembler may pad the section.
    (($(wc -c <assembled.bin) < size + 16)) || fail "$configuration: $1 is longer"
}

# check_assembly FLAG...: the FLAGs choose the core.
check_assembly() {
    local core=("$@")
    [[ $abi_family != arm || $* == *-march=* ]] || core+=(-march=armv7-a -mfpu=vfpv3)
    "$ABI_CLANG" "--target=$abi_triple" "${core[@]}" -Wa,--fatal-warnings -c -o llvm.o stubs.s
    expect_same_code llvm.o
    [ "$abi_compiler" = gcc ] || return 0
    [[ $abi_triple != armeb-* ]] || core+=(-mbig-endian)
    [[ $abi_triple != aarch64_be-* ]] || core+=(-mbig-endian)
    [[ $abi_triple != *n32 ]] || core+=(-mabi=n32)
    "${abi_cc[0]}" "${core[@]}" -Wa,--fatal-warnings -c -o gnu.o stubs.s
    expect_same_code gnu.o
}

# The emulator has no load delay, so the code is read: only a nop, or the load of a double's other
# half, may follow a load.
check_load_delays() {
    awk 'loaded && $1 != "nop" && !(loaded == "lwc1" && $1 == "lwc1") { exit 1 }
        { loaded = $1 ~ /^l(bu?|hu?|w|wc1)$/ ? $1 : "" }' \
        <(grep -v '^\s*\.' stubs.s) || fail "$configuration: a delay slot is in use"
}

# prepare ABI COMPILER 'FLAGS OF THE PROGRAM' [FLAG OF THE STUBS]...
prepare() {
    local flags
    configuration=$*
    # shellcheck disable=SC2053
    [[ $configuration == ${STUB_ONLY:-*} ]] || return 1
    read -ra flags <<<"$3"
    use_abi "$1" "$2" "${flags[@]}"
    stub_flags=("${@:4}")
    [[ $1 != *+soft ]] || stub_flags+=(-msoft-float)
}

generate() {
    "$BUILD/tests/stub/cases" "${STUB_SEED:-1}" "$count" -t "$abi_triple" \
        --compiler "$abi_compiler" "${stub_flags[@]}"
    check_assembly "${stub_flags[@]}"
    [[ $configuration != *mips1* ]] || check_load_delays
}

run() {
    prepare "$@" || return 0
    generate
    [ "$abi_compiler" = gcc ] || abi_cc+=(-Xclang -fexperimental-max-bitint-width=1024)
    abi_build program -O1 -w -Wno-psabi "-I$data" cases.c "$data"/{runner.c,blobs.s} \
        "$data/watch-$abi_family".?
    local status=0
    "${abi_run[@]}" ./program >out 2>&1 || status=$?
    echo "ran $configuration"
    head -n 20 out | grep -vx 'all right' || true
    grep -f <(sed -n 's|^\(c[0-9]*_:\).*|^// \1|p' out) cases.c || true
    if ((status != 0)) || ! grep -qx 'all right' out; then
        failed+=("$configuration (exit $status)")
    elif (($(grep -c skipped out) > count / 10)); then
        failed+=("$configuration (too many skipped)")
    fi
}

assemble() {
    prepare "$@" || return 0
    generate
    echo "assembled $configuration"
}

for abi in "${ABIS[@]}"; do
    for compiler in $(abi_compilers "$abi"); do
        run "$abi" "$compiler" ''
        [ "${STUB_COMPILERS:-}" = all ] || break
    done
done

# Stubs in one ARM state between callers and callees in the other. The emulated core runs them all,
# and the assemblers see that they keep to their own.
run arm-linux-gnueabihf gcc -mthumb -marm -march=armv7-a -mfpu=vfpv3
run arm-linux-gnueabi gcc -mthumb -march=armv4t
run arm-linux-gnueabihf gcc '' -mthumb -march=armv7e-m -mfpu=fpv4-sp-d16
run arm-linux-gnueabi gcc '' -mthumb -march=armv6-m
run armeb-linux-gnueabi gcc '' -mthumb -march=armv6-m
assemble armeb-linux-gnueabi gcc '' -march=armv5te
assemble arm-linux-gnueabi gcc '' -mthumb -march=armv8-m.base
run mipsel-linux-gnu gcc -march=mips32r6 -march=mips32r6
run mips64-linux-gnuabi64 gcc -march=mips64r6 -march=mips64r6
run mips-linux-gnu gcc '-march=mips1 -mfp32' -march=mips1 -mfp32
run mipsel-linux-gnu gcc '-march=mips1 -mfp32' -march=mips1 -mfp32
assemble mips-linux-gnu gcc '' -march=mips2
assemble mips64el-linux-gnuabi64 gcc '' -march=mips3

((${#failed[@]} == 0)) || fail "$(printf '\n%s' "${failed[@]}")"
