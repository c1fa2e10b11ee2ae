// The objects of a random scene.
#include "wild_scene.h"

#include "rig.h"

#define BIND(def, params)                                                                          \
    ((def).bindings = (params).bindings, (def).binding_count = (params).binding_count)

static const sup_map slope = {SUP_MAP_GRADIENT, .from = {0, 0, 0}, .to = {0.5F, 0, 0.5F}};
static const uint32_t first_two[] = {0, 1};
static const sup_map maps[] = {{SUP_MAP_VERTICES, .count = 1, .vertices = first_two},
                               {SUP_MAP_VERTICES, .count = 2, .vertices = first_two},
                               {SUP_MAP_BOX, .from = {-1e4F, -1e4F, -1e4F}, .to = {0, 1e4F, 1e4F}},
                               {SUP_MAP_GRADIENT, .from = {0.3F, 0, 0}, .to = {0, 0, 0}}};

static const sup_map *any_map(whims *w, const char *owner, const char *name, double chance) {
    static const char *const names[] = {"one vertex", "two vertices", "a side", "a slope"};
    return whim(w, owner, name, chance) ? &maps[whim_among(w, names, COUNT_OF(maps))] : NULL;
}

// Many mixtures are refused, such as pressure in an open mesh. Each must say why.
static bool is_made(whims *w, sup_status status, const sup_error *error) {
    if (status == SUP_OK)
        return true;
    assert_true(error->status == status && error->message[0]);
    whim_note(w, "\n  (refused: %s)", error->message);
    return false;
}

static sup_node any_node(const wild_scene *s, whims *w, const char *owner, sup_node usual) {
    static const char *const names[WILD_NODES] = {"node 0", "node 1", "node 2"};
    return whim(w, owner, "is on", 0.4) ? s->nodes[whim_among(w, names, WILD_NODES)] : usual;
}

static sup_transform any_transform(wild_scene *s, whims *w, const char *owner, double height) {
    sup_transform transform = wild_transform(w, owner, height);
    s->extent = fmax(s->extent, 2 + s->extent * v3_largest(transform.scale));
    return transform;
}

static sup_node any_anchor(const wild_scene *s, whims *w, const char *owner) {
    return whim(w, owner, "is anchored to node 2", 0.1) ? s->nodes[2] : (sup_node){0};
}

static sup_skin any_skin(wild_scene *s, whims *w, const char *owner, const test_mesh *mesh,
                         sup_node node) {
    sup_skin skin = {0};
    if (!whim(w, owner, "is skinned to nodes 0 and 1", 0.08))
        return skin;
    uint16_t joints[WILD_POINTS][2];
    float weights[WILD_POINTS][2];
    for (uint32_t v = 0; v < mesh->view.vertex_count; v++) {
        joints[v][0] = 0;
        joints[v][1] = 1;
        weights[v][0] = clamp_f(mesh->positions[v].x, 0, 1);
        weights[v][1] = 1 - weights[v][0];
    }
    sup_skin_def def = sup_skin_def_default();
    def.mesh = &(sup_skinned_mesh){mesh->view.vertex_count, mesh->view.positions, .influences = 2,
                                   .joints = *joints, .weights = *weights};
    def.node = node;
    def.joint_count = 2;
    def.joints = s->nodes;
    def.inverse_binds = (sup_matrix[]){sup_matrix_identity(), sup_matrix_identity()};
    assert_ok(sup_skin_create, s->world, &def, &skin);
    s->has_skin = true;
    return skin;
}

static void add_collider(wild_scene *s, whims *w, const char *owner, wild_collider *made) {
    static const char *const names[] = {"plane",  "sphere", "capsule",    "box",
                                        "convex", "mesh",   "heightfield"};
    static const float heights[] = {0, 1, 0.2F, 0.5F, -1, 0, 1, 0.3F, 0};
    sup_collider_def def = sup_collider_def_default();
    made->shape = def.shape = whim_among(w, names, COUNT_OF(names));
    def.node = any_node(s, w, owner, def.node);
    made->is_on_node = def.node.id != 0;
    test_mesh mesh = {0};
    if (def.shape == SUP_COLLIDER_CONVEX || def.shape == SUP_COLLIDER_MESH) {
        mesh = wild_mesh(s, w, owner);
        def.mesh = &mesh.view;
    }
    if (def.shape == SUP_COLLIDER_MESH)
        def.skin = any_skin(s, w, owner, &mesh, def.node);
    if (def.shape == SUP_COLLIDER_HEIGHTFIELD) {
        def.heightfield.heights = heights;
        def.heightfield.columns = def.heightfield.rows = 3;
    }
    bool engulfs = whim(w, owner, "engulfs the bodies", 0.3);
    def.transform = wild_transform(w, owner, engulfs ? 1 : 0);
    if (engulfs && v3_largest(def.transform.scale) < 1e8F)
        def.transform.scale = v3_scale(def.transform.scale, 4);
    draw_params(w, owner, SUP_DEF_COLLIDER, "", &def, &made->params);
    BIND(def, made->params);
    made->extent = def.mesh ? s->extent : 0;
    const sup_param *row;
    for (uint32_t i = 0; (row = sup_param_at(SUP_DEF_COLLIDER, i)); i++)
        if (strcmp(row->unit, "m") == 0 && strstr(row->name, names[def.shape]))
            made->extent += made->params.most[i];
    made->extent = 2 + made->extent * v3_largest(def.transform.scale);
    sup_error error;
    is_made(w, sup_collider_create(s->world, &def, &made->handle, &error), &error);
    mesh_free(&mesh);
}

