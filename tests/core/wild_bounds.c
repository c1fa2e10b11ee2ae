#include "wild_bounds.h"

#include "rig.h"
#include <float.h>

// A bounce doubles a speed, and a light thing between two heavy ones may bounce twice.
#define BOUNCES 4

#define EASING_SPEED 2   // m/s at which overlaps and gaps close
#define STRONGEST_GUST 4 // times the turbulence: all the waves at their crests
#define FULLEST 54       // times its volume at rest, to which pressure can swell a body

// Growth in one update that makes much of the least strain.
#define STRAINING_GROWTH 100

static double dv3_size(sup_dvec3 a) {
    return hypot(a.x, hypot(a.y, a.z));
}

static double smallest_part(sup_vec3 a) {
    return fminf(fabsf(a.x), fminf(fabsf(a.y), fabsf(a.z)));
}

static bool is_uneven(sup_vec3 scale) {
    return v3_largest(scale) != smallest_part(scale);
}

static sup_transform local_of(const wild_scene *s, int n) {
    sup_transform local;
    assert_ok(sup_node_get_transform, s->world, s->nodes[n], &local);
    return local;
}

static void take_nodes(wild_bounds *b, const wild_scene *s) {
    for (int n = 0; n < WILD_NODES; n++)
        b->locals[n] = local_of(s, n);
    double outer = v3_largest(b->locals[0].scale);
    b->scale = fmax(b->scale, fmax(outer * fmax(1, v3_largest(b->locals[1].scale)),
                                   v3_largest(b->locals[2].scale)));
    b->node_distance = fmax(b->node_distance, dv3_size(b->locals[0].position) +
                                                  outer * dv3_size(b->locals[1].position) +
                                                  dv3_size(b->locals[2].position));
}

static double collider_reach(const wild_bounds *b, const wild_scene *s) {
    double reach = 0;
    for (const wild_collider *c = s->colliders; c < s->colliders + WILD_COLLIDERS; c++)
        if (c->handle.id)
            reach =
                fmax(reach, c->is_on_node ? c->extent * b->scale + b->node_distance : c->extent);
    return reach;
}

static double mesh_reach(const wild_bounds *b, const wild_scene *s) {
    return b->node_distance + s->extent * b->scale;
}

void wild_bounds_start(wild_bounds *b, const wild_scene *s) {
    *b = (wild_bounds){.scale = 1, .substep = s->step};
    take_nodes(b, s);
    for (int n = 0; n < WILD_NODES; n++) // a clip may have replaced it at once
        b->scale = fmax(b->scale, v3_largest(s->set[n].scale));
}

void wild_bounds_jump(wild_bounds *b, const wild_scene *s) {
    bool has_jumped = false;
    for (int n = 0; n < WILD_NODES; n++) {
        sup_transform now = local_of(s, n), then = b->locals[n];
        has_jumped |= dv3_size(dv3_sub(now.position, then.position)) > 0 ||
                      v3_length(quat_turn_between(then.rotation, now.rotation)) > 1e-6F;
    }
    take_nodes(b, s);
    if (!has_jumped)
        return;
    if (s->has_skin) // a joint that goes alone drags its share of the skin
        b->swollen = fmax(b->swollen, 2 * mesh_reach(b, s) / s->update);
    b->bodies.distance += 2 * b->node_distance;
    b->particles.distance += 2 * b->node_distance;
}

typedef struct motion {
    double spin;    // rad/s
    double growth;  // the factor by which any length can have grown
    bool is_uneven; // so that it strains what has swung out of its pose
} motion;

// What rides on a node can gain each change of the node's velocity.
static motion follow_nodes(wild_bounds *b, const wild_scene *s) {
    motion m = {0, 1, false};
    double lever = b->farthest + mesh_reach(b, s) + collider_reach(b, s) + b->node_distance,
           dt = s->update;
    for (int n = 0; n < WILD_NODES; n++) {
        sup_transform now = local_of(s, n), then = b->locals[n];
        sup_vec3 travel = v3_scale(dv3_relative(now.position, then.position), (float)(1 / dt));
        sup_vec3 spin = v3_scale(quat_turn_between(then.rotation, now.rotation), (float)(1 / dt));
        spin = v3_length(spin) * dt > 1e-6 ? spin : v3_all(0);
        double rate = v3_length(spin), outer = n == 1 ? b->scale : 1;
        b->shaken += outer * v3_distance(travel, b->travel[n]) +
                     lever * (v3_distance(spin, b->spin[n]) + rate * rate * dt);
        b->travel[n] = travel;
        b->spin[n] = spin;
        m.spin += rate;
        sup_vec3 parent = b->locals[0].scale;
        if (n == 1 && rate > 0 && smallest_part(parent) > 0 && is_uneven(parent)) {
            m.growth *= 1 + rate * dt * (v3_largest(parent) / smallest_part(parent) - 1);
            m.is_uneven = true;
        }
        if (v3_equal(now.scale, then.scale))
            continue;
        double growth = 1;
        for (int axis = 0; axis < 3; axis++) {
            double from = (&then.scale.x)[axis], to = (&now.scale.x)[axis];
            growth = from != 0 ? fmax(growth, fabs(to / from)) : growth;
        }
        m.growth *= growth;
        m.is_uneven |= is_uneven(now.scale) || is_uneven(then.scale);
        b->swollen = fmax(b->swollen, 2 * (growth * lever) / dt);
        b->bodies.distance += 2 * b->node_distance; // a mirror swaps sides
        b->particles.distance += 2 * b->node_distance;
    }
    take_nodes(b, s);
    return m;
}

