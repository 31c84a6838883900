/* Triples, flags and registers. The facts are those of the compilers' predefined macros. */
#include "cc/core.h"

#include <stdio.h>

/* The plain triple, the ABI, the compiler, then what is true of the target. */
static const char *facts(const ccs_target *target)
{
    static char text[256];
    const ccs_target_info *info = ccs_target_describe(target);
    snprintf(text, sizeof text, "%s %s %s%s%s%s%s", info->triple, info->abi,
             info->compiler == CCS_COMPILER_GCC ? "gcc" : "clang", info->big_endian ? " big" : "",
             info->hard_float ? "" : " soft", info->char_is_signed ? " signed" : "",
             info->short_enums ? " short" : "");
    return text;
}

START_TEST(triples_are_read_as_people_write_them)
{
    static const char *const rows[][2] = {
        {"aarch64-unknown-linux-gnu", "aarch64-linux-gnu aapcs64 gcc"},
        {"aarch64-redhat-linux", "aarch64-linux-gnu aapcs64 gcc"},
        {"aarch64-alpine-linux-musl clang", "aarch64-linux-musl aapcs64 clang"},
        {"aarch64-linux-gnu -mbig-endian", "aarch64_be-linux-gnu aapcs64 gcc big"},
        {"aarch64-linux-android21", "aarch64-linux-android aapcs64 clang"},
        {"aarch64-unknown-freebsd14.1", "aarch64-unknown-freebsd aapcs64 clang"},
        {"aarch64-unknown-none", "aarch64-none-elf aapcs64 gcc"},
        {"arm64-apple-macos14", "arm64-apple-darwin darwin clang signed"},
        {"aarch64-apple-darwin23.4.0", "arm64-apple-darwin darwin clang signed"},
        {"arm64-apple-ios17.0-simulator", "arm64-apple-darwin darwin clang signed"},
        {"aarch64-pc-windows-msvc", "aarch64-windows-msvc win64 clang signed"},
        {"aarch64-pc-windows-msvc19.33.0", "aarch64-windows-msvc win64 clang signed"},
        {"armv7l-linux-gnueabihf", "arm-linux-gnueabihf aapcs-vfp gcc"},
        {"armv7-unknown-linux-musleabi", "arm-linux-musleabi aapcs gcc soft"},
        {"armv7a-linux-androideabi24", "arm-linux-androideabi aapcs clang soft"},
        {"armebv7r-none-eabi clang", "armeb-none-eabi aapcs clang big soft"},
        {"thumbv7em-none-eabihf", "arm-none-eabihf aapcs-vfp gcc short"},
        {"arm-none-eabi -fno-short-enums -fsigned-char", "arm-none-eabi aapcs gcc soft signed"},
        {"arm-linux-gnueabihf -mfloat-abi=softfp", "arm-linux-gnueabi aapcs gcc soft"},
        {"arm-linux-gnueabi -mfloat-abi=soft -mfloat-abi=hard -fPIC",
         "arm-linux-gnueabihf aapcs-vfp gcc"},
        {"aarch64-macos-none", "arm64-apple-darwin darwin clang signed"},
        {"aarch64-macos.13.0...15.1-none", "arm64-apple-darwin darwin clang signed"},
        {"aarch64-linux-gnu.2.31", "aarch64-linux-gnu aapcs64 gcc"},
        {"aarch64-freestanding-none", "aarch64-none-elf aapcs64 gcc"},
        {"aarch64-unknown-fuchsia", "aarch64-unknown-fuchsia aapcs64 clang"},
        {"aarch64-unknown-linux-ohos", "aarch64-linux-ohos aapcs64 clang"},
        {"arm-rtems6", "arm-rtems-eabi aapcs gcc soft"},
        {"armv7hl-redhat-linux-gnueabi", "arm-linux-gnueabihf aapcs-vfp gcc"},
        {"armv6j-hardfloat-linux-gnueabi", "arm-linux-gnueabihf aapcs-vfp gcc"},
        {"arm-netbsdelf-eabi", "arm-unknown-netbsd-eabi aapcs clang soft"},
        {"arm-linux-gnueabi -fno-short-enums -mabi=aapcs", "arm-linux-gnueabi aapcs gcc soft"},
        {"mips-unknown-freebsd", "mips-unknown-freebsd o32 clang big soft signed"},
        {"mipsel-linux-musl", "mipsel-linux-musl o32 gcc signed"},
        {"mips-linux-gnu -EL -msoft-float", "mipsel-linux-gnu o32 gcc soft signed"},
        {"mipsisa32r6el-linux-gnu", "mipsel-linux-gnu o32 gcc signed"},
        {"mips64-unknown-linux-gnuabi64 -mabi=n32", "mips64-linux-gnuabin32 n32 gcc big signed"},
        {"mips64el-linux-gnuabi64 -mabi=32", "mipsel-linux-gnu o32 gcc signed"},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        struct fixture with;
        set_up(&with, rows[i][0]);
        ck_assert_str_eq(facts(with.target), rows[i][1]);
        tear_down(&with);
    }
}

