// Every def's table, by its kind.
#ifndef SUP_WORLD_DEFS_H
#define SUP_WORLD_DEFS_H

#include "core/def.h"

// Null for a kind that there is not.
const sup_def_table *sup_def_table_of(sup_def_kind kind);

#endif
