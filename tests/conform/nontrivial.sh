# shellcheck shell=bash
# A C++ record that is non-trivial for calls reaches Clang's code at its own address, on each ABI.
source "$SOURCE/tests/support/script.sh"
source "$SOURCE/tests/support/abis.sh"
need "${ABI_TOOLS[@]}"

for abi in "${ABIS[@]}"; do
    use_abi "$abi" clang
    "$BUILD/tests/conform/nontrivial_stubs" "$abi_triple" clang "${abi_target[@]:4}" >stubs.s
    abi_compile callees.o "$SOURCE/tests/conform/data/nontrivial.c" -O1 -w -xc++ -fno-exceptions
    abi_build program callees.o stubs.s
    "${abi_run[@]}" ./program || fail "$abi: check $? of data/nontrivial.c"
done
