// Limits on what all of a scene's items add up to. docs/limits.md lists them.
#ifndef IO_SCENE_TOTALS_H
#define IO_SCENE_TOTALS_H

#include <stdbool.h>

struct scene_reader;
struct scene_value;

typedef enum scene_total {
    SCENE_NODES,
    SCENE_ITEMS,
    SCENE_VERTICES,
    SCENE_CLONES,
    SCENE_PARTICLES,
    SCENE_SPAWNED_EMITTERS,
    SCENE_BURSTS,
    SCENE_PREWARM_WORK,
    SCENE_MAP_WEIGHTS,
    SCENE_FILE_BYTES,
    SCENE_PIXELS,
    SCENE_TOTAL_COUNT
} scene_total;

// Fails at `place` if that many more would pass the limit. The scene is then too large: no more is
// said of it, and this always fails.
bool scene_foresee(struct scene_reader *reader, const struct scene_value *place, scene_total total,
                   double more);

// The same, and counts them.
bool scene_tally(struct scene_reader *reader, const struct scene_value *place, scene_total total,
                 double more);

#endif
