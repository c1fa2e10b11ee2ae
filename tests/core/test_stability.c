// Nothing blows up, and what is dropped comes to rest.
#include "rig.h"

#ifndef TRIALS
#define TRIALS 60
#endif

static test_mesh some_mesh(int kind) {
    switch (kind % 6) {
    case 5:
        return line_mesh(14, v3(1, 0.1F, 0));
    case 0:
        return grid_mesh(7, 9, 1, 1);
    case 1:
        return triangle_sheet_mesh(7, 8, 1, 1, 0.3F);
    case 2:
        return icosphere_mesh(1, 0.5F);
    case 3:
        return uv_sphere_mesh(9, 6, 0.5F);
    default:
        return cube_mesh(1);
    }
}

// J/kg, of motion and height.
static double energy(const rig *r) {
    sup_soft_body_stats stats = rig_stats(r);
    return stats.kinetic_energy / stats.mass + G * stats.center.y;
}

// Returns the most energy that it ever had, as a share of what it started with.
static double drop(rig *r, double seconds, double dt) {
    rig_add_floor(r, 0.5F);
    r->def.transform.position.y = 2;
    r->def.transform.rotation = sup_quat_from_euler(v3(25, 10, 15));
    rig_start(r);
    double start = energy(r), most = 0;
    for (long i = lround(seconds / dt); i > 0; i--) {
        assert_ok(sup_world_step, r->world, dt);
        double now = energy(r);
        most = now <= most ? most : now;
        assert_false(isnan(now));
    }
    return most / start;
}

// The velocity is half a substep old, which reads as up to g v h / 2 more.
#define READING_ERROR 0.03

static double top_speed_in_a_second(rig *r) {
    double fastest = 0;
    for (int tenth = 0; tenth < 10; tenth++) {
        rig_run(r, 0.1);
        fastest = fmax(fastest, rig_speed(r));
    }
    return fastest;
}

TEST(every_material_lands_without_gain_and_comes_to_rest) {
    for (sup_material material = SUP_MATERIAL_SILK; sup_material_name(material); material++) {
        for (int kind = (int)material % 2; kind < 6; kind += 2) {
            rig r = rig_make(some_mesh(kind), material);
            assert_below(drop(&r, 3, STEP), 1 + READING_ERROR);
            // A ball may roll or rock for a long while.
            double fastest = INFINITY;
            for (int second = 0; second < 60 && fastest > 2e-3; second++)
                fastest = top_speed_in_a_second(&r);
            assert_below(fastest, 2e-3);
            assert_below(rig_stats(&r).penetration, 1e-5);
            rig_free(&r);
        }
    }
}

static float any_size(uint64_t *seed, double low, double high) {
    return (float)pow(10, random_between(seed, low, high));
}

static float any_or_none(uint64_t *seed, double low, double high) {
    return random_between(seed, 0, 1) < 0.3 ? 0 : any_size(seed, low, high);
}

static void randomise(sup_soft_body_def *def, uint64_t *seed) {
    def->density = any_size(seed, -6, 6);
    def->stretch.stiffness = any_or_none(seed, -3, 12);
    def->shear.stiffness = any_or_none(seed, -3, 12);
    def->bend.stiffness = any_or_none(seed, -6, 12);
    def->volume.stiffness = any_or_none(seed, 0, 12);
    def->shape.frequency = any_or_none(seed, -1, 4);
    def->stretch.damping = any_or_none(seed, -4, 2);
    def->shear.damping = any_or_none(seed, -4, 2);
    def->bend.damping = any_or_none(seed, -4, 2);
    def->volume.damping = any_or_none(seed, -4, 2);
    def->shape.damping_ratio = any_or_none(seed, -2, 2);
    def->shape.keep_volume = any_or_none(seed, -1, 0);
    def->air.drag = any_or_none(seed, -6, 2);
    def->air.lift = any_or_none(seed, -6, 2);
    if (random_between(seed, 0, 1) < 0.5) {
        def->stretch.elastic_limit = any_or_none(seed, -3, 0);
        def->shear.elastic_limit = any_or_none(seed, -3, 0);
        def->bend.elastic_limit = any_or_none(seed, -1, 2);
        def->shape.elastic_limit = any_or_none(seed, -3, 0);
    }
    def->substeps = (uint32_t)any_or_none(seed, 0, 1.3);
}

