// Which vertices follow the node, and the tethers that keep the others within reach of them.
#ifndef SUP_SOFT_PINS_H
#define SUP_SOFT_PINS_H

#include "soft/body.h"

struct sup_skin_shape;

static inline bool pins_hold(const sup_pins *pins, uint32_t vertex) {
    return pins->weight[vertex] >= 1 || pins->mass_share[vertex] <= 0;
}

// A weight below 1 pulls as a critically damped spring of this many rad/s.
static inline float soft_pin_rate(float weight) {
    return (float)(2 * SUP_PI * 3) * weight / (1 - weight);
}

// A null map frees every vertex, or spreads the mass evenly. On failure nothing changes.
sup_status sup_pins_set(sup_live_body *body, const sup_map *pin, sup_error *error);
sup_status sup_pins_set_masses(sup_live_body *body, const sup_map *mass_map, sup_error *error);

// Lists the pins, and finds their centre and the paths from them.
void sup_pins_find_paths(sup_live_body *body, struct sup_path_search *search);

// Where the pins' centre is and how it is turned, in the space of the mount. Without a vertex that
// is held, soft pins count by their weights. `shape` may be null.
sup_matrix sup_pins_center(const sup_live_body *body, const struct sup_skin_shape *shape);
void sup_pins_remember_center(sup_live_body *body, const struct sup_skin_shape *shape);

static inline sup_matrix pins_last_center(const sup_live_body *body) {
    const sup_carry_state *state = body->carry.state;
    return matrix_of_axes(state->center_axes, dv3_offset((sup_dvec3){0, 0, 0}, state->center));
}

// Derives the tethers' lengths.
void sup_pins_tune(sup_live_body *body);
void sup_pins_measure_tethers(const sup_live_body *body, const sup_paths *paths, float *tether);

// For pins at the body's `pins.points`. The nearest pin has the last word.
void sup_pins_apply_tethers(const sup_live_body *body, const sup_motion *motion,
                            uint32_t first_vertex);

#endif
