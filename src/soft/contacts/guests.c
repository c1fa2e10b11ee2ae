// Brings in the corners, edges and triangles of colliders and pieces that are near a body.
#include "core/hash.h"
#include "soft/contacts/stages.h"
#include "soft/frame.h"
#include "soft/holds.h"
#include <string.h>

// A sphere or a capsule as a point or an edge.
typedef struct core_mesh {
    sup_trimesh mesh;
    sup_trimesh_triangle triangle;
    sup_vec3 points[2][2];
} core_mesh;

static bool is_round(const sup_live_collider *collider) {
    return collider->def.shape == SUP_COLLIDER_SPHERE ||
           collider->def.shape == SUP_COLLIDER_CAPSULE;
}

// Whether the contact of its vertices, and of a line's segments, is not enough.
static bool needs_guests(const sup_live_body *body, const sup_live_collider *collider) {
    if (collider->def.shape > SUP_COLLIDER_BOX)
        return true;
    if (collider->def.shape == SUP_COLLIDER_PLANE || collider->def.inside || body->asset->is_lines)
        return false;
    // Between the vertices of a square face, a ball bulges through by this much.
    float edge = longest_edge_of(body);
    float radius = min_f(collider->after.radius, collider->after.end_radius) + gap_of(body);
    return !is_round(collider) || edge * edge / (4 * radius) > gap_of(body) / 2;
}

static sup_mesh_motion motion_of(const sup_live_collider *collider, core_mesh *core) {
    if (!is_round(collider))
        return sup_collider_mesh(collider);
    bool is_capsule = collider->def.shape == SUP_COLLIDER_CAPSULE;
    core->triangle = (sup_trimesh_triangle){
        {0, 1, 1}, {SUP_NONE, SUP_NONE, SUP_NONE}, is_capsule ? 3 : 1, is_capsule};
    core->mesh = (sup_trimesh){2, 1, .triangles = &core->triangle};
    sup_mesh_motion motion = {&core->mesh, {core->points[0], core->points[1]}, .facing = 0};
    for (int end = 0; end < 2; end++) {
        const sup_placement *at = end ? &collider->after : &collider->before;
        core->points[end][0] = v3_scale(at->extent, -1);
        core->points[end][1] = at->extent;
        motion.matrices[end] = sup_matrix_identity();
        motion.matrices[end].origin = at->center;
    }
    return motion;
}

typedef struct expectation {
    const sup_live_body *body;
    sup_mesh_motion motion;
    bool is_met;
} expectation;

static void expect_edges(void *user, uint32_t index) {
    expectation *e = user;
    const sup_trimesh_triangle *triangle = &e->motion.mesh->triangles[index];
    EACH_BIT (k, triangle->own_edges) {
        sup_box box = {v3_all(INFINITY), v3_all(-INFINITY)};
        for (int i = 0; i < 4; i++) {
            sup_vec3 p = mesh_motion_point(&e->motion, triangle->corners[(k + i / 2) % 3], i % 2,
                                           e->body->state->origin);
            box = (sup_box){v3_min(box.low, p), v3_max(box.high, p)};
        }
        e->is_met |= boxes_overlap(&box, &(sup_box){e->body->step.low, e->body->step.high});
    }
}

bool sup_guests_expected(const sup_live_body *body) {
    for (uint32_t i = 0; i < body->near.count; i++) {
        const sup_live_collider *collider = body->near.each[i].collider;
        if (!needs_guests(body, collider))
            continue;
        if (collider->def.shape != SUP_COLLIDER_BOX)
            return true;
        expectation e = {body, sup_collider_mesh(collider), false}; // a floor's edges are far away
        sup_mesh_motion_visit(&e.motion, body->state->origin, body->step.low, body->step.high,
                              expect_edges, &e);
        if (e.is_met)
            return true;
    }
    return false;
}

// Where a piece's centre began the substep.
static sup_vec3 piece_start(const sup_contacts *c, sup_live_body *owner, uint32_t piece) {
    sup_vec3 now = v3_add(xyz(owner->position[piece]), xyz(owner->move[piece]));
    now = v3_add(now, dv3_relative(owner->state->origin, c->first->state->origin));
    return v3_sub(now, hold_travel(&(sup_hold){owner, piece, {0, 0, 0}}));
}

