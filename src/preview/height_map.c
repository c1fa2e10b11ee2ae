#include "preview/height_map.h"

#include "preview/scan.h"
#include "preview/surface.h"

// A see-through face fills some of its texels, and filtering makes that a lighter shadow.
static float dither_threshold(int x, int y) {
    static const float order[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    return (order[y & 3][x & 3] + 0.5F) / 16;
}

static bool blocks_light(const pv_vec *projected, const pv_face *face, int x, int y) {
    pv_weights weights = pv_weights_in_plane(projected, face, (float)x + 0.5F, (float)y + 0.5F);
    return pv_surface_opacity(face, &weights) > dither_threshold(x, y);
}

static void draw_face(pv_height_map *map, const pv_vec *projected, const pv_face *face,
                      const pv_map_layout *layout) {
    pv_vec a = projected[face->corners[0]], b = projected[face->corners[1]];
    pv_vec c = projected[face->corners[2]];
    pv_scan scan;
    if (pv_min(a[2], pv_min(b[2], c[2])) > layout->highest ||
        pv_max(a[2], pv_max(b[2], c[2])) < layout->lowest ||
        !pv_scan_begin(&scan, a, b, c, 0, map->height))
        return;
    bool opaque = face->material->alpha_mode == PV_OPAQUE;
    for (int y = scan.first_row; y < scan.end_row; y++) {
        pv_span span = pv_scan_row(&scan, y, 0.5, map->width);
        float *row = map->heights + (size_t)y * map->width;
        for (int x = span.first; x < span.end; x++)
            if (opaque || blocks_light(projected, face, x, y))
                row[x] = pv_max(span.value + span.step * (float)(x - span.first), row[x]);
    }
}

// Sets the map's size and shift from the bounds of the projected points.
static void fit(pv_height_map *map, const pv_map_layout *layout, pv_vec low, pv_vec high) {
    float reach = (float)layout->reach, block = (float)layout->block;
    float margin =
        (float)layout->margin + layout->margin_per_height * pv_max(pv_max(-low[2], high[2]), 0);
    int sides[2];
    for (int k = 0; k < 2; k++) {
        float first = floorf(pv_clamp(low[k] - margin, -reach, reach) / block) * block;
        float end = ceilf(pv_clamp(high[k] + margin, -reach, reach) / block) * block;
        sides[k] = (int)(end - first);
        map->projection.shift[k] = -first;
    }
    if (sides[0] > 0 && sides[1] > 0) {
        map->width = sides[0];
        map->height = sides[1];
    }
}

bool pv_height_map_draw(pv_height_map *map, const pv_map_layout *layout,
                        const pv_geometry *geometry, pv_vec *projected, pv_scratch *scratch) {
    pv_vec x = layout->to_x, y = layout->to_y, height = layout->to_height;
    *map = (pv_height_map){.projection = {.x = {x[0], y[0], height[0]},
                                          .y = {x[1], y[1], height[1]},
                                          .z = {x[2], y[2], height[2]},
                                          .origin = layout->origin}};
    pv_vec low = pv_splat(INFINITY), high = -low;
    for (uint32_t i = 0; i < geometry->point_count; i++) {
        projected[i] = pv_project(&map->projection, geometry->points[i]);
        low = pv_lower(projected[i], low);
        high = pv_higher(projected[i], high);
    }
    fit(map, layout, low, high);
    size_t texels = (size_t)map->width * map->height;
    map->heights = PV_TAKE(scratch, float, texels);
    if (!map->heights)
        return false;
    for (size_t i = 0; i < texels; i++)
        map->heights[i] = PV_NO_HEIGHT;
    for (uint32_t i = 0; i < geometry->point_count; i++)
        projected[i] += map->projection.shift;
    for (uint32_t i = 0; texels && i < geometry->face_count; i++)
        if (geometry->faces[i].mesh->cutaway == PV_WHOLE &&
            geometry->faces[i].material->alpha_mode != PV_ADD)
            draw_face(map, projected, &geometry->faces[i], layout);
    return true;
}
