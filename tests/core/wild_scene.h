// A small random scene of every kind of object, and what its bounds need to know of it.
#ifndef TESTS_CORE_WILD_SCENE_H
#define TESTS_CORE_WILD_SCENE_H

#include "meshes.h"
#include "whims.h"

// Node 1 is a child of node 0, and node 2 stands alone.
enum { WILD_NODES = 3, WILD_BODIES = 3, WILD_COLLIDERS = 3, WILD_CONNECTORS = 2, WILD_ACTS = 4 };
enum { WILD_STEPS = 90, WILD_JOINTS = 10, WILD_POINTS = 1024 };

// A handle is zeroed if the object was not drawn, or was refused.
typedef struct wild_body {
    sup_soft_body handle;
    sup_soft_asset *asset;
    sup_body_mode mode;
    uint32_t vertex_count;
    bool is_strained; // by its skin, or by a rest shape
    drawn params;
} wild_body;

typedef struct wild_collider {
    sup_collider handle;
    sup_collider_shape shape;
    bool is_on_node;
    double extent; // m from the origin of its space
    drawn params;
} wild_collider;

typedef struct wild_chain {
    sup_chain handle;
    sup_chain_asset *asset;
    double length; // m of all its bones
} wild_chain;

// What the host does between two steps.
typedef enum wild_deed {
    WILD_MOVE,
    WILD_TELEPORT,
    WILD_RESIZE,
    WILD_TELEPORT_AND_RESIZE,
    WILD_SUSPEND_AND_RESUME,
    WILD_RESET,
    WILD_DEEDS
} wild_deed;

typedef struct wild_act {
    wild_deed deed;
    uint32_t update; // 0 for never
    uint32_t node;
    sup_transform transform;
} wild_act;

typedef struct wild_scene {
    sup_world *world;
    drawn weather, field;
    double step, update; // s
    double extent;       // m that no mesh passes, from the origin of its node
    sup_node nodes[WILD_NODES];
    sup_transform set[WILD_NODES]; // by the host
    wild_act acts[WILD_ACTS];
    bool has_skin, has_field, jiggle_has_faces;
    wild_body bodies[WILD_BODIES];
    wild_collider colliders[WILD_COLLIDERS];
    sup_connector connectors[WILD_CONNECTORS];
    drawn connector_params[WILD_CONNECTORS];
    wild_chain chains[2]; // the second is of VRM springs
    sup_jiggle jiggle;
    drawn jiggle_params;
    sup_deformer deformer;
    uint32_t jiggle_vertices, deformer_vertices;
    sup_emitter emitters[2]; // the first spawns into the second
    drawn emitter_params[3]; // the third are of the first one's other state
} wild_scene;

void wild_scene_make(wild_scene *s, whims *w);
void wild_scene_free(wild_scene *s);

// The world, its nodes and their animation, and the host's acts.
void wild_stage_make(wild_scene *s, whims *w);
void wild_stage_act(wild_scene *s, uint32_t update);
sup_transform wild_transform(whims *w, const char *owner, double height);

// It may be tiny, huge, flat or crumpled. Raises the scene's `extent` to suit.
test_mesh wild_mesh(wild_scene *s, whims *w, const char *owner);

#endif
