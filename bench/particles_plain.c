// Particles as a game would first write them: an array of structs, stepped one at a time.
#include "particles.h"

#include "io/support/memory.h"
#include <math.h>

#define PI 3.14159265F

typedef struct plain_particle {
    float position[3], velocity[3];
    float radial, orbit;
    float size, growth, rotation, spin, color[4];
    float age, life;
} plain_particle;

const size_t plain_particle_size = sizeof(plain_particle);

plain_fountain plain_fountain_make(const sup_emitter_def *def, uint32_t capacity) {
    return (plain_fountain){def, IO_ALLOCATE(plain_particle, capacity), 0, capacity, 1, 0};
}

static float draw(plain_fountain *f, sup_range range) {
    f->random = f->random * 1664525U + 1013904223U;
    return range.min + (range.max - range.min) * (float)(f->random >> 8) * 0x1p-24F;
}

static plain_particle newborn(plain_fountain *f, float lowest) {
    const sup_emitter_def *def = f->def;
    plain_particle p = {.color = {1, 1, 1, 1}};
    float up = draw(f, (sup_range){lowest, 1}), turn = draw(f, (sup_range){-PI, PI});
    float speed = draw(f, def->speed), across = speed * sqrtf(1 - up * up);
    p.velocity[0] = across * cosf(turn);
    p.velocity[1] = speed * up;
    p.velocity[2] = across * sinf(turn);
    p.life = draw(f, def->life);
    p.radial = draw(f, def->radial_acceleration);
    p.orbit = draw(f, def->orbit_acceleration);
    p.size = draw(f, def->size.start);
    p.growth = (draw(f, def->size.end) - p.size) / p.life;
    p.spin = draw(f, def->spin.start);
    return p;
}

void plain_fountain_step(plain_fountain *f, float dt) {
    const sup_emitter_def *def = f->def;
    const float kept = expf(-def->drag.min * dt), lowest = cosf(def->spread * PI / 360);
    const sup_vec3 end = def->color.end.min;
    const float fading[4] = {end.x - 1, end.y - 1, end.z - 1, def->alpha.end.min - 1};
    plain_particle *particles = f->particles;
    uint32_t count = f->count;
    for (uint32_t i = 0; i < count;) {
        plain_particle *p = &particles[i];
        p->age += dt;
        if (p->age >= p->life) {
            *p = particles[--count];
            continue;
        }
        float x = p->position[0], y = p->position[1], z = p->position[2],
              flat = x * x + y * y + 1e-12F;
        float radial = p->radial / sqrtf(flat + z * z), orbit = p->orbit / sqrtf(flat),
              lived = p->age / p->life;
        const float pull[3] = {radial * x - orbit * y, radial * y + orbit * x - 9.81F, radial * z};
        for (int axis = 0; axis < 3; axis++) {
            p->velocity[axis] = (p->velocity[axis] + pull[axis] * dt) * kept;
            p->position[axis] += p->velocity[axis] * dt;
        }
        p->size += p->growth * dt;
        p->rotation += p->spin * dt;
        for (int channel = 0; channel < 4; channel++)
            p->color[channel] = 1 + fading[channel] * lived;
        i++;
    }
    f->due += def->rate * dt;
    uint32_t births = (uint32_t)f->due;
    f->due -= (float)births;
    for (; births > 0 && count < f->capacity; births--)
        particles[count++] = newborn(f, lowest);
    f->count = count;
}

void plain_fountain_read(const plain_fountain *f, fountain_instance *instances) {
    for (const plain_particle *p = f->particles; p < f->particles + f->count; p++)
        *instances++ = (fountain_instance){{p->position[0], p->position[1], p->position[2]},
                                           p->size,
                                           p->rotation,
                                           {p->color[0], p->color[1], p->color[2], p->color[3]}};
}
