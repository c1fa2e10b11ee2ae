#include "preview/raster.h"

#include "preview/scan.h"
#include "preview/surface.h"

// A face that lies in a plane is drawn over it.
#define PLANE_SETBACK 0.9999F

struct pv_face_rows {
    int first, end;
};

static pv_vec project(const pv_view *view, pv_vec point, float depth) {
    return pv_view_project(view, point, depth) * (pv_vec){1, PV_SAMPLES, 1, 1};
}

static struct pv_face_rows rows_of(const pv_raster *raster, const pv_face *face) {
    pv_vec low = pv_splat(INFINITY), high = -low;
    for (int k = 0; k < 3; k++) {
        low = pv_lower(raster->projected[face->corners[k]], low);
        high = pv_higher(raster->projected[face->corners[k]], high);
    }
    int all = raster->view->height * PV_SAMPLES;
    if (low[3] < raster->near_depth)
        return (struct pv_face_rows){0, high[3] < raster->near_depth ? 0 : all};
    if (high[0] < 0 || low[0] > (float)raster->view->width)
        return (struct pv_face_rows){0, 0};
    return (struct pv_face_rows){pv_ceiling_within(low[1] - 0.5, 0, all),
                                 pv_ceiling_within(high[1] - 0.5, 0, all)};
}

bool pv_raster_begin(pv_raster *raster, const pv_geometry *geometry, const pv_view *view,
                     const pv_studio *studio, pv_scratch *scratch) {
    size_t samples = (size_t)view->width * PV_BAND_HEIGHT * PV_SAMPLES;
    *raster = (pv_raster){.geometry = geometry,
                          .view = view,
                          .studio = studio,
                          .near_depth = geometry->focus.radius / 1000};
    raster->projected = PV_TAKE(scratch, pv_vec, geometry->point_count);
    raster->rows = PV_TAKE(scratch, struct pv_face_rows, geometry->face_count);
    raster->seen = PV_TAKE(scratch, uint32_t, samples);
    raster->nearness = PV_TAKE(scratch, float, samples);
    if (!raster->projected || !raster->rows || !raster->seen || !raster->nearness)
        return false;
    if (geometry->has_blending) {
        raster->veil_counts = PV_TAKE(scratch, uint8_t, samples);
        raster->veils = pv_scratch_take(scratch, samples, sizeof *raster->veils);
        if (!raster->veil_counts || !raster->veils)
            return false;
    }
    for (uint32_t i = 0; i < geometry->point_count; i++) {
        pv_vec point = geometry->points[i];
        raster->projected[i] = project(view, point, pv_dot(point, view->forward));
    }
    for (uint32_t i = 0; i < geometry->face_count; i++)
        raster->rows[i] = rows_of(raster, &geometry->faces[i]);
    return true;
}

static size_t row_start(const pv_raster *raster, int row) {
    return (size_t)(row - raster->first_row) * raster->view->width;
}

static inline void draw_opaque(const pv_raster *raster, int row, pv_span span, uint32_t what) {
    float *restrict nearness = raster->nearness + row_start(raster, row);
    uint32_t *restrict seen = raster->seen + row_start(raster, row);
    for (int x = span.first; x < span.end; x++) {
        float value = span.value + span.step * (float)(x - span.first);
        uint32_t nearer = value > nearness[x] ? UINT32_MAX : 0;
        seen[x] = (what & nearer) | (seen[x] & ~nearer);
        nearness[x] = pv_max(value, nearness[x]);
    }
}

// When the list is full the farthest is dropped. Of two at one depth, the later is on top.
static void add_veil(const pv_raster *raster, size_t sample, pv_veil veil) {
    pv_veil *veils = raster->veils[sample];
    int at = raster->veil_counts[sample];
    if (at < PV_MAX_VEILS)
        raster->veil_counts[sample]++;
    for (; at > 0 && veils[at - 1].nearness <= veil.nearness; at--)
        if (at < PV_MAX_VEILS)
            veils[at] = veils[at - 1];
    if (at < PV_MAX_VEILS)
        veils[at] = veil;
}

