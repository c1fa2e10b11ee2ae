#include "io/bake/budget.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/bake/chain_take.h"
#include "io/bake/tubes.h"
#include <math.h>

#define RECORDING_SHARE 0.5 // of what is free; the outputs need the rest
#define MOST_BYTES 500e9    // more is surely a slip, and would take hours to show it
#define MOST_WORK 1e13      // points times steps: about a day of one core
#define LEAST_SHEAR 1e-5F   // the cosine between two axes; less is rounding

static bool are_square(sup_vec3 a, sup_vec3 b) {
    return fabsf(v3_dot(a, b)) <= LEAST_SHEAR * v3_length(a) * v3_length(b);
}

// A transform cannot hold shear, so a rigid body that starts with some is recorded by its vertices.
static bool is_recorded_as_pieces(const io_scene *scene, const io_scene_body *body) {
    if (body->mode != SUP_MODE_RIGID)
        return body->mode == SUP_MODE_CLONES;
    sup_matrix m = sup_matrix_identity();
    sup_node_get_matrix(scene->world, scene->nodes[body->node], &m, NULL);
    return are_square(m.x, m.y) && are_square(m.y, m.z) && are_square(m.z, m.x);
}

static void add_body(const io_scene *scene, const io_scene_body *body, io_frame_size *size) {
    const io_mesh *mesh = body->mesh, *clone = body->clone_mesh;
    size->points += mesh->source_count;
    if (!is_recorded_as_pieces(scene, body)) {
        size->morphed_bodies += !body->bending;
        size->vertices += mesh->vertex_count + (mesh->face_count ? 0 : io_tube_vertex_count(mesh));
        return;
    }
    size->pieces += clone ? mesh->vertex_count : 1;
    if (clone)
        size->clone_triangles +=
            (uint64_t)mesh->vertex_count * (clone->triangle_count + clone->line_count);
}

bool io_holds_emitter(const io_scene *scene, uint32_t object, uint32_t emitter) {
    uint32_t first = scene->body_count + scene->chain_count;
    return object == IO_NONE ||
           (object >= first && object - first < scene->emitter_count &&
            io_is_part_of(scene->emitters[emitter].name, scene->emitters[object - first].name));
}

static double mean_particles(const io_scene *scene, const io_scene_emitter *emitter) {
    double wait = emitter->steady_from - scene->preroll_steps / scene->step_rate - scene->start;
    double share = wait <= 0 ? 1 : wait < scene->duration ? 1 - wait / scene->duration : 0;
    return share * emitter->steady_count;
}

io_frame_size io_measure_objects(const io_scene *scene, uint32_t object) {
    io_frame_size size = {0};
    for (uint32_t i = 0; i < scene->body_count; i++)
        if (object == IO_NONE || object == i)
            add_body(scene, &scene->bodies[i], &size);
    for (uint32_t i = 0; i < scene->chain_count; i++)
        if (object == IO_NONE || object == scene->body_count + i)
            size.points += scene->chains[i].joint_count;
    for (uint32_t i = 0; i < scene->emitter_count; i++)
        if (io_holds_emitter(scene, object, i))
            size.particles += (uint64_t)mean_particles(scene, &scene->emitters[i]);
    return size;
}

static double count_points(const io_scene *scene) {
    double points = (double)scene->stage.node_count + scene->collider_count;
    for (const io_scene_body *body = scene->bodies; body < scene->bodies + scene->body_count;
         body++) {
        sup_soft_body_stats stats = {.size = sizeof stats};
        if (body->kind != IO_SOFT_BODY)
            points += body->mesh->vertex_count;
        else if (sup_soft_body_get_stats(scene->world, body->handle, &stats, NULL) == SUP_OK)
            points += stats.vertices * fmax(stats.substeps, 1);
    }
    for (uint32_t i = 0; i < scene->emitter_count; i++) {
        sup_emitter_stats stats = {.size = sizeof stats};
        sup_emitter_get_stats(scene->world, scene->emitters[i].handle, &stats, NULL);
        points += stats.capacity;
    }
    return points;
}

bool io_check_work(const io_scene *scene, uint64_t steps, sup_error *error) {
    double points = count_points(scene);
    return points * (double)steps <= MOST_WORK ||
           IO_FAIL(error, SUP_ERROR_LIMIT,
                   "%.0f steps of %.0f nodes, particles and vertices in all their substeps is "
                   "%.0f updates; the most is %.0f",
                   (double)steps, points, points * (double)steps, MOST_WORK);
}

bool io_budget_begin(io_budget *budget, const io_scene *scene, uint32_t object,
                     const io_recording *recording, sup_error *error) {
    io_frame_size size = io_measure_objects(scene, IO_NONE);
    size_t transforms = scene->stage.node_count + size.pieces, weights = 0;
    for (uint32_t i = 0; i < scene->stage.node_count; i++)
        weights += io_model_morph_count(&scene->stage, i);
    size_t bytes = weights * sizeof(float) + transforms * sizeof(sup_transform) +
                   scene->collider_count * sizeof(sup_collider_def) +
                   scene->emitter_count * sizeof(io_particle_frame);
    for (uint32_t i = 0; i < scene->chain_count; i++)
        bytes += io_chain_frame_bytes(scene, i);
    *budget =
        (io_budget){.place = io_spill_place(recording->spill),
                    .frame_count = scene->frame_count,
                    .vertices = size.pieces,
                    .vertex_bytes = sizeof(float[3]) * (recording->lacks_normals ? 1 : 2),
                    .frame_bytes = (double)bytes,
                    .room = fmin(RECORDING_SHARE * io_spill_room(recording->spill), MOST_BYTES)};
    if (!io_budget_add_vertices(budget, size.vertices, error))
        return false;
    io_budget foreseen = *budget;
    double particles = (double)io_measure_objects(scene, object).particles * scene->frame_count;
    return io_budget_add_particles(&foreseen, particles, error);
}

static double bytes_needed(const io_budget *budget) {
    return budget->frame_bytes * budget->frame_count + budget->particles * sizeof(sup_particle);
}

bool io_budget_add_particles(io_budget *budget, double count, sup_error *error) {
    budget->particles += count;
    return bytes_needed(budget) <= budget->room ||
           IO_FAIL(error, SUP_ERROR_LIMIT,
                   "%u frames with %.3g million particles or more in all need %.2f GB of %s, "
                   "and a bake may take %.2f GB there; lower the duration or the frame rate, or "
                   "use fewer particles",
                   budget->frame_count, budget->particles / 1e6, bytes_needed(budget) / 1e9,
                   budget->place, budget->room / 1e9);
}

bool io_budget_add_vertices(io_budget *budget, size_t count, sup_error *error) {
    budget->vertices += count;
    budget->frame_bytes += (double)(count * budget->vertex_bytes);
    double needed = bytes_needed(budget);
    return needed <= budget->room ||
           IO_FAIL(error, SUP_ERROR_LIMIT,
                   "%u frames of %zu vertices need %.2f GB of %s, and a bake may take %.2f GB "
                   "there; lower the duration or the frame rate, or use fewer vertices",
                   budget->frame_count, budget->vertices, needed / 1e9, budget->place,
                   budget->room / 1e9);
}
