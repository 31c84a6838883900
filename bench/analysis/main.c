/* Usage: SUBJECT TRIPLE S1|S2|S3|S4 WAY TIMES */
#include "subject.h"

#include <stdlib.h>

static const struct shape shapes[] = {
    {KIND_INT, 2, {KIND_INT, KIND_INT}, NULL},
    {KIND_DOUBLE,
     6,
     {KIND_POINTER, KIND_INT, KIND_DOUBLE, KIND_FLOAT, KIND_LONG, KIND_DOUBLE},
     NULL},
    {KIND_LONG,
     12,
     {KIND_INT, KIND_LONG, KIND_POINTER, KIND_DOUBLE, KIND_CHAR, KIND_SHORT, KIND_LONG_LONG,
      KIND_FLOAT, KIND_INT, KIND_POINTER, KIND_UNSIGNED, KIND_LONG},
     NULL},
    {KIND_THREE_FLOATS,
     4,
     {KIND_THREE_FLOATS, KIND_THREE_FLOATS, KIND_TWO_LONGS, KIND_FIVE_LONG_LONGS},
     NULL},
};

int main(int argc, char **argv)
{
    if (argc != 5 || argv[2][0] != 'S' || argv[2][1] < '1' || argv[2][1] > '4')
        return 2;
    struct shape shape = shapes[argv[2][1] - '1'];
    shape.way = argv[3];
    return !place_repeatedly(argv[1], &shape, strtol(argv[4], NULL, 10));
}
