#include "io/model/reduce_draft.h"

#include "io/model/coincident.h"
#include <stdlib.h>
#include <string.h>

// Of the largest side and the largest coordinate: what cooking welds, and a little more.
#define TOLERANCE_OF_SIZE 2.1e-6F
#define TOLERANCE_OF_COORDINATE 2.6e-7F

#define RIM_WEIGHT 2.0 // how much more the outline counts than the faces

uint32_t reduce_root(uint32_t *parents, uint32_t vertex) {
    while (parents[vertex] != vertex)
        vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
}

// Two points within a quarter of a cell share one in at least one of four staggered grids.
static void weld(reduce_draft *d, float tolerance) {
    io_place *places = IO_ALLOCATE(io_place, d->fine_count);
    for (int grid = 0; grid < 4; grid++) {
        for (uint32_t v = 0; v < d->fine_count; v++) {
            sup_vec3 p = v3_add(v3_scale(d->points[v], 0.25F / tolerance), v3_all((float)grid / 4));
            places[v] = (io_place){{floorf(p.x), floorf(p.y), floorf(p.z)}, 0, v};
        }
        io_sort_places(places, d->fine_count);
        for (size_t first = 0, end; first < d->fine_count; first = end) {
            end = io_place_run_end(places, d->fine_count, first);
            for (size_t i = first + 1; i < end; i++) {
                uint32_t a = reduce_root(d->heirs, places[first].vertex);
                uint32_t b = reduce_root(d->heirs, places[i].vertex);
                d->heirs[max_u(a, b)] = min_u(a, b);
            }
        }
    }
    free(places);
}

// The back of a two-sided sheet is one of these. A float holds the number of any vertex exactly.
static void drop_repeated_triangles(reduce_draft *d) {
    io_place *places = IO_ALLOCATE(io_place, d->triangle_count);
    for (uint32_t t = 0; t < d->triangle_count; t++) {
        const uint32_t *c = d->corners + 3 * (size_t)t;
        uint32_t low = min_u(c[0], min_u(c[1], c[2])), high = max_u(c[0], max_u(c[1], c[2]));
        places[t] =
            (io_place){{(float)low, (float)(c[0] + c[1] + c[2] - low - high), (float)high}, 0, t};
    }
    io_sort_places(places, d->triangle_count);
    for (size_t first = 0, end; first < d->triangle_count; first = end) {
        end = io_place_run_end(places, d->triangle_count, first);
        for (size_t i = first + 1; i < end; i++)
            memset(d->corners + 3 * (size_t)places[i].vertex, 0, 3 * sizeof *d->corners);
    }
    free(places);
}

static void tally_neighbors(reduce_draft *d, uint32_t vertex) {
    for (uint32_t i = d->first[vertex]; i < d->first[vertex + 1]; i++) {
        d->tally[reduce_ahead(d, d->fan[i])]++;
        d->tally[reduce_behind(d, d->fan[i])]++;
    }
}

static reduce_kind kind_of(reduce_draft *d, uint32_t vertex) {
    uint32_t rims = 0;
    tally_neighbors(d, vertex);
    for (uint32_t i = d->first[vertex]; i < d->first[vertex + 1]; i++) {
        const uint32_t others[2] = {reduce_ahead(d, d->fan[i]), reduce_behind(d, d->fan[i])};
        for (int k = 0; k < 2; k++) {
            rims += d->tally[others[k]] != 0 && d->tally[others[k]] != 2;
            d->tally[others[k]] = 0;
        }
    }
    return rims == 0 ? REDUCE_INNER : rims == 2 ? REDUCE_ON_RIM : REDUCE_RIMS_MEET;
}

void reduce_link(reduce_draft *d) {
    uint32_t kept = 0;
    memset(d->first, 0, (d->fine_count + 1) * sizeof *d->first);
    for (size_t t = 0; t < d->triangle_count; t++) {
        const uint32_t *c = d->corners + 3 * t;
        if (c[0] == c[1] || c[1] == c[2] || c[2] == c[0])
            continue;
        for (int k = 0; k < 3; k++)
            d->first[d->corners[kept++] = c[k]]++;
    }
    d->triangle_count = kept / 3;
    d->live_count = 0;
    for (uint32_t v = 0, end = 0; v <= d->fine_count; v++) {
        d->live_count += d->first[v] > 0;
        d->first[v] = end += d->first[v];
    }
    for (uint32_t corner = kept; corner-- > 0;)
        d->fan[--d->first[d->corners[corner]]] = corner;
    for (uint32_t v = 0; v < d->fine_count; v++)
        d->kinds[v] = (uint8_t)kind_of(d, v);
}

static void add_plane(reduce_quadric *quadric, sup_vec3 point, sup_vec3 normal, double weight) {
    const double plane[4] = {
        normal.x, normal.y, normal.z,
        -((double)normal.x * point.x + (double)normal.y * point.y + (double)normal.z * point.z)};
    for (int i = 0, term = 0; i < 4; i++)
        for (int j = i; j < 4; j++)
            quadric->terms[term++] += (i == j ? 1 : 2) * weight * plane[i] * plane[j];
    quadric->weight += weight;
}

static reduce_quadric add_quadrics(reduce_quadric sum, const reduce_quadric *other) {
    for (int i = 0; i < 10; i++)
        sum.terms[i] += other->terms[i];
    sum.weight += other->weight;
    return sum;
}

reduce_patch reduce_join(const reduce_patch *a, const reduce_patch *b) {
    return (reduce_patch){add_quadrics(a->faces, &b->faces), add_quadrics(a->rims, &b->rims)};
}

