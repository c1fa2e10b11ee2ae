// A piece of a ribbon has the pixels between the lines through its two ends. Its neighbour works
// out the line that they share from the same numbers, so a joint has no gap and no overlap.
#include "preview/scan.h"
#include "preview/stroke.h"

// In pixels.
typedef struct band_end {
    pv_vec middle; // x, y and nearness
    pv_vec across; // unit, the way that t rises
    float half_width;
} band_end;

static band_end end_between(pv_vec from, pv_vec to) {
    pv_vec span = {to[0] - from[0], to[1] - from[1]};
    float width = pv_length(span);
    return (band_end){(from + to) / 2, width > 1e-3F ? span / width : pv_splat(0), width / 2};
}

// Signed, from the line through an end.
static pv_vec distance_from(const band_end *end, pv_vec xs, float y) {
    return (xs - end->middle[0]) * end->across[1] - (y - end->middle[1]) * end->across[0];
}

static pv_vec between(float from, float to, pv_vec s) {
    return from + s * (to - from);
}

static pv_dabs dabs_at(const band_end ends[2], pv_vec xs, float y) {
    pv_vec first = distance_from(&ends[0], xs, y), second = distance_from(&ends[1], xs, y);
    pv_vec s = pv_saturate(first / (first - second));
    pv_vec across_x = between(ends[0].across[0], ends[1].across[0], s);
    pv_vec across_y = between(ends[0].across[1], ends[1].across[1], s);
    pv_vec length = across_x * across_x + across_y * across_y;
    for (int i = 0; i < 4; i++)
        length[i] = sqrtf(length[i]);
    pv_vec offset = ((xs - between(ends[0].middle[0], ends[1].middle[0], s)) * across_x +
                     (y - between(ends[0].middle[1], ends[1].middle[1], s)) * across_y) /
                    length;
    pv_vec half = between(ends[0].half_width, ends[1].half_width, s);
    pv_vec pixel =
        pv_higher(pv_higher(across_x, -across_x), pv_higher(across_y, -across_y)) / length;
    pv_vec cover = pv_saturate(
        (pv_lower(half, offset + pixel / 2) - pv_higher(-half, offset - pixel / 2)) / pixel);
    return (pv_dabs){s, 0.5F + offset / (2 * half),
                     pv_select((first >= 0) ^ (second >= 0), cover, pv_splat(0)),
                     between(ends[0].middle[2], ends[1].middle[2], s)};
}

void pv_stroke_band(const pv_stroke *stroke) {
    const pv_film *film = stroke->film;
    const pv_vec *corners = stroke->projected;
    band_end ends[2] = {end_between(corners[0], corners[2]), end_between(corners[1], corners[3])};
    for (int k = 0; k < 2; k++)
        if (pv_dot(ends[k].across, ends[k].across) == 0)
            ends[k].across = ends[1 - k].across;
    band_end spine = end_between(ends[0].middle, ends[1].middle);
    pv_cell cell = pv_stroke_cell(stroke, (pv_vec){0.5F / (spine.half_width + 1e-3F), 0},
                                  (pv_vec){0, 1 / (ends[0].half_width + ends[1].half_width)});
    int width = film->raster->view->width;
    int left = pv_ceiling_within(stroke->low[0] - 1.5, 0, width);
    int right = pv_ceiling_within(stroke->high[0] + 0.5, 0, width);
    int bottom = pv_ceiling_within(stroke->high[1] + 0.5, film->top, film->end);
    for (int y = pv_ceiling_within(stroke->low[1] - 1.5, film->top, film->end); y < bottom; y++) {
        for (int x = left; x < right; x += 4) {
            pv_vec xs = (pv_vec){0.5F, 1.5F, 2.5F, 3.5F} + (float)x;
            pv_dabs dabs = dabs_at(ends, xs, (float)y + 0.5F);
            dabs.cover = pv_select(xs < (float)right, dabs.cover, pv_splat(0));
            if (pv_any(dabs.cover > 0))
                pv_stroke_dab(stroke, &cell, x, y, &dabs, pv_splat(0), true);
        }
    }
}
