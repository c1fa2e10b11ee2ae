// Brings maps and shapes from the full mesh to its proxy.
#include "soft/detail.h"

#include "core/error.h"

// A weight is lost if under this share of it is left at its place.
#define KEPT_SHARE 0.25F

sup_status sup_detail_check(const sup_live_body *body, sup_error *error) {
    if (body->whole->detail && body->room.tears > 0)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "a body with a proxy cannot tear; set tear and max_tears to 0, or simulate "
                        "the full mesh");
    return SUP_OK;
}

sup_vec3 sup_asset_vertex_among(const sup_soft_asset *asset, uint32_t vertex,
                                const sup_vec3 *inputs, sup_vec3 origin) {
    if (!asset->detail)
        return v3_sub(inputs[asset->input_of_vertex[vertex]], origin);
    const sup_detail_anchor *anchor = &asset->detail->anchors[vertex];
    const uint32_t *c = anchor->inputs;
    sup_vec3 axes[3];
    anchor_axes(inputs[c[0]], inputs[c[1]], inputs[c[2]], axes);
    return v3_add(v3_sub(inputs[c[0]], origin), v3_combine(axes, anchor->place));
}

static bool is_lost(const sup_carried *at, float weight, float pinning, const float *weights) {
    bool pins = weight == pinning;
    float left = 0;
    for (int k = 0; k < 3; k++) {
        float corner = weights[at->corners[k]];
        left += at->shares[k] * (pins ? (float)(corner == pinning) : corner);
    }
    return pins ? left < KEPT_SHARE : pinning > 0 && left < KEPT_SHARE * weight;
}

// Each vertex takes the weight at its own place, so that regions keep their size. What fell between
// vertices then goes to the nearest, beginning with what is nearest to one.
void sup_detail_carry_map(const sup_soft_asset *asset, float *given, float pinning,
                          float *weights) {
    static const float least_shares[] = {0.75F, 0.5F, 0};
    const sup_detail *detail = asset->detail;
    for (uint32_t i = 0; i < asset->output_count; i++)
        if (detail->welded[i] != SUP_NONE)
            given[detail->welded[i]] = max_f(given[detail->welded[i]], given[i]);
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        weights[v] = given[asset->input_of_vertex[v]];
    for (size_t pass = 0; pass < sizeof least_shares / sizeof *least_shares; pass++) {
        for (uint32_t i = 0; i < asset->output_count; i++) {
            const sup_carried *at = &detail->carried[i];
            if (detail->welded[i] == i && at->shares[0] >= least_shares[pass] &&
                is_lost(at, given[i], pinning, weights))
                weights[at->corners[0]] = given[i];
        }
    }
}
