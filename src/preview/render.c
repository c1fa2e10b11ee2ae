#include "preview/render.h"

#include "preview/color.h"
#include "preview/lighting.h"
#include "preview/raster.h"

typedef struct picture {
    pv_geometry geometry;
    pv_view view;
    pv_lighting lighting;
    pv_raster raster;
    pv_shade_memory memory;
} picture;

typedef struct pixel {
    pv_vec corner, backdrop;
    size_t first_sample;
} pixel;

static pv_vec face_color(picture *p, uint32_t index, pv_vec at) {
    const pv_face *face = &p->geometry.faces[index];
    pv_weights weights = pv_weights_in_view(&p->geometry, face, &p->view, at[0], at[1]);
    pv_surface surface = pv_surface_at(&p->geometry, face, &weights);
    if (face->material->unlit)
        return surface.color;
    return pv_tone_map(pv_light_surface(&p->lighting, &surface, &p->memory));
}

static pv_vec color_of(picture *p, uint32_t seen, pv_vec at, pv_vec backdrop) {
    if (seen == PV_SEES_BACKDROP)
        return backdrop;
    if (seen < PV_SEES_PLANE)
        return face_color(p, seen, at);
    return pv_studio_plane_color(&p->lighting.studio.planes[seen - PV_SEES_PLANE], &p->view, at[0],
                                 at[1], backdrop);
}

// What shows in a pixel, how much, and where. Each thing is shaded once, amid its own samples.
typedef struct mixture {
    struct {
        pv_vec place; // the sum of x, y and 1 over its samples
        uint32_t seen;
        float share;
    } items[PV_SAMPLES * (PV_MAX_VEILS + 1)];
    int count;
} mixture;

static void mix_in(mixture *mix, uint32_t seen, int sample, float share) {
    int i = 0;
    while (i < mix->count && mix->items[i].seen != seen)
        i++;
    if (i == mix->count) {
        mix->items[mix->count++].seen = seen;
        mix->items[i].place = pv_splat(0);
        mix->items[i].share = 0;
    }
    mix->items[i].place += pv_sample_offset(sample) + (pv_vec){0, 0, 1};
    mix->items[i].share += share;
}

static pv_vec mixed_color(picture *p, const pixel *px) {
    const pv_raster *raster = &p->raster;
    mixture mix;
    mix.count = 0;
    for (int s = 0; s < PV_SAMPLES; s++) {
        size_t sample = px->first_sample + (size_t)s * p->view.width;
        float left = 1.0F / PV_SAMPLES;
        for (int i = 0; raster->veil_counts && i < raster->veil_counts[sample]; i++) {
            const pv_veil *veil = &raster->veils[sample][i];
            if (veil->nearness < raster->nearness[sample])
                break;
            mix_in(&mix, veil->face, s, left * veil->opacity);
            left *= 1 - veil->opacity;
        }
        mix_in(&mix, raster->seen[sample], s, left);
    }
    pv_vec color = {0};
    for (int i = 0; i < mix.count; i++) {
        pv_vec at = px->corner + mix.items[i].place / mix.items[i].place[2];
        color += color_of(p, mix.items[i].seen, at, px->backdrop) * mix.items[i].share;
    }
    return color;
}

static bool sees_one_thing(const picture *p, const pixel *px) {
    const pv_raster *raster = &p->raster;
    for (int s = 0; s < PV_SAMPLES; s++) {
        size_t sample = px->first_sample + (size_t)s * p->view.width;
        if (raster->seen[sample] != raster->seen[px->first_sample] ||
            (raster->veil_counts && raster->veil_counts[sample]))
            return false;
    }
    return true;
}

static void shade_row(picture *p, int y, uint8_t *rgba) {
    const pv_srgb *srgb = pv_srgb_tables();
    pixel px = {.backdrop = pv_backdrop(((float)y + 0.5F) / (float)p->view.height),
                .first_sample = (size_t)(y * PV_SAMPLES - p->raster.first_row) * p->view.width};
    for (int x = 0; x < p->view.width; x++, px.first_sample++, rgba += 4) {
        px.corner = (pv_vec){(float)x, (float)y};
        pv_vec color = sees_one_thing(p, &px) ? color_of(p, p->raster.seen[px.first_sample],
                                                         px.corner + 0.5F, px.backdrop)
                                              : mixed_color(p, &px);
        pv_encode(srgb, color, rgba);
        rgba[3] = 255;
    }
}

bool pv_render(const pv_scene *scene, const pv_image *image, pv_scratch *scratch) {
    scratch->taken = 0;
    picture p = {.view = pv_view_make(&scene->camera, (int)image->width, (int)image->height)};
    if (!pv_geometry_gather(&p.geometry, scene, scratch) ||
        !pv_lighting_build(&p.lighting, scene, &p.geometry, &p.view, scratch) ||
        !pv_raster_begin(&p.raster, &p.geometry, &p.view, &p.lighting.studio, scratch))
        return false;
    for (int y = 0; y < p.view.height; y++) {
        int left = p.view.height - y;
        if (y % PV_BAND_HEIGHT == 0)
            pv_raster_band(&p.raster, y, left < PV_BAND_HEIGHT ? left : PV_BAND_HEIGHT);
        shade_row(&p, y, image->rgba + y * image->stride);
    }
    return true;
}
