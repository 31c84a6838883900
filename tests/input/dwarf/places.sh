# shellcheck shell=bash
# On each family, with each compiler, an object's DWARF gives the target and the header's places.
source "$SOURCE/tests/support/script.sh"
source "$SOURCE/tests/support/abis.sh"
source "$SOURCE/tests/input/dwarf/agreement.bash"
need jq "${ABI_TOOLS[@]}"

# The ABIs take turns with the flags.
flag_sets=('-O2 -gdwarf-5' '-O0 -gdwarf-4' '-O2 -gdwarf-4 -ffunction-sections -gz')
turn=0
for abi in aarch64{,_be}-linux-gnu arm-linux-gnueabi armeb-linux-gnueabihf mips-linux-gnu \
    mipsel-linux-gnu+soft mips64el-linux-gnuabi64 mips64-linux-gnuabin32 x86_64-linux-gnu \
    riscv64-linux-gnu riscv32-linux-gnu+ilp32f; do
    for compiler in gcc clang; do
        use_abi "$abi" "$compiler"
        read -ra flags <<<"${flag_sets[turn++ % ${#flag_sets[@]}]}"
        compare_with_header "$SOURCE/tests/input/dwarf/data/kinds.h" "${flags[@]}" >verdicts
        # A gap may be any of several bit-fields.
        ! grep -v '^right \|^refused bit_fields .* has a gap' verdicts ||
            fail "$abi $compiler ${flags[*]}: $(cat dwarf.err)"
        expect_equal "$(wc -l <verdicts)" 14
        expect_equal "$(jq -c '[.origin, .abi, .big_endian, .compiler]' dwarf.json)" \
            "$(jq -c '["dwarf", .abi, .big_endian, .compiler]' header.json)"
    done
done
