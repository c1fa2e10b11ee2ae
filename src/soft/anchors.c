#include "soft/anchors.h"

#include "soft/pins.h"

bool sup_anchors_reserve(sup_live_body *body) {
    if (body->pins.anchors || body->pieces)
        return true;
    sup_anchors *a = SUP_NEW_OWNER(&body->pool.allocator, sup_anchors);
    if (!a)
        return false;
    size_t paths = (size_t)SUP_PATHS_EACH * body->room.vertices;
    a->each = SUP_TAKE(&a->pool, sup_anchor, body->room.vertices);
    a->is_anchor = SUP_TAKE(&a->pool, bool, body->room.vertices);
    a->paths.by_distance = SUP_TAKE(&a->pool, uint32_t, paths);
    a->paths.parent = SUP_TAKE(&a->pool, uint32_t, paths);
    a->paths.pin = SUP_TAKE(&a->pool, uint32_t, paths);
    a->tether = SUP_TAKE(&a->pool, float, paths);
    a->search = sup_path_search_make(body->room.vertices, body->room.edges, &a->pool);
    body->pins.anchors = a;
    if (a->pool.failed)
        sup_anchors_free(body);
    return body->pins.anchors != NULL;
}

void sup_anchors_free(sup_live_body *body) {
    if (body->pins.anchors)
        sup_pool_free(&body->pins.anchors->pool);
    body->pins.anchors = NULL;
}

static bool is_anchored(const sup_ties *ties, const sup_tie *tie, uint32_t side) {
    const sup_live_body *body = ties->bodies[side], *other = ties->bodies[!side];
    return tie_is_rigid(ties, tie) && tie->length == 0 &&
           (!other || other->rest[tie->vertex[!side]].w == 0) &&
           body->rest[tie->vertex[side]].w > 0;
}

static void list_anchors(sup_live_body *body, bool has_tethers) {
    sup_anchors *a = body->pins.anchors;
    uint32_t *vertices = a->paths.by_distance, count = 0;
    for (uint32_t i = 0; i < a->paths.pin_count; i++)
        a->is_anchor[vertices[i]] = false;
    for (sup_ties *ties = body->ties; ties && has_tethers; ties = ties_next(ties, body)) {
        uint32_t side = ties->bodies[0] != body;
        for (uint32_t i = 0; i < ties->count && ties_hold(ties); i++) {
            uint32_t v = ties->each[i].vertex[side];
            if (a->is_anchor[v] || !is_anchored(ties, &ties->each[i], side))
                continue;
            a->is_anchor[v] = true;
            a->paths_stale |= vertices[count] != v;
            a->each[count] = (sup_anchor){.ties = ties, .tie = &ties->each[i], .side = side};
            vertices[count++] = v;
        }
    }
    a->paths_stale |= count != a->paths.pin_count;
    a->paths.pin_count = count;
}

void sup_anchors_update(sup_live_body *body) {
    sup_anchors *a = body->pins.anchors;
    if (!a)
        return;
    list_anchors(body, painted_is_set(sup_body_painted(body, &body->def.stretch.max_strain)));
    if (a->paths_stale)
        sup_paths_find(a->search, body->asset, &a->paths);
    if (a->paths.pin_count > 0 && (a->paths_stale || a->tethers_stale))
        sup_pins_measure_tethers(body, &a->paths, a->tether);
    a->paths_stale = a->tethers_stale = false;
}

// The nearest anchor has the last word.
void sup_anchors_apply_tethers(const sup_live_body *body, uint32_t substep) {
    const sup_anchors *a = body->pins.anchors;
    uint32_t padded = body->asset->padded_count;
    for (sup_anchor *at = a->each; at < a->each + a->paths.pin_count; at++)
        at->point = sup_tie_goal(at->ties, at->tie, at->side, substep);
    for (uint32_t i = a->paths.count; i-- > a->paths.pin_count;) {
        uint32_t path = a->paths.by_distance[i], v = path < padded ? path : path - padded;
        const sup_anchor *at = &a->each[a->paths.pin[path]];
        sup_float4 *move = &body->move[v];
        sup_vec3 back = v3_sub(v3_sub(at->point, xyz(body->position[v])), xyz(*move));
        if (v3_dot(back, back) <= a->tether[path] * a->tether[path] || move->w == 0)
            continue;
        back = v3_scale(back, 1 - a->tether[path] / v3_length(back));
        *move = with_w(v3_add(xyz(*move), back), move->w);
        tie_record(at->ties, at->tie, at->side, v3_scale(back, body->unit_mass / move->w));
    }
}
