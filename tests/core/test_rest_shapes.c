// Other states of rest, given as positions or as skins.
#include "rig.h"
#include <stdlib.h>

static rig weightless(test_mesh mesh, sup_material material) {
    rig r = rig_make(mesh, material);
    r.def.gravity_scale = 0;
    r.def.drag = 6;
    return r;
}

static sup_vec3 *scaled(const test_mesh *mesh, sup_vec3 scale) {
    sup_vec3 *points = calloc(mesh->view.vertex_count, sizeof *points);
    for (uint32_t v = 0; v < mesh->view.vertex_count; v++)
        points[v] = v3_multiply(mesh->positions[v], scale);
    return points;
}

static sup_rest_shape shape_of(const rig *r, const sup_vec3 *points, float weight) {
    return (sup_rest_shape){
        r->mesh.view.vertex_count, {&points->x, 0}, .weight.constant = {weight}};
}

static sup_vec3 extent_of(const rig *r) {
    sup_vec3 low = r->points[0], high = low;
    for (uint32_t v = 0; v < r->mesh.view.vertex_count; v++) {
        low = v3_min(low, r->points[v]);
        high = v3_max(high, r->points[v]);
    }
    return v3_sub(high, low);
}

TEST(a_solid_comes_to_rest_in_the_blend_and_keeps_its_mass) {
    rig r = weightless(uv_sphere_mesh(12, 9, 0.5F), SUP_MATERIAL_RUBBER);
    sup_vec3 *tall = scaled(&r.mesh, v3(1, 2, 1)), *thin = scaled(&r.mesh, v3(0.5F, 1, 1));
    r.def.rest_shapes = (sup_rest_shape[]){shape_of(&r, tall, 0.5F), shape_of(&r, thin, 0)};
    r.def.rest_shape_count = 2;
    rig_start(&r);
    sup_vec3 start = extent_of(&r);
    float mass = rig_stats(&r).mass;
    assert_near(start.y, 1, 1e-5);
    rig_run(&r, 2);
    assert_v3_near(extent_of(&r), v3_multiply(start, v3(1, 1.5F, 1)), 1e-3);
    assert_ok(sup_soft_body_set_rest_weight, r.world, r.body, 1, 1);
    rig_run(&r, 2);
    assert_v3_near(extent_of(&r), v3_multiply(start, v3(0.5F, 1.5F, 1)), 1e-3);
    assert_near(rig_stats(&r).volume_ratio, 1, 1e-3);
    assert_near(rig_stats(&r).mass, mass, 0);
    assert_below(v3_length(dv3_round(rig_stats(&r).center)), 1e-3);
    assert_ok(sup_soft_body_set_rest_shapes, r.world, r.body, NULL, 0);
    rig_run(&r, 2);
    assert_v3_near(extent_of(&r), start, 1e-3);
    free(tall);
    free(thin);
    rig_free(&r);
}

TEST(a_sheet_curls_to_its_rest_shape_by_bending_alone) {
    rig r = weightless(grid_mesh(3, 13, 0.2F, 1), SUP_MATERIAL_LEATHER);
    sup_vec3 *curled = scaled(&r.mesh, v3(1, 1, 1));
    for (uint32_t v = 0; v < 39; v++) // a half circle, far from where the body is
        curled[v] = v3(curled[v].x, 50 + (float)(cos(SUP_PI * curled[v].z) / SUP_PI),
                       (float)(sin(SUP_PI * curled[v].z) / SUP_PI));
    sup_rest_shape shape = shape_of(&r, curled, 0);
    shape.weight.keys = (sup_keys){.count = 2, .times = (float[]){1, 2}, .values = (float[]){0, 1}};
    r.def.rest_shapes = &shape;
    r.def.rest_shape_count = 1;
    r.def.bend.stiffness = 0.2F;
    rig_start(&r);
    rig_run(&r, 1);
    assert_below(largest_gap(r.points, r.mesh.positions, 39), 1e-5);
    rig_run(&r, 5);
    assert_near(v3_distance(r.points[1], r.points[37]), 2 / SUP_PI, 2e-3);
    free(curled);
    rig_free(&r);
}

TEST(a_host_streams_positions_and_the_scale_applies) {
    rig r = weightless(line_mesh(5, v3(1, 0, 0)), SUP_MATERIAL_ROPE);
    sup_vec3 *longer = scaled(&r.mesh, v3(1.5F, 1, 1));
    r.def.rest_shapes = (sup_rest_shape[]){shape_of(&r, r.mesh.positions, 1)};
    r.def.rest_shape_count = 1;
    r.def.transform.scale = v3(2, 2, 2);
    r.def.stretch.damping = 0.1F;
    rig_start(&r);
    assert_ok(sup_soft_body_set_rest_positions, r.world, r.body, 0, (sup_array){&longer->x, 0});
    rig_run(&r, 2);
    assert_near(v3_distance(r.points[1], r.points[2]), 0.75, 1e-3);
    free(longer);
    rig_free(&r);
}

