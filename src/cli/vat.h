// The outputs that are vertex animation textures, and the files beside them.
#ifndef CLI_VAT_H
#define CLI_VAT_H

#include "cli/outputs.h"

// Before the simulation: fails if the object, which is IO_NONE for the only one, will not fit in
// the textures asked for.
bool cli_check_textures(const cli_request *request, const io_scene *scene, uint32_t object,
                        sup_error *error);

bool cli_write_textures(const cli_request *request, const cli_outputs *outputs,
                        const io_recording *recording, uint32_t object, const io_log *log,
                        sup_error *error);

// The first output that is a texture with the same name as this one, but for its extension. The
// files beside them are that output's.
uint32_t cli_first_texture_named(const cli_request *request, uint32_t output);

// For a texture's path, and an extension such as "json".
const char *cli_beside_texture(io_arena *arena, const char *path, const char *extension);

#endif
