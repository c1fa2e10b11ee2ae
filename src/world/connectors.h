#ifndef SUP_WORLD_CONNECTORS_H
#define SUP_WORLD_CONNECTORS_H

#include "soft/ties.h"
#include <supple/connector.h>

typedef struct sup_live_connector {
    sup_pool pool;
    sup_connector_def def;
    sup_driven params;
    sup_pose_node *mount; // null if it leads to a body
    sup_ties ties;
    uint32_t tie_room; // the ties that it was made with; 0 for a grab
    sup_vec3 force;
    sup_vec3 last_force;             // in the latest step that its island was awake for
    struct sup_live_connector *next; // in its island
} sup_live_connector;

extern const sup_def_table sup_connector_table;

// Reads its keys and its mount, and lets go if it is time to.
void sup_connector_begin_step(sup_live_connector *connector, double time, float step);

// Breaks if it has pulled too hard.
void sup_connector_end_step(sup_live_connector *connector, float step);

// Once the teleported bodies have jumped, carries along those that hang by nothing else.
void sup_connectors_teleport(sup_world *world, const sup_jump *jump);

#endif
