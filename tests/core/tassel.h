// Chains of bones on a rider's bone, and their tips as seen from it.
#ifndef TESTS_CORE_TASSEL_H
#define TESTS_CORE_TASSEL_H

#include "rider.h"

enum { TASSEL_JOINTS = 160 };

typedef struct tassel {
    rider rider;
    sup_world *world;
    uint32_t parents[TASSEL_JOINTS], roots[TASSEL_JOINTS];
    sup_transform rest[TASSEL_JOINTS];
    sup_chain_asset_def recipe; // these two are to change before tassel_start()
    sup_chain_def def;
    sup_chain_asset *asset;
    sup_chain chain;
    uint32_t bone_count, link_count;
    sup_bone bones[TASSEL_JOINTS], links[TASSEL_JOINTS];     // as last read, in the world
    sup_vec3 tips[TASSEL_JOINTS], first_tips[TASSEL_JOINTS]; // in the bone's space
} tassel;

// It has the default settings, and no joints yet.
tassel *tassel_make(void);
void tassel_free(tassel *t);

// Adds a root with a straight strand below it, and returns its joint.
uint32_t tassel_add(tassel *t, sup_vec3 head, sup_vec3 bone, uint32_t bones);

// Five bones of 0.1 m that hang from the bone.
tassel *tassel_of_five(void);

// Without a spring, a damper or air, and with all its weight.
void tassel_loosen(tassel *t);

// These read it afterwards.
void tassel_start(tassel *t);
void tassel_update(tassel *t, double dt);
void tassel_run(tassel *t, double seconds);

void tassel_look(tassel *t);
void tassel_set(tassel *t, const char *param, float value);
void tassel_set_gravity(tassel *t, sup_vec3 gravity);
sup_chain_stats tassel_stats(const tassel *t);

// Of a bone from straight down.
double tassel_degrees(const tassel *t, uint32_t bone);

// Starts those that have not started, runs both, and compares them at every frame.
likeness tassels_compare(tassel *a, tassel *b, int frames, double dt);

#endif
