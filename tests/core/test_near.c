// Which colliders a body meets, and that the rest are left alone.
#include "obstacles.h"

static bool is_held_up(rig *r) {
    assert_ok(sup_soft_body_reset, r->world, r->body);
    rig_update(r, 0.9 * STEP);
    bool is_shown_above = r->points[0].y > 0;
    rig_run(r, 0.1);
    assert_int_equal(is_shown_above, r->points[0].y > 0);
    assert_below(rig_stats(r).penetration, 0);
    rig_update(r, 0.1 * STEP);
    return is_shown_above;
}

static rig falling_speck(void) {
    rig r = speck_at(0, 0.02, 0);
    r.def.velocity.y = -3;
    return r;
}

TEST(each_must_have_the_others_layer) {
    rig r = falling_speck();
    r.def.layer = 31;
    r.def.collides_with = 1U << 0 | 1U << 5;
    sup_collider floor = rig_add_floor(&r, 0);
    rig_start(&r);
    assert_true(is_held_up(&r));
    assert_ok(sup_collider_set, r.world, floor, "layer", 4);
    assert_false(is_held_up(&r));
    assert_ok(sup_collider_set, r.world, floor, "layer", 5);
    assert_true(is_held_up(&r));
    assert_ok(sup_collider_set_collides_with, r.world, floor, ~(1U << 31));
    assert_false(is_held_up(&r));
    rig_free(&r);
}

TEST(a_body_with_a_list_meets_only_those_in_it) {
    rig r = falling_speck();
    sup_collider floors[6];
    for (int i = 0; i < 6; i++)
        floors[i] = rig_add_floor(&r, 0);
    assert_ok(sup_collider_destroy, r.world, floors[0]);
    r.def.mesh = &r.mesh.view;
    r.def.collider_count = 3;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "colliders is null", sup_soft_body_create, r.world,
                 &r.def, &r.body);
    r.def.colliders = (sup_collider[]){floors[4], floors[0], floors[2]};
    rig_start(&r);
    assert_ok(sup_collider_destroy, r.world, floors[4]);
    assert_true(is_held_up(&r));
    assert_ok(sup_collider_destroy, r.world, floors[2]);
    rig_add_floor(&r, 0); // in the same slot
    assert_false(is_held_up(&r));
    rig_free(&r);
}

TEST(a_vertex_inside_a_shape_comes_to_rest_at_its_lowest_point) {
    const sup_vec3 down = v3(0.48F, -0.8F, 0.36F);
    const sup_vec3 lowest[] = {{0, 0, 0},
                               v3_scale(down, 0.49F),
                               v3_add_scaled(v3(0, -0.5F, 0), down, 0.24F),
                               {0.49F, -0.49F, 0.49F}};
    for (sup_collider_shape shape = SUP_COLLIDER_PLANE; shape <= SUP_COLLIDER_BOX; shape++) {
        rig r = speck_at(0, -0.1, 0.1);
        sup_collider_def def = shape_def(shape);
        def.inside = true;
        def.friction = 0;
        def.plane.normal = down;
        def.plane.offset = 0.5F;
        add_collider(r.world, &def);
        rig_set_gravity(&r, 10 * down.x, 10 * down.y, 10 * down.z);
        r.def.velocity = v3(-100, -100, 200);
        r.def.drag = 8;
        rig_start(&r);
        for (int frame = 0; frame < 300; frame++) {
            rig_update(&r, STEP);
            assert_below(rig_stats(&r).penetration, 0);
        }
        if (shape == SUP_COLLIDER_PLANE)
            assert_near(v3_dot(r.points[0], down), 0.49, 1e-4);
        else
            assert_v3_near(r.points[0], lowest[shape], 1e-3);
        rig_free(&r);
    }
}

