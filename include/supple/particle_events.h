// Events change a particle's state, end it, or give birth to others in a sub-emitter.
#ifndef SUPPLE_PARTICLE_EVENTS_H
#define SUPPLE_PARTICLE_EVENTS_H

#include "transform.h"

#define SUP_MAX_PARTICLE_STATES 16U // with the emitter's own
#define SUP_MAX_PARTICLE_EVENTS 24U // of an emitter and all its states
#define SUP_MAX_ZONE_POINTS 4096U

typedef struct sup_emitter {
    uint64_t id;
} sup_emitter;

// Effects that look good as they are. Those from SUP_PRESET_FIRST_PART on are what the others
// spawn, and emit nothing by themselves.
typedef enum sup_emitter_preset {
    SUP_PRESET_NONE = 0,
    SUP_PRESET_SPRAY,
    SUP_PRESET_BLIZZARD,
    SUP_PRESET_CLOUD,
    SUP_PRESET_EXPLOSION,
    SUP_PRESET_FIRE,
    SUP_PRESET_SMOKE,
    SUP_PRESET_FOG,
    SUP_PRESET_SNOW,
    SUP_PRESET_RAIN,
    SUP_PRESET_LEAVES,
    SUP_PRESET_FLASH,
    SUP_PRESET_SPARKS,
    SUP_PRESET_METEORS,
    SUP_PRESET_WATER_SURFACE,
    SUP_PRESET_FIREWORKS,
    SUP_PRESET_FIRST_PART = 256
} sup_emitter_preset;

// Such as "water_surface". Null for none, and past the last effect or the last part.
SUP_API const char *sup_emitter_preset_name(sup_emitter_preset preset);

typedef enum sup_zone_kind {
    SUP_ZONE_NONE = 0,
    SUP_ZONE_POLYGON, // endless across its plane. Inside is a winding number that is not 0
    SUP_ZONE_BOX,
    SUP_ZONE_SPHERE
} sup_zone_kind;

typedef enum sup_zone_plane { SUP_PLANE_XY = 0, SUP_PLANE_XZ, SUP_PLANE_YZ } sup_zone_plane;

// A part of the world, in metres.
typedef struct sup_zone {
    sup_zone_kind kind;
    sup_zone_plane plane;
    sup_dvec3 center;    // a polygon's points count from it
    sup_vec3 size;       // of a box: whole lengths of the sides
    float radius;        // of a sphere
    const float *points; // two floats each; copied. It may be concave, and may cross itself
    uint32_t point_count;
    uint32_t reserved; // 0
} sup_zone;

typedef enum sup_particle_test {
    SUP_WHEN_DEATH = 0,   // of age, or outside a region that kills
    SUP_WHEN_AGE,         // it is `value` seconds old or more
    SUP_WHEN_SPEED_ABOVE, // `value` m/s
    SUP_WHEN_SPEED_BELOW,
    SUP_WHEN_COLLISION, // it touches a collider
    SUP_WHEN_INSIDE,    // `zone`, or without one the region of its state
    SUP_WHEN_OUTSIDE
} sup_particle_test;

// It fires each time that its test comes true for a particle. Start from zeros.
typedef struct sup_particle_event {
    uint32_t states; // a bit for each state in which it is tested; 0 for all
    sup_particle_test when;
    float value; // that `when` compares with
    bool kill;   // which fires the death events too
    bool goes;   // to state `go`
    uint32_t go; // of several in one step, the first counts. At death the state needs a `life`
    sup_zone zone;
    // An emitter that an event has named emits no more by itself. Its shape is centred on the
    // particle.
    struct {
        sup_emitter emitter;
        // In place of that: an emitter that is made and destroyed with this one.
        sup_emitter_preset part;
        uint32_t count;         // each time it fires
        float rate;             // a second while the test holds, or for death until then: a trail
        float inherit_velocity; // the share of the particle's
        float inherit_color;    // how far its colour tints theirs, from 0 to 1
    } spawn;
    uint32_t reserved[4]; // zeros
} sup_particle_event;

#endif
