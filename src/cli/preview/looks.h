// The stage's glTF materials as the renderer takes them, and colours for what has none.
#ifndef CLI_PREVIEW_LOOKS_H
#define CLI_PREVIEW_LOOKS_H

#include "io/model/model.h"
#include "preview/scene.h"

// A material is read, and its images decoded, when it is first asked for.
typedef struct cli_looks {
    io_arena arena;
    const io_model *stage;
    const io_log *log;
    pv_material **materials;
    struct cli_decoded_image *images;
    double pixels; // of the images decoded so far
} cli_looks;

void cli_looks_init(cli_looks *looks, const io_model *stage, const io_log *log);
void cli_looks_free(cli_looks *looks);

// Null for IO_NONE. An image that cannot be decoded gets a warning and is left out.
const pv_material *cli_looks_material(cli_looks *looks, uint32_t index);

// Whether a material is the plain white or grey that exporters give when none was chosen.
bool cli_is_blank(const pv_material *material);

// Satin, so that folds show. `color` is 0xRRGGBB.
const pv_material *cli_looks_plain(cli_looks *looks, uint32_t color);

// A colour for the n-th body that has none; neighbours differ in hue and lightness.
uint32_t cli_body_color(uint32_t n);

// The mesh's own, or else smooth ones that belong to `arena`.
const float *cli_normals_of(io_arena *arena, const io_mesh *mesh);

#endif
