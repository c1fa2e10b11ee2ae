// The shapes made of quads. Each is one or more sheets, whose cell (i, j) is seen from outside with
// i running right and j down, as a texture's u and v do.
#include "io/model/shapes.h"

#include "io/model/shapes_draft.h"

typedef struct sheet_corner {
    uint32_t point;
    sup_vec3 position, normal;
} sheet_corner;

typedef struct sheet {
    uint32_t columns, rows; // of quads
    sheet_corner (*corner_at)(const struct sheet *sheet, uint32_t i, uint32_t j);
    const void *shape;
} sheet;

static void add_sheet(io_draft *draft, const sheet *s) {
    static const uint32_t anticlockwise[4][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    for (uint32_t cell = 0; cell < s->columns * s->rows; cell++) {
        for (int k = 0; k < 4; k++) {
            uint32_t i = cell % s->columns + anticlockwise[k][0];
            uint32_t j = cell / s->columns + anticlockwise[k][1];
            sheet_corner corner = s->corner_at(s, i, j);
            io_corner_style style = {{(float)i / (float)s->columns, (float)j / (float)s->rows},
                                     corner.normal};
            io_draft_add_corner(draft, corner.point, corner.position, style);
        }
    }
}

static bool make_from_sheet(io_draft draft, const char *name, double points, const sheet *s,
                            sup_error *error) {
    if (!io_draft_begin(&draft, name, points, (double)s->columns * s->rows, 4, error))
        return false;
    add_sheet(&draft, s);
    return io_draft_finish(&draft, error);
}

static bool check_count(const char *what, uint32_t count, uint32_t least, sup_error *error) {
    return count >= least || IO_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "%s must be %u or more, not %u",
                                     what, least, count);
}

// From -size/2 to size/2, exactly at the ends and the same either side of the middle.
static float centred(float size, uint32_t step, uint32_t steps) {
    return (float)(size * ((2.0 * step - steps) / (2.0 * steps)));
}

static sheet_corner grid_corner(const sheet *s, uint32_t i, uint32_t j) {
    const float *size = s->shape;
    return (sheet_corner){j * (s->columns + 1) + i,
                          {centred(size[0], i, s->columns), 0, centred(size[1], j, s->rows)},
                          {0, 1, 0}};
}

bool io_make_grid(io_arena *arena, float width, float depth, uint32_t nx, uint32_t nz,
                  io_mesh *mesh, sup_error *error) {
    sheet s = {nx - 1, nz - 1, grid_corner, (const float[]){width, depth}};
    return io_draft_check_length("a grid's width", width, error) &&
           io_draft_check_length("a grid's depth", depth, error) &&
           check_count("a grid's vertices along X", nx, 2, error) &&
           check_count("a grid's vertices along Z", nz, 2, error) &&
           make_from_sheet((io_draft){.arena = arena, .mesh = mesh}, "grid", (double)nx * nz, &s,
                           error);
}

// Column `i` of a ring about Y, where the surface faces `out` from the axis and `up` along it.
static sheet_corner ring_corner(const sheet *s, uint32_t i, uint32_t ring, double radius,
                                double height, const double out_and_up[2]) {
    i %= s->columns;
    double x = sup_cos_degrees(360.0 * i / s->columns);
    double z = 0 - sup_sin_degrees(360.0 * i / s->columns);
    double out = out_and_up[0];
    return (sheet_corner){ring * s->columns + i,
                          {(float)(radius * x), (float)height, (float)(radius * z)},
                          {(float)(out * x), (float)out_and_up[1], (float)(out * z)}};
}

static sheet_corner tube_corner(const sheet *s, uint32_t i, uint32_t j) {
    const float *radius_and_length = s->shape;
    float height = centred(radius_and_length[1], s->rows - j, s->rows);
    return ring_corner(s, i, j, radius_and_length[0], height, (const double[]){1, 0});
}

bool io_make_tube(io_arena *arena, float radius, float length, uint32_t around, uint32_t along,
                  io_mesh *mesh, sup_error *error) {
    sheet s = {around, along - 1, tube_corner, (const float[]){radius, length}};
    return io_draft_check_length("a tube's radius", radius, error) &&
           io_draft_check_length("a tube's length", length, error) &&
           check_count("the vertices around a tube", around, 3, error) &&
           check_count("the vertices along a tube", along, 2, error) &&
           make_from_sheet((io_draft){.arena = arena, .mesh = mesh}, "tube", (double)around * along,
                           &s, error);
}

