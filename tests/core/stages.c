#include "stages.h"

#include "reference_chains.h"
#include <string.h>

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define EACH(i, list) for (int i = 0; (list)[i].id; i++)
// NOLINTEND(bugprone-macro-parentheses)

static const float key_times[] = {0, 0.3F, 0.9F};

static sup_value keyed(const float *values) {
    return (sup_value){.keys = {3, key_times, values, SUP_INTERPOLATION_LINEAR, true}};
}

static void add_body(stage *s, int index, sup_soft_body_def def, test_mesh mesh) {
    def.mesh = def.asset ? NULL : &mesh.view;
    def.max_substeps = 6;
    def.report_contacts = true;
    assert_ok(sup_soft_body_create, s->world, &def, &s->bodies[index]);
    mesh_free(&mesh);
}

static sup_soft_body_def def_at(sup_material material, double x, double y) {
    sup_soft_body_def def = sup_soft_body_def_default();
    assert_ok(sup_soft_body_def_material, &def, material);
    def.transform = sup_transform_at(x, y, 0);
    return def;
}

// A crate, or six linked cubes.
static sup_soft_body_def pieces_at(stage *s, bool is_rigid, double x, double y) {
    test_mesh cube = cube_mesh(0.15F), places = grid_mesh(3, 2, 0.5F, 0.25F);
    sup_soft_asset_def recipe = sup_soft_asset_def_default();
    recipe.mode = is_rigid ? SUP_MODE_RIGID : SUP_MODE_CLONES;
    recipe.mesh = is_rigid ? &cube.view : &places.view;
    recipe.clones.mesh = is_rigid ? NULL : &cube.view;
    if (!s->owned.assets[is_rigid])
        assert_ok(sup_soft_asset_cook, &recipe, &s->owned.assets[is_rigid]);
    mesh_free(&cube);
    mesh_free(&places);
    sup_soft_body_def def = def_at(SUP_MATERIAL_COTTON, x, y);
    def.asset = s->owned.assets[is_rigid];
    return def;
}

static void tie(stage *s, int index, sup_soft_body body, uint32_t vertex, sup_soft_body to,
                float break_force) {
    sup_connector_def def = sup_connector_def_default();
    def.body = body;
    def.vertices = VERTICES(vertex);
    def.to.body = to;
    def.to.node = to.id ? (sup_node){0} : s->nodes[0];
    def.break_force = break_force;
    assert_ok(sup_connector_create, s->world, &def, &s->connectors[index]);
}

static void add_jiggle(stage *s, sup_skin skin, test_mesh mesh) {
    sup_jiggle_def def = sup_jiggle_def_default();
    def.mesh = &mesh.view;
    def.node = s->nodes[0];
    def.gravity_scale = 1;
    def.damping_ratio = 1;
    def.skin = skin;
    def.bindings = &(sup_binding){"frequency", keyed((float[]){3, 9, 3}), keyed((float[]){5, 2, 5}),
                                  &(sup_map){.kind = SUP_MAP_GRADIENT, .to = {0.3F, 0, 0}}};
    def.binding_count = skin.id != 0;
    assert_ok(sup_jiggle_create, s->world, &def, &s->jiggles[0]);
    mesh_free(&mesh);
}

