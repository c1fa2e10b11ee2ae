// Writes a deformer's vertices.
#include "core/kernels.h"
#include "core/strided.h"
#include "core/tasks.h"
#include "deform/deformer.h"

enum { PIECE = 64 * SUP_LANES }; // vertices that a thread takes at least

static const sup_deform_kernels *const kernels[SUP_ISA_COUNT] =
    SUP_KERNELS_BY_ISA(sup_deform_kernels);

static sup_quat quat_sub(sup_quat a, sup_quat b) {
    return (sup_quat){a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}

static sup_vec3 over(sup_quat a, sup_quat b) {
    sup_quat q = quat_multiply(a, quat_conjugate(b));
    return v3(q.x, q.y, q.z);
}

static sup_deform_twist twist_of(const sup_deform_term *a, const sup_deform_term *b) {
    return (sup_deform_twist){over(a->real, b->real),
                              v3_add(over(a->dual, b->real), over(a->real, b->dual))};
}

typedef struct reading {
    void (*kernel)(const sup_deform_job *job);
    const sup_deform_job *job;
    sup_cut cut;
} reading;

static void read_pieces(uint32_t begin, uint32_t end, void *user) {
    const reading *r = user;
    sup_deform_job job = *r->job;
    job.first = piece_start(r->cut, begin);
    job.end = piece_start(r->cut, end);
    r->kernel(&job);
}

void sup_deform_read(const sup_live_deformer *deformer, sup_isa isa, const sup_scheduler *scheduler,
                     sup_dvec3 origin, sup_buffer positions, sup_buffer normals,
                     sup_buffer tangents) {
    sup_deformer_pose pose = sup_deform_pose(deformer);
    bool is_linear = deformer->method == SUP_DEFORM_LINEAR;
    const sup_matrix *maps = is_linear ? pose.matrices : pose.stretches;
    sup_deform_job job = {
        .mesh = deformer->mesh,
        .base = {{maps->x, maps->y, maps->z}, {0, 0, 0}, pose.reals[0], pose.duals[0]},
        .origin = dv3_relative(pose.matrices[0].origin, origin),
        .side = sup_matrix_determinant(&pose.matrices[0]) < 0 ? -1.0F : 1.0F,
        .positions = positions,
        .normals = normals,
        .tangents = tangents};
    for (int k = 1; k <= 2; k++)
        job.changes[k - 1] = (sup_deform_term){
            {v3_sub(maps[k].x, maps->x), v3_sub(maps[k].y, maps->y), v3_sub(maps[k].z, maps->z)},
            dv3_relative(maps[k].origin, maps->origin),
            quat_sub(pose.reals[k], pose.reals[0]),
            quat_sub(pose.duals[k], pose.duals[0])};
    for (int k = 0; k < 2; k++) {
        job.twists[k][0] = twist_of(&job.changes[k], &job.base);
        job.twists[k][1] = twist_of(&job.changes[k], &job.changes[1 - k]);
        job.maps_differ |= !matrices_equal(&maps[k + 1], maps);
    }
    reading r = {is_linear ? kernels[isa]->linear : kernels[isa]->dual_quaternion, &job,
                 cut_of(job.mesh.vertex_count, PIECE)};
    uint64_t vertex_cost = normals.data || tangents.data ? 3 : 1; // ns
    sup_run_tasks(scheduler_for(scheduler, vertex_cost * job.mesh.vertex_count), read_pieces, &r,
                  r.cut.pieces);
}

void sup_deform_subtract_pose(const sup_live_deformer *deformer, sup_vec3 *positions) {
    for (uint32_t v = 0; v < deformer->mesh.vertex_count; v++) {
        sup_vec3 rest = lane_vec3(place_field(&deformer->mesh, v, SUP_PLACE_POSITION));
        positions[v] = v3_sub(positions[v], matrix_direction(&deformer->mount->matrix, rest));
    }
}

void sup_deform_read_attributes(const sup_deform_mesh *mesh, const sup_deformer_attributes *to) {
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        sup_vec3 tangent = lane_vec3(surface_field(mesh, v, SUP_SURFACE_TANGENT));
        sup_vec3 across = lane_vec3(surface_field(mesh, v, SUP_SURFACE_ACROSS)), gradients[2] = {0};
        sup_float4 handed = with_w(tangent, *surface_field(mesh, v, SUP_SURFACE_HAND));
        float weights[2] = {0};
        for (size_t k = 0; k < mesh->target_count; k++) {
            const float *slopes = surface_field(mesh, v, SUP_SURFACE_SLOPES + 2 * k);
            weights[k] = *place_field(mesh, v, SUP_PLACE_WEIGHTS + k);
            gradients[k] = v3_add_scaled(v3_scale(tangent, slopes[0]), across, slopes[SUP_LANES]);
        }
        if (to->weights.data)
            buffer_put(to->weights, v, weights, sizeof weights);
        if (to->normals.data)
            buffer_put_vec3(to->normals, v, v3_cross(tangent, across));
        if (to->tangents.data)
            buffer_put(to->tangents, v, &handed, sizeof handed);
        if (to->gradients.data)
            buffer_put_vec3(to->gradients, v, gradients[0]);
        if (to->second_gradients.data)
            buffer_put_vec3(to->second_gradients, v, gradients[1]);
    }
}
