// Puts the stage's nodes in the world, with the clips and keys that move them.
#include "io/scene/loader.h"

#include "io/scene/clips.h"
#include "io/scene/path.h"
#include <math.h>
#include <stdlib.h>

enum { TRANSFORM_KEYS = 3 };

static const char *const transform_keys[] = {"position", "rotation", "scale", NULL};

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

// Sets the property to the value, or to its first key. A constant comes back as one key.
static bool read_property(scene_reader *reader, int key, const scene_value *value,
                          sup_transform *transform, sup_channel *channel) {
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
    set_property(transform, channel->property, first);
    return true;
}

void scene_read_fixed_property(scene_reader *reader, const scene_value *value,
                               sup_transform *transform) {
    if (scene_member(value, "keys"))
        scene_error(reader, value, "cannot have keys here; give them to a \"node\"");
    else
        read_property(reader, io_find_name(transform_keys, value->key), value, transform,
                      &(sup_channel){0});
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
        if (value && read_property(loader->reader, key, value, &node->transform,
                                   &keys->channels[keys->count]))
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
    scene_record(loader, SUP_RECORD_NODE, &def, scene->nodes[index].id);
    for (uint32_t i = 0; i < keys->count; i++)
        keys->channels[i].node = scene->nodes[index];
    scene_read_path(loader, index);
}

void scene_create_nodes(scene_loader *loader) {
    io_scene *scene = loader->scene;
    scene->nodes = IO_ARENA_NEW(&scene->stage.arena, sup_node, loader->node_count);
    node_keys *keys = IO_ALLOCATE(node_keys, loader->node_count);
    for (uint32_t i = 0; i < loader->node_count; i++)
        create_node(loader, i, &keys[i]);
    scene_read_clips(loader);
    for (uint32_t i = 0; i < loader->node_count; i++) {
        sup_clip_def def = sup_clip_def_default();
        def.channels = keys[i].channels;
        def.channel_count = keys[i].count;
        def.loop = false; // each channel's keys say whether they do
        sup_error error;
        sup_clip clip = {0};
        if (def.channel_count == 0 || !scene->nodes[i].id)
            continue;
        if (sup_clip_create(scene->world, &def, &clip, &error) != SUP_OK)
            scene_error(loader->reader, loader->nodes[i].entry, "%s", error.message);
        scene_record(loader, SUP_RECORD_CLIP, &def, clip.id);
    }
    free(keys);
}
