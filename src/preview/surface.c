#include "preview/surface.h"

// From weights that are not yet divided by their sum.
static pv_weights normalized(pv_vec at, pv_vec across, pv_vec down) {
    const pv_vec ones = {1, 1, 1, 0};
    float scale = 1 / pv_dot(at, ones);
    // Rounding can put a sample outside a face that is seen edge on.
    at = pv_lower(pv_higher(at * scale, pv_splat(1e-9F)), ones);
    at /= pv_dot(at, ones);
    return (pv_weights){at, (across - at * pv_dot(across, ones)) * scale,
                        (down - at * pv_dot(down, ones)) * scale};
}

// A corner's weight goes with the volume that the ray spans with the opposite edge.
static inline pv_weights weights_along(pv_vec a, pv_vec b, pv_vec c, pv_vec ray, pv_vec across,
                                       pv_vec down) {
    pv_vec p = pv_cross(b, c - b), q = pv_cross(c, a - c), r = pv_cross(a, b - a);
    pv_vec x = {p[0], q[0], r[0], 0}, y = {p[1], q[1], r[1], 0}, z = {p[2], q[2], r[2], 0};
    return normalized(x * ray[0] + y * ray[1] + z * ray[2],
                      x * across[0] + y * across[1] + z * across[2],
                      x * down[0] + y * down[1] + z * down[2]);
}

pv_weights pv_weights_in_view(const pv_geometry *geometry, const pv_face *face, const pv_view *view,
                              float x, float y) {
    const pv_vec *points = geometry->points;
    return weights_along(points[face->corners[0]], points[face->corners[1]],
                         points[face->corners[2]], pv_view_ray(view, x, y), view->across,
                         view->down);
}

pv_weights pv_weights_in_plane(const pv_vec *points, const pv_face *face, float x, float y) {
    pv_vec corners[3];
    for (int k = 0; k < 3; k++)
        corners[k] = (pv_vec){points[face->corners[k]][0] - x, points[face->corners[k]][1] - y, 1};
    return weights_along(corners[0], corners[1], corners[2], (pv_vec){0, 0, 1}, (pv_vec){1, 0, 0},
                         (pv_vec){0, 1, 0});
}

static size_t vertex_of(const pv_face *face, int corner) {
    return face->corners[corner] - face->first_point;
}

static pv_vec sample_map(const pv_map *map, const pv_face *face, const pv_weights *weights) {
    const float *uvs = face->mesh->uvs[map->uv_set];
    pv_vec us = {0}, vs = {0};
    if (uvs) {
        const float *a = uvs + 2 * vertex_of(face, 0), *b = uvs + 2 * vertex_of(face, 1);
        const float *c = uvs + 2 * vertex_of(face, 2);
        us = (pv_vec){a[0], b[0], c[0], 0};
        vs = (pv_vec){a[1], b[1], c[1], 0};
    }
    pv_vec u = us * map->transform[0][0] + vs * map->transform[0][1] + map->transform[0][2];
    pv_vec v = us * map->transform[1][0] + vs * map->transform[1][1] + map->transform[1][2];
    pv_vec footprint = {pv_dot(u, weights->across), pv_dot(v, weights->across),
                        pv_dot(u, weights->down), pv_dot(v, weights->down)};
    return pv_texture_sample(map->texture, &map->sampler, pv_dot(u, weights->at),
                             pv_dot(v, weights->at), footprint);
}

static pv_vec base_color(const pv_face *face, const pv_weights *weights) {
    pv_vec color = face->material->color;
    if (face->material->color_map.texture)
        color *= sample_map(&face->material->color_map, face, weights);
    if (face->mesh->colors) {
        pv_vec tint = {0};
        for (int k = 0; k < 3; k++)
            tint += pv_load4(face->mesh->colors + 4 * vertex_of(face, k)) * weights->at[k];
        color *= tint;
    }
    return color;
}

float pv_surface_opacity(const pv_face *face, const pv_weights *weights) {
    const pv_material *material = face->material;
    if (material->alpha_mode == PV_OPAQUE)
        return 1;
    float alpha = base_color(face, weights)[3];
    if (material->alpha_mode == PV_MASK)
        return alpha >= material->alpha_cutoff ? 1 : 0;
    return pv_clamp(alpha, 0, 1);
}

// The side is chosen for the whole face and without its winding, so mirrored and flipped faces and
// the back of a cloth all shade alike.
static pv_vec smooth_normal(const pv_face *face, pv_vec weights, pv_vec face_normal) {
    pv_vec blended = {0}, sum = {0};
    for (int k = 0; k < 3; k++) {
        pv_vec normal = pv_load3(face->mesh->normals + 3 * vertex_of(face, k));
        blended += normal * weights[k];
        sum += normal;
    }
    float length = pv_length(blended);
    if (!(length > 1e-6F))
        return face_normal;
    return blended / copysignf(length, pv_dot(sum, face_normal));
}

pv_surface pv_surface_at(const pv_geometry *geometry, const pv_face *face,
                         const pv_weights *weights) {
    const pv_material *material = face->material;
    pv_vec a = geometry->points[face->corners[0]];
    pv_vec ab = geometry->points[face->corners[1]] - a, ac = geometry->points[face->corners[2]] - a;
    pv_vec normal = pv_unit(pv_cross(ab, ac));
    if (pv_dot(normal, a) > 0)
        normal = -normal;
    pv_surface surface = {.position = a + ab * weights->at[1] + ac * weights->at[2],
                          .normal = face->mesh->normals ? smooth_normal(face, weights->at, normal)
                                                        : normal,
                          .face_normal = normal,
                          .color = base_color(face, weights),
                          .emission = material->emission,
                          .roughness = material->roughness,
                          .metalness = material->metalness};
    if (material->emission_map.texture)
        surface.emission *= sample_map(&material->emission_map, face, weights);
    if (material->finish_map.texture) {
        pv_vec finish = sample_map(&material->finish_map, face, weights);
        surface.roughness *= finish[1];
        surface.metalness *= finish[2];
    }
    return surface;
}
