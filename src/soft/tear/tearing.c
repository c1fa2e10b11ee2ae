// Picks the edges that tear in a step.
#include "soft/pins.h"
#include "soft/tear/cells.h"

#define ROUNDING 1.00001F // what is at rest must not tear at a `tear` of 1

// Its length squared over that at which it tears.
static float overload_of(const sup_live_body *body, sup_curve tear, uint32_t row, uint32_t lane) {
    const uint32_t *ends = body->asset->edges[body->asset->row_edges[row][lane]].ends;
    sup_vec3 span = v3_sub(xyz(body->position[ends[1]]), xyz(body->position[ends[0]]));
    float longest =
        max_f(painted_at(tear, ends, 2), ROUNDING) * body->yield_rows[row].first_length[lane];
    return v3_dot(span, span) / (longest * longest + 1e-30F);
}

// One tear frees a whole strand, so only the worst edge of each in the lane is listed.
static uint32_t list_worst_edges(const sup_live_body *body, sup_curve tear,
                                 const sup_bundle *bundle, uint32_t lane, sup_keyed *list) {
    uint32_t count = 0;
    float worst = 1;
    for (uint32_t row = bundle->first_row; row < bundle->first_row + bundle->row_count; row++) {
        uint32_t edge = body->asset->row_edges[row][lane];
        float overload = edge == SUP_NONE ? 0 : overload_of(body, tear, row, lane);
        if (overload > worst && sup_tear_is_possible(body, edge)) {
            count += worst == 1;
            worst = overload;
            list[count - 1] = (sup_keyed){(uint32_t)(0x1p24F / overload), edge};
        }
        if (row < body->whole->row_count && body->whole->row_edges[row][lane] == SUP_NONE)
            worst = 1;
    }
    return count;
}

// Leaves them in `entries`, the worst first.
static uint32_t list_overloaded(const sup_live_body *body, sup_curve tear) {
    sup_tearing *t = body->tearing;
    uint32_t count = 0;
    for (uint32_t b = 0; b < t->asset.bundle_count; b++)
        for (uint32_t lane = 0; lane < t->asset.bundles[b].strand_count; lane++)
            count += list_worst_edges(body, tear, &t->asset.bundles[b], lane, t->entries + count);
    sup_sort(t->entries, t->spare, count);
    return count;
}

static void keep_yields(const sup_live_body *body) {
    const sup_soft_asset *asset = body->asset;
    for (uint32_t row = 0; row < asset->row_count; row++)
        for (uint32_t lane = 0; lane < SUP_LANES; lane++)
            if (asset->row_edges[row][lane] != SUP_NONE)
                body->tearing->edge_yielded[asset->row_edges[row][lane]] = body->yielded[row][lane];
}

// Unmapped, anything under 1 is off. A blend with that would pass through 1, where all that hangs
// tears, so there the earlier key holds.
static sup_curve limit_now(const sup_live_body *body) {
    sup_curve tear = sup_body_painted(body, &body->def.tear);
    const sup_driver *driver = sup_driven_find(&body->params, offsetof(sup_soft_body_def, tear));
    if (tear.weights)
        return tear;
    if (driver && driver->to_keys.keys.count > 0) {
        const float *keys[2];
        sup_track_bracket(&driver->to_keys, body->step.world->time, keys);
        tear.to = min_f(*keys[0], *keys[1]) < 1 ? *keys[0] : tear.to;
    }
    tear.to = tear.to < 1 ? 0 : tear.to;
    return tear;
}

bool sup_tearing_run(sup_live_body *body) {
    sup_tearing *t = body->tearing;
    sup_curve tear = limit_now(body);
    if (!painted_is_set(tear) || body->state->torn == body->room.tears)
        return false;
    uint32_t count = list_overloaded(body, tear), first_mark = t->last_mark + 1;
    if (count == 0)
        return false;
    keep_yields(body);
    for (uint32_t i = 0; i < count; i++) {
        // A tear at one of its ends may have eased it.
        const uint32_t *ends = t->asset.edges[t->entries[i].item].ends;
        if (t->vertex_marks[ends[0]] < first_mark && t->vertex_marks[ends[1]] < first_mark &&
            sup_tear_is_possible(body, t->entries[i].item))
            sup_tear_edge(body, t->entries[i].item);
    }
    sup_tear_lay_out(body);
    sup_tear_redraw(body);
    sup_pins_find_paths(body, t->search);
    body_make_stale(body, SUP_STALE_REST);
    return true;
}
