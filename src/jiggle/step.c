// A jiggle's step, and what moves it as a whole: inertia's carry, teleports and changes of scale.
#include "jiggle/jiggle.h"

#include "core/tasks.h"
#include "jiggle/gpu.h"
#include <string.h>

// Of the largest coordinate: what welding allows, and the rounding of a skin on top.
#define SEAM_TOLERANCE 2e-5F

static const sup_jiggle_turn no_turn = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, false};

static sup_matrix last_holder(const sup_jiggle_state *state) {
    return matrix_of_axes(state->holder_axes, state->holder_origin);
}

static void set_matrices(sup_jiggle_state *state, const sup_matrix *mount,
                         const sup_matrix *holder) {
    matrix_store_axes(state->mount_axes, mount);
    matrix_store_axes(state->holder_axes, holder);
    state->mount_origin = mount->origin;
    state->holder_origin = holder->origin;
}

// A driven pendulum is chaotic, so a seam whose sides differ by a rounding would tear wide open.
// Those that the skin really parts, such as lips, go their own ways.
const sup_vec3 *sup_jiggle_posed(const sup_live_jiggle *jiggle) {
    const sup_vec3 *given = jiggle->skin ? sup_live_skin_now(jiggle->skin)->positions : NULL;
    if (!given || !jiggle->posed)
        return given;
    float largest = 0;
    for (uint32_t v = 0; v < jiggle->count; v++)
        largest = max_f(v3_largest(given[v]), largest);
    for (uint32_t v = 0; v < jiggle->count; v++) {
        sup_vec3 first = given[jiggle->welded[v]];
        bool is_shut = v3_largest(v3_sub(given[v], first)) <= SEAM_TOLERANCE * largest;
        jiggle->posed[v] = is_shut ? first : given[v];
    }
    return jiggle->posed;
}

void sup_jiggle_restart(sup_live_jiggle *jiggle) {
    sup_jiggle_state *state = jiggle->state;
    memset(jiggle->rows, 0, jiggle_rows(jiggle) * sizeof *jiggle->rows);
    memset(jiggle->extras, 0, jiggle_rows(jiggle) * sizeof *jiggle->extras);
    const sup_vec3 *posed = sup_jiggle_posed(jiggle);
    for (uint32_t v = 0; posed && v < jiggle->count; v++)
        lane_put_vec3(SUP_CELL_AT(jiggle->places, xyz, v), posed[v]);
    set_matrices(state, &jiggle->mount->matrix, &jiggle->holder->matrix);
    state->velocity = (sup_affine){0};
    state->holder_velocity = v3_all(0);
    state->turn = no_turn;
    state->had_extras = false;
    *jiggle->sleep = (sup_jiggle_sleep){0};
    sup_inertia_restart(&jiggle->inertia);
    if (jiggle->gpu)
        sup_jiggle_gpu_restart(jiggle);
}

// Motion about `steady` shrinks and mirrors with the mesh, but never grows.
static void transform_state(sup_jiggle_state *state, const sup_jump *jump, sup_vec3 steady,
                            float growth) {
    const sup_matrix *map = &jump->turn;
    sup_matrix mount = jump_matrix(jump, matrix_of_axes(state->mount_axes, state->mount_origin));
    sup_matrix holder = jump_matrix(jump, last_holder(state));
    set_matrices(state, &mount, &holder);
    if (!matrix_turns(map))
        return;
    float share = 1 / max_f(growth, 1);
    for (int i = 0; i < 3; i++) {
        state->turn.offsets[i] = matrix_direction(map, state->turn.offsets[i]);
        state->turn.rates[i] = v3_scale(matrix_direction(map, state->turn.rates[i]), share);
        state->velocity.axes[i] = v3_scale(matrix_direction(map, state->velocity.axes[i]), share);
    }
    state->turn.is_on = true;
    state->velocity.origin =
        v3_add_scaled(steady, matrix_direction(map, v3_sub(state->velocity.origin, steady)), share);
    state->holder_velocity =
        v3_add_scaled(steady, matrix_direction(map, v3_sub(state->holder_velocity, steady)), share);
}

