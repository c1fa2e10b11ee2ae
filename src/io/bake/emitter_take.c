#include "io/bake/emitter_take.h"

#include <inttypes.h>

sup_emitter_stats io_emitter_stats(const io_scene *scene, uint32_t index) {
    sup_emitter_stats stats = {.size = sizeof stats};
    sup_emitter_get_stats(scene->world, scene->emitters[index].handle, &stats, NULL);
    return stats;
}

io_recorded_emitter io_begin_emitter(const io_scene *scene, uint32_t index,
                                     io_recording *recording) {
    const io_scene_emitter *from = &scene->emitters[index];
    return (io_recorded_emitter){.name = from->name,
                                 .node = from->node,
                                 .states = from->states,
                                 .state_count = from->state_count,
                                 .is_planar = from->is_planar,
                                 .frames = IO_FRAMES_NEW(recording, io_particle_frame, 1)};
}

static bool read_particles(const io_scene *scene, uint32_t index, sup_particle_order order,
                           sup_particle_buffers buffers, uint32_t *count, sup_error *error) {
    sup_particle_query query = sup_particle_query_default();
    query.order = order;
    return sup_emitter_read(scene->world, scene->emitters[index].handle, &query, &buffers, count,
                            error) == SUP_OK;
}

static const io_particle_outline *take_outlines(const io_scene *scene, uint32_t index,
                                                io_recording *recording) {
    const io_scene_emitter *emitter = &scene->emitters[index];
    io_particle_outline outlines[SUP_MAX_PARTICLE_STATES];
    bool has_changed = false;
    for (uint32_t s = 0; s < emitter->state_count; s++) {
        sup_particle_render first = emitter->states[s].render, now = first;
        sup_emitter_get_render(scene->world, emitter->handle, s, &now, NULL);
        outlines[s] = (io_particle_outline){now.aspect, now.stretch};
        has_changed |= now.aspect != first.aspect || now.stretch != first.stretch;
    }
    return has_changed ? io_spill_copy(recording->spill, &recording->arena, outlines,
                                       emitter->state_count, sizeof *outlines)
                       : NULL;
}

bool io_take_particles(const io_scene *scene, uint32_t index, uint32_t frame,
                       io_recording *recording, io_budget *budget, sup_error *error) {
    // Between steps more may show than were alive at the last, so they are counted by a bare read.
    sup_particle_buffers none = {.size = sizeof none, .capacity = SUP_MAX_PARTICLES};
    uint32_t count;
    if (!read_particles(scene, index, SUP_ORDER_NONE, none, &count, error))
        return false;
    if (count == 0)
        return true;
    if (!io_budget_add_particles(budget, count, error)) {
        io_add_context(error, "as \"%s\" emits", scene->emitters[index].name);
        return false;
    }
    io_particle_frame *kept = &recording->emitters[index].frames[frame];
    kept->outlines = take_outlines(scene, index, recording);
    kept->particles = IO_SPILL_NEW(recording->spill, &recording->arena, sup_particle, count);
    return read_particles(scene, index, SUP_ORDER_BIRTH,
                          sup_particle_buffers_of(kept->particles, count), &kept->count, error);
}

void io_warn_of_dropped_births(const io_scene *scene, const io_log *log) {
    for (uint32_t i = 0; i < scene->emitter_count; i++) {
        const io_scene_emitter *emitter = &scene->emitters[i];
        sup_emitter_stats stats = io_emitter_stats(scene, i);
        if (stats.dropped == 0 || emitter->has_max_particles)
            continue;
        io_say(log, IO_WARNING,
               "%s: \"%s\" has room for %u particles, and dropped %" PRIu64 " births; %s",
               emitter->place, emitter->name, stats.capacity, stats.dropped,
               stats.capacity < SUP_MAX_PARTICLES ? "set \"max_particles\""
                                                  : "no emitter can have more");
    }
}
