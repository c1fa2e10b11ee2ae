#include "preview/lighting.h"

// Each is what a white matt surface that faces it gives back.
static const pv_vec KEY = {0.84F, 0.80F, 0.73F, 0};
static const pv_vec FILL = {0.13F, 0.14F, 0.16F, 0};
static const pv_vec SKY = {0.31F, 0.335F, 0.38F, 0};
static const pv_vec GROUND = {0.25F, 0.245F, 0.245F, 0};

#define FINEST_DETAIL 440
#define DIELECTRIC_REFLECTANCE 0.04F
#define LEAST_ROUGHNESS 0.22F // the key is a broad lamp, so no highlight is a point
#define MOST_ROUGHNESS 0.7F   // a trace of sheen shows the form

// `turn` is in degrees from the camera's bearing, toward the world axis nearest to that. Flags,
// curtains and walls mostly face along an axis, and from the other side the key would graze them.
static pv_vec lamp_direction(const pv_view *view, float turn, float elevation) {
    float azimuth = atan2f(-view->across[2], view->across[0]);
    float side = sinf(4 * azimuth) > -0.01F ? -1 : 1;
    return pv_bearing(azimuth + side * turn * PV_DEGREE, elevation);
}

pv_vec pv_toward_key(const pv_view *view) {
    return lamp_direction(view, 56, 50 * PV_DEGREE);
}

bool pv_lighting_build(pv_lighting *lighting, const pv_scene *scene, const pv_geometry *geometry,
                       const pv_view *view, pv_scratch *scratch) {
    int detail = (int)pv_clamp(2 * (float)view->height, 64, FINEST_DETAIL);
    pv_vec *projected = PV_TAKE(scratch, pv_vec, geometry->point_count);
    pv_vec toward_key = pv_toward_key(view);
    if (!projected ||
        !pv_shadow_cast(&lighting->key, toward_key, detail, geometry, projected, scratch))
        return false;
    lighting->reuse_reach = 1.5F * pv_length(view->across) * pv_length(geometry->focus.center);
    lighting->toward_fill = lamp_direction(view, -65, 12 * PV_DEGREE);
    for (int i = 0; i < PV_SKY_DIRECTIONS; i++) {
        // A spiral by the golden angle gives each direction an equal share of the sky.
        pv_vec direction = lamp_direction(view, -20 - 137.508F * (float)i,
                                          asinf(((float)i + 0.7F) / PV_SKY_DIRECTIONS));
        if (!pv_shadow_cast(&lighting->sky[i], direction, detail / 5, geometry, projected, scratch))
            return false;
    }
    return pv_studio_build(&lighting->studio, scene, geometry, toward_key, detail, projected,
                           scratch);
}

// Whether `recent` is too far from the surface to stand for it. If so it moves there.
static bool renew(pv_recent_shade *recent, const pv_surface *surface, float reach) {
    pv_vec offset = surface->position - recent->position;
    if (pv_dot(offset, offset) < reach * reach && pv_dot(surface->normal, recent->normal) > 0.99F)
        return false;
    recent->position = surface->position;
    recent->normal = surface->normal;
    return true;
}

static float key_share(const pv_lighting *lighting, const pv_surface *surface,
                       pv_recent_shade *recent) {
    if (renew(recent, surface, pv_min(0.5F * lighting->key.texel, lighting->reuse_reach)))
        recent->value = pv_shadow_wide(&lighting->key, surface);
    return recent->value;
}

// The share of the sky before a surface that it sees.
static float openness(const pv_lighting *lighting, const pv_surface *surface,
                      pv_recent_shade *recent) {
    if (!renew(recent, surface, pv_min(0.35F * lighting->sky[0].texel, lighting->reuse_reach)))
        return recent->value;
    float seen = 0.4F, all = seen; // stands for the light that bounces into a hollow
    for (int i = 0; i < PV_SKY_DIRECTIONS; i++) {
        float weight = pv_dot(surface->normal, lighting->sky[i].toward_light) - 0.1F;
        if (weight > 0) {
            seen += weight * pv_shadow_narrow(&lighting->sky[i], surface);
            all += weight;
        }
    }
    recent->value = seen / all;
    return recent->value;
}

// The GGX distribution with Kelemen's visibility term, times pi as the lights' colours are.
static float highlight(pv_vec normal, pv_vec toward_eye, pv_vec toward_light, float roughness) {
    pv_vec sum = toward_eye + toward_light;
    float squared = pv_max(pv_dot(sum, sum), 0.2F), along = pv_dot(normal, sum);
    float alpha = roughness * roughness;
    float spread = pv_min(along * along / squared, 1) * (alpha * alpha - 1) + 1;
    return alpha * alpha / (spread * spread * squared);
}

pv_vec pv_light_surface(const pv_lighting *lighting, const pv_surface *surface,
                        pv_shade_memory *memory) {
    pv_vec normal = surface->normal, toward_eye = pv_unit(-surface->position);
    float roughness = pv_clamp(surface->roughness, LEAST_ROUGHNESS, MOST_ROUGHNESS);
    pv_vec diffuse = surface->color * (1 - surface->metalness);
    pv_vec reflectance =
        pv_mix(pv_splat(DIELECTRIC_REFLECTANCE), surface->color, surface->metalness);

    float open = openness(lighting, surface, &memory->sky);
    pv_vec sky = SKY * open;
    pv_vec ground =
        GROUND * (pv_studio_bounce(&lighting->studio, surface->position) * (0.4F + 0.6F * open));
    pv_vec light = surface->emission + diffuse * pv_mix(ground, sky, 0.5F + 0.5F * normal[1]);

    // The surroundings mirrored, with Schlick's rise toward the rim.
    float cosine = pv_clamp(pv_dot(normal, toward_eye), 0, 1), rim = (1 - cosine) * (1 - cosine);
    float mirrored_y = 2 * cosine * normal[1] - toward_eye[1];
    pv_vec mirrored = pv_mix(ground, sky * 1.6F, pv_ease(-roughness, roughness, mirrored_y));
    light += mirrored * pv_mix(reflectance, pv_splat(1), rim * rim * (1 - 0.8F * roughness) / 2);

    pv_vec directions[2] = {lighting->key.toward_light, lighting->toward_fill};
    for (int i = 0; i < 2; i++) {
        float facing = pv_dot(normal, directions[i]);
        if (facing <= 0)
            continue;
        pv_vec arriving = i == 0 ? KEY * key_share(lighting, surface, &memory->key) : FILL * open;
        light += arriving * facing *
                 (diffuse + reflectance * highlight(normal, toward_eye, directions[i], roughness));
    }
    return light;
}
