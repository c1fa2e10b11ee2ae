// The same run far from the origin, and across shifts of it.
#include "walker.h"

#define TOLERANCE 1e-4 // m

static const sup_dvec3 zero = {0, 0, 0};

static sup_transform place(sup_dvec3 base, double x, double y, double z) {
    return sup_transform_at(base.x + x, base.y + y, base.z + z);
}

static void shift(sup_world *world, sup_dvec3 origin, sup_dvec3 *base) {
    assert_ok(sup_world_shift_origin, world, origin);
    *base = dv3_sub(*base, origin);
}

static void stroll(walker *w, sup_dvec3 base, double time, double dt) {
    sup_transform root = place(base, 0.3 * sin(5 * time), 0, time * time);
    root.rotation = sup_quat_from_euler(v3(0, (float)(40 * time), 0));
    walker_bow(w, 15 * sin(6 * time));
    walker_update(w, root, dt);
}

TEST(a_character_moves_the_same_at_0_10_and_100_km_and_across_shifts) {
    const double dt = 1.0 / 144;
    for (int i = 0; i < WALKER_INERTIAS; i++) {
        sup_dvec3 bases[] = {zero, {1e4, 0, -1e4}, {1e5, 1e3, -1e5}, zero, {1e5, 0, 0}};
        walker all[COUNT_OF(bases)];
        for (size_t k = 0; k < COUNT_OF(bases); k++) {
            all[k] = walker_make(place(bases[k], 0, 0, 0), walker_inertia(i));
            walker_set(&all[k], "drag", 3);
        }
        for (int frame = 1; frame <= 144; frame++) {
            shift(all[3].world, (sup_dvec3){700.1, -3, 0.3}, &bases[3]);
            if (frame == 77)
                shift(all[4].world, bases[4], &bases[4]);
            for (size_t k = 0; k < COUNT_OF(bases); k++) {
                stroll(&all[k], bases[k], frame * dt, dt);
                assert_below(largest_gap(all[k].points, all[0].points, WALKER_POINTS), TOLERANCE);
            }
        }
        assert_above(walker_gap_from_pose(&all[0]), 0.05);
        for (size_t k = 0; k < COUNT_OF(bases); k++)
            walker_free(&all[k]);
    }
}

// In gusts, a walker rides a train on a path. A crate lies on a floor and is pushed by a keyed
// box, and a sheet hangs from the world and a hand, in a vortex.
typedef struct yard {
    rig crate, sheet;
    walker rider;
    sup_grab hand;
    sup_dvec3 base;
} yard;

static void add_rider(yard *y) {
    sup_inertia inertia = walker_inertia(1);
    sup_node_def node = sup_node_def_default();
    assert_ok(sup_node_create, y->crate.world, &node, &inertia.anchor);
    inertia.anchor_inertia = 0.2F;
    sup_path_def path = sup_path_def_default();
    path.points = (sup_dvec3[]){{5, 0, 0}, {7, 0, 2}, {12, 0, 2}};
    path.point_count = 3;
    path.speed = 4;
    path.align = true;
    assert_ok(sup_node_set_path, y->crate.world, inertia.anchor, &path);
    y->rider = walker_join(y->crate.world, inertia.anchor, sup_transform_identity(), inertia);
    walker_set(&y->rider, "drag", 3);
}

static void add_pusher(sup_world *world) {
    sup_node_def node = sup_node_def_default();
    node.transform = sup_transform_at(-0.7, 0.2, 0);
    sup_collider_def box = sup_collider_def_default();
    assert_ok(sup_node_create, world, &node, &box.node);
    sup_keys keys = {2, (float[]){0, 1}, .values = (float[]){-0.7F, 0.2F, 0, 0.3F, 0.2F, 0}};
    sup_clip_def clip = sup_clip_def_default();
    clip.channels = &(sup_channel){box.node, SUP_PROPERTY_POSITION, keys};
    clip.channel_count = 1;
    clip.fade = 0.5F;
    assert_ok(sup_clip_create, world, &clip, &(sup_clip){0});
    box.shape = SUP_COLLIDER_BOX;
    assert_ok(sup_collider_create, world, &box, &(sup_collider){0});
}

static void add_sheet(yard *y) {
    rig *r = &y->sheet;
    *r = rig_make(grid_mesh(3, 3, 0.5F, 0.5F), SUP_MATERIAL_COTTON);
    rig_join(r, &y->crate);
    r->def.transform = sup_transform_at(0, 2, 3);
    r->def.drag = 3;
    rig_start(r);
    sup_connector_def hook = sup_connector_def_default();
    hook.body = r->body;
    hook.vertices = VERTICES(0, 2);
    assert_ok(sup_connector_create, r->world, &hook, &(sup_connector){0});
    sup_grab_def grab = sup_grab_def_default();
    grab.body = r->body;
    grab.vertex = 8;
    assert_ok(sup_grab_create, r->world, &grab, &y->hand);
    sup_force_field_def vortex = sup_force_field_def_default();
    vortex.kind = SUP_FORCE_FIELD_VORTEX;
    vortex.transform = r->def.transform;
    vortex.radius = 1;
    assert_ok(sup_force_field_create, r->world, &vortex, &(sup_force_field){0});
    sup_collider_def ball = sup_collider_def_default();
    ball.shape = SUP_COLLIDER_SPHERE;
    ball.transform = sup_transform_at(0, 1.4, 3.4);
    assert_ok(sup_collider_create, r->world, &ball, &(sup_collider){0});
}

