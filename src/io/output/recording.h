// A finished simulation, frame by frame: all that the writers and the preview need.
#ifndef IO_OUTPUT_RECORDING_H
#define IO_OUTPUT_RECORDING_H

#include "io/model/bending.h"
#include "io/support/spill.h"

// The mesh of a soft body, a jiggle or a deformer. It is shown in place of its node's own, and has
// no skin or morphs. Clones and rigid bodies are pieces: they have `transforms` in place of
// positions and normals.
typedef struct io_recorded_body {
    const char *name;
    uint32_t node;
    const io_mesh *mesh; // for clones, one vertex each
    bool mirrored;       // its node's matrix is a mirror, so in the world its faces wind clockwise
    bool *flips;         // [frame]: it winds the other way than that says; null if it never does
    bool is_torn;
    float *positions;                    // [frame][vertex][3], in world space
    float *normals;                      // likewise; null if the recording `lacks_normals`
    float thickness;                     // m, in frame 0
    const struct io_recorded_body *axis; // for tubes, the lines that were simulated; else null

    const io_mesh *piece;      // what each clone shows, or a rigid body's `mesh`; else null
    sup_transform *transforms; // [frame][piece], to the world
    uint32_t piece_count;

    sup_vec3 *pin_centers;     // [frame]; null if it has no pins
    const io_bending *bending; // null unless it is a deformer
} io_recorded_body;

// In world space.
typedef struct io_bone {
    sup_vec3 from, to;
    float radius;
} io_bone;

// A chain's motion is in the transforms of its nodes. The rest is for listing and drawing it.
typedef struct io_recorded_chain {
    const char *name;
    uint32_t owner;         // the node whose model it is part of, or IO_NONE
    const uint32_t *joints; // nodes, depth first from its roots
    uint32_t joint_count, bone_count, link_count;
    sup_vec3 *points;      // [frame][joint], in world space
    io_bone *bones;        // [frame][bone], and then that frame's links, whose radius is 0
    sup_vec3 *pin_centers; // [frame]
    const sup_vrm_collider *colliders; // a VRM's own; each `joint` is a node
    uint32_t collider_count;
} io_recorded_chain;

// One of an emitter's states, and what it is drawn with. The emitter's own comes first.
typedef struct io_particle_state {
    const char *name;           // "" for the emitter's own
    sup_particle_render render; // as it starts, from sup_emitter_get_render()
    uint32_t image;             // on the stage, as PNG or JPEG; IO_NONE for `render.sprite`
    const io_mesh *mesh; // for SUP_AS_MESH: with the stage's materials, and drawn times `size`
} io_particle_state;

// The numbers of a state's `render` that keys may change, and that a particle does not hold.
typedef struct io_particle_outline {
    float aspect, stretch;
} io_particle_outline;

typedef struct io_particle_frame {
    sup_particle *particles; // those that show, by birth, in world space
    uint32_t count;
    const io_particle_outline *outlines; // for each state; null if all are as they started
} io_particle_frame;

// How state number `index` is drawn in a frame.
static inline sup_particle_render io_render_in_frame(const io_particle_state *states,
                                                     uint32_t index,
                                                     const io_particle_frame *frame) {
    sup_particle_render render = states[index].render;
    if (frame->outlines) {
        render.aspect = frame->outlines[index].aspect;
        render.stretch = frame->outlines[index].stretch;
    }
    return render;
}

typedef struct io_recorded_emitter {
    const char *name;
    uint32_t node; // or IO_NONE
    const io_particle_state *states;
    uint32_t state_count;
    bool is_planar; // it spreads in the XY plane, so a picture looks at it along Z
    io_particle_frame *frames;
} io_recorded_emitter;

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
    sup_backdrop background;
    sup_vec3 background_color; // linear
} io_camera;

// What objects add to each frame, as far as can be told before they are simulated.
typedef struct io_frame_size {
    uint64_t vertices;        // that move on their own, with those of tubes
    uint64_t pieces;          // clones and rigid bodies
    uint64_t morphed_bodies;  // that move their vertices, and have no skin to do it
    uint64_t points;          // vertices, clones and joints, as a CSV lists them
    uint64_t clone_triangles; // of all the clones together, a line segment counting as one
    uint64_t particles;       // in the mean; there may turn out to be more
} io_frame_size;

