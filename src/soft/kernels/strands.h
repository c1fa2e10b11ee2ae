// Stretch springs. XPBD (Macklin, Müller and Chentanez 2016) asks for multipliers l with
//
//     (J W J^T + compliance) l = C,   and moves the vertices by -W J^T l.
//
// Along a strand each edge touches only the one before and the one after, so the matrix is
// tridiagonal, and elimination solves a whole strand exactly in one pass out and one back.
// Each row of it is taken times its edge's length, which saves a division.
#ifndef SUP_SOFT_KERNELS_STRANDS_H
#define SUP_SOFT_KERNELS_STRANDS_H

#include "core/wide/output.h"
#include "core/wide/rows.h"
#include "soft/kernels/kernels.h"

// Added to each error, so that multipliers that fade along a strand never become denormal.
#define LEAST_ERROR 1e-18F

// Of an edge's first length, which may be next to nothing and later grow.
#define SHORTEST_YIELDED 0.05F
#define LONGEST_YIELDED 100.0F

// Added to each pivot, for an edge of no length.
#define LEAST_PIVOT 1e-24F

WIDE_INLINE wide4 row_of_bundle(const sup_float4 *from, const uint32_t *offset, bool is_run) {
    return rows_to_lanes(is_run ? rows_of_run(from + *offset / sizeof *from)
                                : rows_gather(from, offset));
}

// A run is read again on the way back. Other rows are dear to read, and are kept in `kept`.
WIDE_INLINE void keep_row(wide4 *kept, bool is_run, wide4 row) {
    if (!is_run)
        kept->xyz = row.xyz;
    kept->w = row.w;
}

WIDE_INLINE void pull_row(sup_float4 *to, const uint32_t *offset, bool is_run, const wide4 *kept,
                          wide3 pull, bool w_is_mass) {
    wide3 by = wide3_scale(pull, kept->w);
    if (is_run)
        rows_store_run(to + *offset / sizeof *to, rows_add(rows_of_run(to + *offset / sizeof *to),
                                                           rows_of_lanes(by, wide_zero())));
    else
        rows_scatter(to, offset,
                     rows_of_lanes(wide3_add(kept->xyz, by), w_is_mass ? kept->w : wide_zero()));
}

// What the way out leaves for the way back.
typedef struct eliminated {
    wide4 start; // of the edge: its move or velocity, and its inverse mass
    wide3 span;
    wide ratio;      // by which the edge before's row was added to this one's
    wide multiplier; // if the next edge's were 0
} eliminated;

// An edge's row of the system. Loops fill it in one turn, and eliminate it in the next, so that
// nothing waits for a root.
typedef struct equation {
    wide coupling; // to the edge before
    wide mobility; // w1 + w2
    wide squared, length;
} equation;

typedef struct elimination {
    wide inverse_pivot, error;
} elimination;

WIDE_INLINE equation equation_of(wide4 start, wide end_w, wide3 span, wide3 *last_span, bool is_run,
                                 eliminated *row) {
    equation made = {wide_mul(start.w, wide3_dot(span, *last_span)), wide_add(start.w, end_w),
                     wide3_squared(span), wide_zero()};
    keep_row(&row->start, is_run, start);
    row->span = *last_span = span;
    return made;
}

// `give` is the compliance times the length squared.
WIDE_INLINE void eliminate(elimination *last, equation edge, wide error, wide give,
                           wide_mask active, eliminated *row) {
    wide diagonal =
        wide_add_mul(wide_add(give, wide_set(LEAST_PIVOT)), edge.mobility, edge.squared);
    wide ratio = row->ratio = wide_mul(edge.coupling, last->inverse_pivot);
    wide pivot = wide_sub(diagonal, wide_mul(ratio, edge.coupling));
    last->inverse_pivot = wide_select(active, wide_inverse(pivot), wide_zero());
    last->error = wide_add_mul(wide_add(error, wide_set(LEAST_ERROR)), ratio, last->error);
    row->multiplier = wide_mul(last->error, last->inverse_pivot);
}

