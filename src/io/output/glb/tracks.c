#include "io/output/glb/tracks.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/output/glb/accessors.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SAME_AS_REST 1e-6F // a posed node's numbers may be rounded by this much

static bool changes_after(const char *values, size_t size, uint32_t frame) {
    return memcmp(values + frame * size, values + (frame + 1) * size, size) != 0;
}

io_glb_keys io_glb_choose_keys(io_glb *glb, const void *values, size_t size) {
    uint32_t last = glb->recording->frame_count - 1, still = 0;
    while (still < last && !changes_after(values, size, still))
        still++;
    if (still == last)
        return (io_glb_keys){0};
    io_glb_keys keys = {IO_GLB_BULK(glb, uint32_t, last + 1), 0};
    for (uint32_t frame = 0; frame <= last; frame++)
        if (frame == 0 || frame == last || changes_after(values, size, frame - 1) ||
            changes_after(values, size, frame))
            keys.frames[keys.count++] = frame;
    return keys;
}

// The last frame may follow the one before by less than a float can tell.
static uint32_t add_rising_times(io_glb *glb, float *times, uint32_t count) {
    for (uint32_t i = 1; i < count; i++)
        times[i] = fmaxf(times[i], nextafterf(times[i - 1], INFINITY));
    return io_glb_add_bounded_floats(glb, times, count, 1, IO_GLB_OTHER);
}

static uint32_t add_times(io_glb *glb, io_glb_keys keys) {
    bool is_every_frame = keys.count == glb->recording->frame_count;
    if (is_every_frame && glb->every_frame_times != IO_NONE)
        return glb->every_frame_times;
    float *times = IO_GLB_BULK(glb, float, keys.count);
    for (uint32_t i = 0; i < keys.count; i++)
        times[i] = (float)glb->recording->times[keys.frames[i]];
    uint32_t accessor = add_rising_times(glb, times, keys.count);
    if (is_every_frame)
        glb->every_frame_times = accessor;
    return accessor;
}

static void add_sampled_channel(io_glb *glb, uint32_t node, const char *path, json_int_t input,
                                uint32_t output, const char *interpolation) {
    json_int_t sampler =
        io_glb_append(glb->animation, "samplers",
                      json_pack("{sIsIss}", "input", input, "output", (json_int_t)output,
                                "interpolation", interpolation));
    io_glb_append(glb->animation, "channels",
                  json_pack("{sIs{sIss}}", "sampler", sampler, "target", "node", (json_int_t)node,
                            "path", path));
}

void io_glb_add_channel(io_glb *glb, uint32_t node, const char *path, io_glb_keys keys,
                        uint32_t output) {
    add_sampled_channel(glb, node, path, add_times(glb, keys), output, "LINEAR");
}

static void set_own(io_glb *glb, uint32_t node, const char *path, const float *values,
                    uint32_t width) {
    json_t *object = json_array_get(json_object_get(glb->root, "nodes"), node);
    json_object_set_new(object, path, io_glb_numbers(glb, values, width));
}

static bool differ(const float *a, const float *b, uint32_t width) {
    for (uint32_t i = 0; i < width; i++)
        if (fabsf(a[i] - b[i]) > SAME_AS_REST * fmaxf(1, fabsf(a[i])))
            return true;
    return false;
}

static void animate_from(io_glb *glb, uint32_t node, const char *path, const float *values,
                         uint32_t width, const float *rest) {
    set_own(glb, node, path, rest, width);
    size_t size = width * sizeof *values;
    io_glb_keys keys = io_glb_choose_keys(glb, values, size);
    if (keys.count == 0 && !differ(values, rest, width))
        return;
    if (keys.count == 0)
        keys = (io_glb_keys){IO_ARENA_NEW(&glb->arena, uint32_t, 1), 1}; // frame 0
    size_t total = (size_t)keys.count * width;
    float *kept = IO_GLB_BULK(glb, float, total);
    for (size_t i = 0; i < keys.count; i++)
        memcpy(kept + i * width, values + (size_t)keys.frames[i] * width, size);
    uint32_t element = strcmp(path, "weights") == 0 ? 1 : width;
    io_glb_add_channel(glb, node, path, keys,
                       io_glb_add_floats(glb, kept, total / element, element, IO_GLB_OTHER));
}

