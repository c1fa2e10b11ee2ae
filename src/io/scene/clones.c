#include "io/scene/clones.h"

#include "io/model/shapes.h"
#include "io/scene/body_mesh.h"
#include "io/scene/looks.h"
#include "io/scene/meshes.h"
#include "io/scene/shapes.h"
#include <math.h>

#define DEFAULT_COUNT 4
#define DEFAULT_SPACING 0.25F // m
#define CUBE_SHARE 0.5        // of the distance between clones

static const io_mesh *read_grid(scene_loader *loader, const scene_value *grid, double *gap) {
    scene_reader *reader = loader->reader;
    size_t errors = reader->error_count;
    uint32_t counts[3] = {DEFAULT_COUNT, DEFAULT_COUNT, DEFAULT_COUNT};
    float spacing[3] = {DEFAULT_SPACING, DEFAULT_SPACING, DEFAULT_SPACING};
    scene_object(reader, grid, "soft_body.clones.grid");
    scene_read_counts(reader, scene_member(grid, "count"), 3, counts);
    const scene_value *given = scene_member(grid, "spacing");
    scene_floats(reader, given, (scene_form){3, {0, SCENE_LENGTHS.max, "m"}, true}, spacing);
    if (reader->error_count > errors)
        return NULL;
    *gap = INFINITY;
    for (int axis = 0; axis < 3; axis++)
        if (counts[axis] > 1)
            *gap = fmin(*gap, spacing[axis]);
    if (*gap < SCENE_LENGTHS.min) {
        scene_error(reader, given, "must be at least %g m along each axis that has several clones",
                    SCENE_LENGTHS.min);
        return NULL;
    }
    io_arena *arena = &loader->scene->stage.arena;
    io_mesh *lattice = IO_ARENA_NEW(arena, io_mesh, 1);
    sup_error error;
    if (!scene_count_vertices(loader, grid, 0))
        return NULL;
    if (io_make_lattice(arena, counts, spacing, lattice, &error))
        return lattice;
    scene_error(reader, grid, "%s", error.message);
    return NULL;
}

static double mean_line_length(const io_mesh *mesh) {
    double sum = 0;
    for (size_t i = 0; i < mesh->line_count; i++) {
        const float *a = mesh->positions + 3 * (size_t)mesh->lines[2 * i];
        const float *b = mesh->positions + 3 * (size_t)mesh->lines[2 * i + 1];
        double x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
        sum += sqrt(x * x + y * y + z * z);
    }
    return sum / mesh->line_count;
}

// `gap` is not finite, or is 0, if there is only one clone.
static const io_mesh *make_cube(scene_loader *loader, const scene_value *entry, double gap) {
    io_arena *arena = &loader->scene->stage.arena;
    io_mesh *cube = IO_ARENA_NEW(arena, io_mesh, 1);
    float side = (float)(CUBE_SHARE * (gap > 0 && isfinite(gap) ? gap : DEFAULT_SPACING));
    sup_error error;
    if (io_make_box(arena, (sup_vec3){side, side, side}, (uint32_t[]){1, 1, 1}, cube, &error))
        return cube;
    scene_error(loader->reader, entry, "%s", error.message);
    return NULL;
}

static const io_mesh *read_clone_mesh(scene_loader *loader, const scene_value *value) {
    io_model *stage = &loader->scene->stage;
    uint32_t index = scene_read_mesh(loader, value, &(scene_mesh_origin){0});
    if (index == IO_NONE)
        return NULL;
    if (stage->meshes[index].face_count > 0)
        return io_arena_copy(&stage->arena, &stage->meshes[index], 1, sizeof(io_mesh));
    scene_error(loader->reader, value, "the mesh has no faces");
    return NULL;
}

scene_map_target scene_read_clones(scene_loader *loader, const scene_value *entry,
                                   io_scene_body *body) {
    io_model *stage = &loader->scene->stage;
    const scene_value *clones = scene_member(entry, "clones");
    const scene_value *grid = scene_member(clones, "grid"), *given = scene_member(clones, "mesh");
    scene_map_target target = {.stage = stage};
    double gap = 0;
    if (grid) {
        target.mesh = read_grid(loader, grid, &gap);
    } else {
        target = scene_body_mesh(loader, entry, body->node, SCENE_MODE_CLONES);
        if (target.mesh) {
            target.clones = io_lay_out_clones(&stage->arena, target.mesh);
            gap = mean_line_length(&target.clones->points);
        }
    }
    const io_mesh *copied = given ? read_clone_mesh(loader, given) : NULL;
    if (body->node == IO_NONE)
        return (scene_map_target){.stage = stage};
    loader->nodes[body->node].lends_look = true;
    if (!given && grid && stage->nodes[body->node].mesh != IO_NONE)
        copied = scene_body_mesh(loader, entry, body->node, SCENE_MODE_RIGID).mesh;
    else if (!given && target.mesh)
        copied = make_cube(loader, entry, gap);
    if (!copied)
        return (scene_map_target){.stage = stage};
    body->clone_mesh = scene_style_mesh(loader, body->node, copied);
    return target;
}
