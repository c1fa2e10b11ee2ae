#include "core/tasks.h"

#include "core/float_mode.h"

typedef struct shared_task {
    sup_task *task;
    void *job;
} shared_task;

static void run_share(uint32_t begin, uint32_t end, void *user) {
    const shared_task *shared = user;
    uint64_t host_mode = sup_float_mode_enter(); // each thread has its own
    shared->task(begin, end, shared->job);
    sup_float_mode_leave(host_mode);
}

void sup_run_tasks(const sup_scheduler *scheduler, sup_task *task, void *job, uint32_t count) {
    if (has_threads(scheduler) && count > 1)
        scheduler->run(run_share, &(shared_task){task, job}, count, scheduler->user);
    else
        task(0, count, job);
}
