/* print_masks [-z] SEED COUNT SHAPE...: requests for `ccstate shuffle -`. A COUNT of 0 means all.
 * With -z, each has zero lanes. */
#include "shuffle/masks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_request(const char *shape, const int *lanes, unsigned count)
{
    fputs(shape, stdout);
    for (unsigned lane = 0; lane < count; lane++) {
        putchar(lane ? ',' : ' ');
        if (lanes[lane] == CCS_LANE_UNDEFINED)
            putchar('u');
        else if (lanes[lane] == CCS_LANE_ZERO)
            putchar('z');
        else
            printf("%d", lanes[lane]);
    }
    putchar('\n');
}

int main(int argc, char **argv)
{
    const bool zeros = argc > 1 && strcmp(argv[1], "-z") == 0;
    argc -= zeros;
    argv += zeros;
    if (argc < 4) {
        fputs("usage: print_masks [-z] SEED COUNT SHAPE...\n", stderr);
        return EXIT_FAILURE;
    }
    uint64_t seed = strtoull(argv[1], NULL, 10);
    const unsigned long sample = strtoul(argv[2], NULL, 10);
    for (int arg = 3; arg < argc; arg++) {
        unsigned count, size;
        if (!read_shape(argv[arg], &count, &size) || (!sample && count > 4)) {
            fprintf(stderr, "print_masks: cannot list %s\n", argv[arg]);
            return EXIT_FAILURE;
        }
        for (unsigned long i = 0; i < (sample ? sample : every_mask_count(count)); i++) {
            int lanes[CCS_MASK_MAX_SIZE];
            if (sample)
                draw_mask(&seed, count, size, lanes);
            else
                every_mask(i, count, lanes);
            if (zeros)
                clear_lanes(&seed, count, lanes);
            print_request(argv[arg], lanes, count);
        }
    }
    return EXIT_SUCCESS;
}
