#include "io/scene/clips.h"

#include "io/model/read.h"
#include "io/scene/clip_sources.h"
#include "io/scene/names.h"
#include "io/scene/params.h"
#include "io/support/file.h"
#include <math.h>

// The clips of one model, as far as they have been read. Times are the scene's.
typedef struct playlist {
    scene_loader *loader;
    uint32_t owner;
    sup_clip last;
    uint32_t count;
    double start, end; // of the last one's first pass
} playlist;

static void create_clip(playlist *list, const scene_value *place, sup_clip_def def) {
    sup_error error;
    def.replaces = list->last;
    if (sup_clip_create(list->loader->scene->world, &def, &list->last, &error) != SUP_OK)
        scene_error(list->loader->reader, place, "%s", error.message);
    scene_record(list->loader, SUP_RECORD_CLIP, &def, list->last.id);
}

// So that a model never jumps into its first clip: one that is under way at time 0 also fills the
// preroll, and one that starts later waits in its first pose.
static void lead_in(playlist *list, const scene_value *place, sup_clip_def *def) {
    if (list->start > 0) {
        sup_clip_def waiting = *def;
        waiting.start = waiting.speed = 0;
        create_clip(list, place, waiting);
    } else {
        def->offset -= def->start * def->speed;
        def->start = 0;
    }
}

static void fill_channels(scene_loader *loader, const io_clip *clip, sup_clip_def *def) {
    const io_scene *scene = loader->scene;
    sup_channel *channels = IO_ARENA_NEW(&loader->reader->arena, sup_channel, clip->channel_count);
    for (const io_channel *c = clip->channels; c < clip->channels + clip->channel_count; c++)
        // A node loses its morphs when the scene gives it another mesh.
        if (c->property != SUP_PROPERTY_MORPH_WEIGHTS || scene->stage.nodes[c->node].morph_weights)
            channels[def->channel_count++] =
                (sup_channel){scene->nodes[c->node], c->property, c->keys};
    def->channels = channels;
    def->duration = clip->duration;
}

// `def` has the speed, the fade and the loop.
static void play(playlist *list, const scene_value *place, const io_clip *clip, double start,
                 sup_clip_def def) {
    scene_loader *loader = list->loader;
    list->start = list->end = start;
    list->count++;
    if (!clip)
        return;
    if (def.speed != 0)
        list->end += clip->duration / fabs((double)def.speed);
    loader->clip_duration = fmax(loader->clip_duration, fmax(list->end, start + def.fade));
    fill_channels(loader, clip, &def);
    def.start = start + loader->reader->time_offset;
    def.offset = def.speed < 0 ? clip->duration : 0;
    if (list->count == 1 && def.fade == 0)
        lead_in(list, place, &def);
    create_clip(list, place, def);
}

static sup_clip_def looping_def(void) {
    sup_clip_def def = sup_clip_def_default();
    def.loop = true;
    return def;
}

static void play_alone(scene_loader *loader, uint32_t owner, scene_clip_source source) {
    play(&(playlist){.loader = loader, .owner = owner}, source.place,
         scene_find_clip(loader, owner, source), 0, looping_def());
}

// A name, or an index as text. Null if it is absent, or after an error.
static const char *read_clip_name(scene_reader *reader, const scene_value *value) {
    uint32_t index = 0;
    if (!value || json_is_string(value->json))
        return value ? json_string_value(value->json) : NULL;
    if (!json_is_number(value->json))
        scene_expected(reader, value, "a clip's name or index");
    else if (scene_whole(reader, value, 0, UINT32_MAX, &index))
        return io_arena_print(&reader->arena, "%u", index);
    return NULL;
}

static const io_clip *find_listed_clip(playlist *list, const scene_value *item) {
    scene_reader *reader = list->loader->reader;
    const scene_value *name = scene_member(item, "clip"), *file = scene_member(item, "file");
    size_t errors = reader->error_count;
    scene_clip_source source = {.place = name ? name : file,
                                .name = read_clip_name(reader, name),
                                .path = scene_file_path(reader, file),
                                .file_place = file};
    if (!name && !file)
        scene_error(reader, item, "needs a \"clip\" of the model, or a \"file\" that has one");
    return reader->error_count > errors ? NULL : scene_find_clip(list->loader, list->owner, source);
}

