#include "world/islands.h"

#include "core/error.h"
#include "core/sort.h"
#include "soft/frame.h"
#include <string.h>

// Room for contacts beyond their own, which a coarse body needs on a fine collider. The first few
// bodies get this much each, and more than that share theirs.
enum { SPARE_CONTACTS = 4096, BODIES_WITH_SPARE = 8 };

enum { ROUNDING = 4096 }; // bytes by which a body's share of that may round up

// Where a body may get to in the step, in the world.
typedef struct sup_reach {
    sup_dvec3 low, high;
} sup_reach;

static size_t size_for(uint32_t bodies, size_t needed) {
    return needed + min_u(bodies, BODIES_WITH_SPARE) *
                        sup_contacts_size((sup_contact_room){0, SPARE_CONTACTS});
}

sup_status sup_islands_reserve(sup_world *world, const sup_live_body *body, size_t *reserved,
                               sup_error *error) {
    sup_island_room old = world->island_room ? *world->island_room : (sup_island_room){0};
    size_t own = sup_contacts_size(sup_contact_room_of(body)) + ROUNDING;
    uint32_t bodies =
        world->soft_bodies.listed_count - world->soft_bodies.removed_count + (*reserved == 0);
    if (own <= *reserved)
        return SUP_OK;
    size_t needed = old.needed + own - *reserved, size = size_for(bodies, needed);
    if (!world->island_room || size > old.size || bodies > old.body_room) {
        sup_island_room *room = SUP_NEW_OWNER(&world->def.allocator, sup_island_room);
        if (!room)
            return SUP_FAIL_MEMORY(error);
        room->size = size > old.size ? size + old.size / 2 : old.size;
        room->body_room = 2 * bodies;
        room->memory = sup_pool_take_scratch(&room->pool, room->size, 1);
        room->order = SUP_TAKE(&room->pool, sup_keyed, (size_t)2 * room->body_room);
        room->reaches = SUP_TAKE(&room->pool, sup_reach, room->body_room);
        if (room->pool.failed) {
            sup_pool_free(&room->pool);
            return SUP_FAIL_MEMORY(error);
        }
        sup_islands_free(world);
        world->island_room = room;
    }
    world->island_room->needed = needed;
    *reserved = own;
    return SUP_OK;
}

void sup_islands_release(sup_world *world, size_t reserved) {
    if (reserved > 0)
        world->island_room->needed -= reserved;
}

void sup_islands_free(sup_world *world) {
    if (world->island_room)
        sup_pool_free(&world->island_room->pool);
    world->island_room = NULL;
}

static sup_live_body *leader_of(sup_live_body *body) {
    while (body->island.leader != body)
        body = body->island.leader = body->island.leader->island.leader;
    return body;
}

static void unite(sup_live_body *a, sup_live_body *b) {
    a = leader_of(a);
    b = leader_of(b);
    if (a->island.order < b->island.order)
        b->island.leader = a;
    else
        a->island.leader = b;
}

// Its mount may have set off since the last step, and takes it along if it hangs.
static sup_reach reach_of(const sup_live_body *body, const sup_world *world) {
    const sup_soft_state *state = body->state;
    float step = 1 / world->def.step_rate,
          fall = v3_largest(world->def.gravity) * fabsf(body->def.gravity_scale) * step;
    float reach =
        1.25F * (state->speed + fall) * step + 1.5F * body_thickness(body) + body->mean_edge / 200;
    if (body_hangs(body)) {
        sup_matrix last = frame_pose(body);
        const sup_matrix *now = &body->mount->matrix;
        float turn =
            v3_distance(last.x, now->x) + v3_distance(last.y, now->y) + v3_distance(last.z, now->z);
        reach += v3_largest(dv3_relative(sup_matrix_point(now, body_center(body)),
                                         sup_matrix_point(&last, body_center(body))));
        reach += turn * body->rest_radius / max_f(body->scale, 1e-10F);
    }
    sup_vec3 half = v3_add(state->half_size, v3_all(reach));
    return (sup_reach){dv3_offset(state->origin, v3_sub(state->center, half)),
                       dv3_offset(state->origin, v3_add(state->center, half))};
}

