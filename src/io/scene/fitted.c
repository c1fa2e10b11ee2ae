#include "io/scene/fitted.h"

#include "io/model/merged_skin.h"
#include "io/scene/collider_meshes.h"
#include "io/scene/meshes.h"
#include "io/scene/names.h"
#include "io/scene/node_lists.h"
#include "io/scene/params.h"
#include "io/scene/pinned_parts.h"
#include "io/scene/spring_bones.h"
#include "io/support/memo.h"
#include <stdlib.h>
#include <string.h>

// Of each node of the stage.
typedef struct choices {
    bool *is_left_out;
    bool *is_listed; // in `joints`
    bool *is_bone;   // it may move against its parent, or the scene wants capsules on it
    const bool *const *pinned_parts;
} choices;

static void mark(scene_node_list list, bool *marks) {
    for (uint32_t i = 0; i < list.count; i++)
        marks[list.nodes[i]] = true;
}

static void mark_descendants(const io_model *stage, bool *marks) {
    for (uint32_t i = 0; i < stage->node_count; i++)
        marks[i] |= stage->nodes[i].parent != IO_NONE && marks[stage->nodes[i].parent];
}

// Chains are read after colliders, so this looks ahead, and leaves their errors for then.
static void find_chain_roots(scene_loader *loader) {
    loader->is_chain_root = IO_ARENA_NEW(&loader->reader->arena, bool, loader->node_count);
    scene_reader silent = {.path = ""};
    scene_loader ahead = *loader;
    ahead.reader = &silent;
    ahead.lacks_names = true;
    const scene_value *chains = scene_member(loader->root, "chains");
    for (uint32_t i = 0, count = scene_list(&silent, chains); i < count; i++) {
        const scene_value *entry = &chains->items[i];
        uint32_t within = scene_find_node(&ahead, scene_member(entry, "node"));
        mark(scene_find_nodes(&ahead, scene_member(entry, "roots"), within), loader->is_chain_root);
        loader->has_vrm_chain |= json_is_true(json_object_get(entry->json, "vrm"));
    }
    io_arena_free(&silent.arena);
}

static void mark_bones(const scene_loader *loader, uint32_t owner, bool *is_bone) {
    const io_model *stage = &loader->scene->stage;
    for (uint32_t i = 0; i < stage->skin_count; i++)
        mark((scene_node_list){stage->skins[i].joints, stage->skins[i].joint_count}, is_bone);
    for (uint32_t i = 0; i < loader->nodes[owner].clip_count; i++) {
        const io_clip *clip = &stage->clips[loader->nodes[owner].first_clip + i];
        for (const io_channel *c = clip->channels; c < clip->channels + clip->channel_count; c++)
            is_bone[c->node] |= c->property != SUP_PROPERTY_MORPH_WEIGHTS;
    }
    for (uint32_t i = 0; i < loader->node_count; i++) {
        const scene_value *entry = loader->nodes[i].entry;
        is_bone[i] |= scene_member(entry, "position") || scene_member(entry, "rotation") ||
                      scene_member(entry, "scale");
    }
}

static void choose(scene_loader *loader, const scene_value *fit, uint32_t top, choices *chosen) {
    uint32_t owner = loader->nodes[top].owner == IO_NONE ? top : loader->nodes[top].owner;
    bool *swings = IO_ALLOCATE(bool, loader->node_count);
    mark(scene_find_nodes(loader, scene_member(fit, "joints"), owner), chosen->is_listed);
    mark(scene_find_nodes(loader, scene_member(fit, "without"), owner), chosen->is_left_out);
    mark_descendants(&loader->scene->stage, chosen->is_left_out);
    mark_bones(loader, owner, chosen->is_bone);
    memcpy(swings, loader->is_chain_root, loader->node_count * sizeof *swings);
    if (loader->has_vrm_chain)
        scene_mark_spring_bones(loader, owner, swings);
    for (uint32_t i = 0; i < loader->node_count; i++)
        chosen->is_bone[i] |= chosen->is_listed[i] || swings[i];
    mark_descendants(&loader->scene->stage, swings);
    for (uint32_t i = 0; i < loader->node_count; i++)
        chosen->is_left_out[i] |= swings[i] && chosen->is_bone[i] && !chosen->is_listed[i];
    free(swings);
}

// For a merged skin, whose arrays are packed, and which has no normals or morphs.
static uint64_t key_of(const sup_capsule_fit_def *def) {
    const sup_skinned_mesh *mesh = def->mesh;
    size_t influences = (size_t)mesh->vertex_count * mesh->influences;
    size_t parameters = offsetof(sup_capsule_fit_def, scale);
    const struct {
        const void *data;
        size_t size;
    } parts[] = {
        {(const char *)def + parameters, offsetof(sup_capsule_fit_def, allocator) - parameters},
        {def->triangles, 3 * sizeof(uint32_t) * def->triangle_count},
        {mesh->positions.data, 3 * sizeof(float) * mesh->vertex_count},
        {mesh->joints, influences * sizeof *mesh->joints},
        {mesh->weights, influences * sizeof *mesh->weights},
        {def->inverse_binds, def->joint_count * sizeof *def->inverse_binds},
        {def->parents, def->joint_count * sizeof *def->parents},
        {def->left_out, def->joint_count * sizeof *def->left_out}};
    uint64_t key = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        key = io_memo_mix(key, parts[i].data, parts[i].size);
    return key;
}

