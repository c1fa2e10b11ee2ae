#include "io/scene/showcase.h"

#include "io/model/posing.h"
#include "io/model/read.h"
#include "io/scene/writing.h"
#include "io/support/file.h"
#include "io/vrm/humanoid.h"
#include <math.h>
#include <string.h>

#define LENGTH 7.0   // s; it ends as it starts
#define SUNKEN 0.05F // of its height
#define SETTLING 1   // s before frame 0, for hair to fall and leave the colliders that it starts in

// For an avatar that faces +Z, with its left to +X. Travel is in its heights, and turns are degrees
// about X, Y and Z. A list ends with its key at LENGTH.
typedef struct key {
    double time;
    sup_vec3 value;
} key;

// It sways until 2.2 s, spins until 3.7 s, hops at 4 s, and dashes and stops at 5.6 s.
static const key travel[] = {
    {0.2, {0, 0, 0}},       {0.7, {0.1F, 0, 0}},        {1.2, {-0.1F, 0, 0}},
    {1.7, {0.1F, 0, 0}},    {2.2, {0, 0, 0}},           {3.9, {0, 0, 0}},
    {4, {-0.06F, 0.1F, 0}}, {4.15, {-0.15F, 0.16F, 0}}, {4.3, {-0.24F, 0.1F, 0}},
    {4.4, {-0.3F, 0, 0}},   {5.2, {-0.3F, 0, 0}},       {5.35, {-0.22F, 0, 0}},
    {5.5, {-0.02F, 0, 0}},  {5.55, {0, 0, 0}},          {LENGTH, {0, 0, 0}}};
static const key spin[] = {{2.4, {0, 0, 0}}, {3.5, {0, 360, 0}}, {LENGTH, {0, 360, 0}}};
static const key lean[] = {{0.2, {0, 0, 0}},   {0.75, {0, 0, -7}}, {1.25, {0, 0, 7}},
                           {1.75, {0, 0, -7}}, {2.25, {0, 0, 0}},  {3.7, {0, 0, 0}},
                           {3.9, {12, 0, 0}},  {4.15, {-5, 0, 0}}, {4.5, {9, 0, 0}},
                           {4.9, {0, 0, 0}},   {5.15, {0, 0, 0}},  {5.35, {0, 0, -8}},
                           {5.6, {0, 0, 4}},   {6, {0, 0, 0}},     {LENGTH, {0, 0, 0}}};
static const key look[] = {{0.3, {0, 0, 0}},   {0.8, {0, 22, -8}}, {1.3, {0, -22, 8}},
                           {1.8, {0, 22, -8}}, {2.3, {0, 0, 0}},   {LENGTH, {0, 0, 0}}};
// Down from the T-pose, in which every avatar is stored.
static const key left_arm[] = {{2.3, {0, 0, -62}}, {2.9, {0, 0, -25}}, {3.8, {0, 0, -62}},
                               {4.2, {0, 0, -20}}, {4.6, {0, 0, -62}}, {LENGTH, {0, 0, -62}}};

static const struct {
    const char *bone;
    const key *keys;
    bool is_mirrored;
} gestures[] = {{"spine", lean, false},
                {"head", look, false},
                {"leftUpperArm", left_arm, false},
                {"rightUpperArm", left_arm, true}};

typedef struct writer {
    io_arena *arena;
    const io_model *model;
    sup_matrix *matrices;
    float facing; // the Z of the avatar's front: 1 or -1
    float height;
    bool stands; // on the plane y = 0, or above it
} writer;

// Four decimals, and no -0.
static double tidy(double value) {
    return floor(value * 1e4 + 0.5) / 1e4 + 0.0;
}

static const char *vector_text(const writer *w, sup_vec3 a) {
    return io_arena_print(w->arena, "[%g, %g, %g]", tidy(a.x), tidy(a.y), tidy(a.z));
}

static sup_vec3 faced(const writer *w, sup_vec3 a) {
    return (sup_vec3){a.x * w->facing, a.y, a.z * w->facing};
}

// A bone's own rotation, once it is turned from rest about the model's axes.
static const char *turn_text(const writer *w, uint32_t bone, sup_vec3 degrees) {
    uint32_t parent = w->model->nodes[bone].parent;
    sup_transform turn = sup_transform_identity();
    turn.rotation = sup_quat_from_euler(faced(w, degrees));
    sup_matrix turned = sup_matrix_from_transform(&turn), into_parent = sup_matrix_identity();
    if (parent != IO_NONE)
        sup_matrix_invert(&w->matrices[parent], &into_parent);
    turned = sup_matrix_multiply(&turned, &w->matrices[bone]);
    turned = sup_matrix_multiply(&into_parent, &turned);
    sup_quat q = sup_transform_from_matrix(&turned).rotation;
    return io_arena_print(w->arena, "[%g, %g, %g, %g]", tidy(q.x), tidy(q.y), tidy(q.z), tidy(q.w));
}

