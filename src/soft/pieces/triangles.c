// A hull against a mesh, a triangle at a time. A triangle pushes along its own normal, or along one
// that an edge or a corner that sticks out can have, so the seams of a flat place are not felt.
#include "soft/pieces/obstacles.h"

#define LEVEL 2e-3F // the sine of an angle too small to make an edge

typedef struct search {
    const sup_obstacle *obstacle;
    const sup_passage *passage;
    sup_patches *found;
    sup_convex hull;    // at the origin: triangles are taken from its position
    sup_dvec3 origin;   // that position
    sup_vec3 low, high; // of its bounds
} search;

typedef struct facet {
    sup_vec3 corners[3], carried[3];
    sup_vec3 normal;   // to the side that the hull belongs on
    sup_vec3 wings[3]; // unit: from each edge into the triangle beyond it, or 0
    bool has_ridge;    // one of them falls away, or is missing
} facet;

static sup_vec3 corner_of(const search *s, uint32_t vertex, sup_vec3 *carried) {
    const sup_obstacle *obstacle = s->obstacle;
    sup_vec3 start = mesh_motion_point(&obstacle->mesh, vertex, 0, s->origin);
    sup_vec3 way = v3_sub(mesh_motion_point(&obstacle->mesh, vertex, 1, s->origin), start);
    *carried = v3_scale(way, obstacle->share);
    return v3_add_scaled(start, way, obstacle->from);
}

static bool may_meet(const search *s, const facet *f) {
    sup_vec3 low = v3_all(INFINITY), high = v3_all(-INFINITY);
    for (int k = 0; k < 3; k++) {
        sup_vec3 end = v3_add(f->corners[k], v3_sub(f->carried[k], s->passage->travel));
        low = v3_min(low, v3_min(f->corners[k], end));
        high = v3_max(high, v3_max(f->corners[k], end));
    }
    sup_vec3 gaps = v3_max(v3_sub(low, s->high), v3_sub(s->low, high));
    return max_f(gaps.x, max_f(gaps.y, gaps.z)) <= 0;
}

static void spread_wings(const search *s, const sup_trimesh_triangle *triangle, facet *f) {
    f->has_ridge = false;
    for (int k = 0; k < 3; k++) {
        sup_vec3 none = {0, 0, 0}, carried;
        f->wings[k] = none;
        if (triangle->wings[k] != SUP_NONE) {
            sup_vec3 edge = v3_sub(f->corners[(k + 1) % 3], f->corners[k]);
            sup_vec3 out = v3_sub(corner_of(s, triangle->wings[k], &carried), f->corners[k]);
            out = v3_add_scaled(out, edge, -v3_dot(out, edge) / v3_dot(edge, edge));
            f->wings[k] = v3_normalize_or(out, none);
        }
        f->has_ridge |= triangle->wings[k] == SUP_NONE || v3_dot(f->wings[k], f->normal) < -LEVEL;
    }
}

// Whether the mesh falls away, along a normal, beyond each edge at the triangle's foremost part.
static bool sticks_out(const facet *f, sup_vec3 normal) {
    int top = 0;
    for (int k = 1; k < 3; k++)
        top = v3_dot(v3_sub(f->corners[k], f->corners[top]), normal) > 0 ? k : top;
    for (int k = 0; k < 3; k++) {
        bool is_at_top = k == top || (k + 1) % 3 == top;
        if (is_at_top && v3_dot(f->wings[k], normal) > LEVEL)
            return false;
    }
    return true;
}

static sup_vec3 carried_at(const facet *f, sup_vec3 point) {
    if (v3_equal(f->carried[0], f->carried[1]) && v3_equal(f->carried[0], f->carried[2]))
        return f->carried[0];
    float weights[3], total = 1e-30F;
    for (int k = 0; k < 3; k++)
        total += weights[k] =
            v3_length(triangle_normal(point, f->corners[(k + 1) % 3], f->corners[(k + 2) % 3]));
    return v3_combine(f->carried, v3_scale(v3_load(weights), 1 / total));
}

static bool touch_facet(const search *s, const facet *f, float margin, sup_manifold *met) {
    // A hull whose centre is behind the triangle has not come from its front.
    bool is_in_front = v3_dot(f->corners[0], f->normal) <= 0.01F * s->hull.hull->reach;
    sup_small_hull room;
    sup_convex triangle = {.rotation = {0, 0, 0, 1}};
    if (f->has_ridge) {
        triangle.hull = sup_hull_triangle(&room, f->corners[0], f->corners[1], f->corners[2]);
        if (!sup_convex_touch(&s->hull, &triangle, margin, met))
            return false;
        float squareness = v3_dot(met->normal, f->normal);
        if (squareness > 1 - 1e-6F || (squareness > -0.05F && sticks_out(f, met->normal)))
            return true;
    }
    if (!is_in_front || !sup_convex_touch_face(&s->hull, f->corners, f->normal, margin, met))
        return false;
    if (f->has_ridge || manifold_gap(met, 0) > -s->hull.radius - 0.01F * s->hull.hull->reach)
        return true;
    // The part that is so far below the triangle may only reach under it from beside.
    sup_manifold overlap;
    triangle.hull = sup_hull_triangle(&room, f->corners[0], f->corners[1], f->corners[2]);
    return sup_convex_touch(&s->hull, &triangle, margin, &overlap);
}

static void visit(void *user, uint32_t index) {
    const search *s = user;
    const sup_mesh_motion *mesh = &s->obstacle->mesh;
    const sup_trimesh_triangle *triangle = &mesh->mesh->triangles[index];
    facet f;
    for (int k = 0; k < 3; k++)
        f.corners[k] = corner_of(s, triangle->corners[k], &f.carried[k]);
    if (!may_meet(s, &f))
        return;
    f.normal =
        v3_normalize_or(triangle_normal(f.corners[0], f.corners[1], f.corners[2]), v3(0, 0, 0));
    if (v3_largest(f.normal) == 0)
        return;
    float side = mesh->facing != 0 ? mesh->facing : v3_dot(f.corners[0], f.normal) > 0 ? -1.0F : 1;
    f.normal = v3_scale(f.normal, side);
    float margin = 0;
    for (int k = 0; k < 3; k++)
        margin = max_f(v3_distance(f.carried[k], s->passage->travel), margin);
    spread_wings(s, triangle, &f);
    sup_manifold met;
    if (!touch_facet(s, &f, margin + s->passage->spare, &met))
        return;
    for (uint32_t i = 0; i < met.count; i++)
        sup_patches_add(s->found, s->passage, met.normal,
                        v3_add(met.on_a[i], s->passage->hull.position), manifold_gap(&met, i),
                        carried_at(&f, met.on_b[i]));
}

void sup_triangles_meet(const sup_obstacle *obstacle, const sup_passage *passage,
                        sup_patches *found) {
    search s = {obstacle, passage, found, passage->hull,
                .origin = dv3_offset(obstacle->origin, passage->hull.position)};
    s.hull.position = v3(0, 0, 0);
    sup_convex_bounds(&s.hull, &s.low, &s.high);
    s.low = v3_sub(s.low, v3_all(passage->spare));
    s.high = v3_add(s.high, v3_all(passage->spare));
    sup_mesh_motion_visit(&obstacle->mesh, s.origin,
                          v3_add(s.low, v3_min(passage->travel, v3_all(0))),
                          v3_add(s.high, v3_max(passage->travel, v3_all(0))), visit, &s);
}
