/* What hazards.c finds in another file, and what instrumented code calls. It is never outlined. */
#include <stdio.h>
#include <stdlib.h>

int hook(int a, int b, int c, int d, int e, int f) { return a + b + c + d + e * 10 + f; }

/* How many different addresses it has been given. */
int count_sites(void *address)
{
    static void *seen[4099];
    static int count;
    unsigned at = (unsigned)address % 4099;
    while (seen[at] && seen[at] != address)
        at = (at + 1) % 4099;
    count += seen[at] != address;
    seen[at] = address;
    return count;
}

int note_site_elsewhere(int a, int b) { return count_sites(__builtin_return_address(0)) + a - b; }

void call_back(void (*function)(int), int value) { function(value); }

#define COUNTS_SITES(name) void name() { count_sites(__builtin_return_address(0)); }
#define SIZES(prefix, suffix)                                                                      \
    COUNTS_SITES(prefix##1##suffix) COUNTS_SITES(prefix##2##suffix)                                \
    COUNTS_SITES(prefix##4##suffix) COUNTS_SITES(prefix##8##suffix)
COUNTS_SITES(__sanitizer_cov_trace_pc)
COUNTS_SITES(__sanitizer_cov_trace_pc_guard)
COUNTS_SITES(__sanitizer_cov_trace_pc_guard_init)
COUNTS_SITES(__sanitizer_cov_trace_pc_indir)
COUNTS_SITES(__sanitizer_cov_8bit_counters_init)
COUNTS_SITES(__sanitizer_cov_pcs_init)
COUNTS_SITES(__sanitizer_cov_trace_switch)
COUNTS_SITES(__sanitizer_cov_trace_cmpf)
COUNTS_SITES(__sanitizer_cov_trace_cmpd)
SIZES(__sanitizer_cov_trace_cmp, )
SIZES(__sanitizer_cov_trace_const_cmp, )
SIZES(__asan_load, _noabort)
SIZES(__asan_store, _noabort)
COUNTS_SITES(__asan_loadN_noabort)
COUNTS_SITES(__asan_storeN_noabort)
COUNTS_SITES(__asan_handle_no_return)
COUNTS_SITES(__cyg_profile_func_enter_bare)

void __cyg_profile_func_enter(void *function, void *site) { count_sites(site); }
void __cyg_profile_func_exit(void *function, void *site) { count_sites(site); }
