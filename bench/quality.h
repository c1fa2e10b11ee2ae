// How good a simulation is, judged from its vertices alone and so alike for every engine.
#ifndef BENCH_QUALITY_H
#define BENCH_QUALITY_H

#include "engine.h"

// Penetration counts in every frame; the other measures in this many at the end.
#define BENCH_SETTLED_FRAMES 60

typedef enum bench_measure {
    BENCH_MEAN_STRETCH, // |length / rest length - 1| over the edges
    BENCH_MAX_STRETCH,
    BENCH_VOLUME_ERROR, // the largest |volume / rest volume - 1| of a closed body
    BENCH_PENETRATION,  // m: the deepest vertex inside a collider
    BENCH_TRAVEL, // m: the farthest vertex from its start; a cloth that fell off has no stretch
    BENCH_MEASURE_COUNT
} bench_measure;

typedef struct bench_measure_label {
    const char *key; // in limits.json, and above its column
    const char *unit;
    double scale; // to that unit
} bench_measure_label;

extern const bench_measure_label bench_measure_labels[BENCH_MEASURE_COUNT];

// Less is better. A simulation that blew up has infinite stretch.
typedef struct bench_quality {
    double values[BENCH_MEASURE_COUNT];
    double edges_seen;
} bench_quality;

// Takes one frame of one body into a quality that started zeroed.
void bench_quality_add(bench_quality *quality, const bench_setup *setup, const bench_body *body,
                       const sup_vec3 *positions, bool settled);

// Limits that anything meets, short of blowing up.
bench_quality bench_quality_unlimited(void);

bool bench_quality_meets(const bench_quality *quality, const bench_quality *limits);

#endif