static void draw_with_alpha(const pv_raster *raster, int row, pv_span span, uint32_t index) {
    const pv_face *face = &raster->geometry->faces[index];
    float offset = pv_sample_offset(row % PV_SAMPLES)[0], y = ((float)row + 0.5F) / PV_SAMPLES;
    for (int x = span.first; x < span.end; x++) {
        size_t sample = row_start(raster, row) + x;
        float value = span.value + span.step * (float)(x - span.first);
        if (value < raster->nearness[sample])
            continue;
        pv_weights weights =
            pv_weights_in_view(raster->geometry, face, raster->view, (float)x + offset, y);
        float opacity = pv_surface_opacity(face, &weights);
        if (opacity > 0.998F && !pv_raster_adds(raster, index)) {
            raster->nearness[sample] = value;
            raster->seen[sample] = index;
        } else if (opacity > 0.002F) {
            add_veil(raster, sample, (pv_veil){index, value, opacity});
        }
    }
}

static void draw_triangle(const pv_raster *raster, uint32_t index, pv_vec a, pv_vec b, pv_vec c) {
    pv_scan scan;
    if (!pv_scan_begin(&scan, a, b, c, raster->first_row, raster->end_row))
        return;
    bool opaque = raster->geometry->faces[index].material->alpha_mode == PV_OPAQUE;
    for (int row = scan.first_row; row < scan.end_row; row++) {
        pv_span span =
            pv_scan_row(&scan, row, pv_sample_offset(row % PV_SAMPLES)[0], raster->view->width);
        if (opaque)
            draw_opaque(raster, row, span, index);
        else
            draw_with_alpha(raster, row, span, index);
    }
}

// Where an edge crosses the near plane. Both of its faces ask in this order, and so agree.
static pv_vec near_crossing(const pv_raster *raster, uint32_t inside, uint32_t outside) {
    float from = raster->projected[inside][3], to = raster->projected[outside][3];
    const pv_vec *points = raster->geometry->points;
    pv_vec point =
        pv_mix(points[inside], points[outside], (from - raster->near_depth) / (from - to));
    // Rounding has moved it off the near plane, by much if the edge is long.
    pv_vec forward = raster->view->forward;
    point += forward * (raster->near_depth - pv_dot(point, forward));
    return project(raster->view, point, raster->near_depth);
}

static void draw_face(const pv_raster *raster, uint32_t index) {
    const uint32_t *corners = raster->geometry->faces[index].corners;
    pv_vec polygon[4];
    int count = 0;
    for (int k = 0; k < 3; k++) {
        uint32_t here = corners[k], next = corners[(k + 1) % 3];
        bool inside = raster->projected[here][3] >= raster->near_depth;
        if (inside)
            polygon[count++] = raster->projected[here];
        if (inside != (raster->projected[next][3] >= raster->near_depth))
            polygon[count++] =
                inside ? near_crossing(raster, here, next) : near_crossing(raster, next, here);
    }
    for (int k = 2; k < count; k++)
        draw_triangle(raster, index, polygon[0], polygon[k - 1], polygon[k]);
}

static void draw_plane(const pv_raster *raster, uint32_t index) {
    const pv_plane *plane = &raster->studio->planes[index].plane;
    const pv_view *view = raster->view;
    pv_vec to_nearness = plane->normal * (PLANE_SETBACK / pv_dot(plane->point, plane->normal));
    for (int row = raster->first_row; row < raster->end_row; row++) {
        pv_vec ray = pv_view_ray(view, pv_sample_offset(row % PV_SAMPLES)[0],
                                 ((float)row + 0.5F) / PV_SAMPLES);
        pv_span span = {0, view->width, pv_dot(ray, to_nearness),
                        pv_dot(view->across, to_nearness)};
        draw_opaque(raster, row, span, PV_SEES_PLANE + index);
    }
}

void pv_raster_band(pv_raster *raster, int top, int height) {
    raster->first_row = top * PV_SAMPLES;
    raster->end_row = (top + height) * PV_SAMPLES;
    size_t samples = row_start(raster, raster->end_row);
    memset(raster->nearness, 0, samples * sizeof *raster->nearness);
    memset(raster->seen, 0xFF, samples * sizeof *raster->seen);
    if (raster->veil_counts)
        memset(raster->veil_counts, 0, samples);
    for (uint32_t i = 0; i < raster->studio->plane_count; i++)
        draw_plane(raster, i);
    for (uint32_t i = 0; i < raster->geometry->face_count; i++)
        if (raster->rows[i].first < raster->end_row && raster->rows[i].end > raster->first_row)
            draw_face(raster, i);
}
