// Joins the strands of neighbouring roots, tip to tip.
#include "cook/chain/draft.h"

static void join(const sup_chain_draft *draft, uint32_t from, uint32_t to, bool *is_open) {
    sup_chain_asset *asset = draft->asset;
    for (; from != SUP_NO_JOINT && to != SUP_NO_JOINT;
         from = draft->joints[from].next, to = draft->joints[to].next) {
        asset->link_batch_count += !*is_open;
        sup_link_batch *batch = &asset->links[asset->link_batch_count - 1];
        batch->from[batch->count] = asset->cells[from];
        batch->to[batch->count++] = asset->cells[to];
        *is_open = batch->count < SUP_LANES;
        asset->link_count++;
    }
}

sup_status sup_chain_lay_links(sup_chain_draft *draft) {
    const sup_chain_asset_def *def = draft->def;
    sup_chain_asset *asset = draft->asset;
    uint32_t count = def->root_count, least = def->links == SUP_LINKS_LOOP ? 3 : 2;
    if (def->links == SUP_LINKS_NONE)
        return SUP_OK;
    if (count < least)
        return SUP_FAIL(draft->error, SUP_ERROR_INVALID_ARGUMENT,
                        "these links need at least %u roots, and there are %u", least, count);
    for (uint32_t i = 0; i < count; i++)
        if (!draft->joints[def->roots[i]].is_bone)
            return SUP_FAIL(draft->error, SUP_ERROR_INVALID_ARGUMENT,
                            "root %u has no bone for links to join", i);
    asset->links = SUP_TAKE(&asset->pool, sup_link_batch, asset->bone_count / SUP_LANES + 3);
    if (!asset->links)
        return SUP_FAIL_MEMORY(draft->error);
    // Even pairs, then odd pairs. The pair that closes an odd loop shares a root with each.
    uint32_t pairs = def->links == SUP_LINKS_LOOP ? count : count - 1;
    for (uint32_t color = 0; color < 3; color++) {
        bool is_open = false;
        for (uint32_t i = 0; i < pairs; i++)
            if ((i == count - 1 && count % 2 ? 2 : i % 2) == color)
                join(draft, def->roots[i], def->roots[(i + 1) % count], &is_open);
    }
    return SUP_OK;
}