// Colliders push at the speed of their surfaces, and a float's rounding of those is motion too.
static double collider_speed(const wild_bounds *b, const wild_scene *s) {
    static const char *const shapes[] = {"plane", "sphere", "capsule", "box", "?", "?", "?"};
    double speed = 0, reach = collider_reach(b, s) + b->farthest;
    for (const wild_collider *c = s->colliders; c < s->colliders + WILD_COLLIDERS; c++) {
        if (!c->handle.id)
            continue;
        speed += EASING_SPEED + 4 * FLT_EPSILON * reach / b->substep;
        speed += c->is_on_node || s->has_skin ? b->swollen : 0;
        speed += drawn_is_keyed(&c->params, shapes[c->shape]) ? 2 * reach / s->step : 0;
    }
    return speed;
}

static double wind_speed(const wild_scene *s) {
    return drawn_most(&s->weather, "wind.velocity") +
           STRONGEST_GUST * drawn_most(&s->weather, "wind.turbulence");
}

static double field_strength(const wild_scene *s) {
    return s->has_field ? drawn_most(&s->field, "strength") : 0;
}

// Whether its springs are handed energy: by a rest shape that it is not in, or by keys that stiffen
// or lighten it while it is strained.
static bool is_wound(const wild_body *body) {
    static const char *const keyed[] = {"stretch", "shear",  "bend",    "shape",
                                        "volume",  "clones", "density", "mass"};
    const drawn *p = &body->params;
    bool is_keyed = false;
    for (size_t i = 0; i < COUNT_OF(keyed); i++)
        is_keyed |= drawn_is_keyed(p, keyed[i]);
    return is_keyed || body->is_strained || drawn_most(p, "rest_length") != 1 ||
           drawn_least(p, "rest_length") != 1;
}

// The pressure's work on the most volume that it can gain, as a speed.
static double inflation_speed(const wild_bounds *b, const wild_scene *s, const wild_body *body) {
    sup_soft_asset_info info = {.size = sizeof info};
    assert_ok(sup_soft_asset_get_info, body->asset, &info);
    if (info.closed_parts == 0 || body->mode != SUP_MODE_SOFT)
        return 0;
    const drawn *p = &body->params;
    double size = 2 * s->extent * b->scale, pressure = drawn_most(p, "pressure");
    double per_kg = size / 6 / drawn_least(p, "density");
    if (drawn_most(p, "mass") > 0)
        per_kg += size * size * size / fmax(drawn_least(p, "mass"), 1e-9);
    // Nothing crosses more than its swollen size in a substep.
    return fmin(sqrt(2 * FULLEST * pressure * per_kg), cbrt(FULLEST) * size / b->substep);
}

// Bodies touch and are tied, so each may take on the speed of any.
static void advance_bodies(wild_bounds *b, const wild_scene *s, motion m) {
    double own = 0, pull = 0, longest = 1, centrifugal = 0;
    bool is_early = b->time < s->update * (WILD_STEPS / 2.0 + 2), any_wound = false;
    for (const wild_body *body = s->bodies; body < s->bodies + WILD_BODIES; body++) {
        if (!body->handle.id)
            continue;
        const drawn *p = &body->params;
        own += drawn_most(p, "velocity") + inflation_speed(b, s, body) + EASING_SPEED;
        pull = fmax(pull, drawn_most(p, "gravity_scale") * drawn_most(&s->weather, "gravity"));
        longest = fmax(longest, drawn_most(p, "rest_length"));
        centrifugal = fmax(centrifugal, drawn_most(p, "inertia.centrifugal"));
        any_wound |= is_wound(body);
    }
    bool is_dragged = s->has_skin; // by growth
    bool is_reeled = false;        // by a connector whose keys stiffen it
    for (int i = 0; i < WILD_CONNECTORS; i++) {
        is_reeled |= s->connectors[i].id && drawn_is_keyed(&s->connector_params[i], "frequency");
        is_dragged |= s->connectors[i].id != 0;
        b->overlaps |= s->connectors[i].id && b->shaken > 0; // it may pull against a limit
    }
    // The stiffest spring gives up all its strain in a substep.
    if (is_reeled && is_early) // a connector's is the gap between its ends
        b->wound = fmax(b->wound, (b->farthest + fmax(b->farthest, mesh_reach(b, s))) / b->substep);
    if ((any_wound && is_early) || m.is_uneven || m.growth > (b->overlaps ? 1 : STRAINING_GROWTH))
        b->wound = fmax(b->wound, (b->span * m.growth + longest * mesh_reach(b, s)) / b->substep);
    // What is wedged between pins and colliders may be thrown its own length in a substep.
    if (b->overlaps)
        b->wound = fmax(b->wound, s->extent * b->scale / b->substep);
    b->flung += centrifugal * m.spin * m.spin * (b->farthest + mesh_reach(b, s)) * s->update;
    double rounding = FLT_EPSILON * (b->span + s->extent * b->scale) / b->substep;
    b->bodies.speed = BOUNCES * (own + (pull + field_strength(s)) * (b->time + s->step) +
                                 wind_speed(s) + b->shaken + b->flung + b->wound +
                                 collider_speed(b, s) + (is_dragged ? b->swollen : 0) + rounding);
    b->bodies.distance = fmax(b->bodies.distance * m.growth, BOUNCES * longest * mesh_reach(b, s)) +
                         b->bodies.speed * s->update;
}

