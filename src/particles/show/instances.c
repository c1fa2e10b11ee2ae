#include "particles/show/instances.h"

#include "core/strided.h"
#include "particles/legs.h"

static sup_particle_buffers whole_buffers_of(sup_particle *particles, uint32_t capacity) {
    const size_t stride = sizeof *particles;
    sup_particle *p = particles;
    if (!p)
        return (sup_particle_buffers){.size = sizeof(sup_particle_buffers)};
    return (sup_particle_buffers){sizeof(sup_particle_buffers),
                                  capacity,
                                  {&p->position.x, stride},
                                  {&p->size, stride},
                                  {p->color, stride},
                                  {&p->velocity.x, stride},
                                  {&p->rotation, stride},
                                  {&p->orientation.x, stride},
                                  {&p->age, stride},
                                  {&p->life, stride},
                                  {&p->frame, stride},
                                  {&p->state, stride},
                                  {&p->birth, stride},
                                  {&p->seed, stride},
                                  {&p->strand, stride}};
}

void sup_particle_buffers_init(sup_particle *particles, uint32_t capacity,
                               sup_particle_buffers *buffers, size_t size) {
    if (!buffers)
        return;
    sup_particle_buffers whole = whole_buffers_of(particles, capacity);
    whole.size = (uint32_t)size;
    memset(buffers, 0, size);
    memcpy(buffers, &whole, size < sizeof whole ? size : sizeof whole);
}

sup_sight_wish sup_wish_for(const sup_particle_buffers *buffers, uint32_t states) {
    sup_look_job looks = {.wants_sizes = buffers->sizes.data,
                          .wants_rotations = buffers->rotations.data || buffers->orientations.data,
                          .wants_colors = buffers->colors.data};
    return (sup_sight_wish){states ? states : UINT32_MAX, buffers->velocities.data,
                            looks.wants_sizes || looks.wants_rotations || looks.wants_colors ||
                                buffers->frames.data,
                            looks};
}

static sup_buffer as_buffer(sup_uint_buffer buffer) {
    return (sup_buffer){(void *)buffer.data, buffer.stride};
}

static void put_field(sup_buffer buffer, uint32_t at, const void *value, size_t size) {
    if (buffer.data)
        buffer_put(buffer, at, value, size);
}

void sup_put_instance(const sup_particle *p, const sup_particle_buffers *to, uint32_t at) {
    put_field(to->positions, at, &p->position, sizeof p->position);
    put_field(to->sizes, at, &p->size, sizeof p->size);
    put_field(to->colors, at, p->color, sizeof p->color);
    put_field(to->velocities, at, &p->velocity, sizeof p->velocity);
    put_field(to->rotations, at, &p->rotation, sizeof p->rotation);
    put_field(to->orientations, at, &p->orientation, sizeof p->orientation);
    put_field(to->ages, at, &p->age, sizeof p->age);
    put_field(to->lives, at, &p->life, sizeof p->life);
    put_field(as_buffer(to->frames), at, &p->frame, sizeof p->frame);
    put_field(as_buffer(to->states), at, &p->state, sizeof p->state);
    put_field(as_buffer(to->births), at, &p->birth, sizeof p->birth);
    put_field(as_buffer(to->seeds), at, &p->seed, sizeof p->seed);
    put_field(as_buffer(to->strands), at, &p->strand, sizeof p->strand);
}

// Some of a sight's particles, and where they go.
typedef struct batch {
    const sup_sight *sight;
    const uint8_t *shown;
    uint32_t count, at;
} batch;

static const sup_word *column_of(batch b, sup_column column) {
    return swarm_column(b.sight->block.swarm, column) + b.sight->block.base;
}

static uint32_t state_of(batch b, uint32_t k) {
    return swarm_state(b.sight->block.swarm, b.sight->block.base + b.shown[k]);
}

// Null `words` are zeros.
static void put_words(batch b, sup_buffer to, const void *words, uint32_t mask) {
    for (uint32_t k = 0; to.data && k < b.count; k++) {
        uint32_t word = 0;
        if (words)
            memcpy(&word, (const sup_word *)words + b.shown[k], sizeof word);
        word &= mask;
        buffer_put(to, b.at + k, &word, sizeof word);
    }
}

static void put_column(batch b, sup_buffer to, sup_column column, uint32_t mask) {
    put_words(b, to, swarm_has(b.sight->block.swarm, column) ? column_of(b, column) : NULL, mask);
}

static void put_velocities(batch b, sup_buffer to) {
    const sup_word *x = column_of(b, SUP_VELOCITY), *y = column_of(b, SUP_VELOCITY + 1),
                   *z = column_of(b, SUP_VELOCITY + 2);
    const sup_vec3 offset = b.sight->velocity;
    for (uint32_t k = 0; to.data && k < b.count; k++) {
        uint32_t i = b.shown[k];
        buffer_put_vec3(to, b.at + k, v3_add(v3(x[i].f, y[i].f, z[i].f), offset));
    }
}

