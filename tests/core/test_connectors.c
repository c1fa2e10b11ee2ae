// Connectors to nodes and between bodies.
#include "rig.h"

static sup_connector add_connector(const rig *r, sup_connector_def def) {
    sup_connector connector = {0};
    def.body = r->body;
    assert_ok(sup_connector_create, r->world, &def, &connector);
    return connector;
}

static sup_connector_stats stats_of(const rig *r, sup_connector connector) {
    sup_connector_stats stats = {.size = sizeof stats};
    assert_ok(sup_connector_get_stats, r->world, connector, &stats);
    return stats;
}

static sup_connector_def by_vertices(const sup_map *vertices) {
    sup_connector_def def = sup_connector_def_default();
    def.vertices = vertices;
    return def;
}

// 2 m long, of 0.2 kg.
static rig hanging_rope(void) {
    rig r = rig_make(line_mesh(41, v3(0, -2, 0)), SUP_MATERIAL_ROPE);
    r.def.drag = 4;
    return r;
}

TEST(a_rigid_connector_holds_as_a_pin_does_and_feels_the_weight) {
    rig r = hanging_rope();
    r.def.stretch.stiffness = 200;
    r.def.stretch.max_strain = 0;
    rig_start(&r);
    sup_connector held = add_connector(&r, by_vertices(VERTICES(0)));
    rig_run(&r, 3);
    assert_below(v3_length(r.points[0]), 1e-6);
    assert_near(-2 - r.points[40].y, 0.2 * G * 2 / (2 * 200), 2e-4);
    assert_v3_near(stats_of(&r, held).force, v3(0, (float)(0.2 * G), 0), 0.01);
    rig_free(&r);
}

TEST(it_follows_its_node_from_where_it_was) {
    rig r = hanging_rope();
    sup_node_def hand = sup_node_def_default();
    hand.transform = sup_transform_at(1, 0, 0);
    sup_connector_def def = by_vertices(NULL);
    def.vertices = VERTICES(0);
    assert_ok(sup_node_create, r.world, &hand, &def.to.node);
    rig_start(&r);
    add_connector(&r, def);
    for (int step = 1; step <= 30; step++) {
        hand.transform.rotation = sup_quat_from_euler(v3(0, 3.0F * (float)step, 0));
        assert_ok(sup_node_set_transform, r.world, def.to.node, &hand.transform);
        rig_update(&r, STEP);
    }
    assert_v3_near(r.points[0], v3(1, 0, 1), 1e-5);
    assert_fails(SUP_ERROR_IN_USE, "node", sup_node_destroy, r.world, def.to.node);
    assert_fails(SUP_ERROR_IN_USE, "connector", sup_soft_body_destroy, r.world, r.body);
    rig_free(&r);
}

TEST(a_springy_one_sags_by_its_frequency_at_any_density) {
    for (uint32_t side = 5; side <= 33; side += 28) {
        rig r = rig_make(grid_mesh(side, side, 1, 1), SUP_MATERIAL_COTTON);
        rig_set_gravity(&r, 0, 0, (float)G);
        rig_start(&r);
        sup_connector_def def = by_vertices(&first_row);
        def.frequency = 2;
        def.damping_ratio = 1;
        add_connector(&r, def);
        rig_run(&r, 2);
        double sag = 0;
        for (uint32_t v = 0; v < side; v++)
            sag += r.points[v].z / (float)side;
        assert_near(sag * pow(2 * SUP_PI * 2, 2) / G, 1, 0.02);
        rig_free(&r);
    }
}

TEST(it_breaks_past_its_force_and_lets_go_at_its_time) {
    const float weight = (float)(0.2 * G);
    const struct {
        float break_force, release, falls_at;
    } cases[] = {{1.1F * weight, 100, INFINITY}, {0.9F * weight, 100, 0.9F}, {0, 0.5F, 0.5F}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig r = hanging_rope();
        sup_keys rising = {.count = 2, .times = (float[]){0, 1}, .values = (float[]){0, 1}};
        r.def.bindings = &(sup_binding){"gravity_scale", .to.keys = rising};
        r.def.binding_count = 1;
        rig_start(&r);
        sup_connector_def def = by_vertices(NULL);
        def.vertices = VERTICES(0);
        def.break_force = cases[i].break_force;
        def.release = cases[i].release;
        sup_connector held = add_connector(&r, def);
        double fell_at = INFINITY;
        while (sup_world_time(r.world) < 2) {
            rig_update(&r, STEP);
            fell_at = stats_of(&r, held).ties ? fell_at : fmin(fell_at, sup_world_time(r.world));
        }
        assert_between(fell_at, cases[i].falls_at - 0.02, cases[i].falls_at + 0.03);
        assert_int_equal(r.points[0].y < -1, isfinite(fell_at));
        rig_free(&r);
    }
}

