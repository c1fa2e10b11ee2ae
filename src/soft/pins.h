// Which vertices follow the node, and the tethers that keep the others within reach of them.
#ifndef SUP_SOFT_PINS_H
#define SUP_SOFT_PINS_H

#include "soft/body.h"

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

// Lists the pins, and finds the paths from them.
void sup_pins_find_paths(sup_live_body *body, struct sup_path_search *search);

// Derives the tethers' lengths.
void sup_pins_tune(sup_live_body *body);
void sup_pins_measure_tethers(const sup_live_body *body, const sup_paths *paths, float *tether);

// For pins at the body's `pins.points`. The nearest pin has the last word.
void sup_pins_apply_tethers(const sup_live_body *body, const sup_motion *motion);

#endif
