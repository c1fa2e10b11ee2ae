// Binds a full mesh to its proxy.
#include "cook/matching.h"
#include "core/strided.h"
#include "soft/detail.h"

// Of a vertex's own area. A lighter one would cost substeps.
#define LEAST_LOAD 0.5F

// The gradients of the coordinates along two sides of a triangle, in its plane.
static void find_duals(const sup_vec3 axes[2], sup_vec3 normal, sup_vec3 duals[2]) {
    float per_area = 1 / v3_dot(v3_cross(axes[0], axes[1]), normal);
    duals[0] = v3_scale(v3_cross(axes[1], normal), per_area);
    duals[1] = v3_scale(v3_cross(normal, axes[0]), per_area);
}

static void triangle_axes(const sup_draft *draft, const uint32_t *c, sup_vec3 axes[3]) {
    anchor_axes(draft->positions[c[0]], draft->positions[c[1]], draft->positions[c[2]], axes);
}

static void list_carriers(const sup_ground *proxy, sup_detail *detail) {
    for (uint32_t t = 0; t < proxy->draft->triangle_count; t++) {
        if (!draft_has_area(proxy->draft, t))
            continue;
        const uint32_t *c = proxy->draft->corners + 3 * t;
        sup_carrier *carrier = &detail->carriers[detail->carrier_count++];
        sup_vec3 axes[3], normal = carrier->normal = proxy->triangle_normals[t];
        triangle_axes(proxy->draft, c, axes);
        find_duals(axes, normal, carrier->duals);
        for (int k = 0; k < 3; k++) {
            carrier->corners[k] = c[k];
            carrier->weights[k] =
                v3_dot(draft_normal(proxy->draft, c), normal) / 6 / proxy->areas[c[k]];
        }
    }
}

static sup_detail_anchor anchor_of(const sup_matching *match, uint32_t vertex) {
    const sup_draft *full = match->full.draft;
    uint32_t triangle = match->on_full[vertex].triangle;
    const uint32_t *c = full->corners + 3 * triangle, *input = full->asset->input_of_vertex;
    sup_vec3 axes[3], duals[2], normal = match->full.triangle_normals[triangle];
    sup_vec3 offset = v3_sub(match->proxy.draft->positions[vertex], full->positions[c[0]]);
    triangle_axes(full, c, axes);
    find_duals(axes, normal, duals);
    return (sup_detail_anchor){{input[c[0]], input[c[1]], input[c[2]]},
                               {v3_dot(offset, duals[0]), v3_dot(offset, duals[1]),
                                v3_dot(offset, normal) / v3_dot(axes[2], normal)}};
}

// The foot of the point moves on Zienkiewicz's cubic triangle, which takes each corner's position
// and gradient: it meets its neighbours without a gap, and with hardly a kink. The way from the
// foot to the point turns with the blend of those gradients.
static sup_carried carry(const sup_draft *proxy, sup_footing footing, sup_vec3 point) {
    sup_carried at;
    const float *b = at.shares;
    sup_vec3 p[3];
    uint32_t first = footing.shares[1] > footing.shares[0];
    first = footing.shares[2] > footing.shares[first] ? 2 : first;
    for (uint32_t k = 0; k < 3; k++) {
        at.corners[k] = proxy->corners[3 * footing.triangle + (first + k) % 3];
        at.shares[k] = footing.shares[(first + k) % 3];
        p[k] = v3_sub(proxy->positions[at.corners[k]], point);
    }
    sup_vec3 lift = v3_scale(v3_combine(p, v3_load(b)), -1);
    for (int i = 0; i < 3; i++) {
        sup_vec3 reach = v3_scale(lift, b[i]);
        float share = b[i];
        for (int j = (i + 1) % 3; j != i; j = (j + 1) % 3) {
            reach = v3_add_scaled(reach, v3_sub(p[j], p[i]),
                                  b[i] * b[i] * b[j] + b[0] * b[1] * b[2] / 2);
            share += b[i] * b[j] * (b[i] - b[j]);
        }
        at.reach[i] = with_w(reach, share);
    }
    at.normal = v3(0, 1, 0);
    return at;
}

static void carry_inputs(const sup_matching *match, sup_detail *detail) {
    const sup_draft *full = match->full.draft;
    const sup_soft_asset *mesh = full->asset;
    for (uint32_t i = 0, rider = 0; i < mesh->output_count; i++) {
        uint32_t v = mesh->vertex_of_input[i];
        sup_vec3 point = detail->positions[i] = array_vec3(full->mesh->positions, full->welded[i]);
        detail->welded[i] = v == SUP_NONE ? SUP_NONE : mesh->input_of_vertex[v];
        v = v == SUP_NONE ? mesh->riders[rider++].corners[0] : v;
        detail->carried[i] = carry(match->proxy.draft, match->on_proxy[v], point);
    }
}

// Where the mesh gives none that can be used, they are those that it would have without a proxy.
static bool take_normals(sup_draft *full, sup_detail *detail) {
    const sup_soft_asset *mesh = full->asset;
    sup_float4 *points = SUP_TAKE(&full->scratch, sup_float4, mesh->vertex_count);
    sup_vec3 *sums = SUP_TAKE(&full->scratch, sup_vec3, mesh->group_count);
    if (full->scratch.failed)
        return false;
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        points[v] = with_w(mesh->positions[v], 0);
    sup_drawing drawing = {mesh, points, .pose = sup_matrix_identity(), .group_normals = sums};
    sup_draw(&drawing, (sup_buffer){NULL, 0},
             (sup_buffer){&detail->carried->normal.x, sizeof *detail->carried});
    for (uint32_t i = 0; full->mesh->normals.data && i < mesh->output_count; i++) {
        sup_vec3 given = array_vec3(full->mesh->normals, i), *normal = &detail->carried[i].normal;
        if (v3_is_finite(given))
            *normal = v3_normalize_or(given, *normal);
    }
    return true;
}

