/* The assembly that stands on either side of a stub, in watch-FAMILY. */

/* Calls `watched` with its own arguments and `registers_before`, and fills `registers_after`. */
void watch(void);
/* Notes the stack pointer and MIPS t9, and jumps to `landing`. */
void land(void);
/* Overwrites every register that a callee may. */
void trash(void);
long protect(void *start, size_t size, int protection);

void (*watched)(void), (*landing)(void);
void *return_address, *stack_before, *stack_after, *stack_landed, *t9_landed;
_Alignas(16) unsigned char registers_own[352], registers_before[352], registers_after[352];
