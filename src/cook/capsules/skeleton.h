#ifndef SUP_COOK_CAPSULES_SKELETON_H
#define SUP_COOK_CAPSULES_SKELETON_H

#include "core/def.h"

extern const sup_def_table sup_capsule_fit_table;

#endif
