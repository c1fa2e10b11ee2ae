// Hulls, meshes and heightfields as colliders, against closed forms and slow searches.
#include "ledger.h"
#include "obstacles.h"
#include <stdlib.h>

static const sup_dvec3 zero = {0, 0, 0};

static sup_world *new_world(void) {
    sup_world *world = NULL;
    assert_ok(sup_world_create, NULL, &world);
    return world;
}

static sup_collider_def mesh_def(sup_collider_shape shape, const test_mesh *mesh) {
    sup_collider_def def = shape_def(shape);
    def.mesh = &mesh->view;
    return def;
}

static sup_live_collider *make(sup_world *world, sup_collider_def def) {
    return live_collider(world, add_collider(world, &def));
}

static float distance_at(const sup_live_collider *collider, sup_vec3 point) {
    return sup_collider_distance(collider, &collider->after, zero, point, &(sup_vec3){0});
}

static void flip_every(test_mesh *triangles, uint32_t stride) {
    for (size_t t = 0; t < triangles->view.face_count; t += stride) {
        uint32_t *c = triangles->indices + 3 * t, first = c[0];
        c[0] = c[1];
        c[1] = first;
    }
}

static void assert_owned(const sup_live_collider *collider, int corners, int edges) {
    const sup_trimesh *mesh = sup_collider_mesh(collider).mesh;
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        corners -= __builtin_popcount(mesh->triangles[t].own_corners);
        edges -= __builtin_popcount(mesh->triangles[t].own_edges);
    }
    assert_int_equal(corners, 0);
    assert_int_equal(edges, 0);
}

TEST(only_what_sticks_out_is_owned_and_only_once) {
    sup_world *world = new_world();
    test_mesh cube = cube_mesh(1), sheet = grid_mesh(4, 4, 1, 1);
    for (sup_collider_shape shape = SUP_COLLIDER_BOX; shape <= SUP_COLLIDER_MESH; shape++) {
        sup_collider_def def = mesh_def(shape, &cube);
        assert_int_equal(make(world, def)->mesh.vertex_count, 8);
        assert_owned(make(world, def), 8, 12);
        def.inside = true;
        assert_owned(make(world, def), 0, 0);
    }
    sup_collider_def def = mesh_def(SUP_COLLIDER_MESH, &sheet);
    assert_owned(make(world, def), 12, 12);
    assert_near(sup_collider_mesh(make(world, def)).facing, 0, 0);
    def.deforms = true;
    assert_owned(make(world, def), 16, 24 + 9);
    assert_null(sup_collider_mesh(make(world, shape_def(SUP_COLLIDER_SPHERE))).mesh);
    sup_world_destroy(world);
    mesh_free(&cube);
    mesh_free(&sheet);
}

// Of a convex shape about `center`, whose wings lie behind its faces.
static void assert_faces_bodies(const sup_live_collider *collider, sup_dvec3 center) {
    sup_mesh_motion motion = sup_collider_mesh(collider);
    for (uint32_t t = 0; t < motion.mesh->triangle_count; t++) {
        const sup_trimesh_triangle *triangle = &motion.mesh->triangles[t];
        sup_vec3 p[3];
        for (int k = 0; k < 3; k++)
            p[k] = mesh_motion_point(&motion, triangle->corners[k], 1, center);
        sup_vec3 out = v3_scale(triangle_normal(p[0], p[1], p[2]),
                                motion.facing * (collider->def.inside ? -1.0F : 1.0F));
        assert_above(v3_dot(out, p[0]), 1e-3);
        for (int k = 0; k < 3; k++) {
            assert_in_range(triangle->wings[k], 0, 7);
            sup_vec3 wing = mesh_motion_point(&motion, triangle->wings[k], 1, center);
            assert_above(v3_distance(wing, p[(k + 2) % 3]), 0.1);
            assert_below(v3_dot(out, v3_sub(wing, p[0])), 1e-4);
        }
    }
}

