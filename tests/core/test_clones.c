// Rigid copies joined by springs.
#include "rig.h"

enum { MOST = 64 };

static sup_transform clone_at(const rig *r, uint32_t index) {
    sup_transform all[MOST];
    assert_ok(sup_soft_body_read_transforms, r->world, r->body, all);
    return all[index];
}

static uint32_t links_of(test_mesh places, float link_distance) {
    rig r = rig_make_clones(places, 0.1F, link_distance);
    sup_soft_asset_info info = {.size = sizeof info};
    assert_ok(sup_soft_asset_get_info, r.asset, &info);
    rig_free(&r);
    return info.edges;
}

TEST(links_run_along_edges_or_within_a_distance) {
    assert_int_equal(links_of(grid_mesh(4, 3, 3, 2), 0), 17);
    assert_int_equal(links_of(grid_mesh(4, 3, 3, 2), 1), 17);
    assert_int_equal(links_of(grid_mesh(4, 3, 3, 2), 1.5F), 17 + 12);
    assert_int_equal(links_of(grid_mesh(4, 3, 3, 2), 0.5F), 0);
    assert_int_equal(links_of(cube_mesh(1), 1), 12); // seams make one clone

    test_mesh crowd = grid_mesh(20, 20, 1, 1);
    sup_soft_asset_def def = sup_soft_asset_def_default();
    sup_soft_asset *asset = NULL;
    def.mode = SUP_MODE_CLONES;
    def.mesh = def.clones.mesh = &crowd.view;
    def.clones.link_distance = 5;
    assert_fails(SUP_ERROR_LIMIT, "link_distance", sup_soft_asset_cook, &def, &asset);
    mesh_free(&crowd);
}

// Each of the five clones is 1 kg.
static rig row_of_five(sup_vec3 end) {
    rig r = rig_make_clones(line_mesh(5, end), 0.2F, 0);
    r.def.mass = 5;
    r.def.drag = 5;
    r.def.stretch.stiffness = 1000;
    r.def.stretch.damping = 0.02F;
    return r;
}

TEST(a_link_is_a_spring_of_the_stiffness_given) {
    rig r = row_of_five(v3(0, -2, 0));
    r.def.pin = VERTICES(0);
    rig_start(&r);
    rig_run(&r, 3);
    assert_near(-2 - r.points[4].y, (4 + 3 + 2 + 1) * G / 1000, 1e-4);
    rig_free(&r);
}

// A load P at a from the wall bends the tip by P a^2 (3 L - a) / 6 EI, and turns it by P a^2 / 2
// EI.
TEST(with_rotation_stiffness_a_row_is_a_cantilever) {
    rig r = row_of_five(v3(2, 0, 0));
    r.def.pin = VERTICES(0);
    r.def.clones.rotation_stiffness = 2000;
    r.def.max_substeps = 200;
    rig_start(&r);
    rig_run(&r, 3);
    double sag = 0, turn = 0, rigidity = 2000 * 0.5;
    for (int load = 1; load <= 4; load++) {
        double a = 0.5 * load;
        sag += G * a * a * (3 * 2 - a) / (6 * rigidity);
        turn += G * a * a / (2 * rigidity);
    }
    assert_near(rig_stats(&r).stiffness_reached, 1, 0);
    assert_near(-r.points[4].y / sag, 1, 0.005);
    assert_near(-2 * clone_at(&r, 4).rotation.z / turn, 1, 0.005);
    assert_near(r.normals[4].x / turn, 1, 0.005);
    rig_free(&r);
}

TEST(a_pinned_clone_twists_the_others_only_by_rotation_stiffness) {
    for (int stiff = 0; stiff < 2; stiff++) {
        rig r = row_of_five(v3(0, -2, 0));
        r.def.pin = VERTICES(0);
        r.def.clones.rotation_stiffness = stiff ? 5 : 0;
        rig_start(&r);
        sup_transform turned = sup_transform_identity();
        turned.rotation = sup_quat_from_euler(v3(0, 60, 0));
        rig_move(&r, turned);
        rig_run(&r, 4);
        assert_near(clone_at(&r, 0).rotation.y, 0.5, 1e-6);
        assert_near(clone_at(&r, 4).rotation.y, stiff ? 0.5 : 0, 1e-3);
        rig_free(&r);
    }
}

