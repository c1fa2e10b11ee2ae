#include "world/defs.h"

#include "chain/chain.h"
#include "collide/collider.h"
#include "cook/capsules/skeleton.h"
#include "cook/chain/draft.h"
#include "cook/cook.h"
#include "cook/texture/layout.h"
#include "deform/deformer.h"
#include "jiggle/jiggle.h"
#include "particles/params.h"
#include "pose/path.h"
#include "soft/params.h"
#include "world/host.h"
#include "world/world.h"
#include <string.h>
#include <supple/supple.h>

static const sup_def_table scene_instance_table = {
    .name = "sup_scene_instance_def",
    .size = sizeof(sup_scene_instance_def),
    .first_size = SUP_SIZE_THROUGH(sup_scene_instance_def, node)};

const sup_def_table *sup_def_table_of(sup_def_kind kind) {
    static const sup_def_table *const tables[] = {
        &sup_world_table,     &sup_node_table,           &sup_clip_table,
        &sup_path_table,      &sup_collider_table,       &sup_soft_body_table,
        &sup_skin_table,      &sup_capsule_fit_table,    &sup_soft_asset_table,
        &sup_connector_table, &sup_grab_table,           &sup_force_field_table,
        &sup_ray_table,       &sup_chain_table,          &sup_chain_asset_table,
        &sup_jiggle_table,    &sup_deformer_table,       &sup_texture_layout_table,
        &sup_emitter_table,   &sup_particle_query_table, &scene_instance_table};
    return (size_t)kind < sizeof tables / sizeof(void *) ? tables[kind] : NULL;
}

const sup_param *sup_param_at(sup_def_kind kind, uint32_t index) {
    const sup_def_table *table = sup_def_table_of(kind);
    return table && index < table->count ? &table->rows[index] : NULL;
}

const sup_param *sup_param_find(sup_def_kind kind, const char *name) {
    const sup_def_table *table = sup_def_table_of(kind);
    return table ? sup_def_find(table, name) : NULL;
}

void sup_def_init(sup_def_kind kind, void *def, size_t size) {
    union {
        uint32_t size;
        sup_world_def world;
        sup_node_def node;
        sup_clip_def clip;
        sup_path_def path;
        sup_collider_def collider;
        sup_soft_body_def soft_body;
        sup_skin_def skin;
        sup_capsule_fit_def capsule_fit;
        sup_soft_asset_def soft_asset;
        sup_connector_def connector;
        sup_grab_def grab;
        sup_force_field_def force_field;
        sup_ray_def ray;
        sup_chain_def chain;
        sup_chain_asset_def chain_asset;
        sup_jiggle_def jiggle;
        sup_deformer_def deformer;
        sup_texture_layout_def texture_layout;
        sup_emitter_def emitter;
        sup_particle_query particle_query;
        sup_scene_instance_def scene_instance;
    } whole;
    const sup_def_table *table = sup_def_table_of(kind);
    if (!def)
        return;
    memset(def, 0, size);
    if (!table)
        return;
    sup_def_fill(table, &whole);
    whole.size = (uint32_t)size;
    memcpy(def, &whole, size < table->size ? size : table->size);
}
