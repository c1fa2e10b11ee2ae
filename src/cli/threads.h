// A pool of threads behind the core's scheduler callback.
#ifndef CLI_THREADS_H
#define CLI_THREADS_H

#include <supple/base.h>

// `count` includes the calling thread; 0 takes one for each core. Zeroed for a count of 1.
sup_scheduler cli_start_threads(uint32_t count);

void cli_stop_threads(sup_scheduler scheduler);

#endif
