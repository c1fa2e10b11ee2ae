#include "cli/preview/shoot.h"

#include "cli/preview/framing.h"
#include "cli/preview/marks.h"
#include "cli/preview/particle_meshes.h"
#include "cli/preview/particle_patches.h"
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <supple/threads.h>

#define LINE_RADIUS 0.007F // of the focus, but a pixel at least

typedef struct job {
    const cli_shoot *shoot;
    const cli_preview_options *options;
    pthread_t caller;
    cli_cast cast;
    cli_framing framing;
    uint32_t most_workers;
    atomic_uint workers, next, done;
    atomic_bool failed;
} job;

static uint32_t scaled_side(uint32_t side, uint32_t times, uint32_t over) {
    double scaled = round((double)side * times / over);
    return (uint32_t)fmin(fmax(scaled, CLI_MIN_PREVIEW_SIDE), CLI_MAX_PREVIEW_SIDE);
}

bool cli_choose_size(const cli_preview_options *options, cli_size usual, cli_size *size,
                     sup_error *error) {
    const uint32_t sides[2] = {options->width, options->height};
    for (int i = 0; i < 2; i++)
        if (sides[i] && (sides[i] < CLI_MIN_PREVIEW_SIDE || sides[i] > CLI_MAX_PREVIEW_SIDE))
            return IO_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                           "a preview's %s must be from %d to %d pixels, not %u",
                           i ? "height" : "width", CLI_MIN_PREVIEW_SIDE, CLI_MAX_PREVIEW_SIDE,
                           sides[i]);
    *size = sides[0] || sides[1] ? (cli_size){sides[0], sides[1]} : usual;
    if (!size->width)
        size->width = scaled_side(size->height, usual.width, usual.height);
    if (!size->height)
        size->height = scaled_side(size->width, usual.height, usual.width);
    return true;
}

static bool check_load(uint64_t triangles, const char *whose, uint64_t particles,
                       sup_error *error) {
    if (particles > CLI_MAX_DRAWN_PARTICLES)
        return IO_FAIL(
            error, SUP_ERROR_LIMIT,
            "there are %.0f particles at once, and a preview draws %u at most; emit fewer",
            (double)particles, CLI_MAX_DRAWN_PARTICLES);
    return triangles <= CLI_MAX_CLONE_TRIANGLES ||
           IO_FAIL(error, SUP_ERROR_LIMIT,
                   "the %s have %.0f triangles in all, and a preview draws %u at most; use a "
                   "simpler mesh, or write a .glb",
                   whose, (double)triangles, CLI_MAX_CLONE_TRIANGLES);
}

bool cli_check_preview_size(io_frame_size size, uint32_t frame_count, sup_error *error) {
    (void)frame_count;
    return check_load(size.clone_triangles, "clones", size.particles, error);
}

// Each thread holds one frame of every mesh and particle, which can be far more than the recording
// holds. Fails if even one cannot.
static bool count_affordable_workers(const cli_cast *cast, uint32_t *workers, sup_error *error) {
    uint64_t triangles = 0, particles = 0;
    for (uint32_t t = 0; t < cast->troupes.count; t++) {
        const cli_troupe *troupe = &cast->troupes.items[t];
        particles += troupe->peak;
        if (!troupe->sprite)
            triangles += (uint64_t)troupe->peak * troupe->look->mesh->triangle_count;
    }
    if (!check_load(triangles, "particles' meshes", particles, error))
        return false;
    triangles += 1 + particles * (CLI_MAX_CLONE_TRIANGLES / CLI_MAX_DRAWN_PARTICLES);
    for (const cli_actor *a = cast->actors; a < cast->actors + cast->actor_count; a++)
        if (a->source)
            triangles +=
                a->source->triangle_count + (uint64_t)a->source->line_count * PV_ROD_TRIANGLES;
    *workers =
        triangles < CLI_MAX_CLONE_TRIANGLES ? (uint32_t)(CLI_MAX_CLONE_TRIANGLES / triangles) : 1;
    return true;
}

