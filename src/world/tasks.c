#include "world/tasks.h"

#include "core/float_mode.h"
#include "world/world.h"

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

void sup_world_run(const sup_world *world, sup_task *task, void *job, uint32_t count,
                   bool is_shared) {
    const sup_scheduler *scheduler = &world->def.scheduler;
    if (scheduler->run && is_shared)
        scheduler->run(run_share, &(shared_task){task, job}, count, scheduler->user);
    else
        task(0, count, job);
}
