/* The assembly that stands on either side of a stub, in tests/targets/FAMILY/stub_watch.S. */

/* Calls `watched` with its own arguments and `registers_before`, and fills `registers_after`. */
void watch(void);
/* Notes the stack pointer at the call, and jumps to `landing`. */
void land(void);
/* Overwrites every register that a callee may. */
void trash(void);
long protect(void *start, size_t size, int protection);

void (*watched)(void), (*landing)(void);
int watched_convention, landing_convention; /* each a ccs_convention */
void *return_address, *stack_before, *stack_after, *stack_landed;
/* In a register such as MIPS t9. A caller that is not position-independent need not give it. */
void *callee_address_given, *callee_address_landed;
_Alignas(16) unsigned char registers_own[352], registers_before[352], registers_after[352];