// Its mass is 4,000 times that of a vertex of the rope.
static rig crate_under(const rig *rope) {
    rig crate = rig_make_rigid(cube_mesh(0.4F));
    rig_join(&crate, rope);
    crate.def.transform = sup_transform_at(0, -2.2, 0);
    crate.def.mass = 20;
    return crate;
}

TEST(a_light_rope_carries_a_heavy_crate) {
    for (int accurate = 0; accurate < 2; accurate++) {
        rig rope = hanging_rope(), crate = crate_under(&rope);
        rope.def.pin = VERTICES(0);
        rope.def.solver = accurate ? SUP_SOLVER_ACCURATE : SUP_SOLVER_FAST;
        rope.def.stretch.max_strain = accurate ? 0 : 0.005F;
        crate.def.drag = 4;
        crate.def.body_collision = false;
        rig_start(&rope);
        rig_start(&crate);
        sup_connector_def def = by_vertices(NULL);
        def.vertices = VERTICES(40);
        def.to.body = crate.body;
        sup_connector hook = add_connector(&rope, def);
        rig_run(&rope, 3);
        double stretch = -2.2 - rig_stats(&crate).center.y;
        assert_near(stretch, accurate ? 20.1 * G * 2 / 20000 : 0.01, 5e-4);
        assert_near(stats_of(&rope, hook).force.y / (20 * G), -1, 0.01);
        assert_below(rig_speed(&crate), 1e-3);
        assert_int_equal(rig_stats(&crate).substeps, rig_stats(&rope).substeps);
        assert_ok(sup_connector_destroy, rope.world, hook);
        rig_run(&rope, 0.1);
        assert_int_equal(rig_stats(&crate).substeps, 4);
        rig_free(&rope);
        rig_free(&crate);
    }
}

TEST(the_crate_swings_on_as_a_pendulum) {
    rig rope = hanging_rope(), crate = crate_under(&rope);
    rope.def.pin = VERTICES(0);
    rope.def.drag = 0.4F;
    crate.def.velocity.x = 0.5F;
    rig_start(&rope);
    rig_start(&crate);
    sup_connector_def def = by_vertices(NULL);
    def.vertices = VERTICES(40);
    def.to.body = crate.body;
    add_connector(&rope, def);
    double rate = sqrt(G / 2.21);
    rig_run(&rope, 2.25 * 2 * SUP_PI / rate);
    assert_near(rig_stats(&crate).center.x, 0.5 / rate, 0.02);
    rig_free(&rope);
    rig_free(&crate);
}

TEST(two_bodies_share_their_momentum_and_keep_their_distance) {
    for (int kind = 0; kind < 3; kind++) {
        rig a = rig_make(icosphere_mesh(1, 0.5F), SUP_MATERIAL_RUBBER);
        rig b = kind == 2 ? rig_make_rigid(cube_mesh(0.5F))
                          : rig_make(grid_mesh(5, 5, 1, 1), SUP_MATERIAL_LEATHER);
        rig_join(&b, &a);
        rig_set_gravity(&a, 0, 0, 0);
        rig_in_vacuum(&a);
        rig_in_vacuum(&b);
        a.def.velocity = v3(-1, 0.5F, 0);
        a.def.transform = sup_transform_at(1e4, 0, 0);
        b.def.transform = sup_transform_at(1e4 + 1, 0, 0);
        b.def.mass = 2;
        rig_start(&a);
        rig_start(&b);
        sup_connector_def def = by_vertices(NULL);
        def.vertices = VERTICES(0);
        def.to.body = b.body;
        def.to.vertices = VERTICES(0);
        def.frequency = kind == 1 ? 3 : 0;
        add_connector(&a, def);
        float distance = v3_distance(a.points[0], b.points[0]), mass = rig_stats(&a).mass;
        rig_run(&a, 2);
        rig_read(&b);
        sup_vec3 momentum =
            v3_add_scaled(v3_scale(rig_stats(&a).velocity, mass), rig_stats(&b).velocity, 2);
        assert_v3_near(v3_scale(momentum, 1 / mass), a.def.velocity, 1e-3);
        assert_above(v3_length(rig_stats(&b).velocity), 0.2);
        assert_near(v3_distance(a.points[0], b.points[0]), distance, kind == 1 ? 0.03 : 3e-3);
        rig_free(&a);
        rig_free(&b);
    }
}

