#ifndef SUP_WORLD_WORLD_H
#define SUP_WORLD_WORLD_H

#include "chain/rooms.h"
#include "core/driver.h"
#include "particles/show/sorting_room.h"
#include "pose/live_skin.h"
#include "world/connectors.h"
#include <supple/world.h>

// Of a step. Sixty times 1/60 may fall just short of 1, and must still run sixty steps.
#define SUP_STEP_ROUNDING 1e-4

struct sup_world {
    sup_pool pool;
    sup_world_def def;
    sup_driven params;
    uint64_t step_count;
    uint64_t update_count; // calls of sup_world_step()
    uint32_t update_steps; // that the latest of them ran
    uint64_t last_serial;  // given to a collider or a body
    double phase;          // the clock's lead on the latest step, as a fraction of a step
    sup_wind wind;
    sup_pose pose;
    sup_broad broad;
    struct sup_island_room *island_room; // null until there is a body
    sup_registry skins, colliders, chains, soft_bodies, jiggles, connectors, force_fields,
        deformers, emitters;
    sup_registry instances; // of scenes. Each starts with its pool
    sup_sorting_room sorting_room;
    uint32_t emitters_made; // but for parts
    bool has_waiting_emitters;
    sup_chain_rooms chain_rooms;
    uint32_t chain_waves; // 0 until they are counted
    uint64_t chain_work;  // ns a step, roughly; counted with those
};

extern const sup_def_table sup_world_table;

// The time at which the latest step ended.
static inline double world_step_time(const sup_world *world) {
    return (double)world->step_count / world->def.step_rate;
}

// `phase`, with what is only rounding taken for none.
double sup_world_phase(const sup_world *world);

// One update of `span` steps, in the library's float mode.
void sup_world_advance(sup_world *world, double span);

// Checks a time that is to be played to from that step.
sup_status sup_world_check_seek(const sup_world *world, double time, uint64_t from_step,
                                sup_error *error);

// As at the latest step.
sup_surroundings sup_world_surroundings(sup_world *world);

// Brings the nodes up to date with clips made or destroyed since the last update.
void sup_world_refresh_pose(sup_world *world);

sup_status sup_world_find_body(sup_world *world, sup_soft_body handle, sup_live_body **body,
                               sup_error *error);

// Makes room for the body to touch itself, unless it has that.
sup_status sup_world_allow_self_contact(sup_world *world, sup_live_body *body, sup_error *error);

// Jumps a node, with the colliders and bodies below it.
sup_status sup_world_teleport(sup_world *world, sup_pose_node *node, const sup_transform *transform,
                              sup_error *error);

void sup_world_free_skins(sup_world *world);
void sup_world_free_colliders(sup_world *world);
void sup_world_free_soft_bodies(sup_world *world);
void sup_world_free_connectors(sup_world *world);

#endif
