// A clip animates nodes by keys.
#ifndef SUPPLE_CLIP_H
#define SUPPLE_CLIP_H

#include "node.h"

typedef struct sup_clip {
    uint64_t id;
} sup_clip;

typedef enum sup_property {
    SUP_PROPERTY_POSITION = 0, // 3 floats a key
    SUP_PROPERTY_ROTATION,     // 4: a quaternion
    SUP_PROPERTY_EULER,        // 3: degrees about X, then Y, then Z, free to turn past 360
    SUP_PROPERTY_SCALE,        // 3
    SUP_PROPERTY_MORPH_WEIGHTS // the node's morph_count
} sup_property;

typedef struct sup_channel {
    sup_node node;
    sup_property property;
    sup_keys keys; // in the clip's time: offset + (world time - start) * speed
} sup_channel;

typedef struct sup_clip_def {
    uint32_t size;
    const sup_channel *channels; // copied
    uint32_t channel_count;
    float speed;    // s of the clip for each second; negative plays it backward
    bool loop;      // start again after `duration`
    float duration; // s of the clip's time; 0 for the last key of the longest channel
    float fade;     // s of world time over which it eases in from what was there without it
    double start;   // s of world time. Until then the clip does nothing
    double offset;  // the clip's time at `start`

    // Optional: the clip that this one follows. What that animates and this does not, fades back
    // to the node's own value. Without it, this one is a layer that leaves the rest playing.
    sup_clip replaces;
} sup_clip_def;

static inline sup_clip_def sup_clip_def_default(void) {
    sup_clip_def def;
    sup_def_init(SUP_DEF_CLIP, &def, sizeof def);
    return def;
}

// The clip plays until it is destroyed. Where two animate one property, the later made wins
// once it has faded in; from then on the earlier costs nothing, and may be destroyed unnoticed.
// Make clips before the bodies on their nodes: a body starts where its node then is.
SUP_API sup_status sup_clip_create(sup_world *world, const sup_clip_def *def, sup_clip *clip,
                                   sup_error *error);

SUP_API sup_status sup_clip_destroy(sup_world *world, sup_clip clip, sup_error *error);

#endif
