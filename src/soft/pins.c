#include "soft/pins.h"

#include "core/error.h"
#include "soft/maps.h"
#include <string.h>

// A weight p below 1 pulls as a critically damped spring of this times p / (1 - p) Hz.
#define SOFT_PIN_FREQUENCY 3

typedef struct visit {
    float distance;
    uint32_t vertex;
} visit;

// A binary heap, nearest first. A vertex may be in it once for each of its edges.
typedef struct frontier {
    visit *visits;
    uint32_t count;
} frontier;

static void push(frontier *heap, visit next) {
    uint32_t place = heap->count++;
    for (; place > 0 && next.distance < heap->visits[(place - 1) / 2].distance;
         place = (place - 1) / 2)
        heap->visits[place] = heap->visits[(place - 1) / 2];
    heap->visits[place] = next;
}

static visit pop(frontier *heap) {
    visit *visits = heap->visits, nearest = visits[0], last = visits[--heap->count];
    uint32_t place = 0;
    for (uint32_t child = 1; child < heap->count; place = child, child = 2 * child + 1) {
        child += child + 1 < heap->count && visits[child + 1].distance < visits[child].distance;
        if (last.distance <= visits[child].distance)
            break;
        visits[place] = visits[child];
    }
    visits[place] = last;
    return nearest;
}

static void reach_neighbors(sup_live_body *body, frontier *heap, float *distance, uint32_t from) {
    const sup_soft_asset *asset = body->asset;
    for (uint32_t n = asset->first_neighbor[from]; n < asset->first_neighbor[from + 1]; n++) {
        uint32_t to = asset->neighbors[n];
        float through = distance[from] + v3_distance(asset->positions[from], asset->positions[to]);
        if (through >= distance[to])
            continue;
        distance[to] = through;
        body->pins.parent[to] = from;
        body->pins.nearest[to] = body->pins.nearest[from];
        push(heap, (visit){through, to});
    }
}

// Dijkstra's algorithm from all the pins at once.
static void find_paths(sup_live_body *body, frontier *heap) {
    sup_pins *pins = &body->pins;
    float *distance = body->load;
    pins->count = 0;
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        bool held = pins_hold(pins, v);
        distance[v] = held ? 0 : INFINITY;
        pins->parent[v] = v;
        pins->nearest[v] = held ? pins->count : 0;
        if (held)
            pins->by_distance[pins->count++] = v;
    }
    for (uint32_t i = 0; i < pins->count; i++)
        reach_neighbors(body, heap, distance, pins->by_distance[i]);
    pins->reached_count = pins->count;
    while (heap->count > 0) {
        visit next = pop(heap);
        if (next.distance > distance[next.vertex])
            continue;
        pins->by_distance[pins->reached_count++] = next.vertex;
        reach_neighbors(body, heap, distance, next.vertex);
    }
}

static sup_status replace_weights(sup_live_body *body, const sup_map *map, float *weights,
                                  float without_map, sup_error *error) {
    sup_pool scratch = sup_pool_make(&body->pool.allocator);
    frontier heap = {SUP_TAKE(&scratch, visit, body->asset->edge_count), 0};
    sup_status status = heap.visits ? SUP_OK : SUP_FAIL_MEMORY(error);
    if (status == SUP_OK && map)
        status = sup_map_resolve(body, map, weights, error);
    if (status == SUP_OK) {
        for (uint32_t v = 0; !map && v < body->asset->vertex_count; v++)
            weights[v] = without_map;
        find_paths(body, &heap);
        body_make_stale(body, SUP_STALE_MASSES);
    }
    sup_pool_free(&scratch);
    return status;
}

sup_status sup_pins_set(sup_live_body *body, const sup_map *pin, sup_error *error) {
    return replace_weights(body, pin, body->pins.weight, 0, error);
}

sup_status sup_pins_set_masses(sup_live_body *body, const sup_map *mass_map, sup_error *error) {
    return replace_weights(body, mass_map, body->pins.mass_share, 1, error);
}

void sup_pins_tune(sup_live_body *body) {
    sup_pins *pins = &body->pins;
    sup_painted max_strain = sup_body_painted(body, &body->def.stretch.max_strain);
    pins->any_tether = (max_strain.to > 0 || max_strain.weights) && pins->count > 0;
    pins->any_soft = false;
    for (uint32_t v = 0; v < body->asset->padded_count; v++) {
        float weight = v < body->asset->vertex_count && !pins_hold(pins, v) ? pins->weight[v] : 0;
        pins->soft_rate[v] = (float)(2 * SUP_PI * SOFT_PIN_FREQUENCY) * weight / (1 - weight);
        pins->any_soft = pins->any_soft || weight > 0;
        pins->tether[v] = INFINITY;
    }
    for (uint32_t i = pins->count; pins->any_tether && i < pins->reached_count; i++) {
        uint32_t edge[2] = {pins->by_distance[i], pins->parent[pins->by_distance[i]]};
        float longest =
            body_rest_length(body, edge[0], edge[1]) * (1 + painted_at(max_strain, edge, 2));
        pins->tether[edge[0]] = longest + (pins_hold(pins, edge[1]) ? 0 : pins->tether[edge[1]]);
    }
}
