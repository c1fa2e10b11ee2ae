// The order of the work on an island's touches, and what it gives back to the bodies.
#include "soft/holds.h"
#include "soft/pieces/touch_parts.h"

// Of a piece's radius. If a solve throws one this far off its way, what lies on the new way is
// sought and the solve starts again.
#define MAX_SURPRISE 0.1F

enum { MAX_ROUNDS = 4 };

// In a block of cubes, each has 13 neighbours to itself.
uint32_t sup_touches_room(const sup_live_body *body) {
    if (body->def.max_contacts)
        return body->def.max_contacts;
    return (body->def.self_collision ? 14 : 8) * body->asset->vertex_count + 56;
}

void sup_touches_make(sup_live_body *body, sup_touch_memory *memory) {
    sup_pool *pool = &body->pool;
    sup_touches *all = &body->pieces->touches;
    all->room = sup_touches_room(body);
    all->memory = memory;
    all->each = SUP_TAKE(pool, sup_touch, all->room);
    all->movers = SUP_TAKE(pool, sup_mover, body->asset->vertex_count);
    all->former = SUP_TAKE(pool, sup_touch_memory, all->room);
    all->next_former = SUP_TAKE(pool, uint32_t, all->room);
    all->shallowest = SUP_TAKE(pool, uint32_t, all->room);
}

// m that anything which may strike a piece goes in this step.
static float fastest_travel(sup_live_body *first) {
    float most = 0;
    EACH_WITH_PIECES (body, first) {
        most = max_f(body->step.speed * body->step.world->step, most);
        for (uint32_t c = 0; c < body->near.count; c++) {
            const sup_live_collider *collider = body->near.each[c].collider;
            most = max_f(
                2 * v3_length(dv3_relative(collider->after.center, collider->before.center)), most);
        }
    }
    return most;
}

// A piece that is struck may leave the bounds that its own speed gave it.
static void look_further(sup_live_body *body, float travel) {
    sup_stepper *s = &body->step;
    float more = travel - s->speed * s->world->step;
    if (!(more > body->pieces->radius / 4))
        return;
    const sup_vec3 low = s->low, high = s->high;
    const uint32_t dropped = body->state->dropped_contacts;
    s->low = v3_sub(low, v3_all(more));
    s->high = v3_add(high, v3_all(more));
    sup_near_find(body);
    s->low = low;
    s->high = high;
    body->state->dropped_contacts = dropped;
}

void sup_touches_find(sup_live_body *first) {
    float travel = fastest_travel(first);
    EACH_WITH_PIECES (body, first) {
        look_further(body, travel);
        sup_touches *all = &body->pieces->touches;
        all->is_found = all->is_solved = false;
        all->is_starting = !body->state->started;
        all->most_dropped = 0;
        for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
            sup_mover *mover = &all->movers[v];
            mover->body = body;
            mover->piece = v;
            mover->inverse_mass = hold_inverse_mass(&(sup_hold){body, v, {0, 0, 0}});
            mover->shove = (sup_shove){0};
        }
    }
}

static void report(const sup_touch *touch) {
    const sup_mover *a = touch->a, *b = touch->b;
    for (uint32_t i = 0; i < touch->count; i++) {
        const sup_touch_point *point = &touch->points[i];
        if (point->impulse.x <= 0)
            continue;
        sup_vec3 arm = touch_arm(touch, point);
        sup_vec3 impulse =
            v3_scale(v3_combine(touch->axes, point->impulse), 1 / a->body->plan.substep);
        sup_near_note(a->body, &(sup_blow){a->piece, v3_add(a->position, arm), touch->axes[0],
                                           impulse, touch->near, b ? b->body : NULL});
        if (b)
            sup_near_note(b->body,
                          &(sup_blow){b->piece, v3_add(b->position, v3_add(movers_span(b, a), arm)),
                                      v3_scale(touch->axes[0], -1), v3_scale(impulse, -1), NULL,
                                      a->body});
    }
}

