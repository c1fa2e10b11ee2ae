// Moves the clock to any time.
#include "core/error.h"
#include "core/float_mode.h"
#include "world/emitters.h"

#define MOST_STEPS 1e8

sup_status sup_world_check_seek(const sup_world *world, double time, uint64_t from_step,
                                sup_error *error) {
    if (!(time >= 0) || isinf(time))
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "time is %g; expected 0 or more seconds",
                        time);
    if (time * world->def.step_rate - (double)from_step > MOST_STEPS)
        return SUP_FAIL(error, SUP_ERROR_LIMIT, "a seek to %g s takes more than %g steps", time,
                        MOST_STEPS);
    return SUP_OK;
}

static void go_back_to_start(sup_world *world) {
    sup_pose *pose = &world->pose;
    world->step_count = 0;
    world->phase = 0;
    world->wind = sup_wind_make(world->def.seed, world->def.wind.gust_size);
    sup_driven_update(&world->params, 0);
    pose->playing_until = -INFINITY;
    pose->may_uncover = true;
    SUP_EACH_OBJECT (sup_pose_node, node, &pose->nodes)
        sup_pose_wake(node);
    sup_pose_end_update(pose, 0, false);
    sup_pose_end_step(pose);
    sup_pose_evaluate(pose, 0, 1); // again, so that no scale is taken to have changed
    SUP_EACH_OBJECT (sup_live_skin, skin, &world->skins)
        sup_live_skin_follow(skin);
    SUP_EACH_OBJECT (sup_live_collider, collider, &world->colliders) {
        sup_driven_update(&collider->params, 0);
        sup_collider_settle(collider, &world->broad);
    }
    SUP_EACH_OBJECT (sup_live_emitter, emitter, &world->emitters)
        sup_world_rewind_emitter(world, emitter, emitter->made_at);
}

static sup_status seek(sup_world *world, double time, sup_error *error) {
    double goal = time * world->def.step_rate;
    bool goes_back = goal < (double)world->step_count + world->phase - SUP_STEP_ROUNDING;
    SUP_TRY(sup_world_check_seek(world, time, goes_back ? 0 : world->step_count, error));
    if (goes_back && sup_registry_list(&world->soft_bodies) + sup_registry_list(&world->chains) +
                             sup_registry_list(&world->jiggles) >
                         0)
        return SUP_FAIL(error, SUP_ERROR_UNSUPPORTED,
                        "a world with soft bodies, chains or jiggles cannot seek back");
    if (goes_back)
        go_back_to_start(world);
    while ((double)world->step_count + 1 <= goal + SUP_STEP_ROUNDING)
        sup_world_advance(world, 1 - world->phase);
    double rest = goal - (double)world->step_count - world->phase;
    if (rest > SUP_STEP_ROUNDING)
        sup_world_advance(world, rest);
    sup_world_start_emitters(world);
    return SUP_OK;
}

sup_status sup_world_seek(sup_world *world, double time, sup_error *error) {
    SUP_REQUIRE(world, error);
    uint64_t host_mode = sup_float_mode_enter();
    return leave_with(host_mode, seek(world, time, error));
}
