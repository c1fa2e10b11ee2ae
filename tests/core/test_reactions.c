// The impulses and contacts that a host reads, against closed forms.
#include "core/hash.h"
#include "obstacles.h"
#include "soft/step.h"

static sup_collider_impulse impulse_on(const rig *r, sup_collider collider) {
    sup_collider_impulse impulse = {0};
    assert_ok(sup_collider_get_impulse, r->world, collider, &impulse);
    return impulse;
}

static void assert_bears_weight(rig *r, sup_collider collider, sup_dvec3 origin, float tolerance) {
    rig_run(r, 4);
    rig_update(r, 3.5 * STEP);
    sup_collider_impulse got = impulse_on(r, collider);
    sup_soft_body_stats stats = rig_stats(r);
    sup_vec3 weight = v3(0, (float)(-G * 3 * STEP) * stats.mass, 0);
    sup_vec3 moment = v3_cross(dv3_relative(stats.center, origin), weight);
    assert_near(got.duration, 3 * STEP, 1e-8);
    assert_v3_near(got.linear, weight, tolerance * v3_length(weight));
    assert_v3_near(got.angular, moment, tolerance * v3_length(moment));
    rig_update(r, 0.1 * STEP);
    got = impulse_on(r, collider);
    assert_near(got.duration + v3_length(got.linear) + v3_length(got.angular), 0, 0);
}

TEST(a_resting_body_gives_its_weight_times_the_time_with_its_moment) {
    for (int kind = 0; kind < 3; kind++) {
        rig r = kind == 2 ? rig_make_rigid(cube_mesh(0.2F))
                          : rig_make(triangle_sheet_mesh(9, 7, 1, 0.5F, 0.3F), SUP_MATERIAL_COTTON);
        r.def.transform = sup_transform_at(1e4 + 1, 0.2, -2);
        sup_collider_def def = shape_def(kind == 1 ? SUP_COLLIDER_BOX : SUP_COLLIDER_PLANE);
        def.transform.position.x = 1e4;
        def.box.center = v3(1, 3, -2);
        def.box.size = v3(6, 6, 6);
        def.inside = kind == 1;
        sup_collider floor = add_collider(r.world, &def);
        rig_start(&r);
        assert_bears_weight(&r, floor, def.transform.position, 2e-3F);
        rig_free(&r);
    }
}

TEST(a_rope_that_hangs_by_one_segment_gives_its_weight) {
    rig r = rig_make(line_mesh(12, v3(1.1F, 0, 0)), SUP_MATERIAL_ROPE);
    r.def.transform = sup_transform_at(0.45, 0.05, 0);
    r.def.drag = 4;
    r.def.report_contacts = true;
    sup_collider_def def = shape_def(SUP_COLLIDER_CAPSULE);
    def.capsule.from = v3(1, 0, -1);
    def.capsule.to = v3(1, 0, 1);
    def.capsule.radius = 0.02F;
    sup_collider bar = add_collider(r.world, &def);
    rig_start(&r);
    assert_bears_weight(&r, bar, def.transform.position, 0.02F);
    sup_body_contact contacts[12];
    uint32_t count;
    assert_ok(sup_soft_body_get_contacts, r.world, r.body, contacts, 12, &count);
    float sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        assert_in_range(contacts[i].vertex, 4, 7);
        sum += contacts[i].impulse.y;
    }
    assert_near(sum / (rig_stats(&r).mass * G * STEP), 1, 0.02);
    rig_free(&r);
}

TEST(friction_on_a_slope_gives_what_holds_the_body_or_its_share_of_the_load) {
    for (int degrees = 15; degrees < 60; degrees += 30) {
        rig r = speck_at(0, 0.01, 0);
        double along = G * sup_sin_degrees(degrees), into = G * sup_cos_degrees(degrees);
        rig_set_gravity(&r, (float)along, (float)-into, 0);
        r.def.friction = 0.5F;
        sup_collider floor = rig_add_floor(&r, 0.5F);
        rig_start(&r);
        rig_run(&r, 0.5);
        rig_update(&r, STEP);
        sup_vec3 expected = v3((float)min_d(along, 0.5 * into), (float)-into, 0);
        assert_v3_near(v3_scale(impulse_on(&r, floor).linear, 60.0F / 2), expected, 0.02);
        rig_free(&r);
    }
}

