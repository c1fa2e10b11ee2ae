// Jiggles against closed forms, and what their calls refuse.
#include "core/def.h"
#include "jelly.h"
#include "ledger.h"

// The offset of an oscillator whose place sets off at 1 m/s.
static double lag_after(double time, double frequency, double ratio) {
    double rate = 2 * SUP_PI * frequency, beat = rate * sqrt(fabs(1 - ratio * ratio));
    if (beat == 0)
        return -time * exp(-rate * time);
    if (ratio < 1)
        return -exp(-ratio * rate * time) * sin(beat * time) / beat;
    return (exp((-ratio * rate - beat) * time) - exp((beat - ratio * rate) * time)) / (2 * beat);
}

TEST(without_keep_length_each_vertex_is_an_exact_damped_oscillator) {
    const float frequencies[] = {0, 0.5F, 4, 25, 400}, ratios[] = {0, 0.2F, 1, 30};
    for (size_t i = 0; i < COUNT_OF(frequencies) * COUNT_OF(ratios); i++) {
        jelly *j = jelly_make();
        j->def.keep_length = 0;
        j->def.frequency = frequencies[i / COUNT_OF(ratios)];
        j->def.damping_ratio = ratios[i % COUNT_OF(ratios)];
        j->rider.routes[ROOT].speed = 1;
        jelly_start(j);
        for (int frame = 1; frame <= 90; frame++) {
            jelly_update(j, STEP);
            assert_near(j->offsets[7].x,
                        lag_after(frame * STEP, j->def.frequency, j->def.damping_ratio), 5e-6);
        }
        jelly_free(j);
    }
}

TEST(maps_give_each_vertex_its_own_tightness_and_mask) {
    jelly *j = jelly_make();
    sup_map upward = {.kind = SUP_MAP_GRADIENT, .from = {0, -0.3F, 0}, .to = {0, 0.3F, 0}};
    j->def.keep_length = 0;
    j->def.bindings =
        (sup_binding[]){{"frequency", .from.constant = {2}, .to.constant = {8}, .map = &upward},
                        {"mask", .from.constant = {1}, .to.constant = {0.5F}, .map = &upward}};
    j->def.binding_count = 2;
    j->rider.routes[ROOT].speed = 1;
    jelly_start(j);
    jelly_run(j, 0.2);
    for (uint32_t v = 0; v < j->count; v++) {
        double weight = (j->rest[v].y + 0.3) / 0.6;
        assert_near(j->offsets[v].x, (1 - weight / 2) * lag_after(0.2, 2 + 6 * weight, 0.2), 1e-6);
    }
    jelly_free(j);
}

TEST(between_steps_it_goes_on_to_the_clock) {
    jelly *j = jelly_make();
    j->def.keep_length = 0;
    j->rider.routes[ROOT].speed = 1;
    jelly_start(j);
    jelly_update(j, STEP);
    for (int frame = 1; frame <= 144; frame++) {
        jelly_update(j, 1.0 / 144);
        assert_near(j->offsets[0].x, lag_after(STEP + frame / 144.0, 4, 0.2), 0.001); // of 0.03
    }
    jelly_free(j);
}

TEST(with_keep_length_every_vertex_keeps_its_distance_from_the_pivot) {
    for (int is_limited = 0; is_limited < 2; is_limited++) {
        jelly *j = jelly_make();
        j->def.pivot = j->rest[3]; // so that one vertex has no distance at all
        j->def.frequency = 1.5F;
        j->def.gravity_scale = 1;
        j->def.max_offset = is_limited ? 0.05F : 0;
        j->rider.routes[ROOT] = (route){.sway = 1, .spin = 500};
        jelly_start(j);
        float largest = 0;
        for (int frame = 0; frame < 200; frame++) {
            jelly_update(j, 0.011);
            largest = max_f(jelly_largest(j), largest);
            for (uint32_t v = 0; v < j->count; v++)
                assert_near(v3_distance(v3_add(j->rest[v], j->offsets[v]), j->def.pivot),
                            v3_distance(j->rest[v], j->def.pivot), 2e-6);
        }
        assert_between(largest, is_limited ? 0.04999 : 0.2, is_limited ? 0.05001 : 1.3);
        jelly_free(j);
    }
}

