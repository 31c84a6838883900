/* Lowers each request of standard input and prints its cost, for bench/shuffles to count the
 * instructions that the library takes. With LEAST and GREATEST, in bits, it uses SVE2. */
#include "shuffle/masks.h"

#include <stdio.h>
#include <stdlib.h>

static int lower_one(const ccs_target *target, const ccs_sve_subtarget *sve,
                     const ccs_aarch64_shuffle_request *request)
{
    ccs_aarch64_shuffle shuffle;
    const ccs_status status = sve->min_size
                                  ? ccs_aarch64_shuffle_sve(target, sve, request, &shuffle)
                                  : ccs_aarch64_shuffle_neon(target, request, &shuffle);
    return status == CCS_OK ? (int)shuffle.cost : -1;
}

int main(int argc, char **argv)
{
    ccs_target *target;
    if (ccs_target_new("aarch64-linux-gnu", NULL, &target) != CCS_OK)
        return EXIT_FAILURE;
    ccs_sve_subtarget sve = {.flags = CCS_SVE_HAS_SVE2};
    if (argc == 3) {
        sve.min_size = (unsigned)atoi(argv[1]) / 8;
        sve.max_size = (unsigned)atoi(argv[2]) / 8;
    }
    int cost = 0;
    for (char line[2048]; cost >= 0 && fgets(line, sizeof line, stdin);) {
        int lanes[CCS_MASK_MAX_SIZE];
        ccs_aarch64_shuffle_request request = default_registers;
        cost = read_request(line, lanes, &request.mask) ? lower_one(target, &sve, &request) : -1;
        printf("%d\n", cost);
    }
    ccs_target_free(target);
    return cost >= 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
