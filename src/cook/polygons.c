#include "cook/polygons.h"

#include "core/def.h"
#include "core/error.h"
#include "core/math.h"
#include "core/points.h"
#include "core/strided.h"

static sup_status check_vertices(const sup_mesh *mesh, sup_error *error) {
    if (mesh->vertex_count > SUP_MAX_MESH_VERTICES)
        return SUP_FAIL(error, SUP_ERROR_LIMIT, "the mesh has %u vertices; the limit is %u",
                        mesh->vertex_count, SUP_MAX_MESH_VERTICES);
    return sup_points_check(mesh->positions, mesh->vertex_count, "the mesh", error);
}

sup_status sup_mesh_check(const sup_mesh *mesh, uint32_t *triangle_count, sup_error *error) {
    SUP_REQUIRE(mesh, error);
    SUP_TRY(SUP_CHECK_RESERVED(mesh, error));
    if (mesh->vertex_count == 0 || mesh->face_count == 0)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH, "the mesh has no faces");
    SUP_REQUIRE(mesh->positions.data, error);
    SUP_REQUIRE(mesh->indices, error);
    SUP_TRY(check_vertices(mesh, error));
    uint32_t corner = 0;
    *triangle_count = 0;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        uint32_t size = mesh_face_size(mesh, face);
        if (mesh_is_lines(mesh) != (size == 2))
            return SUP_FAIL(
                error, SUP_ERROR_BAD_MESH,
                "face %u has %u corners and face 0 has %u; a mesh is all lines or all polygons",
                face, size, mesh_face_size(mesh, 0));
        if (size < 2 || size > SUP_MAX_FACE_CORNERS)
            return SUP_FAIL(error, SUP_ERROR_BAD_MESH, "face %u has %u corners; expected 2 to %u",
                            face, size, SUP_MAX_FACE_CORNERS);
        if (corner + size > SUP_MAX_MESH_CORNERS)
            return SUP_FAIL(error, SUP_ERROR_LIMIT, "the mesh has more than %u face corners",
                            SUP_MAX_MESH_CORNERS);
        for (uint32_t end = corner + size; corner < end; corner++)
            if (mesh->indices[corner] >= mesh->vertex_count)
                return SUP_FAIL(error, SUP_ERROR_BAD_MESH,
                                "face %u uses vertex %u, but the mesh has %u vertices", face,
                                mesh->indices[corner], mesh->vertex_count);
        *triangle_count += size - 2;
    }
    return SUP_OK;
}

// A face from which ears are clipped; its remaining corners form a ring.
typedef struct polygon {
    const sup_mesh *mesh;
    const uint32_t *vertices;
    sup_vec3 normal;
    uint16_t next[SUP_MAX_FACE_CORNERS];
} polygon;

static sup_vec3 corner_position(const polygon *face, uint32_t corner) {
    return array_vec3(face->mesh->positions, face->vertices[corner]);
}

static float turn(const polygon *face, sup_vec3 a, sup_vec3 b, sup_vec3 c) {
    return v3_dot(triangle_normal(a, b, c), face->normal);
}

// Whether the corner after `before` is convex and its triangle holds no other corner.
static bool is_ear(const polygon *face, uint32_t before) {
    uint32_t tip = face->next[before], after = face->next[tip];
    sup_vec3 a = corner_position(face, before), b = corner_position(face, tip);
    sup_vec3 c = corner_position(face, after);
    if (!(turn(face, a, b, c) > 1e-5F * v3_distance(a, b) * v3_distance(b, c)))
        return false;
    for (uint32_t other = face->next[after]; other != before; other = face->next[other]) {
        sup_vec3 p = corner_position(face, other);
        bool is_own_corner = v3_equal(p, a) || v3_equal(p, b) || v3_equal(p, c);
        if (!is_own_corner && turn(face, a, b, p) >= 0 && turn(face, b, c, p) >= 0 &&
            turn(face, c, a, p) >= 0)
            return false;
    }
    return true;
}

static void clip_ears(polygon *face, uint32_t size, uint32_t *triangles) {
    sup_vec3 sum = v3(0, 0, 0);
    for (uint32_t corner = 0; corner < size; corner++) {
        face->next[corner] = (uint16_t)((corner + 1) % size);
        sum = v3_add(sum, triangle_normal(corner_position(face, 0), corner_position(face, corner),
                                          corner_position(face, face->next[corner])));
    }
    face->normal = v3_normalize_or(sum, v3(0, 1, 0));
    uint32_t before = 0;
    // A face that crosses itself may have no ear. The budget keeps such a face quadratic.
    uint32_t misses_left = 16 * size;
    for (uint32_t left = size; left >= 3; left--) {
        for (uint32_t tried = 0; left > 3 && tried < left && misses_left > 0; tried++) {
            if (is_ear(face, before))
                break;
            before = face->next[before];
            misses_left--;
        }
        uint32_t tip = face->next[before], after = face->next[tip];
        *triangles++ = face->vertices[before];
        *triangles++ = face->vertices[tip];
        *triangles++ = face->vertices[after];
        face->next[before] = (uint16_t)after;
        // Moving on, rather than fanning from one corner, gives fatter triangles.
        if (left > 4)
            before = after;
    }
}

void sup_mesh_split_faces(const sup_mesh *mesh, uint32_t *triangles) {
    polygon face;
    face.mesh = mesh;
    face.vertices = mesh->indices;
    for (uint32_t f = 0; f < mesh->face_count && !mesh_is_lines(mesh); f++) {
        uint32_t size = mesh_face_size(mesh, f);
        if (size == 3)
            memcpy(triangles, face.vertices, 3 * sizeof *triangles);
        else
            clip_ears(&face, size, triangles);
        face.vertices += size;
        triangles += (size_t)3 * (size - 2);
    }
}

sup_status sup_mesh_triangulate(const sup_mesh *mesh, uint32_t *triangles, sup_error *error) {
    uint32_t count;
    SUP_REQUIRE(triangles, error);
    SUP_TRY(sup_mesh_check(mesh, &count, error));
    sup_mesh_split_faces(mesh, triangles);
    return SUP_OK;
}
