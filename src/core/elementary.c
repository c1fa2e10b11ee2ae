// Sine, exponential and arctangent from series in double precision, since libm's last bit differs
// between platforms.
#include "core/math.h"

// Taylor series for |x| <= pi/4: sin(x)/x if `first` is 2, cos(x) if it is 1.
static double alternating_series(double x, int first) {
    double sum = 1;
    for (int n = first + 16; n >= first; n -= 2)
        sum = 1 - sum * x * x / (n * (n + 1));
    return sum;
}

static double sine_after_quarter_turns(double degrees, int extra_quarters) {
    if (!isfinite(degrees))
        return NAN;
    double turned = fmod(degrees, 360);
    double quarters = floor(turned / 90 + 0.5);
    double x = (turned - quarters * 90) * (SUP_PI / 180);
    int quadrant = ((int)quarters + 8 + extra_quarters) % 4;
    double value = quadrant % 2 ? alternating_series(x, 1) : x * alternating_series(x, 2);
    return quadrant >= 2 ? 0 - value : value;
}

double sup_sin_degrees(double degrees) {
    return sine_after_quarter_turns(degrees, 0);
}

double sup_cos_degrees(double degrees) {
    return sine_after_quarter_turns(degrees, 1);
}

double sup_exp(double x) {
    const double ln2 = 0.69314718055994530942;
    if (!(x > -700))
        return 0;
    if (x > 700)
        return INFINITY;
    double doublings = floor(x / ln2 + 0.5);
    double rest = x - doublings * ln2;
    double sum = 1;
    for (int n = 14; n >= 1; n--)
        sum = 1 + sum * rest / n;
    return ldexp(sum, (int)doublings);
}

// For 0 <= t <= 1. Two halvings of the angle bring t under 0.2, where the series is quick.
static double arctangent(double t) {
    t /= 1 + sqrt(1 + t * t);
    t /= 1 + sqrt(1 + t * t);
    double sum = 0;
    for (int n = 21; n >= 1; n -= 2)
        sum = 1.0 / n - sum * t * t;
    return 4 * t * sum;
}

double sup_atan2(double y, double x) {
    double across = fabs(x), up = fabs(y);
    if (across == 0 && up == 0)
        return 0;
    double angle = up > across ? SUP_PI / 2 - arctangent(across / up) : arctangent(up / across);
    if (x < 0)
        angle = SUP_PI - angle;
    return y < 0 ? -angle : angle;
}
