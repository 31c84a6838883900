#include "feature.h"

#include <string.h>

const char *const feature_names[FEATURE_COUNT] = {
    [FEATURE_VARIADIC] = "variadic",
    [FEATURE_UNPROTOTYPED] = "unprototyped",
    [FEATURE_LONG_DOUBLE] = "long-double",
    [FEATURE_INT128] = "int128",
    [FEATURE_FP16] = "fp16",
    [FEATURE_FLOAT16] = "float16",
    [FEATURE_BF16] = "bf16",
    [FEATURE_VARIADIC_BF16] = "variadic-bf16",
    [FEATURE_BITINT] = "bitint",
    [FEATURE_WIDE_BITINT] = "wide-bitint",
    [FEATURE_WIDE_ENUM] = "wide-enum",
    [FEATURE_COMPLEX] = "complex",
    [FEATURE_COMPLEX_INT] = "complex-int",
    [FEATURE_VECTOR] = "vector",
    [FEATURE_ODD_VECTOR] = "odd-vector",
    [FEATURE_ATOMIC] = "atomic",
    [FEATURE_BIT_FIELD] = "bit-field",
    [FEATURE_PACKED] = "packed",
    [FEATURE_PRAGMA_PACK] = "pragma-pack",
    [FEATURE_ALIGNAS] = "alignas",
    [FEATURE_ALIGNED] = "aligned",
    [FEATURE_ALIGNED_TYPEDEF] = "aligned-typedef",
    [FEATURE_EMPTY] = "empty",
    [FEATURE_ZERO_ARRAY] = "zero-array",
    [FEATURE_FLEXIBLE_ARRAY] = "flexible-array",
    [FEATURE_TRANSPARENT_UNION] = "transparent-union",
    [FEATURE_SVE] = "sve",
    [FEATURE_FIXED_SVE] = "fixed-sve",
    [FEATURE_VARIADIC_SVE] = "variadic-sve",
    [FEATURE_PCS_AAPCS] = "pcs-aapcs",
    [FEATURE_PCS_AAPCS_VFP] = "pcs-aapcs-vfp",
    [FEATURE_VECTOR_PCS] = "vector-pcs",
    [FEATURE_SVE_PCS] = "sve-pcs",
    [FEATURE_SYSV_ABI] = "sysv-abi",
    [FEATURE_MS_ABI] = "ms-abi",
    [FEATURE_VARIADIC_SYSV_ABI] = "variadic-sysv-abi",
    [FEATURE_VARIADIC_MS_ABI] = "variadic-ms-abi",
    [FEATURE_FLOAT128] = "float128",
};

ccs_convention feature_convention(enum feature feature)
{
    if (feature >= FEATURE_PCS_AAPCS && feature <= FEATURE_MS_ABI)
        return (ccs_convention)(CCS_CONV_AAPCS + (feature - FEATURE_PCS_AAPCS));
    if (feature == FEATURE_VARIADIC_SYSV_ABI)
        return CCS_CONV_X86_64_SYSV;
    return feature == FEATURE_VARIADIC_MS_ABI ? CCS_CONV_X86_64_MS : CCS_CONV_DEFAULT;
}

static const struct ctype *sample_record(struct arena *arena, enum feature feature)
{
    const struct ctype *integer = make_scalar(arena, CCS_INT);
    struct member members[] = {{.type = integer}, {.type = integer}};
    struct ctype record = {.kind = CCS_STRUCT, .members = members, .count = 2};
    switch (feature) {
    case FEATURE_BIT_FIELD:
        members[1] = (struct member){
            .type = make_scalar(arena, CCS_LLONG), .flags = CCS_FIELD_BITS, .bit_width = 40};
        break;
    case FEATURE_PACKED:
        record.flags = CCS_RECORD_PACKED;
        break;
    case FEATURE_PRAGMA_PACK:
        record.pack = 2;
        break;
    case FEATURE_ALIGNAS:
    case FEATURE_ALIGNED:
        members[1].align = 16;
        members[1].prefers_alignas = feature == FEATURE_ALIGNAS;
        break;
    case FEATURE_EMPTY:
        record.count = 0;
        break;
    case FEATURE_ZERO_ARRAY:
    case FEATURE_FLEXIBLE_ARRAY:
        members[1].type = make_derived(arena, CCS_ARRAY, integer,
                                       feature == FEATURE_ZERO_ARRAY ? 0 : CCS_FLEXIBLE);
        break;
    case FEATURE_TRANSPARENT_UNION:
        record.kind = CCS_UNION;
        record.flags = CCS_RECORD_TRANSPARENT;
        break;
    default:
        return make_scalar(arena, CCS_DOUBLE);
    }
    return make_type(arena, record);
}

