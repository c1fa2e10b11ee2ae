// An emitter as it runs.
#ifndef SUP_PARTICLES_EMITTER_H
#define SUP_PARTICLES_EMITTER_H

#include "core/driver.h"
#include "particles/job.h"
#include "pose/pose.h"

// What a particle draws anew on entering a state.
enum {
    SUP_REDRAWS_LIFE = 1,
    SUP_REDRAWS_SPEED = 2,
    SUP_REDRAWS_DIRECTION = 4,
    SUP_REDRAWS_SPREAD = 8,
    SUP_REDRAWS_ROTATION = 16
};

// One of an emitter's states, its own included.
// How far the eddies have got: an eddy's cycles are its rate times the time, plus its lead.
typedef struct sup_churn {
    bool has_begun;
    float rate; // `turbulence.rate`, as in the latest step
    double leads[SUP_EDDIES];
} sup_churn;

typedef struct sup_behaviour {
    sup_launch launch;
    sup_flight flight;
    sup_emitter_def def;
    sup_driven params;
    uint64_t own_rows[2]; // a bit for each parameter that does not follow the emitter's
    uint32_t owns, redraws;
    sup_churn churn;
} sup_behaviour;

// The emitter's own way through a step, or from the latest one to the clock.
typedef struct sup_leg {
    bool turns;         // its axes differ between the two ends
    bool leaps;         // beyond what its `strand` counts
    float distance;     // m
    sup_vec3 places[2]; // from the origin
    sup_vec3 axes[2][3];
    sup_vec3 velocity;
    sup_vec3 heading; // the way that it last moved, or 0
} sup_leg;

// When it emits, in seconds from its `start`.
typedef struct sup_timing {
    double zero;            // on its clock
    double earliest, until; // of each period
    double period, cycle;   // 0 for none
    float rate;             // with any map's share
    bool emits;             // by itself
    bool is_steady;         // by its rate alone
} sup_timing;

// How far its schedule has got.
typedef struct sup_birth_tally {
    double by_time, by_distance; // a birth falls due at each whole number
    double period;               // which of them those are counting in
    uint32_t asked, askings;     // for by the host: births since the latest step, and times before
} sup_birth_tally;

// With the particles, all that changes as it plays.
typedef struct sup_emitter_state {
    int64_t clock; // steps
    uint32_t count, strand;
    uint64_t born, dropped;
    sup_birth_tally tally;
    sup_leg leg;
    sup_dvec3 origin;     // that particles' places count from
    sup_dvec3 anchor;     // where the latest births were, which that keeps near to
    sup_dvec3 noise_zero; // where the turbulence is fixed to the world
    sup_matrix matrix;    // of its mount at the latest step
    sup_vec3 carried[3];  // the axes that particles in local space were last carried to
    sup_vec3 leap;        // m, if the latest step was taken for a teleport; else 0
    uint64_t leap_update;
    int64_t moved_origin_at; // the latest step in which a parent could
} sup_emitter_state;

// No more than burst + rate * t are born in any t seconds.
typedef struct sup_supply {
    double burst, rate;
} sup_supply;

typedef struct sup_live_event {
    sup_particle_event def;
    struct sup_live_emitter *target; // or null
    sup_supply supply;               // that the target counts on from it
} sup_live_event;