// Once for each substep, however often it was solved.
static void report_all(sup_live_body *first) {
    EACH_WITH_PIECES (body, first) {
        if (!body->pieces->touches.is_solved)
            continue;
        body->pieces->touches.is_solved = false;
        EACH_TOUCH (touch, body)
            if (!touch->b || body->def.report_contacts || touch->b->body->def.report_contacts)
                report(touch);
    }
}

void sup_touches_prepare(sup_live_body *first, uint32_t substep) {
    report_all(first);
    EACH_WITH_PIECES (body, first) {
        body->pieces->touches.substep = substep;
        EACH_MOVER (mover, body) {
            uint32_t v = mover->piece;
            const sup_piece_motion *motion = &body->pieces->motions[v];
            if (substep > 0) {
                mover->moved = v3_sub(xyz(body->move[v]), mover->start);
                mover->turned = v3_add(motion->turn, motion->unfelt_turn);
                mover->strayed += mover_reach(mover, mover->moved, mover->turned);
            }
            mover->start = xyz(body->move[v]);
            mover->position = v3_add(xyz(body->position[v]), mover->start);
            for (int k = 0; k < 3; k++)
                mover->inverse_inertia[k] = motion->inverse_inertia[k];
        }
    }
}

static sup_vec3 travel_of(const sup_mover *mover) {
    return hold_travel(&(sup_hold){mover->body, mover->piece, {0, 0, 0}});
}

static sup_vec3 turn_of(const sup_mover *mover) {
    return mover->body->pieces->motions[mover->piece].turn;
}

static bool is_disturbed(sup_live_body *first) {
    EACH_WITH_PIECES (body, first) {
        if (!body->pieces->touches.is_solved)
            return true;
        EACH_MOVER (mover, body)
            if (!v3_equal(travel_of(mover), mover->left_travel) ||
                !v3_equal(turn_of(mover), mover->left_turn))
                return true;
    }
    return false;
}

static void give(const sup_mover *mover, float sign) {
    for (sup_push what = SUP_PUSH_PLACE; what <= SUP_PUSH_BOTH; what++) {
        const sup_shove *given = &mover->given[what - 1];
        if (v3_largest(given->move) > 0 || v3_largest(given->moment) > 0)
            vertex_push(mover->body, mover->piece, v3_scale(given->move, sign),
                        v3_scale(given->moment, sign), what);
    }
}

// m that every piece may move before the touches are listed again.
static float slack_of(sup_live_body *first) {
    float radius = INFINITY, fall = 0;
    EACH_WITH_PIECES (body, first) {
        radius = min_f(body->pieces->radius, radius);
        fall = max_f(body->plan.gravity * body->plan.substep * body->plan.substep, fall);
    }
    return SUP_MAX_DRIFT / 2 * radius + 2 * fall;
}

// Reads what the pieces would do if left alone. False if the touches as listed cannot serve.
static bool gather(sup_live_body *body, float slack) {
    const sup_touches *all = &body->pieces->touches;
    bool serves = all->is_found && (all->is_solved || !all->meets_moving);
    EACH_MOVER (mover, body) {
        if (all->is_solved)
            give(mover, -1);
        sup_vec3 travel = travel_of(mover), turn = turn_of(mover);
        if (all->is_solved)
            serves &= mover_reach(mover, v3_sub(travel, mover->travel),
                                  v3_sub(turn, mover->turn)) <= MAX_SURPRISE * mover_radius(mover);
        else
            serves = serves && mover->strayed + mover_reach(mover, travel, turn) <= slack;
        mover->travel = travel;
        mover->turn = turn;
        mover->spare = slack + v3_length(turn) * mover_radius(mover);
    }
    return serves;
}

static sup_mover *leader_of(sup_mover *mover) {
    while (mover->leader != mover)
        mover = mover->leader = mover->leader->leader;
    return mover;
}