// Finds the multipliers from the far end back, and applies them to `target`.
WIDE_INLINE void substitute(const eliminated *rows, uint32_t edge_count, const uint32_t *offset,
                            bool is_run, sup_float4 *target, bool w_is_mass) {
    wide3 next_pull = wide3_zero();
    wide carried = wide_zero();
    for (uint32_t e = edge_count; e-- > 0;) {
        wide multiplier = wide_add(rows[e].multiplier, carried);
        wide3 pull = wide3_scale(rows[e].span, multiplier);
        pull_row(target, offset + (size_t)(e + 1) * SUP_LANES, is_run, &rows[e + 1].start,
                 wide3_sub(next_pull, pull), w_is_mass);
        carried = wide_mul(rows[e].ratio, multiplier);
        next_pull = pull;
    }
    pull_row(target, offset, is_run, &rows->start, next_pull, w_is_mass);
}

WIDE_INLINE wide strongest_pull(const sup_strand_job *job, uint32_t row, uint32_t lane,
                                const eliminated *edge) {
    return wide_div(wide_mul(wide_load(job->yield_rows[row].strength + lane),
                             wide_load(job->rows[row].rest_length + lane)),
                    wide3_length(edge->span));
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
        rows[e].multiplier = wide_clamp(multiplier, strongest_pull(job, row, lane, &rows[e]));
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
        wide strongest = strongest_pull(job, row, lane, &rows[e]);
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
        yielded = wide_min(yielded, wide_set(LONGEST_YIELDED - 1));
        wide_store(job->yielded[row] + lane,
                   wide_select(yields, yielded, wide_load(job->yielded[row] + lane)));
        wide_store(job->rows[row].rest_length + lane,
                   wide_select(yields, wide_mul(first, wide_add(one, yielded)), rest));
    }
}

WIDE_INLINE void eliminate_spring(elimination *last, equation edge, const sup_spring_row *springs,
                                  uint32_t lane, eliminated *row) {
    wide error =
        wide_mul(wide_sub(edge.length, wide_load(springs->rest_length + lane)), edge.length);
    wide compliance = wide_load(springs->compliance + lane);
    wide softened = wide_mul(wide_abs(error), wide_mul(edge.mobility, wide_set(1 / SUP_MAX_PULL)));
    eliminate(last, edge, error, wide_max(wide_mul(compliance, edge.squared), softened),
              wide_positive(compliance), row);
}

WIDE_INLINE void solve_lanes(const sup_strand_job *job, const sup_bundle *bundle, uint32_t lane,
                             bool is_run) {
    const uint32_t *offset = &job->asset->row_offsets[bundle->first_row][lane];
    const sup_spring_row *springs = job->rows + bundle->first_row;
    eliminated *rows = (eliminated *)(void *)job->scratch;
    sup_float4 *move = job->move;
    uint32_t edge_count = bundle->row_count - 1;
    elimination last = {wide_zero(), wide_zero()};
    equation waiting = {wide_zero(), wide_zero(), wide_zero(), wide_zero()};
    wide3 last_span = wide3_zero();
    wide4 start = row_of_bundle(move, offset, is_run);
    for (uint32_t e = 0; e < edge_count; e++) {
        wide4 end = row_of_bundle(move, offset + (size_t)(e + 1) * SUP_LANES, is_run);
        if (e > 0)
            eliminate_spring(&last, waiting, &springs[e - 1], lane, &rows[e - 1]);
        wide3 span = wide3_add(wide3_load(*springs[e].span, lane), wide3_sub(end.xyz, start.xyz));
        waiting = equation_of(start, end.w, span, &last_span, is_run, &rows[e]);
        waiting.length = wide_sqrt(waiting.squared);
        start = end;
    }
    eliminate_spring(&last, waiting, &springs[edge_count - 1], lane, &rows[edge_count - 1]);
    keep_row(&rows[edge_count].start, is_run, start);
    if (job->yield_rows)
        limit_pulls(job, bundle, lane);
    substitute(rows, edge_count, offset, is_run, move, true);
    if (job->yield_rows)
        yield_lanes(job, bundle, lane);
}

