// The nodes of a world, the clips on them, and where they put everything at a given time.
#ifndef SUP_POSE_POSE_H
#define SUP_POSE_POSE_H

#include "core/def.h"
#include "core/math.h"
#include "core/registry.h"
#include <supple/clip.h>

typedef struct sup_pose_node {
    sup_pool pool;
    uint64_t id;
    uint64_t era; // of the pose when it was made
    struct sup_pose *pose;
    struct sup_pose_node *parent, *first_child, *last_sibling, *next_sibling;
    struct sup_pose_node *last_awake, *next_awake;
    struct sup_live_collider *collider; // that it is the mount of, or null
    struct sup_live_emitter *emitter;   // likewise
    struct sup_path *path;              // that it follows, or null
    const struct sup_live_chain *chain; // that it swings in, or null
    bool tops_scene;                    // it had no parent in the scene that it is an instance of
    bool swung;                         // it or one above it does
    bool awake;              // it may change, and so may all below it. Others are never looked at
    uint32_t still_steps;    // since it last had a reason to stay awake
    uint32_t users;          // children, clip channels and skins
    sup_transform set, goal; // by the host: at the clock, and at the end of the next update
    bool moving;             // those two differ
    bool held;               // `matrix` stays as it is until the end of the next update
    bool scale_changed;      // its scale, or one above it, is not that of the step before
    bool scale_jumped;       // and is far from it
    bool has_borne;          // something has followed it, or one below it
    bool teleported;         // by the teleport in hand
    bool suspends;           // the host has suspended it
    bool suspended;          // it or one above it does, or did until the update in hand
    uint32_t animated;       // a bit for each sup_property that a clip has overridden
    uint32_t covered;        // such bits, while the clips are being looked through; else 0
    uint32_t listed;         // 1 + its index in the arrays being set; else 0
    sup_transform local;     // as last evaluated
    sup_vec3 last_scale;     // at the step before
    sup_matrix matrix;
    uint32_t morph_count;
    float *set_weights, *weights;
} sup_pose_node;

typedef struct sup_pose {
    sup_registry nodes;
    sup_registry clips;
    struct sup_live_clip *first_playing; // of those that show, in the order they were made
    double playing_until;                // s: when that list may next change
    bool may_uncover;                    // one that showed has since been destroyed
    bool stale;                          // the clips have changed since the last evaluation
    bool new_are_stale;                  // likewise, but only on nodes of this era
    uint64_t era;                        // ends whenever something looks at the nodes
    sup_pose_node *first_awake, *last_awake;
    bool is_unordered; // that list may have a child before its parent
} sup_pose;

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define SUP_EACH_AWAKE(node, pose)                                                                 \
    for (sup_pose_node *node = (pose)->first_awake; node; node = node->next_awake)
// NOLINTEND(bugprone-macro-parentheses)

extern const sup_def_table sup_node_table, sup_clip_table;

// Finds a node by its handle. With `optional`, a zeroed handle gives null.
sup_status sup_pose_find(const sup_pose *pose, sup_node handle, bool optional, sup_pose_node **node,
                         sup_error *error);

// `def` has been checked.
sup_status sup_pose_add_node(sup_pose *pose, const sup_node_def *def,
                             const sup_allocator *allocator, sup_pose_node **node,
                             sup_error *error);

// For a node that something new is to follow, or null. If nothing has yet, the scale that it was
// made with is forgotten: a clip may have replaced it, and that is no resize.
void sup_pose_bear(sup_pose_node *node);

// The node of its own that a body or a collider rides on. It starts held.
sup_status sup_pose_add_mount(sup_pose *pose, sup_node parent, const sup_transform *transform,
                              const sup_allocator *allocator, sup_pose_node **node,
                              sup_error *error);

void sup_pose_remove_node(sup_pose *pose, sup_pose_node *node);

// Steps through `top` and all below it, parents first, and gives null after the last.
sup_pose_node *sup_pose_next_below(const sup_pose_node *node, const sup_pose_node *top);

// Has it and all below it posed in the next few steps.
void sup_pose_wake(sup_pose_node *top);

// Join a node to its parent's children and part it from them.
void sup_pose_link(sup_pose_node *node);
void sup_pose_unlink(sup_pose_node *node);

// Lists the nodes that are awake with parents before children.
void sup_pose_order(sup_pose *pose);

// Lists them afresh, from each node's `awake`.
void sup_pose_list_awake(sup_pose *pose);

// For a checked transform whose rotation has unit length.
void sup_pose_aim(sup_pose_node *node, const sup_transform *goal);

sup_status sup_pose_move(sup_pose_node *node, const sup_transform *goal, sup_error *error);
sup_status sup_pose_morph(sup_pose_node *node, const float *weights, sup_error *error);

void sup_pose_suspend(sup_pose_node *top, bool suspends);

// Measures all from `origin`, the clips and paths included.
void sup_pose_shift_origin(sup_pose *pose, sup_dvec3 origin);

// Puts a mount where the transforms set so far will have it, without sweeping it there.
void sup_pose_hold(sup_pose_node *node);

