// Cooked scenes in a game's own world, and the writer as a game's tool uses it.
#include "cooked_file.h"

static sup_scene *scene;

static int load_scene(void **state __attribute__((unused))) {
    cooked_file file = cook_small_scene();
    scene = load_file(file);
    free(file.words);
    return 0;
}

static int free_scene(void **state __attribute__((unused))) {
    sup_scene_destroy(scene);
    return 0;
}

static sup_object_handles object_named(sup_world *world, sup_scene_instance instance,
                                       const char *name) {
    sup_object_handles handles = {.size = sizeof handles};
    assert_int_equal(sup_scene_instance_get_object(
                         world, instance, sup_scene_find_object(scene, name), &handles, NULL),
                     SUP_OK);
    return handles;
}

static sup_dvec3 place_of(sup_world *world, sup_scene_instance instance, const char *name) {
    const sup_node *nodes;
    sup_matrix matrix;
    assert_int_equal(sup_scene_instance_get_nodes(world, instance, &nodes, NULL, NULL), SUP_OK);
    assert_int_equal(
        sup_node_get_matrix(world, nodes[sup_scene_find_node(scene, name)], &matrix, NULL), SUP_OK);
    return matrix.origin;
}

static sup_node node_at(sup_world *world, double z) {
    sup_node_def def = sup_node_def_default();
    sup_node node = {0};
    def.transform.position.z = z;
    assert_int_equal(sup_node_create(world, &def, &node, NULL), SUP_OK);
    return node;
}

static uint32_t ties_of(sup_world *world, sup_scene_instance instance) {
    sup_connector_stats stats = {.size = sizeof stats};
    sup_connector_get_stats(world, object_named(world, instance, "hook").connector, &stats, NULL);
    return stats.ties;
}

TEST(it_has_the_bits_of_its_scene) {
    io_scene loaded;
    assert_true(io_scene_load(SMALL_SCENE, NULL, &loaded, NULL));
    sup_world *world = world_for(scene, NULL);
    make_instance(world, instance_of(scene));
    assert_int_equal(hash_after(world, 30), hash_after(loaded.world, 30));
    sup_world_destroy(world);
    io_scene_free(&loaded);
}

TEST(one_made_later_and_elsewhere_plays_as_the_first_did) {
    sup_world_def def = sup_world_def_default(); // whose gravity has no keys
    sup_world *world;
    sup_world_create(&def, &world, NULL);
    sup_vec3 sheets[2][9];
    for (int i = 0; i < 2; i++) {
        sup_scene_instance_def placed = instance_of(scene);
        placed.node = node_at(world, 50.0 * i);
        sup_scene_instance instance = make_instance(world, placed);
        hash_after(world, 6);
        assert_int_equal(ties_of(world, instance), 1);
        hash_after(world, 8);
        assert_int_equal(ties_of(world, instance), 0);
        // After a preroll of 2 steps, each goes at 1 m/s.
        assert_near(place_of(world, instance, "cart").x, 0.2, 1e-6);
        assert_near(place_of(world, instance, "hip").x, 0.2, 1e-6);
        assert_near(place_of(world, instance, "hip").z, 50.0 * i, 1e-6);
        sup_soft_body_read_relative(world, object_named(world, instance, "sheet").soft_body,
                                    (sup_dvec3){0, 0, 50.0 * i}, (sup_buffer){&sheets[i]->x, 0},
                                    (sup_buffer){0}, NULL);
        hash_after(world, 100);
    }
    for (int v = 0; v < 9; v++) {
        assert_near(sheets[1][v].x, sheets[0][v].x, 1e-3);
        assert_near(sheets[1][v].y, sheets[0][v].y, 1e-3);
        assert_near(sheets[1][v].z, sheets[0][v].z, 1e-3);
    }
    sup_world_destroy(world);
}

