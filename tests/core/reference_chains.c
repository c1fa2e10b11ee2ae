#include "reference_chains.h"

enum { ROOTS = 19 }; // over a bundle, and an odd loop

// Each root has two joints below it. The last few lengthen some strands, and branch from others.
static void lay_skeleton(uint32_t *parents, sup_transform *rest, uint32_t *roots) {
    for (uint32_t j = 0; j < REFERENCE_JOINTS; j++) {
        uint32_t strand = j / 3;
        double around = 360.0 * strand / ROOTS;
        bool is_root = j % 3 == 0 && strand < ROOTS;
        parents[j] = is_root ? SUP_NO_JOINT : strand < ROOTS ? j - 1 : 4 * (j - 3 * ROOTS) + 1;
        rest[j] = is_root ? sup_transform_at(0.45 * sup_sin_degrees(around), 0,
                                             0.45 * sup_cos_degrees(around))
                          : sup_transform_at(0, -0.2 - 0.002 * j, 0.03);
        rest[j].rotation = sup_quat_from_euler((sup_vec3){0, is_root ? (float)around : 5, 0});
        if (is_root)
            roots[strand] = j;
    }
}

static sup_status cook_springs(sup_chain_asset_def def, sup_chain_asset **asset) {
    static const uint32_t listed[] = {0, 1, 2, 0};
    sup_vrm_joint springs[REFERENCE_JOINTS - 1];
    for (uint32_t j = 1; j < REFERENCE_JOINTS; j++)
        springs[j - 1] = (sup_vrm_joint){j,
                                         {0, -0.2F, 0.03F},
                                         1,
                                         0.3F,
                                         {0, -1, 0},
                                         0.3F,
                                         0.02F,
                                         j % 2 ? 0 : SUP_NO_JOINT,
                                         3,
                                         listed + j % 2,
                                         (sup_vrm_limit)(j % 4),
                                         30,
                                         .limit_yaw = 10};
    def.vrm_joints = springs;
    def.vrm_joint_count = REFERENCE_JOINTS - 1;
    def.vrm_colliders = (sup_vrm_collider[]){
        {SUP_VRM_SPHERE, 0, {0, -0.4F, -0.45F}, .radius = 0.9F, .inside = true},
        {SUP_VRM_CAPSULE, 0, {-1, -0.3F, 0}, {1, -0.3F, 0}, .radius = 0.1F},
        {SUP_VRM_PLANE, 0, {0, -0.7F, 0}, .normal = {0, 1, 0}}};
    def.vrm_collider_count = 3;
    return sup_chain_asset_cook(&def, asset, NULL);
}

int reference_chains_add(sup_world *world, sup_node root, sup_chain_asset *assets[2],
                         sup_chain chains[2]) {
    uint32_t parents[REFERENCE_JOINTS], roots[ROOTS];
    sup_transform rest[REFERENCE_JOINTS];
    lay_skeleton(parents, rest, roots);
    sup_chain_asset_def recipe = sup_chain_asset_def_default();
    recipe.joint_count = REFERENCE_JOINTS;
    recipe.parents = parents;
    recipe.rest = rest;
    int failures = cook_springs(recipe, &assets[1]) != SUP_OK;
    recipe.roots = roots;
    recipe.root_count = ROOTS;
    recipe.tail = 0.25F;
    recipe.links = SUP_LINKS_LOOP;
    failures += sup_chain_asset_cook(&recipe, &assets[0], NULL) != SUP_OK;
    for (int i = 0; i < 2; i++) {
        sup_chain_def def = sup_chain_def_default();
        def.asset = assets[i];
        def.node = def.inertia.root = root;
        def.inertia.world = def.inertia.local_depth = def.weight = 0.8F;
        def.inertia.centrifugal = 0.5F;
        def.inertia.particle_speed_limit = 3;
        def.substeps = i ? 0 : 3;
        def.bindings = &(sup_binding){
            "angle_limit", .from.constant = {20}, .to.constant = {90},
            .map = &(sup_map){SUP_MAP_DEPTH, .count = 2, .curve = (float[]){0, 0, 1, 1}}};
        def.binding_count = i == 0;
        failures += sup_chain_create(world, &def, &chains[i], NULL) != SUP_OK;
    }
    return failures;
}
