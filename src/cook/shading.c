// Sorts the input vertices into groups that share a normal, so that seams shade smoothly and hard
// edges stay hard.
#include "cook/draft.h"
#include "core/strided.h"
#include "core/weld.h"

enum { MAX_GROUPS_AT_VERTEX = 64 };

typedef struct shading {
    uint32_t *is_turned;  // for each input triangle: it shades against its corners' order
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
    for (int k = 0; k < 3; k++) {
        inputs[k] = given[work->is_turned[triangle] ? 2 - k : k];
        corners[k] = draft->asset->vertex_of_input[inputs[k]];
        if (corners[k] == SUP_NONE)
            return false;
    }
    return true;
}

// Any normals that the mesh gives have the last word.
static void find_turns(const sup_draft *draft, const shading *work) {
    for (uint32_t t = 0; t < draft->input_triangle_count; t++) {
        uint32_t inputs[3], corners[3];
        float agreement = 0;
        if (draft->mesh->normals.data && facing_corners(draft, work, t, inputs, corners)) {
            sup_vec3 asked = v3(0, 0, 0);
            for (int k = 0; k < 3; k++)
                asked = v3_add(asked, array_vec3(draft->mesh->normals, inputs[k]));
            agreement = v3_dot(asked, draft_normal(draft, corners));
        }
        work->is_turned[t] = agreement < 0 || (!(agreement > 0) && draft->fates[t] == SUP_FLIPPED);
    }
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
        if ((draft->fates[t] == SUP_DROPPED) != dropped ||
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

static bool find_groups(sup_draft *draft, shading *work) {
    work->normals = SUP_TAKE(&draft->scratch, sup_vec3, draft->mesh->vertex_count);
    work->last_group = SUP_TAKE(&draft->scratch, uint32_t, draft->asset->vertex_count);
    if (draft->scratch.failed)
        return false;
    find_turns(draft, work);
    find_normals(draft, work);
    form_groups(draft, work);
    return true;
}

// Whether each group lies on one vertex. `vertex_of_group` starts as zeros, and gets each plus 1.
static bool are_groups_whole(const sup_draft *draft, uint32_t *vertex_of_group) {
    const sup_soft_asset *asset = draft->asset;
    for (uint32_t i = 0, rider = 0; i < draft->mesh->vertex_count; i++) {
        uint32_t v = asset->vertex_of_input[i], *own = &vertex_of_group[asset->group_of_input[i]];
        v = v == SUP_NONE ? asset->riders[rider++].corners[0] : v;
        if (*own && *own != v + 1)
            return false;
        *own = v + 1;
    }
    return true;
}

bool sup_cook_shading(sup_draft *draft) {
    sup_soft_asset *asset = draft->asset;
    sup_notes *notes = draft->notes;
    uint32_t inputs = draft->mesh->vertex_count;
    shading work = {0};
    work.is_turned = SUP_TAKE(&draft->scratch, uint32_t, draft->input_triangle_count);
    work.next_group = SUP_TAKE(&draft->scratch, uint32_t, inputs);
    work.is_lit = SUP_TAKE(&draft->scratch, bool, inputs);
    asset->group_of_input = SUP_TAKE(&asset->pool, uint32_t, inputs);
    asset->shaded = SUP_TAKE(&asset->pool, sup_shaded_triangle, draft->input_triangle_count);
    if (draft->scratch.failed || asset->pool.failed ||
        (!is_recalling(notes) && !find_groups(draft, &work)) ||
        !sup_note(notes, work.is_turned, draft->input_triangle_count, 2) ||
        !sup_note(notes, &asset->group_count, 1, inputs + 1) ||
        !sup_note(notes, asset->group_of_input, inputs, asset->group_count))
        return false;
    if (is_recalling(notes) && !are_groups_whole(draft, work.next_group))
        return refuse(notes);
    list_triangles(draft, &work, false);
    list_triangles(draft, &work, true);
    return true;
}
