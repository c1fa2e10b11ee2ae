// Makes a scene's objects in a world, by the calls that the file records.
#include "core/float_mode.h"
#include "scene/scene.h"
#include "world/defs.h"
#include "world/world.h"

typedef struct live_instance {
    sup_pool pool;
    const sup_scene *scene;
    sup_entry *entries; // with its own handles; 0 for what it has not made
    sup_node *nodes;
} live_instance;

typedef union handle {
    uint64_t id;
    sup_node node;
    sup_clip clip;
    sup_skin skin;
    sup_collider collider;
    sup_soft_body soft_body;
    sup_connector connector;
    sup_chain chain;
    sup_jiggle jiggle;
    sup_deformer deformer;
    sup_emitter emitter;
} handle;

// `h` comes with the node or the emitter that the record adds to.
static sup_status create(sup_world *world, sup_record_kind kind, const sup_record *r, handle *h,
                         sup_error *error) {
    switch (kind) {
    case SUP_RECORD_NODE:
        return sup_node_create(world, &r->node, &h->node, error);
    case SUP_RECORD_CLIP:
        return sup_clip_create(world, &r->clip, &h->clip, error);
    case SUP_RECORD_SKIN:
        return sup_skin_create(world, &r->skin, &h->skin, error);
    case SUP_RECORD_COLLIDER:
        return sup_collider_create(world, &r->collider, &h->collider, error);
    case SUP_RECORD_SOFT_BODY:
        return sup_soft_body_create(world, &r->soft_body, &h->soft_body, error);
    case SUP_RECORD_CONNECTOR:
        return sup_connector_create(world, &r->connector, &h->connector, error);
    case SUP_RECORD_CHAIN:
        return sup_chain_create(world, &r->chain, &h->chain, error);
    case SUP_RECORD_JIGGLE:
        return sup_jiggle_create(world, &r->jiggle, &h->jiggle, error);
    case SUP_RECORD_DEFORMER:
        return sup_deformer_create(world, &r->deformer, &h->deformer, error);
    case SUP_RECORD_EMITTER:
        return sup_emitter_create(world, &r->emitter, &h->emitter, error);
    case SUP_RECORD_PATH:
        return sup_node_set_path(world, h->node, &r->path, error);
    case SUP_RECORD_EVENTS:
        return sup_emitter_set_events(world, h->emitter, r->emitter.events, r->emitter.event_count,
                                      error);
    default:
        return sup_emitter_get_spawned(world, r->spawned.emitter, r->spawned.event, &h->emitter,
                                       error);
    }
}

static sup_status destroy(sup_world *world, sup_record_kind kind, handle h, sup_error *error) {
    switch (kind) {
    case SUP_RECORD_NODE:
        return sup_node_destroy(world, h.node, error);
    case SUP_RECORD_CLIP:
        return sup_clip_destroy(world, h.clip, error);
    case SUP_RECORD_SKIN:
        return sup_skin_destroy(world, h.skin, error);
    case SUP_RECORD_COLLIDER:
        return sup_collider_destroy(world, h.collider, error);
    case SUP_RECORD_SOFT_BODY:
        return sup_soft_body_destroy(world, h.soft_body, error);
    case SUP_RECORD_CONNECTOR:
        return sup_connector_destroy(world, h.connector, error);
    case SUP_RECORD_CHAIN:
        return sup_chain_destroy(world, h.chain, error);
    case SUP_RECORD_JIGGLE:
        return sup_jiggle_destroy(world, h.jiggle, error);
    case SUP_RECORD_DEFORMER:
        return sup_deformer_destroy(world, h.deformer, error);
    case SUP_RECORD_EMITTER:
        return sup_emitter_destroy(world, h.emitter, error);
    default:
        return SUP_OK;
    }
}

static bool makes_something(sup_record_kind kind) {
    return kind >= SUP_RECORD_NODE && !record_is_of_stage(kind);
}

// The host may have destroyed some already.
static sup_status destroy_objects(sup_world *world, const live_instance *instance, uint32_t count,
                                  sup_error *error) {
    while (count-- > 0) {
        const sup_entry *entry = &instance->entries[count];
        sup_error cause;
        sup_status status =
            destroy(world, record_header(instance->scene, entry).kind, (handle){entry->id}, &cause);
        if (status != SUP_OK && status != SUP_ERROR_STALE_HANDLE && entry->id)
            return SUP_FAIL(error, status, "%s", cause.message);
    }
    return SUP_OK;
}

static bool is_left_out(const sup_scene_instance_def *def, sup_record_kind kind,
                        const sup_record *record) {
    return kind == SUP_RECORD_COLLIDER
               ? def->without_world_colliders && record->collider.node.id == def->node.id
               : def->without_animation && (kind == SUP_RECORD_CLIP || kind == SUP_RECORD_PATH);
}

static sup_status play_record(sup_world *world, const sup_scene_instance_def *def, sup_walk *w,
                              uint32_t place) {
    sup_record_kind kind = record_header(def->scene, &w->entries[place]).kind;
    if (!makes_something(kind))
        return SUP_OK;
    sup_pool scratch = sup_pool_make(&world->def.allocator);
    sup_record record;
    handle made;
    w->pool = &scratch;
    sup_status status = sup_scene_read(def->scene, w, place, &record, &made.id);
    if (status == SUP_OK && !is_left_out(def, kind, &record))
        status = create(world, kind, &record, &made, w->error);
    w->entries[place].id = made.id;
    w->pool = NULL;
    sup_pool_free(&scratch);
    return sup_scene_blame(def->scene, place, status, w->error);
}

