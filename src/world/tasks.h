// Runs the work of a step, on the host's threads where that is worth it.
#ifndef SUP_WORLD_TASKS_H
#define SUP_WORLD_TASKS_H

#include <supple/world.h>

// The task runs in the library's float mode, which the caller is in. Unless it `is_shared` and the
// world has a scheduler, that is one call on this thread.
void sup_world_run(const sup_world *world, sup_task *task, void *job, uint32_t count,
                   bool is_shared);

#endif