static void add_wreckage(stage *s) {
    sup_soft_body_def def = def_at(SUP_MATERIAL_COTTON, -0.4, 0.9);
    def.node = s->nodes[0];
    def.pin = &first_row;
    def.stretch.max_strain = 0;
    def.stretch.elastic_limit = 0.05F;
    def.tear = 1.1F;
    def.shape.frequency = 0.3F;
    def.bindings = &(sup_binding){"stretch.stiffness", .from.constant = {2}, .to.constant = {9},
                                  .map = &(sup_map){.kind = SUP_MAP_GRADIENT, .to = {0.8F, 0, 0}}};
    def.binding_count = 1;
    add_body(s, 0, def, grid_mesh(7, 6, 0.8F, 0.7F));

    def = def_at(SUP_MATERIAL_ROPE, 1, 1.2);
    def.max_tears = 4;
    def.bindings = &(sup_binding){"tear", .to = keyed((float[]){2, 1, 1})};
    def.stretch.max_strain = 0;
    def.binding_count = 1;
    add_body(s, 1, def, line_mesh(12, (sup_vec3){0.6F, 0, 0}));
    def = pieces_at(s, true, 1.7, 1.2);
    def.mass = 0.5F;
    add_body(s, 2, def, cube_mesh(1));
    tie(s, 0, s->bodies[1], 0, (sup_soft_body){0}, 0);
    tie(s, 1, s->bodies[1], 11, s->bodies[2], 6);

    def = pieces_at(s, false, -1.5, 0.5);
    def.pin = VERTICES(0);
    def.stretch.stiffness = 3;
    def.stretch.max_strain = 0;
    def.tear = 1.15F;
    def.self_collision = true;
    add_body(s, 3, def, cube_mesh(1));

    test_mesh oval = icosphere_mesh(1, 0.25F);
    for (uint32_t v = 0; v < oval.view.vertex_count; v++)
        oval.positions[v].x *= 1.4F;
    def = def_at(SUP_MATERIAL_RUBBER, 0.3, 0.5);
    def.stretch.elastic_limit = def.shape.elastic_limit = 0.02F;
    def.bend.elastic_limit = 3;
    def.shape.frequency = 4;
    def.pressure = 50;
    def.tear = 1.06F;
    def.rest_shapes = (sup_rest_shape[]){
        {oval.view.vertex_count, oval.view.positions, .weight = keyed((float[]){0, 0.4F, 0.4F})},
        {oval.view.vertex_count, oval.view.positions, .weight.constant = {0.1F}}};
    def.rest_shape_count = 2;
    add_body(s, 4, def, icosphere_mesh(1, 0.25F));
    s->shaped = s->bodies[4];
    mesh_free(&oval);

    sup_grab_def grab = sup_grab_def_default();
    grab.body = s->bodies[0];
    grab.vertex = 38;
    grab.max_force = 1;
    assert_ok(sup_grab_create, s->world, &grab, &s->grab);

    test_mesh blanket = grid_mesh(3, 3, 1, 1);
    sup_collider_def mesh = sup_collider_def_default();
    mesh.shape = SUP_COLLIDER_MESH;
    mesh.mesh = &blanket.view;
    mesh.deforms = true;
    mesh.transform = sup_transform_at(-0.2, 0.15, -0.5);
    assert_ok(sup_collider_create, s->world, &mesh, &s->colliders[1]);
    s->blanket = s->colliders[1];
    mesh_free(&blanket);
}

// An arm of three nodes below the first, which a clip swings and a later one replaces.
static void add_arm(stage *s) {
    for (int i = 1; i < 4; i++) {
        sup_node_def def = sup_node_def_default();
        def.parent = s->nodes[i - 1];
        def.transform = sup_transform_at(0.2, i == 1, 0);
        assert_ok(sup_node_create, s->world, &def, &s->nodes[i]);
    }
    sup_clip clip = {0};
    for (int i = 0; i < 2; i++) {
        sup_clip_def def = sup_clip_def_default();
        def.channels =
            &(sup_channel){s->nodes[1], i ? SUP_PROPERTY_POSITION : SUP_PROPERTY_EULER,
                           keyed((float[]){0, 1, 0, 0.3F, 0.9F, i ? 0 : 50, 0, 1, 0}).keys};
        def.channel_count = 1;
        def.start = 0.1 + 0.4 * i;
        def.fade = 0.15F;
        def.replaces = clip;
        assert_ok(sup_clip_create, s->world, &def, &clip);
    }
    sup_chain_asset_def recipe = sup_chain_asset_def_default();
    recipe.joint_count = 3;
    recipe.parents = (uint32_t[]){SUP_NO_JOINT, 0, 1};
    recipe.rest = (sup_transform[]){sup_transform_at(0.2, 1, 0), sup_transform_at(0.2, 0, 0),
                                    sup_transform_at(0.2, 0, 0)};
    recipe.roots = (uint32_t[]){1};
    recipe.root_count = 1;
    assert_ok(sup_chain_asset_cook, &recipe, &s->owned.chain_assets[0]);
    for (int i = 0; i < 2; i++) {
        sup_chain_def def = sup_chain_def_default();
        def.asset = s->owned.chain_assets[0];
        def.node = s->nodes[0];
        def.joints = i ? &s->nodes[1] : NULL;
        assert_ok(sup_chain_create, s->world, &def, &s->chains[i]);
    }
}

