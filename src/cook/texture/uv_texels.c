#include "cook/texture/uv_texels.h"

#include "core/error.h"
#include "core/math.h"
#include "core/points.h"
#include "core/sort.h"
#include "core/strided.h"
#include "core/weld.h"

typedef struct pair {
    uint32_t a, b;
} pair;

typedef struct search {
    uint32_t count;
    float (*uvs)[2];
    uint32_t *welded;
    sup_keyed *entries, *spare;
    uint32_t suspect_count;
    pair *suspects; // different vertices that shared a texel at some size
} search;

typedef struct clashes {
    uint32_t vertices; // that share with a different one
    pair closest;
} clashes;

// In floats, as a shader has it.
static uint32_t line_of(float coordinate, uint32_t width) {
    return (uint32_t)max_f(ceilf(coordinate * (float)width) - 1, 0);
}

static uint32_t texel_of(const search *s, uint32_t vertex, uint32_t width) {
    return line_of(s->uvs[vertex][1], width) * width + line_of(s->uvs[vertex][0], width);
}

static uint64_t bits_of(const float uv[2]) {
    uint64_t bits;
    memcpy(&bits, uv, sizeof bits);
    return bits;
}

static float gap_of(const search *s, pair p) {
    return max_f(fabsf(s->uvs[p.a][0] - s->uvs[p.b][0]), fabsf(s->uvs[p.a][1] - s->uvs[p.b][1]));
}

// A width of 0 compares the UVs themselves.
static clashes find_clashes(search *s, uint32_t width) {
    for (uint32_t v = 0; v < s->count; v++)
        s->entries[v] = (sup_keyed){width ? texel_of(s, v, width) : bits_of(s->uvs[v]), v};
    sup_sort(s->entries, s->spare, s->count);
    clashes found = {0};
    float least = INFINITY;
    for (uint32_t begin = 0, end; begin < s->count; begin = end) {
        bool is_shared = false;
        for (end = begin + 1; end < s->count && s->entries[end].key == s->entries[begin].key;
             end++) {
            pair p = {s->entries[end - 1].item, s->entries[end].item};
            if (s->welded[p.a] == s->welded[p.b])
                continue;
            is_shared = true;
            if (gap_of(s, p) < least)
                least = gap_of(s, found.closest = p);
        }
        found.vertices += is_shared ? end - begin : 0;
    }
    return found;
}

static bool works(search *s, uint32_t width) {
    for (uint32_t i = s->suspect_count; i-- > 0;)
        if (texel_of(s, s->suspects[i].a, width) == texel_of(s, s->suspects[i].b, width))
            return false;
    clashes found = find_clashes(s, width);
    if (found.vertices > 0)
        s->suspects[s->suspect_count++] = found.closest;
    return found.vertices == 0;
}

// A size may fail where a smaller one works, so each is tried. Returns 0 if none does.
static uint32_t smallest_width(search *s) {
    uint32_t different = 0;
    for (uint32_t v = 0; v < s->count; v++)
        different += s->welded[v] == v;
    for (uint32_t width = (uint32_t)sqrt(different); width <= SUP_MAX_TEXTURE_WIDTH; width++)
        if (works(s, width))
            return width;
    return 0;
}

static sup_status prepare(const sup_texture_layout_def *def, sup_pool *scratch, search *s,
                          sup_error *error) {
    if (!def->uvs.data)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "the mesh has no UVs, which the uv layout needs");
    sup_vec3 *positions;
    SUP_TRY(sup_points_copy(def->positions, s->count, "the mesh", scratch, &positions, error));
    s->welded = sup_weld(positions, s->count, NULL, 0, scratch);
    s->uvs = sup_pool_take(scratch, s->count, sizeof *s->uvs);
    s->entries = SUP_TAKE(scratch, sup_keyed, s->count);
    s->spare = SUP_TAKE(scratch, sup_keyed, s->count);
    s->suspects = SUP_TAKE(scratch, pair, SUP_MAX_TEXTURE_WIDTH);
    if (!s->welded || scratch->failed)
        return SUP_FAIL_MEMORY(error);
    for (uint32_t v = 0; v < s->count; v++) {
        float *uv = s->uvs[v];
        array_get(def->uvs, v, uv, sizeof *s->uvs);
        if (!isfinite(uv[0]) || !isfinite(uv[1]))
            return SUP_FAIL(error, SUP_ERROR_BAD_MESH,
                            "the UV of vertex %u is (%g, %g); expected finite numbers", v, uv[0],
                            uv[1]);
        uv[0] = clamp_f(uv[0], 0, 1);
        uv[1] = clamp_f(uv[1], 0, 1);
    }
    return SUP_OK;
}

static sup_status fail_overlap(search *s, uint32_t width, sup_error *error) {
    width = width ? width : SUP_MAX_TEXTURE_WIDTH;
    clashes found = find_clashes(s, width);
    const float *uv = s->uvs[found.closest.a];
    return SUP_FAIL(error, SUP_ERROR_BAD_MESH,
                    "the UVs overlap: %u vertices share a texel with a different vertex at size "
                    "%u, such as %u and %u at (%g, %g), and no size up to %u works; unwrap the "
                    "mesh within 0 to 1, or use the index layout",
                    found.vertices, width, found.closest.a, found.closest.b, uv[0], uv[1],
                    SUP_MAX_TEXTURE_WIDTH);
}

sup_status sup_find_uv_texels(const sup_texture_layout_def *def, sup_pool *scratch,
                              sup_texture_layout *layout, sup_error *error) {
    search s = {.count = def->vertex_count};
    SUP_TRY(prepare(def, scratch, &s, error));
    uint32_t width = def->width, sharing = width ? find_clashes(&s, width).vertices : 0;
    if (width == 0 || sharing > 0)
        width = find_clashes(&s, 0).vertices > 0 ? 0 : smallest_width(&s);
    if (width == 0)
        return fail_overlap(&s, def->width, error);
    if (sharing > 0)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH,
                        "%u vertices share a texel with a different vertex at size %u; the "
                        "smallest size that works is %u",
                        sharing, def->width, width);
    layout->width = layout->height = width;
    for (uint32_t v = 0; v < s.count; v++)
        layout->texels[v] = texel_of(&s, v, width);
    return SUP_OK;
}
