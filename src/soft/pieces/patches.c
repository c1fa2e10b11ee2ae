// Gathers points of contact by their normals, and keeps the few that bear the hull.
#include "soft/pieces/obstacles.h"

#define SAME_NORMAL 0.9999F // a cosine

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

void sup_patches_finish(sup_patches *all, const sup_passage *passage) {
    for (sup_patch *patch = all->each; patch < all->each + all->count; patch++) {
        uint32_t chosen[4];
        keep_only(patch, chosen,
                  sup_choose_points(patch->normal, patch->on_hull, patch->gaps, patch->count,
                                    passage->hull.hull->reach, chosen));
    }
}
