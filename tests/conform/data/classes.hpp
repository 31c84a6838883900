// What C++ adds to a prototype.
extern "C" int plain(bool, wchar_t);

namespace shapes {
enum class Unit : unsigned char { metre };
struct Tag {};
struct Point { float x, y; };
struct Labelled : Point { int label; };
struct Owner { Owner(const Owner &) = delete; int *resource; };
template <typename T> struct Pair { T first, second; };

struct Circle {
    double area(Unit, float) const;
    static Point origin(int);
    int radius;
};

Point scale(const Point &, float);
Point scale(Point, double);
Labelled label(Labelled, int);
int tagged(Tag, int);
Pair<double> swap(Pair<double>, Point &&);
void member(int Circle::*, double (Circle::*)(Unit, float) const, int);
void take(Owner);
}
