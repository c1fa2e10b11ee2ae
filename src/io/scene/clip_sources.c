#include "io/scene/clip_sources.h"

#include "io/model/read.h"
#include "io/support/spelling.h"
#include "io/vrm/animation.h"
#include "io/vrm/humanoid.h"
#include <string.h>

// A name wins over an index.
static const io_clip *pick_clip(scene_reader *reader, const io_clip *clips, uint32_t count,
                                scene_clip_source source) {
    const char *wanted = source.name ? source.name : "0";
    const char **names = IO_ARENA_NEW(&reader->arena, const char *, count + 1);
    const io_clip *found = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const char *number = io_arena_print(&reader->arena, "%u", i);
        names[i] = *clips[i].name ? clips[i].name : number;
        if (source.name && io_same_name(clips[i].name, wanted))
            return &clips[i];
        if (strcmp(number, wanted) == 0)
            found = &clips[i];
    }
    if (!found)
        scene_unknown(reader, source.place, "clip", wanted, names);
    return found;
}

// Each file is read once, however many clips name it. Null after an error.
static const io_model *open_clip_file(scene_loader *loader, scene_clip_source source) {
    scene_mesh_file *file = loader->clip_files;
    while (file && strcmp(file->reference, source.path) != 0)
        file = file->next;
    if (file)
        return file->is_broken ? NULL : &file->model;
    file = IO_ARENA_NEW(&loader->reader->arena, scene_mesh_file, 1);
    *file = (scene_mesh_file){.reference = source.path, .next = loader->clip_files};
    loader->clip_files = file;
    io_model_init(&file->model);
    sup_error error;
    if (!io_read_model(source.path, &file->model, loader->reader->log, &error))
        scene_error(loader->reader, source.file_place, "%s", error.message);
    else if (file->model.clip_count == 0)
        scene_error(loader->reader, source.file_place, "%s: it has no clips", source.path);
    else
        return &file->model;
    file->is_broken = true;
    return NULL;
}

static const io_clip *borrow_clip(scene_loader *loader, uint32_t owner, scene_clip_source source) {
    scene_reader *reader = loader->reader;
    const io_model *file = open_clip_file(loader, source);
    const io_clip *clip = file ? pick_clip(reader, file->clips, file->clip_count, source) : NULL;
    if (!clip)
        return NULL;
    io_retargeted *result = IO_ARENA_NEW(&reader->arena, io_retargeted, 1);
    sup_error error;
    const io_rig *rig = &loader->nodes[owner].rig;
    if (!(io_vrm_animation(file->nodes, file->node_count)
              ? io_retarget_humanoid(&reader->arena, file, clip, rig, result, &error)
              : io_retarget(&reader->arena, file, clip, rig, result, &error))) {
        scene_error(reader, source.file_place, "%s: %s", source.path, error.message);
        return NULL;
    }
    if (result->warning)
        scene_warn(reader, source.file_place, "%s: %s", source.path, result->warning);
    for (uint32_t i = 0; i < result->clip.channel_count; i++)
        result->clip.channels[i].node =
            loader->nodes[owner].rig_nodes[result->clip.channels[i].node];
    return &result->clip;
}

const io_clip *scene_find_clip(scene_loader *loader, uint32_t owner, scene_clip_source source) {
    const scene_node *known = &loader->nodes[owner];
    if (known->is_broken)
        return NULL;
    if (source.path)
        return borrow_clip(loader, owner, source);
    const io_clip *clips =
        known->clip_count ? &loader->scene->stage.clips[known->first_clip] : NULL;
    return pick_clip(loader->reader, clips, known->clip_count, source);
}
