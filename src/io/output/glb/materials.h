// Copies the stage's materials on first use.
#ifndef IO_OUTPUT_GLB_MATERIALS_H
#define IO_OUTPUT_GLB_MATERIALS_H

#include "io/output/glb/document.h"

// The index in the file of one of the stage's materials. IO_NONE gets a plain stand-in.
uint32_t io_glb_material(io_glb *glb, uint32_t material, bool has_vertex_colors);

// Lists as used every extension in `json`, at any depth.
void io_glb_declare_within(io_glb *glb, json_t *json);

// How many UV sets a mesh must have to wear a material of the file.
uint32_t io_glb_uv_sets_needed(const io_glb *glb, uint32_t material);

#endif
