#include "soft/loads.h"

#include "soft/anchors.h"
#include "soft/pieces/pieces.h"
#include "soft/step.h"
#include <string.h>

// The most that (a piece's rate of swinging into line with its pulls * substep)^2 may be.
#define STEADY_SWING 0.03F

#define FREE (SUP_NONE / 2) // ranks from here on are of bodies that nothing holds up

#define EACH_TIES(each, body)                                                                      \
    for (sup_ties * (each) = (body)->ties; each; (each) = ties_next(each, body))                   \
        if (ties_hold(each))

static bool hangs_by(const sup_live_body *body, const sup_ties *ties) {
    const sup_live_body *other = ties_other(ties, body);
    return !other || other->bearing.rank < body->bearing.rank;
}

static uint32_t count_supports(const sup_live_body *body) {
    uint32_t count = 0;
    EACH_TIES (ties, body)
        count += hangs_by(body, ties);
    return count;
}

typedef struct queue {
    sup_live_body *first, *last;
} queue;

static void enqueue(queue *q, sup_live_body *body, uint32_t rank) {
    body->bearing.rank = rank;
    body->bearing.before = q->last;
    *(q->last ? &q->last->bearing.after : &q->first) = body;
    q->last = body;
}

static void spread(queue *q, sup_live_body *from) {
    for (sup_live_body *body = from; body; body = body->bearing.after) {
        EACH_TIES (ties, body) {
            sup_live_body *other = ties_other(ties, body);
            if (other && other->bearing.rank == SUP_NONE)
                enqueue(q, other, body->bearing.rank + 1);
        }
    }
}

// Breadth first, from the bodies that have pins or are tied to a mount.
static queue rank_bodies(sup_live_body *first) {
    queue q = {0};
    for (sup_live_body *body = first; body; body = body->island.next)
        body->bearing = (sup_bearing){.rank = SUP_NONE};
    for (sup_live_body *body = first; body; body = body->island.next) {
        bool is_held = body_hangs(body);
        EACH_TIES (ties, body)
            is_held = is_held || !ties->bodies[1];
        if (is_held)
            enqueue(&q, body, 0);
    }
    spread(&q, q.first);
    for (sup_live_body *body = first; body; body = body->island.next) {
        if (body->bearing.rank == SUP_NONE) {
            enqueue(&q, body, FREE);
            spread(&q, body);
        }
    }
    return q;
}

// Its supports share its weight and its load evenly. Where neither hangs from the other, either may
// have to carry its neighbour.
static void pass_load_up(sup_live_body *body) {
    uint32_t rank = body->bearing.rank, supports = count_supports(body) + body_hangs(body);
    float load = 0;
    EACH_TIES (ties, body) {
        const sup_live_body *other = ties_other(ties, body);
        if (!other || other == body)
            continue;
        if (rank >= FREE || (rank > 0 && other->bearing.rank == rank))
            load += body_mass(other);
        else if (other->bearing.rank > rank)
            load += ties->load;
    }
    EACH_TIES (ties, body) {
        const sup_live_body *other = ties_other(ties, body);
        if (other && other->bearing.rank > rank)
            continue;
        float share =
            rank < FREE && hangs_by(body, ties) ? (body_mass(body) + load) / (float)supports : 0;
        for (int side = 0; side < 2 && ties->bodies[side] && share != ties->load; side++)
            body_make_stale(ties->bodies[side], SUP_STALE_SPRINGS);
        ties->load = share;
    }
    body->bearing.load = load;
}

// A hard pull swings a light piece too fast for the substep, unless it is given more inertia
// (Andrews, Teichmann and Kry 2017).
static void steady_pieces(sup_live_body *body) {
    float most = 0;
    if (body->ties && body->state->started) {
        memset(body->load, 0, body->asset->vertex_count * sizeof *body->load);
        sup_ties_add_swings(&body->pieces->pins, body);
        EACH_TIES (ties, body)
            sup_ties_add_swings(ties, body);
        for (uint32_t v = 0; v < body->asset->vertex_count; v++)
            most = max_f(most, body->load[v] * body->rest[v].w / body->unit_mass);
    }
    sup_pieces_steady(body, min_f(most / STEADY_SWING, 1e4F * body->size * body->size));
}

// A body without pins is carried to its supports, and so gains no speed.
static void follow_supports(sup_live_body *body, float reach) {
    uint32_t supports = body_hangs(body) ? 0 : count_supports(body);
    sup_vec3 *shift = &body->bearing.shift;
    EACH_TIES (ties, body) {
        const sup_live_body *other = ties_other(ties, body);
        sup_ties_notice_jump(ties);
        if (supports == 0 || !hangs_by(body, ties))
            continue;
        sup_vec3 own =
            v3_scale(sup_ties_closing(ties, reach), ties->bodies[0] == body ? 1.0F : -1.0F);
        *shift = v3_add_scaled(*shift, other ? v3_add(own, other->bearing.shift) : own,
                               1 / (float)supports);
    }
}

void sup_loads_share(sup_live_body *first) {
    if (!first)
        return;
    queue q = rank_bodies(first);
    float reach = SUP_EASING_SPEED * first->step.world->step;
    for (sup_live_body *body = q.last; body; body = body->bearing.before)
        pass_load_up(body);
    for (sup_live_body *body = q.first; body; body = body->bearing.after) {
        sup_step_bear(body, body->bearing.load);
        sup_anchors_update(body);
        if (body->pieces)
            steady_pieces(body);
        follow_supports(body, reach);
    }
    for (sup_live_body *body = first; body; body = body->island.next) {
        body->state->origin = dv3_offset(body->state->origin, body->bearing.shift);
        EACH_TIES (ties, body)
            if (ties->bodies[0] == body)
                sup_ties_ease(ties, reach);
    }
}
