#include "jiggle/gpu.h"

#include "core/error.h"

enum { MOST_STEPS_WAITING = 64, WEIGHT_LAYERS = 2 };

// These three are as in shaders/jiggle.frag.
typedef enum pass_kind { RESTART, STEP, SHOW_STEP, SHOW_CLOCK } pass_kind;

typedef struct vector {
    sup_vec3 xyz;
    float padding;
} vector;

typedef struct sup_jiggle_block {
    vector to_arm[4], to_velocity[4], to_last_velocity[4];
    vector last_axes[3], turn_offsets[3], turn_rates[3];
    vector gravity, center, spin, fling, drift_velocity, drift_spin;
    float lows[4], highs[4];
    float gravity_scale[2], mask[2];
    float seconds, size, speed_limit, centrifugal;
    float kind, is_waking, has_extras, had_extras;
} block;

// In the order of the channels of `supple_weights`, which go on with the depth.
enum { GRAVITY_SCALE = 4, MASK, CURVES };

static sup_curve curve_of(const sup_live_jiggle *jiggle, int channel) {
    static const size_t offsets[CURVES] = {
        offsetof(sup_jiggle_def, frequency),     offsetof(sup_jiggle_def, damping_ratio),
        offsetof(sup_jiggle_def, keep_length),   offsetof(sup_jiggle_def, max_offset),
        offsetof(sup_jiggle_def, gravity_scale), offsetof(sup_jiggle_def, mask)};
    sup_curve curve = sup_driven_curve(&jiggle->params, offsets[channel]);
    curve.from = curve.weights ? curve.from : curve.to;
    return curve;
}

sup_status sup_jiggle_gpu_make(sup_live_jiggle *jiggle, const sup_texture_layout_info *layout,
                               uint32_t max_steps, sup_error *error) {
    sup_pool *pool = &jiggle->pool;
    sup_jiggle_gpu made = {.texel_count = (size_t)layout->width * layout->height,
                           .room = min_u(max_steps, MOST_STEPS_WAITING) + 1, // and a restart
                           .has_new_weights = true};
    made.texels = sup_pool_copy(pool, layout->texels, jiggle->count, sizeof *made.texels);
    made.passes = SUP_TAKE(pool, sup_jiggle_pass, made.room + 1);
    made.blocks = SUP_TAKE(pool, block, made.room + 1);
    made.places = sup_pool_take(pool, made.texel_count,
                                (jiggle->skin ? made.room + 1 : 1) * sizeof(sup_vec3));
    made.weights = sup_pool_take(pool, made.texel_count, WEIGHT_LAYERS * sizeof(float[4]));
    jiggle->gpu = pool->failed ? NULL : sup_pool_copy(pool, &made, 1, sizeof made);
    pool->failed = false; // it may be tried again
    return jiggle->gpu ? SUP_OK : SUP_FAIL_MEMORY(error);
}

// Fills the pass after those that wait. `places` may be null.
static sup_jiggle_pass *fill_pass(const sup_live_jiggle *jiggle, const block *uniforms,
                                  const sup_vec3 *places) {
    const sup_jiggle_gpu *gpu = jiggle->gpu;
    sup_jiggle_pass *pass = &gpu->passes[gpu->count];
    gpu->blocks[gpu->count] = *uniforms;
    *pass = (sup_jiggle_pass){.uniforms = (const float *)&gpu->blocks[gpu->count]};
    if (!places)
        return pass;
    sup_vec3 *texture = gpu->places + gpu->count * gpu->texel_count;
    for (uint32_t v = jiggle->count; v-- > 0;) // a shared texel holds its first vertex
        texture[gpu->texels[v]] = places[v];
    pass->places = &texture->x;
    return pass;
}

void sup_jiggle_gpu_restart(sup_live_jiggle *jiggle) {
    jiggle->gpu->count = 0;
    fill_pass(jiggle, &(block){.kind = RESTART},
              jiggle->skin ? sup_jiggle_posed(jiggle) : jiggle->rest);
    jiggle->gpu->count = 1;
}

