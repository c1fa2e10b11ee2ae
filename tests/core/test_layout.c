// How a mesh is laid out for the kernels, and that the layout and the threads change no result.
#include "rig.h"
#include "soft/asset.h"
#include <stdlib.h>
#include <supple/threads.h>

// The same faces, with the vertices and the faces in a random order.
static test_mesh shuffled(test_mesh mesh, uint32_t face_size) {
    uint32_t count = mesh.view.vertex_count, *number = calloc(count, sizeof *number);
    test_mesh made = mesh_with_room(count, mesh.view.face_count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t v = (uint32_t)(i * 7919ULL % count);
        number[v] =
            mesh_add_vertex(&made, mesh.positions[v].x, mesh.positions[v].y, mesh.positions[v].z);
    }
    for (uint32_t i = 0; i < mesh.view.face_count; i++) {
        uint32_t corners[4],
            *face = mesh.indices + face_size * ((i * 7919ULL + 333) % mesh.view.face_count);
        for (uint32_t k = 0; k < face_size; k++)
            corners[k] = number[face[(k + i) % face_size]];
        mesh_add_face(&made, face_size, corners);
    }
    free(number);
    mesh_free(&mesh);
    return made;
}

static double share_in_runs(const sup_batches *batches) {
    double runs = 0;
    for (size_t b = 0; batches->runs && b < batches->count; b++)
        runs += batches->runs[4 * b] != SUP_NONE;
    return runs / batches->count;
}

TEST(a_grid_is_found_in_any_order_and_its_lanes_are_full) {
    test_mesh meshes[] = {shuffled(grid_mesh(48, 37, 1, 1), 4),
                          shuffled(split_grid_mesh(37, 48, 1, 1), 3),
                          triangle_sheet_mesh(40, 40, 1, 1, 0.3F)};
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        sup_soft_asset *asset = NULL;
        assert_ok(cook_mesh, &meshes[i].view, &asset);
        assert_above((double)asset->edge_count / (SUP_LANES * asset->row_count), 0.72);
        if (i < 2) {
            assert_above(share_in_runs(&asset->angles[SUP_SHEAR]), 0.95);
            assert_above(share_in_runs(&asset->angles[SUP_BEND]), 0.95);
            assert_below(asset->angles[SUP_SHEAR].count, 1.1 * asset->info.quads / SUP_LANES);
        }
        sup_soft_asset_destroy(asset);
        mesh_free(&meshes[i]);
    }
}

// A body with room to tear reads every spring by its indices.
TEST(runs_move_a_cloth_as_indices_do) {
    rig both[2] = {rig_make(grid_mesh(35, 9, 1, 0.4F), SUP_MATERIAL_DENIM),
                   rig_make(grid_mesh(35, 9, 1, 0.4F), SUP_MATERIAL_DENIM)};
    both[1].def.max_tears = 1;
    for (rig *r = both; r < both + 2; r++) {
        r->def.pin = VERTICES(0, 20);
        r->def.shear.max_strain = 0.05F;
        rig_start(r);
        rig_run(r, 0.3);
    }
    assert_above(rig_speed(both), 0.1);
    assert_below(largest_gap(both[0].points, both[1].points, 35 * 9), 1e-6);
    rig_free(&both[0]);
    rig_free(&both[1]);
}

TEST(a_limit_on_shear_gives_oblong_quads_no_energy) {
    test_mesh meshes[] = {grid_mesh(40, 6, 1, 1), grid_mesh(12, 12, 1, 0.1F)};
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        rig r = rig_make(meshes[i], SUP_MATERIAL_COTTON);
        r.def.pin = VERTICES(0);
        r.def.shear.max_strain = 0.001F;
        r.def.substeps = 8;
        r.def.max_tears = i == 1; // which goes by indices, in the same batches
        rig_start(&r);
        rig_run(&r, 0.5);
        assert_below(rig_speed(&r), G * 0.5); // free fall
        rig_free(&r);
    }
}

// All but the first rows of the sheet are cut down to a tail that is one quad wide.
TEST(quads_whose_shear_is_limited_at_once_share_no_vertex) {
    test_mesh mesh = grid_mesh(40, 30, 1, 1);
    mesh.view.face_count = 0;
    for (uint32_t f = 0; f < 39 * 29; f++)
        if (f < 2 * 39 || f % 39 == 0)
            memmove(mesh.indices + 4 * mesh.view.face_count++, mesh.indices + 4 * f,
                    4 * sizeof *mesh.indices);
    sup_soft_asset *asset = NULL;
    assert_ok(cook_mesh, &mesh.view, &asset);
    const sup_batches *quads = &asset->angles[SUP_SHEAR];
    assert_above(share_in_runs(quads), 0);
    for (size_t b = 0; b < quads->count; b++) {
        bool is_moved[4][40 * 30] = {{false}};
        for (uint32_t i = 0; i < 4 * SUP_LANES; i++) {
            uint32_t offset = i / 4, vertex = quads->corners[4 * b + i % 4][lane_in_run(offset)];
            bool *moved = &is_moved[offset / SUP_HALF_RUN * 2 + offset % 2][vertex];
            assert_false(*moved);
            *moved = vertex < asset->vertex_count;
        }
    }
    sup_soft_asset_destroy(asset);
    mesh_free(&mesh);
}