static void move_guest(const sup_contacts *c, uint32_t slot) {
    const sup_guest *guest = &c->guests[slot - c->first_guest];
    if (guest->near) {
        c->start[slot] = with_w(v3_add_scaled(guest->home, guest->travel, (float)c->substep), 0);
        c->travel[slot] = with_w(guest->travel, 0);
        return;
    }
    sup_hold hold = {guest->owner, guest->piece,
                     quat_rotate(guest->owner->pieces->each[guest->piece].rotation, guest->home)};
    c->start[slot] = with_w(v3_add(piece_start(c, guest->owner, guest->piece), hold.arm), 0);
    c->travel[slot] = with_w(hold_travel(&hold), 0);
}

void sup_guests_move(const sup_contacts *c) {
    for (uint32_t i = 0; i < c->guest_count; i++)
        move_guest(c, c->first_guest + i);
}

static void find_path(const sup_contacts *c, uint32_t slot) {
    sup_vec3 path = v3_scale(v3_sub(xyz(c->travel[slot]), c->drift), (float)c->span);
    c->path[slot] = with_w(path, c->guests[slot - c->first_guest].near ? 0 : v3_length(path) / 4);
}

// Its entry in the table, or the empty one that it would take.
static uint32_t *entry_for(const sup_contacts *c, const sup_guest *of, uint32_t vertex) {
    uint64_t size = (uint64_t)2 * c->guest_room;
    uint64_t place = (hash_word(hash_word(of->body->serial, of->piece), vertex) >> 32) * size >> 32;
    for (; c->guest_table[place]; place = place + 1 < size ? place + 1 : 0) {
        const sup_guest *known = &c->guests[c->guest_table[place] - 1];
        if (known->vertex == vertex && known->piece == of->piece && known->near == of->near &&
            known->owner == of->owner && known->body == of->body)
            break;
    }
    return &c->guest_table[place];
}

static void fill_table(sup_contacts *c) {
    memset(c->guest_table, 0, (size_t)2 * c->guest_room * sizeof *c->guest_table);
    for (uint32_t i = 0; i < c->guest_count; i++)
        *entry_for(c, &c->guests[i], c->guests[i].vertex) = i + 1;
    c->has_table = true;
}

// SUP_NONE if there is no room.
static uint32_t slot_of(sup_meeting *m, uint32_t vertex) {
    sup_contacts *c = m->c;
    if (!c->has_table)
        fill_table(c);
    uint32_t *entry = entry_for(c, &m->guest, vertex);
    if (*entry) {
        find_path(c, c->first_guest + *entry - 1);
        return c->first_guest + *entry - 1;
    }
    if (c->guest_count == c->guest_room)
        return SUP_NONE;
    uint32_t slot = c->first_guest + c->guest_count;
    sup_guest *guest = &c->guests[c->guest_count];
    *entry = ++c->guest_count;
    *guest = m->guest;
    guest->vertex = vertex;
    if (guest->near) {
        guest->home = mesh_motion_point(&m->motion, vertex, 0, c->first->state->origin);
        sup_vec3 way =
            v3_sub(mesh_motion_point(&m->motion, vertex, 1, c->first->state->origin), guest->home);
        guest->travel = v3_scale(way, 1 / (float)c->first->plan.substeps);
    } else {
        sup_matrix scale = frame_scale(guest->owner);
        guest->home = matrix_direction(
            &scale, v3_sub(m->motion.points[0][vertex], guest->owner->mass_center));
    }
    c->is_loose[slot] = false;
    move_guest(c, slot);
    find_path(c, slot);
    return slot;
}

// One corner, edge or triangle of the mesh.
typedef struct part {
    sup_meeting *m;
    uint32_t count, vertices[3], slots[3];
    bool comes_first, has_slots;
    const sup_part_tree *tree;
} part;

static void visit_node(void *user, uint32_t edge, uint32_t node, uint32_t lanes) {
    part *p = user;
    for (uint32_t k = 0; k < p->count && !p->has_slots; k++) {
        p->slots[k] = slot_of(p->m, p->vertices[k]);
        if (p->slots[k] == SUP_NONE) {
            p->m->c->dropped++;
            return;
        }
    }
    p->has_slots = true;
    sup_meet_parts(p->m, p->slots, p->comes_first, edge, p->tree, p->m->body->surface->first_slot,
                   node, lanes);
}

// One kind of its parts against one kind of the body's.
typedef struct pass {
    sup_meeting *m;
    uint32_t own_kind, body_kind;
    float from, to; // the fractions of its motion that the pairs are for
} pass;

