# shellcheck shell=bash
# A compiler's real command line, given to ccstate.
source "$SOURCE/tests/cli/toolchain/common.sh"
need jq gcc

float=(-e 'void f(float, int);')
places 's0 r0' -t arm-zephyr-eabi "@$data/zephyr.rsp" "${float[@]}"
places 'a0 a1' -t mips-openwrt-linux-musl "@$data/openwrt.rsp" "${float[@]}"
places 'r0 r1' "@$data/ndk.rsp" "${float[@]}"
places 's0 r0' -target arm-none-eabihf -ffixed-r9 -Wp,-MMD,x.d -trigraphs "${float[@]}"
places 'a0 a1' -t riscv32-esp-elf "@$data/esp-idf.rsp" "${float[@]}"
places 'a0 a1' -t riscv-none-elf -march=rv32imac -mabi=ilp32 "${float[@]}"
places 'fa0 a0' -t riscv-rtems6 -march=rv64gc -mabi=lp64d "${float[@]}"
places 's0 r0' -t arm-none-eabi "@$data/stm32cube.rsp" "${float[@]}"
places 'xmm0 rdi' -t x86_64-redhat-linux "@$data/fedora.rsp" "${float[@]}"
places xmm0 -t x86_64 -fopenmp -e $'#ifdef _OPENMP\nvoid f(double);\n#endif'
places x0 -t arm64 -mgeneral-regs-only -e 'void f(int);'

# With no target, it is this machine's.
if [ "$(uname -sm)" = 'Linux x86_64' ]; then
    places rdi --function malloc /usr/include/stdlib.h
fi

heading 'arm64-apple-darwin, following Clang 22' -arch arm64
heading 'GCC 12 (hard float, a double-precision FPU without NEON, 4-byte enums)' -t armhf
heading '(soft float, no FPU, short enums)' -t arm-none-eabi
heading 'following GCC 14 (' -t arm64 --compiler gcc-14
heading 'following GCC 15, the newest known, for GCC 17' -t arm64 --compiler gcc-17
refused 1 'clang-13 is older than' -t arm64 --compiler clang-13
refused 2 "not 'gcc-new'" -t arm64 --compiler gcc-new
refused 1 'ppc64le-linux-gnu: this ABI is not modelled' -t ppc64le
refused 1 "unknown target 'arm'" -t arm
refused 1 'needs an FPU' -t armv7r-none-eabihf --compiler clang
refused 2 'one at a time' -arch arm64 -arch x86_64
refused 1 'what -march=native means; name it with --cc' -t x86_64 -march=native
refused 2 "--ignore-flag='-mllvm'" -t arm64 -mllvm -new
heading 'arm64-linux-gnu, ' -t arm64 -mllvm -new --ignore-flag=-mllvm -Xclang -fno-pch-timestamp
refused 2 '-x takes c or c++' -t arm64 -x assembler

for flag in -mnew -fnew -Znew -fplugin=loops.so; do
    refused 2 "--ignore-flag='$flag'" -t arm64 "$flag"
    heading 'arm64-linux-gnu, ' -t arm64 "$flag" --ignore-flag "${flag::3}*"
done

# Of GCC's optimisation flags, only those that change an ABI or generated code are not passed over.
LC_ALL=C gcc --help=optimizers | grep -oE '^  -f[a-z0-9-]+ ' |
    grep -vE 'struct|short-|stack-clash' >optimisers.rsp
[ "$(wc -l <optimisers.rsp)" -gt 200 ] || fail 'GCC lists too few flags'
heading 'arm64-linux-gnu, ' -t arm64 @optimisers.rsp
refused 1 'with -fpack-struct: this ABI is not modelled' -t arm64 -fpack-struct

# Response files, as editors save them.
printf '\xef\xbb\xbf-t\r\n  arm-none-eabi "-DT=long long"\r\n\r\n@inner.rsp\r\n' >outer.rsp
echo "-DU='char *'" >inner.rsp
places 'r0 r2' @outer.rsp -e 'void f(U, T);'
echo @loop.rsp >loop.rsp
refused 2 'does one name itself' @loop.rsp
refused 2 '@absent.rsp: ' @absent.rsp
echo '"-DA' >open.rsp
refused 2 '@open.rsp: a quotation is not closed' @open.rsp
printf '\xff\xfe-\0g\0' >wide.rsp
refused 2 UTF-16 @wide.rsp

# The other side's directories are searched first, and its macros are defined last.
mkdir v1 v2
echo 'typedef int T;' >v1/t.h
echo 'typedef double T;' >v2/t.h
expect_status 1 "$CCSTATE" diff -t arm64 -I v1 --against '-I v2' -e $'#include <t.h>\nvoid f(T);'
expect_text out v0
expect_status 1 "$CCSTATE" diff -t arm64 -DT=int --against '-UT -D T=double' -e 'void f(T);'
expect_text out v0
