/* Runs the stubs' machine code as a JIT would, from memory that it has made executable: each call
 * stub into a compiled callee, a compiled caller into each entry stub, and one stub into the other.
 */
#include "runner.h"
#include "watch.h"

#include <ccstate/stub.h>

typedef __UINTPTR_TYPE__ address;

void print(const char *text);
void *memcpy(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
int memcmp(const void *left, const void *right, size_t size);

enum { PAGE = 4096, MAX_VALUES = 128, CANARY = 0xa5, NO_ACCESS = 0, WRITABLE = 3, EXECUTABLE = 7 };

enum { BIG = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };

#include "stub_watch.h"

extern unsigned char stub_code[], stub_code_end[], value_bytes[];

static const struct stub_case *current;
static const void *wanted_user;
static const char *stage; /* NULL while no stub takes part */
static int failures, contradictions, handled;

static void require(int holds, const char *what, unsigned index)
{
    if (holds || !stage) {
        contradictions += !holds;
        return;
    }
    char number[] = " 000\n";
    for (; index; index--)
        for (char *digit = number + 3; ++*digit > '9'; digit--)
            *digit = '0';
    const char *const words[] = {current->name, ": ", stage, ": ", what, number};
    for (unsigned i = 0; i < sizeof words / sizeof *words; i++)
        print(words[i]);
    failures++;
}

static const unsigned char *image_of(unsigned index)
{
    return value_bytes + current->values[index].offset;
}

void fill(unsigned index, void *value, size_t size)
{
    require(size == current->values[index].size, "wrong size of value", index);
    memcpy(value, image_of(index), size);
}

void check(unsigned index, void *value, size_t size)
{
    const unsigned char *image = image_of(index), *mask = image + size;
    unsigned char *bytes = value, wrong = 0;
    for (size_t i = 0; i < size; i++) {
        wrong |= (bytes[i] ^ image[i]) & mask[i];
        bytes[i] = (unsigned char)~image[i];
    }
    require(!wrong, "wrong bytes in value", index);
    trash();
}

void check_widened(unsigned index, long long widened, int is_signed)
{
    const unsigned size = current->values[index].size;
    const unsigned char *image = image_of(index);
    long long wanted = is_signed && image[BIG ? 0 : size - 1] & 0x80 ? -1 : 0;
    memcpy((char *)&wanted + (BIG ? sizeof wanted - size : 0), image, size);
    require(widened == wanted, "wrong extension of value", index);
}

static void handler(void *result, void *const *args, void *user)
{
    handled++;
    require(user == wanted_user, "wrong user pointer", 0);
    for (unsigned i = 0; i <= current->arg_count; i++) {
        void *value = i < current->arg_count ? args[i] : result;
        require(!((address)value & (current->values[i].align - 1)), "misaligned", i);
        (i < current->arg_count ? check : fill)(i, value, current->values[i].size);
    }
    trash();
}

static void check_registers(void)
{
    require(stack_before == stack_after, "the stack pointer moved", 0);
    require(!((address)stack_landed & (STACK_ALIGN - 1)), "misaligned stack", 0);
    require(!CALLS_THROUGH_REGISTER || callee_address_landed == (void *)land,
            "the callee is not told its address", 0);
    for (unsigned at = 0; at < WATCHED_SIZE; at += 8)
        require(!is_preserved(at, watched_convention) ||
                    !memcmp(registers_before + at, registers_after + at, 8),
                "lost register at", at);
    memset(registers_after, 0, sizeof registers_after);
    stack_landed = (void *)1;
}

static unsigned char arena[4 << 20], *arena_next;

static unsigned char *align_up(unsigned char *pointer, address align)
{
    return (unsigned char *)(((address)pointer + align - 1) & -align);
}

/* Room for a value, with an inaccessible page just after it or just before it. */
static void *place(size_t size, address align, int guard_follows)
{
    const address boundary = align > PAGE ? align : PAGE;
    unsigned char *start = align_up(arena_next + PAGE, boundary);
    unsigned char *end = align_up(start + size, boundary);
    arena_next = end + PAGE;
    require(!protect(guard_follows ? end : start - PAGE, PAGE, NO_ACCESS), "mprotect failed", 0);
    return guard_follows ? (void *)((address)(end - size) & -align) : start;
}

static void run_call_stub(void (*callee)(void), int guard_follows)
{
    const unsigned count = current->arg_count;
    unsigned char *const first_page = arena_next = align_up(arena, PAGE);
    void **args = place(count * sizeof *args, sizeof *args, guard_follows);
    void *values[MAX_VALUES];
    for (unsigned i = 0; i <= count; i++) {
        values[i] = place(current->values[i].size, current->values[i].align, guard_follows);
        if (i == count)
            memset(values[i], CANARY, current->values[i].size);
        else
            fill(i, args[i] = values[i], current->values[i].size);
    }

    watched = (void (*)(void))(stub_code + current->call_stub);
    watched_convention = current->default_convention;
    callee_address_given = NULL;
    ((void (*)(void (*)(void), void *, void **))watch)(callee, values[count], args);
    check_registers();
    check(count, values[count], current->values[count].size);
    for (unsigned i = 0; i < count; i++)
        require(args[i] == values[i] && !memcmp(values[i], image_of(i), current->values[i].size),
                "the original was changed of value", i);
    protect(first_page, (size_t)(arena_next - first_page), WRITABLE);
}

/* Loads the trampoline where the address that it looks for can follow it. */
static void (*load_trampoline(void (*entry_stub)(void)))(void)
{
    static unsigned char memory[(1 << 20) + 2 * PAGE];
    unsigned char *start = align_up(memory, PAGE);
    const unsigned thumb_bit = current->trampoline & 1;
    require(!protect(start, PAGE, WRITABLE), "mprotect failed", 0);
    memcpy(start, stub_code + current->trampoline - thumb_bit, CCS_TRAMPOLINE_SIZE);
    memcpy(start + current->distance, &entry_stub, sizeof entry_stub);
    require(!protect(start, PAGE, EXECUTABLE), "mprotect failed", 0);
    wanted_user = start + current->distance;
    return (void (*)(void))(start + thumb_bit);
}

static void run_case(void)
{
    void (*entry_stub)(void) = (void (*)(void))(stub_code + current->entry_stub);
    const void **binding = (const void **)(stub_code + current->entry_stub_end) - 2;
    binding[0] = land;
    binding[1] = wanted_user = current;
    if (current->distance)
        entry_stub = load_trampoline(entry_stub);
    handled = 0;

    stage = "call stub";
    landing = current->callee;
    landing_convention = current->convention;
    run_call_stub(land, 1);
    run_call_stub(land, 0);

    stage = "entry stub";
    landing = (void (*)(void))handler;
    landing_convention = current->default_convention;
    watched = entry_stub;
    watched_convention = current->convention;
    callee_address_given = current->distance && current->is_given_address ? entry_stub : NULL;
    current->caller(watch);
    check_registers();

    stage = "both stubs";
    run_call_stub(entry_stub, 1);
    require(handled == 2, "the handler's calls number", (unsigned)handled);
}

/* No stub can agree with a caller and a callee that disagree with each other. */
static int compiler_agrees_with_itself(void)
{
    stage = NULL;
    contradictions = 0;
    current->caller(current->callee);
    if (contradictions) {
        print(current->name);
        print(": skipped, as the compiler contradicts itself\n");
    }
    return !contradictions;
}

int main(void)
{
    for (unsigned i = 0; i < sizeof registers_before; i++)
        registers_before[i] = (unsigned char)(i * 37 + (i >> 8) + 1);
    if (protect(stub_code, (size_t)(stub_code_end - stub_code), EXECUTABLE))
        return 2;
    for (unsigned i = 0; (current = cases[i]); i++)
        if (compiler_agrees_with_itself())
            run_case();
    if (!failures)
        print("all right\n");
    return failures != 0;
}
