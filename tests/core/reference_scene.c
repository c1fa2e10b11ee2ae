#include "reference_scene.h"

#include "meshes.h"
#include "reference_chains.h"
#include "reference_deformers.h"
#include <string.h>

enum { MOST_VERTICES = 320 };

typedef reference_scene scene;

// 0 leaves the number to the solver.
static uint32_t most_substeps(const scene *s) {
    return s->large ? 0 : 6;
}

static void add_root(scene *s) {
    static const float times[] = {0, 0.3F, 0.7F};
    static const float angles[] = {0, 0, 0, 10, 80, 0, -20, 200, 30};
    sup_node_def node = sup_node_def_default();
    sup_node cart = {0};
    s->failures += sup_node_create(s->world, &node, &cart, NULL) != SUP_OK;
    node.parent = cart;
    node.transform = sup_transform_at(0, 1, 0);
    s->failures += sup_node_create(s->world, &node, &s->root, NULL) != SUP_OK;
    sup_channel turn = {
        s->root, SUP_PROPERTY_EULER, {3, times, angles, SUP_INTERPOLATION_SMOOTH, true}};
    sup_clip_def clip = sup_clip_def_default();
    clip.channels = &turn;
    clip.channel_count = 1;
    clip.fade = 0.1F;
    s->failures += sup_clip_create(s->world, &clip, &(sup_clip){0}, NULL) != SUP_OK;
    sup_path_def path = sup_path_def_default();
    path.points = (sup_dvec3[]){{0, 0, 0}, {0.01, 0.01, 0.05}, {-0.02, 0, 0.2}};
    path.point_count = 3;
    path.speed = 0.2F;
    path.align = true;
    s->failures += sup_node_set_path(s->world, cart, &path, NULL) != SUP_OK;
}

static void add_colliders(scene *s) {
    for (sup_collider_shape shape = SUP_COLLIDER_PLANE; shape <= SUP_COLLIDER_BOX; shape++) {
        sup_collider_def def = sup_collider_def_default();
        def.shape = shape;
        def.restitution = shape == SUP_COLLIDER_PLANE ? 0.3F : 0;
        def.sphere.center = (sup_vec3){-0.8F, 0, 0.1F};
        def.capsule.from = (sup_vec3){0, -0.4F, 0.3F};
        def.capsule.to = (sup_vec3){0.8F, -0.3F, 0.4F};
        def.capsule.end_radius = 0.1F;
        def.box.center = (sup_vec3){1.6F, 0.3F, 0};
        def.box.size.y = 0.01F;
        def.node = shape == SUP_COLLIDER_CAPSULE ? s->root : (sup_node){0};
        s->failures += sup_collider_create(s->world, &def, &(sup_collider){0}, NULL) != SUP_OK;
    }
}

static void add_fitted(scene *s) {
    test_mesh cube = cube_mesh(0.3F);
    sup_matrix inverse_bind = sup_matrix_identity();
    sup_capsule_fit_def fit = sup_capsule_fit_def_default();
    fit.mesh = &(sup_skinned_mesh){cube.view.vertex_count, cube.view.positions, .influences = 0};
    fit.triangles = cube.indices;
    fit.triangle_count = cube.view.face_count;
    fit.inverse_binds = &inverse_bind;
    fit.joint_count = fit.max_capsules = 1;
    s->failures += sup_fit_capsules(&fit, &s->fitted, 1, &(uint32_t){0}, NULL) != SUP_OK;
    mesh_free(&cube);
}

// Terrain, a hull that turns with the root, and a vortex.
static void add_scenery(scene *s) {
    static const float heights[] = {0, 0.2F, 0.1F, 0.3F, 1, 0, 0.1F, 0.4F, 0};
    test_mesh cube = cube_mesh(0.3F);
    for (int i = 0; i < 2; i++) {
        sup_collider_def def = sup_collider_def_default();
        def.shape = i ? SUP_COLLIDER_CONVEX : SUP_COLLIDER_HEIGHTFIELD;
        def.node = i ? s->root : (sup_node){0};
        def.transform = sup_transform_at(i ? 0.5 : -1, i ? -0.5 : 0, 0.4);
        def.mesh = i ? &cube.view : NULL;
        def.heightfield.heights = i ? NULL : heights;
        def.heightfield.columns = def.heightfield.rows = i ? 0 : 3;
        def.heightfield.size = (sup_vec3){2, 0.4F, 2};
        s->failures += sup_collider_create(s->world, &def, &(sup_collider){0}, NULL) != SUP_OK;
    }
    mesh_free(&cube);
    sup_force_field_def field = sup_force_field_def_default();
    field.kind = SUP_FORCE_FIELD_VORTEX;
    field.radius = 3;
    s->failures += sup_force_field_create(s->world, &field, &(sup_force_field){0}, NULL) != SUP_OK;
}

