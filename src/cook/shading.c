// Sorts the input vertices into groups that share a normal, so that seams shade smoothly and hard
// edges stay hard.
#include "cook/draft.h"
#include "core/strided.h"
#include "core/weld.h"

enum { MAX_GROUPS_AT_VERTEX = 64 };

typedef enum fate { DROPPED, KEPT, FLIPPED } fate;

typedef struct shading {
    uint8_t *fates;       // for each input triangle
    sup_vec3 *normals;    // for each input vertex, then of unit length or 0
    uint32_t *last_group; // for each simulated vertex: the input vertex that leads it, plus 1
    uint32_t *next_group; // likewise, for each leader
    bool *is_lit;         // for each group: a kept triangle gives it a normal
} shading;

// Gives the triangle's input vertices, turned the way that it should shade, and the simulated
// ones. Returns false if it has none of those.
static bool facing_corners(const sup_draft *draft, const shading *work, uint32_t triangle,
                           uint32_t *inputs, uint32_t *corners) {
    const uint32_t *given = draft->input_triangles + 3 * triangle;
    sup_vec3 asked = v3(0, 0, 0);
    for (int k = 0; k < 3; k++) {
        corners[k] = draft->asset->vertex_of_input[given[k]];
        if (corners[k] == SUP_NONE)
            return false;
        if (draft->mesh->normals.data)
            asked = v3_add(asked, array_vec3(draft->mesh->normals, given[k]));
    }
    float agreement = v3_dot(asked, draft_normal(draft, corners));
    bool turn = agreement < 0 || (!(agreement > 0) && work->fates[triangle] == FLIPPED);
    for (int k = 0; k < 3; k++) {
        inputs[k] = given[turn ? 2 - k : k];
        corners[k] = draft->asset->vertex_of_input[inputs[k]];
    }
    return true;
}

static void find_normals(const sup_draft *draft, shading *work) {
    uint32_t inputs[3], corners[3];
    for (uint32_t t = 0; t < draft->input_triangle_count; t++)
        if (facing_corners(draft, work, t, inputs, corners))
            for (int k = 0; k < 3; k++)
                work->normals[inputs[k]] =
                    v3_add(work->normals[inputs[k]], draft_normal(draft, corners));
    for (uint32_t i = 0; i < draft->mesh->vertex_count; i++) {
        sup_vec3 normal = v3_normalize_or(work->normals[i], v3(0, 0, 0));
        if (draft->mesh->normals.data && v3_largest(normal) > 0) {
            sup_vec3 given = array_vec3(draft->mesh->normals, i);
            normal = v3_is_finite(given) ? v3_normalize_or(given, normal) : normal;
        }
        work->normals[i] = normal;
    }
}

// One without a normal of its own joins any group.
static void join_group(const sup_draft *draft, shading *work, uint32_t input, uint32_t vertex) {
    sup_soft_asset *asset = draft->asset;
    sup_vec3 normal = work->normals[input];
    float same = draft->mesh->normals.data ? SUP_SAME_GIVEN_NORMAL : SUP_SAME_FACE_NORMAL;
    uint32_t link = work->last_group[vertex];
    for (int tried = 1; link && v3_largest(normal) > 0 && tried < MAX_GROUPS_AT_VERTEX; tried++) {
        if (v3_dot(normal, work->normals[link - 1]) > same)
            break;
        link = work->next_group[link - 1];
    }
    if (link) {
        asset->group_of_input[input] = asset->group_of_input[link - 1];
        return;
    }
    asset->group_of_input[input] = asset->group_count++;
    work->next_group[input] = work->last_group[vertex];
    work->last_group[vertex] = input + 1;
}

static void form_groups(const sup_draft *draft, shading *work) {
    const sup_soft_asset *asset = draft->asset;
    for (int with_normal = 1; with_normal >= 0; with_normal--)
        for (uint32_t i = 0; i < draft->mesh->vertex_count; i++)
            if (asset->vertex_of_input[i] != SUP_NONE &&
                (v3_largest(work->normals[i]) > 0) == with_normal)
                join_group(draft, work, i, asset->vertex_of_input[i]);
    for (uint32_t r = 0; r < asset->rider_count; r++)
        join_group(draft, work, asset->riders[r].input, asset->riders[r].corners[0]);
}

// A dropped triangle counts only where it is the back of a two-sided sheet.
static void list_triangles(const sup_draft *draft, shading *work, bool dropped) {
    sup_soft_asset *asset = draft->asset;
    for (uint32_t t = 0; t < draft->input_triangle_count; t++) {
        uint32_t inputs[3];
        sup_shaded_triangle shaded;
        if ((work->fates[t] == DROPPED) != dropped ||
            !facing_corners(draft, work, t, inputs, shaded.corners))
            continue;
        bool needed = !dropped;
        for (int k = 0; k < 3; k++) {
            shaded.groups[k] = asset->group_of_input[inputs[k]];
            work->is_lit[shaded.groups[k]] |= !dropped;
            needed = needed || !work->is_lit[shaded.groups[k]];
        }
        if (needed)
            asset->shaded[asset->shaded_count++] = shaded;
    }
}

bool sup_cook_shading(sup_draft *draft) {
    sup_soft_asset *asset = draft->asset;
    uint32_t inputs = draft->mesh->vertex_count;
    shading work;
    work.fates = SUP_TAKE(&draft->scratch, uint8_t, draft->input_triangle_count);
    work.normals = SUP_TAKE(&draft->scratch, sup_vec3, inputs);
    work.last_group = SUP_TAKE(&draft->scratch, uint32_t, asset->vertex_count);
    work.next_group = SUP_TAKE(&draft->scratch, uint32_t, inputs);
    work.is_lit = SUP_TAKE(&draft->scratch, bool, inputs);
    asset->group_of_input = SUP_TAKE(&asset->pool, uint32_t, inputs);
    asset->shaded = SUP_TAKE(&asset->pool, sup_shaded_triangle, draft->input_triangle_count);
    if (draft->scratch.failed || asset->pool.failed)
        return false;
    for (uint32_t t = 0; t < draft->triangle_count; t++)
        work.fates[draft->source[t]] = draft->flipped[t] ? FLIPPED : KEPT;
    find_normals(draft, &work);
    form_groups(draft, &work);
    list_triangles(draft, &work, false);
    list_triangles(draft, &work, true);
    return true;
}
