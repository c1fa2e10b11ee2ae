// Loads a .sup and plays it in a world of its own, forward and back.
#ifndef PLAYER_PLAYBACK_H
#define PLAYER_PLAYBACK_H

#include "common.h"

enum { MOST_MARKS = 32 };

typedef struct moment {
    double time;   // s since the preroll
    uint64_t hash; // of all steps so far, as in a bake's report
} moment;

// A moment to go back to.
typedef struct mark {
    moment when;
    void *snapshot;
    size_t size;
} mark;

typedef struct playback {
    sup_scene *scene;
    const sup_scene_view *view;
    sup_world *world;
    sup_scene_instance instance;
    const sup_node *nodes;
    uint32_t node_count;
    double step_rate;
    moment now;
    mark marks[MOST_MARKS]; // the start, and the latest seconds
    int mark_count;
} playback;

void playback_open(playback *p, const char *path);
void playback_close(playback *p);

void playback_advance(playback *p, double seconds);

// Goes back to the last mark that is no later than `time`, or else to the start.
void playback_rewind(playback *p, double time);

sup_object_handles playback_object(const playback *p, uint32_t index);

// The identity for no node.
sup_matrix playback_matrix(const playback *p, sup_node node);

#endif