// A number that sorts as the coordinate does.
static uint64_t sort_key(double coordinate) {
    uint64_t bits;
    memcpy(&bits, &coordinate, sizeof bits);
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

// Sweeps along X.
static void unite_neighbors(sup_world *world, uint32_t bodies) {
    sup_island_room *room = world->island_room;
    sup_live_body *const *all = (sup_live_body *const *)world->soft_bodies.objects;
    uint32_t count = 0;
    for (uint32_t i = 0; i < bodies; i++) {
        if (!all[i]->def.body_collision || all[i]->state->activity == SUP_SUSPENDED)
            continue;
        room->reaches[i] = reach_of(all[i], world);
        room->order[count++] = (sup_keyed){sort_key(room->reaches[i].low.x), i};
    }
    sup_sort(room->order, room->order + count, count);
    for (uint32_t i = 0; i < count; i++) {
        const sup_reach *a = &room->reaches[room->order[i].item];
        for (uint32_t j = i + 1; j < count; j++) {
            const sup_reach *b = &room->reaches[room->order[j].item];
            if (b->low.x > a->high.x)
                break;
            if (a->low.y <= b->high.y && b->low.y <= a->high.y && a->low.z <= b->high.z &&
                b->low.z <= a->high.z &&
                bodies_collide(all[room->order[i].item], all[room->order[j].item]))
                unite(all[room->order[i].item], all[room->order[j].item]);
        }
    }
}

static void share_memory(const sup_world *world, uint32_t bodies) {
    uint32_t spare = SPARE_CONTACTS * BODIES_WITH_SPARE / max_u(bodies, BODIES_WITH_SPARE);
    size_t used = 0;
    for (uint32_t i = 0; i < bodies; i++) {
        sup_live_body *leader = world->soft_bodies.objects[i];
        sup_island *island = &leader->island;
        if (island->leader != leader)
            continue;
        for (const sup_live_body *body = leader; body; body = body->island.next) {
            sup_contact_room own = sup_contact_room_of(body);
            island->slots += own.slots;
            island->contacts += own.contacts + (body->def.max_contacts ? 0 : spare);
        }
        island->memory = world->island_room->memory + used;
        used += sup_contacts_size((sup_contact_room){island->slots, island->contacts});
    }
}

void sup_islands_find(sup_world *world) {
    uint32_t bodies = sup_registry_list(&world->soft_bodies);
    uint32_t connectors = sup_registry_list(&world->connectors);
    for (uint32_t i = 0; i < bodies; i++) {
        sup_live_body *body = world->soft_bodies.objects[i];
        body->island = (sup_island){body, .order = i, .substeps = body->island.substeps,
                                    .reserved = body->island.reserved};
    }
    for (uint32_t i = 0; i < connectors; i++) {
        const sup_ties *ties = &((sup_live_connector *)world->connectors.objects[i])->ties;
        if (ties->count > 0 && ties->bodies[1])
            unite(ties->bodies[0], ties->bodies[1]);
    }
    if (bodies > 1)
        unite_neighbors(world, bodies);
    for (uint32_t i = bodies; i-- > 0;) {
        sup_live_body *body = world->soft_bodies.objects[i], *leader = leader_of(body);
        if (leader != body) {
            body->island.next = leader->island.next;
            leader->island.next = body;
        }
    }
    share_memory(world, bodies);
    for (uint32_t i = connectors; i-- > 0;) {
        sup_live_connector *connector = world->connectors.objects[i];
        sup_island *island = &leader_of(connector->ties.bodies[0])->island;
        if (connector->ties.count > 0) {
            connector->next = island->connectors;
            island->connectors = connector;
        }
    }
}
