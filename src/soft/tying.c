// Chooses the points that a connector ties together.
#include "core/error.h"
#include "core/nearest.h"
#include "soft/anchors.h"
#include "soft/frame.h"
#include "soft/maps.h"
#include "soft/pieces/pieces.h"

// Of a body's mean edge: two vertices this near are joined outright.
#define COINCIDENT 0.01F

// The vertices that a map picks, where they are in the first body's frame.
typedef struct picked {
    uint32_t count;
    uint32_t *vertices; // simulated
    sup_vec3 *points;
    float *weights;
} picked;

// Takes a piece's mesh, or the origin for any other vertex, to the first body's frame.
static sup_matrix place_of(const sup_ties *ties, uint32_t side, uint32_t vertex, float phase) {
    const sup_live_body *body = ties->bodies[side];
    sup_matrix place = sup_matrix_identity(), scale = frame_scale(body);
    if (body->pieces) {
        place = matrix_of_quat(body->pieces->each[vertex].rotation);
        place = sup_matrix_multiply(&place, &scale);
    }
    sup_vec3 at = v3_add_scaled(xyz(body->position[vertex]), xyz(body->move[vertex]), phase);
    place.origin = dv3_offset(dv3_sub(body->state->origin, ties->bodies[0]->state->origin),
                              v3_sub(at, matrix_direction(&place, body->mass_center)));
    return place;
}

static sup_status pick(const sup_ties *ties, uint32_t side, const sup_map *map, float phase,
                       sup_pool *scratch, picked *found, sup_error *error) {
    const sup_live_body *body = ties->bodies[side];
    const sup_soft_asset *mesh = body->asset->is_rigid ? body->asset->piece : body->asset;
    found->vertices = SUP_TAKE(scratch, uint32_t, mesh->vertex_count);
    found->points = SUP_TAKE(scratch, sup_vec3, mesh->vertex_count);
    found->weights = SUP_TAKE(scratch, float, mesh->vertex_count);
    if (scratch->failed)
        return SUP_FAIL_MEMORY(error);
    if (map)
        SUP_TRY(sup_map_resolve(body, map, found->weights, error));
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        if (map && found->weights[v] == 0)
            continue;
        uint32_t vertex = found->vertices[found->count] = body->asset->is_rigid ? 0 : v;
        sup_matrix place = place_of(ties, side, vertex, phase);
        found->points[found->count] = dv3_round(
            body->asset->is_rigid ? sup_matrix_point(&place, mesh->positions[v]) : place.origin);
        found->weights[found->count++] = map ? found->weights[v] : 1;
    }
    if (found->count == 0)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%svertices picks none of the body's",
                        side ? "to." : "");
    return SUP_OK;
}

static sup_vec3 point_within(sup_matrix space, sup_vec3 point) {
    sup_matrix undo = sup_matrix_identity();
    point = dv3_relative((sup_dvec3){point.x, point.y, point.z}, space.origin);
    space.origin = undo.origin;
    sup_matrix_invert(&space, &undo);
    return matrix_direction(&undo, point);
}

// A piece reaches out to the other end.
static void join(const sup_ties *ties, sup_tie *tie, sup_vec3 own, sup_vec3 other, float phase) {
    const sup_live_body *a = ties->bodies[0], *b = ties->bodies[1];
    sup_vec3 joint = b && !b->pieces ? other : own;
    if (a->pieces)
        tie->offset[0] = point_within(place_of(ties, 0, tie->vertex[0], phase), joint);
    if (!b) {
        sup_matrix mount = ties->to;
        mount.origin = dv3_sub(mount.origin, a->state->origin);
        tie->offset[1] = point_within(mount, joint);
    } else if (b->pieces) {
        tie->offset[1] = point_within(place_of(ties, 1, tie->vertex[1], phase), joint);
    } else if (!a->pieces &&
               v3_distance(own, other) > COINCIDENT * min_f(a->mean_edge, b->mean_edge)) {
        tie->length = v3_distance(own, other) / a->scale;
    }
}

