/* What a family makes of the macros that the library was compiled with. */
#ifndef CCS_OPTIONS_HOST_H
#define CCS_OPTIONS_HOST_H

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define HOST_ENDIAN(little, big) big
#else
#define HOST_ENDIAN(little, big) little
#endif

enum { HOST_FLAG_LIMIT = 4 };

/* All zero unless the machine is one of the family's that is modelled. */
struct host {
    const char *architecture;           /* the first word of a triple */
    const char *flags[HOST_FLAG_LIMIT]; /* those that chose the ABI; any may be NULL */
};

#endif
