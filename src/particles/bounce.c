#include "particles/bounce.h"

#include "collide/choice.h"

// m that a particle keeps from triangles, so that rounding never puts it behind one.
#define TRIANGLE_SKIN 2.5e-4F
#define CLOSE_ENOUGH 1e-5F // m

enum { MOST_OBSTACLES = 24, MOST_BOUNCES = 4, NEWTON_STEPS = 12 };

// A collider over the hop. A path is swept against its end, from a start that has gone with it.
typedef struct obstacle {
    const sup_live_collider *collider;
    const sup_placement *from, *to;
    bool moves;
    bool is_resized; // at once, with no sweep
    float deforming; // m
    sup_picks near;
} obstacle;

typedef struct obstacles {
    const sup_hopping *hopping;
    sup_region region;
    obstacle each[MOST_OBSTACLES];
    uint32_t count;
    bool has_more;
} obstacles;

// What is left of a particle's hop.
typedef struct path {
    sup_vec3 start, end, velocity, acceleration; // the velocity is at the end
    float span, radius;
} path;

typedef struct impact {
    float share; // of the path
    sup_vec3 place, normal;
} impact;

static bool wants_region(void *user, const sup_region *bounds) {
    return regions_meet(&((const obstacles *)user)->region, bounds);
}

static void add_obstacle(void *user, uint32_t leaf) {
    obstacles *found = user;
    const sup_particle_world *world = found->hopping->world;
    const sup_emitter_def *def = &found->hopping->emitter->own.def;
    const sup_live_collider *collider = world->broad->nodes[leaf].collider;
    sup_choice choice = {def->layer, def->collides_with, def->collider_count, def->colliders};
    if (!sup_choice_meets(&choice, collider) || matrix_hides(&collider->after.matrix))
        return;
    found->has_more |= found->count == MOST_OBSTACLES;
    if (found->has_more)
        return;
    const sup_placement *from =
        world->span == SUP_OVER_THE_STEP ? &collider->before : &collider->after;
    const sup_placement *to = world->span == SUP_TO_THE_CLOCK ? &collider->shown : &collider->after;
    bool moves = v3_largest(dv3_relative(from->center, to->center)) > 0 ||
                 !matrices_equal(&from->matrix, &to->matrix);
    obstacle *o = &found->each[found->count++];
    *o = (obstacle){collider, from, to, .moves = moves};
    if (world->span == SUP_OVER_THE_STEP) {
        o->is_resized = collider->mount->scale_jumped;
        o->deforming = collider_deforming(collider);
    }
}

static void find_obstacles(obstacles *found, sup_vec3 low, sup_vec3 high, float radius) {
    sup_dvec3 origin = found->hopping->origin;
    found->region = region_grown((sup_region){dv3_offset(origin, low), dv3_offset(origin, high)},
                                 radius + TRIANGLE_SKIN);
    found->count = 0;
    found->has_more = false;
    sup_broad_search(found->hopping->world->broad, wants_region, add_obstacle, found);
}

// m that the obstacle carries a point by in the whole hop.
static sup_vec3 carry_of(const obstacle *o, sup_dvec3 origin, sup_vec3 point) {
    if (!o->moves)
        return v3(0, 0, 0);
    sup_vec3 arm = v3_sub(point, dv3_relative(o->from->center, origin));
    sup_matrix back; // triangles cannot push out what they have passed, so their scale counts too
    sup_vec3 turned =
        !collider_is_convex(o->collider) && sup_matrix_invert(&o->from->matrix, &back)
            ? matrix_direction(&o->to->matrix, matrix_direction(&back, arm))
            : quat_rotate(o->to->rotation, quat_rotate(quat_conjugate(o->from->rotation), arm));
    return v3_add(dv3_relative(o->to->center, o->from->center), v3_sub(turned, arm));
}

static sup_mesh_motion triangles_of(const obstacle *o) {
    sup_mesh_motion mesh = sup_collider_mesh(o->collider);
    mesh.matrices[0] = mesh.matrices[1] = o->to->matrix;
    return mesh;
}

