#include "jelly.h"

#include <stdlib.h>

jelly *jelly_of(test_mesh mesh) {
    jelly *j = calloc(1, sizeof *j);
    j->rider = rider_make(rig_make(mesh, SUP_MATERIAL_NONE)); // whose body is never started
    j->world = j->rider.rig.world;
    j->rest = j->rider.rig.mesh.positions;
    j->count = mesh.view.vertex_count;
    assert_below(j->count, JELLY_VERTICES);
    j->def = sup_jiggle_def_default();
    j->def.mesh = &j->rider.rig.mesh.view;
    j->def.node = j->rider.nodes[BONE];
    j->def.inertia.root = j->rider.nodes[ROOT];
    return j;
}

jelly *jelly_make(void) {
    return jelly_of(icosphere_mesh(1, 0.3F));
}

void jelly_free(jelly *j) {
    rig_free(&j->rider.rig);
    free(j);
}

void jelly_start(jelly *j) {
    assert_ok(sup_jiggle_create, j->world, &j->def, &j->jiggle);
    jelly_look(j);
}

void jelly_look(jelly *j) {
    sup_matrix bone, undo = sup_matrix_identity();
    assert_ok(sup_node_get_matrix, j->world, j->rider.nodes[BONE], &bone);
    assert_ok(sup_jiggle_read_offsets, j->world, j->jiggle, (sup_buffer){&j->offsets->x, 0});
    sup_matrix_invert(&bone, &undo);
    for (uint32_t v = 0; v < j->count; v++)
        j->offsets[v] = matrix_direction(&undo, j->offsets[v]);
}

void jelly_update(jelly *j, double dt) {
    rider_move(&j->rider, dt);
    jelly_look(j);
}

void jelly_run(jelly *j, double seconds) {
    for (long frame = lround(seconds / STEP); frame > 0; frame--)
        jelly_update(j, STEP);
}

float jelly_largest(const jelly *j) {
    static const sup_vec3 none[JELLY_VERTICES];
    return largest_gap(j->offsets, none, j->count);
}

likeness jellies_compare(jelly *a, jelly *b, int frames, double dt) {
    likeness found = {0, 0};
    if (!a->jiggle.id)
        jelly_start(a);
    if (!b->jiggle.id)
        jelly_start(b);
    while (frames-- > 0) {
        jelly_update(a, dt);
        jelly_update(b, dt);
        float gap = largest_gap(a->offsets, b->offsets, b->count);
        found = (likeness){isnan(gap) ? INFINITY : max_f(found.gap, gap),
                           max_f(found.swing, jelly_largest(b))};
    }
    return found;
}
