#include "io/bake/bends.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/model/posing.h"
#include <stdlib.h>

#define LEAST_BEND 1e-4F // m, or of an axis's length; less is rounding

// A world of the deformer, and the nodes that it needs.
typedef struct player {
    io_arena arena;
    const io_recording *recording;
    const io_recorded_body *body;
    sup_world *world;
    double step; // s
    io_lineage lineage;
    sup_node *nodes;      // [the stage's node]; set for the lineage alone
    sup_matrix *matrices; // likewise
    io_bending_parts parts;
    float *positions, *normals; // of a mesh that is posed
    sup_deformer deformer;
} player;

static bool create_world(player *p, sup_error *error) {
    const io_model *stage = p->recording->stage;
    sup_world_def world = sup_world_def_default();
    p->step = 1.0 / world.step_rate;
    if (sup_world_create(&world, &p->world, error) != SUP_OK)
        return false;
    for (uint32_t i = 0; i < p->lineage.count; i++) {
        uint32_t n = p->lineage.nodes[i];
        sup_node_def def = sup_node_def_default();
        if (stage->nodes[n].parent != IO_NONE)
            def.parent = p->nodes[stage->nodes[n].parent];
        if (sup_node_create(p->world, &def, &p->nodes[n], error) != SUP_OK)
            return false;
    }
    return true;
}

// Leaves the scene's time 0 in `matrices`.
static bool bind(const io_recording *recording, const io_bending *bending, io_lineage lineage,
                 sup_matrix *matrices, sup_matrix *inverse_binds, sup_error *error) {
    io_lineage_matrices(recording->stage, lineage, io_outset(recording), matrices);
    return io_bind_bending(bending, matrices, inverse_binds, error);
}

static bool create_deformer(player *p, sup_error *error) {
    sup_deformer_def def = io_bending_def(p->body->bending, p->nodes, &p->parts);
    return (!p->deformer.id || sup_deformer_destroy(p->world, p->deformer, error) == SUP_OK) &&
           sup_deformer_create(p->world, &def, &p->deformer, error) == SUP_OK;
}

// By its skin and morphs, in its node's space.
static void pose_mesh(player *p, size_t frame) {
    const io_model *stage = p->recording->stage;
    uint32_t node = p->body->node;
    io_lineage_matrices(stage, p->lineage, p->recording->transforms + frame * stage->node_count,
                        p->matrices);
    sup_matrix to_node;
    if (!sup_matrix_invert(&p->matrices[node], &to_node))
        return;
    for (const uint32_t *n = p->lineage.nodes; n < p->lineage.nodes + p->lineage.count; n++)
        p->matrices[*n] = sup_matrix_multiply(&to_node, &p->matrices[*n]);
    const float *weights = p->recording->morph_weights[node];
    io_model_pose_mesh(stage, node, p->matrices,
                       weights ? weights + frame * io_model_morph_count(stage, node) : NULL,
                       p->positions, p->normals);
    p->parts.mesh.positions.data = p->positions;
    if (p->parts.mesh.normals.data)
        p->parts.mesh.normals.data = p->normals;
}

static bool play_frame(player *p, size_t frame, sup_error *error) {
    io_pass_frame(p->recording);
    const io_recorded_body *body = p->body;
    uint32_t node_count = p->recording->stage->node_count;
    const sup_transform *transforms = p->recording->transforms + frame * node_count;
    for (const uint32_t *n = p->lineage.nodes; n < p->lineage.nodes + p->lineage.count; n++)
        if (sup_node_set_transform(p->world, p->nodes[*n], &transforms[*n], error) != SUP_OK)
            return false;
    if (body->bending->is_posed)
        pose_mesh(p, frame);
    if ((frame == 0 || body->bending->is_posed) && !create_deformer(p, error))
        return false;
    size_t first = frame * 3 * body->mesh->vertex_count;
    return sup_world_step(p->world, p->step, error) == SUP_OK &&
           sup_deformer_read(p->world, p->deformer, (sup_buffer){body->positions + first, 0},
                             (sup_buffer){body->normals ? body->normals + first : NULL, 0},
                             (sup_buffer){0}, error) == SUP_OK;
}

bool io_play_bending(const io_recording *recording, const io_recorded_body *body,
                     sup_error *error) {
    player p = {.recording = recording, .body = body, .parts.mesh = io_mesh_view(body->mesh)};
    p.lineage = io_bending_lineage(recording->stage, body->bending);
    io_arena_adopt(&p.arena, p.lineage.nodes);
    p.nodes =
        io_arena_adopt(&p.arena, io_resize(NULL, recording->stage->node_count, sizeof *p.nodes));
    p.matrices = io_arena_adopt(&p.arena, io_matrix_room(recording->stage));
    if (body->bending->is_posed) {
        p.positions = IO_ARENA_NEW(&p.arena, float, 3 * (size_t)body->mesh->vertex_count);
        p.normals = IO_ARENA_NEW(&p.arena, float, 3 * (size_t)body->mesh->vertex_count);
    }
    bool ok = create_world(&p, error) &&
              bind(recording, body->bending, p.lineage, p.matrices, p.parts.inverse_binds, error);
    for (uint32_t frame = 0; ok && frame < recording->frame_count; frame++)
        ok = play_frame(&p, frame, error);
    if (!ok)
        io_add_context(error, "the deformer \"%s\"", body->name);
    sup_world_destroy(p.world);
    io_arena_free(&p.arena);
    return ok;
}

// `unbent` is where the mesh's node is, seen from the target, while the mesh is not bent.
static bool is_bent(const sup_matrix *own, const sup_matrix *target, const sup_matrix *unbent) {
    sup_matrix carried = sup_matrix_multiply(target, unbent);
    return v3_length(dv3_relative(carried.origin, own->origin)) > LEAST_BEND ||
           v3_distance(carried.x, own->x) > LEAST_BEND * v3_length(own->x) ||
           v3_distance(carried.y, own->y) > LEAST_BEND * v3_length(own->y) ||
           v3_distance(carried.z, own->z) > LEAST_BEND * v3_length(own->z);
}

static bool ever_bends(const io_recording *recording, const io_bending *bending, io_lineage lineage,
                       sup_matrix *matrices) {
    sup_matrix binds[IO_BENDING_JOINTS];
    sup_error error;
    if (!bind(recording, bending, lineage, matrices, binds, &error))
        return true;
    const io_model *stage = recording->stage;
    for (size_t frame = 0; frame < recording->frame_count; frame++) {
        io_pass_frame(recording);
        io_lineage_matrices(stage, lineage, recording->transforms + frame * stage->node_count,
                            matrices);
        for (uint32_t j = 1; j < bending->joint_count && j < IO_BENDING_JOINTS; j++)
            if (is_bent(&matrices[bending->joints[0].node], &matrices[bending->joints[j].node],
                        &binds[j]))
                return true;
    }
    return false;
}

void io_warn_of_idle_bendings(const io_recording *recording, const io_log *log) {
    sup_matrix *matrices = IO_ALLOCATE(sup_matrix, recording->stage->node_count);
    for (uint32_t i = 0; recording->frame_count > 1 && i < recording->body_count; i++) {
        const io_recorded_body *body = &recording->bodies[i];
        if (!body->bending)
            continue;
        io_lineage lineage = io_bending_lineage(recording->stage, body->bending);
        if (!ever_bends(recording, body->bending, lineage, matrices))
            io_say(log, IO_WARNING,
                   "\"%s\" never bends, as its target keeps still beside it; play a \"clip\" or "
                   "keys that move them apart, or name another \"target\"",
                   body->name);
        free(lineage.nodes);
    }
    free(matrices);
}
