// One table describes each def's parameters. Range checks, scene files and the reference page
// all come from it.
#ifndef SUPPLE_PARAM_H
#define SUPPLE_PARAM_H

#include "keys.h"
#include "map.h"

typedef enum sup_def_kind {
    SUP_DEF_WORLD = 0,
    SUP_DEF_NODE,
    SUP_DEF_CLIP,
    SUP_DEF_PATH,
    SUP_DEF_COLLIDER,
    SUP_DEF_SOFT_BODY,
    SUP_DEF_SKIN,
    SUP_DEF_CAPSULE_FIT,
    SUP_DEF_SOFT_ASSET,
    SUP_DEF_CONNECTOR,
    SUP_DEF_GRAB,
    SUP_DEF_FORCE_FIELD,
    SUP_DEF_RAY,
    SUP_DEF_CHAIN,
    SUP_DEF_CHAIN_ASSET,
    SUP_DEF_JIGGLE,
    SUP_DEF_DEFORMER,
    SUP_DEF_TEXTURE_LAYOUT,
    SUP_DEF_EMITTER,
    SUP_DEF_PARTICLE_QUERY,
    SUP_DEF_SCENE_INSTANCE
} sup_def_kind;

typedef enum sup_param_type {
    SUP_PARAM_FLOAT = 0,
    SUP_PARAM_VEC3, // the range holds for each component
    SUP_PARAM_UINT, // uint32_t
    SUP_PARAM_BOOL,
    SUP_PARAM_ENUM, // an index into `choices`
    SUP_PARAM_RANGE // a sup_range; its values and keys have two floats
} sup_param_type;

// A number that is drawn evenly between these, once for each particle. Either may be the larger.
typedef struct sup_range {
    float min, max;
} sup_range;

enum {
    SUP_PARAM_LIVE = 1,       // can be set while running
    SUP_PARAM_KEYED = 2,      // can have keys
    SUP_PARAM_MAPPED = 4,     // can have a map
    SUP_PARAM_PRESET = 8,     // a material or a preset sets it
    SUP_PARAM_ZERO_AUTO = 16, // 0 means automatic; a scene writes "auto"
    SUP_PARAM_FROM_ONE = 32,  // when a scene maps it, `from` is 1 unless given
    SUP_PARAM_OF_STATE = 64   // a state of an emitter can have its own
};

// Later versions may add fields at its end.
typedef struct sup_param {
    const char *name; // the path of its scene key, such as "stretch.stiffness"
    sup_param_type type;
    uint32_t offset;            // bytes into the def
    uint32_t flags;             // SUP_PARAM_LIVE and the others above
    const char *unit;           // empty for a pure number
    float min, max;             // both allowed
    float initial[3];           // the default
    const char *const *choices; // for an enum; ends with null
    const char *help;
} sup_param;

// Row `index` of a def's table, or null past the last. Rows are static.
SUP_API const sup_param *sup_param_at(sup_def_kind kind, uint32_t index);

// Null if there is no such parameter.
SUP_API const sup_param *sup_param_find(sup_def_kind kind, const char *name);

// Fills the first `size` bytes of a def with its defaults. The sup_*_def_default() functions pass
// the size that the program was compiled with, so it keeps working when a def grows.
SUP_API void sup_def_init(sup_def_kind kind, void *def, size_t size);

// A number (in constant[0]), a range or a vector; keyed if `keys.count` is not 0.
typedef struct sup_value {
    float constant[3];
    sup_keys keys;
} sup_value;

// Drives a parameter by keys, by a map, or both, in place of its field in the def.
// Without a map the parameter is `to`. With one it is `from` at weight 0 and `to` at weight 1.
typedef struct sup_binding {
    const char *param; // its name, such as "stretch.stiffness"
    sup_value from, to;
    const sup_map *map; // optional
} sup_binding;

#endif
