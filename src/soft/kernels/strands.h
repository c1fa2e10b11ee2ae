// Stretch springs. XPBD (Macklin, Müller and Chentanez 2016) asks for multipliers l with
//
//     (J W J^T + compliance) l = C,   and moves the vertices by -W J^T l.
//
// Along a strand each edge touches only the one before and the one after, so the matrix is
// tridiagonal, and elimination solves a whole strand exactly in one pass out and one back.
#ifndef SUP_SOFT_KERNELS_STRANDS_H
#define SUP_SOFT_KERNELS_STRANDS_H

#include "core/wide/wide.h"
#include "soft/kernels/kernels.h"

// Added to each error, so that multipliers that fade along a strand never become denormal.
#define LEAST_ERROR 1e-15F

#define SHORTEST_YIELDED 0.05F // of an edge's first length

// What the way out leaves for the way back.
typedef struct eliminated {
    wide4 start; // of the edge: its move or velocity, and its inverse mass
    wide3 direction;
    wide ratio;      // by which the edge before's row was added to this one's
    wide multiplier; // if the next edge's were 0
} eliminated;

typedef struct elimination {
    wide3 direction;
    wide inverse_pivot, error;
} elimination;

WIDE_INLINE void eliminate(elimination *last, wide4 start, wide end_w, wide3 direction, wide error,
                           wide compliance, wide_mask active, eliminated *row) {
    wide coupling = wide_mul(start.w, wide3_dot(direction, last->direction));
    wide ratio = wide_mul(coupling, last->inverse_pivot);
    wide diagonal =
        wide_add(wide_add(start.w, end_w), wide_select(active, compliance, wide_set(1)));
    wide pivot = wide_sub(diagonal, wide_mul(ratio, coupling));
    last->direction = direction;
    last->inverse_pivot = wide_select(active, wide_inverse(pivot), wide_zero());
    last->error = wide_add_mul(wide_add(error, wide_set(LEAST_ERROR)), ratio, last->error);
    *row = (eliminated){start, direction, ratio, wide_mul(last->error, last->inverse_pivot)};
}

// Finds the multipliers from the far end back, and applies them to `target`.
WIDE_INLINE void substitute(const eliminated *rows, uint32_t edge_count, wide4 end,
                            const uint32_t *index, sup_float4 *target, bool w_is_mass) {
    wide3 next_pull = wide3_zero();
    wide carried = wide_zero();
    for (uint32_t e = edge_count; e-- > 0;) {
        wide multiplier = wide_add(rows[e].multiplier, carried);
        wide3 pull = wide3_scale(rows[e].direction, multiplier);
        wide4_scatter(target, index + (size_t)(e + 1) * SUP_LANES,
                      wide3_add_scaled(end.xyz, wide3_sub(next_pull, pull), end.w),
                      w_is_mass ? end.w : wide_zero());
        carried = wide_mul(rows[e].ratio, multiplier);
        next_pull = pull;
        end = rows[e].start;
    }
    wide4_scatter(target, index, wide3_add_scaled(end.xyz, next_pull, end.w),
                  w_is_mass ? end.w : wide_zero());
}

// Finds the multipliers ahead of substitute(), and holds each to its edge's strength.
static void limit_pulls(const sup_strand_job *job, const sup_bundle *bundle, uint32_t lane) {
    eliminated *rows = (eliminated *)(void *)job->scratch;
    wide carried = wide_zero();
    for (uint32_t e = bundle->row_count - 1; e-- > 0;) {
        uint32_t row = bundle->first_row + e;
        wide multiplier = wide_add(rows[e].multiplier, carried);
        carried = wide_mul(rows[e].ratio, multiplier);
        rows[e].ratio = wide_zero();
        rows[e].multiplier =
            wide_clamp(multiplier, wide_mul(wide_load(job->yield_rows[row].strength + lane),
                                            wide_load(job->rows[row].rest_length + lane)));
    }
}

// Only an edge that pulled with all its strength yields, so the solver's own error never creeps in.
static void yield_lanes(const sup_strand_job *job, const sup_bundle *bundle, uint32_t lane) {
    const eliminated *rows = (eliminated *)(void *)job->scratch;
    wide one = wide_set(1);
    for (uint32_t e = 0; e + 1 < bundle->row_count; e++) {
        uint32_t row = bundle->first_row + e;
        const sup_yield_row *yield = &job->yield_rows[row];
        wide rest = wide_load(job->rows[row].rest_length + lane);
        wide strongest = wide_mul(wide_load(yield->strength + lane), rest);
        wide_mask yields =
            wide_less(wide_mul(strongest, wide_set(0.9999F)), wide_abs(rows[e].multiplier));
        if (!wide_any(yields))
            continue;
        wide3 start = wide4_gather(job->move, job->asset->row_vertices[row] + lane).xyz;
        wide3 end = wide4_gather(job->move, job->asset->row_vertices[row + 1] + lane).xyz;
        wide length =
            wide3_length(wide3_add(wide3_load(*job->rows[row].span, lane), wide3_sub(end, start)));
        wide limit = wide_load(yield->limit + lane), first = wide_load(yield->first_length + lane);
        wide longest = wide_div(length, wide_max(wide_sub(one, limit), wide_set(1e-6F)));
        wide wanted = wide_min(wide_max(rest, wide_div(length, wide_add(one, limit))), longest);
        wide yielded =
            wide_max(wide_sub(wide_div(wanted, first), one), wide_set(SHORTEST_YIELDED - 1));
        wide_store(job->yielded[row] + lane,
                   wide_select(yields, yielded, wide_load(job->yielded[row] + lane)));
        wide_store(job->rows[row].rest_length + lane,
                   wide_select(yields, wide_mul(first, wide_add(one, yielded)), rest));
    }
}

