#include "soft/skinned.h"

#include "soft/shares.h"

#include "core/error.h"
#include "soft/frame.h"
#include "soft/pins.h"
#include <string.h>

sup_status sup_skinned_make(sup_live_body *body, const sup_registry *skins, sup_error *error) {
    sup_live_skin *skin;
    uint32_t expected = body->asset->info.input_vertices;
    if (!body->def.skin.source.id)
        return SUP_OK;
    SUP_TRY(sup_live_skin_find(skins, body->def.skin.source, &skin, error));
    if (body->asset->is_rigid)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "a rigid body cannot follow a skin; put it on one of the joints");
    if (skin->mesh.vertex_count != expected)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH,
                        "skin.source has %u vertices; expected %u, as the body's mesh has",
                        skin->mesh.vertex_count, expected);
    if (skin->node != body->mount->parent)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "skin.source and the body must have the same node");
    body->skinned.skin = skin;
    skin->users++;
    return SUP_OK;
}

void sup_skinned_release(sup_live_body *body) {
    if (body->skinned.skin)
        body->skinned.skin->users--;
}

void sup_skinned_remember(sup_live_body *body, const sup_skin_shape *shape) {
    for (uint32_t v = 0; shape && v < body->asset->vertex_count; v++)
        body->skinned.homes[v] = with_w(skinned_home(body, shape, v), 0);
    sup_pins_remember_center(body, shape);
}

const sup_pose_node *sup_skinned_joint(const sup_live_body *body) {
    const sup_live_skin *skin = body->skinned.skin;
    if (!skin || skin->joint_count == 0)
        return NULL;
    uint32_t vertex = body->paths.pin_count > 0 ? body->paths.by_distance[0] : 0;
    size_t each = skin->mesh.influences, first = each * body->asset->input_of_vertex[vertex];
    size_t best = first;
    for (size_t i = first; i < first + each; i++)
        best = skin->mesh.weights[i] > skin->mesh.weights[best] ? i : best;
    return skin->joints[each > 0 ? skin->mesh.joints[best] : 0];
}

bool sup_skinned_is_teleported(const sup_live_body *body) {
    const sup_live_skin *skin = body->skinned.skin;
    bool node_went = skin && skin->node && skin->node->teleported;
    if (!skin || skin->joint_count == 0 || (body->mount->teleported && !node_went))
        return body->mount->teleported;
    return sup_skinned_joint(body)->teleported;
}

static float limit_at(sup_curve limit, float scale, uint32_t vertex) {
    return painted_is_set(limit) ? painted_at(limit, &vertex, 1) * scale : SUP_NO_LIMIT;
}

static void find_normals(const sup_live_body *body, sup_goals *goals) {
    const sup_soft_asset *asset = body->asset;
    memset(goals->normal, 0, asset->padded_count * sizeof *goals->normal);
    sup_share_normals(body, goals->to, goals->normal);
    goals->side = sup_matrix_determinant(&body->mount->matrix) < 0 ? -1.0F : 1.0F;
}

static sup_vec3 place(const sup_matrix *pose, sup_vec3 offset, sup_vec3 point) {
    return v3_add(matrix_direction(pose, point), offset);
}

void sup_skinned_aim(sup_live_body *body, const sup_matrix *pose, const sup_skin_shape *shape,
                     sup_dvec3 origin) {
    sup_goals *goals = &body->skinned.goals;
    sup_curve distance = sup_body_painted(body, &body->def.skin.max_distance);
    sup_curve backstop = sup_body_painted(body, &body->def.skin.backstop);
    const sup_matrix *now = &body->mount->matrix;
    sup_vec3 start = dv3_relative(pose->origin, origin), end = dv3_relative(now->origin, origin);
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        sup_vec3 home = skinned_home(body, shape, v);
        sup_vec3 last = shape ? xyz(body->skinned.homes[v]) : home;
        goals->from[v] = with_w(place(pose, start, last), limit_at(backstop, body->scale, v));
        goals->to[v] = with_w(place(now, end, home), limit_at(distance, body->scale, v));
    }
    goals->side = 0;
    if (painted_is_set(backstop))
        find_normals(body, goals);
}
