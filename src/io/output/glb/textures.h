// Copies the stage's textures, samplers and images on first use.
#ifndef IO_OUTPUT_GLB_TEXTURES_H
#define IO_OUTPUT_GLB_TEXTURES_H

#include "io/output/glb/document.h"

// The index in the file of the stage's texture `index`; IO_NONE if there is none with an image.
uint32_t io_glb_texture(io_glb *glb, uint32_t index);

// Likewise for an image, as a PNG or JPEG.
uint32_t io_glb_image(io_glb *glb, uint32_t index);

// Adds one that is not the stage's. Its bytes must last until the file is written.
uint32_t io_glb_add_image(io_glb *glb, const io_image *image);

// Adds a normal map that changes nothing, and returns its texture.
uint32_t io_glb_add_flat_normal_map(io_glb *glb);

// Adds `name`, once, to "extensionsUsed" or "extensionsRequired".
void io_glb_declare(io_glb *glb, const char *list, const char *name);

#endif
