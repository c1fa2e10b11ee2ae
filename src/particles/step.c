#include "particles/step.h"

#include "core/hash.h"
#include "core/tasks.h"
#include "particles/birth.h"
#include "particles/events.h"
#include "particles/family.h"
#include "particles/hop.h"
#include "particles/legs.h"
#include "particles/tuning.h"

enum { STEPS_A_TIDYING = 16 };

enum { BIRTH_COST = 30 }; // ns

typedef struct births {
    sup_live_emitter *emitter;
    const sup_leg *leg;
    const sup_scheduler *scheduler;
    sup_litter litter;
    sup_cut cut;
} births;

static void bear_pieces(uint32_t begin, uint32_t end, void *user) {
    const births *b = user;
    uint32_t first = piece_start(b->cut, begin);
    sup_bear_litter(b->emitter, &b->litter, first, piece_start(b->cut, end), &b->emitter->swarm,
                    b->emitter->state.count + first);
}

static void bear_run(void *user, const sup_run *run) {
    births *b = user;
    sup_emitter_state *state = &b->emitter->state;
    uint32_t count = sup_take_room(b->emitter, run->count);
    b->litter = (sup_litter){run, b->leg, (float)b->emitter->step, count, (uint32_t)state->born};
    if (scheduler_for(b->scheduler, (uint64_t)count * BIRTH_COST)) {
        b->cut = cut_of(count, SUP_BLOCK);
        sup_run_tasks(b->scheduler, bear_pieces, b, b->cut.pieces);
    } else {
        sup_bear_litter(b->emitter, &b->litter, 0, count, &b->emitter->swarm, state->count);
    }
    state->count += count;
    state->born += count;
}

static void have_births(sup_live_emitter *emitter, const sup_particle_world *world) {
    sup_emitter_state *state = &emitter->state;
    births b = {emitter, &state->leg, .scheduler = world->scheduler};
    sup_schedule_play(emitter, &state->tally, (double)(state->clock - 1) * emitter->step,
                      emitter_time(emitter), state->leg.distance, bear_run, &b);
}

static void have_late_births(sup_live_emitter *emitter, const sup_particle_world *world) {
    uint32_t first = emitter->state.count;
    have_births(emitter, world);
    sup_hopping hopping = hopping_along(emitter, world, &emitter->state.leg, (float)world->step);
    sup_hop_pool(emitter, &hopping, first);
}

// Keys are read halfway through the coming step, which gives a linear one its mean.
static void follow_keys(sup_live_emitter *emitter) {
    double end = (double)(emitter->state.clock + 1) * emitter->step;
    for (uint32_t s = 0; s < emitter->state_count; s++) {
        sup_driven *params = &behaviour_of(emitter, s)->params;
        sup_driven_update(params, end - emitter->step / 2);
        emitter->is_tuned &= params->changed == 0;
    }
}

static bool follow_mount(sup_live_emitter *emitter, const sup_particle_world *world) {
    if (!emitter->mount->suspended)
        sup_leg_advance(emitter, world);
    emitter->is_suspended = emitter->mount->suspended;
    return !emitter->is_suspended;
}

void sup_emitter_move(sup_live_emitter *emitter, const sup_particle_world *world,
                      const sup_live_emitter *next) {
    sup_emitter_state *state = &emitter->state;
    if (emitter->has_keys)
        follow_keys(emitter);
    if (emitter->is_stirred && world->span == SUP_OVER_THE_STEP && !follow_mount(emitter, world))
        return;
    state->clock++;
    if (!emitter->is_tuned)
        sup_emitter_tune(emitter);
    sup_emitter_churn(emitter);
    sup_emitter_weather(emitter, world, emitter_time(emitter) - emitter->step / 2);
    sup_hopping hopping = hopping_along(emitter, world, &state->leg, (float)world->step);
    hopping.hop.tidies = state->clock % STEPS_A_TIDYING == 0;
    if (next && next->state.count > 0)
        hopping.after = swarm_ahead(&next->swarm, 0);
    // Births that are sure to fit come first, and move with the rest. Others wait for the deaths.
    bool fits = emitter->event_count == 0 && emitter->timing.is_steady && state->tally.asked == 0 &&
                state->count + emitter->timing.rate * world->step + 2 <= emitter->capacity;
    if (fits)
        have_births(emitter, world);
    sup_hop_pool(emitter, &hopping, 0);
    emitter->settled = state->count;
    if (!fits && emitter->event_count == 0)
        have_late_births(emitter, world);
}

void sup_emitter_act(sup_live_emitter *emitter, const sup_particle_world *world) {
    if (emitter->is_suspended)
        return;
    sup_fire_events(emitter, world);
    have_late_births(emitter, world);
}

void sup_emitter_jump(sup_live_emitter *emitter, const sup_jump *jump) {
    if (emitter_has_burst_to_leave(emitter) && !emitter->is_waiting) {
        sup_emitter_tune(emitter);
        emitter->is_tuned = false; // it has yet to be given its weather
        sup_leg leg = sup_leg_stay(emitter);
        sup_run run = sup_schedule_take_asked(emitter, &emitter->state.tally);
        bear_run(&(births){emitter, .leg = &leg}, &run);
    }
    sup_leg_jump(emitter, jump);
}

