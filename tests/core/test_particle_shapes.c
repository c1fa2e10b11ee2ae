// Where particles are born, and which way they go.
#include "jet.h"

enum { SAMPLES = 8000, BINS = 8 };

// Pearson's test of two numbers that should be even from 0 to 1, and independent.
typedef struct census {
    double cells[BINS * BINS], count;
} census;

static void note(census *c, double u, double v) {
    assert_between(u, -1e-4, 1.0001);
    assert_between(v, -1e-4, 1.0001);
    c->cells[(int)(u * BINS * 0.9998) * BINS + (int)(v * BINS * 0.9998)]++;
    c->count++;
}

static void assert_even(const census *c) {
    double chi = 0, each = c->count / (BINS * BINS);
    for (int i = 0; i < BINS * BINS; i++)
        chi += (c->cells[i] - each) * (c->cells[i] - each) / each;
    assert_between(chi, 29, 114); // of 63 degrees of freedom, passed once in 10,000 each way
}

static double turn_of(float x, float y) {
    return atan2f(y, x) / (2 * SUP_PI) + 0.5;
}

static jet shaped(sup_emitter_shape kind, sup_emit_from from) {
    jet j = jet_make(NULL, SAMPLES);
    j.def.shape.kind = kind;
    j.def.shape.from = from;
    j.def.shape.radius = 2;
    j.def.shape.size = v3(1, 2, 4);
    j.def.speed = ONLY(1);
    return j;
}

TEST(cones_and_fans_are_even) {
    const float spreads[] = {10, 120, 360};
    for (int i = 0; i < 6; i++) {
        jet j = shaped(SUP_SHAPE_POINT, SUP_FROM_AUTO);
        j.def.spread = spreads[i / 2];
        j.def.planar = i % 2;
        j.def.life = (sup_range){1, 2};
        jet_start(&j);
        census c = {0};
        double half = j.def.spread * SUP_PI / 360;
        EACH_PARTICLE (j) {
            assert_near(v3_length(p->velocity), 1, 1e-5);
            if (j.def.planar) {
                assert_near(p->velocity.z, 0, 0);
                note(&c, atan2f(p->velocity.x, p->velocity.y) / half / 2 + 0.5, p->life - 1);
            } else {
                note(&c, (1 - p->velocity.y) / (1 - cos(half)),
                     turn_of(p->velocity.x, p->velocity.z));
            }
        }
        assert_even(&c);
        jet_free(&j);
    }
}

TEST(spheres_and_discs_are_even) {
    for (int i = 0; i < 4; i++) {
        bool is_disc = i & 1, is_rim = i & 2;
        jet j = shaped(is_disc ? SUP_SHAPE_DISC : SUP_SHAPE_SPHERE, !is_rim   ? SUP_FROM_AUTO
                                                                    : is_disc ? SUP_FROM_EDGE
                                                                              : SUP_FROM_SURFACE);
        j.def.outward = true;
        j.def.life = (sup_range){1, 2};
        jet_start(&j);
        census round = {0}, deep = {0};
        EACH_PARTICLE (j) {
            float radius = v3_length(p->position);
            assert_v3_near(v3_scale(p->velocity, radius), p->position, 1e-5);
            assert_near(radius, is_rim ? 2 : 1, is_rim ? 1e-5 : 1.0001);
            assert_near(is_disc ? p->position.y : 0, 0, 1e-6);
            note(&round, turn_of(p->position.x, p->position.z),
                 is_disc ? p->life - 1 : p->velocity.y / 2 + 0.5);
            note(&deep, turn_of(p->position.x, p->position.z), pow(radius / 2, is_disc ? 2 : 3));
        }
        assert_even(&round);
        if (!is_rim)
            assert_even(&deep);
        jet_free(&j);
    }
}

// A box, or a cube's mesh with the same sides.
TEST(boxes_and_meshes_are_even_within_and_by_area) {
    test_mesh cube = cube_mesh(1);
    for (uint32_t v = 0; v < cube.view.vertex_count; v++)
        cube.positions[v] = v3_multiply(cube.positions[v], v3(1, 2, 4));
    for (int i = 0; i < 4; i++) {
        bool is_surface = i & 2;
        jet j = shaped(i & 1 ? SUP_SHAPE_MESH : SUP_SHAPE_BOX,
                       is_surface ? SUP_FROM_SURFACE : SUP_FROM_AUTO);
        j.def.shape.mesh = i & 1 ? &cube.view : NULL;
        jet_start(&j);
        census c = {0}, other = {0};
        EACH_PARTICLE (j) {
            sup_vec3 unit = v3_add(v3_multiply(p->position, v3(1, 0.5F, 0.25F)), v3_all(0.5F));
            if (!is_surface || fabsf(p->position.x) > 0.49999F)
                note(&c, unit.y, unit.z);
            note(&other, unit.x, unit.y);
        }
        assert_even(&c);
        if (is_surface)
            assert_near(c.count / SAMPLES, 8.0 / 14, 0.02);
        else
            assert_even(&other);
        jet_free(&j);
    }
    mesh_free(&cube);
}