// Two vertices: one below the pivot, and one beside it.
static jelly *plumb(void) {
    jelly *j = jelly_of(line_mesh(2, v3(10, 10, 0)));
    j->def.pivot = v3(0, 10, 0);
    j->def.gravity_scale = 1;
    return j;
}

TEST(gravity_sags_it_and_keep_length_takes_its_share_off_the_stretch) {
    jelly *j = plumb();
    j->def.keep_length = 0.75F;
    j->def.damping_ratio = 1;
    jelly_start(j);
    jelly_run(j, 2);
    double sag = G / pow(2 * SUP_PI * 4, 2);
    assert_near(-j->offsets[1].y / sag, 1, 0.001);
    assert_near(-j->offsets[0].y / sag, 0.25, 0.001);
    jelly_free(j);
}

TEST(without_a_spring_it_is_a_pendulum) {
    jelly *j = plumb();
    j->def.pivot = v3(0, 1, 0);
    j->def.frequency = 0;
    j->rider.routes[ROOT].speed = 0.1F;
    jelly_start(j);
    double before = 0, returned = 0; // at the end of its second swing
    for (int frame = 1; frame <= 270; frame++) {
        jelly_update(j, STEP);
        double x = j->offsets[0].x;
        returned = before > 0 && x <= 0 ? (frame - x / (x - before)) * STEP : returned;
        before = x;
    }
    assert_near(returned / (4 * SUP_PI * sqrt(1 / G)), 1, 0.005);
    jelly_free(j);
}

// A cube has a hard edge at each seam. Its top is soft and its bottom held, so gravity shears it.
TEST(normals_follow_the_bent_faces_and_seams_stay_shut) {
    for (int is_mirrored = 0; is_mirrored < 2; is_mirrored++) {
        jelly *j = jelly_of(cube_mesh(1));
        uint32_t top[24], count = 0;
        for (uint32_t v = 0; v < 24; v++) {
            bool is_listed = false;
            for (uint32_t i = 0; i < count; i++)
                is_listed |= v3_equal(j->rest[top[i]], j->rest[v]);
            if (j->rest[v].y > 0 && !is_listed)
                top[count++] = v;
        }
        j->def.keep_length = 0;
        j->def.frequency = j->def.damping_ratio = j->def.gravity_scale = 1;
        j->def.transform.scale.z = is_mirrored ? -1 : 1;
        j->def.bindings =
            &(sup_binding){"mask", .to.constant = {1},
                           .map = &(sup_map){SUP_MAP_VERTICES, .count = count, .vertices = top}};
        j->def.binding_count = 1;
        rig_set_gravity(&j->rider.rig, (float)(4 * SUP_PI * SUP_PI), 0, 0);
        jelly_start(j);
        jelly_run(j, 3);
        sup_vec3 points[24], normals[24];
        assert_ok(sup_jiggle_read_relative, j->world, j->jiggle, (sup_dvec3){0, 1.5, 0.2},
                  (sup_buffer){&points->x, 0}, (sup_buffer){&normals->x, 0});
        for (uint32_t v = 0; v < 24; v++)
            assert_near(points[v].x, j->rest[v].x + (j->rest[v].y > 0), 1e-4);
        const uint32_t *corner = j->def.mesh->indices;
        for (uint32_t face = 0; face < j->def.mesh->face_count; face++) {
            sup_vec3 normal =
                triangle_normal(points[corner[0]], points[corner[1]], points[corner[2]]);
            assert_v3_near(normals[corner[0]],
                           v3_scale(normal, (is_mirrored ? -1.0F : 1.0F) / v3_length(normal)),
                           1e-4);
            corner +=
                j->def.mesh->face_sizes ? j->def.mesh->face_sizes[face] : j->def.mesh->face_size;
        }
        sup_jiggle_stats stats = {.size = sizeof stats};
        assert_ok(sup_jiggle_get_stats, j->world, j->jiggle, &stats);
        assert_near(stats.largest_offset, 1, 1e-4);
        assert_near(stats.mean_offset, 0.5, 1e-4);
        jelly_free(j);
    }
}

