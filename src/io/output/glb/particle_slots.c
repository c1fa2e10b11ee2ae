// Scales step from one frame's to the next half-way between them, while the other tracks are
// linear. A particle has keys in the frames on either side of those that show it, so its node goes
// to the next particle only while it is hidden.
#include "io/output/glb/particle_slots.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/output/glb/particle_tints.h"
#include "io/output/glb/tracks.h"
#include <stdlib.h>

typedef struct key {
    uint32_t frame;
    bool shows;
    const sup_particle *particle;
} key;

typedef struct slot {
    key *keys;
    uint32_t key_count, tint;
} slot;

// Free slots, in the order in which they were left.
typedef struct queue {
    uint32_t *slots;
    size_t first, end;
} queue;

typedef struct plan {
    const io_particle_frame *frames;
    uint32_t state;
    const io_glb_tints *tints;
    slot *slots;
    uint32_t slot_count;
    queue free[IO_GLB_MAX_TINTS];
} plan;

static void add_key(slot *s, uint32_t frame, bool shows, const sup_particle *particle) {
    *IO_APPEND(s->keys, s->key_count) = (key){frame, shows, particle};
}

// `before` is the particle as it was in the previous frame, or as it is if it is new.
static uint32_t take_slot(plan *p, uint32_t tint, uint32_t frame, const sup_particle *before) {
    queue *q = &p->free[tint];
    const slot *oldest = q->first < q->end ? &p->slots[q->slots[q->first]] : NULL;
    uint32_t index = p->slot_count;
    if (oldest && oldest->keys[oldest->key_count - 1].frame + 1 < frame)
        index = q->slots[q->first++];
    else
        IO_APPEND(p->slots, p->slot_count)->tint = tint;
    if (frame > 0)
        add_key(&p->slots[index], frame - 1, false, before);
    return index;
}

static void leave_slot(plan *p, uint32_t index, uint32_t frame, const sup_particle *particle) {
    if (index == IO_NONE)
        return;
    add_key(&p->slots[index], frame, false, particle);
    queue *q = &p->free[p->slots[index].tint];
    *IO_APPEND(q->slots, q->end) = index;
}

// `held` has the slot of each particle of the frame before, or IO_NONE. Returns this frame's.
static uint32_t *place_frame(plan *p, uint32_t frame, const uint32_t *held) {
    io_particle_frame now = p->frames[frame];
    io_particle_frame past = frame ? p->frames[frame - 1] : (io_particle_frame){0};
    uint32_t *taken = IO_ALLOCATE(uint32_t, now.count), old = 0;
    for (uint32_t i = 0; i < now.count; i++) {
        const sup_particle *particle = &now.particles[i], *before = particle;
        for (; old < past.count && past.particles[old].birth < particle->birth; old++)
            leave_slot(p, held[old], frame, &past.particles[old]);
        uint32_t index = IO_NONE, tint = io_glb_tint_of(p->tints, particle);
        if (old < past.count && past.particles[old].birth == particle->birth) {
            before = &past.particles[old];
            index = held[old++];
        }
        bool shows = particle->state == p->state && particle->color[3] > 0;
        if (index == IO_NONE || !shows || p->slots[index].tint != tint) {
            leave_slot(p, index, frame, particle);
            index = shows ? take_slot(p, tint, frame, before) : IO_NONE;
        }
        if (shows)
            add_key(&p->slots[index], frame, true, particle);
        taken[i] = index;
    }
    for (; old < past.count; old++)
        leave_slot(p, held[old], frame, &past.particles[old]);
    return taken;
}

static void animate_scale(io_glb *glb, uint32_t node, const slot *s) {
    io_glb_keys keys = {IO_ALLOCATE(uint32_t, s->key_count), 0};
    sup_vec3 *scales = IO_ALLOCATE(sup_vec3, s->key_count);
    for (uint32_t i = 0; i < s->key_count; i++) {
        float size = s->keys[i].shows ? s->keys[i].particle->size : 0;
        if (i > 0 && size == scales[keys.count - 1].x)
            continue;
        keys.frames[keys.count] = i > 0 ? s->keys[i].frame : 0;
        scales[keys.count++] = v3_all(size);
    }
    io_glb_step_scale(glb, node, keys, scales);
    free(keys.frames);
    free(scales);
}

static void animate_pose(io_glb *glb, uint32_t node, const slot *s) {
    io_glb_keys keys = {IO_ALLOCATE(uint32_t, s->key_count), s->key_count};
    sup_transform *poses = IO_ALLOCATE(sup_transform, s->key_count);
    for (uint32_t i = 0; i < s->key_count; i++) {
        keys.frames[i] = s->keys[i].frame;
        poses[i].position = dv3_offset((sup_dvec3){0}, s->keys[i].particle->position);
        poses[i].rotation = s->keys[i].particle->orientation;
    }
    io_glb_key_poses(glb, node, keys, poses);
    free(keys.frames);
    free(poses);
}

static void add_nodes(io_glb *glb, const io_recorded_emitter *emitter, const plan *p,
                      json_t *parent) {
    const io_particle_state *state = &emitter->states[p->state];
    io_mesh named = *state->mesh;
    named.name =
        io_arena_print(&glb->arena, "%s_%s", emitter->name, p->state ? state->name : "mesh");
    uint32_t meshes[IO_GLB_MAX_TINTS];
    io_glb_add_tinted_meshes(glb, &named, p->tints, meshes);
    for (uint32_t i = 0; i < p->slot_count; i++) {
        json_t *object = io_glb_named(io_arena_print(&glb->arena, "%s_%u", named.name, i));
        io_glb_set_index(object, "mesh", meshes[p->slots[i].tint]);
        uint32_t node = io_glb_append(glb->root, "nodes", object);
        io_glb_append(parent, "children", json_integer(node));
        animate_pose(glb, node, &p->slots[i]);
        animate_scale(glb, node, &p->slots[i]);
    }
}

bool io_glb_add_particle_slots(io_glb *glb, const io_recorded_emitter *emitter, uint32_t state,
                               size_t most_nodes, json_t *parent) {
    plan p = {.frames = emitter->frames,
              .state = state,
              .tints = io_glb_choose_tints(glb, emitter, state)};
    uint32_t *held = NULL;
    for (uint32_t k = 0; k < glb->recording->frame_count && p.slot_count <= most_nodes; k++) {
        uint32_t *taken = place_frame(&p, k, held);
        free(held);
        held = taken;
    }
    free(held);
    if (p.slot_count > 0 && p.slot_count <= most_nodes)
        add_nodes(glb, emitter, &p, parent);
    for (uint32_t i = 0; i < p.slot_count; i++)
        free(p.slots[i].keys);
    for (size_t i = 0; i < IO_GLB_MAX_TINTS; i++)
        free(p.free[i].slots);
    free(p.slots);
    return p.slot_count <= most_nodes;
}
