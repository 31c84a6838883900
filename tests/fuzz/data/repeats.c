/* Compiled, it seeds the readers of assembly and of DWARF. */
typedef struct point { float x, y; } point;
enum colour { RED, GREEN = 300 };
union any { long number; double real; struct { char tag : 3, rest[5]; } parts; };
struct node { struct node *next; int (*visit)(struct node *, point); union any value; };
typedef int lanes __attribute__((vector_size(16)));
#ifdef __cplusplus
namespace shapes { struct Base { int a; virtual int area(point); ~Base(); }; }
int shapes::Base::area(point p) { return a * p.x; }
#endif

int use(int, int, int, ...);
#define BODY(n) for (int i = 0; i < a; i++) b += use(a * 3 + 1, b ^ 0x12345, i << 4, n); return use(b, a, 7)
int first(int a, int b, point p) { BODY(1); }
int second(int a, int b, struct node *list, enum colour c) { BODY(2); }
int third(int a, int b, union any v, lanes l, ...) { switch (a) { case 1: a = 9; case 2: b++; case 4: a--; } BODY(3); }
