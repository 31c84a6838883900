/* The four signatures that bench/stubs calls. */
typedef struct {
    float x, y, z;
} V3;
typedef struct {
    long a, b;
} Pair;
typedef struct {
    long long v[5];
} Five;

int s1(int, int);
double s2(void *, int, double, float, long, double);
long s3(int, long, void *, double, signed char, short, long long, float, int, void *, unsigned,
        long);
V3 s4(V3, V3, Pair, Five);
