// Untangles. Where the line along which two surfaces cross cuts a piece off one of them, the
// smaller piece is drawn back (Baraff, Witkin and Kass 2003). Elsewhere they are moved in the way
// that shortens that line (Volino and Magnenat-Thalmann 2006), and out of a solid by its normal.
// Meanwhile the parts on the line let each other through.
#include "soft/contacts/stages.h"
#include <string.h>

#define UNTANGLING_SPEED 0.3F // m/s
#define PATIENCE 3.0F         // s without progress, over which that fades to nothing

// Strains. Pressure may stretch a solid's edges several times as far.
#define STRAINED 0.1F
#define SNAGGED 0.6F
#define SOLID_ALLOWANCE 5.0F

static sup_vec3 point_at(const sup_contacts *c, uint32_t slot) {
    return xyz(c->start[slot]);
}

// Gives the far corners of the triangles beside the edge, and returns how many there are.
static uint32_t find_wings(const sup_meeting *m, uint32_t lane, sup_vec3 wings[2]) {
    const sup_contacts *c = m->c;
    uint32_t edge = m->edges[lane], count = 0;
    if (m->waiting.slots[0][lane] < c->first_guest) {
        for (int k = 0; k < 2; k++)
            if (m->body->surface->wings[edge][k] != SUP_NONE)
                wings[count++] =
                    point_at(c, m->body->surface->first_slot + m->body->surface->wings[edge][k]);
        return count;
    }
    const sup_trimesh_triangle *triangle = &m->motion.mesh->triangles[edge / 3];
    const uint32_t far[2] = {triangle->corners[(edge + 2) % 3], triangle->wings[edge % 3]};
    for (int k = 0; k < 2 && far[k] != SUP_NONE; k++)
        wings[count++] = mesh_motion_point(&m->motion, far[k], 0, c->first->state->origin);
    return count;
}

static sup_vec3 unit_normal(sup_vec3 a, sup_vec3 b, sup_vec3 c) {
    return v3_normalize_or(triangle_normal(a, b, c), v3(0, 0, 0));
}

static void find_way(const sup_meeting *m, uint32_t lane, sup_crossing *crossing) {
    sup_vec3 at[5], wings[2];
    for (int k = 0; k < 5; k++)
        at[k] = point_at(m->c, crossing->slots[k]);
    sup_vec3 normal = unit_normal(at[2], at[3], at[4]),
             edge = v3_normalize_or(v3_sub(at[1], at[0]), normal);
    uint32_t wing_count = find_wings(m, lane, wings);
    crossing->is_firm = !m->other && m->motion.facing != 0;
    if (crossing->is_firm && crossing->slots[0] < m->c->first_guest) {
        crossing->way = v3_scale(normal, m->motion.facing);
        return;
    }
    float rise = v3_dot(edge, normal);
    rise = rise < 0 ? min_f(rise, -0.05F) : max_f(rise, 0.05F);
    for (uint32_t k = 0; k < wing_count; k++) {
        sup_vec3 own = unit_normal(at[0], at[1], wings[k]);
        if (crossing->is_firm) { // the second triangle runs along the edge the other way
            crossing->way =
                v3_add_scaled(crossing->way, own, k ? m->motion.facing : -m->motion.facing);
            continue;
        }
        // Along the line where the two triangles meet, into the one beside the edge.
        sup_vec3 line = v3_normalize_or(v3_cross(normal, own), v3(0, 0, 0));
        line = v3_scale(line, v3_dot(line, v3_cross(own, edge)) < 0 ? -1.0F : 1.0F);
        crossing->way =
            v3_add(crossing->way, v3_add_scaled(line, normal, -v3_dot(edge, line) / rise));
    }
}

// Where there is a crossing for every few vertices, pulling on them all would only stir them.
static float speed_for(const sup_live_body *body) {
    float patience = 1 - (float)body->state->tangled_steps * body->step.world->step / PATIENCE;
    float density = (float)body->state->crossings / (float)(body->asset->vertex_count + 64);
    return UNTANGLING_SPEED * max_f(patience, 0) / (1 + 2 * density * density);
}

void sup_crossings_keep(sup_meeting *m) {
    sup_contacts *c = m->c;
    _Alignas(64) sup_indices slots[5];
    _Alignas(64) sup_nearness found;
    memcpy(slots, m->waiting.slots, sizeof m->waiting.slots);
    memcpy(slots[4], m->fifth_slots, sizeof m->fifth_slots);
    EACH_BIT (lane, c->kernels->cross_pairs(slots, c->start, &found)) {
        if (c->crossing_count == c->side_room) {
            c->dropped++;
            continue;
        }
        sup_crossing *crossing = &c->crossings[c->crossing_count++];
        *crossing =
            (sup_crossing){.speed = max_f(speed_for(m->body), m->other ? speed_for(m->other) : 0)};
        for (int k = 0; k < 5; k++)
            c->is_loose[crossing->slots[k] = slots[k][lane]] = SUP_CROSSED;
        for (int k = 0; k < 3; k++)
            crossing->weights[k] = found.weights[k + 1][lane];
        find_way(m, lane, crossing);
        if (!crossing->is_firm && crossing->slots[0] < c->first_guest)
            m->body->surface->is_crossed[m->edges[lane]] = true;
        m->body->surface->crossings++;
        if (m->other && m->other != m->body)
            m->other->surface->crossings++;
    }
}

