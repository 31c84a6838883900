/* A header that declares no function. */
struct code { short value; };
struct point { float x, y; };

typedef struct point (*filter)(struct point, double weight);
typedef long long measure(char, long long);

struct ops {
    int version;
    struct code (*read)(void *buffer, unsigned size);
    void (*log)(int level, const char *format, ...);
};
