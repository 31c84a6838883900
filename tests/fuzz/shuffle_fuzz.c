/* What `ccstate shuffle` reads. The lines of an input are a request, the scratch, the three vector
 * registers and the SVE lengths. A mask that parses must get code that writes only what it may. */
#include "shuffle/parse.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static void require(bool condition)
{
    if (!condition)
        abort();
}

static bool accepted(char *error)
{
    const bool none = !error;
    g_free(error);
    return none;
}

static const char *take_line(char **text)
{
    char *line = *text;
    *text += strcspn(line, "\n");
    if (**text)
        *(*text)++ = '\0';
    return line;
}

static void check(ccs_status status, const ccs_aarch64_shuffle_request *request,
                  const ccs_aarch64_shuffle *shuffle)
{
    const uint32_t destination = UINT32_C(1) << request->destination;
    const uint32_t named =
        destination | UINT32_C(1) << request->inputs[0] | UINT32_C(1) << request->inputs[1];
    if (status == CCS_ERR_NO_REGISTER) {
        require(!(request->vector_scratch & ~named) || !request->general_scratch ||
                !(request->predicate_scratch & 0xff));
        return;
    }
    require(status == CCS_OK && shuffle->pool_size <= CCS_AARCH64_SHUFFLE_MAX_POOL);
    require(!(shuffle->vectors_written & ~request->vector_scratch & ~destination) &&
            !(shuffle->generals_written & ~request->general_scratch) &&
            !(shuffle->predicates_written & ~request->predicate_scratch));
    char text[64 * CCS_AARCH64_SHUFFLE_MAX_INSTRUCTIONS];
    ccs_code code = {.text = text, .text_capacity = sizeof text};
    require(ccs_aarch64_shuffle_emit(shuffle, 256, NULL, &code) == CCS_OK);
}

static void lower(const ccs_aarch64_shuffle_request *request, const ccs_sve_subtarget *sve)
{
    static ccs_target *target;
    require(target || ccs_target_new("aarch64-linux-gnu", NULL, &target) == CCS_OK);
    const unsigned size = request->mask.lane_count * request->mask.lane_size;
    ccs_aarch64_shuffle shuffle;
    if (size <= 16)
        check(ccs_aarch64_shuffle_neon(target, request, &shuffle), request, &shuffle);
    if (size <= sve->min_size)
        check(ccs_aarch64_shuffle_sve(target, sve, request, &shuffle), request, &shuffle);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *copy = strndup((const char *)data, size), *text = copy;
    require(copy);
    int lanes[CCS_MASK_MAX_SIZE];
    ccs_aarch64_shuffle_request request = {.inputs = {0, 1}};
    const bool has_mask = accepted(parse_mask(take_line(&text), lanes, &request.mask));
    g_free(parse_scratch(take_line(&text), &request));
    unsigned vectors[3];
    if (accepted(parse_vectors(take_line(&text), vectors, 3))) {
        request.destination = vectors[0];
        memcpy(request.inputs, vectors + 1, sizeof request.inputs);
    }
    ccs_sve_subtarget sve = {.min_size = 32, .max_size = 256, .flags = size % 3};
    g_free(parse_lengths(take_line(&text), &sve));
    if (has_mask)
        lower(&request, &sve);
    free(copy);
    return 0;
}
