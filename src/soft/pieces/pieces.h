// A piece is a clone, or the whole of a rigid body. Its centre of mass is one of the body's
// vertices, and moves as any other does; this adds its rotation and its hull.
#ifndef SUP_SOFT_PIECES_PIECES_H
#define SUP_SOFT_PIECES_PIECES_H

#include "core/fit.h"
#include "soft/pieces/touches.h"
#include "soft/ties.h"

// In the state block. A point p of the piece's scaled mesh is at its vertex + rotation * p.
typedef struct sup_piece {
    sup_quat rotation; // at the start of the substep
    sup_vec3 momentum; // angular, for each kg, in the world's axes
    float unused;
} sup_piece;

// During a substep. Turns are axes times angles.
typedef struct sup_piece_motion {
    sup_vec3 inverse_inertia[3]; // for each kg, in the world's axes
    sup_vec3 turn;               // that goes with its momentum
    sup_vec3 unfelt_turn, unfelt_move;
} sup_piece_motion;

// A link as a beam, for each unit of mass.
typedef struct sup_beam {
    float stiffness, damping; // the second in seconds
} sup_beam;

typedef struct sup_pieces {
    sup_piece *each;
    sup_piece_motion *motions;
    sup_beam *beams; // for each edge
    sup_touches touches;

    // Scaled, about the centre of mass.
    sup_hull hull;
    float radius;
    uint64_t stamp;              // of the hull
    sup_symmetric inertia;       // for each kg
    float ballast;               // m^2 added to that about every axis, against hard pulls
    sup_vec3 inverse_inertia[3]; // of the two together
    float easiest_turn;          // no less than the largest of its principal values
    sup_float4 *face_centers;
    float *face_areas;

    // Of a rigid body, for each vertex of its mesh.
    float *pin, *mass_share;
    sup_ties pins;

    // Scratch.
    sup_float4 *points, *air_faces, *wind, *air_velocity;
    sup_vec3 *group_normals;
} sup_pieces;

// mass.c

// Bytes at the end of the state block.
size_t sup_pieces_state_size(const sup_live_body *body);

// False if memory runs out.
bool sup_pieces_make(sup_live_body *body);

// Derives all that follows the scale, and the body's `vertex_area` and `scale`.
void sup_pieces_measure(sup_live_body *body);

// Gives every piece about this much inertia for each kg, or its own if that is more. It adds no
// energy.
void sup_pieces_steady(sup_live_body *body, float least_inertia);

// Follows a change of a rigid body's `pin` or `mass_share`.
void sup_rigid_repaint(sup_live_body *body);

// motion.c

void sup_pieces_restart(sup_live_body *body);
void sup_pieces_turn(sup_live_body *body, sup_quat turn);
void sup_pieces_begin_step(sup_live_body *body);

// Comes before the vertices are moved.
void sup_pieces_predict(sup_live_body *body, float drag_loss);

void sup_pieces_end_substep(sup_live_body *body);

// Returns false if a number is no longer finite.
bool sup_pieces_end_step(sup_live_body *body);

// rad/s, as at the start of the substep.
sup_vec3 sup_piece_spin(const sup_live_body *body, uint32_t piece);

// links.c, for any body

void sup_links_demand(sup_live_body *body);
void sup_links_tune(sup_live_body *body);

// For the vertices at the body's `points`. Adds to its `force`, and to the pieces' momenta.
void sup_links_add_forces(sup_live_body *body, float duration);

// air.c

void sup_pieces_feel_air(sup_live_body *body, float duration);

// show.c. The body's `points` are at the clock's time, and `frame` takes its own to the world.
// `world` has only the colliders that it may touch.

// The map from the piece's mesh to the world.
sup_matrix sup_piece_show(const sup_live_body *body, const sup_surroundings *world,
                          const sup_matrix *frame, uint32_t piece);

void sup_pieces_read(sup_live_body *body, const sup_surroundings *world, const sup_matrix *frame,
                     sup_dvec3 origin, sup_buffer positions, sup_buffer normals);

// m: of the deepest hull in a collider, at the latest step.
float sup_pieces_penetration(const sup_live_body *body, const sup_surroundings *world);

// To pins that it swings on, or by a rigid connector.
static inline bool pieces_are_tied(const sup_live_body *body) {
    bool is_tied = body->pins.any_tied;
    for (const sup_ties *ties = body->ties; ties; ties = ties_next(ties, body))
        is_tied |= ties->count > 0 && ties->frequency == 0;
    return is_tied;
}

// At most a thousand times its radius: a float cannot weigh a push that far from a piece.
static inline float piece_thickness(const sup_live_body *body) {
    return min_f(body_thickness(body), 1000 * body->pieces->radius);
}

static inline sup_convex piece_convex(const sup_live_body *body, sup_vec3 position,
                                      sup_quat rotation) {
    float thickness = piece_thickness(body);
    return (sup_convex){&body->pieces->hull, position, rotation, thickness, thickness};
}

#endif