TEST(the_link_that_carries_most_tears_and_the_rest_fall_together) {
    rig r = row_of_five(v3(0, -2, 0));
    r.def.pin = VERTICES(0);
    r.def.stretch.damping = 0.3F;
    r.def.stretch.max_strain = 0.5F;
    r.def.clones.rotation_stiffness = 1;
    r.def.tear = 1.08F;
    rig_start(&r);
    rig_run(&r, 3);
    assert_int_equal(rig_stats(&r).torn, 0);
    rig_set(&r, "tear", 1.07F);
    rig_run(&r, 3);
    assert_int_equal(rig_stats(&r).torn, 1);
    assert_int_equal(rig_topology(&r).vertex_count, 5);
    assert_below(r.points[1].y, -4);
    assert_near(r.points[1].y - r.points[4].y, 1.5, 1e-3);
    assert_ok(sup_soft_body_reset, r.world, r.body);
    rig_set(&r, "tear", 0);
    rig_run(&r, 1);
    assert_above(r.points[1].y, -0.6);
    rig_free(&r);
}

TEST(each_clone_lands_on_its_own_hull) {
    rig r = rig_make_clones(grid_mesh(3, 3, 2, 2), 0.2F, 0.1F);
    rig_add_floor(&r, 0.5F);
    r.def.transform = sup_transform_at(0, 2, 0);
    r.def.transform.rotation = sup_quat_from_euler(v3(25, 0, 15));
    rig_start(&r);
    rig_run(&r, 3);
    for (uint32_t i = 0; i < 9; i++)
        assert_near(r.points[i].y, 0.105, 5e-4);
    assert_below(rig_speed(&r), 1e-4);
    rig_free(&r);
}

TEST(no_lattice_gains_energy) {
    uint64_t seed = 11;
    for (int trial = 0; trial < 40; trial++) {
        rig r = rig_make_clones(grid_mesh(4, 3, 0.9F, 0.6F),
                                (float)random_between(&seed, 0.02, 0.29), trial % 2 ? 0 : 0.45F);
        rig_add_floor(&r, (float)random_between(&seed, 0, 1));
        r.def.transform = sup_transform_at(0, 1.5, 0);
        r.def.transform.rotation =
            sup_quat_from_euler(v3((float)random_between(&seed, -60, 60), 0, 20));
        r.def.density = (float)pow(10, random_between(&seed, -2, 3));
        r.def.stretch.stiffness = (float)pow(10, random_between(&seed, 0, 9));
        r.def.clones.rotation_stiffness = (float)pow(10, random_between(&seed, -4, 6));
        r.def.substeps = (uint32_t)random_between(&seed, 0, 8);
        rig_start(&r);
        double start = G * rig_stats(&r).center.y;
        for (int step = 0; step < 150; step++) {
            rig_run(&r, STEP);
            sup_soft_body_stats now = rig_stats(&r);
            assert_below(G * now.center.y + now.kinetic_energy / now.mass, start * 1.001);
        }
        rig_free(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_run_along_edges_or_within_a_distance),
        cmocka_unit_test(a_link_is_a_spring_of_the_stiffness_given),
        cmocka_unit_test(with_rotation_stiffness_a_row_is_a_cantilever),
        cmocka_unit_test(a_pinned_clone_twists_the_others_only_by_rotation_stiffness),
        cmocka_unit_test(the_link_that_carries_most_tears_and_the_rest_fall_together),
        cmocka_unit_test(each_clone_lands_on_its_own_hull),
        cmocka_unit_test(no_lattice_gains_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
