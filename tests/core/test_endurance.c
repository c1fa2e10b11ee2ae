// A long run neither drifts nor grows.
#include "parade.h"
#include "tassel.h"
#include "world/world.h"

#ifndef SECONDS
#define SECONDS 60
#endif

// A spell is a whole number of each loop, and about two laps of the path.
enum { STEPS = 60 * SECONDS, SPELL = 1440, MONTH = 30 * 24 * 3600 * 60 };

// Root mean squares over a spell, and the worst that was seen in it.
typedef struct spell {
    double speeds[PARADE_BODIES], stretches[PARADE_BODIES], volume;
    double swings[2], offset, bend;
    double eddy_speed, eddy_jerk; // of the smoke: its travel in a step, and the change of that
    double worst_bone, worst_norm, worst_pace;
} spell;

static void add_square(double *sum, double value) {
    *sum += value * value / SPELL;
}

static void note_worst(double *worst, double error) {
    *worst = fabs(error) <= *worst ? *worst : fabs(error);
}

static double norm_of(sup_quat q) {
    return hypotf(v3_length(v3(q.x, q.y, q.z)), q.w);
}

static sup_transform local_of(const parade *p, sup_node node) {
    sup_transform local;
    assert_ok(sup_node_get_transform, p->world, node, &local);
    return local;
}

// Against the first turn of each loop, worked out from the keys.
static void assert_in_phase(const parade *p) {
    uint64_t step = sup_world_step_count(p->world);
    assert_true(sup_world_time(p->world) == (double)step / 60);
    assert_near(local_of(p, p->lamp).position.y, step % CLIP_STEPS < 18 ? 0 : 0.05, 1e-8);
    double t = (double)(step % CLIP_STEPS) / 60;
    t = t < 0.3 ? t / 0.3 : (0.8 - t) / 0.5;
    float eased = (float)(t * t * (3 - 2 * t));
    sup_quat turn = sup_quat_from_euler(v3(8 * eased, 20 * eased - 10, 0));
    assert_below(v3_length(quat_turn_between(turn, local_of(p, p->hip).rotation)), 1e-6);
    sup_collider_def belly = sup_collider_def_default();
    assert_ok(sup_collider_get_def, p->world, p->belly, &belly);
    t = (double)(step % KEY_STEPS) / 60;
    assert_near(belly.sphere.radius, 0.1 + 0.1 * fmin(t / 0.5, (1.2 - t) / 0.7), 1e-7);
}

static void watch_bodies(const parade *p, spell *s) {
    for (int i = 0; i < PARADE_BODIES; i++) {
        sup_soft_body_stats stats = rig_stats(&p->bodies[i]);
        assert_int_equal(stats.overflows, 0);
        add_square(&s->speeds[i], rig_speed(&p->bodies[i]));
        add_square(&s->stretches[i], stats.mean_stretch);
        if (i == BALL)
            add_square(&s->volume, stats.volume_ratio);
        sup_transform pieces[3];
        if (i < CRATE)
            continue;
        assert_ok(sup_soft_body_read_transforms, p->world, p->bodies[i].body, pieces);
        note_worst(&s->worst_norm, norm_of(pieces[i == BEADS ? 2 : 0].rotation) - 1);
    }
}

static void watch_chain(const parade *p, int index, spell *s) {
    sup_quat rotations[PARADE_JOINTS];
    sup_matrix joints[PARADE_JOINTS];
    assert_ok(sup_chain_read, p->world, p->chains[index], (sup_buffer){&rotations->x, 0});
    assert_ok(sup_chain_read_matrices, p->world, p->chains[index], joints);
    add_square(&s->swings[index], v3_length(v3(rotations->x, rotations->y, rotations->z)));
    for (int j = 1; j < PARADE_JOINTS; j++) {
        note_worst(&s->worst_norm, norm_of(rotations[j - 1]) - 1);
        note_worst(&s->worst_bone,
                   v3_length(dv3_relative(joints[j].origin, joints[j - 1].origin)) - PARADE_BONE);
    }
}

static void watch_deformations(const parade *p, spell *s) {
    sup_jiggle_stats stats = {.size = sizeof stats};
    assert_ok(sup_jiggle_get_stats, p->world, p->jiggle, &stats);
    add_square(&s->offset, stats.mean_offset);
    sup_vec3 points[PARADE_VERTICES];
    assert_ok(sup_deformer_read, p->world, p->deformer, (sup_buffer){&points->x, 0},
              (sup_buffer){0}, (sup_buffer){0});
    add_square(&s->bend, v3_distance(points[2], points[6]));
}

