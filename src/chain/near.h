// The colliders that a generation of bones may touch in a step.
#ifndef SUP_CHAIN_NEAR_H
#define SUP_CHAIN_NEAR_H

#include "chain/chain.h"

enum { SUP_CHAIN_NEAR_ROOM = 64 };

#define SUP_CHAIN_EASING 0.5F // m/s at which a still collider pushes out what is in it

typedef struct sup_chain_near {
    uint32_t generation, link_batch_count; // given
    sup_obstacle obstacles[SUP_CHAIN_NEAR_ROOM];
    uint64_t touched; // a bit for each that a stick may touch
    uint32_t probe_count;
    float wanted_rate; // substeps a second
} sup_chain_near;

// Also gives the job its obstacles.
void sup_chain_near_find(sup_live_chain *chain, sup_chain_job *job, const sup_felt *felt,
                         const sup_broad *broad, sup_region within, sup_chain_near *near);

// Puts the obstacles where they are at a fraction of the step.
void sup_chain_near_advance(sup_chain_near *near, float fraction);

// A collider that rides on the chain's own bones, or is skinned to them, would push it for ever.
bool sup_chain_meets(const sup_live_chain *chain, const sup_live_collider *collider);

// For a collider without a formula: finds the planes that keep the sticks out of it.
void sup_chain_add_probes(sup_live_chain *chain, const sup_chain_job *job,
                          const sup_live_collider *collider, sup_chain_near *near);

// Returns whether it changed a velocity.
bool sup_chain_push_probes(const sup_live_chain *chain, const sup_chain_job *job,
                           const sup_chain_near *near);

#endif