typedef struct sup_live_emitter {
    sup_pool pool;
    // A step reads these, and the start of `own`. With many small emitters that is most of its
    // time.
    bool is_stirred; // its mount may have moved
    bool is_tuned;   // its flights are up to date with its parameters and its mount
    bool has_keys;
    bool is_plain;     // it has one state, and nothing acts on it but the flight kernel
    bool is_waiting;   // to start
    bool is_suspended; // as at the latest step
    bool is_large;     // so it has already moved, on all threads, in the step in hand
    uint8_t state_count, event_count;
    uint32_t capacity, cleared; // particles: the most, and those that have ever been written
    uint32_t settled;           // those that were there before the step in hand
    double step;                // s
    uint32_t key;               // of its draws
    sup_particle_callback *callback;
    const sup_particle_kernels *kernels;
    const struct sup_source *source; // null unless its shape is a mesh
    sup_swarm swarm;
    sup_timing timing;
    sup_emitter_state state;
    sup_behaviour own;

    sup_behaviour *others; // states from 1 on
    sup_live_event *events;
    uint64_t event_version; // how often those have been set
    sup_pool event_pool, swarm_pool;
    sup_picks *deaths; // for each block, between the two passes of a step that threads share
    void *callback_user;
    uint64_t id;
    sup_pose_node *mount;
    float scale;           // of its mount, at the latest step
    int64_t made_at, goal; // on its clock; it starts by playing to the second
    uint32_t unmoved;      // the first of those spawned that have yet to make their first hop
    uint32_t spawners;     // events that name it
    bool was_spawned;      // it stays silent when those have gone
    struct sup_live_emitter *owner; // of a part
    sup_supply spawned;             // from those events
    double unplanned; // the most room needed by the host's bursts, or for parents that have gone
    struct {
        double since;     // s on its clock
        double counts[2]; // in the span before that, and since; a span is its family's longest life
        double most;
    } by_hand;
    struct sup_kin { // scratch for going through all that it spawns into
        struct sup_live_emitter *next, *next_ready;
        uint32_t waits_for;
        bool is_listed;
        float latest_birth; // s
    } kin;
    struct sup_live_emitter *next_starting;
    int64_t head_start; // steps that it plays as it starts; 0 at other times
    uint32_t later;     // births that wait for that to end
} sup_live_emitter;

// How colliders move in a hop.
typedef enum sup_collider_span {
    SUP_OVER_THE_STEP,
    SUP_TO_THE_CLOCK,
    SUP_STANDING
} sup_collider_span;

// The world, as an emitter sees it.
typedef struct sup_particle_world {
    double step; // s
    float lead;  // s from the latest step, or the one in hand, to the clock
    sup_collider_span span;
    uint64_t update; // which of the host's this is
    sup_vec3 gravity, air;
    const sup_wind *wind;
    const sup_broad *broad;
    void *const *fields; // sup_live_field
    uint32_t field_count;
    const sup_scheduler *scheduler; // for one emitter's particles, or null
} sup_particle_world;

static inline sup_behaviour *behaviour_of(const sup_live_emitter *emitter, uint32_t state) {
    return state ? &emitter->others[state - 1] : (sup_behaviour *)&emitter->own;
}

static inline void prefetch_emitter(const sup_live_emitter *emitter) {
    for (size_t at = 0; at < offsetof(sup_live_emitter, own.flight.def); at += 64)
        prefetch((const char *)emitter + at);
    for (size_t at = 0; at < offsetof(sup_emitter_def, gravity); at += 64)
        prefetch((const char *)&emitter->own.def + at);
}

// Nanoseconds to move that many, roughly.
static inline uint64_t hop_work(const sup_live_emitter *emitter, uint32_t count) {
    return (uint64_t)count * (emitter->is_plain ? 3 : 10);
}

// What to ask a kernel for, to get the particles of a state.
static inline uint32_t kernel_state(const sup_live_emitter *emitter, uint32_t state) {
    return emitter->state_count > 1 ? state : SUP_ANY_STATE;
}

static inline bool emitter_is_spawned(const sup_live_emitter *emitter) {
    return emitter->spawners > 0 || emitter->was_spawned;
}

static inline bool def_tumbles(const sup_emitter_def *def) {
    return def->random_spin_axis || v3_largest(def->spin_axis) > 0;
}

// s on its clock, at the latest step.
static inline double emitter_time(const sup_live_emitter *emitter) {
    return (double)emitter->state.clock * emitter->step;
}

static inline float life_slack(const sup_particle_world *world) {
    return SUP_LIFE_SLACK * (float)world->step;
}

static inline bool is_dead(const sup_swarm *swarm, uint32_t i, float slack) {
    return !(SUP_FLOAT(swarm, SUP_AGE, i) + slack < SUP_FLOAT(swarm, SUP_LIFE, i));
}

#endif
