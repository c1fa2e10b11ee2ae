#include "preview/shapes.h"

enum { RUN = PV_SOLID_STEPS + 1, COLUMNS = 4 * RUN, RINGS = 2 * RUN };

static void put_vertex(pv_vertices out, size_t index, pv_vec position, pv_vec normal) {
    pv_store3(out.positions + 3 * index, position);
    pv_store3(out.normals + 3 * index, normal);
}

static uint32_t *put_quad(uint32_t *triangles, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t corners[6] = {a, b, c, a, c, d};
    memcpy(triangles, corners, sizeof corners);
    return triangles + 6;
}

void pv_solid_triangles(uint32_t *triangles) {
    uint32_t *next = triangles;
    for (uint32_t ring = 0; ring + 1 < RINGS; ring++) {
        for (uint32_t i = 0; i < COLUMNS; i++) {
            uint32_t a = ring * COLUMNS + i, b = ring * COLUMNS + (i + 1) % COLUMNS;
            next = put_quad(next, a, b, b + COLUMNS, a + COLUMNS);
        }
    }
    // A box's bottom and top lie between the poles of its eighths.
    for (uint32_t pole = 0; pole < RINGS * COLUMNS; pole += (RINGS - 1) * COLUMNS)
        next = put_quad(next, pole, pole + RUN, pole + 2 * RUN, pole + 3 * RUN);
}

// The normal of a vertex, if the upper and lower eighths meet at latitude `waist`.
static pv_vec solid_normal(int ring, int column, float waist) {
    int quarter = column / RUN;
    float turn = (float)quarter + (float)(column % RUN) / PV_SOLID_STEPS;
    float along = (float)(ring % RUN) / PV_SOLID_STEPS;
    float low = ring < RUN ? -PV_PI / 2 : waist, high = ring < RUN ? waist : PV_PI / 2;
    return pv_bearing(turn * PV_PI / 2, low + (high - low) * along);
}

static pv_vec in_axes(const pv_vec axes[3], pv_vec a) {
    return axes[0] * a[0] + axes[1] * a[1] + axes[2] * a[2];
}

void pv_make_capsule(pv_vertices out, pv_vec from, float from_radius, pv_vec to, float to_radius) {
    pv_vec up = pv_unit(to - from), across = pv_across(up);
    const pv_vec axes[3] = {across, up, pv_cross(across, up)};
    // The cone that touches both balls does so at this latitude.
    float length = pv_max(pv_length(to - from), 1e-20F);
    float waist = asinf(pv_clamp((from_radius - to_radius) / length, -1, 1));
    for (int i = 0; i < PV_SOLID_VERTICES; i++) {
        int ring = i / COLUMNS;
        pv_vec normal = in_axes(axes, solid_normal(ring, i % COLUMNS, waist));
        put_vertex(out, i, ring < RUN ? from + normal * from_radius : to + normal * to_radius,
                   normal);
    }
}

void pv_make_box(pv_vertices out, pv_vec center, const pv_vec half_sides[3], float rounding) {
    pv_vec axes[3], half = {0};
    for (int k = 0; k < 3; k++) {
        axes[k] = pv_unit(half_sides[k]);
        half[k] = pv_length(half_sides[k]);
    }
    float radius = rounding * pv_min(half[0], pv_min(half[1], half[2]));
    for (int i = 0; i < PV_SOLID_VERTICES; i++) {
        int ring = i / COLUMNS, quarter = i % COLUMNS / RUN;
        pv_vec side = {quarter < 2 ? 1 : -1, ring < RUN ? -1 : 1, quarter % 3 == 0 ? 1 : -1};
        pv_vec normal = solid_normal(ring, i % COLUMNS, 0);
        put_vertex(out, i, center + in_axes(axes, side * (half - radius) + normal * radius),
                   in_axes(axes, normal));
    }
}

void pv_rod_triangles(uint32_t *triangles, uint32_t first_vertex) {
    uint32_t tip = first_vertex + 2 * PV_ROD_SIDES;
    for (uint32_t i = 0; i < PV_ROD_SIDES; i++) {
        uint32_t a = first_vertex + 2 * i, b = first_vertex + 2 * ((i + 1) % PV_ROD_SIDES);
        const uint32_t ends[6] = {tip, b, a, tip + 1, a + 1, b + 1};
        memcpy(triangles, ends, sizeof ends);
        triangles = put_quad(triangles + 6, a, b, b + 1, a + 1);
    }
}

void pv_make_rod(pv_vertices out, pv_vec from, pv_vec to, float radius) {
    pv_vec along = pv_unit(to - from), x = pv_across(along), y = pv_cross(along, x);
    for (size_t i = 0; i <= PV_ROD_SIDES; i++) {
        float angle = 2 * PV_PI * (float)i / PV_ROD_SIDES;
        bool is_tip = i == PV_ROD_SIDES;
        pv_vec normal = is_tip ? along : x * cosf(angle) + y * sinf(angle);
        pv_vec from_normal = is_tip ? -along : normal;
        put_vertex(out, 2 * i, from + from_normal * radius, from_normal);
        put_vertex(out, 2 * i + 1, to + normal * radius, normal);
    }
}

void pv_pill_triangles(uint32_t *triangles, uint32_t first_vertex) {
    for (uint32_t i = 0; i < PV_PILL_VERTICES - PV_PILL_SIDES; i++) {
        uint32_t a = first_vertex + i, b = a - i % PV_PILL_SIDES + (i + 1) % PV_PILL_SIDES;
        triangles = put_quad(triangles, a, b, b + PV_PILL_SIDES, a + PV_PILL_SIDES);
    }
}

void pv_make_pill(pv_vertices out, pv_vec from, pv_vec to, float radius) {
    pv_vec up = pv_unit(to - from), across = pv_across(up);
    const pv_vec axes[3] = {across, up, pv_cross(across, up)};
    for (int i = 0; i < PV_PILL_VERTICES; i++) {
        int ring = i / PV_PILL_SIDES;
        bool is_upper = ring >= PV_PILL_RINGS / 2; // the equator is the ring of both ends
        float latitude = PV_PI * ((float)(ring - is_upper) / (PV_PILL_RINGS - 2) - 0.5F);
        pv_vec normal = in_axes(axes, pv_bearing(2 * PV_PI * (float)i / PV_PILL_SIDES, latitude));
        put_vertex(out, i, (is_upper ? to : from) + normal * radius, normal);
    }
}
