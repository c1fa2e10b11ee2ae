// Over a flat patch, nearness and s and t times nearness are linear in the picture, and so are the
// distances to its edges. Those give the share of a pixel that it covers, however thin it is.
#include "preview/scan.h"
#include "preview/stroke.h"

// Four functions of a pixel's middle.
typedef struct linear {
    pv_vec at_origin, by_x, by_y;
} linear;

typedef struct outline {
    linear mapping; // s and t times nearness, and nearness
    // Each rises from 0 to 1 as a pixel crosses an edge. Opposite edges of a quad come in pairs,
    // and a triangle's longest comes first.
    linear ramps;
    bool is_triangle;
} outline;

static linear mapping_of(const pv_stroke *stroke) {
    const pv_view *view = stroke->film->raster->view;
    const pv_vec *corners = stroke->patch->corners;
    pv_vec origin = stroke->points[0], a = corners[1] - corners[0], b = corners[2] - corners[0];
    pv_vec rows[3] = {pv_cross(b, origin), pv_cross(origin, a), pv_cross(a, b)};
    pv_vec ray = pv_view_ray(view, 0.5F, 0.5F);
    float scale = 1 / pv_dot(origin, rows[2]);
    linear mapping = {0};
    for (int k = 0; k < 3; k++) {
        mapping.at_origin[k] = pv_dot(ray, rows[k]) * scale;
        mapping.by_x[k] = pv_dot(view->across, rows[k]) * scale;
        mapping.by_y[k] = pv_dot(view->down, rows[k]) * scale;
    }
    return mapping;
}

static pv_vec edges_of(pv_vec mapped, bool is_triangle, int first) {
    float s = mapped[0], t = mapped[1], whole = mapped[2];
    if (!is_triangle)
        return (pv_vec){s, whole - s, t, whole - t};
    const float edges[3] = {s, t, whole - s - t};
    return (pv_vec){edges[first], edges[(first + 1) % 3], edges[(first + 2) % 3], edges[first]};
}

static linear ramps_of(const linear *mapping, bool is_triangle) {
    int first = 0;
    if (is_triangle) {
        pv_vec x = edges_of(mapping->by_x, true, 0), y = edges_of(mapping->by_y, true, 0);
        pv_vec steepness = x * x + y * y;
        for (int k = 1; k < 3; k++)
            first = steepness[k] > steepness[first] ? k : first;
    }
    pv_vec x = edges_of(mapping->by_x, is_triangle, first);
    pv_vec y = edges_of(mapping->by_y, is_triangle, first);
    // By the larger step, so that the ramps of a thin line sum to its width along a row or column.
    pv_vec scale = 1 / pv_higher(pv_higher(x, -x), pv_higher(y, -y));
    return (linear){edges_of(mapping->at_origin, is_triangle, first) * scale + 0.5F, x * scale,
                    y * scale};
}

// The pixels of a row where every ramp is above `level`.
static pv_span span_above(pv_vec ramps, pv_vec by_x, float level, int width) {
    pv_vec crossings = (level - ramps) / by_x;
    pv_vec level_ends = pv_select(ramps > level, pv_splat(INFINITY), pv_splat(0));
    pv_vec firsts = pv_select(by_x > 0, crossings, pv_splat(0));
    pv_vec ends =
        pv_select(by_x < 0, crossings, pv_select(by_x > 0, pv_splat(INFINITY), level_ends));
    float first = pv_max(pv_max(firsts[0], firsts[1]), pv_max(firsts[2], firsts[3]));
    float end = pv_min(pv_min(ends[0], ends[1]), pv_min(ends[2], ends[3]));
    return (pv_span){.first = pv_ceiling_within(first, 0, width),
                     .end = pv_ceiling_within(end, 0, width)};
}

static pv_vec cover_at(const outline *shape, pv_vec row, pv_vec xs) {
    pv_vec ramps[4];
    for (int k = 0; k < 4; k++)
        ramps[k] = pv_saturate(row[k] + shape->ramps.by_x[k] * xs);
    if (shape->is_triangle)
        return pv_saturate(ramps[0] + pv_lower(ramps[1], ramps[2]) - 1);
    return pv_saturate(ramps[0] + ramps[1] - 1) * pv_saturate(ramps[2] + ramps[3] - 1);
}

static pv_cell cell_at(const pv_stroke *stroke, const linear *mapping, pv_vec mapped) {
    float depth = 1 / mapped[2];
    pv_vec place = pv_saturate(mapped * depth);
    return pv_stroke_cell(stroke, (mapping->by_x - place * mapping->by_x[2]) * depth,
                          (mapping->by_y - place * mapping->by_y[2]) * depth);
}

static pv_vec slant_of(const linear *mapping) {
    pv_vec slant;
    for (int s = 0; s < PV_SAMPLES; s++) {
        pv_vec offset = pv_sample_offset(s) - 0.5F;
        slant[s] = mapping->by_x[2] * offset[0] + mapping->by_y[2] * offset[1];
    }
    return slant;
}

void pv_stroke_flat(const pv_stroke *stroke) {
    const pv_film *film = stroke->film;
    outline shape = {mapping_of(stroke), .is_triangle = stroke->patch->shape == PV_TRIANGLE};
    shape.ramps = ramps_of(&shape.mapping, shape.is_triangle);
    const linear mapping = shape.mapping;
    if (!isfinite(pv_dot(shape.ramps.at_origin, pv_splat(1)) + shape.ramps.at_origin[3]))
        return; // it has no area
    int width = film->raster->view->width;
    bool is_slanted = stroke->low[3] < 0.9F * stroke->high[3];
    pv_vec slant = slant_of(&mapping);
    pv_cell cell = {0};
    for (int y = film->top; y < film->end; y++) {
        pv_vec ramps = shape.ramps.at_origin + shape.ramps.by_y * (float)y;
        pv_span span = span_above(ramps, shape.ramps.by_x, 0, width);
        if (span.first >= span.end)
            continue;
        pv_span inside = span_above(ramps, shape.ramps.by_x, 1, width);
        pv_vec row = mapping.at_origin + mapping.by_y * (float)y;
        if (!cell.texels || is_slanted)
            cell = cell_at(stroke, &mapping,
                           row + mapping.by_x * ((float)(span.first + span.end - 1) / 2));
        const float *depths = film->depths + pv_film_index(film, 0, y);
        for (int x = span.first; x < span.end; x += 4) {
            if (!pv_any(pv_load4(depths + x) != PV_FILM_CLOSED))
                continue;
            pv_vec xs = (pv_vec){0, 1, 2, 3} + (float)x;
            pv_dabs dabs = {.cover = pv_splat(1), .nearness = row[2] + mapping.by_x[2] * xs};
            if (x < inside.first || x + 4 > inside.end)
                dabs.cover = pv_select(dabs.nearness > 0, cover_at(&shape, ramps, xs), pv_splat(0));
            pv_vec depth = 1 / dabs.nearness;
            dabs.s = (row[0] + mapping.by_x[0] * xs) * depth;
            dabs.t = (row[1] + mapping.by_x[1] * xs) * depth;
            pv_stroke_dab(stroke, &cell, x, y, &dabs, slant, false);
        }
    }
}
