#include "particles/show/sight.h"

#include "particles/birth.h"
#include "particles/hop.h"
#include "particles/legs.h"
#include <string.h>

typedef struct viewing {
    sup_hopping hopping;
    sup_sight_wish wish;
    sup_sight_visitor *visit;
    void *user;
    sup_leg leg;
    bool turns, has_eddies, is_over;
    sup_matrix turn;
    uint32_t room, birth; // for those born since the latest step
    sup_sight sight;
    sup_block_room copy;
} viewing;

static float lead_of(const sup_live_emitter *emitter, const sup_particle_world *world) {
    return emitter->mount->suspended || emitter->is_suspended ? 0 : world->lead;
}

// As they will be in `lead` seconds, if only age ends them.
static uint32_t count_alive(const sup_swarm *swarm, size_t first, size_t end, float lead,
                            float slack) {
    const float *ages = &SUP_FLOAT(swarm, SUP_AGE, 0), *lives = &SUP_FLOAT(swarm, SUP_LIFE, 0);
    uint32_t alive = 0;
    for (size_t i = first; i < end; i++)
        alive += ages[i] + lead + slack < lives[i];
    return alive;
}

static void list_shown(viewing *v, const sup_picks *hidden) {
    sup_sight *sight = &v->sight;
    const sup_swarm swarm = *sight->block.swarm;
    uint32_t base = sight->block.base, length = sight->block.end - base, count = 0;
    float slack = life_slack(v->hopping.world);
    bool hides = v->wish.states != UINT32_MAX || next_pick(hidden, 0) < SUP_BLOCK;
    for (size_t i = 0; i < SUP_BLOCK; i++)
        sight->shown[i] = (uint8_t)i;
    uint32_t alive = count_alive(&swarm, base, sight->block.end, 0, slack);
    v->room -= min_u(alive, v->room);
    sight->count = length;
    if (!hides && alive == length)
        return;
    // The hop has picked all that are dead, and they are few.
    if (v->wish.states == UINT32_MAX && v->hopping.hop.seconds > 0 &&
        v->hopping.emitter->is_plain) {
        for (uint32_t from = 0, to; from < length; from = to + 1) {
            to = min_u(next_pick(hidden, from), length);
            memmove(sight->shown + count, sight->shown + from, to - from);
            count += to - from;
        }
        sight->count = count;
        return;
    }
    for (uint32_t i = 0; i < length; i++) {
        bool lives = !is_dead(&swarm, base + i, slack);
        sight->shown[count] = (uint8_t)i;
        count += lives & !is_picked(hidden, i) & v->wish.states >> swarm_state(&swarm, base + i);
    }
    sight->count = count;
}

// The block is a copy, if anything here changes it.
static void view_block(viewing *v, sup_block_of block) {
    const sup_live_emitter *emitter = v->hopping.emitter;
    sup_picks hidden = {{0}};
    if (v->hopping.hop.seconds > 0)
        sup_hop_block(&v->hopping, &block, &hidden);
    for (uint32_t s = 0; v->has_eddies && s < emitter->state_count; s++) {
        const sup_flight *flight = &behaviour_of(emitter, s)->flight;
        if (flight->feels & SUP_FEELS_EDDIES)
            emitter->kernels->add_eddies(&block, kernel_state(emitter, s), flight);
    }
    sup_pick_clipped(emitter, &block, v->hopping.origin, false, &hidden);
    sup_pick_clipped(emitter, &block, v->hopping.origin, true, &hidden);
    v->sight.block = block;
    list_shown(v, &hidden);
    if (v->sight.count == 0)
        return;
    if (v->wish.wants_looks)
        sup_look_at(emitter, &block, v->wish.looks, &v->sight.looks);
    v->is_over = !v->visit(v->user, &v->sight);
}

static void view_pool(viewing *v, uint32_t first, uint32_t end) {
    const sup_live_emitter *emitter = v->hopping.emitter;
    for (uint32_t base = first; base < end && !v->is_over; base += SUP_BLOCK) {
        sup_block_of block = {&emitter->swarm, base, base, .end = min_u(base + SUP_BLOCK, end)};
        sup_swarm copy;
        if (v->turns || v->has_eddies || v->hopping.hop.seconds > 0) {
            copy = sup_swarm_copy_block(block, &v->copy);
            block = (sup_block_of){&copy, .end = block.end - base};
        }
        block.ahead =
            swarm_ahead(&emitter->swarm, min_u(base + SUP_BLOCK, emitter->state.count - 1));
        if (v->turns)
            sup_swarm_turn(&copy, block.end, &v->turn);
        view_block(v, block);
    }
}