TEST(a_cube_is_a_box_however_it_is_wound_mirrored_and_turned) {
    sup_world *world = new_world();
    uint64_t seed = 1;
    for (uint32_t turn = 0; turn < 24; turn++) {
        test_mesh cube = cube_mesh(1);
        if (turn % 3)
            flip_every(&cube, turn % 3);
        sup_collider_def def = mesh_def(SUP_COLLIDER_BOX, &cube);
        def.inside = turn & 4;
        def.transform = (sup_transform){{1e5, 2, -3e4},
                                        sup_quat_from_euler(random_within(&seed, 180)),
                                        {turn & 1 ? -2.0F : 2.0F, 0.5F, turn & 2 ? -1.0F : 1.0F}};
        sup_dvec3 center = def.transform.position;
        const sup_live_collider *box = make(world, def);
        assert_faces_bodies(box, center);
        for (def.shape = SUP_COLLIDER_CONVEX; def.shape <= SUP_COLLIDER_MESH; def.shape++) {
            const sup_live_collider *other = make(world, def);
            assert_faces_bodies(other, center);
            for (int i = 0; i < 60; i++) {
                sup_vec3 point = random_within(&seed, i % 2 ? 2 : 0.4), normals[2];
                sup_vec3 own = quat_rotate(quat_conjugate(def.transform.rotation), point);
                sup_vec3 past = v3_sub(v3_abs(own), v3(1, 0.25F, 0.5F));
                float exact = v3_length(v3_max(past, v3_all(0))) +
                              min_f(max_f(past.x, max_f(past.y, past.z)), 0);
                exact = def.inside ? -exact : exact;
                assert_near(sup_collider_distance(box, &box->after, center, point, normals), exact,
                            1e-5);
                assert_near(sup_collider_distance(other, &other->after, center, point, normals + 1),
                            exact, 1e-5);
                assert_v3_near(normals[0], normals[1], 1e-2);
                sup_vec3 way = random_within(&seed, 3);
                sup_dvec3 start = dv3_offset(center, point);
                float t[2];
                if (exact < 1e-3F)
                    continue;
                bool hits = sup_collider_cast_ray(box, &box->after, start, way, 9, t, normals);
                assert_true(hits || !def.inside);
                assert_int_equal(hits, sup_collider_cast_ray(other, &other->after, start, way, 9,
                                                             t + 1, normals + 1));
                assert_true(!hits || (fabsf(t[0] - t[1]) < 1e-4F &&
                                      v3_distance(normals[0], normals[1]) < 1e-2F));
            }
        }
        mesh_free(&cube);
    }
    sup_world_destroy(world);
}

// A ball with deep spikes, whose corners are saddles, peaks and pits.
static test_mesh spiky_mesh(void) {
    test_mesh mesh = icosphere_mesh(2, 1);
    for (uint32_t v = 0; v < mesh.view.vertex_count; v++) {
        sup_vec3 p = mesh.positions[v];
        mesh.positions[v] = v3_scale(p, 1 + 0.6F * sinf(9 * p.x + 14 * p.y + 23 * p.z));
    }
    return mesh;
}

TEST(the_distance_from_a_spiky_mesh_has_the_size_and_sign_of_a_slow_search) {
    sup_world *world = new_world();
    test_mesh mesh = spiky_mesh();
    sup_collider_def def = mesh_def(SUP_COLLIDER_MESH, &mesh);
    def.transform = (sup_transform){zero, sup_quat_from_euler(v3(20, 50, 70)), {1, -0.6F, 1.5F}};
    const sup_live_collider *collider = make(world, def);
    sup_matrix matrix = sup_matrix_from_transform(&def.transform);
    uint64_t seed = 2;
    int inner = 0;
    for (int i = 0; i < 400; i++) {
        sup_vec3 point = random_within(&seed, 1.3);
        double nearest = INFINITY, solid_angle = 0;
        for (uint32_t t = 0; t < mesh.view.face_count; t++) {
            sup_vec3 p[3], u[3];
            for (int k = 0; k < 3; k++) {
                p[k] = v3_sub(matrix_direction(&matrix, mesh.positions[mesh.indices[3 * t + k]]),
                              point);
                u[k] = v3_normalize_or(p[k], p[k]);
            }
            sup_small_hull room;
            sup_convex face = {sup_hull_triangle(&room, p[0], p[1], p[2]), .rotation.w = 1};
            nearest = min_d(nearest, fabsf(sup_convex_distance(&face, v3_all(0), &(sup_vec3){0})));
            solid_angle +=
                2 * atan2f(v3_dot(u[0], v3_cross(u[1], u[2])),
                           1 + v3_dot(u[0], u[1]) + v3_dot(u[1], u[2]) + v3_dot(u[2], u[0]));
        }
        bool is_inside = fabs(solid_angle) > 2 * SUP_PI;
        inner += is_inside;
        assert_near(distance_at(collider, point), is_inside ? -nearest : nearest, 1e-4);
    }
    assert_in_range(inner, 40, 360);
    sup_world_destroy(world);
    mesh_free(&mesh);
}

