// Bones and links against colliders.
#include "obstacles.h"
#include "tassel.h"

#define RADIUS 0.015F // of a bone

// The deepest of 33 points along each bone and link, by the collider's own distance.
static float depth_in(const tassel *t, sup_collider handle) {
    const sup_live_collider *collider = live_collider(t->world, handle);
    float deepest = -INFINITY;
    for (uint32_t i = 0; i < t->bone_count + t->link_count; i++) {
        const sup_bone *stick = i < t->bone_count ? &t->bones[i] : &t->links[i - t->bone_count];
        for (int k = 0; k <= 32; k++) {
            sup_vec3 normal;
            float distance = sup_collider_distance(collider, &collider->shown,
                                                   dv3_lerp(stick->from, stick->to, k / 32.0),
                                                   v3_all(0), &normal);
            deepest = distance >= stick->radius - deepest ? deepest : stick->radius - distance;
        }
    }
    return deepest;
}

static float most_move(tassel *t, double dt) {
    memcpy(t->first_tips, t->tips, sizeof t->tips);
    tassel_update(t, dt);
    return largest_gap(t->tips, t->first_tips, t->bone_count);
}

// On the rider's bone, 6 cm across, in the way of the middle of a long bone.
static sup_collider add_peg(tassel *t, sup_collider_shape shape, const test_mesh *cube) {
    sup_collider_def def = shape_def(shape);
    def.node = t->rider.nodes[BONE];
    def.transform = sup_transform_at(0.15, -0.15, 0);
    def.sphere.radius = def.capsule.radius = 0.03F;
    def.capsule.from = v3(0, 0, -0.2F);
    def.capsule.to = v3(0, 0, 0.2F);
    def.box.size = v3_all(0.06F);
    def.mesh = shape >= SUP_COLLIDER_CONVEX ? &cube->view : NULL;
    return add_collider(t->world, &def);
}

TEST(a_long_bone_lands_on_a_peg_of_any_shape_between_its_joints) {
    test_mesh cube = cube_mesh(0.06F);
    for (sup_collider_shape shape = SUP_COLLIDER_SPHERE; shape <= SUP_COLLIDER_MESH; shape++) {
        tassel *t = tassel_make();
        tassel_add(t, v3(0, 0, 0), v3(0.5F, 0, 0), 1);
        tassel_loosen(t);
        t->def.friction = 1;
        sup_collider peg = add_peg(t, shape, &cube);
        tassel_start(t);
        for (int frame = 0; frame < 60; frame++) {
            tassel_update(t, STEP);
            assert_below(depth_in(t, peg), 0.002);
        }
        assert_near(depth_in(t, peg), 0, 0.001);
        assert_below(most_move(t, STEP), 5e-5);
        tassel_free(t);
    }
    mesh_free(&cube);
}

TEST(a_chain_on_a_sphere_lies_still_under_a_random_dt) {
    uint64_t seed = 3;
    for (sup_chain_preset preset = 0; sup_chain_preset_name(preset); preset++) {
        tassel *t = tassel_of_five();
        assert_ok(sup_chain_def_preset, &t->def, preset);
        t->rest[0].rotation = sup_quat_from_euler(v3(0, 0, 20));
        sup_collider_def def = shape_def(SUP_COLLIDER_SPHERE);
        def.node = t->rider.nodes[BONE];
        def.sphere.center = v3(-0.05F, -0.25F, 0);
        def.sphere.radius = 0.15F;
        sup_collider ball = add_collider(t->world, &def);
        tassel_start(t);
        while (t->rider.time < 4) {
            float move = most_move(t, random_between(&seed, 0.008, 0.033));
            assert_below(t->rider.time > 3 ? move : 0, 5e-5);
        }
        assert_near(depth_in(t, ball), 0, 0.001);
        tassel_free(t);
    }
}

