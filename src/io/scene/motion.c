// Puts the stage's nodes in the world, with the clips and keys that move them.
#include "io/scene/loader.h"

#include "io/scene/names.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TRANSFORM_KEYS = 3 };

static const char *const transform_keys[TRANSFORM_KEYS] = {"position", "rotation", "scale"};

// Each key's property, and what it must look like. A rotation's depends on its first value.
static scene_form property_form(int key, const scene_value *value, sup_property *property) {
    static const sup_property properties[] = {SUP_PROPERTY_POSITION, SUP_PROPERTY_EULER,
                                              SUP_PROPERTY_SCALE};
    const json_t *keys = json_object_get(value->json, "keys");
    const json_t *first = keys ? json_array_get(json_array_get(keys, 0), 1) : value->json;
    *property = properties[key];
    if (*property == SUP_PROPERTY_EULER && json_array_size(first) == 4)
        *property = SUP_PROPERTY_ROTATION;
    switch (*property) {
    case SUP_PROPERTY_POSITION:
        return (scene_form){3, SCENE_PLACES, false};
    case SUP_PROPERTY_EULER:
        return (scene_form){3, {-1e7, 1e7, "degrees"}, false};
    case SUP_PROPERTY_ROTATION:
        return (scene_form){4, {-1e6, 1e6, ""}, false};
    default:
        return (scene_form){3, {-1e6, 1e6, ""}, true};
    }
}

static void set_property(sup_transform *transform, sup_property property, const double value[4]) {
    sup_vec3 xyz = {(float)value[0], (float)value[1], (float)value[2]};
    double length =
        sqrt(value[0] * value[0] + value[1] * value[1] + value[2] * value[2] + value[3] * value[3]);
    if (property == SUP_PROPERTY_POSITION)
        transform->position = (sup_dvec3){value[0], value[1], value[2]};
    else if (property == SUP_PROPERTY_EULER)
        transform->rotation = sup_quat_from_euler(xyz);
    else if (property == SUP_PROPERTY_SCALE)
        transform->scale = xyz;
    else
        transform->rotation = (sup_quat){(float)(value[0] / length), (float)(value[1] / length),
                                         (float)(value[2] / length), (float)(value[3] / length)};
}

// Sets the node's property to the value, or to its first key. A constant comes back as one key.
static bool read_property(scene_reader *reader, int key, const scene_value *value, io_node *node,
                          sup_channel *channel) {
    scene_form form = property_form(key, value, &channel->property);
    double first[4] = {0};
    if (json_is_object(value->json)) {
        if (!scene_keys(reader, value, form, &channel->keys))
            return false;
        for (uint32_t i = 0; i < form.width; i++)
            first[i] = channel->keys.values[i];
    } else {
        float *numbers = IO_ARENA_NEW(&reader->arena, float, 5); // the time, and the value
        if (!scene_doubles(reader, value, form, first))
            return false;
        for (uint32_t i = 0; i < form.width; i++)
            numbers[i + 1] = (float)first[i];
        channel->keys = (sup_keys){.count = 1, .times = numbers, .values = numbers + 1};
    }
    if (form.width == 4 && fabs(first[0]) + fabs(first[1]) + fabs(first[2]) + fabs(first[3]) < 1e-9)
        return SCENE_FAIL(reader, value, "a quaternion must not be 0; no rotation is [0, 0, 0, 1]");
    set_property(&node->transform, channel->property, first);
    return true;
}

// The keys that the scene gives a node.
typedef struct node_keys {
    sup_channel channels[TRANSFORM_KEYS];
    uint32_t count;
} node_keys;

static void create_node(scene_loader *loader, uint32_t index, node_keys *keys) {
    io_scene *scene = loader->scene;
    io_node *node = &scene->stage.nodes[index];
    const scene_node *known = &loader->nodes[index];
    for (int key = 0; key < TRANSFORM_KEYS; key++) {
        const scene_value *value = scene_member(known->entry, transform_keys[key]);
        if (value && read_property(loader->reader, key, value, node, &keys->channels[keys->count]))
            // On a model's node even a constant is a key, so that it wins over the model's clip.
            keys->count += json_is_object(value->json) || known->owner != IO_NONE;
    }
    sup_node_def def = sup_node_def_default();
    if (node->parent != IO_NONE)
        def.parent = scene->nodes[node->parent];
    def.transform = node->transform;
    def.morph_count = node->mesh == IO_NONE ? 0 : scene->stage.meshes[node->mesh].morph_count;
    def.morph_weights = node->morph_weights;
    sup_error error;
    if (sup_node_create(scene->world, &def, &scene->nodes[index], &error) != SUP_OK) {
        const scene_value *place = known->entry              ? known->entry
                                   : known->owner != IO_NONE ? loader->nodes[known->owner].model
                                                             : known->model;
        scene_error(loader->reader, place, "%s", error.message);
    }
    for (uint32_t i = 0; i < keys->count; i++)
        keys->channels[i].node = scene->nodes[index];
}