// m that a change of shape moves the part that is nearest to a point, at one `end` of the hop.
static sup_vec3 flex_of(const obstacle *o, sup_dvec3 origin, sup_vec3 point, int end, float reach) {
    sup_vec3 move = v3(0, 0, 0);
    if (o->deforming == 0)
        return move;
    sup_mesh_motion mesh = triangles_of(o), then = mesh;
    then.points[1] = mesh.points[end];
    then.facing = 0;
    sup_mesh_spot spot;
    if (!sup_mesh_nearest(&then, dv3_offset(origin, point), reach + o->deforming + TRIANGLE_SKIN,
                          &spot))
        return move;
    for (int k = 0; k < 3; k++)
        move = v3_add_scaled(
            move, v3_sub(mesh.points[1][spot.corners[k]], mesh.points[0][spot.corners[k]]),
            spot.weights[k]);
    return matrix_direction(&o->to->matrix, move);
}

static sup_vec3 carried_start(const obstacle *o, const sup_hopping *hopping, const path *p) {
    sup_vec3 start = v3_add(p->start, carry_of(o, hopping->origin, p->start));
    start = v3_add(start,
                   flex_of(o, hopping->origin, start, 0, p->radius + v3_distance(start, p->end)));
    return v3_lerp(p->start, start, min_f(p->span / hopping->hop.seconds, 1));
}

static float distance_to(const obstacle *o, sup_dvec3 origin, sup_vec3 point, sup_vec3 *normal) {
    if (o->collider->def.shape != SUP_COLLIDER_SPHERE || o->to->inside)
        return sup_collider_distance(o->collider, o->to, origin, point, normal);
    sup_vec3 out = v3_sub(point, dv3_relative(o->to->center, origin));
    *normal = v3_normalize_or(out, v3(0, 1, 0));
    return v3_length(out) - o->to->radius;
}

// For a path that ends `gap` from a surface, which is taken for flat.
static bool meets_flat(const path *p, float gap, sup_vec3 normal, impact *hit) {
    if (!(gap < 0))
        return false;
    float first_gap = gap + v3_dot(normal, v3_sub(p->start, p->end));
    float share = first_gap > 0 ? first_gap / (first_gap - gap) : 0;
    *hit = (impact){share,
                    v3_add_scaled(v3_lerp(p->start, p->end, share), normal, -min_f(first_gap, 0)),
                    normal};
    return true;
}

// The distance to a convex shape is convex along a line, so Newton's method never steps past it.
static bool meets_convex(const obstacle *o, sup_dvec3 origin, const path *p, impact *hit) {
    sup_vec3 way = v3_sub(p->end, p->start), normal;
    float share = 0;
    for (int i = 0; i < NEWTON_STEPS && share <= 1; i++) {
        sup_vec3 point = v3_add_scaled(p->start, way, share);
        float gap = distance_to(o, origin, point, &normal) - p->radius,
              closing = -v3_dot(normal, way);
        if (gap <= CLOSE_ENOUGH || i == NEWTON_STEPS - 1)
            return meets_flat(p, gap - closing * (1 - share), normal, hit);
        if (closing <= 0)
            return false;
        share += gap / closing;
    }
    return false;
}

static bool meets_triangles(const obstacle *o, sup_dvec3 origin, const path *p, impact *hit) {
    sup_mesh_motion mesh = triangles_of(o);
    sup_dvec3 start = dv3_offset(origin, p->start);
    sup_vec3 way = v3_sub(p->end, p->start), normal;
    float radius = max_f(p->radius, TRIANGLE_SKIN), share;
    // A solid that changes may have swallowed the start, which the nearest point then mends.
    sup_mesh_spot spot;
    if ((o->is_resized || o->deforming > 0) && mesh.facing != 0 &&
        sup_mesh_nearest(&mesh, start, o->is_resized ? INFINITY : o->deforming + radius, &spot) &&
        spot.distance < 0)
        return meets_flat(p, spot.distance - radius + v3_dot(spot.normal, way), spot.normal, hit);
    // The ray goes on past the end, because a point that is right on a sheet has no side.
    if (v3_largest(way) > 1e-9F && sup_mesh_cast_ray(&mesh, start, way, 2, &share, &normal)) {
        float gap = v3_dot(normal, way) * (1 - share);
        if (gap < TRIANGLE_SKIN / 2)
            return meets_flat(p, gap - radius, normal, hit);
    }
    return sup_mesh_nearest(&mesh, dv3_offset(origin, p->end), radius, &spot) &&
           meets_flat(p, spot.distance - radius + CLOSE_ENOUGH, spot.normal, hit);
}