TEST(what_cannot_work_is_refused_with_the_reason) {
    jelly *j = jelly_make();
    sup_mesh points = {j->count, j->def.mesh->positions, .face_count = 0};
    sup_jiggle_def def = j->def;
    def.mesh = NULL;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "mesh is null", sup_jiggle_create, j->world, &def,
                 &j->jiggle);
    def.mesh = &(sup_mesh){0};
    assert_fails(SUP_ERROR_BAD_MESH, "has 0 vertices", sup_jiggle_create, j->world, &def,
                 &j->jiggle);
    def.mesh = &(sup_mesh){SUP_MAX_MESH_VERTICES + 1, .face_count = 0};
    assert_fails(SUP_ERROR_LIMIT, "expected 1 to", sup_jiggle_create, j->world, &def, &j->jiggle);
    j->def.mesh = &points;
    jelly_start(j);
    assert_fails(SUP_ERROR_BAD_MESH, "only if its mesh has faces", sup_jiggle_read, j->world,
                 j->jiggle, (sup_buffer){0}, (sup_buffer){&j->offsets->x, 0});
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "keep_length", sup_jiggle_set, j->world, j->jiggle,
                 "keep_length", 2);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "origin", sup_jiggle_read_relative, j->world, j->jiggle,
                 (sup_dvec3){1e300, 0, 0}, (sup_buffer){&j->offsets->x, 0}, (sup_buffer){0});
    assert_ok(sup_jiggle_destroy, j->world, j->jiggle);
    assert_fails(SUP_ERROR_STALE_HANDLE, "jiggle", sup_jiggle_reset, j->world, j->jiggle);
    assert_ok(sup_node_destroy, j->world, j->rider.nodes[BONE]);
    assert_int_equal(SUP_SIZE_THROUGH(sup_jiggle_def, bindings), sizeof(sup_jiggle_def));
    assert_int_equal(SUP_SIZE_THROUGH(sup_jiggle_stats, pivot), sizeof(sup_jiggle_stats));
    jelly_free(j);
}

TEST(every_allocation_may_fail_and_running_makes_none) {
    test_mesh mesh = cube_mesh(1);
    sup_jiggle_def def = sup_jiggle_def_default();
    def.mesh = &mesh.view;
    def.bindings =
        &(sup_binding){"frequency", .to.constant = {5},
                       .map = &(sup_map){SUP_MAP_DEPTH, .count = 1, .curve = (float[]){0, 1}}};
    def.binding_count = 1;
    sup_status status = SUP_ERROR_OUT_OF_MEMORY;
    for (long fail_at = 2; status != SUP_OK; fail_at++) {
        ledger book = {.fail_at = fail_at};
        sup_world_def world_def = sup_world_def_default();
        world_def.allocator = ledger_allocator(&book);
        sup_world *world = NULL;
        sup_jiggle jiggle;
        assert_ok(sup_world_create, &world_def, &world);
        status = sup_jiggle_create(world, &def, &jiggle, NULL);
        assert_int_equal(status, book.calls >= fail_at ? SUP_ERROR_OUT_OF_MEMORY : SUP_OK);
        long calls = book.calls;
        float points[24][3];
        if (status == SUP_OK) {
            assert_ok(sup_jiggle_set, world, jiggle, "inertia.local_depth", 0.5F);
            assert_ok(sup_world_step, world, 0.04);
            assert_ok(sup_jiggle_read, world, jiggle, (sup_buffer){*points, 0},
                      (sup_buffer){*points, 0});
        }
        assert_int_equal(book.calls, calls);
        sup_world_destroy(world);
        assert_int_equal(book.held, 0);
    }
    mesh_free(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_keep_length_each_vertex_is_an_exact_damped_oscillator),
        cmocka_unit_test(maps_give_each_vertex_its_own_tightness_and_mask),
        cmocka_unit_test(between_steps_it_goes_on_to_the_clock),
        cmocka_unit_test(with_keep_length_every_vertex_keeps_its_distance_from_the_pivot),
        cmocka_unit_test(gravity_sags_it_and_keep_length_takes_its_share_off_the_stretch),
        cmocka_unit_test(without_a_spring_it_is_a_pendulum),
        cmocka_unit_test(normals_follow_the_bent_faces_and_seams_stay_shut),
        cmocka_unit_test(what_cannot_work_is_refused_with_the_reason),
        cmocka_unit_test(every_allocation_may_fail_and_running_makes_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