// Two tetrahedra that share a vertex, and two that share an edge.
TEST(pressure_swells_a_part_whose_fans_break_off) {
    for (uint32_t shared = 1; shared <= 2; shared++) {
        test_mesh mesh = mesh_with_room(8, 8);
        mesh_add_vertex(&mesh, 0, 0, 0);
        uint32_t up = mesh_add_vertex(&mesh, 0, 1, 0);
        for (int side = 1; side >= -1; side -= 2) {
            uint32_t x = mesh_add_vertex(&mesh, (float)side, 0, 0),
                     z = mesh_add_vertex(&mesh, 0, 0, (float)side);
            up = side < 0 && shared == 1 ? mesh_add_vertex(&mesh, -0.3F, 1, -0.3F) : up;
            ADD_FACE(&mesh, 0, up, x);
            ADD_FACE(&mesh, 0, x, z);
            ADD_FACE(&mesh, 0, z, up);
            ADD_FACE(&mesh, x, up, z);
        }
        rig r = rig_make(mesh, SUP_MATERIAL_NONE);
        r.def.volume.stiffness = 100;
        r.def.pressure = 20;
        r.def.drag = 20;
        rig_set_gravity(&r, 0, 0, 0);
        rig_start(&r);
        rig_run(&r, 2);
        double volume = 0;
        for (const uint32_t *c = r.mesh.indices; c < r.mesh.indices + 24; c += 3)
            volume += v3_dot(r.points[c[0]], v3_cross(r.points[c[1]], r.points[c[2]])) / 6;
        assert_near(volume * 3, 1.2, 0.005);
        rig_free(&r);
    }
}

static void run_backward(sup_task *task, void *job, uint32_t count, void *calls) {
    ++*(int *)calls;
    while (count-- > 0)
        task(count, count + 1, job);
}

static uint64_t play_large_cloth(bool is_regular, sup_scheduler scheduler, sup_vec3 *impulse) {
    rig r =
        rig_make(is_regular ? grid_mesh(121, 69, 2, 1) : triangle_sheet_mesh(91, 91, 1, 1, 0.3F),
                 SUP_MATERIAL_COTTON);
    sup_world_def world = sup_world_def_default();
    world.scheduler = scheduler;
    world.wind.turbulence = 3;
    sup_world_destroy(r.world);
    assert_ok(sup_world_create, &world, &r.world);
    sup_collider floor = rig_add_floor(&r, 0.5F);
    r.def.transform.rotation = sup_quat_from_euler(v3(-3, 0, 0));
    r.def.pin = VERTICES(5, 90);
    r.def.shear.max_strain = 0.001F;
    r.def.substeps = 2;
    rig_start(&r);
    for (int step = 0; step < 3; step++)
        assert_ok(sup_world_step, r.world, STEP);
    sup_collider_impulse taken;
    assert_ok(sup_collider_get_impulse, r.world, floor, &taken);
    *impulse = taken.linear;
    uint64_t hash = sup_world_hash(r.world);
    rig_free(&r);
    return hash;
}

TEST(a_large_cloth_shares_its_work_and_keeps_its_bits) {
    sup_thread_pool *pool = NULL;
    assert_ok(sup_thread_pool_create, 3, NULL, &pool);
    for (int is_regular = 0; is_regular < 2; is_regular++) {
        int calls = 0;
        sup_vec3 impulses[3];
        uint64_t alone = play_large_cloth(is_regular, (sup_scheduler){0}, &impulses[0]);
        assert_int_equal(
            play_large_cloth(is_regular, (sup_scheduler){run_backward, &calls}, &impulses[1]),
            alone);
        assert_int_equal(
            play_large_cloth(is_regular, sup_thread_pool_scheduler(pool), &impulses[2]), alone);
        assert_above(calls, 50);
        assert_below(impulses[0].y, -1e-5);
        assert_true(v3_equal(impulses[0], impulses[1]) && v3_equal(impulses[0], impulses[2]));
    }
    sup_thread_pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_is_found_in_any_order_and_its_lanes_are_full),
        cmocka_unit_test(runs_move_a_cloth_as_indices_do),
        cmocka_unit_test(a_limit_on_shear_gives_oblong_quads_no_energy),
        cmocka_unit_test(quads_whose_shear_is_limited_at_once_share_no_vertex),
        cmocka_unit_test(pressure_swells_a_part_whose_fans_break_off),
        cmocka_unit_test(a_large_cloth_shares_its_work_and_keeps_its_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
