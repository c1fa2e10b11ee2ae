#include "tassel.h"

#include <stdlib.h>

tassel *tassel_make(void) {
    tassel *t = calloc(1, sizeof *t);
    t->rider = rider_with_rope(); // whose rope is never started
    t->world = t->rider.rig.world;
    t->recipe = sup_chain_asset_def_default();
    t->recipe.parents = t->parents;
    t->recipe.rest = t->rest;
    t->recipe.roots = t->roots;
    t->def = sup_chain_def_default();
    t->def.node = t->rider.nodes[BONE];
    t->def.inertia.root = t->rider.nodes[ROOT];
    return t;
}

void tassel_free(tassel *t) {
    rig_free(&t->rider.rig);
    sup_chain_asset_destroy(t->asset);
    free(t);
}

uint32_t tassel_add(tassel *t, sup_vec3 head, sup_vec3 bone, uint32_t bones) {
    uint32_t root = t->roots[t->recipe.root_count++] = t->recipe.joint_count;
    assert_true(root + bones < TASSEL_JOINTS);
    for (uint32_t j = root; j <= root + bones; j++) {
        sup_vec3 place = j == root ? head : bone;
        t->parents[j] = j == root ? SUP_NO_JOINT : j - 1;
        t->rest[j] = sup_transform_at(place.x, place.y, place.z);
    }
    t->recipe.joint_count += bones + 1;
    return root;
}

tassel *tassel_of_five(void) {
    tassel *t = tassel_make();
    tassel_add(t, v3(0, 0, 0), v3(0, -0.1F, 0), 5);
    return t;
}

void tassel_loosen(tassel *t) {
    t->def.frequency = t->def.damping_ratio = t->def.drag = 0;
    t->def.gravity_scale = 1;
}

void tassel_start(tassel *t) {
    if (!t->asset)
        assert_ok(sup_chain_asset_cook, &t->recipe, &t->asset);
    t->def.asset = t->asset;
    assert_ok(sup_chain_create, t->world, &t->def, &t->chain);
    t->bone_count = tassel_stats(t).bones;
    t->link_count = tassel_stats(t).links;
    tassel_look(t);
    memcpy(t->first_tips, t->tips, sizeof t->tips);
}

void tassel_look(tassel *t) {
    sup_matrix bone, undo;
    assert_ok(sup_node_get_matrix, t->world, t->rider.nodes[BONE], &bone);
    assert_ok(sup_chain_read_bones, t->world, t->chain, t->bones, t->links);
    if (!sup_matrix_invert(&bone, &undo))
        return;
    for (uint32_t i = 0; i < t->bone_count; i++)
        t->tips[i] = matrix_direction(&undo, dv3_relative(t->bones[i].to, bone.origin));
}

void tassel_update(tassel *t, double dt) {
    rider_move(&t->rider, dt);
    tassel_look(t);
}

void tassel_run(tassel *t, double seconds) {
    for (long frame = lround(seconds / STEP); frame > 0; frame--)
        rider_move(&t->rider, STEP);
    tassel_look(t);
}

void tassel_set(tassel *t, const char *param, float value) {
    assert_ok(sup_chain_set, t->world, t->chain, param, value);
}

void tassel_set_gravity(tassel *t, sup_vec3 gravity) {
    rig_set_gravity(&t->rider.rig, gravity.x, gravity.y, gravity.z);
}

sup_chain_stats tassel_stats(const tassel *t) {
    sup_chain_stats stats = {.size = sizeof stats};
    assert_ok(sup_chain_get_stats, t->world, t->chain, &stats);
    return stats;
}

double tassel_degrees(const tassel *t, uint32_t bone) {
    sup_vec3 span = dv3_relative(t->bones[bone].to, t->bones[bone].from);
    return atan2(hypot((double)span.x, span.z), -span.y) * 180 / SUP_PI;
}

likeness tassels_compare(tassel *a, tassel *b, int frames, double dt) {
    likeness found = {0, 0};
    if (!a->chain.id)
        tassel_start(a);
    if (!b->chain.id)
        tassel_start(b);
    for (int frame = 0; frame < frames; frame++) {
        tassel_update(a, dt);
        tassel_update(b, dt);
        float gap = largest_gap(a->tips, b->tips, b->bone_count);
        found.gap = gap <= found.gap || isnan(found.gap) ? found.gap : gap;
        found.swing = max_f(found.swing, largest_gap(b->tips, b->first_tips, b->bone_count));
    }
    return found;
}