static void add_parade(stage *s) {
    add_arm(s);
    test_mesh mesh = grid_mesh(4, 3, 0.4F, 0.3F);
    uint16_t joints[12];
    float weights[12];
    for (int v = 0; v < 12; v++) {
        joints[v] = (uint16_t)(v % 4 / 2);
        weights[v] = 1;
    }
    sup_skin skin;
    sup_skin_def skin_def = sup_skin_def_default();
    skin_def.mesh = &(sup_skinned_mesh){12, mesh.view.positions, .influences = 1, .joints = joints,
                                        .weights = weights};
    skin_def.node = s->nodes[0];
    skin_def.joints = &s->nodes[1];
    skin_def.inverse_binds = (sup_matrix[]){sup_matrix_identity(), sup_matrix_identity()};
    skin_def.joint_count = 2;
    assert_ok(sup_skin_create, s->world, &skin_def, &skin);

    test_mesh cube = cube_mesh(0.2F);
    for (int i = 1; i < 4; i++) {
        sup_collider_def def = sup_collider_def_default();
        def.shape = i == 1 ? SUP_COLLIDER_MESH : i == 2 ? SUP_COLLIDER_CONVEX : SUP_COLLIDER_SPHERE;
        def.node = s->nodes[i == 2 ? 3 : 0];
        def.mesh = i == 1 ? &mesh.view : i == 2 ? &cube.view : NULL;
        def.skin = i == 1 ? skin : (sup_skin){0};
        def.bindings = &(sup_binding){"sphere.radius", .to = keyed((float[]){0.1F, 0.6F, 0.1F})};
        def.binding_count = i == 3;
        assert_ok(sup_collider_create, s->world, &def, &s->colliders[i]);
    }
    mesh_free(&cube);
    add_jiggle(s, skin, mesh);

    sup_soft_body_def cloth = def_at(SUP_MATERIAL_COTTON, 0.1, 1.15);
    cloth.node = s->nodes[0];
    cloth.pin = &first_row;
    add_body(s, 0, cloth, grid_mesh(6, 5, 0.6F, 0.5F));
    test_mesh fine = grid_mesh(7, 7, 0.4F, 0.4F), coarse = grid_mesh(3, 3, 0.4F, 0.4F);
    sup_soft_asset_def recipe = sup_soft_asset_def_default();
    recipe.mesh = &fine.view;
    recipe.proxy = &coarse.view;
    assert_ok(sup_soft_asset_cook, &recipe, &s->owned.assets[0]);
    cloth.asset = s->owned.assets[0];
    cloth.transform.position.z = -1;
    add_body(s, 2, cloth, fine);
    mesh_free(&coarse);
    cloth = def_at(SUP_MATERIAL_COTTON, 0, 0.2);
    cloth.node = s->nodes[0];
    cloth.pin = &first_row;
    cloth.skin.source = skin;
    cloth.rest_shapes = &(sup_rest_shape){.skin = skin, .weight.constant = {0.3F}};
    cloth.rest_shape_count = 1;
    add_body(s, 1, cloth, grid_mesh(4, 3, 0.4F, 0.3F));

    for (int i = 0; i < 2; i++) {
        sup_emitter_def def = sup_emitter_def_default();
        def.node = s->nodes[3 * i];
        def.life = (sup_range){0.1F, 0.3F};
        def.collide.enabled = true;
        def.bindings = &(sup_binding){"spread", .to = keyed((float[]){0, 200, 0})};
        def.binding_count = def.event_count = (uint32_t)i;
        def.events =
            &(sup_particle_event){SUP_WHEN_DEATH, .spawn = {.part = SUP_PRESET_SPARKS, .count = 2}};
        assert_ok(sup_emitter_create, s->world, &def, &s->emitters[i]);
    }
    assert_ok(sup_emitter_get_spawned, s->world, s->emitters[1], 0, &s->emitters[2]);
    assert_ok(sup_world_bind, s->world,
              &(sup_binding){"wind.turbulence", .to = keyed((float[]){0, 3, 0})});
}

