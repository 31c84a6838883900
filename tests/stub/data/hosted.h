struct small {
    int a, b, c;
};
struct paged {
    char bytes[3 * 4096 + 5];
} __attribute__((aligned(16384)));
struct huge {
    long long words[(17 << 20) / 8 + 1];
};

struct small leave(double weight, struct small value);
int paged(int first, struct paged value, int last);
int huge(int first, struct huge value, int last);
int snprintf(char *, __SIZE_TYPE__, const char *, ...);
