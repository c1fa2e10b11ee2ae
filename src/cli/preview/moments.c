#include "cli/preview/moments.h"

#include "cli/preview/cloud.h"
#include "cli/preview/scraps.h"
#include "io/model/posing.h"
#include <stdlib.h>

#define TOP_RATE 36.0       // pictures a second
#define SHORTEST_SHOW 0.012 // s; browsers hold a picture of 10 ms or less for 100 ms
#define MOTION_SHARE 0.7    // of a sheet's spacing; the rest goes by time
#define PROBES 256          // vertices of a body whose motion is measured
#define IMPACT_LOSS 0.1     // of the top speed, lost within one frame

cli_moments cli_moments_for_animation(const io_recording *recording, const io_log *log) {
    uint32_t last = recording->frame_count - 1;
    double stride = ceil(recording->fps / TOP_RATE);
    if (last > stride * CLI_MAX_ANIMATION_FRAMES) {
        stride = ceil((double)last / CLI_MAX_ANIMATION_FRAMES);
        io_say(log, IO_NOTE, "the preview shows %.3g frames a second, to stay within %d frames",
               recording->fps / stride, CLI_MAX_ANIMATION_FRAMES);
    }
    cli_moments moments = {IO_ALLOCATE(uint32_t, CLI_MAX_ANIMATION_FRAMES), 1};
    while (moments.count * stride < last) {
        uint32_t frame = (uint32_t)(moments.count * stride);
        if (recording->times[last] - recording->times[frame] < SHORTEST_SHOW)
            break;
        moments.frames[moments.count++] = frame;
    }
    return moments;
}

// How far a body's vertices go, on average, to reach `frame`. Scraps out of view do not count.
static double motion_into(const io_recorded_body *body, uint32_t frame, const cli_reach *reach,
                          const sup_matrix *matrices) {
    size_t count = body->mesh->vertex_count, probes = count < PROBES ? count : PROBES;
    double motion = 0;
    for (size_t i = 0; i < probes; i++) {
        uint32_t vertex = (uint32_t)(i * count / probes);
        pv_vec now = pv_from_vec3(io_recorded_point(body, frame, vertex));
        pv_vec step = now - pv_from_vec3(io_recorded_point(body, frame - 1, vertex));
        if (pv_is_drawable(step) && cli_is_within(reach, matrices, now))
            motion += pv_length(step) / (double)probes;
    }
    return motion;
}

// That motion summed over the bodies, up to each frame. Release with free().
static double *measure_travel(const io_recording *recording) {
    size_t nodes = recording->stage->node_count;
    double *travelled = IO_ALLOCATE(double, recording->frame_count);
    cli_reach *reaches = cli_find_reaches(recording);
    sup_matrix *matrices = IO_ALLOCATE(sup_matrix, nodes);
    for (uint32_t frame = 1; recording->body_count > 0 && frame < recording->frame_count; frame++) {
        io_pass_frame(recording);
        io_model_world_matrices(recording->stage, recording->transforms + frame * nodes, matrices);
        travelled[frame] = travelled[frame - 1];
        for (uint32_t b = 0; b < recording->body_count; b++)
            travelled[frame] += motion_into(&recording->bodies[b], frame, &reaches[b], matrices);
    }
    free(reaches);
    free(matrices);
    return travelled;
}

// Adds how far its particles go, by how much they show and as a mean over its fullest frame.
static void add_particle_travel(const io_recording *recording, const io_recorded_emitter *emitter,
                                double *travelled) {
    double *sums = IO_ALLOCATE(double, recording->frame_count), fullest = 0;
    for (uint32_t k = 1; k < recording->frame_count; k++) {
        io_pass_frame(recording);
        const io_particle_frame *frame = &emitter->frames[k];
        double shown = 0, moved = 0;
        for (uint32_t i = 0; i < frame->count; i++) {
            const sup_particle *p = &frame->particles[i];
            // One that stands still changes too, by about its size in its life.
            double speed = pv_length(pv_from_vec3(p->velocity)) + p->size / fmax(p->life, 1e-3);
            double weight = cli_particle_weight(emitter, p);
            shown += weight;
            moved += weight * speed;
        }
        sums[k] = sums[k - 1] + moved * (recording->times[k] - recording->times[k - 1]);
        fullest = fmax(fullest, shown);
    }
    for (uint32_t k = 1; fullest > 0 && k < recording->frame_count; k++)
        travelled[k] += sums[k] / fullest;
    free(sums);
}

static double speed_into(const double *travelled, uint32_t frame) {
    return travelled[frame] - travelled[frame - 1];
}

// Where the hardest impact has slowed the bodies most, which is when they are most squashed; 0 if
// there is none. The last frame is left out, since it may come early.
static uint32_t find_squash(const double *travelled, uint32_t last) {
    double top_speed = 0, most_lost = 0;
    uint32_t squash = 0;
    for (uint32_t frame = 2; frame < last; frame++) {
        double before = speed_into(travelled, frame - 1),
               lost = before - speed_into(travelled, frame);
        top_speed = fmax(top_speed, before);
        if (lost > most_lost) {
            most_lost = lost;
            squash = frame;
        }
    }
    if (most_lost <= IMPACT_LOSS * top_speed)
        return 0;
    while (squash + 1 < last && speed_into(travelled, squash + 1) < speed_into(travelled, squash))
        squash++;
    return squash;
}

// Moves the nearest moment to `frame`, but never the first or the last.
static void include_frame(cli_moments moments, uint32_t frame) {
    uint32_t i = 1;
    while (i + 2 < moments.count && moments.frames[i] + moments.frames[i + 1] < 2 * frame)
        i++;
    moments.frames[i] = frame;
}

cli_moments cli_moments_for_sheet(const io_recording *recording, uint32_t wanted) {
    uint32_t last = recording->frame_count - 1;
    cli_moments moments = {IO_ALLOCATE(uint32_t, wanted), wanted <= last ? wanted : last + 1};
    double *travelled = measure_travel(recording);
    uint32_t squash = find_squash(travelled, last);
    for (uint32_t e = 0; e < recording->emitter_count; e++)
        add_particle_travel(recording, &recording->emitters[e], travelled);
    for (uint32_t i = 1; i < moments.count; i++) {
        uint32_t frame = moments.frames[i - 1] + 1, latest = last - (moments.count - 1 - i);
        for (; frame < latest; frame++) {
            double by_time = (double)frame / last;
            double by_motion = travelled[last] > 0 ? travelled[frame] / travelled[last] : by_time;
            double progress = by_time + MOTION_SHARE * (by_motion - by_time);
            if (progress >= (double)i / (moments.count - 1) - 1e-9)
                break;
        }
        moments.frames[i] = frame;
    }
    moments.frames[moments.count - 1] = last;
    // The bodies hardly move then, so spacing by motion alone would pass over it.
    if (squash > 0 && moments.count > 2)
        include_frame(moments, squash);
    free(travelled);
    return moments;
}
