#include "hose.h"

#include <stdlib.h>

static void shape(hose *h) {
    h->mesh = grid_mesh(HOSE_COLUMNS, HOSE_RINGS, 1, 1);
    for (uint32_t v = 0; v < HOSE_VERTICES; v++) {
        float round = h->mesh.positions[v].x, along = h->mesh.positions[v].z;
        h->mesh.positions[v] =
            v3(HOSE_RADIUS * (float)sup_sin_degrees(360.0 * round),
               HOSE_RADIUS * (float)sup_cos_degrees(360.0 * round), HOSE_LENGTH * along);
        h->uvs[v][0] = round;
        h->uvs[v][1] = h->weights[0][v] = along;
        h->weights[1][v] = along * (1 - along) * (0.7F + h->mesh.positions[v].x);
    }
}

hose *hose_make(const sup_world_def *world, sup_deformer_method method, int targets) {
    hose *h = calloc(1, sizeof *h);
    shape(h);
    assert_ok(sup_world_create, world, &h->world);
    sup_node_def node = sup_node_def_default();
    assert_ok(sup_node_create, h->world, &node, &h->root);
    node.parent = h->root;
    for (int k = 0; k < 3; k++) {
        node.transform = sup_transform_at(0, 0, k ? HOSE_LENGTH / (float)k : 0);
        assert_ok(sup_node_create, h->world, &node, &h->nodes[k]);
    }
    for (int k = 0; k < 2; k++)
        h->maps[k] = (sup_map){.count = HOSE_VERTICES, .values = {h->weights[k], 0}};
    h->def = sup_deformer_def_default();
    h->def.method = method;
    h->def.mesh = &h->mesh.view;
    h->def.uvs.data = *h->uvs;
    h->def.node = h->nodes[0];
    h->def.target = h->nodes[1];
    h->def.weights = &h->maps[0];
    if (targets == 2) {
        h->def.second_target = h->nodes[2];
        h->def.second_weights = &h->maps[1];
    }
    return h;
}

void hose_free(hose *h) {
    sup_world_destroy(h->world);
    mesh_free(&h->mesh);
    free(h);
}

void hose_read(hose *h) {
    assert_ok(sup_deformer_read, h->world, h->deformer, (sup_buffer){&h->points->x, 0},
              (sup_buffer){&h->normals->x, 0}, (sup_buffer){&h->tangents->x, 0});
}

void hose_start(hose *h) {
    assert_ok(sup_deformer_create, h->world, &h->def, &h->deformer);
    hose_read(h);
}

void hose_move(hose *h, sup_node node, sup_transform transform) {
    assert_ok(sup_node_set_transform, h->world, node, &transform);
    assert_ok(sup_world_step, h->world, 0.7 * STEP);
    if (h->deformer.id)
        hose_read(h);
}

sup_matrix hose_matrix(const hose *h, sup_node node) {
    sup_matrix matrix;
    assert_ok(sup_node_get_matrix, h->world, node, &matrix);
    return matrix;
}