TEST(a_tip_sticks_on_a_slope_below_the_angle_of_friction) {
    for (int slides = 0; slides < 2; slides++) {
        tassel *t = tassel_make();
        tassel_add(t, v3(0, 0, 0), v3(0, 0, 0.3F), 1);
        tassel_loosen(t);
        t->def.friction = 0.4F;
        sup_collider_def floor = shape_def(SUP_COLLIDER_PLANE);
        floor.plane.offset = 1.5F - RADIUS;
        floor.friction = 0.4F;
        add_collider(t->world, &floor);
        float pull = slides ? 4.5F : 3.8F;
        tassel_set_gravity(t, v3(pull, -10, 0));
        tassel_start(t);
        tassel_run(t, 0.2);
        assert_near(t->tips[0].x, max_f(pull - 4, 0) * 0.2 * 0.2 / 2, 5e-4);
        tassel_free(t);
    }
}

TEST(a_fast_thin_collider_does_not_pass_through) {
    tassel *t = tassel_of_five();
    sup_collider_def def = shape_def(SUP_COLLIDER_CAPSULE);
    def.capsule.from = v3(0, 0, -1);
    def.capsule.to = v3(0, 0, 1);
    def.capsule.radius = 0.01F;
    def.transform = sup_transform_at(-0.3, 1.25, 0);
    sup_collider bat = add_collider(t->world, &def);
    tassel_start(t);
    def.transform.position.x = 0.1; // 24 m/s
    assert_ok(sup_collider_set_transform, t->world, bat, &def.transform);
    tassel_update(t, STEP);
    assert_above(t->tips[2].x, 0.1);
    assert_below(depth_in(t, bat), 0.005);
    tassel_free(t);
}

// Eight strands about the hips, two of them either side of +X.
static tassel *skirt(sup_links links) {
    tassel *t = tassel_make();
    for (int i = 0; i < 8; i++) {
        sup_vec3 out =
            v3((float)sup_cos_degrees(45 * i + 22.5), 0, (float)sup_sin_degrees(45 * i + 22.5));
        tassel_add(t, v3_scale(out, 0.14F), v3_add_scaled(v3(0, -0.096F, 0), out, 0.028F), 5);
    }
    t->recipe.links = links;
    assert_ok(sup_chain_def_preset, &t->def, SUP_CHAIN_SKIRT);
    return t;
}

// Lifts a thigh of 7 cm radius by 90 degrees in 0.15 s, and holds it there. Returns the deepest
// that anything went, and counts the links across its way that end up under it; the hem hangs past
// the knee.
static float lift_thigh(tassel *t, double dt, int *behind) {
    sup_collider_def def = shape_def(SUP_COLLIDER_CAPSULE);
    def.node = t->rider.nodes[BONE];
    def.transform = sup_transform_at(0, -0.1, 0);
    def.capsule.from = v3(0, 0, 0);
    def.capsule.to = v3(0, -0.45F, 0);
    def.capsule.radius = 0.07F;
    sup_collider thigh = add_collider(t->world, &def);
    tassel_start(t);
    tassel_run(t, 0.5);
    float deepest = 0;
    for (int frame = 1; frame * dt < 1.5; frame++) {
        def.transform.rotation =
            sup_quat_from_euler(v3(0, 0, (float)(90 * fmin(frame * dt / 0.15, 1))));
        assert_ok(sup_collider_set_transform, t->world, thigh, &def.transform);
        tassel_update(t, dt);
        deepest = max_f(depth_in(t, thigh), deepest);
    }
    *behind = 0;
    for (const sup_bone *link = t->links; link < t->links + t->link_count; link++) {
        sup_dvec3 middle = dv3_lerp(link->from, link->to, 0.5);
        *behind += link->joint >= 7 * 6 && middle.y < 1.4 && middle.x < 0.45;
    }
    return deepest;
}

TEST(a_thigh_cannot_slip_between_linked_chains) {
    const double rates[] = {30, 60};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        int behind;
        tassel *t = skirt(SUP_LINKS_LOOP);
        assert_below(lift_thigh(t, 1 / rates[i], &behind), 0.005);
        assert_int_equal(t->link_count, 40);
        assert_int_equal(behind, 0);
        assert_below(most_move(t, STEP), 5e-4);
        tassel_free(t);
    }
    int behind;
    tassel *loose = skirt(SUP_LINKS_NONE);
    lift_thigh(loose, STEP, &behind);
    assert_below(loose->tips[4].y, -0.3); // without links it does slip
    tassel_free(loose);
}

