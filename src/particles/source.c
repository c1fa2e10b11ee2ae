#include "particles/source.h"

enum { VOLUME_TRIES = 4096, SURVEY_SAMPLES = 65536 };

static sup_vec3 blend_corners(const sup_vec3 *values, const sup_spot *spot) {
    const sup_vec3 corners[3] = {values[spot->corners[0]], values[spot->corners[1]],
                                 values[spot->corners[2]]};
    return v3_combine(corners, v3_load(spot->shares));
}

// A float's 23 bits are too few to choose fairly among millions.
static double roll_finely(sup_dice *dice) {
    double coarse = roll(dice);
    return coarse + (roll(dice) - 0.5) * 0x1p-23;
}

static sup_spot spot_on_vertex(const sup_source *source, sup_dice *dice) {
    uint32_t vertex = source->vertices[(uint32_t)(roll_finely(dice) * source->count)];
    return (sup_spot){source->mesh.points[vertex], .corners = {vertex, vertex, vertex}, {1, 0, 0}};
}

static sup_spot spot_on_surface(const sup_source *source, sup_dice *dice) {
    double total = roll_finely(dice) * source->totals[source->mesh.triangle_count - 1];
    uint32_t low = 0, high = source->mesh.triangle_count - 1;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (source->totals[middle] > total)
            high = middle;
        else
            low = middle + 1;
    }
    const uint32_t *corners = source->mesh.triangles[low].corners;
    float out = source->is_lines ? roll(dice) : sqrtf(roll(dice)), along = roll(dice);
    sup_spot spot = {.corners = {corners[0], corners[1], corners[2]},
                     {1 - out, out * (1 - along), out * along}};
    spot.place = blend_corners(source->mesh.points, &spot);
    return spot;
}

// The upright line through a point, and the triangles that it passes through.
typedef struct plumb_line {
    const sup_trimesh *mesh;
    sup_spot spot; // with the nearest of them
    float nearest;
    uint32_t above, below;
} plumb_line;

static void cross_triangle(void *user, uint32_t triangle) {
    plumb_line *line = user;
    const uint32_t *corners = line->mesh->triangles[triangle].corners;
    sup_vec3 p[3];
    double shares[3];
    for (int i = 0; i < 3; i++)
        p[i] = v3_sub(line->mesh->points[corners[i]], line->spot.place);
    for (int i = 0; i < 3; i++)
        shares[i] = (double)p[(i + 1) % 3].x * p[(i + 2) % 3].z -
                    (double)p[(i + 1) % 3].z * p[(i + 2) % 3].x;
    if (!(shares[0] * shares[1] > 0 && shares[0] * shares[2] > 0))
        return;
    double sum = shares[0] + shares[1] + shares[2];
    float height = (float)((shares[0] * p[0].y + shares[1] * p[1].y + shares[2] * p[2].y) / sum);
    line->above += height > 0;
    line->below += height <= 0;
    if (fabsf(height) >= line->nearest)
        return;
    line->nearest = fabsf(height);
    for (int i = 0; i < 3; i++) {
        line->spot.corners[i] = corners[i];
        line->spot.shares[i] = (float)(shares[i] / sum);
    }
}

static sup_spot spot_in_volume(const sup_source *source, sup_dice *dice) {
    const sup_trimesh *mesh = &source->mesh;
    sup_vec3 low = mesh->nodes->low, high = mesh->nodes->high;
    sup_matrix identity = sup_matrix_identity();
    const sup_mesh_motion still = {mesh, {mesh->points, mesh->points}, {identity, identity}, 0};
    for (int i = 0; i < VOLUME_TRIES; i++) {
        plumb_line line = {mesh, .nearest = INFINITY};
        sup_vec3 *p = &line.spot.place;
        p->x = lerp_f(low.x, high.x, roll(dice));
        p->y = lerp_f(low.y, high.y, roll(dice));
        p->z = lerp_f(low.z, high.z, roll(dice));
        sup_mesh_motion_visit(&still, (sup_dvec3){0, 0, 0}, v3(p->x, low.y, p->z),
                              v3(p->x, high.y, p->z), cross_triangle, &line);
        if (line.above % 2 && line.below % 2)
            return line.spot;
    }
    return spot_on_surface(source, dice); // it is as thin as a sheet
}

