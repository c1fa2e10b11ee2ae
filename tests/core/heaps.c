#include "heaps.h"

enum { MOST = 3 };

static uint32_t drop(uint32_t count, uint32_t side, float turn, bool collides) {
    rig cloths[MOST];
    placed_mesh all[MOST];
    for (uint32_t i = 0; i < count; i++) {
        rig *r = &cloths[i];
        *r = rig_make(grid_mesh(side, side, 1, 1), SUP_MATERIAL_COTTON);
        if (i > 0)
            rig_join(r, cloths);
        for (sup_vec3 *p = r->mesh.positions; p < r->mesh.positions + (size_t)side * side; p++)
            *p = v3(p->x - 0.5F, (float)(0.05 * sup_sin_degrees(500 * p->x + turn)), p->z - 0.5F);
        r->def.transform = sup_transform_at(0, 0.6 + 1.1 * i, 0);
        r->def.transform.rotation = sup_quat_from_euler(v3(87, turn + 50 * (float)i, 3));
        r->def.self_collision = r->def.body_collision = collides;
        r->def.air.drag = r->def.air.lift = 0;
        rig_start(r);
    }
    rig_add_floor(cloths, 0.5F);
    rig_run(cloths, collides ? 4 : 1.5);
    for (uint32_t i = 0; i < count; i++) {
        rig_read(&cloths[i]);
        all[i] = placed(&cloths[i]);
        if (collides) {
            assert_below(rig_speed(&cloths[i]), 0.06);
            assert_int_equal(rig_stats(&cloths[i]).dropped_contacts, 0);
        }
    }
    uint32_t crossings = count_crossings(all, count);
    for (uint32_t i = 0; i < count; i++)
        rig_free(&cloths[i]);
    return crossings;
}

void assert_heap_is_clean(uint32_t count, uint32_t side, float turn) {
    assert_above(drop(count, side, turn, false), 50);
    assert_int_equal(drop(count, side, turn, true), 0);
}