TEST(inertia_velocities_and_regions_go_with_its_node) {
    cooked_file file = cook_scene(SUPPLE_SOURCE_DIR "/tests/cli/placed_scene.json");
    sup_scene *placed = load_file(file);
    sup_world *world = world_for(placed, NULL);
    sup_scene_instance_def def = instance_of(placed);
    def.node = node_at(world, 0);
    // Half a turn about Y, which the node has yet to reach.
    sup_node_set_transform(world, def.node, &(sup_transform){{0, 0, 50}, {0, 1, 0, 0}, {1, 1, 1}},
                           NULL);
    sup_scene_instance instance = make_instance(world, def);
    hash_after(world, 30);
    sup_object_handles handles[3];
    const char *names[] = {"sheet", "ball", "mist"};
    for (int i = 0; i < 3; i++) {
        handles[i].size = sizeof *handles;
        sup_scene_instance_get_object(world, instance, sup_scene_find_object(placed, names[i]),
                                      &handles[i], NULL);
    }
    sup_soft_body_stats sheet = {.size = sizeof sheet}, ball = sheet;
    sup_emitter_stats mist = {.size = sizeof mist};
    sup_soft_body_get_stats(world, handles[0].soft_body, &sheet, NULL);
    sup_soft_body_get_stats(world, handles[1].soft_body, &ball, NULL);
    sup_emitter_get_stats(world, handles[2].emitter, &mist, NULL);
    assert_near(sheet.center.x, -3, 1e-3); // it feels nothing of the cart
    assert_near(sheet.center.z, 50, 1e-3);
    assert_near(ball.velocity.x, -2, 1e-3);
    assert_in_range(mist.alive, 29, 31);
    sup_world_destroy(world);
    sup_scene_destroy(placed);
    free(file.words);
}

TEST(a_game_can_leave_out_the_floor_and_the_animation) {
    sup_world *world = world_for(scene, NULL);
    sup_scene_instance_def def = instance_of(scene);
    def.node = node_at(world, 0);
    def.without_animation = def.without_world_colliders = true;
    sup_scene_instance instance = make_instance(world, def);
    hash_after(world, 60);
    sup_soft_body_stats bricks = {.size = sizeof bricks};
    sup_soft_body_get_stats(world, object_named(world, instance, "bricks").soft_body, &bricks,
                            NULL);
    assert_below(bricks.center.y, -1);
    assert_true(!object_named(world, instance, "floor").collider.id);
    assert_true(object_named(world, instance, "rock").collider.id);
    assert_near(place_of(world, instance, "cart").x, 0, 0);
    assert_near(place_of(world, instance, "hip").x, 0, 0);
    sup_world_destroy(world);
}

TEST(a_misspelt_object_is_an_error_that_says_so) {
    sup_world *world = world_for(scene, NULL);
    sup_scene_instance instance = make_instance(world, instance_of(scene));
    sup_object_handles handles = {.size = sizeof handles};
    uint32_t index = sup_scene_find_object(scene, "Bricks");
    sup_error error;
    assert_int_equal(sup_scene_instance_get_object(world, instance, index, &handles, &error),
                     SUP_ERROR_OUT_OF_RANGE);
    assert_contains(error.message, "no object of the name");
    sup_world_destroy(world);
}

TEST(destroying_one_leaves_nothing_of_it) {
    ledger book = {0};
    sup_allocator allocator = ledger_allocator(&book);
    sup_world *world = world_for(scene, &allocator);
    sup_scene_instance_def def = instance_of(scene);
    def.node = node_at(world, 0);
    size_t held = 0;
    for (int turn = 0; turn < 6; turn++) {
        sup_scene_instance instance = make_instance(world, def);
        hash_after(world, 2);
        sup_jiggle_destroy(world, object_named(world, instance, "pad").jiggle, NULL);
        sup_grab grab;
        sup_grab_def hand = sup_grab_def_default();
        hand.body = object_named(world, instance, "sheet").soft_body;
        assert_int_equal(sup_grab_create(world, &hand, &grab, NULL), SUP_OK);
        assert_int_equal(sup_scene_instance_destroy(world, instance, NULL), SUP_ERROR_IN_USE);
        sup_grab_destroy(world, grab, NULL);
        assert_int_equal(sup_scene_instance_destroy(world, instance, NULL), SUP_OK);
        assert_int_equal(sup_scene_instance_destroy(world, instance, NULL), SUP_ERROR_STALE_HANDLE);
        assert_true(turn < 4 || book.held == held);
        held = book.held;
    }
    assert_int_equal(sup_node_destroy(world, def.node, NULL), SUP_OK);
    sup_world_destroy(world);
    assert_int_equal(book.held, 0);
}

