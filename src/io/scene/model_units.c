#include "io/scene/model_units.h"

#include <math.h>

// m. Only skeletons are measured, since scenery may well be larger.
#define LARGEST_SKELETON 20

// The longest side of the box round its joints, in the world.
static double skeleton_size(const io_scene *scene, const io_skin *skin) {
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    double size = 0;
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        sup_matrix joint;
        if (sup_node_get_matrix(scene->world, scene->nodes[skin->joints[i]], &joint, NULL) !=
            SUP_OK)
            continue;
        const double place[] = {joint.origin.x, joint.origin.y, joint.origin.z};
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = fmin(low[axis], place[axis]);
            high[axis] = fmax(high[axis], place[axis]);
            size = fmax(size, high[axis] - low[axis]);
        }
    }
    return size;
}

void scene_review_model_units(scene_loader *loader) {
    const io_model *stage = &loader->scene->stage;
    bool *is_measured = IO_ARENA_NEW(&loader->reader->arena, bool, stage->skin_count);
    uint32_t warned = IO_NONE;
    for (uint32_t node = 0; node < loader->node_count; node++) {
        uint32_t owner = loader->nodes[node].owner, skin = stage->nodes[node].skin;
        if (owner == IO_NONE || owner == warned || skin == IO_NONE || is_measured[skin] ||
            scene_member(loader->nodes[owner].entry, "scale"))
            continue;
        is_measured[skin] = true;
        double size = skeleton_size(loader->scene, &stage->skins[skin]);
        if (size <= LARGEST_SKELETON)
            continue;
        scene_warn(loader->reader, loader->nodes[owner].model,
                   "its skeleton is %.4g m long; give its node a \"scale\": 0.01 if it is in "
                   "centimetres, or 1 if that is meant",
                   size);
        warned = owner;
    }
}