TEST(a_heightfield_is_centred_and_solid_below) {
    sup_world *world = new_world();
    float heights[5][9], t;
    for (int i = 0; i < 45; i++)
        heights[i / 9][i % 9] = (float)(i % 9) / 8;
    sup_collider_def def = shape_def(SUP_COLLIDER_HEIGHTFIELD);
    def.heightfield.heights = (const float *)heights;
    def.heightfield.columns = 9;
    def.heightfield.rows = 5;
    def.heightfield.size = v3(4, 3, 2); // so y = 1.5 + 0.75 x
    const sup_live_collider *field = make(world, def);
    assert_near(distance_at(field, v3(0.3F, 2, 0.9F)), 0.8 * (2 - 1.725), 1e-5);
    assert_near(distance_at(field, v3(0, 1, 0)), -0.4, 1e-5);
    assert_near(distance_at(field, v3(0, 1, 1.3F)), 0.5, 1e-5); // beside it, nothing is solid
    sup_vec3 normal;
    for (int x = -4; x <= 4; x++) { // through its vertices
        assert_true(sup_collider_cast_ray(field, &field->after, (sup_dvec3){x / 2.0, 5, 0.5},
                                          v3(0, -2, 0), INFINITY, &t, &normal));
        assert_near(t, (3.5 - 0.375 * x) / 2, 1e-5);
        assert_v3_near(normal, v3(-0.6F, 0.8F, 0), 1e-5);
    }
    assert_false(sup_collider_cast_ray(field, &field->after, (sup_dvec3){0, 5, 0}, v3(0, -1, 0),
                                       3.4F, &t, &normal));
    def.inside = true;
    assert_near(distance_at(make(world, def), v3(0, 1, 0)), 0.4, 1e-5);
    sup_world_destroy(world);
}

static void count_visit(void *counts, uint32_t triangle) {
    ((int *)counts)[triangle]++;
}

static void assert_visits_what_passes(const sup_live_collider *collider, uint64_t *seed) {
    sup_mesh_motion motion = sup_collider_mesh(collider);
    int visits = 0;
    for (int i = 0; i < 40; i++) {
        int counts[320] = {0};
        uint32_t target = (uint32_t)random_between(seed, 0, 320);
        sup_dvec3 origin = collider->after.center;
        sup_vec3 point = v3_all(0);
        float t = (float)random_between(seed, 0, 1);
        for (int k = 0; k < 3; k++) {
            uint32_t v = motion.mesh->triangles[target].corners[k];
            sup_vec3 at = v3_lerp(mesh_motion_point(&motion, v, 0, origin),
                                  mesh_motion_point(&motion, v, 1, origin), t);
            point = v3_lerp(point, at, k ? (float)random_between(seed, 0, 1) : 1);
        }
        sup_mesh_motion_visit(&motion, origin, point, point, count_visit, counts);
        assert_int_equal(counts[target], 1);
        sup_dvec3 place = dv3_offset(origin, point);
        assert_true(regions_meet(&collider->swept, &(sup_region){place, place}));
        for (int each = 0; each < 320; each++)
            visits += counts[each];
    }
    assert_below(visits, 40 * 40);
}

TEST(a_box_finds_the_triangles_that_pass_through_it_and_few_others) {
    sup_world *world = new_world();
    test_mesh mesh = icosphere_mesh(2, 1);
    sup_collider_def def = mesh_def(SUP_COLLIDER_MESH, &mesh);
    def.deforms = true;
    def.transform = (sup_transform){{1e4, 0, 0}, sup_quat_from_euler(v3(10, 40, 0)), {1, 2, 1}};
    sup_collider handle = add_collider(world, &def);
    uint64_t seed = 3;
    for (int step = 0; step < 12; step++) {
        def.transform.position.y += step & 1 ? 0.2 : 0;
        def.transform.rotation = quat_turned(def.transform.rotation, v3(0, 0, step & 1 ? 0.2F : 0));
        for (uint32_t v = 0; step & 2 && v < mesh.view.vertex_count; v++)
            mesh.positions[v].x += 0.2F * mesh.positions[v].y;
        assert_ok(sup_collider_set_transform, world, handle, &def.transform);
        assert_ok(sup_collider_set_positions, world, handle, mesh.view.positions);
        assert_ok(sup_world_step, world, STEP);
        assert_visits_what_passes(live_collider(world, handle), &seed);
    }
    sup_world_destroy(world);
    mesh_free(&mesh);
}

