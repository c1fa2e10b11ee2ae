// Runs a scene from start to end, and keeps its frames and its measures.
#ifndef IO_BAKE_BAKE_H
#define IO_BAKE_BAKE_H

#include "io/scene/scene.h"
#include <stdio.h>

typedef struct io_bake_options {
    bool records; // without it there is a report and no recording
    // Called with a fraction that rises to 1. May be null.
    void (*progress)(double fraction, void *user);
    void *user;
    uint32_t object; // IO_NONE, or the only one that is written: other emitters' frames stay empty
    // Stops the bake when an output has no room for the particles of its frames so far. May be
    // null.
    bool (*check_particles)(uint64_t count, sup_error *error);
    const char *output; // the frames are kept on its disk; may be null
    bool skips_normals;
} io_bake_options;

typedef struct io_bake {
    io_recording recording; // points into the scene, which must outlive it
    uint64_t hash;          // of the state at the start and after every step
    double ms_per_frame;    // stepping alone, from frame 0
} io_bake;

// Takes a scene that has not been stepped. Fails at once if the recording would not fit on disk.
// Errors name no file. Either way, call io_bake_free().
bool io_bake_run(io_scene *scene, const io_bake_options *options, io_bake *bake, const io_log *log,
                 sup_error *error);

void io_bake_free(io_bake *bake);

// As JSON, with each object's measures as the scene's world now stands.
bool io_write_report(FILE *stream, const io_scene *scene, const io_bake *bake, sup_error *error);

#endif
