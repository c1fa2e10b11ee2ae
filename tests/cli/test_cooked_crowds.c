// Many instances of a cooked scene in one world, and a file whose nodes form a ring.
#include "cooked_file.h"

#include <time.h>

static sup_scene *scene_of(cooked_file file) {
    sup_scene *scene = load_file(file);
    free(file.words);
    return scene;
}

// Removing a clip has every node posed again.
static void spoil_pose(sup_world *world) {
    sup_clip_def def = sup_clip_def_default();
    sup_clip clip;
    assert_int_equal(sup_clip_create(world, &def, &clip, NULL), SUP_OK);
    assert_int_equal(sup_clip_destroy(world, clip, NULL), SUP_OK);
}

static sup_dvec3 place_of(sup_world *world, sup_scene_instance instance, uint32_t node) {
    const sup_node *nodes;
    sup_matrix matrix;
    assert_int_equal(sup_scene_instance_get_nodes(world, instance, &nodes, NULL, NULL), SUP_OK);
    assert_int_equal(sup_node_get_matrix(world, nodes[node], &matrix, NULL), SUP_OK);
    return matrix.origin;
}

static uint64_t hash_of_crowd(const sup_scene *scene, bool poses_all) {
    sup_world *world = world_for(scene, NULL);
    sup_scene_instance_def def = instance_of(scene);
    uint64_t hash = 0;
    for (int i = 0; i < 4; i++) {
        if (poses_all)
            spoil_pose(world);
        const sup_node *nodes;
        sup_scene_instance_get_nodes(world, make_instance(world, def), &nodes, NULL, NULL);
        def.node = nodes[sup_scene_find_node(scene, "knee")]; // which swings
        if (i % 2)
            hash ^= hash_after(world, 5);
    }
    sup_world_destroy(world);
    return hash;
}

TEST(posing_only_the_newest_instance_changes_no_bit) {
    sup_scene *scene = scene_of(cook_small_scene());
    assert_int_equal(hash_of_crowd(scene, false), hash_of_crowd(scene, true));
    sup_scene_destroy(scene);
}

// Posing all at each would take minutes.
TEST(ten_thousand_instances_with_clips_are_made_at_once) {
    sup_scene *scene = scene_of(cook_scene(
        scratch_text("walker.json",
                     "{\"nodes\": [{\"name\": \"hip\", \"position\": {\"keys\": [[-1, [0, 0, 0]], "
                     "[1, [2, 0, 0]]]}}, {\"parent\": \"hip\", \"position\": [0, -1, 0]}],"
                     "\"chains\": [{\"roots\": [\"hip\"]}]}")));
    sup_world *world = world_for(scene, NULL);
    for (int i = 0; i < 10000; i++) {
        assert_near(place_of(world, make_instance(world, instance_of(scene)), 1).x, 1, 1e-6);
        assert_below((double)clock() / CLOCKS_PER_SEC, 10);
    }
    sup_world_destroy(world);
    sup_scene_destroy(scene);
}

#define THIRD_NODE_BELOW(parent)                                                                   \
    cook_scene(scratch_text(parent ".json", "{\"nodes\": [{\"name\": \"a\"}, {\"name\": \"b\"}, "  \
                                            "{\"name\": \"c\", \"parent\": \"" parent "\"}]}"))

// The words that differ name the first node and the second, so one more step names the third.
TEST(a_node_that_is_its_own_parent_is_refused) {
    cooked_file first = THIRD_NODE_BELOW("a"), second = THIRD_NODE_BELOW("b");
    assert_int_equal(first.size, second.size);
    int forged = 0;
    for (size_t i = FIRST_RECORD; i < first.size / sizeof *first.words; i++) {
        uint32_t word = second.words[i];
        if (word == first.words[i])
            continue;
        second.words[i] += word - first.words[i];
        mend_checksum(second);
        sup_scene *scene = NULL;
        assert_int_equal(sup_scene_load(second.words, second.size, NULL, &scene, NULL),
                         SUP_ERROR_BAD_DATA);
        second.words[i] = word;
        forged++;
    }
    assert_int_equal(forged, 2); // for the world, and for drawing
    free(first.words);
    free(second.words);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(posing_only_the_newest_instance_changes_no_bit),
        cmocka_unit_test(ten_thousand_instances_with_clips_are_made_at_once),
        cmocka_unit_test(a_node_that_is_its_own_parent_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
