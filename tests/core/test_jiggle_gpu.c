// The list of passes of a jiggle on the GPU. tests/shaders runs them in a browser.
#include "core/ledger.h"
#include "core/meshes.h"
#include "support/testing.h"

enum { COUNT = 12, MAX_STEPS = 8 };

typedef struct fixture {
    ledger book;
    test_mesh mesh;
    sup_world *world;
    sup_jiggle jiggle;
    sup_texture_layout *layout;
} fixture;

static sup_texture_layout *make_layout(uint32_t vertex_count) {
    sup_texture_layout_def def = sup_texture_layout_def_default();
    def.vertex_count = vertex_count;
    sup_texture_layout *layout;
    assert_int_equal(sup_texture_layout_create(&def, &layout, NULL), SUP_OK);
    return layout;
}

static void set_up(fixture *f) {
    *f = (fixture){.mesh = grid_mesh(4, 3, 1, 1), .layout = make_layout(COUNT)};
    sup_world_def world = sup_world_def_default();
    world.allocator = ledger_allocator(&f->book);
    world.max_steps = MAX_STEPS;
    assert_int_equal(sup_world_create(&world, &f->world, NULL), SUP_OK);
    sup_jiggle_def def = sup_jiggle_def_default();
    def.mesh = &f->mesh.view;
    def.gravity_scale = 1;
    assert_int_equal(sup_jiggle_create(f->world, &def, &f->jiggle, NULL), SUP_OK);
}

static void tear_down(fixture *f) {
    sup_texture_layout_destroy(f->layout);
    sup_world_destroy(f->world);
    mesh_free(&f->mesh);
    assert_int_equal(f->book.held, 0);
}

static sup_jiggle_passes passes_after(fixture *f, double steps) {
    sup_jiggle_passes passes = {.size = sizeof passes};
    assert_int_equal(sup_world_step(f->world, steps / 60, NULL), SUP_OK);
    assert_int_equal(sup_jiggle_take_passes(f->world, f->jiggle, &passes, NULL), SUP_OK);
    return passes;
}

TEST(each_step_is_a_pass_and_textures_come_only_when_they_change) {
    fixture f;
    set_up(&f);
    assert_int_equal(sup_jiggle_move_to_gpu(f.world, f.jiggle, f.layout, NULL), SUP_OK);
    long calls = f.book.calls;
    sup_jiggle_passes passes = passes_after(&f, MAX_STEPS);
    assert_int_equal(passes.step_count, MAX_STEPS + 1); // the first clears the state
    assert_memory_equal(passes.steps[0].places, f.mesh.positions, COUNT * sizeof(sup_vec3));
    assert_non_null(passes.weights);
    assert_int_equal(passes.uniform_size, 512);
    passes = passes_after(&f, 2.5);
    assert_int_equal(passes.step_count, 2);
    assert_true(!passes.weights && !passes.steps[0].places && !passes.show->places);
    assert_int_equal(passes_after(&f, 0.25).step_count, 0);
    assert_int_equal(f.book.calls, calls);

    sup_binding binding = {"frequency", .to.constant = {9},
                           .map = &(sup_map){SUP_MAP_GRADIENT, .to = {1, 0, 0}}};
    assert_int_equal(sup_jiggle_bind(f.world, f.jiggle, &binding, NULL), SUP_OK);
    passes = passes_after(&f, 0);
    for (size_t v = 0; v < COUNT; v++)
        assert_near(passes.weights[4 * v], f.mesh.positions[v].x, 1e-6);
    sup_vec3 shown[COUNT];
    sup_jiggle_read(f.world, f.jiggle, (sup_buffer){&shown->x, 0}, (sup_buffer){0}, NULL);
    assert_memory_equal(shown, f.mesh.positions, sizeof shown);
    tear_down(&f);
}

TEST(passes_that_are_left_to_wait_start_it_again) {
    fixture f;
    set_up(&f);
    assert_int_equal(sup_jiggle_move_to_gpu(f.world, f.jiggle, f.layout, NULL), SUP_OK);
    passes_after(&f, 1);
    for (int i = 0; i < 100; i++)
        sup_world_step(f.world, 1.0 / 60, NULL);
    sup_jiggle_passes passes = passes_after(&f, 1);
    assert_between(passes.step_count, 1, MAX_STEPS + 1);
    assert_non_null(passes.steps[0].places);
    tear_down(&f);
}

TEST(misuse_and_a_lack_of_memory_are_errors) {
    fixture f;
    set_up(&f);
    sup_error error;
    sup_jiggle_passes passes = {.size = sizeof passes};
    assert_int_not_equal(sup_jiggle_take_passes(f.world, f.jiggle, &passes, &error), SUP_OK);
    assert_contains(error.message, "call sup_jiggle_move_to_gpu() first");
    sup_texture_layout *other = make_layout(COUNT + 1);
    assert_int_not_equal(sup_jiggle_move_to_gpu(f.world, f.jiggle, other, &error), SUP_OK);
    assert_contains(error.message, "has 13 vertices; expected 12");
    sup_texture_layout_destroy(other);
    assert_int_not_equal(sup_jiggle_move_to_gpu(f.world, f.jiggle, NULL, NULL), SUP_OK);
    sup_status status;
    long tries = 0;
    do {
        f.book.fail_at = f.book.calls + ++tries;
        status = sup_jiggle_move_to_gpu(f.world, f.jiggle, f.layout, NULL);
    } while (status == SUP_ERROR_OUT_OF_MEMORY);
    assert_true(status == SUP_OK && tries > 1);
    assert_int_not_equal(sup_jiggle_move_to_gpu(f.world, f.jiggle, f.layout, &error), SUP_OK);
    assert_contains(error.message, "already on the GPU");
    tear_down(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_step_is_a_pass_and_textures_come_only_when_they_change),
        cmocka_unit_test(passes_that_are_left_to_wait_start_it_again),
        cmocka_unit_test(misuse_and_a_lack_of_memory_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
