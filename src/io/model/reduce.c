#include "io/model/reduce.h"

#include "io/model/reduce_draft.h"
#include <stdlib.h>

enum { POLISHES = 4, SWELLINGS = 4 };

// Kept at the vertex that stands for the part.
typedef struct part {
    double fine_volume, volume;
    double growth; // of the volume, as every vertex moves out by its reach
    bool leaks;
} part;

typedef struct solids {
    uint32_t *parents;
    part *parts;
    sup_vec3 *shifts; // of each vertex from its site
} solids;

// Leaves each part's volume in `volume`, and its gradient in `gradients`, which may be null.
static void measure(const reduce_draft *d, solids *s, sup_vec3 *gradients) {
    for (uint32_t v = 0; v < d->fine_count; v++)
        s->parts[v].volume = s->parts[v].growth = 0;
    for (size_t t = 0; t < d->triangle_count; t++) {
        const uint32_t *c = d->corners + 3 * t, root = reduce_root(s->parents, c[0]);
        sup_vec3 p[3];
        for (int k = 0; k < 3; k++)
            p[k] = v3_add(v3_sub(reduce_point(d, c[k]), d->points[root]), s->shifts[c[k]]);
        sup_vec3 normal = v3_scale(triangle_normal(p[0], p[1], p[2]), 1.0F / 6);
        s->parts[root].volume += v3_dot(normal, p[0]);
        for (int k = 0; gradients && k < 3; k++)
            gradients[c[k]] = v3_add(gradients[c[k]], normal);
    }
}

// A part whose faces disagree on which side is out counts as open.
static solids find_solids(reduce_draft *d) {
    solids s = {io_arena_copy(&d->arena, d->heirs, d->fine_count, sizeof *d->heirs),
                IO_ARENA_NEW(&d->arena, part, d->fine_count),
                IO_ARENA_NEW(&d->arena, sup_vec3, d->fine_count)};
    for (uint32_t corner = 0; corner < 3 * d->triangle_count; corner++) {
        uint32_t a = reduce_root(s.parents, d->corners[corner]);
        uint32_t b = reduce_root(s.parents, reduce_ahead(d, corner));
        s.parents[max_u(a, b)] = min_u(a, b);
    }
    measure(d, &s, NULL);
    for (uint32_t v = 0; v < d->fine_count; v++) {
        uint32_t balance = 0;
        for (uint32_t i = d->first[v]; i < d->first[v + 1]; i++)
            balance += reduce_ahead(d, d->fan[i]) - reduce_behind(d, d->fan[i]);
        s.parts[reduce_root(s.parents, v)].leaks |= balance != 0;
        s.parts[v].fine_volume = s.parts[v].volume;
    }
    return s;
}

// How far the fine surface strays round a vertex, and so the share of a swelling that it takes.
static float reach_of(const reduce_draft *d, uint32_t vertex) {
    const reduce_patch *patch = &d->patches[vertex];
    return (float)sqrt(reduce_error(patch, reduce_point(d, vertex)) + 1e-4 * patch->faces.weight);
}

// Chords cut a round shape short. One step of Newton's method moves the vertices back out.
static void swell(const reduce_draft *d, solids *s) {
    sup_vec3 *gradients = IO_ALLOCATE(sup_vec3, d->fine_count);
    measure(d, s, gradients);
    for (uint32_t v = 0; v < d->fine_count; v++)
        s->parts[reduce_root(s->parents, v)].growth += v3_length(gradients[v]) * reach_of(d, v);
    for (uint32_t v = 0; v < d->fine_count; v++) {
        const part *own = &s->parts[reduce_root(s->parents, v)];
        if (own->leaks || !(own->growth > 0))
            continue;
        float step = clamp_f((float)((own->fine_volume - own->volume) / own->growth), -1, 1);
        s->shifts[v] = v3_add_scaled(s->shifts[v], v3_normalize_or(gradients[v], v3_all(0)),
                                     step * reach_of(d, v));
    }
    free(gradients);
}

static sup_mesh finish(const reduce_draft *d, const solids *s, const io_mesh *mesh,
                       io_arena *arena) {
    float *positions = IO_ARENA_NEW(arena, float, 3 * (size_t)d->live_count);
    uint32_t *indices = IO_ARENA_NEW(arena, uint32_t, 3 * (size_t)d->triangle_count), count = 0;
    for (uint32_t v = 0; v < d->fine_count; v++) {
        if (reduce_valence(d, v) == 0)
            continue;
        sup_vec3 site = v3_load(mesh->positions + 3 * (size_t)d->sites[v]);
        v3_store(positions + 3 * (size_t)count, v3_add_scaled(site, s->shifts[v], d->size));
        for (uint32_t i = d->first[v]; i < d->first[v + 1]; i++)
            indices[d->fan[i]] = count;
        count++;
    }
    return (sup_mesh){count, {positions, 0}, .face_count = d->triangle_count, indices};
}

bool io_mesh_reduce(const io_mesh *mesh, uint32_t vertex_count, io_arena *arena, sup_mesh *proxy,
                    sup_error *error) {
    reduce_draft d;
    reduce_start(&d, mesh);
    solids s = find_solids(&d);
    while (d.live_count > vertex_count && reduce_collapse(&d, vertex_count))
        reduce_flip_edges(&d);
    bool ok = d.live_count <= vertex_count ||
              IO_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                      "%u is too few: with its parts, holes and handles, this mesh reduces to %u "
                      "vertices or more",
                      vertex_count, d.live_count);
    if (ok) {
        for (int i = 0; i < POLISHES; i++) {
            reduce_even_out(&d);
            reduce_flip_edges(&d);
        }
        for (int i = 0; i < SWELLINGS; i++)
            swell(&d, &s);
        *proxy = finish(&d, &s, mesh, arena);
    }
    io_arena_free(&d.arena);
    return ok;
}
