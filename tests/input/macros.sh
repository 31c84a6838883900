# shellcheck shell=bash
# Our predefined macros, held against what each real compiler prints for -dM.
source "$SOURCE/tests/input/data/common.sh"
need clang-19 clang-22 arm-none-eabi-gcc x86_64-w64-mingw32-gcc \
    {aarch64-linux-gnu,arm-linux-gnueabi{,hf},mips-linux-gnu,mips64el-linux-gnuabi64,{x86_64,riscv64}-linux-gnu}-gcc

# Left out: the limits of decimal, fixed-point and extended floating types, what follows from how a
# distribution builds the compiler, tuning, and spellings outside the reserved names.
ignored='__(DEC[0-9]|U?[SL]*(FRACT|ACCUM)_|U?[QHSDT][QA]_[FI]BIT|FLT(16|128)_|.*_IS_IEC_60559|FP_FAST_FMAF[0-9])'
ignored+='|__(pic|PIC|pie|PIE)__|__code_model|__riscv_cmodel|__(GNUC|clang)_(MINOR|PATCHLEVEL|patchlevel)'
ignored+=''
ignored+='|__seg_[fg]s|__tune_|__haswell|__core_avx2|_MIPS_TUNE_|__mips_no_|R[34]000|LANGUAGE_C$|__GCC_HAVE_DWARF2_CFI_ASM|__MEMORY_SCOPE_CLUSTR'

# check 'TARGET OPTIONS' COMPILER...: the header declares a function for each macro that is wrong.
check() {
    local options
    read -ra options <<<"$1"
    "${@:2}" -dM -E -xc /dev/null >real.txt
    awk -v ignored="^($ignored)" '
        { name = $2; sub(/\(.*/, "", name); value = $0; sub(/^#define [^ ]* ?/, "", value) }
        name ~ ignored || seen[name]++ { next }
        FILENAME != "real.txt" { printf "#ifdef %s\nvoid extra%s(void);\n#endif\n", name, name; next }
        {
            printf "#ifndef %s\nvoid missing%s(void);\n", name, name
            if (name == $2 && value ~ /^\(?-?(0x[0-9a-fA-F]+|[0-9]+)[UL]*\)?$/)
                printf "#elif %s != %s\nvoid differs%s(void);\n", name, value, name
            if (name ~ /_TYPE__$/)
                printf "#else\n_Static_assert(__builtin_types_compatible_p(%s, %s), \"%s\");\n", name, value, name
            print "#endif"
        }' real.txt <(clang-19 --target="${options[0]}" -dM -E -xc /dev/null) others.txt >macros.h
    query '.[].name' last -t "${options[@]}" macros.h -e 'void last(void)'
}

printf '#define %s\n' __ARM_NEON __ARM_NEON__ __BIG_ENDIAN__ __ARM_FEATURE_CMSE __AVX__ >others.txt
for triple in aarch64-linux-gnu arm-linux-gnueabi arm-none-eabi mips-linux-gnu mips64el-linux-gnuabi64 \
    x86_64-linux-gnu x86_64-w64-mingw32 riscv64-linux-gnu; do
    check "$triple" "$triple-gcc"
done
while read -r triple flags; do
    read -ra words <<<"$flags"
    check "$triple $flags" "$triple-gcc" "${words[@]}"
done <<'END'
aarch64-linux-gnu -mbig-endian -ffreestanding -mgeneral-regs-only
aarch64-linux-gnu -mcpu=cortex-a76
arm-linux-gnueabihf -mthumb
arm-linux-gnueabihf -marm -mfpu=neon
arm-none-eabi -mcpu=cortex-m0 -mthumb
arm-none-eabi -mcpu=cortex-m4 -mthumb -mfloat-abi=hard
arm-none-eabi -mcpu=cortex-m55 -mthumb -mfloat-abi=hard
arm-none-eabi -mcpu=cortex-m33 -mthumb -mcmse
mips-linux-gnu -msoft-float -EL
x86_64-linux-gnu -march=haswell
riscv64-linux-gnu -march=rv32imac -mabi=ilp32
END
for triple in aarch64-linux-gnu arm64-apple-darwin aarch64-windows-msvc thumbv7em-none-eabihf mipsel-linux-gnu \
    x86_64-linux-gnu x86_64-apple-darwin x86_64-windows-msvc riscv64-linux-gnu; do
    check "$triple --compiler clang" clang-22 --target="$triple"
done
check 'arm-linux-gnueabihf --cc arm-linux-gnueabihf-gcc' arm-linux-gnueabihf-gcc

# The operators that GCC 12 lacks, and the attributes that it has.
{
    for name in __has_feature __has_extension __has_warning __is_identifier __has_attribute __has_include; do
        printf '#ifdef %s\nvoid has%s(void);\n#endif\n' "$name" "$name"
    done
    for name in packed __aligned__ overloadable ext_vector_type access noipa pcs aarch64_vector_pcs swiftcall; do
        printf '#if __has_attribute(%s)\nvoid has_%s(void);\n#endif\n' "$name" "$name"
    done
    printf '#define PACKED packed\n#define HAS_BUILTIN(name) __has_builtin(name)\n'
    count=0
    for test in '__has_attribute('{PACKED,gcc_struct}')' '__has_c'{,pp}'_attribute('{gnu::noipa,clang::overloadable}')' \
        'HAS_BUILTIN(__builtin_'{assume,shuffle,expect,absent}')' '__STDC_VERSION__ == 202000'; do
        printf '#if %s\nvoid test_%d(void);\n#endif\n' "$test" $((count++))
    done
} >operators.h
for triple in aarch64-linux-gnu arm-none-eabi x86_64-linux-gnu; do
    query '.[] | "void \(.name)(void);"' "$("$triple-gcc" -std=c2x -E -P operators.h | paste -sd ' ')" \
        -t "$triple" -std=c2x operators.h
done

# The user has the last word.
query '.[].name' f -t aarch64-linux-gnu -U__GNUC__ -D __clang__=2 \
    -e $'#if __clang__ == 2 && !defined __GNUC__\nvoid f(void);\n#endif'
