// The shortest paths along the edges from the pins to every vertex.
#ifndef SUP_SOFT_PATHS_H
#define SUP_SOFT_PATHS_H

#include "soft/asset.h"

// A vertex has a path from its nearest pin, and one from the nearest in another group of pins:
// between two pegs, it needs a tether to each.
enum { SUP_PATHS_EACH = 2 };

// Path k of vertex v is number k * padded_count + v.
typedef struct sup_paths {
    uint32_t pin_count, count;
    uint32_t layers;       // the most paths that a vertex has
    uint32_t *by_distance; // so the pinned vertices come first
    uint32_t *parent;      // the path that this one extends by an edge
    uint32_t *pin;         // where it starts, as a place in `by_distance`
} sup_paths;

// Takes all the memory that a search needs, so that the search itself cannot fail.
struct sup_path_search *sup_path_search_make(uint32_t vertex_count, uint32_t edge_count,
                                             sup_pool *scratch);

// `paths` comes with `pin_count` pinned vertices in `by_distance`.
void sup_paths_find(struct sup_path_search *search, const sup_soft_asset *asset, sup_paths *paths);

#endif
