#include "jet.h"

#include <stdlib.h>

static jet jet_in(sup_world *world, uint32_t burst) {
    jet j = {world, .def = sup_emitter_def_default(), {.count = burst}};
    j.def.gravity_scale = ONLY(0);
    j.def.life = ONLY(100);
    return j;
}

jet jet_make(const sup_world_def *def, uint32_t burst) {
    sup_world *world = NULL;
    assert_ok(sup_world_create, def, &world);
    return jet_in(world, burst);
}

jet jet_beside(const jet *first, uint32_t burst) {
    jet j = jet_in(first->world, burst);
    j.is_guest = true;
    return j;
}

void jet_free(jet *j) {
    if (!j->is_guest)
        sup_world_destroy(j->world);
    free(j->particles);
}

void jet_start(jet *j) {
    sup_emitter_def def = j->def;
    if (j->burst.count > 0) {
        def.bursts = &j->burst;
        def.burst_count = 1;
    }
    assert_ok(sup_emitter_create, j->world, &def, &j->emitter);
    jet_read(j);
}

void jet_update(jet *j, double dt) {
    assert_ok(sup_world_step, j->world, dt);
    jet_read(j);
}

void jet_run(jet *j, double seconds) {
    assert_ok(sup_world_seek, j->world, sup_world_time(j->world) + seconds);
    jet_read(j);
}

void jet_read(jet *j) {
    uint32_t capacity = jet_stats(j).capacity;
    free(j->particles);
    j->particles = calloc(capacity + 1, sizeof *j->particles);
    sup_particle_query query = sup_particle_query_default();
    query.order = SUP_ORDER_BIRTH;
    sup_particle_buffers buffers = sup_particle_buffers_of(j->particles, capacity + 1);
    assert_ok(sup_emitter_read, j->world, j->emitter, &query, &buffers, &j->count);
    assert_below(j->count, capacity);
}

void jet_move(jet *j, sup_transform transform) {
    assert_ok(sup_emitter_set_transform, j->world, j->emitter, &transform);
}

sup_emitter_stats jet_stats(const jet *j) {
    sup_emitter_stats stats = {.size = sizeof stats};
    assert_ok(sup_emitter_get_stats, j->world, j->emitter, &stats);
    return stats;
}

sup_collider jet_add_floor(jet *j, float friction) {
    return rig_add_floor(&(rig){.world = j->world}, friction);
}
