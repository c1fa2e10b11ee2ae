#include "io/bake/bake.h"

#include "io/bake/bends.h"
#include "io/bake/emitter_take.h"
#include "io/bake/loop.h"
#include <math.h>
#include <time.h>

#define STEP_SLACK 1e-4  // of a step: a frame this little before one shows that step
#define FRAME_SLACK 1e-7 // of a frame: less is the rounding of a sum

typedef struct run {
    io_scene *scene;
    const io_bake_options *options;
    io_recording *awaits_outset; // of a bake that starts later, until the scene's time 0
    uint64_t hash;
    uint64_t steps, step_total;
    double seconds; // spent stepping
} run;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static bool move_clock(run *r, double time, sup_error *error) {
    sup_world *world = r->scene->world;
    double dt = time - sup_world_time(world), start = now();
    sup_status status = dt > 0 ? sup_world_step(world, dt, error) : SUP_OK;
    r->seconds += now() - start;
    return status == SUP_OK;
}

// How many steps have run by `time` in the scene.
static uint64_t steps_by(const io_scene *scene, double time) {
    return (uint64_t)(scene->preroll_steps + floor(time * scene->step_rate + STEP_SLACK));
}

// The scene's time, `time` after frame 0. Where a bake from 0 has a frame, it has that one's bits.
static double scene_time(const io_scene *scene, double time) {
    double sum = scene->start + time, frame = round(sum * scene->fps);
    bool is_on_frame = scene->start > 0 && fabs(sum * scene->fps - frame) < FRAME_SLACK;
    return is_on_frame ? frame / scene->fps : sum;
}

// One step a call, so that each is hashed and the frame rate changes none of them.
static bool run_to(run *r, double time, sup_error *error) {
    const io_scene *scene = r->scene;
    for (uint64_t due = steps_by(scene, time); r->steps < due;) {
        if (!move_clock(r, (double)++r->steps / scene->step_rate, error))
            return false;
        r->hash = sup_world_mix_hash(scene->world, r->hash);
        if (r->options->progress)
            r->options->progress((double)r->steps / (double)r->step_total, r->options->user);
    }
    return move_clock(r, scene->preroll_steps / scene->step_rate + time, error);
}

// To `time` after frame 0.
static bool advance(run *r, double time, sup_error *error) {
    time = scene_time(r->scene, time);
    if (r->awaits_outset && time >= 0) {
        if (!run_to(r, 0, error) || !io_record_outset(r->scene, r->awaits_outset, error))
            return false;
        r->awaits_outset = NULL;
    }
    return run_to(r, time, error);
}

static double frame_time(const io_scene *scene, uint32_t frame) {
    return frame + 1 < scene->frame_count ? frame / scene->fps : scene->duration;
}

// Each frame is one `duration` before one of the bake's last.
static bool play_lead_in(run *r, io_recorder *recorder, sup_error *error) {
    const io_scene *scene = r->scene;
    uint32_t count = recorder->scene->frame_count;
    for (uint32_t frame = 0; frame < count; frame++) {
        double time = frame_time(scene, scene->frame_count - count + frame) - scene->duration;
        if (!advance(r, time, error) || !io_record_frame(recorder, frame, time, error))
            return false;
    }
    return true;
}

// `recorder` may be null.
static bool play(run *r, io_recorder *recorder, const io_log *log, sup_error *error) {
    io_scene *scene = r->scene;
    double lead_in_particles = recorder ? recorder->budget.particles : 0;
    for (uint32_t frame = 0; frame < scene->frame_count; frame++) {
        double time = frame_time(scene, frame);
        uint64_t steps = r->steps;
        if (!advance(r, time, error) ||
            (recorder && !io_record_frame(recorder, frame, time, error)))
            return false;
        if (recorder && r->options->check_particles &&
            !r->options->check_particles((uint64_t)(recorder->budget.particles - lead_in_particles),
                                         error))
            return false;
        if (r->steps > steps)
            io_scene_check_bodies(scene, log);
        if (frame == 0)
            r->seconds = 0;
    }
    return true;
}

static bool play_loop(run *r, io_recorder *recorder, const io_log *log, sup_error *error) {
    io_scene shorter = *r->scene;
    shorter.frame_count = io_lead_in_frames(r->scene);
    io_recording frames = {.spill = recorder->recording->spill,
                           .lacks_normals = r->options->skips_normals};
    io_recorder lead_in;
    bool ok = io_recorder_begin(&lead_in, &shorter, recorder->object, &frames, error) &&
              play_lead_in(r, &lead_in, error) &&
              io_budget_add_particles(&recorder->budget, lead_in.budget.particles, error) &&
              play(r, recorder, log, error);
    if (ok)
        io_close_loop(recorder, &lead_in, log);
    io_recorder_free(&lead_in);
    io_arena_free(&frames.arena);
    recorder->recording->loops = true;
    return ok;
}

static bool record(run *r, io_recording *recording, const io_log *log, sup_error *error) {
    io_recorder recorder;
    recording->spill = io_spill_create(r->options->output);
    recording->lacks_normals = r->options->skips_normals;
    r->awaits_outset = r->scene->start > 0 ? recording : NULL;
    bool ok = io_recorder_begin(&recorder, r->scene, r->options->object, recording, error) &&
              (io_lead_in_frames(r->scene) ? play_loop : play)(r, &recorder, log, error) &&
              io_recorder_finish(&recorder, error);
    io_recorder_free(&recorder);
    if (ok)
        io_warn_of_idle_bendings(recording, log);
    return ok;
}

bool io_bake_run(io_scene *scene, const io_bake_options *options, io_bake *bake, const io_log *log,
                 sup_error *error) {
    *bake = (io_bake){0};
    run r = {.scene = scene,
             .options = options,
             .hash = sup_world_mix_hash(scene->world, 0),
             .step_total = steps_by(scene, scene_time(scene, scene->duration))};
    if (!io_check_work(scene, r.step_total, error) ||
        !(options->records ? record(&r, &bake->recording, log, error) : play(&r, NULL, log, error)))
        return false;
    io_scene_check_chains(scene, log);
    io_warn_of_dropped_births(scene, log);
    bake->hash = r.hash;
    bake->ms_per_frame = scene->frame_count > 1 ? 1000 * r.seconds / (scene->frame_count - 1) : 0;
    return true;
}

void io_bake_free(io_bake *bake) {
    io_arena_free(&bake->recording.arena);
    io_spill_destroy(bake->recording.spill);
}
