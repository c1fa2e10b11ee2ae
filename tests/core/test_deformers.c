// Deformers against their formulas, and their normals against the surface that they make.
#include "hose.h"

#define HUNDREDTH_MM 1e-5

#define ONE v3(1, 1, 1)

static sup_vec3 random_v3(uint64_t *seed, double low, double high) {
    float x = (float)random_between(seed, low, high), y = (float)random_between(seed, low, high);
    return v3(x, y, (float)random_between(seed, low, high));
}

static void scramble(hose *h, uint64_t *seed, sup_matrix matrices[3]) {
    for (int k = 0; k < 3; k++) {
        sup_vec3 position = random_v3(seed, -1, 1), degrees = random_v3(seed, -180, 180);
        hose_move(h, h->nodes[k], posed(position, degrees, random_v3(seed, 0.7, 1.4)));
        matrices[k] = hose_matrix(h, h->nodes[k]);
    }
}

static void bend(hose *h, float stretch) {
    hose_move(h, h->nodes[1], posed(v3(0.8F, 0.2F, 1.7F), v3(10, 50, 25), v3(stretch, 1, 1)));
    hose_move(h, h->nodes[2], posed(v3(0, 0.4F, 1), v3(-20, 0, 10), v3(1, stretch, 1)));
}

static sup_vec3 mapped(const sup_matrix *matrix, sup_vec3 point) {
    return dv3_round(sup_matrix_point(matrix, point));
}

TEST(linear_is_its_formula) {
    uint64_t seed = 1;
    for (int round = 0; round < 20; round++) {
        int targets = 1 + round % 2;
        hose *h = hose_make(NULL, SUP_DEFORM_LINEAR, targets);
        sup_matrix then[3], now[3], undo;
        for (uint32_t v = 0; v < HOSE_VERTICES; v++)
            h->weights[1][v] *= 3; // so that some sum past 1
        scramble(h, &seed, then);
        hose_start(h);
        scramble(h, &seed, now);
        for (uint32_t v = 0; v < HOSE_VERTICES; v++) {
            sup_vec3 rest = h->mesh.positions[v], own = mapped(&now[0], rest), expected = own;
            float sum = h->weights[0][v] + (targets == 2 ? h->weights[1][v] : 0);
            for (int k = 1; k <= targets; k++) {
                assert_true(sup_matrix_invert(&then[k], &undo));
                sup_vec3 carried = mapped(&now[k], mapped(&undo, mapped(&then[0], rest)));
                expected = v3_add_scaled(expected, v3_sub(carried, own),
                                         h->weights[k - 1][v] / max_f(sum, 1));
            }
            assert_v3_near(h->points[v], expected, HUNDREDTH_MM);
        }
        hose_free(h);
    }
}

// Blending 1 with a turn by A gives a turn by 2 atan(w sin(A/2) / (1 - w + w cos(A/2))).
static sup_quat blended_turn(sup_vec3 axis, double degrees, double w) {
    double half = degrees * SUP_PI / 360, angle = atan2(w * sin(half), 1 - w + w * cos(half));
    sup_vec3 part = v3_scale(axis, (float)sin(angle));
    return (sup_quat){part.x, part.y, part.z, (float)cos(angle)};
}

TEST(dual_quaternions_turn_about_the_hinge_whatever_the_scales) {
    static const sup_vec3 scales[] = {{1, 1, 1}, {2, 0.5F, 1.5F}, {-1, 1, 1}};
    for (size_t s = 0; s < 2 * COUNT_OF(scales); s++)
        for (int degrees = -170; degrees <= 170; degrees += 85) {
            hose *h = hose_make(NULL, SUP_DEFORM_DUAL_QUATERNION, 1);
            sup_vec3 hinge = v3(0, 0, HOSE_LENGTH), stretch = s % 2 ? v3(1.5F, 1, 0.8F) : ONE;
            h->def.transform.scale = scales[s / 2];
            hose_start(h);
            hose_move(h, h->nodes[1], posed(hinge, v3(0, (float)degrees, 0), stretch));
            for (uint32_t v = 0; v < HOSE_VERTICES; v++) {
                float w = h->weights[0][v];
                sup_vec3 arm = v3_sub(v3_multiply(h->mesh.positions[v], scales[s / 2]), hinge);
                arm = v3_multiply(arm, v3_lerp(ONE, stretch, w));
                arm = quat_rotate(blended_turn(v3(0, 1, 0), degrees, w), arm);
                assert_v3_near(h->points[v], v3_add(hinge, arm), HUNDREDTH_MM);
            }
            hose_free(h);
        }
}