static const struct ctype *sample_type(struct arena *arena, enum feature feature)
{
    static const ccs_kind scalars[FEATURE_COUNT] = {[FEATURE_LONG_DOUBLE] = CCS_LONG_DOUBLE,
                                                    [FEATURE_INT128] = CCS_INT128,
                                                    [FEATURE_FP16] = CCS_FP16,
                                                    [FEATURE_FLOAT16] = CCS_FLOAT16,
                                                    [FEATURE_BF16] = CCS_BF16,
                                                    [FEATURE_VARIADIC_BF16] = CCS_BF16};
    const struct ctype *integer = make_scalar(arena, CCS_INT);
    const uint32_t vector_bits = 8 * ccs_target_describe(arena->target)->scalable_size;
    switch (feature) {
    case FEATURE_BITINT:
    case FEATURE_WIDE_BITINT:
        return make_derived(arena, CCS_BITINT, NULL, feature == FEATURE_BITINT ? 100 : 200);
    case FEATURE_FLOAT128: /* where long double has another format */
        return facts_of(make_scalar(arena, CCS_LONG_DOUBLE))->value_size == 16
                   ? NULL
                   : make_scalar(arena, CCS_FLOAT128);
    case FEATURE_WIDE_ENUM:
        return make_type(arena,
                         (struct ctype){.kind = CCS_INT, .is_enum = true, .greatest = INT64_MAX});
    case FEATURE_COMPLEX:
        return make_derived(arena, CCS_COMPLEX, make_scalar(arena, CCS_DOUBLE), 0);
    case FEATURE_COMPLEX_INT:
        return make_derived(arena, CCS_COMPLEX, integer, 0);
    case FEATURE_VECTOR:
    case FEATURE_ODD_VECTOR:
        return make_derived(arena, CCS_VECTOR, integer, feature == FEATURE_VECTOR ? 4 : 3);
    case FEATURE_ATOMIC:
        return make_derived(arena, CCS_ATOMIC, integer, 0);
    case FEATURE_ALIGNED_TYPEDEF:
        return make_type(arena,
                         (struct ctype){.kind = CCS_ALIGNED, .element = integer, .align = 8});
    case FEATURE_SVE:
    case FEATURE_VARIADIC_SVE:
        return make_derived(arena, CCS_SCALABLE, integer, 2);
    case FEATURE_FIXED_SVE:
        return !vector_bits ? NULL
                            : make_type(arena, (struct ctype){.kind = CCS_SCALABLE,
                                                              .element = integer,
                                                              .count = 1,
                                                              .vector_bits = vector_bits});
    default:
        return scalars[feature] ? make_scalar(arena, scalars[feature])
                                : sample_record(arena, feature);
    }
}

const struct prototype *feature_sample(struct arena *arena, enum feature feature)
{
    const struct ctype *type = sample_type(arena, feature);
    const struct ctype *args[] = {type, type};
    const struct prototype *sample = make_prototype(
        arena, (struct prototype){.result = type,
                                  .args = args,
                                  .arg_count = 2,
                                  .named_count = 1,
                                  .variadic = strncmp(feature_names[feature], "variadic", 8) == 0,
                                  .unprototyped = feature == FEATURE_UNPROTOTYPED,
                                  .convention = feature_convention(feature)});
    if (!sample)
        return NULL;
    ccs_call call;
    ccs_value values[2];
    const ccs_status status =
        ccs_analyze(arena->target, &sample->signature, &call, values, NULL, 0);
    return status == CCS_OK || status == CCS_ERR_NO_ROOM ? sample : NULL;
}
