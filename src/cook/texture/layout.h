#ifndef SUP_COOK_TEXTURE_LAYOUT_H
#define SUP_COOK_TEXTURE_LAYOUT_H

#include "core/def.h"

extern const sup_def_table sup_texture_layout_table;

#endif
