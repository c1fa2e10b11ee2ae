#include "io/scene/drop.h"

#include "io/model/posing.h"
#include "io/model/wireframe.h"
#include "io/scene/writing.h"
#include "io/support/file.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A longest side outside these is taken to be in other units than metres.
#define SMALLEST_IN_METRES 0.05
#define LARGEST_IN_METRES 4.0
#define FITTED_SIZE 1.0
#define DROP_HEIGHT 0.6 // of the longest side
// The length of the holes' edges, over the square root of the area.
#define SMALL_HOLES 2.0
#define SMALL_SINGLE_HOLE 0.7
#define BULK 0.005 // closed volume over area^1.5: a ball has 0.094, and a coat's buttons almost 0
#define MOST_SELF_COLLIDING_VERTICES 10000 // past this, a first look would take too long

static const sup_vec3 tilt = {2, 0, -3}; // degrees: enough to wobble, too little to topple

static bool take_as_one_mesh(const char *path, io_model *model, io_mesh *mesh, sup_error *error) {
    sup_matrix *matrices = IO_ARENA_NEW(&model->arena, sup_matrix, model->node_count);
    io_model_world_matrices(model, NULL, matrices);
    if (!io_model_flatten(model, 0, model->node_count, matrices, NULL, mesh, error)) {
        io_add_context(error, "%s", path);
        return false;
    }
    if (io_mesh_is_mostly_lines(mesh))
        io_mesh_make_wireframe(mesh, &model->arena);
    return true;
}

// Why an open mesh is still meant as a solid; null for what looks like a sheet or a garment.
static const char *solid_trait(const sup_soft_asset_info *info) {
    double holes = info->boundary_length / sqrtf(info->area);
    // By Euler's formula. A sock, a hat or a bag has one opening, though a small one.
    bool has_one_hole = info->vertices + info->triangles == 1 + info->edges + info->quads;
    if (holes < (has_one_hole ? SMALL_SINGLE_HOLE : SMALL_HOLES))
        return "closed but for small holes";
    if (info->volume > BULK * info->area * sqrtf(info->area))
        return "partly closed";
    // As cloth, a character's or a teapot's pieces would fall into separate heaps.
    bool is_assembled = info->parts - info->closed_parts > 2 ||
                        10 * (uint64_t)info->non_manifold_edges > info->edges;
    return is_assembled ? "built of several pieces" : NULL;
}

static bool choose_material(const char *path, const io_mesh *mesh, io_drop *drop, const io_log *log,
                            sup_error *error) {

    sup_soft_asset_info info = {.size = sizeof info};
    bool ok = io_mesh_inspect(mesh, &info, error);
    if (!ok) {
        io_add_context(error, "%s", path);
        return false;
    }
    const char *trait = info.length > 0 ? "mostly lines"
                        : info.closed   ? "closed"
                                        : solid_trait(&info);
    drop->self_collision = !trait && info.vertices <= MOST_SELF_COLLIDING_VERTICES;
    if (!trait && !drop->self_collision)
        io_say(log, IO_NOTE,
               "%s: it has over %d vertices, so to save time it passes through itself; a scene can "
               "turn on \"self_collision\"",
               path, MOST_SELF_COLLIDING_VERTICES);
    if (drop->material)
        return true;
    drop->material = sup_material_name(info.length > 0 ? SUP_MATERIAL_ROPE
                                       : trait         ? SUP_MATERIAL_RUBBER
                                                       : SUP_MATERIAL_COTTON);
    io_say(log, IO_NOTE, "%s: it is %s, so it is made of %s; --material picks another", path,
           trait ? trait : "open", drop->material);
    return true;
}

// Puts the tilted mesh above the origin.
static void place(const io_mesh *mesh, double scale, double height, io_drop *drop) {
    sup_transform transform = sup_transform_identity();
    transform.rotation = sup_quat_from_euler(tilt);
    sup_matrix matrix = sup_matrix_from_transform(&transform);
    io_mesh tilted = *mesh;
    tilted.positions = IO_ALLOCATE(float, 3 * (size_t)mesh->vertex_count);
    for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; i += 3) {
        const float *from = mesh->positions + i;
        sup_dvec3 to = sup_matrix_point(&matrix, (sup_vec3){from[0], from[1], from[2]});
        memcpy(tilted.positions + i, (float[]){(float)to.x, (float)to.y, (float)to.z},
               3 * sizeof(float));
    }
    sup_vec3 low, high;
    io_mesh_bounds(&tilted, &low, &high);
    free(tilted.positions);
    double position[] = {-scale * (low.x + high.x) / 2, height - scale * low.y,
                         -scale * (low.z + high.z) / 2};
    for (int i = 0; i < 3; i++)
        drop->position[i] = floor(position[i] * 1000 + 0.5) / 1000;
}

static void fit_and_place(const char *path, const io_mesh *mesh, io_drop *drop, const io_log *log) {
    sup_vec3 low, high;
    io_mesh_bounds(mesh, &low, &high);
    double longest =
        fmax((double)high.x - low.x, fmax((double)high.y - low.y, (double)high.z - low.z));
    double size = longest;
    if (longest < SMALLEST_IN_METRES || longest > LARGEST_IN_METRES) {
        size = drop->fit = FITTED_SIZE;
        io_say(log, IO_NOTE,
               "%s: it is %.4g units long, which is unlikely to be metres, so it is fitted to %g m",
               path, longest, size);
    }
    place(mesh, size / longest, DROP_HEIGHT * size, drop);
}

bool io_plan_drop(io_arena *arena, io_model *model, const char *model_path, const char *material,
                  io_drop *drop, const io_log *log, sup_error *error) {
    *drop = (io_drop){.node_name = io_path_stem(arena, model_path), .material = material};
    io_mesh mesh;
    bool ok = take_as_one_mesh(model_path, model, &mesh, error) &&
              choose_material(model_path, &mesh, drop, log, error);
    if (ok)
        fit_and_place(model_path, &mesh, drop, log);
    return ok;
}

const char *io_drop_text(io_arena *arena, const io_drop *drop, const char *model_path,
                         const char *scene_path, const io_scene_options *options,
                         sup_error *error) {
    const char *name = io_string_text(arena, drop->node_name);
    const char *mesh = io_path_text(arena, scene_path, model_path, error);
    if (!mesh)
        return NULL;
    if (drop->fit > 0)
        mesh = io_arena_print(arena, "{\"file\": %s, \"fit\": %g}", mesh, drop->fit);
    return io_arena_print(
        arena,
        "{\n"
        "  \"supple\": 1,\n"
        "  \"duration\": %s,\n"
        "  \"fps\": %s,\n"
        "  \"nodes\": [\n"
        "    {\n"
        "      \"name\": %s,\n"
        "      \"mesh\": %s,\n"
        "      \"position\": [%s, %s, %s],\n"
        "      \"rotation\": [%g, %g, %g]\n"
        "    }\n"
        "  ],\n"
        "  \"colliders\": [{\"plane\": {}}],\n"
        "  \"soft_bodies\": [{\"node\": %s, \"material\": %s%s}]\n"
        "}\n",
        io_number_text(arena, options->has_duration ? options->duration : IO_DEFAULT_DURATION),
        io_number_text(arena, options->fps > 0 ? options->fps : IO_DEFAULT_FPS), name, mesh,
        io_number_text(arena, drop->position[0]), io_number_text(arena, drop->position[1]),
        io_number_text(arena, drop->position[2]), tilt.x, tilt.y, tilt.z, name,
        io_string_text(arena, drop->material),
        drop->self_collision ? ", \"self_collision\": true" : "");
}
