#include "io/scene/emitters/demand.h"

#include "core/cycle.h" // inline arithmetic alone
#include <math.h>

// What keys and events add is left to the limit on memory.
static double count_particles(const sup_emitter_def *def, double life) {
    if (def->max_particles > 0)
        return def->max_particles;
    double count = def->rate * (def->loop ? life : fmin(life, def->duration + def->prewarm));
    for (uint32_t i = 0; i < def->burst_count; i++)
        count += def->bursts[i].count;
    return fmin(floor(count), SUP_MAX_PARTICLES);
}

static double count_bursts(const io_scene *scene, const sup_emitter_def *def, double prewarm) {
    double time =
        prewarm + scene->preroll_steps / scene->step_rate + scene->start + scene->duration;
    double cycle = emitter_cycle(def, fmaxf(def->life.min, def->life.max));
    double repeats = (def->loop ? 1 / fmax(cycle, SUP_SHORTEST_CYCLE) : 0) +
                     (def->period > 0 ? 1 / emitter_period(def) : 0);
    return def->burst_count * (1 + floor(time * repeats));
}

static bool tally_particles(const scene_draft *draft) {
    const sup_emitter_def *def = &draft->def;
    scene_reader *reader = draft->loader->reader;
    double life = fmax(0, fmaxf(def->life.min, def->life.max));
    double particles = count_particles(def, life);
    const io_scene *scene = draft->loader->scene;
    double prewarm = fmax(0, fmin(def->prewarm - def->start, fmin(life, SUP_LONGEST_PREWARM)));
    double steps = floor(prewarm * scene->step_rate);
    return scene_tally(reader, draft->entry, SCENE_PARTICLES, particles) &&
           scene_tally(reader, draft->entry, SCENE_BURSTS, count_bursts(scene, def, prewarm)) &&
           scene_tally(reader, draft->entry, SCENE_PREWARM_WORK, particles * steps);
}

// Each emitter plans the room of all that it spawns into, however far down.
static bool tally_spawns(const scene_emitter_items *list, const scene_emitter_item *item) {
    for (uint32_t i = 0; i < item->event_count; i++) {
        uint32_t spawned = item->events[i].spawned;
        if (spawned == IO_NONE || list->items[spawned].is_spawned)
            continue;
        list->items[spawned].is_spawned = true;
        if (!scene_tally(list->loader->reader, item->drafts[0]->entry, SCENE_SPAWNED_EMITTERS, 1))
            return false;
    }
    return true;
}

bool scene_tally_emitters(const scene_emitter_items *list) {
    for (const scene_emitter_item *item = list->items; item < list->items + list->count; item++)
        if (item->is_ready && (!tally_particles(item->drafts[0]) || !tally_spawns(list, item)))
            return false;
    return true;
}
