# shellcheck shell=bash
# Every type, attribute and flag that changes a call, against the code of both compilers.
source "$SOURCE/tests/conform/header.bash"
need arm-none-eabi-gcc

# with ABI [FLAG]...
with() {
    for compiler in $(abi_compilers "$1"); do
        use_abi "$1" "$compiler" "${@:2}"
        [ -z "${cpu-}" ] || abi_run+=(-cpu "$cpu")
        conform_header types.h -O1
    done
}

with aarch64-linux-gnu -march=armv8.2-a+sve
with aarch64-linux-gnu -march=armv8.2-a+sve -msve-vector-bits=256
with aarch64_be-linux-gnu
with arm64-apple-darwin
with aarch64-windows-msvc
with arm-linux-gnueabihf
with armeb-linux-gnueabihf -fshort-enums
with arm-linux-gnueabihf -mthumb -mfpu=vfpv3xd
with armeb-linux-gnueabi -mfloat-abi=softfp
with arm-linux-gnueabi
with mips-linux-gnu -mfp32
with mipsel-linux-gnu -mfpxx
with mips-linux-gnu -mfp64
with mips-linux-gnu -msingle-float
cpu=P5600 with mipsel-linux-gnu -mfp64 -mmsa -mnan=2008
with mips64-linux-gnuabin32
with mips64-linux-gnuabi64+soft
cpu=Loongson-3A4000 with mips64el-linux-gnuabi64 -mmsa
with riscv64-linux-gnu
with riscv32-linux-gnu

# Here enums are short unless a flag says otherwise.
use_abi arm-linux-gnueabihf gcc
abi_cc[0]=arm-none-eabi-gcc abi_target=(-t arm-none-eabi -mfloat-abi=hard -mfpu=neon-fp16)
conform_header types.h -O1

# Android keeps an older Clang's rules for vectors.
use_abi arm-linux-androideabi clang
abi_target+=(-mfloat-abi=soft)
conform_header types.h -O1

# Clang lowers each union as its empty member and then bytes, and the library refuses that.
for packing in '' '__attribute__((packed))'; do
    expect_status 1 "$CCSTATE" explain -t armv7-linux-gnueabihf --compiler clang \
        -e "void f(union u { struct $packing { double z[0]; } e; float f[2]; });"
    expect_text err 'not supported'
done
