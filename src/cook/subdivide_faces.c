// Lays a lattice over each patch of a mesh: a segment, a triangle or a convex quad. The vertices
// added along edges come first, edge by edge, and then those within patches.
#include "cook/polygons.h"
#include "cook/subdivide.h"
#include "core/error.h"
#include "core/math.h"
#include "core/sort.h"

#define LEAST_CORNER_SINE 0.05F // 3 degrees; the lattice would collapse in a straighter corner

// Side k runs from corner k to the next. In the lattice, i runs along side 0, and j from corner 0
// toward the last corner.
typedef struct patch {
    uint32_t face, size;
    uint32_t corners[4], edges[4];
    uint32_t first_inner; // vertex
} patch;

typedef struct lattice {
    const sup_mesh *mesh;
    sup_subdivision *fine;
    sup_pool scratch;
    uint32_t steps; // along each edge
    patch *patches;
    uint32_t patch_count, side_count, edge_count;
    uint64_t face_count, corner_count, inner_count;
    uint32_t *next_index;
} lattice;

static bool is_one_patch(const sup_mesh *mesh, const uint32_t *corners, uint32_t size) {
    if (size != 4)
        return size < 4;
    sup_vec3 p[4];
    for (int k = 0; k < 4; k++)
        p[k] = array_vec3(mesh->positions, corners[k]);
    sup_vec3 normal = v3_cross(v3_normalize_or(v3_sub(p[2], p[0]), v3(0, 0, 0)),
                               v3_normalize_or(v3_sub(p[3], p[1]), v3(0, 0, 0)));
    normal = v3_normalize_or(normal, v3(0, 0, 0));
    for (int k = 0; k < 4; k++) {
        sup_vec3 in = v3_sub(p[(k + 1) % 4], p[k]), out = v3_sub(p[(k + 2) % 4], p[(k + 1) % 4]);
        if (v3_dot(v3_cross(in, out), normal) <= LEAST_CORNER_SINE * v3_length(in) * v3_length(out))
            return false;
    }
    return true;
}

static uint32_t sides_of(uint32_t size) {
    return size == 2 ? 1 : size;
}

// A segment has none, a triangle a triangular number, and a quad a square.
static uint32_t inner_vertices(uint32_t size, uint32_t steps) {
    return size == 2 ? 0 : size == 3 ? (steps - 1) * (steps - 2) / 2 : (steps - 1) * (steps - 1);
}

static void measure(lattice *l) {
    const uint32_t *corners = l->mesh->indices;
    for (uint32_t f = 0; f < l->mesh->face_count; f++) {
        uint32_t whole = mesh_face_size(l->mesh, f);
        uint32_t size = l->steps == 1 || is_one_patch(l->mesh, corners, whole) ? whole : 3;
        uint32_t patches = size == whole ? 1 : whole - 2;
        uint64_t faces = (uint64_t)patches * l->steps * (size == 2 ? 1 : l->steps);
        l->patch_count += patches;
        l->side_count += patches * sides_of(size);
        l->face_count += faces;
        l->corner_count += faces * size;
        l->inner_count += (uint64_t)patches * inner_vertices(size, l->steps);
        corners += whole;
    }
}

static bool list_patches(lattice *l) {
    patch *next = l->patches = SUP_TAKE(&l->scratch, patch, l->patch_count);
    uint32_t *triangles = SUP_TAKE(&l->scratch, uint32_t, 3 * SUP_MAX_FACE_CORNERS);
    if (l->scratch.failed)
        return false;
    sup_mesh face = {.positions = l->mesh->positions, .face_count = 1, .indices = l->mesh->indices};
    for (uint32_t f = 0; f < l->mesh->face_count; f++, face.indices += face.face_size) {
        face.face_size = mesh_face_size(l->mesh, f);
        if (is_one_patch(l->mesh, face.indices, face.face_size)) {
            *next = (patch){.face = f, .size = face.face_size};
            memcpy(next++->corners, face.indices, face.face_size * sizeof(uint32_t));
            continue;
        }
        sup_mesh_split_faces(&face, triangles);
        for (const uint32_t *t = triangles; t < triangles + 3 * (face.face_size - 2); t += 3)
            *next++ = (patch){.face = f, .size = 3, .corners = {t[0], t[1], t[2]}};
    }
    return true;
}

