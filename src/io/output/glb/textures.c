#include "io/output/glb/textures.h"

#include "io/model/image.h"
#include "io/model/materials.h"
#include <string.h>

#define UNUSABLE (IO_NONE - 1) // in a table of indices: tried before, and left out

void io_glb_declare(io_glb *glb, const char *list, const char *name) {
    const json_t *names = json_object_get(glb->root, list);
    for (size_t i = 0; i < json_array_size(names); i++)
        if (strcmp(json_string_value(json_array_get(names, i)), name) == 0)
            return;
    io_glb_append(glb->root, list, json_string(name));
}

static uint32_t index_below(const json_t *index, size_t count) {
    return io_renumber(index, (io_renumbering){.count = count});
}

uint32_t io_glb_add_image(io_glb *glb, const io_image *image) {
    json_t *object = io_glb_named(image->name);
    io_glb_piece piece = {.data = image->data, .size = image->size};
    io_glb_set_index(object, "bufferView", io_glb_add_view(glb, piece, IO_GLB_OTHER));
    json_object_set_new(object, "mimeType", json_string(image->mime_type));
    return io_glb_append(glb->root, "images", object);
}

static uint32_t source_of(const io_glb *glb, const json_t *holder) {
    return index_below(json_object_get(holder, "source"), glb->recording->stage->image_count);
}

uint32_t io_glb_image(io_glb *glb, uint32_t index) {
    if (index == IO_NONE)
        return IO_NONE;
    if (glb->images[index] == IO_NONE) {
        io_image image = glb->recording->stage->images[index];
        bool ok = io_make_portable_image(&glb->arena, image.data, image.size, &image, NULL);
        glb->images[index] = ok ? io_glb_add_image(glb, &image) : UNUSABLE;
    }
    return glb->images[index] == UNUSABLE ? IO_NONE : glb->images[index];
}

// Supple cannot decode KTX2, AVIF or DDS. They pass through, and a player needs the extension.
static bool pass_through(io_glb *glb, const char *name, const json_t *extension, json_t *texture) {
    uint32_t index = source_of(glb, extension);
    const io_image *image = index == IO_NONE ? NULL : &glb->recording->stage->images[index];
    if (!image || io_image_mime_type(image->data, image->size)) // a damaged one of a known kind
        return false;
    json_object_set_new(
        texture, "extensions",
        json_pack("{s{sI}}", name, "source", (json_int_t)io_glb_add_image(glb, image)));
    io_glb_declare(glb, "extensionsUsed", name);
    io_glb_declare(glb, "extensionsRequired", name);
    return true;
}

// The texture's own image is tried first, then those of its extensions, such as a WebP.
static bool set_image(io_glb *glb, const json_t *from, json_t *texture) {
    uint32_t image = io_glb_image(glb, source_of(glb, from));
    json_t *extensions = json_object_get(from, "extensions"), *extension;
    const char *name;
    json_object_foreach(extensions, name, extension) {
        if (image == IO_NONE)
            image = io_glb_image(glb, source_of(glb, extension));
    }
    io_glb_set_index(texture, "source", image);
    json_object_foreach(extensions, name, extension) {
        if (image == IO_NONE && pass_through(glb, name, extension, texture))
            return true;
    }
    return image != IO_NONE;
}

static json_t *copy_without_extensions(const json_t *object) {
    json_t *copy = json_is_object(object) ? json_deep_copy(object) : json_object();
    json_object_del(copy, "extensions");
    return copy;
}

static uint32_t sampler_of(io_glb *glb, const json_t *texture) {
    const json_t *samplers = glb->recording->stage->samplers;
    uint32_t index = index_below(json_object_get(texture, "sampler"), json_array_size(samplers));
    if (index == IO_NONE)
        return IO_NONE;
    if (glb->samplers[index] == IO_NONE)
        glb->samplers[index] = io_glb_append(
            glb->root, "samplers", copy_without_extensions(json_array_get(samplers, index)));
    return glb->samplers[index];
}

static uint32_t add_texture(io_glb *glb, const json_t *from) {
    json_t *texture = copy_without_extensions(from);
    json_object_del(texture, "source");
    json_object_del(texture, "sampler");
    if (set_image(glb, from, texture)) {
        io_glb_set_index(texture, "sampler", sampler_of(glb, from));
        return io_glb_append(glb->root, "textures", texture);
    }
    json_decref(texture);
    io_say(glb->log, IO_WARNING,
           "a texture has no image that can be decoded; the GLB leaves it out");
    return UNUSABLE;
}

uint32_t io_glb_texture(io_glb *glb, uint32_t index) {
    const json_t *textures = glb->recording->stage->textures;
    if (index >= json_array_size(textures))
        return IO_NONE;
    if (glb->textures[index] == IO_NONE)
        glb->textures[index] = add_texture(glb, json_array_get(textures, index));
    return glb->textures[index] == UNUSABLE ? IO_NONE : glb->textures[index];
}

uint32_t io_glb_add_flat_normal_map(io_glb *glb) {
    // A TGA of one 24-bit pixel: blue, green, red.
    static const uint8_t tga[] = {[2] = 2, [12] = 1, [14] = 1, [16] = 24, [18] = 255, 128, 128};
    io_image image = {.name = "flat"};
    if (!io_make_portable_image(&glb->arena, tga, sizeof tga, &image, NULL))
        return IO_NONE;
    return io_glb_append(glb->root, "textures",
                         json_pack("{sI}", "source", (json_int_t)io_glb_add_image(glb, &image)));
}
