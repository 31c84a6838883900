/* Writes lib/targets/aarch64/shuffle/neon/moves.c on standard output: `make neon-moves`. */
#include "targets/aarch64/shuffle/neon/moves.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SECOND = 16, ZERO = 32, MAX_MOVES = 64 * MOVE_WORDS };

struct form;

/* The byte of the two operands, laid end to end, that goes to byte `at`; or ZERO. */
typedef unsigned origin_function(const struct form *form, unsigned at);

struct form {
    const char *name;
    origin_function *origin;
    unsigned lane_size;
    unsigned amount; /* a lane, a count of bytes, or which result */
    unsigned immediate;
    unsigned traits;
};

struct forms {
    struct form items[MAX_MOVES];
    unsigned count;
};

static unsigned size_of(const struct form *form)
{
    return form->traits & MOVE_IS_HALF ? 8 : 16;
}

/* Turns a position in two vectors of the form's size into one in two whole registers. */
static unsigned joined(const struct form *form, unsigned at)
{
    return at / size_of(form) * SECOND + at % size_of(form);
}

static unsigned dup_origin(const struct form *form, unsigned at)
{
    return form->amount * form->lane_size + at % form->lane_size;
}

static unsigned rev_origin(const struct form *form, unsigned at)
{
    return at ^ (form->amount - form->lane_size);
}

static unsigned ext_origin(const struct form *form, unsigned at)
{
    return joined(form, at + form->amount);
}

static unsigned zip_origin(const struct form *form, unsigned at)
{
    const unsigned size = form->lane_size, lane = at / size;
    return lane % 2 * SECOND + form->amount * size_of(form) / 2 + lane / 2 * size + at % size;
}

static unsigned uzp_origin(const struct form *form, unsigned at)
{
    const unsigned size = form->lane_size;
    return joined(form, (at / size * 2 + form->amount) * size + at % size);
}

static unsigned trn_origin(const struct form *form, unsigned at)
{
    const unsigned size = form->lane_size, lane = at / size;
    return lane % 2 * SECOND + (lane - lane % 2 + form->amount) * size + at % size;
}

static unsigned shrn_origin(const struct form *form, unsigned at)
{
    const unsigned size = form->lane_size;
    return at / size * 2 * size + form->amount + at % size;
}

static unsigned shrn2_origin(const struct form *form, unsigned at)
{
    return at < 8 ? at : SECOND + shrn_origin(form, at - 8);
}

static unsigned sli_origin(const struct form *form, unsigned at)
{
    return at % form->lane_size < form->amount ? at : SECOND + at - form->amount;
}

static unsigned sri_origin(const struct form *form, unsigned at)
{
    return at % form->lane_size + form->amount >= form->lane_size ? at : SECOND + at + form->amount;
}

static unsigned shl_origin(const struct form *form, unsigned at)
{
    return at % form->lane_size < form->amount ? ZERO : at - form->amount;
}

static unsigned ushr_origin(const struct form *form, unsigned at)
{
    return at % form->lane_size + form->amount >= form->lane_size ? ZERO : at + form->amount;
}

static unsigned ushll_origin(const struct form *form, unsigned at)
{
    const unsigned size = form->lane_size, within = at % (2 * size) - form->amount;
    return within < size ? at / (2 * size) * size + within : ZERO;
}

static unsigned ushll2_origin(const struct form *form, unsigned at)
{
    return ushll_origin(form, at) == ZERO ? ZERO : 8 + ushll_origin(form, at);
}

static unsigned bic_origin(const struct form *form, unsigned at)
{
    return at % form->lane_size == form->amount ? ZERO : at;
}

static unsigned scalar_origin(const struct form *form, unsigned at)
{
    return at < form->lane_size ? dup_origin(form, at) : ZERO;
}

static unsigned origin_of(const struct form *form, unsigned at)
{
    return at < size_of(form) ? form->origin(form, at) : ZERO;
}

static void add(struct forms *forms, struct form form)
{
    if (forms->count == MAX_MOVES) {
        fputs("more moves than a move_set has bits\n", stderr);
        exit(EXIT_FAILURE);
    }
    forms->items[forms->count++] = form;
}

/* No instruction here has a form with one lane of 8 bytes. */
static unsigned halving(unsigned lane_size)
{
    return lane_size < 8 ? MOVE_CAN_HALVE : 0;
}