TEST(a_twist_narrows_only_the_linear_blend) {
    for (int method = 0; method < 2; method++) {
        hose *h = hose_make(NULL, method, 1);
        hose_start(h);
        hose_move(h, h->nodes[1], posed(v3(0, 0, HOSE_LENGTH), v3(0, 0, 240), ONE));
        sup_vec3 middle = h->points[HOSE_RINGS / 2 * HOSE_COLUMNS];
        assert_near(hypotf(middle.x, middle.y), HOSE_RADIUS * (method ? 1 : 0.5), HUNDREDTH_MM);
        assert_above(middle.x, 0.1); // the short way is clockwise
        hose_free(h);
    }
}

TEST(the_ends_stay_on_their_nodes) {
    uint64_t seed = 2;
    for (int round = 0; round < 20; round++) {
        hose *h = hose_make(NULL, SUP_DEFORM_DUAL_QUATERNION, 2);
        sup_matrix now[3];
        hose_start(h);
        scramble(h, &seed, now);
        for (uint32_t v = 0; v < HOSE_COLUMNS; v++) {
            assert_v3_near(h->points[v], mapped(&now[0], h->mesh.positions[v]), HUNDREDTH_MM);
            assert_v3_near(h->points[HOSE_VERTICES - HOSE_COLUMNS + v],
                           mapped(&now[1], h->mesh.positions[v]), HUNDREDTH_MM);
        }
        hose_free(h);
    }
}

static double degrees_between(sup_vec3 a, sup_vec3 b) {
    return atan2f(v3_length(v3_cross(a, b)), v3_dot(a, b)) * 180 / SUP_PI;
}

// By central differences, over the inner vertices.
static void assert_shaded_as_its_surface(const hose *h, float side) {
    for (uint32_t v = HOSE_COLUMNS; v < HOSE_VERTICES - HOSE_COLUMNS; v++) {
        uint32_t column = v % HOSE_COLUMNS, period = HOSE_COLUMNS - 1;
        sup_vec3 right = v3_sub(h->points[v - column + (column + 1) % period],
                                h->points[v - column + (column + period - 1) % period]);
        sup_vec3 up = v3_sub(h->points[v - HOSE_COLUMNS], h->points[v + HOSE_COLUMNS]);
        sup_vec3 normal = h->normals[v], tangent = xyz(h->tangents[v]);
        assert_below(degrees_between(normal, v3_scale(v3_cross(right, up), side)), 0.5);
        assert_below(degrees_between(tangent, right), 0.5);
        assert_above(v3_dot(v3_cross(normal, tangent), up) * h->tangents[v].w, 1e-3);
        assert_near(v3_length(normal), 1, 1e-6);
        assert_near(v3_length(tangent), 1, 1e-6);
        assert_near(fabsf(h->tangents[v].w), 1, 0);
    }
}

TEST(normals_and_tangents_are_those_of_the_bent_surface) {
    for (int round = 0; round < 8; round++) {
        hose *h = hose_make(NULL, round % 2, 1 + round / 2 % 2);
        sup_vec3 normals[HOSE_VERTICES];
        for (uint32_t v = 0; v < HOSE_VERTICES; v++)
            normals[v] = v3_multiply(h->mesh.positions[v], v3(1, 1, 0));
        h->mesh.view.normals.data = &normals->x;
        hose_start(h);
        bend(h, round < 4 ? 1 : 1.25F);
        assert_shaded_as_its_surface(h, 1);
        for (uint32_t v = 0; v < HOSE_VERTICES; v += HOSE_COLUMNS)
            assert_v3_near(h->normals[v], h->normals[v + HOSE_COLUMNS - 1], 1e-5);
        hose_move(h, h->root, posed(v3(1, 2, 3), v3(30, 40, 50), v3(-2, 2, 2)));
        assert_shaded_as_its_surface(h, -1);
        hose_free(h);
    }
}

// Nothing turns here, so only the weight's gradient can tilt a normal.
TEST(a_shear_tilts_the_normals_of_a_flat_shaded_mesh) {
    for (int method = 0; method < 2; method++) {
        hose *h = hose_make(NULL, method, 1);
        mesh_free(&h->mesh);
        h->mesh = cube_mesh(1);
        h->def.uvs.data = NULL;
        h->maps[0] = (sup_map){.kind = SUP_MAP_GRADIENT, .from = {0, 0, -0.5F}, .to = {0, 0, 0.5F}};
        hose_start(h);
        hose_move(h, h->nodes[1], sup_transform_at(1, 0.5, HOSE_LENGTH));
        for (size_t corner = 0; corner < h->mesh.corner_count; corner++) {
            const uint32_t *c = h->mesh.indices + corner / 3 * 3, v = h->mesh.indices[corner];
            sup_vec3 face = triangle_normal(h->points[c[0]], h->points[c[1]], h->points[c[2]]);
            assert_below(degrees_between(h->normals[v], face), 1e-3);
            assert_near(v3_dot(h->normals[v], xyz(h->tangents[v])), 0, 1e-6);
        }
        hose_free(h);
    }
}