static void add_bedroom(stage *s) {
    for (int i = 0; i < 2; i++)
        add_body(s, i, pieces_at(s, true, 0, 0.08 + 0.16 * i), cube_mesh(1));
    add_body(s, 2, def_at(SUP_MATERIAL_COTTON, 1, 0.01), grid_mesh(4, 4, 0.4F, 0.4F));
    add_body(s, 3, pieces_at(s, true, -1, 0.08), cube_mesh(1));
    tie(s, 0, s->bodies[3], 0, (sup_soft_body){0}, 0);
    add_jiggle(s, (sup_skin){0}, cube_mesh(0.2F));
}

static stage of_reference(sup_isa isa) {
    stage s = {.owned = reference_scene_make(isa, NULL, false)};
    assert_int_equal(s.owned.failures, 0);
    s.world = s.owned.world;
    s.nodes[0] = s.owned.root;
    s.jiggles[0] = s.owned.jiggle;
    memcpy(s.bodies, s.owned.bodies, sizeof s.owned.bodies);
    memcpy(s.chains, s.owned.chains, sizeof s.owned.chains);
    memcpy(s.deformers, s.owned.deformers, sizeof s.owned.deformers);
    memcpy(s.emitters, s.owned.emitters, sizeof s.owned.emitters);
    return s;
}

stage stage_make_for(stage_kind kind, ledger *book, sup_isa isa) {
    if (kind == STAGE_REFERENCE)
        return of_reference(isa);
    stage s = {0};
    sup_world_def def = sup_world_def_default();
    def.isa = isa;
    if (book)
        def.allocator = ledger_allocator(book);
    assert_ok(sup_world_create, &def, &s.world);
    s.owned.world = s.world;
    sup_node_def node = sup_node_def_default();
    assert_ok(sup_node_create, s.world, &node, &s.nodes[0]);
    sup_collider_def floor = sup_collider_def_default();
    floor.shape = SUP_COLLIDER_PLANE;
    assert_ok(sup_collider_create, s.world, &floor, &s.colliders[0]);
    sup_force_field_def field = sup_force_field_def_default();
    field.strength = 0;
    assert_ok(sup_force_field_create, s.world, &field, &s.field);
    (kind == STAGE_WRECKAGE ? add_wreckage : kind == STAGE_PARADE ? add_parade : add_bedroom)(&s);
    return s;
}

void stage_free(stage *s) {
    reference_scene_free(&s->owned);
}

// A call on an object that a stage lacks, or that does not suit it, fails and changes nothing.
static void meddle_with_body(const stage *s, uint64_t *seed, const sup_transform *place) {
    static const struct {
        const char *name;
        float low, high;
    } numbers[] = {{"bend.damping", 0, 0.01F},  {"density", 0.1F, 1},    {"detail", 0, 1},
                   {"rest_length", 0.9F, 1.1F}, {"friction", 0, 1},      {"inertia.local", 0, 1},
                   {"shear.stiffness", 0, 9},   {"gravity_scale", 0, 2}, {"shape.frequency", 0, 3}};
    int count = 0, what = (int)random_between(seed, 0, 18);
    while (s->bodies[count].id)
        count++;
    sup_soft_body body = s->bodies[(int)random_between(seed, 0, count)];
    float share = (float)random_between(seed, 0, 1);
    sup_map slope = {.kind = SUP_MAP_GRADIENT, .from = {0, 0, share / 2}, .to = {0, 0, 0}};
    if (what < 9)
        sup_soft_body_set(s->world, body, numbers[what].name,
                          lerp_f(numbers[what].low, numbers[what].high, share), NULL);
    else if (what == 9)
        sup_soft_body_set(s->world, body, "self_collision", share < 0.5F, NULL);
    else if (what == 10)
        sup_soft_body_set_pin(s->world, body, share < 0.2F ? NULL : &slope, NULL);
    else if (what == 11)
        sup_soft_body_set_mass_map(s->world, body, share < 0.5F ? NULL : &slope, NULL);
    else if (what == 12)
        sup_soft_body_reset(s->world, body, NULL);
    else if (what == 13)
        sup_soft_body_teleport(s->world, body, place, NULL);
    else if (what == 14)
        sup_soft_body_set_suspended(s->world, body, share < 0.3F, NULL);
    else if (what == 15)
        sup_soft_body_set_rest_weight(s->world, s->shaped, share < 0.7F, share, NULL);
    else
        sup_soft_body_apply_impulse(s->world, body, (sup_vec3){share / 20, 0.02F, 0}, NULL);
}

