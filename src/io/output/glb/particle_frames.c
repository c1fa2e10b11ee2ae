#include "io/output/glb/particle_frames.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/model/finish.h"
#include "io/output/glb/accessors.h"
#include "io/output/glb/particle_materials.h"
#include "io/output/glb/tracks.h"
#include <string.h>

#define MOST_VERTICES 4 // of a particle, in any form
#define MOST_INDICES 6
#define LAYER_GAP 2e-4F  // of a particle's width
#define MOST_LAYERS 2500 // at that gap; more stand closer

typedef struct sequence {
    io_glb *glb;
    const io_recorded_emitter *emitter;
    const sup_particle_query *view;
    uint32_t materials[SUP_MAX_PARTICLE_STATES]; // IO_NONE until it is used
    // Room for the fullest frame.
    sup_particle *particles;
    sup_particle_vertices vertices;
} sequence;

static uint16_t fraction(float value) {
    return (uint16_t)(clamp_f(value, 0, 1) * UINT16_MAX + 0.5F);
}

static uint32_t add_uvs(io_glb *glb, const float *uvs, size_t count) {
    uint16_t *packed = IO_GLB_BULK(glb, uint16_t, 2 * count);
    for (size_t i = 0; i < 2 * count; i++)
        packed[i] = fraction(uvs[i]);
    return io_glb_add_fractions(glb, packed, count, 2);
}

static uint32_t add_colors(io_glb *glb, const float *colors, size_t count, bool adds) {
    uint16_t *packed = IO_GLB_BULK(glb, uint16_t, 4 * count);
    for (size_t v = 0; v < count; v++) {
        const float *srgb = colors + 4 * v;
        if (v > 0 && v3_equal(v3_load(srgb), v3_load(srgb - 4)) && srgb[3] == srgb[-1]) {
            memcpy(packed + 4 * v, packed + 4 * (v - 1), sizeof(uint16_t[4]));
            continue;
        }
        float rgba[4] = {io_linear_from_srgb(srgb[0]), io_linear_from_srgb(srgb[1]),
                         io_linear_from_srgb(srgb[2]), srgb[3]};
        if (adds)
            io_move_brightness_to_alpha(rgba);
        for (size_t c = 0; c < 4; c++)
            packed[4 * v + c] = fraction(rgba[c]);
    }
    return io_glb_add_fractions(glb, packed, count, 4);
}

// From the sequence's vertices.
static json_t *make_primitive(sequence *s, uint32_t state) {
    io_glb *glb = s->glb;
    const sup_particle_vertices *v = &s->vertices;
    if (s->materials[state] == IO_NONE)
        s->materials[state] = io_glb_add_particle_material(glb, s->emitter, state);
    const float *positions = io_spill_copy(glb->recording->spill, &glb->arena, v->positions.data,
                                           v->vertex_count, sizeof(float[3]));
    const uint32_t *indices = v->indices; // those of 16 bits are copied anyway
    if (v->vertex_count > UINT16_MAX)
        indices = io_spill_copy(glb->recording->spill, &glb->arena, indices, v->index_count,
                                sizeof *indices);
    bool adds = s->emitter->states[state].render.blend == SUP_BLEND_ADD;
    json_t *attributes = json_object(), *primitive = json_pack("{so}", "attributes", attributes);
    io_glb_set_index(
        attributes, "POSITION",
        io_glb_add_bounded_floats(glb, positions, v->vertex_count, 3, IO_GLB_VERTICES));
    io_glb_set_index(attributes, "TEXCOORD_0", add_uvs(glb, v->uvs.data, v->vertex_count));
    io_glb_set_index(attributes, "COLOR_0", add_colors(glb, v->colors.data, v->vertex_count, adds));
    io_glb_set_index(primitive, "indices",
                     io_glb_add_indices(glb, indices, v->index_count, v->vertex_count));
    io_glb_set_index(primitive, "material", s->materials[state]);
    return primitive;
}

// A ray tracer finds only one of the faces that overlap in a plane, and a depth test flickers
// between them. So particles that lie in one are stacked toward the camera, the newest in front.
static void stack_if_flat(sup_particle *particles, uint32_t count, const sup_particle_query *view) {
    sup_vec3 back = matrix_of_quat(view->transform.rotation).z;
    float low = INFINITY, high = -INFINITY, width = 0;
    for (uint32_t i = 0; i < count; i++) {
        float depth = v3_dot(particles[i].position, back);
        low = min_f(low, depth);
        high = max_f(high, depth);
        width += particles[i].size / (float)count;
    }
    if (high - low > LAYER_GAP * width)
        return;
    float gap = LAYER_GAP * width * min_f(1, MOST_LAYERS / (float)count);
    for (uint32_t i = 0; i < count; i++)
        particles[i].position = v3_add_scaled(particles[i].position, back, gap * (float)i);
}