static bool meets_obstacle(const obstacle *o, sup_dvec3 origin, const path *p, impact *hit) {
    if (!collider_is_convex(o->collider))
        return meets_triangles(o, origin, p, hit);
    if (o->collider->def.shape != SUP_COLLIDER_PLANE && !o->to->inside)
        return meets_convex(o, origin, p, hit);
    sup_vec3 normal;
    float gap = distance_to(o, origin, p->end, &normal) - p->radius;
    return meets_flat(p, gap, normal, hit);
}

// The part along the surface, less what Coulomb friction takes.
static sup_vec3 sliding_of(sup_vec3 velocity, sup_vec3 normal, float braking) {
    sup_vec3 along = v3_add_scaled(velocity, normal, -v3_dot(velocity, normal));
    float speed = v3_length(along);
    return speed > braking ? v3_scale(along, 1 - braking / speed) : v3(0, 0, 0);
}

// It flies off if that lasts to the end of the hop, and otherwise slides.
static void rebound(path *p, const impact *hit, sup_vec3 surface, float restitution,
                    float friction) {
    sup_vec3 normal = hit->normal, last = v3_sub(p->velocity, surface);
    float span = p->span = p->span * (1 - hit->share);
    sup_vec3 first = v3_add_scaled(last, p->acceleration, -span);
    float closing = max_f(-v3_dot(first, normal), 0), parting = closing * restitution;
    p->start = hit->place;
    if (closing > SUP_MIN_BOUNCE_SPEED &&
        parting + v3_dot(p->acceleration, normal) * span / 2 > 0) {
        first = v3_add_scaled(sliding_of(first, normal, friction * (closing + parting)), normal,
                              parting);
        last = v3_add_scaled(first, p->acceleration, span);
    } else {
        float leaving = v3_dot(last, normal);
        first = sliding_of(first, normal, friction * closing);
        last = v3_add_scaled(sliding_of(last, normal, friction * max_f(-leaving, 0)), normal,
                             max_f(leaving, 0));
        p->acceleration = v3(0, 0, 0);
    }
    p->end = v3_add_scaled(p->start, v3_add(first, last), span / 2);
    p->velocity = v3_add(last, surface);
}

// The first that the path meets, or null. Particle `i` of the block is near only to some.
static const obstacle *first_met(const obstacles *found, uint32_t i, const path *p,
                                 const obstacle *carrier, impact *first) {
    const sup_hopping *hopping = found->hopping;
    const obstacle *met = NULL;
    for (const obstacle *o = found->each; o < found->each + found->count; o++) {
        if (i != SUP_NONE && !is_picked(&o->near, i))
            continue;
        path own = *p;
        impact hit;
        if (!carrier && (o->moves || o->deforming > 0))
            own.start = carried_start(o, hopping, p);
        if (!meets_obstacle(o, hopping->origin, &own, &hit))
            continue;
        // What it has just been put on it may be in by rounding.
        if (o == carrier && v3_dot(hit.normal, v3_sub(hit.place, own.end)) < CLOSE_ENOUGH)
            continue;
        if (!met || hit.share < first->share ||
            (hit.share == first->share && o->collider->serial < met->collider->serial)) {
            met = o;
            *first = hit;
        }
    }
    return met;
}

static void note_touch(const sup_swarm *swarm, uint32_t at, sup_vec3 place, float seconds_left) {
    if (!swarm_has(swarm, SUP_HIT) || SUP_UINT(swarm, SUP_MARKS, at) & SUP_TOUCH_MARK)
        return;
    SUP_UINT(swarm, SUP_MARKS, at) |= SUP_TOUCH_MARK;
    SUP_FLOAT(swarm, SUP_HIT_AGE, at) =
        min_f(SUP_FLOAT(swarm, SUP_AGE, at), SUP_FLOAT(swarm, SUP_LIFE, at)) - seconds_left;
    swarm_put_vec3(swarm, SUP_HIT, at, place);
}