TEST(a_line_is_even_and_a_seam_counts_once) {
    jet line = shaped(SUP_SHAPE_LINE, SUP_FROM_AUTO),
        ball = shaped(SUP_SHAPE_MESH, SUP_FROM_VERTICES);
    test_mesh mesh = uv_sphere_mesh(6, 4, 1);
    line.def.life = (sup_range){1, 2};
    ball.def.shape.mesh = &mesh.view;
    ball.def.outward = true;
    jet_start(&line);
    jet_start(&ball);
    census c = {0};
    EACH_PARTICLE (line)
        note(&c, p->position.x + 0.5, p->life - 1);
    assert_even(&c);
    double at_pole = 0;
    EACH_PARTICLE (ball) {
        assert_v3_near(p->velocity, p->position, 0.3);
        at_pole += p->position.y > 0.999F;
    }
    assert_near(at_pole / SAMPLES, 1.0 / 20, 0.01);
    jet_free(&line);
    jet_free(&ball);
    mesh_free(&mesh);
}

TEST(every_range_is_drawn_evenly_and_apart_from_the_others) {
    jet j = shaped(SUP_SHAPE_POINT, SUP_FROM_AUTO);
    const sup_range unit = {0, 1};
    j.def.speed = j.def.rotation = j.def.gravity_scale = unit;
    j.def.size = j.def.alpha = sup_over_life_between(0, 1);
    j.def.color.each_channel = j.def.color.linked = j.def.has_gravity = true;
    j.def.color.start.min = j.def.color.end.min = v3_all(0);
    j.def.gravity = v3(1, 0, 0);
    jet_start(&j);
    jet_run(&j, 1);
    for (int a = 0; a < 8; a++)
        for (int b = 0; b < a; b++) {
            census c = {0};
            EACH_PARTICLE (j) {
                const float draws[] = {p->velocity.x, p->velocity.y, p->rotation, p->size,
                                       p->color[0],   p->color[1],   p->color[2], p->color[3]};
                note(&c, draws[a], draws[b]);
            }
            assert_even(&c);
        }
    jet_free(&j);
}

TEST(images_drive_rate_speed_size_and_colour) {
    test_mesh quad = grid_mesh(2, 2, 1, 1);
    const float uvs[] = {0, 0, 1, 0, 0, 1, 1, 1}, grey[] = {0, 0.25F, 0.75F, 1};
    const float colors[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    jet j = shaped(SUP_SHAPE_MESH, SUP_FROM_AUTO);
    j.burst.count = 0;
    j.def.shape.mesh = &quad.view;
    j.def.maps.rate = j.def.maps.speed = j.def.maps.size =
        (sup_birth_map){.image = {grey, 2, 2, 1, .uvs = {uvs, 0}}};
    j.def.maps.color = (sup_birth_map){.image = {colors, 2, 2, 3, .uvs = {uvs, 0}}};
    j.def.rate = 2 * SAMPLES;
    j.def.life = ONLY(2);
    j.def.from.speed = 3;
    jet_start(&j);
    jet_run(&j, 1);
    assert_near(j.count, SAMPLES, SAMPLES / 100.0);
    double counts[4] = {0};
    EACH_PARTICLE (j) {
        size_t pixel = (p->position.x > 0.5F) + 2 * (p->position.z > 0.5F);
        counts[pixel]++;
        assert_near(p->velocity.y, 3 - 2 * grey[pixel], 1e-5);
        assert_near(p->size, 0.1 * grey[pixel], 1e-6);
        assert_v3_near(v3_load(p->color), v3_load(colors + 3 * pixel), 1e-6);
    }
    for (int pixel = 0; pixel < 4; pixel++)
        assert_near(counts[pixel] / j.count, grey[pixel] / 2, pixel ? 0.02 : 0);
    jet_free(&j);
    mesh_free(&quad);
}

TEST(a_skinned_mesh_emits_where_it_is_posed) {
    test_mesh quad = grid_mesh(2, 2, 1, 1);
    jet j = jet_make(NULL, 50);
    sup_node bone;
    sup_node_def node = sup_node_def_default();
    assert_ok(sup_node_create, j.world, &node, &bone);
    sup_skin_def skin = sup_skin_def_default();
    skin.mesh = &(sup_skinned_mesh){4, quad.view.positions, .influences = 1,
                                    .joints = (uint16_t[4]){0}, .weights = (float[]){1, 1, 1, 1}};
    skin.joints = &bone;
    skin.inverse_binds = (sup_matrix[]){sup_matrix_identity()};
    skin.joint_count = 1;
    assert_ok(sup_skin_create, j.world, &skin, &j.def.shape.skin);
    j.def.shape.kind = SUP_SHAPE_MESH;
    j.def.shape.mesh = &quad.view;
    j.burst.time = 0.5;
    jet_start(&j);
    sup_transform raised = sup_transform_at(0, 3, 0);
    assert_ok(sup_node_set_transform, j.world, bone, &raised);
    jet_run(&j, 1);
    assert_int_equal(j.count, 50);
    EACH_PARTICLE (j)
        assert_near(p->position.y, 3, 1e-5);
    assert_int_not_equal(sup_skin_destroy(j.world, j.def.shape.skin, NULL), SUP_OK);
    assert_ok(sup_emitter_destroy, j.world, j.emitter);
    assert_ok(sup_skin_destroy, j.world, j.def.shape.skin);
    jet_free(&j);
    mesh_free(&quad);
}

static int winding_by_angles(const float *points, size_t count, double x, double y) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        const float *a = points + 2 * i, *b = points + 2 * ((i + 1) % count);
        sum += atan2((a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x),
                     (a[0] - x) * (b[0] - x) + (a[1] - y) * (b[1] - y));
    }
    return (int)lround(sum / (2 * SUP_PI));
}

