#include "cli/preview/framing.h"
#include "io/model/shapes.h"
#include "take.h"

enum { WIDTH = 64, HEIGHT = 48 };

static take t;
static const pv_vec STILL = {0}, GRAVITY = {0, -9.81F, 0};

static blob seen_in(uint32_t frame) {
    return find_colored(take_still(&t, frame, WIDTH, HEIGHT));
}

static cli_framing framing(void) {
    cli_cast cast;
    cli_cast_init(&cast, &t.recording, NULL);
    cli_framing chosen =
        cli_frame(&cast, (cli_moments){(uint32_t[]){0}, 1}, 1, false, &t.stage.arena);
    cli_cast_free(&cast);
    return chosen;
}

static pv_vec toward_camera(void) {
    pv_camera camera = framing().camera;
    return pv_unit(camera.position - camera.target);
}

static void assert_whole(blob b) {
    assert_true(b.count > 0);
    assert_true(b.low[0] >= 1 && b.low[1] >= 1 && b.high[0] < WIDTH && b.high[1] < HEIGHT);
}

TEST(the_action_fills_the_picture_at_any_size_and_place) {
    const float sizes[] = {0.001F, 1, 1, 500}, places[] = {0, 0, 10000, -2000};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        take_init(&t);
        uint32_t node = take_add_cube(&t, sizes[i], (pv_vec){places[i], places[i], 0});
        take_start(&t, 1, 1);
        take_add_body(&t, node, (pv_vec){0, -sizes[i], 0}, STILL);
        blob first = seen_in(0), last = seen_in(1);
        assert_whole(first);
        assert_whole(last);
        assert_above(last.high[1] - first.low[1], 0.8 * HEIGHT);
        assert_near(first.center[0], WIDTH / 2.0, 2);
        assert_above(last.center[1] - first.center[1], 10);
        take_free(&t);
    }
}

TEST(a_body_that_falls_for_ever_stays_large) {
    take_init(&t);
    uint32_t node = take_add_cube(&t, 1, STILL);
    take_start(&t, 3, 3);
    take_add_body(&t, node, STILL, GRAVITY);
    for (uint32_t frame = 0; frame <= 9; frame += 3) {
        blob b = seen_in(frame);
        assert_whole(b);
        assert_above(b.high[1] - b.low[1], HEIGHT / 2.0);
    }
    take_free(&t);
}

TEST(vast_scenery_and_unused_vertices_are_not_framed) {
    take_init(&t);
    uint32_t node = take_add_cube(&t, 1, STILL);
    take_add_cube(&t, 100, (pv_vec){0, -51, 0});
    io_mesh *mesh = &t.stage.meshes[0];
    take_start(&t, 1, 0);
    float *positions = take_add_body(&t, node, STILL, STILL)->positions;
    mesh->parts[0].triangle_count = mesh->triangle_count -= 2;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        bool used = false;
        for (uint32_t k = 0; k < 3 * mesh->triangle_count; k++)
            used |= mesh->triangles[k] == i;
        positions[3 * i] += used ? 0 : 1000;
    }
    assert_near(framing().focus.radius, sqrt(3) / 2, 1e-5);
    take_free(&t);
}

TEST(a_prop_nearby_is_framed_too) {
    take_init(&t);
    uint32_t node = take_add_cube(&t, 1, STILL);
    take_add_cube(&t, 1, (pv_vec){0, -2, 0});
    take_start(&t, 1, 0);
    take_add_body(&t, node, STILL, STILL);
    assert_near(framing().focus.radius, sqrt(11) / 2, 1e-5);
    take_free(&t);
}

TEST(a_flat_cloth_is_never_seen_edge_on) {
    const sup_vec3 turns[] = {{0, 0, 0}, {90, 0, 0}, {90, 90, 0}, {90, -60, 0}, {-17, 30, 0}};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        take_init(&t);
        io_mesh grid;
        assert_true(io_make_grid(&t.stage.arena, 1, 1, 2, 2, &grid, NULL));
        uint32_t node = take_add_mesh(&t, grid);
        t.stage.nodes[node].transform.rotation = sup_quat_from_euler(turns[i]);
        take_start(&t, 1, 0);
        pv_vec normal = pv_load3(take_add_body(&t, node, STILL, STILL)->normals);
        assert_above(fabsf(pv_dot(normal, toward_camera())), 0.5);
        take_free(&t);
    }
}

