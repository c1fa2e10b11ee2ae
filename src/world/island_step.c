// The order of the work in a step of one island.
#include "soft/loads.h"
#include "soft/pieces/pieces.h"
#include "soft/pieces/touches.h"
#include "soft/step.h"
#include "world/islands.h"

// Takes the bodies that sit this step out off the lists, with their connectors.
static sup_island keep_running(sup_live_body *leader) {
    sup_island running = {.next = leader, .connectors = leader->island.connectors};
    sup_live_body **last = &running.next;
    for (sup_live_body *body = leader; body; body = body->island.next)
        if (body->step.is_running)
            last = &body->island.next;
        else
            *last = body->island.next;
    for (sup_live_connector **link = &running.connectors; *link;) {
        sup_live_body *const *bodies = (*link)->ties.bodies;
        if (bodies[0]->step.is_running && (!bodies[1] || bodies[1]->step.is_running))
            link = &(*link)->next;
        else
            *link = (*link)->next;
    }
    return running;
}

static void reverse_connectors(sup_island *all) {
    sup_live_connector *rest = all->connectors;
    for (all->connectors = NULL; rest;) {
        sup_live_connector *connector = rest;
        rest = connector->next;
        connector->next = all->connectors;
        all->connectors = connector;
    }
}

// The second pass mirrors the first. Pulls that always come in one order feed some motions.
static void pull_back(sup_island all, uint32_t substep) {
    reverse_connectors(&all);
    EACH_CONNECTOR (connector, &all)
        sup_ties_pull(&connector->ties, substep, false);
    reverse_connectors(&all);
    // A tether may have dragged a piece off its pins by a loan, and it would chatter between the
    // two.
    EACH_BODY (body, &all)
        if (body->pins.any_tied && body->ties)
            sup_ties_pull(&body->pieces->pins, substep, false);
    // A pull past the limits of `skin` is undone in any case, and must not be left as velocity.
    EACH_BODY (body, &all)
        if (body->ties)
            sup_step_limit(body, substep);
}

static void meet_colliders(const sup_island *all, const sup_contacts *contacts, uint32_t substep) {
    EACH_BODY (body, all)
        if (!body->pieces)
            sup_near_collide(body, substep,
                             contacts->is_on &&
                                 (body_touches_itself(body) || all->next->island.next));
}

// Colliders have the last word on velocities.
static void collide(const sup_island *all, sup_contacts *contacts, uint32_t substep) {
    meet_colliders(all, contacts, substep);
    sup_touches_solve(all->next);
    if (!contacts->is_on)
        return;
    bool again = true;
    for (uint32_t round = 0; again; round++) {
        again = sup_contacts_solve(contacts, substep, round);
        if (contacts->row_count + contacts->piece_row_count > 0)
            meet_colliders(all, contacts, substep);
        if (contacts->piece_row_count > 0)
            sup_touches_solve(all->next);
    }
    sup_contacts_ease(contacts);
}

static void run_substep(const sup_island *all, sup_contacts *contacts, uint32_t substep) {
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
    pull_back(*all, substep);
    collide(all, contacts, substep);
    EACH_BODY (body, all)
        sup_step_end_substep(body, substep);
}

void sup_island_step(sup_live_body *leader, const sup_surroundings *world) {
    sup_step_prepare(leader, world);
    EACH_BODY (body, &leader->island)
        sup_step_prepare(body, world);
    const sup_island all = keep_running(leader);
    if (!all.next || sup_island_sleeps(&all))
        return;
    sup_loads_share(all.next);
    uint32_t substeps = 0;
    EACH_BODY (body, &all)
        substeps = max_u(substeps, body->plan.own_substeps);
    EACH_BODY (body, &all)
        sup_step_begin(body, substeps);
    sup_touches_find(all.next);
    sup_contacts contacts;
    sup_contacts_begin(&contacts, all.next,
                       (sup_contact_room){leader->island.slots, leader->island.contacts},
                       leader->island.memory);
    for (uint32_t substep = 0; substep < substeps; substep++)
        run_substep(&all, &contacts, substep);
    sup_contacts_end(&contacts);
    sup_touches_remember(all.next);
    EACH_CONNECTOR (connector, &all)
        sup_connector_end_step(connector, world->step);
    EACH_BODY (body, &all)
        sup_step_end(body);
    sup_island_watch(&all, contacts.row_count + contacts.piece_row_count > 0);
}