void sup_emitter_call_back(sup_live_emitter *emitter) {
    const sup_swarm *swarm = &emitter->swarm;
    if (emitter->is_suspended)
        return;
    float *columns[SUP_LIFE + 1];
    for (uint32_t column = 0; column <= SUP_LIFE; column++)
        columns[column] = &SUP_FLOAT(swarm, column, 0);
    sup_particle_arrays arrays = {emitter->state.count,
                                  (float)emitter->step,
                                  emitter_time(emitter),
                                  emitter->state.origin,
                                  columns[0],
                                  columns[1],
                                  columns[2],
                                  columns[3],
                                  columns[4],
                                  columns[5],
                                  columns[SUP_LIFE],
                                  columns[SUP_AGE],
                                  &SUP_UINT(swarm, SUP_BIRTH, 0),
                                  &SUP_UINT(swarm, SUP_SEED, 0)};
    emitter->callback(&arrays, emitter->callback_user);
    for (uint32_t i = 0; i < emitter->state.count; i++) {
        float sum = 0;
        for (uint32_t column = 0; column < SUP_AGE; column++)
            sum += fabsf(columns[column][i]);
        columns[SUP_LIFE][i] = sum < SUP_FARTHEST ? clamp_f(columns[SUP_LIFE][i], 0, 1e9F) : 0;
        for (uint32_t column = 0; !(sum < SUP_FARTHEST) && column < SUP_AGE; column++)
            columns[column][i] = 0;
    }
}

void sup_emitter_rewind(sup_live_emitter *emitter, int64_t goal) {
    emitter->state = (sup_emitter_state){.clock = goal,
                                         .tally.period = -INFINITY,
                                         .moved_origin_at = INT64_MIN,
                                         .matrix = emitter->state.matrix};
    for (uint32_t s = 0; s < emitter->state_count; s++)
        behaviour_of(emitter, s)->churn.has_begun = false;
    emitter->goal = goal;
    emitter->is_waiting = emitter->is_stirred = true;
    emitter->is_suspended = false;
}

// Even without a prewarm it plays one step, which has the bursts at its very start.
static int64_t prepare_start(sup_live_emitter *emitter) {
    sup_leg_restart(emitter);
    sup_schedule_plan(emitter, emitter->own.def.prewarm > 0 ? sup_family_longest_life(emitter) : 0);
    sup_emitter_tune(emitter);
    double first = floor((emitter->timing.zero + emitter->timing.earliest) / emitter->step);
    int64_t steps = emitter->goal - (int64_t)min_d(first, (double)emitter->made_at) + 1;
    return emitter->head_start = steps > 1 && !emitter_is_spawned(emitter) ? steps : 1;
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define EACH_STARTING(emitter, left)                                                               \
    for (sup_live_emitter *emitter = first; emitter; emitter = emitter->next_starting)             \
        if (emitter->head_start >= (left))
// NOLINTEND(bugprone-macro-parentheses)

void sup_emitters_start(sup_live_emitter *first, const sup_particle_world *world) {
    int64_t longest = 0;
    EACH_STARTING (emitter, INT64_MIN) {
        int64_t steps = prepare_start(emitter);
        longest = steps > longest ? steps : longest;
    }
    EACH_STARTING (emitter, INT64_MIN) {
        emitter->head_start = emitter_is_spawned(emitter) ? longest : emitter->head_start;
        emitter->state.clock = emitter->goal - emitter->head_start;
        emitter->later = emitter->state.tally.asked; // the host asked for those after the start
        emitter->state.tally.asked = 0;
    }
    for (int64_t left = longest; left > 0; left--) {
        EACH_STARTING (emitter, left)
            sup_emitter_move(emitter, world, NULL);
        EACH_STARTING (emitter, left)
            if (emitter->event_count > 0)
                sup_emitter_act(emitter, world);
        EACH_STARTING (emitter, left)
            if (emitter->callback && emitter->state.count > 0)
                sup_emitter_call_back(emitter);
    }
    EACH_STARTING (emitter, INT64_MIN) {
        emitter->state.tally.asked = emitter->later;
        emitter->is_waiting = false;
        emitter->head_start = 0;
    }
}

uint64_t sup_emitter_hash(const sup_live_emitter *emitter, uint64_t hash) {
    const sup_emitter_state *state = &emitter->state;
    // A read may or may not have started it.
    if (state->clock == emitter->made_at || state->born + state->dropped == 0)
        return hash;
    uint64_t origin[3];
    memcpy(origin, &state->origin, sizeof origin);
    const uint64_t words[] = {state->count, state->born, state->dropped,
                              origin[0],    origin[1],   origin[2]};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        hash = hash_word(hash, words[i]);
    return sup_swarm_hash(&emitter->swarm, state->count, hash);
}
