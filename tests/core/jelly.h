// A jiggle on a rider's bone, and its offsets as seen from that.
#ifndef TESTS_CORE_JELLY_H
#define TESTS_CORE_JELLY_H

#include "rider.h"

enum { JELLY_VERTICES = 256 };

typedef struct jelly {
    rider rider;
    sup_world *world;
    const sup_vec3 *rest;
    uint32_t count;
    sup_jiggle_def def; // to change before jelly_start()
    sup_jiggle jiggle;
    sup_vec3 offsets[JELLY_VERTICES]; // as last read, in the bone's space
} jelly;

// Takes the mesh over.
jelly *jelly_of(test_mesh mesh);

// A ball, with a seam at every edge, of 0.3 m radius about its pivot.
jelly *jelly_make(void);
void jelly_free(jelly *j);

// These read it afterwards.
void jelly_start(jelly *j);
void jelly_update(jelly *j, double dt);
void jelly_run(jelly *j, double seconds);

void jelly_look(jelly *j);
float jelly_largest(const jelly *j);

// Starts those that have not started, runs both, and compares them at every frame.
likeness jellies_compare(jelly *a, jelly *b, int frames, double dt);

#endif
