#include "preview/film.h"

// Both are in radii of the focus.
#define BIAS 0.001F
#define SPLIT_BEYOND 0.02F

#define FARTHEST 1e15F // m

static const pv_vec NO_LIGHT = {0, 0, 0, 1};

bool pv_film_begin(pv_film *film, const pv_raster *raster, pv_scratch *scratch) {
    *film = (pv_film){.raster = raster,
                      .stride = (size_t)raster->view->width + 3,
                      .bias = BIAS * raster->geometry->focus.radius};
    size_t pixels = film->stride * PV_BAND_HEIGHT;
    film->depths = PV_TAKE(scratch, float, pixels);
    film->lights = PV_TAKE(scratch, pv_vec, pixels);
    film->sample_lights = pv_scratch_take(scratch, pixels, sizeof *film->sample_lights);
    return film->depths && film->lights && film->sample_lights;
}

static size_t sample_index(const pv_raster *raster, int x, int y, int sample) {
    return (size_t)(y * PV_SAMPLES + sample - raster->first_row) * raster->view->width + x;
}

static pv_vec nearness_at(const pv_raster *raster, int x, int y) {
    pv_vec nearness;
    for (int s = 0; s < PV_SAMPLES; s++)
        nearness[s] = raster->nearness[sample_index(raster, x, y, s)];
    return pv_higher(nearness, pv_splat(1 / FARTHEST));
}

static float depth_at(const pv_raster *raster, int x, int y) {
    pv_vec nearness = nearness_at(raster, x, y);
    float depth = PV_SAMPLES / (nearness[0] + nearness[1] + nearness[2] + nearness[3]);
    if (pv_raster_sees_one_thing(raster, sample_index(raster, x, y, 0)))
        return depth;
    for (int s = 0; s < PV_SAMPLES; s++)
        if (fabsf(1 / nearness[s] - depth) > SPLIT_BEYOND * raster->geometry->focus.radius ||
            (raster->veil_counts && raster->veil_counts[sample_index(raster, x, y, s)]))
            return PV_FILM_SPLIT;
    return depth;
}

void pv_film_clear(pv_film *film) {
    const pv_raster *raster = film->raster;
    film->top = raster->first_row / PV_SAMPLES;
    film->end = raster->end_row / PV_SAMPLES;
    for (int y = film->top; y < film->end; y++) {
        for (int x = 0; x < (int)film->stride; x++) {
            size_t index = pv_film_index(film, x, y);
            film->lights[index] = NO_LIGHT;
            film->depths[index] = x < raster->view->width ? depth_at(raster, x, y) : PV_FILM_CLOSED;
            for (int s = 0; film->depths[index] == PV_FILM_SPLIT && s < PV_SAMPLES; s++)
                film->sample_lights[index][s] = NO_LIGHT;
        }
    }
}

// The share of a particle that the see-through faces before it let by.
static float through_veils(const pv_raster *raster, size_t sample, float nearness) {
    float share = 1;
    for (int i = 0; raster->veil_counts && i < raster->veil_counts[sample]; i++) {
        const pv_veil *veil = &raster->veils[sample][i];
        if (veil->nearness > nearness && !pv_raster_adds(raster, veil->face))
            share *= 1 - veil->opacity;
    }
    return share;
}

void pv_film_lay_at(const pv_film *film, int x, int y, pv_vec ink, const pv_film_depth *depth) {
    size_t index = pv_film_index(film, x, y);
    if (film->depths[index] == PV_FILM_CLOSED)
        return;
    pv_vec shown = pv_film_fade(film, 1 / nearness_at(film->raster, x, y), 1 / depth->nearness,
                                depth->per_softness);
    if (film->depths[index] != PV_FILM_SPLIT) {
        pv_film_lay(film, index, ink * ((shown[0] + shown[1] + shown[2] + shown[3]) / PV_SAMPLES));
        return;
    }
    for (int s = 0; s < PV_SAMPLES; s++) {
        pv_vec *light = &film->sample_lights[index][s];
        float share = shown[s] * through_veils(film->raster, sample_index(film->raster, x, y, s),
                                               depth->nearness[s]);
        if ((*light)[3] >= PV_FILM_OPAQUE)
            *light += ink * (share * (*light)[3]);
    }
}
