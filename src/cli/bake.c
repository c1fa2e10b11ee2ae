#include "cli/bake.h"

#include "cli/formats.h"
#include "cli/input.h"
#include "cli/outputs.h"
#include "cli/preview/crowding.h"
#include "cli/vat.h"
#include "io/bake/bake.h"
#include "io/bake/budget.h"
#include "io/output/glb/emitters.h"
#include "io/scene/suggest.h"
#include "io/support/file.h"
#include <supple/threads.h>

typedef struct job {
    cli_request *request;
    cli_terminal *terminal;
    io_scene scene;
    cli_saved_scene saved_scene;
    uint32_t object; // that --object names, or IO_NONE
    cli_outputs outputs;
    io_bake bake;
    sup_thread_pool *threads; // null while the scene loads
} job;

// In the order of a recording's objects, and ending with null.
static const char **list_objects(io_arena *arena, const io_scene *scene, uint32_t emitter_count) {
    const char **names = IO_ARENA_NEW(arena, const char *,
                                      scene->body_count + scene->chain_count + emitter_count + 1);
    const char **next = names;
    for (uint32_t i = 0; i < scene->body_count; i++)
        *next++ = scene->bodies[i].name;
    for (uint32_t i = 0; i < scene->chain_count; i++)
        *next++ = scene->chains[i].name;
    for (uint32_t i = 0; i < emitter_count; i++)
        *next++ = scene->emitters[i].name;
    return names;
}

// For an output that holds the same points in every frame.
static bool check_single_object(const job *j, const char *path, sup_error *error) {
    const io_scene *scene = &j->scene;
    uint32_t count = scene->body_count + scene->chain_count;
    if (j->object == IO_NONE ? count == 1 || scene->body_count == 1 : j->object < count)
        return true;
    if (j->object != IO_NONE || (count == 0 && scene->emitter_count > 0))
        return IO_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                       "%s: it holds the same points in every frame, and the particles of \"%s\" "
                       "come and go; write a .glb, a .csv or a .flipbook.png",
                       path, scene->emitters[j->object == IO_NONE ? 0 : j->object - count].name);
    io_arena *arena = &j->request->arena;
    return IO_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%s: it holds one simulated object, and %s%s",
                   path, count ? "the scene has several; add --object with " : "the scene has none",
                   io_list_names(arena, list_objects(arena, scene, 0)));
}

static bool choose_object(job *j, sup_error *error) {
    cli_request *request = j->request;
    const char **names = list_objects(&request->arena, &j->scene, j->scene.emitter_count);
    int found = request->object ? io_find_name(names, request->object) : -1;
    j->object = found < 0 ? IO_NONE : (uint32_t)found;
    if (request->object && found < 0)
        return IO_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                       "%s: --object: there is no simulated object called \"%s\"; %s",
                       request->input, request->object,
                       io_suggest(&request->arena, request->object, names));
    for (uint32_t i = 0; i < request->output_count; i++)
        if (cli_find_format(request->outputs[i], NULL)->holds_one_object &&
            !check_single_object(j, request->outputs[i], error))
            return false;
    return true;
}

// The one object that the outputs hold between them, or IO_NONE if they may hold more.
static uint32_t only_object_written(const job *j) {
    bool all_hold_one = true;
    for (uint32_t i = 0; i < j->request->output_count; i++) {
        const cli_format *format = cli_find_format(j->request->outputs[i], NULL);
        if (cli_is_picture(format))
            return IO_NONE;
        all_hold_one &= format->holds_one_object;
    }
    return j->object == IO_NONE && all_hold_one ? 0 : j->object;
}

static bool check_sizes(const job *j, sup_error *error) {
    for (uint32_t i = 0; i < j->request->output_count; i++) {
        const cli_format *format = cli_find_format(j->request->outputs[i], NULL);
        uint32_t object = cli_is_picture(format) ? IO_NONE : j->object;
        if ((format->check_size && !format->check_size(io_measure_objects(&j->scene, object),
                                                       j->scene.frame_count, error)) ||
            (cli_is_picture(format) && !cli_check_crowding(&j->scene, error)) ||
            (format->is_flipbook &&
             !cli_check_flipbook_size(j->request->vat.size, j->scene.frame_count,
                                      j->scene.loop_place, error))) {
            io_add_context(error, "%s", j->request->outputs[i]);
            return false;
        }
    }
    return cli_check_textures(j->request, &j->scene, j->object, error);
}

static void warn_of_idle_flags(const cli_request *request, const io_log *log) {
    uint32_t previews = 0, flipbooks = 0, textures = 0;
    for (uint32_t i = 0; i < request->output_count; i++) {
        const cli_format *format = cli_find_format(request->outputs[i], NULL);
        previews += format->draw != NULL;
        flipbooks += format->is_flipbook;
        textures += format->is_texture;
    }
    if (request->texture_flag && textures == 0)
        io_say(log, IO_WARNING, "%s changes nothing without a .vat.exr or .vat.png output",
               request->texture_flag);
    if (request->vat.size && textures + flipbooks == 0)
        io_say(log, IO_WARNING,
               "--size changes nothing without a .vat.exr, .vat.png or .flipbook.png output");
    if (request->preview_width && previews == 0 && flipbooks > 0)
        io_say(log, IO_WARNING,
               "--preview-size changes nothing in a flipbook; --size sets the side of its frames");
    if (request->preview_width && previews + flipbooks == 0)
        io_say(log, IO_WARNING, "--preview-size changes nothing without a .webp or .png output");
    if (request->shows && previews + flipbooks == 0)
        io_say(log, IO_WARNING, "--show changes nothing without a .webp or .png output");
    if (request->object && previews + flipbooks == request->output_count)
        io_say(log, IO_WARNING, "--object changes nothing: previews and reports show everything");
}

