// VRM spring bones against the specification's formulas.
#include "rig.h"
#include "vrm_reference.h"

#define STEPS 120
#define TOLERANCE 0.05 // degrees

typedef struct puppet {
    sup_world *world;
    sup_chain_asset *asset;
    sup_chain chain;
    sup_quat rotations[VRM_JOINTS]; // as last read
} puppet;

static sup_chain_asset *cook(const vrm_avatar *avatar) {
    sup_chain_asset_def def = sup_chain_asset_def_default();
    def.joint_count = VRM_JOINTS;
    def.parents = avatar->parents;
    def.rest = avatar->rest;
    def.vrm_joint_count = avatar->spring_count;
    def.vrm_joints = avatar->springs;
    def.vrm_collider_count = VRM_COLLIDERS;
    def.vrm_colliders = avatar->colliders;
    sup_chain_asset *asset;
    assert_ok(sup_chain_asset_cook, &def, &asset);
    return asset;
}

// With a key at every step of the reference.
static void animate(sup_world *world, const vrm_avatar *avatar, uint32_t joint, sup_node node) {
    float times[STEPS + 1];
    sup_vec3 positions[STEPS + 1];
    sup_quat rotations[STEPS + 1];
    for (uint32_t i = 0; i <= STEPS; i++) {
        sup_transform pose = vrm_animate(avatar, joint, i);
        times[i] = (float)(i * STEP);
        positions[i] = dv3_round(pose.position);
        rotations[i] = pose.rotation;
    }
    sup_clip_def def = sup_clip_def_default();
    def.channels = (sup_channel[]){{node,
                                    SUP_PROPERTY_POSITION,
                                    {.count = STEPS + 1, .times = times, .values = &positions->x}},
                                   {node,
                                    SUP_PROPERTY_ROTATION,
                                    {.count = STEPS + 1, .times = times, .values = &rotations->x}}};
    def.channel_count = 2;
    def.loop = false;
    assert_ok(sup_clip_create, world, &def, &(sup_clip){0});
}

// Clips move its body's nodes, unless the host is to pose it.
static puppet start(const vrm_avatar *avatar, sup_world_def world, sup_chain_def def,
                    bool has_clips) {
    puppet p = {.asset = cook(avatar)};
    assert_ok(sup_world_create, &world, &p.world);
    sup_node nodes[VRM_JOINTS] = {0};
    for (uint32_t j = 0; has_clips && j < VRM_JOINTS; j++) {
        sup_node_def node = sup_node_def_default();
        node.parent = j == VRM_HIPS ? (sup_node){0} : nodes[avatar->parents[j]];
        node.transform = avatar->rest[j];
        assert_ok(sup_node_create, p.world, &node, &nodes[j]);
        if (j < VRM_BODY)
            animate(p.world, avatar, j, nodes[j]);
    }
    def.asset = p.asset;
    def.joints = has_clips ? nodes : NULL;
    assert_ok(sup_chain_create, p.world, &def, &p.chain);
    return p;
}

static void set_pose(puppet *p, const vrm_avatar *avatar, uint32_t step) {
    sup_vec3 positions[VRM_JOINTS];
    sup_quat rotations[VRM_JOINTS];
    for (uint32_t j = 0; j < VRM_JOINTS; j++) {
        sup_transform pose = vrm_animate(avatar, j, step);
        positions[j] = dv3_round(pose.position);
        rotations[j] = pose.rotation;
    }
    assert_ok(sup_chain_set_pose, p->world, p->chain, (sup_array){.data = &positions->x},
              (sup_array){.data = &rotations->x}, (sup_array){0});
}

static void update(puppet *p, double dt) {
    assert_ok(sup_world_step, p->world, dt);
    assert_ok(sup_chain_read, p->world, p->chain, (sup_buffer){.data = &p->rotations->x});
}

static void finish(puppet *p) {
    sup_world_destroy(p->world);
    sup_chain_asset_destroy(p->asset);
}

// The largest of any joint; infinite for a NaN.
static double degrees_apart(const sup_quat *a, const sup_quat *b) {
    double most = 0;
    for (uint32_t j = 0; j < VRM_JOINTS; j++) {
        double degrees = v3_length(quat_turn_between(a[j], b[j])) * 180 / SUP_PI;
        most = isfinite(degrees + a[j].w) ? fmax(most, degrees) : INFINITY;
    }
    return most;
}

