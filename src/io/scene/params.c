#include "io/scene/params.h"

#include <math.h>
#include <string.h>

static uint32_t count_params(sup_def_kind kind) {
    uint32_t count = 0;
    while (sup_param_at(kind, count))
        count++;
    return count;
}

// Says where "stiffness" or "stretch.stiffness" belongs, if it is written beside its group. Of the
// groups that have such a key, one that the object already has is the likeliest.
static bool refuse_misplaced(scene_reader *reader, const scene_value *item, sup_def_kind kind) {
    const char *group = NULL, *key = NULL;
    for (uint32_t i = 0; sup_param_at(kind, i); i++) {
        const char *name = sup_param_at(kind, i)->name, *dot = strchr(name, '.');
        if (!dot || (strcmp(item->key, name) != 0 && strcmp(item->key, dot + 1) != 0))
            continue;
        const char *own_group = io_arena_print(&reader->arena, "%.*s", (int)(dot - name), name);
        if (!group ||
            (!scene_member(item->parent, group) && scene_member(item->parent, own_group))) {
            group = own_group;
            key = dot + 1;
        }
    }
    if (group)
        scene_error(reader, item, "unknown key; did you mean \"%s\": {\"%s\": ...}?", group, key);
    return group != NULL;
}

// The group of parameters that is called `name`, or null.
static const scene_type *find_group(const scene_type *object, const char *name) {
    for (const scene_key *key = object->keys; key->name; key++)
        if (strcmp(key->name, name) == 0 && key->type && key->type->prefix && *key->type->prefix)
            return key->type;
    return NULL;
}

bool scene_check_param_keys(scene_reader *reader, const scene_value *object, const char *format) {
    const scene_type *type = scene_format_of(format);
    const char **keys = scene_key_names(&reader->arena, type);
    if (!json_is_object(object->json))
        return scene_expected(reader, object, "an object, in { }");
    for (const scene_value *item = object->items; item < object->items + object->count; item++) {
        const scene_type *group = find_group(type, item->key);
        if (group)
            scene_object_with(reader, item, scene_key_names(&reader->arena, group));
        else if (io_find_name(keys, item->key) < 0 && !refuse_misplaced(reader, item, type->def))
            scene_refuse_key(reader, item, keys);
    }
    return true;
}

const scene_value *scene_param_value(scene_reader *reader, const scene_value *object,
                                     const char *name) {
    for (const char *dot = strchr(name, '.'); dot; name = dot + 1, dot = strchr(name, '.'))
        object =
            scene_member(object, io_arena_print(&reader->arena, "%.*s", (int)(dot - name), name));
    return scene_member(object, name);
}

// One number may stand for a range, or for a vector of lengths, as for a cube.
scene_form scene_form_of(const sup_param *param) {
    if (param->type == SUP_PARAM_RANGE)
        return (scene_form){2, {param->min, param->max, param->unit}, true};
    return (scene_form){param->type == SUP_PARAM_VEC3 ? 3 : 1,
                        {param->min, param->max, param->unit},
                        param->min >= 0};
}

static bool read_value(scene_reader *reader, const scene_value *value, const sup_param *param,
                       sup_value *result) {
    if (json_is_object(value->json) && (param->flags & SUP_PARAM_KEYED))
        return scene_keys(reader, value, scene_form_of(param), &result->keys);
    return scene_floats(reader, value, scene_form_of(param), result->constant);
}

static bool read_mapped(scene_reader *reader, const scene_value *value, const sup_param *param,
                        const scene_map_target *target, sup_binding *binding) {
    if (!(param->flags & SUP_PARAM_MAPPED))
        return SCENE_FAIL(reader, value, "cannot have a map: it is the same for every vertex");
    scene_object(reader, value, "mapped");
    const scene_value *from = scene_member(value, "from"), *to = scene_require(reader, value, "to");
    binding->from.constant[0] = (param->flags & SUP_PARAM_FROM_ONE) != 0;
    bool ok = !from || read_value(reader, from, param, &binding->from);
    if (!from && param->min > 0)
        ok = SCENE_FAIL(reader, value, "needs \"from\", since it cannot be 0");
    ok &= to && read_value(reader, to, param, &binding->to);
    binding->map = scene_read_map(reader, scene_require(reader, value, "map"), target);
    return ok && binding->map;
}

