#include "jiggle/normals.h"

#include "core/math.h"
#include "core/strided.h"
#include "core/tasks.h"
#include "core/weld.h"

enum { MOST_GROUPS_TRIED = 64 };
enum { PIECE = 128, TURNING_COST = 50 }; // vertices; ns for each

static void sum_faces(const sup_normals *n, const sup_vec3 *points, sup_vec3 *sums) {
    memset(sums, 0, n->count * sizeof *sums);
    for (const uint32_t *t = n->triangles; t < n->triangles + (size_t)3 * n->triangle_count;
         t += 3) {
        sup_vec3 normal = triangle_normal(points[t[0]], points[t[1]], points[t[2]]);
        for (int k = 0; k < 3; k++)
            sums[n->groups[t[k]]] = v3_add(sums[n->groups[t[k]]], normal);
    }
}

// `next` chains the groups in one place, from its first vertex; 0 ends a chain.
static void form_groups(sup_normals *n, const uint32_t *welded, uint32_t *next, float same) {
    for (uint32_t v = 0; v < n->count; v++) {
        uint32_t group = welded[v];
        for (int tried = 0; group != v && v3_dot(n->at_rest[v], n->at_rest[group]) <= same;
             tried++) {
            if (!next[group])
                next[group] = v;
            group = tried < MOST_GROUPS_TRIED ? next[group] : v;
        }
        n->groups[v] = group;
    }
}

bool sup_normals_build(sup_normals *n, const sup_vec3 *rest, const uint32_t *welded,
                       sup_array given, sup_pool *pool) {
    sup_pool scratch = sup_pool_make(&pool->allocator);
    n->groups = SUP_TAKE(pool, uint32_t, n->count);
    n->at_rest = SUP_TAKE(pool, sup_vec3, (size_t)4 * n->count);
    uint32_t *next = pool->failed ? NULL : SUP_TAKE(&scratch, uint32_t, n->count);
    if (!next)
        return false;
    n->of_faces = n->at_rest + n->count;
    n->points = n->of_faces + n->count;
    n->sums = n->points + n->count;
    for (uint32_t v = 0; v < n->count; v++)
        n->groups[v] = v;
    sum_faces(n, rest, n->sums);
    for (uint32_t v = 0; v < n->count; v++) {
        sup_vec3 own = given.data ? array_vec3(given, v) : v3_all(0);
        n->at_rest[v] = v3_normalize_or(v3_is_finite(own) ? own : v3_all(0),
                                        v3_normalize_or(n->sums[v], v3(0, 1, 0)));
    }
    form_groups(n, welded, next, given.data ? SUP_SAME_GIVEN_NORMAL : SUP_SAME_FACE_NORMAL);
    sum_faces(n, rest, n->of_faces);
    for (uint32_t v = 0; !given.data && v < n->count; v++)
        n->at_rest[v] = v3_normalize_or(n->of_faces[n->groups[v]], n->at_rest[v]);
    sup_pool_free(&scratch);
    return true;
}

typedef struct turning {
    const sup_normals *normals;
    const sup_matrix *matrix;
    sup_buffer out;
    sup_cut cut;
} turning;

static void turn_pieces(uint32_t begin, uint32_t end, void *user) {
    const turning job = *(const turning *)user;
    const sup_normals *n = job.normals;
    const sup_matrix *matrix = job.matrix;
    float side = sup_matrix_determinant(matrix) < 0 ? -1.0F : 1.0F;
    for (uint32_t v = piece_start(job.cut, begin), last = piece_start(job.cut, end); v < last;
         v++) {
        sup_vec3 normal = sup_matrix_normal(matrix, n->at_rest[v]),
                 faces = n->of_faces[n->groups[v]];
        if (v3_largest(faces) > 0) {
            sup_vec3 from = sup_matrix_normal(matrix, faces);
            sup_vec3 to = v3_normalize_or(v3_scale(n->sums[n->groups[v]], side), from),
                     axis = v3_cross(from, to);
            float w = 1 + v3_dot(from, to);
            axis = w > 1e-6F ? axis : v3_across(from);
            normal = quat_rotate(sup_quat_normalize((sup_quat){axis.x, axis.y, axis.z, w}), normal);
        }
        buffer_put_vec3(job.out, v, normal);
    }
}

void sup_normals_write(const sup_normals *n, const sup_matrix *matrix, sup_buffer out,
                       const sup_scheduler *scheduler) {
    sum_faces(n, n->points, n->sums);
    turning job = {n, matrix, out, cut_of(n->count, PIECE)};
    sup_run_tasks(scheduler_for(scheduler, (uint64_t)n->count * TURNING_COST), turn_pieces, &job,
                  job.cut.pieces);
}
