#include "io/model/corner_normals.h"

#include "io/model/coincident.h"
#include <math.h>
#include <stdlib.h>

#define CREASE_COSINE 0.51 // just short of 60 degrees, so that a hexagon keeps all its corners
#define MOST_COMPARED 64   // of the corners at one place, which keeps the work linear

typedef struct smoother {
    io_corner_style *styles;
    sup_dvec3 *face_normals; // as long as twice the face's area
    uint32_t *face_of_corner;
} smoother;

static double dot(sup_dvec3 a, sup_dvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// Returns false, and leaves `unit` alone, if `a` has no direction.
static bool set_direction(sup_vec3 *unit, sup_dvec3 a) {
    double length = sqrt(dot(a, a));
    if (!(length > 0 && isfinite(length)))
        return false;
    *unit = (sup_vec3){(float)(a.x / length), (float)(a.y / length), (float)(a.z / length)};
    return true;
}

// Newell's method, which holds for concave and bent faces.
static sup_dvec3 face_normal(const float *positions, const uint32_t *corners, uint32_t count) {
    sup_dvec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        const float *a = positions + 3 * (size_t)corners[i];
        const float *b = positions + 3 * (size_t)corners[(i + 1) % count];
        sum.x += ((double)a[1] - b[1]) * ((double)a[2] + b[2]);
        sum.y += ((double)a[2] - b[2]) * ((double)a[0] + b[0]);
        sum.z += ((double)a[0] - b[0]) * ((double)a[1] + b[1]);
    }
    return sum;
}

static sup_dvec3 normal_at(const smoother *s, const io_place *place) {
    return s->face_normals[s->face_of_corner[place->vertex]];
}

// `run` is the corners of one group at one place.
static void smooth_run(const smoother *s, const io_place *run, size_t count) {
    size_t step = (count + MOST_COMPARED - 1) / MOST_COMPARED, compared = 0;
    sup_dvec3 others[MOST_COMPARED];
    double squares[MOST_COMPARED];
    for (size_t j = 0; j < count && run->space != IO_SMOOTH_NEVER; j += step, compared++) {
        others[compared] = normal_at(s, &run[j]);
        squares[compared] = dot(others[compared], others[compared]);
    }
    for (size_t i = 0; i < count; i++) {
        sup_dvec3 own = normal_at(s, &run[i]), sum = {0, 0, 0};
        double least = CREASE_COSINE * CREASE_COSINE * dot(own, own);
        for (size_t j = 0; j < compared; j++) {
            double along = dot(own, others[j]);
            if (run->space != IO_SMOOTH_BY_ANGLE || along * fabs(along) >= least * squares[j])
                sum = (sup_dvec3){sum.x + others[j].x, sum.y + others[j].y, sum.z + others[j].z};
        }
        sup_vec3 *normal = &s->styles[run[i].vertex].normal;
        if (!set_direction(normal, sum) && !set_direction(normal, own))
            *normal = (sup_vec3){0, 1, 0};
    }
}

// As io_sort_places() would, but it compares each vertex once and not each of its corners.
static io_place *sort_corners(const io_mesh *mesh, const io_place *corners, size_t count) {
    io_place *sorted = IO_ALLOCATE(io_place, count);
    size_t vertex_count = 0;
    for (size_t i = 0; i < count; i++)
        if (mesh->corners[corners[i].vertex] >= vertex_count)
            vertex_count = (size_t)mesh->corners[corners[i].vertex] + 1;
    io_place *places = IO_ALLOCATE(io_place, vertex_count);
    for (uint32_t v = 0; v < vertex_count; v++) {
        const float *p = mesh->positions + 3 * (size_t)v;
        places[v] = (io_place){{p[0], p[1], p[2]}, 0, v};
    }
    io_sort_places(places, vertex_count);
    uint32_t *runs = IO_ALLOCATE(uint32_t, vertex_count), run_count = 0;
    for (size_t i = 0; i < vertex_count; run_count++)
        for (size_t end = io_place_run_end(places, vertex_count, i); i < end; i++)
            runs[places[i].vertex] = run_count;
    size_t *next = IO_ALLOCATE(size_t, run_count + 1);
    for (size_t i = 0; i < count; i++)
        next[runs[mesh->corners[corners[i].vertex]] + 1]++;
    for (size_t run = 0; run < run_count; run++)
        next[run + 1] += next[run];
    bool has_groups = false;
    for (size_t i = 0; i < count; i++) {
        sorted[next[runs[mesh->corners[corners[i].vertex]]]++] = corners[i];
        has_groups |= corners[i].space != corners->space;
    }
    for (size_t run = 0, start = 0; has_groups && run < run_count; start = next[run++])
        io_sort_places(sorted + start, next[run] - start);
    free(places);
    free(runs);
    free(next);
    return sorted;
}

void io_complete_corner_normals(const io_mesh *mesh, const uint32_t *groups,
                                io_corner_styles *styles) {
    smoother s = {styles->items, IO_ALLOCATE(sup_dvec3, mesh->face_count),
                  IO_ALLOCATE(uint32_t, styles->count)};
    io_place *lacking = IO_ALLOCATE(io_place, styles->count);
    size_t count = 0;
    for (uint32_t f = 0, c = 0; f < mesh->face_count; f++) {
        s.face_normals[f] = face_normal(mesh->positions, mesh->corners + c, mesh->face_sizes[f]);
        for (uint32_t end = c + mesh->face_sizes[f]; c < end; c++) {
            sup_vec3 *normal = &s.styles[c].normal;
            if (set_direction(normal, (sup_dvec3){normal->x, normal->y, normal->z}))
                continue;
            const float *p = mesh->positions + 3 * (size_t)mesh->corners[c];
            lacking[count++] =
                (io_place){{p[0], p[1], p[2]}, groups ? groups[f] : IO_SMOOTH_BY_ANGLE, c};
            s.face_of_corner[c] = f;
        }
    }
    io_place *sorted = sort_corners(mesh, lacking, count);
    free(lacking);
    for (size_t first = 0, end = 0; first < count; first = end) {
        end = io_place_run_end(sorted, count, first);
        smooth_run(&s, sorted + first, end - first);
    }
    styles->has_normals = mesh->face_count > 0;
    free(sorted);
    free(s.face_of_corner);
    free(s.face_normals);
}
