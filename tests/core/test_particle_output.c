// How particles look, and their instances and vertices.
#include "jet.h"

enum { MOST = 1200 };

typedef struct drawing {
    sup_vec3 positions[MOST], normals[MOST];
    float uvs[MOST][2], colors[MOST][4];
    uint32_t indices[3 * MOST];
    sup_particle_vertices out;
} drawing;

static drawing *blank(void) {
    static drawing d;
    d.out = (sup_particle_vertices){
        sizeof d.out,       MOST,        3 * MOST,       .positions = {&d.positions->x, 0},
        {&d.normals->x, 0}, {*d.uvs, 0}, {*d.colors, 0}, .indices = d.indices};
    return &d;
}

// From 10 m along +X, so that -Z is to its right.
static sup_particle_query from_the_side(void) {
    sup_particle_query query = sup_particle_query_default();
    query.transform = sup_transform_at(10, 0, 0);
    query.transform.rotation = sup_quat_from_euler(v3(0, 90, 0));
    return query;
}

static drawing *draw(const jet *j) {
    drawing *d = blank();
    sup_particle_query query = from_the_side();
    assert_ok(sup_emitter_read_vertices, j->world, j->emitter, &query, &d->out);
    return d;
}

// Fails if a triangle is wound against its normal.
static float area_of(const drawing *d) {
    float area = 0;
    for (const uint32_t *c = d->indices; c < d->indices + d->out.index_count; c += 3) {
        sup_vec3 normal =
            triangle_normal(d->positions[c[0]], d->positions[c[1]], d->positions[c[2]]);
        assert_above(v3_dot(normal, d->normals[c[0]]), 0.9 * v3_length(normal));
        area += v3_length(normal) / 2;
    }
    return area;
}

TEST(size_spin_colour_and_alpha_run_over_life) {
    jet j = jet_make(NULL, 1);
    j.def.life = ONLY(2);
    j.def.size = (sup_over_life){ONLY(1), ONLY(3), .linked = true};
    j.def.rotation = ONLY(30);
    j.def.spin = (sup_over_life){ONLY(100), ONLY(100), true, 3, (float[]){0, 0, 0.5F, 1, 1, 0}};
    j.def.alpha = (sup_over_life){ONLY(1), ONLY(1), true, 2, (float[]){0.5F, 1, 1, 0}};
    j.def.color.end.min = j.def.color.end.max = v3(1, 0, 0.5F);
    jet_start(&j);
    jet_run(&j, 1.5);
    const sup_particle *p = j.particles;
    assert_near(p->size, 2.5, 1e-4);
    assert_near(p->rotation, 30 + 50 + 37.5, 1e-2);
    assert_near(p->color[3], 0.5, 1e-4);
    assert_v3_near(v3_load(p->color), v3(1, 0.25F, 0.625F), 1e-4);
    assert_v3_near(quat_rotate(p->orientation, v3(1, 0, 0)),
                   v3((float)sup_cos_degrees(117.5), (float)sup_sin_degrees(117.5), 0), 1e-3);
    jet_free(&j);
}

TEST(tumbling_is_about_the_given_axis_or_any) {
    for (int is_random = 0; is_random < 2; is_random++) {
        jet j = jet_make(NULL, 2000);
        j.def.render.as = SUP_AS_MESH;
        j.def.rotation = ONLY(180);
        j.def.spin_axis = v3(0, 2, 0);
        j.def.random_spin_axis = is_random;
        jet_start(&j);
        sup_vec3 squares = v3_all(0);
        EACH_PARTICLE (j) {
            sup_vec3 axis = v3(p->orientation.x, p->orientation.y, p->orientation.z);
            squares = v3_add_scaled(squares, v3_multiply(axis, axis), 1.0F / 2000);
        }
        assert_v3_near(squares, is_random ? v3_all(1.0F / 3) : v3(0, 1, 0), 0.03);
        assert_fails(SUP_ERROR_INVALID_ARGUMENT, "instances", sup_emitter_read_vertices, j.world,
                     j.emitter, NULL, &blank()->out);
        jet_free(&j);
    }
}

