// Core glTF cannot animate a colour, so particles that are meshes change between tinted copies.
#ifndef IO_OUTPUT_GLB_PARTICLE_TINTS_H
#define IO_OUTPUT_GLB_PARTICLE_TINTS_H

#include "io/output/glb/document.h"

#define IO_GLB_MAX_TINTS 32
#define IO_GLB_TINT_LEVELS 16 // of each channel, at the finest

// Cells of a grid over sRGB and alpha.
typedef struct io_glb_tints {
    uint32_t count;
    float colors[IO_GLB_MAX_TINTS][4]; // the mean of the particles in each
    uint8_t of_cell[IO_GLB_TINT_LEVELS * IO_GLB_TINT_LEVELS * IO_GLB_TINT_LEVELS *
                    IO_GLB_TINT_LEVELS]; // on the finest grid
} io_glb_tints;

// For the particles in `state`, on the finest grid that needs no more than the most.
const io_glb_tints *io_glb_choose_tints(io_glb *glb, const io_recorded_emitter *emitter,
                                        uint32_t state);

uint32_t io_glb_tint_of(const io_glb_tints *tints, const sup_particle *particle);

// Fills `meshes` with the index of a mesh for each tint. They share their vertices.
void io_glb_add_tinted_meshes(io_glb *glb, const io_mesh *mesh, const io_glb_tints *tints,
                              uint32_t *meshes);

#endif