static double mean_error(const reduce_quadric *quadric, sup_vec3 point) {
    if (quadric->weight == 0)
        return 0;
    const double *q = quadric->terms, x = point.x, y = point.y, z = point.z;
    return max_d(x * (q[0] * x + q[1] * y + q[2] * z + q[3]) + y * (q[4] * y + q[5] * z + q[6]) +
                     z * (q[7] * z + q[8]) + q[9],
                 0) /
           quadric->weight;
}

double reduce_error(const reduce_patch *patch, sup_vec3 point) {
    return mean_error(&patch->faces, point) + RIM_WEIGHT * mean_error(&patch->rims, point);
}

static void start_patch(reduce_draft *d, uint32_t vertex) {
    reduce_patch *patch = &d->patches[vertex];
    sup_vec3 p = d->points[vertex];
    tally_neighbors(d, vertex);
    for (uint32_t i = d->first[vertex]; i < d->first[vertex + 1]; i++) {
        const uint32_t others[2] = {reduce_ahead(d, d->fan[i]), reduce_behind(d, d->fan[i])};
        sup_vec3 normal = triangle_normal(p, d->points[others[0]], d->points[others[1]]);
        double area = v3_length(normal) / 6;
        normal = v3_normalize_or(normal, v3_all(0));
        add_plane(&patch->faces, p, normal, area);
        for (int k = 0; k < 2; k++) {
            sup_vec3 edge = v3_sub(d->points[others[k]], p);
            if (d->tally[others[k]] != 2)
                add_plane(&patch->rims, p, v3_normalize_or(v3_cross(edge, normal), v3_all(0)),
                          v3_length(edge));
        }
    }
    for (uint32_t i = d->first[vertex]; i < d->first[vertex + 1]; i++)
        d->tally[reduce_ahead(d, d->fan[i])] = d->tally[reduce_behind(d, d->fan[i])] = 0;
}

void reduce_start(reduce_draft *d, const io_mesh *mesh) {
    uint32_t count = mesh->vertex_count;
    size_t corner_count = 3 * (size_t)mesh->triangle_count;
    *d = (reduce_draft){.fine_count = count, .triangle_count = mesh->triangle_count};
    uint32_t **indices[] = {&d->heirs, &d->sites, &d->first, &d->tally};
    for (size_t i = 0; i < sizeof indices / sizeof *indices; i++)
        *indices[i] = IO_ARENA_NEW(&d->arena, uint32_t, count + 1);
    d->points = IO_ARENA_NEW(&d->arena, sup_vec3, count);
    d->kinds = IO_ARENA_NEW(&d->arena, uint8_t, count);
    d->patches = IO_ARENA_NEW(&d->arena, reduce_patch, count);
    d->corners = IO_ARENA_NEW(&d->arena, uint32_t, corner_count);
    d->fan = IO_ARENA_NEW(&d->arena, uint32_t, corner_count);

    sup_vec3 low, high;
    io_mesh_bounds(mesh, &low, &high);
    d->size = v3_largest(v3_sub(high, low));
    for (uint32_t v = 0; v < count; v++) {
        sup_vec3 p = v3_sub(v3_load(mesh->positions + 3 * (size_t)v), v3_lerp(low, high, 0.5F));
        d->points[v] = v3_scale(p, 1 / d->size);
        d->heirs[v] = d->sites[v] = v;
    }
    float furthest = max_f(v3_largest(low), v3_largest(high));
    weld(d, max_f(TOLERANCE_OF_SIZE, TOLERANCE_OF_COORDINATE * furthest / d->size));
    for (size_t i = 0; i < corner_count; i++)
        d->corners[i] = reduce_root(d->heirs, mesh->triangles[i]);
    for (uint32_t v = 0; v < count; v++)
        d->heirs[v] = v;
    drop_repeated_triangles(d);
    reduce_link(d);
    d->fine_kinds = io_arena_copy(&d->arena, d->kinds, count, 1);
    for (uint32_t v = 0; v < count; v++)
        start_patch(d, v);
}

uint32_t reduce_shared(const reduce_draft *d, uint32_t a, uint32_t b) {
    if (reduce_valence(d, b) < reduce_valence(d, a))
        return reduce_shared(d, b, a);
    uint32_t count = 0;
    for (uint32_t i = d->first[a]; i < d->first[a + 1]; i++)
        count += reduce_ahead(d, d->fan[i]) == b || reduce_behind(d, d->fan[i]) == b;
    return count;
}

float reduce_quality(sup_vec3 a, sup_vec3 b, sup_vec3 c) {
    sup_vec3 u = v3_sub(b, a), v = v3_sub(c, a), w = v3_sub(c, b);
    return 2 * sqrtf(3) * v3_length(v3_cross(u, v)) /
           max_f(v3_dot(u, u) + v3_dot(v, v) + v3_dot(w, w), 1e-30F);
}

float reduce_fan_quality(const reduce_draft *d, uint32_t vertex, sup_vec3 point, uint32_t skipped) {
    float worst = 1;
    sup_vec3 now = reduce_point(d, vertex);
    for (uint32_t i = d->first[vertex]; i < d->first[vertex + 1]; i++) {
        uint32_t ahead = reduce_ahead(d, d->fan[i]), behind = reduce_behind(d, d->fan[i]);
        if (ahead == skipped || behind == skipped)
            continue;
        sup_vec3 b = reduce_point(d, ahead), c = reduce_point(d, behind);
        sup_vec3 before = triangle_normal(now, b, c), after = triangle_normal(point, b, c);
        bool turns = v3_dot(before, after) < 0.3F * v3_length(before) * v3_length(after);
        if (turns && reduce_quality(now, b, c) > 1e-3F) // a flat one faces no way
            return -1;
        worst = min_f(worst, reduce_quality(point, b, c));
    }
    return worst;
}
