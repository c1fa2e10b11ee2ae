// Setting and reading a skeleton in one call.
#include "rig.h"

enum { JOINTS = 6 };

// As a game might keep a joint.
typedef struct game_joint {
    float matrix[16];
    sup_quat rotation;
    sup_vec3 position, scale;
} game_joint;

// NOLINTBEGIN(bugprone-macro-parentheses): a member's name
#define FROM(joints, member) ((sup_array){(float *)&(joints)[0].member, sizeof(game_joint)})
#define INTO(joints, member) ((sup_buffer){(float *)&(joints)[0].member, sizeof(game_joint)})
// NOLINTEND(bugprone-macro-parentheses)

// Children come before their parents; the last hangs from the character, which is 100 km out.
static const int parents[JOINTS] = {1, 2, 5, 4, 5, -1};

typedef struct skeleton {
    sup_world *world;
    sup_node character, nodes[JOINTS];
} skeleton;

static skeleton make_skeleton(void) {
    skeleton s = {0};
    assert_ok(sup_world_create, NULL, &s.world);
    sup_node_def def = sup_node_def_default();
    def.transform = (sup_transform){{1e5, 0, 3}, sup_quat_from_euler(v3(0, 40, 0)), {-2, 2, 2}};
    assert_ok(sup_node_create, s.world, &def, &s.character);
    def.transform = sup_transform_at(0, 0.25, 0);
    for (int i = JOINTS - 1; i >= 0; i--) {
        def.parent = parents[i] < 0 ? s.character : s.nodes[parents[i]];
        assert_ok(sup_node_create, s.world, &def, &s.nodes[i]);
    }
    return s;
}

static sup_vec3 random_vector(uint64_t *seed, double size) {
    float xyz[3];
    for (int i = 0; i < 3; i++)
        xyz[i] = (float)random_between(seed, -size, size);
    return v3_load(xyz);
}

// Sets one node at a time, and notes the same in `joints`.
static void pose_singly(const skeleton *s, game_joint *joints) {
    uint64_t seed = 5;
    for (int i = 0; i < JOINTS; i++) {
        game_joint *joint = &joints[i];
        joint->position = random_vector(&seed, 0.5);
        joint->rotation = sup_quat_from_euler(random_vector(&seed, 180));
        joint->scale = v3_all((float)random_between(&seed, 0.5, 1.5) * (i == 4 ? -1.0F : 1.0F));
        sup_transform transform = {dv3_offset((sup_dvec3){0}, joint->position), joint->rotation,
                                   joint->scale};
        assert_ok(sup_node_set_transform, s->world, s->nodes[i], &transform);
    }
    assert_ok(sup_world_step, s->world, STEP);
}

static void assert_same_pose(const skeleton *a, const skeleton *b, double tolerance) {
    for (int i = 0; i < JOINTS; i++) {
        sup_matrix one, other;
        assert_ok(sup_node_get_matrix, a->world, a->nodes[i], &one);
        assert_ok(sup_node_get_matrix, b->world, b->nodes[i], &other);
        sup_vec3 corner = v3(0.1F, 0.2F, 0.3F);
        assert_below(v3_length(dv3_relative(sup_matrix_point(&one, corner),
                                            sup_matrix_point(&other, corner))),
                     tolerance);
    }
}

TEST(transforms_in_arrays_give_the_same_bits_as_one_at_a_time) {
    skeleton single = make_skeleton(), s = make_skeleton();
    game_joint joints[JOINTS] = {0}, read[JOINTS] = {0};
    sup_array none = {0};
    pose_singly(&single, joints);
    assert_ok(sup_nodes_set_transforms, s.world, s.nodes, JOINTS, none, FROM(joints, rotation),
              none);
    assert_ok(sup_nodes_set_transforms, s.world, s.nodes, JOINTS, FROM(joints, position), none,
              FROM(joints, scale));
    assert_ok(sup_world_step, s.world, STEP);
    assert_same_pose(&single, &s, 0);
    assert_ok(sup_nodes_read_transforms, s.world, s.nodes, JOINTS, INTO(read, position),
              INTO(read, rotation), INTO(read, scale));
    for (int i = 0; i < JOINTS; i++) {
        assert_v3_near(read[i].position, joints[i].position, 0);
        assert_v3_near(read[i].scale, joints[i].scale, 0);
        assert_below(v3_length(quat_turn_between(read[i].rotation, joints[i].rotation)), 1e-6);
    }
    sup_world_destroy(single.world);
    sup_world_destroy(s.world);
}