static void add_to_group(sup_touch *touch) {
    sup_mover *leader = leader_of(touch->a->inverse_mass > 0 ? touch->a : touch->b);
    touch->next = leader->touches;
    leader->touches = touch;
}

static void find_groups(sup_live_body *first) {
    EACH_WITH_PIECES (body, first)
        EACH_TOUCH (touch, body)
            if (touch->b && touch->a->inverse_mass > 0 && touch->b->inverse_mass > 0)
                leader_of(touch->a)->leader = leader_of(touch->b);
    EACH_WITH_PIECES (body, first) {
        EACH_TOUCH (touch, body)
            add_to_group(touch);
        EACH_MOVER (mover, body) {
            sup_mover *leader = leader_of(mover);
            if (leader != mover) {
                mover->next = leader->next;
                leader->next = mover;
            }
        }
    }
}

static void list_touches(sup_live_body *first) {
    sup_touches_list(first);
    EACH_WITH_PIECES (body, first) {
        body->pieces->touches.is_found = true;
        body->pieces->touches.is_starting = false;
        EACH_TOUCH (touch, body)
            sup_touch_measure(touch);
        EACH_MOVER (mover, body) {
            mover->strayed = 0;
            mover->leader = mover;
            mover->next = NULL;
            mover->touches = NULL;
        }
    }
    find_groups(first);
}

// False if a piece was thrown off its way. The movers' `spare` then covers the new ways.
static bool solve_groups(sup_live_body *first) {
    EACH_WITH_PIECES (body, first)
        EACH_MOVER (mover, body)
            for (int k = 0; k < 3; k++)
                mover->given[k] = (sup_shove){0};
    EACH_WITH_PIECES (body, first)
        EACH_MOVER (mover, body)
            if (mover->touches)
                sup_group_solve(mover);
    bool is_covered = true;
    EACH_WITH_PIECES (body, first) {
        EACH_MOVER (mover, body) {
            const sup_shove *given = &mover->given[SUP_PUSH_BOTH - 1];
            float off = mover_reach(mover, given->move, given->turn);
            is_covered &= !(off > mover->spare + MAX_SURPRISE * mover_radius(mover));
            mover->spare = max_f(1.25F * off, mover->spare);
        }
    }
    return is_covered;
}

void sup_touches_solve(sup_live_body *first) {
    if (!is_disturbed(first))
        return;
    float slack = slack_of(first);
    bool serves = true;
    EACH_WITH_PIECES (body, first)
        serves &= gather(body, slack);
    EACH_WITH_PIECES (body, first)
        if (serves && !body->pieces->touches.is_solved)
            EACH_TOUCH (touch, body)
                sup_touch_advance(touch);
    for (int round = 0; round < MAX_ROUNDS; round++) {
        if (!serves || round > 0)
            list_touches(first);
        if (solve_groups(first))
            break;
    }
    EACH_WITH_PIECES (body, first) {
        body->pieces->touches.is_solved = true;
        EACH_MOVER (mover, body) {
            give(mover, 1);
            mover->left_travel = travel_of(mover);
            mover->left_turn = turn_of(mover);
        }
    }
}

void sup_touches_remember(sup_live_body *first) {
    report_all(first);
    EACH_WITH_PIECES (body, first)
        body->state->dropped_contacts += body->pieces->touches.most_dropped;
}

void sup_touches_turn(sup_live_body *body, sup_quat turn) {
    for (uint32_t t = 0; t < body->state->touch_count; t++) {
        sup_touch_memory *memory = &body->pieces->touches.memory[t];
        for (uint32_t i = 0; i < memory->count; i++)
            memory->forces[i] = quat_rotate(turn, memory->forces[i]);
        if (memory->other_piece == SUP_NONE) {
            memory->normal = quat_rotate(turn, memory->normal);
            memory->stamp = 0;
        }
    }
}
