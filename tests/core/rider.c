#include "rider.h"

#include <stdlib.h>

static sup_transform transform_of(const rider *r, int node, double time, bool has_jumped) {
    const route *way = &r->routes[node];
    sup_transform at =
        sup_transform_at(way->speed * time, node == BONE ? 1.5 : 0,
                         way->sway * (1 - cos(2 * SUP_PI * time)) / 2 + (node == BONE ? 0.2 : 0));
    double degrees = way->spin * time + (has_jumped ? way->jump_turn : 0);
    at.rotation = sup_quat_from_euler(v3(0, (float)fmod(degrees, 360), 0));
    at.scale = node == ROOT ? r->scale : at.scale;
    if (has_jumped) {
        sup_matrix turn = matrix_of_quat(sup_quat_from_euler(v3(0, way->jump_turn, 0)));
        at.position = dv3_offset((sup_dvec3){way->jump, 0, 0},
                                 matrix_direction(&turn, dv3_round(at.position)));
    }
    return at;
}

rider rider_make(rig body) {
    rider r = {body, .scale = {1, 1, 1}};
    for (int i = 0; i < RIDER_NODES; i++) {
        sup_node_def def = sup_node_def_default();
        def.parent = i > 0 ? r.nodes[i - 1] : (sup_node){0};
        def.transform = transform_of(&r, i, 0, false);
        assert_ok(sup_node_create, r.rig.world, &def, &r.nodes[i]);
    }
    r.rig.def.node = r.nodes[BONE];
    r.rig.def.inertia.root = r.nodes[ROOT];
    return r;
}

rider rider_with_rope(void) {
    static const uint32_t top = 0;
    static const sup_map pin = {.kind = SUP_MAP_VERTICES, .count = 1, .vertices = &top};
    rider r = rider_make(rig_make(line_mesh(11, v3(0.14F, -0.48F, 0)), SUP_MATERIAL_ROPE));
    r.rig.def.pin = &pin;
    return r;
}

void rider_move(rider *r, double dt) {
    double before = r->time;
    r->time += dt;
    for (int i = 0; i < RIDER_NODES; i++) {
        const route *way = &r->routes[i];
        bool has_jumped = way->jump_time > 0 && r->time > way->jump_time;
        sup_transform from = transform_of(r, i, before, true);
        sup_transform to = transform_of(r, i, r->time, has_jumped);
        if (has_jumped && before <= way->jump_time && way->calls_teleport)
            assert_ok(sup_node_teleport, r->rig.world, r->nodes[i], &from);
        assert_ok(sup_node_set_transform, r->rig.world, r->nodes[i], &to);
    }
    assert_ok(sup_world_step, r->rig.world, dt);
}

void rider_update(rider *r, double dt) {
    rider_move(r, dt);
    rider_look(r);
}

void rider_look(rider *r) {
    sup_matrix bone, undo;
    assert_ok(sup_node_get_matrix, r->rig.world, r->nodes[BONE], &bone);
    assert_ok(sup_soft_body_read_relative, r->rig.world, r->rig.body, bone.origin,
              (sup_buffer){&r->rig.points->x, 0}, (sup_buffer){0});
    assert_true(sup_matrix_invert(&bone, &undo));
    for (uint32_t v = 0; v < r->rig.mesh.view.vertex_count; v++)
        r->rig.points[v] = matrix_direction(&undo, r->rig.points[v]);
}

likeness riders_compare(rider *a, rider *b, int frames, double dt) {
    likeness found = {0, 0};
    if (!a->rig.points)
        rig_start(&a->rig);
    if (!b->rig.points)
        rig_start(&b->rig);
    uint32_t count = b->rig.mesh.view.vertex_count;
    for (int frame = 0; frame < frames; frame++) {
        rider_update(a, dt);
        rider_update(b, dt);
        float gap = largest_gap(a->rig.points, b->rig.points, count);
        found.gap = gap <= found.gap || isnan(found.gap) ? found.gap : gap;
        found.swing = max_f(found.swing, largest_gap(b->rig.points, b->rig.mesh.positions, count));
    }
    return found;
}
