// Contact manifolds: the two shapes' foremost faces, cut to where they overlap along the normal.
#include "collide/convex_parts.h"

#include <float.h>

// A face with more corners is thinned out. Each cut can add a point, and so can the deepest.
enum { MAX_CORNERS = 32, MAX_POINTS = 2 * MAX_CORNERS + 1 };

// The cosine below which a face is too steep to measure gaps from.
#define STEEP 0.3F

// The face, segment or point of a grown shape that leads in some direction.
typedef struct feature {
    sup_vec3 points[MAX_CORNERS]; // a face's start with the foremost
    uint32_t count;
    sup_vec3 normal;
    float facing; // the cosine between the normal and the direction; 0 unless it is a face
} feature;

typedef struct patch {
    sup_vec3 normal;
    float margin;
    float slack; // a length too small to matter
    uint32_t count;
    sup_vec3 on_a[MAX_POINTS];
    float gaps[MAX_POINTS];
} patch;

static uint32_t foremost_point(const sup_hull *hull, sup_vec3 direction) {
    if (hull->balls)
        return sup_hull_search(hull, d3(direction));
    uint32_t best = 0;
    float most = -INFINITY;
    for (uint32_t i = 0; i < hull->point_count; i++) {
        float along = v3_dot(hull->points[i], direction);
        best = along > most ? i : best;
        most = max_f(along, most);
    }
    return best;
}

// Of the faces at the foremost point, the one that best faces `direction`, and its corner there.
static uint32_t foremost_face(const sup_hull *hull, sup_vec3 direction, uint32_t *corner) {
    uint32_t point = foremost_point(hull, direction), best = 0;
    float most = -INFINITY;
    *corner = 0;
    uint32_t end = hull->faces ? hull->first_face[point + 1] : hull->face_count;
    for (uint32_t i = hull->faces ? hull->first_face[point] : 0; i < end; i++) {
        uint32_t f = hull->faces ? hull->faces[i] : i;
        float facing = v3_dot(xyz(hull->planes[f]), direction);
        if (facing <= most)
            continue;
        for (uint32_t c = hull->first_corner[f]; c < hull->first_corner[f + 1]; c++)
            if (hull->corners[c] == point) {
                most = facing;
                best = f;
                *corner = c;
            }
    }
    return best;
}

static void find_feature(const sup_placed *s, sup_vec3 direction, feature *f) {
    const sup_hull *hull = s->hull;
    if (!hull->face_count) {
        f->count = hull->point_count == 1 ? 1 : 2;
        f->normal = direction;
        f->facing = 0;
        for (uint32_t i = 0; i < f->count; i++)
            f->points[i] = v3_add_scaled(placed_point(s, hull->points[i]), direction, s->radii[i]);
        return;
    }
    uint32_t corner, face = foremost_face(hull, placed_local(s, direction), &corner);
    uint32_t end = hull->first_corner[face + 1], count = end - hull->first_corner[face];
    sup_vec3 shift = v3_add_scaled(s->position, direction, s->radii[0]);
    f->count = min_u(count, MAX_CORNERS);
    f->normal = placed_direction(s, xyz(hull->planes[face]));
    f->facing = v3_dot(f->normal, direction);
    for (uint32_t i = 0; i < f->count; i++) {
        uint32_t c = corner + (count > MAX_CORNERS ? i * count / MAX_CORNERS : i);
        sup_vec3 point = hull->points[hull->corners[c < end ? c : c - count]];
        f->points[i] = v3_add(placed_direction(s, point), shift);
    }
}

static void add_point(patch *p, sup_vec3 on_a, float gap) {
    if (gap <= p->margin) {
        p->on_a[p->count] = on_a;
        p->gaps[p->count++] = gap;
    }
}

// Keeps the part of a polygon or segment that is behind a plane, and returns where it now lies:
// in `points` or in `spare`. A point within `slack` stays whole, so that faces of one size keep
// their corners.
static sup_vec3 *cut(sup_vec3 *points, sup_vec3 *spare, uint32_t *count, sup_vec3 on,
                     sup_vec3 outward, float slack) {
    float heights[MAX_POINTS], highest = -INFINITY;
    uint32_t total = *count, kept = 0;
    for (uint32_t i = 0; i < total; i++) {
        heights[i] = v3_dot(v3_sub(points[i], on), outward);
        highest = max_f(heights[i], highest);
    }
    if (highest <= 0 || highest * highest <= slack * slack * v3_dot(outward, outward))
        return points;
    slack *= v3_length(outward);
    for (uint32_t i = 0, last = total - 1; i < total && kept + 2 < MAX_POINTS; last = i++) {
        float from = heights[last], to = heights[i];
        if (max_f(from, to) > slack && min_f(from, to) < 0 && (total > 2 || i))
            spare[kept++] = v3_lerp(points[last], points[i], from / (from - to));
        if (to <= slack)
            spare[kept++] = points[i];
    }
    *count = kept;
    return spare;
}

