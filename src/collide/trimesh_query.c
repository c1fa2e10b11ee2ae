// Boxes, points and rays against a mesh. Its tree is in its own space, which may be sheared or
// flat, so the tree's boxes are brought out of that space as they are met.
#include "collide/doubles.h"
#include "collide/trimesh.h"

#define ROUNDING 2e-6F // of a coordinate, after a few operations

typedef struct box {
    sup_vec3 low, high;
} box;

// A matrix that ends in a frame near the query.
typedef struct view {
    sup_vec3 axes[3], spans[3], shift;
    float slack;
} view;

static view view_of(const sup_trimesh *mesh, const sup_matrix *matrix, sup_dvec3 origin) {
    view seen = {{matrix->x, matrix->y, matrix->z},
                 {v3_abs(matrix->x), v3_abs(matrix->y), v3_abs(matrix->z)},
                 dv3_relative(matrix->origin, origin),
                 0};
    sup_vec3 farthest = v3_max(v3_abs(mesh->nodes->low), v3_abs(mesh->nodes->high));
    seen.slack = ROUNDING * (v3_largest(v3_combine(seen.spans, farthest)) + v3_largest(seen.shift));
    return seen;
}

static inline sup_vec3 view_point(const view *seen, sup_vec3 point) {
    return v3_add(v3_combine(seen->axes, point), seen->shift);
}

static inline box view_box(const view *seen, sup_vec3 low, sup_vec3 high) {
    sup_vec3 center = view_point(seen, v3_scale(v3_add(low, high), 0.5F));
    sup_vec3 half = v3_combine(seen->spans, v3_scale(v3_sub(high, low), 0.5F));
    half = v3_add(half, v3_all(seen->slack));
    return (box){v3_sub(center, half), v3_add(center, half)};
}

static inline box box_join(box a, box b) {
    return (box){v3_min(a.low, b.low), v3_max(a.high, b.high)};
}

static inline bool boxes_meet(box a, box b) {
    return (a.low.x <= b.high.x) & (a.low.y <= b.high.y) & (a.low.z <= b.high.z) &
           (b.low.x <= a.high.x) & (b.low.y <= a.high.y) & (b.low.z <= a.high.z);
}

typedef struct search {
    const sup_mesh_motion *motion;
    view ends[2];
    bool is_local; // the mesh's space stands still, and `within` has been taken into it
    box within;
} search;

static void try_own_space(search *s) {
    const view *a = &s->ends[0], *b = &s->ends[1];
    sup_matrix turn = matrix_of_axes(a->axes, (sup_dvec3){0, 0, 0}), undo;
    if (!v3_equal(a->shift, b->shift) || !v3_equal(a->axes[0], b->axes[0]) ||
        !v3_equal(a->axes[1], b->axes[1]) || !v3_equal(a->axes[2], b->axes[2]) ||
        !sup_matrix_invert(&turn, &undo))
        return;
    sup_vec3 center = v3_sub(v3_lerp(s->within.low, s->within.high, 0.5F), a->shift);
    sup_vec3 half = v3_scale(v3_sub(s->within.high, s->within.low), 0.5F + ROUNDING);
    half = matrix_half_size(&undo, v3_add(half, v3_all(a->slack)));
    center = matrix_direction(&undo, center);
    s->is_local = v3_is_finite(center) && v3_is_finite(half);
    if (s->is_local)
        s->within = (box){v3_sub(center, half), v3_add(center, half)};
}

static inline bool meets_node(const search *s, const sup_trimesh_node *node) {
    if (s->is_local)
        return boxes_meet(s->within, (box){node->low, node->high});
    return boxes_meet(s->within, box_join(view_box(&s->ends[0], node->low, node->high),
                                          view_box(&s->ends[1], node->low, node->high)));
}

