// Whatever a game does to a character's scale and place by jumps, what is at rest on it stays so.
#include "rig.h"

enum { JOINTS = 3, UPDATES = 12 };

typedef struct figure {
    rig cloth;
    sup_node nodes[2]; // the second is a child of the first, and has the objects
    sup_transform set[2];
    sup_chain_asset *skeleton;
    sup_chain chain;
    sup_jiggle jiggle;
} figure;

static bool chance(uint64_t *seed, double share) {
    return random_between(seed, 0, 1) < share;
}

static sup_vec3 any_vector(uint64_t *seed, double most) {
    float parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = (float)random_between(seed, -most, most);
    return v3_load(parts);
}

static sup_vec3 any_scale(uint64_t *seed) {
    sup_vec3 scale = v3_all((float)random_between(seed, 0.5, 2));
    scale.x *= chance(seed, 0.2) ? -1.0F : 1.0F;
    return scale;
}

static void vary_inertia(sup_inertia *inertia, uint64_t seed) {
    inertia->teleport = (sup_teleport)random_between(&seed, 0, 2.999);
    inertia->world = chance(&seed, 0.5) ? 1 : 0.5F;
    inertia->local = chance(&seed, 0.5) ? 1 : 0.5F;
}

// A clip may give a node another scale than it was made with.
static void add_nodes(figure *f, uint64_t *seed) {
    for (int n = 0; n < 2; n++) {
        sup_node_def def = sup_node_def_default();
        def.parent = n ? f->nodes[0] : def.parent;
        def.transform = f->set[n] = sup_transform_at(0, n, 0.3 * n);
        assert_ok(sup_node_create, f->cloth.world, &def, &f->nodes[n]);
    }
    if (!chance(seed, 0.2))
        return;
    sup_vec3 scale = any_scale(seed);
    sup_clip_def clip = sup_clip_def_default();
    clip.channels = &(sup_channel){f->nodes[0], SUP_PROPERTY_SCALE,
                                   .keys = {1, &(float){0}, .values = &scale.x}};
    clip.channel_count = 1;
    assert_ok(sup_clip_create, f->cloth.world, &clip, &(sup_clip){0});
}

static void add_objects(figure *f, uint64_t seed) {
    static const uint32_t parents[JOINTS] = {SUP_NO_JOINT, 0, 1}, root = 0;
    sup_world *world = f->cloth.world;
    f->cloth.def.node = f->nodes[1];
    f->cloth.def.pin = &first_row;
    vary_inertia(&f->cloth.def.inertia, seed);
    rig_start(&f->cloth);

    sup_chain_asset_def recipe = sup_chain_asset_def_default();
    recipe.joint_count = JOINTS;
    recipe.parents = parents;
    recipe.rest = (sup_transform[JOINTS]){sup_transform_identity(), sup_transform_at(0.2, 0, 0),
                                          sup_transform_at(0.2, 0, 0.1)};
    recipe.roots = &root;
    recipe.root_count = 1;
    assert_ok(sup_chain_asset_cook, &recipe, &f->skeleton);
    sup_chain_def chain = sup_chain_def_default();
    chain.asset = f->skeleton;
    chain.node = f->nodes[1];
    chain.inertia = f->cloth.def.inertia;
    assert_ok(sup_chain_create, world, &chain, &f->chain);

    sup_jiggle_def jiggle = sup_jiggle_def_default();
    jiggle.mesh = &f->cloth.mesh.view;
    jiggle.node = f->nodes[1];
    jiggle.inertia = f->cloth.def.inertia;
    assert_ok(sup_jiggle_create, world, &jiggle, &f->jiggle);
}

