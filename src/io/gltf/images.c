#include "io/gltf/images.h"

#include "io/gltf/budget.h"
#include "io/gltf/buffers.h"
#include "io/gltf/uri.h"
#include "io/model/image.h"
#include "io/model/materials.h"
#include <string.h>

// A texture's own `source` must be PNG or JPEG. Its extensions bring other formats.
typedef enum image_use { UNUSED, IN_EXTENSION, IN_TEXTURE } image_use;

static bool note_use(gltf_item owner, image_use use, image_use *uses) {
    uint32_t image;
    if (!gltf_get_index(gltf_member(owner, "source"), "images", &image))
        return false;
    if (image != IO_NONE && use > uses[image])
        uses[image] = use;
    return true;
}

static bool note_uses(gltf_item texture, image_use *uses) {
    gltf_item extensions = gltf_member(texture, "extensions");
    const char *name;
    json_t *value;
    json_object_foreach(extensions.json, name, value) {
        if (!note_use(gltf_member(extensions, name), IN_EXTENSION, uses))
            return false;
    }
    return note_use(texture, IN_TEXTURE, uses);
}

static bool load_bytes(gltf_item item, gltf_span *bytes) {
    gltf_item reference = gltf_member(item, "bufferView");
    if (!gltf_is_set(reference))
        return gltf_load_uri(gltf_member(item, "uri"), bytes);
    gltf_view view;
    if (!gltf_open_view(reference, &view))
        return false;
    *bytes = view.bytes;
    return true;
}

static bool has_mark(gltf_span bytes, size_t at, const char *mark) {
    return bytes.size >= at + strlen(mark) && memcmp(bytes.data + at, mark, strlen(mark)) == 0;
}

// The formats of texture extensions, which are carried through as they are. Null for others.
static const char *extension_mime_type(gltf_span bytes) {
    if (has_mark(bytes, 0, "\xABKTX 20"))
        return "image/ktx2";
    if (has_mark(bytes, 4, "ftypavif"))
        return "image/avif";
    if (has_mark(bytes, 0, "DDS "))
        return "image/vnd-ms.dds";
    return io_image_mime_type(bytes.data, bytes.size);
}

static bool read_image(gltf_item item, image_use use, io_image *image) {
    gltf_reader *reader = item.reader;
    io_arena *arena = &reader->model->arena;
    gltf_span bytes;
    if (!load_bytes(item, &bytes) || !gltf_spend(item, bytes.size))
        return false;
    image->name = gltf_copy_text(gltf_member(item, "name"));
    image->mime_type = use == IN_EXTENSION ? extension_mime_type(bytes) : NULL;
    if (!image->mime_type)
        return io_make_portable_image(arena, bytes.data, bytes.size, image, reader->error) ||
               GLTF_BLAME(item);
    image->data = io_arena_copy(arena, bytes.data, bytes.size, 1);
    image->size = bytes.size;
    return true;
}

static uint32_t add_image(gltf_item item, image_use use) {
    gltf_reader *reader = item.reader;
    sup_error cause, *callers = reader->error;
    io_image image = {0};
    reader->error = &cause;
    bool ok = read_image(item, use, &image);
    reader->error = callers;
    if (!ok) {
        if (gltf_may_warn(reader))
            io_say(reader->log, IO_WARNING, "%s; the texture is left out", cause.message);
        return IO_NONE;
    }
    *IO_APPEND(reader->model->images, reader->model->image_count) = image;
    return reader->model->image_count - 1;
}

bool gltf_read_images(gltf_reader *reader, uint32_t *model_images) {
    gltf_item images = gltf_top(reader, "images"), textures = gltf_top(reader, "textures");
    image_use *uses = IO_ARENA_NEW(&reader->scratch, image_use, gltf_length(images));
    for (uint32_t i = 0; i < gltf_length(textures); i++)
        if (!note_uses(gltf_element(textures, i), uses))
            return false;
    const json_t *meta = json_object_get(
        json_object_get(json_object_get(reader->root, "extensions"), "VRMC_vrm"), "meta");
    uint32_t thumbnail = io_renumber(json_object_get(meta, "thumbnailImage"),
                                     (io_renumbering){.count = gltf_length(images)});
    if (thumbnail != IO_NONE)
        uses[thumbnail] = IN_TEXTURE;
    for (uint32_t i = 0; i < gltf_length(images); i++)
        model_images[i] = uses[i] == UNUSED ? IO_NONE : add_image(gltf_element(images, i), uses[i]);
    return true;
}
