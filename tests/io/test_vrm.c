// Reading the spring bones of VRM 1.0 and 0.x.
#include "gltf_sample.h"

#define NEW "extensions/VRMC_springBone/"
#define OLD "extensions/VRM/secondaryAnimation/"
#define EXTENDED "extensions/VRMC_springBone_extended_collider"
#define LIMIT NEW "springs/0/joints/0/extensions/VRMC_springBone_limit/"

#define assert_vector(vector, ...) assert_floats(&(vector).x, __VA_ARGS__)

// Not the depth-first order that the model has them in.
enum { TIP, BRANCH, MIDDLE, HAIR, HEAD, SKIRT };

static void begin(void) {
    sample_begin();
    sample_set("nodes", "[{'name': 'tip', 'translation': [0, -0.3, 0.4]},"
                        " {'name': 'branch', 'translation': [2, 0, 0],"
                        "  'rotation': [0, 0, 0.70710678, 0.70710678]},"
                        " {'name': 'middle', 'translation': [0, -1, 0], 'children': [0],"
                        "  'scale': [2, 2, 2]},"
                        " {'name': 'hair', 'translation': [0, 0, 1], 'children': [2, 1],"
                        "  'rotation': [0.6, 0, 0, 0.8]},"
                        " {'name': 'head', 'children': [3, 5]}, {'name': 'skirt'}]");
}

static void begin_new(void) {
    begin();
    sample_set("extensions/VRMC_springBone",
               "{'specVersion': '1.0',"
               " 'colliders': [{'node': 4, 'shape': {'sphere': {'radius': 0.5}}},"
               "  {'node': 5, 'shape': {'capsule': {'offset': [1, 2, 3], 'tail': [4, 5, 6]}}}],"
               " 'colliderGroups': [{'colliders': [0]}, {'colliders': [1, 0]}],"
               " 'springs': [{'name': 'hair', 'center': 4, 'colliderGroups': [1, 0], 'joints': ["
               "  {'node': 3, 'stiffness': 2, 'gravityPower': 3, 'gravityDir': [0, 0, 1],"
               "   'dragForce': 0.25, 'hitRadius': 0.125}, {'node': 2}, {'node': 0}]}]}");
}

static void begin_old(void) {
    begin();
    sample_set("extensions/VRM/secondaryAnimation",
               "{'colliderGroups': [{'node': -1, 'colliders': [{'radius': 9}]},"
               "  {'node': 4, 'colliders': [{'offset': {'x': 1, 'y': 2, 'z': 3}, 'radius': 0.5}]}],"
               " 'boneGroups': [{'bones': [-1, 3, 5], 'center': -1, 'colliderGroups': [0, 1, -1],"
               "  'stiffiness': 2, 'gravityPower': 3, 'gravityDir': {'x': 0.6, 'z': 0.8}}]}");
}

TEST(each_joint_but_the_last_heads_a_pair) {
    begin_new();
    const io_model *model = sample_model();
    const io_springs *springs = model->first_avatar->springs;
    assert_false(model->first_avatar->faces_backward);
    assert_int_equal(springs->joint_count, 2);
    const sup_vrm_joint *first = springs->joints, *second = first + 1;
    assert_int_equal(first->joint, HAIR);
    assert_int_equal(first->center, HEAD);
    assert_vector(first->tail, 0, -1, 0);
    assert_vector(first->gravity_dir, 0, 0, 1);
    assert_true(first->stiffness == 2 && first->gravity_power == 3);
    assert_true(first->drag_force == 0.25F && first->hit_radius == 0.125F);
    assert_int_equal(first->collider_count, 3);
    assert_indices(first->colliders, 1, 0, 0);

    assert_int_equal(second->joint, MIDDLE);
    assert_vector(second->gravity_dir, 0, -1, 0);
    assert_true(second->stiffness == 1 && second->gravity_power == 0);
    assert_true(second->drag_force == 0.5F && second->hit_radius == 0);

    const sup_vrm_collider *capsule = &springs->colliders[1];
    assert_true(capsule->shape == SUP_VRM_CAPSULE && capsule->joint == SKIRT);
    assert_vector(capsule->offset, 1, 2, 3);
    assert_vector(capsule->tail, 4, 5, 6);
}

