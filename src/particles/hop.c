#include "particles/hop.h"

#include "core/tasks.h"
#include "particles/bounce.h"
#include "pose/field.h"
#include <string.h>

enum { RUN = 64 * SUP_BLOCK }; // particles; as many as a core's own cache holds

void sup_pick_clipped(const sup_live_emitter *emitter, const sup_block_of *block, sup_dvec3 origin,
                      bool kills, sup_picks *outside) {
    for (uint32_t s = 0; s < emitter->state_count; s++) {
        const sup_emitter_def *def = &behaviour_of(emitter, s)->def;
        if (def->region.kind && def->region_kills == kills)
            emitter->kernels->pick_outside(block, kernel_state(emitter, s), &def->region,
                                           dv3_sub(def->region.center, origin), outside);
    }
}

void sup_look_at(const sup_live_emitter *emitter, const sup_block_of *block, sup_look_job wanted,
                 sup_looks *looks) {
    for (uint32_t s = 0; s < emitter->state_count; s++) {
        wanted.def = &behaviour_of(emitter, s)->def;
        wanted.owns = behaviour_of(emitter, s)->owns;
        emitter->kernels->look(block, kernel_state(emitter, s), &wanted, looks);
    }
}

static void note_starts(const sup_hop *hop, const sup_block_of *block, sup_starts *starts) {
    const sup_swarm *swarm = block->swarm;
    size_t size = round_up(block->end - block->base, SUP_LANES) * sizeof(float);
    for (uint32_t axis = 0; axis < 3; axis++) {
        memcpy(starts->place[axis], swarm_column(swarm, SUP_PLACE + axis) + block->base, size);
        memcpy(starts->velocity[axis], swarm_column(swarm, SUP_VELOCITY + axis) + block->base,
               size);
    }
    for (uint32_t at = block->first; at < block->end; at++)
        starts->span[at - block->base] =
            hop_span(hop, SUP_FLOAT(swarm, SUP_AGE, at), SUP_FLOAT(swarm, SUP_LIFE, at));
}

// Half of their push comes before the flight and half after it, as in the leapfrog.
static void push_by_fields(const sup_hopping *hopping, const sup_block_of *block,
                           const sup_starts *starts) {
    const sup_swarm *swarm = block->swarm;
    for (uint32_t f = 0; f < hopping->world->field_count; f++) {
        const sup_live_field *field = hopping->world->fields[f];
        if (field->strength == 0 || !(field->def.layers >> hopping->emitter->own.def.layer & 1))
            continue;
        sup_vec3 center = dv3_relative(field->center, hopping->origin);
        for (uint32_t at = block->first; at < block->end; at++) {
            sup_vec3 push =
                sup_field_acceleration(field, v3_sub(swarm_vec3(swarm, SUP_PLACE, at), center));
            swarm_put_vec3(swarm, SUP_VELOCITY, at,
                           v3_add_scaled(swarm_vec3(swarm, SUP_VELOCITY, at), push,
                                         starts->span[at - block->base] / 2));
        }
    }
}

static void hop_with_care(const sup_hopping *hopping, const sup_block_of *block, sup_picks *dead) {
    const sup_live_emitter *emitter = hopping->emitter;
    const sup_swarm *swarm = block->swarm;
    bool collides = false;
    for (uint32_t s = 0; s < emitter->state_count; s++)
        collides |=
            behaviour_of(emitter, s)->def.collide.enabled && hopping->world->broad->leaf_count > 0;
    sup_starts starts;
    if (collides || hopping->world->field_count > 0)
        note_starts(&hopping->hop, block, &starts);
    if (hopping->world->field_count > 0)
        push_by_fields(hopping, block, &starts);
    for (uint32_t s = 0; s < emitter->state_count; s++)
        emitter->kernels->fly(block, kernel_state(emitter, s), &behaviour_of(emitter, s)->flight,
                              &hopping->hop, dead);
    if (hopping->world->field_count > 0)
        push_by_fields(hopping, block, &starts);
    if (collides)
        sup_bounce_block(hopping, block, &starts);
    sup_picks outside = {{0}};
    sup_pick_clipped(emitter, block, hopping->origin, true, &outside);
    EACH_PICK (i, &outside) {
        float *life = &SUP_FLOAT(swarm, SUP_LIFE, block->base + i);
        *life = min_f(*life, max_f(SUP_FLOAT(swarm, SUP_AGE, block->base + i), 0));
        pick(dead, i);
    }
}

void sup_hop_block(const sup_hopping *hopping, const sup_block_of *block, sup_picks *dead) {
    const sup_live_emitter *emitter = hopping->emitter;
    if (emitter->is_plain && hopping->world->field_count == 0)
        emitter->kernels->fly(block, SUP_ANY_STATE, &emitter->own.flight, &hopping->hop, dead);
    else
        hop_with_care(hopping, block, dead);
}