static void add_unary(struct forms *forms)
{
    static const char *const reversals[] = {[2] = "REV16", [4] = "REV32", [8] = "REV64"};
    add(forms, (struct form){"MOV", ext_origin, 1, 0, 0, MOVE_IS_UNARY | MOVE_CAN_HALVE});
    for (unsigned size = 8; size; size /= 2)
        for (unsigned lane = 0; lane < 16 / size; lane++)
            add(forms,
                (struct form){"DUP", dup_origin, size, lane, lane, MOVE_IS_UNARY | halving(size)});
    for (unsigned size = 4; size; size /= 2)
        for (unsigned block = 8; block > size; block /= 2)
            add(forms, (struct form){reversals[block], rev_origin, size, block, 0,
                                     MOVE_IS_UNARY | MOVE_CAN_HALVE});
}

static void add_permutes(struct forms *forms, unsigned size)
{
    add(forms, (struct form){"ZIP1", zip_origin, size, 0, 0, halving(size)});
    if (size < 8)
        add(forms, (struct form){"ZIP2", zip_origin, size, 1, 0, MOVE_IS_HALF});
    add(forms, (struct form){"ZIP2", zip_origin, size, 1, 0, 0});
    /* With two lanes, UZP and TRN are the same as ZIP. */
    if (size == 8)
        return;
    for (unsigned which = 0; which < 2; which++) {
        const char *uzp = which ? "UZP2" : "UZP1", *trn = which ? "TRN2" : "TRN1";
        if (size < 4)
            add(forms, (struct form){uzp, uzp_origin, size, which, 0, MOVE_IS_HALF});
        add(forms, (struct form){uzp, uzp_origin, size, which, 0, 0});
        add(forms, (struct form){trn, trn_origin, size, which, 0, MOVE_CAN_HALVE});
    }
}

/* Shifts that UZP or TRN can stand in for are left out. */
static void add_shifts(struct forms *forms)
{
    for (unsigned size = 4; size; size /= 2)
        for (unsigned bytes = 1; bytes < size; bytes++)
            add(forms, (struct form){"SHRN", shrn_origin, size, bytes, 8 * bytes,
                                     MOVE_IS_UNARY | MOVE_IS_HALF});
    for (unsigned size = 4; size; size /= 2)
        for (unsigned bytes = 0; bytes <= size; bytes++)
            add(forms, (struct form){bytes ? "SHRN2" : "XTN2", shrn2_origin, size, bytes, 8 * bytes,
                                     MOVE_IS_TIED});
    for (unsigned size = 8; size > 2; size /= 2) {
        const unsigned traits = MOVE_IS_TIED | halving(size);
        for (unsigned bytes = 1; bytes < size; bytes++) {
            if (bytes == size / 2)
                continue;
            add(forms, (struct form){"SLI", sli_origin, size, bytes, 8 * bytes, traits});
            add(forms, (struct form){"SRI", sri_origin, size, bytes, 8 * bytes, traits});
        }
    }
}

static void add_clearing(struct forms *forms)
{
    const unsigned traits = MOVE_IS_UNARY | MOVE_CLEARS;
    for (unsigned size = 4; size > 1; size /= 2)
        for (unsigned byte = 0; byte < size; byte++)
            add(forms, (struct form){"BIC", bic_origin, size, byte, 8 * byte,
                                     traits | MOVE_IS_TIED | MOVE_CAN_HALVE});
    for (unsigned size = 8; size > 1; size /= 2) {
        for (unsigned bytes = 1; bytes < size; bytes++) {
            const unsigned shift = traits | halving(size);
            add(forms, (struct form){"SHL", shl_origin, size, bytes, 8 * bytes, shift});
            add(forms, (struct form){"USHR", ushr_origin, size, bytes, 8 * bytes, shift});
        }
    }
    for (unsigned size = 4; size; size /= 2) {
        for (unsigned bytes = 0; bytes <= size; bytes += (size + 1) / 2) {
            const char *low = bytes < size ? "USHLL" : "SHLL";
            const char *high = bytes < size ? "USHLL2" : "SHLL2";
            add(forms, (struct form){low, ushll_origin, size, bytes, 8 * bytes, traits});
            add(forms, (struct form){high, ushll2_origin, size, bytes, 8 * bytes, traits});
        }
    }
    /* The 64-bit MOV stands in for the first of these. */
    for (unsigned size = 8; size; size /= 2)
        for (unsigned lane = size == 8; lane < 16 / size; lane++)
            add(forms, (struct form){"DUP_SCALAR", scalar_origin, size, lane, lane, traits});
}

static void list_forms(struct forms *forms)
{
    add_unary(forms);
    for (unsigned size = 8; size; size /= 2)
        add_permutes(forms, size);
    for (unsigned bytes = 1; bytes < 8; bytes++)
        add(forms, (struct form){"EXT", ext_origin, 1, bytes, bytes, MOVE_IS_HALF});
    for (unsigned bytes = 1; bytes < 16; bytes++)
        add(forms, (struct form){"EXT", ext_origin, 1, bytes, bytes, 0});
    add_shifts(forms);
    add_clearing(forms);
}

