#include "targets/riscv/isa.h"

#include "base/compiler.h"
#include "targets/options/triple.h"

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"

struct named_isa {
    struct riscv_isa isa;
    const char *names;
};

/* Less their "rv". Rust's triples spell RVA23 as "riscv64a23". */
static const struct named_isa profiles[] = {
    {{.xlen = 4, .flen = 0}, "i20u32"},
    {{.xlen = 8, .flen = 0}, "i20u64"},
    {{.xlen = 8, .flen = 8}, "a20u64 a20s64 a22u64 a22s64 a23u64 a23s64 b23u64 b23s64 64a23"},
};

static const struct named_isa processors[] = {
    {{.xlen = 4, .flen = 0},
     "sifive-e20 sifive-e21 sifive-e31 syntacore-scr1-* syntacore-scr3-rv32 rp2350-hazard3"
     " andes-n25 generic-rv32 rocket-rv32"},
    {{.xlen = 4, .flen = 4}, "sifive-e24 sifive-e34 sifive-e76"},
    {{.xlen = 4, .flen = 8},
     "andes-a25 andes-a45 andes-n45 syntacore-scr4-rv32 syntacore-scr5-rv32"},
    {{.xlen = 8, .flen = 0}, "sifive-s21 sifive-s51 syntacore-scr3-rv64 generic-rv64 rocket-rv64"},
    {{.xlen = 8, .flen = 8},
     "sifive-s54 sifive-s76 sifive-u54 sifive-u74 sifive-x280 sifive-x390 sifive-p*"
     " thead-c906 xt-c9* spacemit-x60 veyron-v1 xiangshan-* tt-ascalon-* mips-p8700"
     " syntacore-scr4-rv64 syntacore-scr5-rv64 syntacore-scr7 andes-ax* andes-nx45"},
};

static bool find_isa(const struct named_isa *table, size_t count, const char *name,
                     struct riscv_isa *isa)
{
    for (size_t i = 0; i < count; i++) {
        if (ccs__matches(table[i].names, name)) {
            *isa = table[i].isa;
            return true;
        }
    }
    return false;
}

/* The float registers that an extension has, or depends on. */
static uint8_t flen_of(const char *extension)
{
    if (same_text(extension, "q"))
        return 16;
    if (ccs__matches("d g v zcd zve64d*", extension))
        return 8;
    return ccs__matches("f zcf zfa zfh zfhmin zfbfmin zve32f* zve64f* zvf*", extension) ? 4 : 0;
}

/* A version is a number, or two with a `p` between them. */
static const char *skip_version(const char *text)
{
    const char *end = text + strspn(text, DIGITS);
    const size_t minor = end != text && *end == 'p' ? strspn(end + 1, DIGITS) : 0;
    return minor ? end + 1 + minor : end;
}

/* Copies the name of the first extension, and returns what follows its version; NULL if it is
 * malformed. A name of several letters runs to the next underscore, and may hold digits. */
static const char *take_extension(const char *text, char name[TRIPLE_WORD_SIZE])
{
    const bool is_long = *text && strchr("zsx", *text);
    const char *end = is_long ? text + strspn(text, LETTERS DIGITS) : skip_version(text + 1);
    size_t length = 1;
    while (skip_version(text + length) != end)
        length++;
    if (is_long ? length == 1 || length >= TRIPLE_WORD_SIZE : !strchr("imafdgqcbvhp", *text))
        return NULL;
    memcpy(name, text, length);
    name[length] = '\0';
    return end;
}

static ccs_status read_extensions(const char *text, struct riscv_isa *isa)
{
    while (*text) {
        char name[TRIPLE_WORD_SIZE];
        text += *text == '_';
        text = *text ? take_extension(text, name) : NULL;
        if (!text)
            return CCS_ERR_UNKNOWN_FLAG;
        isa->flen = (uint8_t)greater(isa->flen, flen_of(name));
        isa->has_zicfilp |= same_text(name, "zicfilp");
    }
    return CCS_OK;
}

ccs_status ccs__riscv_read_isa(const char *text, struct riscv_isa *isa)
{
    char first[TRIPLE_WORD_SIZE] = {0};
    const size_t length = strcspn(text, "_");
    memcpy(first, text, length < sizeof first ? length : 0);
    if (find_isa(profiles, COUNT_OF(profiles), first, isa))
        return read_extensions(text + length, isa);
    if (ccs__matches("32e* 64e* 128*", text))
        return CCS_ERR_UNMODELLED_ABI;
    if (!ccs__matches("32i* 32g* 64i* 64g*", text))
        return CCS_ERR_UNKNOWN_FLAG;
    *isa = (struct riscv_isa){.xlen = *text == '3' ? 4 : 8};
    return read_extensions(text + 2, isa);
}

ccs_status ccs__riscv_read_processor(const char *text, struct riscv_isa *isa)
{
    return find_isa(processors, COUNT_OF(processors), text, isa) ? CCS_OK : CCS_ERR_UNKNOWN_FLAG;
}
