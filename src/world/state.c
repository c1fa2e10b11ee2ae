#include "world/state.h"

#include "chain/skeleton.h"
#include "chain/snapshot.h"
#include "collide/snapshot.h"
#include "core/error.h"
#include "deform/deformer.h"
#include "jiggle/snapshot.h"
#include "particles/family.h"
#include "particles/snapshot.h"
#include "pose/field.h"
#include "pose/snapshot.h"
#include "soft/carry.h"
#include "soft/report.h"
#include "soft/snapshot.h"
#include "world/connectors.h"

sup_status sup_world_stream_rooms(sup_stream *s, sup_world *world, sup_error *error) {
    SUP_EACH_OBJECT (sup_live_body, body, &world->soft_bodies) {
        if (sup_stream_count(s, body->carry.colliders != NULL) && s->from)
            SUP_TRY(sup_carry_reserve(body, error));
        if (sup_stream_count(s, body->def.self_collision) && s->from)
            SUP_TRY(sup_world_allow_self_contact(world, body, error));
    }
    SUP_EACH_OBJECT (sup_live_chain, chain, &world->chains)
        if (sup_stream_count(s, skeleton_is_posed(chain)))
            SUP_TRY(sup_skeleton_own_pose(chain, error));
    SUP_EACH_OBJECT (sup_live_emitter, emitter, &world->emitters) {
        uint32_t own = emitter->capacity, needed = sup_stream_count(s, own);
        if (needed > emitter->swarm.stride)
            SUP_TRY(sup_emitter_fit(emitter, needed, NULL, 0, NULL, error));
        emitter->capacity = own;
    }
    return SUP_OK;
}

// Of a node, which may be null.
static void stream_place(sup_stream *s, const sup_pose_node *node) {
    sup_stream_fixed(s, node ? sup_registry_place(&node->pose->nodes, node->id) : 0);
}

static void stream_clock(sup_stream *s, sup_world *world) {
    sup_stream_params(s, &world->params);
    STREAM_FIELDS(s, world->step_count, world->wind);
    STREAM_FIELDS(s, world->emitters_made, world->has_waiting_emitters);
}

static void stream_nodes(sup_stream *s, sup_world *world) {
    sup_pose_stream(s, &world->pose);
}

static void stream_skins(sup_stream *s, sup_world *world) {
    SUP_EACH_OBJECT (sup_live_skin, skin, &world->skins) {
        stream_place(s, skin->node);
        sup_skin_stream(s, skin);
    }
}

static void stream_colliders(sup_stream *s, sup_world *world) {
    SUP_EACH_OBJECT (sup_live_collider, collider, &world->colliders) {
        stream_place(s, collider->mount);
        sup_collider_stream(s, collider, &world->broad);
    }
}

// Handles differ between worlds, so what a contact touched goes by its place in the list.
static void stream_contacts(sup_stream *s, sup_world *world, sup_report *report) {
    if (s->from)
        sup_report_clear(report);
    STREAM(s, report->count);
    for (sup_body_contact *each = report->each; each < report->each + report->count; each++) {
        STREAM_FIELDS(s, each->position, each->impulse);
        STREAM(s, each->vertex);
        uint32_t collider =
            sup_stream_count(s, sup_registry_place(&world->colliders, each->collider.id));
        uint32_t body = sup_stream_count(s, sup_registry_place(&world->soft_bodies, each->body.id));
        if (!s->from)
            continue;
        each->collider.id =
            collider ? ((sup_live_collider *)world->colliders.objects[collider - 1])->id : 0;
        each->body.id = body ? ((sup_live_body *)world->soft_bodies.objects[body - 1])->id : 0;
    }
}

static void stream_bodies(sup_stream *s, sup_world *world) {
    SUP_EACH_OBJECT (sup_live_body, body, &world->soft_bodies) {
        stream_place(s, body->mount);
        sup_stream_fixed(s, body->def.report_contacts);
        sup_body_stream(s, body);
        if (body->near.report)
            stream_contacts(s, world, body->near.report);
    }
}

static void stream_connectors(sup_stream *s, sup_world *world) {
    SUP_EACH_OBJECT (sup_live_connector, connector, &world->connectors) {
        sup_live_body *const *bodies = connector->ties.bodies;
        stream_place(s, bodies[0]->mount);
        stream_place(s, bodies[1] ? bodies[1]->mount : connector->mount);
        sup_stream_fixed(s, connector->tie_room);
        sup_stream_params(s, &connector->params);
        sup_ties_stream(s, &connector->ties);
        STREAM_FIELDS(s, connector->force, connector->last_force);
    }
}

static void stream_fields(sup_stream *s, sup_world *world) {
    SUP_EACH_OBJECT (sup_live_field, field, &world->force_fields) {
        stream_place(s, field->mount);
        sup_stream_params(s, &field->params);
        STREAM_FIELDS(s, field->center, field->strength);
    }
}

static void stream_chains(sup_stream *s, sup_world *world) {
    SUP_EACH_OBJECT (sup_live_chain, chain, &world->chains) {
        stream_place(s, chain->mount);
        sup_chain_stream(s, chain);
    }
}

// A deformer has no state but its nodes'.
static void stream_meshes(sup_stream *s, sup_world *world) {
    SUP_EACH_OBJECT (sup_live_deformer, deformer, &world->deformers)
        stream_place(s, deformer->mount);
    SUP_EACH_OBJECT (sup_live_jiggle, jiggle, &world->jiggles) {
        stream_place(s, jiggle->mount);
        sup_jiggle_stream(s, jiggle, 1 / world->def.step_rate);
    }
}

static void stream_emitters(sup_stream *s, sup_world *world) {
    bool differs = false;
    SUP_EACH_OBJECT (sup_live_emitter, emitter, &world->emitters) {
        stream_place(s, emitter->mount);
        differs |= sup_emitter_stream(s, emitter);
    }
    // A pool that cannot grow counts the births that it drops.
    if (differs)
        SUP_EACH_OBJECT (sup_live_emitter, emitter, &world->emitters)
            sup_family_make_room(emitter, NULL);
}

const sup_state_part sup_state_parts[SUP_STATE_PARTS] = {{"own parameters", stream_clock},
                                                         {"nodes, clips or paths", stream_nodes},
                                                         {"skins", stream_skins},
                                                         {"colliders", stream_colliders},
                                                         {"soft bodies", stream_bodies},
                                                         {"connectors or grabs", stream_connectors},
                                                         {"force fields", stream_fields},
                                                         {"chains", stream_chains},
                                                         {"jiggles or deformers", stream_meshes},
                                                         {"emitters", stream_emitters}};
