#include "io/scene/values.h"

static const struct {
    double most;
    const char *what;
} limits[SCENE_TOTAL_COUNT] = {
    [SCENE_NODES] = {1e6, "nodes, with those of its models"},
    [SCENE_ITEMS] = {1e5, "colliders, connectors and simulated objects"},
    [SCENE_VERTICES] = {16e6, "vertices in its meshes and bodies"},
    [SCENE_CLONES] = {1e6, "clones"},
    [SCENE_PARTICLES] = {64e6, "particles at once"},
    [SCENE_SPAWNED_EMITTERS] = {1e3, "emitters that others spawn into"},
    [SCENE_BURSTS] = {1e9, "bursts, counting each time that they repeat"},
    [SCENE_PREWARM_WORK] = {1e11, "particles times steps of prewarm"},
    [SCENE_MAP_WEIGHTS] = {1e9, "weights in its maps, one for each vertex of each"},
    [SCENE_FILE_BYTES] = {16e9, "bytes of models and images, counting each use"},
    [SCENE_PIXELS] = {1e10, "pixels in the images that it names, counting each use"}};

bool scene_foresee(scene_reader *reader, const scene_value *place, scene_total total, double more) {
    double sum = reader->totals[total] + more;
    if (reader->is_too_large || sum > limits[total].most) {
        scene_error(reader, place, "the scene would have at least %.0f %s; the most is %.0f", sum,
                    limits[total].what, limits[total].most);
        reader->is_too_large = true;
    }
    return !reader->is_too_large;
}

bool scene_tally(scene_reader *reader, const scene_value *place, scene_total total, double more) {
    bool fits = scene_foresee(reader, place, total, more);
    reader->totals[total] += more;
    return fits;
}
