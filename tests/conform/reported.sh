# shellcheck shell=bash
# The prototypes that other projects got wrong, and their neighbours, run on every ABI.
source "$SOURCE/tests/conform/header.bash"

for abi in "${ABIS[@]}"; do
    for compiler in $(abi_compilers "$abi"); do
        use_abi "$abi" "$compiler"
        conform_header reported.h -O1
    done
done
