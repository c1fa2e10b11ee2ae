// An emitter's clock is the world's, which starts before a scene's preroll.
#include "io/scene/emitters/item.h"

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
    bool has_start = def->start > 0 || scene_member(draft->entry, "start");
    def->start += preroll;
    if (loader->forecast.duration > 0)
        fit_to_loop(draft, loader->forecast.duration);
    else if (!has_start && goes_on(draft))
        def->prewarm = fmaxf(def->prewarm, preroll);
}
