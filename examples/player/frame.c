#include "frame.h"

#include <string.h>

void frame_clear(frame *f) {
    f->vertex_count = f->index_count = f->draw_count = 0;
}

void frame_free(frame *f) {
    free(f->vertices);
    free(f->indices);
    free(f->draws);
}

static void *grown(void *array, size_t *room, size_t needed, size_t size) {
    if (needed > INT32_MAX)
        fail("the scene", "there is too much to draw");
    return array && needed <= *room ? array : resize(array, *room = 2 * needed, size);
}

vertex *frame_reserve(frame *f, size_t vertices, size_t indices) {
    f->vertices = grown(f->vertices, &f->vertex_room, f->vertex_count + vertices, sizeof(vertex));
    f->indices = grown(f->indices, &f->index_room, f->index_count + indices, sizeof(uint32_t));
    return f->vertices + f->vertex_count;
}

void frame_draw(frame *f, const paint *p, uint32_t first_vertex, uint32_t index_count) {
    if (index_count == 0)
        return;
    f->draws = grown(f->draws, &f->draw_room, f->draw_count + 1, sizeof(draw));
    f->draws[f->draw_count++] =
        (draw){*p, first_vertex, f->vertex_count - first_vertex, f->index_count, index_count};
    f->index_count += index_count;
}

// Joins the next `rows` rows of vertices by quads.
static void draw_grid(frame *f, const paint *p, uint32_t columns, uint32_t rows) {
    uint32_t *index = f->indices + f->index_count, first = f->vertex_count;
    for (uint32_t v = 0; v < columns * (rows - 1); v++) {
        const uint32_t quad[6] = {v, v + 1, v + columns, v + columns, v + 1, v + columns + 1};
        if ((v + 1) % columns)
            index = (uint32_t *)memcpy(index, quad, sizeof quad) + 6;
    }
    f->vertex_count += columns * rows;
    frame_draw(f, p, first, 6 * (columns - 1) * (rows - 1));
}

// Each eighth of a ball goes to its corner of the box, and a row more at each end closes it.
void frame_add_solid(frame *f, const paint *p, const sup_matrix *place, sup_vec3 inner,
                     const float radii[2], int detail) {
    int side = detail + 1, columns = 4 * side + 1, rows = 2 * side + 2;
    vertex *v = frame_reserve(f, (size_t)columns * rows, (size_t)6 * columns * rows);
    float step = PI / 2 / (float)detail;
    for (int row = 0; row < rows; row++) {
        int end = row > side, is_lid = row == 0 || row == rows - 1;
        float tilt = is_lid ? (float)end * PI : (float)(row - 1 - end) * step;
        for (int column = 0; column < columns; column++) {
            int quarter = column / side % 4;
            float turn = (float)(quarter * detail + column % side) * step;
            sup_vec3 normal = vec3(sinf(tilt) * cosf(turn), sinf(tilt) * sinf(turn), -cosf(tilt));
            sup_vec3 corner =
                vec3(quarter % 3 ? -inner.x : inner.x, quarter < 2 ? inner.y : -inner.y, 0);
            sup_vec3 at = add(scale(corner, (float)!is_lid), scale(normal, radii[end]));
            at.z += end ? inner.z : -inner.z;
            *v++ = (vertex){narrow(sup_matrix_point(place, at)), sup_matrix_normal(place, normal),
                            .color = {1, 1, 1, 1}};
        }
    }
    draw_grid(f, p, columns, rows);
}

void frame_add_capsule(frame *f, const paint *p, sup_vec3 from, sup_vec3 to, const float radii[2],
                       int detail) {
    sup_matrix place = axes_along(sub(to, from), scale(add(from, to), 0.5F));
    frame_add_solid(f, p, &place, vec3(0, 0, length(sub(to, from)) / 2), radii, detail);
}

void frame_add_square(frame *f, const paint *p, const sup_matrix *place, float half_side) {
    vertex *v = frame_reserve(f, 4, 6);
    for (int k = 0; k < 4; k++) {
        sup_vec3 corner = vec3(k % 2 ? half_side : -half_side, k / 2 ? half_side : -half_side, 0);
        sup_vec3 at = narrow(sup_matrix_point(place, corner));
        v[k] = (vertex){at, place->z, {dot(at, place->x), dot(at, place->y)}, {1, 1, 1, 1}};
    }
    draw_grid(f, p, 2, 2);
}
