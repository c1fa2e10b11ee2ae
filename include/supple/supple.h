// Supple: soft bodies, cloth, hair and particles for games.
//
// Units are metres, kilograms, seconds and degrees; axes are right-handed with +Y up.
//
// Threads: the library has no global state. One thread at a time may use a world, even to read it.
// Assets and scenes are immutable, and may be shared between worlds and threads.
//
// Handles, such as sup_node, belong to the world that made them. Zeroed, one means none. Once its
// object is destroyed, calls on it fail.
//
// Pointers that you give are read during the call and not kept, unless a comment says otherwise.
//
// Structs: start a def from its _default() function, and any other from zeros. If it has a `size`
// that comes first, set that to its sizeof: later versions add fields after it. The others grow
// into their `reserved` fields, which must stay 0.
//
// A def's numbers have ranges and defaults: see docs/parameters.md, or sup_param_at().
#ifndef SUPPLE_SUPPLE_H
#define SUPPLE_SUPPLE_H

#include "base.h"
#include "capsule_fit.h"
#include "chain.h"
#include "chain_asset.h"
#include "clip.h"
#include "collider.h"
#include "connector.h"
#include "contact.h"
#include "deformer.h"
#include "emitter.h"
#include "force_field.h"
#include "grab.h"
#include "impulse.h"
#include "inertia.h"
#include "jiggle.h"
#include "jiggle_gpu.h"
#include "keys.h"
#include "map.h"
#include "mesh.h"
#include "node.h"
#include "node_arrays.h"
#include "offset_texture.h"
#include "param.h"
#include "particle_events.h"
#include "particles.h"
#include "path.h"
#include "ray.h"
#include "scene.h"
#include "scene_instance.h"
#include "scene_writer.h"
#include "skin.h"
#include "snapshot.h"
#include "soft_body.h"
#include "subdivision.h"
#include "texture_layout.h"
#include "threads.h"
#include "transform.h"
#include "vrm.h"
#include "world.h"

#endif
