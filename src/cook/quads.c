// Pairs triangles into quads: those that the file gives, and those that an exporter has split.
#include "cook/draft.h"
#include "cook/polygons.h"

// Cosines. A quad from the file only has to have a shape that can shear.
#define GIVEN_CORNER 0.95F   // 18 to 162 degrees
#define FOUND_CORNER 0.72F   // 44 to 136 degrees
#define FOUND_FOLD 0.8F      // the two triangles meet at under 37 degrees
#define FOUND_OPPOSITE 0.35F // the corners off the diagonal add up to over 160 degrees

static sup_vec3 direction(sup_vec3 from, sup_vec3 to) {
    return v3_normalize_or(v3_sub(to, from), v3(0, 0, 0));
}

// How far from a flat rectangle the quad across `side` is, or a negative number if too far.
static float quad_cost(const sup_draft *draft, uint32_t side, uint32_t twin, bool given) {
    const sup_vec3 *at = draft->positions;
    const sup_vec3 p[4] = {at[side_from(draft, side)], at[side_opposite(draft, twin)],
                           at[side_to(draft, side)], at[side_opposite(draft, side)]};
    float cosine[4], worst = 0, sum = 0;
    for (int k = 0; k < 4; k++) {
        cosine[k] = v3_dot(direction(p[k], p[(k + 1) % 4]), direction(p[k], p[(k + 3) % 4]));
        worst = max_f(worst, fabsf(cosine[k]));
        sum += fabsf(cosine[k]);
    }
    float fold = v3_dot(v3_normalize_or(triangle_normal(p[0], p[1], p[2]), v3(0, 0, 0)),
                        v3_normalize_or(triangle_normal(p[0], p[2], p[3]), v3(0, 0, 0)));
    if (given)
        return worst < GIVEN_CORNER && fold > 0 ? 0 : -1;
    if (worst > FOUND_CORNER || fold < FOUND_FOLD || cosine[1] + cosine[3] > FOUND_OPPOSITE)
        return -1;
    return 3 + sum - fold;
}

// Marks the first of the two input triangles of each four-cornered face.
static void mark_given(const sup_mesh *mesh, bool *starts_quad) {
    for (uint32_t face = 0, triangle = 0; face < mesh->face_count; face++) {
        starts_quad[triangle] = mesh_face_size(mesh, face) == 4;
        triangle += mesh_face_size(mesh, face) - 2;
    }
}

// `side` is of the earlier triangle.
static bool is_given(const sup_draft *draft, const bool *starts_quad, uint32_t side) {
    uint32_t source = draft->source[side / 3];
    return starts_quad[source] && draft->source[draft->ring[side] / 3] == source + 1;
}

static void pair_best_first(sup_draft *draft, const bool *starts_quad) {
    uint32_t count = 0;
    for (uint32_t side = 0; side < 3 * draft->triangle_count; side++) {
        uint32_t twin = side_twin(draft, side);
        if (twin == SUP_NONE || twin < side || side_from(draft, twin) != side_to(draft, side))
            continue;
        float cost = quad_cost(draft, side, twin, is_given(draft, starts_quad, side));
        if (cost >= 0)
            draft->entries[count++] = (sup_keyed){(uint64_t)(cost * 4096), side};
    }
    sup_sort(draft->entries, draft->spare, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t side = draft->entries[i].item, twin = draft->ring[side];
        if (draft->diagonal[side / 3] == SUP_NONE && draft->diagonal[twin / 3] == SUP_NONE) {
            draft->diagonal[side / 3] = side;
            draft->diagonal[twin / 3] = twin;
        }
    }
}

static int lone_neighbors(const sup_draft *draft, uint32_t triangle) {
    int count = 0;
    for (uint32_t side = 3 * triangle; side < 3 * triangle + 3; side++)
        count += draft->diagonal[draft->ring[side] / 3] == SUP_NONE;
    return count;
}

// A few pairs of an irregular mesh look like quads by chance, and would be soft spots in it.
static void drop_chance_pairs(sup_draft *draft, const bool *starts_quad) {
    uint32_t count = 0;
    for (uint32_t t = 0; t < draft->triangle_count; t++) {
        uint32_t side = draft->diagonal[t];
        if (side != SUP_NONE && side < draft->ring[side] && !is_given(draft, starts_quad, side) &&
            lone_neighbors(draft, t) + lone_neighbors(draft, draft->ring[side] / 3) > 2)
            draft->entries[count++].item = side;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t side = draft->entries[i].item;
        draft->diagonal[side / 3] = draft->diagonal[draft->ring[side] / 3] = SUP_NONE;
    }
}

// Nor are the few that are left worth a pass over the whole mesh, several times a step.
static void drop_rare_pairs(sup_draft *draft, const bool *starts_quad) {
    uint32_t paired = 0;
    for (uint32_t t = 0; t < draft->triangle_count; t++) {
        uint32_t side = draft->diagonal[t];
        if (side != SUP_NONE && side < draft->ring[side] && is_given(draft, starts_quad, side))
            return;
        paired += side != SUP_NONE;
    }
    for (uint32_t t = 0; paired < draft->triangle_count / 16 && t < draft->triangle_count; t++)
        draft->diagonal[t] = SUP_NONE;
}

static bool pair_triangles(sup_draft *draft) {
    bool *starts_quad = SUP_TAKE(&draft->scratch, bool, draft->input_triangle_count);
    if (!starts_quad)
        return false;
    for (uint32_t t = 0; t < draft->triangle_count; t++)
        draft->diagonal[t] = SUP_NONE;
    mark_given(draft->mesh, starts_quad);
    pair_best_first(draft, starts_quad);
    drop_chance_pairs(draft, starts_quad);
    drop_chance_pairs(draft, starts_quad);
    drop_rare_pairs(draft, starts_quad);
    return true;
}

// Each diagonal is noted as 1 to 3 for its triangle's sides, or as 0.
static bool note_diagonals(sup_draft *draft) {
    uint32_t *diagonal = draft->diagonal, count = draft->triangle_count;
    for (uint32_t t = 0; !is_recalling(draft->notes) && t < count; t++)
        diagonal[t] = diagonal[t] == SUP_NONE ? 0 : diagonal[t] % 3 + 1;
    if (!sup_note(draft->notes, diagonal, count, 4))
        return false;
    for (uint32_t t = 0; t < count; t++)
        diagonal[t] = diagonal[t] ? 3 * t + diagonal[t] - 1 : SUP_NONE;
    for (uint32_t t = 0; t < count; t++) {
        if (diagonal[t] == SUP_NONE)
            continue;
        uint32_t twin = side_twin(draft, diagonal[t]);
        if (twin == SUP_NONE || diagonal[twin / 3] != twin ||
            side_from(draft, twin) != side_to(draft, diagonal[t]))
            return refuse(draft->notes);
    }
    return true;
}

bool sup_cook_find_quads(sup_draft *draft) {
    draft->diagonal = SUP_TAKE(&draft->scratch, uint32_t, draft->triangle_count);
    return draft->diagonal && (is_recalling(draft->notes) || pair_triangles(draft)) &&
           (!draft->notes || note_diagonals(draft));
}