TEST(a_pair_may_skip_nodes) {
    begin_new();
    sample_set(NEW "springs/0/joints", "[{'node': 3}, {'node': -1}, {'node': 0}]");
    const io_springs *springs = sample_model()->first_avatar->springs;
    assert_int_equal(springs->joint_count, 1);
    assert_near(springs->joints->tail.y, -1.6, 1e-6);
    assert_near(springs->joints->tail.z, 0.8, 1e-6);
}

TEST(an_extended_shape_replaces_the_plain_one) {
    begin_new();
    sample_set(NEW "colliders/0/" EXTENDED, "{'shape': {'plane': {'offset': [0, 1, 0]}}}");
    sample_set(NEW "colliders/1/" EXTENDED,
               "{'specVersion': '1.0-draft', 'shape': {'sphere': {'radius': 2, 'inside': true}}}");
    const sup_vrm_collider *colliders = sample_model()->first_avatar->springs->colliders;
    assert_int_equal(colliders[0].shape, SUP_VRM_PLANE);
    assert_vector(colliders[0].normal, 0, 0, 1);
    assert_true(colliders[1].shape == SUP_VRM_SPHERE && colliders[1].inside);
    assert_vector(colliders[1].offset, 0, 0, 0);

    sample_set(NEW "colliders/1/" EXTENDED "/specVersion", "'2.0'");
    assert_contains(sample_read()->warnings, "specVersion: is \"2.0\", and only 1.0 is read");
    assert_int_equal(sample_read()->model.first_avatar->springs->colliders[1].shape,
                     SUP_VRM_CAPSULE);
}

TEST(limits_are_in_radians_and_capped) {
    begin_new();
    sample_set(LIMIT "limit", "{'hinge': {'angle': 0.5, 'rotation': [0, 1, 0, 0]}}");
    const sup_vrm_joint *joint = sample_model()->first_avatar->springs->joints;
    assert_true(joint->limit == SUP_VRM_HINGE && joint[1].limit == SUP_VRM_NO_LIMIT);
    assert_near(joint->limit_angle, 28.6479, 1e-3);
    assert_vector(joint->limit_rotation, 0, 1, 0, 0);
    sample_set(LIMIT "limit", "{'spherical': {'pitch': 4, 'yaw': 2}}");
    joint = sample_model()->first_avatar->springs->joints;
    assert_true(joint->limit == SUP_VRM_SPHERICAL);
    assert_true(joint->limit_angle == 180 && joint->limit_yaw == 90);
}

TEST(all_below_an_old_root_swings_and_vectors_are_left_handed) {
    begin_old();
    const io_model *model = sample_model();
    const io_springs *springs = model->first_avatar->springs;
    assert_true(model->first_avatar->faces_backward);
    assert_int_equal(springs->collider_count, 1);
    assert_vector(springs->colliders->offset, 1, 2, -3);
    assert_int_equal(springs->joint_count, 4); // the skirt has no direction for a tail
    for (uint32_t i = 0; i < springs->joint_count; i++) {
        const sup_vrm_joint *joint = &springs->joints[i];
        assert_int_equal(joint->joint, ((uint32_t[]){HAIR, MIDDLE, TIP, BRANCH})[i]);
        assert_true(joint->center == SUP_NO_JOINT && joint->collider_count == 1);
        assert_true(joint->stiffness == 2 && joint->drag_force == 0.4F);
        assert_vector(joint->gravity_dir, 0.6F, 0, -0.8F);
    }
    assert_vector(springs->joints[0].tail, 0, -1, 0);
    assert_near(springs->joints[2].tail.y, -0.042, 1e-6);
    assert_near(springs->joints[2].tail.z, 0.056, 1e-6);
    assert_near(springs->joints[3].tail.y, -0.07, 1e-6); // its parent's +X, in its own space
}

TEST(the_nearest_old_root_gives_the_settings) {
    begin_old();
    sample_set(OLD "boneGroups", "[{'bones': [3]}, {'bones': [2], 'gravityPower': -3}]");
    const sup_vrm_joint *joints = sample_model()->first_avatar->springs->joints;
    for (uint32_t i = 0; i < 4; i++) {
        bool is_below = joints[i].joint == MIDDLE || joints[i].joint == TIP;
        assert_near(joints[i].gravity_power, is_below ? 3 : 0, 0);
        assert_near(joints[i].gravity_dir.y, is_below ? 1 : -1, 0);
    }
}