TEST(a_pentagrams_centre_is_inside) {
    float star[10];
    for (size_t i = 0; i < 5; i++) {
        star[2 * i] = (float)sup_sin_degrees(144.0 * (double)i);
        star[2 * i + 1] = (float)sup_cos_degrees(144.0 * (double)i);
    }
    for (int kills = 0; kills < 2; kills++) {
        jet j = jet_make(NULL, 1);
        j.def.region = (sup_zone){SUP_ZONE_POLYGON, .points = star, .point_count = 5};
        j.def.region_kills = kills;
        j.def.speed = ONLY(-1); // out through the notch, 0.38 m below
        jet_start(&j);
        assert_int_equal(j.count, 1);
        jet_run(&j, 0.37);
        assert_int_equal(j.count, 1);
        jet_run(&j, 0.03);
        assert_int_equal(j.count, 0);
        assert_int_equal(jet_stats(&j).alive, !kills);
        jet_free(&j);
    }
}

TEST(clipping_agrees_with_the_sum_of_angles) {
    uint64_t seed = 7;
    for (int round = 0; round < 60; round++) {
        float points[2 * 17];
        uint32_t count = 3 + round % 15;
        for (uint32_t i = 0; i < 2 * count; i++)
            points[i] = (float)random_between(&seed, -1, 1);
        jet all = jet_make(NULL, 300), clipped = jet_beside(&all, 300);
        all.def.shape.kind = SUP_SHAPE_BOX;
        all.def.shape.size = v3_all(2);
        all.def.seed = 1 + round;
        clipped.def = all.def;
        sup_zone_plane plane = round / 20;
        clipped.def.region =
            (sup_zone){SUP_ZONE_POLYGON, plane, .points = points, .point_count = count};
        jet_start(&all);
        jet_start(&clipped);
        uint32_t shown = 0;
        EACH_PARTICLE (all)
            if (winding_by_angles(points, count,
                                  plane == SUP_PLANE_YZ ? p->position.y : p->position.x,
                                  plane == SUP_PLANE_XY ? p->position.y : p->position.z))
                assert_int_equal(clipped.particles[shown++].birth, p->birth);
        assert_int_equal(shown, clipped.count);
        jet_free(&clipped);
        jet_free(&all);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cones_and_fans_are_even),
        cmocka_unit_test(spheres_and_discs_are_even),
        cmocka_unit_test(boxes_and_meshes_are_even_within_and_by_area),
        cmocka_unit_test(a_line_is_even_and_a_seam_counts_once),
        cmocka_unit_test(every_range_is_drawn_evenly_and_apart_from_the_others),
        cmocka_unit_test(images_drive_rate_speed_size_and_colour),
        cmocka_unit_test(a_skinned_mesh_emits_where_it_is_posed),
        cmocka_unit_test(a_pentagrams_centre_is_inside),
        cmocka_unit_test(clipping_agrees_with_the_sum_of_angles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
