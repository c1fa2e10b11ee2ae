// How an emitter's births repeat. The scene loader foresees them by the same rules.
#ifndef SUP_CORE_CYCLE_H
#define SUP_CORE_CYCLE_H

#include "core/math.h"
#include <supple/emitter.h>

#define SUP_SHORTEST_CYCLE 1e-3  // s
#define SUP_LONGEST_PREWARM 600. // s

// s after which its bursts start again, or 0. A flow that starts again has no rhythm.
static inline double emitter_cycle(const sup_emitter_def *def, float longest_life) {
    if (!def->loop || def->burst_count == 0)
        return 0;
    if (def->duration < INFINITY)
        return def->duration;
    double last_burst = 0;
    for (uint32_t i = 0; i < def->burst_count; i++)
        last_burst = max_d(last_burst, def->bursts[i].time);
    return max_d(last_burst + longest_life, SUP_SHORTEST_CYCLE);
}

// s after which its births repeat exactly, or 0.
static inline double emitter_period(const sup_emitter_def *def) {
    return def->period > 0 ? max_d(def->period, SUP_SHORTEST_CYCLE) : 0;
}

#endif
