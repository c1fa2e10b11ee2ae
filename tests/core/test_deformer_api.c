// What a host relies on in a deformer: errors, memory, strides and the same bits everywhere.
#include "hose.h"
#include "ledger.h"

static hose *bent_hose(sup_isa isa, int variant) {
    sup_world_def world = sup_world_def_default();
    world.isa = isa;
    hose *h = hose_make(&world, variant % 2, 1 + variant / 2);
    hose_start(h);
    hose_move(h, h->nodes[1], posed(v3(1, 0, 1), v3(10, 70, 20), v3(1, 2, 1)));
    hose_move(h, h->nodes[2], posed(v3(0, 1, 1), v3(40, 0, 0), v3(1, 1, 1)));
    return h;
}

static void assert_interleaves(const hose *h) {
    enum { FLOATS = 11 };
    static float mixed[HOSE_VERTICES + 1][FLOATS];
    memset(mixed, 0, sizeof mixed);
    sup_buffer none = {0}, at[3];
    for (size_t i = 0; i < 3; i++)
        at[i] = (sup_buffer){*mixed + 3 * i, sizeof *mixed};
    assert_ok(sup_deformer_read, h->world, h->deformer, none, none, at[2]);
    assert_ok(sup_deformer_read, h->world, h->deformer, none, at[1], none);
    assert_ok(sup_deformer_read, h->world, h->deformer, at[0], none, none);
    for (uint32_t v = 0; v < HOSE_VERTICES; v++) {
        assert_memory_equal(mixed[v], &h->points[v], sizeof(sup_vec3));
        assert_memory_equal(mixed[v] + 3, &h->normals[v], sizeof(sup_vec3));
        assert_memory_equal(mixed[v] + 6, &h->tangents[v], sizeof(sup_float4));
        assert_near(mixed[v][10], 0, 0);
    }
    assert_memory_equal(mixed[HOSE_VERTICES], (float[FLOATS]){0}, sizeof *mixed);
}

TEST(every_instruction_set_and_stride_gives_the_same_bits) {
    for (int variant = 0; variant < 4; variant++) {
        hose *scalar = bent_hose(SUP_ISA_SCALAR, variant);
        for (sup_isa isa = SUP_ISA_SCALAR; sup_isa_name(isa); isa++) {
            if (!sup_isa_available(isa))
                continue;
            hose *h = bent_hose(isa, variant);
            assert_memory_equal(h->points, scalar->points, sizeof h->points);
            assert_memory_equal(h->normals, scalar->normals, sizeof h->normals);
            assert_memory_equal(h->tangents, scalar->tangents, sizeof h->tangents);
            assert_interleaves(h);
            hose_free(h);
        }
        hose_free(scalar);
    }
}

#define assert_refused(h, field, value, status, text)                                              \
    do {                                                                                           \
        sup_deformer_def def = (h)->def;                                                           \
        def.field = value;                                                                         \
        assert_fails(status, text, sup_deformer_create, (h)->world, &def, &(h)->deformer);         \
    } while (0)

TEST(mistakes_are_named_and_leave_the_nodes_free) {
    hose *h = hose_make(NULL, SUP_DEFORM_LINEAR, 2);
    const sup_status invalid = SUP_ERROR_INVALID_ARGUMENT, range = SUP_ERROR_OUT_OF_RANGE;
    assert_refused(h, mesh, NULL, invalid, "mesh is null");
    assert_refused(h, mesh, &(sup_mesh){0}, SUP_ERROR_BAD_MESH, "no vertices");
    assert_refused(h, target, (sup_node){0}, invalid, "no target");
    assert_refused(h, second_target, (sup_node){999}, SUP_ERROR_STALE_HANDLE, "node");
    assert_refused(h, second_target, (sup_node){0}, invalid, "second_weights needs");
    assert_refused(h, weights, NULL, invalid, "weights is null");
    assert_refused(h, second_weights, &(sup_map){.count = 3}, invalid, "3 values");
    assert_refused(h, method, 2, range, "method");
    assert_refused(h, inverse_bind, &(sup_matrix){.x.y = NAN}, range, "inverse_bind");
    hose_move(h, h->nodes[2], posed(v3_all(0), v3_all(0), v3(1, 0, 1)));
    assert_refused(h, method, 0, range, "second_target has a scale of 0");
    for (int k = 0; k < 3; k++)
        assert_ok(sup_node_destroy, h->world, h->nodes[k]);
    hose_free(h);
}

