#include "io/scene/emitters/draft.h"

#include <string.h>

static uint32_t count_rows(void) {
    uint32_t count = 0;
    while (sup_param_at(SUP_DEF_EMITTER, count))
        count++;
    return count;
}

static const sup_param *find_row(const char *name) {
    return sup_param_find(SUP_DEF_EMITTER, name);
}

scene_draft *scene_new_draft(scene_loader *loader, const scene_value *entry) {
    scene_draft *draft = IO_ARENA_NEW(&loader->reader->arena, scene_draft, 1);
    *draft = (scene_draft){.loader = loader,
                           .def = sup_emitter_def_default(),
                           .params = {.kind = SUP_DEF_EMITTER, .fields = &draft->def},
                           .entry = entry,
                           .node = IO_NONE,
                           .target.stage = &loader->scene->stage,
                           .image = IO_NONE};
    return draft;
}

scene_draft *scene_new_state_draft(const scene_draft *emitter, const scene_value *entry) {
    scene_reader *reader = emitter->loader->reader;
    scene_draft *draft = io_arena_copy(&reader->arena, emitter, 1, sizeof *draft);
    draft->entry = entry;
    draft->params = (scene_def){.kind = SUP_DEF_EMITTER, .fields = &draft->def};
    // Room for each row, and for a group besides.
    draft->named = IO_ARENA_NEW(&reader->arena, const char *, 2 * (size_t)count_rows());
    for (uint32_t i = 0; i < emitter->params.binding_count; i++) {
        const sup_binding *binding = &emitter->params.bindings[i];
        scene_set_param(reader, &draft->params, find_row(binding->param), binding->to);
    }
    return draft;
}

static bool is_named(const scene_draft *draft, const char *row) {
    for (const char **name = draft->named; *name; name++) {
        size_t length = strlen(*name);
        if (strncmp(row, *name, length) == 0 && (row[length] == '.' || !row[length]))
            return true;
    }
    return false;
}

void scene_finish_draft(scene_draft *draft) {
    sup_binding *bindings = draft->params.bindings;
    uint32_t count = 0;
    for (uint32_t i = 0; i < draft->params.binding_count; i++)
        if (!draft->named || is_named(draft, bindings[i].param))
            bindings[count++] = bindings[i];
    draft->def.bindings = bindings;
    draft->def.binding_count = draft->params.binding_count = count;
}

void scene_draft_name(scene_draft *draft, const char *name) {
    if (!draft->named || is_named(draft, name))
        return;
    const char **end = draft->named;
    while (*end)
        end++;
    *end = name;
}

void scene_draft_read(scene_draft *draft, const scene_value *value, const char *name) {
    if (!value)
        return;
    scene_draft_name(draft, name);
    if (scene_member(value, "map") || scene_has_map_kind(value))
        scene_error(draft->loader->reader, value,
                    "cannot have this map: only \"rate\", \"speed\", \"size\" and \"color\" take "
                    "one, as {\"from\": A, \"to\": B, \"map\": {...}}");
    else
        scene_read_as_param(draft->loader->reader, value, find_row(name), &draft->params);
}

void scene_draft_set(scene_draft *draft, const char *name, sup_value value) {
    scene_draft_name(draft, name);
    scene_set_param(draft->loader->reader, &draft->params, find_row(name), value);
}

void scene_draft_switch(scene_draft *draft, const char *name, bool is_on) {
    scene_draft_name(draft, name);
    memcpy((char *)&draft->def + find_row(name)->offset, &is_on, sizeof is_on);
}

bool scene_draft_has_keys(const scene_draft *draft, const char *name) {
    for (uint32_t i = 0; i < draft->params.binding_count; i++)
        if (strcmp(draft->params.bindings[i].param, name) == 0)
            return true;
    return false;
}

bool scene_draft_has_flow(const scene_draft *draft) {
    for (const char *const *name = IO_NAMES("rate", "from.rate", "rate_per_metre"); *name; name++)
        if (scene_draft_has_keys(draft, *name))
            return true;
    return draft->def.rate > 0 || draft->def.from.rate > 0 || draft->def.rate_per_metre > 0;
}

const sup_param *scene_draft_row(scene_draft *draft, const char *group, const char *key) {
    return find_row(io_arena_print(&draft->loader->reader->arena, "%s.%s", group, key));
}

void scene_draft_read_group(scene_draft *draft, const scene_value *object, const char *group,
                            const char *const *keys) {
    for (; *keys; keys++)
        if (scene_member(object, *keys))
            scene_draft_read(draft, scene_member(object, *keys),
                             scene_draft_row(draft, group, *keys)->name);
}
