// The other shapes that a body may rest in.
#ifndef SUP_SOFT_REST_SHAPES_H
#define SUP_SOFT_REST_SHAPES_H

#include "soft/body.h"

typedef struct sup_live_rest_shape {
    sup_vec3 *positions; // of the input's vertices; the skin's, if there is one
    struct sup_live_skin *skin;
    uint64_t skin_version;
    sup_track keys;
    float weight;
} sup_live_rest_shape;

typedef struct sup_rest_shapes {
    sup_pool pool;
    uint32_t count;
    sup_live_rest_shape *shapes;
    sup_angle_shape *angles[SUP_ANGLE_KINDS]; // room for those of the blend
} sup_rest_shapes;

// Replaces the body's own. On failure nothing changes.
sup_status sup_rest_shapes_set(sup_live_body *body, const sup_rest_shape *shapes, uint32_t count,
                               const sup_registry *skins, double time, sup_error *error);

sup_status sup_rest_shapes_set_weight(sup_live_body *body, uint32_t index, float weight,
                                      sup_error *error);
sup_status sup_rest_shapes_set_positions(sup_live_body *body, uint32_t index, sup_array positions,
                                         sup_error *error);

// Reads the keys and the skins.
void sup_rest_shapes_follow(sup_live_body *body, double time);

// Adds them to the body's `target`.
void sup_rest_shapes_blend(sup_live_body *body);

// Null is allowed.
void sup_rest_shapes_free(sup_rest_shapes *all);

#endif
