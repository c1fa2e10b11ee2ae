#include "support/testing.h"
#include <supple/skin.h>

#define NO_BUFFER ((sup_buffer){NULL, 0})

static void assert_vector(const float *xyz, double x, double y, double z) {
    assert_near(xyz[0], x, 1e-6);
    assert_near(xyz[1], y, 1e-6);
    assert_near(xyz[2], z, 1e-6);
}

static sup_matrix twist(double degrees) {
    sup_transform transform = sup_transform_identity();
    transform.rotation = sup_quat_from_euler((sup_vec3){0, 0, (float)degrees});
    return sup_matrix_from_transform(&transform);
}

static const float unit_x[] = {1, 0, 0};

// One vertex at (1, 0, 0) that faces along X.
static sup_skinned_mesh vertex_between(const uint16_t *joints, const float *weights) {
    return (sup_skinned_mesh){.vertex_count = 1,
                              .positions = {unit_x, 0},
                              .normals = {unit_x, 0},
                              .influences = 2,
                              .joints = joints,
                              .weights = weights};
}

// Halfway between two joints, a twist by a turns a vertex by a/2 and draws it in to cos(a/2).
TEST(a_twist_pinches_by_the_cosine_of_half_its_angle) {
    sup_skinned_mesh mesh = vertex_between((uint16_t[]){0, 1}, (float[]){3, 3});
    for (int degrees = 0; degrees < 180; degrees += 25) {
        float position[3], normal[3];
        assert_int_equal(sup_skin_apply(&mesh, (sup_matrix[]){twist(0), twist(degrees)}, 2,
                                        (sup_buffer){position, 0}, (sup_buffer){normal, 0}, NULL),
                         SUP_OK);
        double half = degrees * M_PI / 360;
        assert_vector(position, cos(half) * cos(half), cos(half) * sin(half), 0);
        assert_vector(normal, cos(half), sin(half), 0);
    }
}

TEST(a_vertex_without_weight_follows_its_first_joint) {
    sup_skinned_mesh mesh = vertex_between((uint16_t[]){1, 999}, (float[]){0, 0});
    float position[3];
    assert_int_equal(sup_skin_apply(&mesh, (sup_matrix[]){twist(0), twist(90)}, 2,
                                    (sup_buffer){position, 0}, NO_BUFFER, NULL),
                     SUP_OK);
    assert_vector(position, 0, 1, 0);
}

TEST(morphs_come_first_and_normals_stay_square_to_a_stretched_mirrored_surface) {
    float vertices[2][7] = {{0, 0, 0, 1, 0, 0, 42}, {1, 2, 3, 1, 0, 0, 42}};
    static const float offsets[] = {0, 0, 0, 0, 2, 0};
    sup_morph morphs[] = {{{offsets, 0}, {offsets, 0}, 0.5F}, {{offsets, 0}, {NULL, 0}, -2}};
    sup_skinned_mesh mesh = {.vertex_count = 2,
                             .positions = {vertices[0], sizeof *vertices},
                             .normals = {vertices[0] + 3, sizeof *vertices},
                             .morphs = morphs,
                             .morph_count = 2};
    sup_matrix matrix = {{-4, 0, 0}, {0, 3, 0}, {0, 0, 1}, {0, 0, 10}};
    assert_int_equal(sup_skin_apply(&mesh, &matrix, 1, (sup_buffer){vertices[0], sizeof *vertices},
                                    (sup_buffer){vertices[0] + 3, sizeof *vertices}, NULL),
                     SUP_OK);
    assert_vector(vertices[0] + 3, -1, 0, 0);
    assert_vector(vertices[1], -4, -3, 13);
    assert_vector(vertices[1] + 3, -0.6, 0.8, 0);
    assert_true(vertices[0][6] == 42 && vertices[1][6] == 42);
}

static const char *cause_of_refusing(sup_skinned_mesh mesh, uint32_t joint_count) {
    static sup_error error;
    float position[3] = {7, 7, 7}, normal[3];
    assert_int_not_equal(sup_skin_apply(&mesh, (sup_matrix[]){twist(0), twist(0)}, joint_count,
                                        (sup_buffer){position, 0}, (sup_buffer){normal, 0}, &error),
                         SUP_OK);
    assert_vector(position, 7, 7, 7);
    return error.message;
}

TEST(bad_input_is_named_and_nothing_is_written) {
    static const uint16_t joints[] = {0, 1};
    sup_skinned_mesh mesh = vertex_between(joints, (float[]){1, 1});
    assert_contains(cause_of_refusing(mesh, 0), "joint_count is 0");
    assert_contains(cause_of_refusing(mesh, 1), "vertex 0 uses joint 1");
    assert_contains(cause_of_refusing(vertex_between(joints, (float[]){1, -1}), 2), "weight of -1");
    assert_contains(cause_of_refusing(vertex_between(joints, (float[]){NAN, 1}), 2), "NaN");
    assert_contains(cause_of_refusing(vertex_between(joints, NULL), 2), "weights is null");
    mesh.morphs = &(sup_morph){.weight = INFINITY};
    mesh.morph_count = 1;
    assert_contains(cause_of_refusing(mesh, 2), "morph 0");
    mesh.normals.data = NULL;
    assert_contains(cause_of_refusing(mesh, 2), "normals");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_twist_pinches_by_the_cosine_of_half_its_angle),
        cmocka_unit_test(a_vertex_without_weight_follows_its_first_joint),
        cmocka_unit_test(morphs_come_first_and_normals_stay_square_to_a_stretched_mirrored_surface),
        cmocka_unit_test(bad_input_is_named_and_nothing_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