static sup_box sweep_of(const pass *p, uint32_t vertex) {
    const sup_contacts *c = p->m->c;
    sup_vec3 a = mesh_motion_point(&p->m->motion, vertex, 0, c->first->state->origin);
    sup_vec3 b = mesh_motion_point(&p->m->motion, vertex, 1, c->first->state->origin);
    sup_vec3 from = v3_lerp(a, b, p->from),
             to = v3_add_scaled(v3_lerp(a, b, p->to), c->drift, -(float)c->span);
    sup_vec3 pad = v3_all(max_f(p->m->gap - c->widest_gap / 2, 0) +
                          (p->m->guest.near ? 0 : v3_distance(from, to) / 4));
    return (sup_box){v3_sub(v3_min(from, to), pad), v3_add(v3_max(from, to), pad)};
}

static void visit_triangle(void *user, uint32_t index) {
    const pass *p = user;
    sup_meeting *m = p->m;
    const sup_trimesh_triangle *triangle = &m->motion.mesh->triangles[index];
    const uint32_t owned[] = {triangle->own_corners, triangle->own_edges, 1};
    EACH_BIT (first, owned[p->own_kind]) {
        part one = {m, p->own_kind + 1, .comes_first = p->own_kind != SUP_TRIANGLES,
                    .tree = &m->body->surface->trees[p->body_kind]};
        sup_box box = {v3_all(INFINITY), v3_all(-INFINITY)};
        for (uint32_t k = 0; k < one.count; k++) {
            sup_box own = sweep_of(p, one.vertices[k] = triangle->corners[(first + k) % 3]);
            box = (sup_box){v3_min(box.low, own.low), v3_max(box.high, own.high)};
        }
        sup_tree_overlap(m->c->kernels, &box, 3 * index + first, one.tree, visit_node, &one);
    }
}

static void run_pass(pass p, sup_pair_kind kind, float reach) {
    sup_meeting *m = p.m;
    const sup_contacts *c = m->c;
    const sup_part_tree *tree = &m->body->surface->trees[p.body_kind];
    sup_vec3 drift = v3_scale(c->drift, (float)c->span), pad = v3_all(m->gap + reach);
    if (tree->depth == 0)
        return;
    m->trees[0] = p.own_kind == SUP_TRIANGLES ? tree : NULL;
    sup_meet_next(m, kind, p.own_kind == SUP_TRIANGLES ? m->motion.facing : 0);
    if (m->motion.mesh->nodes)
        sup_mesh_motion_visit(&m->motion, c->first->state->origin,
                              v3_sub(v3_add(tree->bounds.low, v3_min(drift, v3_all(0))), pad),
                              v3_add(v3_add(tree->bounds.high, v3_max(drift, v3_all(0))), pad),
                              visit_triangle, &p);
    else
        visit_triangle(&p, 0);
    sup_meet_next(m, kind, 0);
}

// `reach` is how much further it may go than its motion says.
static void meet_mesh(sup_meeting *m, float from, float to, float reach, bool with_faces) {
    bool has_body = !m->guest.near || !is_round(m->guest.near->collider);
    if (!m->triage && has_body) {

        run_pass((pass){m, SUP_TRIANGLES, SUP_EDGES, from, to}, SUP_EDGE_FACE, reach);
        run_pass((pass){m, SUP_EDGES, SUP_TRIANGLES, from, to}, SUP_EDGE_FACE, reach);
    }
    if (!m->triage)
        return;
    if (with_faces)
        run_pass((pass){m, SUP_TRIANGLES, SUP_VERTICES, from, to}, SUP_POINT_FACE, reach);
    run_pass((pass){m, SUP_VERTICES, SUP_TRIANGLES, from, to}, SUP_POINT_FACE, reach);
    run_pass((pass){m, SUP_EDGES, SUP_EDGES, from, to},
             m->body->asset->is_lines ? SUP_LINE_EDGE : SUP_EDGE_EDGE, reach);
}

static bool is_buried(const sup_meeting *m, uint32_t slot, sup_vec3 *way) {
    const sup_live_collider *collider = m->guest.near->collider;
    return m->c->travel[slot].w > 0 &&
           sup_collider_distance(collider, &collider->before, m->c->first->state->origin,
                                 xyz(m->c->start[slot]), way) < 0;
}