static void assert_heights(const sup_live_collider *collider, double before, double after) {
    sup_mesh_motion motion = sup_collider_mesh(collider);
    for (uint32_t v = 0; v < motion.mesh->vertex_count; v++) {
        assert_near(mesh_motion_point(&motion, v, 0, zero).y, before, 1e-5);
        assert_near(mesh_motion_point(&motion, v, 1, zero).y, after, 1e-5);
    }
}

static void lift(sup_world *world, sup_collider handle, test_mesh *mesh, float height) {
    for (uint32_t v = 0; v < mesh->view.vertex_count; v++)
        mesh->positions[v].y = height;
    assert_ok(sup_collider_set_positions, world, handle, mesh->view.positions);
}

TEST(the_hosts_positions_are_spread_over_the_steps_of_an_update) {
    sup_world *world = new_world();
    test_mesh mesh = grid_mesh(3, 3, 1, 1);
    sup_collider_def def = mesh_def(SUP_COLLIDER_MESH, &mesh);
    def.deforms = true;
    sup_collider handle = add_collider(world, &def);
    const sup_live_collider *collider = live_collider(world, handle);
    lift(world, handle, &mesh, 2.5F);
    assert_ok(sup_world_step, world, 2.5 * STEP);
    assert_heights(collider, 1, 2);
    assert_ok(sup_world_step, world, 0.5 * STEP);
    assert_heights(collider, 2, 2.5);
    assert_ok(sup_world_step, world, STEP);
    assert_heights(collider, 2.5, 2.5);
    assert_null(world->pose.first_awake);
    lift(world, handle, &mesh, 3);
    assert_ok(sup_world_step, world, 0.5 * STEP);
    lift(world, handle, &mesh, 4);
    assert_ok(sup_world_step, world, STEP);
    assert_heights(collider, 2.5, 3.5);
    lift(world, handle, &mesh, 9);
    assert_ok(sup_collider_teleport, world, handle, &def.transform);
    assert_ok(sup_world_step, world, STEP);
    assert_heights(collider, 9, 9);
    mesh.positions[4].x = NAN;
    assert_fails(SUP_ERROR_BAD_MESH, "vertex 4", sup_collider_set_positions, world, handle,
                 mesh.view.positions);
    sup_world_destroy(world);
    mesh_free(&mesh);
}

TEST(a_skinned_mesh_sweeps_with_its_joint_unless_that_teleports) {
    sup_world *world = new_world();
    test_mesh mesh = grid_mesh(3, 3, 1, 1), other = grid_mesh(2, 2, 1, 1);
    sup_node joint;
    sup_node_def node = sup_node_def_default();
    assert_ok(sup_node_create, world, &node, &joint);
    sup_matrix identity = sup_matrix_identity();
    sup_skin_def skin = sup_skin_def_default();
    skin.mesh = &(sup_skinned_mesh){9, mesh.view.positions, .influences = 0};
    skin.joint_count = 1;
    skin.joints = &joint;
    skin.inverse_binds = &identity;
    sup_collider_def def = mesh_def(SUP_COLLIDER_MESH, &other);
    assert_ok(sup_skin_create, world, &skin, &def.skin);
    assert_fails(SUP_ERROR_BAD_MESH, "skin has 9 vertices and the mesh has 4", sup_collider_create,
                 world, &def, &(sup_collider){0});
    def.mesh = &mesh.view;
    sup_collider handle = add_collider(world, &def);
    const sup_live_collider *collider = live_collider(world, handle);
    assert_ok(sup_world_step, world, 5 * STEP);
    node.transform.position.y = 2;
    assert_ok(sup_node_set_transform, world, joint, &node.transform);
    assert_ok(sup_world_step, world, 2 * STEP);
    assert_heights(collider, 1, 2);
    assert_ok(sup_world_step, world, 5 * STEP);
    assert_heights(collider, 2, 2);
    node.transform.position.y = 50;
    assert_ok(sup_node_teleport, world, joint, &node.transform);
    assert_ok(sup_world_step, world, STEP);
    assert_heights(collider, 50, 50);
    assert_fails(SUP_ERROR_IN_USE, "in use", sup_skin_destroy, world, def.skin);
    assert_ok(sup_collider_destroy, world, handle);
    assert_ok(sup_skin_destroy, world, def.skin);
    sup_world_destroy(world);
    mesh_free(&mesh);
    mesh_free(&other);
}

