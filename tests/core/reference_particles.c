#include "reference_particles.h"

#include "meshes.h"
#include <string.h>

static sup_emitter_def restless(sup_node root) {
    static const float bump[] = {0, 0.2F, 0.3F, 1, 1, 0.1F};
    sup_emitter_def def = sup_emitter_def_default();
    def.node = root;
    def.max_particles = REFERENCE_PARTICLES;
    def.rate = 120;
    def.life = (sup_range){0.2F, 0.6F};
    def.speed = (sup_range){1, 5};
    def.spread = 200;
    def.drag = (sup_range){0, 2};
    def.radial_acceleration = def.orbit_acceleration = (sup_range){-3, 3};
    def.size = def.alpha = (sup_over_life){{0.1F, 0.4F}, {0, 1}, false, 3, bump};
    def.spin = (sup_over_life){{-400, 400}, {0, 90}, false, 3, bump};
    def.color.end.min.y = 0;
    return def;
}

int reference_emitters_add(sup_world *world, sup_node root,
                           sup_emitter emitters[REFERENCE_EMITTERS]) {
    sup_emitter_def child = restless(root);
    child.render.as = SUP_AS_RIBBON;
    child.turbulence.strength = 1;
    child.region = (sup_zone){SUP_ZONE_POLYGON, .points = (float[]){-2, 0, 2, 3, -2, 3, 2, 0},
                              .point_count = 4};
    int failures = sup_emitter_create(world, &child, &emitters[0], NULL) != SUP_OK;

    sup_emitter_def parent = restless(root), circling = sup_emitter_def_default();
    test_mesh cube = cube_mesh(0.3F);
    parent.shape.kind = SUP_SHAPE_MESH;
    parent.shape.mesh = &cube.view;
    parent.tangential_acceleration = parent.normal_acceleration = (sup_range){-4, 9};
    parent.collide.enabled = parent.random_spin_axis = circling.orbit.enabled = true;
    parent.prewarm = 0.2F;
    parent.states = &(sup_particle_state){(const char *[]){"orbit", "size", NULL}, &circling};
    parent.state_count = 1;
    parent.events = (sup_particle_event[]){
        {.when = SUP_WHEN_COLLISION, .spawn = {emitters[0], .count = 2, .inherit_color = 1}},
        {.when = SUP_WHEN_AGE, 0.35F, .goes = true, .go = 1, .spawn = {emitters[0], .rate = 9}}};
    parent.event_count = 2;
    failures += sup_emitter_create(world, &parent, &emitters[1], NULL) != SUP_OK;
    mesh_free(&cube);

    sup_emitter_def carried = restless(root);
    carried.space = SUP_SPACE_LOCAL;
    carried.shape.kind = SUP_SHAPE_SPHERE;
    carried.rate_per_metre = 20;
    carried.render.as = SUP_AS_STREAK;
    return failures + (sup_emitter_create(world, &carried, &emitters[2], NULL) != SUP_OK);
}

int reference_emitter_read(sup_world *world, sup_emitter emitter, reference_swarm *swarm) {
    memset(swarm, 0, sizeof *swarm);
    sup_particle_query query = sup_particle_query_default();
    query.order = SUP_ORDER_DEPTH;
    sup_particle_buffers buffers = sup_particle_buffers_of(swarm->particles, REFERENCE_PARTICLES);
    sup_particle_vertices vertices = {sizeof vertices, 4 * REFERENCE_PARTICLES,
                                      .positions = {*swarm->corners, 0}};
    return (sup_emitter_read(world, emitter, &query, &buffers, &(uint32_t){0}, NULL) != SUP_OK) +
           (sup_emitter_read_vertices(world, emitter, NULL, &vertices, NULL) != SUP_OK);
}
