// Hands a scene to a driver in npm/, which answers each frame with its time and every vertex.
#include "engine.h"
#include "io/support/memory.h"
#include "script.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct simulation {
    const bench_setup *setup;
    bench_script script;
    double seconds;
    uint32_t vertex_count;
    sup_vec3 *positions; // of each body in turn
} simulation;

static json_t *describe_links(const bench_body *body, const bench_links *links) {
    json_t *list = json_array();
    for (uint32_t colour = 0; colour < links->colour_count; colour++)
        for (uint32_t i = 0; i < links->count; i++) {
            const uint32_t *ends = links->ends[i];
            if (links->colours[i] == colour && !(body->pinned[ends[0]] && body->pinned[ends[1]]))
                json_array_append_new(list, json_pack("[ii]", ends[0], ends[1]));
        }
    return list;
}

static json_t *describe_body(const bench_body *body) {
    json_t *vertices = json_array(), *triangles = json_array();
    for (uint32_t v = 0; v < body->vertex_count; v++)
        json_array_append_new(vertices, json_pack("[of]", bench_json_vector(body->start[v]),
                                                  body->inverse_masses[v]));
    for (uint32_t t = 0; t < body->triangle_count; t++) {
        const uint32_t *v = body->triangles[t];
        json_array_append_new(triangles, json_pack("[iii]", v[0], v[1], v[2]));
    }
    return json_pack("{so so s[ooo] sf sf sf}", "vertices", vertices, "triangles", triangles,
                     "links", describe_links(body, &body->shear), describe_links(body, &body->bend),
                     describe_links(body, &body->edges), "drag", body->drag, "thickness",
                     body->thickness, "friction", body->friction);
}

static json_t *describe_collider(const sup_collider_def *def) {
    if (def->shape == SUP_COLLIDER_SPHERE)
        return json_pack("{so sf sf}", "center", bench_json_vector(def->sphere.center), "radius",
                         def->sphere.radius, "friction", def->friction);
    return json_pack("{so sf sf}", "normal", bench_json_vector(def->plane.normal), "offset",
                     def->plane.offset, "friction", def->friction);
}

static void destroy(void *state) {
    simulation *s = state;
    bench_script_end(&s->script);
    free(s->positions);
    free(s);
}

static void *create(const bench_setup *setup, uint32_t substeps, const char *script) {
    simulation *s = IO_ALLOCATE(simulation, 1);
    s->setup = setup;
    json_t *bodies = json_array(), *colliders = json_array();
    for (uint32_t b = 0; b < setup->body_count; b++) {
        json_t *body = describe_body(&setup->bodies[b]);
        json_object_set(body, "entry",
                        json_array_get(json_object_get(setup->document, "soft_bodies"), b));
        json_array_append_new(bodies, body);
        s->vertex_count += setup->bodies[b].vertex_count;
    }
    for (uint32_t c = 0; c < setup->collider_count; c++)
        json_array_append_new(colliders, describe_collider(&setup->colliders[c]));
    s->positions = IO_ALLOCATE(sup_vec3, s->vertex_count);
    json_t *job = json_pack("{sf si si so so so}", "dt", setup->dt, "frames", setup->frame_count,
                            "substeps", substeps, "gravity", bench_json_vector(setup->gravity),
                            "bodies", bodies, "colliders", colliders);
    if (bench_script_start(&s->script, setup->npm_folder, script, job))
        return s;
    destroy(s);
    return NULL;
}

static void *create_supple(const bench_setup *setup, uint32_t substeps) {
    return create(setup, substeps, "supple.mjs");
}

static void *create_jolt(const bench_setup *setup, uint32_t substeps) {
    return create(setup, substeps, "jolt.mjs");
}

static void step(void *state) {
    simulation *s = state;
    if (!bench_script_read(&s->script, &s->seconds, sizeof s->seconds) ||
        !bench_script_read(&s->script, s->positions, s->vertex_count * sizeof *s->positions))
        s->seconds = NAN;
}

static void read_body(void *state, uint32_t body, sup_vec3 *positions) {
    const simulation *s = state;
    const sup_vec3 *first = s->positions;
    for (uint32_t b = 0; b < body; b++)
        first += s->setup->bodies[b].vertex_count;
    memcpy(positions, first, s->setup->bodies[body].vertex_count * sizeof *first);
}

static const char *excuse(const bench_setup *setup) {
    for (uint32_t b = 0; b < setup->body_count; b++)
        if (setup->bodies[b].closed)
            return "its driver is for cloth";
    return setup->npm_folder ? NULL : "it needs --npm";
}

static double seconds(void *state) {
    return ((const simulation *)state)->seconds;
}

BENCH_ENGINE(supple_npm) = {"supple_npm", create_supple, step, read_body, destroy, excuse, seconds};
BENCH_ENGINE(jolt_npm) = {"jolt_npm", create_jolt, step, read_body, destroy, excuse, seconds};
