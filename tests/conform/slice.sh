# shellcheck shell=bash
# A short slice of the campaign: generated prototypes on every ABI, under each compiler.
source "$SOURCE/tests/support/script.sh"
source "$SOURCE/tests/support/abis.sh"
need "${ABI_TOOLS[@]}"

count=48 seed=0
for abi in "${ABIS[@]}"; do
    for compiler in $(abi_compilers "$abi"); do
        use_abi "$abi" "$compiler"
        seed=$((seed + 1))
        expect_status 0 abi_conform "-O$((seed / 2 % 2 * 2))" --seed "$seed" --count "$count" \
            -j 1 --no-shrink --tap
        passed=$(grep -c '^ok [^#]*$' out)
        ((passed > count * 3 / 4)) || fail "too few passed:"$'\n'"$(cat out)"
    done
done