static void print_move(const struct form *form)
{
    printf("    {{{");
    for (unsigned at = 0; at < 16; at++) {
        const unsigned origin = origin_of(form, at);
        printf("%s%2u", at ? "," : "", origin == ZERO ? CLEARED : FROM_FIRST + origin);
    }
    printf("}}, CCS_NEON_%s, %u, %u, %u},\n", form->name, form->lane_size, form->immediate,
           form->traits);
}

static bool moves_between(const struct form *form, unsigned to, unsigned from)
{
    const unsigned origin = origin_of(form, to);
    return from == ANY_POSITION || from == (origin == ZERO ? NO_POSITION : origin % SECOND);
}

static bool keeps_lanes_whole(const struct form *form, unsigned lane_size)
{
    for (unsigned at = 0; at < size_of(form); at++) {
        const unsigned start = origin_of(form, at - at % lane_size);
        if (start % lane_size != 0 ||
            origin_of(form, at) != (start == ZERO ? ZERO : start + at % lane_size))
            return false;
    }
    return true;
}

static bool stays_in_low_half(const struct form *form)
{
    for (unsigned at = 0; at < 8; at++)
        if (origin_of(form, at) % SECOND >= 8)
            return false;
    /* These change nothing there. */
    return form->origin != shrn2_origin && (form->lane_size < 8 || form->amount != 0);
}

static void include_if(struct move_set *set, unsigned index, bool condition)
{
    set->word[index / 64] |= (uint64_t)condition << index % 64;
}

static void print_set(const char *before, struct move_set set, const char *after)
{
    printf("%s{{", before);
    for (unsigned i = 0; i < MOVE_WORDS; i++)
        printf("%s0x%016" PRIx64, i ? ", " : "", set.word[i]);
    printf("}}%s\n", after);
}

static void print_trait(const struct forms *forms, const char *name, unsigned trait)
{
    struct move_set set = {{0}};
    for (unsigned i = 0; i < forms->count; i++)
        include_if(&set, i, forms->items[i].traits & trait);
    printf("\nconst struct move_set %s =\n", name);
    print_set("    ", set, ";");
}

static void print_sets(const struct forms *forms)
{
    puts("const struct move_set ccs__neon_moves_between[16][NO_POSITION + 1] = {");
    for (unsigned to = 0; to < 16; to++) {
        for (unsigned from = 0; from <= NO_POSITION; from++) {
            struct move_set set = {{0}};
            for (unsigned i = 0; i < forms->count; i++)
                include_if(&set, i, moves_between(&forms->items[i], to, from));
            print_set(from ? "     " : "    {", set, from == NO_POSITION ? "}," : ",");
        }
    }
    puts("};\n\nconst struct move_set ccs__neon_moves_of_lanes[4] = {");
    for (unsigned size = 1; size <= 8; size *= 2) {
        struct move_set set = {{0}};
        for (unsigned i = 0; i < forms->count; i++)
            include_if(&set, i, keeps_lanes_whole(&forms->items[i], size));
        print_set("    ", set, ",");
    }
    struct move_set low = {{0}}, ext = {{0}};
    for (unsigned i = 0; i < forms->count; i++) {
        include_if(&low, i, stays_in_low_half(&forms->items[i]));
        include_if(&ext, i, strcmp(forms->items[i].name, "EXT") == 0);
    }
    print_set("};\n\nconst struct move_set ccs__neon_low_moves =\n    ", low, ";");
    print_set("\nconst struct move_set ccs__neon_ext_moves =\n    ", ext, ";");
}

int main(void)
{
    struct forms forms = {.count = 0};
    list_forms(&forms);
    puts("/* Written by generate_neon_moves.c: change that, and run `make neon-moves`. */\n"
         "#include \"targets/aarch64/shuffle/neon/moves.h\"\n\n"
         "#include <ccstate/aarch64_shuffle.h>\n\n"
         "/* clang-format off */\n"
         "const struct move ccs__neon_moves[] = {");
    for (unsigned i = 0; i < forms.count; i++)
        print_move(&forms.items[i]);
    puts("};\n");
    print_sets(&forms);
    print_trait(&forms, "ccs__neon_tied_moves", MOVE_IS_TIED);
    print_trait(&forms, "ccs__neon_unary_moves", MOVE_IS_UNARY);
    print_trait(&forms, "ccs__neon_halving_moves", MOVE_CAN_HALVE);
    print_trait(&forms, "ccs__neon_clearing_moves", MOVE_CLEARS);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