TEST(tangents_are_given_or_follow_mirrored_uvs) {
    hose *h = hose_make(NULL, SUP_DEFORM_LINEAR, 1);
    for (uint32_t v = 0; v < HOSE_VERTICES; v++)
        h->uvs[v][0] = 1 - h->uvs[v][0];
    hose_start(h);
    assert_v3_near(h->normals[HOSE_COLUMNS], v3(0, 1, 0), 1e-5); // made, and smooth at the seam
    assert_v3_near(xyz(h->tangents[HOSE_COLUMNS]), v3(-1, 0, 0), 1e-5);
    assert_near(h->tangents[HOSE_COLUMNS].w, -1, 0);
    sup_float4 given[HOSE_VERTICES] = {[HOSE_COLUMNS] = {0, 1, 2, -1}};
    h->def.tangents.data = &given->x;
    hose_start(h);
    assert_v3_near(xyz(h->tangents[HOSE_COLUMNS]), v3(0, 0, 1), 1e-5);
    assert_near(h->tangents[HOSE_COLUMNS].w, -1, 0);
    assert_near(v3_length(xyz(h->tangents[0])), 1, 1e-6);
    hose_free(h);
}

TEST(a_seam_never_parts) {
    hose *h = hose_make(NULL, SUP_DEFORM_LINEAR, 1);
    h->def.weights = VERTICES(HOSE_COLUMNS - 1);
    hose_start(h);
    hose_move(h, h->nodes[1], sup_transform_at(0, 1, HOSE_LENGTH));
    assert_v3_near(h->points[0], v3(0, HOSE_RADIUS + 1, 0), 1e-6);
    assert_v3_near(h->points[1], h->mesh.positions[1], 0);
    hose_free(h);
}

TEST(it_binds_to_the_transforms_set_so_far_or_to_a_given_pose) {
    hose *h = hose_make(NULL, SUP_DEFORM_LINEAR, 1);
    sup_transform aside = posed(v3(1, 0, HOSE_LENGTH), v3(0, 0, 0), v3(1, 1, 3));
    assert_ok(sup_node_set_transform, h->world, h->nodes[1], &aside);
    hose_start(h);
    hose_move(h, h->nodes[1], aside);
    assert_below(largest_gap(h->points, h->mesh.positions, HOSE_VERTICES), 1e-6);
    sup_matrix at_rest = sup_matrix_identity();
    at_rest.origin.z = -HOSE_LENGTH;
    h->def.inverse_bind = &at_rest;
    hose_start(h);
    assert_v3_near(h->points[HOSE_VERTICES - 1], v3(1, HOSE_RADIUS, HOSE_LENGTH), 1e-6);
    hose_free(h);
}

TEST(far_from_the_origin_and_after_a_shift_it_is_the_same) {
    const sup_dvec3 far = {1e6, -2e5, 3e6};
    for (int method = 0; method < 2; method++) {
        hose *near = hose_make(NULL, method, 2), *h = hose_make(NULL, method, 2);
        hose_start(near);
        bend(near, 1.25F);
        hose_move(h, h->root, sup_transform_at(far.x, far.y, far.z));
        h->def.node = (sup_node){0};
        h->def.transform.position = far;
        hose_start(h);
        bend(h, 1.25F);
        assert_ok(sup_deformer_read_relative, h->world, h->deformer, far,
                  (sup_buffer){&h->points->x, 0}, (sup_buffer){0}, (sup_buffer){0});
        assert_below(largest_gap(h->points, near->points, HOSE_VERTICES), 1e-6);
        assert_ok(sup_world_shift_origin, h->world, far);
        hose_read(h);
        assert_below(largest_gap(h->points, near->points, HOSE_VERTICES), 1e-6);
        assert_below(largest_gap(h->normals, near->normals, HOSE_VERTICES), 1e-5);
        hose_free(near);
        hose_free(h);
    }
}

