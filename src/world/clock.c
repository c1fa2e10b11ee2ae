// The fixed-step clock, and the order of the work in a step.
#include "core/error.h"
#include "core/float_mode.h"
#include "world/body_inertia.h"
#include "world/body_steps.h"
#include "world/chains.h"
#include "world/emitters.h"
#include "world/host.h"
#include "world/islands.h"
#include "world/jiggles.h"

double sup_world_phase(const sup_world *world) {
    return world->phase > SUP_STEP_ROUNDING ? world->phase : 0;
}

double sup_world_time(const sup_world *world) {
    return world ? ((double)world->step_count + sup_world_phase(world)) / world->def.step_rate : 0;
}

// What chains move comes after them, and all else before.
static void follow_nodes(sup_world *world, double progress, bool swung) {
    for (uint32_t i = 0, count = sup_registry_list(&world->skins); i < count; i++) {
        sup_live_skin *skin = world->skins.objects[i];
        if (!swung)
            skin->swung = world->chains.listed_count > 0 && sup_live_skin_swings(skin, NULL);
        if (skin->swung == swung)
            sup_live_skin_follow(skin);
    }
    SUP_EACH_AWAKE (node, &world->pose)
        if (node->collider && collider_is_swung(node->collider) == swung)
            sup_collider_advance(node->collider, &world->broad, world_step_time(world), progress);
}

// `progress` is how far through the host's update the step ends.
static void run_step(sup_world *world, double progress, uint32_t steps_left) {
    sup_world_start_emitters(world);
    world->step_count++;
    double time = world_step_time(world);
    sup_driven_update(&world->params, time);
    sup_wind_advance(&world->wind, world->def.wind.velocity, world->def.wind.turbulence,
                     1.0 / world->def.step_rate);
    sup_pose_evaluate(&world->pose, time, progress);
    follow_nodes(world, progress, false);
    sup_chains_step(world, progress);
    follow_nodes(world, progress, true);
    sup_bodies_carry(world, time, progress >= 1);
    sup_surroundings surroundings = sup_world_surroundings(world);
    surroundings.phase = 0; // the clock has already moved on to the end of the update
    for (uint32_t i = 0, count = sup_registry_list(&world->connectors); i < count; i++)
        sup_connector_begin_step(world->connectors.objects[i], time, surroundings.step);
    sup_grabs_begin_step(world);
    sup_force_fields_begin_step(world, time);
    sup_islands_find(world);
    sup_bodies_step(world, &surroundings);
    SUP_EACH_OBJECT (sup_live_body, body, &world->soft_bodies)
        sup_near_hand_over(body, world->update_count);
    sup_jiggles_step(world, progress >= 1);
    sup_emitters_step(world, steps_left);
    sup_pose_end_step(&world->pose);
}

void sup_world_advance(sup_world *world, double span) {
    double start = world->phase;
    sup_world_start_emitters(world);
    if (start + span + SUP_STEP_ROUNDING >= world->def.max_steps + 1.0)
        span = world->def.max_steps;
    uint32_t due = (uint32_t)floor(start + span + SUP_STEP_ROUNDING);
    world->phase = start + span - due;
    world->update_count++;
    world->update_steps = due;
    bool ends_on_step = due > 0 && sup_world_phase(world) == 0;
    float seconds = (float)(span / world->def.step_rate);
    sup_bodies_begin_update(world, seconds);
    sup_chains_begin_update(world, seconds);
    sup_jiggles_begin_update(world, seconds);
    for (uint32_t step = 1; step <= due; step++)
        run_step(world, step == due && ends_on_step ? 1 : (step - start) / span, due - step);
    sup_pose_end_update(&world->pose, sup_world_time(world), ends_on_step);
    sup_chains_end_update(world, ends_on_step);
    sup_jiggles_end_update(world);
    SUP_EACH_AWAKE (node, &world->pose)
        if (node->collider)
            sup_collider_end_update(node->collider, &world->broad, ends_on_step);
    sup_pose_sleep(&world->pose);
    sup_world_start_emitters(world); // that a seek went back past, lest a read be what starts them
}

sup_status sup_world_step(sup_world *world, double dt, sup_error *error) {
    SUP_REQUIRE(world, error);
    if (!(dt >= 0) || isinf(dt))
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "dt is %g; expected 0 or more seconds", dt);
    uint64_t host_mode = sup_float_mode_enter();
    sup_world_advance(world, dt * world->def.step_rate);
    sup_float_mode_leave(host_mode);
    return SUP_OK;
}