START_TEST(each_known_triple_is_its_own_plain_name)
{
    size_t count = 0;
    for (const char *triple; (triple = ccs_known_triple(count)) != NULL; count++) {
        ccs_target *target = make_target(triple, NULL);
        ck_assert_str_eq(ccs_target_describe(target)->triple, triple);
        ccs_target_free(target);
    }
    ck_assert_uint_ge(count, 14);
    ck_assert_ptr_null(ccs_known_triple(SIZE_MAX));
}

static void expect_refused(ccs_status wanted, const char *const *targets)
{
    for (; *targets; targets++) {
        ccs_target *target = (ccs_target *)&targets;
        const ccs_status status = try_target(*targets, NULL, &target);
        require(status == wanted && !target, "'%s': %s", *targets, ccs_status_message(status));
    }
}

#define REFUSED(status, ...) expect_refused(status, (const char *const[]){__VA_ARGS__, NULL})

START_TEST(nothing_is_guessed)
{
    REFUSED(CCS_ERR_UNKNOWN_TRIPLE, "", "-", "aarch64", "aarch64-", "-linux-gnu",
            "AArch64-linux-gnu", "aarch64-linux-gnueabi", "aarch64-linx-gnu", "aarch64-linux-msvc",
            "aarch64-unknown-linux-gnu-gcc", "armv99-linux-gnueabi", "arm-linux-gnuabi64",
            "mips-linux-gnuabi64", "mips-apple-darwin", "mips-linux-gnueabi",
            "aarch64-aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-linux");
    REFUSED(CCS_ERR_UNMODELLED_ABI, "arm64_32-apple-watchos", "arm64ec-pc-windows-msvc",
            "aarch64-w64-mingw32", "aarch64-pc-windows-gnu", "aarch64-linux-gnu_ilp32",
            "aarch64-linux-gnu -mabi=ilp32", "aarch64-linux-gnu -march=armv8-a+nofp",
            "arm-linux-gnu", "arm-linux-gnueabi -mabi=apcs-gnu", "armv7-apple-ios",
            "thumbv7-pc-windows-msvc", "mips64-linux-gnuabi64 -mabi=o64", "mips64-elf",
            "mips-linux-gnu -mabi=eabi", "mips-linux-gnu -fpack-struct", "i686-linux-gnu",
            "s390x-ibm-linux", "wasm32-wasi", "x86_64-linux-gnux32", "armv7-wrs-vxworks-eabihf",
            "arm-none-eabi -ffixed-r3", "aarch64-linux-gnu -ffixed-x8", "mips64-unknown-freebsd");
    REFUSED(CCS_ERR_UNKNOWN_FLAG, "aarch64-linux-gnu -msoft-float", "mips-linux-gnu -mthumb",
            "aarch64-linux-gnu -msve-vector-bits=384",
            "arm-linux-gnueabi -mfpu=", "arm-linux-gnueabi -mfloat-abi=hardest",
            "arm-linux-gnueabi msoft-float");
    REFUSED(CCS_ERR_FLAG_CONFLICT, "arm64-apple-darwin -EB", "arm-linux-gnueabihf -mfpu=none",
            "thumbv7m-none-eabi -marm", "armv7r-none-eabihf clang", "mips64-linux-gnuabi64 -mfp32",
            "mips-linux-gnu -mmsa -msoft-float");
    REFUSED(CCS_ERR_UNSUPPORTED, "arm64-apple-darwin gcc", "aarch64-windows-msvc gcc");
}

