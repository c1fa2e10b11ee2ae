// Works out a map of a scene as the list that {"values": [...]} would need to take its place.
#ifndef IO_SCENE_WEIGHING_H
#define IO_SCENE_WEIGHING_H

#include "io/support/memory.h"
#include <supple/map.h>

typedef struct scene_weights {
    float *values; // null if there is no such map, or `log` has been told of an error
    uint32_t count;
} scene_weights;

// `keys` is as scene_key_path() gives it, with indices. The map must be on a mesh.
scene_weights scene_weigh_map(io_arena *arena, const char *path, const char *text, const char *keys,
                              const io_log *log);

// For a map that scene_read_map() made.
float scene_weigh_vertex(const sup_map *map, uint32_t vertex, sup_vec3 place, float depth);

#endif
