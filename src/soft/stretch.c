#include "soft/stretch.h"

#include "soft/pieces/pieces.h"

// The cap on stiffness * (w1 + w2) * substep^2. One edge at a time, XPBD stops gaining at 2.
#define MAX_STIFFNESS 64.0F
#define MAX_DAMPING 4096.0F // the same for a damper, where it only keeps the pivots clear of 0

// Strands that cross are solved in turn, which makes an edge softer by about this times its
// coupling * stiffness * (w1 + w2) * substep^2.
#define CROSSING_ERROR 0.25F

// A joint between pieces opens by the move that its load gives one of them in a substep. Of a
// piece's radius, this much counts as an edge's whole length.
#define JOINT_PLAY 0.04

static float crossing_tolerance(const sup_live_body *body) {
    return body_is_accurate(body) ? 0.005F : 0.08F;
}

typedef struct spring {
    float mobility;  // w1 + w2
    float stiffness; // per unit mass
    float weight;    // how much of the body's stiffness it stands for
} spring;

static spring spring_of(const sup_live_body *body, sup_curve stiffness, uint32_t edge) {
    const uint32_t *ends = body->asset->edges[edge].ends;
    float length = body_rest_length(body, ends[0], ends[1]);
    float weight = painted_at(stiffness, ends, 2) * body->edge_area[edge];
    double per_mass =
        weight / ((double)length * (body->pieces ? 1 : length) * body->unit_mass + 1e-300);
    return (spring){body->rest[ends[0]].w + body->rest[ends[1]].w, (float)min_d(per_mass, 1e24),
                    weight};
}

// The pull that a mass puts on the edges that leave the pinned vertices, or the tied ones.
static double pull_at_holds(const sup_live_body *body, double mass, bool at_ties) {
    const sup_soft_asset *asset = body->asset;
    double edges = 0, mobility_by_length = 0;
    for (uint32_t e = 0; e < asset->edge_count; e++) {
        const uint32_t *ends = asset->edges[e].ends;
        float a = body->rest[ends[0]].w, b = body->rest[ends[1]].w;
        if (at_ties ? (body->tie_counts[ends[0]] > 0) == (body->tie_counts[ends[1]] > 0)
                    : (a > 0) == (b > 0))
            continue;
        edges++;
        mobility_by_length += (at_ties ? 1.0 : 2.0) * (a + b) /
                              max_f(body_rest_length(body, ends[0], ends[1]), body->mean_edge / 8);
    }
    return edges > 0 ? mass * mobility_by_length / (edges * edges) : 0;
}

// The same for what hangs by one connector, at the edges that leave its vertices.
static double pull_at_connector(const sup_live_body *body, const sup_ties *ties) {
    const sup_soft_asset *asset = body->asset;
    double edges = 0, mobility_by_length = 0;
    for (uint32_t i = 0; i < ties->count; i++) {
        uint32_t v = ties->each[i].vertex[ties->bodies[0] != body];
        if (v >= asset->vertex_count || body->rest[v].w == 0)
            continue;
        for (uint32_t n = asset->first_neighbor[v]; n < asset->first_neighbor[v + 1]; n++) {
            uint32_t next = asset->neighbors[n];
            double share = body->tie_counts[next] > 0 ? 0 : 1 / body->tie_counts[v];
            edges += share;
            mobility_by_length += share * 2 * body->rest[next].w /
                                  max_f(body_rest_length(body, v, next), body->mean_edge / 8);
        }
    }
    return edges > 0 ? ties->load / body->unit_mass * mobility_by_length / max_d(edges * edges, 1)
                     : 0;
}

// The same for the joints of the pieces that carry its load.
static double pull_at_joints(const sup_live_body *body) {
    double mass = 0;
    for (uint32_t v = 0; v < body->asset->vertex_count; v++)
        mass += body->tie_counts[v] > 0 && body->rest[v].w > 0 ? body->mass[v] : 0;
    return mass > 0 ? body->load_mass / (mass * body->unit_mass * JOINT_PLAY * body->pieces->radius)
                    : 0;
}

// The same for its weight and its load, or at its middle if it lies on something.
static float hanging_demand(const sup_live_body *body) {
    double own = 0, load = body->load_mass / body->unit_mass;
    for (uint32_t v = 0; v < body->asset->vertex_count; v++)
        own += body->rest[v].w > 0 ? body->mass[v] : 0;
    double pull = max_d(body->rest_radius / ((double)body->mean_edge * body->mean_edge),
                        pull_at_holds(body, own + load, false));
    if (body->connector_count > 0)
        pull = max_d(pull, pull_at_holds(body, load + (body->paths.pin_count ? 0 : own), true));
    for (const sup_ties *ties = body->ties; ties && !body->pieces; ties = ties_next(ties, body))
        pull = max_d(pull, pull_at_connector(body, ties));
    return (float)sqrt(pull);
}

