// What grabs, impulses, force fields and rays have in common: their memory and their bits.
#include "core/def.h"
#include "host_rig.h"
#include "ledger.h"

static rig counted_rig(body_kind kind, sup_isa isa, ledger *book) {
    rig r = rig_of_kind(kind);
    sup_world_def def = sup_world_def_default();
    def.isa = isa;
    def.allocator = ledger_allocator(book);
    sup_world_destroy(r.world);
    assert_ok(sup_world_create, &def, &r.world);
    rig_start(&r);
    return r;
}

static sup_status furnish(const rig *r, sup_grab *grab) {
    sup_force_field_def field = sup_force_field_def_default();
    field.kind = SUP_FORCE_FIELD_VORTEX;
    field.bindings = &(sup_binding){
        "radius", .to.keys = {.count = 2, .times = (float[]){0, 1}, .values = (float[]){1, 3}}};
    field.binding_count = 1;
    sup_grab_def def = sup_grab_def_default();
    def.body = r->body;
    def.max_force = 20;
    sup_status status = sup_force_field_create(r->world, &field, &(sup_force_field){0}, NULL);
    return status ? status : sup_grab_create(r->world, &def, grab, NULL);
}

static uint64_t play(body_kind kind, sup_isa isa) {
    ledger book = {0};
    rig r = counted_rig(kind, isa, &book);
    sup_grab grab = {0};
    assert_int_equal(furnish(&r, &grab), SUP_OK);
    long calls = book.calls;
    for (int frame = 0; frame < 20; frame++) {
        sup_ray_def ray = sup_ray_def_default();
        sup_ray_hit hit = {.size = sizeof hit};
        ray.origin = dv3_offset(widened(v3_lerp(r.points[1], r.points[2], 0.1F)), v3(0, 2, 0));
        assert_ok(sup_world_cast_ray, r.world, &ray, &hit);
        assert_ok(sup_soft_body_apply_impulse_at_point, r.world, r.body, hit.point, 0.3F,
                  v3_scale(hit.normal, -0.1F));
        assert_ok(sup_grab_set_target, r.world, grab, (sup_dvec3){0, 0.05 * frame, 0});
        rig_update(&r, 0.013);
    }
    assert_int_equal(book.calls, calls);
    uint64_t hash = sup_world_hash(r.world);
    rig_free(&r);
    return hash;
}

TEST(every_instruction_set_gives_one_hash_and_allocates_nothing) {
    for (body_kind kind = 0; kind < BODY_KINDS; kind++) {
        uint64_t scalar = play(kind, SUP_ISA_SCALAR);
        for (sup_isa isa = SUP_ISA_SSE2; sup_isa_name(isa); isa++)
            if (sup_isa_available(isa))
                assert_int_equal(play(kind, isa), scalar);
    }
}

static float any_size(uint64_t *seed, double least_power, double most_power) {
    return (float)pow(10, random_between(seed, least_power, most_power));
}

TEST(wild_handling_overflows_nothing) {
    uint64_t seed = 8;
    for (int trial = 0; trial < 16 * BODY_KINDS; trial++) {
        rig r = rig_of_kind(trial % BODY_KINDS);
        r.def.pin = trial % 3 ? NULL : VERTICES(2);
        r.def.tear = trial % 5 || trial % BODY_KINDS == A_RIGID_BODY ? 0 : 1.2F;
        rig_start(&r);
        sup_grab grabs[2] = {0};
        for (int i = 0; i < 2; i++)
            assert_int_equal(furnish(&r, &grabs[i]), SUP_OK);
        for (int frame = 0; frame < 12; frame++) {
            sup_grab grab = grabs[frame % 2];
            sup_dvec3 place = {any_size(&seed, -3, 2), frame % 3, 0};
            assert_ok(sup_grab_set_target, r.world, grab, place);
            assert_ok(sup_grab_set, r.world, grab, "max_force",
                      frame % 5 ? any_size(&seed, -40, 11) : 0);
            assert_ok(sup_grab_set, r.world, grab, "frequency",
                      frame % 3 ? any_size(&seed, -40, 4) : 0);
            assert_ok(sup_soft_body_apply_impulse_at_point, r.world, r.body, place,
                      any_size(&seed, -40, 38), v3(0, any_size(&seed, -40, 2), 0));
            rig_update(&r, random_between(&seed, 0, 0.04));
        }
        assert_int_equal(rig_stats(&r).overflows, 0);
        assert_true(v3_is_finite(r.points[0]));
        rig_free(&r);
    }
}

