// Turns every mode of primitive into triangles or line segments. Points are vertices alone.
#include "io/gltf/budget.h"
#include "io/gltf/primitive.h"
#include <stdlib.h>
#include <string.h>

enum { POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN };

typedef struct draw_call {
    uint32_t mode;
    bool is_indexed;
    gltf_accessor indices;
    uint32_t count; // of indices, or else of vertices
    uint32_t triangles, lines;
} draw_call;

static void count_shapes(draw_call *draw) {
    uint32_t count = draw->count;
    if (draw->mode == TRIANGLES)
        draw->triangles = count / 3;
    else if (draw->mode > TRIANGLES)
        draw->triangles = count > 2 ? count - 2 : 0;
    else if (draw->mode == LINES)
        draw->lines = count / 2;
    else if (draw->mode != POINTS && count > 1)
        draw->lines = draw->mode == LINE_LOOP && count > 2 ? count : count - 1;
}

static bool open_draw_call(const gltf_primitive *primitive, draw_call *draw) {
    gltf_item mode = gltf_member(primitive->item, "mode");
    gltf_item indices = gltf_member(primitive->item, "indices");
    *draw = (draw_call){.mode = TRIANGLES, .is_indexed = gltf_is_set(indices)};
    if (!gltf_get_size(mode, &draw->mode))
        return false;
    if (draw->mode > TRIANGLE_FAN)
        return GLTF_FAIL(mode, "is %u; expected 0 to 6", draw->mode);
    if (draw->is_indexed && !gltf_open_accessor(indices, GLTF_SCALAR, &draw->indices))
        return false;
    draw->count = draw->is_indexed ? draw->indices.count : primitive->vertex_count;
    count_shapes(draw);
    return true;
}

static bool allocate_shapes(const gltf_mesh *source) {
    uint64_t triangles = 0, lines = 0;
    for (uint32_t i = 0; i < source->primitive_count; i++) {
        draw_call draw;
        if (!open_draw_call(&source->primitives[i], &draw))
            return false;
        triangles += draw.triangles;
        lines += draw.lines;
    }
    if (3 * triangles + 2 * lines > SUP_MAX_MESH_CORNERS)
        return GLTF_FAIL_AS(SUP_ERROR_LIMIT, source->item,
                            "has more than the limit of %u face corners", SUP_MAX_MESH_CORNERS);
    // Each triangle has a size, three corners, and three more in `triangles`.
    if (!gltf_spend(source->item, (7 * triangles + 2 * lines) * sizeof(uint32_t)))
        return false;
    io_arena *arena = &source->item.reader->model->arena;
    source->mesh->face_sizes = IO_ARENA_NEW(arena, uint32_t, triangles);
    source->mesh->corners = IO_ARENA_NEW(arena, uint32_t, 3 * triangles);
    source->mesh->lines = IO_ARENA_NEW(arena, uint32_t, 2 * lines);
    source->mesh->parts = IO_ARENA_NEW(arena, io_part, source->primitive_count);
    return true;
}

// The mesh's vertices in the order that they are drawn.
static bool list_vertices(const gltf_primitive *primitive, const draw_call *draw, uint32_t *order) {
    if (draw->is_indexed && !gltf_read_integers(&draw->indices, order))
        return false;
    for (uint32_t i = 0; i < draw->count; i++) {
        uint32_t vertex = draw->is_indexed ? order[i] : i;
        if (vertex >= primitive->vertex_count)
            return GLTF_FAIL(gltf_member(primitive->item, "indices"),
                             "index %u is %u, but the primitive has only %u vertices", i, vertex,
                             primitive->vertex_count);
        order[i] = primitive->first_vertex + vertex;
    }
    return true;
}

static void add_triangles(io_mesh *mesh, const draw_call *draw, const uint32_t *order) {
    for (size_t i = 0; i < draw->triangles; i++) {
        uint32_t *corners = mesh->corners + 3 * (size_t)mesh->face_count;
        if (draw->mode == TRIANGLES) {
            memcpy(corners, order + 3 * i, 3 * sizeof *corners);
        } else {
            bool is_fan = draw->mode == TRIANGLE_FAN;
            corners[0] = order[is_fan ? i + 1 : i];
            corners[1] = order[is_fan ? i + 2 : i + 1 + i % 2];
            corners[2] = order[is_fan ? 0 : i + 2 - i % 2];
            if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])
                continue; // it only joins two strips
        }
        mesh->face_sizes[mesh->face_count++] = 3;
    }
}

static void add_lines(io_mesh *mesh, const draw_call *draw, const uint32_t *order) {
    for (size_t i = 0; i < draw->lines; i++) {
        size_t start = draw->mode == LINES ? 2 * i : i;
        uint32_t *ends = mesh->lines + 2 * (size_t)mesh->line_count++;
        ends[0] = order[start];
        ends[1] = order[start + 1 < draw->count ? start + 1 : 0];
    }
}

static bool add_shapes(const gltf_primitive *primitive, io_mesh *mesh) {
    draw_call draw;
    if (!open_draw_call(primitive, &draw))
        return false;
    if ((draw.mode == TRIANGLES && draw.count % 3) || (draw.mode == LINES && draw.count % 2))
        gltf_warn(primitive->item, "its %u vertices end in an unfinished %s, which is left out",
                  draw.count, draw.mode == LINES ? "line" : "triangle");
    if (draw.triangles + draw.lines == 0)
        return true;
    uint32_t *order = IO_ALLOCATE(uint32_t, draw.count);
    bool ok = list_vertices(primitive, &draw, order);
    if (ok) {
        add_triangles(mesh, &draw, order);
        add_lines(mesh, &draw, order);
    }
    free(order);
    return ok;
}

static bool add_part(const gltf_primitive *primitive, io_mesh *mesh) {
    io_part *part = &mesh->parts[mesh->part_count++];
    *part = (io_part){.object = mesh->name,
                      .group = "",
                      .first_face = mesh->face_count,
                      .first_line = mesh->line_count};
    if (!gltf_get_index(gltf_member(primitive->item, "material"), "materials", &part->material) ||
        !add_shapes(primitive, mesh))
        return false;
    part->face_count = mesh->face_count - part->first_face;
    part->line_count = mesh->line_count - part->first_line;
    return true;
}

bool gltf_read_topology(const gltf_mesh *source) {
    gltf_reader *reader = source->item.reader;
    if (!allocate_shapes(source))
        return false;
    for (uint32_t i = 0; i < source->primitive_count; i++)
        if (!add_part(&source->primitives[i], source->mesh))
            return false;
    return io_mesh_triangulate(source->mesh, &reader->model->arena, reader->error) ||
           GLTF_BLAME(source->item);
}
