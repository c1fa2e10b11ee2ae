#include "io/model/shapes_draft.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool io_draft_check_length(const char *what, float value, sup_error *error) {
    return (value > 0 && isfinite(value)) ||
           IO_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "%s must be above 0, not %g", what, value);
}

bool io_draft_begin(io_draft *draft, const char *name, double points, double faces,
                    uint32_t face_size, sup_error *error) {
    if (points > SUP_MAX_MESH_VERTICES)
        return IO_FAIL(error, SUP_ERROR_LIMIT, "this %s would have %.0f vertices; the limit is %u",
                       name, points, SUP_MAX_MESH_VERTICES);
    io_mesh *mesh = draft->mesh;
    *mesh = (io_mesh){.name = name, .source_count = (uint32_t)points, .part_count = 1};
    mesh->face_count = (uint32_t)faces;
    size_t corner_count = (size_t)mesh->face_count * face_size;
    mesh->positions = IO_ARENA_NEW(draft->arena, float, 3 * (size_t)mesh->source_count);
    mesh->corners = IO_ARENA_NEW(draft->arena, uint32_t, corner_count);
    mesh->face_sizes = IO_ARENA_NEW(draft->arena, uint32_t, mesh->face_count);
    for (uint32_t f = 0; f < mesh->face_count; f++)
        mesh->face_sizes[f] = face_size;
    mesh->parts = IO_ARENA_NEW(draft->arena, io_part, 1);
    *mesh->parts =
        (io_part){.object = name, .group = "", .material = IO_NONE, .face_count = mesh->face_count};
    draft->styles = (io_corner_styles){IO_ALLOCATE(io_corner_style, corner_count), 0, true, true};
    return true;
}

void io_draft_add_corner(io_draft *draft, uint32_t point, sup_vec3 position,
                         io_corner_style style) {
    memcpy(draft->mesh->positions + 3 * (size_t)point, &position, sizeof position);
    draft->mesh->corners[draft->styles.count] = point;
    draft->styles.items[draft->styles.count++] = style;
}

bool io_draft_finish(io_draft *draft, sup_error *error) {
    bool ok = io_mesh_split_seams(draft->mesh, &draft->styles, draft->arena, error);
    free(draft->styles.items);
    return ok && io_mesh_triangulate(draft->mesh, draft->arena, error);
}
