#ifndef BENCH_LOG_H
#define BENCH_LOG_H

#include "io/support/report.h"

// Prints errors, and drops the rest: too few substeps are a warning in a bake, and the point here.
extern const io_log bench_log;

// Evaluates to false, for `return BENCH_FAIL(...)`.
#define BENCH_FAIL(...) (io_say(&bench_log, IO_ERROR, __VA_ARGS__), false)

#endif
