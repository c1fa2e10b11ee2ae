// Rays at bodies and colliders.
#include "host_rig.h"

static sup_ray_def ray_from(sup_dvec3 origin, sup_vec3 direction) {
    sup_ray_def ray = sup_ray_def_default();
    ray.origin = origin;
    ray.direction = direction;
    return ray;
}

static sup_ray_hit cast(const rig *r, sup_ray_def ray) {
    sup_ray_hit hit = {.size = sizeof hit};
    assert_ok(sup_world_cast_ray, r->world, &ray, &hit);
    return hit;
}

// By each triangle's plane. Infinite for a miss.
static float slow_cast(const sup_vec3 *at, const uint32_t *indices, uint32_t count, sup_vec3 origin,
                       sup_vec3 way, sup_vec3 *normal) {
    float nearest = INFINITY;
    for (const uint32_t *c = indices; c < indices + count; c += 3) {
        sup_vec3 n = v3_normalize_or(triangle_normal(at[c[0]], at[c[1]], at[c[2]]), way);
        float t = v3_dot(v3_sub(at[c[0]], origin), n) / v3_dot(way, n);
        sup_vec3 point = v3_add_scaled(origin, way, t);
        bool inside = t >= 0 && t < nearest;
        for (int k = 0; k < 3; k++)
            inside &= v3_dot(triangle_normal(at[c[k]], at[c[(k + 1) % 3]], point), n) >= 0;
        if (inside) {
            nearest = t;
            *normal = v3_scale(n, v3_dot(way, n) > 0 ? -1.0F : 1.0F);
        }
    }
    return nearest;
}

static sup_vec3 random_offset(uint64_t *seed, double size) {
    float x = (float)random_between(seed, -size, size),
          y = (float)random_between(seed, -size, size);
    return v3(x, y, (float)random_between(seed, -size, size));
}

static void assert_hits_what_is_drawn(rig *r, const sup_vec3 *at, const uint32_t *indices,
                                      uint32_t count, double spacing) {
    uint64_t seed = 5;
    int hits = 0;
    for (int i = 0; i < 200; i++) {
        sup_vec3 aim = at[indices[(uint32_t)random_between(&seed, 0, count)]], normal = {0};
        sup_vec3 origin = v3_add(aim, random_offset(&seed, 1.5));
        sup_vec3 way = v3_sub(v3_add(aim, random_offset(&seed, 0.1)), origin);
        sup_ray_hit hit = cast(r, ray_from(widened(origin), way));
        way = v3_normalize_or(way, way);
        float distance = slow_cast(at, indices, count, origin, way, &normal);
        assert_int_equal(hit.found, isfinite(distance) != 0);
        if (!hit.found)
            continue;
        hits++;
        assert_int_equal(hit.body.id, r->body.id);
        assert_near(hit.distance, distance, 1e-3);
        assert_v3_near(dv3_round(hit.point), v3_add_scaled(origin, way, distance), 1e-3);
        assert_v3_near(hit.normal, normal, 1e-3);
        assert_below(v3_distance(r->points[hit.vertex], dv3_round(hit.point)), spacing);
    }
    assert_in_range(hits, 40, 199);
}

static void set_tumbling(rig *r) {
    r->def.velocity = v3(40, 0, 0);
    r->def.transform.scale = v3(1, -1, 1);
    rig_start(r);
    assert_ok(sup_soft_body_apply_impulse_at_point, r->world, r->body, (sup_dvec3){0.1, 0, 0.6},
              0.5F, v3(0, 0.5F, 0));
    rig_update(r, 5.9 * STEP);
}

TEST(it_hits_a_surface_or_a_rigid_body_where_it_is_drawn_between_steps) {
    for (int i = 0; i < 2; i++) {
        rig r = rig_of_kind(i ? A_RIGID_BODY : A_SURFACE);
        uint32_t indices[6 * 11 * 11];
        assert_ok(sup_mesh_triangulate, &r.mesh.view, indices);
        set_tumbling(&r);
        assert_hits_what_is_drawn(&r, r.points, indices, i ? 36 : COUNT_OF(indices),
                                  i ? 0.71 : 0.08);
        rig_free(&r);
    }
}

