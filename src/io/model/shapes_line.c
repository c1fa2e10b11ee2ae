// A polyline or a spline, with its vertices spread evenly along it.
#include "io/model/shapes.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES_A_SPAN = 32, VERTICES_A_SPAN = 8 };

typedef struct curve {
    const float *points;
    uint32_t count;
    bool smooth;
} curve;

// Past an end, the curve carries straight on.
static double coordinate(const curve *c, int64_t point, int axis) {
    int64_t last = c->count - 1, inside = point < 0 ? 0 : point > last ? last : point;
    return 2.0 * c->points[3 * inside + axis] - c->points[3 * (2 * inside - point) + axis];
}

// `place` counts spans. A smooth curve is Catmull and Rom's.
static void point_at(const curve *c, double place, double *point) {
    int64_t span = (int64_t)fmin(place, c->count - 2);
    double t = place - (double)span;
    for (int axis = 0; axis < 3; axis++) {
        double from = coordinate(c, span, axis), to = coordinate(c, span + 1, axis);
        double leaving = (to - coordinate(c, span - 1, axis)) / 2 - (to - from);
        double arriving = (coordinate(c, span + 2, axis) - from) / 2 - (to - from);
        double bow = c->smooth ? t * (1 - t) * ((1 - t) * leaving - t * arriving) : 0;
        point[axis] = (1 - t) * from + t * to + bow;
    }
}

// The length along the curve at each of `count` + 1 evenly spaced places.
static double *measure(const curve *c, size_t count) {
    double *lengths = IO_ALLOCATE(double, count + 1), last[3], next[3];
    point_at(c, 0, last);
    for (size_t i = 1; i <= count; i++) {
        double squared = 0;
        point_at(c, (double)(i * (c->count - 1)) / (double)count, next);
        for (int axis = 0; axis < 3; axis++) {
            squared += (next[axis] - last[axis]) * (next[axis] - last[axis]);
            last[axis] = next[axis];
        }
        lengths[i] = lengths[i - 1] + sqrt(squared);
    }
    return lengths;
}

static void spread_evenly(const curve *c, io_mesh *mesh) {
    uint32_t each = c->smooth ? SAMPLES_A_SPAN : 1;
    size_t count = (size_t)each * (c->count - 1), sample = 0;
    double *lengths = measure(c, count), point[3];
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        double wanted = lengths[count] * (double)v / (mesh->vertex_count - 1);
        while (sample + 1 < count && lengths[sample + 1] < wanted)
            sample++;
        double step = lengths[sample + 1] - lengths[sample];
        point_at(c, ((double)sample + (step > 0 ? (wanted - lengths[sample]) / step : 0)) / each,
                 point);
        for (int axis = 0; axis < 3; axis++)
            mesh->positions[3 * v + axis] = (float)point[axis];
    }
    free(lengths);
}

bool io_make_line(io_arena *arena, const float *points, uint32_t point_count, uint32_t vertex_count,
                  bool smooth, io_mesh *mesh, sup_error *error) {
    if (point_count < 2 || point_count > IO_MAX_LINE_POINTS)
        return IO_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "a line needs 2 to %d points, not %u",
                       IO_MAX_LINE_POINTS, point_count);
    if (vertex_count == 1 || vertex_count > SUP_MAX_MESH_VERTICES)
        return IO_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "a line needs 2 to %u vertices, not %u",
                       SUP_MAX_MESH_VERTICES, vertex_count);
    if (vertex_count == 0 && smooth)
        vertex_count = VERTICES_A_SPAN * (point_count - 1) + 1;
    uint32_t count = vertex_count ? vertex_count : point_count;
    *mesh = (io_mesh){.name = "line",
                      .vertex_count = count,
                      .source_count = count,
                      .line_count = count - 1,
                      .part_count = 1};
    mesh->positions = vertex_count ? IO_ARENA_NEW(arena, float, 3 * (size_t)count)
                                   : io_arena_copy(arena, points, count, sizeof(float[3]));
    if (vertex_count)
        spread_evenly(&(curve){points, point_count, smooth}, mesh);
    mesh->lines = IO_ARENA_NEW(arena, uint32_t, 2 * (size_t)mesh->line_count);
    for (uint32_t end = 0; end < 2 * mesh->line_count; end++)
        mesh->lines[end] = (end + 1) / 2;
    mesh->parts = IO_ARENA_NEW(arena, io_part, 1);
    *mesh->parts = (io_part){
        .object = "line", .group = "", .material = IO_NONE, .line_count = mesh->line_count};
    return true;
}
