// Included once for each instruction set, after its wide type.
#ifndef SUP_DEFORM_KERNELS_TABLE_H
#define SUP_DEFORM_KERNELS_TABLE_H

#include "core/wide/output.h"
#include "deform/kernels/blends.h"

// Constant in each copy of the loop, so that what it does not write is never worked out.
typedef struct variant {
    uint32_t targets;
    bool is_dual, is_shaded;
} variant;

// What has been squashed to nothing points along +Y.
WIDE_INLINE wide3 direction_of(wide3 a, float sign) {
    wide squared = wide3_squared(a);
    a = wide3_scale(a, wide_div(wide_set(sign), wide_sqrt(squared)));
    return wide3_select(wide_less(squared, wide_set(1000 * WIDE_TINY)),
                        wide3_set((sup_vec3){0, 1, 0}), a);
}

WIDE_INLINE void shade(const sup_deform_job *job, uint32_t targets, const float *surface, bent v,
                       size_t first, size_t count) {
    for (size_t k = 0; k < targets; k++) {
        const float *slopes = surface + (SUP_SURFACE_SLOPES + 2 * k) * SUP_LANES;
        v.tangent = wide3_add_scaled(v.tangent, v.pulls[k], wide_load(slopes));
        v.across = wide3_add_scaled(v.across, v.pulls[k], wide_load(slopes + SUP_LANES));
    }
    if (job->normals.data)
        wide3_put(job->normals, first, count,
                  direction_of(wide3_cross(v.tangent, v.across), job->side));
    if (job->tangents.data)
        wide4_put(job->tangents, first, count, direction_of(v.tangent, 1),
                  wide_mul(wide_load(surface + SUP_SURFACE_HAND * SUP_LANES), wide_set(job->side)));
}

WIDE_INLINE void bend_all(const sup_deform_job *job, variant as) {
    sup_deform_mesh mesh = job->mesh;
    mesh.target_count = as.targets;
    for (size_t first = job->first; first < job->end; first += WIDE_LANES) {
        size_t left = job->end - first, count = left < WIDE_LANES ? left : WIDE_LANES;
        const float *place = place_field(&mesh, first, 0);
        const float *surface = surface_field(&mesh, first, 0);
        if (first % SUP_LANES == 0) {
            size_t size = place_rows(as.targets) * sizeof(sup_floats);
            prefetch_ahead(place, size, size);
            size = surface_rows(as.targets) * sizeof(sup_floats);
            if (as.is_shaded)
                prefetch_ahead(surface, size, size);
        }
        bent v = {.position = wide3_load(place, 0)};
        wide weights[2];
        for (size_t k = 0; k < as.targets; k++)
            weights[k] = wide_load(place + (SUP_PLACE_WEIGHTS + k) * SUP_LANES);
        if (as.is_shaded) {
            v.tangent = wide3_load(surface, 0);
            v.across = wide3_load(surface + SUP_SURFACE_ACROSS * SUP_LANES, 0);
        }
        if (!as.is_dual || job->maps_differ)
            blend_maps(job, as.targets, weights, &v);
        else
            blend_maps(job, 0, weights, &v);
        if (as.is_dual)
            blend_screws(job, as.targets, weights, &v);
        if (job->positions.data)
            wide3_put(job->positions, first, count, wide3_add(v.position, wide3_set(job->origin)));
        if (as.is_shaded)
            shade(job, as.targets, surface, v, first, count);
    }
}

WIDE_INLINE void bend(const sup_deform_job *given, bool is_dual) {
    const sup_deform_job copy = *given, *job = &copy; // which no output can overlap
    bool is_shaded = job->normals.data || job->tangents.data;
    if (job->mesh.target_count == 1 && is_shaded)
        bend_all(job, (variant){1, is_dual, true});
    else if (job->mesh.target_count == 1)
        bend_all(job, (variant){1, is_dual, false});
    else if (is_shaded)
        bend_all(job, (variant){2, is_dual, true});
    else
        bend_all(job, (variant){2, is_dual, false});
}

static void bend_linear(const sup_deform_job *job) {
    bend(job, false);
}

static void bend_dual(const sup_deform_job *job) {
    bend(job, true);
}

// clang-format off
#define SUP_DEFORM_KERNEL_TABLE {bend_linear, bend_dual}
// clang-format on

#endif
