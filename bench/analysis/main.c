/* Places each row 1, 100 and 200 times. Usage: SUBJECT TRIPLE ROW..., with rows like S2.whole. */
#include "subject.h"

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
    for (int i = 2; i < argc; i++) {
        const char *row = argv[i];
        if (row[0] != 'S' || row[1] < '1' || row[1] > '4' || row[2] != '.')
            return 2;
        struct shape shape = shapes[row[1] - '1'];
        shape.way = row + 3;
        if (!place_repeatedly(argv[1], &shape, 1) || !place_repeatedly(argv[1], &shape, 100) ||
            !place_repeatedly(argv[1], &shape, 200))
            return 1;
    }
    return 0;
}