typedef struct io_recording {
    io_arena arena;
    io_spill *spill;    // holds the frames, and what writers make of them; may be null
    size_t frame_bytes; // of the largest
    const io_model *stage;
    double fps;
    uint32_t frame_count;
    bool loops;                // the last frame is the same as the first
    bool lacks_normals;        // since no output holds them
    double *times;             // [frame], s: k / fps, and the last is the duration
    sup_transform *transforms; // [frame][node], in the parent's space
    sup_transform *outset;     // [node]: at the scene's time 0, or null if that is frame 0
    float **morph_weights;     // [node] gives [frame][morph], or null without morphs
    io_recorded_body *bodies;
    uint32_t body_count;
    io_recorded_chain *chains;
    uint32_t chain_count;
    io_recorded_emitter *emitters;
    uint32_t emitter_count;
    io_recorded_collider *colliders;
    uint32_t collider_count;
    io_camera camera;
} io_recording;

// Room for `count` items in each frame.
#define IO_FRAMES_NEW(recording, type, count)                                                      \
    IO_SPILL_NEW((recording)->spill, &(recording)->arena, type,                                    \
                 (size_t)(count) * (recording)->frame_count)

// A loop over the frames calls this for each, so that those it has passed can leave memory.
static inline void io_pass_frame(const io_recording *recording) {
    io_spill_use(recording->spill, recording->frame_bytes);
}

// [node]: the pose that deformers are bound in.
static inline const sup_transform *io_outset(const io_recording *recording) {
    return recording->outset ? recording->outset : recording->transforms;
}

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

// What holds the input's own vertices.
static inline const io_recorded_body *io_simulated(const io_recorded_body *body) {
    return body->axis ? body->axis : body;
}

static inline io_bone *io_recorded_bones(const io_recorded_chain *chain, uint32_t frame) {
    return chain->bones + (size_t)frame * (chain->bone_count + chain->link_count);
}

static inline io_bone *io_recorded_links(const io_recorded_chain *chain, uint32_t frame) {
    return io_recorded_bones(chain, frame) + chain->bone_count;
}

// The simulated objects are numbered with the bodies first, then the chains, then the emitters.
static inline uint32_t io_first_emitter(const io_recording *recording) {
    return recording->body_count + recording->chain_count;
}

static inline uint32_t io_object_count(const io_recording *recording) {
    return io_first_emitter(recording) + recording->emitter_count;
}

// Each is null for another kind of object, and for IO_NONE.
static inline const io_recorded_chain *io_object_chain(const io_recording *recording,
                                                       uint32_t object) {
    return object >= recording->body_count && object < io_first_emitter(recording)
               ? &recording->chains[object - recording->body_count]
               : NULL;
}

static inline const io_recorded_emitter *io_object_emitter(const io_recording *recording,
                                                           uint32_t object) {
    return object >= io_first_emitter(recording) && object < io_object_count(recording)
               ? &recording->emitters[object - io_first_emitter(recording)]
               : NULL;
}

const char *io_object_name(const io_recording *recording, uint32_t object);

// Whether the emitter called `name` is the one called `whole`, or a part of that.
bool io_is_part_of(const char *name, const char *whole);

// Whether an output of `chosen`, which is IO_NONE for everything, holds `object`.
bool io_is_chosen(const io_recording *recording, uint32_t chosen, uint32_t object);

// A body's own vertices or clones, or a chain's joints: how many, and where they are in the world.
uint32_t io_object_point_count(const io_recording *recording, uint32_t object);
void io_object_points(const io_recording *recording, uint32_t object, uint32_t frame,
                      sup_vec3 *points);

// For each node, whether it is at or below a joint of these chains or the node with their model.
// Release with free().
bool *io_find_characters(const io_model *stage, const io_recorded_chain *chains, uint32_t count);

#endif
