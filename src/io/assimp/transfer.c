#include "io/assimp/transfer.h"

#include "io/support/file.h"
#include <stdlib.h>
#include <string.h>

void io_transfer_bytes(io_pipe *pipe, void *data, size_t size) {
    if (pipe->is_broken || size == 0)
        return;
    size_t done =
        pipe->is_sending ? fwrite(data, 1, size, pipe->stream) : fread(data, 1, size, pipe->stream);
    pipe->is_broken = done != size;
}

// Returns where the block is in this process. A struct arrives with the sender's pointers in it, of
// which the receiver can tell only whether they are null.
static void *block(io_pipe *pipe, const void *data, size_t size) {
    pipe->is_broken = pipe->is_broken || size > IO_MAX_FILE_BYTES;
    if (!data || pipe->is_broken)
        return NULL;
    void *here = pipe->is_sending ? (void *)data : IO_ARENA_NEW(pipe->arena, char, size + 1);
    io_transfer_bytes(pipe, here, size);
    return here;
}

#define ARRAY(pipe, items, count) ((items) = block(pipe, items, (size_t)(count) * sizeof *(items)))

void io_transfer_text(io_pipe *pipe, const char **text) {
    size_t length = pipe->is_sending ? strlen(*text) : 0;
    io_transfer_bytes(pipe, &length, sizeof length);
    *text = block(pipe, pipe->is_sending ? *text : "", length);
}

// For the model's lists, which grow by io_grow().
static void *list(io_pipe *pipe, void *items, uint32_t *count, size_t size) {
    uint32_t total = *count;
    io_transfer_bytes(pipe, &total, sizeof total);
    for (uint32_t i = 0; i < total && !pipe->is_broken; i++) {
        if (!pipe->is_sending)
            items = io_grow(items, (*count)++, size);
        io_transfer_bytes(pipe, (char *)items + i * size, size);
    }
    return items;
}

#define LIST(pipe, items, count) ((items) = list(pipe, items, &(count), sizeof *(items)))
#define EACH(pipe, i, count) for (uint32_t i = 0; !(pipe)->is_broken && (i) < (count); (i)++)

static void transfer_vertices(io_pipe *pipe, io_mesh *mesh) {
    size_t count = mesh->vertex_count;
    ARRAY(pipe, mesh->copied_from, count - mesh->source_count);
    ARRAY(pipe, mesh->positions, 3 * count);
    ARRAY(pipe, mesh->normals, 3 * count);
    for (int set = 0; set < IO_MAX_UV_SETS; set++)
        ARRAY(pipe, mesh->uvs[set], 2 * count);
    ARRAY(pipe, mesh->colors, 4 * count);
    ARRAY(pipe, mesh->joints, mesh->influences * count);
    ARRAY(pipe, mesh->weights, mesh->influences * count);
    ARRAY(pipe, mesh->attributes, mesh->attribute_count);
    EACH(pipe, i, mesh->attribute_count) {
        io_transfer_text(pipe, &mesh->attributes[i].name);
        ARRAY(pipe, mesh->attributes[i].values, mesh->attributes[i].components * count);
    }
    ARRAY(pipe, mesh->morphs, mesh->morph_count);
    EACH(pipe, i, mesh->morph_count) {
        io_transfer_text(pipe, &mesh->morphs[i].name);
        ARRAY(pipe, mesh->morphs[i].positions, 3 * count);
        ARRAY(pipe, mesh->morphs[i].normals, 3 * count);
    }
}

static void transfer_mesh(io_pipe *pipe, io_mesh *mesh) {
    io_transfer_text(pipe, &mesh->name);
    transfer_vertices(pipe, mesh);
    ARRAY(pipe, mesh->face_sizes, mesh->face_count);
    ARRAY(pipe, mesh->corners, pipe->is_broken ? 0 : io_mesh_corner_count(mesh));
    ARRAY(pipe, mesh->triangles, 3 * (size_t)mesh->triangle_count);
    ARRAY(pipe, mesh->lines, 2 * (size_t)mesh->line_count);
    ARRAY(pipe, mesh->parts, mesh->part_count);
    EACH(pipe, i, mesh->part_count) {
        io_transfer_text(pipe, &mesh->parts[i].object);
        io_transfer_text(pipe, &mesh->parts[i].group);
    }
}

static uint32_t morph_count_of(const io_model *model, uint32_t node) {
    uint32_t mesh = node < model->node_count ? model->nodes[node].mesh : IO_NONE;
    return mesh < model->mesh_count ? model->meshes[mesh].morph_count : 0;
}

static void transfer_clip(io_pipe *pipe, const io_model *model, io_clip *clip) {
    io_transfer_text(pipe, &clip->name);
    ARRAY(pipe, clip->channels, clip->channel_count);
    EACH(pipe, i, clip->channel_count) {
        io_channel *channel = &clip->channels[i];
        size_t width = channel->property == SUP_PROPERTY_ROTATION ? 4 : 3;
        if (channel->property == SUP_PROPERTY_MORPH_WEIGHTS)
            width = morph_count_of(model, channel->node);
        if (channel->keys.interpolation == SUP_INTERPOLATION_HERMITE)
            width *= 3;
        ARRAY(pipe, channel->keys.times, channel->keys.count);
        ARRAY(pipe, channel->keys.values, width * channel->keys.count);
    }
}

static void transfer_json(io_pipe *pipe, json_t *array) {
    char *own = pipe->is_sending ? json_dumps(array, JSON_COMPACT) : NULL;
    const char *text = own ? own : "";
    io_transfer_text(pipe, &text);
    if (!pipe->is_sending && !pipe->is_broken) {
        json_t *received = json_loads(text, 0, NULL);
        pipe->is_broken = json_array_extend(array, received) != 0;
        json_decref(received);
    }
    free(own);
}

void io_transfer_model(io_pipe *pipe, io_model *model) {
    LIST(pipe, model->meshes, model->mesh_count);
    EACH(pipe, i, model->mesh_count) {
        transfer_mesh(pipe, &model->meshes[i]);
    }
    LIST(pipe, model->nodes, model->node_count);
    EACH(pipe, i, model->node_count) {
        io_transfer_text(pipe, &model->nodes[i].name);
        ARRAY(pipe, model->nodes[i].morph_weights, morph_count_of(model, i));
    }
    LIST(pipe, model->skins, model->skin_count);
    EACH(pipe, i, model->skin_count) {
        io_transfer_text(pipe, &model->skins[i].name);
        ARRAY(pipe, model->skins[i].joints, model->skins[i].joint_count);
        ARRAY(pipe, model->skins[i].inverse_binds, model->skins[i].joint_count);
    }
    LIST(pipe, model->clips, model->clip_count);
    EACH(pipe, i, model->clip_count) {
        transfer_clip(pipe, model, &model->clips[i]);
    }
    LIST(pipe, model->images, model->image_count);
    EACH(pipe, i, model->image_count) {
        io_transfer_text(pipe, &model->images[i].name);
        io_transfer_text(pipe, &model->images[i].mime_type);
        ARRAY(pipe, model->images[i].data, model->images[i].size);
    }
    transfer_json(pipe, model->materials);
    transfer_json(pipe, model->textures);
    transfer_json(pipe, model->samplers);
}
