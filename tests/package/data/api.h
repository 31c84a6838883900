struct point { float x, y; };
struct point middle(struct point from, struct point to);
