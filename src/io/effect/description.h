// An effect in an emitter's terms, whichever format it came from. Lengths are pixels, Y is up, and
// angles are degrees anticlockwise from +X.
#ifndef IO_EFFECT_DESCRIPTION_H
#define IO_EFFECT_DESCRIPTION_H

#include "io/model/image.h"

#define IO_MAX_EFFECT_NUMBER 1e6 // in a file, but for its duration and its count of particles

typedef struct io_span {
    double from, to; // in either order
} io_span;

typedef struct io_span_over_life {
    io_span start, end;
    bool linked; // one draw serves both
} io_span_over_life;

typedef struct io_effect_sprite {
    io_pixels pixels; // in the arena; zeroed if there is none
    const char *file; // that holds just those pixels, or null
} io_effect_sprite;

typedef struct io_effect {
    const char *player; // such as "HGE"
    double rate;        // births a second
    double duration;    // s; INFINITY for ever
    uint32_t max_particles;
    io_span life;
    double box[2]; // the sides of where they are born
    double heading, spread;
    bool aims_along_motion, centers_on_birth;

    bool orbits;
    io_span_over_life orbit_radius;
    io_span orbit_speed;

    io_span speed; // these are for one that does not orbit
    double gravity[2];
    io_span gravity_scale, radial_acceleration, orbit_acceleration;

    bool spins; // at a rate; otherwise it turns from one `rotation` to another
    io_span_over_life spin, rotation;
    bool rotation_from_launch;
    io_span_over_life size, channels[4]; // red, green, blue and alpha
    double aspect;
    bool adds;
    io_effect_sprite sprite;
} io_effect;

// By the extension. What the effect points to is in the arena.
bool io_describe_effect(io_arena *arena, const char *path, io_effect *effect, const io_log *log,
                        sup_error *error);

bool io_read_psi(io_arena *arena, const char *path, io_effect *effect, const io_log *log,
                 sup_error *error);
bool io_read_plist(io_arena *arena, const char *path, io_effect *effect, const io_log *log,
                   sup_error *error);
bool io_read_pex(io_arena *arena, const char *path, io_effect *effect, const io_log *log,
                 sup_error *error);

#endif