TEST(a_connector_that_makes_no_sense_is_refused) {
    rig r = hanging_rope();
    rig_start(&r);
    sup_connector made;
    sup_connector_def def = by_vertices(&(sup_map){.kind = SUP_MAP_SPHERE, .from = {5, 0, 0}});
    assert_fails(SUP_ERROR_STALE_HANDLE, "soft body", sup_connector_create, r.world, &def, &made);
    def.body = r.body;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "picks none", sup_connector_create, r.world, &def,
                 &made);
    def.vertices = def.to.vertices = VERTICES(3);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "either", sup_connector_create, r.world, &def, &made);
    def.to.body = r.body;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "itself", sup_connector_create, r.world, &def, &made);
    def.to.transform.position.x = 1;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "to.transform", sup_connector_create, r.world, &def,
                 &made);
    def.frequency = -1;
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "frequency is -1", sup_connector_create, r.world, &def,
                 &made);
    assert_ok(sup_soft_body_destroy, r.world, r.body);
    rig_free(&r);
}

TEST(tied_bodies_collide_only_if_asked_or_once_it_lets_go) {
    for (int kind = 0; kind < 3; kind++) {
        rig top = rig_make_rigid(cube_mesh(0.2F)), table = rig_make_rigid(cube_mesh(1));
        rig_join(&table, &top);
        top.def.transform = sup_transform_at(0, 0.7, 0);
        table.def.pin = &(sup_map){.kind = SUP_MAP_SPHERE, .radius = 9};
        rig_start(&top);
        rig_start(&table);
        sup_connector_def def = by_vertices(NULL);
        def.to.body = table.body;
        def.frequency = 0.1F;
        def.collide_connected = true;
        add_connector(&top, def); // which does not overrule the next
        def.collide_connected = kind == 1;
        def.release = kind == 2 ? 0.05F : 100;
        add_connector(&top, def);
        rig_run(&top, 1);
        if (kind == 0)
            assert_below(rig_stats(&top).center.y, -1);
        else
            assert_near(rig_stats(&top).center.y, 0.605, 0.01);
        rig_free(&top);
        rig_free(&table);
    }
}

TEST(a_depth_map_measures_from_the_nearer_of_two_pins) {
    for (uint32_t side = 5; side < 14; side++) {
        rig r = rig_make(grid_mesh(side, side, 1, 1), SUP_MATERIAL_COTTON);
        r.def.pin = VERTICES(0, side - 1);
        rig_start(&r);
        // The far corners are one side from a pin, and the deepest vertex about one and a half.
        sup_map deep = {
            .kind = SUP_MAP_DEPTH, .count = 2, .curve = (float[]){0.605F, 0, 0.606F, 1}};
        uint32_t expected = 0, deepest = side - 1 + (side - 1) / 2;
        for (uint32_t v = 0; v < side * side; v++)
            expected += 1000 * (v / side + min_u(v % side, side - 1 - v % side)) > 605 * deepest;
        assert_int_equal(stats_of(&r, add_connector(&r, by_vertices(&deep))).ties, expected);
        rig_free(&r);
    }
}

static sup_connector hook(const rig *r, uint32_t vertex, const rig *to) {
    sup_connector_def def = by_vertices(NULL);
    def.vertices = VERTICES(vertex);
    def.to.body = to ? to->body : (sup_soft_body){0};
    return add_connector(r, def);
}