TEST(matrices_in_the_space_of_a_far_character_set_the_pose_that_they_were_read_from) {
    skeleton single = make_skeleton(), s = make_skeleton();
    game_joint joints[JOINTS] = {0};
    pose_singly(&single, joints);
    assert_ok(sup_nodes_read_matrices, single.world, single.nodes, JOINTS, single.character,
              INTO(joints, matrix));
    const game_joint *top = &joints[JOINTS - 1];
    assert_v3_near(v3_load(top->matrix + 12), top->position, 1e-6);
    assert_v3_near(v3_load(top->matrix + 4), quat_rotate(top->rotation, v3(0, top->scale.y, 0)),
                   1e-6);
    assert_near(top->matrix[15], 1, 0);

    // One joint in the middle of a branch is set apart, and so is not listed.
    sup_node listed[JOINTS];
    memcpy(listed, s.nodes, sizeof listed);
    listed[1].id = 0;
    joints[1].matrix[0] = NAN;
    assert_ok(sup_nodes_set_transforms, s.world, s.nodes + 1, 1, FROM(joints + 1, position),
              FROM(joints + 1, rotation), FROM(joints + 1, scale));
    assert_ok(sup_nodes_set_matrices, s.world, listed, JOINTS, s.character, FROM(joints, matrix));
    assert_ok(sup_world_step, s.world, STEP);
    assert_same_pose(&single, &s, 1e-5);
    sup_world_destroy(single.world);
    sup_world_destroy(s.world);
}

TEST(a_matrix_in_the_world_allows_for_where_the_parents_are_going) {
    skeleton s = make_skeleton();
    const float matrix[16] = {0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1};
    float read[16];
    sup_transform moved = {{1, 2, 3}, sup_quat_from_euler(v3(10, 20, 30)), {2, 2, 2}};
    assert_ok(sup_node_set_transform, s.world, s.character, &moved);
    assert_ok(sup_nodes_set_matrices, s.world, s.nodes, 1, (sup_node){0}, ((sup_array){matrix, 0}));
    assert_ok(sup_world_step, s.world, STEP);
    assert_ok(sup_nodes_read_matrices, s.world, s.nodes, 1, (sup_node){0}, ((sup_buffer){read, 0}));
    for (int i = 0; i < 16; i++)
        assert_near(read[i], matrix[i], 1e-5);
    sup_world_destroy(s.world);
}

TEST(one_bad_element_is_named_and_changes_no_node) {
    skeleton single = make_skeleton(), s = make_skeleton(), untouched = make_skeleton();
    game_joint joints[JOINTS] = {0};
    pose_singly(&single, joints);
    assert_ok(sup_nodes_read_matrices, single.world, single.nodes, JOINTS, single.character,
              INTO(joints, matrix));
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "node 2 is not below", sup_nodes_set_matrices, s.world,
                 s.nodes, 4, s.nodes[2], FROM(joints, matrix));
    joints[4].matrix[5] = joints[3].position.y = NAN;
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "node 4: scale", sup_nodes_set_matrices, s.world, s.nodes,
                 JOINTS, s.character, FROM(joints, matrix));
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "node 3: position", sup_nodes_set_transforms, s.world,
                 s.nodes, JOINTS, FROM(joints, position), FROM(joints, rotation),
                 FROM(joints, scale));
    sup_node stale[] = {s.nodes[0], single.nodes[0]};
    assert_fails(SUP_ERROR_STALE_HANDLE, "node 1 was destroyed", sup_nodes_set_matrices, s.world,
                 stale, 2, s.character, FROM(joints, matrix));
    assert_ok(sup_world_step, s.world, STEP);
    assert_same_pose(&untouched, &s, 1e-6);
    sup_world_destroy(single.world);
    sup_world_destroy(untouched.world);
    sup_world_destroy(s.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transforms_in_arrays_give_the_same_bits_as_one_at_a_time),
        cmocka_unit_test(
            matrices_in_the_space_of_a_far_character_set_the_pose_that_they_were_read_from),
        cmocka_unit_test(a_matrix_in_the_world_allows_for_where_the_parents_are_going),
        cmocka_unit_test(one_bad_element_is_named_and_changes_no_node)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
