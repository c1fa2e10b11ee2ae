// Cloth, ropes and soft bodies: a surface, lines or clones of masses and springs, or one rigid
// piece.
//
// Stiffness is in physical units, so a material feels the same on any mesh and at any step rate.
// Ranges and defaults are in docs/parameters.md, and in sup_param_at(SUP_DEF_SOFT_BODY, i).
#ifndef SUPPLE_SOFT_BODY_H
#define SUPPLE_SOFT_BODY_H

#include "collider.h"
#include "inertia.h"
#include "mesh.h"
#include "skin.h"

typedef struct sup_soft_body {
    uint64_t id;
} sup_soft_body;

typedef enum sup_material {
    SUP_MATERIAL_NONE = 0, // no stiffness, damping or drag
    SUP_MATERIAL_SILK,
    SUP_MATERIAL_COTTON,
    SUP_MATERIAL_DENIM,
    SUP_MATERIAL_LEATHER,
    SUP_MATERIAL_ROPE,
    SUP_MATERIAL_RUBBER,
    SUP_MATERIAL_JELLY,
    SUP_MATERIAL_BALLOON,
    SUP_MATERIAL_METAL
} sup_material;

typedef enum sup_solver {
    SUP_SOLVER_FAST = 0,
    SUP_SOLVER_ACCURATE // more substeps for the same stiffness
} sup_solver;

// Another state of rest for the same vertices. A body rests in its own shape, plus each weight
// times that rest shape's difference from it. Its mass and its pins stay as they were.
typedef struct sup_rest_shape {
    uint32_t vertex_count; // of `positions`
    sup_array positions;   // copied. Give these or a skin
    sup_skin skin;
    sup_value weight; // 0 to 1
} sup_rest_shape;

// Every `damping` is in seconds: the damping force is stiffness * damping * rate of strain.
// For lines, density is in kg/m, stretch in N, bend in N*m^2, and `thickness` is their radius.
// For clones, stretch is in N/m a link, and there is no shear, bending or volume. A rigid body has
// no springs at all.
typedef struct sup_soft_body_def {
    uint32_t size;

    // One of these two. An asset must outlive the body; a mesh is cooked for this body alone.
    const sup_soft_asset *asset;
    const sup_mesh *mesh;

    // The body starts here, at this scale, and its pins then follow.
    sup_node node;           // none for the world
    sup_transform transform; // in the node's space

    // The animated pose is where that puts the mesh, or else `source`. Both limits can be mapped,
    // and follow the scale. Only an unmapped 0 is off. A collider may push a vertex past the
    // backstop, but not past `max_distance`.
    struct {
        sup_skin source;    // optional. It has the mesh's vertices, and the body's node
        float max_distance; // m that a vertex may be from its place in that pose
        float backstop;     // m that it may be behind that place, against the faces' normal there
    } skin;
    sup_inertia inertia;

    const sup_map *pin;      // 1 holds a vertex; less pulls it softly
    const sup_map *mass_map; // scales each vertex's mass; 0 pins it
    float density;           // kg/m^2
    float mass;              // kg in all; 0 leaves it to `density`

    struct {
        float stiffness; // N/m: force per width per strain
        float damping;
        float elastic_limit; // the strain past which the rest length yields; 0 is off
        float max_strain;    // never passed, measured from the pins; 0 is off
    } stretch;
    struct {
        float stiffness; // N/m: force per width per radian of a quad's corner
        float damping;
        float elastic_limit; // radians
        float max_strain;    // radians that a corner never passes; 0 is off
    } shear;
    struct {
        float stiffness; // N*m: moment per width per curvature
        float damping;
        float elastic_limit; // degrees between two faces
    } bend;
    float rest_length; // scales the edges' own
    uint32_t rest_shape_count;
    const sup_rest_shape *rest_shapes; // copied
    // An edge tears at this multiple of its first rest length; 0 is off. Tethers would keep it from
    // getting there, so set `stretch.max_strain` to 0 too.
    float tear;
    // The room kept for tears. 0 is as many as it has vertices if `tear` is on at the start, or
    // else none.
    uint32_t max_tears;
    struct {
        float frequency;     // Hz of the pull to the best-fit rest shape; 0 is off
        float damping_ratio; // of that; 1 returns without overshoot
        float keep_volume;   // 0 to 1: how far it resists pulsing
        float elastic_limit; // as a share of the body's size
    } shape;
    struct {
        float stiffness; // Pa per fraction of volume lost or gained, in each closed part
        float damping;
    } volume;
    float pressure; // Pa in each closed part; an error if there is none
    struct {
        float rotation_stiffness; // N*m for each radian that a clone turns against a neighbour
    } clones;

    struct {
        float drag, lift; // coefficients of the faces in the air, still or blowing
    } air;
    float drag;          // 1/s: free velocity decays as exp(-drag * t)
    sup_vec3 velocity;   // m/s in the world, at the start and after a reset
    float gravity_scale; // multiplies the world's gravity
    float thickness;     // m kept between it and what it touches
    float friction;      // the geometric mean of this and the other's counts
    float restitution;   // 0 to 1; the larger of this and the other's counts

    // Two things touch only if each has the other's layer in its `collides_with`.
    uint32_t layer;         // 0 to 31
    uint32_t collides_with; // a bit for each layer
    uint32_t collider_count;
    const sup_collider *colliders; // copied. If not null, it touches no other colliders
    bool self_collision;
    bool body_collision;  // with other bodies that have it too
    bool report_contacts; // keeps what sup_soft_body_get_contacts() gives
    // The room kept for contacts with itself, other bodies and meshes; 0 picks it from the mesh.
    // Past it the shallowest are dropped, and counted.
    uint32_t max_contacts;

    sup_solver solver;
    uint32_t substeps;     // for each step; 0 picks enough for the stiffness
    uint32_t max_substeps; // the most picked; 0 is 20, or 1024 if accurate
    // From 1, for all those substeps, to 0, for as few as a quarter. Under 0.25 a pinned surface or
    // line gives up `self_collision`. It may be set in every frame, and acts within 32 steps.
    float detail;

    // At rest it sleeps, with the bodies near it and tied to it, until anything changes for them.
    bool can_sleep;
    float sleep_speed; // m/s: the mean speed of its vertices under which it is at rest

    uint32_t binding_count;
    const sup_binding *bindings; // copied
} sup_soft_body_def;