TEST(a_rope_tied_to_the_world_carries_a_load_until_its_connector_breaks) {
    rig rope = hanging_rope(), crate = crate_under(&rope);
    crate.def.mass = 200;
    rig_start(&rope);
    rig_start(&crate);
    sup_connector top = hook(&rope, 0, NULL);
    hook(&rope, 40, &crate);
    rig_run(&rope, 1);
    assert_near(rig_stats(&crate).center.y, -2.2 - 2 * rope.def.stretch.max_strain, 1e-3);
    assert_near(stats_of(&rope, top).force.y / (200.2 * G), 1, 0.01);
    assert_below(rig_stats(&rope).stretch_reached, 0.5);
    assert_ok(sup_connector_set, rope.world, top, "break_force", 1900);
    rig_run(&rope, 1);
    assert_below(rope.points[0].y, -3);
    rig_free(&rope);
    rig_free(&crate);
}

TEST(a_load_counts_for_all_that_it_hangs_from) {
    float reached[2];
    for (int is_direct = 0; is_direct < 2; is_direct++) {
        rig upper = hanging_rope(), lower = hanging_rope(), crate = crate_under(&upper);
        rig_join(&lower, &upper);
        upper.def.pin = VERTICES(0);
        lower.def.transform.position.y = -2;
        crate.def.transform.position.y = is_direct ? -2.2 : -4.2;
        rig_start(&upper);
        rig_start(&lower);
        rig_start(&crate);
        hook(&upper, 40, &lower);
        hook(is_direct ? &upper : &lower, 40, &crate);
        rig_update(&upper, STEP);
        reached[is_direct] = rig_stats(&upper).stretch_reached;
        rig_free(&upper);
        rig_free(&lower);
        rig_free(&crate);
    }
    assert_below(reached[1], 0.9);
    assert_near(reached[0], reached[1], 1e-3);
}

static double energy_of(const rig *rigs, uint32_t count) {
    double energy = 0;
    for (uint32_t i = 0; i < count; i++) {
        sup_soft_body_stats stats = rig_stats(&rigs[i]);
        energy += stats.kinetic_energy + stats.mass * G * stats.center.y;
    }
    return energy;
}

// m: the most that the energy which they gain would lift them all by.
static double height_gained(rig *rigs, uint32_t count, uint32_t steps) {
    double first = energy_of(rigs, count), most = first, mass = 0;
    while (steps-- > 0) {
        assert_ok(sup_world_step, rigs->world, STEP);
        most = fmax(most, energy_of(rigs, count));
    }
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(rig_stats(&rigs[i]).overflows, 0);
        mass += rig_stats(&rigs[i]).mass;
    }
    return (most - first) / (mass * G);
}

TEST(a_chain_with_a_heavy_end_gains_no_energy_and_reports_what_it_cannot_hold) {
    for (uint32_t kg = 100; kg <= 1000; kg *= 10) {
        rig links[10];
        for (uint32_t i = 0; i < 10; i++) {
            links[i] = rig_make_rigid(cube_mesh(0.2F));
            if (i > 0)
                rig_join(&links[i], links);
            links[i].def.transform = sup_transform_at(0.2 * i, 0, 0);
            links[i].def.transform.scale = v3(1, 0.2F, 0.2F);
            links[i].def.mass = i < 9 ? 1 : (float)kg;
            links[i].def.body_collision = false;
            rig_start(&links[i]);
            sup_connector_def def = by_vertices(NULL);
            def.vertices =
                &(sup_map){.kind = SUP_MAP_SPHERE, .from = {-0.1F, 0.1F, 0.1F}, .radius = 0.01F};
            def.to.body = i > 0 ? links[i - 1].body : (sup_soft_body){0};
            add_connector(&links[i], def);
        }
        assert_below(height_gained(links, 10, 300), 0.002);
        assert_below(v3_length(dv3_round(rig_stats(&links[9]).center)), kg == 100 ? 2.02 : 2.3);
        assert_int_equal(rig_stats(links).stiffness_reached < 1, kg == 1000);
        for (uint32_t i = 0; i < 10; i++)
            rig_free(&links[i]);
    }
}

TEST(a_light_hat_on_a_jelly_ball_stays_calm) {
    rig both[2] = {rig_make(icosphere_mesh(2, 0.4F), SUP_MATERIAL_JELLY),
                   rig_make_rigid(cube_mesh(0.3F))};
    rig_join(&both[1], both);
    rig_add_floor(both, 0.5F);
    both[0].def.transform = sup_transform_at(0, 0.5, 0);
    both[1].def.transform = sup_transform_at(0, 0.925, 0);
    both[1].def.transform.scale.y = 0.17F;
    both[1].def.mass = 0.1F;
    rig_start(&both[0]);
    rig_start(&both[1]);
    sup_connector_def def =
        by_vertices(&(sup_map){.kind = SUP_MAP_BOX, .from = {-1, 0.3F, -1}, .to = {1, 1, 1}});
    def.to.body = both[1].body;
    add_connector(both, def);
    assert_below(height_gained(both, 2, 180), 0.002);
    rig_free(&both[0]);
    rig_free(&both[1]);
}

