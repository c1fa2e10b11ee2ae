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

// Nanoseconds of work that are worth sharing. Waking a thread costs its caller a few thousand.
enum { SUP_WORTH_SHARING = 40000 };

// Null unless the work is worth sharing.
static inline const sup_scheduler *scheduler_for(const sup_scheduler *scheduler,
                                                 uint64_t nanoseconds) {
    return has_threads(scheduler) && nanoseconds >= SUP_WORTH_SHARING ? scheduler : NULL;
}

// An object with more than this, of a job's whole `work`, would leave the other threads waiting.
static inline uint64_t most_work_to_share_whole(uint64_t work) {
    return work / 16 > SUP_WORTH_SHARING ? work / 16 : SUP_WORTH_SHARING;
}

enum { SUP_MOST_PIECES = 256 };

// A run of things, cut into pieces that are a job's items. All but the last have `size` things.
typedef struct sup_cut {
    uint32_t count, size, pieces;
} sup_cut;

// The size is a multiple of `grain`.
static inline sup_cut cut_of(uint32_t count, uint32_t grain) {
    uint32_t size = (count / SUP_MOST_PIECES / grain + 1) * grain;
    return (sup_cut){count, size, count / size + (count % size > 0)};
}

static inline uint32_t piece_start(sup_cut cut, uint32_t piece) {
    return piece < cut.pieces ? piece * cut.size : cut.count;
}

#endif
