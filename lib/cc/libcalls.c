#include "cc/libcalls.h"

#include <string.h>

/* Each list is of words with a space before and after. */

/* Take a true 128-bit integer, or return one. */
static const char from_integer[] = " __floattitf __floatuntitf ";
static const char to_integer[] = " __fixtfti __fixunstfti ";

static const char runtime[] =
    " __addtf3 __subtf3 __multf3 __divtf3 __negtf2 __powitf2 __multc3 __divtc3"
    " __cmptf2 __eqtf2 __netf2 __lttf2 __letf2 __gttf2 __getf2 __unordtf2"
    " __extendhftf2 __extendsftf2 __extenddftf2 __trunctfhf2 __trunctfbf2 __trunctfsf2 __trunctfdf2"
    " __fixtfsi __fixtfdi __fixunstfsi __fixunstfdi"
    " __floatsitf __floatditf __floatunsitf __floatunditf ";

/* C's <math.h>, less the suffix `l` or `f128`. */
static const char mathematics[] =
    " acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp10 exp2"
    " expm1 fabs fdim floor fma fmax fmaximum fmaximum_num fmin fminimum fminimum_num fmod frexp"
    " hypot ilogb ldexp lgamma llrint llround log log10 log1p log2 logb lrint lround modf nan"
    " nearbyint nextafter nexttoward pow remainder remquo rint round roundeven scalbln scalbn sin"
    " sincos sinh sqrt tan tanh tgamma trunc ";

static bool is_listed(const char *list, const char *word, size_t length)
{
    while (*++list) {
        const size_t listed_length = strcspn(list, " ");
        if (listed_length == length && memcmp(list, word, length) == 0)
            return true;
        list += listed_length;
    }
    return false;
}

static bool is_mathematics(const char *name, size_t length, const char *suffix)
{
    const size_t suffix_length = strlen(suffix);
    return length > suffix_length && strcmp(name + length - suffix_length, suffix) == 0 &&
           is_listed(mathematics, name, length - suffix_length);
}

bool ccs__libcall_has_f128(const char *name, bool is_result)
{
    const size_t length = strlen(name);
    return is_listed(is_result ? from_integer : to_integer, name, length) ||
           is_listed(runtime, name, length) || is_mathematics(name, length, "l") ||
           is_mathematics(name, length, "f128");
}