TEST(it_passes_through_tears) {
    rig r = rig_of_rags();
    rig_update(&r, STEP / 2);
    sup_topology topology = rig_topology(&r);
    assert_hits_what_is_drawn(&r, r.points, topology.indices, topology.index_count, 0.12);
    rig_free(&r);
}

TEST(it_hits_each_clone_s_own_mesh) {
    rig r = rig_of_kind(SOME_CLONES);
    test_mesh cube = cube_mesh(0.3F);
    sup_transform transforms[9];
    sup_vec3 at[9 * 24];
    uint32_t indices[9 * 36];
    set_tumbling(&r);
    assert_ok(sup_soft_body_read_transforms, r.world, r.body, transforms);
    for (uint32_t i = 0; i < COUNT_OF(at); i++) {
        sup_matrix matrix = sup_matrix_from_transform(&transforms[i / 24]);
        at[i] = dv3_round(sup_matrix_point(&matrix, cube.positions[i % 24]));
    }
    for (uint32_t i = 0; i < COUNT_OF(indices); i++)
        indices[i] = i / 36 * 24 + cube.indices[i % 36];
    assert_hits_what_is_drawn(&r, at, indices, COUNT_OF(indices), 0.26);
    mesh_free(&cube);
    rig_free(&r);
}

TEST(a_line_is_as_thick_as_its_thickness) {
    rig r = rig_of_kind(A_LINE);
    r.def.thickness = 0.05F;
    rig_start(&r);
    sup_ray_hit hit = cast(&r, ray_from((sup_dvec3){0.41, 2, 0.03}, v3(0, -1, 0)));
    assert_near(hit.distance, 1.96, 1e-4);
    assert_v3_near(hit.normal, v3(0, 0.8F, 0.6F), 1e-3);
    assert_int_equal(hit.vertex, 6);
    assert_near(cast(&r, ray_from((sup_dvec3){3, 0, 0}, v3(-1, 0, 0))).distance, 1.95, 1e-4);
    assert_false(cast(&r, ray_from((sup_dvec3){0.41, 2, 0.051}, v3(0, -1, 0))).found);
    assert_false(cast(&r, ray_from((sup_dvec3){0.41, 0.06, 0}, v3(0, 1, 0))).found);
    rig_free(&r);
}

TEST(no_ray_slips_between_triangles_even_from_far_away) {
    rig r = rig_of_cloth(9);
    r.def.transform.position.x = 1e7;
    rig_start(&r);
    for (uint32_t row = 1; row < 8; row++) {
        for (uint32_t column = 1; column < 8; column++) {
            sup_dvec3 aim = {1e7 + column / 8.0, 0, row / 8.0};
            sup_ray_hit hit =
                cast(&r, ray_from(dv3_offset(aim, v3(3e4F, 4e4F, -1e4F)), v3(-3, -4, 1)));
            assert_int_equal(hit.vertex, 9 * row + column);
            assert_below(v3_length(dv3_relative(hit.point, aim)), 1e-6);
        }
    }
    rig_free(&r);
}

TEST(pins_and_scales_that_moved_since_the_step_are_hit_where_they_are) {
    for (int i = 0; i < 2; i++) {
        rig r = rig_of_cloth(2);
        r.def.pin = VERTICES(0, 1, 2, 3);
        rig_start(&r);
        sup_transform moved = sup_transform_at(i ? 0 : 9, 0, 0);
        moved.scale = v3_all(i ? 10 : 1);
        rig_move(&r, moved);
        rig_update(&r, STEP / 2);
        assert_near(cast(&r, ray_from((sup_dvec3){9.5, 1, 0.5}, v3(0, -1, 0))).distance, 1, 1e-5);
        rig_free(&r);
    }
}

