#include "crossings.h"

#include "core/math.h"
#include <stdlib.h>

typedef struct simplex {
    sup_vec3 corners[3], low, high;
} simplex;

// A segment's third corner is its first.
static uint32_t list_simplices(placed_mesh placed, simplex **list) {
    const sup_mesh *mesh = placed.mesh;
    bool is_lines = (mesh->face_sizes ? mesh->face_sizes[0] : mesh->face_size) == 2;
    uint32_t count = is_lines ? mesh->face_count : 0;
    for (uint32_t f = 0; !is_lines && f < mesh->face_count; f++)
        count += (mesh->face_sizes ? mesh->face_sizes[f] : max_u(mesh->face_size, 3)) - 2;
    uint32_t *triangles = calloc(3 * (size_t)count + 1, sizeof *triangles);
    *list = calloc(count + 1, sizeof **list);
    if (!is_lines)
        sup_mesh_triangulate(mesh, triangles, NULL);
    for (size_t i = 0; i < count; i++) {
        simplex *s = &(*list)[i];
        for (size_t k = 0; k < 3; k++)
            s->corners[k] =
                placed.points[is_lines ? mesh->indices[2 * i + k % 2] : triangles[3 * i + k]];
        s->low = v3_min(s->corners[0], v3_min(s->corners[1], s->corners[2]));
        s->high = v3_max(s->corners[0], v3_max(s->corners[1], s->corners[2]));
    }
    free(triangles);
    return count;
}

// Six times the volume. Differences of floats are exact in a double, and their products nearly so.
static double volume_of(sup_vec3 a, sup_vec3 b, sup_vec3 c, sup_vec3 d) {
    sup_dvec3 from = {-a.x, -a.y, -a.z}, u = dv3_offset(from, b), v = dv3_offset(from, c),
              w = dv3_offset(from, d);
    return u.x * (v.y * w.z - v.z * w.y) + u.y * (v.z * w.x - v.x * w.z) +
           u.z * (v.x * w.y - v.y * w.x);
}

static bool pierces(sup_vec3 p, sup_vec3 q, const sup_vec3 *t) {
    for (int k = 0; k < 3; k++)
        if (v3_equal(p, t[k]) || v3_equal(q, t[k]))
            return false;
    if (volume_of(t[0], t[1], t[2], p) * volume_of(t[0], t[1], t[2], q) >= 0)
        return false;
    double a = volume_of(p, q, t[0], t[1]), b = volume_of(p, q, t[1], t[2]),
           c = volume_of(p, q, t[2], t[0]);
    return a * b > 0 && b * c > 0;
}

uint32_t count_piercings(placed_mesh edges, placed_mesh faces) {
    simplex *a, *b;
    uint32_t a_count = list_simplices(edges, &a), b_count = list_simplices(faces, &b), found = 0;
    for (const simplex *s = a; s < a + a_count; s++) {
        for (const simplex *t = b; t < b + b_count; t++) {
            if (s->low.x > t->high.x || t->low.x > s->high.x || s->low.z > t->high.z ||
                t->low.z > s->high.z)
                continue;
            for (int k = 0; k < 3; k++)
                found += pierces(s->corners[k], s->corners[(k + 1) % 3], t->corners);
        }
    }
    free(a);
    free(b);
    return found;
}

uint32_t count_crossings(const placed_mesh *meshes, uint32_t count) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < count; j++)
            found += count_piercings(meshes[i], meshes[j]);
    return found;
}