void sup_jiggle_jump(sup_live_jiggle *jiggle, const sup_jump *jump) {
    transform_state(jiggle->state, jump, v3_all(0), 1);
}

static sup_center_motion center_motion(const sup_live_jiggle *jiggle) {
    sup_center_motion center = {last_holder(jiggle->state), sup_inertia_holder(&jiggle->inertia)};
    sup_vec3 point = jiggle->holder == jiggle->pivot_node ? jiggle->def.pivot : v3_all(0);
    center.before.origin = sup_matrix_point(&center.before, point);
    center.after.origin = sup_matrix_point(&center.after, point);
    return center;
}

// On a skin, the mount's own scale is no part of the holder's.
static void resize_mount(const sup_pose_node *mount, sup_jiggle_state *state) {
    sup_vec3 now = mount->local.scale, last = mount->last_scale;
    const float growths[3] = {now.x / last.x, now.y / last.y, now.z / last.z};
    for (int i = 0; i < 3; i++)
        state->mount_axes[i] = v3_scale(state->mount_axes[i], growths[i]);
}

static void carry(const sup_live_jiggle *jiggle, const sup_felt *felt, sup_jiggle_state *state) {
    if (felt->carries)
        transform_state(state, &felt->carry, v3_all(0), 1);
    sup_matrix holder = last_holder(state);
    sup_jump resize;
    if (sup_pose_resizing(jiggle->holder, &holder, &resize))
        transform_state(state, &resize, state->holder_velocity,
                        v3_largest(matrix_scales(&resize.turn)));
    if (jiggle->holder != jiggle->mount)
        resize_mount(jiggle->mount, state);
}

sup_jiggle_turn sup_jiggle_turn_at_clock(const sup_live_jiggle *jiggle, float lead) {
    sup_jiggle_state state = *jiggle->state;
    sup_felt felt = {0};
    if (lead > 0 && !sup_inertia_is_plain(&jiggle->def.inertia)) {
        sup_center_motion center = center_motion(jiggle);
        felt = sup_inertia_peek(&jiggle->inertia, &center, lead);
    }
    carry(jiggle, &felt, &state);
    return state.turn;
}

sup_jiggle_job sup_jiggle_job_of(const sup_live_jiggle *jiggle, sup_vec3 gravity, float seconds) {
    const sup_matrix *mount = &jiggle->mount->matrix;
    bool is_mapped =
        JIGGLE_CURVE(jiggle, frequency).weights || JIGGLE_CURVE(jiggle, damping_ratio).weights;
    sup_curve max_offset = JIGGLE_CURVE(jiggle, max_offset);
    return (sup_jiggle_job){
        0,
        jiggle->count,
        jiggle->rows,
        jiggle->places,
        sup_jiggle_posed(jiggle),
        affine_of(mount, jiggle_pivot(jiggle)),
        jiggle->state->turn,
        jiggle->oscillator,
        is_mapped ? jiggle->oscillators : NULL,
        JIGGLE_CURVE(jiggle, keep_length),
        max_offset,
        JIGGLE_CURVE(jiggle, gravity_scale),
        max_offset.weights || max_offset.to > 0 ? v3_largest(matrix_scales(mount)) : 0,
        gravity,
        seconds};
}

