// What a jiggle shows at the clock's time.
#include "jiggle/jiggle.h"

#include "core/tasks.h"

typedef struct reading {
    const sup_jiggle_kernels *kernels;
    const sup_jiggle_job *job;
    sup_jiggle_showing showing;
    sup_cut cut;
} reading;

static sup_jiggle_showing showing_of(const sup_live_jiggle *jiggle, const sup_affine *base,
                                     sup_buffer out, uint32_t first) {
    sup_jiggle_showing showing = {JIGGLE_CURVE(jiggle, mask), base, out, first};
    if (jiggle->gpu || !jiggle_shows_offsets(jiggle))
        showing.mask = (sup_curve){0};
    return showing;
}

static void show_pieces(uint32_t begin, uint32_t end, void *user) {
    const reading *r = user;
    sup_jiggle_job job = *r->job;
    job.first = piece_start(r->cut, begin);
    job.count = piece_start(r->cut, end);
    r->kernels->show(&job, &r->showing);
}

static void show(const sup_live_jiggle *jiggle, const sup_jiggle_job *job, const sup_affine *base,
                 sup_buffer out, const sup_scheduler *scheduler) {
    reading r = {jiggle->kernels, job, showing_of(jiggle, base, out, 0),
                 cut_of(job->count, SUP_JIGGLE_PIECE)};
    sup_run_tasks(scheduler_for(scheduler, jiggle_work(jiggle)), show_pieces, &r, r.cut.pieces);
}

sup_jiggle_job sup_jiggle_job_at_clock(sup_live_jiggle *jiggle, const sup_jiggle_world *world) {
    sup_jiggle_tune(jiggle, world->step);
    sup_jiggle_job job = sup_jiggle_job_of(jiggle, world->gravity, world->lead);
    if (jiggle_shows_offsets(jiggle))
        job.turn = sup_jiggle_turn_at_clock(jiggle, world->lead);
    else // jumps below a flat scale can overflow it, which a mask of 0 would not hide
        job.turn = (sup_jiggle_turn){0};
    return job;
}

void sup_jiggle_show(sup_live_jiggle *jiggle, const sup_jiggle_world *world,
                     const sup_dvec3 *origin, sup_buffer positions, sup_buffer normals) {
    const sup_matrix *mount = &jiggle->mount->matrix;
    sup_jiggle_job job = sup_jiggle_job_at_clock(jiggle, world);
    sup_affine base = affine_of(mount, origin ? *origin : mount->origin);
    if (positions.data)
        show(jiggle, &job, origin ? &base : NULL, positions, world->scheduler);
    if (!normals.data)
        return;
    base.origin = v3_all(0);
    show(jiggle, &job, &base, (sup_buffer){&jiggle->normals.points->x, 0}, world->scheduler);
    sup_normals_write(&jiggle->normals, mount, normals, world->scheduler);
}

sup_jiggle_stats sup_jiggle_measure(sup_live_jiggle *jiggle, const sup_jiggle_world *world) {
    enum { BATCH = 16 * SUP_LANES };
    sup_jiggle_stats stats = {sizeof stats, jiggle->count, .pivot = jiggle_pivot(jiggle)};
    sup_jiggle_job job = sup_jiggle_job_at_clock(jiggle, world);
    sup_vec3 offsets[BATCH];
    double sum = 0;
    for (uint32_t first = 0; first < jiggle->count; first += BATCH) {
        job.count = min_u(first + BATCH, jiggle->count);
        job.first = first;
        sup_jiggle_showing showing = showing_of(jiggle, NULL, (sup_buffer){&offsets->x, 0}, first);
        jiggle->kernels->show(&job, &showing);
        for (uint32_t i = 0; i < job.count - first; i++) {
            stats.largest_offset = max_f(v3_length(offsets[i]), stats.largest_offset);
            sum += v3_length(offsets[i]);
        }
    }
    stats.mean_offset = (float)(sum / jiggle->count);
    return stats;
}
