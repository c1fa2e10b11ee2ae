// Runs a job on the host's threads.
#ifndef SUP_CORE_TASKS_H
#define SUP_CORE_TASKS_H

#include <supple/base.h>

// The task runs in the library's float mode, which the caller is in. With a null or zeroed
// scheduler, or fewer than two items, that is one call on this thread. A host's scheduler need not
// allow nesting, so a task passes null.
void sup_run_tasks(const sup_scheduler *scheduler, sup_task *task, void *job, uint32_t count);

static inline bool has_threads(const sup_scheduler *scheduler) {
    return scheduler && scheduler->run;
}

#endif
