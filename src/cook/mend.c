// Drops the triangles that add nothing, and turns the rest to agree with their neighbours.
#include "cook/draft.h"
#include <string.h>

static void link_sides(sup_draft *draft) {
    uint32_t count = 3 * draft->triangle_count;
    sup_keyed *sides = draft->entries;
    for (uint32_t side = 0; side < count; side++) {
        uint32_t a = side_from(draft, side), b = side_to(draft, side);
        sides[side] = (sup_keyed){(uint64_t)min_u(a, b) << 32 | max_u(a, b), side};
    }
    sup_sort(sides, draft->spare, count);
    for (uint32_t i = 0, first = 0; i < count; i++) {
        bool last = i + 1 == count || sides[i + 1].key != sides[i].key;
        draft->ring[sides[i].item] = sides[last ? first : i + 1].item;
        first = last ? i + 1 : first;
    }
}

static void keep_only(sup_draft *draft, bool *dropped) {
    uint32_t kept = 0;
    for (uint32_t t = 0; t < draft->triangle_count; t++) {
        if (!dropped[t]) {
            memmove(draft->corners + 3 * kept, draft->corners + 3 * t, 3 * sizeof *draft->corners);
            draft->source[kept++] = draft->source[t];
        }
        dropped[t] = false;
    }
    draft->triangle_count = kept;
}

typedef struct corner_set {
    uint32_t low, middle, high;
} corner_set;

static corner_set corners_in_order(const sup_draft *draft, uint32_t triangle) {
    const uint32_t *c = draft->corners + 3 * triangle;
    uint32_t low = min_u(c[0], min_u(c[1], c[2])), high = max_u(c[0], max_u(c[1], c[2]));
    return (corner_set){low, c[0] + c[1] + c[2] - low - high, high};
}

static void mark_repeated(sup_draft *draft, bool *dropped) {
    sup_keyed *order = draft->entries;
    for (uint32_t t = 0; t < draft->triangle_count; t++)
        order[t] = (sup_keyed){corners_in_order(draft, t).high, t};
    sup_sort(order, draft->spare, draft->triangle_count);
    for (uint32_t i = 0; i < draft->triangle_count; i++) {
        corner_set set = corners_in_order(draft, order[i].item);
        order[i].key = (uint64_t)set.low << 32 | set.middle;
    }
    sup_sort(order, draft->spare, draft->triangle_count);
    corner_set last = {0};
    for (uint32_t i = 0; i < draft->triangle_count; i++) {
        corner_set set = corners_in_order(draft, order[i].item);
        dropped[order[i].item] =
            set.low == set.middle || set.middle == set.high || !memcmp(&set, &last, sizeof set);
        last = set;
    }
}

// A triangle without area stays where it seals a crack: dropping it would open a closed mesh.
static void mark_flat(const sup_draft *draft, bool *dropped) {
    bool any_area = false;
    for (uint32_t t = 0; t < draft->triangle_count; t++) {
        bool seals = true;
        for (uint32_t side = 3 * t; side < 3 * t + 3; side++)
            seals = seals && side_twin(draft, side) != SUP_NONE;
        any_area = any_area || draft_has_area(draft, t);
        dropped[t] = !seals && !draft_has_area(draft, t);
    }
    if (!any_area)
        memset(dropped, true, draft->triangle_count);
}

// Marks the triangles joined to `seed` that disagree with most of their area.
static void orient_patch(sup_draft *draft, uint32_t seed, bool *seen, uint32_t *queue) {
    uint32_t count = 1;
    double area[2] = {0, 0};
    queue[0] = seed;
    seen[seed] = true;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t t = queue[i];
        area[draft->flipped[t]] += v3_length(draft_normal(draft, draft->corners + 3 * t));
        for (uint32_t side = 3 * t; side < 3 * t + 3; side++) {
            uint32_t twin = side_twin(draft, side);
            if (twin == SUP_NONE || seen[twin / 3])
                continue;
            bool same_way = side_from(draft, twin) == side_from(draft, side);
            draft->flipped[twin / 3] = draft->flipped[t] != same_way;
            seen[twin / 3] = true;
            queue[count++] = twin / 3;
        }
    }
    for (uint32_t i = 0; area[1] > area[0] && i < count; i++)
        draft->flipped[queue[i]] = !draft->flipped[queue[i]];
}

static void orient(sup_draft *draft, bool *seen, uint32_t *queue) {
    for (uint32_t t = 0; t < draft->triangle_count; t++)
        if (!seen[t])
            orient_patch(draft, t, seen, queue);
    for (uint32_t t = 0; t < draft->triangle_count; t++) {
        if (!draft->flipped[t])
            continue;
        uint32_t *c = draft->corners + 3 * t, second = c[1];
        c[1] = c[2];
        c[2] = second;
        draft->asset->info.flipped_triangles++;
    }
}

bool sup_cook_mend(sup_draft *draft) {
    sup_soft_asset_info *info = &draft->asset->info;
    uint32_t count = draft->triangle_count = draft->input_triangle_count;
    draft->corners = SUP_TAKE(&draft->scratch, uint32_t, 3 * count);
    draft->ring = SUP_TAKE(&draft->scratch, uint32_t, 3 * count);
    draft->source = SUP_TAKE(&draft->scratch, uint32_t, count);
    draft->flipped = SUP_TAKE(&draft->scratch, bool, count);
    bool *marks = SUP_TAKE(&draft->scratch, bool, count);
    uint32_t *queue = SUP_TAKE(&draft->scratch, uint32_t, count);
    if (draft->scratch.failed)
        return false;
    for (uint32_t side = 0; side < 3 * count; side++) {
        draft->corners[side] = draft->welded[draft->input_triangles[side]];
        draft->source[side / 3] = side / 3;
    }
    mark_repeated(draft, marks);
    keep_only(draft, marks);
    link_sides(draft);
    uint32_t linked = draft->triangle_count;
    mark_flat(draft, marks);
    keep_only(draft, marks);
    if (draft->triangle_count != linked)
        link_sides(draft);
    orient(draft, marks, queue);
    if (info->flipped_triangles)
        link_sides(draft);
    draft->corner_count = 3 * draft->triangle_count;
    info->triangles = draft->triangle_count;
    info->dropped_triangles = count - draft->triangle_count;
    return true;
}
