#include "io/scene/emitters/render.h"

#include "io/scene/meshes.h"
#include "io/support/data_uri.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const *sprite_names(void) {
    return sup_param_find(SUP_DEF_EMITTER, "render.sprite")->choices;
}

static void set_sheet(sup_particle_render *render, uint32_t columns, uint32_t rows) {
    memset(&render->frames, 0, sizeof render->frames);
    render->frames.columns = columns;
    render->frames.rows = rows;
}

static void take_sprite(scene_draft *draft, sup_sprite sprite) {
    sup_particle_render *render = &draft->def.render;
    uint32_t columns = sup_sprite_columns(sprite);
    render->sprite = sprite;
    set_sheet(render, columns, columns);
    render->frames.random = columns > 1;
    draft->image = IO_NONE;
}

// It is decoded once here, so that a damaged one is found while its place is known.
static bool add_image(io_model *stage, const char *name, io_bytes bytes, sup_error *error) {
    io_pixels pixels;
    io_image image = {.name = io_arena_utf8(&stage->arena, name, strlen(name))};
    if (!io_decode_image(bytes.data, bytes.size, &pixels, error))
        return false;
    free(pixels.rgba);
    if (!io_make_portable_image(&stage->arena, bytes.data, bytes.size, &image, error))
        return false;
    *IO_APPEND(stage->images, stage->image_count) = image;
    return true;
}

static bool load_image(scene_loader *loader, const char *source, bool is_data, sup_error *error) {
    io_arena *arena = &loader->reader->arena;
    io_bytes bytes;
    if (is_data)
        return io_read_data_uri(arena, source, &bytes, error) &&
               add_image(&loader->scene->stage, "particle", bytes, error);
    if (!io_read_file(source, &bytes, error))
        return false;
    bool ok = add_image(&loader->scene->stage, io_path_stem(arena, source), bytes, error);
    free(bytes.data);
    if (!ok)
        io_add_context(error, "%s", source);
    return ok;
}

// Its index on the stage, or IO_NONE after a warning.
static uint32_t read_image(scene_loader *loader, const scene_value *value, const char *text) {
    scene_reader *reader = loader->reader;
    bool is_data = strncmp(text, "data:", strlen("data:")) == 0;
    const char *source = is_data ? text : scene_file_path(reader, value);
    if (!source)
        return IO_NONE;
    const json_t *earlier = json_object_get(loader->image_indices, source);
    if (earlier)
        return (uint32_t)json_integer_value(earlier);
    sup_error error;
    if (load_image(loader, source, is_data, &error)) {
        uint32_t index = loader->scene->stage.image_count - 1;
        json_object_set_new_nocheck(loader->image_indices, source, json_integer(index));
        return index;
    }
    const char *near = strpbrk(text, ".:") ? NULL : io_nearest_name(text, sprite_names());
    scene_warn(reader, value, "%s; the default sprite stands in%s", error.message,
               near ? io_arena_print(&reader->arena, "; did you mean \"%s\"?", near) : "");
    return IO_NONE;
}

// Returns false if the default sprite stands in for it.
static bool read_texture(scene_draft *draft, const scene_value *value) {
    const char *text = scene_string(draft->loader->reader, value);
    if (!text)
        return true;
    int sprite = io_find_name(sprite_names(), text);
    take_sprite(draft, sprite < 0 ? SUP_SPRITE_SOFT : (sup_sprite)sprite);
    if (sprite < 0)
        draft->image = read_image(draft->loader, value, text);
    return sprite >= 0 || draft->image != IO_NONE;
}