TEST(a_collider_gains_the_momentum_that_a_hit_takes) {
    rig r = rig_make(grid_mesh(7, 7, 0.6F, 0.6F), SUP_MATERIAL_COTTON);
    rig_in_vacuum(&r);
    rig_set_gravity(&r, 0, 0, 0);
    r.def.transform = sup_transform_at(-0.2, 0.7, -0.3);
    r.def.velocity = v3(1, -5, 0);
    sup_collider_def def = shape_def(SUP_COLLIDER_SPHERE);
    def.restitution = 0.5F;
    sup_collider ball = add_collider(r.world, &def);
    rig_start(&r);
    sup_vec3 total = v3_all(0);
    for (int frame = 0; frame < 20; frame++) {
        rig_update(&r, 1.4 * STEP);
        total = v3_add(total, impulse_on(&r, ball).linear);
    }
    sup_soft_body_stats stats = rig_stats(&r);
    sup_vec3 lost = v3_scale(v3_sub(r.def.velocity, stats.velocity), stats.mass);
    assert_above(v3_length(lost), 2 * stats.mass);
    assert_v3_near(total, lost, 1e-3 * v3_length(lost));
    rig_free(&r);
}

// Runs the contact of a step of one substep by hand, and gives a vertex's move and its kick.
static void collide_times(double height, float speed, int times, float result[2]) {
    rig r = speck_at(0, height, 0);
    r.def.restitution = 0.5F;
    r.def.velocity.y = speed;
    r.def.substeps = 1;
    rig_add_floor(&r, 0);
    rig_start(&r);
    sup_live_body *body = sup_registry_find(&r.world->soft_bodies, r.body.id);
    sup_surroundings world = sup_world_surroundings(r.world);
    sup_step_prepare(body, &world);
    sup_step_begin(body, 1);
    sup_step_predict(body, 0);
    while (times--)
        sup_near_collide(body, 0, false);
    result[0] = body->move[0].y;
    result[1] = (body->move[0].y - body->expected[0].y) * 60;
    rig_free(&r);
}

TEST(colliding_again_in_a_substep_adds_no_bounce_and_no_easing) {
    for (int times = 1; times < 4; times++) {
        float result[2];
        collide_times(0.02, -4, times, result);
        assert_near(result[0], -0.01, 1e-6);
        assert_near(result[1], 1.5 * (4 + G * STEP / 2), 1e-3);
        collide_times(-0.5, 0, times, result);
        assert_near(result[0], SUP_EASING_SPEED * STEP, 1e-6);
        assert_near(result[1], G * STEP / 2, 1e-3);
    }
}

TEST(a_body_reports_each_vertex_that_touched_with_its_share) {
    rig r = rig_make(grid_mesh(3, 3, 1, 1), SUP_MATERIAL_NONE);
    r.def.transform = sup_transform_at(0, 0.01, 0);
    r.def.thickness = 0.01F;
    r.def.mass = 16;
    r.def.report_contacts = true;
    r.def.substeps = 4;
    sup_collider floor = rig_add_floor(&r, 0.5F);
    rig_start(&r);
    rig_run(&r, 0.1);
    sup_body_contact contacts[10] = {0};
    uint32_t count, seen = 0;
    assert_ok(sup_soft_body_get_contacts, r.world, r.body, contacts, 2, &count);
    assert_int_equal(count, 9);
    assert_int_equal(contacts[2].collider.id, 0);
    assert_ok(sup_soft_body_get_contacts, r.world, r.body, contacts, 10, &count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t v = contacts[i].vertex;
        float mass = (v % 3 == 1 ? 2.0F : 1.0F) * (v / 3 == 1 ? 2.0F : 1.0F);
        seen |= 1U << v;
        assert_v3_near(dv3_round(contacts[i].position), v3(r.points[v].x, 0, r.points[v].z), 1e-5);
        assert_v3_near(contacts[i].normal, v3(0, 1, 0), 1e-6);
        assert_v3_near(contacts[i].impulse, v3(0, mass * (float)(G * STEP), 0), 1e-3);
        assert_int_equal(contacts[i].collider.id, floor.id);
        assert_int_equal(contacts[i].body.id, 0);
    }
    assert_int_equal(seen, 511);
    assert_ok(sup_collider_destroy, r.world, floor);
    rig_update(&r, STEP);
    assert_ok(sup_soft_body_get_contacts, r.world, r.body, NULL, 0, &count);
    assert_int_equal(count, 0);
    r.def.mesh = &r.mesh.view;
    r.def.report_contacts = false;
    assert_ok(sup_soft_body_create, r.world, &r.def, &r.body);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "report_contacts", sup_soft_body_get_contacts, r.world,
                 r.body, contacts, 10, &count);
    rig_free(&r);
}