TEST(a_sprite_faces_the_camera_and_shows_its_frame) {
    jet j = jet_make(NULL, 1);
    j.def.life = ONLY(1);
    j.def.rotation = ONLY(90);
    j.def.size = sup_over_life_between(2, 2);
    j.def.render.aspect = 3;
    j.def.render.frames.columns = 4;
    j.def.render.frames.rows = 2;
    jet_start(&j);
    jet_run(&j, 0.7);
    const drawing *d = draw(&j);
    assert_int_equal(j.particles->frame, 5);
    assert_near(area_of(d), 12, 1e-4);
    assert_v3_near(d->normals[0], v3(1, 0, 0), 1e-6);
    assert_v3_near(d->positions[1], v3(0, -1, 3), 1e-5); // the top left, a quarter turn on
    assert_memory_equal(d->uvs[1], ((float[]){0.25F, 0.5F}), sizeof *d->uvs);
    assert_memory_equal(d->uvs[2], ((float[]){0.5F, 1}), sizeof *d->uvs);
    assert_ok(sup_emitter_set, j.world, j.emitter, "render.flat", 1);
    assert_ok(sup_emitter_set, j.world, j.emitter, "render.frames.rate", 15);
    jet_update(&j, 0);
    assert_int_equal(j.particles->frame, 2);
    assert_v3_near(draw(&j)->positions[1], v3(-3, -1, 0), 1e-5);
    jet_free(&j);
}

TEST(each_form_has_its_counts_and_its_area) {
    const struct {
        sup_particle_form as;
        uint32_t vertices, indices;
        float area;
    } forms[] = {{SUP_AS_POINT, 300, 300, 0},
                 {SUP_AS_TRIANGLE, 900, 900, 300 * 0.003248F},
                 {SUP_AS_SPRITE, 1200, 1800, 3},
                 {SUP_AS_STREAK, 1200, 1800, 300 * 0.1F * (0.1F + 0.05F * (1 - 0.025F))},
                 {SUP_AS_RIBBON, 600, 1794, 0.1F * 299 / 300}};
    for (size_t i = 0; i < 2 * COUNT_OF(forms); i++) {
        jet j = jet_make(NULL, 0);
        j.def.rate = 300;
        j.def.speed = ONLY(1);
        j.def.life = ONLY(2);
        j.def.render.as = forms[i / 2].as;
        j.def.render.sort = i % 2 ? SUP_ORDER_DEPTH : SUP_ORDER_NONE;
        jet_start(&j);
        jet_run(&j, 1);
        drawing *d = draw(&j);
        assert_int_equal(d->out.vertex_count, forms[i / 2].vertices);
        assert_int_equal(d->out.index_count, forms[i / 2].indices);
        if (j.def.render.as != SUP_AS_POINT)
            assert_near(area_of(d) / forms[i / 2].area, 1, 0.005);
        d->out.index_capacity = 100;
        assert_ok(sup_particles_make_vertices, j.particles, j.count, &j.def.render, NULL, NULL,
                  &d->out);
        assert_between(d->out.index_count, 96, 100);
        jet_free(&j);
    }
}

TEST(a_ribbon_breaks_at_a_teleport_and_between_parents) {
    jet j = jet_make(NULL, 0), parents = jet_beside(&j, 3), trails = jet_beside(&j, 0);
    j.def.rate = 10;
    j.def.render.as = trails.def.render.as = SUP_AS_RIBBON;
    jet_start(&j);
    jet_start(&trails);
    parents.def.events = &(sup_particle_event){.spawn = {trails.emitter, .rate = 10}};
    parents.def.event_count = 1;
    parents.def.life = ONLY(3);
    jet_start(&parents);
    jet_run(&j, 1);
    sup_transform there = sup_transform_at(0, 1, 0);
    assert_ok(sup_emitter_teleport, j.world, j.emitter, &there);
    jet_run(&j, 1);
    assert_int_equal(draw(&j)->out.index_count, 6 * 2 * 9);
    assert_int_equal(draw(&trails)->out.index_count, 6 * 3 * 19);
    jet_free(&parents);
    jet_free(&trails);
    jet_free(&j);
}

