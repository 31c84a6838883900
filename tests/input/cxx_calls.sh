# shellcheck shell=bash
# C++ functions and methods that g++ and clang++ compile, called through stubs.
source "$SOURCE/tests/input/data/common.sh"
source "$SOURCE/tests/support/abis.sh"
need "${ABI_TOOLS[@]}" g++ {aarch64-linux-gnu,arm-linux-gnueabihf,mips64el-linux-gnuabi64,riscv64-linux-gnu}-g++
data=$SOURCE/tests/input/data
cp "$data/classes.cpp" classes.c

# CXX_ABIS names others, for which the g++ must be installed.
for abi in "${ABIS[@]}"; do
    [[ " ${CXX_ABIS:-aarch64-linux-gnu arm64-apple-darwin aarch64-windows-msvc arm-linux-gnueabihf \
mips64el-linux-gnuabi64 x86_64-linux-gnu x86_64-windows-msvc riscv64-linux-gnu} " == *" $abi "* ]] || continue
    for compiler in $(abi_compilers "$abi"); do
        use_abi "$abi" "$compiler"
        "$CCSTATE" stub "${abi_target[@]}" "$data/classes.hpp" --function '*echo_*' --function apply >stubs.s
        level=-O0
        [[ $abi != *-apple-* ]] || level=-O1 # which leaves no weak definition, as Mach-O spells one
        abi_compile classes.o classes.c -xc++ -std=c++17 "$level" -w -Wno-psabi -fno-exceptions -fno-rtti "-I$data"
        abi_build program classes.o stubs.s
        "${abi_run[@]}" ./program || fail "$abi, $compiler"
    done
done