static bool cook_body(wild_scene *s, whims *w, const char *owner, const test_mesh *mesh,
                      wild_body *made) {
    static const char *const names[] = {"clones", "rigid"};
    sup_soft_asset_def def = sup_soft_asset_def_default();
    if (whim(w, owner, "is", 0.35))
        def.mode = SUP_MODE_CLONES + whim_among(w, names, COUNT_OF(names));
    test_mesh places = grid_mesh(3, 2, 1, 0.4F), piece = cube_mesh(0.3F);
    def.mesh = def.mode == SUP_MODE_CLONES ? &places.view : &mesh->view;
    if (def.mode == SUP_MODE_CLONES)
        def.clones.mesh = whim(w, owner, "clones its mesh", 0.3) ? &mesh->view : &piece.view;
    s->extent += def.mode == SUP_MODE_CLONES ? 1.5 : 0;
    made->mode = def.mode;
    made->vertex_count = def.mesh->vertex_count;
    sup_error error;
    bool is_cooked = is_made(w, sup_soft_asset_cook(&def, &made->asset, &error), &error);
    mesh_free(&places);
    mesh_free(&piece);
    return is_cooked;
}

static void drop_binding(drawn *params, const char *name) {
    for (uint32_t i = 0; i < params->binding_count; i++)
        if (strcmp(params->bindings[i].param, name) == 0)
            params->bindings[i] = params->bindings[--params->binding_count];
}

static void start_body(wild_scene *s, whims *w, const char *owner, const test_mesh *mesh,
                       wild_body *made) {
    sup_soft_body_def def = sup_soft_body_def_default();
    if (whim(w, owner, "is of", 0.8)) {
        sup_material material = whim_below(w, SUP_MATERIAL_METAL + 1);
        whim_note(w, " %s", sup_material_name(material));
        assert_ok(sup_soft_body_def_material, &def, material);
    }
    def.asset = made->asset;
    def.node = any_node(s, w, owner, s->nodes[0]);
    def.transform = any_transform(s, w, owner, 0.6 + 0.3 * (double)(made - s->bodies));
    def.pin = any_map(w, owner, "pins", 0.5);
    def.mass_map = any_map(w, owner, "has its mass on", 0.05);
    def.inertia.anchor = any_anchor(s, w, owner);
    sup_rest_shape rest = {
        mesh->view.vertex_count, {&mesh->positions->x, 0}, .weight.constant = {1}};
    if (made->mode == SUP_MODE_SOFT)
        def.skin.source = any_skin(s, w, owner, mesh, def.node);
    if (made->mode == SUP_MODE_SOFT && whim(w, owner, "rests flattened", 0.04)) {
        for (uint32_t v = 0; v < rest.vertex_count; v++)
            mesh->positions[v].x = 0;
        def.rest_shapes = &rest;
        def.rest_shape_count = 1;
    }
    made->is_strained = def.rest_shapes || def.skin.source.id;
    draw_params(w, owner, SUP_DEF_SOFT_BODY, "", &def, &made->params);
    sup_soft_asset_info info = {.size = sizeof info};
    assert_ok(sup_soft_asset_get_info, made->asset, &info);
    if (info.closed_parts == 0 || made->mode != SUP_MODE_SOFT) {
        def.pressure = 0;
        drop_binding(&made->params, "pressure");
    }
    BIND(def, made->params);
    sup_error error;
    is_made(w, sup_soft_body_create(s->world, &def, &made->handle, &error), &error);
}

static void add_body(wild_scene *s, whims *w, const char *owner, wild_body *made) {
    test_mesh mesh = wild_mesh(s, w, owner);
    if (cook_body(s, w, owner, &mesh, made))
        start_body(s, w, owner, &mesh, made);
    mesh_free(&mesh);
}

