/* Which Thumb instructions assemblers encode in 16 bits. */
#ifndef CLI_OUTLINE_THUMB_SIZE_H
#define CLI_OUTLINE_THUMB_SIZE_H

#include "outline/syntax/mnemonic.h"

/* NARROW if an assembler may take 2 bytes for it, and WIDE if it may take 4. */
unsigned thumb_sizes(const struct mnemonic *mnemonic, const struct operands *operands, bool in_it);

#endif