TEST(the_nearest_of_its_layers_is_found) {
    rig low = rig_of_cloth(3), high = rig_of_cloth(3);
    rig_join(&high, &low);
    low.def.transform.position.y = 1;
    low.def.layer = 4;
    high.def.transform.position.y = 2;
    high.def.layer = 31;
    rig_start(&low);
    rig_start(&high);
    sup_collider floor = rig_add_floor(&low, 0);
    sup_ray_def ray = ray_from((sup_dvec3){0.3, 3, 0.4}, v3(0, -5, 0));
    assert_int_equal(cast(&low, ray).layer, 31);
    ray.max_distance = 0.99F;
    assert_false(cast(&low, ray).found);
    ray.max_distance = 10;
    ray.layers = 1U << 4 | 1;
    ray.hit_colliders = true;
    assert_int_equal(cast(&low, ray).body.id, low.body.id);
    assert_int_equal(cast(&low, ray).collider.id, 0);
    ray.hit_bodies = false;
    assert_int_equal(cast(&low, ray).collider.id, floor.id);
    assert_near(cast(&low, ray).distance, 3, 1e-6);
    assert_v3_near(cast(&low, ray).normal, v3(0, 1, 0), 1e-6);
    ray.layers = 1U << 4;
    assert_false(cast(&low, ray).found);

    ray = ray_from((sup_dvec3){0.3, -1, 0.4}, v3(0, 1, 0));
    assert_near(cast(&low, ray).distance, 2, 1e-6);
    assert_v3_near(cast(&low, ray).normal, v3(0, -1, 0), 1e-6);
    rig_free(&low);
    rig_free(&high);
}

TEST(a_collider_is_hit_where_it_is_shown_even_from_far_away) {
    rig r = rig_of_cloth(2);
    sup_collider_def def = sup_collider_def_default();
    sup_collider ball = {0};
    def.shape = SUP_COLLIDER_SPHERE;
    def.sphere.radius = 0.5F;
    assert_ok(sup_collider_create, r.world, &def, &ball);
    def.transform.position.x = 7;
    assert_ok(sup_collider_set_transform, r.world, ball, &def.transform);
    assert_ok(sup_world_step, r.world, STEP / 2);
    sup_ray_def ray = ray_from((sup_dvec3){7.3, 1e6, 0}, v3(0, -1, 0));
    assert_false(cast(&r, ray).found);
    ray.hit_colliders = true;
    assert_v3_near(dv3_round(cast(&r, ray).point), v3(7.3F, 0.4F, 0), 1e-4);
    assert_v3_near(cast(&r, ray).normal, v3(0.6F, 0.8F, 0), 1e-3);
    rig_free(&r);
}

TEST(bad_rays_are_refused) {
    rig r = rig_of_cloth(2);
    sup_ray_def ray = sup_ray_def_default();
    sup_ray_hit hit = {0};
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "sup_ray_hit.size", sup_world_cast_ray, r.world, &ray,
                 &hit);
    ray.direction = v3(0, 0, 0);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "direction", sup_world_cast_ray, r.world, &ray, &hit);
    ray.origin.x = NAN;
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "origin is", sup_world_cast_ray, r.world, &ray, &hit);
    ray.max_distance = -1;
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "max_distance", sup_world_cast_ray, r.world, &ray, &hit);
    rig_free(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_hits_a_surface_or_a_rigid_body_where_it_is_drawn_between_steps),
        cmocka_unit_test(it_passes_through_tears),
        cmocka_unit_test(it_hits_each_clone_s_own_mesh),
        cmocka_unit_test(a_line_is_as_thick_as_its_thickness),
        cmocka_unit_test(no_ray_slips_between_triangles_even_from_far_away),
        cmocka_unit_test(pins_and_scales_that_moved_since_the_step_are_hit_where_they_are),
        cmocka_unit_test(the_nearest_of_its_layers_is_found),
        cmocka_unit_test(a_collider_is_hit_where_it_is_shown_even_from_far_away),
        cmocka_unit_test(bad_rays_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