static void advance_jiggle(wild_bounds *b, const wild_scene *s, motion m) {
    const drawn *p = &s->jiggle_params;
    double arm = mesh_reach(b, s) + drawn_most(p, "pivot") * s->extent * b->scale;
    double push = drawn_most(p, "gravity_scale") * drawn_most(&s->weather, "gravity") +
                  drawn_most(p, "inertia.centrifugal") * m.spin * m.spin * (arm + b->node_distance);
    b->jiggle.speed += push * s->update;
    double carried = b->shaken * arm / mesh_reach(b, s) + (s->has_skin ? b->swollen : 0);
    // The rounding of a place that is resized or turned.
    double rounding = 4 * FLT_EPSILON * arm;
    b->jiggle.distance =
        b->jiggle.distance * m.growth +
        BOUNCES * drawn_most(p, "mask") * ((b->jiggle.speed + carried) * s->update + rounding);
}

static void advance_particles(wild_bounds *b, const wild_scene *s, motion m) {
    static const char *const lengths[] = {"shape.center",     "shape.radius",  "shape.size",
                                          "shape.line.from",  "shape.line.to", "orbit.radius.start",
                                          "orbit.radius.end", "collide.radius"};
    static const char *const pushes[] = {"radial_acceleration", "orbit_acceleration",
                                         "tangential_acceleration"};
    double size = 0, launch = 0, push = 0, inherited = 1, gravity = 0, weight = 0, orbiting = 0;
    for (int e = 0; e < 3; e++) {
        const drawn *p = &s->emitter_params[e];
        if (!s->emitters[e % 2].id)
            continue;
        for (size_t i = 0; i < COUNT_OF(lengths); i++)
            size += drawn_most(p, lengths[i]);
        for (size_t i = 0; i < COUNT_OF(pushes); i++)
            push += drawn_most(p, pushes[i]);
        launch +=
            drawn_most(p, "speed") + 2 * STRONGEST_GUST * drawn_most(p, "turbulence.strength");
        inherited *= 1 + drawn_most(p, "inherit_velocity");
        gravity += drawn_most(p, "gravity") * b->scale + drawn_most(&s->weather, "gravity");
        weight = fmax(weight, drawn_most(p, "gravity_scale"));
        // What bounces or is spawned leaves at the speed of the orbit, and of its widening.
        if (drawn_most(p, "orbit.enabled") > 0)
            orbiting += size * (drawn_most(p, "orbit.speed") * SUP_PI / 180 + 2 / s->step);
    }
    b->swept = fmax(b->swept, m.spin * b->farthest_particle);
    double prewarm = WILD_STEPS * s->step;
    b->particles.speed =
        BOUNCES * inherited *
        ((launch + orbiting) * b->scale + wind_speed(s) + collider_speed(b, s) + b->shaken +
         b->swollen + b->swept +
         (push * b->scale + gravity * weight + field_strength(s)) * (b->time + prewarm));
    double start = BOUNCES * (size * b->scale + mesh_reach(b, s) + collider_reach(b, s));
    b->particles.distance =
        fmax(b->particles.distance * m.growth, start + b->particles.speed * prewarm) +
        b->particles.speed * s->update;
}

void wild_bounds_advance(wild_bounds *b, const wild_scene *s) {
    b->time += s->update;
    motion m = follow_nodes(b, s);
    advance_bodies(b, s, m);
    if (s->jiggle.id)
        advance_jiggle(b, s, m);
    if (s->emitters[1].id)
        advance_particles(b, s, m);
}
