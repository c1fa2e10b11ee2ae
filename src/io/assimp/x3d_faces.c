// Gives each corner of an IndexedFaceSet a vertex of its own. The file's points come first, unused,
// so that welding brings back their order.
#include "io/assimp/x3d_writer.h"

#include "io/model/corner_normals.h"
#include <stdlib.h>
#include <string.h>

#define SMOOTH_CREASE_ANGLE 1.5F // radians; from here on a file is taken to want no creases

static const char *const index_names[] = {"coordIndex", "texCoordIndex", "normalIndex",
                                          "colorIndex"};

typedef struct corner {
    uint32_t place; // in coordIndex
    uint32_t face;  // counting those that are too small to keep
} corner;

typedef struct faces {
    corner *corners;
    uint32_t *sizes;
    uint32_t corner_count, count;
} faces;

static bool is_false(const char **attributes, const char *name) {
    const char *value = x3d_attribute(attributes, name);
    return value && io_same_letters(value, "false");
}

x3d_face_set x3d_begin_face_set(x3d_writer *w, const char **attributes) {
    x3d_numbers crease = x3d_read_numbers(w, attributes, "creaseAngle");
    x3d_face_set set = {.is_per_face = {[X3D_NORMALS] = is_false(attributes, "normalPerVertex"),
                                        [X3D_COLORS] = is_false(attributes, "colorPerVertex")},
                        .is_clockwise = is_false(attributes, "ccw"),
                        .is_smooth = crease.count > 0 && crease.values[0] >= SMOOTH_CREASE_ANGLE};
    for (int role = 0; role < X3D_ROLE_COUNT; role++)
        set.indices[role] = x3d_read_numbers(w, attributes, index_names[role]);
    return set;
}

static faces find_faces(const x3d_face_set *set) {
    x3d_numbers indices = set->indices[X3D_POINTS];
    faces found = {0};
    for (uint32_t first = 0, end = 0, face = 0; first < indices.count; first = end + 1, face++) {
        for (end = first; end < indices.count && indices.values[end] != -1;)
            end++;
        if (end - first < 3)
            continue;
        *IO_APPEND(found.sizes, found.count) = end - first;
        for (uint32_t i = 0; i < end - first; i++)
            *IO_APPEND(found.corners, found.corner_count) =
                (corner){set->is_clockwise ? end - 1 - i : first + i, face};
    }
    return found;
}

static bool find_item(x3d_writer *w, const x3d_face_set *set, x3d_role role, corner at,
                      size_t *item) {
    bool has_own = set->indices[role].count > 0;
    x3d_numbers indices = set->indices[has_own ? role : X3D_POINTS];
    const char *name = index_names[has_own ? role : X3D_POINTS];
    size_t place = set->is_per_face[role] ? at.face : at.place;
    if (place >= indices.count)
        return x3d_fail(w, "%s: is too short for the faces of coordIndex", name);
    double index = set->is_per_face[role] && !has_own ? (double)at.face : indices.values[place];
    size_t count = set->data[role].count / set->data[role].width;
    if (index < 0 || index >= (double)count)
        return x3d_fail(w, "%s: %.0f is out of range: there are %zu items", name, index, count);
    *item = (size_t)index;
    return true;
}

// `skipped` items, and then one for each corner.
static x3d_numbers new_vertices(x3d_writer *w, size_t skipped, const faces *all, size_t width) {
    size_t count = width * (skipped + all->corner_count);
    return (x3d_numbers){IO_ARENA_NEW(&w->arena, float, count), count, width};
}

static x3d_numbers spread(x3d_writer *w, const x3d_face_set *set, x3d_role role, const faces *all) {
    x3d_numbers data = set->data[role];
    size_t points = set->data[X3D_POINTS].count / 3;
    x3d_numbers vertices = new_vertices(w, points, all, data.width);
    if (role == X3D_POINTS)
        memcpy(vertices.values, data.values, 3 * points * sizeof(float));
    size_t item = 0;
    for (size_t c = 0; c < all->corner_count && find_item(w, set, role, all->corners[c], &item);
         c++)
        memcpy(vertices.values + data.width * (points + c), data.values + data.width * item,
               data.width * sizeof(float));
    return vertices;
}

static x3d_numbers smooth_normals(x3d_writer *w, x3d_numbers positions, const faces *all) {
    size_t points = positions.count / 3 - all->corner_count;
    io_mesh mesh = {.positions = positions.values + 3 * points,
                    .face_count = all->count,
                    .face_sizes = all->sizes,
                    .corners = IO_ARENA_NEW(&w->arena, uint32_t, all->corner_count)};
    uint32_t *groups = IO_ARENA_NEW(&w->arena, uint32_t, all->count);
    for (uint32_t c = 0; c < all->corner_count; c++)
        mesh.corners[c] = c;
    for (uint32_t f = 0; f < all->count; f++)
        groups[f] = 1;
    io_corner_styles styles = {.items = IO_ARENA_NEW(&w->arena, io_corner_style, all->corner_count),
                               .count = all->corner_count};
    io_complete_corner_normals(&mesh, groups, &styles);
    x3d_numbers normals = new_vertices(w, points, all, 3);
    for (size_t c = 0; c < all->corner_count; c++)
        memcpy(normals.values + 3 * (points + c), &styles.items[c].normal, sizeof(sup_vec3));
    return normals;
}

void x3d_write_face_set(x3d_writer *w, const x3d_face_set *set) {
    faces all = find_faces(set);
    size_t vertex = set->data[X3D_POINTS].count / 3;
    if (all.count == 0 ||
        vertex == 0) { // assimp refuses an empty set; a lone point is dropped later
        fputs(" coordIndex=\"0 -1\"><Coordinate point=\"0 0 0\"/>", w->out);
    } else {
        fputs(" coordIndex=\"", w->out);
        for (uint32_t f = 0; f < all.count; f++) {
            for (uint32_t i = 0; i < all.sizes[f]; i++)
                fprintf(w->out, "%zu ", vertex++);
            fputs(f + 1 < all.count ? "-1 " : "-1\">", w->out);
        }
        x3d_numbers positions = spread(w, set, X3D_POINTS, &all);
        x3d_write_data(w, X3D_POINTS, positions);
        for (x3d_role role = X3D_UVS; role < X3D_ROLE_COUNT; role++)
            if (set->data[role].count > 0)
                x3d_write_data(w, role, spread(w, set, role, &all));
        if (set->is_smooth && set->data[X3D_NORMALS].count == 0)
            x3d_write_data(w, X3D_NORMALS, smooth_normals(w, positions, &all));
    }
    free(all.corners);
    free(all.sizes);
}