// Each particle's last two places, by its birth.
typedef struct trails {
    sup_vec3 places[64][2];
} trails;

static void watch_smoke(const parade *p, trails *last, spell *s) {
    sup_particle particles[64];
    sup_particle_buffers buffers = sup_particle_buffers_of(particles, COUNT_OF(particles));
    uint32_t count;
    assert_ok(sup_emitter_read, p->world, p->smoke, NULL, &buffers, &count);
    for (const sup_particle *each = particles; each < particles + count; each++) {
        sup_vec3 *places = last->places[each->birth % COUNT_OF(last->places)];
        sup_vec3 travel = v3_sub(each->position, places[1]);
        if (each->age > 3 * STEP) {
            add_square(&s->eddy_speed, v3_length(travel));
            add_square(&s->eddy_jerk, v3_distance(travel, v3_sub(places[1], places[0])));
        }
        places[0] = places[1];
        places[1] = each->position;
    }
}

static spell watch_spell(const parade *p) {
    spell s = {0};
    trails last;
    watch_smoke(p, memset(&last, 0, sizeof last), &(spell){0});
    for (int step = 0; step < SPELL; step++) {
        sup_dvec3 before = local_of(p, p->walker).position;
        assert_ok(sup_world_step, p->world, STEP);
        assert_in_phase(p);
        sup_vec3 pace = dv3_relative(local_of(p, p->walker).position, before);
        note_worst(&s.worst_pace, v3_length(pace) / (PARADE_SPEED * STEP) - 1);
        watch_bodies(p, &s);
        watch_chain(p, 0, &s);
        watch_chain(p, 1, &s);
        watch_deformations(p, &s);
        watch_smoke(p, &last, step > 0 ? &s : &(spell){0});
    }
    return s;
}

static void run_steps(sup_world *world, int steps) {
    for (int step = 0; step < steps; step++)
        assert_ok(sup_world_step, world, STEP);
}

#define assert_as_before(field, share) assert_near(sqrt(late->field / early->field), 1, share)

// Gusts make no two spells alike.
static void assert_alike(const spell *early, const spell *late) {
    for (int i = 0; i < PARADE_BODIES; i++) {
        assert_as_before(speeds[i], 0.25);
        assert_below(sqrt(late->stretches[i]), 1.25 * sqrt(early->stretches[i]) + 1e-6);
    }
    assert_as_before(volume, 0.01);
    assert_as_before(swings[0], 0.25);
    assert_as_before(swings[1], 0.25);
    assert_as_before(offset, 0.15);
    assert_as_before(bend, 1e-5);
    assert_as_before(eddy_speed, 0.15);
    assert_as_before(eddy_jerk, 0.15);
    assert_below(late->worst_bone, 1e-6);
    assert_below(late->worst_norm, 1e-6);
    assert_below(late->worst_pace, 1e-3); // a chord is shorter than its arc
}

static void assert_births(const parade *p, int steps) {
    sup_emitter_stats smoke = {.size = sizeof smoke}, sparks = smoke;
    assert_ok(sup_emitter_get_stats, p->world, p->smoke, &smoke);
    assert_ok(sup_emitter_get_stats, p->world, p->sparks, &sparks);
    assert_int_equal(smoke.born, PARADE_RATE * steps / 60);
    assert_int_equal(sparks.born, smoke.born - smoke.alive);
    assert_near(smoke.alive, PARADE_RATE * 0.5, 1);
    assert_int_equal(smoke.dropped + sparks.dropped, 0);
}