TEST(nodes_scaled_to_nothing_leave_it_finite) {
    static const sup_vec3 scales[] = {{0, 0, 0}, {0, 1, 0}, {1, 0, 1}, {-1, 1, 1}};
    for (size_t round = 0; round < 4 * COUNT_OF(scales); round++) {
        hose *h = hose_make(NULL, round % 2, 2);
        sup_node node = round / 2 % 2 ? h->root : h->nodes[1];
        hose_start(h);
        hose_move(h, node, posed(v3(0, 1, 2), v3(10, 20, 30), scales[round / 4]));
        for (uint32_t v = 0; v < HOSE_VERTICES; v++) {
            assert_below(v3_length(h->points[v]), 10);
            assert_near(v3_length(h->normals[v]), 1, 1e-3);
        }
        sup_matrix target = hose_matrix(h, h->nodes[1]);
        assert_v3_near(h->points[HOSE_VERTICES - 1], mapped(&target, h->mesh.positions[0]), 1e-5);
        hose_free(h);
    }
}

static void accumulate(sup_quat *sum, sup_quat q, float w) {
    *sum = (sup_quat){sum->x + w * q.x, sum->y + w * q.y, sum->z + w * q.z, sum->w + w * q.w};
}

// As the header tells a shader to.
static sup_vec3 blended(const sup_deformer_pose *pose, bool is_dual, const float two[2],
                        sup_vec3 rest) {
    const float weights[] = {1 - two[0] - two[1], two[0], two[1]};
    sup_vec3 sum = v3_all(0);
    sup_quat real = {0}, dual = {0};
    for (int k = 0; k < 3; k++) {
        const sup_matrix *matrix = is_dual ? &pose->stretches[k] : &pose->matrices[k];
        sum = v3_add_scaled(sum, mapped(matrix, rest), weights[k]);
        accumulate(&real, pose->reals[k], weights[k]);
        accumulate(&dual, pose->duals[k], weights[k]);
    }
    if (!is_dual)
        return sum;
    sup_quat shift = quat_multiply(dual, quat_conjugate(real));
    sum = v3_add_scaled(quat_rotate(sup_quat_normalize(real), sum), v3(shift.x, shift.y, shift.z),
                        2 / quat_multiply(real, quat_conjugate(real)).w);
    return dv3_round(dv3_offset(pose->matrices[0].origin, sum));
}

TEST(its_pose_and_attributes_give_the_same_bend) {
    uint64_t seed = 3;
    for (int round = 0; round < 8; round++) {
        hose *h = hose_make(NULL, round % 2, 1 + round / 2 % 2);
        float weights[HOSE_VERTICES][2];
        sup_vec3 gradients[HOSE_VERTICES], normals[HOSE_VERTICES];
        sup_deformer_attributes to = {.size = sizeof to, .weights = {*weights, 0}};
        to.gradients.data = &gradients->x;
        to.normals.data = &normals->x;
        hose_start(h);
        assert_ok(sup_deformer_read_attributes, h->world, h->deformer, &to);
        assert_below(largest_gap(normals, h->normals, HOSE_VERTICES), 1e-5);
        sup_matrix now[3];
        scramble(h, &seed, now);
        sup_deformer_pose pose = {.size = sizeof pose};
        assert_ok(sup_deformer_get_pose, h->world, h->deformer, &pose);
        assert_int_equal(pose.target_count, 1 + round / 2 % 2);
        assert_near(pose.inverse_binds[1].origin.z, -HOSE_LENGTH, 0);
        for (uint32_t v = 0; v < HOSE_VERTICES; v++) {
            assert_v3_near(gradients[v], v3(0, 0, 1 / HOSE_LENGTH), 1e-4);
            assert_v3_near(h->points[v],
                           blended(&pose, round % 2, weights[v], h->mesh.positions[v]),
                           HUNDREDTH_MM);
        }
        hose_free(h);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linear_is_its_formula),
        cmocka_unit_test(dual_quaternions_turn_about_the_hinge_whatever_the_scales),
        cmocka_unit_test(a_twist_narrows_only_the_linear_blend),
        cmocka_unit_test(the_ends_stay_on_their_nodes),
        cmocka_unit_test(normals_and_tangents_are_those_of_the_bent_surface),
        cmocka_unit_test(a_shear_tilts_the_normals_of_a_flat_shaded_mesh),
        cmocka_unit_test(tangents_are_given_or_follow_mirrored_uvs),
        cmocka_unit_test(a_seam_never_parts),
        cmocka_unit_test(it_binds_to_the_transforms_set_so_far_or_to_a_given_pose),
        cmocka_unit_test(far_from_the_origin_and_after_a_shift_it_is_the_same),
        cmocka_unit_test(nodes_scaled_to_nothing_leave_it_finite),
        cmocka_unit_test(its_pose_and_attributes_give_the_same_bend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
