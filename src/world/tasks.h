// Runs the work of a step, on the host's threads where that is worth it.
#ifndef SUP_WORLD_TASKS_H
#define SUP_WORLD_TASKS_H

#include "core/tasks.h"
#include "world/world.h"

static inline void sup_world_run(const sup_world *world, sup_task *task, void *job, uint32_t count,
                                 bool is_shared) {
    sup_run_tasks(is_shared ? &world->def.scheduler : NULL, task, job, count);
}

#endif