// Posed by clips and by the host.
static vrm_reference assert_follows_the_specification(const vrm_avatar *avatar) {
    puppet played = start(avatar, sup_world_def_default(), sup_chain_def_default(), true);
    puppet posed = start(avatar, sup_world_def_default(), sup_chain_def_default(), false);
    vrm_reference reference = vrm_reference_start(avatar);
    for (uint32_t step = 1; step <= STEPS; step++) {
        vrm_reference_step(&reference);
        set_pose(&posed, avatar, step);
        update(&posed, STEP);
        update(&played, STEP);
        assert_below(degrees_apart(posed.rotations, reference.locals), TOLERANCE);
        assert_below(degrees_apart(played.rotations, reference.locals), TOLERANCE);
    }
    finish(&played);
    finish(&posed);
    return reference;
}

// Springs list them in different orders, and some list few or none.
static void add_colliders(vrm_avatar *avatar) {
    static const uint32_t lists[] = {0, 1, 2, 3, 4, 3, 2, 1, 0};
    static const sup_vrm_collider colliders[VRM_COLLIDERS] = {
        {SUP_VRM_SPHERE, VRM_HEAD, {0, -0.02F, 0}, .radius = 0.19F},
        {SUP_VRM_CAPSULE, VRM_ARM, {-0.1F, -0.4F, 0}, {-0.1F, 0.1F, 0.02F}, .radius = 0.1F},
        {SUP_VRM_PLANE, VRM_HIPS, {0, 0, -0.22F}, .normal = {0, 0.6F, 0.8F}},
        {SUP_VRM_SPHERE, VRM_HIPS, {0, 0.15F, 0}, .radius = 0.42F, .inside = true},
        {SUP_VRM_CAPSULE, VRM_HIPS, {0, -0.5F, 0}, {0, 0.6F, 0}, .radius = 0.28F, .inside = true}};
    memcpy(avatar->colliders, colliders, sizeof colliders);
    for (uint32_t i = 0; i < avatar->spring_count; i++) {
        avatar->springs[i].colliders = lists + i / 4 % 5;
        avatar->springs[i].collider_count = i / 3 % 6;
    }
}

static void add_limits(vrm_avatar *avatar) {
    for (uint32_t i = 0; i < avatar->spring_count; i++) {
        sup_vrm_joint *spring = &avatar->springs[i];
        spring->limit = (sup_vrm_limit)(i % 4);
        spring->limit_angle = i % 7 == 0 ? 180 : (float)(5 + 2 * (i % 7));
        spring->limit_yaw = i % 9 == 0 ? 90 : (float)(2 + i % 9);
        if (i % 3 == 0)
            spring->limit_rotation = sup_quat_from_euler(v3(10, 7 * (float)i, -5));
        if (i % 5 == 0)
            spring->tail = v3(0, -0.08F, 0); // which the specification treats apart
    }
}

// Each chain has the world, the hips or the joint that it hangs from.
static void add_centers(vrm_avatar *avatar) {
    for (uint32_t i = 0; i < avatar->spring_count; i++) {
        uint32_t root = avatar->springs[i].joint;
        while (avatar->parents[root] >= VRM_BODY)
            root = avatar->parents[root];
        avatar->springs[i].center =
            (uint32_t[]){SUP_NO_JOINT, VRM_HIPS, avatar->parents[root]}[root % 3];
    }
}

static vrm_avatar with_everything(void) {
    vrm_avatar avatar = vrm_make_avatar(5);
    add_colliders(&avatar);
    add_limits(&avatar);
    add_centers(&avatar);
    return avatar;
}

TEST(free_joints_follow_the_specification) {
    vrm_avatar avatar = vrm_make_avatar(1);
    vrm_reference reference = assert_follows_the_specification(&avatar);
    sup_quat animated[VRM_JOINTS];
    for (uint32_t j = 0; j < VRM_JOINTS; j++)
        animated[j] = vrm_animate(&avatar, j, STEPS).rotation;
    assert_above(degrees_apart(reference.locals, animated), 10);
}

TEST(every_kind_of_collider_pushes_in_its_listed_order) {
    vrm_avatar avatar = vrm_make_avatar(2);
    add_colliders(&avatar);
    vrm_reference reference = assert_follows_the_specification(&avatar);
    for (uint32_t c = 0; c < VRM_COLLIDERS; c++)
        assert_above(reference.pushes[c], 50);
}

TEST(limits_follow_the_specification) {
    vrm_avatar avatar = vrm_make_avatar(3);
    add_limits(&avatar);
    assert_above(assert_follows_the_specification(&avatar).limited, 1000);
}

TEST(a_centre_takes_its_motion_out) {
    vrm_avatar avatar = vrm_make_avatar(4);
    add_centers(&avatar);
    assert_follows_the_specification(&avatar);
}