TEST(every_allocation_may_fail) {
    sup_status status = SUP_ERROR_OUT_OF_MEMORY;
    for (long ahead = 1; status != SUP_OK; ahead++) {
        ledger book = {0};
        rig r = counted_rig(A_LINE, SUP_ISA_AUTO, &book);
        book.fail_at = book.calls + ahead;
        status = furnish(&r, &(sup_grab){0});
        assert_int_equal(status, book.calls >= book.fail_at ? SUP_ERROR_OUT_OF_MEMORY : SUP_OK);
        rig_update(&r, STEP);
        assert_int_equal(sup_soft_body_destroy(r.world, r.body, NULL),
                         status ? SUP_OK : SUP_ERROR_IN_USE);
        rig_free(&r);
    }
}

TEST(a_body_with_a_proxy_is_picked_struck_and_dragged_by_its_full_mesh_s_vertices) {
    rig r = rig_of_cloth(21);
    test_mesh proxy = grid_mesh(6, 6, 1, 1);
    sup_soft_asset_def asset = sup_soft_asset_def_default();
    asset.mesh = &r.mesh.view;
    asset.proxy = &proxy.view;
    assert_ok(sup_soft_asset_cook, &asset, &r.asset);
    r.def.asset = r.asset;
    rig_start(&r);
    sup_ray_def ray = sup_ray_def_default();
    sup_ray_hit hit = {.size = sizeof hit};
    ray.origin = (sup_dvec3){0.41, 2, 0.78};
    assert_ok(sup_world_cast_ray, r.world, &ray, &hit);
    assert_near(hit.distance, 2, 1e-5);
    assert_v3_near(r.points[hit.vertex], v3(0.4F, 0, 0.8F), 0.06);
    assert_ok(sup_soft_body_apply_impulse_at_vertex, r.world, r.body, 440, v3(0, 0.1F, 0));
    assert_v3_near(rig_stats(&r).velocity, v3(0, 0.1F, 0), 1e-5);
    sup_grab_def def = sup_grab_def_default();
    sup_grab grab = {0};
    def.body = r.body;
    def.vertex = hit.vertex;
    assert_ok(sup_grab_create, r.world, &def, &grab);
    assert_ok(sup_grab_set_target, r.world, grab, (sup_dvec3){0.4, 0.3, 0.8});
    rig_run(&r, 0.5);
    assert_v3_near(r.points[hit.vertex], v3(0.4F, 0.3F, 0.8F), 0.06);
    mesh_free(&proxy);
    rig_free(&r);
}

TEST(a_field_added_to_a_struct_would_change_its_size) {
    assert_int_equal(SUP_SIZE_THROUGH(sup_grab_def, point), sizeof(sup_grab_def));
    assert_int_equal(SUP_SIZE_THROUGH(sup_grab_stats, force), sizeof(sup_grab_stats));
    assert_int_equal(SUP_SIZE_THROUGH(sup_force_field_def, bindings), sizeof(sup_force_field_def));
    assert_int_equal(SUP_SIZE_THROUGH(sup_ray_def, max_distance), sizeof(sup_ray_def));
    assert_int_equal(SUP_SIZE_THROUGH(sup_ray_hit, layer), sizeof(sup_ray_hit));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_gives_one_hash_and_allocates_nothing),
        cmocka_unit_test(wild_handling_overflows_nothing),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(
            a_body_with_a_proxy_is_picked_struck_and_dragged_by_its_full_mesh_s_vertices),
        cmocka_unit_test(a_field_added_to_a_struct_would_change_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