static void view_run(void *user, const sup_run *run) {
    viewing *v = user;
    const sup_live_emitter *emitter = v->hopping.emitter;
    sup_litter litter = {run, &v->leg, v->hopping.hop.seconds, (uint32_t)min_d(run->count, v->room),
                         v->birth};
    v->birth += litter.count;
    for (uint32_t first = 0; first < litter.count && !v->is_over; first += SUP_BLOCK) {
        uint32_t count = min_u(litter.count - first, SUP_BLOCK);
        sup_swarm copy = sup_swarm_copy_block((sup_block_of){.swarm = &emitter->swarm}, &v->copy);
        sup_swarm_clear_row(&copy, (count - 1) / SUP_LANES * SUP_LANES);
        sup_bear_litter(emitter, &litter, first, first + count, &copy, 0);
        view_block(v, (sup_block_of){&copy, .end = count});
    }
}

static void play_lead(const sup_live_emitter *emitter, float lead, const sup_leg *leg,
                      sup_run_visitor *visit, void *user) {
    sup_birth_tally tally = emitter->state.tally;
    double time = emitter_time(emitter);
    if (lead > 0)
        sup_schedule_play(emitter, &tally, time, time + lead, leg->distance, visit, user);
}

static void begin_viewing(viewing *v, const sup_live_emitter *emitter,
                          const sup_particle_world *world, sup_sight_wish wish,
                          sup_sight_visitor *visit, void *user) {
    float lead = lead_of(emitter, world);
    bool is_local = emitter->own.def.space == SUP_SPACE_LOCAL;
    sup_matrix mount = sup_leg_mount(emitter);
    v->leg = lead > 0 ? sup_leg_to_clock(emitter, world) : emitter->state.leg;
    v->hopping = hopping_along(emitter, world, &v->leg, lead);
    v->hopping.origin = is_local ? mount.origin : emitter->state.origin;
    v->wish = wish;
    v->wish.looks.scale = scale_of_emitter(&mount);
    v->visit = visit;
    v->user = user;
    v->turns = is_local && sup_leg_turn(emitter, &v->turn);
    v->has_eddies = v->is_over = false;
    for (uint32_t s = 0; s < emitter->state_count; s++)
        v->has_eddies |=
            wish.wants_velocities && behaviour_of(emitter, s)->flight.feels & SUP_FEELS_EDDIES;
    v->room = emitter->capacity;
    v->birth = (uint32_t)emitter->state.born;
    v->sight.emitter = emitter;
    v->sight.origin = v->hopping.origin;
    v->sight.velocity = is_local ? v->leg.velocity : v3(0, 0, 0);
}

uint32_t sup_sight_pool(const sup_live_emitter *emitter, const sup_particle_world *world,
                        sup_sight_wish wish, uint32_t first, uint32_t end, sup_sight_visitor *visit,
                        void *user) {
    viewing v; // too large to clear
    begin_viewing(&v, emitter, world, wish, visit, user);
    view_pool(&v, first, end);
    return emitter->capacity - v.room;
}

void sup_sight_newborn(const sup_live_emitter *emitter, const sup_particle_world *world,
                       sup_sight_wish wish, uint32_t alive, sup_sight_visitor *visit, void *user) {
    viewing v;
    begin_viewing(&v, emitter, world, wish, visit, user);
    v.room -= alive;
    play_lead(emitter, v.hopping.hop.seconds, &v.leg, view_run, &v);
}

void sup_sight_all(const sup_live_emitter *emitter, const sup_particle_world *world,
                   sup_sight_wish wish, sup_sight_visitor *visit, void *user) {
    viewing v;
    begin_viewing(&v, emitter, world, wish, visit, user);
    view_pool(&v, 0, emitter->state.count);
    play_lead(emitter, v.hopping.hop.seconds, &v.leg, view_run, &v);
}

static bool count_shown(void *user, const sup_sight *sight) {
    *(uint32_t *)user += sight->count;
    return true;
}

sup_sight_tally sup_sight_count(const sup_live_emitter *emitter, const sup_particle_world *world,
                                uint32_t states, uint32_t first, uint32_t end) {
    sup_sight_tally tally = {0};
    if (!emitter->is_plain || emitter->own.def.region.kind || states != UINT32_MAX) {
        tally.alive = sup_sight_pool(emitter, world, (sup_sight_wish){.states = states}, first, end,
                                     count_shown, &tally.shown);
        return tally;
    }
    tally.shown = tally.alive =
        count_alive(&emitter->swarm, first, end, lead_of(emitter, world), life_slack(world));
    return tally;
}

static void count_run(void *user, const sup_run *run) {
    *(double *)user += run->count;
}

uint32_t sup_sight_most(const sup_live_emitter *emitter, const sup_particle_world *world) {
    float lead = lead_of(emitter, world);
    sup_leg leg = lead > 0 ? sup_leg_to_clock(emitter, world) : emitter->state.leg;
    double count = emitter->state.count;
    play_lead(emitter, lead, &leg, count_run, &count);
    return (uint32_t)min_d(count, emitter->capacity);
}
