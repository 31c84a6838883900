#include "invocation.h"

#include "message.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define OVERLAY_DIRECTORY CLANG_RESOURCE_DIR "/ccstate-first"
#define STUB_DIRECTORY CLANG_RESOURCE_DIR "/ccstate"

static void add(struct invocation *invocation, const char *argument)
{
    word_list_add(&invocation->arguments, argument);
}

static void add_all(struct invocation *invocation, const char *const *arguments, size_t count)
{
    for (size_t i = 0; i < count; i++)
        add(invocation, arguments[i]);
}

/* Takes over the argument's memory. */
static void add_made(struct invocation *invocation, char *argument)
{
    add(invocation, pool_keep(&invocation->pool, argument));
}

void add_memory_file(struct invocation *invocation, const char *path, const char *text)
{
    invocation->files = must_grow(invocation->files, &invocation->file_capacity,
                                  invocation->file_count, sizeof *invocation->files);
    invocation->files[invocation->file_count++] = (struct CXUnsavedFile){path, text, strlen(text)};
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool any_starts_with(const char *const *words, size_t count, const char *prefix)
{
    for (size_t i = 0; i < count; i++)
        if (starts_with(words[i], prefix))
            return true;
    return false;
}

static bool is_family(const ccs_target_info *target, const char *family)
{
    return strcmp(target->family, family) == 0;
}

/* The flags on which macros and headers depend, such as those that choose an instruction set.
 * What the others mean comes from the target, because Clang lacks some of GCC's spellings. */
static void pass_machine_flags(struct invocation *invocation, const struct target_options *options)
{
    static const char *const passed[] = {
        "-ffreestanding", "-march=", "-mcpu=",         "-mfpu=",         "-mthumb",
        "-marm",          "-mips",   "-mmsa",          "-mnan=",         "-mfp32",
        "-mfpxx",         "-mfp64",  "-msingle-float", "-mdouble-float", "-mno-msa"};
    for (size_t i = 0; i < options->flag_count; i++)
        for (size_t k = 0; k < COUNT(passed); k++)
            if (starts_with(options->flags[i], passed[k]))
                add_made(invocation, strdup(options->flags[i]));
}

/* Where nothing names an architecture, Clang assumes one too old for an FPU. */
static void add_arm_defaults(struct invocation *invocation, const struct target_options *options,
                             const ccs_target_info *target)
{
    const char *triple = options->triple;
    if (target->float_size && !memchr(triple, 'v', strcspn(triple, "-")) &&
        !any_starts_with(options->flags, options->flag_count, "-march=") &&
        !any_starts_with(options->flags, options->flag_count, "-mcpu="))
        add(invocation, "-march=armv7-a");
    if (target->vector_size && !any_starts_with(options->flags, options->flag_count, "-mfpu="))
        add(invocation, "-mfpu=neon");
    /* With no FPU Clang lacks __bf16, which the ABI defines and GCC has. */
    static const char *const soft[] = {"-mfloat-abi=soft", "-Xclang", "-target-feature",
                                       "-Xclang",          "+bf16",   "-U__ARM_FEATURE_BF16"};
    if (!target->float_size)
        add_all(invocation, soft, COUNT(soft));
    else
        add(invocation, target->hard_float ? "-mfloat-abi=hard" : "-mfloat-abi=softfp");
}

/* Clang knows few of the names that Linux toolchains go by, so it gets only the architecture as
 * written. On MIPS, flags give the ABI. */
static void add_triple(struct invocation *invocation, const char *triple,
                       const ccs_target_info *target)
{
    if (target->platform != CCS_PLATFORM_LINUX) {
        add_made(invocation, must_format("--target=%s", triple));
        return;
    }
    const char *abi = strstr(target->triple, "eabi");
    add_made(invocation,
             must_format("--target=%.*s-linux-%s%s", (int)strcspn(triple, "-"), triple,
                         strstr(target->triple, "musl") ? "musl" : "gnu", abi ? abi : ""));
}

static void add_target(struct invocation *invocation, const struct target_options *options,
                       const ccs_target_info *target)
{
    add_triple(invocation, options->triple, target);
    add(invocation, target->big_endian ? "-mbig-endian" : "-mlittle-endian");
    add(invocation, target->char_is_signed ? "-fsigned-char" : "-funsigned-char");
    add(invocation, target->short_enums ? "-fshort-enums" : "-fno-short-enums");
    if (is_family(target, "arm"))
        add_arm_defaults(invocation, options, target);
    if (is_family(target, "mips")) {
        add_made(invocation, must_format("-mabi=%s", target->abi));
        add(invocation, target->hard_float ? "-mhard-float" : "-msoft-float");
    }
    if (target->scalable_size) {
        add(invocation, "-march=armv8-a+sve");
        add_made(invocation, must_format("-msve-vector-bits=%u", 8 * target->scalable_size));
    }
    pass_machine_flags(invocation, options);
}

/* Clang lacks the _FloatN types. For a compiler older than GCC 7, glibc makes them typedefs, with
 * which `_Complex _Float128` silently means `_Complex double`. */
static void add_dialect(struct invocation *invocation, const ccs_target_info *target)
{
    static const char *const floats[] = {"-fgnuc-version=7", "-D_Float32=float",
                                         "-D_Float64=double", "-D_Float32x=double"};
    static const char *const quads[] = {"-D_Float64x=long double", "-D_Float128=long double"};
    if (target->platform == CCS_PLATFORM_LINUX || target->compiler == CCS_COMPILER_GCC) {
        add_all(invocation, floats, COUNT(floats));
        if (target->register_size == 8)
            add_all(invocation, quads, COUNT(quads));
    }
    /* GCC 12 has no _BitInt, so it gets the ABI's, which has no limit of 128 bits. */
    static const char *const gcc[] = {"-U__clang__", "-Xclang",
                                      "-fexperimental-max-bitint-width=65535"};
    if (target->compiler == CCS_COMPILER_GCC)
        add_all(invocation, gcc, COUNT(gcc));
}

/* GCC's int_fastN_t are wider than Clang's, and its word on n32 is a whole register. */
static void add_gcc_integers(struct invocation *invocation, const char *triple,
                             const ccs_target_info *target)
{
    const bool is_linux = target->platform == CCS_PLATFORM_LINUX;
    const char *wide =
        is_linux && !strstr(triple, "musl") && target->pointer_size == 8 ? "long" : "int";
    for (unsigned bits = 8; bits <= 32; bits *= 2) {
        const char *type = bits == 8 && is_linux ? "char" : wide;
        add_made(invocation, must_format("-D__INT_FAST%u_TYPE__=signed %s", bits, type));
        add_made(invocation, must_format("-D__UINT_FAST%u_TYPE__=unsigned %s", bits, type));
    }
    if (target->register_size != target->pointer_size)
        add(invocation, "-D__word__=__DI__");
}

/* Clang's own stdint.h, which serves where no C library's does, pays no heed to those macros. */
static void add_gcc_stdint(struct invocation *invocation)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = must_have(open_memstream(&text, &length));
    fputs("#pragma once\n", stream);
    for (unsigned i = 0; i < 6; i++) {
        const char *sign = i % 2 ? "u" : "";
        const unsigned bits = 8U << i / 2;
        fprintf(stream, "typedef __%sINT_FAST%u_TYPE__ %sint_fast%u_t;\n", i % 2 ? "U" : "", bits,
                sign, bits);
        fprintf(stream, "#define %sint_fast%u_t ccstate_unused_%u\n", sign, bits, i);
    }
    fputs("#include_next <stdint.h>\n", stream);
    for (unsigned bits = 8; bits <= 32; bits *= 2)
        fprintf(stream, "#undef int_fast%u_t\n#undef uint_fast%u_t\n", bits, bits);
    add_memory_file(invocation, OVERLAY_DIRECTORY "/stdint.h",
                    pool_keep(&invocation->pool, fclose(stream) == 0 ? text : NULL));
}

