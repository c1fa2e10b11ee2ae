#ifndef BENCH_TARGET_H
#define BENCH_TARGET_H

// What a ratio must reach, and what it aims at. If the aim is the lower, so is the better ratio.
typedef struct bench_target {
    double must, aim;
} bench_target;

// Prints " (must 3: met; aim 6: missed)".
void bench_print_target(double ratio, bench_target target);

#endif
