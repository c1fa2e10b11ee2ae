#include "preview/coverage.h"

#include "preview/shadow.h"

#define DETAIL 48 // texels across the focus

static float clear_share(const pv_height_map *subject, const pv_height_map *others) {
    pv_vec shift = others->projection.shift - subject->projection.shift;
    uint32_t covered = 0, clear = 0;
    for (int y = 0; y < subject->height; y++) {
        for (int x = 0; x < subject->width; x++) {
            float height = subject->heights[y * subject->width + x];
            if (height == PV_NO_HEIGHT)
                continue;
            int i = x + (int)shift[0], j = y + (int)shift[1];
            bool is_outside = i < 0 || j < 0 || i >= others->width || j >= others->height;
            covered++;
            clear += is_outside || others->heights[j * others->width + i] <= height;
        }
    }
    return covered ? (float)clear / (float)covered : 1;
}

bool pv_measure_clear_shares(const pv_scene *subject, const pv_scene *others,
                             const pv_vec *directions, uint32_t count, float *shares,
                             pv_scratch *scratch) {
    const pv_scene *scenes[2] = {subject, others};
    pv_geometry geometry[2];
    pv_vec *projected[2];
    scratch->taken = 0;
    for (int k = 0; k < 2; k++) {
        if (!pv_geometry_gather(&geometry[k], scenes[k], scratch))
            return false;
        projected[k] = PV_TAKE(scratch, pv_vec, geometry[k].point_count);
        if (!projected[k])
            return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        pv_shadow views[2];
        for (int k = 0; k < 2; k++)
            if (!pv_shadow_cast(&views[k], directions[i], DETAIL, &geometry[k], projected[k],
                                scratch))
                return false;
        shares[i] = clear_share(&views[0].map, &views[1].map);
    }
    return true;
}