static void add_connector(wild_scene *s, whims *w, const char *owner, uint32_t index) {
    sup_connector_def def = sup_connector_def_default();
    def.body = s->bodies[index].handle;
    def.vertices = any_map(w, owner, "ties", 0.8);
    if (whim(w, owner, "ends on the next body", 0.7))
        def.to.body = s->bodies[index + 1].handle;
    if (!def.to.body.id)
        def.to.node = any_node(s, w, owner, def.to.node);
    draw_params(w, owner, SUP_DEF_CONNECTOR, "", &def, &s->connector_params[index]);
    BIND(def, s->connector_params[index]);
    sup_error error;
    is_made(w, sup_connector_create(s->world, &def, &s->connectors[index], &error), &error);
}

static sup_vrm_joint any_spring(whims *w, uint32_t joint, sup_vec3 tail) {
    static const uint32_t colliders[] = {0, 1};
    sup_vrm_joint spring = {joint, tail, .gravity_dir = {0, -1, 0}, .colliders = colliders};
    spring.stiffness = whim_below(w, 4) ? (float)whim_magnitude(w, 1e-3, 1e6) : 0;
    spring.gravity_power = whim_below(w, 2) ? (float)whim_magnitude(w, 1e-3, 1e6) : 0;
    spring.drag_force = clamp_f((float)whim_between(w, -0.5, 1.5), 0, 1);
    spring.hit_radius = (float)whim_magnitude(w, 1e-4, 100);
    spring.center = whim_below(w, 3) ? SUP_NO_JOINT : 0;
    spring.collider_count = whim_below(w, 3);
    spring.limit = whim_below(w, SUP_VRM_SPHERICAL + 1);
    spring.limit_angle = clamp_f((float)whim_between(w, -60, 240), 0, 180);
    spring.limit_yaw = clamp_f((float)whim_between(w, -30, 120), 0, 90);
    return spring;
}

static sup_vrm_collider any_spring_collider(whims *w, float bone) {
    sup_vrm_collider collider = {whim_below(w, SUP_VRM_PLANE + 1), .normal = {0, 1, 0}};
    collider.offset = whim_below(w, 2) ? whim_vector(w, bone) : v3(0, -bone, 0);
    collider.tail = whim_below(w, 2) ? whim_vector(w, bone) : collider.offset;
    collider.radius = whim_below(w, 4) ? (float)whim_magnitude(w, 1e-3, 100) : 0;
    collider.inside = collider.shape != SUP_VRM_PLANE && whim_below(w, 3) == 0;
    return collider;
}

// Three strands of three joints hang from joint 0.
static bool cook_chain(whims *w, const char *owner, bool is_vrm, wild_chain *made) {
    static const uint32_t parents[WILD_JOINTS] = {SUP_NO_JOINT, 0, 1, 2, 0, 4, 5, 0, 7, 8};
    static const uint32_t roots[] = {1, 4, 7};
    float bone = 0.2F;
    if (whim(w, owner, "has bones of", 0.3))
        whim_note(w, " %g m", bone = (float)whim_magnitude(w, 1e-6, 1e3));
    sup_transform rest[WILD_JOINTS] = {sup_transform_identity()};
    for (uint32_t j = 1; j < WILD_JOINTS; j++)
        rest[j] = parents[j] ? sup_transform_at(bone / 4, -bone, 0)
                             : sup_transform_at(bone * (j == 4), 0, bone * (j == 7));
    if (whim(w, owner, "has a bone of no length", 0.1))
        rest[2 + whim_below(w, 2)] = sup_transform_identity();
    sup_chain_asset_def def = sup_chain_asset_def_default();
    def.joint_count = WILD_JOINTS;
    def.parents = parents;
    def.rest = rest;
    sup_vrm_joint springs[6];
    sup_vrm_collider colliders[2];
    if (is_vrm) {
        whim(w, owner, "has springs and colliders", 1);
        for (uint32_t i = 0; i < COUNT_OF(springs); i++) {
            uint32_t joint = roots[i / 2] + i % 2;
            springs[i] = any_spring(w, joint, dv3_round(rest[joint + 1].position));
        }
        for (size_t i = 0; i < COUNT_OF(colliders); i++)
            colliders[i] = any_spring_collider(w, bone);
        def.vrm_joints = springs;
        def.vrm_joint_count = COUNT_OF(springs);
        def.vrm_colliders = colliders;
        def.vrm_collider_count = COUNT_OF(colliders);
    } else {
        def.roots = roots;
        def.root_count = COUNT_OF(roots);
        draw_params(w, owner, SUP_DEF_CHAIN_ASSET, "", &def, &(drawn){0});
    }
    made->length = 3.1 * bone;
    sup_error error;
    return is_made(w, sup_chain_asset_cook(&def, &made->asset, &error), &error);
}