// Cotton.
static inline sup_soft_body_def sup_soft_body_def_default(void) {
    sup_soft_body_def def;
    sup_def_init(SUP_DEF_SOFT_BODY, &def, sizeof def);
    return def;
}

// Sets every field that a material covers, and no other.
SUP_API sup_status sup_soft_body_def_material(sup_soft_body_def *def, sup_material material,
                                              sup_error *error);

// Such as "cotton"; null past the last.
SUP_API const char *sup_material_name(sup_material material);

SUP_API sup_status sup_soft_body_create(sup_world *world, const sup_soft_body_def *def,
                                        sup_soft_body *body, sup_error *error);

// Fails while a connector or a grab uses it.
SUP_API sup_status sup_soft_body_destroy(sup_world *world, sup_soft_body body, sup_error *error);

// Writes x, y, z in world space for each vertex of the input mesh, in its order, at the clock's
// time. A vertex that no face uses rides on the nearest one that is simulated. For lines,
// `normals` gets the unit direction along them. Vertices that tears have split off follow the
// input's: see sup_topology.
SUP_API sup_status sup_soft_body_read(sup_world *world, sup_soft_body body, sup_buffer positions,
                                      sup_buffer normals, sup_error *error);

// The same, less `origin`. Far from the world's origin, pass the camera's or the body's position
// to keep the floats precise.
SUP_API sup_status sup_soft_body_read_relative(sup_world *world, sup_soft_body body,
                                               sup_dvec3 origin, sup_buffer positions,
                                               sup_buffer normals, sup_error *error);

// For clones, writes one transform for each vertex of the input mesh: that which takes the cloned
// mesh to the world. For a rigid body, writes the one that takes its own mesh there.
// sup_soft_body_read() gives the clones' positions and +Y axes, or the rigid body's vertices.
SUP_API sup_status sup_soft_body_read_transforms(sup_world *world, sup_soft_body body,
                                                 sup_transform *transforms, sup_error *error);

// What to draw of a body that can tear. Tears add vertices, and change `indices` but not their
// number. The arrays are the body's own, and last until it is destroyed.
typedef struct sup_topology {
    uint32_t size;
    uint32_t version;          // changes whenever the rest does
    uint32_t vertex_count;     // that sup_soft_body_read() now writes
    uint32_t max_vertex_count; // that it ever will
    uint32_t index_count;      // 0 if it has no room to tear
    const uint32_t *indices;   // triangles as from sup_mesh_triangulate(), or segments
    // For each vertex past the input's, the earlier one that it split from, whose UVs it shares.
    const uint32_t *split_from;
} sup_topology;

// Set `topology->size` to sizeof(*topology) first.
SUP_API sup_status sup_soft_body_get_topology(sup_world *world, sup_soft_body body,
                                              sup_topology *topology, sup_error *error);

