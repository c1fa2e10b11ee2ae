// A coarse mesh that is simulated, and the full one that it carries.
#include "rig.h"
#include "soft/detail.h"
#include <stdlib.h>

static sup_status cook_with(const test_mesh *full, const test_mesh *proxy, sup_soft_asset **asset,
                            sup_error *error) {
    sup_soft_asset_def def = sup_soft_asset_def_default();
    def.mesh = &full->view;
    def.proxy = &proxy->view;
    return sup_soft_asset_cook(&def, asset, error);
}

// Takes both over.
static rig rig_with_proxy(test_mesh full, test_mesh proxy, sup_material material) {
    rig r = rig_make(full, material);
    assert_ok(cook_with, &full, &proxy, &r.asset);
    r.def.asset = r.asset;
    mesh_free(&proxy);
    return r;
}

static test_mesh bumpy_ball(void) {
    test_mesh ball = uv_sphere_mesh(48, 24, 1);
    for (uint32_t v = 0; v < ball.view.vertex_count; v++) {
        sup_vec3 p = ball.positions[v];
        ball.positions[v] = v3_scale(p, 1 + 0.05F * sinf(9 * p.x) * cosf(7 * p.y + 5 * p.z));
    }
    mesh_add_vertex(&ball, 0.2F, 1.4F, 0.1F); // that no face uses
    return ball;
}

static rig curtain(void) {
    return rig_with_proxy(grid_mesh(41, 41, 1, 1), triangle_sheet_mesh(8, 9, 1, 1, 0.2F),
                          SUP_MATERIAL_COTTON);
}

// Draws the full mesh with the proxy's vertices put through `warp`.
static void draw_warped(rig *r, sup_vec3 (*warp)(sup_vec3)) {
    const sup_soft_asset *asset = r->asset;
    sup_float4 *points = calloc(asset->vertex_count, sizeof *points);
    sup_vec3 *scratch = calloc(asset->group_count, sizeof *scratch);
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        points[v] = with_w(warp(asset->positions[v]), 1);
    sup_matrix one = sup_matrix_identity();
    sup_draw(&(sup_drawing){asset, points, points, one, one, {0, 0, 0}, scratch},
             (sup_buffer){&r->points->x, 0}, (sup_buffer){&r->normals->x, 0});
    free(points);
    free(scratch);
}

TEST(at_rest_it_is_the_full_mesh_under_any_transform) {
    const sup_vec3 scales[] = {{1, 1, 1},  {30, 30, 30},    {0.01F, 0.01F, 0.01F},
                               {-1, 1, 1}, {2, 0.5F, 1.3F}, {2, -3, 1}};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        rig r = rig_with_proxy(bumpy_ball(), icosphere_mesh(1, 1), SUP_MATERIAL_RUBBER);
        rig plain = rig_make(bumpy_ball(), SUP_MATERIAL_RUBBER);
        rig_start(&plain);
        r.def.transform.scale = scales[i];
        r.def.transform.rotation = sup_quat_from_euler(v3(40.0F * (float)i, 25.0F * (float)i, 0));
        rig_start(&r);
        sup_matrix pose = sup_matrix_from_transform(&r.def.transform);
        for (uint32_t v = 0; v < r.mesh.view.vertex_count; v++) {
            assert_v3_near(r.points[v], matrix_direction(&pose, r.mesh.positions[v]),
                           2e-6 * v3_largest(scales[i]));
            assert_v3_near(r.normals[v], sup_matrix_normal(&pose, plain.normals[v]), 1e-5);
        }
        rig_free(&r);
        rig_free(&plain);
    }
}

static sup_vec3 tumble(sup_vec3 p) {
    return v3_add(quat_rotate(sup_quat_from_euler(v3(170, 40, -100)), p), v3(1, 2, 3));
}

