/* What tests/stub/data/runner.c checks of the registers that stub_watch.S stores. */
enum { WATCHED_SIZE = 352, STACK_ALIGN = 16, CALLS_THROUGH_REGISTER = 0 };

static int is_preserved(unsigned at, int convention)
{
#ifdef __linux__
    if (at == 0) /* compiled code may use x18 */
        return 0;
#endif
    const int is_high_half = at % 16 == (BIG ? 0 : 8), is_past_v15 = at >= 224;
    return at < 96 || convention == CCS_CONV_AARCH64_VECTOR || !(is_high_half || is_past_v15);
}
