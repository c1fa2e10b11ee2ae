// The solver cache of a .sup: what cooking a soft asset found out, so that loading need not.
#ifndef SUP_COOK_CACHE_H
#define SUP_COOK_CACHE_H

#include "core/memory.h"
#include <supple/mesh.h>

#define SUP_CACHE_VERSION 1U // raised whenever cooking lays a mesh out differently

// Cooks `def` and gives its cache, little-endian and the same bytes on every machine, in memory
// taken from `pool`.
sup_status sup_cache_make(const sup_soft_asset_def *def, sup_pool *pool, const void **bytes,
                          size_t *size, sup_error *error);

// As sup_soft_asset_cook(), with the same bits in every simulation. `bytes` is aligned to 8 and not
// kept. A cache that does not fit the def is SUP_ERROR_BAD_DATA.
sup_status sup_cache_load(const sup_soft_asset_def *def, const void *bytes, size_t size,
                          sup_soft_asset **asset, sup_error *error);

#endif
