#include "cli/preview/particle_patches.h"

#include <stdlib.h>

#define SOFTNESS 0.3F       // of a sprite's shorter side
#define SMALLEST_POINT 2.0F // pixels
#define DEPTH_STEPS 1e5F    // in the focus's radius; what is nearer together keeps its order

typedef struct place {
    float depth;
    uint32_t patch;
} place;

typedef struct sketch {
    sup_particle_query query;
    pv_vec eye, forward;
    float pixel;      // m, at a depth of 1 m
    float depth_step; // m
    pv_patch *patches;
    place *places;
    uint32_t count;
} sketch;

typedef struct vertex {
    float position[3], uv[2], color[4];
} vertex;

static sup_transform camera_transform(const pv_camera *camera) {
    pv_vec back = pv_unit(camera->position - camera->target), right = pv_across(back);
    float yaw = atan2f(-right[2], right[0]) / 2, pitch = -asinf(pv_clamp(back[1], -1, 1)) / 2;
    sup_transform transform =
        sup_transform_at(camera->position[0], camera->position[1], camera->position[2]);
    transform.rotation = (sup_quat){cosf(yaw) * sinf(pitch), sinf(yaw) * cosf(pitch),
                                    -sinf(yaw) * sinf(pitch), cosf(yaw) * cosf(pitch)};
    return transform;
}

// A point becomes an upright sprite that, as on a GPU, never shrinks out of sight.
static uint32_t take_particles(const sketch *s, const cli_troupe *troupe, uint32_t frame,
                               sup_particle *taken) {
    const io_particle_frame *now = &troupe->emitter->frames[frame];
    uint32_t count = 0;
    for (uint32_t i = 0; i < now->count; i++) {
        if (!cli_troupe_has(troupe, &now->particles[i]))
            continue;
        sup_particle *p = &taken[count++];
        *p = now->particles[i];
        if (troupe->look->render.as == SUP_AS_POINT && p->size > 0) {
            float depth = pv_dot(pv_from_vec3(p->position) - s->eye, s->forward);
            p->size = pv_max(p->size, SMALLEST_POINT * s->pixel * depth);
            p->rotation = 0;
        }
    }
    return count;
}

static sup_particle_render form_of(const cli_troupe *troupe, uint32_t frame) {
    sup_particle_render render = cli_troupe_render(troupe, &troupe->emitter->frames[frame]);
    if (render.sort == SUP_ORDER_DEPTH) // that is done later, for all the troupes together
        render.sort = SUP_ORDER_NONE;
    if (render.as == SUP_AS_POINT) {
        render.as = SUP_AS_SPRITE;
        render.flat = false;
        render.aspect = 1;
    }
    return render;
}

// Top left, top right, bottom left and bottom right, in the texture.
static void order_quad(const vertex *corners[4], const vertex *first) {
    float u = 0, v = 0;
    for (int k = 0; k < 4; k++) {
        u += first[k].uv[0] / 4;
        v += first[k].uv[1] / 4;
        corners[k] = &first[k];
    }
    for (int k = 0; k < 4; k++)
        corners[(first[k].uv[0] > u) + 2 * (first[k].uv[1] > v)] = &first[k];
}

// Its two triangles share the vertices of two particles, which come in pairs.
static void order_band(const vertex *corners[4], const vertex *vertices, const uint32_t *indices) {
    uint32_t low = indices[0], high = indices[0];
    for (int k = 1; k < 6; k++) {
        low = indices[k] < low ? indices[k] : low;
        high = indices[k] > high ? indices[k] : high;
    }
    const vertex *ends[2] = {&vertices[low], &vertices[high - 1]};
    for (int k = 0; k < 2; k++) {
        bool is_upside_down = ends[k][0].uv[1] > ends[k][1].uv[1];
        corners[k] = &ends[k][is_upside_down];
        corners[k + 2] = &ends[k][!is_upside_down];
    }
}

// The column or row of the sheet that a coordinate is in. A band may lie on its cell's left edge.
static float cell_along(float coordinate, uint32_t cells) {
    return pv_clamp(floorf(coordinate * (float)cells + 1e-4F), 0, (float)(cells - 1));
}

static void map_sheet(pv_patch *patch, const vertex *const corners[4],
                      const sup_particle_render *render) {
    const uint32_t cells[2] = {render->frames.columns, render->frames.rows};
    float cell[2];
    for (int axis = 0; axis < 2; axis++) {
        float a = corners[0]->uv[axis], b = corners[1]->uv[axis], c = corners[2]->uv[axis];
        bool is_band = patch->shape == PV_BAND;
        cell[axis] = cell_along(is_band ? (a + c) / 2 : (a + b + c) / 3, cells[axis]);
        // The two ends of a band may show different frames; it takes the first's.
        float other =
            is_band ? cell_along((b + corners[3]->uv[axis]) / 2, cells[axis]) : cell[axis];
        patch->uvs[0][axis] = a * (float)cells[axis] - cell[axis];
        patch->uvs[1][axis] = b * (float)cells[axis] - other;
        patch->uvs[2][axis] = c * (float)cells[axis] - cell[axis];
    }
    patch->cell = (uint32_t)cell[1] * cells[0] + (uint32_t)cell[0];
}

