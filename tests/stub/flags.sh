#!/usr/bin/env bash
# A stub obeys each flag and attribute that asks something of code, or is refused by its name.
# shellcheck source=tests/support/script.sh
source "$SOURCE/tests/support/script.sh"
# shellcheck source=tests/support/abis.sh
source "$SOURCE/tests/support/abis.sh"
need "${ABI_TOOLS[@]}" llvm-readelf-22 arm-none-eabi-gcc
ulimit -c 0

# write_stubs OPTION...: both stubs of `add`, in two files.
write_stubs() {
    "$CCSTATE" stub "$@" -e 'int add(int, int);' >calls.s
    "$CCSTATE" stub "$@" --entry -e 'int add(int, int);' >entries.s
}

# build FLAG...: for the ABI in use.
build() {
    abi_build program -O1 "-I$SOURCE/include" "$@" "$SOURCE/tests/stub/data/protected.c" \
        calls.s entries.s
    llvm-readelf-22 --wide --notes --segments --symbols program >facts
}

expect_signal() {
    local status=0
    ("${abi_run[@]}" ./program; exit) 2>/dev/null || status=$?
    ((status > 128)) || fail "$1: exit $status"
}

# The note has the loader map the code with PROT_BTI, under which a stub without a pad dies.
use_abi aarch64-linux-gnu gcc -mbranch-protection=standard
write_stubs "${abi_target[@]}"
build
expect_text facts 'aarch64 feature: BTI, PAC'
"${abi_run[@]}" ./program
write_stubs -t aarch64-linux-gnu
abi_link_flags=(-z force-bti)
build 2>/dev/null
expect_signal 'a stub without a landing pad'

use_abi aarch64-linux-gnu clang -mbranch-protection=standard
write_stubs "${abi_target[@]}"
build
expect_text facts 'aarch64 feature: BTI, PAC, GCS'

# The linker keeps the note only if every object has it. No emulator checks x86-64's pads.
use_abi x86_64-linux-gnu gcc -fcf-protection
write_stubs "${abi_target[@]}"
build
expect_text facts 'x86 feature: IBT, SHSTK'
"${abi_run[@]}" ./program
expect_equal "$(cat calls.s entries.s | grep -A2 '^ccs_.*:' | grep -c endbr64)" 2
write_stubs -t x86_64-linux-gnu -fcf-protection=return
build
expect_text facts 'x86 feature: SHSTK'

# arm64e code runs under Linux here. A plain stub cannot call a signed pointer.
use_abi arm64-apple-darwin clang
write_stubs -t arm64e-apple-darwin
"$ABI_CLANG" --target=arm64e-apple-darwin -Wa,--fatal-warnings -c entries.s
expect_text entries.s 'hint #27'
sed -i '/pushsection/,/popsection/d' entries.s # respelt, it would not give way to the definition
build -DSIGNED
"${abi_run[@]}" ./program
write_stubs -t arm64-apple-darwin
sed -i '/pushsection/,/popsection/d' entries.s
build -DSIGNED
expect_signal 'a stub that does not authenticate'

# Execute-only code holds no data, and its segment is not readable.
for options in 'arm-linux-gnueabi -mthumb -march=armv7-m' 'arm-linux-gnueabi -mthumb -march=armv6-m' \
    'arm-linux-gnueabi -marm -march=armv7-a' aarch64-linux-gnu; do
    read -ra options <<<"$options"
    use_abi "${options[0]}" clang "${options[@]:1}" -mexecute-only
    [[ ${options[*]} != *-m ]] || abi_cc+=(-mfpu=none)
    write_stubs "${abi_target[@]}"
    ! grep -E '^\s*\.(long|quad|space)' entries.s || fail "${options[*]}: data in the code"
    build
    grep -qE 'LOAD .* 0x[0-9a-f]+ +E 0x' facts || fail "${options[*]}: the code is readable"
    ! grep -E 'LOAD .* R E' facts || fail "${options[*]}: some code is readable"
    "${abi_run[@]}" ./program
done
use_abi x86_64-linux-gnu clang
write_stubs -t x86_64-unknown-openbsd
! grep -E '^\s*\.(long|quad|space)' <(sed '/note.gnu.property/,/popsection/d' entries.s) ||
    fail 'OpenBSD: data in the code'
build
"${abi_run[@]}" ./program
for core in cortex-m0 cortex-m4; do
    write_stubs -t arm-none-eabi "-mcpu=$core" -mpure-code
    arm-none-eabi-gcc -Wa,--fatal-warnings -c entries.s
    llvm-readelf-22 --wide --sections entries.o | grep -q 'text.ccs_entry_add .* AXy' ||
        fail "$core: the section is not pure code"
done

use_abi mips-linux-gnu gcc
write_stubs "${abi_target[@]}" -fvisibility=hidden -ffunction-sections
abi_compile calls.o calls.s
llvm-readelf-22 --wide --sections --symbols calls.o >facts
expect_text facts .text.ccs_call_add
grep -q 'GLOBAL HIDDEN .* ccs_call_add' facts || fail 'the stub is not hidden'

# Standard code calls, and is called by, MIPS16 code.
use_abi mips-linux-gnu gcc -msoft-float
write_stubs "${abi_target[@]}" -mips16
abi_compile mips16.o "$SOURCE/tests/stub/data/protected.c" -O1 "-I$SOURCE/include" -mips16
ABI_LINKER=mips-linux-gnu-ld abi_build program mips16.o calls.s entries.s
"${abi_run[@]}" ./program

# refused CAUSE DECLARATION OPTION...
refused() {
    local entry
    for entry in '' --entry; do
        expect_status 1 "$CCSTATE" stub "${@:3}" $entry -e "$2"
        expect_text err "$1"
        ! grep ccs_ out || fail "$1: a stub was written"
    done
}

plain='float f(float);'
refused -mharden-sls "$plain" -t aarch64-linux-gnu -mharden-sls=all
refused -fsanitize=kcfi "$plain" -t aarch64-linux-gnu --compiler clang -fsanitize=kcfi
refused -ffixed- "$plain" -t aarch64-linux-gnu -ffixed-x10
refused -ffixed- "$plain" -t arm-linux-gnueabi -ffixed-r7
refused -mbranch-protection "$plain" -t arm-none-eabi --compiler clang -mcpu=cortex-m55 \
    -mbranch-protection=standard
for flag in -mindirect-branch=thunk -mfunction-return=thunk -mindirect-branch-register \
    -mstackrealign -fzero-call-used-regs=used; do
    refused "$flag" "$plain" -t x86_64-linux-gnu "$flag"
done
refused force_align_arg_pointer "__attribute__((force_align_arg_pointer)) $plain" -t x86_64-linux-gnu
refused -mmicromips "$plain" -t mips-linux-gnu -mmicromips
write_stubs -t aarch64-linux-gnu -ffixed-x18
write_stubs -t arm-linux-gnueabi -ffixed-r9

# newlib-nano's printf lacks these conversions, and prints their letters.
! grep -rnE '%[-+#0-9.]*(ll|hh|z|j|t)[diuxX]|PRI[diuxX](64|MAX|PTR)' "$SOURCE/lib" ||
    fail 'a conversion that newlib-nano lacks'
