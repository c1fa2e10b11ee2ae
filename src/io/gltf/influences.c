// JOINTS_n and WEIGHTS_n.
#include "io/gltf/budget.h"
#include "io/gltf/primitive.h"
#include <math.h>
#include <stdlib.h>

#define MOST_SETS 8

static const char *const joint_names[MOST_SETS + 1] = {"JOINTS_0", "JOINTS_1", "JOINTS_2",
                                                       "JOINTS_3", "JOINTS_4", "JOINTS_5",
                                                       "JOINTS_6", "JOINTS_7", "JOINTS_8"};
static const char *const weight_names[MOST_SETS] = {"WEIGHTS_0", "WEIGHTS_1", "WEIGHTS_2",
                                                    "WEIGHTS_3", "WEIGHTS_4", "WEIGHTS_5",
                                                    "WEIGHTS_6", "WEIGHTS_7"};

static gltf_item attribute(const gltf_primitive *primitive, const char *name) {
    return gltf_member(gltf_member(primitive->item, "attributes"), name);
}

static uint32_t count_sets(const gltf_primitive *primitive) {
    uint32_t sets = 0;
    while (sets <= MOST_SETS && gltf_is_set(attribute(primitive, joint_names[sets])))
        sets++;
    return sets;
}

// A joint with no weight becomes 0, since exporters leave any number there.
static bool store_joints(const gltf_accessor *accessor, const float *joints, io_mesh *mesh,
                         size_t first) {
    for (size_t i = 0; i < 4 * (size_t)accessor->count; i++) {
        size_t at = first + i / 4 * mesh->influences + i % 4;
        if (mesh->weights[at] <= 0) {
            mesh->weights[at] = 0;
            continue;
        }
        if (joints[i] < 0 || joints[i] > UINT16_MAX || joints[i] != floorf(joints[i]))
            return GLTF_FAIL(accessor->item, "element %zu is not a joint's index, 0 to %d", i / 4,
                             UINT16_MAX);
        mesh->joints[at] = (uint16_t)joints[i];
    }
    return true;
}

static bool read_set(const gltf_primitive *primitive, uint32_t set, io_mesh *mesh) {
    size_t first = (size_t)primitive->first_vertex * mesh->influences + 4 * set;
    gltf_accessor joints, weights;
    if (!gltf_open_attribute(primitive, attribute(primitive, joint_names[set]), GLTF_VEC4,
                             &joints) ||
        !gltf_open_attribute(primitive, attribute(primitive, weight_names[set]), GLTF_VEC4,
                             &weights))
        return false;
    if (primitive->vertex_count == 0)
        return true;
    float *values = IO_ALLOCATE(float, 4 * (size_t)joints.count);
    bool ok = gltf_read_floats(&weights, mesh->weights + first, mesh->influences) &&
              gltf_read_floats(&joints, values, 4) && store_joints(&joints, values, mesh, first);
    free(values);
    return ok;
}

// A vertex with no weight at all follows the first joint.
static void normalize_weights(float *weights, uint32_t count) {
    double total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += weights[i];
    if (total == 0)
        total = weights[0] = 1;
    for (uint32_t i = 0; i < count; i++)
        weights[i] = (float)(weights[i] / total);
}

bool gltf_read_influences(const gltf_mesh *source) {
    io_mesh *mesh = source->mesh;
    for (uint32_t i = 0; i < source->primitive_count; i++) {
        uint32_t sets = count_sets(&source->primitives[i]);
        if (sets > MOST_SETS)
            return GLTF_FAIL_AS(SUP_ERROR_LIMIT, source->primitives[i].item,
                                "has more than the limit of %d joints a vertex", 4 * MOST_SETS);
        if (4 * sets > mesh->influences)
            mesh->influences = 4 * sets;
    }
    if (mesh->influences == 0)
        return true;
    uint64_t count = (uint64_t)mesh->influences * mesh->vertex_count;
    mesh->weights = GLTF_ALLOCATE(source->item, float, count);
    mesh->joints = GLTF_ALLOCATE(source->item, uint16_t, count);
    if (!mesh->weights || !mesh->joints)
        return false;
    for (uint32_t i = 0; i < source->primitive_count; i++)
        for (uint32_t set = 0, sets = count_sets(&source->primitives[i]); set < sets; set++)
            if (!read_set(&source->primitives[i], set, mesh))
                return false;
    for (size_t at = 0; at < count; at += mesh->influences)
        normalize_weights(mesh->weights + at, mesh->influences);
    return true;
}
