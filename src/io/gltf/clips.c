#include "io/gltf/accessors.h"

// What a channel's path animates. The width of morph weights is their mesh's.
static const char *const paths[] = {"translation", "rotation", "scale", "weights", NULL};
static const struct {
    sup_property property;
    unsigned type;
} targets[] = {{SUP_PROPERTY_POSITION, GLTF_VEC3},
               {SUP_PROPERTY_ROTATION, GLTF_VEC4},
               {SUP_PROPERTY_SCALE, GLTF_VEC3},
               {SUP_PROPERTY_MORPH_WEIGHTS, GLTF_SCALAR}};

static bool read_times(gltf_item sampler, sup_keys *keys) {
    static const char *const names[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    static const sup_interpolation kinds[] = {SUP_INTERPOLATION_LINEAR, SUP_INTERPOLATION_STEP,
                                              SUP_INTERPOLATION_HERMITE};
    gltf_item input = gltf_member(sampler, "input");
    gltf_accessor accessor;
    uint32_t kind = 0;
    if (!gltf_get_choice(gltf_member(sampler, "interpolation"), names, &kind) ||
        !gltf_open_accessor(input, GLTF_SCALAR, &accessor))
        return false;
    *keys = (sup_keys){.count = accessor.count,
                       .times = gltf_copy_floats(&accessor),
                       .interpolation = kinds[kind]};
    for (uint32_t i = 1; keys->times && i < keys->count; i++)
        if (keys->times[i] < keys->times[i - 1])
            return GLTF_FAIL(input, "key %u is earlier than the one before it", i);
    return keys->times != NULL;
}

// Four zeros are no rotation, as for a node.
static void mend_rotations(float *values, size_t count, size_t elements_per_key) {
    for (size_t key = 0; key < count; key++) {
        float *q = values + 4 * (key * elements_per_key + elements_per_key / 2);
        if (q[0] == 0 && q[1] == 0 && q[2] == 0 && q[3] == 0)
            q[3] = 1;
    }
}

static bool read_values(gltf_item sampler, unsigned type, uint32_t width, sup_keys *keys) {
    gltf_item output = gltf_member(sampler, "output");
    uint64_t per_key = (uint64_t)width * (keys->interpolation == SUP_INTERPOLATION_HERMITE ? 3 : 1);
    gltf_accessor accessor;
    if (!gltf_open_accessor(output, type, &accessor))
        return false;
    if (accessor.count % per_key != 0 || accessor.count / per_key != keys->count)
        return GLTF_FAIL(output, "its accessor has %u elements; expected %zu for each of %u keys",
                         accessor.count, (size_t)per_key, keys->count);
    float *values = gltf_copy_floats(&accessor);
    if (values && type == GLTF_VEC4)
        mend_rotations(values, keys->count, per_key);
    keys->values = values;
    return values != NULL;
}

static bool find_sampler(gltf_item samplers, gltf_item reference, gltf_item *sampler) {
    uint32_t index = 0;
    if (!gltf_require(reference) || !gltf_get_size(reference, &index))
        return false;
    *sampler = gltf_element(samplers, index);
    return sampler->json || GLTF_FAIL(reference, "there is no samplers[%u]; the animation has %u",
                                      index, gltf_length(samplers));
}

// A channel that moves nothing still counts toward the clip's length.
static bool read_channel(gltf_item item, gltf_item samplers, io_clip *clip) {
    gltf_item target = gltf_member(item, "target"), path = gltf_member(target, "path"), sampler;
    uint32_t node, choice = 0;
    sup_keys keys;
    if (!find_sampler(samplers, gltf_member(item, "sampler"), &sampler) ||
        !read_times(sampler, &keys) || !gltf_require(path) ||
        !gltf_get_index(gltf_member(target, "node"), "nodes", &node))
        return false;
    if (keys.count > 0 && keys.times[keys.count - 1] > clip->duration)
        clip->duration = keys.times[keys.count - 1];
    if (node == IO_NONE) {
        gltf_warn(target, "names no node; the channel is left out");
        return true;
    }
    if (!gltf_get_choice(path, paths, &choice))
        return false;
    io_channel channel = {item.reader->model_nodes[node], targets[choice].property, keys};
    bool is_morph = channel.property == SUP_PROPERTY_MORPH_WEIGHTS;
    uint32_t width = is_morph ? io_model_morph_count(item.reader->model, channel.node) : 1;
    if (width == 0 || keys.count == 0)
        return true;
    if (!read_values(sampler, targets[choice].type, width, &channel.keys))
        return false;
    clip->channels[clip->channel_count++] = channel;
    return true;
}

static bool read_clip(gltf_item item, io_clip *clip) {
    gltf_item channels = gltf_member(item, "channels"), samplers = gltf_member(item, "samplers");
    if (!gltf_check_objects(channels) || !gltf_check_objects(samplers))
        return false;
    clip->name = gltf_copy_text(gltf_member(item, "name"));
    clip->channels = IO_ARENA_NEW(&item.reader->model->arena, io_channel, gltf_length(channels));
    for (uint32_t i = 0; i < gltf_length(channels); i++)
        if (!read_channel(gltf_element(channels, i), samplers, clip))
            return false;
    return true;
}

bool gltf_read_clips(gltf_reader *reader) {
    gltf_item animations = gltf_top(reader, "animations");
    io_model *model = reader->model;
    for (uint32_t i = 0; i < gltf_length(animations); i++)
        if (!read_clip(gltf_element(animations, i), IO_APPEND(model->clips, model->clip_count)))
            return false;
    return true;
}
