// Errors, memory and vectors. An example may simply stop when something goes wrong.
#ifndef PLAYER_COMMON_H
#define PLAYER_COMMON_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <supple/supple.h>

#define PI 3.14159265F

static inline _Noreturn void fail(const char *what, const char *why) {
    fprintf(stderr, "supple-player: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

// Calls a function of Supple's, whose last argument is always the error.
#define CHECK(function, ...)                                                                       \
    do {                                                                                           \
        sup_error error;                                                                           \
        if (function(__VA_ARGS__, &error) != SUP_OK)                                               \
            fail(#function, error.message);                                                        \
    } while (0)

static inline void *resize(void *memory, size_t count, size_t size) {
    void *moved = count < SIZE_MAX / size ? realloc(memory, (count + 1) * size) : NULL;
    if (!moved)
        fail("realloc", "out of memory");
    return moved;
}

#define NEW(type, count) ((type *)resize(NULL, count, sizeof(type)))

static inline sup_vec3 vec3(float x, float y, float z) {
    return (sup_vec3){x, y, z};
}

static inline sup_vec3 narrow(sup_dvec3 a) {
    return vec3((float)a.x, (float)a.y, (float)a.z);
}

static inline sup_vec3 add(sup_vec3 a, sup_vec3 b) {
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline sup_vec3 sub(sup_vec3 a, sup_vec3 b) {
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline sup_vec3 scale(sup_vec3 a, float by) {
    return vec3(a.x * by, a.y * by, a.z * by);
}

static inline float dot(sup_vec3 a, sup_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline sup_vec3 cross(sup_vec3 a, sup_vec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float length(sup_vec3 a) {
    return sqrtf(dot(a, a));
}

static inline sup_vec3 unit(sup_vec3 a) {
    return length(a) > 0 ? scale(a, 1 / length(a)) : vec3(0, 1, 0);
}

// Axes at `origin` whose z is `way`, and whose x is level.
static inline sup_matrix axes_along(sup_vec3 way, sup_vec3 origin) {
    sup_vec3 z = unit(way), x = fabsf(z.y) < 0.9999F ? vec3(z.z, 0, -z.x) : cross(z, vec3(0, 0, 1));
    return (sup_matrix){unit(x), cross(z, unit(x)), z, {origin.x, origin.y, origin.z}};
}

#endif