TEST(a_skin_drives_it_by_joints_and_morphs) {
    rig r = weightless(cube_mesh(1), SUP_MATERIAL_RUBBER);
    sup_node nodes[3];
    for (int i = 0; i < 3; i++) {
        sup_node_def def = sup_node_def_default();
        def.parent = i > 0 ? nodes[0] : (sup_node){0};
        def.transform = sup_transform_at(i == 0 ? 1e5 : 0, 0, 0);
        def.morph_count = i == 0;
        assert_ok(sup_node_create, r.world, &def, &nodes[i]);
    }
    uint16_t joints[24];
    float weights[24];
    for (int v = 0; v < 24; v++) {
        joints[v] = r.mesh.positions[v].y > 0;
        weights[v] = 1;
    }
    sup_vec3 *wider = scaled(&r.mesh, v3(0.4F, 0, 0));
    sup_skin_def def = sup_skin_def_default();
    def.mesh = &(sup_skinned_mesh){24,
                                   r.mesh.view.positions,
                                   .morphs = &(sup_morph){.positions = {&wider->x, 0}},
                                   1,
                                   1,
                                   joints,
                                   weights};
    def.node = nodes[0];
    def.joints = nodes + 1;
    def.joint_count = 2;
    def.inverse_binds = (sup_matrix[]){sup_matrix_identity(), sup_matrix_identity()};
    sup_rest_shape shape = {.weight.constant = {1}};
    assert_ok(sup_skin_create, r.world, &def, &shape.skin);
    free(wider);
    r.def.rest_shapes = &shape;
    r.def.rest_shape_count = 1;
    rig_start(&r);
    sup_transform raised = sup_transform_at(0, 0.25, 0);
    assert_ok(sup_node_set_transform, r.world, nodes[2], &raised);
    assert_ok(sup_node_set_morph_weights, r.world, nodes[0], (float[]){0.5F});
    rig_run(&r, 3);
    assert_v3_near(extent_of(&r), v3(1.2F, 1.25F, 1), 2e-3);

    assert_fails(SUP_ERROR_IN_USE, "in use", sup_skin_destroy, r.world, shape.skin);
    assert_fails(SUP_ERROR_IN_USE, "skin", sup_node_destroy, r.world, nodes[2]);
    assert_ok(sup_soft_body_destroy, r.world, r.body);
    assert_ok(sup_skin_destroy, r.world, shape.skin);
    assert_ok(sup_node_destroy, r.world, nodes[2]);
    rig_free(&r);
}

TEST(a_wrong_rest_shape_is_refused_and_changes_nothing) {
    rig r = weightless(grid_mesh(3, 3, 1, 1), SUP_MATERIAL_COTTON);
    rig_start(&r);
    sup_rest_shape shape = shape_of(&r, r.mesh.positions, 2);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "rest_shape.weight is 2; expected 0 to 1",
                 sup_soft_body_set_rest_shapes, r.world, r.body, &shape, 1);
    shape.vertex_count = 8;
    assert_fails(SUP_ERROR_BAD_MESH, "rest_shape has 8 vertices; expected 9",
                 sup_soft_body_set_rest_shapes, r.world, r.body, &shape, 1);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "no rest shape 0", sup_soft_body_set_rest_weight, r.world,
                 r.body, 0, 1);
    rig_free(&r);
}

TEST(a_rest_shape_of_no_size_stays_finite) {
    rig r = weightless(uv_sphere_mesh(8, 6, 0.5F), SUP_MATERIAL_RUBBER);
    sup_vec3 *nothing = scaled(&r.mesh, v3(0, 0, 0));
    r.def.rest_shapes = (sup_rest_shape[]){shape_of(&r, nothing, 1)};
    r.def.rest_shape_count = 1;
    rig_start(&r);
    rig_run(&r, 1);
    assert_below(v3_largest(extent_of(&r)), 0.2);
    assert_ok(sup_soft_body_set_rest_weight, r.world, r.body, 0, 0);
    rig_run(&r, 4);
    assert_near(rig_stats(&r).volume_ratio, 1, 0.05);
    assert_int_equal(rig_stats(&r).overflows, 0);
    free(nothing);
    rig_free(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solid_comes_to_rest_in_the_blend_and_keeps_its_mass),
        cmocka_unit_test(a_sheet_curls_to_its_rest_shape_by_bending_alone),
        cmocka_unit_test(a_host_streams_positions_and_the_scale_applies),
        cmocka_unit_test(a_skin_drives_it_by_joints_and_morphs),
        cmocka_unit_test(a_wrong_rest_shape_is_refused_and_changes_nothing),
        cmocka_unit_test(a_rest_shape_of_no_size_stays_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