static void add_chain(wild_scene *s, whims *w, const char *owner, bool is_vrm) {
    wild_chain *made = &s->chains[is_vrm];
    if (!cook_chain(w, owner, is_vrm, made))
        return;
    sup_chain_def def = sup_chain_def_default();
    drawn params;
    def.asset = made->asset;
    def.node = any_node(s, w, owner, s->nodes[0]);
    def.transform = wild_transform(w, owner, 0.5);
    made->length = 1.5 + made->length * v3_largest(def.transform.scale);
    def.inertia.anchor = any_anchor(s, w, owner);
    draw_params(w, owner, SUP_DEF_CHAIN, is_vrm ? "inertia" : "", &def, &params);
    BIND(def, params);
    sup_error error;
    is_made(w, sup_chain_create(s->world, &def, &made->handle, &error), &error);
}

static void add_jiggle(wild_scene *s, whims *w, const char *owner) {
    test_mesh mesh = wild_mesh(s, w, owner);
    sup_jiggle_def def = sup_jiggle_def_default();
    def.mesh = &mesh.view;
    def.node = any_node(s, w, owner, s->nodes[0]);
    def.transform = any_transform(s, w, owner, 0.5);
    def.skin = any_skin(s, w, owner, &mesh, def.node);
    def.inertia.anchor = any_anchor(s, w, owner);
    draw_params(w, owner, SUP_DEF_JIGGLE, "", &def, &s->jiggle_params);
    BIND(def, s->jiggle_params);
    s->jiggle_vertices = mesh.view.vertex_count;
    s->jiggle_has_faces = mesh.corner_count > 2 * mesh.view.face_count;
    sup_error error;
    is_made(w, sup_jiggle_create(s->world, &def, &s->jiggle, &error), &error);
    mesh_free(&mesh);
}

static void add_deformer(wild_scene *s, whims *w, const char *owner) {
    test_mesh mesh = wild_mesh(s, w, owner);
    sup_deformer_def def = sup_deformer_def_default();
    sup_matrix unbent = sup_matrix_identity();
    def.mesh = &mesh.view;
    def.node = s->nodes[0];
    def.target = s->nodes[2];
    def.weights = &slope;
    def.inverse_bind = &unbent;
    if (whim(w, owner, "has node 1 as a second target", 0.4)) {
        def.second_target = s->nodes[1];
        def.second_weights = &maps[2];
        def.second_inverse_bind = &unbent;
    }
    if (whim(w, owner, "blends dual quaternions", 0.5))
        def.method = SUP_DEFORM_DUAL_QUATERNION;
    s->deformer_vertices = mesh.view.vertex_count;
    sup_error error;
    is_made(w, sup_deformer_create(s->world, &def, &s->deformer, &error), &error);
    mesh_free(&mesh);
}

static sup_emitter_def any_emitter_def(const wild_scene *s, whims *w, const char *owner,
                                       drawn *params) {
    sup_emitter_def def = sup_emitter_def_default();
    def.rate = (float)(1 / s->step);
    def.life = (sup_range){(float)(5 * s->step), (float)(40 * s->step)};
    def.speed = (sup_range){1, 2};
    def.collide.enabled = true;
    draw_params(w, owner, SUP_DEF_EMITTER, "", &def, params);
    BIND(def, *params);
    // These two cost time and memory without end.
    def.max_particles = def.max_particles ? def.max_particles : 64;
    def.prewarm = min_f(def.prewarm, (float)(WILD_STEPS * s->step));
    def.period = def.prewarm > 0 ? min_f(def.period, def.prewarm) : def.period;
    return def;
}

static sup_particle_event any_event(const wild_scene *s, whims *w) {
    static const char *const tests[] = {"death",     "age",    "speed above", "speed below",
                                        "collision", "inside", "outside"};
    static const char *const deeds[] = {"spawns", "trails", "changes state", "kills"};
    sup_particle_event event = {.when = whim_among(w, tests, COUNT_OF(tests))};
    if (event.when >= SUP_WHEN_AGE && event.when <= SUP_WHEN_SPEED_BELOW)
        whim_note(w, " %g", event.value = (float)whim_magnitude(w, 1e-3, 10));
    if (event.when >= SUP_WHEN_INSIDE)
        event.zone = (sup_zone){SUP_ZONE_SPHERE, .radius = 1};
    uint32_t deed = whim_among(w, deeds, COUNT_OF(deeds));
    event.kill = deed == 3;
    event.go = event.goes = deed == 2;
    if (deed < 2) {
        event.spawn.emitter = s->emitters[1];
        event.spawn.count = deed == 0 ? (uint32_t)whim_magnitude(w, 1, 1e6) : 0;
        event.spawn.rate = deed == 1 ? (float)whim_magnitude(w, 1, 1e6) : 0;
        event.spawn.inherit_velocity = (float)whim_between(w, 0, 1);
    }
    return event;
}

