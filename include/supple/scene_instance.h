// Plays a cooked scene in a world. A hundred instances share one scene and its assets.
#ifndef SUPPLE_SCENE_INSTANCE_H
#define SUPPLE_SCENE_INSTANCE_H

#include "chain.h"
#include "connector.h"
#include "emitter.h"
#include "jiggle.h"
#include "scene.h"

typedef struct sup_scene_instance {
    uint64_t id;
} sup_scene_instance;

typedef struct sup_scene_instance_def {
    uint32_t size;
    // Leaves out the colliders that have no node, such as the floor that it was tuned on.
    bool without_world_colliders;
    // Leaves out its clips, keys on nodes and paths, for a game that moves the nodes itself.
    bool without_animation;
    const sup_scene *scene; // must outlive the instance
    // What stood in the scene's world hangs from this; none for the world. Where it now stands also
    // turns bodies' first velocities, and moves the centres of emitters' regions and zones, which
    // keep their size and the world's axes and do not follow it.
    sup_node node;
} sup_scene_instance_def;

static inline sup_scene_instance_def sup_scene_instance_def_default(void) {
    sup_scene_instance_def def;
    sup_def_init(SUP_DEF_SCENE_INSTANCE, &def, sizeof def);
    return def;
}

// Makes all its nodes and objects. Its clips and keys count from the world's latest step. Alone and
// with these defaults, in a new world from sup_scene_get_world_def(), it has the bits of the
// scene's bake. The memory taken is what its defs ask for, such as an emitter's `max_particles`.
SUP_API sup_status sup_scene_instance_create(sup_world *world, const sup_scene_instance_def *def,
                                             sup_scene_instance *instance, sup_error *error);

// With what is left of its nodes and objects. Destroy first what you have made that uses them, or
// it fails with SUP_ERROR_IN_USE, having destroyed only some.
SUP_API sup_status sup_scene_instance_destroy(sup_world *world, sup_scene_instance instance,
                                              sup_error *error);

// A handle for each of sup_scene_node_at(), in an array that lasts as long as the instance.
SUP_API sup_status sup_scene_instance_get_nodes(sup_world *world, sup_scene_instance instance,
                                                const sup_node **nodes, uint32_t *count,
                                                sup_error *error);

// Only the one for its kind is not zeroed, and not even that if it was left out.
typedef struct sup_object_handles {
    uint32_t size;
    sup_object_kind kind;
    sup_soft_body soft_body;
    sup_jiggle jiggle;
    sup_deformer deformer;
    sup_chain chain;
    sup_emitter emitter;
    sup_collider collider;
    sup_connector connector;
} sup_object_handles;

// For sup_scene_object_at(index). Set `handles->size` to sizeof(*handles) first.
SUP_API sup_status sup_scene_instance_get_object(sup_world *world, sup_scene_instance instance,
                                                 uint32_t index, sup_object_handles *handles,
                                                 sup_error *error);

#endif
