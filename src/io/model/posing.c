#include "io/model/posing.h"

#include "io/model/coincident.h"
#include <stdlib.h>

void io_model_world_matrices(const io_model *model, const sup_transform *locals,
                             sup_matrix *matrices) {
    for (uint32_t i = 0; i < model->node_count; i++) {
        const io_node *node = &model->nodes[i];
        sup_matrix local = sup_matrix_from_transform(locals ? &locals[i] : &node->transform);
        matrices[i] =
            node->parent == IO_NONE ? local : sup_matrix_multiply(&matrices[node->parent], &local);
    }
}

const io_skin *io_model_node_skin(const io_model *model, uint32_t node) {
    const io_node *shown = &model->nodes[node];
    if (shown->skin == IO_NONE || shown->mesh == IO_NONE || !model->meshes[shown->mesh].influences)
        return NULL;
    return &model->skins[shown->skin];
}

static sup_matrix joint_matrix(const io_skin *skin, uint32_t joint, const sup_matrix *matrices) {
    return sup_matrix_multiply(&matrices[skin->joints[joint]], &skin->inverse_binds[joint]);
}

bool io_model_is_mirrored(const io_model *model, uint32_t node, const sup_matrix *matrices) {
    const io_skin *skin = io_model_node_skin(model, node);
    sup_matrix matrix = skin ? joint_matrix(skin, 0, matrices) : matrices[node];
    return sup_matrix_determinant(&matrix) < 0;
}

// Only the morphs that have some weight, as a face may have hundreds that have none.
static uint32_t gather_morphs(const io_mesh *mesh, const float *weights, sup_morph *morphs) {
    uint32_t count = 0;
    for (uint32_t i = 0; weights && i < mesh->morph_count; i++)
        if (weights[i] != 0)
            morphs[count++] = (sup_morph){
                {mesh->morphs[i].positions, 0}, {mesh->morphs[i].normals, 0}, weights[i]};
    return count;
}

// Starts `view` with the node's skin. Returns its joints' matrices, to release with free().
static sup_matrix *open_skin(const io_model *model, uint32_t node, const sup_matrix *matrices,
                             sup_skinned_mesh *view, uint32_t *joint_count) {
    const io_mesh *mesh = &model->meshes[model->nodes[node].mesh];
    const io_skin *skin = io_model_node_skin(model, node);
    *joint_count = skin ? skin->joint_count : 1;
    sup_matrix *joints = IO_ALLOCATE(sup_matrix, *joint_count);
    for (uint32_t j = 0; j < *joint_count; j++)
        joints[j] = skin ? joint_matrix(skin, j, matrices) : matrices[node];
    *view = (sup_skinned_mesh){.vertex_count = mesh->vertex_count,
                               .influences = skin ? mesh->influences : 0,
                               .joints = mesh->joints,
                               .weights = mesh->weights};
    return joints;
}

void io_model_pose_mesh(const io_model *model, uint32_t node, const sup_matrix *matrices,
                        const float *morph_weights, float *positions, float *normals) {
    const io_mesh *mesh = &model->meshes[model->nodes[node].mesh];
    sup_skinned_mesh view;
    uint32_t joint_count;
    sup_matrix *joints = open_skin(model, node, matrices, &view, &joint_count);
    sup_morph *morphs = IO_ALLOCATE(sup_morph, mesh->morph_count);
    const float *weights = morph_weights ? morph_weights : model->nodes[node].morph_weights;
    view.positions.data = mesh->positions;
    view.normals.data = mesh->normals;
    view.morphs = morphs;
    view.morph_count = gather_morphs(mesh, weights, morphs);
    // This cannot fail, since the readers check joints and weights.
    sup_skin_apply(&view, joints, joint_count, (sup_buffer){positions, 0},
                   (sup_buffer){mesh->normals ? normals : NULL, 0}, NULL);
    if (normals && !mesh->normals)
        io_mesh_normals_from_faces(mesh, positions, io_model_is_mirrored(model, node, matrices),
                                   normals);
    free(morphs);
    free(joints);
}

// A tangent moves as a point does, but for the joints' origins.
void io_model_pose_tangents(const io_model *model, uint32_t node, const sup_matrix *matrices,
                            float *tangents) {
    const io_mesh *mesh = &model->meshes[model->nodes[node].mesh];
    sup_skinned_mesh view;
    uint32_t joint_count;
    sup_matrix *joints = open_skin(model, node, matrices, &view, &joint_count);
    for (uint32_t j = 0; j < joint_count; j++)
        joints[j].origin = (sup_dvec3){0};
    view.positions = (sup_array){mesh->tangents, sizeof(float[4])};
    sup_skin_apply(&view, joints, joint_count, (sup_buffer){tangents, sizeof(float[4])},
                   (sup_buffer){0}, NULL);
    float hand = io_model_is_mirrored(model, node, matrices) ? -1.0F : 1.0F;
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        io_normalize(tangents + 4 * v);
        tangents[4 * v + 3] = hand * mesh->tangents[4 * v + 3];
    }
    free(joints);
}
