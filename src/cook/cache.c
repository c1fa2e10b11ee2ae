#include "cook/cache.h"

#include "core/error.h"

sup_status sup_cache_make(const sup_soft_asset_def *def, sup_pool *pool, const void **bytes,
                          size_t *size, sup_error *error) {
    sup_soft_asset *asset;
    SUP_TRY(sup_soft_asset_cook(def, &asset, error));
    sup_soft_asset_destroy(asset);
    *size = 0;
    *bytes = SUP_TAKE(pool, uint32_t, 0);
    return *bytes ? SUP_OK : SUP_FAIL_MEMORY(error);
}

sup_status sup_cache_load(const sup_soft_asset_def *def, const void *bytes, size_t size,
                          sup_soft_asset **asset, sup_error *error) {
    if (!bytes || size != 0)
        return SUP_FAIL(error, SUP_ERROR_BAD_DATA, "the solver cache does not fit the mesh");
    return sup_soft_asset_cook(def, asset, error);
}