static uint32_t random_below(uint64_t *seed, uint32_t count) {
    return (uint32_t)random_between(seed, 0, count) % count;
}

static rig random_body(uint64_t *seed) {
    uint32_t kind = random_below(seed, 3), size = 2 + random_below(seed, 7);
    test_mesh mesh = kind == 0   ? grid_mesh(size, size, 1, 1)
                     : kind == 1 ? icosphere_mesh(size % 2, 0.4F)
                                 : line_mesh(3 * size, v3(1, -0.2F, 0));
    if (random_below(seed, 2))
        return rig_make(mesh, (sup_material)(1 + random_below(seed, SUP_MATERIAL_METAL)));
    rig r = rig_make_rigid(mesh);
    r.def.mass = (float)pow(10, random_between(seed, -1, 1.5));
    return r;
}

TEST(no_two_bodies_gain_energy_however_they_are_tied) {
    for (uint64_t trial = 1; trial <= 150; trial++) {
        uint64_t seed = trial;
        rig both[2];
        both[0] = random_body(&seed);
        both[1] = random_body(&seed);
        rig_join(&both[1], both);
        both[0].def.pin = VERTICES(0);
        both[1].def.transform.position.y = random_between(&seed, 0, 1);
        both[1].def.transform.position.z = random_between(&seed, 0, 1);
        rig_start(&both[0]);
        rig_start(&both[1]);
        for (uint32_t count = 1 + random_below(&seed, 2); count > 0; count--) {
            uint32_t from = random_below(&seed, 2), own = random_below(&seed, 4);
            sup_connector_def def = by_vertices(NULL);
            def.vertices = random_below(&seed, 3) ? VERTICES(own) : NULL;
            def.to.body = both[!from].body;
            def.to.vertices = random_below(&seed, 2) ? VERTICES(3 - own) : NULL;
            def.frequency = random_below(&seed, 2) ? 0 : (float)random_between(&seed, 1, 10);
            add_connector(&both[from], def);
        }
        double gained = height_gained(both, 2, 120);
        if (gained > 0.1)
            fail_msg("trial %d gained %g m", (int)trial, gained);
        rig_free(&both[0]);
        rig_free(&both[1]);
    }
}

TEST(a_jump_carries_what_hangs_by_nothing_else_and_eases_the_rest) {
    enum { NODE, ROPE, CRATE, RESET, WAKE, CASES };
    for (int what = 0; what < CASES; what++) {
        rig rope = hanging_rope(), crate = crate_under(&rope);
        sup_connector_def top = by_vertices(NULL);
        top.vertices = VERTICES(0);
        rope.def.pin = what == NODE ? NULL : top.vertices;
        rig_start(&rope);
        rig_start(&crate);
        sup_node_def hand = sup_node_def_default();
        assert_ok(sup_node_create, rope.world, &hand, &top.to.node);
        if (what == NODE)
            add_connector(&rope, top);
        hook(&rope, 40, &crate);
        rig_run(&rope, 1);
        sup_transform far = sup_transform_at(4, what < CRATE ? 0 : -2.2, 0), hidden = far;
        hidden.scale = v3(0, 0, 0);
        if (what == NODE)
            assert_ok(sup_node_teleport, rope.world, top.to.node, &far);
        else if (what <= CRATE)
            assert_ok(sup_soft_body_teleport, rope.world, what == ROPE ? rope.body : crate.body,
                      &far);
        if (what == WAKE) {
            rig_move(&crate, hidden);
            rig_run(&rope, 0.1);
        }
        if (what >= RESET)
            rig_move(&crate, far);
        if (what == RESET)
            assert_ok(sup_soft_body_reset, rope.world, crate.body);
        for (int step = 1; step <= 150; step++) {
            rig_update(&rope, STEP);
            assert_below(rig_speed(&crate), 0.4);
            assert_near(rig_stats(&crate).center.x, what < CRATE ? 4 : fmax(4 - 2 * step * STEP, 0),
                        0.05);
        }
        rig_free(&rope);
        rig_free(&crate);
    }
}

