// Finds which particles at a loop's end are the same as those of its lead-in, a period earlier.
#ifndef IO_BAKE_PARTICLE_TWINS_H
#define IO_BAKE_PARTICLE_TWINS_H

#include "io/output/recording.h"

// One particle, through all the frames of a fade that it shows in.
typedef struct io_lifeline {
    uint32_t birth, seed, strand;
    uint32_t number;         // its birth in the closed loop
    uint32_t frame_count;    // that it shows in
    double born;             // s, on the clock of the loop's end
    const sup_particle *now; // in the frame of io_show_frame(), or null
    struct io_lifeline *twin;
    // These are kept for the end's particle of a pair.
    sup_vec3 gap; // to its twin, when both were last seen; at the start, when they first are
    float widest_gap, allowed_gap; // m
} io_lifeline;

// The end or the lead-in.
typedef struct io_loop_side {
    const io_particle_frame *frames;
    io_lifeline *lines; // by birth
    size_t line_count;
} io_loop_side;

typedef struct io_particle_fade {
    uint32_t frame_count;
    const double *times; // [frame]
    const float *shares; // [frame]: of the lead-in, from above 0 to 1
    double length;       // s
    double period;       // s
    bool pulls_back;     // nodes are dragged to where they started, and particles go with them
} io_particle_fade;

// Takes the `frames` of each, and fills in the rest. Twins that are too far apart to meet without
// being seen to hurry are left unpaired. Release both `lines` with free().
void io_pair_twins(io_loop_side *end, io_loop_side *lead, const io_particle_fade *fade);

// How many lines have an earlier birth.
size_t io_lines_before(const io_loop_side *side, uint32_t birth);

// Sets each line's `now`.
void io_show_frame(io_loop_side *side, uint32_t frame);

#endif