static void add_body(scene *s, int index, sup_soft_body_def *def, test_mesh mesh) {
    def->mesh = &mesh.view;
    if (!def->max_substeps)
        def->max_substeps = most_substeps(s);
    s->failures += sup_soft_body_create(s->world, def, &s->bodies[index], NULL) != SUP_OK;
    mesh_free(&mesh);
}

static void add_bodies(scene *s) {
    sup_soft_body_def cape = sup_soft_body_def_default();
    cape.node = s->root;
    cape.self_collision = true;
    cape.inertia.local = 0.8F;
    cape.shear.max_strain = 0.1F;
    cape.pin = &(sup_map){.kind = SUP_MAP_GRADIENT, .from = {0, 0, 0.3F}, .to = {0, 0, 0}};
    sup_map depth = {.kind = SUP_MAP_DEPTH, .count = 2, .curve = (float[]){0, 1, 1, 0}};
    cape.bindings =
        &(sup_binding){.param = "bend.stiffness", .to.constant = {1e-3F}, .map = &depth};
    cape.binding_count = 1;
    add_body(s, 0, &cape, s->large ? grid_mesh(19, 13, 1, 1) : grid_mesh(9, 7, 1, 1));

    sup_soft_body_def ball = sup_soft_body_def_default();
    sup_soft_body_def_material(&ball, SUP_MATERIAL_RUBBER, NULL);
    ball.transform = sup_transform_at(-0.9, 1, 0);
    ball.max_substeps = 6;
    ball.shape.keep_volume = 0.5F;
    ball.stretch.elastic_limit = ball.shear.elastic_limit = ball.shape.elastic_limit = 0.02F;
    ball.bend.elastic_limit = 5;
    add_body(s, 1, &ball, uv_sphere_mesh(11, 8, 0.3F));

    // Two closed parts, whose vertices do not start on a group of lanes.
    test_mesh pair = icosphere_mesh(1, 0.3F);
    uint32_t v = mesh_add_vertex(&pair, 0.5F, 0, 0);
    mesh_add_vertex(&pair, 0.7F, 0, 0);
    mesh_add_vertex(&pair, 0.5F, 0.2F, 0);
    mesh_add_vertex(&pair, 0.5F, 0, 0.2F);
    ADD_FACE(&pair, v, v + 2, v + 1);
    ADD_FACE(&pair, v, v + 1, v + 3);
    ADD_FACE(&pair, v, v + 3, v + 2);
    ADD_FACE(&pair, v + 1, v + 2, v + 3);
    sup_soft_body_def balloon = sup_soft_body_def_default();
    sup_soft_body_def_material(&balloon, SUP_MATERIAL_BALLOON, NULL);
    balloon.transform = sup_transform_at(1.2, 0.9, 0.2);
    balloon.pressure = 150;
    add_body(s, 2, &balloon, pair);

    sup_soft_body_def rope = sup_soft_body_def_default();
    sup_soft_body_def_material(&rope, SUP_MATERIAL_ROPE, NULL);
    rope.transform = sup_transform_at(-1.6, 0.7, 0);
    add_body(s, 3, &rope, line_mesh(37, (sup_vec3){3.5F, 0.2F, 0.3F}));
}

static void add_torn_sheet(scene *s) {
    test_mesh mesh = triangle_sheet_mesh(7, 6, 1, 1, 0.2F),
              slack = triangle_sheet_mesh(7, 6, 0.7F, 1, 0);
    sup_soft_body_def sheet = sup_soft_body_def_default();
    sheet.transform = sup_transform_at(-1.2, 0.8, -0.4);
    sheet.pin =
        &(sup_map){.kind = SUP_MAP_SPHERE, .from = {0.5F, 0, 0.5F}, .radius = 0.5F, .invert = true};
    sheet.tear = 1.2F;
    sheet.self_collision = true;

    sheet.rest_shapes = &(sup_rest_shape){42, slack.view.positions, .weight.constant = {0.8F}};
    sheet.rest_shape_count = 1;
    add_body(s, 4, &sheet, mesh);
    mesh_free(&slack);
}