static void meddle_once(const stage *s, uint64_t *seed) {
    sup_world *world = s->world;
    float share = (float)random_between(seed, 0, 1);
    sup_transform place = sup_transform_at(share / 8, s->deformers[0].id != 0, 0);
    place.rotation = sup_quat_from_euler((sup_vec3){0, 15 * share, 0});
    float points[REFERENCE_JOINTS][4];
    for (int i = 0; i < REFERENCE_JOINTS; i++)
        memcpy(points[i], (float[]){(float)(i % 3) / 2, share / 9, (float)(i / 3 % 3) / 2, 1},
               sizeof *points);
    sup_array array = {*points, sizeof *points}, none = {0};
    switch ((int)random_between(seed, 0, 20)) {
    case 0:
        place.scale.x = share < 0.2F ? -1 : 1 + share / 4;
        sup_node_set_transform(world, s->nodes[0], &place, NULL);
        break;
    case 1:
    case 2:
        sup_node_set_transform(world, s->nodes[0], &place, NULL);
        break;
    case 3:
        sup_node_teleport(world, s->nodes[0], &place, NULL);
        break;
    case 4:
        sup_node_set_suspended(world, s->nodes[0], share < 0.15F, NULL);
        break;
    case 5:
        sup_world_shift_origin(world, (sup_dvec3){share / 10, 0, 0}, NULL);
        break;
    case 6:
        sup_collider_set_positions(world, s->blanket, array, NULL);
        sup_chain_set_pose(world, s->chains[0], none, array, none, NULL);
        break;
    case 7:
        sup_grab_set_target(world, s->grab, (sup_dvec3){share, 0.5, 1}, NULL);
        sup_chain_set(world, s->chains[share < 0.5F], "weight", share, NULL);
        break;
    case 8:
        sup_emitter_emit(world, s->emitters[share < 0.5F], (uint32_t)(60 * share), NULL);
        sup_connector_set(world, s->connectors[0], "frequency", share < 0.5F ? 0 : 9, NULL);
        break;
    case 9:
        sup_emitter_set(world, s->emitters[share < 0.5F], "rate", 300 * share, NULL);
        sup_force_field_set(world, s->field, "strength", share < 0.5F ? 0 : 4 * share, NULL);
        break;
    case 10:
        sup_emitter_seek(world, s->emitters[0], share / 4, NULL);
        sup_collider_set(world, s->colliders[0], "friction", share, NULL);
        break;
    case 11:
        sup_jiggle_set(world, s->jiggles[0], "damping_ratio", share, NULL);
        sup_world_bind(world, &(sup_binding){"wind.velocity", .to.constant = {share}}, NULL);
        break;
    default:
        meddle_with_body(s, seed, &place);
    }
}

void stage_meddle(const stage *s, uint64_t seed) {
    for (int calls = (int)random_between(&seed, 0, 4); calls > 0; calls--)
        meddle_once(s, &seed);
}

static void mix(uint64_t *digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i += 4) {
        uint32_t word;
        memcpy(&word, (const char *)bytes + i, sizeof word);
        *digest = (*digest ^ word) * 0x9E3779B97F4A7C15U;
        *digest ^= *digest >> 31;
    }
}

#define MIX(digest, value) mix(&(digest), &(value), sizeof(value))

// The fields from one up to another, between which there is no padding.
#define MIX_FIELDS(digest, first, last)                                                            \
    mix(&(digest), &(first), (size_t)((char *)&(last) - (char *)&(first)) + sizeof(last))

enum { MOST_READ = 600 };

