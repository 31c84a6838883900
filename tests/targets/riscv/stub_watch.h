/* What tests/stub/data/runner.c checks of the registers that stub_watch.S stores. */
#if defined __riscv_float_abi_double
enum { ABI_FLEN = 8 };
#elif defined __riscv_float_abi_single
enum { ABI_FLEN = 4 };
#else
enum { ABI_FLEN = 0 };
#endif
enum { WATCHED_SIZE = 14 * sizeof(long) + 12 * ABI_FLEN };
enum { STACK_ALIGN = 16, CALLS_THROUGH_REGISTER = 0 };

static int is_preserved(unsigned at, int convention)
{
    return 1;
}
