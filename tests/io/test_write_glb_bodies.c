#include "write_fixture.h"

#include <sys/mman.h>

#define TARGETS "meshes/0/primitives/0/targets"

// Reads the primitives in turn, up to the body's last vertex.
static void assert_shows(fixture *f, const io_recorded_body *body, uint32_t frame,
                         double tolerance) {
    int node = glb_node(f, body->name);
    assert_null(glb_at(f, "nodes/%d/rotation", node));
    assert_null(glb_at(f, "nodes/%d/scale", node));
    double time = f->recording.times[frame];
    const double *origin = glb_sample(f, node, "translation", time);
    size_t size = 3 * (size_t)body->mesh->vertex_count, at = frame * size, count;
    for (int primitive = 0; at < (frame + 1) * size; primitive++) {
        const double *positions = glb_morphed(f, node, primitive, "POSITION", time, &count);
        const double *normals = glb_morphed(f, node, primitive, "NORMAL", time, &count);
        assert_true(at + count <= (frame + 1) * size);
        for (size_t i = 0; i < count; i++, at++) {
            assert_near(origin[i % 3] + positions[i], body->positions[at], tolerance);
            assert_near(normals[i], body->normals[at], 1e-6);
        }
    }
}

static void assert_plays(fixture *f, const io_recorded_body *body, double tolerance) {
    for (uint32_t frame = 0; frame < f->recording.frame_count; frame++)
        assert_shows(f, body, frame, tolerance);
}

static float *vertex_at(const io_recorded_body *body, size_t frame, size_t vertex) {
    return body->positions + 3 * (frame * body->mesh->vertex_count + vertex);
}

TEST(bodies_play_back_whatever_their_nodes_do) {
    fixture *f = fixture_new(5);
    io_recorded_body *flag = fixture_body(f, "flag", fixture_grid(f, 4));
    io_recorded_body *sheet = fixture_body(f, "sheet", fixture_grid(f, 3));
    fixture_shake(f, flag);
    fixture_shake(f, sheet);
    for (uint32_t frame = 0; frame < 5; frame++)
        *fixture_transform(f, frame, 0) = (sup_transform){
            {1, 2, frame}, sup_quat_from_euler((sup_vec3){0, 50.0F * (float)frame, 0}), {0, 1, 2}};
    fixture_write_glb(f, IO_NONE);
    assert_plays(f, flag, 1e-6);
    assert_plays(f, sheet, 1e-6);
    assert_int_equal(glb_count(f, "animations/0/channels"), 2); // weights alone
    assert_near(glb_sample(f, glb_node(f, "flag"), "translation", 0.4)[1], 2, 0);
    assert_string_equal(glb_text(f, "meshes/0/extras/targetNames/3"), "frame_0004");
    assert_string_equal(f->said, "");

    fixture_write_glb(f, 1);
    assert_int_equal(glb_count(f, "nodes"), 1);
    assert_plays(f, sheet, 1e-6);
    fixture_free(f);
}

TEST(a_body_that_only_falls_needs_no_targets) {
    fixture *f = fixture_new(10);
    io_recorded_body *body = fixture_body(f, "tile", fixture_grid(f, 20));
    for (size_t frame = 0; frame < 10; frame++)
        for (size_t v = 0; v < 400; v++)
            vertex_at(body, frame, v)[1] = -0.049F * (float)(frame * frame);
    fixture_write_glb(f, IO_NONE);
    assert_null(glb_at(f, TARGETS));
    assert_plays(f, body, 1e-6);
    fixture_shake(f, body);
    fixture_write_glb(f, IO_NONE);
    assert_int_equal(glb_count(f, TARGETS), 9);
    assert_plays(f, body, 1e-6);
    fixture_free(f);
}

TEST(still_frames_share_a_target_and_keep_the_duration) {
    fixture *f = fixture_new(30);
    io_recorded_body *body = fixture_body(f, "sheet", fixture_grid(f, 2));
    for (size_t frame = 10; frame < 30; frame++)
        vertex_at(body, frame, 3)[1] = 0.25F + 1e-6F * (float)(frame % 2);
    fixture_write_glb(f, IO_NONE);
    assert_int_equal(glb_count(f, TARGETS), 1);
    size_t count;
    const double *times = glb_read(f, glb_at(f, "animations/0/samplers/0/input"), &count);
    assert_int_equal(count, 4);
    assert_near(times[3], 2.9, 1e-6);
    assert_near(glb_morphed(f, 0, 0, "POSITION", 0.95, &count)[10], 0.125, 1e-6);
    assert_plays(f, body, 2e-6);
    fixture_free(f);
}

