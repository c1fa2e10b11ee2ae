// A tube along +Z on one node, with a deformer that bends it toward two others.
#ifndef TESTS_CORE_HOSE_H
#define TESTS_CORE_HOSE_H

#include "core/lanes.h"
#include "posed.h"
#include "rig.h"

// Vertex j * HOSE_COLUMNS + i is in column i of ring j. The last column is a seam on the first.
enum { HOSE_COLUMNS = 33, HOSE_RINGS = 41, HOSE_VERTICES = HOSE_COLUMNS * HOSE_RINGS };

#define HOSE_RADIUS 0.3F
#define HOSE_LENGTH 2.0F

typedef struct hose {
    sup_world *world;
    sup_node root, nodes[3]; // below it: the mesh's, the target and the second target
    test_mesh mesh;
    float uvs[HOSE_VERTICES][2], weights[2][HOSE_VERTICES];
    sup_map maps[2];
    sup_deformer_def def; // to change before hose_start()
    sup_deformer deformer;
    sup_vec3 points[HOSE_VERTICES], normals[HOSE_VERTICES]; // as last read
    sup_float4 tangents[HOSE_VERTICES];
} hose;

// The target stands at the far end, and its weight rises evenly to 1 there. `world` may be null.
hose *hose_make(const sup_world_def *world, sup_deformer_method method, int targets);
void hose_free(hose *h);

// Both read it afterwards.
void hose_start(hose *h);
void hose_move(hose *h, sup_node node, sup_transform transform);

void hose_read(hose *h);
sup_matrix hose_matrix(const hose *h, sup_node node);

#endif
