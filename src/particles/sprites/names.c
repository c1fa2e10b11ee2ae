#include "particles/sprites/names.h"

const char *const sup_sprite_names[SUP_SPRITE_COUNT + 1] = {
    "soft",   "solid", "disc",      "smoke", "cloud", "flame", "spark", "star", "ring",
    "ripple", "drop",  "snowflake", "leaf",  "band",  "mist",  "flare", "waves"};

const char *sup_sprite_name(sup_sprite sprite) {
    return (size_t)sprite < SUP_SPRITE_COUNT ? sup_sprite_names[sprite] : NULL;
}
