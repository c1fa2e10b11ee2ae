#include "parade.h"

#include "world/world.h"

static sup_node add_node(parade *p, sup_node parent) {
    sup_node_def def = sup_node_def_default();
    sup_node node;
    def.parent = parent;
    assert_ok(sup_node_create, p->world, &def, &node);
    return node;
}

static void add_motion(parade *p) {
    static const sup_dvec3 points[] = {{0, 1, 0}, {4, 1, 1}, {3, 1, 5}, {-1, 1, 3}};
    static const float times[] = {0, 0.3F, 0.8F}, turns[] = {0, -10, 0, 8, 10, 0, 0, -10, 0};
    static const float hops[] = {0, 0, 0, 0, 0.05F, 0, 0, 0, 0};
    p->walker = add_node(p, (sup_node){0});
    p->hip = add_node(p, p->walker);
    p->lamp = add_node(p, p->walker);
    sup_path_def path = sup_path_def_default();
    path.points = points;
    path.point_count = COUNT_OF(points);
    path.speed = PARADE_SPEED;
    path.closed = path.align = true;
    assert_ok(sup_node_set_path, p->world, p->walker, &path);
    sup_clip_def clip = sup_clip_def_default();
    const sup_channel channels[] = {
        {p->hip, SUP_PROPERTY_EULER, {3, times, turns, SUP_INTERPOLATION_SMOOTH, false}},
        {p->lamp, SUP_PROPERTY_POSITION, {3, times, hops, SUP_INTERPOLATION_STEP, false}}};
    clip.channels = channels;
    clip.channel_count = COUNT_OF(channels);
    clip.loop = true;
    assert_ok(sup_clip_create, p->world, &clip, &p->clip);
}

static void add_belly(parade *p) {
    static const float times[] = {0, 0.5F, 1.2F}, radii[] = {0.1F, 0.2F, 0.1F};
    sup_collider_def def = sup_collider_def_default();
    def.shape = SUP_COLLIDER_SPHERE;
    def.node = p->hip;
    def.sphere.center = v3(0.25F, -0.3F, -0.15F);
    def.bindings = &(sup_binding){"sphere.radius", .to.keys = {3, times, radii, .loop = true}};
    def.binding_count = 1;
    assert_ok(sup_collider_create, p->world, &def, &p->belly);
}

static void add_bodies(parade *p) {
    static const sup_vec3 places[PARADE_BODIES] = {
        {0, 0, 0}, {-2, 0, 0}, {2, 0, 0}, {2, -0.6F, 0}, {0, 0, 2}};
    rig *bodies = p->bodies;
    bodies[CAPE] = rig_make(grid_mesh(5, 5, 0.5F, 0.5F), SUP_MATERIAL_COTTON);
    bodies[CAPE].def.pin = &first_row;
    bodies[CAPE].def.inertia.world = 0.7F;
    bodies[CAPE].def.inertia.smoothing = 0.1F;
    bodies[BALL] = rig_make(icosphere_mesh(1, 0.2F), SUP_MATERIAL_RUBBER);
    bodies[BALL].def.pressure = 50;
    bodies[ROPE] = rig_make(line_mesh(6, v3(0, -0.5F, 0)), SUP_MATERIAL_ROPE);
    bodies[CRATE] = rig_make_rigid(cube_mesh(0.2F));
    bodies[BEADS] = rig_make_clones(line_mesh(3, v3(0, -0.4F, 0)), 0.1F, 0);
    bodies[BEADS].def.stretch.stiffness = 500;
    bodies[CRATE].def.drag = bodies[BEADS].def.drag = 1;
    const sup_map *first_vertex = VERTICES(0);
    bodies[BALL].def.pin = bodies[ROPE].def.pin = bodies[BEADS].def.pin = first_vertex;
    for (int i = 0; i < PARADE_BODIES; i++) {
        rig_join(&bodies[i], &(rig){.world = p->world});
        bodies[i].def.node = p->hip;
        bodies[i].def.transform = sup_transform_at(places[i].x, places[i].y, places[i].z);
        bodies[i].def.can_sleep = false;
        bodies[i].def.substeps = 4;
        rig_start(&bodies[i]);
    }
    sup_connector_def hook = sup_connector_def_default();
    hook.body = bodies[ROPE].body;
    hook.vertices = VERTICES(5);
    hook.to.body = bodies[CRATE].body;
    assert_ok(sup_connector_create, p->world, &hook, &(sup_connector){0});
}

