#include "preview/render.h"

#include "preview/color.h"
#include "preview/lighting.h"
#include "preview/patches.h"

typedef struct picture {
    pv_geometry geometry;
    pv_view view;
    pv_lighting lighting;
    pv_raster raster;
    pv_shade_memory memory;
    const pv_srgb *srgb;
    bool has_film;
    pv_film film;
    pv_patches patches;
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

// Premultiplied.
static pv_vec color_of(picture *p, uint32_t seen, pv_vec at, pv_vec backdrop) {
    if (seen == PV_SEES_BACKDROP)
        return backdrop;
    bool is_face = seen < PV_SEES_PLANE;
    pv_vec color = is_face ? face_color(p, seen, at)
                           : pv_studio_plane_color(&p->lighting.studio.planes[seen - PV_SEES_PLANE],
                                                   &p->view, at[0], at[1], backdrop);
    color[3] = is_face && pv_raster_adds(&p->raster, seen) ? 0 : 1;
    return color;
}

// What shows in a pixel, how much, and where. Each thing is shaded once, amid its own samples.
typedef struct mixture {
    struct {
        pv_vec place;  // the sum of x, y and 1 over its samples
        pv_vec shares; // of each sample
        uint32_t seen;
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
        mix->items[i].shares = pv_splat(0);
    }
    mix->items[i].place += pv_sample_offset(sample) + (pv_vec){0, 0, 1};
    mix->items[i].shares[sample] += share;
}

// Also gives the colour of each sample, unless `samples` is null.
static pv_vec mixed_color(picture *p, const pixel *px, pv_vec *samples) {
    const pv_raster *raster = &p->raster;
    mixture mix;
    mix.count = 0;
    for (int s = 0; s < PV_SAMPLES; s++) {
        size_t sample = px->first_sample + (size_t)s * p->view.width;
        float left = 1;
        for (int i = 0; raster->veil_counts && i < raster->veil_counts[sample]; i++) {
            const pv_veil *veil = &raster->veils[sample][i];
            if (veil->nearness < raster->nearness[sample])
                break;
            mix_in(&mix, veil->face, s, left * veil->opacity);
            left *= pv_raster_adds(raster, veil->face) ? 1 : 1 - veil->opacity;
        }
        mix_in(&mix, raster->seen[sample], s, left);
    }
    pv_vec mean = {0};
    for (int i = 0; i < mix.count; i++) {
        pv_vec at = px->corner + mix.items[i].place / mix.items[i].place[2];
        pv_vec color = color_of(p, mix.items[i].seen, at, px->backdrop);
        pv_vec shares = mix.items[i].shares;
        mean += color * ((shares[0] + shares[1] + shares[2] + shares[3]) / PV_SAMPLES);
        for (int s = 0; samples && s < PV_SAMPLES; s++)
            samples[s] += color * shares[s];
    }
    return mean;
}

static pv_vec pixel_color(picture *p, const pixel *px) {
    return pv_raster_sees_one_thing(&p->raster, px->first_sample)
               ? color_of(p, p->raster.seen[px->first_sample], px->corner + 0.5F, px->backdrop)
               : mixed_color(p, px, NULL);
}

// From linear light to sRGB, both premultiplied.
static pv_vec on_screen(const picture *p, pv_vec color) {
    float scale = color[3] > 0 ? color[3] : 1;
    uint8_t rgba[4];
    pv_encode(p->srgb, color / scale, rgba);
    pv_vec shown = (pv_vec){rgba[0], rgba[1], rgba[2]} * (scale / 255);
    shown[3] = color[3];
    return shown;
}

// In premultiplied sRGB.
static pv_vec color_under_film(picture *p, const pixel *px, size_t index) {
    if (p->film.depths[index] == PV_FILM_CLOSED)
        return pv_film_over(p->film.lights[index], pv_splat(0));
    if (p->film.depths[index] != PV_FILM_SPLIT)
        return pv_film_over(p->film.lights[index], on_screen(p, pixel_color(p, px)));
    pv_vec samples[PV_SAMPLES] = {0}, sum = {0};
    mixed_color(p, px, samples);
    for (int s = 0; s < PV_SAMPLES; s++)
        sum += pv_film_over(p->film.sample_lights[index][s], on_screen(p, samples[s]));
    return sum / PV_SAMPLES;
}

static void store_straight(pv_vec color, uint8_t *rgba) {
    int alpha = (int)(255 * pv_max(pv_max(color[0], color[1]), pv_max(color[2], color[3])) + 0.5F);
    color = alpha ? pv_saturate(color * (255 / (float)alpha)) * 255 + 0.5F : pv_splat(0);
    for (int i = 0; i < 3; i++)
        rgba[i] = (uint8_t)color[i];
    rgba[3] = (uint8_t)alpha;
}

static void shade_row(picture *p, int y, uint8_t *rgba) {
    float height = ((float)y + 0.5F) / (float)p->view.height;
    pixel px = {.backdrop = pv_studio_backdrop(&p->lighting.studio, height),
                .first_sample = (size_t)(y * PV_SAMPLES - p->raster.first_row) * p->view.width};
    for (int x = 0; x < p->view.width; x++, px.first_sample++, rgba += 4) {
        px.corner = (pv_vec){(float)x, (float)y};
        if (p->has_film)
            store_straight(color_under_film(p, &px, pv_film_index(&p->film, x, y)), rgba);
        else
            pv_encode(p->srgb, pixel_color(p, &px), rgba);
    }
}

static void draw_band(picture *p, int top, const pv_image *image) {
    int end = top + PV_BAND_HEIGHT < p->view.height ? top + PV_BAND_HEIGHT : p->view.height;
    pv_raster_band(&p->raster, top, end - top);
    if (p->has_film) {
        pv_film_clear(&p->film);
        pv_patches_draw_band(&p->patches);
    }
    for (int y = top; y < end; y++)
        shade_row(p, y, image->rgba + y * image->stride);
}

bool pv_render(const pv_scene *scene, const pv_image *image, pv_scratch *scratch) {
    scratch->taken = 0;
    picture p = {.view = pv_view_make(&scene->camera, (int)image->width, (int)image->height),
                 .srgb = pv_srgb_tables(),
                 .has_film = scene->patch_count > 0 || scene->backdrop.kind == PV_CLEAR};
    if (!pv_geometry_gather(&p.geometry, scene, scratch) ||
        !pv_lighting_build(&p.lighting, scene, &p.geometry, &p.view, scratch) ||
        !pv_raster_begin(&p.raster, &p.geometry, &p.view, &p.lighting.studio, scratch))
        return false;
    if (p.has_film && !(pv_film_begin(&p.film, &p.raster, scratch) &&
                        pv_patches_begin(&p.patches, scene, &p.film, scratch)))
        return false;
    for (int y = 0; y < p.view.height; y += PV_BAND_HEIGHT)
        draw_band(&p, y, image);
    return true;
}