typedef struct fault {
    const char *path, *json, *message;
} fault;

static const sample_result *read_with(const fault *change) {
    (strncmp(change->path, OLD, strlen(OLD)) == 0 ? begin_old : begin_new)();
    sample_set(change->path, change->json);
    return sample_read();
}

TEST(what_viewers_play_gets_a_warning) {
    static const fault faults[] = {
        {NEW "colliders/0/node", "6", "colliders[0].node: there is no nodes[6]; it is left out"},
        {NEW "colliderGroups/0/colliders", "[2]", "there is no colliders[2]"},
        {NEW "springs/0/colliderGroups", "[2]", "there is no colliderGroups[2]"},
        {NEW "springs/0/joints/0/dragForce", "1.5", "dragForce: is 1.5, and is taken as 1"},
        {NEW "springs/0/joints/1/node", "5", "joints[1]: is not below the joint before it"},
        {NEW "springs/0/joints/1/node", "3", "joints[1]: is not below the joint before it"},
        {NEW "springs/0/joints", "[{'node': 3}, {'node': 2}, {'node': 3}, {'node': 1}]",
         "nodes[3], is listed twice"},
        {NEW "specVersion", "'2.0'", "only 1.0 is read"},
        {OLD "boneGroups/0/bones", "[3, 3]", "bones[1]: this root is listed twice"},
        {OLD "boneGroups/0/stiffiness", "-1", "is -1, and is taken as 0"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const sample_result *result = read_with(&faults[i]);
        assert_true(result->ok);
        assert_contains(result->warnings, faults[i].message);
    }
}

TEST(errors_name_the_path_and_the_cause) {
    static const fault faults[] = {
        {NEW "springs", "{}", "extensions.VRMC_springBone.springs: expected an array"},
        {NEW "springs/0/joints/1", "2", "springs[0].joints[1]: expected an object"},
        {NEW "springs/0/joints/1/node", NULL, "joints[1].node: is missing"},
        {NEW "springs/0/center", "'head'", "center: expected a whole number"},
        {NEW "springs/0/joints/0/gravityDir", "[0, 1]", "expected an array of 3 numbers"},
        {NEW "colliders/0/shape", "{'box': {}}", "shape: expected an object with a sphere"},
        {NEW "colliders/0/" EXTENDED, "{'shape': {'plane': {'normal': [0, 0, 0]}}}",
         "plane.normal: has no length"},
        {LIMIT "limit", "{'cone': {}}", "VRMC_springBone_limit.limit.cone.angle: is missing"},
        {OLD "boneGroups/0/gravityDir", "[0, -1, 0]", "gravityDir: expected an object"},
        {OLD "colliderGroups/1/colliders/0/radius", "'big'", "radius: expected a number"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const sample_result *result = read_with(&faults[i]);
        assert_false(result->ok);
        assert_contains(result->error.message, faults[i].message);
    }
}

TEST(groups_that_multiply_meet_a_limit) {
    begin_new();
    json_t *extension =
        json_object_get(json_object_get(sample_json(), "extensions"), "VRMC_springBone");
    json_t *zeros = json_array();
    for (int i = 0; i < 1001; i++)
        json_array_append_new(zeros, json_integer(0));
    json_object_set(json_array_get(json_object_get(extension, "colliderGroups"), 0), "colliders",
                    zeros);
    json_object_set_new(json_array_get(json_object_get(extension, "springs"), 0), "colliderGroups",
                        zeros);
    assert_int_equal(sample_read()->error.status, SUP_ERROR_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_joint_but_the_last_heads_a_pair),
        cmocka_unit_test(a_pair_may_skip_nodes),
        cmocka_unit_test(an_extended_shape_replaces_the_plain_one),
        cmocka_unit_test(limits_are_in_radians_and_capped),
        cmocka_unit_test(all_below_an_old_root_swings_and_vectors_are_left_handed),
        cmocka_unit_test(the_nearest_old_root_gives_the_settings),
        cmocka_unit_test(what_viewers_play_gets_a_warning),
        cmocka_unit_test(errors_name_the_path_and_the_cause),
        cmocka_unit_test(groups_that_multiply_meet_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
