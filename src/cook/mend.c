// Drops the triangles that add nothing, and turns the rest to agree with their neighbours.
#include "cook/draft.h"
#include <string.h>

// Room for each input vertex.
typedef struct linking {
    uint32_t *first; // of the sides whose lower end it is
    uint32_t *last;  // side that was linked with it as the higher end
    uint32_t *owner; // the lower end of that side
} linking;

// Each ring runs up through its sides' numbers, and from the last back to the first.
static void link_sides(sup_draft *draft, const linking *at) {
    uint32_t *ring = draft->ring, vertices = draft->mesh->vertex_count;
    for (uint32_t v = 0; v < vertices; v++)
        at->first[v] = at->owner[v] = SUP_NONE;
    for (uint32_t side = 3 * draft->triangle_count; side-- > 0;) {
        uint32_t *first = &at->first[min_u(side_from(draft, side), side_to(draft, side))];
        ring[side] = *first;
        *first = side;
    }
    for (uint32_t low = 0; low < vertices; low++) {
        for (uint32_t side = at->first[low], next; side != SUP_NONE; side = next) {
            uint32_t high = side_from(draft, side) ^ side_to(draft, side) ^ low;
            uint32_t before = at->owner[high] == low ? at->last[high] : side;
            next = ring[side];
            ring[side] = before == side ? side : ring[before];
            ring[before] = side;
            at->owner[high] = low;
            at->last[high] = side;
        }
    }
}

// Lists and links the triangles as their fates have them. Those with a corner twice are dropped.
static void follow_fates(sup_draft *draft, const linking *at) {
    uint32_t kept = 0, flipped = 0;
    for (uint32_t t = 0; t < draft->input_triangle_count; t++) {
        const uint32_t *given = draft->input_triangles + 3 * t;
        uint32_t *c = draft->corners + 3 * kept, flips = draft->fates[t] == SUP_FLIPPED;
        c[0] = draft->welded[given[0]];
        c[1] = draft->welded[given[1 + flips]];
        c[2] = draft->welded[given[2 - flips]];
        if (c[0] == c[1] || c[1] == c[2] || c[2] == c[0])
            draft->fates[t] = SUP_DROPPED;
        if (draft->fates[t] == SUP_DROPPED)
            continue;
        draft->source[kept++] = t;
        flipped += flips;
    }
    sup_soft_asset_info *info = &draft->asset->info;
    info->triangles = draft->triangle_count = kept;
    info->dropped_triangles = draft->input_triangle_count - kept;
    info->flipped_triangles = flipped;
    draft->corner_count = 3 * kept;
    link_sides(draft, at);
}

static uint32_t *fate_of(const sup_draft *draft, uint32_t triangle) {
    return &draft->fates[draft->source[triangle]];
}

// This and the next two return whether they have changed any fate.
static bool drop_repeated(const sup_draft *draft, uint32_t *seen_from) {
    bool any = false;
    memset(seen_from, 0, draft->mesh->vertex_count * sizeof *seen_from);
    for (uint32_t last = 0; last < draft->corner_count; last++) {
        if (draft->ring[last] >= last)
            continue;
        uint32_t side = last;
        do {
            side = draft->ring[side];
            uint32_t *seen = &seen_from[side_opposite(draft, side)];
            if (*seen == last) {
                *fate_of(draft, side / 3) = SUP_DROPPED;
                any = true;
            }
            *seen = last;
        } while (side != last);
    }
    return any;
}

// A triangle without area stays where it seals a crack: dropping it would open a closed mesh.
static bool drop_flat(const sup_draft *draft) {
    bool any_area = false, any = false;
    for (uint32_t t = 0; t < draft->triangle_count && !any_area; t++)
        any_area = draft_has_area(draft, t);
    for (uint32_t t = 0; t < draft->triangle_count; t++) {
        bool seals = any_area;
        for (uint32_t side = 3 * t; side < 3 * t + 3; side++)
            seals = seals && side_twin(draft, side) != SUP_NONE;
        if (!seals && !draft_has_area(draft, t)) {
            *fate_of(draft, t) = SUP_DROPPED;
            any = true;
        }
    }
    return any;
}

// Flips the triangles joined to `seed` that disagree with most of their area.
static bool orient_patch(const sup_draft *draft, uint32_t seed, bool *seen, bool *differs,
                         uint32_t *queue) {
    uint32_t count = 1;
    double area[2] = {0, 0};
    queue[0] = seed;
    seen[seed] = true;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t t = queue[i];
        area[differs[t]] += v3_length(draft_normal(draft, draft->corners + 3 * t));
        for (uint32_t side = 3 * t; side < 3 * t + 3; side++) {
            uint32_t twin = side_twin(draft, side);
            if (twin == SUP_NONE || seen[twin / 3])
                continue;
            bool same_way = side_from(draft, twin) == side_from(draft, side);
            differs[twin / 3] = differs[t] != same_way;
            seen[twin / 3] = true;
            queue[count++] = twin / 3;
        }
    }
    bool any = false;
    for (uint32_t i = 0; i < count; i++) {
        if (differs[queue[i]] != (area[1] > area[0])) {
            *fate_of(draft, queue[i]) = SUP_FLIPPED;
            any = true;
        }
    }
    return any;
}

static bool decide_fates(sup_draft *draft, const linking *at) {
    uint32_t count = draft->input_triangle_count;
    bool *seen = SUP_TAKE(&draft->scratch, bool, count), any_flipped = false;
    bool *differs = SUP_TAKE(&draft->scratch, bool, count);
    uint32_t *queue = SUP_TAKE(&draft->scratch, uint32_t, count);
    if (draft->scratch.failed)
        return false;
    for (uint32_t t = 0; t < count; t++)
        draft->fates[t] = SUP_KEPT;
    follow_fates(draft, at);
    if (drop_repeated(draft, at->first))
        follow_fates(draft, at);
    if (drop_flat(draft))
        follow_fates(draft, at);
    for (uint32_t t = 0; t < draft->triangle_count; t++)
        any_flipped |= !seen[t] && orient_patch(draft, t, seen, differs, queue);
    if (any_flipped)
        follow_fates(draft, at);
    return true;
}

bool sup_cook_mend(sup_draft *draft) {
    sup_pool *scratch = &draft->scratch;
    uint32_t count = draft->input_triangle_count, vertices = draft->mesh->vertex_count;
    draft->corners = SUP_TAKE(scratch, uint32_t, 3 * count);
    draft->ring = SUP_TAKE(scratch, uint32_t, 3 * count);
    draft->source = SUP_TAKE(scratch, uint32_t, count);
    draft->fates = SUP_TAKE(scratch, uint32_t, count);
    linking at = {SUP_TAKE(scratch, uint32_t, vertices), SUP_TAKE(scratch, uint32_t, vertices),
                  SUP_TAKE(scratch, uint32_t, vertices)};
    if (scratch->failed || (!is_recalling(draft->notes) && !decide_fates(draft, &at)) ||
        !sup_note(draft->notes, draft->fates, count, SUP_FATES))
        return false;
    if (!is_recalling(draft->notes))
        return true;
    follow_fates(draft, &at);
    return !drop_repeated(draft, at.first) || refuse(draft->notes);
}