TEST(limits_act_again_after_each_push) {
    vrm_avatar avatar = with_everything();
    assert_follows_the_specification(&avatar);
}

// Degrees from the specification's motion, twice a second, where frames meet its ticks.
static double error_at_rates(const vrm_avatar *avatar, uint32_t fps, float step_rate) {
    sup_world_def world = sup_world_def_default();
    world.step_rate = step_rate;
    puppet p = start(avatar, world, sup_chain_def_default(), true);
    vrm_reference reference = vrm_reference_start(avatar);
    double most = 0;
    for (uint32_t frame = 1; frame <= 2 * fps; frame++) {
        update(&p, 1.0 / fps);
        while (reference.steps < 60 * frame / fps)
            vrm_reference_step(&reference);
        if (2 * frame % fps == 0)
            most = fmax(most, degrees_apart(p.rotations, reference.locals));
    }
    finish(&p);
    return most;
}

TEST(the_motion_is_the_same_at_any_frame_rate_and_any_multiple_of_60_steps) {
    vrm_avatar avatar = with_everything();
    static const uint32_t frame_rates[] = {24, 30, 50, 144};
    for (size_t i = 0; i < COUNT_OF(frame_rates); i++)
        assert_below(error_at_rates(&avatar, frame_rates[i], 60), TOLERANCE);
    assert_below(error_at_rates(&avatar, 60, 240), TOLERANCE);
    assert_below(error_at_rates(&avatar, 50, 120), TOLERANCE);
}

// A tick inside a step sees the skeleton on a straight line from the last tick to that step.
TEST(other_step_rates_come_close) {
    vrm_avatar avatar = with_everything();
    assert_below(error_at_rates(&avatar, 60, 30), 2);
    assert_below(error_at_rates(&avatar, 60, 50), 2);
    assert_below(error_at_rates(&avatar, 60, 90), 1);
    assert_below(error_at_rates(&avatar, 60, 144), 1);
}

TEST(weight_blends_toward_the_animation_and_leaves_the_motion_alone) {
    vrm_avatar avatar = with_everything();
    sup_chain_def def = sup_chain_def_default();
    def.weight = 0;
    puppet whole = start(&avatar, sup_world_def_default(), sup_chain_def_default(), true);
    puppet p = start(&avatar, sup_world_def_default(), def, true);
    sup_quat animated[VRM_JOINTS], halfway[VRM_JOINTS];
    for (uint32_t step = 1; step <= 40; step++) {
        if (step == 21)
            assert_ok(sup_chain_set, p.world, p.chain, "weight", 0.5F);
        update(&whole, STEP);
        update(&p, STEP);
        for (uint32_t j = 0; j < VRM_JOINTS; j++) {
            animated[j] = vrm_animate(&avatar, j, step).rotation;
            halfway[j] = sup_quat_slerp(animated[j], whole.rotations[j], 0.5F);
        }
        assert_below(degrees_apart(p.rotations, step < 21 ? animated : halfway), TOLERANCE);
    }
    assert_above(degrees_apart(halfway, animated), 10);
    finish(&whole);
    finish(&p);
}

// Gravity is straight down, so it has no heading.
static vrm_avatar upright(void) {
    vrm_avatar avatar = with_everything();
    for (uint32_t i = 0; i < avatar.spring_count; i++)
        avatar.springs[i].gravity_dir = v3(0, -1, 0);
    return avatar;
}

static sup_transform turned_at(double x, float heading) {
    sup_transform place = sup_transform_at(x, 0, 0);
    place.rotation = sup_quat_from_euler(v3(0, heading, 0));
    return place;
}

static sup_transform running(uint32_t step) {
    return turned_at(0.1 * step, 4 * (float)step);
}

static sup_transform jumping(uint32_t step) {
    return step < 30 ? sup_transform_identity() : turned_at(50, 120);
}

static sup_transform scaled(sup_vec3 scale) {
    sup_transform place = sup_transform_identity();
    place.scale = scale;
    return place;
}

static sup_transform giant(uint32_t step) {
    (void)step;
    return scaled(v3_all(3));
}

static sup_transform mirrored(uint32_t step) {
    (void)step;
    return scaled(v3(-1, 1, 1));
}

static sup_transform flipping(uint32_t step) {
    return scaled(v3(step / 20 % 2 ? -1 : 1, 1, 1));
}

static sup_transform shrinking(uint32_t step) {
    return scaled(v3_all(step < 30 ? 1 : 0.25F));
}