// Clones, and a crate that is tied to the rope.
static void add_pieces(scene *s) {
    test_mesh cube = cube_mesh(0.15F), places = grid_mesh(3, 2, 0.5F, 0.25F);
    for (int i = 0; i < 2; i++) {
        sup_soft_asset_def asset = sup_soft_asset_def_default();
        asset.mode = i ? SUP_MODE_RIGID : SUP_MODE_CLONES;
        asset.mesh = i ? &cube.view : &places.view;
        asset.clones.mesh = i ? NULL : &cube.view;
        s->failures += sup_soft_asset_cook(&asset, &s->assets[i], NULL) != SUP_OK;
        sup_soft_body_def def = sup_soft_body_def_default();
        def.asset = s->assets[i];
        def.self_collision = true;
        def.max_substeps = most_substeps(s);
        def.transform = sup_transform_at(i ? 1.9 : -1, 0.9, 0.3);
        def.clones.rotation_stiffness = i ? 0 : 0.01F;
        s->failures += sup_soft_body_create(s->world, &def, &s->bodies[5 + i], NULL) != SUP_OK;
    }
    mesh_free(&cube);
    mesh_free(&places);
    sup_connector_def hook = sup_connector_def_default();
    hook.body = s->bodies[3];
    hook.vertices = &(sup_map){.kind = SUP_MAP_VERTICES, .count = 1, .vertices = (uint32_t[]){36}};
    hook.to.body = s->bodies[6];
    s->failures += sup_connector_create(s->world, &hook, &(sup_connector){0}, NULL) != SUP_OK;
}

// Skinned between the root and the world, so that it bends, and feeling part of the root's motion.
static void add_skinned_sheet(scene *s) {
    enum { COLUMNS = 5, VERTICES = COLUMNS * 4 };
    test_mesh mesh = grid_mesh(COLUMNS, 4, 0.4F, 0.3F);
    uint16_t joints[VERTICES][2];
    float weights[VERTICES][2];
    for (uint32_t v = 0; v < VERTICES; v++)
        for (uint16_t j = 0; j < 2; j++) {
            joints[v][j] = j;
            weights[v][j] = j ? 0.05F * (float)(v % COLUMNS) : 1;
        }
    sup_node bones[2] = {s->root};
    sup_node_def still = sup_node_def_default();
    still.transform = sup_transform_at(0, 1, 0);
    s->failures += sup_node_create(s->world, &still, &bones[1], NULL) != SUP_OK;
    sup_skin_def skin = sup_skin_def_default();
    skin.mesh = &(sup_skinned_mesh){VERTICES, mesh.view.positions, .influences = 2,
                                    .joints = *joints, .weights = *weights};
    skin.node = s->root;
    skin.joints = bones;
    skin.inverse_binds = (sup_matrix[]){sup_matrix_identity(), sup_matrix_identity()};
    skin.joint_count = 2;
    sup_soft_body_def def = sup_soft_body_def_default();
    s->failures += sup_skin_create(s->world, &skin, &def.skin.source, NULL) != SUP_OK;
    def.node = def.inertia.root = s->root;
    def.transform = sup_transform_at(0, -0.2, 0.1);
    def.pin = &(sup_map){.kind = SUP_MAP_GRADIENT, .from = {0, 0, 0.15F}};
    def.body_collision = false;
    def.skin.max_distance = 0.06F;
    def.skin.backstop = 0.03F;
    def.inertia.world = def.inertia.local = def.inertia.local_depth = 0.6F;
    def.inertia.smoothing = 0.05F;
    def.inertia.rotation_limit = 120;
    def.inertia.centrifugal = 1;
    def.inertia.particle_speed_limit = 0.8F;
    def.inertia.teleport = SUP_TELEPORT_KEEP;
    add_body(s, 7, &def, mesh);
}

static void add_jiggle(scene *s) {
    test_mesh mesh = uv_sphere_mesh(7, 5, 0.3F);
    sup_jiggle_def def = sup_jiggle_def_default();
    def.mesh = &mesh.view;
    def.node = def.inertia.root = s->root;
    def.pivot.y = -0.2F;
    def.keep_length = def.inertia.world = def.inertia.local_depth = def.inertia.centrifugal = 0.7F;
    def.gravity_scale = def.inertia.particle_speed_limit = 1;
    def.max_offset = 0.04F;
    def.bindings = &(sup_binding){
        "frequency", .from.constant = {9}, .to.constant = {2},
        .map = &(sup_map){SUP_MAP_DEPTH, .count = 2, .curve = (float[]){0, 0, 1, 1}}};
    def.binding_count = 1;
    s->failures += sup_jiggle_create(s->world, &def, &s->jiggle, NULL) != SUP_OK;
    mesh_free(&mesh);
}

static uint64_t mix(uint64_t hash, uint64_t word) {
    return (hash ^ word) * 1099511628211U;
}