TEST(slow_creep_is_kept_at_any_size) {
    const float sizes[] = {0.001F, 1, 10};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        fixture *f = fixture_new(40);
        io_mesh *mesh = fixture_grid(f, 2);
        for (size_t c = 0; c < 12; c++)
            mesh->positions[c] *= sizes[i];
        io_recorded_body *body = fixture_body(f, "sheet", mesh);
        float tolerance = 1e-5F * fminf(sizes[i], 1);
        for (size_t frame = 0; frame < 40; frame++)
            vertex_at(body, frame, 0)[1] = 0.3F * tolerance * (float)frame;
        fixture_write_glb(f, IO_NONE);
        assert_int_equal(glb_count(f, TARGETS), 9); // every fourth frame
        assert_plays(f, body, tolerance);
        fixture_free(f);
    }
}

TEST(a_single_frame_has_no_animation) {
    fixture *f = fixture_new(1);
    io_recorded_body *body = fixture_body(f, "sheet", fixture_grid(f, 2));
    fixture_write_glb(f, IO_NONE);
    assert_null(glb_at(f, "animations"));
    assert_plays(f, body, 0);
    fixture_free(f);
}

TEST(key_times_rise_when_the_last_frame_is_very_short) {
    fixture *f = fixture_new(3);
    f->recording.times[2] = 0.1 + 1e-10;
    fixture_shake(f, fixture_body(f, "sheet", fixture_grid(f, 2)));
    fixture_write_glb(f, IO_NONE);
    const double *times = glb_read(f, glb_at(f, "animations/0/samplers/0/input"), NULL);
    assert_true(times[2] > times[1]);
    assert_near(times[2], 0.1, 1e-7);
    fixture_free(f);
}

TEST(a_mirrored_body_faces_the_way_of_its_normals) {
    fixture *f = fixture_new(1);
    io_recorded_body *body = fixture_body(f, "sheet", fixture_grid(f, 3));
    body->mirrored = true;
    for (size_t v = 0; v < 9; v++)
        body->positions[3 * v] *= -1;
    fixture_write_glb(f, IO_NONE);
    size_t count;
    const double *p = glb_morphed(f, 0, 0, "POSITION", 0, &count);
    const double *indices = glb_read(f, glb_at(f, "meshes/0/primitives/0/indices"), &count);
    assert_int_equal(count, 24);
    for (size_t i = 0; i < count; i += 3) {
        const double *a = p + 3 * (size_t)indices[i], *b = p + 3 * (size_t)indices[i + 1];
        const double *c = p + 3 * (size_t)indices[i + 2];
        assert_near((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]), 0.25, 1e-6);
    }
    fixture_free(f);
}

// Each triangle is a part of its own, with the given material.
static io_mesh *triangles(fixture *f, uint32_t *indices, const uint32_t *materials,
                          uint32_t count) {
    io_mesh *mesh = fixture_grid(f, 4);
    mesh->triangles = indices;
    mesh->triangle_count = mesh->part_count = count;
    mesh->parts = IO_ARENA_NEW(&f->stage.arena, io_part, count);
    for (uint32_t i = 0; i < count; i++) {
        mesh->parts[i] =
            (io_part){.material = materials[i], .first_triangle = i, .triangle_count = 1};
        json_array_append_new(f->stage.materials, json_object());
    }
    return mesh;
}

static void assert_indices(fixture *f, int primitive, const double *expected, size_t size) {
    size_t count;
    const double *read =
        glb_read(f, glb_at(f, "meshes/0/primitives/%d/indices", primitive), &count);
    assert_int_equal(count * sizeof *read, size);
    assert_memory_equal(read, expected, size);
}

TEST(primitives_in_turn_hold_the_vertices_in_order_used_or_not) {
    fixture *f = fixture_new(3);
    uint32_t indices[] = {11, 12, 13, 1, 2, 3, 4, 5, 6, 8, 10, 9};
    io_recorded_body *body =
        fixture_body(f, "a", triangles(f, indices, (uint32_t[]){0, 0, 0, 1}, 4));
    fixture_shake(f, body);
    fixture_write_glb(f, IO_NONE);
    assert_int_equal(glb_count(f, "meshes/0/primitives"), 3);
    assert_indices(f, 0, (double[]){1, 2, 3, 4, 5, 6}, sizeof(double[6]));
    assert_indices(f, 1, (double[]){0, 2, 1}, sizeof(double[3]));
    assert_indices(f, 2, (double[]){0, 1, 2}, sizeof(double[3]));
    assert_int_equal(glb_index(f, "meshes/0/primitives/1/material"), 1);
    assert_plays(f, body, 1e-6);
    fixture_free(f);
}