TEST(a_rope_stays_in_a_box_that_tumbles) {
    rig r = rig_make(line_mesh(20, v3(0.4F, 0, 0)), SUP_MATERIAL_ROPE);
    sup_collider_def def = shape_def(SUP_COLLIDER_BOX);
    def.inside = true;
    sup_collider box = add_collider(r.world, &def);
    rig_start(&r);
    float farthest = 0;
    for (int frame = 0; frame < 200; frame++) {
        def.transform.rotation = quat_turned(def.transform.rotation, v3(0.03F, 0.01F, 0.02F));
        assert_ok(sup_collider_set_transform, r.world, box, &def.transform);
        rig_update(&r, 0.7 * STEP);
        for (int v = 0; v < 20; v++)
            farthest =
                max_f(farthest,
                      v3_largest(quat_rotate(quat_conjugate(def.transform.rotation), r.points[v])));
    }
    assert_near(farthest, 0.5 - rig_stats(&r).thickness, 1e-3);
    rig_free(&r);
}

static uint64_t drape_hash(int distant) {
    rig r = rig_make(grid_mesh(8, 8, 1, 1), SUP_MATERIAL_COTTON);
    sup_collider_def ball = shape_def(SUP_COLLIDER_SPHERE), far = shape_def(SUP_COLLIDER_BOX);
    sup_collider mover = {0};
    uint64_t seeds[2] = {1, 2};
    for (int i = 0; i < 10; i++) {
        ball.sphere.center = v3_add(random_within(seeds, 0.1), v3(0.5F, -0.6F, 0.5F));
        add_collider(r.world, &ball);
        for (int j = 0; j < distant; j++) {
            far.box.center = v3_add(random_within(seeds + 1, 20), v3(j % 2 ? 30 : -30, 0, 0));
            mover = add_collider(r.world, &far);
        }
    }
    rig_start(&r);
    for (int frame = 0; frame < 30; frame++) {
        far.transform.position.y += 3;
        if (distant)
            assert_ok(sup_collider_set_transform, r.world, mover, &far.transform);
        rig_update(&r, STEP);
    }
    assert_above(rig_stats(&r).center.y, -0.5);
    uint64_t hash = sup_world_hash(r.world);
    rig_free(&r);
    return hash;
}

TEST(distant_colliders_change_no_bit) {
    assert_int_equal(drape_hash(0), drape_hash(3));
    assert_int_equal(drape_hash(0), drape_hash(100));
}

TEST(past_its_room_a_body_drops_the_farthest_and_counts_them) {
    rig r = rig_make(line_mesh(41, v3(4, 0, 4)), SUP_MATERIAL_NONE);
    r.def.thickness = 0.01F;
    sup_collider_def def = shape_def(SUP_COLLIDER_SPHERE);
    def.sphere.radius = 0.1F;
    for (int i = 0; i < 1000; i++) {
        def.sphere.center = i == 900 ? v3(0, -0.11F, 0) : v3(2, -0.5F, (float)i / 250);
        add_collider(r.world, &def);
    }
    rig_start(&r);
    rig_update(&r, STEP);
    const sup_live_body *body = sup_registry_find(&r.world->soft_bodies, r.body.id);
    assert_int_equal(rig_stats(&r).dropped_contacts, 1000 - body->near.room);
    assert_near(r.points[0].y, 0, 1e-5);
    assert_below(r.points[40].y, -1e-3);
    rig_free(&r);
}

static uint32_t awake_count(const sup_world *world) {
    uint32_t count = 0;
    SUP_EACH_AWAKE (node, &world->pose)
        count++;
    return count;
}

enum { COUNT = 200 };

typedef struct tree_search {
    const sup_broad *broad;
    sup_region within;
    const sup_live_collider *wanted;
    int looks, found;
} tree_search;

static bool look(void *user, const sup_region *region) {
    tree_search *search = user;
    search->looks++;
    return regions_meet(&search->within, region);
}

static void find(void *user, uint32_t leaf) {
    tree_search *search = user;
    search->found += search->broad->nodes[leaf].collider == search->wanted;
}

