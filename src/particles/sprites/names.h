#ifndef SUP_PARTICLES_SPRITES_NAMES_H
#define SUP_PARTICLES_SPRITES_NAMES_H

#include <supple/particles.h>

enum { SUP_SPRITE_COUNT = SUP_SPRITE_WAVES + 1 };

// Ends with null.
extern const char *const sup_sprite_names[SUP_SPRITE_COUNT + 1];

#endif