static void solve_lanes(const sup_strand_job *job, const sup_bundle *bundle, uint32_t lane) {
    const uint32_t *index = &job->asset->row_vertices[bundle->first_row][lane];
    const sup_spring_row *springs = job->rows + bundle->first_row;
    eliminated *rows = (eliminated *)(void *)job->scratch;
    sup_float4 *move = job->move;
    uint32_t edge_count = bundle->row_count - 1;
    elimination last = {wide3_zero(), wide_zero(), wide_zero()};
    wide4 start = wide4_gather(move, index);
    for (uint32_t e = 0; e < edge_count; e++) {
        wide4 end = wide4_gather(move, index + (size_t)(e + 1) * SUP_LANES);
        wide3 span = wide3_add(wide3_load(*springs[e].span, lane), wide3_sub(end.xyz, start.xyz));
        wide length = wide3_length(span), inverse_length = wide_inverse(length);
        wide error = wide_sub(length, wide_load(springs[e].rest_length + lane));
        wide compliance = wide_load(springs[e].compliance + lane);
        wide softened = wide_mul(wide_mul(wide_abs(error), inverse_length),
                                 wide_mul(wide_add(start.w, end.w), wide_set(1 / SUP_MAX_PULL)));
        eliminate(&last, start, end.w, wide3_scale(span, inverse_length), error,
                  wide_max(compliance, softened), wide_positive(compliance), &rows[e]);
        start = end;
    }
    if (job->yield_rows)
        limit_pulls(job, bundle, lane);
    substitute(rows, edge_count, start, index, move, true);
    if (job->yield_rows)
        yield_lanes(job, bundle, lane);
}

// The same system on velocities. It sees only true changes of length, so it leaves rest and rigid
// motion alone.
static void damp_lanes(const sup_strand_job *job, const sup_bundle *bundle, uint32_t lane) {
    const uint32_t *index = &job->asset->row_vertices[bundle->first_row][lane];
    const sup_spring_row *springs = job->rows + bundle->first_row;
    eliminated *rows = (eliminated *)(void *)job->scratch;
    uint32_t edge_count = bundle->row_count - 1;
    wide half_back = wide_set(-job->substep / 2);
    elimination last = {wide3_zero(), wide_zero(), wide_zero()};
    wide4 start_move = wide4_gather(job->move, index);
    wide4 start = {wide4_gather(job->velocity, index).xyz, start_move.w};
    for (uint32_t e = 0; e < edge_count; e++) {
        const uint32_t *next = index + (size_t)(e + 1) * SUP_LANES;
        wide4 end_move = wide4_gather(job->move, next);
        wide4 end = {wide4_gather(job->velocity, next).xyz, end_move.w};
        wide3 parting = wide3_sub(end.xyz, start.xyz);
        wide3 span =
            wide3_add(wide3_load(*springs[e].span, lane), wide3_sub(end_move.xyz, start_move.xyz));
        // Velocities are those of the last substep; at its middle a turning edge is across them.
        span = wide3_add_scaled(span, parting, half_back);
        wide3 direction = wide3_scale(span, wide_inverse(wide3_length(span)));
        wide compliance = wide_load(job->damper_compliance[bundle->first_row + e] + lane);
        eliminate(&last, start, end.w, direction, wide3_dot(parting, direction), compliance,
                  wide_positive(compliance), &rows[e]);
        start = end;
        start_move = end_move;
    }
    substitute(rows, edge_count, start, index, job->velocity, false);
}

static void measure_lanes(const sup_strand_job *job, const sup_bundle *bundle, uint32_t lane) {
    sup_indices *vertices = job->asset->row_vertices + bundle->first_row;
    wide3 start = wide4_gather(job->position, vertices[0] + lane).xyz;
    for (uint32_t e = 0; e + 1 < bundle->row_count; e++) {
        wide3 end = wide4_gather(job->position, vertices[e + 1] + lane).xyz;
        wide3_store(*job->rows[bundle->first_row + e].span, lane, wide3_sub(end, start));
        start = end;
    }
}

static void measure_bundle(const sup_strand_job *job, const sup_bundle *bundle) {
    for (uint32_t lane = 0; lane < bundle->strand_count; lane += WIDE_LANES)
        measure_lanes(job, bundle, lane);
}

static void solve_bundle(const sup_strand_job *job, const sup_bundle *bundle) {
    for (uint32_t lane = 0; lane < bundle->strand_count; lane += WIDE_LANES)
        solve_lanes(job, bundle, lane);
}

static void damp_bundle(const sup_strand_job *job, const sup_bundle *bundle) {
    for (uint32_t lane = 0; lane < bundle->strand_count; lane += WIDE_LANES)
        damp_lanes(job, bundle, lane);
}

#endif
