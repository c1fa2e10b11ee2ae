#include "cli/preview/pose.h"

#include "cli/preview/bones.h"
#include "io/model/posing.h"

// Round edges catch the light, and do not show through a cloth between its vertices. What lies in
// a container reaches into its corners.
#define BOX_ROUNDING 0.12F
#define CONTAINER_ROUNDING 0.01F

pv_vertices cli_make_room(io_arena *arena, size_t vertex_count) {
    float *values = IO_ARENA_NEW(arena, float, 6 * vertex_count);
    return (pv_vertices){values, values + 3 * vertex_count};
}

static bool is_recorded(const cli_actor *actor) {
    return actor->body && !actor->body->piece;
}

void cli_pose_init(cli_pose *pose, const cli_cast *cast) {
    *pose = (cli_pose){.cast = cast};
    pose->matrices = IO_ARENA_NEW(&pose->arena, sup_matrix, cast->recording->stage->node_count);
    pose->room = IO_ARENA_NEW(&pose->arena, pv_vertices, 2 * cast->actor_count);
    pose->meshes = IO_ARENA_NEW(&pose->arena, pv_mesh, 2 * cast->actor_count);
    for (uint32_t i = 0; i < cast->actor_count; i++) {
        const cli_actor *actor = &cast->actors[i];
        pose->room[2 * i] =
            cli_make_room(&pose->arena, is_recorded(actor) ? 0 : actor->faces.vertex_count);
        pose->room[2 * i + 1] = cli_make_room(&pose->arena, actor->rods.vertex_count);
    }
}

void cli_pose_free(cli_pose *pose) {
    io_arena_free(&pose->arena);
}

void cli_pose_seek(cli_pose *pose, uint32_t frame) {
    const io_recording *recording = pose->cast->recording;
    size_t nodes = recording->stage->node_count;
    io_pass_frame(recording);
    pose->frame = frame;
    if (nodes)
        io_model_world_matrices(recording->stage, recording->transforms + frame * nodes,
                                pose->matrices);
}

static sup_matrix collider_matrix(const cli_pose *pose, const io_recorded_collider *collider) {
    sup_matrix own = sup_matrix_from_transform(&collider->frames[pose->frame].transform);
    return collider->node == IO_NONE ? own
                                     : sup_matrix_multiply(&pose->matrices[collider->node], &own);
}

static pv_vec placed(const sup_matrix *matrix, sup_vec3 point) {
    return pv_from_dvec3(sup_matrix_point(matrix, point));
}

void cli_pose_collider(const cli_pose *pose, const io_recorded_collider *collider,
                       pv_vertices out) {
    const sup_collider_def *def = &collider->frames[pose->frame];
    sup_matrix matrix = collider_matrix(pose, collider);
    pv_vec x = pv_from_vec3(matrix.x), y = pv_from_vec3(matrix.y), z = pv_from_vec3(matrix.z);
    float scale = pv_max(pv_length(x), pv_max(pv_length(y), pv_length(z)));
    if (def->shape == SUP_COLLIDER_BOX) {
        pv_vec half = pv_from_vec3(def->box.size) / 2;
        pv_make_box(out, placed(&matrix, def->box.center),
                    (const pv_vec[]){x * half[0], y * half[1], z * half[2]},
                    def->inside ? CONTAINER_ROUNDING : BOX_ROUNDING);
    } else if (def->shape == SUP_COLLIDER_CAPSULE) {
        float end = def->capsule.end_radius > 0 ? def->capsule.end_radius : def->capsule.radius;
        pv_make_capsule(out, placed(&matrix, def->capsule.from), def->capsule.radius * scale,
                        placed(&matrix, def->capsule.to), end * scale);
    } else {
        pv_vec center = placed(&matrix, def->sphere.center);
        pv_make_capsule(out, center, def->sphere.radius * scale, center,
                        def->sphere.radius * scale);
    }
}

void cli_place_rigidly(const pv_mesh *mesh, const sup_transform *transform, pv_vertices out) {
    sup_matrix matrix = sup_matrix_from_transform(transform);
    sup_skinned_mesh view = {.vertex_count = mesh->vertex_count,
                             .positions = {mesh->positions, 0},
                             .normals = {mesh->normals, 0}};
    sup_skin_apply(&view, &matrix, 1, (sup_buffer){out.positions, 0}, (sup_buffer){out.normals, 0},
                   NULL);
}

