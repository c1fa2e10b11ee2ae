// What cooking has made of a mesh, as one number.
#ifndef TESTS_CORE_ASSET_LAYOUT_H
#define TESTS_CORE_ASSET_LAYOUT_H

#include <supple/mesh.h>

uint64_t hash_of_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t hash_of_layout(const sup_soft_asset *asset);

#endif
