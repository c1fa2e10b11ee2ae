// Gathers points of contact by their normals, and keeps the few that bear the hull.
#include "soft/pieces/obstacles.h"

#define SAME_NORMAL 0.9999F // a cosine
#define STEEP 0.1F          // a sine

static void keep_only(sup_patch *patch, const uint32_t *chosen, uint32_t count) {
    sup_vec3 on_hull[SUP_PATCH_ROOM], carried[SUP_PATCH_ROOM];
    float gaps[SUP_PATCH_ROOM];
    for (uint32_t i = 0; i < count; i++) {
        on_hull[i] = patch->on_hull[chosen[i]];
        carried[i] = patch->carried[chosen[i]];
        gaps[i] = patch->gaps[chosen[i]];
    }
    for (uint32_t i = 0; i < count; i++) {
        patch->on_hull[i] = on_hull[i];
        patch->carried[i] = carried[i];
        patch->gaps[i] = gaps[i];
    }
    patch->count = count;
}

// Down to the deepest point, and the outermost in eight directions.
static void thin_out(sup_patch *patch) {
    static const float ways[9][2] = {{0, 0},  {1, 0},   {1, 1},  {0, 1}, {-1, 1},
                                     {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    sup_vec3 u = v3_across(patch->normal), v = v3_cross(patch->normal, u);
    uint32_t chosen[9] = {0};
    for (int k = 0; k < 9; k++) {
        sup_vec3 way = v3_add_scaled(v3_scale(u, ways[k][0]), v, ways[k][1]);
        float most = -INFINITY;
        for (uint32_t i = 0; i < patch->count; i++) {
            float score =
                v3_dot(v3_sub(patch->on_hull[i], patch->on_hull[0]), way) - patch->gaps[i];
            chosen[k] = score > most ? i : chosen[k];
            most = max_f(score, most);
        }
    }
    keep_only(patch, chosen, 9);
}

static sup_patch *patch_for(sup_patches *all, sup_vec3 normal, float outlook) {
    sup_patch *shallowest = all->each;
    for (sup_patch *patch = all->each; patch < all->each + all->count; patch++) {
        if (v3_dot(patch->normal, normal) > SAME_NORMAL)
            return patch;
        shallowest = patch->outlook > shallowest->outlook ? patch : shallowest;
    }
    if (all->count == SUP_MAX_PATCHES && shallowest->outlook <= outlook)
        return NULL;
    sup_patch *patch = all->count < SUP_MAX_PATCHES ? &all->each[all->count++] : shallowest;
    patch->normal = normal;
    patch->count = 0;
    patch->outlook = INFINITY;
    return patch;
}

void sup_patches_add(sup_patches *all, const sup_passage *passage, sup_vec3 normal,
                     sup_vec3 on_hull, float gap, sup_vec3 carried) {
    float outlook = gap + min_f(v3_dot(v3_sub(passage->travel, carried), normal), 0);
    sup_patch *patch = outlook <= passage->spare ? patch_for(all, normal, outlook) : NULL;
    if (!patch)
        return;
    if (patch->count == SUP_PATCH_ROOM)
        thin_out(patch);
    patch->outlook = min_f(outlook, patch->outlook);
    patch->on_hull[patch->count] = on_hull;
    patch->carried[patch->count] = carried;
    patch->gaps[patch->count++] = gap;
}

static uint32_t deepest_of(const sup_patch *patch) {
    uint32_t deepest = 0;
    for (uint32_t i = 1; i < patch->count; i++)
        deepest = patch->gaps[i] < patch->gaps[deepest] ? i : deepest;
    return deepest;
}

static void keep_from(sup_patch *patch, uint32_t first, float *loads) {
    if (patch->count <= 4)
        return;
    uint32_t chosen[4] = {first};
    float apart[SUP_PATCH_ROOM];
    for (int k = 1; k < 4; k++) {
        uint32_t best = 0;
        loads[chosen[k - 1]] = -1;
        for (uint32_t i = 0; i < patch->count; i++) {
            float distance = v3_distance(patch->on_hull[i], patch->on_hull[chosen[k - 1]]);
            apart[i] = k > 1 ? min_f(distance, apart[i]) : distance;
            if (loads[i] > loads[best] || (loads[i] == loads[best] && apart[i] > apart[best]))
                best = i;
        }
        chosen[k] = best;
    }
    keep_only(patch, chosen, 4);
}

// Points about level with the deepest meet first, and those that rise steeply from it get what
// room is left.
static void finish(sup_patch *patch, float size) {
    uint32_t deepest = deepest_of(patch), count = 0, level[SUP_PATCH_ROOM], chosen[4];
    sup_vec3 points[SUP_PATCH_ROOM] = {0};
    float gaps[SUP_PATCH_ROOM] = {0}, loads[SUP_PATCH_ROOM] = {0};
    for (uint32_t i = 0; i < patch->count; i++) {
        if (patch->gaps[i] - patch->gaps[deepest] >
            STEEP * v3_distance(patch->on_hull[i], patch->on_hull[deepest]))
            continue;
        points[count] = patch->on_hull[i];
        gaps[count] = patch->gaps[i];
        level[count++] = i;
    }
    bool are_all_level = count == patch->count;
    count = sup_choose_points(patch->normal, points, gaps, count, size, chosen);
    for (uint32_t i = 0; i < count; i++) {
        chosen[i] = level[chosen[i]];
        loads[chosen[i]] = 1;
    }
    if (are_all_level || count == 4)
        keep_only(patch, chosen, count);
    else
        keep_from(patch, chosen[0], loads);
}

void sup_patches_finish(sup_patches *all, const sup_passage *passage) {
    for (sup_patch *patch = all->each; patch < all->each + all->count; patch++)
        finish(patch, passage->hull.hull->reach);
}

void sup_patch_of(const sup_manifold *met, sup_patch *patch) {
    patch->normal = met->normal;
    patch->count = met->count;
    for (uint32_t i = 0; i < met->count; i++) {
        patch->on_hull[i] = met->on_a[i];
        patch->gaps[i] = manifold_gap(met, i);
        patch->carried[i] = v3(0, 0, 0);
    }
}

void sup_patch_keep_loaded(sup_patch *patch, float *loads) {
    keep_from(patch, deepest_of(patch), loads);
}
