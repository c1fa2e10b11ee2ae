// Chains of bones that swing after their animation: hair, tails, skirts and accessories.
// One sup_chain is every chain of an asset on one character.
//
// Ranges and defaults are in docs/parameters.md, and in sup_param_at(SUP_DEF_CHAIN, i).
#ifndef SUPPLE_CHAIN_H
#define SUPPLE_CHAIN_H

#include "chain_asset.h"
#include "collider.h"
#include "inertia.h"

typedef struct sup_chain {
    uint64_t id;
} sup_chain;

typedef enum sup_chain_preset {
    SUP_CHAIN_HAIR = 0,
    SUP_CHAIN_TAIL,
    SUP_CHAIN_SKIRT,
    SUP_CHAIN_ACCESSORY
} sup_chain_preset;

// A map on a chain has a vertex for each joint of the asset, and weighs the bone that starts there.
// Places are those of the bones' tips at rest. Depth is 0 at a root's bone and 1 at the farthest.
// VRM spring bones take only `weight` and `inertia`, and meet only their own colliders. For them
// the other settings must keep their defaults.
typedef struct sup_chain_def {
    uint32_t size;
    const sup_chain_asset *asset; // must outlive the chain

    // Where the joints without a parent hang.
    sup_node node;           // none for the world
    sup_transform transform; // in the node's space

    // Optional: a node, or none, for each joint of the asset. A joint takes its animated pose from
    // its node, and turns that node if it swings, so the nodes must have the asset's parents.
    // Joints without a node are at rest, or as sup_chain_set_pose() has them. A chain with nodes
    // goes where they do, and takes no transform. Copied.
    const sup_node *joints;

    float frequency;     // Hz at which it swings about the animated pose, however many bones it has
    float damping_ratio; // of that swing; 1 returns without overshoot
    float drag;          // 1/s: velocity through the air decays as exp(-drag * t)
    float wind;          // the share of the world's wind that moves that air
    float gravity_scale; // multiplies the world's gravity
    float radius;        // m with the skeleton at rest; it grows with the character
    float friction;      // the geometric mean of this and the collider's counts
    float angle_limit;   // degrees that a bone may point away from where it is animated to
    float link_stretch;  // the fraction by which a link may outgrow its animated length
    float weight;        // 0 shows the animation, and 1 the simulation
    uint32_t substeps;   // for each step; 0 picks enough for the speeds at hand
    float detail;        // from 1, for all of those, to 0, for a quarter

    // It touches a collider only if each has the other's layer in its `collides_with`.
    uint32_t layer;         // 0 to 31
    uint32_t collides_with; // a bit for each layer
    uint32_t collider_count;
    const sup_collider *colliders; // copied. If not null, it touches no other colliders

    sup_inertia inertia;

    uint32_t binding_count;
    const sup_binding *bindings; // copied
} sup_chain_def;

// Hair.
static inline sup_chain_def sup_chain_def_default(void) {
    sup_chain_def def;
    sup_def_init(SUP_DEF_CHAIN, &def, sizeof def);
    return def;
}

// Sets every field that a preset covers, and no other.
SUP_API sup_status sup_chain_def_preset(sup_chain_def *def, sup_chain_preset preset,
                                        sup_error *error);

// Such as "hair"; null past the last.
SUP_API const char *sup_chain_preset_name(sup_chain_preset preset);

// It starts in the animated pose. A node can swing in one chain only.
SUP_API sup_status sup_chain_create(sup_world *world, const sup_chain_def *def, sup_chain *chain,
                                    sup_error *error);

SUP_API sup_status sup_chain_destroy(sup_world *world, sup_chain chain, sup_error *error);

// Where the skeleton will stand, in the node's space, at the end of the next sup_world_step().
// A change of scale resizes or mirrors the chain and keeps its motion.
SUP_API sup_status sup_chain_set_transform(sup_world *world, sup_chain chain,
                                           const sup_transform *transform, sup_error *error);

// Jumps there at once, as sup_node_teleport() does.
SUP_API sup_status sup_chain_teleport(sup_world *world, sup_chain chain,
                                      const sup_transform *transform, sup_error *error);

// As sup_node_set_suspended() does to a chain that hangs wholly below a node.
SUP_API sup_status sup_chain_set_suspended(sup_world *world, sup_chain chain, bool suspended,
                                           sup_error *error);

// The animated pose at the end of the next sup_world_step(): for each joint of the asset, in its
// parent's space, x, y, z of its position and scale, and x, y, z, w of its rotation. What has null
// `data` stays as it was. Only the first call allocates. A new chain is in the asset's rest pose
// and feels the way from there, so follow its first pose with sup_chain_reset().
SUP_API sup_status sup_chain_set_pose(sup_world *world, sup_chain chain, sup_array positions,
                                      sup_array rotations, sup_array scales, sup_error *error);

// Writes x, y, z, w for each joint of the asset: its rotation in its parent's space at the clock's
// time. Those that do not swing get their animated one.
SUP_API sup_status sup_chain_read(sup_world *world, sup_chain chain, sup_buffer rotations,
                                  sup_error *error);

// As sup_chain_read() of chains[i] to rotations[i], for a crowd. It is faster, and uses the world's
// scheduler, so no two may overlap. A zeroed handle is skipped.
SUP_API sup_status sup_chains_read(sup_world *world, const sup_chain *chains, uint32_t count,
                                   const sup_buffer *rotations, sup_error *error);

// Writes each joint's matrix in the world, likewise.
SUP_API sup_status sup_chain_read_matrices(sup_world *world, sup_chain chain, sup_matrix *matrices,
                                           sup_error *error);

// A bone or a link, as a capsule in the world.
typedef struct sup_bone {
    sup_dvec3 from, to;
    float radius;   // m
    uint32_t joint; // that the bone starts at; for a link, the bone at whose tip it starts
} sup_bone;

// For drawing: writes as many of each as the stats count, likewise. Either may be null. Allocates.
SUP_API sup_status sup_chain_read_bones(sup_world *world, sup_chain chain, sup_bone *bones,
                                        sup_bone *links, sup_error *error);

// Changes a live number, such as "frequency", and ends any keys or map on it. Keeps the motion.
SUP_API sup_status sup_chain_set(sup_world *world, sup_chain chain, const char *param, float value,
                                 sup_error *error);

// Gives a live parameter keys or a map.
SUP_API sup_status sup_chain_bind(sup_world *world, sup_chain chain, const sup_binding *binding,
                                  sup_error *error);

// Starts again, as a new chain would, from the transform and the pose last set. Reset one that
// hangs from another's bones after that one.
SUP_API sup_status sup_chain_reset(sup_world *world, sup_chain chain, sup_error *error);

// Measures of a chain at the latest step.
typedef struct sup_chain_stats {
    uint32_t size;
    uint32_t bones; // that swing
    uint32_t links;
    uint32_t substeps;
    uint32_t dropped_colliders; // so far: those near it past the room for them
    float penetration;          // m: the deepest that a tip, with its radius, is in a collider
    sup_dvec3 pin_center;       // of its roots, whose motion in the character is the local one
} sup_chain_stats;

// Set `stats->size` to sizeof(*stats) first.
SUP_API sup_status sup_chain_get_stats(sup_world *world, sup_chain chain, sup_chain_stats *stats,
                                       sup_error *error);

#endif
