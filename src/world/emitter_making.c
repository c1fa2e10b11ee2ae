// Makes and destroys emitters, and links their events to those that they spawn into.
#include "world/emitters.h"

#include "cook/emitter_mesh.h"
#include "core/error.h"
#include "core/float_mode.h"
#include "particles/build.h"
#include "particles/family.h"

#define FIRST_OWN_SEED (1U << 24) // past any that a def can have

// NOLINTBEGIN(misc-no-recursion): parts have parts, as deep as the presets go
static void destroy_emitter(sup_world *world, sup_live_emitter *emitter);
static sup_status make_emitter(sup_world *world, const sup_emitter_def *def,
                               sup_live_emitter *owner, uint32_t serial, sup_live_emitter **emitter,
                               sup_error *error);

static void drop_events(sup_world *world, sup_live_emitter *emitter, sup_live_event *events,
                        uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        sup_live_emitter *target = events[i].target;
        events[i].target = NULL;
        if (!target)
            continue;
        target->spawners--;
        target->unplanned = max_d(target->unplanned, target->state.count);
        target->spawned.burst -= events[i].supply.burst;
        target->spawned.rate -= events[i].supply.rate;
        if (target->owner == emitter)
            destroy_emitter(world, target);
    }
}

static void release_emitter(sup_live_emitter *emitter) {
    if (emitter->source && emitter->source->skin)
        emitter->source->skin->users--;
    sup_emitter_release(emitter);
}

static void destroy_emitter(sup_world *world, sup_live_emitter *emitter) {
    drop_events(world, emitter, emitter->events, emitter->event_count);
    for (uint32_t i = 0; emitter->spawners > 0 && i < world->emitters.listed_count; i++) {
        const sup_live_emitter *parent = world->emitters.objects[i];
        for (uint32_t e = 0; parent && e < parent->event_count; e++)
            parent->events[e].target =
                parent->events[e].target == emitter ? NULL : parent->events[e].target;
    }
    if (emitter->id)
        sup_registry_remove(&world->emitters, emitter->id);
    if (emitter->mount)
        sup_pose_remove_node(&world->pose, emitter->mount);
    release_emitter(emitter);
}

// It rides on its owner, and meets what that meets.
static sup_status make_part(sup_world *world, sup_live_emitter *owner, uint32_t index,
                            sup_live_event *event, sup_error *error) {
    const sup_emitter_def *own = &owner->own.def;
    sup_emitter_def def = sup_emitter_def_default();
    SUP_TRY(sup_emitter_def_preset(&def, event->def.spawn.part, error));
    def.node.id = owner->mount->id;
    def.space = own->space;
    def.period = own->period;
    def.start = own->start;
    def.layer = own->layer;
    def.collides_with = own->collides_with;
    def.collider_count = own->collider_count;
    def.colliders = own->colliders;
    def.region = own->region;
    def.region_kills = own->region_kills;
    return make_emitter(world, &def, owner, index, &event->target, error);
}

static sup_status link_event(sup_world *world, sup_live_emitter *emitter, uint32_t index,
                             sup_live_event *event, sup_error *error) {
    if (event->def.spawn.part) {
        SUP_TRY(make_part(world, emitter, index, event, error));
    } else if (event->def.spawn.emitter.id) {
        sup_live_emitter *target = sup_registry_find(&world->emitters, event->def.spawn.emitter.id);
        if (!target)
            return SUP_FAIL(error, SUP_ERROR_STALE_HANDLE,
                            "event %u spawns into an emitter that was destroyed, or never made",
                            index);
        if (target->owner)
            return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                            "event %u spawns into a part, which only the event that made it can do",
                            index);
        event->target = target;
    }
    if (!event->target)
        return SUP_OK;
    event->target->spawners++;
    return sup_emitter_fit(event->target, 0, NULL, 0, &event->def, error);
}

static sup_status link_events(sup_world *world, sup_live_emitter *emitter,
                              const sup_particle_event *given, uint32_t count,
                              sup_live_event *events, sup_pool *pool, sup_error *error) {
    for (uint32_t i = 0; i < count; i++)
        SUP_TRY(sup_event_adopt(emitter, &given[i], i, pool, &events[i].def, error));
    for (uint32_t i = 0; i < count; i++)
        SUP_TRY(link_event(world, emitter, i, &events[i], error));
    return sup_emitter_fit(emitter, 0, events, count, NULL, error);
}

static sup_status replace_events(sup_world *world, sup_live_emitter *emitter,
                                 const sup_particle_event *given, uint32_t count,
                                 sup_error *error) {
    if (count > SUP_MAX_PARTICLE_EVENTS)
        return SUP_FAIL(error, SUP_ERROR_LIMIT, "there are %u events; the limit is %u", count,
                        SUP_MAX_PARTICLE_EVENTS);
    if (count > 0)
        SUP_REQUIRE(given, error);
    sup_pool pool = sup_pool_make(&world->def.allocator);
    sup_live_event *events = count ? SUP_TAKE(&pool, sup_live_event, count) : NULL;
    if (pool.failed)
        return SUP_FAIL_MEMORY(error);
    sup_status status = link_events(world, emitter, given, count, events, &pool, error);
    if (status != SUP_OK) {
        drop_events(world, emitter, events, count);
        sup_pool_free(&pool);
        return status;
    }
    drop_events(world, emitter, emitter->events, emitter->event_count);
    sup_pool_free(&emitter->event_pool);
    emitter->event_pool = pool;
    emitter->events = events;
    emitter->event_version++;
    emitter->event_count = (uint8_t)count;
    for (uint32_t i = 0; swarm_has(&emitter->swarm, SUP_SEEN) && i < emitter->state.count; i++) {
        SUP_UINT(&emitter->swarm, SUP_MARKS, i) &= SUP_STATE_MARKS;
        SUP_FLOAT(&emitter->swarm, SUP_SEEN, i) = max_f(SUP_FLOAT(&emitter->swarm, SUP_AGE, i), 0);
    }
    return SUP_OK;
}