// With no weight, wind or motion, it goes back to the lengths and the volume of its meshes.
static void assert_unstrained_at_rest(parade *p) {
    assert_ok(sup_clip_destroy, p->world, p->clip);
    assert_ok(sup_node_set_path, p->world, p->walker, NULL);
    assert_ok(sup_collider_destroy, p->world, p->belly);
    rig_set(&p->bodies[BALL], "pressure", 0);
    for (int i = 0; i < PARADE_BODIES; i++) {
        rig_set(&p->bodies[i], "gravity_scale", 0);
        rig_set(&p->bodies[i], "drag", 10);
    }
    assert_ok(sup_world_bind, p->world, &(sup_binding){.param = "wind.velocity"});
    assert_ok(sup_world_bind, p->world, &(sup_binding){.param = "wind.turbulence"});
    run_steps(p->world, 300);
    for (int i = 0; i < PARADE_BODIES; i++)
        assert_below(rig_stats(&p->bodies[i]).max_stretch, 1e-4);
    assert_near(rig_stats(&p->bodies[BALL]).volume_ratio, 1, 1e-4);
    rig_read(&p->bodies[ROPE]);
    for (int v = 0; v < 5; v++)
        assert_near(v3_distance(p->bodies[ROPE].points[v], p->bodies[ROPE].points[v + 1]), 0.1,
                    1e-5);
}

TEST(every_kind_of_object_ends_as_it_began_and_allocates_nothing) {
    static parade p;
    parade_start(&p, 0);
    const ledger book = p.book;
    run_steps(p.world, 300);
    spell early = watch_spell(&p);
    run_steps(p.world, STEPS - 300 - 2 * SPELL);
    spell late = watch_spell(&p);
    assert_int_equal(sup_world_step_count(p.world), STEPS);
    assert_alike(&early, &late);
    assert_births(&p, STEPS);
    assert_int_equal(p.book.calls, book.calls);
    assert_int_equal(p.book.held, book.held);
    assert_unstrained_at_rest(&p);
    parade_free(&p);
}

// The later run crosses step 2^32, after more than two years.
TEST(so_it_is_in_a_world_that_is_a_month_old_or_years) {
    static parade p;
    const uint64_t first_steps[] = {0, MONTH, (1ULL << 32) / SPELL * SPELL - SPELL / 2};
    spell spells[COUNT_OF(first_steps)];
    for (size_t i = 0; i < COUNT_OF(first_steps); i++) {
        parade_start(&p, first_steps[i]);
        run_steps(p.world, 300);
        spells[i] = watch_spell(&p);
        assert_alike(&spells[0], &spells[i]);
        assert_births(&p, 300 + SPELL);
        parade_free(&p);
    }
}

static sup_scene *scene_of(const sup_collider_def *collider) {
    sup_scene_writer *writer;
    sup_scene *scene;
    const void *bytes;
    size_t size;
    sup_world_def world = sup_world_def_default();
    sup_scene_object object = {.size = sizeof object,
                               SUP_OBJECT_COLLIDER,
                               "ball",
                               SUP_NO_INDEX,
                               SUP_NO_INDEX,
                               SUP_NO_INDEX};
    sup_scene_view view = {.size = sizeof view, .duration = 1, .fps = 60, .follow = SUP_NO_INDEX};
    assert_ok(sup_scene_writer_create, NULL, &writer);
    assert_ok(sup_scene_writer_add, writer, SUP_RECORD_WORLD, &world, 0);
    assert_ok(sup_scene_writer_add, writer, SUP_RECORD_COLLIDER, collider, 1);
    assert_ok(sup_scene_writer_add, writer, SUP_RECORD_SCENE_OBJECT, &object, 1);
    assert_ok(sup_scene_writer_add, writer, SUP_RECORD_SCENE_VIEW, &view, 0);
    assert_ok(sup_scene_writer_finish, writer, &bytes, &size);
    assert_ok(sup_scene_load, bytes, size, NULL, &scene);
    sup_scene_writer_destroy(writer);
    return scene;
}

TEST(a_scene_that_starts_after_a_month_keeps_its_looping_keys) {
    sup_collider_def ball = sup_collider_def_default();
    ball.shape = SUP_COLLIDER_SPHERE;
    ball.bindings = &(sup_binding){"sphere.radius", .to.keys = {3, (float[]){0, 0.1F, 0.3F},
                                                                (float[]){1, 2, 1}, .loop = true}};
    ball.binding_count = 1;
    sup_scene *scene = scene_of(&ball);
    sup_world *world;
    assert_ok(sup_world_create, NULL, &world);
    world->step_count = MONTH + 7;
    sup_scene_instance_def def = sup_scene_instance_def_default();
    sup_scene_instance instance;
    sup_object_handles handles = {.size = sizeof handles};
    def.scene = scene;
    assert_ok(sup_scene_instance_create, world, &def, &instance);
    assert_ok(sup_scene_instance_get_object, world, instance, 0, &handles);
    for (int step = 0; step < 100; step++) {
        double t = step % 18 / 60.0;
        assert_ok(sup_collider_get_def, world, handles.collider, &ball);
        assert_near(ball.sphere.radius, 1 + fmin(t / 0.1, (0.3 - t) / 0.2), 1e-5);
        run_steps(world, 1);
    }
    sup_world_destroy(world);
    sup_scene_destroy(scene);
}

