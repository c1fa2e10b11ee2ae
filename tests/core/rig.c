#include "rig.h"

#include <stdlib.h>

const sup_map first_row = {.kind = SUP_MAP_BOX, .from = {-1e3F, -1, -1}, .to = {1e3F, 1, 0}};

sup_status cook_mesh(const sup_mesh *mesh, sup_soft_asset **asset, sup_error *error) {
    sup_soft_asset_def def = sup_soft_asset_def_default();
    def.mesh = mesh;
    return sup_soft_asset_cook(&def, asset, error);
}

rig rig_make(test_mesh mesh, sup_material material) {
    rig r = {.mesh = mesh, .def = sup_soft_body_def_default()};
    assert_ok(sup_world_create, NULL, &r.world);
    assert_ok(sup_soft_body_def_material, &r.def, material);

    return r;
}

static rig rig_of_pieces(test_mesh mesh, sup_soft_asset_def *def) {
    rig r = rig_make(mesh, SUP_MATERIAL_NONE);
    def->mesh = &r.mesh.view;
    assert_ok(sup_soft_asset_cook, def, &r.asset);
    r.def.asset = r.asset;
    return r;
}

rig rig_make_rigid(test_mesh mesh) {
    sup_soft_asset_def def = sup_soft_asset_def_default();
    def.mode = SUP_MODE_RIGID;
    return rig_of_pieces(mesh, &def);
}

rig rig_make_clones(test_mesh places, float side, float link_distance) {
    test_mesh cube = cube_mesh(side);
    sup_soft_asset_def def = sup_soft_asset_def_default();
    def.mode = SUP_MODE_CLONES;
    def.clones.mesh = &cube.view;
    def.clones.link_distance = link_distance;
    rig r = rig_of_pieces(places, &def);
    mesh_free(&cube);
    return r;
}

void rig_join(rig *r, const rig *first) {
    sup_world_destroy(r->world);
    r->world = first->world;
    r->is_guest = true;
}

void rig_free(rig *r) {
    if (!r->is_guest)
        sup_world_destroy(r->world);
    sup_soft_asset_destroy(r->asset);
    mesh_free(&r->mesh);
    free(r->points);
    free(r->normals);
}

void rig_start(rig *r) {
    r->def.mesh = r->def.asset ? NULL : &r->mesh.view;
    free(r->points);
    free(r->normals);
    assert_ok(sup_soft_body_create, r->world, &r->def, &r->body);
    r->points = calloc(rig_topology(r).max_vertex_count, sizeof *r->points);
    r->normals = calloc(rig_topology(r).max_vertex_count, sizeof *r->normals);
    rig_read(r);
}

void rig_in_vacuum(rig *r) {
    r->def.drag = r->def.air.drag = r->def.air.lift = 0;
}

void rig_read(rig *r) {
    assert_ok(sup_soft_body_read, r->world, r->body, (sup_buffer){&r->points->x, 0},
              (sup_buffer){&r->normals->x, 0});
}

void rig_update(rig *r, double dt) {
    assert_ok(sup_world_step, r->world, dt);
    rig_read(r);
}

void rig_run(rig *r, double seconds) {
    for (long i = lround(seconds / STEP); i > 0; i--)
        assert_ok(sup_world_step, r->world, STEP);
    rig_read(r);
}

void rig_set(rig *r, const char *param, float value) {
    assert_ok(sup_soft_body_set, r->world, r->body, param, value);
}

void rig_move(rig *r, sup_transform transform) {
    assert_ok(sup_soft_body_set_transform, r->world, r->body, &transform);
}

void rig_set_gravity(rig *r, float x, float y, float z) {
    assert_ok(sup_world_bind, r->world, &(sup_binding){"gravity", .to.constant = {x, y, z}});
}

sup_collider rig_add_floor(rig *r, float friction) {
    sup_collider_def def = sup_collider_def_default();
    sup_collider floor = {0};
    def.friction = friction;
    assert_ok(sup_collider_create, r->world, &def, &floor);
    return floor;
}

sup_soft_body_stats rig_stats(const rig *r) {
    sup_soft_body_stats stats = {.size = sizeof stats};
    assert_ok(sup_soft_body_get_stats, r->world, r->body, &stats);
    return stats;
}

sup_topology rig_topology(const rig *r) {
    sup_topology topology = {.size = sizeof topology};
    assert_ok(sup_soft_body_get_topology, r->world, r->body, &topology);
    return topology;
}

double rig_speed(const rig *r) {
    sup_soft_body_stats stats = rig_stats(r);
    return sqrt(2.0 * stats.kinetic_energy / stats.mass);
}

float largest_gap(const sup_vec3 *a, const sup_vec3 *b, uint32_t count) {
    float largest = 0;
    for (uint32_t v = 0; v < count; v++) {
        float gap = v3_distance(a[v], b[v]);
        largest = gap <= largest || isnan(largest) ? largest : gap;
    }
    return largest;
}
