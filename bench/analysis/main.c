/* Usage: SUBJECT TRIPLE S1|S2|S3|S4 TIMES */
#include "subject.h"

#include <stdlib.h>

static const struct shape shapes[] = {
    {KIND_INT, 2, {KIND_INT, KIND_INT}},
    {KIND_DOUBLE, 6, {KIND_POINTER, KIND_INT, KIND_DOUBLE, KIND_FLOAT, KIND_LONG, KIND_DOUBLE}},
    {KIND_LONG,
     12,
     {KIND_INT, KIND_LONG, KIND_POINTER, KIND_DOUBLE, KIND_CHAR, KIND_SHORT, KIND_LONG_LONG,
      KIND_FLOAT, KIND_INT, KIND_POINTER, KIND_UNSIGNED, KIND_LONG}},
    {KIND_THREE_FLOATS,
     4,
     {KIND_THREE_FLOATS, KIND_THREE_FLOATS, KIND_TWO_LONGS, KIND_FIVE_LONG_LONGS}},
};

int main(int argc, char **argv)
{
    if (argc != 4 || argv[2][0] != 'S' || argv[2][1] < '1' || argv[2][1] > '4')
        return 2;
    return !place_repeatedly(argv[1], &shapes[argv[2][1] - '1'], strtol(argv[3], NULL, 10));
}
