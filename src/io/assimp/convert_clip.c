// Animations. assimp has already sampled curves into linear keys.
#include "io/assimp/convert.h"

#include <math.h>
#include <string.h>

typedef struct clip_builder {
    ai_converter *c;
    io_clip clip;
    double ticks_per_second;
    float *times, *values; // of the last channel
    size_t width;
    bool is_finite;
} clip_builder;

static void begin_channel(clip_builder *b, uint32_t node, sup_property property, size_t width,
                          size_t most_keys) {
    b->times = IO_ARENA_NEW(&b->c->model->arena, float, most_keys);
    b->values = IO_ARENA_NEW(&b->c->model->arena, float, width *most_keys);
    b->width = width;
    if (most_keys > 0)
        b->clip.channels[b->clip.channel_count++] =
            (io_channel){node, property, {.times = b->times, .values = b->values}};
}

// Times start at 0 and always rise, as glTF requires: a key that is not later replaces the last.
static void add_key(clip_builder *b, double ticks, const float *value) {
    sup_keys *keys = &b->clip.channels[b->clip.channel_count - 1].keys;
    float time = (float)fmax(0, ticks / b->ticks_per_second);
    if (keys->count == 0 || time > b->times[keys->count - 1])
        b->times[keys->count++] = time;
    memcpy(b->values + b->width * (keys->count - 1), value, b->width * sizeof *value);
    b->clip.duration = fmaxf(b->clip.duration, time);
    for (size_t i = 0; i < b->width; i++)
        b->is_finite = b->is_finite && isfinite(value[i]) && isfinite(time);
}

static void add_vectors(clip_builder *b, uint32_t node, sup_property property,
                        const struct aiVectorKey *keys, unsigned count) {
    begin_channel(b, node, property, 3, count);
    for (const struct aiVectorKey *key = keys; key != keys + count; key++)
        add_key(b, key->mTime, (const float[]){key->mValue.x, key->mValue.y, key->mValue.z});
}

static void add_motion(clip_builder *b, const struct aiNodeAnim *from) {
    uint32_t node = ai_find_node(b->c, ai_name(b->c, &from->mNodeName));
    if (node == IO_NONE || node == 0) // the root holds the change of units and axes
        return;
    add_vectors(b, node, SUP_PROPERTY_POSITION, from->mPositionKeys, from->mNumPositionKeys);
    add_vectors(b, node, SUP_PROPERTY_SCALE, from->mScalingKeys, from->mNumScalingKeys);
    begin_channel(b, node, SUP_PROPERTY_ROTATION, 4, from->mNumRotationKeys);
    for (unsigned k = 0; k < from->mNumRotationKeys; k++) {
        struct aiQuaternion q = from->mRotationKeys[k].mValue;
        float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
        add_key(b, from->mRotationKeys[k].mTime,
                (const float[]){q.x / length, q.y / length, q.z / length, q.w / length});
    }
}

// A key lists only some of the targets; each of the others runs between its own keys.
static void spread_weights(const struct aiMeshMorphAnim *from, size_t width, float *weights,
                           uint32_t *filled) {
    for (uint32_t k = 0; k < from->mNumKeys; k++) {
        const struct aiMeshMorphKey *key = &from->mKeys[k];
        for (unsigned i = 0; i < key->mNumValuesAndWeights; i++) {
            size_t m = key->mValues[i];
            if (m >= width)
                continue;
            double before = filled[m] ? weights[width * (filled[m] - 1) + m] : key->mWeights[i];
            double start = from->mKeys[filled[m] ? filled[m] - 1 : 0].mTime;
            for (; filled[m] <= k; filled[m]++) {
                double elapsed = from->mKeys[filled[m]].mTime - start;
                double t = key->mTime > start ? elapsed / (key->mTime - start) : 1;
                weights[width * filled[m] + m] = (float)(before + t * (key->mWeights[i] - before));
            }
        }
    }
    for (size_t m = 0; m < width; m++)
        for (size_t k = filled[m]; k > 0 && k < from->mNumKeys; k++)
            weights[width * k + m] = weights[width * (k - 1) + m];
}

static void add_morphing(clip_builder *b, const struct aiMeshMorphAnim *from) {
    ai_converter *c = b->c;
    const char *name = ai_name(c, &from->mName);
    const char *star = c->format == AI_FBX ? strrchr(name, '*') : NULL; // NODE*GEOMETRY
    uint32_t node = ai_find_node(
        c, star ? io_arena_print(&c->scratch, "%.*s", (int)(star - name), name) : name);
    uint32_t mesh = node == IO_NONE ? IO_NONE : c->model->nodes[node].mesh;
    size_t width = mesh == IO_NONE ? 0 : c->model->meshes[mesh].morph_count;
    if (width == 0)
        return;
    float *weights = IO_ARENA_NEW(&c->scratch, float, width * from->mNumKeys);
    spread_weights(from, width, weights, IO_ARENA_NEW(&c->scratch, uint32_t, width));
    begin_channel(b, node, SUP_PROPERTY_MORPH_WEIGHTS, width, from->mNumKeys);
    for (size_t k = 0; k < from->mNumKeys; k++)
        add_key(b, from->mKeys[k].mTime, weights + width * k);
}

bool ai_add_clips(ai_converter *c) {
    for (unsigned a = 0; a < c->scene->mNumAnimations; a++) {
        const struct aiAnimation *from = c->scene->mAnimations[a];
        size_t most_channels = 3 * (size_t)from->mNumChannels + from->mNumMorphMeshChannels;
        clip_builder b = {
            .c = c,
            .clip = {.name = ai_name(c, &from->mName),
                     .channels = IO_ARENA_NEW(&c->model->arena, io_channel, most_channels)},
            .ticks_per_second = from->mTicksPerSecond > 0 ? from->mTicksPerSecond : 1,
            .is_finite = true};
        for (unsigned i = 0; i < from->mNumChannels; i++)
            add_motion(&b, from->mChannels[i]);
        for (unsigned i = 0; i < from->mNumMorphMeshChannels; i++)
            add_morphing(&b, from->mMorphMeshChannels[i]);
        if (!b.is_finite)
            return IO_FAIL(c->error, SUP_ERROR_BAD_DATA, "clip \"%s\": a key is not finite",
                           b.clip.name);
        if (b.clip.channel_count > 0)
            *IO_APPEND(c->model->clips, c->model->clip_count) = b.clip;
    }
    return true;
}