// Each vertex inside a solid counts as a crossing, with the shortest way out. They are looked for
// only while the body is tangled, or when one that is tried in turn is found there.
static void dig_out(sup_meeting *m) {
    sup_contacts *c = m->c;
    const sup_live_body *body = m->body;
    const sup_surroundings *world = body->step.world;
    uint32_t first = body->surface->first_slot, count = body->asset->vertex_count,
             anchor = SUP_NONE;
    sup_vec3 way;
    if (body->surface->crossings == 0 && body->state->crossings == 0 &&
        !is_buried(m,
                   first + (uint32_t)(hash_word(1, (uint64_t)(world->time / world->step)) >> 32) %
                               count,
                   &way))
        return;
    for (uint32_t slot = first; slot < first + count && c->crossing_count < c->side_room; slot++) {
        if (!is_buried(m, slot, &way) ||
            (anchor == SUP_NONE && (anchor = slot_of(m, 0)) == SUP_NONE))
            continue;
        c->crossings[c->crossing_count++] = (sup_crossing){{slot, slot, anchor, anchor, anchor},
                                                           {1, 0, 0},
                                                           way,
                                                           true,
                                                           false,
                                                           SUP_EASING_SPEED / 2};
        body->surface->crossings++;
    }
}

static void meet_collider(sup_meeting *m, sup_near_collider *near) {
    const sup_live_collider *collider = near->collider;
    const sup_live_body *body = m->body;
    float share = 1 / (float)body->plan.substeps;
    core_mesh core;
    m->guest = (sup_guest){m->body, near, .piece = (uint32_t)collider->serial};
    m->motion = motion_of(collider, &core);
    m->gap = gap_of(body) +
             (is_round(collider) ? min_f(collider->after.radius, collider->after.end_radius) : 0);
    m->friction = sqrtf(body->def.friction * collider->def.friction);
    m->restitution = max_f(body->def.restitution, collider->def.restitution);
    meet_mesh(m, (float)m->c->substep * share, (float)(m->c->substep + m->c->span) * share, 0,
              collider->def.shape > SUP_COLLIDER_BOX);
    if (!m->triage && collider->def.shape > SUP_COLLIDER_BOX && m->motion.facing != 0)
        dig_out(m);
}

static void meet_piece(sup_meeting *m, sup_live_body *owner, uint32_t piece) {
    const sup_contacts *c = m->c;
    const sup_pieces *p = owner->pieces;
    sup_vec3 center = piece_start(c, owner, piece),
             travel = hold_travel(&(sup_hold){owner, piece, {0, 0, 0}});
    float reach = 1.25F * (float)c->span *
                  (v3_distance(travel, c->drift) + v3_length(p->motions[piece].turn) * p->radius);
    sup_vec3 half = v3_all(p->radius + reach + m->gap);
    if (!boxes_overlap(&(sup_box){v3_sub(center, half), v3_add(center, half)},
                       &m->body->surface->trees[SUP_EDGES].bounds))
        return;
    const sup_trimesh *mesh = &owner->asset->hull_mesh;
    sup_matrix scale = frame_scale(owner);
    m->guest = (sup_guest){m->body, .owner = owner, .piece = piece};
    m->motion = (sup_mesh_motion){mesh,
                                  {mesh->points, mesh->points},
                                  .facing = p->hull.face_count < 4               ? 0
                                            : sup_matrix_determinant(&scale) < 0 ? -1.0F
                                                                                 : 1.0F};
    for (int end = 0; end < 2; end++) {
        sup_matrix turn = matrix_of_quat(
            quat_turned(p->each[piece].rotation, v3_scale(p->motions[piece].turn, (float)end)));
        sup_matrix *matrix = &m->motion.matrices[end];
        *matrix = sup_matrix_multiply(&turn, &scale);
        matrix->origin = dv3_offset(c->first->state->origin,
                                    v3_sub(v3_add_scaled(center, travel, (float)end),
                                           matrix_direction(matrix, owner->mass_center)));
    }
    if (mesh->triangle_count > 0)
        meet_mesh(m, 0, (float)c->span, reach, true);
}

void sup_meet_guests(sup_meeting *m) {
    const sup_live_body *body = m->body;
    for (uint32_t i = 0; i < body->near.count; i++)
        if (needs_guests(body, body->near.each[i].collider))
            meet_collider(m, &body->near.each[i]);
    for (sup_live_body *owner = m->c->first; owner; owner = owner->island.next) {
        if (!owner->pieces || !bodies_collide(body, owner))
            continue;
        m->gap = max_f(gap_of(body), gap_of(owner));
        m->friction = sqrtf(body->def.friction * owner->def.friction);
        // A bounce off a piece that swings on its pins or its ties would feed on their pull.
        m->restitution =
            pieces_are_tied(owner) ? 0 : max_f(body->def.restitution, owner->def.restitution);
        for (uint32_t piece = 0; piece < owner->asset->vertex_count; piece++)
            meet_piece(m, owner, piece);
    }
}
