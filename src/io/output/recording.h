// A finished simulation, frame by frame: all that the writers and the preview need.
#ifndef IO_OUTPUT_RECORDING_H
#define IO_OUTPUT_RECORDING_H

#include "io/model/model.h"

// A simulated mesh. It is shown in place of its node's own, and has no skin or morphs.
// Clones and rigid bodies are pieces: they have `transforms` in place of positions and normals.
typedef struct io_recorded_body {
    const char *name;
    uint32_t node;
    const io_mesh *mesh; // for clones, one vertex each
    bool mirrored;       // its node's matrix is a mirror, so in the world its faces wind clockwise
    bool is_torn;
    float *positions;                    // [frame][vertex][3], in world space
    float *normals;                      // likewise
    float thickness;                     // m, in frame 0
    const struct io_recorded_body *axis; // for tubes, the lines that were simulated; else null

    const io_mesh *piece;      // what each clone shows, or a rigid body's `mesh`; else null
    sup_transform *transforms; // [frame][piece], to the world
    uint32_t piece_count;
} io_recorded_body;

typedef struct io_recorded_collider {
    uint32_t node;            // or IO_NONE
    bool shown;               // no mesh stands for it, so a preview draws its shape
    sup_collider_def *frames; // [frame]
} io_recorded_collider;

typedef struct io_camera {
    bool has_position, has_target; // what is not given is chosen to frame the action
    sup_vec3 position, target;
    float fov;       // vertical, in degrees; 0 for the default
    uint32_t follow; // a node, or IO_NONE: the camera travels with it, or with the body on it
} io_camera;

// What bodies add to each frame, as far as can be told before they are simulated.
typedef struct io_frame_size {
    uint64_t vertices;        // that move on their own, with those of tubes
    uint64_t pieces;          // clones and rigid bodies
    uint64_t clone_triangles; // of all the clones together, a line segment counting as one
} io_frame_size;

typedef struct io_recording {
    io_arena arena;
    const io_model *stage;
    double fps;
    uint32_t frame_count;
    double *times;             // [frame], s: k / fps, and the last is the duration
    sup_transform *transforms; // [frame][node], in the parent's space
    float **morph_weights;     // [node] gives [frame][morph], or null without morphs
    io_recorded_body *bodies;
    uint32_t body_count;
    io_recorded_collider *colliders;
    uint32_t collider_count;
    io_camera camera;
} io_recording;

static inline const float *io_recorded_positions(const io_recorded_body *body, uint32_t frame) {
    return body->positions + (size_t)frame * body->mesh->vertex_count * 3;
}

static inline bool io_is_rigid(const io_recorded_body *body) {
    return body->piece == body->mesh;
}

static inline const sup_transform *io_piece_transform(const io_recorded_body *body, uint32_t frame,
                                                      uint32_t piece) {
    return &body->transforms[(size_t)frame * body->piece_count + piece];
}

// Where a vertex of `mesh` is in the world, for any kind of body.
sup_vec3 io_recorded_point(const io_recorded_body *body, uint32_t frame, uint32_t index);

// The same for the first `source_count` of them.
void io_recorded_points(const io_recorded_body *body, uint32_t frame, sup_vec3 *points);

// What holds the input's own vertices.
static inline const io_recorded_body *io_simulated(const io_recorded_body *body) {
    return body->axis ? body->axis : body;
}

#endif
