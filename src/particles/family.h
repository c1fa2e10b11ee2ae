// An emitter and all that it spawns into, and the room that they need.
#ifndef SUP_PARTICLES_FAMILY_H
#define SUP_PARTICLES_FAMILY_H

#include "particles/emitter.h"

// Lists them by `kin.next`, starting with it.
void sup_family_list(sup_live_emitter *emitter);

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define EACH_KIN(each, emitter)                                                                    \
    for (sup_live_emitter *each = (emitter); each; each = each->kin.next)
// NOLINTEND(bugprone-macro-parentheses)

// s: the most that it ever gives one.
float sup_life_at_birth(const sup_live_emitter *emitter);

// s from a birth until the last of what it spawns has died.
float sup_family_longest_life(sup_live_emitter *emitter);

// Grows their pools to suit their parameters and events as they stand.
sup_status sup_family_make_room(sup_live_emitter *emitter, sup_error *error);

// The same, if need be, for `count` births that the host has just asked for.
sup_status sup_family_allow_burst(sup_live_emitter *emitter, uint32_t count, sup_error *error);

// Grows a pool, and gives it the columns that it needs with these events, which may be null, and
// with `spawner` spawning into it, which may be too. It never shrinks.
sup_status sup_emitter_fit(sup_live_emitter *emitter, uint32_t capacity,
                           const sup_live_event *events, uint32_t event_count,
                           const sup_particle_event *spawner, sup_error *error);

#endif