// Moves particles [first, end), and gives the picks of each block. It goes up through memory, since
// processors look up the next page in advance but not the one before.
static void hop_run(const sup_hopping *hopping, uint32_t first, uint32_t end, sup_ahead after,
                    sup_picks *dead) {
    const sup_swarm *swarm = &hopping->emitter->swarm;
    for (uint32_t base = first / SUP_BLOCK * SUP_BLOCK; base < end; base += SUP_BLOCK, dead++) {
        uint32_t next = base + SUP_BLOCK;
        sup_block_of block = {swarm, base, max_u(first, base), min_u(next, end),
                              next < end ? swarm_ahead(swarm, next) : after};
        *dead = (sup_picks){{0}};
        sup_hop_block(hopping, &block, dead);
    }
}

// Those that it picked, from the last down. Returns how many are left of `count`.
static uint32_t remove_run(const sup_swarm *swarm, uint32_t count, uint32_t first, uint32_t end,
                           const sup_picks *dead) {
    for (uint32_t block = round_up(end, SUP_BLOCK) / SUP_BLOCK; block-- > first / SUP_BLOCK;)
        count = sup_swarm_remove(swarm, count, block * SUP_BLOCK, &dead[block - first / SUP_BLOCK]);
    return count;
}

// Threads move pieces of the pool, and then fill the holes just as one thread would have.
typedef struct sharing {
    const sup_hopping *hopping;
    uint32_t base, first;             // of the first block, and in it
    sup_cut cut;                      // from the base
    uint32_t counts[SUP_MOST_PIECES]; // of the dead in each; then of the pool, when its turn comes
} sharing;

static void hop_pieces(uint32_t begin, uint32_t end, void *user) {
    sharing *s = user;
    const sup_live_emitter *emitter = s->hopping->emitter;
    for (uint32_t piece = begin; piece < end; piece++) {
        uint32_t base = s->base + piece_start(s->cut, piece),
                 top = s->base + piece_start(s->cut, piece + 1), count = 0;
        sup_picks *dead = emitter->deaths + base / SUP_BLOCK;
        hop_run(s->hopping, max_u(base, s->first), top,
                piece + 1 < end ? swarm_ahead(&emitter->swarm, top) : (sup_ahead){0}, dead);
        for (; base < top; base += SUP_BLOCK, dead++)
            EACH_PICK (i, dead)
                count++;
        s->counts[piece] = count;
    }
}

static void remove_from_pieces(uint32_t begin, uint32_t end, void *user) {
    const sharing *s = user;
    const sup_live_emitter *emitter = s->hopping->emitter;
    uint32_t base = s->base + piece_start(s->cut, begin);
    if (begin < end)
        remove_run(&emitter->swarm, s->counts[end - 1], base, s->base + piece_start(s->cut, end),
                   emitter->deaths + base / SUP_BLOCK);
}

static void hop_on_threads(sup_live_emitter *emitter, const sup_hopping *hopping, uint32_t first) {
    enum { REMOVAL_COST = 60 }; // ns
    const sup_scheduler *scheduler = hopping->world->scheduler;
    uint32_t base = first / SUP_BLOCK * SUP_BLOCK, before = emitter->state.count, count = before;
    sharing s = {hopping, base, first, .cut = cut_of(count - base, SUP_BLOCK)};
    sup_run_tasks(scheduler, hop_pieces, &s, s.cut.pieces);
    if (emitter->event_count > 0)
        return;
    for (uint32_t piece = s.cut.pieces; piece-- > 0;) {
        uint32_t dead = s.counts[piece];
        s.counts[piece] = count;
        count -= dead;
    }
    // The pieces that holes are filled from go first. No two of the rest touch the same particle.
    uint32_t below = (count - base) / s.cut.size;
    remove_from_pieces(below, s.cut.pieces, &s);
    sup_run_tasks(scheduler_for(scheduler, (uint64_t)(before - count) * REMOVAL_COST),
                  remove_from_pieces, &s, below);
    emitter->state.count = count;
}

// By runs from the end down, so that what fills a hole has already moved, and the hole is still in
// cache.
void sup_hop_pool(sup_live_emitter *emitter, const sup_hopping *hopping, uint32_t first) {
    if (scheduler_for(hopping->world->scheduler, hop_work(emitter, emitter->state.count - first))) {
        hop_on_threads(emitter, hopping, first);
        return;
    }
    for (uint32_t end = emitter->state.count, start; end > first; end = start) {
        start = max_u((end - 1) / RUN * RUN, first);
        sup_picks dead[RUN / SUP_BLOCK];
        hop_run(hopping, start, end,
                start > first ? swarm_ahead(&emitter->swarm, start - RUN) : hopping->after, dead);
        if (emitter->event_count == 0)
            emitter->state.count =
                remove_run(&emitter->swarm, emitter->state.count, start, end, dead);
    }
}