TEST(given_normals_and_hard_edges_turn_with_it) {
    test_mesh cube = cube_mesh(1);
    sup_vec3 given[24];
    uint64_t seed = 1;
    for (int v = 0; v < 24; v++)
        given[v] = v3_normalize_or(v3((float)random_between(&seed, -1, 1), 0.5F, -0.2F), v3_all(0));
    cube.view.normals = (sup_array){&given->x, 0};
    rig r = rig_with_proxy(cube, icosphere_mesh(0, 0.7F), SUP_MATERIAL_RUBBER);
    rig_start(&r);
    draw_warped(&r, tumble);
    for (int v = 0; v < 24; v++) {
        assert_v3_near(r.points[v], tumble(cube.positions[v]), 3e-6);
        assert_v3_near(r.normals[v], v3_sub(tumble(given[v]), tumble(v3_all(0))), 3e-6);
    }
    rig_free(&r);
}

TEST(seams_stay_shut_as_it_lands) {
    rig r = rig_with_proxy(icosphere_mesh(3, 0.3F), icosphere_mesh(1, 0.3F), SUP_MATERIAL_JELLY);
    r.def.transform = sup_transform_at(0, 1, 0);
    rig_add_floor(&r, 0.5F);
    rig_start(&r);
    rig_run(&r, 0.45);
    uint32_t pairs = 0;
    for (uint32_t a = 0; a < r.mesh.view.vertex_count; a++) {
        for (uint32_t b = 0; b < a; b++) {
            if (v3_distance(r.mesh.positions[a], r.mesh.positions[b]) > 1e-7F)
                continue;
            assert_true(v3_equal(r.points[a], r.points[b]) && v3_equal(r.normals[a], r.normals[b]));
            pairs++;
        }
    }
    assert_above(pairs, 1000);
    rig_free(&r);
}

// Half a turn round a cylinder, without stretching the plane y = 0.
static sup_vec3 roll(sup_vec3 p) {
    float radius = 1 / (float)SUP_PI, angle = p.x / radius;
    return v3((radius + p.y) * sinf(angle), (radius + p.y) * cosf(angle) - radius, p.z);
}

// The proxy turns by 22.5 degrees at each edge, and its chords miss the cylinder by 6 mm.
TEST(it_bends_without_creases) {
    for (int lifted = 0; lifted < 2; lifted++) {
        test_mesh sheet = grid_mesh(81, 21, 1, 1);
        for (uint32_t v = 0; v < sheet.view.vertex_count; v++)
            sheet.positions[v].y = 0.02F * (float)lifted;
        rig r = rig_with_proxy(sheet, grid_mesh(9, 9, 1, 1), SUP_MATERIAL_COTTON);
        rig_start(&r);
        draw_warped(&r, roll);
        for (uint32_t v = 5 * 81; v < 16 * 81; v++) {
            if (v % 81 < 20 || v % 81 > 60) // a frame on the border sees only one side
                continue;
            sup_vec3 p = sheet.positions[v], up = v3(p.x, p.y + 1, p.z);
            assert_v3_near(r.points[v], roll(p), 0.0012);
            assert_v3_near(r.normals[v], v3_sub(roll(up), roll(p)), 0.01);
            sup_vec3 before = v3_normalize_or(v3_sub(r.points[v], r.points[v - 1]), p);
            sup_vec3 after = v3_normalize_or(v3_sub(r.points[v + 1], r.points[v]), p);
            assert_between(v3_distance(before, after) * 180 / SUP_PI, 1, 4); // truly 2.25
        }
        rig_free(&r);
    }
}

// Arcs of cylinders 2 mm apart. The second faces either way, and is cut at other places.
static test_mesh two_layers(uint32_t columns, uint32_t rows, bool back_to_back) {
    test_mesh both = mesh_with_room(2 * (columns + 1) * rows, 2 * columns * rows);
    for (uint32_t layer = 0; layer < 2; layer++) {
        test_mesh sheet = grid_mesh(columns + layer, rows, 1, 1);
        uint32_t first = both.view.vertex_count;
        for (uint32_t v = 0; v < sheet.view.vertex_count; v++) {
            sup_vec3 p = roll(v3(sheet.positions[v].x, layer ? -0.002F : 0, sheet.positions[v].z));
            mesh_add_vertex(&both, p.x, p.y, p.z);
        }
        for (uint32_t f = 0; f < sheet.view.face_count; f++) {
            const uint32_t *c = sheet.indices + 4 * f, turn = layer && back_to_back ? 2 : 0;
            ADD_FACE(&both, first + c[turn], first + c[1], first + c[2 - turn], first + c[3]);
        }
        mesh_free(&sheet);
    }
    return both;
}

