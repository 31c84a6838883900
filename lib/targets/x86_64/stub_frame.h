/* The prologue and epilogue of an x86-64 stub. rbp points at its saved value, as profilers expect.
 */
#ifndef CCS_X86_64_STUB_FRAME_H
#define CCS_X86_64_STUB_FRAME_H

#include "targets/x86_64/stub_encode.h"

enum {
    X86_LINKAGE_SIZE = 16, /* the return address and rbp */
    /* Below them: rsi, rdi and xmm6 to xmm15, which ms_abi preserves and sysv_abi does not. They
     * are saved if the machine's `saved_size` has room. */
    X86_GUARDED_SIZE = 2 * 8 + 10 * 16,
    X86_DWARF_RSP = 7,
    X86_DWARF_RETURN = 16
};

void ccs__x86_landing_pad(struct stub *stub);
void ccs__x86_enter(struct stub *stub);
void ccs__x86_leave(struct stub *stub);
ccs_status ccs__x86_write_table(struct stub *stub, ccs_unwind_format format, size_t size,
                                ccs_code *table);

#endif