static void add_patch(sketch *s, const cli_troupe *troupe, pv_patch_shape shape,
                      const vertex *const corners[4]) {
    const sup_particle_render *render = &troupe->look->render;
    pv_patch patch = {.colors = {pv_load4(corners[0]->color), pv_load4(corners[1]->color)},
                      .sprite = troupe->sprite,
                      .shape = shape,
                      .adds = render->blend == SUP_BLEND_ADD};
    pv_vec sum = {0};
    for (int k = 0; k < 4; k++)
        sum += patch.corners[k] = pv_load3(corners[k]->position);
    if (!pv_is_drawable(sum))
        return;
    map_sheet(&patch, corners, render);
    // Those that lie flat, or in a 2D scene, are meant to be close to what is behind them.
    if (render->as == SUP_AS_SPRITE && !render->flat && !troupe->emitter->is_planar)
        patch.softness = SOFTNESS * pv_min(pv_length(patch.corners[1] - patch.corners[0]),
                                           pv_length(patch.corners[2] - patch.corners[0]));
    pv_vec middle = shape == PV_TRIANGLE ? (sum - patch.corners[3]) / 3 : sum / 4;
    s->places[s->count] =
        (place){roundf(pv_dot(middle - s->eye, s->forward) / s->depth_step), s->count};
    s->patches[s->count++] = patch;
}

static void add_patches(sketch *s, const cli_troupe *troupe, const vertex *vertices,
                        const sup_particle_vertices *made) {
    const vertex *corners[4];
    if (troupe->look->render.as == SUP_AS_RIBBON) {
        for (uint32_t i = 0; i < made->index_count; i += 6) {
            order_band(corners, vertices, made->indices + i);
            add_patch(s, troupe, PV_BAND, corners);
        }
    } else if (troupe->look->render.as == SUP_AS_TRIANGLE) {
        for (const vertex *v = vertices; v < vertices + made->vertex_count; v += 3)
            add_patch(s, troupe, PV_TRIANGLE, (const vertex *[]){v, v + 1, v + 2, v});
    } else {
        for (uint32_t i = 0; i < made->vertex_count; i += 4) {
            order_quad(corners, vertices + i);
            add_patch(s, troupe, PV_QUAD, corners);
        }
    }
}

static int farthest_first(const void *a, const void *b) {
    const place *p = a, *q = b;
    if (p->depth != q->depth)
        return p->depth > q->depth ? -1 : 1;
    return (p->patch > q->patch) - (p->patch < q->patch);
}

// They deal out their depths, the farthest to the oldest, and so still mingle with other troupes.
// Flat ones make one layer at the farthest, so that a pond stays under all its ripples.
static void keep_birth_order(sketch *s, uint32_t first, bool is_flat) {
    qsort(s->places + first, s->count - first, sizeof *s->places, farthest_first);
    for (uint32_t i = first; i < s->count; i++)
        s->places[i] = (place){s->places[is_flat ? first : i].depth, i};
}

static bool add_troupe(sketch *s, const cli_troupe *troupe, uint32_t frame) {
    sup_particle *particles = IO_ALLOCATE(sup_particle, troupe->peak);
    uint32_t count = take_particles(s, troupe, frame, particles), first = s->count;
    vertex *vertices = IO_ALLOCATE(vertex, 4 * (size_t)count + 1);
    sup_particle_vertices made = {.size = sizeof made,
                                  .vertex_capacity = 4 * count,
                                  .index_capacity = 6 * count,
                                  .positions = {vertices->position, sizeof *vertices},
                                  .uvs = {vertices->uv, sizeof *vertices},
                                  .colors = {vertices->color, sizeof *vertices},
                                  .indices = IO_ALLOCATE(uint32_t, 6 * (size_t)count)};
    sup_particle_render render = form_of(troupe, frame);
    bool ok = sup_particles_make_vertices(particles, count, &render, &s->query, NULL, &made,
                                          NULL) == SUP_OK;
    if (ok)
        add_patches(s, troupe, vertices, &made);
    if (troupe->look->render.sort == SUP_ORDER_BIRTH)
        keep_birth_order(s, first, render.flat);
    free(made.indices);
    free(vertices);
    free(particles);
    return ok;
}

bool cli_add_particle_patches(const cli_troupes *troupes, uint32_t frame, uint32_t height,
                              pv_scene *scene, io_arena *arena) {
    size_t most = 0;
    for (uint32_t t = 0; t < troupes->count; t++)
        most += troupes->items[t].sprite ? troupes->items[t].peak : 0;
    const pv_camera *camera = &scene->camera;
    sketch s = {.query = sup_particle_query_default(),
                .eye = camera->position,
                .forward = pv_unit(camera->target - camera->position),
                .pixel = 2 * tanf(camera->fov * PV_DEGREE / 2) / (float)height,
                .depth_step = scene->focus.radius / DEPTH_STEPS,
                .patches = IO_ARENA_NEW(arena, pv_patch, most),
                .places = IO_ARENA_NEW(arena, place, most)};
    s.query.transform = camera_transform(camera);
    for (uint32_t t = 0; t < troupes->count; t++)
        if (troupes->items[t].sprite && !add_troupe(&s, &troupes->items[t], frame))
            return false;
    qsort(s.places, s.count, sizeof *s.places, farthest_first);
    const pv_patch **order = IO_ARENA_NEW(arena, const pv_patch *, s.count);
    for (uint32_t i = 0; i < s.count; i++)
        order[i] = &s.patches[s.places[i].patch];
    scene->patches = order;
    scene->patch_count = s.count;
    return true;
}