static bool number_edges(lattice *l) {
    sup_keyed *sides = SUP_TAKE(&l->scratch, sup_keyed, l->side_count);
    sup_keyed *spare = SUP_TAKE(&l->scratch, sup_keyed, l->side_count);
    if (l->scratch.failed)
        return false;
    for (uint32_t i = 0, count = 0; i < l->patch_count; i++) {
        const patch *p = &l->patches[i];
        for (uint32_t k = 0; k < sides_of(p->size); k++) {
            uint32_t a = p->corners[k], b = p->corners[(k + 1) % p->size];
            sides[count++] = (sup_keyed){(uint64_t)min_u(a, b) << 32 | max_u(a, b), 4 * i + k};
        }
    }
    sup_sort(sides, spare, l->side_count);
    for (uint32_t i = 0; i < l->side_count; i++) {
        l->edge_count += i == 0 || sides[i].key != sides[i - 1].key;
        l->patches[sides[i].item / 4].edges[sides[i].item % 4] = l->edge_count - 1;
    }
    return true;
}

static uint32_t vertex_on_side(const lattice *l, const patch *p, uint32_t side, uint32_t step) {
    uint32_t from = p->corners[side], to = p->corners[(side + 1) % p->size];
    if (step == 0 || step == l->steps)
        return step == 0 ? from : to;
    uint32_t first = l->mesh->vertex_count + p->edges[side] * (l->steps - 1);
    return first + (from < to ? step : l->steps - step) - 1;
}

static uint32_t vertex_at(const lattice *l, const patch *p, uint32_t i, uint32_t j) {
    if (j == 0)
        return vertex_on_side(l, p, 0, i);
    if (i == 0)
        return vertex_on_side(l, p, p->size - 1, l->steps - j);
    if ((p->size == 3 ? i + j : i) == l->steps)
        return vertex_on_side(l, p, 1, j);
    if (j == l->steps)
        return vertex_on_side(l, p, 2, l->steps - i);
    uint32_t cut_off = p->size == 3 ? (j - 1) * j / 2 : 0;
    return p->first_inner + (j - 1) * (l->steps - 1) - cut_off + i - 1;
}