static uint64_t mix_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t offset = 0; offset < size; offset += sizeof hash) {
        uint64_t word;
        memcpy(&word, (const char *)bytes + offset, sizeof word);
        hash = mix(hash, word);
    }
    return hash;
}

static uint64_t mix_output(scene *s, sup_soft_body body, uint64_t hash) {
    float vertices[MOST_VERTICES][6] = {0};
    s->failures +=
        sup_soft_body_read(s->world, body, (sup_buffer){*vertices, sizeof *vertices},
                           (sup_buffer){*vertices + 3, sizeof *vertices}, NULL) != SUP_OK;
    return mix_bytes(hash, vertices, sizeof vertices);
}

static uint64_t mix_jiggle(scene *s, uint64_t hash) {
    float vertices[MOST_VERTICES][6] = {0};
    s->failures += sup_jiggle_read(s->world, s->jiggle, (sup_buffer){*vertices, sizeof *vertices},
                                   (sup_buffer){*vertices + 3, sizeof *vertices}, NULL) != SUP_OK;
    return mix_bytes(hash, vertices, sizeof vertices);
}

static uint64_t mix_rotations(scene *s, sup_chain chain, uint64_t hash) {
    float rotations[REFERENCE_JOINTS][4] = {0};
    s->failures += sup_chain_read(s->world, chain, (sup_buffer){*rotations, 0}, NULL) != SUP_OK;
    return mix_bytes(hash, rotations, sizeof rotations);
}

static uint64_t mix_bend(scene *s, sup_deformer deformer, uint64_t hash) {
    reference_bend bend;
    s->failures += reference_deformer_read(s->world, deformer, &bend);
    return mix_bytes(hash, &bend, sizeof bend);
}

static uint64_t mix_swarm(scene *s, sup_emitter emitter, uint64_t hash) {
    reference_swarm swarm;
    s->failures += reference_emitter_read(s->world, emitter, &swarm);
    return mix_bytes(hash, &swarm, sizeof swarm);
}

reference_scene reference_scene_make(sup_isa isa, const sup_scheduler *scheduler, bool large) {
    sup_world_def def = sup_world_def_default();
    scene s = {.large = large};
    def.isa = isa;
    def.wind.velocity.z = 3;
    def.wind.turbulence = 2;
    if (scheduler)
        def.scheduler = *scheduler;
    if (sup_world_create(&def, &s.world, NULL) != SUP_OK)
        return (scene){.failures = 1};
    add_root(&s);
    add_colliders(&s);
    add_scenery(&s);
    add_bodies(&s);
    add_torn_sheet(&s);
    add_pieces(&s);
    add_skinned_sheet(&s);
    add_fitted(&s);
    add_jiggle(&s);
    s.failures += reference_chains_add(s.world, s.root, s.chain_assets, s.chains);
    s.failures += reference_deformers_add(s.world, s.root, s.deformers);
    s.failures += reference_emitters_add(s.world, s.root, s.emitters);
    return s;
}

void reference_scene_free(reference_scene *s) {
    sup_world_destroy(s->world);
    for (int i = 0; i < 2; i++) {
        sup_soft_asset_destroy(s->assets[i]);
        sup_chain_asset_destroy(s->chain_assets[i]);
    }
}

uint64_t reference_scene_hash(sup_isa isa, const sup_scheduler *scheduler, bool large) {
    scene s = reference_scene_make(isa, scheduler, large);
    uint64_t hash = 1;
    uint32_t words[sizeof s.fitted / sizeof(uint32_t)];
    memcpy(words, &s.fitted, sizeof words);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        hash = mix(hash, words[i]);
    for (int frame = 0; frame < (large ? 36 : 30); frame++) {
        sup_transform moved = sup_transform_at(0.01 * frame, 1, 0);
        moved.scale.x = frame < 20 ? 1 : -1.25F;
        s.failures += sup_node_set_transform(s.world, s.root, &moved, NULL) != SUP_OK;
        s.failures += sup_world_step(s.world, 1.0 / 45, NULL) != SUP_OK;
        hash = mix(hash, sup_world_hash(s.world));
        for (int b = 0; b < REFERENCE_BODIES; b++)
            hash = mix_output(&s, s.bodies[b], hash);
        for (int c = 0; c < 2; c++)
            hash = mix_rotations(&s, s.chains[c], hash);
        hash = mix_jiggle(&s, hash);
        for (int d = 0; d < 2; d++)
            hash = mix_bend(&s, s.deformers[d], hash);
        for (int e = 0; e < REFERENCE_EMITTERS; e++)
            hash = mix_swarm(&s, s.emitters[e], hash);
    }
    reference_scene_free(&s);
    return s.failures ? 0 : hash;
}
