#include "io/bake/chain_take.h"

#include "core/math.h" // inline vector arithmetic alone
#include <stdlib.h>

static sup_chain_stats measure(const io_scene *scene, uint32_t index) {
    sup_chain_stats stats = {.size = sizeof stats};
    sup_chain_get_stats(scene->world, scene->chains[index].handle, &stats, NULL);
    return stats;
}

size_t io_chain_frame_bytes(const io_scene *scene, uint32_t index) {
    sup_chain_stats stats = measure(scene, index);
    return (scene->chains[index].joint_count + 1) * sizeof(sup_vec3) +
           (stats.bones + stats.links) * sizeof(io_bone);
}

io_recorded_chain io_begin_chain(const io_scene *scene, uint32_t index, io_recording *recording) {
    const io_scene_chain *from = &scene->chains[index];
    sup_chain_stats stats = measure(scene, index);
    return (io_recorded_chain){.name = from->name,
                               .owner = from->owner,
                               .joints = from->joints,
                               .joint_count = from->joint_count,
                               .colliders = from->colliders,
                               .collider_count = from->collider_count,
                               .bone_count = stats.bones,
                               .link_count = stats.links,
                               .points = IO_FRAMES_NEW(recording, sup_vec3, from->joint_count),
                               .bones =
                                   IO_FRAMES_NEW(recording, io_bone, stats.bones + stats.links),
                               .pin_centers = IO_FRAMES_NEW(recording, sup_vec3, 1)};
}

static bool take_bones(const io_scene *scene, uint32_t index, uint32_t frame,
                       io_recorded_chain *chain, sup_error *error) {
    uint32_t count = chain->bone_count + chain->link_count;
    sup_bone *read = IO_ALLOCATE(sup_bone, count);
    bool ok = sup_chain_read_bones(scene->world, scene->chains[index].handle, read,
                                   read + chain->bone_count, error) == SUP_OK;
    for (uint32_t i = 0; i < count; i++)
        io_recorded_bones(chain, frame)[i] =
            (io_bone){dv3_round(read[i].from), dv3_round(read[i].to), read[i].radius};
    free(read);
    return ok;
}

bool io_take_chain(const io_scene *scene, uint32_t index, uint32_t frame, io_recorded_chain *chain,
                   sup_error *error) {
    for (uint32_t j = 0; j < chain->joint_count; j++) {
        sup_matrix matrix;
        if (sup_node_get_matrix(scene->world, scene->nodes[chain->joints[j]], &matrix, error) !=
            SUP_OK)
            return false;
        chain->points[(size_t)frame * chain->joint_count + j] = dv3_round(matrix.origin);
    }
    chain->pin_centers[frame] = dv3_round(measure(scene, index).pin_center);
    return take_bones(scene, index, frame, chain, error);
}