static bool simulate(job *j, sup_error *error) {
    io_bake_options options = {j->request->output_count > 0,
                               cli_show_progress,
                               j->terminal,
                               only_object_written(j),
                               NULL,
                               j->outputs.files[0].target_path,
                               true};
    for (uint32_t i = 0; i < j->request->output_count; i++)
        options.skips_normals &= cli_find_format(j->request->outputs[i], NULL)->holds_only_points;
    for (uint32_t i = 0; options.object == j->object && i < j->request->output_count; i++)
        if (cli_find_format(j->request->outputs[i], NULL)->write == io_write_glb)
            options.check_particles = io_glb_check_particles;
    if (!options.records && !j->request->report)
        return true;
    cli_begin_task(j->terminal, "Simulating");
    if (io_bake_run(&j->scene, &options, &j->bake, &j->terminal->log, error))
        return true;
    io_add_context(error, "%s", j->request->input);
    return false;
}

static bool write_output(job *j, uint32_t index, sup_error *error) {
    const io_output_file *file = &j->outputs.files[index];
    const cli_format *format = cli_find_format(file->path, NULL);
    const io_log *log = &j->terminal->log;
    cli_preview_options options = {.width = j->request->preview_width,
                                   .height = j->request->preview_height,
                                   .shows = j->request->shows,
                                   .threads = j->request->threads,
                                   .progress = cli_show_progress,
                                   .user = j->terminal};
    cli_begin_task(j->terminal,
                   io_arena_print(&j->request->arena, "Writing %s", format->extension));
    cli_show_progress(0, j->terminal);
    if (format->is_texture) // these are written together
        return true;
    const io_recording *recording = &j->bake.recording;
    cli_flipbook flipbook = {j->request->vat.size, io_file_name(file->path),
                             j->outputs.files[CLI_JSON_FILES + index].stream};
    bool ok = format->is_flipbook
                  ? cli_write_flipbook(file->stream, &flipbook, recording, &options, log, error)
              : format->draw ? format->draw(file->stream, recording, &options, log, error)
                             : format->write(file->stream, recording, j->object, log, error);
    if (!ok)
        io_add_context(error, "%s", file->path);
    return ok;
}

static bool write_outputs(job *j, sup_error *error) {
    const io_output_file *files = j->outputs.files;
    for (uint32_t i = 0; i < j->request->output_count; i++)
        if (!write_output(j, i, error))
            return false;
    if (!cli_write_textures(j->request, &j->outputs, &j->bake.recording, j->object,
                            &j->terminal->log, error))
        return false;
    cli_begin_task(j->terminal, NULL);
    if (j->request->saved_scene)
        (void)fputs(j->saved_scene.text, files[CLI_SCENE_FILE].stream);
    if (j->saved_scene.sprite_path)
        (void)fwrite(j->saved_scene.sprite.data, 1, j->saved_scene.sprite.size,
                     files[CLI_SPRITE_FILE].stream);
    return !j->request->report ||
           io_write_report(files[CLI_REPORT_FILE].stream, &j->scene, &j->bake, error);
}

// The world takes its scheduler as it loads, but the threads start after that: a reader may fork,
// and a lock that another thread then held would stay locked in the child.
static void run_on_threads(sup_task *task, void *work, uint32_t count, void *user) {
    const job *j = user;
    sup_scheduler pool = sup_thread_pool_scheduler(j->threads); // zeroed for null
    if (pool.run)
        pool.run(task, work, count, pool.user);
    else
        task(0, count, work);
}

// All that can be refused is refused before the simulation starts.
static bool run_job(job *j) {
    const io_log *log = &j->terminal->log;
    sup_isa isa = j->request->scene.isa;
    if (isa != SUP_ISA_AUTO && !sup_isa_available(isa)) {
        io_say(log, IO_ERROR, "--isa: this processor or this build cannot run %s",
               sup_isa_name(isa));
        return false;
    }
    if (!cli_load_input(j->request, &j->scene, &j->saved_scene, j->terminal))
        return false;
    warn_of_idle_flags(j->request, log);
    sup_error error;
    return (sup_thread_pool_create(j->request->threads, NULL, &j->threads, &error) == SUP_OK &&
            choose_object(j, &error) && check_sizes(j, &error) &&
            cli_open_outputs(&j->outputs, j->request, j->saved_scene.sprite_path, &error) &&
            simulate(j, &error) && write_outputs(j, &error) &&
            cli_commit_files(j->outputs.files, CLI_FILE_COUNT, j->terminal, &error)) ||
           cli_fail(j->terminal, &error);
}

bool cli_bake(cli_request *request, cli_terminal *terminal) {
    job j = {.request = request, .terminal = terminal};
    io_output_clean_up_on_exit();
    if (request->threads != 1)
        request->scene.scheduler = (sup_scheduler){run_on_threads, &j};
    bool ok = run_job(&j);
    cli_release_outputs(&j.outputs);
    io_bake_free(&j.bake);
    io_scene_free(&j.scene);
    sup_thread_pool_destroy(j.threads);
    request->scene.scheduler = (sup_scheduler){0};
    return ok;
}
