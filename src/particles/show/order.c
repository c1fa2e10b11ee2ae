#include "particles/show/order.h"

#include <string.h>

#define TOP_BIT 0x80000000U

sup_viewer sup_viewer_of(const sup_particle_query *query) {
    sup_matrix axes = matrix_of_quat(sup_quat_normalize(query->transform.rotation));
    return (sup_viewer){dv3_round(query->transform.position),
                        axes.x,
                        axes.y,
                        axes.z,
                        query->orthographic,
                        query->order};
}

// Whole numbers that rise as the floats do.
static uint32_t rank_of(float value) {
    uint32_t bits;
    value += 0.0F; // -0 becomes 0
    memcpy(&bits, &value, sizeof bits);
    return bits & TOP_BIT ? ~bits : bits | TOP_BIT;
}

uint64_t sup_drawing_key(const sup_viewer *viewer, const sup_particle *particle,
                         uint32_t some_birth) {
    uint64_t depth =
        viewer->order == SUP_ORDER_DEPTH ? rank_of(v3_dot(particle->position, viewer->back)) : 0;
    return depth << 32 | (particle->birth - some_birth + TOP_BIT);
}

void sup_order_for_drawing(const sup_viewer *viewer, const sup_particle *particles, uint32_t count,
                           sup_keyed *order) {
    for (uint32_t i = 0; i < count; i++)
        order[i] = (sup_keyed){sup_drawing_key(viewer, &particles[i], particles->birth), i};
    sup_sort(order, order + count, count);
}

void sup_order_by_strand(const sup_particle *particles, uint32_t count, sup_keyed *order) {
    sup_order_for_drawing(&(sup_viewer){.order = SUP_ORDER_BIRTH}, particles, count, order);
    for (uint32_t i = 0; i < count; i++) {
        const sup_particle *particle = &particles[order[i].item];
        order[i].key = (uint64_t)particle->strand << 32 | rank_of(-particle->age);
    }
    sup_sort(order, order + count, count);
}
