// The distance between two cores (Gilbert, Johnson and Keerthi, 1988), and their least overlap (van
// den Bergen's expanding polytope, 2001). Both search the set of differences a - b. Doubles keep
// the normal true when a small shape barely touches a large one.
#include "collide/convex_parts.h"

enum { MAX_STEPS = 64, MAX_VERTICES = 128, MAX_FACETS = 2 * MAX_VERTICES - 4 };

typedef struct vertex {
    sup_dvec3 at, on_a;
} vertex;

typedef struct search {
    const sup_placed *a, *b;
    double tolerance;
    vertex vertices[MAX_VERTICES];
    int count;
} search;

// A point between up to four vertices.
typedef struct blend {
    sup_dvec3 at;
    double squared;
    int count, vertices[4];
    double weights[4];
} blend;

static float least_radius(const sup_placed *s) {
    return min_f(s->radii[0], s->radii[1]);
}

// The core's farthest point along a unit direction. A tapered core keeps a ball at its thick end.
static sup_dvec3 support(const sup_placed *s, sup_dvec3 direction) {
    sup_dvec3 x = d3(s->x), y = d3(s->y), z = d3(s->z);
    sup_dvec3 local = {d3_dot(x, direction), d3_dot(y, direction), d3_dot(z, direction)};
    const sup_vec3 *points = s->hull->points;
    double most = d3_dot(d3(points[0]), local) + ((double)s->radii[0] - s->radii[1]);
    uint32_t best = s->hull->balls ? sup_hull_search(s->hull, local) : 0;
    for (uint32_t i = 1; !s->hull->balls && i < s->hull->point_count; i++) {
        double along = d3_dot(d3(points[i]), local);
        best = along > most ? i : best;
        most = max_d(along, most);
    }
    sup_vec3 p = points[best];
    sup_dvec3 at = d3_add_scaled(d3(s->position), direction, s->radii[best > 0] - least_radius(s));
    return d3_add_scaled(d3_add_scaled(d3_add_scaled(at, x, p.x), y, p.y), z, p.z);
}

static vertex farthest_vertex(const search *s, sup_dvec3 direction) {
    sup_dvec3 on_a = support(s->a, direction);
    return (vertex){dv3_sub(on_a, support(s->b, dv3_scale(direction, -1))), on_a};
}

static blend nearest_on_segment(const vertex *v, int i, int j) {
    sup_dvec3 edge = dv3_sub(v[j].at, v[i].at);
    double along = -d3_dot(v[i].at, edge), squared = d3_dot(edge, edge);
    if (along <= 0 || along >= squared) {
        int end = along <= 0 ? i : j;
        return (blend){v[end].at, d3_dot(v[end].at, v[end].at), 1, {end}, {1}};
    }
    double t = along / squared;
    sup_dvec3 at = d3_add_scaled(v[i].at, edge, t);
    return (blend){at, d3_dot(at, at), 2, {i, j}, {1 - t, t}};
}

static blend nearest_on_triangle(const vertex *v, int i, int j, int k) {
    int ring[5] = {i, j, k, i, j};
    sup_dvec3 normal = d3_area(v[i].at, v[j].at, v[k].at);
    double shares[3], total = 0;
    blend best = {.squared = INFINITY};
    for (int c = 0; c < 3; c++) {
        sup_dvec3 from = v[ring[c + 1]].at;
        shares[c] = d3_dot(d3_cross(from, dv3_sub(v[ring[c + 2]].at, from)), normal);
        total += shares[c];
        if (shares[c] > 0)
            continue;
        blend edge = nearest_on_segment(v, ring[c + 1], ring[c + 2]);
        if (!best.count || edge.squared < best.squared)
            best = edge;
    }
    if (best.count)
        return best;
    sup_dvec3 at = dv3_scale(normal, d3_dot(normal, v[i].at) / d3_dot(normal, normal));
    double per = 1 / total;
    return (blend){
        at, d3_dot(at, at), 3, {i, j, k}, {shares[0] * per, shares[1] * per, shares[2] * per}};
}

// A tetrahedron's faces, each opposite the vertex of its number. They face outward if vertex 3 is
// below the last.
static const uint8_t tetrahedron[4][3] = {{1, 3, 2}, {0, 2, 3}, {0, 3, 1}, {0, 1, 2}};

