// Any number of accessors may name the same bytes, or none, so a small file could unpack to any
// size. What is not in proportion to the JSON is counted here before it is allocated.
#ifndef IO_GLTF_BUDGET_H
#define IO_GLTF_BUDGET_H

#include "io/gltf/item.h"

// Fails past the limit, blaming `item`.
bool gltf_spend(gltf_item item, uint64_t bytes);

// Zeroed memory that the model owns; null past the limit.
void *gltf_allocate(gltf_item item, uint64_t count, size_t size);
#define GLTF_ALLOCATE(item, type, count) ((type *)gltf_allocate(item, count, sizeof(type)))

#endif
