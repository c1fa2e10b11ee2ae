// Splits the mesh that is drawn as the one that is simulated has split.
#include "core/hash.h"
#include "soft/tear/cells.h"

// The vertex that a corner of the drawn mesh now lies on.
static uint32_t vertex_under(const sup_live_body *body, uint32_t corner) {
    const sup_tearing *t = body->tearing;
    uint32_t cell = t->cell_of_drawn[corner / (t->asset.is_lines ? 2 : 3)];
    uint32_t copy = copy_in(t, cell, body->whole->vertex_of_input[body->whole->indices[corner]]);
    return copy != SUP_NONE ? copy : t->asset.vertex_of_input[t->asset.indices[corner]];
}

// `chain` leads from an output to those that have just split from it.
static uint32_t output_on(const sup_live_body *body, uint32_t output, uint32_t vertex) {
    sup_tearing *t = body->tearing;
    sup_soft_asset *asset = &t->asset;
    uint32_t last = output;
    for (uint32_t next = output; next != SUP_NONE; last = next, next = t->chain[next])
        if (asset->vertex_of_input[next] == vertex)
            return next;
    uint32_t added = t->chain[last] = asset->output_count++;
    t->chain[added] = SUP_NONE;
    t->split_from[added - body->whole->output_count] = output;
    asset->vertex_of_input[added] = vertex;
    return added;
}

static void split_outputs(const sup_live_body *body) {
    sup_tearing *t = body->tearing;
    sup_soft_asset *asset = &t->asset;
    uint32_t *is_placed = t->chain_key;
    for (uint32_t i = 0; i < asset->output_count; i++) {
        t->chain[i] = SUP_NONE;
        is_placed[i] = false;
    }
    for (uint32_t c = 0; c < asset->index_count; c++)
        is_placed[asset->indices[c]] |=
            vertex_under(body, c) == asset->vertex_of_input[asset->indices[c]];
    for (uint32_t c = 0; c < asset->index_count; c++) {
        uint32_t output = asset->indices[c], vertex = vertex_under(body, c);
        if (!is_placed[output]) // all of its corners have left, and it goes with them
            asset->vertex_of_input[output] = vertex;
        is_placed[output] = true;
        asset->indices[c] = output_on(body, output, vertex);
    }
}

// `chain` leads from a group to those that shade the same way on other copies of its vertex.
static uint32_t group_on(const sup_live_body *body, uint32_t group, uint32_t vertex) {
    sup_tearing *t = body->tearing;
    uint32_t last = group;
    if (vertex < body->whole->vertex_count || vertex == SUP_NONE)
        return group;
    for (uint32_t next = t->chain[group]; next != SUP_NONE; last = next, next = t->chain[next])
        if (t->chain_key[next] == vertex)
            return next;
    if (t->asset.group_count == body->room.groups)
        return group;
    uint32_t added = t->chain[last] = t->asset.group_count++;
    t->chain[added] = SUP_NONE;
    t->chain_key[added] = vertex;
    return added;
}

static void split_groups(const sup_live_body *body) {
    const sup_soft_asset *whole = body->whole;
    sup_tearing *t = body->tearing;
    sup_soft_asset *asset = &t->asset;
    asset->group_count = whole->group_count;
    for (uint32_t g = 0; g < whole->group_count; g++)
        t->chain[g] = SUP_NONE;
    for (uint32_t i = 0; i < asset->output_count; i++) {
        uint32_t input = i;
        while (input >= whole->output_count)
            input = t->split_from[input - whole->output_count];
        asset->group_of_input[i] =
            group_on(body, whole->group_of_input[input], asset->vertex_of_input[i]);
    }
    for (uint32_t s = 0; s < whole->shaded_count; s++) {
        for (int k = 0; k < 3; k++) {
            uint32_t original = whole->shaded[s].corners[k];
            uint32_t copy = copy_in(t, t->cell_of_shaded[s], original);
            asset->shaded[s].corners[k] = copy != SUP_NONE ? copy : original;
            asset->shaded[s].groups[k] = group_on(body, whole->shaded[s].groups[k], copy);
        }
    }
}

void sup_tear_redraw(sup_live_body *body) {
    sup_tearing *t = body->tearing;
    uint64_t hash = sup_hash_bytes(t->version, t->cells, t->cell_count * sizeof *t->cells);
    t->version = (uint32_t)(sup_hash_bytes(hash, body->cut, t->asset.edge_count) >> 33) | 1;
    if (body->asset->is_clones)
        return;
    split_outputs(body);
    if (!body->asset->is_lines)
        split_groups(body);
}
