// Puts an island to sleep, and wakes it. Its bodies keep one count of time between them.
#include "core/hash.h"
#include "soft/influences.h"
#include "soft/sleep.h"
#include "world/islands.h"

// Multiples of a body's limit, which is for the mean speed of its vertices over a spell.
#define ONE_VERTEX 60.0F
#define TREMOR 200.0F // for a vertex at any moment
#define CREEP 6.0F    // for the mean where faces lie on faces, which never quite stop
#define CREEP_ONE_WAY 2.0F

#define ROUNDING 2e-7F // of its radius

// It must be still for a quarter of the time since it was disturbed, which the top of a swing is
// not, however slow.
enum { AGE_TO_REST = 4, FEWEST_SPELLS = 2, MOST_SPELLS = 16, MOST_CREEPING_SPELLS = 3 };

enum { STEPS_A_CHECK = 7 };

static void wake(const sup_island *all) {
    EACH_BODY (body, all)
        body_wake(body);
}

// Whether nothing that acts on it has changed since the step before.
static bool is_left_alone(const sup_island *all) {
    uint64_t shared = 0;
    bool can_sleep = true, is_same = true;
    EACH_BODY (body, all) {
        can_sleep &= body->def.can_sleep;
        shared++;
    }
    EACH_CONNECTOR (connector, all) {
        shared = sup_influences_add_ties(shared, &connector->ties);
        is_same &=
            !connector->params.changed && !connector->ties.has_jumped && !connector->ties.has_slack;
        connector->params.changed = 0;
    }
    EACH_BODY (body, all) {
        sup_sleep_state *sleep = body->sleep;
        uint64_t own = can_sleep ? sup_influences_digest(body) : 0;
        uint64_t digest = own ? hash_word(own, shared) : 0;
        is_same &=
            digest != 0 && digest == sleep->influences && sleep->age == all->next->sleep->age;
        sleep->influences = digest;
    }
    return is_same;
}

bool sup_island_sleeps(const sup_island *all) {
    if (!is_left_alone(all)) {
        wake(all);
        return false;
    }
    EACH_BODY (body, all)
        if (!body->sleep->is_settled)
            return false;
    EACH_BODY (body, all) {
        if (!body->sleep->is_asleep)
            sup_sleep_fall(body);
        sup_near_repeat(body);
        body->grips = NULL;
    }
    EACH_CONNECTOR (connector, all)
        connector->force = connector->last_force;
    return true;
}

static bool is_held_up(const sup_island *all) {
    EACH_BODY (body, all)
        if (body_hangs(body) || sup_near_is_touching(body))
            return true;
    EACH_CONNECTOR (connector, all)
        if (connector->mount)
            return true;
    return false;
}

typedef struct watch {
    uint32_t spell, steps; // the second have passed since the island was last seen to move
    bool creeps;
    float gain; // m farther that its bodies went in the spell that ends than in the one before
} watch;

static bool is_still(sup_live_body *body, bool is_held, watch *w) {
    float limit = sup_sleep_limit(body, is_held);
    if (body->state->speed > TREMOR * limit)
        return false;
    if (w->steps == 0 || w->steps % w->spell % STEPS_A_CHECK != 0)
        return true;
    float reach = limit * body->step.world->step * (float)w->spell;
    sup_stray stray = sup_sleep_stray(body);
    if (w->steps % w->spell == 0) {
        w->gain += stray.mean - body->sleep->last_stray - ROUNDING * body->rest_radius;
        body->sleep->last_stray = stray.mean;
    }
    bool creeps = w->creeps && !body->pieces;
    return stray.most <= ONE_VERTEX * reach && stray.mean <= (creeps ? CREEP : 1) * reach &&
           stray.drift <= CREEP_ONE_WAY * reach;
}

void sup_island_watch(const sup_island *all, bool creeps) {
    const sup_sleep_state *first = all->next->sleep;
    watch w = {sup_spell_steps(all->next->step.world->step), first->still_steps, creeps, 0};
    bool is_resting = first->influences != 0, is_held = is_resting && is_held_up(all);
    EACH_BODY (body, all)
        is_resting = is_resting && is_still(body, is_held, &w);
    bool turns = is_resting && w.steps % w.spell == 0;
    uint32_t age = min_u(first->age + 1, AGE_TO_REST * MOST_SPELLS * w.spell);
    uint32_t spells = min_u(max_u(age / (AGE_TO_REST * w.spell), FEWEST_SPELLS),
                            creeps ? MOST_CREEPING_SPELLS : MOST_SPELLS);
    EACH_BODY (body, all) {
        sup_sleep_state *sleep = body->sleep;
        if (turns)
            sup_sleep_begin_spell(body);
        sleep->age = age;
        sleep->still_steps = is_resting ? w.steps + 1 : 0;
        // What is gathering speed is setting off, however slowly.
        sleep->is_settled = turns && w.steps >= spells * w.spell && w.gain <= 0;
    }
}
