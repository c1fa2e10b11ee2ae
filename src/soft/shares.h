// Shares the work of one large body between threads. The shares and their order come from the asset
// alone, so the result is the same with any threads, or none.
#ifndef SUP_SOFT_SHARES_H
#define SUP_SOFT_SHARES_H

#include "soft/body.h"

// `share` is below SUP_MOST_SHARES, and unlike that of any other that may be running.
typedef void sup_share_work(const sup_live_body *body, const void *job, sup_span span,
                            uint32_t share);

// Over `count` bundles or batches.
void sup_share_waves(const sup_live_body *body, const sup_waves *waves, uint32_t count,
                     sup_share_work *work, const void *job);

// Over the padded vertices, in whole groups of lanes.
void sup_share_vertices(const sup_live_body *body, sup_share_work *work, const void *job);

// The same for work that reads velocities. A substep leaves those for the next such pass to finish,
// which it does a piece at a time, while that is in the nearest cache. `work` may be null.
void sup_share_velocities(sup_live_body *body, sup_share_work *work, const void *job);

static inline uint32_t vertex_shares(const sup_live_body *body) {
    return asset_is_large(body->asset) ? SUP_MOST_SHARES : 1;
}

// Those vertices of the step in hand.
static inline sup_motion motion_of(const sup_live_body *body, sup_span span) {
    const sup_motion *all = &body->step.motion;
    return (sup_motion){span.end - span.begin,      all->position + span.begin,
                        all->move + span.begin,     all->expected + span.begin,
                        all->velocity + span.begin, all->substep};
}

// Runs a pass over every bundle, each in the narrowest kernels that hold it.
void sup_share_strands(const sup_live_body *body, sup_strand_pass pass);

// Sets `points` to where the vertices would be `lead` seconds on, and zeroes `sums` unless null.
void sup_share_look_ahead(sup_live_body *body, float lead, sup_float4 *sums);

// Adds the normal of each triangle, times twice its area, to its corners.
void sup_share_normals(const sup_live_body *body, const sup_float4 *points, sup_float4 *normals);

#endif
