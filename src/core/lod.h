#ifndef SUP_CORE_LOD_H
#define SUP_CORE_LOD_H

// Of its substeps, that a body or a chain takes at a level of `detail`. With under a quarter, cloth
// loses its form.
static inline float lod_share(float detail) {
    return 0.25F + 0.75F * detail;
}

#endif
