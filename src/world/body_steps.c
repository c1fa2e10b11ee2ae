#include "world/body_steps.h"

#include "core/tasks.h"
#include "world/islands.h"

typedef struct step_job {
    void *const *bodies;
    const sup_surroundings *surroundings;
} step_job;

static void step_islands(uint32_t begin, uint32_t end, void *user) {
    const step_job *job = user;
    for (uint32_t i = begin; i < end; i++) {
        sup_live_body *body = job->bodies[i];
        if (body->island.leader == body && !body->step.scheduler)
            sup_island_step(body, job->surroundings);
    }
}

// Contacts between faces are the most of a step that has them, and are not shared.
static bool is_worth_sharing(const sup_live_body *body, double all_vertices) {
    return asset_is_large(body->whole) && !body->tearing &&
           body->asset->vertex_count > all_vertices * (body->def.self_collision ? 0.8 : 0.25);
}

// Returns how many islands are left to take a thread each.
static uint32_t lend_threads(sup_world *world) {
    double all_vertices = 0;
    uint32_t islands = 0;
    SUP_EACH_OBJECT (sup_live_body, body, &world->soft_bodies)
        all_vertices += body->asset->vertex_count;
    SUP_EACH_OBJECT (sup_live_body, body, &world->soft_bodies)
        if (is_worth_sharing(body, all_vertices))
            body->step.scheduler = body->island.leader->step.scheduler = &world->def.scheduler;
    SUP_EACH_OBJECT (sup_live_body, body, &world->soft_bodies)
        islands += body->island.leader == body && !body->step.scheduler;
    return islands;
}

void sup_bodies_step(sup_world *world, const sup_surroundings *surroundings) {
    uint32_t count = sup_registry_list(&world->soft_bodies);
    bool is_threaded = has_threads(&world->def.scheduler);
    uint32_t islands = is_threaded ? lend_threads(world) : 0;
    sup_run_tasks(islands > 1 ? &world->def.scheduler : NULL, step_islands,
                  &(step_job){world->soft_bodies.objects, surroundings}, count);
    if (!is_threaded)
        return;
    SUP_EACH_OBJECT (sup_live_body, body, &world->soft_bodies)
        if (body->island.leader == body && body->step.scheduler)
            sup_island_step(body, surroundings);
    SUP_EACH_OBJECT (sup_live_body, body, &world->soft_bodies)
        body->step.scheduler = NULL;
}
