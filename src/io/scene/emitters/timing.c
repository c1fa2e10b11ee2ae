// An emitter's clock is the world's, which starts before a scene's preroll.
#include "io/scene/emitters/item.h"

#include "core/cycle.h" // inline arithmetic alone
#include <math.h>

// A share of a period by which two lengths may differ and still be one.
#define PERIOD_SLACK 1e-4

static void fit_to_loop(scene_draft *draft, double duration) {
    sup_emitter_def *def = &draft->def;
    const scene_value *given = scene_member(draft->entry, "period");
    double turns = def->period > 0 ? duration / def->period : 0;
    if (turns < 1 - PERIOD_SLACK || fabs(turns - round(turns)) > PERIOD_SLACK) {
        if (given)
            scene_warn(draft->loader->reader, given,
                       "does not go into the scene's loop of %g s, which takes its place",
                       duration);
        def->period = (float)duration;
    }
    def->prewarm = def->start + (float)draft->loader->forecast.longest_life;
}

static bool goes_on(const scene_draft *draft) {
    const sup_emitter_def *def = &draft->def;
    return def->loop || (isinf(def->duration) && scene_draft_has_flow(draft));
}

void scene_time_emitter(scene_draft *draft) {
    sup_emitter_def *def = &draft->def;
    const scene_loader *loader = draft->loader;
    float preroll = (float)loader->reader->time_offset;
    bool waits = def->start > 0;
    def->start += preroll;
    if (loader->forecast.duration > 0)
        fit_to_loop(draft, loader->forecast.duration);
    else if (!waits && goes_on(draft))
        def->prewarm = fmaxf(def->prewarm, preroll);
}

// Nothing thins its births, ends them, or hides or kills a particle before its time.
static bool flows_steadily(const scene_emitter_item *item) {
    const scene_draft *draft = item->drafts[0];
    const sup_emitter_def *def = &draft->def;
    if (scene_draft_has_keys(draft, "rate") || scene_draft_has_keys(draft, "life") ||
        scene_draft_has_keys(draft, "detail") || def->detail < 1)
        return false;
    for (uint32_t i = 0; i < (item->has_events ? item->event_count : def->event_count); i++) {
        const sup_particle_event *event =
            item->has_events ? &item->events[i].event : &def->events[i];
        if (event->kill || event->goes)
            return false;
    }
    return def->emitting && (def->loop || isinf(def->duration)) && !def->region.kind &&
           !def->maps.rate.map && !def->maps.rate.image.values;
}

void scene_foresee_births(const scene_emitter_item *item, io_scene_emitter *emitter) {
    const sup_emitter_def *def = &item->drafts[0]->def;
    if (item->is_spawned)
        return;
    emitter->cycle = emitter_cycle(def, fmaxf(def->life.min, def->life.max));
    if (!flows_steadily(item))
        return;
    double count = def->rate * fmax(0, (def->life.min + def->life.max) / 2);
    emitter->steady_count =
        fmin(count, def->max_particles ? def->max_particles : SUP_MAX_PARTICLES);
    emitter->steady_from =
        def->start + fmaxf(0, fmaxf(def->life.min, def->life.max) - def->prewarm);
}