static sup_vec3 peel(sup_vec3 p) {
    float radius = 1 / (float)SUP_PI;
    return hypotf(p.x, p.y + radius) > radius - 0.001F ? v3_add(p, v3(0, 0, 5)) : p;
}

// The proxy's chords stray 16 mm, right through the other layer.
TEST(each_layer_keeps_its_own_vertices) {
    for (int back_to_back = 0; back_to_back < 2; back_to_back++) {
        rig r = rig_with_proxy(two_layers(43, 20, back_to_back), two_layers(6, 5, back_to_back),
                               SUP_MATERIAL_COTTON);
        rig_start(&r);
        draw_warped(&r, peel);
        for (uint32_t v = 0; v < r.mesh.view.vertex_count; v++)
            assert_v3_near(r.points[v], peel(r.mesh.positions[v]), 1e-4);
        rig_free(&r);
    }
}

static test_mesh lens(uint32_t around, uint32_t rings) {
    test_mesh mesh = uv_sphere_mesh(around, rings, 1);
    for (uint32_t v = 0; v < mesh.view.vertex_count; v++) {
        sup_vec3 *p = &mesh.positions[v];
        p->y = 0.004F * p->y + 0.3F * (p->x * p->x + p->z * p->z);
    }
    return mesh;
}

TEST(a_thin_wall_keeps_its_two_sides) {
    rig r = rig_with_proxy(lens(40, 24), lens(10, 6), SUP_MATERIAL_RUBBER);
    for (uint32_t i = 0; i < r.mesh.view.vertex_count; i++) {
        sup_vec3 p = r.mesh.positions[i];
        float side = p.y - 0.3F * (p.x * p.x + p.z * p.z);
        for (int k = 0; k < 3 && fabsf(side) > 1e-3F; k++) {
            const sup_carried *at = &r.asset->detail->carried[i];
            sup_vec3 q = r.asset->positions[at->corners[k]];
            assert_above(at->shares[k] * side * (q.y - 0.3F * (q.x * q.x + q.z * q.z)), -1e-9);
        }
    }
    rig_free(&r);
}

TEST(a_pinned_hem_stays_put) {
    rig r = curtain();
    r.def.pin = &first_row;
    rig_start(&r);
    assert_int_equal(rig_stats(&r).pinned_vertices, 8);
    for (int i = 0; i < 10; i++) {
        rig_run(&r, 0.1);
        assert_below(largest_gap(r.points, r.mesh.positions, 41), 1e-5);
    }
    assert_below(r.points[40 * 41].y, -0.5);
    rig_free(&r);
}

TEST(small_pins_are_neither_lost_nor_spread) {
    rig r = curtain();
    rig_start(&r);
    float masses[41 * 41];
    for (uint32_t v = 0; v < 41 * 41; v += 13) {
        assert_ok(sup_soft_body_set_pin, r.world, r.body, VERTICES(v));
        assert_int_equal(rig_stats(&r).pinned_vertices, 1);
        assert_ok(sup_soft_body_set_pin, r.world, r.body, NULL);
        for (uint32_t i = 0; i < 41 * 41; i++)
            masses[i] = i != v;
        assert_ok(sup_soft_body_set_mass_map, r.world, r.body,
                  &(sup_map){.count = 41 * 41, .values = {masses, 0}});
        assert_int_equal(rig_stats(&r).pinned_vertices, 1);
        assert_ok(sup_soft_body_set_mass_map, r.world, r.body, NULL);
    }
    // A line of pins between two rows of the proxy holds about one row's worth.
    sup_map line = {SUP_MAP_BOX, .from = {-1, -1, 0.44F}, .to = {2, 1, 0.46F}};
    assert_ok(sup_soft_body_set_pin, r.world, r.body, &line);
    assert_between(rig_stats(&r).pinned_vertices, 6, 12);
    rig_free(&r);
}

