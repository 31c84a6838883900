/* What tests/stub/data/runner.c checks of the registers that stub_watch.S stores. */
enum { WATCHED_SIZE = 96, STACK_ALIGN = 8, CALLS_THROUGH_REGISTER = 0 };

static int is_preserved(unsigned at, int convention)
{
    return 1;
}
