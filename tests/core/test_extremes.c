// Random scenes with extreme parameters stay finite, and within what their causes can explain.
// `core_extremes FIRST LAST` plays those seeds.
#include "rig.h"
#include "wild_bounds.h"
#include <stdio.h>
#include <stdlib.h>

#ifndef SEEDS
#define SEEDS 48
#endif

// Vertices times substeps, after which a scene stops early. Contacts between faces count tenfold.
#define MOST_WORK 200000

// Times a limit: a scene that goes this far past it is played no further.
#define BLATANT 100

static uint64_t first_seed = 1, last_seed = SEEDS;

typedef struct play {
    wild_scene scene;
    wild_bounds bounds;
    uint32_t update, work;
    const char *fault; // the check that failed worst
    double value, limit, excess;
    uint32_t faulty_update;
    sup_vec3 points[WILD_POINTS], normals[WILD_POINTS];
} play;

static void check(play *p, const char *what, double value, double limit) {
    double excess = !isfinite(value) ? BLATANT : value > limit ? fmin(value / limit, BLATANT) : 0;
    if (excess <= p->excess)
        return;
    p->excess = excess;
    p->faulty_update = p->update;
    p->fault = what;
    p->value = value;
    p->limit = limit;
}

static double size_of(sup_vec3 a) {
    return sqrt((double)a.x * a.x + (double)a.y * a.y + (double)a.z * a.z);
}

// NaN if any is.
static double farthest_of(const sup_vec3 *points, uint32_t count, sup_vec3 from) {
    double farthest = 0;
    for (uint32_t v = 0; v < count && !isnan(farthest); v++) {
        double distance = size_of(v3_sub(points[v], from));
        farthest = distance <= farthest ? farthest : distance;
    }
    return farthest;
}

static double reach_of(const sup_vec3 *points, uint32_t count) {
    return farthest_of(points, count, v3_all(0));
}

static double error_of_norm(sup_quat q) {
    return fabs(hypot(size_of(v3(q.x, q.y, q.z)), q.w) - 1);
}

static void check_body(play *p, const wild_body *body) {
    sup_world *world = p->scene.world;
    wild_bounds *b = &p->bounds;
    sup_soft_body_stats stats = {.size = sizeof stats};
    assert_ok(sup_soft_body_get_stats, world, body->handle, &stats);
    assert_ok(sup_soft_body_read, world, body->handle, (sup_buffer){&p->points->x, 0},
              (sup_buffer){&p->normals->x, 0});
    double reach = reach_of(p->points, body->vertex_count);
    check(p, "a body's overflows", stats.overflows, 0);
    check(p, "a body's speed", stats.mass > 0 ? sqrt(2.0 * stats.kinetic_energy / stats.mass) : 0,
          b->bodies.speed);
    check(p, "a body's distance", reach, b->bodies.distance);
    check(p, "a body's normal", reach_of(p->normals, body->vertex_count), 1.001);
    check(p, "a body's measures",
          (double)stats.stiffness_reached + stats.max_stretch + stats.volume_ratio +
              stats.penetration,
          INFINITY);
    b->farthest = fmax(b->farthest, reach);
    b->span = fmax(b->span, 2 * farthest_of(p->points, body->vertex_count, p->points[0]));
    if (body->mode == SUP_MODE_SOFT)
        return;
    sup_transform pieces[6];
    assert_ok(sup_soft_body_read_transforms, world, body->handle, pieces);
    for (uint32_t i = 0; i < (body->mode == SUP_MODE_RIGID ? 1 : body->vertex_count); i++)
        check(p, "the error of a piece's quaternion", error_of_norm(pieces[i].rotation), 1e-4);
}

static void check_chain(play *p, const wild_chain *chain) {
    sup_quat rotations[WILD_JOINTS];
    sup_matrix matrices[WILD_JOINTS];
    assert_ok(sup_chain_read, p->scene.world, chain->handle, (sup_buffer){&rotations->x, 0});
    assert_ok(sup_chain_read_matrices, p->scene.world, chain->handle, matrices);
    for (int j = 0; j < WILD_JOINTS; j++) {
        check(p, "the error of a joint's quaternion", error_of_norm(rotations[j]), 1e-4);
        check(p, "a joint's distance", size_of(dv3_round(matrices[j].origin)),
              1.001 * (p->bounds.node_distance + p->bounds.scale * chain->length));
    }
}

