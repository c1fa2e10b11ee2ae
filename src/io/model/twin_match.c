#include "io/model/twin_match.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/model/point_tree.h"
#include "io/model/twins.h"
#include <stdlib.h>

#define TOLERANCE 5e-4F // of the original's longest side

typedef struct cloud {
    io_tree_point *points;
    size_t count;
} cloud;

static const io_mesh *mesh_of(const io_model *model, uint32_t node) {
    return &model->meshes[model->nodes[node].mesh];
}

static void mark_part(const io_mesh *mesh, const io_part *part, bool *is_used) {
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++)
        is_used[mesh->triangles[3 * (size_t)part->first_triangle + i]] = true;
    for (size_t i = 0; i < 2 * (size_t)part->line_count; i++)
        is_used[mesh->lines[2 * (size_t)part->first_line + i]] = true;
}

// The vertices that its faces and lines use, without their places.
static cloud gather(const io_model *model, io_twin_side side) {
    cloud all = {0};
    for (uint32_t i = 0; i < side.count;) {
        uint32_t node = side.pieces[i].node;
        const io_mesh *mesh = mesh_of(model, node);
        bool *is_used = IO_ALLOCATE(bool, mesh->vertex_count);
        for (; i < side.count && side.pieces[i].node == node; i++) {
            uint32_t part = side.pieces[i].part;
            if (part != IO_NONE)
                mark_part(mesh, &mesh->parts[part], is_used);
            for (uint32_t p = 0; part == IO_NONE && p < mesh->part_count; p++)
                mark_part(mesh, &mesh->parts[p], is_used);
        }
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            if (is_used[v])
                *IO_APPEND(all.points, all.count) = (io_tree_point){.node = node, .vertex = v};
        free(is_used);
    }
    return all;
}

// As if all its nodes stood at `stand`, unless that is null. Places count from `origin`.
static void place(const io_model *model, cloud all, const sup_matrix *matrices,
                  const sup_matrix *stand, sup_dvec3 origin) {
    for (io_tree_point *point = all.points; point < all.points + all.count; point++) {
        const sup_matrix *matrix = stand ? stand : &matrices[point->node];
        sup_vec3 own = v3_load(mesh_of(model, point->node)->positions + 3 * (size_t)point->vertex);
        v3_store(point->place,
                 v3_add(matrix_direction(matrix, own), dv3_relative(matrix->origin, origin)));
    }
    io_grow_point_tree(all.points, all.count);
}

static float longest_side(cloud all) {
    sup_vec3 low = v3_all(INFINITY), high = v3_all(-INFINITY);
    for (size_t i = 0; i < all.count; i++) {
        low = v3_min(low, v3_load(all.points[i].place));
        high = v3_max(high, v3_load(all.points[i].place));
    }
    return v3_largest(v3_sub(high, low));
}

// The vertex of either mesh that is farthest from all those of the other.
typedef struct misfit {
    io_tree_point point;
    bool is_of_twin;
    float distance, allowed;
} misfit;

static void find_misfit(cloud from, cloud to, bool is_of_twin, misfit *worst) {
    for (size_t i = 0; i < from.count; i++) {
        float distance =
            io_find_nearest_point(to.points, to.count, from.points[i].place, worst->distance)
                .distance;
        if (distance > worst->distance)
            *worst = (misfit){from.points[i], is_of_twin, distance, worst->allowed};
    }
}

static misfit compare(const io_model *model, const sup_matrix *matrices, const sup_matrix *stand,
                      cloud original, cloud twin) {
    sup_dvec3 origin = matrices[original.points->node].origin;
    place(model, original, matrices, stand, origin);
    place(model, twin, matrices, stand, origin);
    misfit worst = {.allowed = TOLERANCE * longest_side(original)};
    find_misfit(original, twin, false, &worst);
    // A vertex that has moved leaves a gap of the same width, and the twin's is the one to name.
    worst.distance = nextafterf(worst.distance, 0);
    find_misfit(twin, original, true, &worst);
    return worst;
}

static void copy_weights(const io_model *model, cloud original, cloud twin) {
    for (const io_tree_point *to = original.points; to < original.points + original.count; to++) {
        const io_tree_point *from =
            io_find_nearest_point(twin.points, twin.count, to->place, 0).point;
        const float *uv = mesh_of(model, from->node)->uvs[0] + 2 * (size_t)from->vertex;
        const io_mesh *mesh = mesh_of(model, to->node);
        const size_t vertices[2] = {to->vertex, io_mesh_source(mesh, to->vertex)};
        float *weights = io_twin_weights(mesh);
        for (int i = 0; i < 2; i++) {
            weights[2 * vertices[i]] = fminf(fmaxf(uv[0], 0), 1);
            weights[2 * vertices[i] + 1] = fminf(fmaxf(1 - uv[1], 0), 1);
        }
    }
}

static bool refuse(const io_model *model, const io_twin *found, misfit worst, sup_error *error) {
    const io_mesh *mesh = mesh_of(model, worst.point.node);
    const float *at = mesh->positions + 3 * (size_t)worst.point.vertex;
    return IO_FAIL(
        error, SUP_ERROR_BAD_MESH,
        "the twin \"%s\" differs from \"%s\": vertex %u of the %s, at [%g, %g, %g], is "
        "%.3g m from the nearest of the other, and %.2g m is allowed; copy the mesh again",
        found->name, found->original, io_mesh_source(mesh, worst.point.vertex),
        worst.is_of_twin ? "twin" : "original", at[0], at[1], at[2], worst.distance, worst.allowed);
}

static bool match(const io_model *model, const sup_matrix *matrices, cloud original, cloud twin,
                  io_twin *found, sup_error *error) {
    if (original.count == 0 || twin.count == 0)
        return IO_FAIL(error, SUP_ERROR_BAD_MESH, "\"%s\" has no faces or lines",
                       twin.count ? found->original : found->name);
    misfit worst = compare(model, matrices, NULL, original, twin);
    if (worst.distance > worst.allowed) { // a copy is often set aside, to be worked on
        misfit own = compare(model, matrices, &matrices[found->node], original, twin);
        worst = own.distance < worst.distance ? own : worst;
    }
    if (!(worst.distance <= worst.allowed))
        return refuse(model, found, worst, error);
    copy_weights(model, original, twin);
    found->distance = worst.distance;
    return true;
}

bool io_match_twin(const io_model *model, const sup_matrix *matrices, io_twin_side original,
                   io_twin_side twin, io_twin *found, sup_error *error) {
    for (uint32_t i = 0; i < twin.count; i++)
        if (!mesh_of(model, twin.pieces[i].node)->uvs[0])
            return IO_FAIL(error, SUP_ERROR_BAD_MESH,
                           "the twin \"%s\" has no UVs, which are its weights; export it with them",
                           found->name);
    cloud ours = gather(model, original), theirs = gather(model, twin);
    bool ok = match(model, matrices, ours, theirs, found, error);
    free(ours.points);
    free(theirs.points);
    return ok;
}
