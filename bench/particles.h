// The fountain of the particle benchmark, and a plain C version of it.
#ifndef BENCH_PARTICLES_H
#define BENCH_PARTICLES_H

#include <supple/supple.h>

#define FOUNTAIN_STEP (1.0 / 60) // s

sup_emitter_def fountain_of(uint32_t alive);

// What a renderer takes of a particle.
typedef struct fountain_instance {
    float position[3], size, rotation, color[4];
} fountain_instance;

typedef struct plain_fountain {
    const sup_emitter_def *def;
    struct plain_particle *particles;
    uint32_t count, capacity, random;
    float due;
} plain_fountain;

extern const size_t plain_particle_size;

// It takes the def's rate, life, speed, spread, drag, accelerations and the ends of its looks.
plain_fountain plain_fountain_make(const sup_emitter_def *def, uint32_t capacity);

void plain_fountain_step(plain_fountain *fountain, float dt);
void plain_fountain_read(const plain_fountain *fountain, fountain_instance *instances);

#endif
