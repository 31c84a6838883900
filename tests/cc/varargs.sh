#!/usr/bin/env bash
# The variadic data reads the operands of compiled callers, on every ABI and under each compiler.
# VARARGS_CASES, VARARGS_SEED and VARARGS_ABIS choose another run.
source "$SOURCE/tests/support/script.sh"
source "$SOURCE/tests/support/abis.sh"
need "$ABI_CLANG" "$ABI_LINKER"

seed=${VARARGS_SEED:-1}
failed=()

# check ABI COMPILER [FLAG]...
check() {
    use_abi "$@"
    need "${abi_cc[0]}" "${abi_run[0]}"
    "$BUILD/tests/cc/varargs_cases" "$((seed++))" "${VARARGS_CASES:-8}" "${abi_target[@]}" >cases.c
    echo "$* $(tail -n 1 cases.c)"
    [ "$2" = gcc ] || abi_cc+=(-Xclang -fexperimental-max-bitint-width=1024)
    abi_build cases -O1 -w -Wno-psabi -fno-strict-aliasing "-I$SOURCE/include" \
        "-I$SOURCE/tests/cc/data" cases.c && "${abi_run[@]}" ./cases || failed+=("$*")
}

for abi in ${VARARGS_ABIS:-${ABIS[*]}}; do
    for compiler in $(abi_compilers "$abi"); do
        check "$abi" "$compiler"
        # Clang 22 has no va_arg for SVE types.
        [ "$abi/$compiler" != aarch64-linux-gnu/gcc ] || QEMU_CPU=max,sve-default-vector-length=16 \
            check "$abi" "$compiler" -march=armv8-a+sve -msve-vector-bits=128
    done
done
[ ${#failed[@]} = 0 ] || fail "${failed[*]}"