// Adds nothing to `mesh` if nothing of the state shows.
static bool add_state(sequence *s, io_particle_frame frame, uint32_t state, json_t *mesh,
                      sup_error *error) {
    sup_particle_render render = io_render_in_frame(s->emitter->states, state, &frame);
    if (render.as == SUP_AS_MESH)
        return true;
    if (render.as == SUP_AS_POINT) // glTF's own have no size, and Blender does not render them
        render = (sup_particle_render){
            .as = SUP_AS_SPRITE, .sort = render.sort, .aspect = 1, .frames = render.frames};
    uint32_t count = 0;
    for (const sup_particle *p = frame.particles; p && p < frame.particles + frame.count; p++)
        if (p->state == state && (render.as == SUP_AS_RIBBON || (p->size > 0 && p->color[3] > 0)))
            s->particles[count++] = *p;
    if (count == 0)
        return true;
    stack_if_flat(s->particles, count, s->view);
    if (sup_particles_make_vertices(s->particles, count, &render, s->view, NULL, &s->vertices,
                                    error) != SUP_OK)
        return false;
    if (s->vertices.index_count > 0)
        io_glb_append(mesh, "primitives", make_primitive(s, state));
    return true;
}

static void show_only_in(io_glb *glb, uint32_t node, uint32_t frame) {
    uint32_t frames[3] = {0, frame, frame + 1};
    const sup_vec3 scales[3] = {v3_all(0), v3_all(1), v3_all(0)};
    uint32_t first = frame == 0, end = frame + 1 < glb->recording->frame_count ? 3 : 2;
    io_glb_step_scale(glb, node, (io_glb_keys){frames + first, end - first}, scales + first);
}

static bool add_frame(sequence *s, uint32_t frame, json_t *parent, sup_error *error) {
    io_glb *glb = s->glb;
    io_pass_frame(glb->recording);
    const char *name = io_arena_print(&glb->arena, "%s_%04u", s->emitter->name, frame);
    json_t *mesh = io_glb_named(name);
    bool ok = true;
    for (uint32_t state = 0; ok && state < s->emitter->state_count; state++)
        ok = add_state(s, s->emitter->frames[frame], state, mesh, error);
    if (!json_object_get(mesh, "primitives")) {
        json_decref(mesh);
        return ok;
    }
    json_t *object = io_glb_named(name);
    io_glb_set_index(object, "mesh", io_glb_append(glb->root, "meshes", mesh));
    uint32_t node = io_glb_append(glb->root, "nodes", object);
    io_glb_append(parent, "children", json_integer(node));
    show_only_in(glb, node, frame);
    return ok;
}

bool io_glb_add_particle_frames(io_glb *glb, const io_recorded_emitter *emitter,
                                const sup_particle_query *view, json_t *parent, sup_error *error) {
    uint32_t most = 0;
    for (uint32_t frame = 0; frame < glb->recording->frame_count; frame++)
        most = max_u(most, emitter->frames[frame].count);
    io_arena arena = {0};
    uint32_t vertices = MOST_VERTICES * most, indices = MOST_INDICES * most;
    sequence s = {.glb = glb,
                  .emitter = emitter,
                  .view = view,
                  .particles = IO_ARENA_NEW(&arena, sup_particle, most),
                  .vertices = {.size = sizeof(sup_particle_vertices),
                               .vertex_capacity = vertices,
                               .index_capacity = indices,
                               .positions.data = IO_ARENA_NEW(&arena, float, 3 * (size_t)vertices),
                               .uvs.data = IO_ARENA_NEW(&arena, float, 2 * (size_t)vertices),
                               .colors.data = IO_ARENA_NEW(&arena, float, 4 * (size_t)vertices),
                               .indices = IO_ARENA_NEW(&arena, uint32_t, indices)}};
    for (uint32_t state = 0; state < emitter->state_count; state++)
        s.materials[state] = IO_NONE;
    bool ok = true;
    for (uint32_t frame = 0; ok && frame < glb->recording->frame_count; frame++)
        ok = add_frame(&s, frame, parent, error);
    io_arena_free(&arena);
    return ok;
}
