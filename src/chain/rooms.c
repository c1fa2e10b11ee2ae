#include "chain/rooms.h"

#include "core/error.h"

enum { MOST_ROOMS = 32, LARGEST_SHARED = 256 * 1024 };

static size_t size_for(const sup_chain_asset *asset) {
    if (asset->is_vrm)
        return 0;
    size_t probes = (chain_probe_room(asset) * sizeof(sup_probe) + 63) / 64 * 64;
    return asset->row_count * sizeof(sup_work_row) +
           asset->link_batch_count * sizeof(sup_link_work) + probes;
}

static void furnish(sup_live_chain *chain, void *room) {
    chain->work = room;
    chain->link_work = (sup_link_work *)(chain->work + chain->asset->row_count);
    chain->probes = (sup_probe *)(chain->link_work + chain->asset->link_batch_count);
}

sup_status sup_chain_rooms_reserve(sup_chain_rooms *rooms, sup_live_chain *chain, uint32_t at_once,
                                   sup_error *error) {
    size_t size = size_for(chain->asset);
    chain->shares_room = size > 0 && size <= LARGEST_SHARED;
    if (size > LARGEST_SHARED) {
        void *own = sup_pool_take(&chain->pool, 1, size);
        if (!own)
            return SUP_FAIL_MEMORY(error);
        furnish(chain, own);
    }
    sup_chain_rooms grown = {sup_pool_make(&chain->pool.allocator), NULL,
                             chain->shares_room && size > rooms->size ? size : rooms->size,
                             max_u(min_u(at_once, MOST_ROOMS), rooms->count)};
    if (grown.size == rooms->size && grown.count == rooms->count)
        return SUP_OK;
    grown.memory = sup_pool_take(&grown.pool, grown.count * grown.size, 1);
    if (!grown.memory)
        return SUP_FAIL_MEMORY(error);
    sup_pool_free(&rooms->pool);
    *rooms = grown;
    return SUP_OK;
}

void sup_chain_rooms_enter(const sup_chain_rooms *rooms, uint32_t index, sup_live_chain *chain) {
    if (chain->shares_room)
        furnish(chain, rooms->memory + index * rooms->size);
}
