// Results that are slow to find, kept where the processes that this one forks can all reach them.
// The editor cooks nearly the same scene again and again, each time in a new process.
#ifndef IO_SUPPORT_MEMO_H
#define IO_SUPPORT_MEMO_H

#include "io/support/report.h"

// Until this is called, nothing is kept.
void io_memo_start(void);

// Adds to a key, which must cover all that its result depends on.
uint64_t io_memo_mix(uint64_t key, const void *data, size_t size);

// Returns the size of the result, or 0 if none that fits is kept.
size_t io_memo_find(uint64_t key, void *result, size_t room);
void io_memo_keep(uint64_t key, const void *result, size_t size);

#endif