TEST(links_hold_a_spinning_skirt_to_their_length) {
    tassel *t = skirt(SUP_LINKS_LOOP);
    t->def.link_stretch = 0.2F;
    t->def.drag = 0;
    tassel_start(t);
    float animated[40];
    for (uint32_t i = 0; i < 40; i++)
        animated[i] = v3_distance(dv3_round(t->links[i].from), dv3_round(t->links[i].to));
    t->rider.routes[BONE].spin = 600;
    tassel_run(t, 3);
    float most = 0;
    for (uint32_t i = 0; i < 40; i++)
        most =
            max_f(v3_distance(dv3_round(t->links[i].from), dv3_round(t->links[i].to)) / animated[i],
                  most);
    assert_near(most, 1.2, 0.01);
    tassel_free(t);
}

TEST(layers_and_lists_choose_the_colliders) {
    for (int way = 0; way < 4; way++) {
        tassel *t = tassel_make();
        tassel_add(t, v3(0, 0, 0), v3(0.5F, 0, 0), 1);
        tassel_loosen(t);
        t->def.drag = 5;
        sup_collider peg = add_peg(t, SUP_COLLIDER_CAPSULE, NULL);
        t->def.collides_with = way == 1 ? 2 : 1;
        t->def.colliders = way >= 2 ? &peg : NULL;
        t->def.collider_count = way == 2;
        tassel_start(t);
        tassel_run(t, 3);
        assert_int_equal(tassel_degrees(t, 0) > 45, way % 2 == 0);
        tassel_free(t);
    }
}

TEST(a_hollow_keeps_bones_in_and_the_stats_tell_how_deep_they_are) {
    tassel *t = tassel_of_five();
    sup_collider_def def = shape_def(SUP_COLLIDER_SPHERE);
    def.node = t->rider.nodes[BONE];
    def.sphere.center = v3(0.1F, 0, 0);
    def.sphere.radius = 0.4F;
    def.inside = true;
    sup_collider hollow = add_collider(t->world, &def);
    tassel_start(t);
    tassel_update(t, STEP);
    assert_above(tassel_stats(t).penetration, 0.05);
    assert_near(tassel_stats(t).penetration, depth_in(t, hollow), 1e-4);
    tassel_run(t, 3);
    assert_near(depth_in(t, hollow), 0, 0.001);
    assert_below(most_move(t, STEP), 5e-5);
    tassel_free(t);
}

TEST(past_the_room_for_colliders_the_farthest_are_dropped_and_counted) {
    tassel *t = tassel_make();
    tassel_add(t, v3(0, 0, 0), v3(0.5F, 0, 0), 1);
    tassel_loosen(t);
    sup_collider_def def = shape_def(SUP_COLLIDER_SPHERE);
    def.sphere.radius = 0.01F;
    def.transform = sup_transform_at(0.4, 1.2, 0.8);
    for (int i = 0; i < 100; i++)
        add_collider(t->world, &def);
    sup_collider peg = add_peg(t, SUP_COLLIDER_CAPSULE, NULL);
    tassel_start(t);
    tassel_run(t, 1);
    assert_near(depth_in(t, peg), 0, 0.001);
    assert_above(tassel_stats(t).dropped_colliders, 37);
    tassel_free(t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_bone_lands_on_a_peg_of_any_shape_between_its_joints),
        cmocka_unit_test(a_chain_on_a_sphere_lies_still_under_a_random_dt),
        cmocka_unit_test(a_tip_sticks_on_a_slope_below_the_angle_of_friction),
        cmocka_unit_test(a_fast_thin_collider_does_not_pass_through),
        cmocka_unit_test(a_thigh_cannot_slip_between_linked_chains),
        cmocka_unit_test(links_hold_a_spinning_skirt_to_their_length),
        cmocka_unit_test(layers_and_lists_choose_the_colliders),
        cmocka_unit_test(a_hollow_keeps_bones_in_and_the_stats_tell_how_deep_they_are),
        cmocka_unit_test(past_the_room_for_colliders_the_farthest_are_dropped_and_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
