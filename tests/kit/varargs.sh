#!/usr/bin/env bash
# The variadic data reads the operands of compiled callers, on every ABI and under each compiler.
# VARARGS_CASES, VARARGS_SEED and VARARGS_ABIS choose another run.
source "$SOURCE/tests/support/script.sh"
source "$SOURCE/tests/support/abis.sh"
need "$ABI_CLANG" "$ABI_LINKER"

seed=${VARARGS_SEED:-1}
failed=()
for abi in ${VARARGS_ABIS:-${ABIS[*]}}; do
    for compiler in $(abi_compilers "$abi"); do
        use_abi "$abi" "$compiler"
        need "${abi_cc[0]}" "${abi_run[0]}"
        "$BUILD/tests/kit/varargs_cases" "$((seed++))" "${VARARGS_CASES:-8}" "${abi_target[@]}" >cases.c
        echo "$abi $compiler $(tail -n 1 cases.c)"
        abi_build cases -O1 -w -Wno-psabi -fno-strict-aliasing "-I$SOURCE/include" \
            "-I$SOURCE/tests/kit/data" cases.c && "${abi_run[@]}" ./cases || failed+=("$abi/$compiler")
    done
done
[ ${#failed[@]} = 0 ] || fail "${failed[*]}"