TEST(a_hull_is_touched_at_its_scale_as_that_changes) {
    sup_world *world = new_world();
    test_mesh cube = cube_mesh(1);
    for (uint32_t v = 0; v < cube.view.vertex_count; v++)
        cube.positions[v].y += 1;
    sup_collider_def def = mesh_def(SUP_COLLIDER_CONVEX, &cube);
    sup_collider handle = add_collider(world, &def);
    const sup_live_collider *hull = live_collider(world, handle);
    sup_small_hull room;
    sup_convex ball = {sup_hull_point(&room, v3_all(0)), {0, 6, 0}, {0, 0, 0, 1}, 1, 1};
    for (int scale = 3; scale >= 0; scale--) {
        def.transform.scale.y = (float)scale;
        assert_ok(sup_collider_set_transform, world, handle, &def.transform);
        assert_ok(sup_world_step, world, STEP);
        sup_manifold met;
        assert_true(sup_collider_touch(hull, &hull->after, zero, &ball, 10, &met));
        assert_v3_near(met.on_b[0], v3(0, 1.5F * (float)scale, 0), 1e-4);
    }
    sup_world_destroy(world);
    mesh_free(&cube);
}

TEST(reading_between_steps_keeps_vertices_out_and_the_stats_see_those_inside) {
    test_mesh cube = cube_mesh(1), sheet = grid_mesh(2, 2, 1, 1);
    for (int kind = 0; kind < 3; kind++) {
        rig r = speck_at(0.2, 0.55, 0.3);
        sup_collider_def def =
            mesh_def(kind ? SUP_COLLIDER_MESH : SUP_COLLIDER_CONVEX, kind < 2 ? &cube : &sheet);
        def.transform.position.y = kind < 2 ? 0 : 0.5;
        sup_collider handle = add_collider(r.world, &def);
        r.def.velocity.y = -6;
        rig_start(&r);
        rig_update(&r, 0.9 * STEP);
        assert_near(r.points[0].y, 0.51, 1e-5);
        def.transform.position.y += 0.02;
        assert_ok(sup_collider_set_transform, r.world, handle, &def.transform);
        rig_update(&r, 0.05 * STEP);
        assert_near(r.points[0].y, 0.53, 1e-5);
        def.transform.position.y += 0.13;
        assert_ok(sup_collider_teleport, r.world, handle, &def.transform);
        // The stats are of the latest step, which the collider's 0.02 m came after.
        assert_near(rig_stats(&r).penetration, kind < 2 ? 0.08 : 0, 1e-5);
        rig_free(&r);
    }
    mesh_free(&cube);
    mesh_free(&sheet);
}

#define assert_refused(status, text)                                                               \
    assert_fails(status, text, sup_collider_create, world, &def, &(sup_collider){0})

