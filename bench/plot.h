#ifndef BENCH_PLOT_H
#define BENCH_PLOT_H

#include "run.h"

// Draws time against mean stretch as SVG, with a line through each engine's runs, which must be
// next to each other. Runs that blew up are left out.
bool bench_plot(const char *path, const char *scene_name, const bench_run *runs, uint32_t count);

#endif