static sup_spot spot_anywhere(const sup_source *source, sup_dice *dice) {
    if (source->from == SUP_FROM_VERTICES)
        return spot_on_vertex(source, dice);
    return source->from == SUP_FROM_SURFACE ? spot_on_surface(source, dice)
                                            : spot_in_volume(source, dice);
}

// A UV of exactly 1 is the last pixel, as on the far edge of a quad.
static size_t pixel_along(float uv, uint32_t size) {
    float part = uv == 1 ? 1 : uv - floorf(uv);
    return min_u((uint32_t)(part * (float)size), size - 1);
}

sup_vec3 sup_source_weigh(const sup_source *source, sup_mapped which, const sup_spot *spot) {
    const sup_source_map *map = &source->maps[which];
    float weight = map->weights ? 0 : 1, u = 0, v = 0;
    for (int i = 0; i < 3; i++) {
        size_t corner = spot->corners[i];
        weight += map->weights ? spot->shares[i] * map->weights[corner] : 0;
        u += map->pixels ? spot->shares[i] * map->uvs[2 * corner] : 0;
        v += map->pixels ? spot->shares[i] * map->uvs[2 * corner + 1] : 0;
    }
    if (!map->pixels)
        return v3_all(weight);
    const float *pixel =
        map->pixels +
        (pixel_along(v, map->height) * map->width + pixel_along(u, map->width)) * map->channels;
    return v3_scale(map->channels == 3 ? v3_load(pixel) : v3_all(*pixel), weight);
}

void sup_source_survey(sup_source *source) {
    double sum = 0;
    bool is_by_vertex = source->from == SUP_FROM_VERTICES;
    uint32_t count = is_by_vertex                       ? source->count
                     : source->from == SUP_FROM_SURFACE ? SURVEY_SAMPLES
                                                        : SURVEY_SAMPLES / 8;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t vertex = is_by_vertex ? source->vertices[i] : 0;
        sup_spot spot = {.corners = {vertex, vertex, vertex}, {1, 0, 0}};
        if (!is_by_vertex)
            spot = spot_anywhere(source, &(sup_dice){seed_of(0, i)});
        sum += sup_source_weigh(source, SUP_MAPS_RATE, &spot).x;
    }
    source->mean_rate_weight = (float)(sum / count);
}

// Keeps each try with the odds of its density, and allows so many that all fail once in e^20.
static sup_spot spot_by_rate(const sup_source *source, float from, float to, sup_dice *dice) {
    float most = max_f(from, to);
    from = most > 0 ? from / most : 0;
    to = most > 0 ? to / most : 1;
    float odds = lerp_f(from, to, source->mean_rate_weight);
    for (uint32_t tries = odds > 0 ? (uint32_t)(20 / max_f(odds, 1e-5F)) : 0;; tries--) {
        sup_spot spot = spot_anywhere(source, dice);
        if (tries == 0 ||
            roll(dice) < lerp_f(from, to, sup_source_weigh(source, SUP_MAPS_RATE, &spot).x))
            return spot;
    }
}

sup_spot sup_source_pick(const sup_source *source, float from_rate, float to_rate, sup_dice *dice) {
    sup_spot spot = source_maps(source, SUP_MAPS_RATE)
                        ? spot_by_rate(source, from_rate, to_rate, dice)
                        : spot_anywhere(source, dice);
    const sup_vec3 *rest = source->mesh.points,
                   *points = source->skin ? source->skin->at_step.positions : rest;
    if (source->skin)
        spot.place =
            v3_add(spot.place, v3_sub(blend_corners(points, &spot), blend_corners(rest, &spot)));
    spot.normal =
        triangle_normal(points[spot.corners[0]], points[spot.corners[1]], points[spot.corners[2]]);
    spot.normal =
        v3_normalize_or(v3_scale(spot.normal, source->outward), source->normals[spot.corners[0]]);
    return spot;
}