static void read_frames(scene_draft *draft, const scene_value *value) {
    scene_reader *reader = draft->loader->reader;
    sup_particle_render *render = &draft->def.render;
    const char **keys = scene_key_names(&reader->arena, scene_format_of("render.frames"));
    uint32_t side = (uint32_t)scene_draft_row(draft, "render.frames", "rows")->max, count = 0;
    size_t errors = reader->error_count;
    if (json_is_object(value->json)) {
        scene_object_with(reader, value, keys);
        scene_draft_read_group(draft, value, "render.frames", keys);
    } else if (json_array_size(value->json) == 2) {
        set_sheet(render, 1, 1);
        scene_whole(reader, &value->items[0], 1, side, &render->frames.columns);
        scene_whole(reader, &value->items[1], 1, side, &render->frames.rows);
    } else if (!json_is_number(value->json)) {
        scene_expected(reader, value, "a number of frames, [columns, rows] or an object");
    } else if (scene_whole(reader, value, 1, side * side, &count)) {
        uint32_t columns = (uint32_t)ceil(sqrt(count));
        set_sheet(render, columns, (count + columns - 1) / columns);
        render->frames.count = count;
    }
    uint32_t last = render->frames.first + (render->frames.count ? render->frames.count - 1 : 0);
    if (reader->error_count == errors && last >= render->frames.columns * render->frames.rows)
        scene_error(reader, value, "a sheet of %u by %u has no frame %u; the first is 0",
                    render->frames.columns, render->frames.rows, last);
}

static void read_picture(scene_draft *draft, const scene_value *object) {
    scene_reader *reader = draft->loader->reader;
    const scene_value *frames = scene_member(object, "frames");
    int sprite = 0;
    if (scene_choice(reader, scene_member(object, "sprite"), "sprite", sprite_names(), &sprite))
        take_sprite(draft, (sup_sprite)sprite);
    bool is_found = read_texture(draft, scene_member(object, "texture"));
    if (frames)
        read_frames(draft, frames);
    if (!is_found) // the frames were those of the texture
        take_sprite(draft, SUP_SPRITE_SOFT);
}

static void read_mesh(scene_draft *draft, const scene_value *object) {
    scene_reader *reader = draft->loader->reader;
    io_model *stage = &draft->loader->scene->stage;
    const scene_value *value = scene_member(object, "mesh"), *as = scene_member(object, "as");
    bool is_mesh = draft->def.render.as == SUP_AS_MESH;
    if (!value && as && is_mesh && !draft->mesh)
        scene_error(reader, as, "needs a \"mesh\" beside it: a file or a shape");
    if (!value && !is_mesh)
        draft->mesh = NULL;
    if (!value)
        return;
    if (as && !is_mesh)
        scene_error(reader, value, "is drawn only with \"as\": \"mesh\"");
    draft->def.render.as = SUP_AS_MESH;
    uint32_t index = scene_read_mesh(draft->loader, value, &(scene_mesh_origin){0});
    if (index == IO_NONE)
        return;
    draft->mesh = io_arena_copy(&stage->arena, &stage->meshes[index], 1, sizeof(io_mesh));
    if (draft->mesh->face_count == 0)
        scene_error(reader, value, "the mesh has no faces");
}

void scene_read_render(scene_draft *draft, const scene_value *value) {
    if (!scene_object(draft->loader->reader, value, "render"))
        return;
    scene_draft_name(draft, "render");
    int form = 0;
    if (scene_choice(draft->loader->reader, scene_member(value, "as"), "form",
                     scene_draft_row(draft, "render", "as")->choices, &form))
        draft->def.render.as = (sup_particle_form)form;
    scene_draft_read_group(draft, value, "render", IO_NAMES("blend", "flat", "aspect", "stretch"));
    const scene_value *sort = scene_member(value, "sort");
    if (sort && json_is_boolean(sort->json))
        draft->def.render.sort = json_is_true(sort->json) ? SUP_ORDER_DEPTH : SUP_ORDER_NONE;
    else
        scene_draft_read(draft, sort, "render.sort");
    read_picture(draft, value);
    read_mesh(draft, value);
    const scene_value *texture = scene_member(value, "texture");
    if (texture && draft->mesh)
        scene_warn(draft->loader->reader, texture,
                   "changes nothing: a mesh wears its own materials");
}