// The step is a power of two, so every weight is exact.
static void add_vertices(const lattice *l, const patch *p) {
    sup_vertex_blend *blends = l->fine->blends;
    const uint32_t *c = p->corners;
    float step = 1 / (float)l->steps;
    for (uint32_t side = 0; side < sides_of(p->size); side++)
        for (uint32_t i = 1; i < l->steps; i++)
            blends[vertex_on_side(l, p, side, i)] = (sup_vertex_blend){
                2, {c[side], c[(side + 1) % p->size]}, {1 - (float)i * step, (float)i * step}};
    for (uint32_t j = 1; j < l->steps && p->size > 2; j++) {
        for (uint32_t i = 1; (p->size == 3 ? i + j : i) < l->steps; i++) {
            float u = (float)i * step, v = (float)j * step;
            blends[vertex_at(l, p, i, j)] =
                p->size == 3
                    ? (sup_vertex_blend){3, {c[0], c[1], c[2]}, {1 - u - v, u, v}}
                    : (sup_vertex_blend){4,
                                         {c[0], c[1], c[2], c[3]},
                                         {(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v}};
        }
    }
}

static void add_face(lattice *l, uint32_t coarse_face, uint32_t size, const uint32_t *corners) {
    l->fine->face_sizes[l->fine->face_count] = size;
    l->fine->coarse_faces[l->fine->face_count++] = coarse_face;
    memcpy(l->next_index, corners, size * sizeof *corners);
    l->next_index += size;
}

static void add_cell(lattice *l, const patch *p, uint32_t i, uint32_t j) {
    uint32_t a = vertex_at(l, p, i, j), b = vertex_at(l, p, i + 1, j);
    if (p->size == 2) {
        add_face(l, p->face, 2, (uint32_t[]){a, b});
        return;
    }
    uint32_t d = vertex_at(l, p, i, j + 1);
    if (p->size == 4) {
        add_face(l, p->face, 4, (uint32_t[]){a, b, vertex_at(l, p, i + 1, j + 1), d});
        return;
    }
    add_face(l, p->face, 3, (uint32_t[]){a, b, d});
    if (i + j + 1 < l->steps)
        add_face(l, p->face, 3, (uint32_t[]){b, vertex_at(l, p, i + 1, j + 1), d});
}

static void split_patches(lattice *l) {
    uint32_t first_inner = l->mesh->vertex_count + l->edge_count * (l->steps - 1);
    for (patch *p = l->patches; p < l->patches + l->patch_count; p++) {
        p->first_inner = first_inner;
        first_inner += inner_vertices(p->size, l->steps);
        add_vertices(l, p);
        for (uint32_t i = 0; i < l->steps; i++) {
            uint32_t cells = p->size == 2 ? 1 : p->size == 3 ? l->steps - i : l->steps;
            for (uint32_t j = 0; j < cells; j++)
                add_cell(l, p, i, j);
        }
    }
}

static void copy_faces(lattice *l) {
    const uint32_t *corners = l->mesh->indices;
    for (uint32_t f = 0; f < l->mesh->face_count; corners += mesh_face_size(l->mesh, f++))
        add_face(l, f, mesh_face_size(l->mesh, f), corners);
}

static sup_status run(lattice *l, sup_error *error) {
    sup_subdivision *fine = l->fine;
    measure(l);
    if (l->corner_count > SUP_MAX_MESH_CORNERS)
        return SUP_FAIL(error, SUP_ERROR_LIMIT,
                        "the subdivided mesh would have more than the limit of %u face corners",
                        SUP_MAX_MESH_CORNERS);
    if (l->steps > 1 && !(list_patches(l) && number_edges(l)))
        return SUP_FAIL_MEMORY(error);
    // At most the coarse vertices and one for each corner, so it fits.
    fine->vertex_count =
        l->mesh->vertex_count + l->edge_count * (l->steps - 1) + (uint32_t)l->inner_count;
    if (fine->vertex_count > SUP_MAX_MESH_VERTICES)
        return SUP_FAIL(error, SUP_ERROR_LIMIT,
                        "the subdivided mesh would have %u vertices; the limit is %u",
                        fine->vertex_count, SUP_MAX_MESH_VERTICES);
    fine->blends = SUP_TAKE(&fine->pool, sup_vertex_blend, fine->vertex_count);
    fine->face_sizes = SUP_TAKE(&fine->pool, uint32_t, (size_t)l->face_count);
    fine->coarse_faces = SUP_TAKE(&fine->pool, uint32_t, (size_t)l->face_count);
    l->next_index = fine->indices = SUP_TAKE(&fine->pool, uint32_t, (size_t)l->corner_count);
    if (fine->pool.failed)
        return SUP_FAIL_MEMORY(error);
    for (uint32_t v = 0; v < l->mesh->vertex_count; v++)
        fine->blends[v] = blend_of_vertex(v);
    if (l->steps > 1)
        split_patches(l);
    else
        copy_faces(l);
    return SUP_OK;
}

sup_status sup_subdivide_faces(const sup_mesh *mesh, uint32_t times, sup_subdivision *fine,
                               sup_error *error) {
    lattice l = {.mesh = mesh,
                 .fine = fine,
                 .scratch = sup_pool_make(&fine->pool.allocator),
                 .steps = 1U << times};
    sup_status status = run(&l, error);
    sup_pool_free(&l.scratch);
    return status;
}
