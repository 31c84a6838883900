/* In a file of their own, so that no call is inlined. */
#include "stub_shapes.h"

int s1(int a, int b)
{
    return a + b;
}

double s2(void *a, int b, double c, float d, long e, double f)
{
    return c + f;
}

long s3(int a, long b, void *c, double d, signed char e, short f, long long g, float h, int i,
        void *j, unsigned k, long l)
{
    return b + l;
}

V3 s4(V3 a, V3 b, Pair c, Five d)
{
    return (V3){a.x, b.y, a.z};
}