static void count_ties(const sup_ties *ties, float change) {
    for (uint32_t side = 0; side < 2 && ties->bodies[side]; side++) {
        for (uint32_t i = 0; i < ties->count; i++)
            ties->bodies[side]->tie_counts[ties->each[i].vertex[side]] += change;
        body_make_stale(ties->bodies[side], SUP_STALE_SPRINGS);
    }
}

// On one body, a vertex is not tied to itself.
static uint32_t place_among(const picked *others, uint32_t vertex, uint32_t *cursor) {
    while (*cursor < others->count && others->vertices[*cursor] < vertex)
        ++*cursor;
    return *cursor < others->count && others->vertices[*cursor] == vertex ? *cursor : SUP_NONE;
}

static sup_status tie_up(sup_ties *ties, const sup_map *const maps[2], float phase, sup_pool *pool,
                         sup_pool *scratch, sup_error *error) {
    picked own = {0}, others = {0};
    SUP_TRY(pick(ties, 0, maps[0], phase, scratch, &own, error));
    if (ties->bodies[1])
        SUP_TRY(pick(ties, 1, maps[1], phase, scratch, &others, error));
    const sup_nearest *tree =
        others.count ? sup_nearest_make(others.points, others.count, scratch) : NULL;
    ties->each = SUP_TAKE(pool, sup_tie, own.count);
    if (scratch->failed || pool->failed || !sup_anchors_reserve(ties->bodies[0]) ||
        (ties->bodies[1] && !sup_anchors_reserve(ties->bodies[1])))
        return SUP_FAIL_MEMORY(error);
    bool is_one_body = ties->bodies[0] == ties->bodies[1];
    for (uint32_t i = 0, cursor = 0; i < own.count; i++) {
        sup_tie tie = {{own.vertices[i]}, .weight = own.weights[i]};
        sup_vec3 other = own.points[i];
        if (tree) {
            uint32_t skipped =
                is_one_body ? place_among(&others, own.vertices[i], &cursor) : SUP_NONE;
            uint32_t nearest = sup_nearest_find(tree, own.points[i], skipped);
            if (nearest == SUP_NONE || (is_one_body && others.vertices[nearest] == own.vertices[i]))
                continue;
            tie.vertex[1] = others.vertices[nearest];
            tie.weight *= others.weights[nearest];
            other = others.points[nearest];
        }
        join(ties, &tie, own.points[i], other, phase);
        ties->each[ties->count++] = tie;
    }
    if (ties->count == 0)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "the connector would only tie something to itself");
    count_ties(ties, 1);
    for (uint32_t side = 0; side < (is_one_body ? 1U : 2U) && ties->bodies[side]; side++) {
        ties->next[side] = ties->bodies[side]->ties;
        ties->bodies[side]->ties = ties;
    }
    return SUP_OK;
}

sup_status sup_ties_make(sup_ties *ties, const sup_map *const maps[2], float phase, sup_pool *pool,
                         sup_error *error) {
    sup_pool scratch = sup_pool_make(&pool->allocator);
    sup_status status = tie_up(ties, maps, phase, pool, &scratch, error);
    sup_pool_free(&scratch);
    return status;
}

void sup_ties_release(sup_ties *ties) {
    if (ties->count > 0)
        count_ties(ties, -1);
    ties->count = 0;
}

void sup_ties_destroy(sup_ties *ties) {
    sup_ties_release(ties);
    for (uint32_t side = 0; side < 2 && ties->bodies[side]; side++) {
        sup_live_body *body = ties->bodies[side];
        sup_ties **link = &body->ties;
        while (*link && *link != ties)
            link = &(*link)->next[(*link)->bodies[0] != body];
        if (*link)
            *link = ties_next(ties, body);
    }
}

// What joins them is on both lists, so the shorter one will do.
bool sup_ties_exempt(const sup_live_body *a, const sup_live_body *b) {
    for (const sup_ties *own = a->ties, *other = b->ties; own && other;
         own = ties_next(own, a), other = ties_next(other, b))
        if ((ties_other(own, a) == b && own->count > 0 && !own->collide) ||
            (ties_other(other, b) == a && other->count > 0 && !other->collide))
            return true;
    return false;
}
