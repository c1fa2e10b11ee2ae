// A mesh that particles are born on or in, and the maps on it.
#ifndef SUP_PARTICLES_SOURCE_H
#define SUP_PARTICLES_SOURCE_H

#include "collide/trimesh.h"
#include "particles/draws.h"
#include "pose/live_skin.h"
#include <supple/emitter.h>

typedef enum sup_mapped {
    SUP_MAPS_RATE,
    SUP_MAPS_SPEED,
    SUP_MAPS_SIZE,
    SUP_MAPS_COLOR,
    SUP_MAPPED_COUNT
} sup_mapped;

typedef struct sup_source_map {
    const float *weights;      // for each vertex, or null
    const float *pixels, *uvs; // or null
    uint32_t width, height, channels;
} sup_source_map;

typedef struct sup_source {
    sup_emit_from from; // never automatic
    sup_trimesh mesh; // with the caller's own vertices. A line is a triangle with two corners alike
    sup_vec3 *normals;  // for each vertex; 0 where it has none
    uint32_t *vertices; // to be born on: one for each place
    uint32_t count;     // of those
    double *totals;     // of the areas or lengths, up to and with each triangle
    bool is_lines;
    float outward;       // -1 if it is closed and wound clockwise, else 1
    sup_live_skin *skin; // or null
    sup_source_map maps[SUP_MAPPED_COUNT];
    float mean_rate_weight;
} sup_source;

// A place on or in it, and the triangle's corners that maps are read between.
typedef struct sup_spot {
    sup_vec3 place, normal;
    uint32_t corners[3];
    float shares[3];
} sup_spot;

// Uniform, or as dense as the rate's map and these ends of it say.
sup_spot sup_source_pick(const sup_source *source, float from_rate, float to_rate, sup_dice *dice);

// The same in each channel, but for a coloured image. All 1 without a map.
sup_vec3 sup_source_weigh(const sup_source *source, sup_mapped which, const sup_spot *spot);

// Finds `mean_rate_weight`.
void sup_source_survey(sup_source *source);

// The source may be null.
static inline bool source_maps(const sup_source *source, sup_mapped which) {
    return source && (source->maps[which].weights || source->maps[which].pixels);
}

static inline float sup_source_rate(const sup_source *source, float from, float to) {
    return source_maps(source, SUP_MAPS_RATE) ? lerp_f(from, to, source->mean_rate_weight) : to;
}

#endif
