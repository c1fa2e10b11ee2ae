// Capsules fitted to meshes whose shapes are known.
#include "rig.h"

enum { MOST_VERTICES = 4096, MOST_JOINTS = 4, ROOM = 12, AROUND = 24, CAP_RINGS = 8 };

typedef struct figure {
    sup_vec3 positions[MOST_VERTICES];
    uint16_t joints[MOST_VERTICES][2];
    float weights[MOST_VERTICES][2];
    uint32_t triangles[6 * MOST_VERTICES];
    sup_matrix inverse_binds[MOST_JOINTS];
    sup_skinned_mesh mesh;
    sup_capsule_fit_def def;
    sup_fitted_capsule found[ROOM];
    uint32_t count;
} figure;

static figure *new_figure(void) {
    static figure f;
    memset(&f, 0, sizeof f);
    for (int i = 0; i < MOST_JOINTS; i++)
        f.inverse_binds[i] = sup_matrix_identity();
    f.mesh = (sup_skinned_mesh){.positions.data = &f.positions->x,
                                .influences = 2,
                                .joints = *f.joints,
                                .weights = *f.weights};
    f.def = sup_capsule_fit_def_default();
    f.def.mesh = &f.mesh;
    f.def.triangles = f.triangles;
    f.def.joint_count = MOST_JOINTS;
    f.def.inverse_binds = f.inverse_binds;
    return &f;
}

static void add_ring(figure *f, uint32_t joint, sup_vec3 center, sup_vec3 axis, float radius,
                     bool joins_last) {
    sup_vec3 x = v3_across(axis), y = v3_cross(axis, x);
    uint32_t first = f->mesh.vertex_count;
    for (uint32_t i = 0; i < AROUND; i++) {
        double angle = 360.0 * i / AROUND;
        uint32_t v = f->mesh.vertex_count++, next = first + (i + 1) % AROUND;
        f->positions[v] = v3_add_scaled(center, x, radius * (float)sup_cos_degrees(angle));
        f->positions[v] = v3_add_scaled(f->positions[v], y, radius * (float)sup_sin_degrees(angle));
        f->joints[v][0] = (uint16_t)joint;
        f->weights[v][0] = 1;
        if (!joins_last)
            continue;
        memcpy(f->triangles + 3 * (size_t)f->def.triangle_count,
               (uint32_t[]){v, next, v - AROUND, next, next - AROUND, v - AROUND},
               6 * sizeof(uint32_t));
        f->def.triangle_count += 2;
    }
}

// The side between the caps is one long row of faces.
static void add_capsule(figure *f, sup_fitted_capsule c) {
    sup_vec3 axis = v3_normalize_or(v3_sub(c.to, c.from), v3(0, 1, 0));
    double sine = (c.radius - c.end_radius) / max_f(v3_distance(c.from, c.to), 1e-9F);
    double waist = asin(sine) * 180 / SUP_PI;
    for (int end = 0; end < 2; end++) {
        float radius = end ? c.end_radius : c.radius;
        double low = end ? waist : -90, high = end ? 90 : waist;
        for (int i = 0; i <= CAP_RINGS; i++) {
            double latitude = low + (high - low) * i / CAP_RINGS;
            add_ring(
                f, c.joint,
                v3_add_scaled(end ? c.to : c.from, axis, radius * (float)sup_sin_degrees(latitude)),
                axis, radius * (float)sup_cos_degrees(latitude), end || i);
        }
    }
}

static void fit(figure *f) {
    assert_ok(sup_fit_capsules, &f->def, f->found, ROOM, &f->count);
}

static float difference(sup_fitted_capsule a, sup_fitted_capsule b) {
    if (v3_distance(a.from, b.to) < v3_distance(a.from, b.from))
        b = (sup_fitted_capsule){b.joint, b.to, b.from, b.end_radius, b.radius};
    return max_f(max_f(v3_distance(a.from, b.from), v3_distance(a.to, b.to)),
                 max_f(fabsf(a.radius - b.radius), fabsf(a.end_radius - b.end_radius)));
}

static void assert_found(const figure *f, sup_fitted_capsule expected, double tolerance) {
    float least = INFINITY;
    for (uint32_t i = 0; i < f->count; i++)
        if (f->found[i].joint == expected.joint)
            least = min_f(least, difference(f->found[i], expected));
    assert_below(least, tolerance);
}

static const sup_fitted_capsule thigh = {1, {0.1F, 1, 0}, {0.3F, 0.5F, 0.2F}, 0.1F, 0.06F};

TEST(a_tapered_capsule_is_found_in_the_space_of_its_joint) {
    figure *f = new_figure();
    add_capsule(f, thigh);
    sup_matrix *m = &f->inverse_binds[1];
    *m = sup_matrix_from_transform(
        &(sup_transform){{1, 2, 3}, sup_quat_from_euler(v3(20, 30, 40)), {-100, 100, 100}});
    f->def.scale = 1.5F;
    fit(f);
    assert_int_equal(f->count, 1);
    assert_found(f,
                 (sup_fitted_capsule){1, dv3_round(sup_matrix_point(m, thigh.from)),
                                      dv3_round(sup_matrix_point(m, thigh.to)), 15, 9},
                 0.2);
}