// Slots are joined into patches by `links`.
static uint32_t patch_of(uint64_t *links, uint32_t slot) {
    while (links[slot] != slot)
        slot = (uint32_t)(links[slot] = links[links[slot]]);
    return slot;
}

// Contacts that hold a stretched edge back turn its pull into speed without letting it shorten. In
// a tangle that could grow without end, so such an edge lets go.
static void free_if_snagged(const sup_contacts *c, const sup_live_body *body,
                            const uint32_t ends[2]) {
    uint32_t first = body->surface->first_slot;
    float rest = v3_distance(xyz(body->target[ends[0]]), xyz(body->target[ends[1]])) *
                 max_f(body->def.rest_length, 1);
    float excess = v3_distance(point_at(c, first + ends[0]), point_at(c, first + ends[1])) - rest;
    float unit =
        (rest + gap_of(body)) * (ends[0] < body->asset->closed_vertex_count ? SOLID_ALLOWANCE : 1);
    for (int k = 0; k < 2; k++)
        c->is_loose[first + ends[k]] |= (excess > STRAINED * unit ? SUP_STRAINED : 0) |
                                        (excess > SNAGGED * unit ? SUP_SNAGGED : 0);
}

// Joins what is not parted by a crossed edge, and counts each patch in the w of its `path`.
static void measure_pieces(const sup_contacts *c, const sup_live_body *body) {
    const sup_part_tree *edges = &body->surface->trees[SUP_EDGES];
    uint32_t first = body->surface->first_slot, end = first + body->asset->vertex_count;
    for (uint32_t slot = first; slot < end; slot++) {
        c->colors[slot] = slot;
        c->path[slot].w = 0;
    }
    for (uint32_t e = 0; e < edges->part_count; e++) {
        if (!body->surface->is_crossed[e])
            c->colors[patch_of(c->colors, first + part_corner(edges, e, 1))] =
                patch_of(c->colors, first + part_corner(edges, e, 0));
        body->surface->is_crossed[e] = false;
    }
    for (uint32_t e = 0; e < body->asset->edge_count; e++)
        free_if_snagged(c, body, body->asset->edges[e].ends);
    for (uint32_t slot = first; slot < end; slot++)
        c->path[patch_of(c->colors, slot)].w++;
}

static void draw_back_pieces(sup_contacts *c) {
    EACH_SURFACE (body, c)
        if (body->surface->crossings > 0)
            measure_pieces(c, body);
    for (sup_crossing *x = c->crossings; x < c->crossings + c->crossing_count; x++) {
        if (x->is_firm || x->slots[0] >= c->first_guest)
            continue;
        uint32_t from = patch_of(c->colors, x->slots[0]), to = patch_of(c->colors, x->slots[1]);
        if (from == to)
            continue;
        sup_vec3 normal = unit_normal(point_at(c, x->slots[2]), point_at(c, x->slots[3]),
                                      point_at(c, x->slots[4]));
        bool rises = v3_dot(v3_sub(point_at(c, x->slots[1]), point_at(c, x->slots[0])), normal) > 0;
        bool is_first_smaller =
            c->path[from].w < c->path[to].w || (c->path[from].w == c->path[to].w && from < to);
        x->way = v3_scale(normal, rises == is_first_smaller ? 1.0F : -1.0F);
        x->is_cut = true;
    }
}

// The rest move as one, on each sheet along each line.
static void shorten_lines(const sup_contacts *c) {
    sup_crossing *end = c->crossings + c->crossing_count;
    uint64_t *links = c->colors;
    sup_float4 *sums = c->path;
    for (const sup_crossing *x = c->crossings; x < end; x++) {
        for (int k = 0; k < 5; k++) {
            links[x->slots[k]] = x->slots[k];
            sums[x->slots[k]] = (sup_float4){0};
        }
    }
    for (const sup_crossing *x = c->crossings; x < end; x++)
        for (int k = 1; k < 5 && !x->is_firm; k++)
            if (k != 2)
                links[patch_of(links, x->slots[k])] = patch_of(links, x->slots[k - 1]);
    for (const sup_crossing *x = c->crossings; x < end; x++) {
        for (int side = 0; side < 2 && !x->is_firm; side++) {
            sup_float4 *sum = &sums[patch_of(links, x->slots[2 * side])];
            *sum = with_w(v3_add_scaled(xyz(*sum), x->way, side ? -1.0F : 1.0F), 0);
        }
    }
    for (sup_crossing *x = c->crossings; x < end; x++) {
        uint32_t own = patch_of(links, x->slots[0]), other = patch_of(links, x->slots[2]);
        if (!x->is_firm && !x->is_cut && own != other)
            x->way = v3_sub(xyz(sums[own]), xyz(sums[other]));
        x->way = v3_normalize_or(x->way, v3(0, 0, 0));
    }
}

void sup_crossings_resolve(sup_contacts *c) {
    draw_back_pieces(c);
    shorten_lines(c);
}