// A name wins over an index. `value` is where to blame.
static const io_clip *find_clip(scene_loader *loader, const scene_node *owner,
                                const scene_value *value, const char *wanted) {
    io_arena *arena = &loader->reader->arena;
    const char **names = IO_ARENA_NEW(arena, const char *, owner->clip_count + 1);
    const io_clip *found = NULL;
    for (uint32_t i = 0; i < owner->clip_count; i++) {
        const io_clip *clip = &loader->scene->stage.clips[owner->first_clip + i];
        const char *number = io_arena_print(arena, "%u", i);
        names[i] = *clip->name ? clip->name : number;
        if (strcmp(clip->name, wanted) == 0)
            return clip;
        if (strcmp(number, wanted) == 0)
            found = clip;
    }
    if (!found)
        scene_unknown(loader->reader, value, "clip", wanted, names);
    return found;
}

static void play_clip(scene_loader *loader, scene_node *owner, const scene_value *value,
                      const char *wanted) {
    const io_clip *clip = owner->is_broken ? NULL : find_clip(loader, owner, value, wanted);
    if (!clip)
        return;
    const io_model *stage = &loader->scene->stage;
    sup_channel *channels = IO_ARENA_NEW(&loader->reader->arena, sup_channel, clip->channel_count);
    sup_clip_def def = sup_clip_def_default();
    for (const io_channel *c = clip->channels; c < clip->channels + clip->channel_count; c++)
        // A node loses its morphs when the scene gives it another mesh.
        if (c->property != SUP_PROPERTY_MORPH_WEIGHTS || stage->nodes[c->node].morph_weights)
            channels[def.channel_count++] =
                (sup_channel){loader->scene->nodes[c->node], c->property, c->keys};
    def.channels = channels;
    def.start = loader->reader->time_offset;
    def.loop = true;
    sup_error error;
    if (def.channel_count > 0 &&
        sup_clip_create(loader->scene->world, &def, &(sup_clip){0}, &error) != SUP_OK)
        scene_error(loader->reader, value, "%s", error.message);
    owner->plays_clip = true;
    loader->clip_duration = fmax(loader->clip_duration, clip->duration);
}

static void read_clip(scene_loader *loader, scene_node *owner, const scene_value *value) {
    scene_reader *reader = loader->reader;
    uint32_t index = 0;
    if (!owner || !owner->model)
        scene_error(reader, value, "needs a \"model\" beside it; a \"mesh\" has no clips");
    else if (json_is_string(value->json))
        play_clip(loader, owner, value, json_string_value(value->json));
    else if (!json_is_number(value->json))
        scene_expected(reader, value, "a clip's name or index");
    else if (scene_whole(reader, value, 0, UINT32_MAX, &index))
        play_clip(loader, owner, value, io_arena_print(&reader->arena, "%u", index));
}

// The node called "model", or else the only one with a model. Null if there is no such node.
static scene_node *main_model(scene_loader *loader) {
    uint32_t named = scene_look_up_node(loader, "model");
    if (named < loader->node_count && loader->nodes[named].model)
        return &loader->nodes[named];
    scene_node *found = NULL;
    for (uint32_t i = 0; i < loader->node_count; i++) {
        if (loader->nodes[i].model && found)
            return NULL;
        if (loader->nodes[i].model)
            found = &loader->nodes[i];
    }
    return found;
}

static void read_clips(scene_loader *loader) {
    scene_node *chosen = main_model(loader);
    const scene_value *short_form = scene_member(loader->root, "clip");
    if (loader->options.clip && chosen)
        play_clip(loader, chosen, chosen->model, loader->options.clip);
    else if (loader->options.clip)
        scene_error(loader->reader, loader->root,
                    "--clip needs a scene with one \"model\", or with a node called \"model\"");
    else if (short_form)
        read_clip(loader, chosen, short_form);
    for (uint32_t i = 0; i < loader->node_count; i++) {
        scene_node *node = &loader->nodes[i];
        const scene_value *clip = scene_member(node->entry, "clip");
        if (clip && node == chosen && short_form)
            scene_error(loader->reader, clip, "the clip is also given at line %u",
                        short_form->line);
        else if (clip && !(node == chosen && loader->options.clip))
            read_clip(loader, node, clip);
    }
}

void scene_create_nodes(scene_loader *loader) {
    io_scene *scene = loader->scene;
    scene->nodes = IO_ARENA_NEW(&scene->stage.arena, sup_node, loader->node_count);
    node_keys *keys = IO_ALLOCATE(node_keys, loader->node_count);
    for (uint32_t i = 0; i < loader->node_count; i++)
        create_node(loader, i, &keys[i]);
    read_clips(loader);
    for (uint32_t i = 0; i < loader->node_count; i++) {
        sup_clip_def def = sup_clip_def_default();
        def.channels = keys[i].channels;
        def.channel_count = keys[i].count;
        def.loop = false; // each channel's keys say whether they do
        sup_error error;
        if (def.channel_count > 0 && scene->nodes[i].id &&
            sup_clip_create(scene->world, &def, &(sup_clip){0}, &error) != SUP_OK)
            scene_error(loader->reader, loader->nodes[i].entry, "%s", error.message);
    }
    free(keys);
}
