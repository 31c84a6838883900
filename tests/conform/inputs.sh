# shellcheck shell=bash
# ccstate conform runs the callbacks of a header, and C++.
source "$SOURCE/tests/support/script.sh"
source "$SOURCE/tests/support/abis.sh"
need "${ABI_TOOLS[@]}" aarch64-linux-gnu-g++
data=$SOURCE/tests/conform/data

verdicts() {
    sed -n '/ - feature /d; s/^\(not \)\?ok [0-9]* - /\1/p' out
}

use_abi arm-linux-gnueabihf gcc
expect_status 0 abi_conform -O1 --tap --callbacks "$data/callbacks.h"
expect_equal "$(verdicts | sort)" $'filter\nmeasure\nops.log\nops.read'
expect_status 1 abi_conform -fpcc-struct-return --tap --no-shrink --function 'ops.*' "$data/callbacks.h"
expect_equal "$(verdicts)" $'not ops.read\nops.log'

for pair in aarch64-linux-gnu:gcc x86_64-linux-gnu:{gcc,clang} {x86_64,aarch64}-windows-msvc:clang \
    mipsel-linux-gnu:clang; do
    use_abi "${pair%:*}" "${pair#*:}"
    expect_status 0 abi_conform -O1 --tap "$data/classes.hpp"
    expect_equal "$(verdicts | grep SKIP)" \
        'shapes::take # SKIP it passes a class that only its own code can copy or destroy'
    expect_equal "$(verdicts | grep -vc SKIP)" 9
done