static bool fit_or_recall(const sup_capsule_fit_def *def, sup_fitted_capsule *capsules,
                          uint32_t *count, sup_error *error) {
    uint32_t room = def->joint_count * def->max_capsules;
    uint64_t key = key_of(def);
    *count = (uint32_t)(io_memo_find(key, capsules, room * sizeof *capsules) / sizeof *capsules);
    if (*count > 0)
        return true;
    if (sup_fit_capsules(def, capsules, room, count, error) != SUP_OK)
        return false;
    io_memo_keep(key, capsules, *count * sizeof *capsules);
    return true;
}

static uint32_t fit_merged(scene_loader *loader, const scene_value *fit, sup_capsule_fit_def def,
                           const io_merged_skin *skin, const choices *chosen,
                           sup_fitted_capsule *capsules) {
    bool *left_out = IO_ALLOCATE(bool, skin->joint_count);
    for (uint32_t i = 0; i < skin->joint_count; i++)
        left_out[i] = chosen->is_left_out[skin->nodes[i]] || skin->is_flat[i];
    def.mesh = &skin->mesh;
    def.triangles = skin->triangles;
    def.triangle_count = skin->triangle_count;
    def.joint_count = skin->joint_count;
    def.inverse_binds = skin->inverse_binds;
    def.parents = skin->parents;
    def.left_out = left_out;
    uint32_t found = 0, count = 0;
    sup_error error;
    if (def.triangle_count > 0 && !fit_or_recall(&def, capsules, &found, &error))
        scene_error(loader->reader, fit, "%s", error.message);
    for (uint32_t i = 0; i < found; i++) {
        capsules[i].joint = skin->nodes[capsules[i].joint];
        if (!scene_member(fit, "joints") || chosen->is_listed[capsules[i].joint])
            capsules[count++] = capsules[i];
    }
    free(left_out);
    return count;
}

// The nodes whose meshes count. Release with free().
static uint32_t *list_meshes(scene_loader *loader, const scene_value *entry, uint32_t top,
                             const choices *chosen, uint32_t *count) {
    const io_model *stage = &loader->scene->stage;
    uint32_t *nodes = scene_collider_nodes(loader, entry, top, chosen->pinned_parts);
    for (const uint32_t *node = nodes; *node != IO_NONE; node++)
        if (!chosen->is_left_out[*node] &&
            scene_count_vertices(loader, entry,
                                 stage->meshes[stage->nodes[*node].mesh].vertex_count))
            nodes[(*count)++] = *node;
    return nodes;
}

const sup_fitted_capsule *scene_fit_capsules(scene_loader *loader, const scene_value *entry,
                                             uint32_t top, uint32_t *count) {
    scene_reader *reader = loader->reader;
    const scene_value *fit = scene_member(entry, "fit");
    size_t errors = reader->error_count;
    sup_capsule_fit_def def = sup_capsule_fit_def_default();
    *count = 0;
    if (!scene_check_param_keys(reader, fit, "fit"))
        return NULL;
    scene_read_params(reader, fit, &(scene_def){.kind = SUP_DEF_CAPSULE_FIT, .fields = &def});
    if (!scene_member(entry, "node"))
        scene_error(reader, fit, "needs a \"node\" beside it, whose model it fits");
    if (top == IO_NONE || loader->nodes[top].is_broken || !scene_count_vertices(loader, entry, 0))
        return NULL;

    if (!loader->is_chain_root) {
        find_chain_roots(loader);
        loader->pinned_parts = scene_find_pinned_parts(loader, &reader->arena);
    }
    io_arena scratch = {0};
    choices chosen = {IO_ARENA_NEW(&scratch, bool, loader->node_count),
                      IO_ARENA_NEW(&scratch, bool, loader->node_count),
                      IO_ARENA_NEW(&scratch, bool, loader->node_count), loader->pinned_parts};
    choose(loader, fit, top, &chosen);
    bool *is_top = IO_ARENA_NEW(&scratch, bool, loader->node_count);
    for (uint32_t i = 0; i < loader->node_count; i++)
        is_top[i] = loader->nodes[i].owner == IO_NONE;
    io_skin_sources sources = {.model = &loader->scene->stage,
                               .is_top = is_top,
                               .is_bone = chosen.is_bone,
                               .parts = chosen.pinned_parts};
    sources.nodes =
        io_arena_adopt(&scratch, list_meshes(loader, entry, top, &chosen, &sources.node_count));
    io_merged_skin skin;
    sup_error error;
    sup_fitted_capsule *capsules = NULL;
    if (reader->error_count == errors && io_merge_skins(&sources, &scratch, &skin, &error)) {
        capsules = IO_ARENA_NEW(&reader->arena, sup_fitted_capsule,
                                (size_t)skin.joint_count * def.max_capsules);
        *count = fit_merged(loader, fit, def, &skin, &chosen, capsules);
    } else if (reader->error_count == errors) {
        scene_error(reader, fit, "%s", error.message);
    }
    if (*count == 0 && reader->error_count == errors)
        scene_error(reader, fit,
                    "gives no capsules: no joint has enough of the faces that count; list other "
                    "\"joints\", leave less out, or lower \"min_share\"");
    io_arena_free(&scratch);
    return capsules;
}
