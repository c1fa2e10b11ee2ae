#include "collide/deformation.h"

#include "core/points.h"
#include "core/strided.h"

bool sup_deformation_start(sup_deformation *deformation, const sup_trimesh *mesh, sup_pool *pool) {
    uint32_t count = mesh->vertex_count;
    deformation->inputs = SUP_TAKE(pool, uint32_t, count);
    deformation->spare = SUP_TAKE(pool, sup_vec3, count);
    deformation->start = mesh->points;
    if (!deformation->skin) {
        deformation->set = sup_pool_copy(pool, mesh->points, count, sizeof(sup_vec3));
        deformation->goal = sup_pool_copy(pool, mesh->points, count, sizeof(sup_vec3));
    }
    return !pool->failed;
}

sup_status sup_deformation_aim(sup_deformation *deformation, const sup_trimesh *mesh,
                               sup_array positions, sup_error *error) {
    sup_status status = sup_points_check(positions, deformation->input_count, "the mesh", error);
    for (uint32_t v = 0; status == SUP_OK && v < mesh->vertex_count; v++) {
        deformation->goal[v] = array_vec3(positions, deformation->inputs[v]);
        deformation->is_moving |= !v3_equal(deformation->goal[v], deformation->set[v]);
    }
    return status;
}

static sup_vec3 point_at(const sup_deformation *d, uint32_t v, float progress) {
    if (d->skin)
        return d->skin->at_step.positions[d->inputs[v]];
    return progress < 1 ? v3_lerp(d->set[v], d->goal[v], progress) : d->goal[v];
}

void sup_deformation_advance(sup_deformation *deformation, sup_trimesh *mesh, double progress,
                             bool sweeps) {
    sup_deformation *d = deformation;
    bool changes = d->skin ? d->version != d->skin->version : d->is_moving || d->is_behind;
    if (!changes && d->start == mesh->points)
        return;
    d->start = mesh->points;
    float squared = 0;
    if (changes) {
        sup_vec3 *next = d->spare;
        for (uint32_t v = 0; v < mesh->vertex_count; v++) {
            next[v] = point_at(d, v, (float)progress);
            sup_vec3 move = v3_sub(next[v], mesh->points[v]);
            squared = max_f(squared, v3_dot(move, move));
        }
        d->spare = mesh->points;
        mesh->points = next;
        sweeps = sweeps && !(d->skin && d->skin->jumped_at > d->version);
        d->start = sweeps ? d->start : next;
        d->version = d->skin ? d->skin->version : 0;
        d->is_behind = d->is_moving && progress < 1;
    }
    d->travel = sweeps ? sqrtf(squared) : 0;
    sup_trimesh_refit(mesh, d->start, mesh->points);
}

void sup_deformation_settle(sup_deformation *deformation, sup_trimesh *mesh) {
    sup_deformation_advance(deformation, mesh, 1, false);
    sup_deformation_end_update(deformation, mesh);
}

void sup_deformation_end_update(sup_deformation *deformation, const sup_trimesh *mesh) {
    if (!deformation->is_moving)
        return;
    size_t size = mesh->vertex_count * sizeof(sup_vec3);
    memcpy(deformation->set, deformation->goal, size);
    deformation->is_behind = memcmp(mesh->points, deformation->set, size) != 0;
    deformation->is_moving = false;
}
