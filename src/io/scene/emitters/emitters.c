// The items of `emitters`: their names, their layers, and the order in which they are made.
#include "io/scene/emitters/item.h"

#include "io/effect/effect.h"
#include "io/scene/emitters/demand.h"
#include "io/scene/emitters/layer.h"
#include "io/scene/mesh_objects.h"
#include "io/scene/meshes.h"
#include "io/scene/names.h"

static const char *text_of(const scene_value *entry, const char *key) {
    const json_t *value = json_object_get(entry->json, key);
    return json_string_length(value) > 0 ? json_string_value(value) : NULL;
}

static const char *default_name(io_arena *arena, const scene_value *entry) {
    const char *node = text_of(entry, "node"), *preset = text_of(entry, "preset");
    const char *file = text_of(entry, "file");
    const char *name = node ? node : preset ? preset : file ? io_path_stem(arena, file) : "";
    return *name ? name : "emitter";
}

// Those that are given come first, so that a default never takes one.
static void name_items(scene_emitter_items *list, const scene_value *entries) {
    scene_loader *loader = list->loader;
    for (uint32_t i = 0; i < list->count; i++) {
        const scene_value *given = scene_member(&entries[i], "name");
        list->items[i].name = scene_claim_name(loader, given, scene_string(loader->reader, given));
    }
    for (uint32_t i = 0; i < list->count; i++) {
        const char **name = &list->items[i].name;
        if (!*name)
            *name =
                scene_claim_free_name(loader, default_name(&loader->reader->arena, &entries[i]));
        json_object_set_new_nocheck(list->indices, *name, json_integer(i));
    }
}

static void lay_preset(scene_draft *draft, const scene_value *value) {
    scene_reader *reader = draft->loader->reader;
    const char *names[SUP_PRESET_FIRST_PART] = {0};
    for (int i = 1; i < SUP_PRESET_FIRST_PART && sup_emitter_preset_name((sup_emitter_preset)i);
         i++)
        names[i - 1] = sup_emitter_preset_name((sup_emitter_preset)i);
    int index = 0;
    sup_error error;
    if (scene_choice(reader, value, "preset", names, &index) &&
        sup_emitter_def_preset(&draft->def, (sup_emitter_preset)(index + 1), &error) != SUP_OK)
        scene_error(reader, value, "%s", error.message);
}

static void lay_file(scene_draft *draft, const scene_value *value) {
    scene_reader *reader = draft->loader->reader;
    const scene_value *scale = scene_member(draft->entry, "pixel_size");
    double pixel_size = IO_DEFAULT_PIXEL_SIZE;
    if (scale && !value)
        scene_error(reader, scale, "scales a \"file\", and there is none");
    else
        scene_number(reader, scale, (scene_range){1e-6, 100, "m"}, &pixel_size);
    const char *path = scene_file_path(reader, value), *text = NULL;
    if (!path)
        return;
    // Messages about the text give this as its file, and what it names is sought in that folder.
    const char *label = io_arena_print(&reader->arena, "%s (its emitter)", path);
    sup_error error;
    const scene_value *layer =
        io_read_effect(&reader->arena, path, pixel_size, &text, reader->log, &error)
            ? scene_parse(&reader->arena, label, text, &error)
            : NULL;
    if (!layer) {
        scene_error(reader, value, "%s", error.message);
        return;
    }
    const char *scene_path = reader->path;
    reader->path = label;
    scene_read_layer(draft, layer);
    reader->path = scene_path;
    json_decref(layer->json);
}

static void give_states(scene_emitter_item *item) {
    sup_emitter_def *def = &item->drafts[0]->def;
    def->state_count = item->draft_count - 1;
    sup_particle_state *states =
        IO_ARENA_NEW(&item->drafts[0]->loader->reader->arena, sup_particle_state, def->state_count);
    for (uint32_t s = 1; s < item->draft_count; s++)
        states[s - 1] = (sup_particle_state){item->drafts[s]->named, &item->drafts[s]->def};
    def->states = states;
}

static void read_item(const scene_emitter_items *list, scene_emitter_item *item,
                      const scene_value *entry) {
    scene_loader *loader = list->loader;
    scene_reader *reader = loader->reader;
    size_t errors = reader->error_count;
    scene_draft *draft = item->drafts[item->draft_count++] = scene_new_draft(loader, entry);
    draft->node = scene_find_node(loader, scene_member(entry, "node"));
    lay_preset(draft, scene_member(entry, "preset"));
    lay_file(draft, scene_member(entry, "file"));
    if (!scene_read_layer(draft, entry))
        return;
    scene_finish_draft(draft);
    scene_read_states(list, item);
    if (reader->error_count > errors ||
        (draft->def.shape.kind == SUP_SHAPE_MESH && !draft->target.mesh))
        return;
    if (item->has_events) // they need every handle, so they come later
        draft->def.event_count = 0;
    give_states(item);
    scene_time_emitter(draft);
    if (draft->node != IO_NONE)
        draft->def.node = loader->scene->nodes[draft->node];
    item->is_ready = true;
}

static void create_item(scene_loader *loader, scene_emitter_item *item) {
    const scene_draft *draft = item->drafts[0];
    sup_error error;
    if (sup_emitter_create(loader->scene->world, &draft->def, &item->handle, &error) != SUP_OK)
        scene_error(loader->reader, draft->entry, "%s", error.message);
    scene_record(loader, SUP_RECORD_EMITTER, &draft->def, item->handle.id);
}

static void set_events(const scene_emitter_items *list, const scene_emitter_item *item) {
    sup_particle_event events[SUP_MAX_PARTICLE_EVENTS];
    for (uint32_t i = 0; i < item->event_count; i++) {
        events[i] = item->events[i].event;
        if (item->events[i].spawned != IO_NONE)
            events[i].spawn.emitter = list->items[item->events[i].spawned].handle;
    }
    if (!item->has_events || item->event_count == 0)
        return;
    sup_error error;
    if (sup_emitter_set_events(list->loader->scene->world, item->handle, events, item->event_count,
                               &error) != SUP_OK)
        scene_error(list->loader->reader, item->drafts[0]->entry, "%s", error.message);
    sup_emitter_def def = sup_emitter_def_default();
    def.events = events;
    def.event_count = item->event_count;
    scene_record(list->loader, SUP_RECORD_EVENTS, &def, item->handle.id);
}

void scene_read_emitters(scene_loader *loader) {
    const scene_value *value = scene_member(loader->root, "emitters");
    scene_emitter_items list = {.loader = loader, .count = scene_list(loader->reader, value)};
    if (list.count == 0)
        return;
    list.items = IO_ARENA_NEW(&loader->reader->arena, scene_emitter_item, list.count);
    list.indices = json_object();
    name_items(&list, value->items);
    for (uint32_t i = 0; i < list.count; i++)
        read_item(&list, &list.items[i], &value->items[i]);
    bool fits = scene_tally_emitters(&list), are_made = true;
    for (uint32_t i = 0; i < list.count; i++) {
        if (fits && list.items[i].is_ready)
            create_item(loader, &list.items[i]);
        are_made &= list.items[i].handle.id != 0;
    }
    for (uint32_t i = 0; are_made && i < list.count; i++)
        set_events(&list, &list.items[i]);
    // Reading an emitter may start it, so this waits until all know what spawns into them.
    for (uint32_t i = 0; are_made && i < list.count; i++)
        scene_list_emitter(loader, &list.items[i]);
    if (are_made)
        scene_review_emitters(&list);
    else
        loader->lacks_names = true;
    json_decref(list.indices);
}