// Gives it and all below it their matrices, after their `local` has changed.
void sup_pose_place_below(sup_pose_node *top);

// Its matrix with the scales of the step before.
sup_matrix sup_pose_unresized(const sup_pose_node *node);

// The host's goal for it, with the clips as they are now.
sup_transform sup_pose_local_goal(const sup_pose_node *node);

// Its matrix from those, or as it is if nothing at or above it is on its way to a goal.
sup_matrix sup_pose_destination(const sup_pose_node *node);

// Its matrix once the host's goals are reached, with clips, chains and scales as they are now.
sup_matrix sup_pose_goal(const sup_pose_node *node);

// What the scales that changed since the step before do to the node, in its own space.
sup_matrix sup_pose_scale_change(const sup_pose_node *node);

// If its scale has jumped, gives that change to `last`, its matrix at the step before. False if the
// change does not lead from there to the scale that it has.
bool sup_pose_follow_scale_jump(const sup_pose_node *node, sup_matrix *last);

// Takes what stood about `from` to stand about `turn.origin`.
typedef struct sup_jump {
    sup_dvec3 from;
    sup_matrix turn;
} sup_jump;

// What the scales that changed since the step before do in the world, to what had the node's matrix
// at `last`. False if none did, or if that has the new scale already.
bool sup_pose_resizing(const sup_pose_node *node, const sup_matrix *last, sup_jump *resize);

// The host has sent it, or one above it, somewhere that it has yet to reach.
bool sup_pose_is_under_way(const sup_pose_node *node);

// Puts a node at a checked position and rotation at once, and marks it and all below it as
// `teleported`, for the caller to clear.
sup_jump sup_pose_teleport(sup_pose_node *node, const sup_transform *transform);

// What the host gives, `progress` of the way to its goal.
sup_transform sup_pose_host_transform(const sup_pose_node *node, double progress);

// Poses every node for clips at `time`, and `progress` of the way to the host's goals.
void sup_pose_evaluate(sup_pose *pose, double time, double progress);

// Has the next look at the nodes wait for a change to that one's clips or path.
void sup_pose_mark_stale(sup_pose_node *node);

// Poses only the nodes of this era, so that making many characters does not pose each many times.
void sup_pose_evaluate_new(sup_pose *pose, double time);

void sup_pose_end_step(sup_pose *pose);

// `ends_on_step` if the update ran a step at that very time.
void sup_pose_end_update(sup_pose *pose, double time, bool ends_on_step);

// Last in an update: takes the nodes that have come to rest off the list, and ends suspensions.
void sup_pose_sleep(sup_pose *pose);

void sup_pose_free(sup_pose *pose);

// Whether that chain moves a node, or with null any chain. The node may be null.
static inline bool node_swings(const sup_pose_node *node, const struct sup_live_chain *chain) {
    for (; node && node->swung; node = node->parent)
        if (!chain || node->chain == chain)
            return true;
    return false;
}

static inline bool matrix_turns(const sup_matrix *m) {
    return !v3_equal(m->x, v3(1, 0, 0)) || !v3_equal(m->y, v3(0, 1, 0)) ||
           !v3_equal(m->z, v3(0, 0, 1));
}

// Animations hide things by scaling them to nothing.
static inline bool matrix_hides(const sup_matrix *m) {
    float volume = fabsf(sup_matrix_determinant(m));
    return !(volume > 1e-24F && volume < 1e24F);
}

static inline bool matrices_equal(const sup_matrix *a, const sup_matrix *b) {
    return v3_equal(a->x, b->x) && v3_equal(a->y, b->y) && v3_equal(a->z, b->z) &&
           v3_largest(dv3_relative(a->origin, b->origin)) == 0;
}

// Two matrices differ only by a rotation if their axes have the same dot products and hand.
static inline bool have_same_scale(const sup_matrix *a, const sup_matrix *b, float tolerance) {
    const sup_vec3 one[3] = {a->x, a->y, a->z}, other[3] = {b->x, b->y, b->z};
    for (int i = 0; i < 3; i++)
        for (int j = i; j < 3; j++)
            if (fabsf(v3_dot(one[i], one[j]) - v3_dot(other[i], other[j])) >
                tolerance * v3_length(other[i]) * v3_length(other[j]))
                return false;
    return (sup_matrix_determinant(a) < 0) == (sup_matrix_determinant(b) < 0);
}

static inline float distance_of_axes(const sup_matrix *a, const sup_matrix *b) {
    return v3_distance(a->x, b->x) + v3_distance(a->y, b->y) + v3_distance(a->z, b->z);
}

static inline bool transforms_equal(const sup_transform *a, const sup_transform *b) {
    sup_quat p = a->rotation, q = b->rotation;
    return a->position.x == b->position.x && a->position.y == b->position.y &&
           a->position.z == b->position.z && p.x == q.x && p.y == q.y && p.z == q.z && p.w == q.w &&
           v3_equal(a->scale, b->scale);
}

#endif