TEST(materials_that_share_vertices_share_their_data) {
    fixture *f = fixture_new(3);
    uint32_t indices[] = {0, 1, 2, 2, 1, 3, 3, 4, 5};
    io_recorded_body *body = fixture_body(f, "a", triangles(f, indices, (uint32_t[]){0, 1, 0}, 3));
    fixture_shake(f, body);
    fixture_write_glb(f, IO_NONE);
    assert_int_equal(glb_count(f, "meshes/0/primitives"), 2);
    assert_indices(f, 0, (double[]){0, 1, 2, 3, 4, 5}, sizeof(double[6]));
    assert_indices(f, 1, (double[]){2, 1, 3}, sizeof(double[3]));
    assert_true(json_equal(glb_at(f, TARGETS), glb_at(f, "meshes/0/primitives/1/targets")));
    assert_plays(f, body, 1e-6);
    fixture_free(f);
}

TEST(indices_widen_before_they_reach_the_restart_value) {
    for (uint32_t side = 255; side <= 256; side++) {
        fixture *f = fixture_new(1);
        fixture_body(f, "sheet", fixture_grid(f, side));
        fixture_write_glb(f, IO_NONE);
        int indices = glb_index(f, "meshes/0/primitives/0/indices");
        assert_int_equal(glb_index(f, "accessors/%d/componentType", indices),
                         side == 255 ? 5123 : 5125);
        fixture_free(f);
    }
}

TEST(a_long_bake_has_sparse_weights_and_a_note) {
    fixture *f = fixture_new(2100);
    io_recorded_body *body = fixture_body(f, "sheet", fixture_grid(f, 2));
    fixture_shake(f, body);
    fixture_write_glb(f, IO_NONE);
    assert_contains(f->said, "2099 morph targets");
    assert_below((double)f->size, 2100 * 1000);
    assert_shows(f, body, 1234, 1e-6);
    fixture_free(f);
}

TEST(a_bake_past_4_gb_is_refused_before_anything_is_written) {
    enum { FRAMES = 2800, SIDE = 256 };
    fixture *f = fixture_new(1);
    io_recorded_body *body = fixture_body(f, "sheet", fixture_grid(f, SIDE));
    f->recording.frame_count = FRAMES;
    size_t size = FRAMES * sizeof(float[SIDE][SIDE][3]);
    // Pages that are only read take no memory.
    body->positions = body->normals = mmap(NULL, size, PROT_READ | PROT_WRITE,
                                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_true(body->positions != MAP_FAILED);
    madvise(body->positions, size, MADV_NOHUGEPAGE);
    for (size_t frame = 0; frame < FRAMES; frame++)
        *vertex_at(body, frame, 1) = (float)frame;
    assert_false(fixture_write(f, io_write_glb, IO_NONE));
    assert_int_equal(f->error.status, SUP_ERROR_LIMIT);
    assert_contains(f->error.message, "4 GB");
    assert_int_equal(f->size, 0);
    munmap(body->positions, size);
    fixture_free(f);
}

TEST(a_number_that_is_not_finite_is_an_error) {
    fixture *f = fixture_new(3);
    *vertex_at(fixture_body(f, "sheet", fixture_grid(f, 2)), 2, 1) = NAN;
    assert_false(fixture_write(f, io_write_glb, IO_NONE));
    assert_contains(f->error.message, "not finite");
    fixture_free(f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_play_back_whatever_their_nodes_do),
        cmocka_unit_test(a_body_that_only_falls_needs_no_targets),
        cmocka_unit_test(still_frames_share_a_target_and_keep_the_duration),
        cmocka_unit_test(slow_creep_is_kept_at_any_size),
        cmocka_unit_test(a_single_frame_has_no_animation),
        cmocka_unit_test(key_times_rise_when_the_last_frame_is_very_short),
        cmocka_unit_test(a_mirrored_body_faces_the_way_of_its_normals),
        cmocka_unit_test(primitives_in_turn_hold_the_vertices_in_order_used_or_not),
        cmocka_unit_test(materials_that_share_vertices_share_their_data),
        cmocka_unit_test(indices_widen_before_they_reach_the_restart_value),
        cmocka_unit_test(a_long_bake_has_sparse_weights_and_a_note),
        cmocka_unit_test(a_bake_past_4_gb_is_refused_before_anything_is_written),
        cmocka_unit_test(a_number_that_is_not_finite_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
