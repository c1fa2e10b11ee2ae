// The state of one reading of a glTF file, and the steps that fill the model from it.
#ifndef IO_GLTF_READER_H
#define IO_GLTF_READER_H

#include "io/model/model.h"

typedef struct gltf_span {
    const uint8_t *data;
    size_t size;
} gltf_span;

typedef struct gltf_reader {
    const char *path;
    io_model *model;
    const io_log *log;
    sup_error *error;
    io_arena scratch; // freed when the reading ends
    json_t *root;
    gltf_span binary_chunk;
    gltf_span *buffers, *views; // each is loaded when first used
    gltf_span *files;           // those that URIs name, each read once
    json_t *file_indices;       // into `files`, by path
    uint32_t file_count;
    uint32_t *model_nodes;                   // for each node of the file, its index in the model
    uint32_t *model_textures, *model_images; // likewise, or IO_NONE
    uint64_t bytes_read, bytes_unpacked;
    uint32_t warning_count;
} gltf_reader;

// In the order that they run.
bool gltf_read_container(gltf_reader *reader);
bool gltf_check_requirements(gltf_reader *reader);
bool gltf_read_meshes(gltf_reader *reader);
bool gltf_read_nodes(gltf_reader *reader);
bool gltf_read_skins(gltf_reader *reader);
bool gltf_read_clips(gltf_reader *reader);
bool gltf_read_materials(gltf_reader *reader);
bool gltf_keep_avatar(gltf_reader *reader);
bool gltf_read_springs(gltf_reader *reader);

// The parser gives reals alone. This makes integers of the whole ones in JSON that is kept.
void gltf_restore_integers(json_t *container);

#endif