static void read_listed_clip(playlist *list, const scene_value *item) {
    scene_reader *reader = list->loader->reader;
    if (!scene_object(reader, item, "clip"))
        return;
    sup_clip_def def = looping_def();
    scene_def params = {.kind = SUP_DEF_CLIP, .fields = &def};
    for (const char *const *name = IO_NAMES("speed", "fade", "loop"); *name; name++)
        scene_read_param(reader, item, *name, &params);
    double start = fmax(list->start, list->end - def.fade);
    const scene_value *given = scene_member(item, "start");
    scene_number(reader, given, (scene_range){-IO_MAX_DURATION, IO_MAX_DURATION, "s"}, &start);
    if (list->count > 0 && start < list->start)
        scene_error(reader, given, "clips are listed as they start, but %g follows %g", start,
                    list->start);
    play(list, item, find_listed_clip(list, item), start, def);
}

static bool has_model(scene_loader *loader, uint32_t owner, const scene_value *value) {
    return (owner != IO_NONE && loader->nodes[owner].model) ||
           SCENE_FAIL(loader->reader, value,
                      "needs a \"model\" beside it; a \"mesh\" has no clips");
}

static void read_clip_list(scene_loader *loader, uint32_t owner, const scene_value *value) {
    uint32_t count = scene_list(loader->reader, value);
    playlist list = {.loader = loader, .owner = owner};
    if (count > IO_MAX_CLIPS)
        scene_error(loader->reader, value, "has %u clips; the most is %d", count, IO_MAX_CLIPS);
    else if (count > 0 && has_model(loader, owner, value))
        for (uint32_t i = 0; i < count; i++)
            read_listed_clip(&list, &value->items[i]);
}

static void read_single_clip(scene_loader *loader, uint32_t owner, const scene_value *value) {
    const char *name =
        has_model(loader, owner, value) ? read_clip_name(loader->reader, value) : NULL;
    if (!name)
        return;
    scene_clip_source source = {.place = value, .file_place = value};
    if (io_has_extension(name, ".vrma"))
        source.path = scene_file_path(loader->reader, value);
    else
        source.name = name;
    if (source.path || source.name)
        play_alone(loader, owner, source);
}

// The node called "model", or else the only one with a model; or IO_NONE.
static uint32_t main_model(const scene_loader *loader) {
    uint32_t named = scene_look_up_node(loader, "model"), found = IO_NONE;
    if (named < loader->node_count && loader->nodes[named].model)
        return named;
    for (uint32_t i = 0; i < loader->node_count; i++) {
        if (loader->nodes[i].model && found != IO_NONE)
            return IO_NONE;
        if (loader->nodes[i].model)
            found = i;
    }
    return found;
}

static void play_option(scene_loader *loader, uint32_t owner, const char *option) {
    if (owner == IO_NONE) {
        scene_error(loader->reader, loader->root,
                    "--clip needs a scene with one \"model\", or with a node called \"model\"");
        return;
    }
    scene_clip_source source = {.place = loader->nodes[owner].model, .file_place = loader->root};
    *(io_is_model_path(option) ? &source.path : &source.name) = option;
    play_alone(loader, owner, source);
}

void scene_read_clips(scene_loader *loader) {
    uint32_t chosen = main_model(loader);
    const scene_value *short_form = scene_member(loader->root, "clip");
    if (loader->options.clip)
        play_option(loader, chosen, loader->options.clip);
    else if (short_form)
        read_single_clip(loader, chosen, short_form);
    for (uint32_t i = 0; i < loader->node_count; i++) {
        const scene_value *single = scene_member(loader->nodes[i].entry, "clip");
        const scene_value *list = scene_member(loader->nodes[i].entry, "clips");
        if (single && list)
            scene_error(loader->reader, list, "give either \"clip\" or \"clips\", not both");
        else if ((single || list) && i == chosen && short_form)
            scene_error(loader->reader, single ? single : list, "the clip is also given at line %u",
                        short_form->line);
        else if (i == chosen && loader->options.clip)
            continue;
        else if (single)
            read_single_clip(loader, i, single);
        else if (list)
            read_clip_list(loader, i, list);
    }
}
