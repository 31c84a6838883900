/* What tests/stub/data/runner.c checks of the registers that stub_watch.S stores. */
enum { WATCHED_SIZE = 224, STACK_ALIGN = 16, CALLS_THROUGH_REGISTER = 0 };

_Static_assert(CCS_CONV_X86_64_MS == 6, "stub_watch.S has this number");
#ifdef _WIN32
int own_convention = CCS_CONV_X86_64_MS;
#else
int own_convention = CCS_CONV_X86_64_SYSV;
#endif

static int is_preserved(unsigned at, int convention)
{
    return at < 48 || convention == CCS_CONV_X86_64_MS;
}
