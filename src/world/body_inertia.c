#include "world/body_inertia.h"

#include "core/tasks.h"
#include "soft/carry.h"
#include "soft/frame.h"

void sup_bodies_begin_update(sup_world *world, float dt) {
    for (uint32_t i = 0, count = sup_registry_list(&world->soft_bodies); i < count; i++) {
        sup_live_body *body = world->soft_bodies.objects[i];
        if (body->mount->suspended) // the update may have no step to notice that
            body->state->activity = SUP_SUSPENDED;
        sup_carry_begin_update(body, dt);
    }
}

typedef struct carry_job {
    void *const *bodies;
    float step;
    bool ends_update;
} carry_job;

static void carry_bodies(uint32_t begin, uint32_t end, void *user) {
    const carry_job *job = user;
    for (uint32_t i = begin; i < end; i++) {
        sup_live_body *body = job->bodies[i];
        if (body->carry.is_on)
            sup_carry_step(body, job->step, job->ends_update);
    }
}

void sup_bodies_carry(sup_world *world, double time, bool ends_update) {
    uint32_t count = sup_registry_list(&world->soft_bodies), carried = 0;
    carry_job job = {world->soft_bodies.objects, 1 / world->def.step_rate, ends_update};
    for (uint32_t i = 0; i < count; i++) {
        sup_live_body *body = job.bodies[i];
        sup_driven_update(&body->params, time);
        carried += sup_carry_begin_step(body);
    }
    if (carried > 0)
        sup_run_tasks(carried > 1 ? &world->def.scheduler : NULL, carry_bodies, &job, count);
}

void sup_world_reset_body(sup_world *world, sup_live_body *body) {
    sup_pose_hold(body->mount);
    sup_surroundings surroundings = sup_world_surroundings(world);
    if (sup_frame_check_scale(body, NULL) == SUP_OK)
        sup_body_restart(body, &surroundings);
    else
        body->state->activity = SUP_SUSPENDED;
}

// A body that has just started stands where its nodes are going, and a jump is from where they are.
// The two differ if a node above the one that jumps has yet to take its new scale.
static bool missed_its_mount(const sup_live_body *body) {
    sup_matrix pose = frame_pose(body);
    const sup_matrix *mount = &body->mount->matrix;
    return body->mount->held && !body->state->started &&
           (v3_largest(dv3_relative(pose.origin, mount->origin)) > 1e-4F * body->size ||
            distance_of_axes(&pose, mount) > 1e-4F * v3_largest(matrix_scales(mount)));
}

void sup_bodies_teleport(sup_world *world, const sup_jump *jump) {
    for (uint32_t i = 0, count = sup_registry_list(&world->soft_bodies); i < count; i++) {
        sup_live_body *body = world->soft_bodies.objects[i];
        bool went = sup_carry_teleport(body, jump);
        body->bearing = (sup_bearing){SUP_NONE, .is_teleported = went};
        if (went)
            body_wake(body);
        if (went && (body->def.inertia.teleport == SUP_TELEPORT_RESET || missed_its_mount(body)))
            sup_world_reset_body(world, body);
    }
}