// The same system on velocities. It sees only true changes of length, so it leaves rest and rigid
// motion alone.
WIDE_INLINE void damp_lanes(const sup_strand_job *job, const sup_bundle *bundle, uint32_t lane,
                            bool is_run) {
    const uint32_t *offset = &job->asset->row_offsets[bundle->first_row][lane];
    const sup_spring_row *springs = job->rows + bundle->first_row;
    eliminated *rows = (eliminated *)(void *)job->scratch;
    uint32_t edge_count = bundle->row_count - 1;
    wide half_back = wide_set(-job->substep / 2);
    elimination last = {wide_zero(), wide_zero()};
    wide3 last_span = wide3_zero();
    wide4 start_move = row_of_bundle(job->move, offset, is_run);
    wide4 start = {row_of_bundle(job->velocity, offset, is_run).xyz, start_move.w};
    for (uint32_t e = 0; e < edge_count; e++) {
        const uint32_t *next = offset + (size_t)(e + 1) * SUP_LANES;
        wide4 end_move = row_of_bundle(job->move, next, is_run);
        wide4 end = {row_of_bundle(job->velocity, next, is_run).xyz, end_move.w};
        wide3 parting = wide3_sub(end.xyz, start.xyz);
        wide3 span =
            wide3_add(wide3_load(*springs[e].span, lane), wide3_sub(end_move.xyz, start_move.xyz));
        // Velocities are those of the last substep; at its middle a turning edge is across them.
        span = wide3_add_scaled(span, parting, half_back);
        wide compliance = wide_load(job->damper_compliance[bundle->first_row + e] + lane);
        equation edge = equation_of(start, end.w, span, &last_span, is_run, &rows[e]);
        eliminate(&last, edge, wide3_dot(parting, span), wide_mul(compliance, edge.squared),
                  wide_positive(compliance), &rows[e]);
        start = end;
        start_move = end_move;
    }
    keep_row(&rows[edge_count].start, is_run, start);
    substitute(rows, edge_count, offset, is_run, job->velocity, false);
}

WIDE_INLINE void measure_lanes(const sup_strand_job *job, const sup_bundle *bundle, uint32_t lane,
                               bool is_run) {
    sup_indices *offsets = job->asset->row_offsets + bundle->first_row;
    wide3 start = row_of_bundle(job->position, offsets[0] + lane, is_run).xyz;
    for (uint32_t e = 0; e + 1 < bundle->row_count; e++) {
        wide3 end = row_of_bundle(job->position, offsets[e + 1] + lane, is_run).xyz;
        wide3_store(*job->rows[bundle->first_row + e].span, lane, wide3_sub(end, start));
        prefetch_ahead(&job->rows[bundle->first_row + e], sizeof *job->rows, sizeof *job->rows);
        start = end;
    }
}

static void measure_bundle(const sup_strand_job *job, const sup_bundle *bundle) {
    for (uint32_t lane = 0; lane < bundle->strand_count; lane += WIDE_LANES)
        if (bundle->is_run)
            measure_lanes(job, bundle, lane, true);
        else
            measure_lanes(job, bundle, lane, false);
}

static void solve_bundle(const sup_strand_job *job, const sup_bundle *bundle) {
    for (uint32_t lane = 0; lane < bundle->strand_count; lane += WIDE_LANES)
        if (bundle->is_run)
            solve_lanes(job, bundle, lane, true);
        else
            solve_lanes(job, bundle, lane, false);
}

static void damp_bundle(const sup_strand_job *job, const sup_bundle *bundle) {
    for (uint32_t lane = 0; lane < bundle->strand_count; lane += WIDE_LANES)
        if (bundle->is_run)
            damp_lanes(job, bundle, lane, true);
        else
            damp_lanes(job, bundle, lane, false);
}

#endif
