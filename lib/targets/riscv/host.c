#include "targets/options/host.h"

#define BY_XLEN(narrow, wide) (__riscv_xlen == 32 ? (narrow) : (wide))

const struct host ccs__riscv_host = {
#if defined(__riscv) && !defined(__riscv_abi_rve) && !defined(__riscv_float_abi_quad)
    .architecture =
        BY_XLEN(HOST_ENDIAN("riscv32", "riscv32be"), HOST_ENDIAN("riscv64", "riscv64be")),
#if __riscv_flen >= 64
    .flags[0] = BY_XLEN("-march=rv32ifd", "-march=rv64ifd"),
#elif __riscv_flen == 32
    .flags[0] = BY_XLEN("-march=rv32if", "-march=rv64if"),
#else
    .flags[0] = BY_XLEN("-march=rv32i", "-march=rv64i"),
#endif
#if defined(__riscv_float_abi_double)
    .flags[1] = BY_XLEN("-mabi=ilp32d", "-mabi=lp64d"),
#elif defined(__riscv_float_abi_single)
    .flags[1] = BY_XLEN("-mabi=ilp32f", "-mabi=lp64f"),
#else
    .flags[1] = BY_XLEN("-mabi=ilp32", "-mabi=lp64"),
#endif
#else
    0
#endif
};