static void put_axes(vector *columns, const sup_vec3 *axes) {
    for (int i = 0; i < 3; i++)
        columns[i].xyz = axes[i];
}

static void put_affine(vector *columns, const sup_affine *map) {
    put_axes(columns, map->axes);
    columns[3].xyz = map->origin;
}

static block block_of(const sup_live_jiggle *jiggle, const sup_jiggle_job *job, pass_kind kind) {
    sup_curve gravity_scale = curve_of(jiggle, GRAVITY_SCALE);
    block b = {.gravity.xyz = job->gravity,
               .gravity_scale = {gravity_scale.from, gravity_scale.to},
               .seconds = job->step,
               .size = job->size,
               .kind = (float)kind};
    put_affine(b.to_arm, &job->arm);
    put_axes(b.turn_offsets, job->turn.offsets);
    put_axes(b.turn_rates, job->turn.rates);
    for (int i = 0; i < GRAVITY_SCALE; i++) {
        sup_curve curve = curve_of(jiggle, i);
        b.lows[i] = curve.from;
        b.highs[i] = curve.to;
    }
    return b;
}

bool sup_jiggle_gpu_step(sup_live_jiggle *jiggle, const sup_jiggle_job *job,
                         const sup_jiggle_motion *motion) {
    if (jiggle->gpu->count == jiggle->gpu->room)
        return false;
    const sup_sway *sway = &motion->sway;
    block b = block_of(jiggle, job, STEP);
    put_affine(b.to_velocity, &motion->velocity);
    put_affine(b.to_last_velocity, &motion->last_velocity);
    put_axes(b.last_axes, motion->last_axes);
    b.center.xyz = sway->center;
    b.spin.xyz = sway->spin;
    b.fling.xyz = sway->fling;
    b.drift_velocity.xyz = sway->drift_velocity;
    b.drift_spin.xyz = sway->drift_spin;
    b.centrifugal = sway->centrifugal;
    b.speed_limit = motion->speed_limit < INFINITY ? motion->speed_limit : -1;
    b.is_waking = motion->is_waking;
    b.has_extras = motion->has_extras;
    b.had_extras = motion->had_extras;
    fill_pass(jiggle, &b, job->posed);
    jiggle->gpu->count++;
    return true;
}

static void fill_weights(const sup_live_jiggle *jiggle) {
    const sup_jiggle_gpu *gpu = jiggle->gpu;
    for (int channel = 0; channel <= CURVES; channel++) {
        const float *weights =
            channel < CURVES ? curve_of(jiggle, channel).weights : jiggle->depths;
        float *first = gpu->weights + (size_t)(channel / 4) * gpu->texel_count * 4 + channel % 4;
        for (uint32_t v = jiggle->count; weights && v-- > 0;)
            first[(size_t)4 * gpu->texels[v]] = weights[v];
    }
}

sup_jiggle_passes sup_jiggle_gpu_take(sup_live_jiggle *jiggle, const sup_jiggle_world *world) {
    sup_jiggle_gpu *gpu = jiggle->gpu;
    sup_jiggle_job job = sup_jiggle_job_at_clock(jiggle, world);
    bool leads = job.step != 0 || job.posed || job.turn.is_on;
    block b = block_of(jiggle, &job, leads ? SHOW_CLOCK : SHOW_STEP);
    if (jiggle_shows_offsets(jiggle)) {
        b.mask[0] = curve_of(jiggle, MASK).from;
        b.mask[1] = curve_of(jiggle, MASK).to;
    }
    if (gpu->has_new_weights)
        fill_weights(jiggle);
    sup_jiggle_passes passes = {sizeof passes,
                                gpu->count,
                                gpu->passes,
                                fill_pass(jiggle, &b, job.posed),
                                gpu->has_new_weights ? gpu->weights : NULL,
                                sizeof b};
    gpu->count = 0;
    gpu->has_new_weights = false;
    return passes;
}