// Where the pins will stand, in the node's space, at the end of the next sup_world_step().
// A change of scale resizes the whole body and keeps its motion.
SUP_API sup_status sup_soft_body_set_transform(sup_world *world, sup_soft_body body,
                                               const sup_transform *transform, sup_error *error);

// Jumps there at once. The body is carried along and feels nothing, or resets if its
// `inertia.teleport` says so.
SUP_API sup_status sup_soft_body_teleport(sup_world *world, sup_soft_body body,
                                          const sup_transform *transform, sup_error *error);

// As sup_node_set_suspended(), for this body alone.
SUP_API sup_status sup_soft_body_set_suspended(sup_world *world, sup_soft_body body, bool suspended,
                                               sup_error *error);

// Changes a live number, such as "bend.stiffness", and ends any keys or map on it. Like the calls
// below, it keeps the body's motion.
SUP_API sup_status sup_soft_body_set(sup_world *world, sup_soft_body body, const char *param,
                                     float value, sup_error *error);

// Gives a live parameter keys or a map.
SUP_API sup_status sup_soft_body_bind(sup_world *world, sup_soft_body body,
                                      const sup_binding *binding, sup_error *error);

// Null frees every vertex. A vertex that becomes pinned goes to its place in the rest shape: to
// catch a free body where it is, set its transform to match first.
SUP_API sup_status sup_soft_body_set_pin(sup_world *world, sup_soft_body body, const sup_map *pin,
                                         sup_error *error);

// Null spreads the mass evenly.
SUP_API sup_status sup_soft_body_set_mass_map(sup_world *world, sup_soft_body body,
                                              const sup_map *mass_map, sup_error *error);

// Replaces them all. The two calls after it change one, and allocate nothing.
SUP_API sup_status sup_soft_body_set_rest_shapes(sup_world *world, sup_soft_body body,
                                                 const sup_rest_shape *shapes, uint32_t count,
                                                 sup_error *error);

// Ends any keys on it.
SUP_API sup_status sup_soft_body_set_rest_weight(sup_world *world, sup_soft_body body,
                                                 uint32_t index, float weight, sup_error *error);

// For a shape that was given as positions.
SUP_API sup_status sup_soft_body_set_rest_positions(sup_world *world, sup_soft_body body,
                                                    uint32_t index, sup_array positions,
                                                    sup_error *error);

// Starts again, as a new body would, from the transform last set. Dents and tears mend.
SUP_API sup_status sup_soft_body_reset(sup_world *world, sup_soft_body body, sup_error *error);

// Whether it slept through the latest step, and its pose has not moved since. While that stays true
// it reads the same, but for a shift of the origin.
SUP_API sup_status sup_soft_body_is_asleep(sup_world *world, sup_soft_body body, bool *asleep,
                                           sup_error *error);

// It stays awake for a second at least. Whatever can move a body wakes it without this.
SUP_API sup_status sup_soft_body_wake(sup_world *world, sup_soft_body body, sup_error *error);

// Measures of a body at the latest step.
typedef struct sup_soft_body_stats {
    uint32_t size;
    uint32_t vertices; // simulated, or clones
    uint32_t pinned_vertices;
    uint32_t torn;             // tears so far
    uint32_t dropped_contacts; // so far, for want of room
    uint32_t crossings;        // edges through faces that contact is working to untangle
    uint32_t overflows; // times that absurd settings overflowed a float, and it started again
    uint32_t substeps;
    bool asleep; // in that step
    // The share of the stiffness asked for that these substeps reach: the least of those below.
    float stiffness_reached;
    float stretch_reached, shear_reached, bend_reached;
    float shape_reached, volume_reached, pressure_reached, rotation_reached;
    float mean_stretch, max_stretch; // |length / rest length - 1| over the edges
    float volume_ratio;              // of the closed parts to their rest; a torn one holds nothing
    float penetration;               // m: the deepest unpinned vertex inside a collider
    float mass;                      // kg
    float thickness;                 // m, at its scale
    float kinetic_energy;            // J
    sup_vec3 velocity;               // m/s of the centre of mass. Both leave out what is not felt
    sup_dvec3 center;                // of mass, in the world
    sup_dvec3 pin_center;            // of the pins, or else of the mesh, as the nodes now stand
} sup_soft_body_stats;

// Set `stats->size` to sizeof(*stats) first. Walks the whole body.
SUP_API sup_status sup_soft_body_get_stats(sup_world *world, sup_soft_body body,
                                           sup_soft_body_stats *stats, sup_error *error);

#endif
