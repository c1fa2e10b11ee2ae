#include "soft/shares.h"

#include "core/tasks.h"
#include <string.h>

typedef struct wave_job {
    const sup_live_body *body;
    const sup_wave *wave;
    sup_share_work *work;
    const void *job;
} wave_job;

static void do_shares(uint32_t begin, uint32_t end, void *user) {
    const wave_job *w = user;
    for (uint32_t share = begin; share < end; share++)
        w->work(w->body, w->job, w->wave->shares[share], share);
}

static void run_wave(const sup_live_body *body, const sup_wave *wave, sup_share_work *work,
                     const void *job) {
    sup_run_tasks(body->step.scheduler, do_shares, &(wave_job){body, wave, work, job}, wave->count);
}

void sup_share_waves(const sup_live_body *body, const sup_waves *waves, uint32_t count,
                     sup_share_work *work, const void *job) {
    if (waves->count == 0 && count > 0)
        work(body, job, (sup_span){0, count}, 0);
    for (uint32_t w = 0; w < waves->count; w++)
        run_wave(body, &waves->each[w], work, job);
}

void sup_share_vertices(const sup_live_body *body, sup_share_work *work, const void *job) {
    uint32_t groups = body->asset->padded_count / SUP_LANES;
    if (vertex_shares(body) == 1) {
        work(body, job, (sup_span){0, groups * SUP_LANES}, 0);
        return;
    }
    sup_wave wave = {.count = SUP_MOST_SHARES};
    for (uint32_t i = 0; i < wave.count; i++)
        wave.shares[i] = (sup_span){groups * i / wave.count * SUP_LANES,
                                    groups * (i + 1) / wave.count * SUP_LANES};
    run_wave(body, &wave, work, job);
}

typedef struct owed_job {
    sup_share_work *work; // or null
    const void *job;
} owed_job;

static void pay_and_work(const sup_live_body *body, const void *user, sup_span span,
                         uint32_t share) {
    enum { PIECE = 192 }; // vertices
    const owed_job *owed = user;
    for (uint32_t first = span.begin; first < span.end; first += PIECE) {
        sup_span piece = {first, min_u(first + PIECE, span.end)};
        sup_motion motion = motion_of(body, piece);
        if (body->step.owes_velocity)
            body->kernels->finish_substep(&motion);
        if (owed->work)
            owed->work(body, owed->job, piece, share);
    }
}

void sup_share_velocities(sup_live_body *body, sup_share_work *work, const void *job) {
    if (work || body->step.owes_velocity)
        sup_share_vertices(body, pay_and_work, &(owed_job){work, job});
    body->step.owes_velocity = false;
}

static void pass_over_bundles(const sup_live_body *body, const void *pass, sup_span span,
                              uint32_t share) {
    sup_strand_job job = body->step.strands;
    job.scratch +=
        has_threads(body->step.scheduler) ? (size_t)share * job.asset->longest_bundle : 0;
    for (uint32_t b = span.begin; b < span.end; b++) {
        const sup_bundle *bundle = &job.asset->bundles[b];
        const sup_kernels *fitting = body->kernels;
        while (fitting->narrower && bundle->strand_count <= fitting->narrower->lanes)
            fitting = fitting->narrower;
        fitting->strands[*(const sup_strand_pass *)pass](&job, bundle);
    }
}

void sup_share_strands(const sup_live_body *body, sup_strand_pass pass) {
    sup_share_waves(body, &body->asset->strand_waves, body->asset->bundle_count, pass_over_bundles,
                    &pass);
}

typedef struct look_job {
    float lead;
    sup_float4 *sums;
} look_job;

static void look_ahead_of(const sup_live_body *body, const void *user, sup_span span,
                          uint32_t share) {
    (void)share;
    const look_job *job = user;
    sup_motion motion = motion_of(body, span);
    body->kernels->look_ahead(&motion, job->lead, body->points + span.begin);
    if (job->sums)
        memset(job->sums + span.begin, 0, motion.count * sizeof *job->sums);
}

void sup_share_look_ahead(sup_live_body *body, float lead, sup_float4 *sums) {
    sup_share_velocities(body, look_ahead_of, &(look_job){lead, sums});
}

typedef struct normals_job {
    const sup_batches *triangles;
    const sup_float4 *points;
    sup_float4 *normals;
} normals_job;

static void add_normals_of(const sup_live_body *body, const void *user, sup_span span,
                           uint32_t share) {
    (void)share;
    const normals_job *job = user;
    body->kernels->add_normals(job->triangles, span, job->points, job->normals);
}

void sup_share_normals(const sup_live_body *body, const sup_float4 *points, sup_float4 *normals) {
    const sup_batches *kinds[] = {&body->asset->open_triangles, &body->asset->closed_triangles};
    for (int i = 0; i < 2; i++)
        sup_share_waves(body, &kinds[i]->waves, kinds[i]->count, add_normals_of,
                        &(normals_job){kinds[i], points, normals});
}
