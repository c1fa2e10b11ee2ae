#include "io/scene/chains.h"

#include "io/scene/chain_assets.h"
#include "io/scene/chain_colliders.h"
#include "io/scene/chain_lengths.h"
#include "io/scene/chain_roots.h"
#include "io/scene/filters.h"
#include "io/scene/idle.h"
#include "io/scene/inertia.h"
#include "io/scene/names.h"
#include "io/scene/params.h"
#include "io/scene/spring_bones.h"
#include "io/support/spelling.h"
#include <stdlib.h>

// The roots, or those of a VRM's joints that have none of the others above them. Release with
// free().
static uint32_t *list_roots(const scene_skeleton *skeleton, const sup_chain_asset_def *asset,
                            uint32_t *count) {
    uint32_t *roots = IO_ALLOCATE(uint32_t, asset->root_count + asset->vrm_joint_count);
    for (*count = 0; *count < asset->root_count; ++*count)
        roots[*count] = asset->roots[*count];
    bool *is_moved = IO_ALLOCATE(bool, skeleton->joint_count);
    for (uint32_t i = 0; i < asset->vrm_joint_count; i++)
        is_moved[asset->vrm_joints[i].joint] = true;
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        is_moved[j] |= skeleton->parents[j] != IO_NONE && is_moved[skeleton->parents[j]];
    for (uint32_t i = 0; i < asset->vrm_joint_count; i++) {
        uint32_t parent = skeleton->parents[asset->vrm_joints[i].joint];
        if (parent == IO_NONE || !is_moved[parent])
            roots[(*count)++] = asset->vrm_joints[i].joint;
    }
    free(is_moved);
    return roots;
}

static scene_joint_list list_joints(scene_loader *loader, const scene_skeleton *skeleton,
                                    const sup_chain_asset_def *asset) {
    uint32_t root_count, *roots = list_roots(skeleton, asset, &root_count);
    scene_joint_list list = scene_list_depth_first(loader, skeleton, roots, root_count);
    free(roots);
    return list;
}

static const sup_vrm_collider *stage_colliders(scene_loader *loader, const scene_skeleton *skeleton,
                                               const sup_chain_asset_def *asset) {
    sup_vrm_collider *colliders =
        IO_ARENA_NEW(&loader->scene->stage.arena, sup_vrm_collider, asset->vrm_collider_count);
    for (uint32_t i = 0; i < asset->vrm_collider_count; i++) {
        colliders[i] = asset->vrm_colliders[i];
        colliders[i].joint = skeleton->nodes[colliders[i].joint];
    }
    return colliders;
}

static const char *read_name(scene_loader *loader, const scene_value *entry, const char *name) {
    const scene_value *given = scene_member(entry, "name");
    name = given ? scene_string(loader->reader, given) : name;
    if (!name)
        return NULL;
    const json_t *line = json_object_get(loader->chain_lines, name);
    const char *advice = given ? "" : "; give this one a \"name\"";
    if (line)
        scene_error(loader->reader, given ? given : entry,
                    "the chain at line %u already has the name \"%s\"%s",
                    (uint32_t)json_integer_value(line), name, advice);
    else if (io_get_named(loader->body_indices, name))
        scene_error(loader->reader, given ? given : entry,
                    "a soft body already has the name \"%s\"%s", name, advice);
    else
        json_object_set_new(loader->chain_lines, name, json_integer(entry->line));
    return io_arena_print(&loader->scene->stage.arena, "%s", name);
}

static bool claim_joints(scene_loader *loader, const scene_value *entry,
                         const io_scene_chain *chain) {
    for (uint32_t j = 0; j < chain->joint_count; j++) {
        scene_node *known = &loader->nodes[chain->joints[j]];
        if (known->chain && known->chain != entry)
            return SCENE_FAIL(loader->reader, entry,
                              "\"%s\" already swings in the chain at line %u",
                              scene_node_name(loader, chain->joints[j]), known->chain->line);
        known->chain = entry;
    }
    return true;
}

static void refuse_own_anchor(scene_loader *loader, const scene_value *entry) {
    const scene_value *anchor = scene_member(scene_member(entry, "inertia"), "anchor");
    const char *name = anchor ? json_string_value(anchor->json) : NULL;
    uint32_t node = name ? scene_look_up_node(loader, name) : IO_NONE;
    if (node < loader->node_count && loader->nodes[node].chain == entry)
        scene_error(loader->reader, anchor,
                    "\"%s\" swings in this chain; an anchor is what the character rides on", name);
}

static void read_preset(scene_reader *reader, const scene_value *entry, sup_chain_def *def) {
    int count = 0, preset = 0;
    while (sup_chain_preset_name((sup_chain_preset)count))
        count++;
    const char **names = IO_ARENA_NEW(&reader->arena, const char *, count + 1);
    for (int i = 0; i < count; i++)
        names[i] = sup_chain_preset_name((sup_chain_preset)i);
    if (scene_choice(reader, scene_member(entry, "preset"), "preset", names, &preset))
        sup_chain_def_preset(def, (sup_chain_preset)preset, NULL);
}

// Null `joints` and IO_NONE for `root` if they are unknown after an error.
static sup_chain_def read_def(scene_loader *loader, const scene_value *entry,
                              const scene_joint_list *joints, uint32_t root) {
    sup_chain_def def = sup_chain_def_default();
    read_preset(loader->reader, entry, &def);
    scene_map_target target = {.joints = joints};
    scene_def params = {.kind = SUP_DEF_CHAIN, .fields = &def, .target = &target};
    scene_read_params(loader->reader, entry, &params);
    scene_warn_without(loader->reader, entry, &params, "frequency", IO_NAMES("damping_ratio"));
    scene_warn_without(loader->reader, entry, &params, "drag", IO_NAMES("wind"));
    def.bindings = params.bindings;
    def.binding_count = params.binding_count;
    scene_read_inertia(loader, entry, root, &def.inertia);
    scene_read_layers(loader->reader, entry, &def.collides_with);
    def.colliders = scene_read_collider_list(loader, entry, &def.collider_count);
    return def;
}

