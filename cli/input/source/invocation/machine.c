#include "machine.h"

#include "input/text.h"
#include "message.h"

#include <string.h>

struct machine {
    struct invocation *invocation;
    const char *triple;
    struct word_list chosen; /* of the user's flags */
    struct word_list *macros;
};

/* Clang knows few of the names that Linux toolchains go by, so it gets only the architecture as
 * written. */
static char *triple_as_written(const struct invocation *invocation)
{
    const char *written = invocation->options->triple, *plain = invocation->info->triple;
    if (invocation->info->platform != CCS_PLATFORM_LINUX)
        return g_strdup(strchr(written, '-') ? written : plain);
    const char *abi = strstr(plain, "eabi");
    return g_strdup_printf("%.*s-linux-%s%s", (int)strcspn(written, "-"), written,
                           strstr(plain, "musl") ? "musl" : "gnu", abi ? abi : "");
}

static void list_flags(const struct machine *machine, struct word_list *flags)
{
    const struct invocation *invocation = machine->invocation;
    const ccs_target_info *info = invocation->info;
    add_formatted(flags, "--target=%s", machine->triple);
    word_list_add(flags, info->char_is_signed ? "-fsigned-char" : "-funsigned-char");
    word_list_add(flags, info->short_enums ? "-fshort-enums" : "-fno-short-enums");
    if (invocation->dialect->add_flags)
        invocation->dialect->add_flags(flags, &machine->chosen, invocation->options,
                                       invocation->target);
    word_list_extend(flags, &machine->chosen);
}

static enum CXChildVisitResult add_macro(CXCursor cursor, CXCursor parent, CXClientData macros)
{
    (void)parent;
    g_autofree char *name = take_string(clang_getCursorSpelling(cursor));
    if (cursor.kind == CXCursor_MacroDefinition)
        word_list_add(macros, name);
    return CXChildVisit_Continue;
}

/* Whether libclang reads an empty file with these flags. If so, the macros are those that it has.
 */
static bool is_accepted(const struct machine *machine)
{
    struct word_list flags = {0};
    add_list(&flags, "-xc -w -nostdinc");
    list_flags(machine, &flags);
    CXTranslationUnit tree = run_invocation(machine->invocation, "", &flags,
                                            CXTranslationUnit_DetailedPreprocessingRecord);
    const bool accepted = tree && clang_getNumDiagnostics(tree) == 0;
    if (accepted) {
        word_list_release(machine->macros);
        clang_visitChildren(clang_getTranslationUnitCursor(tree), add_macro, machine->macros);
    }
    clang_disposeTranslationUnit(tree);
    word_list_release(&flags);
    return accepted;
}

static bool try_flag(struct machine *machine, const char *flag)
{
    word_list_add(&machine->chosen, flag);
    if (is_accepted(machine))
        return true;
    machine->chosen.count--;
    return false;
}

/* Clang lacks some of GCC's processors, extensions and pairs such as cortex-a15.cortex-a7. The core
 * alone still gives most macros, such as those by which CMSIS tells the profile. */
static void choose_known_flags(struct machine *machine, const struct word_list *wanted, bool remark)
{
    for (size_t i = 0; i < wanted->count; i++) {
        const char *flag = wanted->items[i];
        g_autofree char *core =
            g_strndup(flag, strcspn(flag, g_str_has_prefix(flag, "-mcpu=") ? "+." : "+"));
        if (try_flag(machine, flag))
            continue;
        const bool has_core = strcmp(core, flag) != 0 && try_flag(machine, core);
        if (remark && !machine->invocation->options->macros)
            complain("note: libclang does not know %s %s. The macros that it sets may be "
                     "missing; --cc takes them from the compiler",
                     has_core ? "the extensions of" : "this processor or feature:", flag);
    }
}

static void list_wanted_flags(const struct invocation *invocation, struct word_list *wanted)
{
    const struct target_options *options = invocation->options;
    for (size_t i = 0; i < options->flag_count; i++)
        if (list_matches(invocation->dialect->machine_flags, options->flags[i]))
            word_list_add(wanted, options->flags[i]);
}

bool add_machine_flags(struct invocation *invocation, bool remark, struct word_list *macros)
{
    g_autofree char *written = triple_as_written(invocation);
    struct machine machine = {invocation, written, .macros = macros};
    list_wanted_flags(invocation, &machine.chosen);
    bool accepted = is_accepted(&machine);
    if (!accepted) {
        struct word_list wanted = machine.chosen;
        machine.chosen = (struct word_list){0};
        if (!is_accepted(&machine))
            machine.triple = invocation->info->triple;
        choose_known_flags(&machine, &wanted, remark);
        accepted = is_accepted(&machine);
        word_list_release(&wanted);
    }
    if (accepted)
        list_flags(&machine, &invocation->arguments);
    else
        complain("libclang does not accept the target '%s'", invocation->options->triple);
    word_list_release(&machine.chosen);
    return accepted;
}