void io_glb_animate(io_glb *glb, uint32_t node, const char *path, const float *values,
                    uint32_t width) {
    animate_from(glb, node, path, values, width, values);
}

// Of unit length, and on the side of `before`: Blender blends each of the four on its own.
static void store_rotation(float *xyzw, sup_quat q, const float *before) {
    const double parts[4] = {q.x, q.y, q.z, q.w};
    double squared = 0, toward = 0;
    for (int i = 0; i < 4; i++) {
        squared += parts[i] * parts[i];
        toward += before ? parts[i] * before[i] : 0;
    }
    for (int i = 0; i < 4; i++)
        xyzw[i] = (float)(parts[i] / sqrt(squared) * (toward < 0 ? -1 : 1));
}

void io_glb_animate_transform(io_glb *glb, uint32_t node, const sup_transform *transforms,
                              const sup_transform *rest) {
    size_t first = rest != NULL, count = first + glb->recording->frame_count; // `rest` goes first
    float *positions = IO_ALLOCATE(float, 10 * count);
    float *scales = positions + 3 * count, *rotations = positions + 6 * count;
    for (size_t frame = 0; frame < count; frame++) {
        const sup_transform *t = frame < first ? rest : &transforms[frame - first];
        const float position[3] = {(float)t->position.x, (float)t->position.y,
                                   (float)t->position.z};
        memcpy(positions + 3 * frame, position, sizeof position);
        memcpy(scales + 3 * frame, &t->scale, sizeof t->scale);
        float *rotation = rotations + 4 * frame;
        store_rotation(rotation, t->rotation, frame ? rotation - 4 : NULL);
    }
    animate_from(glb, node, "translation", positions + 3 * first, 3, positions);
    animate_from(glb, node, "rotation", rotations + 4 * first, 4, rotations);
    animate_from(glb, node, "scale", scales + 3 * first, 3, scales);
    free(positions);
}

void io_glb_key_poses(io_glb *glb, uint32_t node, io_glb_keys keys, const sup_transform *poses) {
    float *positions = IO_GLB_BULK(glb, float, 3 * (size_t)keys.count);
    float *rotations = IO_GLB_BULK(glb, float, 4 * (size_t)keys.count);
    bool turns = false;
    for (size_t i = 0; i < keys.count; i++) {
        v3_store(positions + 3 * i, dv3_round(poses[i].position));
        store_rotation(rotations + 4 * i, poses[i].rotation, i ? rotations + 4 * (i - 1) : NULL);
        turns |= differ(rotations + 4 * i, rotations, 4);
    }
    set_own(glb, node, "translation", positions, 3);
    set_own(glb, node, "rotation", rotations, 4);
    if (keys.count == 1)
        return;
    uint32_t times = add_times(glb, keys);
    add_sampled_channel(glb, node, "translation", times,
                        io_glb_add_floats(glb, positions, keys.count, 3, IO_GLB_OTHER), "LINEAR");
    if (turns)
        add_sampled_channel(glb, node, "rotation", times,
                            io_glb_add_floats(glb, rotations, keys.count, 4, IO_GLB_OTHER),
                            "LINEAR");
}

void io_glb_step_scale(io_glb *glb, uint32_t node, io_glb_keys keys, const sup_vec3 *scales) {
    const double *frame_times = glb->recording->times;
    uint32_t last = glb->recording->frame_count - 1, count = keys.count + 1;
    float *times = IO_GLB_BULK(glb, float, count);
    float *values = IO_GLB_BULK(glb, float, 3 * (size_t)count);
    for (size_t i = 0; i < keys.count; i++) {
        uint32_t frame = keys.frames[i];
        times[i] = frame ? (float)((frame_times[frame - 1] + frame_times[frame]) / 2) : 0;
        v3_store(values + 3 * i, scales[i]);
    }
    // One more key gives the animation its length, even if nothing shows at the end.
    times[keys.count] = (float)frame_times[last];
    v3_store(values + 3 * (size_t)keys.count, scales[keys.count - 1]);
    set_own(glb, node, "scale", values, 3);
    if (last == 0)
        return;
    uint32_t input = add_rising_times(glb, times, count);
    add_sampled_channel(glb, node, "scale", input,
                        io_glb_add_floats(glb, values, count, 3, IO_GLB_OTHER), "STEP");
}