static bool holds_libc(const char *directory)
{
    char *path = must_format("%s/bits/types.h", directory);
    char *other = must_format("%s/stdio.h", directory);
    const bool found = access(path, R_OK) == 0 || access(other, R_OK) == 0;
    free(path);
    free(other);
    return found;
}

static bool is_foreign_libc(const char *directory, const ccs_target_info *target)
{
    char *path = realpath(directory, NULL);
    const bool foreign = path &&
                         (fnmatch("/usr/include/*-linux-*", path, FNM_PATHNAME) == 0 ||
                          fnmatch("/usr/*-linux-*/include", path, FNM_PATHNAME) == 0) &&
                         !strstr(path, target->family) && holds_libc(path);
    free(path);
    return foreign;
}

const char *find_foreign_libc(const struct word_list *preprocessor, const ccs_target_info *target)
{
    static const char *const early[] = {"-I", "-isystem"};
    for (size_t i = 0; i < preprocessor->count; i++) {
        for (size_t k = 0; k < COUNT(early); k++) {
            if (!starts_with(preprocessor->items[i], early[k]))
                continue;
            const char *directory = preprocessor->items[i] + strlen(early[k]);
            if (!*directory && i + 1 < preprocessor->count)
                directory = preprocessor->items[i + 1];
            if (is_foreign_libc(directory, target))
                return directory;
        }
    }
    return NULL;
}

/* Takes over the directory's memory. */
static bool try_libc(struct invocation *invocation, char *directory)
{
    if (!holds_libc(pool_keep(&invocation->pool, directory)))
        return false;
    add(invocation, "-isystem");
    add(invocation, directory);
    return true;
}

