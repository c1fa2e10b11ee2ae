// A digest of all that acts on a body from outside. While that stays the same nothing can disturb
// the body, so colliders, fields and nodes need not know who sleeps near them.
#ifndef SUP_SOFT_INFLUENCES_H
#define SUP_SOFT_INFLUENCES_H

#include "soft/ties.h"

// For a body whose step has been prepared. 0 if something is sure to be changing. Otherwise it has
// called sup_near_list_beside().
uint64_t sup_influences_digest(sup_live_body *body);

// Adds those of a connector.
uint64_t sup_influences_add_ties(uint64_t digest, const sup_ties *ties);

#endif