// What a read has started, and no step has yet moved, starts again with its parts.
static void take_back_start(sup_world *world, sup_live_emitter *emitter) {
    if (emitter->was_spawned || emitter->is_waiting || emitter->goal != emitter->made_at ||
        emitter->state.clock != emitter->made_at || emitter->state.tally.askings > 0)
        return;
    uint32_t asked = emitter->state.tally.asked;
    sup_family_list(emitter);
    EACH_KIN (each, emitter) {
        const sup_live_emitter *root = each;
        while (root->owner)
            root = root->owner;
        if (root == emitter)
            sup_world_rewind_emitter(world, each, emitter->goal);
    }
    emitter->state.tally.asked = asked;
}

static void claim_targets(sup_world *world, sup_live_emitter *emitter) {
    for (uint32_t i = 0; i < emitter->event_count; i++) {
        sup_live_emitter *target = emitter->events[i].target;
        if (target) {
            take_back_start(world, target);
            target->was_spawned = true;
            target->is_tuned = false;
        }
    }
}

static sup_status take_source(sup_world *world, sup_live_emitter *emitter, sup_error *error) {
    const sup_emitter_def *def = &emitter->own.def;
    sup_live_skin *skin = NULL;
    sup_source *source;
    if (def->shape.skin.id)
        SUP_TRY(sup_live_skin_find(&world->skins, def->shape.skin, &skin, error));
    if (skin && skin->node != emitter->mount->parent)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "the skin and the emitter must have the same node");
    SUP_TRY(sup_cook_source(def, skin, &emitter->pool, &source, error));
    emitter->source = source;
    if (skin)
        skin->users++;
    return SUP_OK;
}

static sup_status set_up_emitter(sup_world *world, const sup_emitter_def *given, uint32_t serial,
                                 sup_live_emitter *emitter, sup_error *error) {
    const sup_emitter_def *def = &emitter->own.def;
    emitter->step = 1.0 / world->def.step_rate;
    emitter->made_at = emitter->owner ? emitter->owner->made_at : (int64_t)world->step_count;
    SUP_TRY(sup_emitter_build(emitter, given, world->def.isa, error));
    emitter->key = emitter->owner ? seed_of(~emitter->owner->key, serial)
                                  : seed_of(scramble(world->def.seed),
                                            def->seed ? def->seed : FIRST_OWN_SEED + serial);
    sup_world_refresh_pose(world);
    sup_pose_node *mount;
    SUP_TRY(sup_pose_add_mount(&world->pose, def->node, &def->transform, &world->def.allocator,
                               &mount, error));
    emitter->mount = mount;
    mount->emitter = emitter;
    if (def->shape.kind == SUP_SHAPE_MESH)
        SUP_TRY(take_source(world, emitter, error));
    SUP_TRY(sup_registry_reserve(&world->emitters, &world->def.allocator, error));
    emitter->id = sup_registry_add(&world->emitters, emitter);
    sup_world_rewind_emitter(world, emitter,
                             emitter->owner ? emitter->owner->state.clock : emitter->made_at);
    SUP_TRY(replace_events(world, emitter, def->events, def->event_count, error));
    return emitter->owner ? SUP_OK : sup_family_make_room(emitter, error);
}

static sup_status make_emitter(sup_world *world, const sup_emitter_def *def,
                               sup_live_emitter *owner, uint32_t serial, sup_live_emitter **emitter,
                               sup_error *error) {
    sup_live_emitter *made = SUP_NEW_OWNER(&world->def.allocator, sup_live_emitter);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    made->owner = owner;
    sup_status status = set_up_emitter(world, def, serial, made, error);
    if (status != SUP_OK) {
        destroy_emitter(world, made);
        return status;
    }
    claim_targets(world, made);
    *emitter = made;
    return SUP_OK;
}
// NOLINTEND(misc-no-recursion)

sup_status sup_emitter_create(sup_world *world, const sup_emitter_def *def, sup_emitter *emitter,
                              sup_error *error) {
    SUP_REQUIRE(world, error);
    SUP_REQUIRE(emitter, error);
    sup_live_emitter *made;
    uint64_t host_mode = sup_float_mode_enter();
    SUP_TRY(
        leave_with(host_mode, make_emitter(world, def, NULL, world->emitters_made, &made, error)));
    world->emitters_made++;
    emitter->id = made->id;
    return SUP_OK;
}

sup_status sup_emitter_destroy(sup_world *world, sup_emitter emitter, sup_error *error) {
    sup_live_emitter *found;
    SUP_TRY(sup_world_find_emitter(world, emitter, &found, error));
    uint64_t host_mode = sup_float_mode_enter();
    destroy_emitter(world, found);
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_emitter_set_events(sup_world *world, sup_emitter emitter,
                                  const sup_particle_event *events, uint32_t count,
                                  sup_error *error) {
    sup_live_emitter *found;
    SUP_TRY(sup_world_find_emitter(world, emitter, &found, error));
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = replace_events(world, found, events, count, error);
    if (status == SUP_OK) {
        claim_targets(world, found);
        status = sup_family_make_room(found, error);
    }
    return leave_with(host_mode, status);
}

// The nodes go with the pose.
void sup_world_free_emitters(sup_world *world) {
    SUP_EACH_OBJECT (sup_live_emitter, emitter, &world->emitters)
        release_emitter(emitter);
    sup_pool_free(&world->emitters.pool);
    sup_pool_free(&world->sorting_room.pool);
}
