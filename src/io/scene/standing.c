#include "io/scene/standing.h"

#include "io/model/posing.h"
#include "io/scene/writing.h"
#include "io/support/file.h"
#include <math.h>
#include <string.h>

// A longest side outside these is taken to be in other units than metres.
#define SMALLEST_IN_METRES 0.05
#define LARGEST_IN_METRES 10.0

// Centimetres if they fit, and else the nearest power of ten that does.
static double scale_for(double longest) {
    if (!(longest > 0) || (longest >= SMALLEST_IN_METRES && longest <= LARGEST_IN_METRES))
        return 1;
    if (longest > LARGEST_IN_METRES)
        return fmin(0.01, pow(10, floor(log10(LARGEST_IN_METRES / longest))));
    return fmax(100, pow(10, ceil(log10(SMALLEST_IN_METRES / longest))));
}

static double to_millimetres(double value) {
    return floor(value * 1000 + 0.5) / 1000 + 0.0; // and no -0
}

// A model that is already about its origin keeps it.
static double centring(float low, float high) {
    return low <= 0 && high >= 0 ? 0 : -((double)low + high) / 2;
}

static const char *placing_text(io_arena *arena, const io_model *model, const io_mesh *whole) {
    sup_vec3 low, high;
    io_mesh_bounds(whole, &low, &high);
    double scale = scale_for(
        fmax((double)high.x - low.x, fmax((double)high.y - low.y, (double)high.z - low.z)));
    bool is_turned = model->first_avatar && model->first_avatar->faces_backward;
    double across = is_turned ? -scale : scale;
    double x = to_millimetres(across * centring(low.x, high.x)), y = to_millimetres(-scale * low.y),
           z = to_millimetres(across * centring(low.z, high.z));
    return io_arena_print(arena, "%s%s%s",
                          x != 0 || y != 0 || z != 0
                              ? io_arena_print(arena, ", \"position\": [%g, %g, %g]", x, y, z)
                              : "",
                          is_turned ? ", \"rotation\": [0, 180, 0]" : "",
                          scale != 1 ? io_arena_print(arena, ", \"scale\": %g", scale) : "");
}

// The file's name, unless that would hide one of the model's own nodes.
static const char *node_name(io_arena *arena, const io_model *model, const char *path) {
    const char *name = io_path_stem(arena, path);
    for (uint32_t i = 0; i < model->node_count; i++)
        if (strcmp(model->nodes[i].name, name) == 0)
            return io_arena_print(arena, "%s model", name);
    return name;
}

static const char *clip_text(io_arena *arena, const io_model *model) {
    if (model->clip_count == 0)
        return "";
    const char *name = *model->clips[0].name ? io_string_text(arena, model->clips[0].name) : NULL;
    return io_arena_print(arena, ", \"clip\": %s", name ? name : "0");
}

const char *io_standing_text(io_arena *arena, io_model *model, const char *model_path,
                             const char *scene_path, sup_error *error) {
    const char *file = io_path_text(arena, scene_path, model_path, error);
    if (!file)
        return NULL;
    sup_matrix *matrices = IO_ARENA_NEW(arena, sup_matrix, model->node_count);
    io_model_world_matrices(model, NULL, matrices);
    io_mesh whole;
    if (!io_model_flatten(model, 0, model->node_count, matrices, NULL, &whole, error)) {
        io_add_context(error, "%s", model_path);
        return NULL;
    }
    const char *name = io_string_text(arena, node_name(arena, model, model_path));
    return io_arena_print(
        arena,
        "{\n"
        "  \"supple\": 1,\n"
        "  \"nodes\": [\n"
        "    {\"name\": %s, \"model\": %s%s%s}\n"
        "  ],\n"
        "  \"colliders\": [{\"name\": \"floor\", \"plane\": {}}]%s\n"
        "}\n",
        name, file, clip_text(arena, model), placing_text(arena, model, &whole),
        io_has_spring_bones(model->first_avatar)
            ? io_arena_print(arena, ",\n  \"chains\": [{\"vrm\": true, \"node\": %s}]", name)
            : "");
}