static void add_chain(parade *p, bool is_vrm) {
    static const uint32_t parents[PARADE_JOINTS] = {SUP_NO_JOINT, 0, 1, 2}, root = 0;
    sup_transform rest[PARADE_JOINTS] = {sup_transform_identity()};
    sup_vrm_joint springs[PARADE_JOINTS - 1];
    for (uint32_t j = 0; j + 1 < PARADE_JOINTS; j++) {
        rest[j + 1] = sup_transform_at(0, -PARADE_BONE, 0);
        springs[j] = (sup_vrm_joint){j, v3(0, -PARADE_BONE, 0), .stiffness = 1, .drag_force = 0.4F,
                                     .center = SUP_NO_JOINT};
    }
    sup_chain_asset_def recipe = sup_chain_asset_def_default();
    recipe.joint_count = PARADE_JOINTS;
    recipe.parents = parents;
    recipe.rest = rest;
    recipe.roots = is_vrm ? NULL : &root;
    recipe.root_count = !is_vrm;
    recipe.vrm_joints = is_vrm ? springs : NULL;
    recipe.vrm_joint_count = is_vrm ? COUNT_OF(springs) : 0;
    assert_ok(sup_chain_asset_cook, &recipe, &p->skeletons[is_vrm]);
    sup_chain_def def = sup_chain_def_default();
    def.asset = p->skeletons[is_vrm];
    def.node = p->hip;
    def.transform.position.z = 0.5;
    assert_ok(sup_chain_create, p->world, &def, &p->chains[is_vrm]);
}

static void add_deformations(parade *p) {
    test_mesh mesh = grid_mesh(3, 3, 0.3F, 0.3F);
    sup_jiggle_def jiggle = sup_jiggle_def_default();
    jiggle.mesh = &mesh.view;
    jiggle.node = p->hip;
    assert_ok(sup_jiggle_create, p->world, &jiggle, &p->jiggle);
    sup_deformer_def deformer = sup_deformer_def_default();
    deformer.mesh = &mesh.view;
    deformer.node = p->walker;
    deformer.target = p->hip;
    deformer.weights = &(sup_map){SUP_MAP_GRADIENT, .to = {0.3F, 0, 0}};
    assert_ok(sup_deformer_create, p->world, &deformer, &p->deformer);
    mesh_free(&mesh);
}

static void add_emitters(parade *p) {
    sup_emitter_def def = sup_emitter_def_default();
    def.life = (sup_range){0.5F, 0.5F};
    def.max_particles = 64;
    def.collide.enabled = true;
    assert_ok(sup_emitter_create, p->world, &def, &p->sparks);
    def.node = p->hip;
    def.rate = PARADE_RATE;
    def.gravity_scale = (sup_range){0, 0};
    def.collide.enabled = false;
    def.turbulence.strength = 0.5F;
    def.turbulence.rate = 1;
    def.events = &(sup_particle_event){.spawn = {p->sparks, .count = 1}};
    def.event_count = 1;
    assert_ok(sup_emitter_create, p->world, &def, &p->smoke);
}

void parade_start(parade *p, uint64_t first_step) {
    *p = (parade){0};
    sup_world_def def = sup_world_def_default();
    def.allocator = ledger_allocator(&p->book);
    def.wind.velocity = v3(1, 0, 0);
    def.wind.turbulence = 1;
    assert_ok(sup_world_create, &def, &p->world);
    p->world->step_count = first_step;
    add_motion(p);
    add_belly(p);
    add_bodies(p);
    add_chain(p, false);
    add_chain(p, true);
    add_deformations(p);
    add_emitters(p);
}

void parade_free(parade *p) {
    sup_world_destroy(p->world);
    for (int i = 0; i < PARADE_BODIES; i++)
        rig_free(&p->bodies[i]);
    for (int i = 0; i < 2; i++)
        sup_chain_asset_destroy(p->skeletons[i]);
}
