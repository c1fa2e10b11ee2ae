// Rockets that burst into stars, read as sorted quads for a camera.
#include <stdio.h>
#include <stdlib.h>
#include <supple/supple.h>

enum { MOST_STARS = 1000 };

typedef struct vertex {
    float position[3], uv[2], color[4];
} vertex;

static sup_error error;

static void check(sup_status status) {
    if (status != SUP_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static sup_emitter add_stars(sup_world *world) {
    sup_emitter_def def = sup_emitter_def_default();
    def.max_particles = MOST_STARS;
    def.life = (sup_range){1, 1.6F};
    def.speed = (sup_range){9, 11};
    def.spread = 360;
    def.drag = (sup_range){1.5F, 1.5F};
    def.alpha.end = (sup_range){0, 0};
    def.render.as = SUP_AS_STREAK;
    def.render.sort = SUP_ORDER_DEPTH;
    sup_emitter stars;
    check(sup_emitter_create(world, &def, &stars, &error));
    return stars;
}

static void add_rockets(sup_world *world, sup_emitter stars) {
    // At the top of its climb a rocket dies, and leaves stars of its own colour.
    sup_particle_event burst = {.when = SUP_WHEN_SPEED_BELOW, .value = 5, .kill = true};
    burst.spawn.emitter = stars;
    burst.spawn.count = 120;
    burst.spawn.inherit_color = 1;
    sup_emitter_def def = sup_emitter_def_default();
    def.rate = 2;
    def.life = (sup_range){3, 3};
    def.speed = (sup_range){20, 24};
    def.spread = 20;
    def.color.start.min = def.color.end.min = (sup_vec3){0.2F, 0.2F, 0.2F};
    def.color.each_channel = def.color.linked = true;
    def.events = &burst;
    def.event_count = 1;
    check(sup_emitter_create(world, &def, &(sup_emitter){0}, &error));
}

int main(void) {
    sup_world *world;
    check(sup_world_create(NULL, &world, &error));
    sup_emitter stars = add_stars(world);
    add_rockets(world, stars);

    static vertex vertices[4 * MOST_STARS];
    static uint32_t indices[6 * MOST_STARS];
    sup_particle_vertices quads = {.size = sizeof quads,
                                   .vertex_capacity = 4 * MOST_STARS,
                                   .index_capacity = 6 * MOST_STARS,
                                   .positions = {vertices->position, sizeof(vertex)},
                                   .uvs = {vertices->uv, sizeof(vertex)},
                                   .colors = {vertices->color, sizeof(vertex)},
                                   .indices = indices};
    sup_particle_query camera = sup_particle_query_default();
    camera.transform = sup_transform_at(0, 15, 50);
    for (int frame = 0; frame < 240; frame++) {
        check(sup_world_step(world, 1.0 / 60, &error));
        check(sup_emitter_read_vertices(world, stars, &camera, &quads, &error));
        // Here a game draws quads.index_count indices.
    }
    printf("%u stars are in the sky\n", quads.index_count / 6);
    sup_world_destroy(world);
    return quads.index_count > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
