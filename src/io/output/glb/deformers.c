// The skin has joints of its own, which have the world's axes and scale where the mesh is not bent.
// The scene's nodes would not do: they need no common root, and Blender's bones hold no scale at
// rest.
#include "io/output/glb/deformers.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/model/posing.h"
#include "io/output/glb/meshes.h"
#include "io/output/glb/skins.h"
#include "io/output/glb/tracks.h"
#include <stdlib.h>

#define LEAST_SHEAR 3e-6F // of an axis's length; less is rounding

static const char *const joint_names[IO_BENDING_JOINTS] = {"base", "target", "second_target"};

typedef struct rig {
    const io_recorded_body *body;
    sup_matrix binds[IO_BENDING_JOINTS]; // of the scene's nodes
    sup_transform *tracks;               // [IO_BENDING_JOINTS][frame]
} rig;

static bool is_sheared(const sup_matrix *m) {
    sup_vec3 axes[3];
    matrix_store_axes(axes, m);
    for (int i = 0; i < 3; i++) {
        sup_vec3 a = axes[i], b = axes[(i + 1) % 3];
        if (fabsf(v3_dot(a, b)) > LEAST_SHEAR * v3_length(a) * v3_length(b))
            return true;
    }
    return false;
}

// Returns what keeps a transform from holding a joint's motion, or null.
static const char *follow_joints(const io_recording *recording, rig *r) {
    const io_model *stage = recording->stage;
    const io_bending *bending = r->body->bending;
    io_lineage lineage = io_bending_lineage(stage, bending);
    sup_matrix *matrices = io_matrix_room(stage);
    const char *obstacle = NULL;
    for (size_t frame = 0; !obstacle && frame < recording->frame_count; frame++) {
        io_pass_frame(recording);
        io_lineage_matrices(stage, lineage, recording->transforms + frame * stage->node_count,
                            matrices);
        for (uint32_t j = 0; j < bending->joint_count; j++) {
            sup_matrix axes = r->binds[j], inverse = sup_matrix_identity();
            axes.origin = (sup_dvec3){0};
            if (!sup_matrix_invert(&axes, &inverse))
                obstacle = "it starts with a scale of 0";
            sup_matrix moved = sup_matrix_multiply(&matrices[bending->joints[j].node], &inverse);
            if (is_sheared(&moved) || sup_matrix_determinant(&moved) < 0)
                obstacle = "its nodes shear or mirror it as they move";
            r->tracks[(size_t)j * recording->frame_count + frame] =
                sup_transform_from_matrix(&moved);
        }
    }
    free(matrices);
    free(lineage.nodes);
    return obstacle;
}

static const char *find_obstacle(const io_recorded_body *body) {
    if (body->bending->method != SUP_DEFORM_LINEAR)
        return "glTF blends skins linearly, and not by dual quaternions";
    if (body->bending->is_posed)
        return "it has a skin or morphs of its own";
    return body->axis ? "it is of lines" : NULL;
}

static void add_influences(io_glb *glb, const io_bending *bending, io_mesh *mesh) {
    mesh->influences = 4;
    mesh->joints = IO_ARENA_NEW(&glb->arena, uint16_t, 4 * (size_t)mesh->vertex_count);
    mesh->weights = IO_ARENA_NEW(&glb->arena, float, 4 * (size_t)mesh->vertex_count);
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        mesh->weights[4 * v] = 1;
        for (size_t j = 1; j < bending->joint_count; j++) {
            mesh->joints[4 * v + j] = (uint16_t)j;
            mesh->weights[4 * v + j] = bending->weights[2 * v + j - 1];
            mesh->weights[4 * v] -= mesh->weights[4 * v + j];
        }
    }
}

static const float *turn_tangents(io_glb *glb, const rig *r, bool is_mirrored) {
    size_t count = r->body->mesh->vertex_count;
    float *tangents =
        io_arena_copy(&glb->arena, r->body->bending->tangents, count, sizeof(float[4]));
    for (size_t v = 0; tangents && v < count; v++) {
        float *tangent = tangents + 4 * v;
        v3_store(tangent,
                 v3_normalize_or(matrix_direction(r->binds, v3_load(tangent)), v3(1, 0, 0)));
        tangent[3] = (tangent[3] < 0) != is_mirrored ? -1 : 1;
    }
    return tangents;
}

