// A cache is the notes of one cooking, and last of them the hash of its meshes.
#include "cook/cache.h"

#include "cook/cook.h"
#include "core/error.h"

static bool note_mesh_hash(sup_notes *notes) {
    uint32_t own = (uint32_t)(notes->mesh_hash >> 33), noted = own;
    return sup_note(notes, &noted, 1, UINT32_MAX) && noted == own;
}

sup_status sup_cache_make(const sup_soft_asset_def *def, sup_pool *pool, const void **bytes,
                          size_t *size, sup_error *error) {
    sup_notes notes = {.pool = sup_pool_make(&pool->allocator)};
    sup_soft_asset *asset = NULL;
    sup_status status = sup_cook_noting(def, &notes, &asset, error);
    if (status == SUP_OK) {
        *bytes = note_mesh_hash(&notes) ? sup_pool_copy(pool, notes.written, notes.size, 1) : NULL;
        *size = notes.size;
        status = *bytes ? SUP_OK : SUP_FAIL_MEMORY(error);
    }
    sup_soft_asset_destroy(asset);
    sup_pool_free(&notes.pool);
    return status;
}

sup_status sup_cache_load(const sup_soft_asset_def *def, const void *bytes, size_t size,
                          sup_soft_asset **asset, sup_error *error) {
    SUP_REQUIRE(asset, error);
    if (size == 0)
        return SUP_FAIL(error, SUP_ERROR_BAD_DATA, "the solver cache is empty");
    SUP_REQUIRE(bytes, error);
    sup_notes notes = {bytes, .end = (const uint8_t *)bytes + size};
    sup_soft_asset *made = NULL;
    sup_status status = sup_cook_noting(def, &notes, &made, error);
    if (status != SUP_OK && !notes.is_bad)
        return status;
    if (notes.is_bad || !note_mesh_hash(&notes) || notes.read != notes.end) {
        sup_soft_asset_destroy(made);
        return SUP_FAIL(error, SUP_ERROR_BAD_DATA, "the solver cache does not fit the mesh");
    }
    *asset = made;
    return SUP_OK;
}