TEST(a_gradient_is_read_at_each_vertex) {
    rig r = curtain();
    float given[41 * 41], weights[100];
    for (uint32_t i = 0; i < 41 * 41; i++)
        given[i] = r.mesh.positions[i].x;
    sup_detail_carry_map(r.asset, given, 1, weights);
    for (uint32_t v = 0; v < r.asset->vertex_count; v++) {
        assert_near(weights[v], r.asset->positions[v].x, 0.025);
        assert_v3_near(r.mesh.positions[r.asset->input_of_vertex[v]], r.asset->positions[v], 0.03);
    }
    for (uint32_t i = 0; i < 41 * 41; i++)
        assert_v3_near(r.asset->positions[r.asset->vertex_of_input[i]], r.mesh.positions[i], 0.12);
    rig_free(&r);
}

TEST(rest_shapes_are_for_the_full_mesh) {
    rig r = rig_with_proxy(bumpy_ball(), icosphere_mesh(2, 1), SUP_MATERIAL_RUBBER);
    uint32_t count = r.mesh.view.vertex_count;
    sup_vec3 *shape = calloc(count, sizeof *shape);
    for (uint32_t v = 0; v < count; v++)
        shape[v] = v3_scale(r.mesh.positions[v], 1.2F);
    r.def.rest_shape_count = 1;
    r.def.rest_shapes = &(sup_rest_shape){count, {&shape->x, 0}, .weight.constant = {1}};
    r.def.gravity_scale = 0;
    r.def.drag = 5;
    rig_start(&r);
    rig_run(&r, 2);
    assert_near(v3_distance(r.points[200], r.points[900]), v3_distance(shape[200], shape[900]),
                0.02);
    assert_below(rig_stats(&r).max_stretch, 0.002);
    free(shape);
    rig_free(&r);
}

TEST(its_mass_and_measures_are_the_full_meshs) {
    rig r = rig_with_proxy(bumpy_ball(), uv_sphere_mesh(8, 5, 0.9F), SUP_MATERIAL_RUBBER);
    rig plain = rig_make(bumpy_ball(), SUP_MATERIAL_RUBBER);
    r.def.transform.scale = plain.def.transform.scale = v3_all(2);
    rig_start(&r);
    rig_start(&plain);
    sup_soft_asset_info info = {.size = sizeof info};
    assert_ok(sup_soft_asset_get_info, r.asset, &info);
    assert_near(rig_stats(&r).mass / rig_stats(&plain).mass, 1, 1e-5);
    assert_near(rig_stats(&r).mass / (4 * info.area * r.def.density), 1, 1e-5);
    assert_near(rig_stats(&r).thickness, rig_stats(&plain).thickness, 1e-6);
    assert_int_equal(rig_stats(&r).vertices, info.vertices);
    assert_below(info.vertices, 42);
    assert_int_equal(info.input_vertices, r.mesh.view.vertex_count);
    assert_int_equal(rig_topology(&r).vertex_count, r.mesh.view.vertex_count);
    rig_free(&r);
    rig_free(&plain);
}

TEST(what_cannot_have_a_proxy_says_so) {
    rig r = curtain();
    r.def.tear = 1.5F;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "a body with a proxy cannot tear",
                 sup_soft_body_create, r.world, &r.def, &r.body);
    test_mesh line = line_mesh(5, v3(1, 0, 0)), cube = cube_mesh(1);
    sup_soft_asset *asset;
    assert_fails(SUP_ERROR_BAD_MESH, "lines cannot have a proxy", cook_with, &line, &cube, &asset);
    assert_fails(SUP_ERROR_BAD_MESH, "the proxy is of lines", cook_with, &cube, &line, &asset);
    sup_soft_asset_def def = sup_soft_asset_def_default();
    def.mesh = def.proxy = &cube.view;
    for (def.mode = SUP_MODE_CLONES; def.mode <= SUP_MODE_RIGID; def.mode++)
        assert_fails(SUP_ERROR_INVALID_ARGUMENT, "cannot have a proxy", sup_soft_asset_cook, &def,
                     &asset);
    cube.indices[0] = 99;
    assert_fails(SUP_ERROR_BAD_MESH, "proxy: ", cook_with, &r.mesh, &cube, &asset);
    mesh_free(&line);
    mesh_free(&cube);
    rig_free(&r);
}

