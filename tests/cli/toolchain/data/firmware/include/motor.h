#include <stdint.h>
#include <stdio.h>

_Static_assert(sizeof BOARD == sizeof "rev b", "the build defines BOARD");

enum mode { COAST, BRAKE };
struct modes { enum mode axis[AXES]; };

float motor_set(struct modes modes, float speed, uint32_t time, FILE *log);
