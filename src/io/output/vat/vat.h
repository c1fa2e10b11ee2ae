// A body's motion as a vertex animation texture, with a JSON file that says how to decode it and a
// mesh that carries the lookup UV. docs/outputs.md describes them.
#ifndef IO_OUTPUT_VAT_VAT_H
#define IO_OUTPUT_VAT_VAT_H

#include "io/output/recording.h"
#include "io/output/vat/layout.h"
#include <stdio.h>

typedef struct io_vat {
    io_arena arena;
    const io_recording *recording;
    io_recorded_body body; // with positions and normals, even if it is rigid
    io_vat_options options;
    io_vat_layout layout;
    uint32_t uv_set;        // that holds the lookup
    double low[3], high[3]; // of the offsets, on the texture's axes; they never meet
    float *planes[3];       // red, green and blue, from 0 to 1
} io_vat;

typedef struct io_vat_image {
    const char *name; // of its file
    bool is_exr;
    uint32_t bits; // a channel: 8 or 16 for a PNG, 16 or 32 for an EXR
} io_vat_image;

// For a body that is not of clones. Either way, free `vat->arena`.
bool io_vat_make(io_vat *vat, const io_recording *recording, uint32_t body, io_vat_options options,
                 const io_log *log, sup_error *error);

// Of a bake's frames, how many the texture holds.
uint32_t io_vat_frame_count(io_vat_options options, uint32_t frame_count, bool loops);

// As an io_writer does, these leave a failed write in the stream's error flag.
bool io_vat_write_image(FILE *stream, const io_vat *vat, io_vat_image image, sup_error *error);
void io_vat_write_exr(FILE *stream, const io_vat *vat, uint32_t bits);
bool io_vat_write_mesh(FILE *stream, const io_vat *vat, const io_log *log, sup_error *error);
void io_vat_write_json(FILE *stream, const io_vat *vat, const char *mesh_name,
                       const io_vat_image *images, uint32_t image_count);

#endif
