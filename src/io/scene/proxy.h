// A soft body's `proxy`.
#ifndef IO_SCENE_PROXY_H
#define IO_SCENE_PROXY_H

#include "io/scene/loader.h"

// Fills the asset's `proxy_vertices`, unless its mesh is coarse enough as it is.
void scene_read_proxy(scene_reader *reader, const scene_value *entry, io_scene_asset *asset);

// Thickens a body, so that the detail that stands out of its proxy does not sink into things.
void scene_cover_overhang(sup_soft_body_def *def);

#endif
