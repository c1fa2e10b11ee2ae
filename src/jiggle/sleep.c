#include "jiggle/sleep.h"

#include "core/hash.h"
#include "jiggle/jiggle.h"

_Static_assert(sizeof(sup_jiggle_sleep) == 64, "the state has padding");

// A trial takes as long as several steps.
enum { STEPS_A_TRIAL = 120 };

// The root mean square of the changes in a step.
#define LEAST_MOVE 2e-8F // m
#define LEAST_KICK 1e-6F // m/s

static uint64_t add_node(uint64_t digest, const sup_pose_node *node) {
    if (!node)
        return digest;
    const sup_matrix *m = &node->matrix;
    const double numbers[] = {m->x.x, m->x.y, m->x.z, m->y.x,      m->y.y,      m->y.z,
                              m->z.x, m->z.y, m->z.z, m->origin.x, m->origin.y, m->origin.z};
    return hash_block(digest, numbers, sizeof numbers);
}

// The head of the state shows what teleports and shifts of the origin have done between steps.
static uint64_t digest_inputs(const sup_live_jiggle *jiggle, sup_vec3 gravity) {
    const double pull[] = {gravity.x, gravity.y, gravity.z, 0};
    uint64_t digest = hash_block(jiggle->skin ? jiggle->skin->version : 0, pull, sizeof pull);
    digest = add_node(add_node(digest, jiggle->pivot_node), jiggle->holder);
    digest = add_node(add_node(digest, jiggle->inertia.root), jiggle->inertia.anchor);
    return hash_block(digest, jiggle->state, sizeof *jiggle->state);
}

// With no copy of the rows to compare, it compares sums in which their changes cannot cancel.
static void try_out(const sup_live_jiggle *jiggle, sup_jiggle_sleep *sleep) {
    sup_dvec3 offsets = {0, 0, 0}, rates = {0, 0, 0};
    float spread = sqrtf((float)jiggle->count / 3); // of a sum of weights from -1 to 1
    float lean = 1 / spread;                        // so that a change common to all shows too
    for (uint32_t v = 0; v < jiggle->count; v++) {
        float weight = (float)(hash_word(hash_word(1, v), 0) >> 40) * 0x1p-23F - 1 + lean;
        offsets = dv3_offset(offsets, v3_scale(SUP_CELL_V3(jiggle->rows, offset, v), weight));
        rates = dv3_offset(rates, v3_scale(SUP_CELL_V3(jiggle->rows, rate, v), weight));
    }
    if (sleep->quiet_steps > STEPS_A_TRIAL) {
        sleep->is_asleep = v3_length(dv3_relative(offsets, sleep->offsets)) < LEAST_MOVE * spread &&
                           v3_length(dv3_relative(rates, sleep->rates)) < LEAST_KICK * spread;
        sleep->quiet_steps = 0;
    }
    sleep->offsets = offsets;
    sleep->rates = rates;
}

bool sup_jiggle_sleeps(sup_live_jiggle *jiggle, sup_vec3 gravity) {
    sup_jiggle_sleep *sleep = jiggle->sleep;
    sup_matrix last = matrix_of_axes(jiggle->state->mount_axes, jiggle->state->mount_origin);
    bool may_rest = !jiggle->gpu && jiggle->state->phase == SUP_JIGGLE_RUNS &&
                    matrices_equal(&last, &jiggle->mount->matrix);
    uint64_t inputs = may_rest ? digest_inputs(jiggle, gravity) : 0;
    if (!may_rest || inputs != sleep->inputs) {
        *sleep = (sup_jiggle_sleep){.inputs = inputs};
        return false;
    }
    if (!sleep->is_asleep && ++sleep->quiet_steps >= STEPS_A_TRIAL)
        try_out(jiggle, sleep);
    return sleep->is_asleep;
}
