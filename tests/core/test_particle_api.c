// Mistakes, memory, and wild parameters.
#include "jet.h"
#include "ledger.h"

#define assert_refused(status, text, ...)                                                          \
    do {                                                                                           \
        sup_emitter_def def = sup_emitter_def_default();                                           \
        __VA_ARGS__;                                                                               \
        assert_fails(status, text, sup_emitter_create, world, &def, &(sup_emitter){0});            \
    } while (0)

TEST(mistakes_are_named) {
    jet j = jet_make(NULL, 0);
    sup_world *world = j.world;
    test_mesh sheet = grid_mesh(2, 2, 1, 1);
    const sup_particle_event lost = {.spawn = {{99}, .count = 1}},
                             nowhere = {.goes = true, .go = 1};
    const sup_particle_state rated = {(const char *[]){"rate", NULL}, &j.def};
    assert_refused(SUP_ERROR_OUT_OF_RANGE, "rate", def.rate = NAN);
    assert_refused(SUP_ERROR_OUT_OF_RANGE, "burst 0", def.bursts = &(sup_burst){.time = -1},
                   def.burst_count = 1);
    assert_refused(SUP_ERROR_OUT_OF_RANGE, "curve of size", def.size.curve = (float[]){2, 1},
                   def.size.point_count = 1);
    assert_refused(SUP_ERROR_BAD_MESH, "no volume", def.shape.kind = SUP_SHAPE_MESH,
                   def.shape.from = SUP_FROM_VOLUME, def.shape.mesh = &sheet.view);
    assert_refused(SUP_ERROR_INVALID_ARGUMENT, "polygon has 0", def.region.kind = SUP_ZONE_POLYGON);
    assert_refused(SUP_ERROR_STALE_HANDLE, "event 0", def.events = &lost, def.event_count = 1);
    assert_refused(SUP_ERROR_INVALID_ARGUMENT, "state", def.events = &nowhere, def.event_count = 1);
    assert_refused(SUP_ERROR_INVALID_ARGUMENT, "rate", def.states = &rated, def.state_count = 1);
    jet_start(&j);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "time", sup_emitter_seek, world, j.emitter, -1);
    assert_fails(SUP_ERROR_LIMIT, "steps", sup_world_seek, world, 1e9);
    assert_fails(SUP_ERROR_LIMIT, "births", sup_emitter_emit, world, j.emitter, UINT32_MAX);
    mesh_free(&sheet);
    jet_free(&j);
}

TEST(a_world_with_a_body_seeks_only_forward) {
    rig r = rig_make(grid_mesh(3, 3, 1, 1), SUP_MATERIAL_COTTON);
    rig_start(&r);
    assert_ok(sup_world_seek, r.world, 0.5);
    assert_int_equal(sup_world_step_count(r.world), 30);
    assert_fails(SUP_ERROR_UNSUPPORTED, "seek back", sup_world_seek, r.world, 0.25);
    rig_free(&r);
}

TEST(it_allocates_nothing_as_it_plays_and_survives_each_failure) {
    ledger book = {0};
    sup_world_def world = sup_world_def_default();
    world.allocator = ledger_allocator(&book);
    jet j = jet_make(&world, 0);
    test_mesh cube = cube_mesh(1);
    assert_ok(sup_emitter_def_preset, &j.def, SUP_PRESET_FIREWORKS);
    j.def.shape.kind = SUP_SHAPE_MESH;
    j.def.shape.mesh = &cube.view;
    int failures = 0;
    for (sup_status status = SUP_ERROR_OUT_OF_MEMORY; status != SUP_OK; failures++) {
        assert_int_equal(status, SUP_ERROR_OUT_OF_MEMORY);
        book.fail_at = book.calls + failures + 1;
        status = sup_emitter_create(j.world, &j.def, &j.emitter, NULL);
    }
    assert_above(failures, 20);
    long calls = book.calls;
    assert_ok(sup_world_seek, j.world, 2.005);
    sup_particle particles[8];
    sup_particle_buffers buffers = sup_particle_buffers_of(particles, 8);
    assert_ok(sup_emitter_read, j.world, j.emitter, NULL, &buffers, &j.count);
    assert_int_equal(book.calls, calls);
    jet_free(&j);
    mesh_free(&cube);
    assert_int_equal(book.held, 0);
}