static void jump(figure *f, uint64_t *seed) {
    int n = chance(seed, 0.3);
    sup_transform *set = &f->set[n];
    bool teleports = chance(seed, 0.5);
    if (!teleports || chance(seed, 0.5))
        set->scale = any_scale(seed);
    if (teleports) {
        set->position = dv3_offset((sup_dvec3){0, 0, 0}, any_vector(seed, 3));
        set->rotation = sup_quat_from_euler(any_vector(seed, 180));
        assert_ok(sup_node_teleport, f->cloth.world, f->nodes[n], set);
    } else {
        assert_ok(sup_node_set_transform, f->cloth.world, f->nodes[n], set);
    }
    if (!chance(seed, 0.2))
        return;
    assert_ok(sup_soft_body_reset, f->cloth.world, f->cloth.body);
    assert_ok(sup_chain_reset, f->cloth.world, f->chain);
    assert_ok(sup_jiggle_reset, f->cloth.world, f->jiggle);
}

// Null if all are still.
static const char *what_stirs(const figure *f) {
    sup_jiggle_stats stats = {.size = sizeof stats};
    sup_quat rotations[JOINTS];
    assert_ok(sup_jiggle_get_stats, f->cloth.world, f->jiggle, &stats);
    assert_ok(sup_chain_read, f->cloth.world, f->chain, (sup_buffer){&rotations->x, 0});
    if (!(stats.largest_offset < 1e-3))
        return "jiggle";
    if (!(v3_length(v3(rotations->x, rotations->y, rotations->z)) < 1e-3))
        return "chain";
    return rig_speed(&f->cloth) < 0.01 ? NULL : "cloth";
}

TEST(no_mixture_of_resizes_teleports_and_resets_gives_a_kick) {
    for (int trial = 0; trial < 500; trial++) {
        uint64_t seed = 77 * (uint64_t)trial + 1;
        figure f = {.cloth = rig_make(grid_mesh(3, 3, 0.4F, 0.4F), SUP_MATERIAL_COTTON)};
        rig_set_gravity(&f.cloth, 0, 0, 0);
        add_nodes(&f, &seed);
        add_objects(&f, seed);
        for (int update = 0; update < UPDATES; update++) {
            // Between steps a resize is still under way, and must end before the next jump.
            bool is_on_steps = trial % 2;
            if (!is_on_steps && update % 4 == 1)
                jump(&f, &seed);
            while (is_on_steps && chance(&seed, 0.5))
                jump(&f, &seed);
            double steps = random_between(&seed, 0.4, 2.5);
            steps = is_on_steps ? ceil(steps) : steps;
            assert_ok(sup_world_step, f.cloth.world, steps * STEP);
            if (what_stirs(&f))
                fail_msg("in trial %d, update %d kicked the %s", trial, update, what_stirs(&f));
        }
        rig_free(&f.cloth);
        sup_chain_asset_destroy(f.skeleton);
    }
}

// The pull gives the piece more inertia, which is no energy of its own.
TEST(a_pinned_piece_that_a_teleport_leaves_taut_gains_no_speed) {
    rig cloth = rig_make(grid_mesh(8, 8, 1, 1), SUP_MATERIAL_COTTON);
    rig crate = rig_make_rigid(cube_mesh(0.3F));
    rig_join(&crate, &cloth);
    cloth.def.pin = &first_row;
    crate.def.pin = VERTICES(0, 1);
    crate.def.transform = sup_transform_at(0.5, 0, 1.2);
    crate.def.mass = 1;
    rig_start(&cloth);
    rig_start(&crate);
    sup_connector_def tie = sup_connector_def_default();
    tie.body = cloth.body;
    tie.vertices = VERTICES(60);
    tie.to.body = crate.body;
    assert_ok(sup_connector_create, cloth.world, &tie, &(sup_connector){0});
    rig_run(&cloth, 2);
    sup_transform far = sup_transform_at(1.5, 0.5, 1);
    assert_ok(sup_soft_body_teleport, cloth.world, cloth.body, &far);
    for (int step = 0; step < 180; step++) {
        rig_update(&cloth, STEP);
        assert_below(rig_speed(&crate), 4); // twice that at which the gap closes
    }
    rig_free(&cloth);
    rig_free(&crate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_mixture_of_resizes_teleports_and_resets_gives_a_kick),
        cmocka_unit_test(a_pinned_piece_that_a_teleport_leaves_taut_gains_no_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
