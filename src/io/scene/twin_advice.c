#include "io/scene/twin_advice.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/model/posing.h"
#include "io/model/twins.h"
#include "io/scene/writing.h"
#include <stdlib.h>
#include <string.h>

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

void io_ask_for_targets(const io_model *model, const char *path, const io_log *log) {
    io_arena arena = {0};
    sup_matrix *matrices = IO_ARENA_NEW(&arena, sup_matrix, model->node_count);
    io_model_world_matrices(model, NULL, matrices);
    const char *file = io_string_text(&arena, path);
    for (const io_twin *twin = model->twins; twin < model->twins + model->twin_count; twin++) {
        const char *target = guess_target(&arena, model, twin, matrices);
        io_say(log, IO_ERROR,
               "%s: \"%s\" has the twin \"%s\", so it needs a target: the node that its weights "
               "follow%s. Name that in a scene: {\"supple\": 1, \"model\": %s, %s\"deformers\": "
               "[{\"node\": %s, \"target\": %s}]}",
               path, twin->original, twin->name,
               target ? io_arena_print(&arena, ", perhaps \"%s\"", target) : "",
               file ? file : "FILE", target ? "" : "\"nodes\": [{\"name\": \"target\"}], ",
               io_string_text(&arena, node_name(model, twin)),
               io_string_text(&arena, target ? target : "target"));
    }
    io_arena_free(&arena);
}