TEST(a_clone_reports_the_one_that_bears_it) {
    test_mesh places = mesh_with_room(2, 1);
    mesh_add_vertex(&places, 0, 0.33F, 0);
    mesh_add_vertex(&places, 0, 0.11F, 0);
    rig r = rig_make_clones(places, 0.2F, 0);
    r.def.self_collision = r.def.report_contacts = true;
    sup_collider floor = rig_add_floor(&r, 0.5F);
    rig_start(&r);
    rig_run(&r, 1);
    sup_body_contact contacts[3];
    uint32_t count;
    assert_ok(sup_soft_body_get_contacts, r.world, r.body, contacts, 3, &count);
    assert_int_equal(count, 3);
    for (const sup_body_contact *c = contacts; c < contacts + 3; c++) {
        bool is_floor = c->collider.id == floor.id;
        double share = is_floor ? 1 : c->vertex == 0 ? 0.5 : -0.5;
        assert_int_equal(c->body.id, is_floor ? 0 : r.body.id);
        assert_near(c->normal.y, share > 0 ? 1 : -1, 1e-3);
        assert_near(c->position.y, is_floor ? 0 : 0.21, 0.02);
        assert_near(c->impulse.y / (rig_stats(&r).mass * G * STEP), share, 0.01);
    }
    rig_free(&r);
}

static void run_backward(sup_task *task, void *job, uint32_t count, void *user) {
    (void)user;
    while (count--)
        task(count, count + 1, job);
}

static uint64_t hash_of_reactions(sup_isa isa, bool is_backward, bool reports) {
    sup_world_def world_def = sup_world_def_default();
    world_def.isa = isa;
    world_def.scheduler.run = is_backward ? run_backward : NULL;
    sup_world *world = NULL;
    assert_ok(sup_world_create, &world_def, &world);
    sup_collider colliders[4];
    for (int i = 0; i < 4; i++) {
        sup_collider_def def = shape_def(i == 3 ? SUP_COLLIDER_SPHERE : SUP_COLLIDER_SPHERE + i);
        def.inside = i >= 2;
        def.transform.scale = v3_all(i >= 2 ? (float)(i + 2) / 3 : 0.5F);
        colliders[i] = add_collider(world, &def);
    }
    test_mesh meshes[2] = {grid_mesh(7, 6, 0.5F, 0.5F), line_mesh(40, v3(0.6F, 0, 0.4F))};
    for (int i = 0; i < 4; i++) {
        sup_soft_body_def def = sup_soft_body_def_default();
        def.mesh = &meshes[i % 2].view;
        def.transform = sup_transform_at(-0.1 * i, 0.4, -0.2);
        def.body_collision = false;
        def.report_contacts = reports;
        assert_ok(sup_soft_body_create, world, &def, &(sup_soft_body){0});
    }
    uint64_t hash = 1;
    for (int frame = 0; frame < 50; frame++) {
        assert_ok(sup_world_step, world, STEP);
        for (int i = 0; i < 4; i++) {
            const sup_live_collider *collider = live_collider(world, colliders[i]);
            uint64_t words[6];
            memcpy(words, &collider->impulse, sizeof collider->impulse);
            memcpy(words + 3, &collider->moment, sizeof collider->moment);
            for (int k = 0; k < 6; k++)
                hash = hash_word(hash, words[k]);
            assert_true(frame < 49 || collider->impulse_update > 0);
        }
    }
    hash = hash_word(hash, sup_world_hash(world));
    sup_world_destroy(world);
    mesh_free(meshes);
    mesh_free(meshes + 1);
    return hash;
}

TEST(impulses_have_the_same_bits_on_every_instruction_set_and_schedule) {
    uint64_t expected = hash_of_reactions(SUP_ISA_SCALAR, false, false);
    for (sup_isa isa = SUP_ISA_SCALAR; sup_isa_name(isa); isa++)
        if (sup_isa_available(isa))
            assert_int_equal(hash_of_reactions(isa, true, isa % 2), expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resting_body_gives_its_weight_times_the_time_with_its_moment),
        cmocka_unit_test(a_rope_that_hangs_by_one_segment_gives_its_weight),
        cmocka_unit_test(friction_on_a_slope_gives_what_holds_the_body_or_its_share_of_the_load),
        cmocka_unit_test(a_collider_gains_the_momentum_that_a_hit_takes),
        cmocka_unit_test(colliding_again_in_a_substep_adds_no_bounce_and_no_easing),
        cmocka_unit_test(a_body_reports_each_vertex_that_touched_with_its_share),
        cmocka_unit_test(a_clone_reports_the_one_that_bears_it),
        cmocka_unit_test(impulses_have_the_same_bits_on_every_instruction_set_and_schedule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