// A quarter of its numbers are at or near their limits.
static void scramble_def(sup_emitter_def *def, uint64_t *seed) {
    for (uint32_t i = 0; sup_param_at(SUP_DEF_EMITTER, i); i++) {
        const sup_param *param = sup_param_at(SUP_DEF_EMITTER, i);
        bool is_timing = !(param->flags & SUP_PARAM_LIVE) && param->type == SUP_PARAM_FLOAT;
        if (is_timing || strcmp(param->name, "shape.from") == 0 ||
            random_between(seed, 0, 1) > 0.25)
            continue;
        char *field = (char *)def + param->offset;
        for (size_t k = 0; k < (param->type == SUP_PARAM_VEC3    ? 3U
                                : param->type == SUP_PARAM_RANGE ? 2U
                                                                 : 1U);
             k++) {
            const float picks[] = {param->min, param->max, 0,
                                   1e-30F,     1,          (float)random_between(seed, -5, 5)};
            float value = clamp_f(picks[(int)random_between(seed, 0, 6)], param->min,
                                  min_f(param->max, 1e9F));
            uint32_t whole = (uint32_t)max_f(value, 0);
            if (param->type == SUP_PARAM_BOOL)
                *field = (char)(whole > 0);
            else
                memcpy(field + 4 * k,
                       param->type == SUP_PARAM_UINT || param->type == SUP_PARAM_ENUM
                           ? (void *)&whole
                           : &value,
                       4);
        }
    }
    def->shape.kind %= SUP_SHAPE_MESH;
    def->max_particles = 40;
}

TEST(wild_parameters_give_finite_particles_and_one_hash) {
    for (uint64_t round = 1; round <= 150; round++) {
        uint64_t hashes[2];
        for (int is_wide = 0; is_wide < 2; is_wide++) {
            sup_world_def world = sup_world_def_default();
            world.isa = is_wide ? SUP_ISA_AUTO : SUP_ISA_SCALAR;
            world.wind.turbulence = 3;
            jet j = jet_make(&world, 9);
            uint64_t seed = round;
            jet_add_floor(&j, 0.5F);
            sup_emitter_def other = j.def;
            scramble_def(&j.def, &seed);
            scramble_def(&other, &seed);
            j.def.states = &(sup_particle_state){
                (const char *[]){"speed", "spread", "orbit", "spin", "drag", "collide", NULL},
                &other};
            j.def.events = &(sup_particle_event){.when = SUP_WHEN_AGE, 0.2F, .goes = true, .go = 1};
            j.def.state_count = j.def.event_count = round % 2;
            jet_start(&j);
            for (int frame = 0; frame < 12; frame++) {
                sup_transform to = sup_transform_at(frame * frame, 0, 0);
                to.scale = v3_all(round % 3 ? 1 : (float)(frame % 4 - 1));
                jet_move(&j, to);
                jet_update(&j, 0.04);
                EACH_PARTICLE (j)
                    assert_true(v3_is_finite(p->position) && v3_is_finite(p->velocity) &&
                                isfinite(p->size + p->rotation + p->color[0] + p->orientation.w));
            }
            hashes[is_wide] = sup_world_hash(j.world);
            jet_free(&j);
        }
        assert_int_equal(hashes[0], hashes[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(a_world_with_a_body_seeks_only_forward),
        cmocka_unit_test(it_allocates_nothing_as_it_plays_and_survives_each_failure),
        cmocka_unit_test(wild_parameters_give_finite_particles_and_one_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