static void check_jiggle(play *p) {
    const wild_scene *s = &p->scene;
    assert_ok(sup_jiggle_read_offsets, s->world, s->jiggle, (sup_buffer){&p->points->x, 0});
    check(p, "a jiggle's offset", reach_of(p->points, s->jiggle_vertices),
          p->bounds.jiggle.distance);
    if (!s->jiggle_has_faces)
        return;
    assert_ok(sup_jiggle_read, s->world, s->jiggle, (sup_buffer){&p->points->x, 0},
              (sup_buffer){&p->normals->x, 0});
    check(p, "a jiggle's distance", reach_of(p->points, s->jiggle_vertices), INFINITY);
    check(p, "a jiggle's normal", reach_of(p->normals, s->jiggle_vertices), 1.001);
}

static void check_deformer(play *p) {
    const wild_scene *s = &p->scene;
    assert_ok(sup_deformer_read, s->world, s->deformer, (sup_buffer){&p->points->x, 0},
              (sup_buffer){&p->normals->x, 0}, (sup_buffer){0});
    // A blend of dual quaternions swings out on an arc.
    check(p, "a deformer's distance", reach_of(p->points, s->deformer_vertices),
          4 * p->bounds.node_distance + 1.001 * p->bounds.scale * s->extent);
    check(p, "a deformer's normal", reach_of(p->normals, s->deformer_vertices), 1.001);
}

static void check_emitter(play *p, sup_emitter emitter) {
    sup_particle particles[256];
    sup_particle_buffers buffers = sup_particle_buffers_of(particles, COUNT_OF(particles));
    uint32_t count;
    assert_ok(sup_emitter_read, p->scene.world, emitter, NULL, &buffers, &count);
    for (const sup_particle *each = particles; each < particles + count; each++) {
        check(p, "a particle's distance", size_of(each->position), p->bounds.particles.distance);
        p->bounds.farthest_particle = fmax(p->bounds.farthest_particle, size_of(each->position));
        check(p, "a particle's speed or looks",
              size_of(each->velocity) + each->size + each->rotation + each->age + each->color[0] +
                  each->color[3],
              INFINITY);
        check(p, "the error of a particle's quaternion", error_of_norm(each->orientation), 1e-3);
    }
}

static void measure_bodies(play *p) {
    uint32_t most = 1;
    for (const wild_body *body = p->scene.bodies; body < p->scene.bodies + WILD_BODIES; body++) {
        sup_soft_body_stats stats = {.size = sizeof stats};
        if (sup_soft_body_get_stats(p->scene.world, body->handle, &stats, NULL) != SUP_OK)
            continue;
        p->bounds.overlaps |=
            stats.penetration > fminf(stats.thickness, 0.01F) || stats.crossings > 0;
        p->bounds.overlaps |= stats.thickness > 0.1F; // a surface's penetration leaves that out
        most = max_u(most, stats.substeps);
        bool meets_faces =
            body > p->scene.bodies || drawn_most(&body->params, "self_collision") > 0;
        p->work += stats.substeps * max_u(stats.vertices, 16) * (meets_faces ? 10 : 1);
    }
    p->bounds.substep = fmin(p->bounds.substep, p->scene.step / most);
}

static void check_all(play *p) {
    const wild_scene *s = &p->scene;
    for (int i = 0; i < WILD_BODIES; i++)
        if (s->bodies[i].handle.id)
            check_body(p, &s->bodies[i]);
    for (int i = 0; i < 2; i++) {
        if (s->chains[i].handle.id)
            check_chain(p, &s->chains[i]);
        if (s->emitters[i].id)
            check_emitter(p, s->emitters[i]);
    }
    if (s->jiggle.id)
        check_jiggle(p);
    if (s->deformer.id)
        check_deformer(p);
}

// Leaves the handles of a scene that is gone, to tell what it had.
static void play_scene(play *p, whims *w) {
    wild_scene *s = &p->scene;
    wild_scene_make(s, w);
    wild_bounds_start(&p->bounds, s);
    p->fault = NULL;
    p->excess = 0;
    for (p->update = p->work = 0;
         p->excess < BLATANT && p->update < WILD_STEPS && p->work < MOST_WORK;) {
        wild_stage_act(s, ++p->update);
        wild_bounds_jump(&p->bounds, s);
        assert_ok(sup_world_step, s->world, s->update);
        measure_bodies(p);
        wild_bounds_advance(&p->bounds, s);
        check_all(p);
    }
    wild_scene_free(s);
}

