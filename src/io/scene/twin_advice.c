#include "io/scene/twin_advice.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/model/posing.h"
#include "io/model/twins.h"
#include "io/scene/writing.h"
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LIST = 1000 }; // bytes of deformers in one message, which would be cut if longer

// The middle of the vertices, each counting by the square of its weight.
static sup_vec3 find_free_end(const io_mesh *mesh) {
    const float *weights = io_twin_weights(mesh);
    sup_vec3 mean = {0};
    float total = 0;
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        float share = weights[2 * v] * weights[2 * v];
        total += share;
        if (share > 0)
            mean = v3_lerp(mean, v3_load(mesh->positions + 3 * v), share / total);
    }
    return mean;
}

// The named node nearest to that end, of those that neither carry the mesh nor had a twin.
static const char *guess_target(io_arena *arena, const io_model *model, const io_twin *twin,
                                const sup_matrix *matrices) {
    bool *is_barred = IO_ARENA_NEW(arena, bool, model->node_count);
    for (uint32_t i = 0; i < model->twin_count; i++)
        is_barred[model->twins[i].node] = true;
    for (uint32_t n = twin->node; n != IO_NONE; n = model->nodes[n].parent)
        is_barred[n] = true;
    const sup_matrix *own = &matrices[twin->node];
    sup_vec3 end =
        matrix_direction(own, find_free_end(&model->meshes[model->nodes[twin->node].mesh]));
    const char *best = NULL;
    float least = INFINITY;
    for (uint32_t n = 0; n < model->node_count; n++) {
        const io_node *node = &model->nodes[n];
        float distance = v3_distance(dv3_relative(matrices[n].origin, own->origin), end);
        if (!is_barred[n] && !node->is_twin && *node->name && distance < least) {
            best = node->name;
            least = distance;
        }
    }
    return best ? io_arena_print(arena, "%.*s", (int)io_plain_name_length(best), best) : NULL;
}

// An object of an OBJ is no node, and a mesh's name need not be its node's.
static const char *node_name(const io_model *model, const io_twin *twin) {
    for (uint32_t n = twin->node; n != IO_NONE; n = model->nodes[n].parent) {
        const char *name = model->nodes[n].name;
        if (io_plain_name_length(name) == strlen(twin->original) &&
            strncmp(name, twin->original, strlen(twin->original)) == 0)
            return twin->original;
    }
    return model->nodes[twin->node].name;
}

// Without a clip, nothing would move.
static const char *clip_text(io_arena *arena, const io_model *model) {
    if (model->clip_count == 0)
        return "";
    const char *name = model->clips->name;
    return io_arena_print(arena, "\"clip\": %s, ", *name ? io_string_text(arena, name) : "0");
}

static const char *scene_text(io_arena *arena, const io_model *model, const char *path,
                              bool needs_node, const char *deformers) {
    const char *file = io_string_text(arena, path);
    return io_arena_print(
        arena, ". Name that in a scene: {\"supple\": 1, \"model\": %s, %s%s\"deformers\": [%s]}",
        file ? file : "FILE", clip_text(arena, model),
        needs_node ? "\"nodes\": [{\"name\": \"target\"}], " : "", deformers);
}

void io_ask_for_targets(const io_model *model, const char *path, const io_log *log) {
    io_arena arena = {0};
    sup_matrix *matrices = IO_ARENA_NEW(&arena, sup_matrix, model->node_count);
    io_model_world_matrices(model, NULL, matrices);
    bool *is_listed = IO_ARENA_NEW(&arena, bool, model->node_count), needs_node = false;
    const char *deformers = "";
    for (uint32_t i = 0; i < model->twin_count; i++) {
        const io_twin *twin = &model->twins[i];
        const char *target = guess_target(&arena, model, twin, matrices);
        if (!is_listed[twin->node]) // an OBJ's objects share one
            deformers = io_arena_print(&arena, "%s%s{\"node\": %s, \"target\": %s}", deformers,
                                       *deformers ? ", " : "",
                                       io_string_text(&arena, node_name(model, twin)),
                                       io_string_text(&arena, target ? target : "target"));
        is_listed[twin->node] = true;
        needs_node |= !target;
        bool ends_scene = i + 1 == model->twin_count || strlen(deformers) > LONGEST_LIST;
        io_say(log, IO_ERROR,
               "%s: \"%s\" has the twin \"%s\", so it needs a target: the node that its weights "
               "follow%s%s",
               path, twin->original, twin->name,
               target ? io_arena_print(&arena, ", perhaps \"%s\"", target) : "",
               ends_scene ? scene_text(&arena, model, path, needs_node, deformers) : "");
        if (ends_scene)
            deformers = "";
    }
    io_arena_free(&arena);
}
