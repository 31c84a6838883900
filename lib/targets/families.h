/* The one list of families. Each topic (triples, registers, rules, stubs) expands it into a table
 * of its own, indexed by a target's `family_index`, so that a static link takes only the topics
 * that the program uses. */
#ifndef CCS_TARGETS_FAMILIES_H
#define CCS_TARGETS_FAMILIES_H

#define CCS_FAMILIES(FAMILY) FAMILY(aarch64) FAMILY(arm) FAMILY(mips) FAMILY(riscv) FAMILY(x86_64)

#endif