static inline bool meets_triangle(const search *s, const uint32_t *corners) {
    box all = {v3_all(INFINITY), v3_all(-INFINITY)};
    int ends = s->is_local && s->motion->points[0] == s->motion->points[1] ? 1 : 2;
    for (int end = 0; end < ends; end++) {
        for (int k = 0; k < 3; k++) {
            sup_vec3 p = s->motion->points[end][corners[k]];
            p = s->is_local ? p : view_point(&s->ends[end], p);
            all = box_join(all, (box){p, p});
        }
    }
    sup_vec3 slack = v3_all(s->is_local ? 0 : max_f(s->ends[0].slack, s->ends[1].slack));
    return boxes_meet(s->within, (box){v3_sub(all.low, slack), v3_add(all.high, slack)});
}

void sup_mesh_motion_visit(const sup_mesh_motion *motion, sup_dvec3 origin, sup_vec3 low,
                           sup_vec3 high, sup_triangle_visitor *visit, void *user) {
    const sup_trimesh *mesh = motion->mesh;
    if (mesh->triangle_count == 0)
        return;
    search s = {
        motion,
        {view_of(mesh, &motion->matrices[0], origin), view_of(mesh, &motion->matrices[1], origin)},
        false,
        {low, high}};
    try_own_space(&s);
    uint32_t later[SUP_TRIMESH_DEPTH], waiting = 0;
    for (uint32_t n = 0;; n = later[--waiting]) {
        for (; meets_node(&s, &mesh->nodes[n]); n++) {
            const sup_trimesh_node *node = &mesh->nodes[n];
            for (uint32_t t = node->first; t < node->first + node->count; t++)
                if (meets_triangle(&s, mesh->triangles[t].corners))
                    visit(user, t);
            if (node->count > 0)
                break;
            later[waiting++] = node->first;
        }
        if (waiting == 0)
            return;
    }
}

// Looks for the triangle with the least of some measure from the origin of its view.
typedef struct probe {
    const sup_trimesh *mesh;
    const sup_vec3 *points;
    view seen;
    sup_vec3 direction; // of a ray
    double least;
    uint32_t triangle;
    double weights[3];
} probe;

static probe probe_from(const sup_mesh_motion *motion, sup_dvec3 start, double limit) {
    return (probe){motion->mesh, motion->points[1],
                   view_of(motion->mesh, &motion->matrices[1], start), .least = limit, SUP_NONE};
}

static inline sup_dvec3 probe_point(const probe *p, uint32_t vertex) {
    return d3(view_point(&p->seen, p->points[vertex]));
}

// Nearer boxes first. `bound` is never more than the measure of anything in a box.
static inline void descend(probe *p, float (*bound)(const probe *, box),
                           void (*try_triangle)(probe *, uint32_t)) {
    const sup_trimesh_node *nodes = p->mesh->nodes;
    struct {
        uint32_t node;
        float bound;
    } later[SUP_TRIMESH_DEPTH + 1];
    later[0].node = 0;
    later[0].bound = bound(p, view_box(&p->seen, nodes->low, nodes->high));
    for (uint32_t waiting = 1; waiting > 0;) {
        const sup_trimesh_node *node = &nodes[later[--waiting].node];
        if (!(later[waiting].bound < p->least))
            continue;
        for (uint32_t t = node->first; t < node->first + node->count; t++)
            try_triangle(p, t);
        if (node->count > 0)
            continue;
        uint32_t children[2] = {(uint32_t)(node - nodes) + 1, node->first};
        float bounds[2];
        for (int i = 0; i < 2; i++)
            bounds[i] =
                bound(p, view_box(&p->seen, nodes[children[i]].low, nodes[children[i]].high));
        for (int i = 0, farther = bounds[1] >= bounds[0]; i < 2; i++) {
            later[waiting].node = children[i ^ farther];
            later[waiting++].bound = bounds[i ^ farther];
        }
    }
}

static inline float squared_distance_to(const probe *p, box b) {
    (void)p;
    sup_vec3 gap = v3_max(v3_max(b.low, v3_scale(b.high, -1)), v3_all(0));
    return v3_dot(gap, gap);
}

