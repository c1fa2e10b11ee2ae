// What hangs from what, among bodies that are tied together.
#ifndef SUP_SOFT_LOADS_H
#define SUP_SOFT_LOADS_H

#include "soft/ties.h"

// For the running bodies of an island, before they begin their step. Tells each what it carries,
// and eases shut the gaps that jumps have opened.
void sup_loads_share(sup_live_body *first);

#endif