static void place_piece(const cli_actor *actor, uint32_t frame, pv_vertices out) {
    pv_mesh piece = {.vertex_count = actor->source->vertex_count,
                     .positions = actor->source->positions,
                     .normals = actor->piece_normals};
    cli_place_rigidly(&piece, io_piece_transform(actor->body, frame, actor->piece), out);
}

static pv_vertices pose_actor(cli_pose *pose, uint32_t index, bool with_normals) {
    const io_recording *recording = pose->cast->recording;
    const cli_actor *actor = &pose->cast->actors[index];
    if (is_recorded(actor)) {
        size_t first = 3 * (size_t)pose->frame * actor->faces.vertex_count;
        return (pv_vertices){actor->body->positions + first, actor->body->normals + first};
    }
    pv_vertices out = pose->room[2 * index];
    if (actor->body) {
        place_piece(actor, pose->frame,
                    (pv_vertices){out.positions, with_normals ? out.normals : NULL});
        return out;
    }
    if (actor->collider) {
        cli_pose_collider(pose, actor->collider, out);
        return out;
    }
    if (actor->chain) {
        cli_shape_pills(out, io_recorded_bones(actor->chain, pose->frame), actor->chain->bone_count,
                        pose->line_radius, INFINITY);
        return out;
    }
    const float *weights = recording->morph_weights ? recording->morph_weights[actor->node] : NULL;
    if (weights)
        weights += (size_t)pose->frame * actor->source->morph_count;
    io_model_pose_mesh(recording->stage, actor->node, pose->matrices, weights, out.positions,
                       with_normals ? out.normals : NULL);
    return out;
}

const float *cli_pose_positions(cli_pose *pose, uint32_t actor) {
    return pose_actor(pose, actor, false).positions;
}

pv_plane cli_pose_plane(const cli_pose *pose, uint32_t index) {
    const io_recorded_collider *collider = pose->cast->planes[index];
    const sup_collider_def *def = &collider->frames[pose->frame];
    sup_matrix matrix = collider_matrix(pose, collider);
    pv_vec point = pv_unit(pv_from_vec3(def->plane.normal)) * def->plane.offset;
    pv_vec normal = pv_from_vec3(sup_matrix_normal(&matrix, def->plane.normal));
    return (pv_plane){placed(&matrix, (sup_vec3){point[0], point[1], point[2]}),
                      def->inside ? -normal : normal};
}

static void shape_rods(const io_mesh *mesh, const float *positions, float radius, pv_vertices out) {
    for (size_t i = 0; i < mesh->line_count; i++) {
        size_t first = 3 * PV_ROD_VERTICES * i;
        pv_make_rod((pv_vertices){out.positions + first, out.normals + first},
                    pv_load3(positions + 3 * mesh->lines[2 * i]),
                    pv_load3(positions + 3 * mesh->lines[2 * i + 1]), radius);
    }
}

static pv_mesh with_vertices(pv_mesh mesh, pv_vertices vertices) {
    mesh.positions = vertices.positions;
    mesh.normals = vertices.normals;
    return mesh;
}

void cli_pose_scene(cli_pose *pose, float line_radius, pv_scene *scene) {
    const cli_cast *cast = pose->cast;
    pose->line_radius = line_radius;
    for (uint32_t i = 0; i < cast->actor_count; i++) {
        const cli_actor *actor = &cast->actors[i];
        pv_vertices posed = pose_actor(pose, i, true), rods = pose->room[2 * i + 1];
        if (actor->source)
            shape_rods(actor->source, posed.positions, line_radius, rods);
        if (actor->chain)
            cli_shape_pills(rods, io_recorded_links(actor->chain, pose->frame),
                            actor->chain->link_count, line_radius, line_radius);
        pose->meshes[2 * i] = with_vertices(actor->faces, posed);
        pose->meshes[2 * i + 1] = with_vertices(actor->rods, rods);
    }
    scene->meshes = pose->meshes;
    scene->mesh_count = 2 * cast->actor_count;
    scene->plane_count = cast->plane_count;
    for (uint32_t i = 0; i < cast->plane_count; i++)
        scene->planes[i] = cli_pose_plane(pose, i);
}
