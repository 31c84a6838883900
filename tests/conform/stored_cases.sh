# shellcheck shell=bash
# A seed and a number name the case that they named in release 1.0, so --expect files stay valid.
source "$SOURCE/tests/support/script.sh"
source "$SOURCE/tests/support/abis.sh"
need "${ABI_TOOLS[@]}"
stored=$SOURCE/tests/conform/data/1.0

while read -r abi compiler sum; do
    use_abi "$abi" "$compiler"
    expect_status 0 abi_conform -O0 --list --seed 7 --count 300 -j 1
    [ "$(md5sum <out)" = "$sum  -" ] || fail "$abi as $compiler has other cases"
done < <(grep -v '^#' "$stored/cases.txt")

use_abi arm-linux-gnueabi gcc
expect_status 0 abi_conform -fpcc-struct-return --seed 7 --count 100 --expect "$stored/expected.txt" --tap -j 1
expect_equal "$(sed -n 's/^not ok .* # TODO 7:/7:/p' out)" "$(grep -v '^#' "$stored/expected.txt")"