TEST(bad_shapes_are_refused_with_their_cause) {
    sup_world *world = new_world();
    test_mesh sheet = grid_mesh(2, 2, 1, 1), line = line_mesh(3, v3(1, 1, 0));
    sup_collider_def def = shape_def(SUP_COLLIDER_MESH);
    assert_refused(SUP_ERROR_INVALID_ARGUMENT, "mesh is null");
    def.mesh = &line.view;
    assert_refused(SUP_ERROR_BAD_MESH, "needs faces");
    def.shape = SUP_COLLIDER_CONVEX;
    assert_refused(SUP_ERROR_BAD_MESH, "on one line");
    def.deforms = true;
    assert_refused(SUP_ERROR_INVALID_ARGUMENT, "only a SUP_COLLIDER_MESH");
    def = mesh_def(SUP_COLLIDER_MESH, &sheet);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "deforms", sup_collider_set_positions, world,
                 add_collider(world, &def), sheet.view.positions);
    def.inside = true;
    assert_refused(SUP_ERROR_BAD_MESH, "has no inside");
    def.skin.id = 7;
    assert_refused(SUP_ERROR_STALE_HANDLE, "skin");
    def = shape_def(SUP_COLLIDER_HEIGHTFIELD);
    assert_refused(SUP_ERROR_OUT_OF_RANGE, "at least 2 by 2");
    def.heightfield.columns = def.heightfield.rows = 1U << 16;
    assert_refused(SUP_ERROR_LIMIT, "the limit is");
    def.heightfield.columns = def.heightfield.rows = 2;
    assert_refused(SUP_ERROR_INVALID_ARGUMENT, "heights is null");
    def.heightfield.heights = (float[]){0, 0, NAN, 0};
    assert_refused(SUP_ERROR_OUT_OF_RANGE, "column 0 of row 1");
    def.layer = 32;
    assert_refused(SUP_ERROR_OUT_OF_RANGE, "layer is 32");
    sup_world_destroy(world);
    mesh_free(&sheet);
    mesh_free(&line);
}

static sup_status build_and_step(ledger *book, const test_mesh *cube, sup_world **world) {
    sup_world_def world_def = sup_world_def_default();
    world_def.allocator = ledger_allocator(book);
    sup_status status = sup_world_create(&world_def, world, NULL);
    sup_collider_def def = mesh_def(SUP_COLLIDER_BOX, cube);
    def.heightfield.columns = def.heightfield.rows = 2;
    def.heightfield.heights = (float[]){0, 0, 1, 0};
    sup_collider made[SUP_COLLIDER_HEIGHTFIELD + 1];
    for (def.shape = 0; !status && def.shape < COUNT_OF(made); def.shape++) {
        def.deforms = def.shape == SUP_COLLIDER_MESH;
        status = sup_collider_create(*world, &def, &made[def.shape], NULL);
    }
    sup_soft_body_def body = sup_soft_body_def_default();
    body.mesh = &cube->view;
    body.report_contacts = true;
    body.colliders = made;
    body.collider_count = COUNT_OF(made);
    status = status ? status : sup_soft_body_create(*world, &body, &(sup_soft_body){0}, NULL);
    long calls = book->calls;
    for (int step = 0; !status && step < 8; step++) {
        def.transform.position.x += step;
        cube->positions[0].y += 0.01F;
        assert_ok(sup_collider_set_positions, *world, made[SUP_COLLIDER_MESH],
                  cube->view.positions);
        assert_ok(sup_collider_set_transform, *world, made[step % 7], &def.transform);
        assert_ok(sup_world_step, *world, 1.3 * STEP);
    }
    assert_int_equal(book->calls, calls);
    return status;
}

TEST(making_them_survives_any_failed_allocation_and_moving_them_allocates_nothing) {
    test_mesh cube = cube_mesh(1);
    for (ledger book = {0}; book.calls >= book.fail_at;) {
        book = (ledger){.fail_at = book.fail_at + 1};
        sup_world *world = NULL;
        sup_status status = build_and_step(&book, &cube, &world);
        assert_int_equal(status, book.calls >= book.fail_at ? SUP_ERROR_OUT_OF_MEMORY : SUP_OK);
        sup_world_destroy(world);
        assert_int_equal(book.held, 0);
    }
    mesh_free(&cube);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_sticks_out_is_owned_and_only_once),
        cmocka_unit_test(a_cube_is_a_box_however_it_is_wound_mirrored_and_turned),
        cmocka_unit_test(the_distance_from_a_spiky_mesh_has_the_size_and_sign_of_a_slow_search),
        cmocka_unit_test(a_heightfield_is_centred_and_solid_below),
        cmocka_unit_test(a_box_finds_the_triangles_that_pass_through_it_and_few_others),
        cmocka_unit_test(the_hosts_positions_are_spread_over_the_steps_of_an_update),
        cmocka_unit_test(a_skinned_mesh_sweeps_with_its_joint_unless_that_teleports),
        cmocka_unit_test(a_hull_is_touched_at_its_scale_as_that_changes),
        cmocka_unit_test(reading_between_steps_keeps_vertices_out_and_the_stats_see_those_inside),
        cmocka_unit_test(bad_shapes_are_refused_with_their_cause),
        cmocka_unit_test(
            making_them_survives_any_failed_allocation_and_moving_them_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
