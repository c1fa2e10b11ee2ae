// Turns a pair of OpenGL blend factors into one of Supple's two blends.
#ifndef IO_EFFECT_BLEND_H
#define IO_EFFECT_BLEND_H

#include "io/effect/description.h"

enum { IO_GL_ONE = 1, IO_GL_ONE_MINUS_SOURCE_ALPHA = 771 };

typedef struct io_blend_factors {
    int source, destination;
    bool premultiplies_tint; // the player does, whatever the factors
} io_blend_factors;

bool io_is_blend_factor(double number);

// Sets `adds`, and changes the effect's sprite and alpha to make up the difference. Returns false
// if it can only come near.
bool io_imitate_blend(io_effect *effect, io_blend_factors factors);

#endif
