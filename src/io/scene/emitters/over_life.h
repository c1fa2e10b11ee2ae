// The numbers and the colour that run over a particle's life.
#ifndef IO_SCENE_EMITTERS_OVER_LIFE_H
#define IO_SCENE_EMITTERS_OVER_LIFE_H

#include "io/scene/emitters/draft.h"

// `group` names the rows of `field`, as "size" does. A null `value` changes nothing.
void scene_read_over_life(scene_draft *draft, const scene_value *value, const char *group,
                          sup_over_life *field);

scene_draft_reader scene_read_color_over_life;

// One colour, or keys of one, for a row such as "from.color".
void scene_read_color_row(scene_draft *draft, const scene_value *value, const char *name);

#endif