static void add_binding(scene_reader *reader, scene_def *def, sup_binding binding) {
    if (!def->bindings)
        def->bindings = IO_ARENA_NEW(&reader->arena, sup_binding, count_params(def->kind));
    def->bindings[def->binding_count++] = binding;
}

void scene_set_param(scene_reader *reader, scene_def *def, const sup_param *param,
                     sup_value value) {
    for (uint32_t i = 0; i < def->binding_count; i++)
        if (strcmp(def->bindings[i].param, param->name) == 0)
            def->bindings[i] = def->bindings[--def->binding_count];
    if (value.keys.count > 0)
        add_binding(reader, def, (sup_binding){.param = param->name, .to = value});
    else
        memcpy((char *)def->fields + param->offset, value.constant,
               scene_form_of(param).width * sizeof(float));
}

static void read_floats(scene_reader *reader, const scene_value *value, const sup_param *param,
                        scene_def *def) {
    sup_binding binding = {.param = param->name};
    if ((param->flags & SUP_PARAM_MAPPED) && scene_is_bare_map(value)) {
        scene_error(reader, value, "a map goes in {\"from\": A, \"to\": B, \"map\": {...}}");
        return;
    }
    bool is_mapped = scene_member(value, "map") || scene_member(value, "to");
    if (is_mapped ? !read_mapped(reader, value, param, def->target, &binding)
                  : !read_value(reader, value, param, &binding.to))
        return;
    if (is_mapped)
        add_binding(reader, def, binding);
    else
        scene_set_param(reader, def, param, binding.to);
}

void scene_read_param(scene_reader *reader, const scene_value *object, const char *name,
                      scene_def *def) {
    scene_read_as_param(reader, scene_param_value(reader, object, name),
                        sup_param_find(def->kind, name), def);
}

void scene_read_as_param(scene_reader *reader, const scene_value *value, const sup_param *param,
                         scene_def *def) {
    if (!value)
        return;
    void *field = (char *)def->fields + param->offset;
    int choice = 0;
    if ((param->flags & SUP_PARAM_ZERO_AUTO) && json_is_string(value->json)) {
        if (strcmp(json_string_value(value->json), "auto") == 0)
            memset(field, 0, sizeof(uint32_t));
        else
            scene_expected(reader, value, "a number or \"auto\"");
    } else if (param->type == SUP_PARAM_UINT) {
        scene_whole(reader, value, (uint32_t)param->min, (uint32_t)fmin(param->max, UINT32_MAX),
                    field);
    } else if (param->type == SUP_PARAM_BOOL) {
        scene_bool(reader, value, field);
    } else if (param->type != SUP_PARAM_ENUM) {
        read_floats(reader, value, param, def);
    } else if (scene_choice(reader, value, value->key, param->choices, &choice)) {
        memcpy(field, &choice, sizeof choice);
    }
}

void scene_read_map_param(scene_reader *reader, const scene_value *object, const char *name,
                          scene_def *def) {
    const scene_value *value = scene_param_value(reader, object, name);
    if (!value || !json_is_object(value->json) || scene_member(value, "keys") ||
        scene_member(value, "map") || scene_member(value, "to")) {
        scene_read_param(reader, object, name, def);
        return;
    }
    const sup_map *map = scene_read_map(reader, value, def->target);
    if (map)
        add_binding(reader, def, (sup_binding){.param = name, .to.constant = {1}, .map = map});
}

void scene_read_params(scene_reader *reader, const scene_value *object, scene_def *def) {
    for (uint32_t i = 0; sup_param_at(def->kind, i); i++)
        scene_read_param(reader, object, sup_param_at(def->kind, i)->name, def);
}
