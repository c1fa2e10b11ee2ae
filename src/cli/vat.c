#include "cli/vat.h"

#include "cli/formats.h"
#include "io/bake/tubes.h"
#include "io/output/vat/vat.h"
#include "io/support/file.h"
#include <string.h>

static bool is_texture(const cli_request *request, uint32_t output) {
    return cli_find_format(request->outputs[output], NULL)->is_texture;
}

// Null if there is none.
static const char *first_texture(const cli_request *request) {
    for (uint32_t i = 0; i < request->output_count; i++)
        if (is_texture(request, i))
            return request->outputs[i];
    return NULL;
}

static size_t stem_length(const char *path) {
    return (size_t)(strrchr(path, '.') - path);
}

const char *cli_beside_texture(io_arena *arena, const char *path, const char *extension) {
    return io_arena_print(arena, "%.*s.%s", (int)stem_length(path), path, extension);
}

uint32_t cli_first_texture_named(const cli_request *request, uint32_t output) {
    const char *path = request->outputs[output];
    for (uint32_t i = 0; i < output; i++)
        if (is_texture(request, i) && stem_length(request->outputs[i]) == stem_length(path) &&
            strncmp(request->outputs[i], path, stem_length(path)) == 0)
            return i;
    return output;
}

static bool check_object(const cli_request *request, const io_scene *scene, uint32_t object,
                         sup_error *error) {
    if (object >= scene->body_count || scene->bodies[object].mode == SUP_MODE_CLONES)
        return IO_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                       "a texture holds a mesh's vertices, and %s; write a .glb",
                       object >= scene->body_count ? "a chain moves bones" : "clones move whole");
    const io_mesh *mesh = scene->bodies[object].mesh;
    if (!mesh->face_count && request->vat.by_uv)
        return IO_FAIL(error, SUP_ERROR_BAD_MESH, "lines have no UVs; use --layout index");
    size_t vertices = mesh->face_count ? mesh->vertex_count : io_tube_vertex_count(mesh);
    uint32_t frames = io_vat_frame_count(request->vat, scene->frame_count, scene->loop_place);
    io_arena arena = {0};
    io_vat_layout layout;
    bool ok =
        io_vat_lay_out(&layout, &arena, mesh, (uint32_t)vertices, frames, request->vat, error);
    io_arena_free(&arena);
    return ok;
}

bool cli_check_textures(const cli_request *request, const io_scene *scene, uint32_t object,
                        sup_error *error) {
    const char *path = first_texture(request);
    if (!path || check_object(request, scene, object == IO_NONE ? 0 : object, error))
        return true;
    io_add_context(error, "%s", path);
    return false;
}

static io_vat_image image_of(const cli_request *request, uint32_t output) {
    const char *path = request->outputs[output];
    bool is_exr = io_has_extension(path, ".exr");
    uint32_t most_bits = is_exr ? 32 : 16;
    return (io_vat_image){io_file_name(path), is_exr, request->bits ? request->bits : most_bits};
}

static bool write_files_beside(const cli_request *request, const cli_outputs *outputs,
                               uint32_t output, const io_vat *vat, const io_log *log,
                               sup_error *error) {
    io_vat_image images[CLI_MAX_OUTPUTS];
    uint32_t count = 0;
    for (uint32_t i = output; i < request->output_count; i++)
        if (is_texture(request, i) && cli_first_texture_named(request, i) == output)
            images[count++] = image_of(request, i);
    const io_output_file *mesh = &outputs->files[CLI_MESH_FILES + output];
    io_vat_write_json(outputs->files[CLI_JSON_FILES + output].stream, vat, io_file_name(mesh->path),
                      images, count);
    return io_vat_write_mesh(mesh->stream, vat, log, error);
}

bool cli_write_textures(const cli_request *request, const cli_outputs *outputs,
                        const io_recording *recording, uint32_t object, const io_log *log,
                        sup_error *error) {
    const char *path = first_texture(request);
    if (!path)
        return true;
    io_vat vat;
    bool ok =
        io_vat_make(&vat, recording, object == IO_NONE ? 0 : object, request->vat, log, error);
    for (uint32_t i = 0; ok && i < request->output_count; i++) {
        if (!is_texture(request, i))
            continue;
        path = request->outputs[i];
        ok = io_vat_write_image(outputs->files[i].stream, &vat, image_of(request, i), error) &&
             (cli_first_texture_named(request, i) != i ||
              write_files_beside(request, outputs, i, &vat, log, error));
    }
    io_arena_free(&vat.arena);
    if (!ok)
        io_add_context(error, "%s", path);
    return ok;
}
