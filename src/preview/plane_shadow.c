// Each covered texel is spread by a blur as wide as its height calls for. It goes to the level of
// an image pyramid whose texels are that wide, and the pyramid is then blurred and summed from the
// top down, so the cost does not depend on the blur.
#include "preview/plane_shadow.h"

#define LEVELS 6
#define SLACK 0.01F // texels of blur: a face that lies in the plane is not under it

typedef struct layer {
    int width, height;
    float *values;
} layer;

// Shared among four texels, so that a moving shadow does not jump from one to the next.
static void deposit(const layer *levels, int level, int x, int y, float amount) {
    const layer *to = &levels[level];
    float scale = 1 / (float)(1 << level);
    float u = ((float)x + 0.5F) * scale - 0.5F, v = ((float)y + 0.5F) * scale - 0.5F;
    if (u < 0 || v < 0 || u >= (float)(to->width - 1) || v >= (float)(to->height - 1))
        return;
    int i = (int)u, j = (int)v;
    u -= (float)i;
    v -= (float)j;
    amount *= scale * scale;
    float *upper = to->values + (size_t)j * to->width + i, *lower = upper + to->width;
    upper[0] += amount * (1 - u) * (1 - v);
    upper[1] += amount * u * (1 - v);
    lower[0] += amount * (1 - u) * v;
    lower[1] += amount * u * v;
}

// The size of each of the map's heights is the blur that it calls for, in texels.
static void scatter(const pv_height_map *map, int reach, const layer *levels) {
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            float height = map->heights[(size_t)y * map->width + x], blur = fabsf(height);
            if (height == PV_NO_HEIGHT)
                continue;
            // Fades out before the map's edge could cut it, and past the widest blur.
            pv_vec offset = (pv_vec){(float)x, (float)y} - map->projection.shift;
            float amount = pv_ease(0.9F, 0.6F, pv_length(offset) / (float)reach);
            const float widest = 1 << (LEVELS - 1);
            if (blur > widest)
                amount *= widest / blur;
            blur = pv_clamp(blur, 1, widest);
            int level = 0;
            while (level < LEVELS - 2 && blur >= (float)(2 << level))
                level++;
            float coarser = blur / (float)(1 << level) - 1;
            deposit(levels, level, x, y, amount * (1 - coarser));
            deposit(levels, level + 1, x, y, amount * coarser);
        }
    }
}

// The binomial filter of five taps, `stride` apart.
static void blur_along(const float *restrict from, float *restrict to, size_t count,
                       size_t stride) {
    memset(to, 0, count * sizeof *to);
    for (size_t i = 2 * stride; i + 2 * stride < count; i++)
        to[i] = (from[i - 2 * stride] + from[i + 2 * stride] +
                 4 * (from[i - stride] + from[i + stride]) + 6 * from[i]) *
                (1.0F / 16);
}

// Doubles `from` bilinearly. `row` is room for one of its rows and a 0 at each end.
static void add_enlarged(const layer *from, const layer *to, float *restrict row) {
    row[0] = row[from->width + 1] = 0;
    for (int y = 1; y + 1 < to->height; y++) {
        const float *near = from->values + (size_t)(y / 2) * from->width;
        const float *far = y % 2 ? near + from->width : near - from->width;
        for (int x = 0; x < from->width; x++)
            row[x + 1] = 0.75F * near[x] + 0.25F * far[x];
        float *values = to->values + (size_t)y * to->width;
        for (int x = 0; x < from->width; x++) {
            values[2 * x] += 0.75F * row[x + 1] + 0.25F * row[x];
            values[2 * x + 1] += 0.75F * row[x + 1] + 0.25F * row[x + 2];
        }
    }
}

static pv_map_layout layout_for(const pv_plane *plane, const pv_plane_light *light,
                                const pv_focus *focus) {
    float per_metre = (float)light->detail / (2 * focus->radius);
    pv_vec normal = plane->normal, x = pv_across(normal), y = pv_cross(normal, x);
    // A point slides along the light's rays, by `slide` for each metre of its height.
    pv_vec slide = -light->toward_light / pv_dot(light->toward_light, normal);
    return (pv_map_layout){.origin =
                               focus->center + slide * pv_dot(focus->center - plane->point, normal),
                           .to_x = (x + normal * pv_dot(slide, x)) * per_metre,
                           .to_y = (y + normal * pv_dot(slide, y)) * per_metre,
                           .to_height = normal * (-light->spread * per_metre),
                           .reach = 2 * light->detail,
                           .margin = 8,
                           .margin_per_height = 5,
                           .block = 1 << (LEVELS - 1),
                           .lowest = -INFINITY,
                           .highest = SLACK};
}

static bool cast(pv_plane_shadow *shadow, const pv_map_layout *layout, const pv_geometry *geometry,
                 pv_vec *projected, pv_scratch *scratch) {
    pv_height_map map;
    if (!pv_height_map_draw(&map, layout, geometry, projected, scratch))
        return false;
    layer levels[LEVELS];
    for (int i = 0; i < LEVELS; i++) {
        size_t count = (size_t)(map.width >> i) * (map.height >> i);
        levels[i] = (layer){map.width >> i, map.height >> i, PV_TAKE(scratch, float, count)};
        if (!levels[i].values)
            return false;
        memset(levels[i].values, 0, count * sizeof(float));
    }
    scatter(&map, layout->reach, levels);
    float *spare = map.heights;
    for (int i = LEVELS - 1; i >= 0 && map.width; i--) {
        size_t count = (size_t)levels[i].width * levels[i].height;
        if (i + 1 < LEVELS)
            add_enlarged(&levels[i + 1], &levels[i], spare);
        blur_along(levels[i].values, spare, count, 1);
        blur_along(spare, levels[i].values, count, levels[i].width);
    }
    *shadow = (pv_plane_shadow){map.projection, map.width, map.height, levels[0].values};
    return true;
}

bool pv_plane_shadow_cast(pv_plane_shadow *shadow, const pv_plane *plane,
                          const pv_plane_light *light, const pv_geometry *geometry,
                          pv_vec *projected, pv_scratch *scratch) {
    pv_map_layout layout = layout_for(plane, light, &geometry->focus);
    if (!cast(shadow, &layout, geometry, projected, scratch))
        return false;
    if (!light->is_dome)
        return true;
    // Undersides alone would leave the floor bright beside a box. Its top, blurred as widely as it
    // is high, stands for its sides. Only the heights' sign changes, so the two maps line up.
    layout.to_height = -layout.to_height;
    layout.lowest = -SLACK;
    layout.highest = INFINITY;
    pv_plane_shadow tops;
    if (!cast(&tops, &layout, geometry, projected, scratch))
        return false;
    for (size_t i = 0; i < (size_t)shadow->width * shadow->height; i++)
        shadow->cover[i] += tops.cover[i] * pv_max(1 - shadow->cover[i], 0);
    return true;
}