// `side` is 1 if the face is b's, and -1 if it is a's.
static void meet_face(patch *p, const feature *face, const feature *other, float side) {
    sup_vec3 buffers[2][MAX_POINTS], *points = buffers[0];
    sup_vec3 toward = v3_scale(p->normal, side);
    uint32_t count = other->count;
    for (uint32_t i = 0; i < count; i++)
        points[i] = other->points[i];
    for (uint32_t i = 0, last = face->count - 1; i < face->count && count; last = i++) {
        sup_vec3 outward = v3_cross(v3_sub(face->points[i], face->points[last]), toward);
        points =
            cut(points, buffers[points == buffers[0]], &count, face->points[i], outward, p->slack);
    }
    sup_vec3 rise = v3_scale(face->normal, 1 / face->facing);
    for (uint32_t i = 0; i < count; i++) {
        float gap = v3_dot(v3_sub(points[i], face->points[0]), rise);
        add_point(p, side > 0 ? points[i] : v3_add_scaled(points[i], p->normal, gap), gap);
    }
}

// The other end of the most level edge at a feature's first point.
static sup_vec3 level_end(const feature *f, sup_vec3 normal) {
    sup_vec3 next = f->points[1], last = f->points[f->count - 1];
    float to_next = v3_dot(v3_normalize_or(v3_sub(next, f->points[0]), normal), normal);
    float to_last = v3_dot(v3_normalize_or(v3_sub(last, f->points[0]), normal), normal);
    return fabsf(to_next) <= fabsf(to_last) ? next : last;
}

// Edges that lie along each other, to within `width`, touch at the ends of their common stretch.
static void meet_edges(patch *p, const feature *a, const feature *b, float width) {
    sup_vec3 start = b->points[0], end = level_end(b, p->normal), edge = v3_sub(end, start);
    sup_vec3 level = v3_add_scaled(edge, p->normal, -v3_dot(edge, p->normal));
    float squared = v3_dot(level, level);
    if (squared <= STEEP * STEEP * v3_dot(edge, edge))
        return;
    sup_vec3 buffers[2][MAX_POINTS], *points = buffers[0];
    uint32_t count = 2;
    points[0] = a->points[0];
    points[1] = level_end(a, p->normal);
    points = cut(points, buffers[1], &count, end, level, p->slack);
    points =
        cut(points, buffers[points == buffers[0]], &count, start, v3_scale(level, -1), p->slack);
    sup_vec3 across = v3_scale(v3_cross(level, p->normal), 1 / sqrtf(squared));
    for (uint32_t i = 0; i < count; i++) {
        sup_vec3 arm = v3_sub(points[i], start);
        arm = v3_add_scaled(arm, edge, -v3_dot(arm, level) / squared);
        if (fabsf(v3_dot(arm, across)) <= width)
            add_point(p, points[i], v3_dot(arm, p->normal));
    }
}

static uint32_t deepest_point(const patch *p) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < p->count; i++)
        best = p->gaps[i] < p->gaps[best] ? i : best;
    return best;
}

// Fills the patch along a normal. True if that finds a point about as deep as `gap`.
static bool meet(patch *p, const sup_placed *a, const sup_placed *b, sup_vec3 normal, float gap) {
    feature of_a, of_b;
    find_feature(a, v3_scale(normal, -1), &of_a);
    find_feature(b, normal, &of_b);
    p->normal = normal;
    p->count = 0;
    if (of_b.facing > STEEP && of_b.facing >= of_a.facing - 1e-3F)
        meet_face(p, &of_b, &of_a, 1);
    else if (of_a.facing > STEEP)
        meet_face(p, &of_a, &of_b, -1);
    else if (of_a.count > 1 && of_b.count > 1)
        meet_edges(p, &of_a, &of_b, p->slack + 0.05F * (a->radii[0] + b->radii[0]));
    return p->count && p->gaps[deepest_point(p)] <= gap + p->slack;
}

