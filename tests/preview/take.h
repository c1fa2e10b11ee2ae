// Recordings made in code, and the pictures that the writers make of them.
#ifndef TESTS_PREVIEW_TAKE_H
#define TESTS_PREVIEW_TAKE_H

#include "cli/preview/preview.h"
#include "colors.h"
#include "io/model/image.h"

// Add the stage's nodes first, then call take_start(), then add the bodies and colliders.
typedef struct take {
    io_model stage;
    io_recording recording;
    io_recorded_body bodies[4];
    io_recorded_collider colliders[4];
    char said[1024]; // the latest message
} take;

void take_init(take *t);
void take_free(take *t);

// Each returns a new node that shows the mesh.
uint32_t take_add_mesh(take *t, io_mesh mesh);
uint32_t take_add_cube(take *t, float side, pv_vec center);

// `json` is a glTF material, with ' for ".
void take_set_material(take *t, uint32_t node, const char *json);

void take_start(take *t, double fps, double duration);

// Simulates the node's mesh as moving rigidly, by velocity * t + acceleration * t^2 / 2.
io_recorded_body *take_add_body(take *t, uint32_t node, pv_vec velocity, pv_vec acceleration);

void take_add_collider(take *t, uint32_t node, sup_collider_def def);

typedef bool preview_writer(FILE *stream, const io_recording *recording,
                            const cli_preview_options *options, const io_log *log,
                            sup_error *error);

typedef struct written {
    const uint8_t *data;
    size_t size;
} written;

// What these return lasts as long as the take.
written take_write(take *t, preview_writer *writer, cli_preview_options options);
io_pixels take_sheet(take *t, uint32_t width, uint32_t height);

// One frame, framed with all the others, without a label or compression.
io_pixels take_still(take *t, uint32_t frame, uint32_t width, uint32_t height);

pv_vec pixel_at(io_pixels image, uint32_t x, uint32_t y); // linear

// The pixels that are far from grey, as the studio never is, and their bounds and middle.
typedef struct blob {
    uint32_t count;
    pv_vec low, high, center;
} blob;

blob find_colored(io_pixels image);

#endif
