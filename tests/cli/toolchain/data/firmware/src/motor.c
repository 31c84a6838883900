#include "motor.h"

float motor_set(struct modes modes, float speed, uint32_t time, FILE *log)
{
    return modes.axis[0] && time && log ? speed : 0;
}
