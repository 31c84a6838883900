/* Checks a generator against every size of buffer. */
#ifndef TESTS_ARM_PASSES_ROOM_H
#define TESTS_ARM_PASSES_ROOM_H

#include "cores.h"
#include "support/suite.h"

#include <string.h>

static inline void check_every_capacity(ccs_status (*generate)(ccs_code *code))
{
    struct snippet whole;
    ck_assert_ok(generate(empty(&whole)));
    const size_t bytes = whole.code.bytes_size, text = whole.code.text_size;

    ccs_code measured = {0};
    ck_assert_ok(generate(&measured));
    ck_assert_uint_eq(measured.bytes_size, bytes);

    for (size_t i = 0; i <= bytes + text + 1; i++) {
        ccs_code code = {.bytes_capacity = i < bytes ? i : bytes,
                         .text_capacity = i < bytes ? text + 1 : i - bytes};
        struct snippet room;
        memset(&room, '#', sizeof room);
        code.bytes = room.bytes;
        code.text = room.text;
        ck_assert_int_eq(generate(&code), i <= bytes + text ? CCS_ERR_NO_ROOM : CCS_OK);
        ck_assert_uint_eq(code.bytes_size, bytes);
        ck_assert_uint_eq(code.text_size, text);
        ck_assert_int_eq(room.bytes[code.bytes_capacity], '#');
        ck_assert_int_eq(room.text[code.text_capacity], '#');
    }
}

#endif
