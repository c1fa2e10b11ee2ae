#include "preview/shadow.h"

#define WIDEST_FILTER 8

bool pv_shadow_cast(pv_shadow *shadow, pv_vec toward_light, int detail, const pv_geometry *geometry,
                    pv_vec *projected, pv_scratch *scratch) {
    shadow->toward_light = toward_light;
    shadow->texel = 2 * geometry->focus.radius / (float)detail;
    pv_vec across = pv_across(toward_light);
    pv_map_layout layout = {.origin = geometry->focus.center,
                            .to_x = across / shadow->texel,
                            .to_y = pv_cross(toward_light, across) / shadow->texel,
                            .to_height = toward_light / shadow->texel,
                            .reach = detail + WIDEST_FILTER,
                            .margin = WIDEST_FILTER,
                            .block = 4,
                            .lowest = -INFINITY,
                            .highest = INFINITY};
    return pv_height_map_draw(&shadow->map, &layout, geometry, projected, scratch);
}

// A bell that falls to 0 at `radius`.
static inline pv_vec bell(pv_vec offsets, float radius) {
    pv_vec parabola = radius * radius - offsets * offsets;
    return parabola * parabola;
}

static inline float total(pv_vec a) {
    return (a[0] + a[2]) + (a[1] + a[3]);
}

// Each texel is compared with the receiver's tangent plane there, lifted a little, and blocks by
// degrees as it rises above that. So a surface, however thin or steep, never speckles itself.
static inline __attribute__((always_inline)) float
filter(const pv_shadow *shadow, const pv_surface *surface, const int size, float lift) {
    const pv_height_map *map = &shadow->map;
    const float radius = (float)size / 2;
    pv_vec normal = pv_project_direction(&map->projection, surface->normal * shadow->texel);
    pv_vec at = pv_project(&map->projection, surface->position) + normal * lift;
    float left = at[0] + 0.5F - radius, top = at[1] + 0.5F - radius;
    if (!(left >= 0 && top >= 0 && left < (float)(map->width - size) &&
          top < (float)(map->height - size)))
        return 1;
    int x = (int)left, y = (int)top;
    float facing = pv_max(normal[2], 0.2F);
    pv_vec slope = normal * (-1 / facing);
    const pv_vec centers = {0.5F, 1.5F, 2.5F, 3.5F};
    pv_vec blocked = {0}, column_sum = {0}, row_sum = {0};
    for (int j = 0; j < size; j += 4) {
        pv_vec down = centers + ((float)(y + j) - at[1]);
        pv_vec row_weights = bell(down, radius), row_levels = at[2] + down * slope[1];
        row_sum += row_weights;
        for (int i = 0; i < size; i += 4) {
            pv_vec across = centers + ((float)(x + i) - at[0]);
            pv_vec column_weights = bell(across, radius), sum = {0};
            const float *heights = map->heights + (size_t)(y + j) * map->width + x + i;
            for (int k = 0; k < 4; k++, heights += map->width) {
                pv_vec above = pv_load4(heights) - across * slope[0] - row_levels[k];
                above *= facing * (1 / lift);
                sum += pv_lower(pv_higher(above, pv_splat(0)), pv_splat(1)) * row_weights[k];
            }
            blocked += sum * column_weights;
            if (j == 0)
                column_sum += column_weights;
        }
    }
    return 1 - total(blocked) / (total(column_sum) * total(row_sum));
}

float pv_shadow_wide(const pv_shadow *shadow, const pv_surface *surface) {
    return filter(shadow, surface, WIDEST_FILTER, 1.2F);
}

float pv_shadow_narrow(const pv_shadow *shadow, const pv_surface *surface) {
    return filter(shadow, surface, 4, 0.4F);
}