// Drops each choice that the fault does not need, and prints the rest.
static void report(play *p, whims *w) {
    const char *fault = p->fault;
    double excess = sqrt(p->excess);
    for (uint32_t before = UINT32_MAX; before != w->dropped_count;) {
        uint64_t taken[MOST_WHIMS];
        uint32_t count = w->taken_count;
        memcpy(taken, w->taken, sizeof taken);
        before = w->dropped_count;
        for (uint32_t i = 0; i < count; i++) {
            bool is_taken = false;
            for (uint32_t k = 0; k < w->taken_count; k++)
                is_taken |= w->taken[k] == taken[i];
            if (!is_taken)
                continue;
            w->dropped[w->dropped_count++] = taken[i];
            play_scene(p, w);
            if (p->fault == fault && p->excess >= excess)
                continue;
            w->dropped_count--;
            wild_scene_make(&p->scene, w);
            wild_scene_free(&p->scene);
        }
    }
    play_scene(p, w);
    printf("Seed %llu: in update %u %s is %g, past %g. The least scene that does so:%s\n",
           (unsigned long long)w->seed, p->faulty_update, p->fault, p->value, p->limit, w->text);
    fflush(stdout);
}

static uint32_t kinds_in(const wild_scene *s) {
    const uint64_t handles[] = {s->connectors[0].id,    s->chains[0].handle.id, s->jiggle.id,
                                s->chains[1].handle.id, s->deformer.id,         s->emitters[0].id};
    uint32_t kinds = 0;
    for (size_t i = 0; i < COUNT_OF(handles); i++)
        kinds |= (uint32_t)(handles[i] != 0) << i;
    for (int i = 0; i < WILD_BODIES; i++)
        kinds |= (uint32_t)(s->bodies[i].handle.id != 0) << (6 + s->bodies[i].mode);
    for (int i = 0; i < WILD_COLLIDERS; i++)
        kinds |= (uint32_t)(s->colliders[i].handle.id != 0) << (9 + s->colliders[i].shape);
    return kinds;
}

// Adds what the scene had to `kinds`.
static bool passes(uint64_t seed, uint32_t *kinds) {
    static play p;
    static whims w;
    w.seed = seed;
    w.dropped_count = 0;
    play_scene(&p, &w);
    *kinds |= kinds_in(&p.scene);
    if (!p.fault)
        return true;
    report(&p, &w);
    return false;
}

TEST(random_scenes_stay_finite_and_bounded) {
    uint32_t failures = 0, kinds = 0;
    for (uint64_t seed = first_seed; seed <= last_seed; seed++)
        failures += !passes(seed, &kinds);
    assert_int_equal(failures, 0);
    if (last_seed - first_seed + 1 >= SEEDS) // every kind of object was made, and not refused
        assert_int_equal(kinds, 0xFFFF);
}

TEST(so_do_the_hardest_that_are_known) {
    static const uint64_t seeds[] = {
        190,     // a shear limit in a gale
        429,     // bounces against tethers
        2575,    // a clip that replaces a node's scale
        3290,    // edges of no length that yield
        3789,    // a piece that is read just after a huge blow
        3834,    // a stiff cloth that is hooked on a heightfield
        2913,    // pinned bodies, deep in a thickness far wider than they are
        7893,    // a jiggle whose root is flattened and mirrored
        8916,    // a connector that pulls past skin.max_distance
        9001,    // pieces whose touches contradict each other
        9350,    // a stretched connector that keys stiffen
        14796,   // a thick piece that its pin pulls against a cloth
#if SEEDS > 1000 // it is slow
        12993,   // a thick piece that is spun between its hinge and a floor
#endif
    };
    for (size_t i = 0; i < COUNT_OF(seeds); i++)
        assert_true(passes(seeds[i], &(uint32_t){0}));
}

int main(int count, char **words) {
    if (count > 1) {
        first_seed = strtoull(words[1], NULL, 10);
        last_seed = strtoull(words[count - 1], NULL, 10);
        cmocka_set_test_filter("random_*");
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_stay_finite_and_bounded),
        cmocka_unit_test(so_do_the_hardest_that_are_known),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
