#include "target.h"

#include <stdio.h>

void bench_print_target(double ratio, bench_target target) {
    double sign = target.aim < target.must ? -1 : 1;
    printf(" (must %g: %s", target.must, sign * ratio >= sign * target.must ? "met" : "missed");
    if (target.aim != target.must)
        printf("; aim %g: %s", target.aim, sign * ratio >= sign * target.aim ? "met" : "missed");
    putchar(')');
}