static double volume(const vertex *v) {
    return d3_dot(d3_area(v[0].at, v[1].at, v[2].at), dv3_sub(v[0].at, v[3].at));
}

static blend nearest_on_tetrahedron(const vertex *v) {
    double whole = volume(v);
    blend inside = {.count = 4, .vertices = {0, 1, 2, 3}}, best = {.squared = INFINITY};
    for (int f = 0; f < 4; f++) {
        const uint8_t *c = tetrahedron[f];
        double part = d3_dot(d3_area(v[c[0]].at, v[c[1]].at, v[c[2]].at), v[c[0]].at);
        if (part * whole > 0) {
            inside.weights[f] = part / whole;
            continue;
        }
        blend face = nearest_on_triangle(v, c[0], c[1], c[2]);
        if (!best.count || face.squared < best.squared)
            best = face;
    }
    return best.count ? best : inside;
}

static sup_dvec3 point_on_a(const vertex *v, const blend *b) {
    sup_dvec3 sum = {0, 0, 0};
    for (int i = 0; i < b->count; i++)
        sum = d3_add_scaled(sum, v[b->vertices[i]].on_a, b->weights[i]);
    return sum;
}

static void keep_only(search *s, blend *b) {
    vertex kept[4];
    for (int i = 0; i < b->count; i++)
        kept[i] = s->vertices[b->vertices[i]];
    for (int i = 0; i < b->count; i++) {
        s->vertices[i] = kept[i];
        b->vertices[i] = i;
    }
    s->count = b->count;
}

// Finds the difference nearest to the origin, unless it proves to be beyond `limit`.
static bool approach(search *s, double limit, blend *nearest) {
    vertex *v = s->vertices;
    sup_vec3 toward =
        v3_sub(placed_point(s->b, s->b->hull->center), placed_point(s->a, s->a->hull->center));
    v[0] = farthest_vertex(s, d3_unit(d3(toward)));
    s->count = 1;
    *nearest = (blend){v[0].at, d3_dot(v[0].at, v[0].at), 1, {0}, {1}};
    for (int step = 0; step < MAX_STEPS; step++) {
        double distance = sqrt(nearest->squared);
        if (!(distance > s->tolerance))
            break;
        sup_dvec3 direction = dv3_scale(nearest->at, -1 / distance);
        v[s->count] = farthest_vertex(s, direction);
        double least = -d3_dot(v[s->count].at, direction);
        if (least > limit)
            return false;
        if (distance - least <= s->tolerance)
            break;
        blend next = s->count == 1   ? nearest_on_segment(v, 0, 1)
                     : s->count == 2 ? nearest_on_triangle(v, 0, 1, 2)
                                     : nearest_on_tetrahedron(v);
        if (!(next.squared < nearest->squared))
            break;
        *nearest = next;
        keep_only(s, nearest);
    }
    return true;
}

// Makes a tetrahedron of the vertices around the origin. Where there is no room for one, the cores
// only touch, and `outward` is their way apart.
static bool inflate(search *s, sup_dvec3 *outward) {
    vertex *v = s->vertices;
    for (; s->count < 4; s->count++) {
        *outward = s->count == 1   ? (sup_dvec3){0, -1, 0}
                   : s->count == 2 ? d3_perpendicular(dv3_sub(v[1].at, v[0].at))
                                   : d3_unit(d3_area(v[0].at, v[1].at, v[2].at));
        v[s->count] = farthest_vertex(s, *outward);
        if (!(d3_dot(dv3_sub(v[s->count].at, v[0].at), *outward) > s->tolerance))
            return false;
    }
    if (volume(v) < 0) {
        vertex first = v[0];
        v[0] = v[1];
        v[1] = first;
    }
    return true;
}

typedef struct facet {
    sup_dvec3 normal;
    double offset;
    uint8_t corners[3];
} facet;

typedef struct polytope {
    facet facets[MAX_FACETS];
    int count;
} polytope;

static facet make_facet(const vertex *v, uint8_t i, uint8_t j, uint8_t k) {
    sup_dvec3 normal = d3_unit(d3_area(v[i].at, v[j].at, v[k].at));
    return (facet){normal, d3_dot(normal, v[i].at), {i, j, k}};
}

