// Supple: soft bodies, cloth, hair and particles for games.
//
// Units are metres, kilograms, seconds and degrees; axes are right-handed with +Y up.
// The library has no global state. One thread at a time may use a world; assets are immutable
// and may be shared between worlds and threads.
#ifndef SUPPLE_SUPPLE_H
#define SUPPLE_SUPPLE_H

#include "base.h"
#include "capsule_fit.h"
#include "chain.h"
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
#include "world.h"

#endif
