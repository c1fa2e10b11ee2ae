// Tells the scene of its emitters, and of the parts that presets bring with them.
#include "io/scene/emitters/item.h"

#include "io/scene/mesh_objects.h"
#include <math.h>

const char *scene_claim_free_name(scene_loader *loader, const char *name) {
    const char *free_name = name;
    // Counts on from the last that was given, or a thousand of one preset would take a million
    // tries.
    json_int_t number = json_integer_value(json_object_get(loader->name_counts, name));
    while (scene_is_name_taken(loader, free_name))
        free_name = io_arena_print(&loader->reader->arena, "%s_%d", name, (int)++number + 1);
    json_object_set_new_nocheck(loader->name_counts, name, json_integer(number));
    return scene_claim_name(loader, loader->root, free_name);
}

// Its fan or its orbit is about an axis that lies along the world's Z.
static bool is_planar(const io_scene *scene, const sup_emitter_def *def, uint32_t node) {
    sup_matrix matrix = sup_matrix_from_transform(&def->transform), above;
    if (node != IO_NONE &&
        sup_node_get_matrix(scene->world, scene->nodes[node], &above, NULL) == SUP_OK)
        matrix = sup_matrix_multiply(&above, &matrix);
    sup_vec3 axis = sup_matrix_normal(&matrix, def->axis);
    return (def->planar || def->orbit.enabled) && fabsf(axis.z) > 100 * hypotf(axis.x, axis.y);
}

// `item` is null for a part.
static void add_emitter(io_scene *scene, io_scene_emitter emitter, const scene_emitter_item *item) {
    io_arena *arena = &scene->stage.arena;
    emitter.state_count = item ? item->draft_count : 1;
    io_particle_state *states = IO_ARENA_NEW(arena, io_particle_state, emitter.state_count);
    for (uint32_t s = 0; s < emitter.state_count; s++) {
        const scene_draft *draft = item ? item->drafts[s] : NULL;
        states[s].name = draft && s > 0 ? io_arena_print(arena, "%s", draft->entry->key) : "";
        states[s].image = draft ? draft->image : IO_NONE;
        states[s].mesh = draft ? draft->mesh : NULL;
        sup_emitter_get_render(scene->world, emitter.handle, s, &states[s].render, NULL);
    }
    emitter.states = states;
    *IO_APPEND(scene->emitters, scene->emitter_count) = emitter;
}

static bool is_listed(const io_scene *scene, uint32_t first, sup_emitter handle) {
    for (uint32_t i = first; i < scene->emitter_count; i++)
        if (scene->emitters[i].handle.id == handle.id)
            return true;
    return false;
}

// `owner` is the index in the scene of the emitter whose preset it is.
static void add_parts(scene_loader *loader, uint32_t owner, sup_emitter parent,
                      const sup_emitter_def *def) {
    io_scene *scene = loader->scene;
    for (uint32_t i = 0; i < def->event_count; i++) {
        sup_emitter_preset preset = def->events[i].spawn.part;
        io_scene_emitter part = scene->emitters[owner];
        if (preset == SUP_PRESET_NONE ||
            sup_emitter_get_spawned(scene->world, parent, i, &part.handle, NULL) != SUP_OK ||
            !part.handle.id || is_listed(scene, owner, part.handle))
            continue;
        scene_record(loader, SUP_RECORD_SPAWNED,
                     &(sup_spawned_record){sizeof(sup_spawned_record), i, parent}, part.handle.id);
        part.name =
            scene_claim_free_name(loader, io_arena_print(&loader->reader->arena, "%s/%s", part.name,
                                                         sup_emitter_preset_name(preset)));
        sup_emitter_def own = sup_emitter_def_default();
        sup_emitter_def_preset(&own, preset, NULL);
        part.has_max_particles = own.max_particles > 0;
        part.cycle = part.steady_count = 0;
        add_emitter(scene, part, NULL);
        add_parts(loader, owner, part.handle, &own);
    }
}

// The room that a file gives was not meant for another rate or life.
static bool has_chosen_room(const scene_draft *draft) {
    bool is_changed = false;
    for (const char *const *key = IO_NAMES("rate", "rate_per_metre", "bursts", "life"); *key; key++)
        is_changed |= scene_member(draft->entry, *key) != NULL;
    return draft->def.max_particles > 0 &&
           (!is_changed || scene_member(draft->entry, "max_particles"));
}

void scene_list_emitter(scene_loader *loader, const scene_emitter_item *item) {
    io_scene *scene = loader->scene;
    const scene_draft *draft = item->drafts[0];
    io_scene_emitter emitter = {.name = item->name,
                                .handle = item->handle,
                                .node = draft->node,
                                .is_planar = is_planar(scene, &draft->def, draft->node),
                                .place =
                                    scene_place(loader->reader, &scene->stage.arena, draft->entry)};
    emitter.has_max_particles = has_chosen_room(draft);
    scene_foresee_births(item, &emitter);
    add_emitter(scene, emitter, item);
    add_parts(loader, scene->emitter_count - 1, item->handle, &draft->def);
}
