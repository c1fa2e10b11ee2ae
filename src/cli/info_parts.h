// `supple info` gathers a JSON report, and prints either that or a text made from it.
// docs/models.md lists its keys.
#ifndef CLI_INFO_PARTS_H
#define CLI_INFO_PARTS_H

#include "io/model/model.h"
#include <stdio.h>

// What a mesh offers to maps, leaving out channels that are the same all over. `skin` may be null.
json_t *info_maps(const io_model *model, const io_mesh *mesh, const io_skin *skin);

// JSON's null for a file that lists none.
json_t *info_spring_bones(const io_model *model);

// The whole report on a particle effect; null on an error.
json_t *info_effect(const char *path, const io_log *log, sup_error *error);

void info_print_text(const json_t *report, FILE *out);

#endif