// Replaces the facets below the newest vertex with a fan. False, with nothing changed, if rounding
// has left them without a single rim.
static bool add_vertex(const search *s, polytope *p) {
    uint8_t apex = (uint8_t)(s->count - 1), rim[3 * MAX_FACETS][2], below[MAX_FACETS];
    int rim_count = 0, below_count = 0;
    for (int f = 0; f < p->count; f++) {
        const facet *old = &p->facets[f];
        if (d3_dot(old->normal, s->vertices[apex].at) - old->offset <= 1e-3 * s->tolerance)
            continue;
        below[below_count++] = (uint8_t)f;
        for (int k = 0; k < 3; k++) {
            uint8_t from = old->corners[k], to = old->corners[(k + 1) % 3];
            int twin = 0;
            while (twin < rim_count && (rim[twin][0] != to || rim[twin][1] != from))
                twin++;
            if (twin < rim_count) {
                rim_count--;
                from = rim[rim_count][0];
                to = rim[rim_count][1];
            } else {
                rim_count++;
            }
            rim[twin][0] = from;
            rim[twin][1] = to;
        }
    }
    if (rim_count < 3 || rim_count > below_count + 2)
        return false;
    while (below_count)
        p->facets[below[--below_count]] = p->facets[--p->count];
    for (int e = 0; e < rim_count; e++)
        p->facets[p->count++] = make_facet(s->vertices, rim[e][0], rim[e][1], apex);
    return true;
}

// Returns the least depth, with its direction and a's point.
static double expand(search *s, sup_dvec3 *outward, sup_dvec3 *on_a) {
    polytope p;
    vertex *v = s->vertices;
    for (p.count = 0; p.count < 4; p.count++) {
        const uint8_t *c = tetrahedron[p.count];
        p.facets[p.count] = make_facet(v, c[0], c[1], c[2]);
    }
    double depth = INFINITY;
    while (s->count < MAX_VERTICES) {
        const facet *nearest = p.facets;
        for (int f = 1; f < p.count; f++)
            if (p.facets[f].offset < nearest->offset)
                nearest = &p.facets[f];
        v[s->count] = farthest_vertex(s, nearest->normal);
        double along = d3_dot(v[s->count++].at, nearest->normal);
        bool found = along - nearest->offset <= s->tolerance;
        if (found || along < depth) {
            depth = along;
            *outward = nearest->normal;
        }
        if (found || !add_vertex(s, &p))
            break;
    }

    // Several facets may share the nearest plane; the points come from the one that is hit.
    for (int i = 0; i < s->count; i++)
        v[i].at = d3_add_scaled(v[i].at, *outward, -depth);
    blend hit = {.squared = INFINITY};
    for (const facet *f = p.facets; f < p.facets + p.count; f++) {
        if (f->offset > depth + s->tolerance)
            continue;
        blend tried = nearest_on_triangle(v, f->corners[0], f->corners[1], f->corners[2]);
        if (tried.squared < hit.squared)
            hit = tried;
    }
    if (hit.count)
        *on_a = point_on_a(v, &hit);
    return depth;
}

bool sup_separate(const sup_placed *a, const sup_placed *b, float margin, sup_separation *result) {
    search s; // too large to clear on every call
    s.a = a;
    s.b = b;
    s.tolerance = 1e-9 * (placed_scale(a) + placed_scale(b) + a->radii[0] + b->radii[0]);
    double radii = (double)least_radius(a) + least_radius(b);
    blend nearest;
    if (!approach(&s, max_d(margin + radii, 0) + s.tolerance, &nearest))
        return false;
    double gap = sqrt(nearest.squared);
    sup_dvec3 on_a = point_on_a(s.vertices, &nearest), outward = {0, -1, 0};
    if (gap > s.tolerance)
        outward = dv3_scale(nearest.at, -1 / gap);
    else
        gap = inflate(&s, &outward) ? -expand(&s, &outward, &on_a) : 0;
    *result = (sup_separation){dv3_round(dv3_scale(outward, -1)), (float)(gap - radii),
                               dv3_round(d3_add_scaled(on_a, outward, least_radius(a)))};
    return result->gap <= margin;
}
