#include "io/scene/chain_assets.h"

#include <stdlib.h>
#include <string.h>

// The bytes that say what a def holds. Unequal padding can only keep equal assets apart.
typedef struct contents {
    char *bytes;
    size_t size, room;
} contents;

static void add(contents *c, const void *items, size_t count, size_t size) {
    size_t bytes = count * size;
    if (!c->bytes || c->size + sizeof bytes + bytes > c->room) {
        c->room = 2 * (c->size + sizeof bytes + bytes);
        c->bytes = io_resize(c->bytes, c->room, 1);
    }
    memcpy(c->bytes + c->size, &bytes, sizeof bytes);
    if (bytes > 0)
        memcpy(c->bytes + c->size + sizeof bytes, items, bytes);
    c->size += sizeof bytes + bytes;
}

static contents spell_out(const sup_chain_asset_def *def) {
    contents c = {0};
    add(&c, def->parents, def->joint_count, sizeof *def->parents);
    for (const sup_transform *rest = def->rest; rest < def->rest + def->joint_count; rest++)
        add(&c, rest, 1, offsetof(sup_transform, scale) + sizeof rest->scale);
    add(&c, def->roots, def->root_count, sizeof *def->roots);
    add(&c, &def->tail, 1, sizeof def->tail);
    add(&c, &def->links, 1, sizeof def->links);
    add(&c, def->vrm_colliders, def->vrm_collider_count, sizeof *def->vrm_colliders);
    for (uint32_t i = 0; i < def->vrm_joint_count; i++) {
        sup_vrm_joint joint;
        memcpy(&joint, &def->vrm_joints[i], sizeof joint);
        add(&c, joint.colliders, joint.collider_count, sizeof *joint.colliders);
        joint.colliders = NULL;
        add(&c, &joint, 1, sizeof joint);
    }
    return c;
}

const sup_chain_asset *scene_chain_asset(scene_loader *loader, const scene_value *value,
                                         const sup_chain_asset_def *def) {
    io_scene *scene = loader->scene;
    contents key = spell_out(def);
    const json_t *known = json_object_getn(loader->chain_asset_indices, key.bytes, key.size);
    sup_chain_asset *cooked = known ? scene->chain_assets[json_integer_value(known)].cooked : NULL;
    sup_error error;
    if (!cooked && sup_chain_asset_cook(def, &cooked, &error) != SUP_OK) {
        scene_error(loader->reader, value, "%s", error.message);
    } else if (!known) {
        scene_record(loader, SUP_RECORD_CHAIN_ASSET, def, (uintptr_t)cooked);
        json_object_setn_new_nocheck(loader->chain_asset_indices, key.bytes, key.size,
                                     json_integer(scene->chain_asset_count));
        IO_APPEND(scene->chain_assets, scene->chain_asset_count)->cooked = cooked;
    }
    free(key.bytes);
    return cooked;
}