typedef struct allowance {
    int left, held;
} allowance;

static void *allocate(size_t size, size_t alignment, void *user) {
    allowance *a = user;
    if (a->left-- <= 0)
        return NULL;
    a->held++;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release(void *block, size_t size, void *user) {
    (void)size;
    ((allowance *)user)->held--;
    free(block);
}

TEST(cooking_survives_every_failed_allocation) {
    test_mesh full = uv_sphere_mesh(12, 6, 1), proxy = cube_mesh(1);
    sup_soft_asset *asset = NULL;
    for (int allowed = 0; !asset; allowed++) {
        allowance a = {allowed, 0};
        sup_soft_asset_def def = sup_soft_asset_def_default();
        def.mesh = &full.view;
        def.proxy = &proxy.view;
        def.allocator = (sup_allocator){allocate, release, &a};
        sup_status status = sup_soft_asset_cook(&def, &asset, NULL);
        assert_int_equal(status, a.left < 0 ? SUP_ERROR_OUT_OF_MEMORY : SUP_OK);
        sup_soft_asset_destroy(asset);
        assert_int_equal(a.held, 0);
    }
    mesh_free(&full);
    mesh_free(&proxy);
}

TEST(every_instruction_set_draws_the_same_bits_without_allocating) {
    static sup_vec3 scalar[2][41 * 41];
    for (sup_isa isa = SUP_ISA_SCALAR; sup_isa_name(isa); isa++) {
        if (!sup_isa_available(isa))
            continue;
        rig r = curtain();
        allowance a = {1000, 0};
        sup_world_def def = sup_world_def_default();
        def.isa = isa;
        def.allocator = (sup_allocator){allocate, release, &a};
        sup_world_destroy(r.world);
        assert_ok(sup_world_create, &def, &r.world);
        r.def.pin = VERTICES(0, 40);
        rig_start(&r);
        a.left = 0;
        rig_run(&r, 0.5);
        assert_int_equal(a.left, 0);
        if (isa == SUP_ISA_SCALAR) {
            memcpy(scalar[0], r.points, sizeof scalar[0]);
            memcpy(scalar[1], r.normals, sizeof scalar[1]);
        }
        assert_memory_equal(r.points, scalar[0], sizeof scalar[0]);
        assert_memory_equal(r.normals, scalar[1], sizeof scalar[1]);
        rig_free(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_rest_it_is_the_full_mesh_under_any_transform),
        cmocka_unit_test(given_normals_and_hard_edges_turn_with_it),
        cmocka_unit_test(seams_stay_shut_as_it_lands),
        cmocka_unit_test(it_bends_without_creases),
        cmocka_unit_test(each_layer_keeps_its_own_vertices),
        cmocka_unit_test(a_thin_wall_keeps_its_two_sides),
        cmocka_unit_test(a_pinned_hem_stays_put),
        cmocka_unit_test(small_pins_are_neither_lost_nor_spread),
        cmocka_unit_test(a_gradient_is_read_at_each_vertex),
        cmocka_unit_test(rest_shapes_are_for_the_full_mesh),
        cmocka_unit_test(its_mass_and_measures_are_the_full_meshs),
        cmocka_unit_test(what_cannot_have_a_proxy_says_so),
        cmocka_unit_test(cooking_survives_every_failed_allocation),
        cmocka_unit_test(every_instruction_set_draws_the_same_bits_without_allocating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