// Tries the normal of a face of b (`side` is 1) or of a (-1) in place of the best axis.
static bool meet_squarely(patch *p, const sup_placed *a, const sup_placed *b,
                          const sup_separation *best, float side) {
    const sup_placed *owner = side > 0 ? b : a, *other = side > 0 ? a : b;
    uint32_t corner,
        face =
            foremost_face(owner->hull, placed_local(owner, v3_scale(best->normal, side)), &corner);
    sup_vec3 normal = placed_direction(owner, xyz(owner->hull->planes[face]));
    uint32_t point = foremost_point(other->hull, placed_local(other, v3_scale(normal, -1)));
    sup_vec3 arm = v3_sub(placed_point(other, other->hull->points[point]),
                          placed_point(owner, owner->hull->points[owner->hull->corners[corner]]));
    return v3_dot(arm, normal) - a->radii[0] - b->radii[0] >= best->gap - p->slack &&
           meet(p, a, b, v3_scale(normal, side), best->gap);
}

// The point farthest to the right of a line, seen along the normal. It replaces `best` if its
// triangle's doubled area passes `most`, and it is not on the line.
static void widen(const patch *p, uint32_t from, uint32_t to, float *most, uint32_t *best) {
    sup_vec3 right = v3_cross(v3_sub(p->on_a[to], p->on_a[from]), p->normal);
    float least = p->slack * v3_length(right);
    for (uint32_t i = 0; i < p->count; i++) {
        float area = v3_dot(v3_sub(p->on_a[i], p->on_a[from]), right);
        if (area > max_f(*most, least)) {
            *most = area;
            *best = i;
        }
    }
}

// After the first: the farthest from it, and the two that then add the most area.
static uint32_t choose(const patch *p, uint32_t first, uint32_t chosen[4]) {
    uint32_t second = chosen[0] = first;
    float most = p->slack * p->slack;
    for (uint32_t i = 0; i < p->count; i++) {
        sup_vec3 across = v3_cross(v3_sub(p->on_a[i], p->on_a[first]), p->normal);
        second = v3_dot(across, across) > most ? i : second;
        most = max_f(v3_dot(across, across), most);
    }
    if (second == first)
        return 1;
    chosen[1] = second;
    uint32_t right = SUP_NONE, left = SUP_NONE;
    float to_right = 0, to_left = 0;
    widen(p, first, second, &to_right, &right);
    widen(p, second, first, &to_left, &left);
    if (right == SUP_NONE && left == SUP_NONE)
        return 2;
    bool on_left = to_left > to_right;
    chosen[2] = on_left ? left : right;
    chosen[3] = on_left ? right : left;
    most = min_f(to_left, to_right);
    if (p->count > 4 || chosen[3] == SUP_NONE) {
        widen(p, on_left ? second : first, chosen[2], &most, &chosen[3]);
        widen(p, chosen[2], on_left ? first : second, &most, &chosen[3]);
    }
    return chosen[3] == SUP_NONE ? 3 : 4;
}

static bool finish(const patch *p, sup_vec3 origin, sup_manifold *manifold) {
    if (!p->count)
        return false;
    uint32_t chosen[4];
    manifold->normal = p->normal;
    manifold->count = choose(p, deepest_point(p), chosen);
    for (uint32_t i = 0; i < manifold->count; i++) {
        sup_vec3 on_a = p->on_a[chosen[i]];
        manifold->on_a[i] = v3_add(on_a, origin);
        manifold->on_b[i] = v3_add(v3_add_scaled(on_a, p->normal, -p->gaps[chosen[i]]), origin);
    }
    return true;
}

static void start_patch(patch *p, float margin, float size, float scale) {
    p->margin = margin;
    p->slack = min_f(1e-3F * size, 5e-4F) + 2 * FLT_EPSILON * scale;
    p->count = 0;
}

static bool suits_box_axes(const sup_hull *a, const sup_hull *b) {
    return a->is_box ? b->is_box || b->point_count == 3 : b->is_box && a->point_count == 3;
}