static void find_loads(const sup_matching *match, const sup_soft_asset *asset, sup_detail *detail) {
    const sup_soft_asset *mesh = match->full.draft->asset;
    float *loads = detail->loads, mean = mesh->info.area / asset->info.area;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const sup_carried *at = &detail->carried[mesh->input_of_vertex[v]];
        for (int k = 0; k < 3; k++)
            loads[at->corners[k]] += at->shares[k] * match->full.areas[v];
    }
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        loads[v] =
            max_f(loads[v] / max_f(match->proxy.areas[v], 1e-30F), LEAST_LOAD * min_f(mean, 1));
    double total = 0; // as a body weighs it, with a quad's area shared evenly
    for (uint32_t f = 0; f < asset->face_count; f++) {
        const uint32_t *c = asset->faces[f].corners, count = c[3] == SUP_NONE ? 3 : 4;
        const uint32_t second[3] = {c[0], c[2], c[count - 1]};
        double area = (v3_length(draft_normal(match->proxy.draft, c)) +
                       v3_length(draft_normal(match->proxy.draft, second))) /
                      2;
        for (uint32_t k = 0; k < count; k++)
            total += area / count * loads[c[k]];
    }
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        loads[v] *= (float)(mesh->info.area / total);
}

// What lies inside a closed part of the proxy is safe.
static float find_overhang(const sup_matching *match) {
    const sup_draft *full = match->full.draft, *proxy = match->proxy.draft;
    uint32_t count = full->asset->vertex_count;
    for (uint32_t v = 0; v < count; v++) {
        const sup_footing *footing = &match->on_proxy[v];
        const uint32_t *c = proxy->corners + 3 * footing->triangle;
        sup_vec3 lift = {0, 0, 0}, out = {0, 0, 0};
        for (int k = 0; k < 3; k++) {
            lift = v3_add_scaled(lift, v3_sub(full->positions[v], proxy->positions[c[k]]),
                                 footing->shares[k]);
            out = v3_add_scaled(out, match->proxy.normals[c[k]], footing->shares[k]);
        }
        bool is_inside = c[0] < proxy->asset->closed_vertex_count && v3_dot(lift, out) < 0;
        full->entries[v] = (sup_keyed){distance_key(is_inside ? 0 : v3_length(lift)), v};
    }
    sup_sort(full->entries, full->spare, count);
    float overhang;
    uint32_t bits = (uint32_t)full->entries[count - 1 - count / 100].key;
    memcpy(&overhang, &bits, sizeof bits);
    return overhang;
}

// From here on, the asset's inputs are the full mesh's.
static void adopt_inputs(const sup_matching *match, sup_soft_asset *asset, sup_detail *detail) {
    const sup_soft_asset *mesh = match->full.draft->asset;
    asset->detail = detail;
    asset->info.input_vertices = asset->output_count = mesh->output_count;
    asset->index_count = asset->rider_count = asset->shaded_count = 0;
    size_t frame_bytes = asset->vertex_count * sizeof(sup_detail_frame);
    asset->group_count = (uint32_t)(frame_bytes / sizeof(sup_vec3) + 1);
    for (uint32_t v = 0; v < asset->vertex_count; v++) {
        asset->input_of_vertex[v] = mesh->input_of_vertex[match->twins[v]];
        detail->anchors[v] = anchor_of(match, v);
    }
    for (uint32_t i = 0; i < mesh->output_count; i++)
        asset->vertex_of_input[i] = detail->carried[i].corners[0];
    asset->info.overhang = find_overhang(match);
    detail->area = mesh->info.area;
    detail->volume = mesh->info.volume;
}

bool sup_cook_binding(sup_draft *full, sup_draft *proxy) {
    sup_soft_asset *asset = proxy->asset;
    sup_pool *pool = &asset->pool;
    uint32_t inputs = full->mesh->vertex_count;
    sup_matching match = {0};
    sup_detail *detail = SUP_TAKE(pool, sup_detail, 1);
    if (!detail || !sup_match(full, proxy, &full->scratch, &match))
        return false;
    detail->carried = SUP_TAKE(pool, sup_carried, inputs);
    detail->positions = SUP_TAKE(pool, sup_vec3, inputs);
    detail->welded = SUP_TAKE(pool, uint32_t, inputs);
    detail->carriers = SUP_TAKE(pool, sup_carrier, proxy->triangle_count);
    detail->anchors = SUP_TAKE(pool, sup_detail_anchor, asset->vertex_count);
    detail->loads = SUP_TAKE(pool, float, asset->vertex_count);
    asset->vertex_of_input = SUP_TAKE(pool, uint32_t, inputs);
    asset->group_of_input = SUP_TAKE(pool, uint32_t, inputs);
    if (pool->failed)
        return false;
    list_carriers(&match.proxy, detail);
    carry_inputs(&match, detail);
    find_loads(&match, asset, detail);
    adopt_inputs(&match, asset, detail);
    return take_normals(full, detail);
}