TEST(damping_does_not_move_where_a_rigid_body_rests) {
    static const float ratios[] = {0.5F, 3, 10};
    for (size_t i = 0; i < COUNT_OF(ratios); i++) {
        rig r = rig_make_rigid(cube_mesh(0.4F));
        rig_start(&r);
        sup_connector_def def = by_vertices(NULL);
        def.frequency = 4;
        def.damping_ratio = ratios[i];
        add_connector(&r, def);
        rig_run(&r, 6);
        assert_near(-rig_stats(&r).center.y * pow(2 * SUP_PI * 4, 2) / G, 1, 0.01);
        rig_free(&r);
    }
}

TEST(ties_that_pull_against_each_other_break) {
    for (int is_strong = 0; is_strong < 2; is_strong++) {
        rig r = rig_make(line_mesh(11, v3(1, 0, 0)), SUP_MATERIAL_NONE);
        r.def.gravity_scale = 0;
        r.def.density = 1;
        r.def.stretch.stiffness = 100;
        r.def.rest_length = 0.9F; // 10 N at each end
        rig_start(&r);
        sup_connector_def def = by_vertices(NULL);
        def.vertices = VERTICES(0, 10);
        def.break_force = is_strong ? 23 : 17;
        sup_connector held = add_connector(&r, def);
        rig_run(&r, 1);
        assert_int_equal(stats_of(&r, held).ties, is_strong ? 2 : 0);
        rig_free(&r);
    }
}

TEST(what_hangs_by_many_ties_breaks_at_its_weight) {
    for (int kind = 0; kind < 3; kind++) {
        rig r = kind == 2 ? rig_make_rigid(grid_mesh(9, 9, 1, 1))
                          : rig_make(kind ? split_grid_mesh(9, 9, 1, 1) : grid_mesh(9, 9, 1, 1),
                                     SUP_MATERIAL_COTTON);
        rig_set_gravity(&r, 0, 0, 10);
        r.def.mass = 1;
        rig_start(&r);
        sup_connector held = add_connector(&r, by_vertices(&first_row));
        rig_run(&r, 2);
        for (int holds = 1; holds >= 0; holds--) {
            assert_ok(sup_connector_set, r.world, held, "break_force", holds ? 10.2F : 9.8F);
            rig_run(&r, 0.2);
            assert_int_equal(stats_of(&r, held).ties > 0, holds);
        }
        rig_free(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rigid_connector_holds_as_a_pin_does_and_feels_the_weight),
        cmocka_unit_test(it_follows_its_node_from_where_it_was),
        cmocka_unit_test(a_springy_one_sags_by_its_frequency_at_any_density),
        cmocka_unit_test(it_breaks_past_its_force_and_lets_go_at_its_time),
        cmocka_unit_test(a_light_rope_carries_a_heavy_crate),
        cmocka_unit_test(the_crate_swings_on_as_a_pendulum),
        cmocka_unit_test(two_bodies_share_their_momentum_and_keep_their_distance),
        cmocka_unit_test(a_connector_that_makes_no_sense_is_refused),
        cmocka_unit_test(tied_bodies_collide_only_if_asked_or_once_it_lets_go),
        cmocka_unit_test(a_depth_map_measures_from_the_nearer_of_two_pins),
        cmocka_unit_test(a_rope_tied_to_the_world_carries_a_load_until_its_connector_breaks),
        cmocka_unit_test(a_load_counts_for_all_that_it_hangs_from),
        cmocka_unit_test(a_chain_with_a_heavy_end_gains_no_energy_and_reports_what_it_cannot_hold),
        cmocka_unit_test(a_light_hat_on_a_jelly_ball_stays_calm),
        cmocka_unit_test(no_two_bodies_gain_energy_however_they_are_tied),
        cmocka_unit_test(a_jump_carries_what_hangs_by_nothing_else_and_eases_the_rest),
        cmocka_unit_test(damping_does_not_move_where_a_rigid_body_rests),
        cmocka_unit_test(ties_that_pull_against_each_other_break),
        cmocka_unit_test(what_hangs_by_many_ties_breaks_at_its_weight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
