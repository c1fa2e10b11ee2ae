#include "preview/patches.h"

#include "preview/scan.h"
#include "preview/stroke.h"

struct pv_patch_rows {
    int16_t first, end;
};

static void locate(pv_stroke *stroke, const pv_scene *scene) {
    const pv_patch *patch = stroke->patch;
    const pv_view *view = stroke->film->raster->view;
    stroke->low = pv_splat(INFINITY);
    stroke->high = -stroke->low;
    for (int k = 0; k < (patch->shape == PV_TRIANGLE ? 3 : 4); k++) {
        stroke->points[k] = patch->corners[k] - scene->camera.position;
        stroke->projected[k] =
            pv_view_project(view, stroke->points[k], pv_dot(stroke->points[k], view->forward));
        stroke->low = pv_lower(stroke->projected[k], stroke->low);
        stroke->high = pv_higher(stroke->projected[k], stroke->high);
    }
}

static bool passes_the_eye(const pv_stroke *stroke) {
    return stroke->low[3] < stroke->film->raster->near_depth;
}

static struct pv_patch_rows rows_of(const pv_stroke *stroke) {
    const pv_raster *raster = stroke->film->raster;
    const pv_vec *points = stroke->points;
    int height = raster->view->height;
    if (!pv_is_drawable(points[0] + points[1] + points[2] + points[3]) ||
        stroke->high[3] < raster->near_depth)
        return (struct pv_patch_rows){0, 0};
    if (passes_the_eye(stroke))
        return (struct pv_patch_rows){0, (int16_t)(stroke->patch->shape == PV_BAND ? 0 : height)};
    if (stroke->high[0] < -1 || stroke->low[0] > (float)raster->view->width + 1)
        return (struct pv_patch_rows){0, 0};
    return (struct pv_patch_rows){(int16_t)pv_ceiling_within(stroke->low[1] - 1.5, 0, height),
                                  (int16_t)pv_ceiling_within(stroke->high[1] + 0.5, 0, height)};
}

bool pv_patches_begin(pv_patches *patches, const pv_scene *scene, const pv_film *film,
                      pv_scratch *scratch) {
    *patches =
        (pv_patches){scene, film, PV_TAKE(scratch, struct pv_patch_rows, scene->patch_count)};
    if (!patches->rows)
        return false;
    for (uint32_t i = 0; i < scene->patch_count; i++) {
        pv_stroke stroke = {.patch = scene->patches[i], .film = film};
        locate(&stroke, scene);
        patches->rows[i] = rows_of(&stroke);
    }
    return true;
}

static pv_vec ink_of(pv_vec color, bool adds) {
    color = pv_saturate(color);
    return (pv_vec){color[0], color[1], color[2], adds ? 0.0F : -1.0F} * color[3];
}

static void draw_patch(const pv_patches *patches, const pv_patch *patch) {
    pv_stroke stroke = {
        .patch = patch,
        .film = patches->film,
        .inks = {ink_of(patch->colors[0], patch->adds), ink_of(patch->colors[1], patch->adds)},
        .per_softness = 1 / pv_max(patch->softness, patches->film->bias / 4)};
    locate(&stroke, patches->scene);
    pv_vec size = stroke.high - stroke.low;
    if (patch->shape == PV_BAND)
        pv_stroke_band(&stroke);
    else if (size[0] <= PV_SPECK_SIDE && size[1] <= PV_SPECK_SIDE && !passes_the_eye(&stroke))
        pv_stroke_speck(&stroke);
    else
        pv_stroke_flat(&stroke);
}

void pv_patches_draw_band(const pv_patches *patches) {
    int top = patches->film->top, end = patches->film->end;
    for (uint32_t i = patches->scene->patch_count; i-- > 0;)
        if (patches->rows[i].first < end && patches->rows[i].end > top)
            draw_patch(patches, patches->scene->patches[i]);
}

pv_cell pv_stroke_cell(const pv_stroke *stroke, pv_vec by_x, pv_vec by_y) {
    pv_vec s = {by_x[0], by_y[0]}, t = {by_x[1], by_y[1]};
    float texels[2];
    for (int axis = 0; axis < 2; axis++) {
        float pixels =
            1 / pv_length(pv_stroke_uv(stroke, axis, s, t) - stroke->patch->uvs[0][axis]);
        // Texels finer than pixels look crisp, but would make something thin flicker.
        texels[axis] = pixels * (pixels < 8 ? 1.01F : 1.5F);
    }
    return pv_sprite_cell(stroke->patch->sprite, stroke->patch->cell, texels[0], texels[1]);
}
