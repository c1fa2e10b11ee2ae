// Two jiggles that are shaken and spun alike for 300 steps: one on the CPU, and one on the GPU.
#include "shaders/print.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 9, COUNT = SIDE * SIDE, STEPS = 300, CPU = 0, GPU = 1 };

typedef struct rig {
    const char *name;
    sup_world *world;
    sup_node root, joints[2];
    sup_jiggle jiggles[2];
} rig;

static bool has(const rig *r, const char *feature) {
    return strstr(r->name, feature) != NULL;
}

static sup_skin add_skin(const rig *r, const test_mesh *mesh) {
    uint16_t joints[COUNT][2];
    float weights[COUNT][2];
    for (uint32_t v = 0; v < COUNT; v++) {
        memcpy(joints[v], (uint16_t[]){0, 1}, sizeof joints[v]);
        memcpy(weights[v], (float[]){1 - mesh->positions[v].x, mesh->positions[v].x},
               sizeof weights[v]);
    }
    sup_skin_def def = sup_skin_def_default();
    def.mesh =
        &(sup_skinned_mesh){COUNT, mesh->view.positions, .influences = 2,
                            .joints = (const uint16_t *)joints, .weights = (const float *)weights};
    def.node = r->root;
    def.joint_count = 2;
    def.joints = r->joints;
    def.inverse_binds = (sup_matrix[]){sup_matrix_identity(), sup_matrix_identity()};
    sup_skin skin;
    MUST(sup_skin_create, r->world, &def, &skin);
    return skin;
}

static void add_jiggles(rig *r) {
    test_mesh mesh = grid_mesh(SIDE, SIDE, 0.8F, 0.6F);
    sup_jiggle_def def = sup_jiggle_def_default();
    def.mesh = &mesh.view;
    def.node = has(r, "skin") ? r->root : r->joints[1];
    def.skin = has(r, "skin") ? add_skin(r, &mesh) : def.skin;
    def.pivot = (sup_vec3){0.3F, -0.5F, 0.2F};
    def.frequency = 2;
    def.keep_length = has(r, "free") ? 0 : 1;
    if (has(r, "inertia")) {
        def.inertia.world = 0.6F;
        def.inertia.local = 0.7F;
        def.inertia.local_depth = 0.5F;
        def.inertia.smoothing = 0.05F;
        def.inertia.centrifugal = 1;
        def.inertia.particle_speed_limit = 2;
    }
    for (int i = CPU; i <= GPU; i++)
        MUST(sup_jiggle_create, r->world, &def, &r->jiggles[i]);
    mesh_free(&mesh);
}

// Each parameter has a gradient of its own.
static void bind_maps(const rig *r) {
    static const struct {
        const char *param;
        float from, to;
    } ranges[] = {{"frequency", 1, 12},     {"damping_ratio", 0.05F, 1.2F},
                  {"keep_length", 1, 0.2F}, {"max_offset", 0.03F, 0.2F},
                  {"gravity_scale", 0, 1},  {"mask", 1.5F, 0.5F}};
    for (size_t k = 0; k < sizeof ranges / sizeof *ranges; k++) {
        sup_map map = {SUP_MAP_GRADIENT, .to = {0.15F * (float)k, 0, 0.75F - 0.15F * (float)k}};
        sup_binding binding = {
            ranges[k].param, {.constant = {ranges[k].from}}, {.constant = {ranges[k].to}}, &map};
        for (int i = CPU; i <= GPU; i++)
            MUST(sup_jiggle_bind, r->world, r->jiggles[i], &binding);
    }
}

static void move_nodes(const rig *r, float time, uint32_t update) {
    bool is_away = has(r, "events") && update >= 40;
    float size = has(r, "events") ? 1 + 0.3F * sinf(2 * time) : 1;
    sup_transform root = posed(
        (sup_vec3){0.2F * sinf(7 * time), 0.1F * sinf(11 * time), is_away ? 5.0F : 0},
        (sup_vec3){0, 40 * time * time + (is_away ? 90.0F : 0), 0}, (sup_vec3){size, size, size});
    sup_transform joint = posed((sup_vec3){0, 0.05F * sinf(9 * time), 0},
                                (sup_vec3){0, 0, 20 * sinf(5 * time)}, (sup_vec3){1, 1, 1});
    must((is_away && update == 40 ? sup_node_teleport
                                  : sup_node_set_transform)(r->world, r->root, &root, &last_error));
    MUST(sup_node_set_transform, r->world, r->joints[1], &joint);
}

static void cause_events(const rig *r, uint32_t update) {
    MUST(sup_node_set_suspended, r->world, r->root, update >= 80 && update < 90);
    for (int i = CPU; i <= GPU; i++) {
        if (update == 120)
            MUST(sup_jiggle_reset, r->world, r->jiggles[i]);
        if (update == 150)
            MUST(sup_jiggle_set, r->world, r->jiggles[i], "frequency", 3);
    }
}

static void print_pass(const sup_jiggle_pass *pass, size_t uniform_size) {
    printf("{");
    print_floats("places", pass->places, (size_t)3 * COUNT);
    print_floats("uniforms", pass->uniforms, uniform_size / sizeof *pass->uniforms);
    printf("},");
}

static void print_update(const rig *r) {
    sup_jiggle_passes passes = {.size = sizeof passes};
    MUST(sup_jiggle_take_passes, r->world, r->jiggles[GPU], &passes);
    printf("{\"steps\":[");
    for (uint32_t i = 0; i < passes.step_count; i++)
        print_pass(&passes.steps[i], passes.uniform_size);
    printf("],\"show\":");
    print_pass(passes.show, passes.uniform_size);
    print_floats("weights", passes.weights, (size_t)8 * COUNT);
    float offsets[3 * COUNT];
    MUST(sup_jiggle_read_offsets, r->world, r->jiggles[CPU], (sup_buffer){offsets, 0});
    print_rows("offsets", offsets, COUNT, 3);
    printf("},");
}

void print_jiggle(const char *name) {
    rig r = {.name = name};
    sup_world_def def = sup_world_def_default();
    MUST(sup_world_create, &def, &r.world);
    r.root = add_node(r.world, (sup_node){0}, sup_transform_identity());
    for (int i = 0; i < 2; i++)
        r.joints[i] = add_node(r.world, r.root, sup_transform_identity());
    add_jiggles(&r);
    sup_texture_layout *layout = print_layout(COUNT);
    MUST(sup_jiggle_move_to_gpu, r.world, r.jiggles[GPU], layout);
    sup_texture_layout_destroy(layout);
    printf("\"updates\":[");
    for (uint32_t update = 0; sup_world_step_count(r.world) < STEPS; update++) {
        double dt = has(&r, "uneven") ? 0.004 + 0.011 * (update % 4) : 1.0 / 60;
        if (has(&r, "maps") && update == 10)
            bind_maps(&r);
        if (has(&r, "events"))
            cause_events(&r, update);
        move_nodes(&r, (float)(sup_world_time(r.world) + dt), update);
        MUST(sup_world_step, r.world, dt);
        print_update(&r);
    }
    printf("],");
    sup_world_destroy(r.world);
}