static void look_at_body(const stage *s, int i, sight *seen) {
    static float vertices[MOST_READ][6];
    static sup_body_contact contacts[MOST_READ];
    sup_topology now = {.size = sizeof now};
    assert_ok(sup_soft_body_get_topology, s->world, s->bodies[i], &now);
    assert_below(now.vertex_count, MOST_READ);
    MIX_FIELDS(seen->bodies[i], now.version, now.index_count);
    mix(&seen->bodies[i], now.indices, now.index_count * sizeof *now.indices);
    assert_ok(sup_soft_body_read, s->world, s->bodies[i], (sup_buffer){*vertices, sizeof *vertices},
              (sup_buffer){*vertices + 3, sizeof *vertices});
    mix(&seen->bodies[i], vertices, now.vertex_count * sizeof *vertices);

    sup_soft_body_stats stats = {.size = sizeof stats};
    assert_ok(sup_soft_body_get_stats, s->world, s->bodies[i], &stats);
    MIX_FIELDS(seen->bodies[i], stats.vertices, stats.substeps);
    MIX_FIELDS(seen->bodies[i], stats.stiffness_reached, stats.penetration);
    MIX(seen->bodies[i], stats.pin_center);
    seen->bodies[i] += stats.asleep;

    uint32_t count = 0;
    sup_soft_body_get_contacts(s->world, s->bodies[i], contacts, MOST_READ, &count, NULL);
    for (uint32_t c = 0; c < min_u(count, MOST_READ); c++) {
        MIX_FIELDS(seen->contacts, contacts[c].position, contacts[c].impulse);
        seen->contacts += contacts[c].vertex;
        EACH(k, s->colliders)
        seen->contacts += contacts[c].collider.id == s->colliders[k].id ? 1000 * (k + 1) : 0;
        EACH(k, s->bodies)
        seen->contacts += contacts[c].body.id == s->bodies[k].id ? 100000 * (k + 1) : 0;
    }
}

static void look_at_particles(const stage *s, sup_emitter emitter, uint64_t *digest) {
    sup_emitter_stats stats = {.size = sizeof stats};
    assert_ok(sup_emitter_get_stats, s->world, emitter, &stats);
    MIX_FIELDS(*digest, stats.alive, stats.longest_life);
    sup_particle *particles = calloc(stats.capacity + 1, sizeof *particles);
    sup_particle_buffers buffers = sup_particle_buffers_of(particles, stats.capacity);
    uint32_t count;
    assert_ok(sup_emitter_read, s->world, emitter, NULL, &buffers, &count);
    mix(digest, particles, count * sizeof *particles);
    free(particles);
}

static void look_at_bones_and_meshes(const stage *s, sight *seen) {
    EACH(i, s->chains) {
        float rotations[REFERENCE_JOINTS][4] = {0};
        sup_chain_stats stats = {.size = sizeof stats};
        assert_ok(sup_chain_read, s->world, s->chains[i], (sup_buffer){*rotations, 0});
        assert_ok(sup_chain_get_stats, s->world, s->chains[i], &stats);
        MIX(seen->chains, rotations);
        MIX(seen->chains, stats);
    }
    float vertices[MOST_READ][3] = {0};
    sup_buffer buffer = {*vertices, 0}, none = {0};
    EACH(i, s->jiggles) {
        assert_ok(sup_jiggle_read, s->world, s->jiggles[i], buffer, none);
        MIX(seen->meshes, vertices);
    }
    EACH(i, s->deformers) {
        assert_ok(sup_deformer_read, s->world, s->deformers[i], buffer, none, none);
        MIX(seen->meshes, vertices);
    }
}

sight stage_look(const stage *s) {
    sight seen = {.world = sup_world_hash(s->world)};
    double time = sup_world_time(s->world);
    MIX(seen.world, time);
    EACH(i, s->nodes) {
        sup_matrix matrix;
        assert_ok(sup_node_get_matrix, s->world, s->nodes[i], &matrix);
        MIX_FIELDS(seen.nodes, matrix.x, matrix.z);
        MIX(seen.nodes, matrix.origin);
    }
    EACH(i, s->bodies)
    look_at_body(s, i, &seen);
    EACH(i, s->colliders) {
        sup_collider_impulse impulse;
        assert_ok(sup_collider_get_impulse, s->world, s->colliders[i], &impulse);
        MIX(seen.colliders, impulse);
    }
    sup_ray_def ray = sup_ray_def_default();
    sup_ray_hit hit = {.size = sizeof hit};
    ray.origin = (sup_dvec3){0.3, 3, 0.1};
    ray.hit_colliders = true;
    assert_ok(sup_world_cast_ray, s->world, &ray, &hit);
    MIX(seen.colliders, hit.distance);
    EACH(i, s->connectors) {
        sup_connector_stats stats = {.size = sizeof stats};
        assert_ok(sup_connector_get_stats, s->world, s->connectors[i], &stats);
        MIX(seen.connectors, stats);
    }
    look_at_bones_and_meshes(s, &seen);
    EACH(i, s->emitters)
    look_at_particles(s, s->emitters[i], &seen.particles);
    return seen;
}
