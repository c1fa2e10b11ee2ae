#ifndef SUP_COOK_COOK_H
#define SUP_COOK_COOK_H

#include "cook/notes.h"
#include "core/def.h"
#include <supple/mesh.h>

extern const sup_def_table sup_soft_asset_table;

// As sup_soft_asset_cook(). `notes` may be null. Bad ones fail as if memory had run out.
sup_status sup_cook_noting(const sup_soft_asset_def *def, sup_notes *notes, sup_soft_asset **asset,
                           sup_error *error);

// Both may leave an asset to destroy when they fail. For clones, `mesh` holds the links, and a
// segment from each vertex to itself.
sup_status sup_cook_mesh(const sup_mesh *mesh, bool is_clones, const sup_allocator *allocator,
                         sup_notes *notes, sup_soft_asset **asset, sup_error *error);
sup_status sup_cook_pieces(const sup_soft_asset_def *def, sup_notes *notes, sup_soft_asset **asset,
                           sup_error *error);

#endif
