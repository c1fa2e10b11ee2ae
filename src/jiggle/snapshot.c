#include "jiggle/snapshot.h"

#include "core/hash.h"
#include "jiggle/gpu.h"

// All that its oscillators are derived from, but for maps.
typedef struct tuning {
    float ends[4];
} tuning;

static tuning tuning_of(const sup_live_jiggle *jiggle) {
    sup_curve frequency = JIGGLE_CURVE(jiggle, frequency),
              ratio = JIGGLE_CURVE(jiggle, damping_ratio);
    return (tuning){{frequency.from, frequency.to, ratio.from, ratio.to}};
}

static void stream_params(sup_stream *s, sup_live_jiggle *jiggle, float step) {
    bool is_tuned = jiggle->params.changed == 0;
    tuning before = tuning_of(jiggle);
    sup_stream_params(s, &jiggle->params);
    tuning after = tuning_of(jiggle);
    for (int i = 0; i < 4; i++)
        is_tuned &= before.ends[i] == after.ends[i];
    if (!s->from || is_tuned)
        return;
    uint64_t changed = jiggle->params.changed;
    jiggle->params.changed = UINT64_MAX;
    sup_jiggle_tune(jiggle, step);
    jiggle->params.changed = changed;
}

void sup_jiggle_stream(sup_stream *s, sup_live_jiggle *jiggle, float step) {
    if (!jiggle->mesh_digest)
        jiggle->mesh_digest =
            sup_hash_bytes(jiggle->count, jiggle->rest, jiggle->count * sizeof(sup_vec3));
    sup_stream_fixed(s, jiggle->mesh_digest);
    sup_stream_fixed(s, 2U * !jiggle->skin + !jiggle->gpu);
    stream_params(s, jiggle, step);
    sup_stream_bytes(s, jiggle->sleep, sizeof *jiggle->sleep + jiggle->state_size);
    STREAM(s, jiggle->inertia.jumping_update);
    if (s->from && jiggle->gpu)
        sup_jiggle_gpu_restart(jiggle);
}
