// Measures how much of some meshes others hide, for choosing where to look from.
#ifndef PREVIEW_COVERAGE_H
#define PREVIEW_COVERAGE_H

#include "preview/scene.h"
#include "preview/scratch.h"

// The share of the outline of `subject`'s meshes that those of `others` leave clear, seen from far
// off along each of the unit `directions`. Both scenes have the same focus and camera. Returns
// false if out of memory.
bool pv_measure_clear_shares(const pv_scene *subject, const pv_scene *others,
                             const pv_vec *directions, uint32_t count, float *shares,
                             pv_scratch *scratch);

#endif