// The most degrees between an avatar that is placed so, and the specification's on the spot.
static double effect_of(sup_transform (*place)(uint32_t step), sup_inertia inertia) {
    vrm_avatar avatar = upright();
    sup_chain_def def = sup_chain_def_default();
    def.inertia = inertia;
    def.transform = place(0);
    puppet p = start(&avatar, sup_world_def_default(), def, false);
    vrm_reference reference = vrm_reference_start(&avatar);
    double most = 0;
    for (uint32_t step = 1; step <= 60; step++) {
        sup_transform now = place(step);
        assert_ok(sup_chain_set_transform, p.world, p.chain, &now);
        set_pose(&p, &avatar, step);
        update(&p, STEP);
        vrm_reference_step(&reference);
        most = fmax(most, degrees_apart(p.rotations, reference.locals));
    }
    finish(&p);
    return most;
}

TEST(without_world_inertia_a_run_is_not_felt) {
    sup_inertia inertia = sup_chain_def_default().inertia;
    assert_above(effect_of(running, inertia), 20);
    inertia.world = 0;
    assert_below(effect_of(running, inertia), TOLERANCE);
}

TEST(a_teleport_with_keep_is_not_felt) {
    sup_inertia inertia = sup_chain_def_default().inertia;
    inertia.teleport = SUP_TELEPORT_NONE;
    assert_above(effect_of(jumping, inertia), 20);
    inertia.teleport = SUP_TELEPORT_KEEP;
    assert_below(effect_of(jumping, inertia), TOLERANCE);
}

TEST(a_teleport_with_reset_is_a_new_start) {
    vrm_avatar avatar = with_everything();
    sup_chain_def def = sup_chain_def_default();
    def.inertia.teleport = SUP_TELEPORT_RESET;
    puppet p = start(&avatar, sup_world_def_default(), def, false);
    for (uint32_t step = 1; step <= 20; step++)
        update(&p, STEP);
    def.transform = jumping(30);
    puppet fresh = start(&avatar, sup_world_def_default(), def, false);
    update(&fresh, 0);
    assert_above(degrees_apart(p.rotations, fresh.rotations), 10);
    assert_ok(sup_chain_teleport, p.world, p.chain, &def.transform);
    for (uint32_t step = 1; step <= 20; step++) {
        update(&p, STEP);
        update(&fresh, STEP);
        assert_below(degrees_apart(p.rotations, fresh.rotations), TOLERANCE);
    }
    finish(&p);
    finish(&fresh);
}

TEST(a_larger_or_mirrored_avatar_swings_alike) {
    assert_below(effect_of(giant, sup_chain_def_default().inertia), TOLERANCE);
    assert_below(effect_of(mirrored, sup_chain_def_default().inertia), TOLERANCE);
}

TEST(shrinking_or_mirroring_on_the_way_keeps_the_motion) {
    assert_below(effect_of(flipping, sup_chain_def_default().inertia), TOLERANCE);
    assert_below(effect_of(shrinking, sup_chain_def_default().inertia), TOLERANCE);
}

TEST(every_instruction_set_gives_the_same_bits) {
    vrm_avatar avatar = with_everything();
    sup_quat first[VRM_JOINTS];
    for (sup_isa isa = SUP_ISA_SCALAR; sup_isa_name(isa); isa++) {
        if (!sup_isa_available(isa))
            continue;
        sup_world_def world = sup_world_def_default();
        world.isa = isa;
        puppet p = start(&avatar, world, sup_chain_def_default(), true);
        for (uint32_t frame = 0; frame < 40; frame++)
            update(&p, 0.021);
        if (isa == SUP_ISA_SCALAR)
            memcpy(first, p.rotations, sizeof first);
        assert_memory_equal(first, p.rotations, sizeof first);
        finish(&p);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_joints_follow_the_specification),
        cmocka_unit_test(every_kind_of_collider_pushes_in_its_listed_order),
        cmocka_unit_test(limits_follow_the_specification),
        cmocka_unit_test(a_centre_takes_its_motion_out),
        cmocka_unit_test(limits_act_again_after_each_push),
        cmocka_unit_test(the_motion_is_the_same_at_any_frame_rate_and_any_multiple_of_60_steps),
        cmocka_unit_test(other_step_rates_come_close),
        cmocka_unit_test(weight_blends_toward_the_animation_and_leaves_the_motion_alone),
        cmocka_unit_test(without_world_inertia_a_run_is_not_felt),
        cmocka_unit_test(a_teleport_with_keep_is_not_felt),
        cmocka_unit_test(a_teleport_with_reset_is_a_new_start),
        cmocka_unit_test(a_larger_or_mirrored_avatar_swings_alike),
        cmocka_unit_test(shrinking_or_mirroring_on_the_way_keeps_the_motion),
        cmocka_unit_test(every_instruction_set_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