static pv_scene scene_at(const job *j, cli_pose *pose, uint32_t moment) {
    pv_scene scene = {
        .camera = j->framing.camera, .focus = j->framing.focus, .backdrop = j->framing.backdrop};
    pv_vec travel = j->framing.travel[moment];
    scene.camera.position += travel;
    scene.camera.target += travel;
    scene.focus.center += travel;
    cli_pose_seek(pose, j->shoot->moments.frames[moment]);
    float pixel = 2 * tanf(scene.camera.fov * PV_DEGREE / 2) / (float)j->shoot->size.height *
                  pv_length(scene.focus.center - scene.camera.position);
    cli_pose_scene(pose, pv_max(LINE_RADIUS * scene.focus.radius, pixel), &scene);
    if (j->shoot->is_cutout)
        scene.plane_count = 0;
    return scene;
}

static bool draw(const job *j, uint32_t moment, pv_scene scene, const pv_image *image,
                 pv_scratch *scratch) {
    uint32_t frame = j->shoot->moments.frames[moment];
    io_arena arena = {0};
    cli_add_particle_meshes(&j->cast.troupes, frame, &scene, &arena);
    bool drawn = cli_add_particle_patches(&j->cast.troupes, frame, image->height, &scene, &arena) &&
                 pv_render(&scene, image, scratch) &&
                 j->shoot->take(moment, &scene, image, j->shoot->user);
    io_arena_free(&arena);
    return drawn;
}

// Takes moments until none is left, whatever its range, so that a thread sets up only once.
static void work(uint32_t begin, uint32_t end, void *user) {
    (void)begin;
    (void)end;
    job *j = user;
    const cli_shoot *shoot = j->shoot;
    if (j->next >= shoot->moments.count || j->workers++ >= j->most_workers)
        return;
    bool tells_progress = j->options->progress && pthread_equal(pthread_self(), j->caller);
    size_t stride = 4 * (size_t)shoot->size.width;
    pv_image image = {io_allocate(shoot->size.height, stride), shoot->size.width,
                      shoot->size.height, stride};
    pv_scratch scratch = {0};
    cli_pose pose;
    cli_pose_init(&pose, &j->cast);
    cli_marks marks;
    cli_marks_init(&marks, &j->cast, j->options->shows);
    for (uint32_t i = j->next++; i < shoot->moments.count && !j->failed; i = j->next++) {
        pv_scene scene = scene_at(j, &pose, i);
        cli_marks_add(&marks, &pose, &scene);
        if (!draw(j, i, scene, &image, &scratch))
            j->failed = true;
        uint32_t done = ++j->done;
        if (tells_progress && done < shoot->moments.count)
            j->options->progress((double)done / shoot->moments.count, j->options->user);
    }
    cli_marks_free(&marks);
    cli_pose_free(&pose);
    pv_scratch_free(&scratch);
    free(image.rgba);
}

static bool run_workers(job *j, sup_error *error) {
    const cli_shoot *shoot = j->shoot;
    if (!count_affordable_workers(&j->cast, &j->most_workers, error))
        return false;
    float aspect = (float)shoot->size.width / (float)shoot->size.height;
    j->framing = cli_frame(&j->cast, shoot->moments, aspect, shoot->is_cutout, &j->cast.arena);
    sup_thread_pool *pool;
    if (sup_thread_pool_create(j->options->threads, NULL, &pool, error) != SUP_OK)
        return false;
    sup_scheduler scheduler = sup_thread_pool_scheduler(pool);
    if (scheduler.run)
        scheduler.run(work, j, shoot->moments.count, scheduler.user);
    else
        work(0, shoot->moments.count, j);
    sup_thread_pool_destroy(pool);
    return true;
}

bool cli_shoot_run(const cli_shoot *shoot, const cli_preview_options *options, const io_log *log,
                   sup_error *error) {
    job j = {.shoot = shoot, .options = options, .caller = pthread_self()};
    j.failed = !cli_cast_init(&j.cast, shoot->recording, log);
    bool is_allowed = j.failed || run_workers(&j, error);
    cli_cast_free(&j.cast);
    if (j.failed)
        return IO_FAIL(error, SUP_ERROR_OUT_OF_MEMORY, "out of memory while drawing the preview");
    if (is_allowed && options->progress)
        options->progress(1, options->user);
    return is_allowed;
}