void sup_stretch_demand(sup_live_body *body) {
    sup_curve stiffness = sup_body_painted(body, &body->def.stretch.stiffness);
    sup_tally tally = {0};
    double total = 0, crossing = 0, area = 0;
    for (uint32_t e = 0; e < body->asset->edge_count; e++) {
        spring s = spring_of(body, stiffness, e);
        if (s.mobility == 0)
            continue;
        sup_tally_add(&tally, sqrtf(s.stiffness * s.mobility / MAX_STIFFNESS), s.weight);
        crossing += (double)s.weight * s.stiffness * s.mobility * body->asset->edges[e].coupling;
        total += s.weight;
        area += body->edge_area[e];
    }
    sup_demands *needs = &body->demands;
    needs->stretch = sup_tally_rate(&tally, body);
    needs->crossing = needs->mean_stiffness = 0;
    needs->hanging = body->pieces ? (float)sqrt(pull_at_joints(body)) : 0;
    if (total == 0)
        return;
    needs->crossing = (float)sqrt(CROSSING_ERROR * crossing / total / crossing_tolerance(body));
    needs->hanging = max_f(needs->hanging, hanging_demand(body));
    needs->mean_stiffness = (float)(total / area);
}

// 0, which means off, for anything too soft to matter.
static float compliance_of(float stiffness, float least) {
    return stiffness > 1e-18F && least > 0 ? max_f(1 / stiffness, least) : 0;
}

typedef struct edge_params {
    sup_curve stiffness, damping, elastic_limit;
    uint32_t damping_hold;
} edge_params;

// Returns the share of the edge's stiffness that is reached.
static float tune_edge(sup_live_body *body, const edge_params *params, spring s, uint32_t row,
                       uint32_t lane) {
    const uint32_t *ends = body->asset->edges[body->asset->row_edges[row][lane]].ends;
    float h = body->plan.substep;
    float compliance = compliance_of(s.stiffness * h * h, s.mobility / MAX_STIFFNESS);

    body->spring_rows[row].compliance[lane] = compliance;

    // An implicit substep damps as much by itself as a damping of its own length.
    float extra = painted_at(params->damping, ends, 2) - h;
    float damper = compliance > 0 ? extra * (float)params->damping_hold / (compliance * h) : 0;
    body->damper_rows[row][lane] = compliance_of(damper, s.mobility / MAX_DAMPING);
    if (body->damper_rows[row][lane] > 0)
        body->plan.damping_hold = params->damping_hold;

    if (body->plan.stretch_yields) {
        float limit = painted_at(params->elastic_limit, ends, 2);

        body->yield_rows[row].limit[lane] = limit;
        body->yield_rows[row].strength[lane] = compliance > 0 ? limit / compliance : 0;
    }
    return compliance > 0 ? 1 / (compliance * s.stiffness * h * h) : 1;
}

void sup_stretch_tune(sup_live_body *body) {
    const sup_soft_asset *asset = body->asset;
    const sup_soft_body_def *def = &body->def;
    sup_plan *plan = &body->plan;
    edge_params params = {sup_body_painted(body, &def->stretch.stiffness),
                          sup_body_painted(body, &def->stretch.damping),

                          sup_body_painted(body, &def->stretch.elastic_limit),
                          body_is_accurate(body) ? 1 : plan->substeps};
    double reached = 0, total = 0;
    plan->damping_hold = 0;
    plan->stretch_yields = painted_is_set(params.elastic_limit);
    for (uint32_t row = 0; row < asset->row_count; row++) {
        for (uint32_t lane = 0; lane < SUP_LANES; lane++) {
            if (asset->row_edges[row][lane] == SUP_NONE) {
                body->spring_rows[row].compliance[lane] = body->damper_rows[row][lane] = 0;
                continue;
            }
            spring s = spring_of(body, params.stiffness, asset->row_edges[row][lane]);
            float weight = s.mobility > 0 ? s.weight : 0;
            reached += weight * tune_edge(body, &params, s, row, lane);
            total += weight;
        }
    }
    bool is_capped = body->demands.stretch * plan->substep > 1 && total > 0;
    plan->uncapped_share = is_capped ? (float)(reached / total) : 1;
}

float sup_stretch_reached(const sup_live_body *body) {
    const sup_demands *needs = &body->demands;
    double h = body->plan.substep, tolerance = crossing_tolerance(body);
    double crossing = needs->crossing * h, pull = needs->hanging * h;
    double uncapped = body->plan.uncapped_share;
    double compliance = 1 / uncapped + tolerance * (crossing * crossing - 1);
    double overload = pull * pull * body->plan.gravity / SUP_MAX_PULL;
    return (float)min_d(uncapped, 1 / max_d(max_d(compliance, overload), 1));
}
