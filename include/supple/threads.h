// A small pool of threads, for a host that has no scheduler of its own.
#ifndef SUPPLE_THREADS_H
#define SUPPLE_THREADS_H

#include "base.h"

#define SUP_MAX_THREADS 1024

typedef struct sup_thread_pool sup_thread_pool;

// `thread_count` includes the thread that steps, which takes a share of the work; 0 is one for each
// core that the process may use. The pool is smaller if the system refuses a thread, and in
// WebAssembly it is always of one. `allocator` may be null.
SUP_API sup_status sup_thread_pool_create(uint32_t thread_count, const sup_allocator *allocator,
                                          sup_thread_pool **pool, sup_error *error);

// Ends its threads. Nothing may use its scheduler then or afterwards. Null is allowed. A child of
// fork() has none of those threads, and must neither use the pool nor destroy it.
SUP_API void sup_thread_pool_destroy(sup_thread_pool *pool);

// The threads that it has, with the one that steps. 1 for null.
SUP_API uint32_t sup_thread_pool_size(const sup_thread_pool *pool);

// For `sup_world_def.scheduler`; zeroed for null or a pool of one. Any worlds on any threads may
// share it, and a task may call it. It works on one job at a time: a call that finds it busy does
// its job alone.
SUP_API sup_scheduler sup_thread_pool_scheduler(sup_thread_pool *pool);

#endif
