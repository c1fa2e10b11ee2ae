#include "world/islands.h"

#include "soft/pieces/touches.h"
#include "soft/step.h"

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

void sup_islands_find(sup_world *world) {
    uint32_t bodies = sup_registry_list(&world->soft_bodies);
    uint32_t connectors = sup_registry_list(&world->connectors);
    for (uint32_t i = 0; i < bodies; i++) {
        sup_live_body *body = world->soft_bodies.objects[i];
        body->island = (sup_island){body, .order = i, .substeps = body->island.substeps};
    }
    for (uint32_t i = 0; i < connectors; i++) {
        const sup_ties *ties = &((sup_live_connector *)world->connectors.objects[i])->ties;
        if (ties->count > 0 && ties->bodies[1])
            unite(ties->bodies[0], ties->bodies[1]);
    }
    for (uint32_t i = bodies; i-- > 0;) {
        sup_live_body *body = world->soft_bodies.objects[i], *leader = leader_of(body);
        if (leader != body) {
            body->island.next = leader->island.next;
            leader->island.next = body;
        }
    }
    for (uint32_t i = connectors; i-- > 0;) {
        sup_live_connector *connector = world->connectors.objects[i];
        sup_island *island = &leader_of(connector->ties.bodies[0])->island;
        if (connector->ties.count > 0) {
            connector->next = island->connectors;
            island->connectors = connector;
        }
    }
}

// Takes the bodies that sit this step out off the lists, with their connectors.
static sup_island keep_running(sup_live_body *leader) {
    sup_island running = {.next = leader, .connectors = leader->island.connectors};
    for (sup_live_body **link = &running.next; *link;) {
        if ((*link)->step.is_running)
            link = &(*link)->island.next;
        else
            *link = (*link)->island.next;
    }
    for (sup_live_connector **link = &running.connectors; *link;) {
        sup_live_body *const *bodies = (*link)->ties.bodies;
        if (bodies[0]->step.is_running && (!bodies[1] || bodies[1]->step.is_running))
            link = &(*link)->next;
        else
            *link = (*link)->next;
    }
    return running;
}

#define EACH_BODY(body, all) for (sup_live_body *body = (all)->next; body; body = body->island.next)
#define EACH_CONNECTOR(connector, all)                                                             \
    for (sup_live_connector *connector = (all)->connectors; connector; connector = connector->next)

// A body may have to carry any other that it is tied to and that has no pins of its own.
static void share_loads(const sup_island *all) {
    EACH_CONNECTOR (connector, all) {
        sup_live_body *const *bodies = connector->ties.bodies;
        for (int side = 0; side < 2 && bodies[1] && bodies[0] != bodies[1]; side++)
            bodies[side]->island.load_mass +=
                body_hangs(bodies[!side]) ? 0 : body_mass(bodies[!side]);
    }
    EACH_BODY (body, all)
        sup_step_bear(body, body->island.load_mass);
}

static void run_substep(const sup_island *all, uint32_t substep) {
    sup_touches_prepare(all->next, substep);
    EACH_BODY (body, all)
        sup_step_predict(body, substep);
    EACH_CONNECTOR (connector, all)
        sup_ties_pull(&connector->ties, substep, true);
    EACH_CONNECTOR (connector, all)
        sup_ties_lend(&connector->ties);
    EACH_BODY (body, all)
        sup_step_constrain(body, substep);
    EACH_CONNECTOR (connector, all)
        sup_ties_repay(&connector->ties);
    EACH_CONNECTOR (connector, all)
        sup_ties_pull(&connector->ties, substep, false);
    EACH_BODY (body, all)
        if (!body->pieces)
            sup_near_collide(body, substep);
    sup_touches_solve(all->next);
    EACH_BODY (body, all)
        sup_step_end_substep(body);
}

void sup_island_step(sup_live_body *leader, const sup_surroundings *world) {
    for (sup_live_body *body = leader; body; body = body->island.next)
        sup_step_prepare(body, world);
    const sup_island all = keep_running(leader);
    share_loads(&all);
    uint32_t substeps = 0;
    EACH_BODY (body, &all)
        substeps = max_u(substeps, body->plan.own_substeps);
    EACH_BODY (body, &all)
        sup_step_begin(body, substeps);
    sup_touches_find(all.next);
    for (uint32_t substep = 0; substep < substeps; substep++)
        run_substep(&all, substep);
    sup_touches_remember(all.next);
    EACH_CONNECTOR (connector, &all)
        sup_connector_end_step(connector, world->step);
    EACH_BODY (body, &all)
        sup_step_end(body);
}