/* glibc's headers serve every ABI of a family, but each package has only its own list of stubs. */
static void add_glibc_stubs(struct invocation *invocation)
{
    static const char *const variants[] = {"lp64",     "lp64_be",  "soft",     "hard",
                                           "o32_soft", "o32_hard", "n32_soft", "n32_hard",
                                           "n64_soft", "n64_hard"};
    for (size_t i = 0; i < 2 * COUNT(variants); i++) {
        char *path =
            must_format(STUB_DIRECTORY "/gnu/stubs-%s%s.h", variants[i / 2], i % 2 ? "_2008" : "");
        add_memory_file(invocation, pool_keep(&invocation->pool, path), "");
    }
    add(invocation, "-idirafter" STUB_DIRECTORY);
}

static bool add_glibc(struct invocation *invocation, const ccs_target_info *target)
{
    static const char *const trees[] = {
        "aarch64-linux-gnu", "arm-linux-gnueabihf",   "arm-linux-gnueabi",      "mips-linux-gnu",
        "mipsel-linux-gnu",  "mips64-linux-gnuabi64", "mips64el-linux-gnuabi64"};
    for (size_t i = 0; i <= COUNT(trees); i++) {
        const char *tree = i == 0 ? target->triple : trees[i - 1];
        if ((i == 0 || starts_with(tree, target->family)) &&
            (try_libc(invocation, must_format("/usr/%s/include", tree)) ||
             try_libc(invocation, must_format("/usr/include/%s", tree)))) {
            /* Debian's cross compilers look here last, for other libraries' headers. */
            add(invocation, "-idirafter/usr/include");
            add_glibc_stubs(invocation);
            return true;
        }
    }
    return false;
}

/* Left to itself, libclang falls into the host's headers. */
static bool add_libc(struct invocation *invocation, const char *triple,
                     const ccs_target_info *target)
{
    if (target->platform == CCS_PLATFORM_LINUX && !strstr(triple, "musl") &&
        !strstr(triple, "uclibc"))
        return add_glibc(invocation, target);
    if (target->platform == CCS_PLATFORM_BARE && is_family(target, "arm"))
        triple = "arm-none-eabi";
    return try_libc(invocation, must_format("/usr/%s/include", triple)) ||
           try_libc(invocation, must_format("/usr/lib/%s/include", triple)) ||
           try_libc(invocation, must_format("/usr/include/%s", triple));
}

static void add_headers(struct invocation *invocation, const char *triple,
                        const ccs_target_info *target, const struct word_list *preprocessor)
{
    add(invocation, "-resource-dir=" CLANG_RESOURCE_DIR);
    add(invocation, "-isystem" OVERLAY_DIRECTORY);
    if (any_starts_with(preprocessor->items, preprocessor->count, "-nostdinc") ||
        any_starts_with(preprocessor->items, preprocessor->count, "--sysroot") ||
        any_starts_with(preprocessor->items, preprocessor->count, "-isysroot")) {
        invocation->has_libc = true;
        return;
    }
    add(invocation, "-nostdinc");
    add(invocation, "-isystem" CLANG_RESOURCE_DIR "/include");
    invocation->has_libc = add_libc(invocation, triple, target);
}

void build_invocation(struct invocation *invocation, const struct target_options *options,
                      const ccs_target_info *target, const struct word_list *preprocessor)
{
    /* A missing type must not become int, nor a library function take its built-in prototype.
     * The warnings that are read are of that int, of a dropped transparent_union, and of GCC's
     * copy attribute. Some errors are passed over, hence the limit. */
    static const char *const common[] = {"-xc",
                                         "-fno-builtin",
                                         "-fbracket-depth=256",
                                         "-fno-spell-checking",
                                         "-Wno-everything",
                                         "-Wimplicit-int",
                                         "-Wno-error=implicit-int",
                                         "-Werror=null-character",
                                         "-Wignored-attributes",
                                         "-Wunknown-attributes",
                                         "-ferror-limit=1000",
                                         "-Wsystem-headers"};
    add_all(invocation, common, COUNT(common));
    add_target(invocation, options, target);
    add_dialect(invocation, target);
    const bool for_gcc = target->compiler == CCS_COMPILER_GCC;
    if (for_gcc)
        add_gcc_integers(invocation, options->triple, target);
    add_all(invocation, preprocessor->items, preprocessor->count);
    add_headers(invocation, options->triple, target, preprocessor);
    if (for_gcc && (!invocation->has_libc ||
                    any_starts_with(preprocessor->items, preprocessor->count, "-ffreestanding") ||
                    any_starts_with(options->flags, options->flag_count, "-ffreestanding")))
        add_gcc_stdint(invocation);
}

void invocation_release(struct invocation *invocation)
{
    free(invocation->arguments.items);
    free(invocation->files);
    pool_release(&invocation->pool);
}