TEST(an_open_limb_is_divided_where_its_weights_cross) {
    figure *f = new_figure();
    sup_vec3 along = v3(1, 0, 0);
    add_ring(f, 0, v3(0, 0, 0), along, 0.05F, false);
    add_ring(f, 2, v3(0.8F, 0, 0), along, 0.05F, true);
    fit(f);
    assert_int_equal(f->count, 2);
    for (uint32_t i = 0; i < 2; i++) {
        const sup_fitted_capsule *c = &f->found[i];
        assert_int_equal(c->joint, 2 * i);
        assert_near(c->radius, 0.05, 0.001);
        assert_near(c->end_radius, 0.05, 0.001);
        // The waist between the two keeps four fifths of the radius.
        assert_near(min_f(c->from.x, c->to.x), 0.4 * i, 0.03);
        assert_near(max_f(c->from.x, c->to.x), 0.4 * i + 0.4, 0.03);
    }
}

TEST(a_wide_part_gets_as_many_capsules_as_it_needs_and_may_have) {
    figure *f = new_figure();
    sup_fitted_capsule left = {0, {-0.12F, 0, 0}, {-0.12F, 0.5F, 0}, 0.13F, 0.13F}, right = left;
    right.from.x = right.to.x = 0.12F;
    add_capsule(f, left);
    add_capsule(f, right);
    fit(f);
    assert_int_equal(f->count, 2);
    assert_found(f, left, 0.004);
    assert_found(f, right, 0.004);
    f->def.max_capsules = 1;
    fit(f);
    assert_int_equal(f->count, 1);
    f->def.max_capsules = 3;
    f->def.tolerance = 0.1F;
    fit(f);
    assert_int_equal(f->count, 1);
}

TEST(surfaces_inside_and_a_thin_spike_leave_a_fit_alone) {
    figure *f = new_figure();
    sup_fitted_capsule head = {0, {0, 0, 0}, {0, 0.1F, 0}, 0.2F, 0.2F}, inner = head;
    add_capsule(f, head);
    for (int layer = 0; layer < 5; layer++) {
        inner.radius = inner.end_radius = 0.15F - 0.002F * (float)layer;
        add_capsule(f, inner);
    }
    add_capsule(f, (sup_fitted_capsule){0, {0, 0, 0.2F}, {0, 0, 0.4F}, 0.004F, 0.004F});
    f->def.max_capsules = 1;
    fit(f);
    assert_found(f, head, 0.006);
}

TEST(a_flat_plate_does_not_become_a_ball) {
    figure *f = new_figure();
    add_ring(f, 0, v3_all(0), v3(0, 0, 1), 0, false);
    add_ring(f, 0, v3_all(0), v3(0, 0, 1), 0.5F, true);
    fit(f);
    assert_between(f->count, 1, 3);
    for (uint32_t i = 0; i < f->count; i++)
        assert_below(max_f(f->found[i].radius, f->found[i].end_radius), 0.2);
}

TEST(a_small_joint_goes_to_its_parent_and_one_that_is_left_out_to_none) {
    figure *f = new_figure();
    sup_fitted_capsule hat = {2, {0, 1.3F, 0}, {0, 1.4F, 0}, 0.2F, 0.1F};
    add_capsule(f, thigh);
    for (uint32_t v = 0; v < f->mesh.vertex_count; v++)
        if (v >= f->mesh.vertex_count / 2)
            f->joints[v][0] = 0;
    add_capsule(f, hat);
    f->def.parents = (int32_t[]){1, -1, 1, -1};
    f->def.left_out = (bool[]){false, false, true, false};
    f->def.min_share = 0.45F;
    fit(f);
    assert_int_equal(f->count, 1);
    assert_found(f, thigh, 0.002);
    f->def.left_out = NULL;
    f->def.min_share = 0.01F;
    assert_ok(sup_fit_capsules, &f->def, NULL, 0, &f->count);
    assert_int_equal(f->count, 3);
}

TEST(bad_arrays_are_refused_by_name) {
    figure *f = new_figure();
    add_capsule(f, thigh);
    f->def.parents = (int32_t[]){-1, 2, 1, 0};
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "joint 1 is its own ancestor", sup_fit_capsules,
                 &f->def, f->found, ROOM, &f->count);
    f->def.parents = (int32_t[]){-1, 4, 1, 0};
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "the parent of joint 1 is 4", sup_fit_capsules, &f->def,
                 f->found, ROOM, &f->count);
    f->def.parents = NULL;
    f->positions[7].y = NAN;
    assert_fails(SUP_ERROR_BAD_MESH, "vertex 7", sup_fit_capsules, &f->def, f->found, ROOM,
                 &f->count);
    memset(f->positions, 0, sizeof f->positions);
    fit(f);
    assert_int_equal(f->count, 0);
    f->triangles[4] = MOST_VERTICES;
    assert_fails(SUP_ERROR_BAD_MESH, "triangle 1 uses vertex 4096", sup_fit_capsules, &f->def,
                 f->found, ROOM, &f->count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tapered_capsule_is_found_in_the_space_of_its_joint),
        cmocka_unit_test(an_open_limb_is_divided_where_its_weights_cross),
        cmocka_unit_test(a_wide_part_gets_as_many_capsules_as_it_needs_and_may_have),
        cmocka_unit_test(surfaces_inside_and_a_thin_spike_leave_a_fit_alone),
        cmocka_unit_test(a_flat_plate_does_not_become_a_ball),
        cmocka_unit_test(a_small_joint_goes_to_its_parent_and_one_that_is_left_out_to_none),
        cmocka_unit_test(bad_arrays_are_refused_by_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
