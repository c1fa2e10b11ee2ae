// Values at a vertex that subdivision has added.
#ifndef SUP_CORE_VERTEX_BLEND_H
#define SUP_CORE_VERTEX_BLEND_H

#include "core/strided.h"
#include <supple/subdivision.h>

static inline sup_vertex_blend blend_of_vertex(uint32_t vertex) {
    return (sup_vertex_blend){1, {vertex}, {1}};
}

// Each product is exact in a double, so an edge gives the same bits whichever end comes first.
// `values` has its stride set.
static inline float blend_component(const sup_vertex_blend *blend, sup_array values,
                                    size_t component) {
    values.data += component;
    double sum = (double)blend->weights[0] * array_float(values, blend->vertices[0]);
    for (uint32_t k = 1; k < blend->count; k++)
        sum += (double)blend->weights[k] * array_float(values, blend->vertices[k]);
    return (float)sum;
}

#endif