// As it is bound, on the world's axes, about its node's origin.
static uint32_t add_mesh(io_glb *glb, const rig *r) {
    const io_bending *bending = r->body->bending;
    io_mesh mesh = *r->body->mesh;
    add_influences(glb, bending, &mesh);
    size_t floats = 3 * (size_t)mesh.vertex_count;
    float *positions = IO_ARENA_NEW(&glb->arena, float, floats);
    float *normals = IO_ARENA_NEW(&glb->arena, float, floats);
    for (size_t i = 0; i < floats; i += 3) {
        v3_store(positions + i, matrix_direction(r->binds, v3_load(mesh.positions + i)));
        v3_store(normals + i, sup_matrix_normal(r->binds, v3_load(bending->normals + i)));
    }
    bool is_mirrored = sup_matrix_determinant(r->binds) < 0;
    return io_glb_add_shape(
        glb, &(io_glb_shape){.name = r->body->name,
                             .mesh = &mesh,
                             .positions = positions,
                             .normals = io_glb_unit_normals(glb, normals, mesh.vertex_count),
                             .tangents = turn_tangents(glb, r, is_mirrored),
                             .reversed = is_mirrored,
                             .skinned = true});
}

static uint32_t add_skin(io_glb *glb, const rig *r, json_t *scene) {
    const char *name = r->body->name;
    json_t *root = io_glb_named(io_arena_print(&glb->arena, "%s_rig", name));
    uint32_t root_index = io_glb_append(glb->root, "nodes", root);
    io_glb_append(scene, "nodes", json_integer(root_index));
    uint32_t nodes[IO_BENDING_JOINTS] = {0}, order[IO_BENDING_JOINTS] = {0, 1, 2};
    sup_matrix inverse_binds[IO_BENDING_JOINTS];
    io_skin skin = {name, r->body->bending->joint_count, order, inverse_binds};
    for (uint32_t j = 0; j < skin.joint_count && j < IO_BENDING_JOINTS; j++) {
        const char *joint = io_arena_print(&glb->arena, "%s_%s", name, joint_names[j]);
        nodes[j] = io_glb_append(glb->root, "nodes", io_glb_named(joint));
        io_glb_append(root, "children", json_integer(nodes[j]));
        io_glb_animate_transform(glb, nodes[j], r->tracks + (size_t)j * glb->recording->frame_count,
                                 NULL);
        inverse_binds[j] = sup_matrix_identity();
        inverse_binds[j].origin = dv3_sub(r->binds[0].origin, r->binds[j].origin);
    }
    uint32_t index = io_glb_add_skin(glb, &skin, nodes);
    io_glb_set_index(json_array_get(json_object_get(glb->root, "skins"), index), "skeleton",
                     root_index);
    return index;
}

bool io_glb_add_deformer(io_glb *glb, const io_recorded_body *body, const sup_matrix *starts,
                         json_t *scene) {
    rig r = {.body = body,
             .tracks = IO_ARENA_NEW(&glb->arena, sup_transform,
                                    (size_t)glb->recording->frame_count * IO_BENDING_JOINTS)};
    for (uint32_t j = 0; j < body->bending->joint_count; j++)
        r.binds[j] = io_bind_matrix(&body->bending->joints[j], starts);
    const char *obstacle = find_obstacle(body);
    if (!obstacle)
        obstacle = follow_joints(glb->recording, &r);
    if (obstacle) {
        io_say(glb->log, IO_NOTE, "\"%s\" has morph targets in the GLB, and no skin, since %s",
               body->name, obstacle);
        return false;
    }
    json_t *object = io_glb_named(body->name);
    io_glb_append(scene, "nodes", json_integer(io_glb_append(glb->root, "nodes", object)));
    io_glb_set_index(object, "mesh", add_mesh(glb, &r));
    io_glb_set_index(object, "skin", add_skin(glb, &r, scene));
    return true;
}
