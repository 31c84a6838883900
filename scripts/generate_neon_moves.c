/* Writes lib/targets/aarch64/shuffle/neon_moves.c on standard output: `make neon-moves`. */
#include "targets/aarch64/shuffle/neon_moves.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { SECOND = 16, CLEARED = 32, MAX_MOVES = 128 };

struct form;

/* The byte of the two operands, laid end to end, that goes to byte `at`; or CLEARED. */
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

static unsigned origin_of(const struct form *form, unsigned at)
{
    return at < size_of(form) ? form->origin(form, at) : CLEARED;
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
}

static void print_move(const struct form *form)
{
    printf("    {{{");
    for (unsigned at = 0; at < 16; at++) {
        const unsigned origin = origin_of(form, at);
        printf("%s%2u", at ? "," : "", origin == CLEARED ? 0 : FROM_FIRST + origin);
    }
    printf("}}, CCS_NEON_%s, %u, %u, %u},\n", form->name, form->lane_size, form->immediate,
           form->traits);
}

static bool moves_between(const struct form *form, unsigned to, unsigned from)
{
    return from == ANY_POSITION ||
           (origin_of(form, to) != CLEARED && origin_of(form, to) % SECOND == from);
}

static bool keeps_lanes_whole(const struct form *form, unsigned lane_size)
{
    for (unsigned at = 0; at < size_of(form); at++) {
        const unsigned start = origin_of(form, at - at % lane_size);
        if (start % lane_size != 0 || origin_of(form, at) != start + at % lane_size)
            return false;
    }
    return true;
}

static void include_if(struct move_set *set, unsigned index, bool condition)
{
    set->word[index / 64] |= (uint64_t)condition << index % 64;
}

static void print_moves_to(const struct forms *forms, unsigned to, unsigned word)
{
    for (unsigned from = 0; from <= ANY_POSITION; from++) {
        struct move_set set = {{0}};
        for (unsigned i = 0; i < forms->count; i++)
            include_if(&set, i, moves_between(&forms->items[i], to, from));
        printf("%s0x%016" PRIx64, from == 0 ? "{" : from % 4 ? ", " : ",\n      ", set.word[word]);
    }
    printf("}");
}

static void print_trait(const struct forms *forms, const char *name, unsigned trait)
{
    struct move_set set = {{0}};
    for (unsigned i = 0; i < forms->count; i++)
        include_if(&set, i, forms->items[i].traits & trait);
    printf("\nconst struct move_set %s = {{0x%016" PRIx64 ", 0x%016" PRIx64 "}};\n", name,
           set.word[0], set.word[1]);
}

static void print_sets(const struct forms *forms)
{
    puts("const uint64_t ccs__neon_moves_between[16][2][ANY_POSITION + 1] = {");
    for (unsigned to = 0; to < 16; to++) {
        printf("    {");
        print_moves_to(forms, to, 0);
        printf(",\n     ");
        print_moves_to(forms, to, 1);
        puts("},");
    }
    puts("};\n\nconst struct move_set ccs__neon_moves_of_lanes[4] = {");
    for (unsigned size = 1; size <= 8; size *= 2) {
        struct move_set set = {{0}};
        for (unsigned i = 0; i < forms->count; i++)
            include_if(&set, i, keeps_lanes_whole(&forms->items[i], size));
        printf("    {{0x%016" PRIx64 ", 0x%016" PRIx64 "}},\n", set.word[0], set.word[1]);
    }
    puts("};");
}

int main(void)
{
    struct forms forms = {.count = 0};
    list_forms(&forms);
    puts("/* Written by generate_neon_moves.c: change that, and run `make neon-moves`. */\n"
         "#include \"targets/aarch64/shuffle/neon_moves.h\"\n\n"
         "#include <ccstate/aarch64_shuffle.h>\n\n"
         "/* clang-format off */\n"
         "const struct move ccs__neon_moves[] = {");
    for (unsigned i = 0; i < forms.count; i++)
        print_move(&forms.items[i]);
    puts("};\n");
    print_sets(&forms);
    print_trait(&forms, "ccs__neon_tied_moves", MOVE_IS_TIED);
    print_trait(&forms, "ccs__neon_unary_moves", MOVE_IS_UNARY);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