START_TEST(neon_follows_the_triple_and_the_release_of_clang)
{
    static const struct {
        const char *triple, *flag;
        uint32_t version, vector_size;
    } rows[] = {{"arm-linux-gnueabi", "-march=armv7-a", 22, 0},
                {"armv7-linux-gnueabi", "-march=armv7-a", 22, 16},
                {"arm-none-eabi", "-march=armv8-r", 18, 16},
                {"arm-none-eabi", "-march=armv8-r", 19, 0},
                {"arm-none-eabi", "-mcpu=cortex-r52+nosimd", 20, 16},
                {"arm-none-eabi", "-mcpu=cortex-r52+nosimd", 21, 0}};
    for (size_t i = 0; i < COUNT(rows); i++) {
        const ccs_target_options options = {.compiler = CCS_COMPILER_CLANG,
                                            .compiler_version = rows[i].version,
                                            .compiler_flags = &rows[i].flag,
                                            .compiler_flag_count = 1};
        ccs_target *target;
        ck_assert_ok(ccs_target_new(rows[i].triple, &options, &target));
        ck_assert_uint_eq(ccs_target_describe(target)->vector_size, rows[i].vector_size);
        ccs_target_free(target);
    }
}

START_TEST(what_flags_ask_of_code_is_recorded)
{
    enum { STANDARD = CCS_CODE_LANDING_PADS | CCS_CODE_SIGNED_RETURNS };
    static const struct {
        const char *target;
        uint64_t code_flags, fixed_registers;
    } rows[] = {
        {"aarch64-linux-gnu -mbranch-protection=standard", STANDARD, 0},
        {"aarch64-linux-gnu clang -mbranch-protection=standard", STANDARD | CCS_CODE_SHADOW_STACK,
         0},
        {"aarch64-linux-gnu -mbranch-protection=bti+pac-ret+leaf+b-key", STANDARD | CCS_CODE_B_KEY,
         0},
        {"aarch64-linux-gnu -mbranch-protection=bti -mbranch-protection=none", 0, 0},
        {"aarch64-linux-gnu -ffixed-x18 -mharden-sls=all", CCS_CODE_OTHER_DEMANDS, 1 << 18},
        {"aarch64-linux-gnu -fsanitize=address -fvisibility=hidden", CCS_CODE_HIDDEN_SYMBOLS, 0},
        {"arm64e-apple-ios", CCS_CODE_SIGNED_POINTERS | CCS_CODE_SIGNED_RETURNS | CCS_CODE_B_KEY,
         0},
        {"thumbv7m-none-eabi -mpure-code -ffixed-r9", CCS_CODE_EXECUTE_ONLY, 1 << 9},
        {"mips-linux-gnu -mips16", CCS_CODE_MIPS16, 0},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        ccs_target *target;
        ck_assert_ok(try_target(rows[i].target, NULL, &target));
        const ccs_target_info *info = ccs_target_describe(target);
        require(info->code_flags == rows[i].code_flags &&
                    info->fixed_registers == rows[i].fixed_registers,
                "%s", rows[i].target);
        ccs_target_free(target);
    }
}

START_TEST(options_that_mean_nothing_are_refused)
{
    const char *const no_flag = NULL;
    const ccs_allocator no_functions = {0};
    const ccs_target_options bad[] = {{.compiler = (ccs_compiler)99},
                                      {.compiler_flag_count = 1},
                                      {.compiler_flags = &no_flag, .compiler_flag_count = 1},
                                      {.allocator = &no_functions}};
    ccs_target *target;
    for (size_t i = 0; i < COUNT(bad); i++)
        ck_assert_status(ccs_target_new("mips-linux-gnu", &bad[i], &target), CCS_ERR_INVALID);
    ck_assert_status(ccs_target_new(NULL, NULL, &target), CCS_ERR_INVALID);
    ck_assert_status(ccs_target_new("mips-linux-gnu", NULL, NULL), CCS_ERR_INVALID);
    ck_assert_ptr_null(ccs_target_describe(NULL));
    ccs_target_free(NULL);
}