static const struct {
    float position[3], unused;
} corners[] = {{{0, 1, 0}, 7}, {{1, 1, 0}, 7}, {{0, 1, 1}, 7}};

static sup_soft_body_def triangle_def(void) {
    static const uint32_t indices[] = {0, 2, 1};
    static const sup_mesh mesh = {
        3, {corners->position, sizeof *corners}, .face_count = 1, indices};
    sup_soft_body_def def = sup_soft_body_def_default();
    def.mesh = &mesh;
    return def;
}

// Of a world with that body alone. `file` is filled if it succeeds.
static sup_status write_triangle(const sup_allocator *allocator, cooked_file *file) {
    sup_scene_writer *writer = NULL;
    sup_world_def world = sup_world_def_default();
    sup_soft_body_def body = triangle_def();
    sup_scene_view view = {sizeof view, .fps = 60, .follow = SUP_NO_INDEX};
    const void *bytes;
    if (sup_scene_writer_create(allocator, &writer, NULL) != SUP_OK)
        return SUP_ERROR_OUT_OF_MEMORY;
    sup_scene_writer_add(writer, SUP_RECORD_WORLD, &world, 0, NULL);
    sup_scene_writer_add(writer, SUP_RECORD_SOFT_BODY, &body, 1, NULL);
    sup_scene_writer_add(writer, SUP_RECORD_SCENE_VIEW, &view, 0, NULL);
    sup_status status = sup_scene_writer_finish(writer, &bytes, &file->size, NULL);
    if (status == SUP_OK)
        file->words = memcpy(malloc(file->size), bytes, file->size);
    sup_scene_writer_destroy(writer);
    return status;
}

TEST(a_tool_writes_its_own_strided_mesh) {
    cooked_file file = {0};
    for (long fail_at = 1; !file.words; fail_at++) {
        ledger book = {.fail_at = fail_at};
        sup_allocator allocator = ledger_allocator(&book);
        assert_true(write_triangle(&allocator, &file) == SUP_ERROR_OUT_OF_MEMORY || file.words);
        assert_int_equal(book.held, 0);
    }
    sup_scene *own = load_file(file);
    sup_world *played = world_for(own, NULL), *direct = world_for(own, NULL);
    sup_soft_body_def def = triangle_def();
    make_instance(played, instance_of(own));
    assert_int_equal(sup_soft_body_create(direct, &def, &(sup_soft_body){0}, NULL), SUP_OK);
    assert_int_equal(hash_after(played, 5), hash_after(direct, 5));
    sup_world_destroy(played);
    sup_world_destroy(direct);
    sup_scene_destroy(own);
    free(file.words);
}

TEST(the_writer_refuses_a_handle_that_it_was_not_given) {
    sup_scene_writer *writer;
    sup_error error;
    sup_scene_writer_create(NULL, &writer, NULL);
    sup_soft_body_def def = triangle_def();
    def.node.id = 5;
    assert_int_equal(sup_scene_writer_add(writer, SUP_RECORD_SOFT_BODY, &def, 1, &error),
                     SUP_ERROR_INVALID_ARGUMENT);
    assert_contains(error.message, "the soft body: it refers to something that does not come");
    assert_int_equal(sup_scene_writer_finish(writer, &(const void *){0}, &(size_t){0}, NULL),
                     SUP_ERROR_INVALID_ARGUMENT);
    sup_scene_writer_destroy(writer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_the_bits_of_its_scene),
        cmocka_unit_test(one_made_later_and_elsewhere_plays_as_the_first_did),
        cmocka_unit_test(inertia_velocities_and_regions_go_with_its_node),
        cmocka_unit_test(a_game_can_leave_out_the_floor_and_the_animation),
        cmocka_unit_test(destroying_one_leaves_nothing_of_it),
        cmocka_unit_test(a_misspelt_object_is_an_error_that_says_so),
        cmocka_unit_test(a_tool_writes_its_own_strided_mesh),
        cmocka_unit_test(the_writer_refuses_a_handle_that_it_was_not_given)};
    return cmocka_run_group_tests(tests, load_scene, free_scene);
}