// Takes the state's matrices on to the nodes.
static sup_jiggle_motion follow_nodes(sup_live_jiggle *jiggle, const sup_felt *felt, float step) {
    sup_jiggle_state *state = jiggle->state;
    const sup_inertia *def = &jiggle->def.inertia;
    sup_affine moved = affine_of(&jiggle->mount->matrix, state->mount_origin);
    sup_jiggle_motion motion = {.last_velocity = state->velocity,
                                .extras = jiggle->extras,
                                .has_extras = jiggle->skin || def->local_depth > 0,
                                .had_extras = state->had_extras,
                                .is_waking = state->phase == SUP_JIGGLE_WAKING,
                                .depths = jiggle->depths,
                                .sway = sup_inertia_sway(def, felt, jiggle_pivot(jiggle), step),
                                .speed_limit = def->particle_speed_limit};
    for (int i = 0; i < 3; i++) {
        motion.last_axes[i] = state->mount_axes[i];
        motion.velocity.axes[i] = v3_scale(v3_sub(moved.axes[i], state->mount_axes[i]), 1 / step);
    }
    motion.velocity.origin = v3_scale(moved.origin, 1 / step);
    state->velocity = motion.velocity;
    state->had_extras = motion.has_extras;
    state->holder_velocity =
        v3_scale(dv3_relative(jiggle->holder->matrix.origin, state->holder_origin), 1 / step);
    set_matrices(state, &jiggle->mount->matrix, &jiggle->holder->matrix);
    return motion;
}

typedef struct stepping {
    const sup_jiggle_kernels *kernels;
    const sup_jiggle_job *job;
    const sup_jiggle_motion *motion;
    sup_cut cut;
    bool fails[SUP_MOST_PIECES];
} stepping;

static void step_pieces(uint32_t begin, uint32_t end, void *user) {
    stepping *s = user;
    sup_jiggle_job job = *s->job;
    job.first = piece_start(s->cut, begin);
    job.count = piece_start(s->cut, end);
    s->fails[begin] = !s->kernels->step(&job, s->motion);
}

static bool step_vertices(const sup_live_jiggle *jiggle, const sup_jiggle_job *job,
                          const sup_jiggle_motion *motion, const sup_scheduler *scheduler) {
    scheduler = scheduler_for(scheduler, jiggle_work(jiggle));
    if (!scheduler)
        return jiggle->kernels->step(job, motion);
    stepping s = {jiggle->kernels, job, motion, .cut = cut_of(job->count, SUP_JIGGLE_PIECE)};
    sup_run_tasks(scheduler, step_pieces, &s, s.cut.pieces);
    return !memchr(s.fails, true, s.cut.pieces);
}

// Returns false if it must start again.
static bool run(sup_live_jiggle *jiggle, const sup_jiggle_world *world) {
    sup_felt felt = {0};
    if (sup_inertia_is_plain(&jiggle->def.inertia)) {
        sup_inertia_rest(&jiggle->inertia);
    } else {
        sup_center_motion center = center_motion(jiggle);
        felt = sup_inertia_step(&jiggle->inertia, &center, world->step, world->ends_update);
    }
    if (felt.resets)
        return false;
    carry(jiggle, &felt, jiggle->state);
    sup_jiggle_job job = sup_jiggle_job_of(jiggle, world->gravity, world->step);
    sup_jiggle_motion motion = follow_nodes(jiggle, &felt, world->step);
    jiggle->state->turn = no_turn;
    return jiggle->gpu ? sup_jiggle_gpu_step(jiggle, &job, &motion)
                       : step_vertices(jiggle, &job, &motion, world->scheduler);
}

void sup_jiggle_step(sup_live_jiggle *jiggle, const sup_jiggle_world *world) {
    sup_jiggle_state *state = jiggle->state;
    sup_driven_update(&jiggle->params, world->time);
    if (jiggle_is_stopped(jiggle)) {
        state->phase = SUP_JIGGLE_SUSPENDED;
        return;
    }
    sup_jiggle_tune(jiggle, world->step);
    if (sup_jiggle_sleeps(jiggle, world->gravity))
        return;
    bool runs = state->phase == SUP_JIGGLE_RUNS || state->phase == SUP_JIGGLE_WAKING;
    if (!runs || !run(jiggle, world))
        sup_jiggle_restart(jiggle);
    if (state->phase == SUP_JIGGLE_SUSPENDED) {
        sup_inertia_rest(&jiggle->inertia);
        state->phase = SUP_JIGGLE_WAKING;
    } else if (state->phase != SUP_JIGGLE_WAITS_AN_UPDATE || world->ends_update) {
        state->phase = SUP_JIGGLE_RUNS;
    }
}