TEST(no_stiffness_mass_or_step_adds_energy) {
    for (int trial = 0; trial < TRIALS; trial++) {
        uint64_t seed = 1000 + trial;
        rig r = rig_make(some_mesh(trial), SUP_MATERIAL_NONE);
        sup_world_def world = sup_world_def_default();
        world.step_rate = any_size(&seed, 1, 2.3);
        sup_world_destroy(r.world);
        assert_ok(sup_world_create, &world, &r.world);
        randomise(&r.def, &seed);
        double dt = 1 / world.step_rate, most = drop(&r, 3, dt);
        double allowed = 1 + READING_ERROR + 2 * dt / rig_stats(&r).substeps;
        if (most > allowed)
            fail_msg("trial %d reached %g times the energy that it started with", trial, most);
        rig_free(&r);
    }
}

static void assert_within(rig *r, float distance) {
    rig_read(r);
    for (uint32_t v = 0; v < r->mesh.view.vertex_count; v++) {
        assert_below(v3_length(r->points[v]), distance);
        assert_near(v3_length(r->normals[v]), 1, 1e-5);
    }
}

TEST(absurd_pressure_stays_in_bounds) {
    for (int trial = 0; trial < 12; trial++) {
        rig r = rig_make(some_mesh(2 + trial % 3),
                         trial < 6 ? SUP_MATERIAL_BALLOON : SUP_MATERIAL_RUBBER);
        r.def.pressure = trial % 2 ? 1e12F : -1e12F;
        r.def.substeps = 1;
        r.def.gravity_scale = 0;
        rig_start(&r);
        rig_run(&r, 3);
        assert_within(&r, 10);
        rig_free(&r);
    }
}

TEST(a_cloth_that_is_flung_about_calms_down) {
    for (int trial = 0; trial < 4; trial++) {
        uint64_t seed = 7 + trial;
        rig r = rig_make(some_mesh(trial % 2), SUP_MATERIAL_COTTON);
        r.def.pin = &first_row;
        r.def.drag = 3;
        r.def.stretch.max_strain = trial < 2 ? 0.02F : 0;
        rig_start(&r);
        for (int frame = 0; frame < 30; frame++) {
            sup_transform flung = sup_transform_at(random_between(&seed, -100, 100), 0, 0);
            flung.rotation = sup_quat_from_euler(v3(0, (float)random_between(&seed, 0, 360), 0));
            rig_move(&r, flung);
            rig_update(&r, STEP);
        }
        rig_move(&r, sup_transform_identity());
        rig_run(&r, 10);
        assert_within(&r, 1.6F);
        assert_below(rig_speed(&r), 0.01);
        assert_below(rig_stats(&r).max_stretch, 0.05);
        rig_free(&r);
    }
}

TEST(a_cape_that_falls_fast_and_stops_keeps_its_length) {
    rig r = rig_make(grid_mesh(12, 24, 0.6F, 1), SUP_MATERIAL_COTTON);
    r.def.pin = &first_row;
    r.def.velocity = v3(0, -30, 0);
    r.def.transform.rotation = sup_quat_from_euler(v3(90, 0, 0));
    rig_start(&r);
    for (int frame = 1; frame <= 60; frame++) {
        r.def.transform.position.y = -30 * fmin(frame * STEP, 0.1);
        rig_move(&r, r.def.transform);
        rig_update(&r, STEP);
        if (frame > 6)
            assert_below(v3_distance(r.points[0], r.points[12]), 1.05 / 23);
    }
    assert_below(rig_stats(&r).max_stretch, 0.05);
    rig_free(&r);
}

TEST(heavy_clones_that_fall_on_a_light_hinged_flap_are_not_flung) {
    rig flap = rig_make_rigid(grid_mesh(5, 5, 1, 1));
    rig clones = rig_make_clones(grid_mesh(3, 2, 1, 0.4F), 0.3F, 0);
    rig_join(&clones, &flap);
    assert_ok(sup_soft_body_def_material, &flap.def, SUP_MATERIAL_COTTON);
    assert_ok(sup_soft_body_def_material, &clones.def, SUP_MATERIAL_METAL);
    flap.def.pin = VERTICES(0, 1);
    flap.def.restitution = 0.6F;
    clones.def.transform.position.y = 0.3;
    rig_start(&flap);
    rig_start(&clones);
    for (int step = 0; step < 60; step++) {
        rig_update(&flap, STEP);
        assert_below(fmax(rig_speed(&flap), rig_speed(&clones)), 2 * G); // twice a second's fall
    }
    rig_free(&flap);
    rig_free(&clones);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_material_lands_without_gain_and_comes_to_rest),
        cmocka_unit_test(no_stiffness_mass_or_step_adds_energy),
        cmocka_unit_test(absurd_pressure_stays_in_bounds),
        cmocka_unit_test(a_cloth_that_is_flung_about_calms_down),
        cmocka_unit_test(a_cape_that_falls_fast_and_stops_keeps_its_length),
        cmocka_unit_test(heavy_clones_that_fall_on_a_light_hinged_flap_are_not_flung),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
