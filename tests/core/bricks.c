#include "bricks.h"

enum { MOST = 8192 };

rig bricks_at(test_mesh places, float side) {
    rig r = rig_make_clones(places, side, 0);
    r.def.mass = (float)places.view.vertex_count;
    r.def.self_collision = true;
    return r;
}

test_mesh wall_places(uint32_t columns, uint32_t rows, uint32_t stagger, float spacing) {
    test_mesh places = mesh_with_room(columns * rows, 0);
    for (uint32_t row = 0; row < rows; row++) {
        uint32_t count = columns - stagger * row;
        for (uint32_t i = 0; i < count; i++)
            mesh_add_vertex(&places, spacing * ((float)i - (float)(count - 1) / 2),
                            spacing * ((float)row + 0.5F), 0);
    }
    return places;
}

rig crate_beside(const rig *first, float side, float mass, sup_vec3 place) {
    rig r = rig_make_rigid(cube_mesh(side));
    if (first)
        rig_join(&r, first);
    r.def.mass = mass;
    r.def.transform = sup_transform_at(place.x, place.y, place.z);
    return r;
}

const sup_transform *transforms_of(const rig *r) {
    static sup_transform all[MOST];
    assert_ok(sup_soft_body_read_transforms, r->world, r->body, all);
    return all;
}

static float overlap_of(const sup_transform *a, const sup_transform *b, float side) {
    sup_vec3 axes[15], span = dv3_relative(a->position, b->position);
    if (v3_length(span) > 2 * side)
        return 0;
    for (int k = 0; k < 6; k++)
        axes[k] = quat_rotate((k < 3 ? a : b)->rotation, v3(k % 3 == 0, k % 3 == 1, k % 3 == 2));
    for (int k = 0; k < 9; k++)
        axes[6 + k] = v3_normalize_or(v3_cross(axes[k / 3], axes[3 + k % 3]), axes[0]);
    float least = INFINITY;
    for (int k = 0; k < 15; k++) {
        float reach = 0;
        for (int j = 0; j < 6; j++)
            reach += side / 2 * fabsf(v3_dot(axes[j], axes[k]));
        least = min_f(least, reach - fabsf(v3_dot(span, axes[k])));
    }
    return least;
}

float deepest_overlap(const rig *r, uint32_t count, float side) {
    const sup_transform *all = transforms_of(r);
    float deepest = 0;
    for (uint32_t a = 0; a < count; a++)
        for (uint32_t b = 0; b < a; b++)
            deepest = max_f(deepest, overlap_of(&all[a], &all[b], side));
    return deepest;
}

double energy_of(const rig *r) {
    sup_soft_body_stats stats = rig_stats(r);
    return stats.kinetic_energy + stats.mass * G * stats.center.y;
}