static void add_emitter(wild_scene *s, whims *w, const char *owner, uint32_t index) {
    static const char *const of_state[] = {"life", "speed", "drag", "gravity_scale", "size", NULL};
    static const char *const event_names[] = {"event 0", "event 1", "event 2"};
    sup_emitter_def def = any_emitter_def(s, w, owner, &s->emitter_params[index]), other;
    def.node = any_node(s, w, owner, s->nodes[0]);
    def.transform = wild_transform(w, owner, 1);
    def.transform.scale = v3_all(1);
    test_mesh mesh = {0};
    if (def.shape.kind == SUP_SHAPE_MESH) {
        mesh = wild_mesh(s, w, owner);
        def.shape.mesh = &mesh.view;
    }
    sup_burst burst = {.count = 1000000};
    def.bursts = &burst;
    def.burst_count = whim(w, owner, "starts with a burst", 0.3);
    sup_particle_state state = {of_state, &other};
    sup_particle_event events[COUNT_OF(event_names)];
    if (index == 0) {
        other = any_emitter_def(s, w, "state", &s->emitter_params[2]);
        other.binding_count = 0;
        def.states = &state;
        def.state_count = 1;
        def.events = events;
        for (size_t i = 0; i < COUNT_OF(events); i++)
            if (whim(w, owner, event_names[i], 0.4))
                events[def.event_count++] = any_event(s, w);
    }
    sup_error error;
    is_made(w, sup_emitter_create(s->world, &def, &s->emitters[index], &error), &error);
    mesh_free(&mesh);
}

static void add_field(wild_scene *s, whims *w, const char *owner) {
    sup_force_field_def def = sup_force_field_def_default();
    draw_params(w, owner, SUP_DEF_FORCE_FIELD, "", &def, &s->field);
    BIND(def, s->field);
    sup_error error;
    s->has_field =
        is_made(w, sup_force_field_create(s->world, &def, &(sup_force_field){0}, &error), &error);
}

void wild_scene_make(wild_scene *s, whims *w) {
    static const char *const colliders[] = {"collider 0", "collider 1", "collider 2"};
    static const char *const bodies[] = {"body 0", "body 1", "body 2"};
    static const char *const connectors[] = {"connector 0", "connector 1"};
    *s = (wild_scene){.extent = 1};
    whims_begin(w);
    wild_stage_make(s, w);
    for (uint32_t i = 0; i < WILD_COLLIDERS; i++)
        if (whim(w, "a", colliders[i], 0.6 / (i + 1)))
            add_collider(s, w, colliders[i], &s->colliders[i]);
    for (uint32_t i = 0; i < WILD_BODIES; i++)
        if (whim(w, "a", bodies[i], 0.9 - 0.4 * i))
            add_body(s, w, bodies[i], &s->bodies[i]);
    for (uint32_t i = 0; i < WILD_CONNECTORS; i++)
        if (s->bodies[i].handle.id && whim(w, "a", connectors[i], 0.3))
            add_connector(s, w, connectors[i], i);
    if (whim(w, "a", "chain", 0.5))
        add_chain(s, w, "chain", false);
    if (whim(w, "a", "vrm", 0.3))
        add_chain(s, w, "vrm", true);
    if (whim(w, "a", "jiggle", 0.5))
        add_jiggle(s, w, "jiggle");
    if (whim(w, "a", "deformer", 0.3))
        add_deformer(s, w, "deformer");
    if (whim(w, "an", "emitter 1", 0.5))
        add_emitter(s, w, "emitter 1", 1);
    if (s->emitters[1].id && whim(w, "an", "emitter 0", 0.7))
        add_emitter(s, w, "emitter 0", 0);
    if (whim(w, "a", "field", 0.1))
        add_field(s, w, "field");
}

void wild_scene_free(wild_scene *s) {
    sup_world_destroy(s->world);
    for (int i = 0; i < WILD_BODIES; i++)
        sup_soft_asset_destroy(s->bodies[i].asset);
    for (int i = 0; i < 2; i++)
        sup_chain_asset_destroy(s->chains[i].asset);
}