TEST(a_sorted_read_is_farthest_first_in_any_layout) {
    jet j = jet_make(NULL, 1000);
    j.def.shape.kind = SUP_SHAPE_SPHERE;
    jet_start(&j);
    static sup_vec3 positions[1001];
    static uint32_t births[1001][3];
    sup_particle_buffers buffers = {
        sizeof buffers, 600, {&positions->x, 0}, .births = {*births, sizeof *births}};
    sup_particle_query query = from_the_side();
    query.order = SUP_ORDER_DEPTH;
    query.origin.y = 5;
    uint32_t count;
    assert_ok(sup_emitter_read, j.world, j.emitter, &query, &buffers, &count);
    assert_int_equal(count, 600);
    assert_near(v3_length(positions[600]), 0, 0);
    for (uint32_t i = 1; i < count; i++) {
        assert_above(positions[i].x, positions[i - 1].x - 1e-6);
        assert_v3_near(v3_add(positions[i], v3(0, 5, 0)), j.particles[births[i][0]].position, 1e-6);
    }
    query.states = 2;
    assert_ok(sup_emitter_read, j.world, j.emitter, &query, &buffers, &count);
    assert_int_equal(count, 0);
    jet_free(&j);
}

TEST(a_ribbon_breaks_at_a_pause_and_at_a_leap_between_steps) {
    jet j = jet_make(NULL, 0);
    j.def.rate = 600;
    j.def.life = ONLY(1);
    j.def.render.as = SUP_AS_RIBBON;
    jet_start(&j);
    for (int step = 0; step < 3; step++) {
        assert_ok(sup_emitter_set, j.world, j.emitter, "emitting", step != 1);
        jet_update(&j, STEP);
    }
    jet_move(&j, sup_transform_at(500, 0, 0));
    jet_update(&j, STEP / 2);
    assert_int_equal(draw(&j)->out.index_count, 6 * (9 + 9 + 4));
    jet_free(&j);
}

TEST(what_is_turned_by_its_launch_points_that_way_however_the_emitter_stands) {
    for (int i = 0; i < 6; i++) {
        jet j = jet_make(NULL, 20);
        j.def.transform.rotation = (sup_quat){0, 0, 0.6F, 0.8F};
        j.def.space = i % 2 ? SUP_SPACE_LOCAL : SUP_SPACE_WORLD;
        j.def.render.as = i / 2 == 1 ? SUP_AS_MESH : SUP_AS_SPRITE;
        j.def.render.flat = i / 2 == 2;
        j.def.planar = j.def.rotation_from_launch = true;
        j.def.spread = 360;
        j.def.speed = ONLY(1);
        jet_start(&j);
        EACH_PARTICLE (j) {
            float angle = p->rotation * (float)SUP_PI / 180;
            assert_v3_near(i < 2 ? v3(cosf(angle), sinf(angle), 0)
                                 : quat_rotate(p->orientation, v3(1, 0, 0)),
                           p->velocity, 1e-4);
        }
        jet_free(&j);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(size_spin_colour_and_alpha_run_over_life),
        cmocka_unit_test(tumbling_is_about_the_given_axis_or_any),
        cmocka_unit_test(a_sprite_faces_the_camera_and_shows_its_frame),
        cmocka_unit_test(each_form_has_its_counts_and_its_area),
        cmocka_unit_test(a_ribbon_breaks_at_a_teleport_and_between_parents),
        cmocka_unit_test(a_sorted_read_is_farthest_first_in_any_layout),
        cmocka_unit_test(a_ribbon_breaks_at_a_pause_and_at_a_leap_between_steps),
        cmocka_unit_test(what_is_turned_by_its_launch_points_that_way_however_the_emitter_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
