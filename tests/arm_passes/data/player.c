/* Runs on ARM without a C library: carries out the records on standard input. It exits with 0 only
 * at the end record, and otherwise prints the listing's line for the run that went wrong. */
#include "../player.h"

/* These two are in player.s. */
long system_call(long first, const void *second, long third, long number);
void enter(uint32_t *state, uint32_t address);

enum { SYSTEM_EXIT = 1, SYSTEM_READ = 3, SYSTEM_WRITE = 4 };

static void leave(int status)
{
    system_call(status, 0, 0, SYSTEM_EXIT);
}

static void take(void *to, uint32_t size)
{
    static unsigned char buffer[1 << 16];
    static long at, end;
    for (unsigned char *byte = to; size > 0; size--) {
        if (at == end) {
            at = 0;
            end = system_call(0, buffer, sizeof buffer, SYSTEM_READ);
            if (end <= 0)
                leave(2);
        }
        *byte++ = buffer[at++];
    }
}

static uint32_t take_word(void)
{
    uint32_t word;
    take(&word, sizeof word);
    return word;
}

static void fail_at(uint32_t line)
{
    char digits[8];
    for (int i = 7; i >= 0; i--, line >>= 4)
        digits[i] = "0123456789abcdef"[line & 15];
    system_call(1, digits, sizeof digits, SYSTEM_WRITE);
    leave(1);
}

static void play_run(void)
{
    struct run run;
    take(&run, sizeof run);
    enter(run.before, ARENA_ADDRESS + run.entry);
    for (int i = 0; i < STATE_WORDS; i++)
        if ((run.before[i] ^ run.after[i]) & run.compared[i])
            fail_at(run.line);
}

void _start(void)
{
    for (uint32_t kind; (kind = take_word()) != RECORD_END;) {
        if (kind == RECORD_RUN) {
            play_run();
        } else {
            const uint32_t offset = take_word();
            take((void *)(ARENA_ADDRESS + offset), take_word());
        }
    }
    leave(0);
}