/* The numbers are those of the compilers' .cfi directives, and of Arm's DWARF documents. */
START_TEST(registers_have_names_sizes_and_dwarf_numbers)
{
    const struct {
        const char *triple, *name;
        ccs_reg reg;
        uint32_t size;
        int32_t dwarf;
    } rows[] = {
        {"aarch64-linux-gnu", "x19", GENERAL(19), 8, 19},
        {"aarch64-linux-gnu", "sp", GENERAL(31), 8, 31},
        {"aarch64-linux-gnu", "v8", FLOAT(8), 16, 72},
        {"arm-linux-gnueabihf", "r4", GENERAL(4), 4, 4},
        {"arm-linux-gnueabihf", "d8", DOUBLE(8), 8, 264},
        {"mips-linux-gnu", "t0", GENERAL(8), 4, 8},
        {"mips64-linux-gnuabin32", "a4", GENERAL(8), 8, 8},
        {"mips64-linux-gnuabi64", "f24", FLOAT(24), 8, 56},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        ccs_target *target = make_target(rows[i].triple, NULL);
        ccs_reg_info info;
        ck_assert_ok(ccs_reg_describe(target, rows[i].reg, &info));
        ck_assert_str_eq(info.name, rows[i].name);
        ck_assert_uint_eq(info.size, rows[i].size);
        ck_assert_int_eq(info.dwarf, rows[i].dwarf);
        ck_assert_status(ccs_reg_describe(target, GENERAL(32), &info), CCS_ERR_INVALID);
        ck_assert_status(ccs_reg_describe(target, (ccs_reg){99, 0}, &info), CCS_ERR_INVALID);
        ccs_target_free(target);
    }
}

START_TEST(registers_overlay_each_other)
{
    ccs_target *target = make_target("arm-linux-gnueabihf", NULL);
    for (uint8_t d = 0; d < 32; d++) {
        ccs_regset set = {{0}};
        ck_assert_ok(ccs_regset_add(target, &set, DOUBLE(d)));
        ck_assert_uint_eq(ccs_regset_count(target, &set, CCS_REG_FLOAT), d < 16 ? 2 : 0);
        ck_assert_uint_eq(ccs_regset_count(target, &set, CCS_REG_GENERAL), 0);
        for (uint8_t n = 0; n < 32; n++)
            require(ccs_reg_overlaps(target, DOUBLE(d), FLOAT(n)) == (n / 2 == d) &&
                        ccs_regset_overlaps(target, &set, VECTOR(n)) == (d / 2 == n),
                    "d%d against s%d and q%d", d, n, n);
        ck_assert_status(ccs_regset_add(target, &set, SCALABLE(0)), CCS_ERR_INVALID);
    }
    ccs_target_free(target);
}

START_TEST(each_status_has_a_message_of_its_own)
{
    for (unsigned i = CCS_OK; i <= CCS_ERR_BAD_MASK; i++)
        for (unsigned j = i + 1; j <= CCS_ERR_BAD_MASK + 1; j++)
            ck_assert_str_ne(ccs_status_message(i), ccs_status_message(j));
    ck_assert_ptr_nonnull(ccs_status_message((ccs_status)-1));
    ck_assert_str_eq(ccs_version(), CCS_VERSION);
}

RUN_TESTS("targets", triples_are_read_as_people_write_them, each_known_triple_is_its_own_plain_name,
          nothing_is_guessed, neon_follows_the_triple_and_the_release_of_clang,
          what_flags_ask_of_code_is_recorded, options_that_mean_nothing_are_refused,
          registers_have_names_sizes_and_dwarf_numbers, registers_overlay_each_other,
          each_status_has_a_message_of_its_own)
