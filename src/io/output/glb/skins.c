#include "io/output/glb/skins.h"

#include "io/output/glb/accessors.h"
#include <stdlib.h>
#include <string.h>

static void store_columns(float *columns, const sup_matrix *m) {
    const float matrix[4][4] = {{m->x.x, m->x.y, m->x.z, 0},
                                {m->y.x, m->y.y, m->y.z, 0},
                                {m->z.x, m->z.y, m->z.z, 0},
                                {(float)m->origin.x, (float)m->origin.y, (float)m->origin.z, 1}};
    memcpy(columns, matrix, sizeof matrix);
}

uint32_t io_glb_add_skin(io_glb *glb, const io_skin *skin, const uint32_t *nodes) {
    json_t *object = io_glb_named(skin->name);
    float *matrices = IO_ARENA_NEW(&glb->arena, float, 16 * (size_t)skin->joint_count);
    for (size_t j = 0; j < skin->joint_count; j++) {
        io_glb_append(object, "joints", json_integer(nodes[skin->joints[j]]));
        store_columns(matrices + 16 * j, &skin->inverse_binds[j]);
    }
    io_glb_set_index(object, "inverseBindMatrices",
                     io_glb_add_floats(glb, matrices, skin->joint_count, 16, IO_GLB_OTHER));
    return io_glb_append(glb->root, "skins", object);
}

typedef struct influence {
    uint16_t joint;
    double weight;
} influence;

// glTF wants each joint of a vertex once, weights that sum to 1, and zeros in the unused places.
static void tidy_influences(const io_mesh *mesh, size_t vertex, influence *tidy) {
    const uint16_t *joints = mesh->joints + vertex * mesh->influences;
    const float *weights = mesh->weights + vertex * mesh->influences;
    memset(tidy, 0, mesh->influences * sizeof *tidy);
    double sum = 0;
    for (uint32_t i = 0; i < mesh->influences; i++) {
        if (!(weights[i] > 0))
            continue;
        influence *place = tidy;
        while (place->weight > 0 && place->joint != joints[i])
            place++;
        *place = (influence){joints[i], place->weight + weights[i]};
        sum += weights[i];
    }
    if (sum == 0) // as sup_skin_apply() has it
        *tidy = (influence){joints[0], 1};
    for (uint32_t i = 0; sum > 0 && i < mesh->influences; i++)
        tidy[i].weight /= sum;
}

void io_glb_add_influences(io_glb *glb, const io_mesh *mesh, const io_glb_block *block,
                           json_t *attributes) {
    size_t count = block->vertex_count;
    // Both are [set][vertex][4].
    uint16_t *joints = IO_ARENA_NEW(&glb->arena, uint16_t, count * mesh->influences);
    float *weights = IO_ARENA_NEW(&glb->arena, float, count * mesh->influences);
    influence *tidy = IO_ALLOCATE(influence, mesh->influences);
    for (size_t v = 0; v < count; v++) {
        tidy_influences(mesh, block->first_vertex + v, tidy);
        for (size_t i = 0; i < mesh->influences; i++) {
            size_t at = (i / 4 * count + v) * 4 + i % 4;
            joints[at] = tidy[i].joint;
            weights[at] = (float)tidy[i].weight;
        }
    }
    free(tidy);
    for (uint32_t set = 0; set < mesh->influences / 4; set++) {
        io_glb_set_index(attributes, io_arena_print(&glb->arena, "JOINTS_%u", set),
                         io_glb_add_joints(glb, joints + set * count * 4, count));
        io_glb_set_index(
            attributes, io_arena_print(&glb->arena, "WEIGHTS_%u", set),
            io_glb_add_floats(glb, weights + set * count * 4, count, 4, IO_GLB_VERTICES));
    }
}
