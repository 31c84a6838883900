#include "runtime.h"

/* `volatile` keeps a compiler from turning these loops into calls of themselves. */
static const char library[] =
    "typedef volatile unsigned char byte;\n"
    "CALLED void *ccs_copy(void *to, const void *from, size_t size) {\n"
    "    byte *t = (byte *)to, *f = (byte *)from;\n"
    "    if (t < f) while (size--) *t++ = *f++;\n"
    "    else while (size--) t[size] = f[size];\n"
    "    return to;\n"
    "}\n"
    "CALLED void *memcpy(void *t, const void *f, size_t n) { return ccs_copy(t, f, n); }\n"
    "CALLED void *memmove(void *t, const void *f, size_t n) { return ccs_copy(t, f, n); }\n"
    "CALLED void *memset(void *t, int c, size_t n) { while (n--) ((byte *)t)[n] = c; return t; }\n"
    "#ifdef __clang__\n" /* which loads an _Atomic result even from a temporary */
    "CALLED void load(size_t, void *, void *, int) __asm__(\"__atomic_load\");\n"
    "CALLED void load(size_t n, void *f, void *t, int order) { ccs_copy(t, f, n); }\n"
    "#endif\n";

static const char interpreter[] =
    "extern unsigned char ccs_memory[];\n"
    "extern void (*const ccs_functions[])(void);\n"
    "extern const void *const ccs_objects[];\n"
    "long ccs_transfer(long file, void *bytes, long size);\n"
    "void ccs_enter(void);\n"
    "static void transfer(long file, void *bytes, long size) {\n"
    "    long done = 1;\n"
    "    for (; size > 0 && done > 0; size -= done, bytes = (char *)bytes + done)\n"
    "        done = ccs_transfer(file, bytes, size);\n"
    "}\n"
    "static unsigned char input[16384], output[16384];\n"
    "static long taken, available, pending;\n"
    "static void refill(void) {\n"
    "    if (taken >= available) taken = 0, available = ccs_transfer(0, input, sizeof input);\n"
    "}\n"
    "static int next(void) { refill(); return taken < available ? input[taken++] : 0; }\n"
    "static void flush(void) { transfer(1, output, pending); pending = 0; }\n"
    /* Whole blocks are much faster than bytes, under an emulator and with no optimisation. */
    "struct block { unsigned char bytes[16]; };\n"
    "static long copy_some(unsigned char *to, unsigned char *from, long wanted, long room) {\n"
    "    long size = wanted < room ? wanted : room, done = 0;\n"
    "    for (; done + 16 <= size; done += 16)\n"
    "        *(struct block *)(to + done) = *(struct block *)(from + done);\n"
    "    ccs_copy(to + done, from + done, size - done);\n"
    "    return size;\n"
    "}\n"
    "void ccs_main(void) {\n"
    "    unsigned char *cursor = 0, *held = 0;\n"
    "    int op, i;\n"
    "    while ((op = next()) != 0) {\n"
    "        long n = 0, k, size;\n"
    "        for (i = 0; i < 32; i += 8) n |= (long)next() << i;\n"
    "        if (op == AT) cursor = ccs_memory + n;\n"
    "        if (op == AT_OBJECT) cursor = (unsigned char *)ccs_objects[n];\n"
    "        if (op == FOLLOW) {\n"
    "            ccs_copy(&cursor, cursor, sizeof cursor);\n"
    "            if ((size_t)cursor - (size_t)ccs_memory > LIMIT) cursor = ccs_memory + JUNK;\n"
    "            cursor += n;\n"
    "        }\n"
    "        for (k = 0; op == PUT && k < n && (refill(), available > 0); k += size)\n"
    "            taken += size = copy_some(cursor + k, input + taken, n - k, available - taken);\n"
    "        for (k = 0; op == GET && k < n; k += size) {\n"
    "            if (pending == sizeof output) flush();\n"
    "            size = copy_some(output + pending, cursor + k, n - k, sizeof output - pending);\n"
    "            pending += size;\n"
    "        }\n"
    "        if (op == HOLD_ADDRESS) held = ccs_memory + n;\n"
    "        if (op == HOLD_FUNCTION) ccs_copy(&held, &ccs_functions[n], sizeof held);\n"
    "        if (op == LOAD) ccs_copy(&held, cursor, sizeof held);\n"
    "        if (op == STORE) ccs_copy(cursor, &held, sizeof held);\n"
    "        if (op == ENTER) flush(), ccs_enter();\n"
    "    }\n"
    "    flush();\n"
    "}\n";

void write_runtime(FILE *out, const struct machine *machine)
{
    /* g++ takes any source for C++. */
    fputs("#include <stddef.h>\n#define CALLED\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n", out);
    if (machine->harness->write_runtime)
        machine->harness->write_runtime(out, machine);
    fprintf(out,
            "%senum { AT = %d, AT_OBJECT, FOLLOW, PUT, GET, HOLD_ADDRESS, HOLD_FUNCTION, LOAD,\n"
            "    STORE, ENTER, JUNK = %d, LIMIT = %d };\n%s#ifdef __cplusplus\n}\n#endif\n",
            library, OP_AT, MEMORY_JUNK, MEMORY_STACK, interpreter);
}