// Keys of `scale` times each value, which is a turn of `bone` if there is one.
static const char *keys_text(const writer *w, const key *keys, sup_vec3 scale, uint32_t bone) {
    const char *text = "";
    for (int i = -1; i <= 0 || keys[i - 1].time < LENGTH; i++) {
        key at = i < 0 ? (key){0, keys[0].value} : keys[i];
        sup_vec3 value = {at.value.x * scale.x, at.value.y * scale.y, at.value.z * scale.z};
        text = io_arena_print(w->arena, "%s%s        [%g, %s]", text, *text ? ",\n" : "", at.time,
                              bone == IO_NONE ? vector_text(w, value) : turn_text(w, bone, value));
    }
    return io_arena_print(w->arena, "{\"interpolation\": \"smooth\", \"keys\": [\n%s\n      ]}",
                          text);
}

// Its own, if a scene can call it by that.
static const char *bone_name(const writer *w, uint32_t bone) {
    const char *name = w->model->nodes[bone].name;
    bool is_usable = *name && !strpbrk(name, "#/") && strcmp(name, "model") != 0;
    for (uint32_t i = 0; i < w->model->node_count; i++)
        is_usable &= i == bone || strcmp(name, w->model->nodes[i].name) != 0;
    return is_usable ? io_string_text(w->arena, name)
                     : io_arena_print(w->arena, "\"#%u\"", w->model->nodes[bone].source_index);
}

static writer make_writer(io_arena *arena, io_model *model) {
    writer w = {.arena = arena,
                .model = model,
                .matrices = IO_ARENA_NEW(arena, sup_matrix, model->node_count),
                .facing = model->first_avatar && model->first_avatar->faces_backward ? -1 : 1};
    io_model_world_matrices(model, NULL, w.matrices);
    io_mesh whole;
    sup_vec3 low = {0}, high = {0};
    if (io_model_flatten(model, 0, model->node_count, w.matrices, NULL, &whole, NULL))
        io_mesh_bounds(&whole, &low, &high);
    w.height = high.y > low.y ? high.y - low.y : 1;
    w.stands = low.y > -SUNKEN * w.height;
    return w;
}

// The rest of the model's item in `nodes`, and an item for each bone that moves.
static const char *motion_text(const writer *w) {
    const char *text = io_arena_print(
        w->arena, "\"position\": %s,\n      \"rotation\": %s",
        keys_text(w, travel, faced(w, (sup_vec3){w->height, w->height, w->height}), IO_NONE),
        keys_text(w, spin, (sup_vec3){1, 1, 1}, IO_NONE));
    json_t *bones = io_avatar_bones(w->model->nodes, w->model->node_count, NULL);
    for (size_t i = 0; i < sizeof gestures / sizeof *gestures; i++) {
        const json_t *index = json_object_get(bones, gestures[i].bone);
        uint32_t bone = (uint32_t)json_integer_value(index);
        float side = gestures[i].is_mirrored ? -1 : 1;
        if (index)
            text = io_arena_print(w->arena,
                                  "%s\n    },\n    {\n      \"name\": %s,\n      \"rotation\": %s",
                                  text, bone_name(w, bone),
                                  keys_text(w, gestures[i].keys, (sup_vec3){1, side, side}, bone));
    }
    json_decref(bones);
    return text;
}

static const char *clip_text(io_arena *arena, const char *clip, const char *scene_path,
                             sup_error *error) {
    if (io_is_model_path(clip)) {
        const char *file = io_path_text(arena, scene_path, clip, error);
        return file ? io_arena_print(arena, "\"clips\": [{\"file\": %s}]", file) : NULL;
    }
    return io_arena_print(arena, "\"clip\": %s",
                          io_string_text(arena, io_arena_utf8(arena, clip, strlen(clip))));
}

const char *io_showcase_text(io_arena *arena, io_model *model, const char *model_path,
                             const char *scene_path, const io_scene_options *options,
                             sup_error *error) {
    writer w = make_writer(arena, model);
    const char *file = io_path_text(arena, scene_path, model_path, error);
    const char *motion =
        options->clip ? clip_text(arena, options->clip, scene_path, error) : motion_text(&w);
    if (!file || !motion)
        return NULL;
    const char *duration = "";
    if (options->has_duration || !options->clip)
        duration = io_arena_print(
            arena, "  \"duration\": %s,\n",
            io_number_text(arena, options->has_duration ? options->duration : LENGTH));
    return io_arena_print(
        arena,
        "{\n"
        "  \"supple\": 1,\n"
        "%s"
        "  \"fps\": %s,\n"
        "  \"preroll\": %d,\n"
        "  \"chains\": [%s],\n"
        "  \"colliders\": [%s],\n"
        "  \"nodes\": [\n"
        "    {\n"
        "      \"name\": \"model\",\n"
        "      \"model\": %s,\n"
        "      %s\n"
        "    }\n"
        "  ]\n"
        "}\n",
        duration, io_number_text(arena, options->fps > 0 ? options->fps : IO_DEFAULT_FPS), SETTLING,
        io_has_spring_bones(model->first_avatar) ? "{\"vrm\": true}" : "",
        w.stands ? "{\"plane\": {}}" : "", file, motion);
}
