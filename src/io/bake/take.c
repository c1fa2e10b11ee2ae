#include "io/bake/take.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/bake/tubes.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define THINNEST_TUBE 1e-3F // m: a line with no thickness still shows

bool io_take_begin(io_body_take *take, const io_scene *scene, uint32_t index,
                   io_recording *recording, sup_error *error) {
    const io_scene_body *from = &scene->bodies[index];
    sup_matrix matrix;
    if (sup_node_get_matrix(scene->world, scene->nodes[from->node], &matrix, error) != SUP_OK)
        return false;
    io_frame_size size = io_measure_objects(scene, index);
    io_recorded_body body = {.name = from->name,
                             .node = from->node,
                             .mesh = from->mesh,
                             .mirrored = sup_matrix_determinant(&matrix) < 0,
                             .piece_count = (uint32_t)size.pieces,
                             .bending = from->bending};
    if (body.piece_count > 0) {
        body.piece = from->clone_mesh ? from->clone_mesh : from->mesh;
        body.transforms = IO_FRAMES_NEW(recording, sup_transform, size.pieces);
    } else {
        size_t floats = 3 * (size_t)body.mesh->vertex_count;
        body.positions = IO_FRAMES_NEW(recording, float, floats);
        body.normals = recording->lacks_normals ? NULL : IO_FRAMES_NEW(recording, float, floats);
    }
    if (from->has_pins || from->kind == IO_JIGGLE)
        body.pin_centers = IO_FRAMES_NEW(recording, sup_vec3, 1);
    *take = (io_body_take){
        .scene = scene,
        .recording = recording,
        .handle = from->handle,
        .jiggle = from->jiggle,
        .body = body,
        .topology = {.size = sizeof(sup_topology), .vertex_count = body.mesh->vertex_count},
        .counted_vertices = size.vertices};
    return true;
}

static sup_soft_body_stats measure(const io_body_take *take) {
    sup_soft_body_stats stats = {.size = sizeof stats};
    sup_soft_body_get_stats(take->scene->world, take->handle, &stats, NULL);
    return stats;
}

static bool count_tears(io_body_take *take, io_budget *budget, sup_error *error) {
    const io_mesh *mesh = take->body.mesh;
    size_t vertices = take->topology.vertex_count, counted = take->counted_vertices;
    if (mesh->face_count == 0)
        vertices += io_torn_tube_vertex_count(mesh, take->topology.indices);
    if (vertices <= counted)
        return true;
    take->counted_vertices = vertices;
    if (io_budget_add_vertices(budget, vertices - counted, error))
        return true;
    io_add_context(error, "as \"%s\" tears", take->body.name);
    return false;
}

static bool follow_tears(io_body_take *take, io_budget *budget, sup_error *error) {
    sup_topology before = take->topology, *now = &take->topology;
    if (sup_soft_body_get_topology(take->scene->world, take->handle, now, error) != SUP_OK)
        return false;
    if (now->vertex_count < before.vertex_count) // it overflowed, and started again whole
        take->split = NULL;
    if (now->index_count == 0 || (before.indices && now->version == before.version) ||
        measure(take).torn == 0)
        return true;
    if (!take->split)
        take->split = IO_FRAMES_NEW(take->recording, io_split_vertices, 1);
    return count_tears(take, budget, error);
}

static bool read_vertices(const io_body_take *take, float *positions, float *normals,
                          sup_error *error) {
    return sup_soft_body_read(take->scene->world, take->handle, (sup_buffer){positions, 0},
                              (sup_buffer){normals, 0}, error) == SUP_OK;
}

static bool take_vertices(io_body_take *take, uint32_t frame, sup_error *error) {
    size_t own = 3 * (size_t)take->body.mesh->vertex_count;
    size_t all = 3 * (size_t)take->topology.vertex_count, added = take->split ? all - own : 0;
    size_t kinds = take->body.normals ? 2 : 1;
    float *const rows[2] = {take->body.positions + frame * own,
                            take->body.normals ? take->body.normals + frame * own : NULL};
    if (added == 0)
        return read_vertices(take, rows[0], rows[1], error);
    float *read = IO_ALLOCATE(float, kinds *all);
    float *kept =
        IO_SPILL_NEW(take->recording->spill, &take->recording->arena, float, kinds *added);
    take->split[frame] = (io_split_vertices){(uint32_t)(added / 3), kept};
    bool ok = read_vertices(take, read, rows[1] ? read + all : NULL, error);
    for (size_t k = 0; k < kinds; k++) {
        memcpy(rows[k], read + k * all, own * sizeof(float));
        memcpy(kept + k * added, read + k * all + own, added * sizeof(float));
    }
    free(read);
    return ok;
}

static bool take_winding(io_body_take *take, uint32_t frame, sup_error *error) {
    const io_scene *scene = take->scene;
    io_recorded_body *body = &take->body;
    sup_matrix matrix;
    if (sup_node_get_matrix(scene->world, scene->nodes[body->node], &matrix, error) != SUP_OK)
        return false;
    if (body->mesh->face_count == 0 || (sup_matrix_determinant(&matrix) < 0) == body->mirrored)
        return true;
    if (!body->flips)
        body->flips = IO_FRAMES_NEW(take->recording, bool, 1);
    body->flips[frame] = true;
    return true;
}

static void take_pin_center(io_body_take *take, uint32_t frame) {
    if (take->body.pin_centers)
        take->body.pin_centers[frame] = dv3_round(measure(take).pin_center);
}

// Its pivot stands for the centre of its pins.
static bool take_jiggle(io_body_take *take, uint32_t frame, sup_error *error) {
    io_recorded_body *body = &take->body;
    sup_world *world = take->scene->world;
    size_t first = 3 * (size_t)frame * body->mesh->vertex_count;
    float *normals = body->normals && body->mesh->face_count > 0 ? body->normals + first : NULL;
    sup_jiggle_stats stats = {.size = sizeof stats};
    sup_jiggle_get_stats(world, take->jiggle, &stats, NULL);
    body->pin_centers[frame] = dv3_round(stats.pivot);
    return sup_jiggle_read(world, take->jiggle, (sup_buffer){body->positions + first, 0},
                           (sup_buffer){normals, 0}, error) == SUP_OK;
}

bool io_take_frame(io_body_take *take, uint32_t frame, io_budget *budget, sup_error *error) {
    if (take->body.bending) // io_play_bending() gives its vertices
        return take_winding(take, frame, error);
    if (take->jiggle.id)
        return take_jiggle(take, frame, error) && take_winding(take, frame, error);
    take_pin_center(take, frame);
    if (take->body.piece)
        return sup_soft_body_read_transforms(
                   take->scene->world, take->handle,
                   take->body.transforms + (size_t)frame * take->body.piece_count, error) == SUP_OK;
    if (frame == 0)
        take->body.thickness = measure(take).thickness;
    return follow_tears(take, budget, error) && take_vertices(take, frame, error) &&
           take_winding(take, frame, error);
}

void io_take_finish(io_body_take *take, io_recorded_body *body) {
    *body = take->body;
    body->is_torn = measure(take).torn > 0;
    if (body->piece)
        return;
    if (take->split)
        io_apply_tears(take->recording, body, &take->topology, take->split);
    if (body->mesh->face_count == 0 && body->normals) // what needs no normals holds no tubes
        io_wrap_in_tubes(take->recording, body, take->body.mesh,
                         fmaxf(body->thickness, THINNEST_TUBE));
}