static rig loose_body(int kind) {
    rig r = kind == 0   ? rig_make(grid_mesh(4, 4, 0.5F, 0.5F), SUP_MATERIAL_COTTON)
            : kind == 1 ? rig_make(cube_mesh(0.3F), SUP_MATERIAL_JELLY)
            : kind == 2 ? rig_make(line_mesh(6, v3(0, 0, 0.5F)), SUP_MATERIAL_ROPE)
            : kind == 3 ? rig_make_rigid(cube_mesh(0.3F))
                        : rig_make_clones(line_mesh(2, v3(0, 0, 0.4F)), 0.2F, 0);
    r.def.stretch.stiffness = kind == 4 ? 200 : r.def.stretch.stiffness;
    r.def.can_sleep = false;
    r.def.substeps = 4;
    return r;
}

TEST(what_rests_on_a_slope_does_not_creep_even_awake) {
    for (int kind = 0; kind < 5; kind++) {
        rig r = loose_body(kind);
        rig_add_floor(&r, 0.8F);
        rig_set_gravity(&r, 1, -9.76F, 0);
        r.def.transform.position.y = 0.16;
        rig_start(&r);
        rig_run(&r, 10);
        sup_dvec3 settled = rig_stats(&r).center;
        run_steps(r.world, STEPS);
        assert_below(v3_length(dv3_relative(rig_stats(&r).center, settled)), 1e-4);
        rig_free(&r);
    }
}

TEST(what_flies_free_keeps_its_momentum_and_gains_no_energy) {
    for (int kind = 0; kind < 5; kind++) {
        rig r = loose_body(kind);
        rig_in_vacuum(&r);
        rig_set_gravity(&r, 0, 0, 0);
        r.def.velocity = v3(3, 1, -2);
        rig_start(&r);
        sup_vec3 blow = v3_scale(v3(0.1F, 0.3F, 0.05F), rig_stats(&r).mass);
        assert_ok(sup_soft_body_apply_impulse_at_vertex, r.world, r.body, 0, blow);
        rig_run(&r, 1);
        sup_soft_body_stats first = rig_stats(&r);
        run_steps(r.world, STEPS);
        sup_soft_body_stats last = rig_stats(&r);
        sup_vec3 travel = dv3_relative(last.center, first.center);
        assert_v3_near(last.velocity, first.velocity, 2e-4 * v3_length(first.velocity));
        assert_v3_near(v3_scale(travel, 1.0F / SECONDS), first.velocity,
                       2e-4 * v3_length(first.velocity));
        assert_below(last.kinetic_energy, 1.0001 * first.kinetic_energy);
        rig_free(&r);
    }
}

TEST(a_chain_without_damping_swings_no_higher) {
    tassel *t = tassel_of_five();
    tassel_loosen(t);
    tassel_set_gravity(t, v3(3, -9, 0));
    tassel_start(t);
    run_steps(t->world, STEPS);
    for (int step = 0; step < 300; step++) {
        tassel_update(t, STEP);
        // A tip has half the mass of each bone that it joins.
        double energy = 0;
        for (uint32_t i = 0; i < t->bone_count; i++)
            energy -= v3_dot(v3_sub(t->tips[i], t->first_tips[i]), v3(3, -9, 0)) *
                      (i + 1 < t->bone_count ? 1 : 0.5);
        assert_below(energy, 0.01); // of a fall of 0.6
    }
    tassel_free(t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_object_ends_as_it_began_and_allocates_nothing),
        cmocka_unit_test(so_it_is_in_a_world_that_is_a_month_old_or_years),
        cmocka_unit_test(a_scene_that_starts_after_a_month_keeps_its_looping_keys),
        cmocka_unit_test(what_rests_on_a_slope_does_not_creep_even_awake),
        cmocka_unit_test(what_flies_free_keeps_its_momentum_and_gains_no_energy),
        cmocka_unit_test(a_chain_without_damping_swings_no_higher),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
