// The scene's materials and textures, and Supple's own sprites.
#ifndef PLAYER_PAINTS_H
#define PLAYER_PAINTS_H

#include "frame.h"

enum { MOST_SPRITES = 64 };

typedef struct paints {
    const sup_scene *scene;
    unsigned *textures; // OpenGL's name for each of the scene's; 0 if it could not be read
    unsigned sprites[MOST_SPRITES];
} paints;

// Textures lie beside the .sup at `path`.
void paints_load(paints *all, const sup_scene *scene, const char *path);
void paints_free(paints *all);

// `srgb` is 0xRRGGBB.
paint paint_plain(uint32_t srgb);

// A different colour for each object.
paint paint_for_object(uint32_t index);

paint paint_of_material(const paints *all, const sup_scene_material *material);
paint paint_of_particles(paints *all, const sup_scene_look *look,
                         const sup_particle_render *render);

// Whether it is only what an exporter writes for no material.
bool material_is_blank(const sup_scene_material *material);

float linear_from_srgb(float value);

#endif