static yard make_yard(void) {
    yard y = {.crate = rig_make_rigid(cube_mesh(0.2F))};
    sup_world *world = y.crate.world;
    assert_ok(sup_world_bind, world, &(sup_binding){"wind.turbulence", .to.constant = {2}});
    rig_add_floor(&y.crate, 0.3F);
    y.crate.def.transform = sup_transform_at(0, 0.11, 0);
    y.crate.def.report_contacts = true;
    rig_start(&y.crate);
    add_pusher(world);
    add_sheet(&y);
    add_rider(&y);
    return y;
}

static void read_yard(yard *y) {
    rig *rigs[] = {&y->crate, &y->sheet};
    for (int i = 0; i < 2; i++)
        assert_ok(sup_soft_body_read_relative, rigs[i]->world, rigs[i]->body, y->base,
                  (sup_buffer){&rigs[i]->points->x, 0}, (sup_buffer){0});
    walker_read(&y->rider);
}

// From the yard's base.
static sup_vec3 first_contact(const yard *y) {
    sup_body_contact contact = {.position = y->base};
    assert_ok(sup_soft_body_get_contacts, y->crate.world, y->crate.body, &contact, 1,
              &(uint32_t){0});
    return dv3_relative(contact.position, y->base);
}

static sup_vec3 rider_place(const yard *y) {
    sup_matrix matrix;
    assert_ok(sup_node_get_matrix, y->rider.world, y->rider.root, &matrix);
    return dv3_relative(matrix.origin, y->base);
}

static void assert_same_yard(yard *a, yard *b) {
    read_yard(a);
    read_yard(b);
    assert_below(largest_gap(a->crate.points, b->crate.points, 24), TOLERANCE);
    assert_below(largest_gap(a->sheet.points, b->sheet.points, 9), TOLERANCE);
    assert_below(largest_gap(a->rider.points, b->rider.points, WALKER_POINTS), TOLERANCE);
    assert_v3_near(rider_place(a), rider_place(b), TOLERANCE);
    assert_v3_near(first_contact(a), first_contact(b), TOLERANCE);
}

TEST(a_shift_is_felt_by_nothing_even_with_moves_waiting) {
    yard yards[] = {make_yard(), make_yard()}, *shifted = &yards[1];
    for (int frame = 1; frame <= 75; frame++) {
        for (yard *y = yards; y <= shifted; y++)
            assert_ok(sup_grab_set_target, y->sheet.world, y->hand,
                      place(y->base, 0.5, 2, 3.5 - 0.003 * frame).position);
        if (frame % 7 == 0) {
            shift(shifted->crate.world, (sup_dvec3){-1e4 / 3, 250.3, 1e4}, &shifted->base);
            assert_same_yard(yards, shifted);
        }
        for (yard *y = yards; y <= shifted; y++)
            assert_ok(sup_world_step, y->crate.world, 1.0 / 75);
        assert_same_yard(yards, shifted);
    }
    assert_above(rig_stats(&yards[0].crate).center.x, 0.8);
    for (yard *y = yards; y <= shifted; y++) {
        rig_free(&y->crate);
        rig_free(&y->sheet);
    }
}

TEST(a_clip_that_is_made_after_a_shift_counts_from_the_new_origin) {
    walker w = walker_make(sup_transform_identity(), walker_inertia(0));
    assert_ok(sup_world_shift_origin, w.world, (sup_dvec3){100, 0, 0});
    sup_clip_def clip = sup_clip_def_default();
    clip.channels = &(sup_channel){
        w.root, SUP_PROPERTY_POSITION, {1, (float[]){0}, .values = (float[]){1, 2, 3}}};
    clip.channel_count = 1;
    assert_ok(sup_clip_create, w.world, &clip, &(sup_clip){0});
    sup_matrix matrix;
    assert_ok(sup_node_get_matrix, w.world, w.root, &matrix);
    assert_v3_near(dv3_round(matrix.origin), v3(1, 2, 3), 0);
    walker_free(&w);
}

TEST(a_shift_that_cannot_be_made_changes_nothing) {
    walker w = walker_make(sup_transform_identity(), walker_inertia(0));
    uint64_t hash = sup_world_hash(w.world);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "origin", sup_world_shift_origin, w.world,
                 (sup_dvec3){NAN, 0, 0});
    sup_matrix bind = sup_matrix_identity();
    sup_skin_def skin = sup_skin_def_default();
    skin.mesh = &(sup_skinned_mesh){CAPE_POINTS, .positions = {&w.homes->x, 0}};
    skin.joint_count = 1;
    skin.joints = &w.spine;
    skin.inverse_binds = &bind;
    assert_ok(sup_skin_create, w.world, &skin, &(sup_skin){0});
    assert_fails(SUP_ERROR_UNSUPPORTED, "skin has joints and no node", sup_world_shift_origin,
                 w.world, (sup_dvec3){1, 0, 0});
    assert_int_equal(sup_world_hash(w.world), hash);
    walker_free(&w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_character_moves_the_same_at_0_10_and_100_km_and_across_shifts),
        cmocka_unit_test(a_shift_is_felt_by_nothing_even_with_moves_waiting),
        cmocka_unit_test(a_clip_that_is_made_after_a_shift_counts_from_the_new_origin),
        cmocka_unit_test(a_shift_that_cannot_be_made_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
