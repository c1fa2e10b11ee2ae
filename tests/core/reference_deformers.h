// The deformers of the reference scene: a ball that each method bends between its nodes.
#ifndef TESTS_CORE_REFERENCE_DEFORMERS_H
#define TESTS_CORE_REFERENCE_DEFORMERS_H

#include <supple/supple.h>

enum { REFERENCE_BENT_VERTICES = 64 };

typedef struct reference_bend {
    float positions[REFERENCE_BENT_VERTICES][3], normals[REFERENCE_BENT_VERTICES][3];
    float tangents[REFERENCE_BENT_VERTICES][4];
    uint16_t texels[REFERENCE_BENT_VERTICES][4];
} reference_bend;

// Both return the number of calls that failed.
int reference_deformers_add(sup_world *world, sup_node root, sup_deformer deformers[2]);
int reference_deformer_read(sup_world *world, sup_deformer deformer, reference_bend *bend);

#endif
