#include "preview/studio.h"

#define FADE_RADII 4.5F // of the focus
#define GRID_CONTRAST 0.13F
#define SKY_OCCLUSION 0.85F
#define KEY_OCCLUSION 0.45F // not physical: it grounds an object on its lit side too

typedef struct palette {
    pv_vec top, bottom;      // of the backdrop
    pv_vec sky_lit, key_lit; // what each light adds to a plane
} palette;

static const palette STUDIO = {{0.33F, 0.37F, 0.44F, 1},
                               {0.50F, 0.53F, 0.58F, 1},
                               {0.33F, 0.35F, 0.385F, 0},
                               {0.33F, 0.33F, 0.325F, 0}};

// Dark enough for fire and snow, and not so dark that soot is lost.
static const palette DUSK = {{0.005F, 0.007F, 0.017F, 1},
                             {0.017F, 0.021F, 0.035F, 1},
                             {0.015F, 0.018F, 0.028F, 0},
                             {0.017F, 0.018F, 0.021F, 0}};

static palette palette_of(const pv_backdrop *backdrop) {
    if (backdrop->kind == PV_STUDIO || backdrop->kind == PV_DUSK)
        return backdrop->kind == PV_DUSK ? DUSK : STUDIO;
    if (backdrop->kind == PV_CLEAR)
        return (palette){0};
    // A plane is a little greyer than the backdrop, so that it shows against black or white.
    pv_vec color = backdrop->color, lit = color * 0.5F + 0.012F;
    color[3] = 1;
    return (palette){color, color, lit, lit};
}

// 1, 2 or 5 times a power of ten, so that the grid can be read as a scale.
static float cell_size(float focus_radius) {
    float wanted = focus_radius / 2, decade = powf(10, floorf(log10f(wanted)));
    return decade * (wanted >= 5 * decade ? 5.0F : wanted >= 2 * decade ? 2.0F : 1.0F);
}

static void lay_grid(pv_studio_plane *to, const pv_scene *scene, const pv_plane *plane) {
    to->grid_x = pv_across(plane->normal) / cell_size(scene->focus.radius);
    to->grid_y = pv_cross(plane->normal, to->grid_x);
    pv_vec eye = scene->camera.position - plane->point;
    to->phase_x = fmodf(pv_dot(eye, to->grid_x), 1);
    to->phase_y = fmodf(pv_dot(eye, to->grid_y), 1);
}

bool pv_studio_build(pv_studio *studio, const pv_scene *scene, const pv_geometry *geometry,
                     pv_vec toward_key, int detail, pv_vec *projected, pv_scratch *scratch) {
    palette colors = palette_of(&scene->backdrop);
    *studio = (pv_studio){.top = colors.top, .bottom = colors.bottom};
    const pv_focus *focus = &geometry->focus;
    for (uint32_t i = 0; i < scene->plane_count; i++) {
        pv_vec normal = scene->planes[i].normal;
        pv_vec point = scene->planes[i].point - scene->camera.position;
        if (!(pv_dot(point, normal) < 0))
            continue;
        pv_studio_plane *to = &studio->planes[studio->plane_count++];
        to->plane =
            (pv_plane){focus->center - normal * pv_dot(focus->center - point, normal), normal};
        to->per_fade_squared = 1 / (FADE_RADII * FADE_RADII * focus->radius * focus->radius);
        lay_grid(to, scene, &scene->planes[i]);
        float facing = pv_max(pv_dot(normal, toward_key), 0);
        to->sky_lit = colors.sky_lit;
        to->key_lit = colors.key_lit * facing;
        pv_plane_light sky = {normal, 0.5F, detail / 4, true};
        pv_plane_light key = {toward_key, 0.05F, detail / 2, false};
        if (!pv_plane_shadow_cast(&to->sky_shadow, &to->plane, &sky, geometry, projected, scratch))
            return false;
        if (facing > 0.05F &&
            !pv_plane_shadow_cast(&to->key_shadow, &to->plane, &key, geometry, projected, scratch))
            return false;
        if (normal[1] > (studio->floor ? studio->floor->plane.normal[1] : 0.5F))
            studio->floor = to;
    }
    return true;
}

pv_vec pv_studio_backdrop(const pv_studio *studio, float y) {
    return pv_mix(studio->top, studio->bottom, y);
}

// How much of a pixel the grid's lines cover. They thin out where they would crowd.
static float grid_cover(const pv_studio_plane *plane, pv_vec point, pv_vec across, pv_vec down) {
    pv_vec x = plane->grid_x, y = plane->grid_y;
    pv_vec steps =
        (pv_vec){x[0], y[0], x[0], y[0]} * (pv_vec){across[0], across[0], down[0], down[0]} +
        (pv_vec){x[1], y[1], x[1], y[1]} * (pv_vec){across[1], across[1], down[1], down[1]} +
        (pv_vec){x[2], y[2], x[2], y[2]} * (pv_vec){across[2], across[2], down[2], down[2]};
    float cells[2] = {pv_dot(point, x) + plane->phase_x, pv_dot(point, y) + plane->phase_y};
    float cover = 0;
    for (int k = 0; k < 2; k++) {
        float pixel = fabsf(steps[k]) + fabsf(steps[k + 2]);
        float distance = fabsf(cells[k] - (float)pv_floor(pv_clamp(cells[k], -1e6F, 1e6F) + 0.5F));
        if (distance < pixel)
            cover = pv_max(cover, (1 - distance / pixel) * pv_ease(0.3F, 0.02F, pixel));
    }
    return cover;
}

pv_vec pv_studio_plane_color(const pv_studio_plane *plane, const pv_view *view, float x, float y,
                             pv_vec backdrop) {
    pv_vec normal = plane->plane.normal, ray = pv_view_ray(view, x, y);
    float per_approach = 1 / pv_dot(ray, normal);
    float depth = pv_dot(plane->plane.point, normal) * per_approach;
    pv_vec point = ray * depth, offset = point - plane->plane.point;
    float presence = 1 - pv_dot(offset, offset) * plane->per_fade_squared;
    if (!(presence > 0))
        return backdrop;
    presence *= presence * presence;
    float occlusion = pv_plane_shadow_at(&plane->sky_shadow, point);
    // Easing hides the faint seams where casters at different heights overlap.
    float key_share = pv_ease(0.95F, 0, pv_plane_shadow_at(&plane->key_shadow, point));
    pv_vec color = plane->sky_lit * (1 - SKY_OCCLUSION * occlusion) +
                   plane->key_lit * (key_share * (1 - KEY_OCCLUSION * occlusion));
    pv_vec across = (view->across - ray * (pv_dot(view->across, normal) * per_approach)) * depth;
    pv_vec down = (view->down - ray * (pv_dot(view->down, normal) * per_approach)) * depth;
    color *= 1 - GRID_CONTRAST * grid_cover(plane, point, across, down);
    return pv_mix(backdrop, color, presence);
}

float pv_studio_bounce(const pv_studio *studio, pv_vec point) {
    if (!studio->floor)
        return 1;
    return 1 - 0.6F * pv_plane_shadow_at(&studio->floor->sky_shadow, point);
}
