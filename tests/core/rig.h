// A world with one soft body in it, and the measures that tests take of it.
#ifndef TESTS_CORE_RIG_H
#define TESTS_CORE_RIG_H

#include "core/math.h"
#include "meshes.h"
#include "support/testing.h"

#define G 9.81
#define STEP (1.0 / 60)

// Both pass `&error` as the call's last argument.
#define assert_ok(function, ...)                                                                   \
    do {                                                                                           \
        sup_error error = {0};                                                                     \
        if (function(__VA_ARGS__, &error) != SUP_OK)                                               \
            fail_msg("%s: %s", #function, error.message);                                          \
    } while (0)

#define assert_fails(expected, text, function, ...)                                                \
    do {                                                                                           \
        sup_error error = {0};                                                                     \
        assert_int_equal(function(__VA_ARGS__, &error), expected);                                 \
        assert_int_equal(error.status, expected);                                                  \
        assert_contains(error.message, text);                                                      \
    } while (0)

#define assert_v3_near(value, expected, tolerance)                                                 \
    assert_below(v3_distance(value, expected), tolerance)

sup_status cook_mesh(const sup_mesh *mesh, sup_soft_asset **asset, sup_error *error);

typedef struct rig {
    sup_world *world;
    bool is_guest;
    test_mesh mesh;
    sup_soft_body_def def; // to change before rig_start()
    sup_soft_body body;
    sup_vec3 *points, *normals; // as last read
    sup_soft_asset *asset;      // for clones and rigid bodies
} rig;

// Takes the mesh over.
rig rig_make(test_mesh mesh, sup_material material);
void rig_free(rig *r);

// Both have no springs, drag or air. A clone is a cube with that side.
rig rig_make_rigid(test_mesh mesh);
rig rig_make_clones(test_mesh places, float side, float link_distance);

// A second body in the first one's world. Free it after that one.
void rig_join(rig *r, const rig *first);

// Adds the body to the world, and reads it.
void rig_start(rig *r);

// For a body that no air slows.
void rig_in_vacuum(rig *r);

// Both read the body afterwards.
void rig_update(rig *r, double dt);
void rig_run(rig *r, double seconds);

void rig_read(rig *r);
void rig_set(rig *r, const char *param, float value);
void rig_move(rig *r, sup_transform transform);
void rig_set_gravity(rig *r, float x, float y, float z);
sup_collider rig_add_floor(rig *r, float friction);
sup_soft_body_stats rig_stats(const rig *r);
sup_topology rig_topology(const rig *r);

// The root mean square, by mass.
double rig_speed(const rig *r);

// The largest between the same vertex of two lists.
float largest_gap(const sup_vec3 *a, const sup_vec3 *b, uint32_t count);

#define VERTICES(...)                                                                              \
    (&(sup_map){.kind = SUP_MAP_VERTICES,                                                          \
                .count = COUNT_OF(((uint32_t[]){__VA_ARGS__})),                                    \
                .vertices = (uint32_t[]){__VA_ARGS__}})

// The side of a sheet that lies at z = 0.
extern const sup_map first_row;

#endif
