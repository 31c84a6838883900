/* ISA strings, as in -march=rv64gc_zba. Only extensions that bear on registers matter. */
#ifndef CCS_RISCV_ISA_H
#define CCS_RISCV_ISA_H

#include <ccstate/base.h>

/* In bytes. `xlen` is 0 if nothing has named an ISA. */
struct riscv_isa {
    uint8_t xlen;
    uint8_t flen;
    bool has_zicfilp;
};

/* Each gives CCS_ERR_UNKNOWN_FLAG for text that it cannot read, and CCS_ERR_UNMODELLED_ABI for the
 * E base. `text` of the first is what follows "rv", and of the second a name for -mcpu. */
ccs_status ccs__riscv_read_isa(const char *text, struct riscv_isa *isa);
ccs_status ccs__riscv_read_processor(const char *text, struct riscv_isa *isa);

#endif