// So that inertia finds the character that the artist tuned it on, whatever the host hangs it from.
static void mark_top(sup_world *world, sup_node made, const sup_pose_node *root) {
    sup_pose_node *node;
    if (sup_pose_find(&world->pose, made, false, &node, NULL) == SUP_OK)
        node->tops_scene = node->parent == root;
}

static sup_status play(sup_world *world, const sup_scene_instance_def *def,
                       const sup_pose_node *root, live_instance *instance, sup_error *error) {
    const sup_scene *scene = instance->scene = def->scene;
    instance->entries =
        sup_pool_copy(&instance->pool, scene->entries, scene->entry_count, sizeof(sup_entry));
    instance->nodes =
        SUP_TAKE(&instance->pool, sup_node, stage_count(scene, SUP_RECORD_SCENE_NODE));
    if (instance->pool.failed)
        return SUP_FAIL_MEMORY(error);
    sup_matrix destination;
    if (root) {
        sup_world_refresh_pose(world);
        destination = sup_pose_destination(root);
    }
    sup_walk w = {.bytes = scene->bytes,
                  .entries = instance->entries,
                  .root = def->node.id,
                  .place = root ? &destination : NULL,
                  .start = world_step_time(world),
                  .error = error};
    uint32_t emitters_made = world->emitters_made;
    uint64_t last_serial = world->last_serial;
    for (uint32_t place = 0, node = 0; place < scene->entry_count; place++) {
        sup_status status = play_record(world, def, &w, place);
        if (status != SUP_OK) {
            destroy_objects(world, instance, place, NULL);
            // Later objects take their seeds from these.
            world->emitters_made = emitters_made;
            world->last_serial = last_serial;
            return status;
        }
        if (instance->entries[place].kind == SUP_RECORD_NODE) {
            instance->nodes[node].id = instance->entries[place].id;
            mark_top(world, instance->nodes[node++], root);
        }
    }
    return SUP_OK;
}

sup_status sup_scene_instance_create(sup_world *world, const sup_scene_instance_def *def,
                                     sup_scene_instance *instance, sup_error *error) {
    sup_scene_instance_def whole;
    sup_pose_node *root;
    SUP_REQUIRE(world, error);
    SUP_REQUIRE(instance, error);
    SUP_TRY(sup_def_adopt(sup_def_table_of(SUP_DEF_SCENE_INSTANCE), def, &whole, error));
    SUP_REQUIRE(def->scene, error);
    SUP_TRY(sup_pose_find(&world->pose, whole.node, true, &root, error));
    SUP_TRY(sup_registry_reserve(&world->instances, &world->def.allocator, error));
    live_instance *made = SUP_NEW_OWNER(&world->def.allocator, live_instance);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = play(world, &whole, root, made, error);
    if (status == SUP_OK)
        instance->id = sup_registry_add(&world->instances, made);
    else
        sup_pool_free(&made->pool);
    return leave_with(host_mode, status);
}

static sup_status find_instance(sup_world *world, sup_scene_instance instance,
                                live_instance **found, sup_error *error) {
    SUP_REQUIRE(world, error);
    *found = sup_registry_find(&world->instances, instance.id);
    return *found ? SUP_OK
                  : SUP_FAIL(error, SUP_ERROR_STALE_HANDLE,
                             "the scene instance was destroyed, or never made");
}

sup_status sup_scene_instance_destroy(sup_world *world, sup_scene_instance instance,
                                      sup_error *error) {
    live_instance *found;
    SUP_TRY(find_instance(world, instance, &found, error));
    SUP_TRY(destroy_objects(world, found, found->scene->entry_count, error));
    sup_registry_remove(&world->instances, instance.id);
    sup_pool_free(&found->pool);
    return SUP_OK;
}

sup_status sup_scene_instance_get_nodes(sup_world *world, sup_scene_instance instance,
                                        const sup_node **nodes, uint32_t *count, sup_error *error) {
    live_instance *found;
    SUP_TRY(find_instance(world, instance, &found, error));
    SUP_REQUIRE(nodes, error);
    *nodes = found->nodes;
    if (count)
        *count = stage_count(found->scene, SUP_RECORD_SCENE_NODE);
    return SUP_OK;
}

sup_status sup_scene_instance_get_object(sup_world *world, sup_scene_instance instance,
                                         uint32_t index, sup_object_handles *handles,
                                         sup_error *error) {
    live_instance *found;
    SUP_TRY(find_instance(world, instance, &found, error));
    SUP_TRY(sup_check_size(handles, "sup_object_handles",
                           SUP_SIZE_THROUGH(sup_object_handles, connector), sizeof *handles,
                           error));
    if (index == SUP_NO_INDEX)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "index is SUP_NO_INDEX: the scene has no object of the name sought");
    const sup_scene_object *object = sup_scene_object_at(found->scene, index);
    if (!object)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "the scene has no object %u", index);
    sup_object_handles whole = {.kind = object->kind};
    uint64_t *ids[] = {&whole.soft_body.id, &whole.jiggle.id,   &whole.deformer.id, &whole.chain.id,
                       &whole.emitter.id,   &whole.collider.id, &whole.connector.id};
    *ids[object->kind] = found->entries[found->scene->object_entries[index]].id;
    sup_write_sized(handles, &whole);
    return SUP_OK;
}