TEST(through_any_churn_colliders_stand_where_their_nodes_say_and_then_sleep) {
    sup_world *world = NULL;
    assert_ok(sup_world_create, NULL, &world);
    sup_node nodes[COUNT];
    sup_collider colliders[COUNT] = {0};
    sup_dvec3 places[COUNT] = {0};
    int parents[COUNT];
    uint64_t seed = 4;
    sup_collider_def ball = shape_def(SUP_COLLIDER_SPHERE);
    for (int i = 0; i < COUNT; i++) {
        sup_node_def def = sup_node_def_default();
        parents[i] = i % 8 ? (int)random_between(&seed, i - i % 8, i) : -1;
        def.parent = parents[i] < 0 ? (sup_node){0} : nodes[parents[i]];
        places[i].x = def.transform.position.x = parents[i] < 0 ? 10 * i : 3 * (i % 8);
        assert_ok(sup_node_create, world, &def, &nodes[i]);
    }
    for (int frame = 0; frame < 120; frame++) {
        for (int change = 0; change < (frame < 110 ? 12 : 0); change++) {
            int i = (int)random_between(&seed, 0, COUNT);
            places[i] = dv3_offset(places[i], random_within(&seed, 2));
            sup_transform to = sup_transform_at(places[i].x, places[i].y, places[i].z);
            assert_ok((change % 4 ? sup_node_set_transform : sup_node_teleport), world, nodes[i],
                      &to);
            i = (int)random_between(&seed, 0, COUNT);
            if (colliders[i].id)
                assert_ok(sup_collider_destroy, world, colliders[i]);
            ball.node = nodes[i];
            colliders[i] = add_collider(world, &ball);
        }
        assert_ok(sup_world_step, world, random_between(&seed, 0, 2.5) * STEP);
        for (int i = 0; i < COUNT; i++) {
            const sup_live_collider *collider = live_collider(world, colliders[i]);
            if (!collider)
                continue;
            sup_dvec3 place = {0, 0, 0};
            for (int above = i; above >= 0; above = parents[above])
                place = dv3_offset(place, dv3_round(places[above]));
            assert_below(v3_length(dv3_relative(collider->shown.center, place)), 1e-3);
            assert_true(collider->mount->awake ||
                        matrices_equal(&collider->before.matrix, &collider->shown.matrix));
            tree_search search = {&world->broad, {place, place}, collider, 0, 0};
            sup_broad_search(&world->broad, look, find, &search);
            assert_int_equal(search.found, 1);
            assert_below(search.looks, frame < 119 ? 2 * COUNT : 60);
        }
    }
    assert_int_equal(awake_count(world), 0);
    assert_ok(sup_collider_set, world, colliders[7], "sphere.radius", 2);
    assert_int_equal(awake_count(world), 1);
    assert_ok(sup_world_step, world, 2 * STEP);
    assert_near(live_collider(world, colliders[7])->before.radius, 2, 0);
    assert_int_equal(awake_count(world), 0);
    sup_world_destroy(world);
}

TEST(the_tree_stays_shallow_whatever_the_order) {
    for (int kind = 0; kind < 3; kind++) {
        sup_world *world = NULL;
        assert_ok(sup_world_create, NULL, &world);
        sup_collider_def def = shape_def(kind == 2 ? SUP_COLLIDER_PLANE : SUP_COLLIDER_SPHERE);
        for (int i = 0; i < 4096; i++) {
            def.transform.position.x = kind * i;
            add_collider(world, &def);
        }
        assert_in_range(world->broad.nodes[world->broad.roots[kind == 2]].height, 12, 24);
        sup_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_must_have_the_others_layer),
        cmocka_unit_test(a_body_with_a_list_meets_only_those_in_it),
        cmocka_unit_test(a_vertex_inside_a_shape_comes_to_rest_at_its_lowest_point),
        cmocka_unit_test(a_rope_stays_in_a_box_that_tumbles),
        cmocka_unit_test(distant_colliders_change_no_bit),
        cmocka_unit_test(past_its_room_a_body_drops_the_farthest_and_counts_them),
        cmocka_unit_test(through_any_churn_colliders_stand_where_their_nodes_say_and_then_sleep),
        cmocka_unit_test(the_tree_stays_shallow_whatever_the_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
