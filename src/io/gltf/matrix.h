#ifndef IO_GLTF_MATRIX_H
#define IO_GLTF_MATRIX_H

#include <supple/transform.h>

// From glTF's 16 numbers, column by column. The bottom row is taken to be 0, 0, 0, 1.
static inline sup_matrix gltf_matrix(const float *m) {
    return (sup_matrix){
        {m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

#endif