TEST(it_holds_its_nodes_until_it_is_destroyed) {
    hose *h = bent_hose(SUP_ISA_AUTO, 2);
    for (int k = 0; k < 3; k++)
        assert_fails(SUP_ERROR_IN_USE, "object on it", sup_node_destroy, h->world, h->nodes[k]);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "size", sup_deformer_get_pose, h->world, h->deformer,
                 &(sup_deformer_pose){0});
    assert_ok(sup_deformer_destroy, h->world, h->deformer);
    assert_fails(SUP_ERROR_STALE_HANDLE, "deformer", sup_deformer_destroy, h->world, h->deformer);
    for (int k = 0; k < 3; k++)
        assert_ok(sup_node_destroy, h->world, h->nodes[k]);
    hose_free(h);
}

TEST(bare_points_bend_by_depth_and_follow_their_transform) {
    hose *h = hose_make(NULL, SUP_DEFORM_LINEAR, 1);
    h->def.mesh = &(sup_mesh){.vertex_count = 2, .positions = {(float[]){0, 0, 1, 0, 0, 4}, 0}};
    h->def.weights = &(sup_map){.kind = SUP_MAP_DEPTH, .count = 2, .curve = (float[]){0, 0, 1, 1}};
    hose_start(h);
    sup_transform aside = sup_transform_at(1, 0, 0);
    assert_ok(sup_deformer_set_transform, h->world, h->deformer, &aside);
    assert_ok(sup_world_step, h->world, STEP);
    hose_read(h);
    assert_v3_near(h->points[0], v3(0.75F, 0, 1), 1e-6);
    assert_v3_near(h->points[1], v3(0, 0, 4), 1e-6);
    hose_free(h);
}

TEST(it_allocates_only_when_made_and_survives_each_failure) {
    ledger book = {0};
    sup_world_def world = sup_world_def_default();
    world.allocator = ledger_allocator(&book);
    hose *h = hose_make(&world, SUP_DEFORM_DUAL_QUATERNION, 2);
    int failures = 0;
    for (sup_status status = SUP_ERROR_OUT_OF_MEMORY; status != SUP_OK; failures++) {
        assert_int_equal(status, SUP_ERROR_OUT_OF_MEMORY);
        book.fail_at = book.calls + failures + 1;
        status = sup_deformer_create(h->world, &h->def, &h->deformer, NULL);
    }
    assert_above(failures, 10);
    long calls = book.calls;
    hose_move(h, h->nodes[1], sup_transform_at(1, 2, 3));
    assert_int_equal(book.calls, calls);
    hose_free(h);
    assert_int_equal(book.held, 0);
}

TEST(normals_keep_their_length_as_it_shrinks_to_nothing) {
    hose *h = hose_make(NULL, SUP_DEFORM_LINEAR, 1);
    hose_start(h);
    for (int halvings = 18; halvings < 30; halvings++) {
        hose_move(h, h->root, posed(v3_all(0), v3_all(0), v3_all(ldexpf(1, -halvings))));
        for (uint32_t v = 0; v < HOSE_VERTICES; v++)
            assert_near(v3_length(h->normals[v]), 1, 1e-3);
    }
    hose_free(h);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_and_stride_gives_the_same_bits),
        cmocka_unit_test(mistakes_are_named_and_leave_the_nodes_free),
        cmocka_unit_test(it_holds_its_nodes_until_it_is_destroyed),
        cmocka_unit_test(bare_points_bend_by_depth_and_follow_their_transform),
        cmocka_unit_test(it_allocates_only_when_made_and_survives_each_failure),
        cmocka_unit_test(normals_keep_their_length_as_it_shrinks_to_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
