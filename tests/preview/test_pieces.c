#include "take.h"

static const pv_vec STILL = {0};

// Makes the body of a cube at the origin into clones of it, which stand still at `places`.
static void make_clones(take *t, io_recorded_body *body, const sup_transform *places,
                        uint32_t count) {
    static const io_mesh points = {.vertex_count = 3, .source_count = 3};
    body->piece = body->mesh;
    body->mesh = &points;
    body->positions = body->normals = NULL;
    body->transforms = io_arena_copy(&t->stage.arena, places, count, sizeof *places);
    body->piece_count = count;
}

static const char *const RED_PAINT =
    "{'pbrMetallicRoughness': {'baseColorFactor': [0.8, 0.1, 0.1, 1], 'metallicFactor': 0}}";

static void add_floor(take *t) {
    sup_collider_def def = sup_collider_def_default();
    def.shape = SUP_COLLIDER_PLANE;
    take_add_collider(t, IO_NONE, def);
}

TEST(clones_look_like_meshes_in_the_same_places) {
    const sup_transform places[3] = {
        {.position = {-2, 0.5, 0}, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}},
        {.position = {0, 1.5, 0}, .rotation = {0, 0.6F, 0, 0.8F}, .scale = {-1, 2, 1}},
        {.position = {3, 1, 1}, .rotation = {0.28F, 0, 0, 0.96F}, .scale = {1, 1, 1}}};
    static take cloned, separate;
    take_init(&cloned);
    take_set_material(&cloned, take_add_cube(&cloned, 1, STILL), RED_PAINT);
    take_start(&cloned, 1, 0);
    make_clones(&cloned, take_add_body(&cloned, 0, STILL, STILL), places, 3);
    add_floor(&cloned);

    take_init(&separate);
    for (int i = 0; i < 3; i++) {
        uint32_t node = take_add_cube(&separate, 1, STILL);
        take_set_material(&separate, node, RED_PAINT);
        separate.stage.nodes[node].transform = places[i];
    }
    take_start(&separate, 1, 0);
    add_floor(&separate);

    io_pixels got = take_still(&cloned, 0, 96, 64), wanted = take_still(&separate, 0, 96, 64);
    assert_true(find_colored(got).count > 200);
    for (uint32_t i = 0; i < 96 * 64; i++)
        assert_color(pixel_at(got, i % 96, i / 96), pixel_at(wanted, i % 96, i / 96), 0.01);
    take_free(&cloned);
    take_free(&separate);
}

// How many pixels the body fills at the start, if half of it then falls `drop` metres.
static uint32_t start_area(float drop, bool is_torn) {
    static take t;
    take_init(&t);
    take_add_cube(&t, 1, STILL);
    take_start(&t, 1, 2);
    io_recorded_body *body = take_add_body(&t, 0, STILL, STILL);
    body->is_torn = is_torn;
    for (size_t count = body->mesh->vertex_count, v = count; v < 3 * count; v++)
        body->positions[3 * v + 1] -= body->positions[3 * v] > 0 ? drop : 0;
    uint32_t area = find_colored(take_still(&t, 0, 128, 128)).count;
    take_free(&t);
    return area;
}

TEST(the_camera_lets_go_only_of_scraps_that_fall_far) {
    assert_true(start_area(50, true) > start_area(0, false) / 2);
    assert_true(start_area(50, false) < start_area(0, false) / 100);
    assert_int_equal(start_area(3, true), start_area(3, false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clones_look_like_meshes_in_the_same_places),
        cmocka_unit_test(the_camera_lets_go_only_of_scraps_that_fall_far),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