static void try_point(probe *p, uint32_t triangle, const sup_dvec3 c[3], const double weights[3]) {
    sup_dvec3 at = dv3_scale(c[0], weights[0]);
    at = d3_add_scaled(d3_add_scaled(at, c[1], weights[1]), c[2], weights[2]);
    if (!(d3_dot(at, at) < p->least))
        return;
    p->least = d3_dot(at, at);
    p->triangle = triangle;
    for (int k = 0; k < 3; k++)
        p->weights[k] = weights[k];
}

static void try_nearest(probe *p, uint32_t triangle) {
    const uint32_t *corners = p->mesh->triangles[triangle].corners;
    sup_dvec3 c[3] = {probe_point(p, corners[0]), probe_point(p, corners[1]),
                      probe_point(p, corners[2])};
    sup_dvec3 area = d3_area(c[0], c[1], c[2]);
    double shares[3], total = d3_dot(area, area), height = d3_dot(area, c[0]);
    if (height * height > p->least * total)
        return;
    bool is_over = true;
    for (int k = 0; k < 3; k++) {
        int from = (k + 1) % 3, to = (k + 2) % 3;
        shares[k] = total > 0 ? d3_dot(d3_cross(c[from], c[to]), area) / total : 0;
        if (shares[k] > 0)
            continue;
        is_over = false;
        sup_dvec3 span = dv3_sub(c[to], c[from]);
        double weights[3] = {0, 0, 0}, length = d3_dot(span, span);
        weights[to] = length > 0 ? max_d(0, min_d(-d3_dot(c[from], span) / length, 1)) : 0;
        weights[from] = 1 - weights[to];
        try_point(p, triangle, c, weights);
    }
    if (is_over)
        try_point(p, triangle, c, shares);
}

// At an edge or a corner, the faces' normals weighted by their angles tell the sides apart
// (Baerentzen and Aanaes, 2005).
typedef struct feature {
    const probe *p;
    uint32_t ends[2]; // the same for a corner
    sup_dvec3 normal;
    bool is_on_border;
} feature;

static void add_face(void *user, uint32_t t) {
    feature *f = user;
    const sup_trimesh_triangle *triangle = &f->p->mesh->triangles[t];
    for (int k = 0; k < 3; k++) {
        uint32_t next = triangle->corners[(k + 1) % 3], last = triangle->corners[(k + 2) % 3];
        bool is_corner = f->ends[0] == f->ends[1];
        if (triangle->corners[k] != f->ends[0] ||
            !(is_corner || next == f->ends[1] || last == f->ends[1]))
            continue;
        sup_dvec3 hub = probe_point(f->p, f->ends[0]);
        sup_dvec3 a = dv3_sub(probe_point(f->p, next), hub);
        sup_dvec3 b = dv3_sub(probe_point(f->p, last), hub), area = d3_cross(a, b);
        double size = d3_length(area);
        if (size > 0)
            f->normal = d3_add_scaled(f->normal, area,
                                      (is_corner ? sup_atan2(size, d3_dot(a, b)) : 1) / size);
        f->is_on_border |= triangle->wings[last == f->ends[1] ? (k + 2) % 3 : k] == SUP_NONE;
    }
}

static feature feature_found(const probe *p, const sup_mesh_motion *motion, sup_dvec3 start) {
    const uint32_t *corners = p->mesh->triangles[p->triangle].corners;
    feature f = {p, {SUP_NONE, SUP_NONE}, {0, 0, 0}, false};
    if (p->weights[0] > 0 && p->weights[1] > 0 && p->weights[2] > 0) {
        f.normal = d3_area(probe_point(p, corners[0]), probe_point(p, corners[1]),
                           probe_point(p, corners[2]));
        return f;
    }
    for (int k = 0; k < 3; k++)
        if (p->weights[k] > 0) {
            f.ends[1] = corners[k];
            f.ends[0] = f.ends[0] == SUP_NONE ? corners[k] : f.ends[0];
        }
    sup_vec3 hub = view_point(&p->seen, p->points[f.ends[0]]);
    sup_mesh_motion now = {
        p->mesh, {p->points, p->points}, {motion->matrices[1], motion->matrices[1]}, 0};
    sup_mesh_motion_visit(&now, start, hub, hub, add_face, &f);
    return f;
}

