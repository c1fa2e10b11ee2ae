// Writes what nearly every renderer takes of a particle, in one pass over the caller's memory.
#ifndef SUP_PARTICLES_KERNELS_INSTANCES_H
#define SUP_PARTICLES_KERNELS_INSTANCES_H

#include "core/wide/output.h"
#include "particles/kernels/groups.h"

enum { INSTANCES_AHEAD = 128 };

WIDE_INLINE sup_buffer with_stride(sup_buffer buffer, size_t size) {
    return (sup_buffer){buffer.data, buffer.stride ? buffer.stride : size};
}

WIDE_INLINE void put_element(sup_buffer to, size_t at, const void *value, size_t size) {
    if (to.data)
        memcpy((char *)to.data + at * to.stride, value, size);
}

WIDE_INLINE void put_floats(sup_buffer to, size_t at, const float *values) {
    if (!to.data)
        return;
#pragma GCC unroll 16
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
        put_element(to, at + lane, values + lane, sizeof *values);
}

// The caller's memory is seldom in the cache. Fields that are interleaved share their lines.
WIDE_INLINE void prefetch_elements(sup_buffer to, size_t at) {
    uintptr_t start = (uintptr_t)to.data + (at + INSTANCES_AHEAD) * to.stride;
    size_t step = to.stride > 64 ? to.stride : 64;
    for (size_t offset = 0; to.data && offset < WIDE_LANES * to.stride; offset += step)
        prefetch((const void *)(start + offset)); // NOLINT: it may be past the end
}

static void put_instances(const sup_instance_job *job) {
    const sup_swarm swarm = *job->block->swarm;
    const sup_looks *looks = job->looks;
    const uint8_t *shown = job->shown;
    const sup_vec3 offset = job->offset;
    const uint32_t count = job->count, base = job->block->base, first = job->at;
    const sup_buffer positions = with_stride(job->to->positions, sizeof(sup_vec3)),
                     sizes = with_stride(job->to->sizes, sizeof(float)),
                     rotations = with_stride(job->to->rotations, sizeof(float)),
                     colors = with_stride(job->to->colors, sizeof(sup_float4));
    for (uint32_t k = 0; k < count;) {
        uint32_t i = shown[k], at = first + k, last = k + WIDE_LANES - 1;
        if (i % WIDE_LANES == 0 && last < count && shown[last] == i + WIDE_LANES - 1) {
            prefetch_elements(positions, at);
            if (positions.data)
                wide3_put(positions, at, WIDE_LANES,
                          wide3_add(column3_at(&swarm, SUP_PLACE, base + i), wide3_set(offset)));
            put_floats(sizes, at, looks->size + i);
            put_floats(rotations, at, looks->rotation + i);
            if (colors.data)
                wide4_put(colors, at, WIDE_LANES,
                          (wide3){wide_load(looks->color[0] + i), wide_load(looks->color[1] + i),
                                  wide_load(looks->color[2] + i)},
                          wide_load(looks->color[3] + i));
            k += WIDE_LANES;
            continue;
        }
        sup_vec3 position = v3_add(swarm_vec3(&swarm, SUP_PLACE, base + i), offset);
        put_element(positions, at, &position, sizeof position);
        put_element(sizes, at, looks->size + i, sizeof(float));
        put_element(rotations, at, looks->rotation + i, sizeof(float));
        if (colors.data)
            put_element(colors, at,
                        &(sup_float4){looks->color[0][i], looks->color[1][i], looks->color[2][i],
                                      looks->color[3][i]},
                        sizeof(sup_float4));
        k++;
    }
}

#endif