static void put_ages(batch b, sup_buffer to) {
    const sup_word *ages = column_of(b, SUP_AGE);
    for (uint32_t k = 0; to.data && k < b.count; k++) {
        float age = max_f(ages[b.shown[k]].f, 0);
        buffer_put(to, b.at + k, &age, sizeof age);
    }
}

static float unit_draw(uint32_t seed, uint32_t kind) {
    return (float)(seed * draw_multiplier(kind) >> 8) * 0x1p-24F;
}

static uint32_t frame_of(const sup_particle_render *render, uint32_t seed, float age, float lived) {
    uint32_t total = render->frames.columns * render->frames.rows,
             first = min_u(render->frames.first, total - 1);
    uint32_t count = min_u(render->frames.count ? render->frames.count : total, total - first);
    if (count == 1)
        return first;
    float share = render->frames.random     ? unit_draw(seed, SUP_DRAW_FRAME)
                  : render->frames.rate > 0 ? 0
                                            : lived;
    uint32_t start = min_u((uint32_t)(share * (float)count), count - 1);
    return first + (start + (uint32_t)clamp_f(age * render->frames.rate, 0, 2e9F)) % count;
}

static void put_frames(batch b, sup_buffer to) {
    const sup_word *seeds = column_of(b, SUP_SEED), *ages = column_of(b, SUP_AGE);
    for (uint32_t k = 0; to.data && k < b.count; k++) {
        uint32_t i = b.shown[k];
        uint32_t frame = frame_of(&behaviour_of(b.sight->emitter, state_of(b, k))->def.render,
                                  seeds[i].u, ages[i].f, b.sight->looks.lived[i]);
        buffer_put(to, b.at + k, &frame, sizeof frame);
    }
}

// How those of a state stand before they turn, and what they turn about.
typedef struct stance {
    sup_quat rest;
    sup_vec3 axis;
    bool is_random;
} stance;

static stance stance_of(const sup_live_emitter *emitter, uint32_t state) {
    const sup_behaviour *own = behaviour_of(emitter, state);
    const sup_flight *flight = &own->flight;
    sup_matrix rest = {
        flight->across, v3_cross(flight->axis, flight->across), flight->axis, {0, 0, 0}};
    if (own->def.render.as == SUP_AS_MESH)
        rest = own->def.space == SUP_SPACE_LOCAL ? sup_leg_mount(emitter) : sup_matrix_identity();
    return (stance){
        sup_transform_from_matrix(&rest).rotation,
        v3_normalize_or(v3_combine(emitter->state.leg.axes[1], own->def.spin_axis), flight->axis),
        own->def.random_spin_axis};
}

static void put_orientations(batch b, sup_buffer to) {
    stance stances[SUP_MAX_PARTICLE_STATES] = {0};
    for (uint32_t s = 0; s < b.sight->emitter->state_count; s++)
        stances[s] = stance_of(b.sight->emitter, s);
    const sup_word *seeds = column_of(b, SUP_SEED);
    for (uint32_t k = 0; k < b.count; k++) {
        const stance *own = &stances[state_of(b, k)];
        uint32_t seed = seeds[b.shown[k]].u;
        sup_vec3 axis = own->is_random ? on_sphere(2 * unit_draw(seed, SUP_DRAW_SPIN_AXIS),
                                                   unit_draw(seed, SUP_DRAW_SPIN_AXIS + 1) - 0.5F)
                                       : own->axis;
        sup_azimuth half = bearing_in_degrees(b.sight->looks.rotation[b.shown[k]] / 2);
        sup_quat turn = {axis.x * half.sine, axis.y * half.sine, axis.z * half.sine, half.cosine};
        turn = quat_multiply(turn, own->rest);
        buffer_put(to, b.at + k, &turn, sizeof turn);
    }
}

void sup_write_instances(const sup_sight *sight, uint32_t first, uint32_t count, sup_dvec3 origin,
                         const sup_particle_buffers *to, uint32_t at) {
    batch b = {sight, sight->shown + first, count, at};
    sight->emitter->kernels->put(&(sup_instance_job){&sight->block, &sight->looks, b.shown, count,
                                                     at, dv3_relative(sight->origin, origin), to});
    put_velocities(b, to->velocities);
    if (to->orientations.data)
        put_orientations(b, to->orientations);
    put_ages(b, to->ages);
    put_column(b, to->lives, SUP_LIFE, UINT32_MAX);
    put_frames(b, as_buffer(to->frames));
    put_column(b, as_buffer(to->states), SUP_MARKS, SUP_STATE_MARKS);
    put_column(b, as_buffer(to->births), SUP_BIRTH, UINT32_MAX);
    put_column(b, as_buffer(to->seeds), SUP_SEED, UINT32_MAX);
    put_column(b, as_buffer(to->strands), SUP_STRAND, UINT32_MAX);
}