TEST(the_camera_goes_round_what_would_hide_the_body) {
    take_init(&t);
    uint32_t node = take_add_cube(&t, 1, STILL);
    uint32_t wall = take_add_cube(&t, 6, (pv_vec){0, 0, 4});
    take_start(&t, 1, 0);
    take_add_body(&t, node, STILL, STILL);
    assert_below(toward_camera()[2], 0);
    t.stage.nodes[wall].hidden = true;
    assert_above(toward_camera()[2], 0);
    take_add_collider(&t, IO_NONE, (sup_collider_def){.plane = {{-1, 0, 0}, -1}});
    assert_below(toward_camera()[0], 0);
    take_free(&t);
}

TEST(a_given_position_target_and_fov_are_kept) {
    take_init(&t);
    uint32_t node = take_add_cube(&t, 1, (pv_vec){0, 0, -0.5F});
    take_start(&t, 1, 0);
    take_add_body(&t, node, STILL, STILL);
    t.recording.camera =
        (io_camera){true, true, {0.25F, 0, 2}, {0.25F, 0, 0}, 90, .follow = IO_NONE};
    blob b = seen_in(0); // the front face, at 12 pixels a metre
    assert_color(b.low, ((pv_vec){23, 18}), 0.1);
    assert_color(b.high, ((pv_vec){35, 30, 1}), 0.1);
    take_free(&t);
}

TEST(what_is_not_given_is_chosen) {
    take_init(&t);
    uint32_t node = take_add_cube(&t, 1, (pv_vec){3, 0, 0});
    take_start(&t, 1, 0);
    take_add_body(&t, node, STILL, STILL);
    t.recording.camera =
        (io_camera){.has_position = true, .position = {3, 6, 0}, .follow = IO_NONE};
    assert_color(framing().camera.position, ((pv_vec){3, 6, 0}), 1e-6);
    assert_color(seen_in(0).center, ((pv_vec){WIDTH / 2.0F, HEIGHT / 2.0F, 0.5F}), 0.1);
    t.recording.camera = (io_camera){.has_target = true, .target = {2, 1, 0}, .follow = IO_NONE};
    assert_color(framing().camera.target, ((pv_vec){2, 1, 0}), 1e-6);
    assert_whole(seen_in(0));
    take_free(&t);
}

TEST(a_followed_body_or_node_keeps_its_place_in_the_picture) {
    for (int is_body = 0; is_body < 2; is_body++) {
        take_init(&t);
        uint32_t node = take_add_cube(&t, 1, STILL);
        take_set_material(&t, node, "{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}}");
        take_start(&t, 1, 1);
        if (is_body)
            take_add_body(&t, node, (pv_vec){1, 0.5F, 0}, STILL);
        else
            t.recording.transforms[1].position = (sup_dvec3){1, 0.5, 0};
        t.recording.camera =
            (io_camera){.has_position = is_body, .position = {0, 1, 5}, .follow = node};
        assert_whole(seen_in(1));
        assert_color(seen_in(1).center, seen_in(0).center, 0.1);
        take_free(&t);
    }
}

TEST(an_empty_or_broken_recording_still_gets_a_camera) {
    for (int has_body = 0; has_body < 2; has_body++) {
        take_init(&t);
        uint32_t node = take_add_cube(&t, 1, STILL);
        t.stage.nodes[node].hidden = !has_body;
        take_start(&t, 1, 1);
        if (has_body)
            take_add_body(&t, node, pv_splat(NAN), STILL);
        take_add_collider(&t, IO_NONE, (sup_collider_def){.plane.normal = {0, 1, 0}});
        assert_between(pv_length(framing().camera.position), 1, 10);
        assert_int_equal(seen_in(1).count, 0);
        take_free(&t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_action_fills_the_picture_at_any_size_and_place),
        cmocka_unit_test(a_body_that_falls_for_ever_stays_large),
        cmocka_unit_test(vast_scenery_and_unused_vertices_are_not_framed),
        cmocka_unit_test(a_prop_nearby_is_framed_too),
        cmocka_unit_test(a_flat_cloth_is_never_seen_edge_on),
        cmocka_unit_test(the_camera_goes_round_what_would_hide_the_body),
        cmocka_unit_test(a_given_position_target_and_fov_are_kept),
        cmocka_unit_test(what_is_not_given_is_chosen),
        cmocka_unit_test(a_followed_body_or_node_keeps_its_place_in_the_picture),
        cmocka_unit_test(an_empty_or_broken_recording_still_gets_a_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
