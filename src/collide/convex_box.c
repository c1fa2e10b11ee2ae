// The separating axes of a box and a box or a triangle, in the box's own space (Gottschalk, Lin
// and Manocha 1996).
#include "collide/convex_parts.h"

typedef struct box_pair {
    sup_vec3 half_sizes;
    bool is_box; // the other shape, which is otherwise a triangle
    sup_vec3 center;
    sup_vec3 spans[3]; // a box's half axes, or a triangle's corners
} box_pair;

typedef struct axis {
    sup_vec3 normal; // from the box toward the other
    float gap;
} axis;

// Scaled by the length of `along`, which need not be 1.
static inline axis measure(const box_pair *p, sup_vec3 along) {
    float own = fabsf(along.x) * p->half_sizes.x + fabsf(along.y) * p->half_sizes.y +
                fabsf(along.z) * p->half_sizes.z;
    float a = v3_dot(p->spans[0], along), b = v3_dot(p->spans[1], along);
    float c = v3_dot(p->spans[2], along), ahead, behind;
    if (p->is_box) {
        float middle = v3_dot(p->center, along), half = fabsf(a) + fabsf(b) + fabsf(c);
        ahead = middle - half;
        behind = -middle - half;
    } else {
        ahead = min_f(a, min_f(b, c));
        behind = -max_f(a, max_f(b, c));
    }
    return (axis){v3_scale(along, copysignf(1, ahead - behind)), max_f(ahead, behind) - own};
}

static inline void try_face(const box_pair *p, sup_vec3 normal, axis *best) {
    axis tried = measure(p, normal);
    if (tried.gap > best->gap)
        *best = tried;
}

static inline void try_edges(const box_pair *p, sup_vec3 cross, float least, axis *best) {
    float squared = v3_dot(cross, cross);
    if (squared <= least) // parallel edges add nothing to the faces
        return;
    axis tried = measure(p, cross);
    float length = sqrtf(squared);
    if (tried.gap > best->gap * length)
        *best = (axis){v3_scale(tried.normal, 1 / length), tried.gap / length};
}

// Moves the other shape into the box's space, and gives its edges' directions.
static box_pair pair_up(const sup_placed *frame, const sup_placed *other, sup_vec3 edges[3]) {
    const sup_hull *hull = other->hull;
    box_pair p = {.half_sizes = frame->hull->box_half_sizes, .is_box = hull->is_box};
    if (p.is_box) {
        float half[3];
        v3_store(half, hull->box_half_sizes);
        p.center = placed_local(frame, v3_sub(placed_point(other, hull->center), frame->position));
        for (int k = 0; k < 3; k++) {
            edges[k] = placed_local(frame, placed_direction(other, hull->box_axes[k]));
            p.spans[k] = v3_scale(edges[k], half[k]);
        }
        return p;
    }
    for (int k = 0; k < 3; k++)
        p.spans[k] =
            placed_local(frame, v3_sub(placed_point(other, hull->points[k]), frame->position));
    for (int k = 0; k < 3; k++)
        edges[k] = v3_sub(p.spans[(k + 1) % 3], p.spans[k]);
    return p;
}

bool sup_separate_box(const sup_placed *a, const sup_placed *b, float margin, float slack,
                      sup_separation *result) {
    bool swapped = !b->hull->is_box;
    const sup_placed *box = swapped ? a : b, *other = swapped ? b : a;
    const sup_hull *hull = box->hull;
    sup_placed frame = {.hull = hull,
                        .x = placed_direction(box, hull->box_axes[0]),
                        .y = placed_direction(box, hull->box_axes[1]),
                        .z = placed_direction(box, hull->box_axes[2]),
                        .position = placed_point(box, hull->center)};
    sup_vec3 edges[3];
    box_pair p = pair_up(&frame, other, edges);
    float radii = a->radii[0] + b->radii[0], limit = margin + radii;

    axis own = measure(&p, v3(1, 0, 0));
    try_face(&p, v3(0, 1, 0), &own);
    try_face(&p, v3(0, 0, 1), &own);
    if (own.gap > limit)
        return false;
    axis others = measure(
        &p, p.is_box ? edges[0]
                     : placed_local(&frame, placed_direction(other, xyz(other->hull->planes[0]))));
    if (p.is_box) {
        try_face(&p, edges[1], &others);
        try_face(&p, edges[2], &others);
    }
    axis best = others.gap > own.gap ? others : own;
    for (int k = 0; k < 3 && best.gap <= limit; k++) {
        sup_vec3 e = edges[k];
        float least = 1e-10F * v3_dot(e, e);
        try_edges(&p, v3(0, -e.z, e.y), least, &best);
        try_edges(&p, v3(e.z, 0, -e.x), least, &best);
        try_edges(&p, v3(-e.y, e.x, 0), least, &best);
    }
    if (best.gap > limit)
        return false;

    axis of_b = swapped ? others : own, of_a = swapped ? own : others;
    sup_vec3 normal = of_b.gap >= best.gap - slack   ? of_b.normal
                      : of_a.gap >= best.gap - slack ? of_a.normal
                                                     : best.normal;
    result->normal = v3_scale(placed_direction(&frame, normal), swapped ? -1 : 1);
    result->gap = best.gap - radii;
    return true;
}