static sheet_corner torus_corner(const sheet *s, uint32_t i, uint32_t j) {
    const float *radii = s->shape;
    j %= s->rows;
    double out = sup_cos_degrees(360.0 * j / s->rows);
    double up = 0 - sup_sin_degrees(360.0 * j / s->rows);
    return ring_corner(s, i, j, radii[0] + radii[1] * out, radii[1] * up,
                       (const double[]){out, up});
}

bool io_make_torus(io_arena *arena, float radius, float tube_radius, uint32_t around,
                   uint32_t across, io_mesh *mesh, sup_error *error) {
    if (!io_draft_check_length("a torus's radius", radius, error) ||
        !io_draft_check_length("a torus's tube radius", tube_radius, error))
        return false;
    if (tube_radius >= radius)
        return IO_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                       "a torus's tube radius, %g, must be less than its radius, %g", tube_radius,
                       radius);
    sheet s = {around, across, torus_corner, (const float[]){radius, tube_radius}};
    return check_count("the vertices around a torus", around, 3, error) &&
           check_count("the vertices across a torus", across, 3, error) &&
           make_from_sheet((io_draft){.arena = arena, .mesh = mesh}, "torus",
                           (double)around * across, &s, error);
}

typedef struct direction {
    int axis, sign;
} direction;

typedef struct box_side {
    direction out, right, down;
    const float *size;
    const uint32_t *segments;
} box_side;

// Points are numbered from the bottom up: a full layer, then rings, then a full layer.
static uint32_t box_point(const uint32_t segments[3], const uint32_t at[3]) {
    uint32_t row = segments[0] + 1;
    uint32_t in_layer = at[2] * row + at[0];
    if (at[1] == 0)
        return in_layer;
    uint32_t ring = 2 * (segments[0] + segments[2]);
    uint32_t below = row * (segments[2] + 1) + (at[1] - 1) * ring;
    if (at[1] == segments[1] || at[2] == 0)
        return below + in_layer;
    return below + row + 2 * (at[2] - 1) + (at[2] == segments[2] ? at[0] : at[0] != 0);
}

static sheet_corner box_corner(const sheet *s, uint32_t i, uint32_t j) {
    const box_side *side = s->shape;
    uint32_t at[3] = {0};
    at[side->out.axis] = side->out.sign > 0 ? side->segments[side->out.axis] : 0;
    at[side->right.axis] = side->right.sign > 0 ? i : s->columns - i;
    at[side->down.axis] = side->down.sign > 0 ? j : s->rows - j;
    float p[3];
    float n[3];
    for (int axis = 0; axis < 3; axis++) {
        p[axis] = centred(side->size[axis], at[axis], side->segments[axis]);
        n[axis] = (float)(axis == side->out.axis ? side->out.sign : 0);
    }
    return (sheet_corner){box_point(side->segments, at), {p[0], p[1], p[2]}, {n[0], n[1], n[2]}};
}

bool io_make_box(io_arena *arena, sup_vec3 size, const uint32_t segments[3], io_mesh *mesh,
                 sup_error *error) {
    enum { X, Y, Z };
    static const direction sides[6][3] = {{{X, 1}, {Z, -1}, {Y, -1}}, {{X, -1}, {Z, 1}, {Y, -1}},
                                          {{Y, 1}, {X, 1}, {Z, 1}},   {{Y, -1}, {X, 1}, {Z, -1}},
                                          {{Z, 1}, {X, 1}, {Y, -1}},  {{Z, -1}, {X, -1}, {Y, -1}}};
    const float sizes[3] = {size.x, size.y, size.z};
    double quads = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (!io_draft_check_length("a box's size", sizes[axis], error) ||
            !check_count("a box's segments", segments[axis], 1, error))
            return false;
        quads += 2.0 * segments[axis] * segments[(axis + 1) % 3];
    }
    io_draft draft = {.arena = arena, .mesh = mesh};
    if (!io_draft_begin(&draft, "box", quads + 2, quads, 4, error)) // V = F + 2, by Euler
        return false;
    for (int i = 0; i < 6; i++) {
        box_side side = {sides[i][0], sides[i][1], sides[i][2], sizes, segments};
        add_sheet(&draft,
                  &(sheet){segments[side.right.axis], segments[side.down.axis], box_corner, &side});
    }
    return io_draft_finish(&draft, error);
}