bool sup_mesh_nearest(const sup_mesh_motion *motion, sup_dvec3 point, float limit,
                      sup_mesh_spot *spot) {
    if (motion->mesh->triangle_count == 0)
        return false;
    probe p = probe_from(motion, point, (double)limit * limit);
    descend(&p, squared_distance_to, try_nearest);
    if (p.triangle == SUP_NONE)
        return false;
    sup_dvec3 away = {0, 0, 0};
    for (int k = 0; k < 3; k++) {
        spot->corners[k] = p.mesh->triangles[p.triangle].corners[k];
        spot->weights[k] = (float)p.weights[k];
        away = d3_add_scaled(away, probe_point(&p, spot->corners[k]), -p.weights[k]);
    }
    spot->distance = (float)sqrt(p.least);
    bool is_on_it = spot->distance <= p.seen.slack;
    if (motion->facing != 0 || is_on_it) {
        feature f = feature_found(&p, motion, point);
        sup_dvec3 front = dv3_scale(f.normal, motion->facing < 0 ? -1 : 1);
        if (motion->facing != 0 && !f.is_on_border && d3_dot(away, front) < 0) {
            spot->distance = -spot->distance;
            away = dv3_scale(away, -1);
        }
        away = is_on_it ? front : away;
    }
    spot->normal = dv3_round(d3_unit(away));
    return true;
}

static inline void clip_to_slab(float low, float high, float direction, float range[2]) {
    if (direction != 0) {
        range[0] = max_f(range[0], (direction > 0 ? low : high) / direction);
        range[1] = min_f(range[1], (direction > 0 ? high : low) / direction);
    } else if (low > 0 || high < 0) {
        range[1] = -1;
    }
}

static inline float entry_into(const probe *p, box b) {
    float range[2] = {0, INFINITY};
    clip_to_slab(b.low.x, b.high.x, p->direction.x, range);
    clip_to_slab(b.low.y, b.high.y, p->direction.y, range);
    clip_to_slab(b.low.z, b.high.z, p->direction.z, range);
    return range[0] <= range[1] ? range[0] : INFINITY;
}

// Two triangles get the same number for the edge that they share, so no ray passes between them.
static void try_ray(probe *p, uint32_t triangle) {
    const uint32_t *corners = p->mesh->triangles[triangle].corners;
    sup_dvec3 a = probe_point(p, corners[0]), b = probe_point(p, corners[1]);
    sup_dvec3 c = probe_point(p, corners[2]), direction = d3(p->direction);
    double u = d3_dot(d3_cross(b, c), direction), v = d3_dot(d3_cross(c, a), direction);
    double w = d3_dot(d3_cross(a, b), direction);
    if ((min_d(u, min_d(v, w)) < 0) == (max_d(u, max_d(v, w)) > 0))
        return;
    double t = d3_dot(d3_area(a, b, c), a) / (u + v + w);
    if (t >= 0 && t <= p->least) {
        p->least = t;
        p->triangle = triangle;
    }
}

bool sup_mesh_cast_ray(const sup_mesh_motion *motion, sup_dvec3 start, sup_vec3 direction,
                       float limit, float *t, sup_vec3 *normal) {
    if (motion->mesh->triangle_count == 0)
        return false;
    probe p = probe_from(motion, start, limit);
    p.direction = direction;
    descend(&p, entry_into, try_ray);
    if (p.triangle == SUP_NONE)
        return false;
    const uint32_t *c = p.mesh->triangles[p.triangle].corners;
    sup_dvec3 area = d3_area(probe_point(&p, c[0]), probe_point(&p, c[1]), probe_point(&p, c[2]));
    *t = (float)p.least;
    *normal = dv3_round(d3_unit(dv3_scale(area, d3_dot(area, d3(direction)) > 0 ? -1 : 1)));
    return true;
}