// A skeleton that hangs from the world or from its anchor is itself the character, if it is one
// tree.
static void choose_root(const scene_skeleton *skeleton, sup_chain_def *def) {
    for (uint32_t j = 1; j < skeleton->joint_count; j++)
        if (skeleton->parents[j] == IO_NONE)
            return;
    if (!def->inertia.root.id && (!def->node.id || def->node.id == def->inertia.anchor.id))
        def->inertia.root = def->joints[0];
}

static bool create(scene_loader *loader, const scene_value *entry, const scene_skeleton *skeleton,
                   sup_chain_def *def, io_scene_chain chain) {
    io_scene *scene = loader->scene;
    sup_node *nodes = IO_ARENA_NEW(&loader->reader->arena, sup_node, skeleton->joint_count);
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        nodes[j] = scene->nodes[skeleton->nodes[j]];
    def->joints = nodes;
    if (skeleton->base != IO_NONE)
        def->node = scene->nodes[skeleton->base];
    choose_root(skeleton, def);
    sup_error error;
    if (sup_chain_create(scene->world, def, &chain.handle, &error) != SUP_OK)
        return SCENE_FAIL(loader->reader, entry, "%s", error.message);
    scene_record(loader, SUP_RECORD_CHAIN, def, chain.handle.id);
    chain.place = scene_place(loader->reader, &scene->stage.arena, entry);
    *IO_APPEND(scene->chains, scene->chain_count) = chain;
    return true;
}

bool scene_add_chain(scene_loader *loader, const scene_value *entry, const char *default_name,
                     const scene_skeleton *skeleton, const sup_chain_asset_def *asset) {
    size_t errors = loader->reader->error_count;
    scene_joint_list listed = list_joints(loader, skeleton, asset);
    uint32_t *nodes = IO_ARENA_NEW(&loader->scene->stage.arena, uint32_t, listed.count);
    for (uint32_t i = 0; i < listed.count; i++)
        nodes[i] = skeleton->nodes[listed.joints[i]];
    if (listed.count == 0)
        return SCENE_FAIL(loader->reader, entry, "has no bone to swing");
    io_scene_chain chain = {.owner = loader->nodes[nodes[0]].owner,
                            .joints = nodes,
                            .joint_count = listed.count,
                            .colliders = stage_colliders(loader, skeleton, asset),
                            .collider_count = asset->vrm_collider_count};
    if (claim_joints(loader, entry, &chain))
        chain.name = read_name(loader, entry, default_name);
    sup_chain_def def = read_def(loader, entry, &listed, nodes[0]);
    refuse_own_anchor(loader, entry);
    if (loader->reader->error_count > errors)
        return false;
    if (asset->root_count > 0) // VRM spring bones meet only their own colliders
        scene_warn_of_own_skins(loader, entry, &def);
    scene_review_chain_lengths(loader, entry, skeleton->base);
    sup_chain_asset_def whole = *asset;
    whole.joint_count = skeleton->joint_count;
    whole.parents = skeleton->parents;
    whole.rest = skeleton->rest;
    def.asset = scene_chain_asset(loader, entry, &whole);
    return def.asset && create(loader, entry, skeleton, &def, chain);
}

static void read_chain(scene_loader *loader, const scene_value *entry) {
    scene_reader *reader = loader->reader;
    if (!scene_check_param_keys(reader, entry, "chain"))
        return;
    bool is_vrm = false;
    const scene_value *vrm = scene_member(entry, "vrm");
    if (vrm && !scene_bool(reader, vrm, &is_vrm))
        return;
    if (is_vrm) {
        scene_read_spring_bones(loader, entry);
        return;
    }
    sup_chain_asset_def asset = sup_chain_asset_def_default();
    scene_read_params(reader, entry, &(scene_def){.kind = SUP_DEF_CHAIN_ASSET, .fields = &asset});
    if (asset.links == SUP_LINKS_NONE)
        scene_warn_of_idle(reader, entry, IO_NAMES("link_stretch"), "there are no \"links\"");
    scene_skeleton skeleton;
    if (scene_read_roots(loader, entry, &skeleton, &asset))
        scene_add_chain(loader, entry, scene_node_name(loader, skeleton.nodes[asset.roots[0]]),
                        &skeleton, &asset);
    else
        read_def(loader, entry, NULL, IO_NONE); // for its errors
}

void scene_read_chains(scene_loader *loader) {
    const scene_value *list = scene_member(loader->root, "chains");
    for (uint32_t i = 0, count = scene_list(loader->reader, list); i < count; i++)
        read_chain(loader, &list->items[i]);
}

void io_scene_check_chains(const io_scene *scene, const io_log *log) {
    for (uint32_t i = 0; i < scene->chain_count; i++) {
        sup_chain_stats stats = {.size = sizeof stats};
        sup_chain_get_stats(scene->world, scene->chains[i].handle, &stats, NULL);
        if (stats.dropped_colliders > 0)
            io_say(log, IO_WARNING,
                   "%s: more colliders came near than it has room for, so it may pass through "
                   "some; list those that matter in \"colliders\"",
                   scene->chains[i].place);
    }
}
