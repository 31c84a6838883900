#!/usr/bin/env bash
# On every ABI, random functions are declared and called as Clang declares and calls them, and their
# IR stubs run against Clang's code. LLVM_SEED and LLVM_COUNT choose the cases, LLVM_ONLY is a
# pattern for the ABIs, and LLVM_RUN=no only compares.
source "$SOURCE/tests/support/script.sh"
source "$SOURCE/tests/support/abis.sh"
need "${ABI_TOOLS[@]}" python3

failed=()
for abi in "${ABIS[@]}"; do
    # shellcheck disable=SC2053
    [[ $abi == ${LLVM_ONLY:-*} ]] || continue
    echo "$abi"
    use_abi "$abi" clang
    abi_cc+=(-w "-I$SOURCE/tests/llvm/data")
    [ "$abi_family" != aarch64 ] || abi_cc+=(-mno-outline-atomics) # those are in libgcc
    "$BUILD/tests/llvm/cases" "${LLVM_SEED:-1}" "${LLVM_COUNT:-25}" "${abi_target[@]}"
    mapfile -t calls < <(sed 's/^/--call=/' calls.txt)
    "$CCSTATE" llvm --stubs "${abi_target[@]}" cases.h "${calls[@]}" >stubs.ll
    "${abi_cc[@]}" -ffreestanding -S -emit-llvm cases.c
    python3 "$SOURCE/tests/llvm/same_calls.py" cases.ll stubs.ll cases.h || failed+=("$abi")
    [ "${LLVM_RUN:-}" != no ] || continue
    abi_build program cases.c stubs.ll
    "${abi_run[@]}" ./program || failed+=("$abi (run)")
done
((${#failed[@]} == 0)) || fail "${failed[*]}"
