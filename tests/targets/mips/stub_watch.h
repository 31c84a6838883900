/* What tests/stub/data/runner.c checks of the registers that stub_watch.S stores. */
#if defined __mips_hard_float && !defined __mips_single_float
enum { FLOATS_SIZE = sizeof(long) == 8 ? 64 : 48 };
#else
enum { FLOATS_SIZE = 0 };
#endif
enum { IS_O32 = _MIPS_SIM == 1, CALLS_THROUGH_REGISTER = 1 };
enum { WATCHED_SIZE = (IS_O32 ? 40 : 80) + FLOATS_SIZE, STACK_ALIGN = IS_O32 ? 8 : 16 };

static int is_preserved(unsigned at, int convention)
{
    return 1;
}
