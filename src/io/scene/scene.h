// Loads a scene file into a world that is ready to step. docs/scenes.md describes the format.
#ifndef IO_SCENE_SCENE_H
#define IO_SCENE_SCENE_H

#include "io/output/recording.h"

#define IO_DEFAULT_FPS 60
#define IO_DEFAULT_DURATION 4 // s
#define IO_MAX_DURATION 1e6   // s
#define IO_LOOP_LEAD_IN 1.0   // s of preroll that a loop needs, for its end to fade into
#define IO_MAX_LOOP_LIFE 60.0 // s more, at most, in which particles fill a loop
#define IO_MAX_FRAMES 100000
#define IO_MAX_STEPS 1000000
#define IO_MIN_FPS 0.01
#define IO_MAX_FPS 10000
#define IO_MAX_CLIPS 1000 // on one node; each has its own copy of the keys

struct scene_observer;

// What the caller decides in place of the file. Zeroed, it changes nothing.
typedef struct io_scene_options {
    const char *clip; // a name or an index, for the scene's `model`
    double fps;
    bool has_duration;
    double duration; // s
    double start;    // s into the scene at which frame 0 is
    bool is_made;    // for a model or an effect, so nobody wrote its keys
    sup_isa isa;
    sup_scheduler scheduler;
    sup_allocator allocator;               // for the world and the soft bodies' assets
    sup_scene_writer *writer;              // takes each def that is used; may be null
    const struct scene_observer *observer; // may be null
} io_scene_options;

enum { IO_STIFFNESS_KINDS = 7 }; // as in sup_soft_body_stats

typedef enum io_body_kind { IO_SOFT_BODY, IO_JIGGLE, IO_DEFORMER } io_body_kind;

// What moves a mesh. They are listed in the order of their kinds.
typedef struct io_scene_body {
    const char *name;
    const char *place; // of its item in the file
    io_body_kind kind;
    sup_soft_body handle; // each of these three is zeroed for the other kinds
    sup_jiggle jiggle;
    const io_bending *bending;
    sup_body_mode mode;
    bool has_pins;
    uint32_t node; // in the stage
    // As the body starts, in its node's space. For clones it is a vertex each, and no faces.
    const io_mesh *mesh;
    const io_mesh *clone_mesh; // with the stage's materials; null unless it is of clones
    // Where the file gives each kind of stiffness; null if it does not, or once warned of.
    const char *stiffness_places[IO_STIFFNESS_KINDS];
    const char *stiffness_advice;
    float stiffness_reached; // the least that io_scene_check_bodies() has seen
    const char *tear_place;  // what to blame when `tear_room` is used up; null likewise
    uint32_t tear_room;
    const char *contact_place; // what to blame when contacts are dropped; null once warned of
} io_scene_body;

typedef struct io_scene_chain {
    const char *name;
    sup_chain handle;
    uint32_t owner;         // the node whose model it is part of, or IO_NONE
    const uint32_t *joints; // nodes, depth first from its roots
    uint32_t joint_count;
    const char *place;                 // of its item in the file
    const sup_vrm_collider *colliders; // a VRM's own; each `joint` is a node
    uint32_t collider_count;
} io_scene_chain;

// Also one for each part of a preset, named "EMITTER/PART".
typedef struct io_scene_emitter {
    const char *name;
    sup_emitter handle;
    uint32_t node; // in the stage, or IO_NONE
    const io_particle_state *states;
    uint32_t state_count; // 1 or more
    bool is_planar;       // it spreads in the XY plane, so a picture looks at it along Z
    const char *place;    // of its item in the file
    bool has_max_particles;
    double cycle;                     // s after which its own loop starts again; 0 without one
    double steady_count, steady_from; // that surely show, from that time of the world's on; or 0
} io_scene_emitter;

typedef struct io_scene_chain_asset {
    sup_chain_asset *cooked;
} io_scene_chain_asset;

typedef struct io_scene_connector {
    const char *name;
    sup_connector handle;
    const char *place; // of its item in the file
} io_scene_connector;

typedef struct io_scene_collider {
    const char *name;
    sup_collider handle;
    const char *place;      // of its item in the file
    uint32_t node;          // in the stage, or IO_NONE
    bool shown;             // no mesh stands for it
    const io_mesh *terrain; // that shows a heightfield, or null
} io_scene_collider;

typedef struct io_scene_asset {
    sup_body_mode mode;
    const io_mesh *mesh, *clone_mesh;
    float link_distance;
    sup_soft_asset *cooked;
    uint32_t proxy_vertices; // 0 for no proxy
} io_scene_asset;

typedef struct io_scene {
    io_model stage;   // every node and mesh; its arena holds the scene's strings too
    sup_world *world; // at time 0
    sup_node *nodes;  // one for each node of the stage
    io_scene_body *bodies;
    io_scene_collider *colliders;
    io_scene_asset *assets;
    io_scene_chain *chains;
    io_scene_chain_asset *chain_assets;
    io_scene_emitter *emitters;
    io_scene_connector *connectors;
    sup_scene *cooked; // that it was read from, or null
    uint32_t emitter_count, connector_count;
    uint32_t body_count, collider_count, asset_count, chain_count, chain_asset_count;
    double fps, step_rate;
    double start, duration; // s: the scene's time at frame 0, and from there to the last frame
    uint32_t preroll_steps; // run before time 0, from which keys and clips count
    uint32_t frame_count;
    const char *loop_place; // where the file asks for a loop; null if it does not
    io_camera camera;
} io_scene;

// Tells `log` of every error and warning, and returns false if there was an error. Either way,
// call io_scene_free(). `options` may be null.
bool io_scene_load(const char *path, const io_scene_options *options, io_scene *scene,
                   const io_log *log);

// The same for UTF-8 text, read as if it were the file at `path`.
bool io_scene_load_text(const char *path, const char *text, const io_scene_options *options,
                        io_scene *scene, const io_log *log);

// For a scene that has its own rate and duration: lets the options have their say, and counts the
// frames. The error names no file.
bool io_scene_time(io_scene *scene, const io_scene_options *options, sup_error *error);

void io_scene_free(io_scene *scene);

// The names that `material` takes, in the order of sup_material, ending with null.
const char *const *io_material_names(io_arena *arena);

// Warns, once for each, of a stiffness that the file gives and the latest step does not reach,
// and of a body that has used up its room to tear or for contacts.
void io_scene_check_bodies(io_scene *scene, const io_log *log);

// Warns of each chain that has so far had more colliders near it than it has room for.
void io_scene_check_chains(const io_scene *scene, const io_log *log);

#endif