static void bounce_particle(obstacles *found, bool searches, const sup_block_of *block,
                            const sup_starts *starts, uint32_t at) {
    const sup_hopping *hopping = found->hopping;
    const sup_swarm *swarm = block->swarm;
    const sup_emitter_def *def = &behaviour_of(hopping->emitter, swarm_state(swarm, at))->def;
    uint32_t i = at - block->base;
    if (!def->collide.enabled || !(starts->span[i] > 1e-9F))
        return;
    path p = {v3(starts->place[0][i], starts->place[1][i], starts->place[2][i]),
              swarm_vec3(swarm, SUP_PLACE, at), swarm_vec3(swarm, SUP_VELOCITY, at),
              .span = starts->span[i], def->collide.radius * hopping->emitter->scale};
    p.acceleration = v3_scale(v3_sub(p.velocity, v3(starts->velocity[0][i], starts->velocity[1][i],
                                                    starts->velocity[2][i])),
                              1 / p.span);
    if (searches)
        find_obstacles(found, p.end, p.end, p.radius + 2 * v3_distance(p.start, p.end));
    const obstacle *met = NULL;
    for (int bounce = 0; bounce <= MOST_BOUNCES; bounce++) {
        impact hit;
        met = first_met(found, searches || met ? SUP_NONE : i, &p, met, &hit);
        if (!met)
            break;
        const sup_collider_def *other = &met->collider->def;
        sup_vec3 surface = v3_scale(v3_add(carry_of(met, hopping->origin, hit.place),
                                           flex_of(met, hopping->origin, hit.place, 1, p.radius)),
                                    1 / hopping->hop.seconds);
        rebound(&p, &hit, surface, max_f(def->collide.restitution, other->restitution),
                sqrtf(def->collide.friction * other->friction));
        note_touch(swarm, at, v3_add_scaled(hit.place, surface, -p.span), p.span);
        p.end = bounce < MOST_BOUNCES ? p.end : p.start; // it is wedged
        swarm_put_vec3(swarm, SUP_PLACE, at, p.end);
        swarm_put_vec3(swarm, SUP_VELOCITY, at, p.velocity);
    }
}

// One with triangles is stood in for by its bounds.
static void pick_near_obstacle(const sup_hopping *hopping, const sup_block_of *block,
                               const sup_starts *starts, float radius, obstacle *o) {
    const sup_live_collider *collider = o->collider;
    sup_collider_shape shape = collider->def.shape;
    float margin = radius + TRIANGLE_SKIN;
    sup_solid solid;
    if (collider_is_simple(collider) && !o->moves) {
        solid = sup_solid_at(shape, o->to, hopping->origin);
    } else {
        sup_region bounds = hopping->world->broad->nodes[collider->leaf].bounds;
        sup_vec3 low = v3_max(dv3_relative(bounds.low, hopping->origin), v3_all(-SUP_FARTHEST));
        sup_vec3 high = v3_min(dv3_relative(bounds.high, hopping->origin), v3_all(SUP_FARTHEST));
        shape = SUP_COLLIDER_BOX;
        solid = (sup_solid){v3_lerp(low, high, 0.5F),
                            {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                            .half = v3_scale(v3_sub(high, low), 0.5F)};
    }
    hopping->emitter->kernels->pick_near(block, starts, shape, &solid, margin, &o->near);
}

void sup_bounce_block(const sup_hopping *hopping, const sup_block_of *block,
                      const sup_starts *starts) {
    const sup_live_emitter *emitter = hopping->emitter;
    float radius = 0, low[3], high[3], longest = 0;
    for (uint32_t s = 0; s < emitter->state_count; s++)
        radius = max_f(radius, behaviour_of(emitter, s)->def.collide.radius * emitter->scale);
    for (uint32_t axis = 0; axis < 3; axis++) {
        const sup_word *ends = swarm_column(block->swarm, SUP_PLACE + axis);
        float least = INFINITY, most = -INFINITY;
        for (uint32_t at = block->first; at < block->end; at++) {
            least = min_f(least, ends[at].f);
            most = max_f(most, ends[at].f);
            longest = max_f(longest, fabsf(ends[at].f - starts->place[axis][at - block->base]));
        }
        low[axis] = least;
        high[axis] = most;
    }
    obstacles found;
    found.hopping = hopping;
    find_obstacles(&found, v3_load(low), v3_load(high),
                   radius + 4 * longest); // a bounce turns back
    bool searches = found.has_more;
    sup_picks near = {{0}};
    for (obstacle *o = found.each; !searches && o < found.each + found.count; o++) {
        pick_near_obstacle(hopping, block, starts, radius, o);
        for (size_t word = 0; word < SUP_BLOCK / 64; word++)
            near.bits[word] |= o->near.bits[word];
    }
    for (uint32_t at = block->first; (searches || found.count > 0) && at < block->end; at++)
        if (searches || is_picked(&near, at - block->base))
            bounce_particle(&found, searches, block, starts, at);
}