bool sup_convex_touch(const sup_convex *a, const sup_convex *b, float margin,
                      sup_manifold *manifold) {
    sup_vec3 origin = a->hull->reach <= b->hull->reach ? a->position : b->position;
    sup_placed first = placed_from(a, origin), second = placed_from(b, origin);
    sup_separation best;
    patch p;
    manifold->count = 0;
    start_patch(&p, margin, min_f(a->hull->reach, b->hull->reach),
                placed_scale(&first) + placed_scale(&second) + a->radius + b->radius);
    if (suits_box_axes(a->hull, b->hull)) {
        if (!sup_separate_box(&first, &second, margin, p.slack, &best))
            return false;
        if (meet(&p, &first, &second, best.normal, best.gap))
            return finish(&p, origin, manifold);
    }
    if (!sup_separate(&first, &second, margin, &best))
        return false;
    p.normal = best.normal;
    bool met = a->hull->face_count && b->hull->face_count &&
               (meet_squarely(&p, &first, &second, &best, 1) ||
                meet_squarely(&p, &first, &second, &best, -1));
    if (!met && a->hull->point_count > 1 && b->hull->point_count > 1)
        met = meet(&p, &first, &second, best.normal, best.gap);
    if (!met)
        add_point(&p, best.on_a, best.gap);
    return finish(&p, origin, manifold);
}

bool sup_convex_touch_plane(const sup_convex *a, sup_vec3 normal, float offset, float margin,
                            sup_manifold *manifold) {
    sup_placed placed = placed_from(a, a->position);
    float height = v3_dot(normal, a->position) - offset;
    feature lowest;
    patch p;
    manifold->count = 0;
    start_patch(&p, margin, a->hull->reach, placed_scale(&placed) + a->radius);
    p.normal = normal;
    find_feature(&placed, v3_scale(normal, -1), &lowest);
    for (uint32_t i = 0; i < lowest.count; i++)
        add_point(&p, lowest.points[i], v3_dot(lowest.points[i], normal) + height);
    return finish(&p, a->position, manifold);
}

bool sup_convex_touch_face(const sup_convex *a, const sup_vec3 corners[3], sup_vec3 normal,
                           float margin, sup_manifold *manifold) {
    sup_placed placed = placed_from(a, a->position);
    bool is_reversed = v3_dot(triangle_normal(corners[0], corners[1], corners[2]), normal) < 0;
    feature lowest, face;
    face.count = 3;
    face.normal = normal;
    face.facing = 1;
    for (int k = 0; k < 3; k++)
        face.points[k] = v3_sub(corners[is_reversed ? 2 - k : k], a->position);
    patch p;
    manifold->count = 0;
    start_patch(&p, margin, a->hull->reach, placed_scale(&placed) + a->radius);
    p.normal = normal;
    find_feature(&placed, v3_scale(normal, -1), &lowest);
    meet_face(&p, &face, &lowest, 1);
    return finish(&p, a->position, manifold);
}

uint32_t sup_choose_points(sup_vec3 normal, const sup_vec3 *points, const float *gaps,
                           uint32_t count, float size, uint32_t chosen[4]) {
    patch p;
    start_patch(&p, INFINITY, size, 0);
    p.normal = normal;
    // Of points that are about as deep, an outer one wastes none of the four.
    uint32_t first = 0;
    float most = -INFINITY;
    for (p.count = 0; p.count < count; p.count++) {
        p.on_a[p.count] = points[p.count];
        float score = 1e-3F * v3_distance(points[p.count], points[0]) - gaps[p.count];
        first = score > most ? p.count : first;
        most = max_f(score, most);
    }
    return choose(&p, first, chosen);
}

void sup_convex_bounds(const sup_convex *convex, sup_vec3 *low, sup_vec3 *high) {
    const sup_hull *hull = convex->hull;
    sup_placed placed = placed_from(convex, v3(0, 0, 0));
    sup_vec3 half = v3_all(hull->reach), center = placed_point(&placed, hull->center);
    if (hull->is_box) {
        sup_vec3 axes[3];
        for (int k = 0; k < 3; k++)
            axes[k] = v3_abs(placed_direction(&placed, hull->box_axes[k]));
        half = v3_combine(axes, hull->box_half_sizes);
    } else {
        sup_matrix turn = {placed.x, placed.y, placed.z, {0, 0, 0}};
        half = v3_min(half, matrix_half_size(&turn, hull->half_size));
    }
    half = v3_add(half, v3_all(max_f(convex->radius, convex->end_radius)));
    *low = v3_sub(center, half);
    *high = v3_add(center, half);
}
