#include "walker.h"

#include <string.h>

static const sup_dvec3 spine_place = {0.05, 1.4, 0};

sup_inertia walker_inertia(int index) {
    sup_inertia inertia = sup_soft_body_def_default().inertia;
    if (index == 1) {
        inertia.world = 0.5F;
        inertia.smoothing = 0.2F;
    } else if (index == 2) {
        inertia.speed_limit = 2;
        inertia.local = inertia.local_depth = 0.5F;
    } else if (index == 3) {
        inertia.teleport = SUP_TELEPORT_RESET;
    }
    return inertia;
}

static sup_soft_body_def hanging(sup_material material, const test_mesh *mesh,
                                 sup_inertia inertia) {
    sup_soft_body_def def = sup_soft_body_def_default();
    assert_ok(sup_soft_body_def_material, &def, material);
    def.mesh = &mesh->view;
    def.drag = def.air.drag = def.air.lift = 0;
    def.inertia = inertia;
    return def;
}

static void add_cape(walker *w, sup_inertia inertia) {
    test_mesh mesh = grid_mesh(4, 5, 0.4F, 0.6F);
    for (int v = 0; v < CAPE_POINTS; v++)
        w->homes[v] = mesh.positions[v] =
            v3(mesh.positions[v].x - 0.1F, -mesh.positions[v].z, -0.2F);
    sup_matrix bind = sup_matrix_identity();
    sup_skin_def skin = sup_skin_def_default();
    skin.mesh = &(sup_skinned_mesh){CAPE_POINTS, .positions = mesh.view.positions};
    skin.node = w->root;
    skin.joint_count = 1;
    skin.joints = &w->spine;
    skin.inverse_binds = &bind;
    sup_soft_body_def def = hanging(SUP_MATERIAL_COTTON, &mesh, inertia);
    assert_ok(sup_skin_create, w->world, &skin, &def.skin.source);
    def.node = w->root;
    def.pin = VERTICES(0, 1, 2, 3);
    def.skin.max_distance = 0.3F;
    assert_ok(sup_soft_body_create, w->world, &def, &w->cape);
    mesh_free(&mesh);
}

static void add_rope(walker *w, sup_inertia inertia) {
    test_mesh mesh = line_mesh(ROPE_POINTS, v3(0, -0.5F, 0));
    sup_soft_body_def def = hanging(SUP_MATERIAL_ROPE, &mesh, inertia);
    def.node = w->spine;
    def.transform = sup_transform_at(0.1, 0, 0.22);
    def.pin = VERTICES(0);
    for (int v = 0; v < ROPE_POINTS; v++)
        w->homes[CAPE_POINTS + v] = v3_add(mesh.positions[v], dv3_round(def.transform.position));
    assert_ok(sup_soft_body_create, w->world, &def, &w->rope);
    mesh_free(&mesh);
}

typedef enum strand_kind { TAIL, HAIR, CALM_HAIR, STRAND_KINDS } strand_kind;

// Five bones of 0.1 m. It lasts as long as the program.
static const sup_chain_asset *strand(strand_kind kind) {
    static sup_chain_asset *assets[STRAND_KINDS];
    bool is_vrm = kind != TAIL;
    uint32_t parents[JOINTS];
    sup_transform rest[JOINTS];
    sup_vrm_joint springs[JOINTS];
    for (uint32_t j = 0; j < JOINTS; j++) {
        parents[j] = j ? j - 1 : SUP_NO_JOINT;
        rest[j] = j ? sup_transform_at(0, -0.1, 0) : sup_transform_at(0.1, 0, is_vrm ? 0.3 : -0.22);
        springs[j] = (sup_vrm_joint){j,
                                     {0, -0.1F, 0},
                                     .stiffness = 0.3F,
                                     .drag_force = kind == CALM_HAIR ? 0.4F : 0,
                                     .center = SUP_NO_JOINT};
    }
    sup_chain_asset_def def = sup_chain_asset_def_default();
    def.joint_count = JOINTS;
    def.parents = parents;
    def.rest = rest;
    def.roots = is_vrm ? NULL : (uint32_t[]){0};
    def.root_count = !is_vrm;
    def.vrm_joints = is_vrm ? springs : NULL;
    def.vrm_joint_count = is_vrm ? JOINTS - 1 : 0;
    if (!assets[kind])
        assert_ok(sup_chain_asset_cook, &def, &assets[kind]);
    return assets[kind];
}

static void add_chains(walker *w, sup_inertia inertia) {
    for (int j = 0; j < JOINTS; j++) {
        w->homes[FIRST_OF_TAIL + j] = v3(0.1F, -0.1F * (float)j, -0.22F);
        w->homes[FIRST_OF_HAIR + j] = v3(0.1F, -0.1F * (float)j, 0.3F);
        sup_node_def node = sup_node_def_default();
        node.parent = j ? w->tail_nodes[j - 1] : w->spine;
        node.transform = j ? sup_transform_at(0, -0.1, 0) : sup_transform_at(0.1, 0, -0.22);
        assert_ok(sup_node_create, w->world, &node, &w->tail_nodes[j]);
    }
    sup_chain_def def = sup_chain_def_default();
    def.node = w->spine;
    def.inertia = inertia;
    def.asset = strand(HAIR);
    assert_ok(sup_chain_create, w->world, &def, &w->hair);
    def.asset = strand(TAIL);
    def.joints = w->tail_nodes;
    def.drag = 0;
    def.frequency = 0;
    assert_ok(sup_chain_create, w->world, &def, &w->tail);
}

walker walker_join(sup_world *world, sup_node parent, sup_transform root, sup_inertia inertia) {
    walker w = {.world = world};
    sup_node_def node = sup_node_def_default();
    node.parent = parent;
    node.transform = root;
    assert_ok(sup_node_create, world, &node, &w.root);
    node.parent = w.root;
    node.transform = sup_transform_at(spine_place.x, spine_place.y, spine_place.z);
    assert_ok(sup_node_create, world, &node, &w.spine);
    sup_collider_def ball = sup_collider_def_default();
    ball.shape = SUP_COLLIDER_SPHERE;
    ball.node = w.spine;
    ball.sphere.center = v3(0.1F, -0.3F, 0);
    ball.sphere.radius = 0.18F;
    assert_ok(sup_collider_create, world, &ball, &(sup_collider){0});
    add_cape(&w, inertia);
    add_rope(&w, inertia);
    add_chains(&w, inertia);
    walker_read(&w);
    return w;
}

walker walker_make(sup_transform root, sup_inertia inertia) {
    sup_world *world;
    assert_ok(sup_world_create, NULL, &world);
    return walker_join(world, (sup_node){0}, root, inertia);
}

void walker_free(walker *w) {
    sup_world_destroy(w->world);
}

void walker_set(walker *w, const char *param, float value) {
    assert_ok(sup_soft_body_set, w->world, w->cape, param, value);
    assert_ok(sup_soft_body_set, w->world, w->rope, param, value);
    if (sup_param_find(SUP_DEF_CHAIN, param))
        assert_ok(sup_chain_set, w->world, w->tail, param, value);
    if (strstr(param, "inertia."))
        assert_ok(sup_chain_set, w->world, w->hair, param, value);
}

void walker_calm(walker *w, float drag, sup_inertia inertia) {
    walker_set(w, "drag", drag);
    assert_ok(sup_chain_destroy, w->world, w->hair);
    sup_chain_def def = sup_chain_def_default();
    def.node = w->spine;
    def.inertia = inertia;
    def.asset = strand(CALM_HAIR);
    assert_ok(sup_chain_create, w->world, &def, &w->hair);
}

static sup_matrix matrix_of(const walker *w, sup_node node) {
    sup_matrix matrix;
    assert_ok(sup_node_get_matrix, w->world, node, &matrix);
    return matrix;
}

void walker_read(walker *w) {
    sup_dvec3 origin = matrix_of(w, w->root).origin;
    assert_ok(sup_soft_body_read_relative, w->world, w->cape, origin,
              (sup_buffer){&w->points[0].x, 0}, (sup_buffer){0});
    assert_ok(sup_soft_body_read_relative, w->world, w->rope, origin,
              (sup_buffer){&w->points[CAPE_POINTS].x, 0}, (sup_buffer){0});
    sup_matrix hair[JOINTS];
    assert_ok(sup_chain_read_matrices, w->world, w->hair, hair);
    for (int j = 0; j < JOINTS; j++) {
        w->points[FIRST_OF_TAIL + j] = dv3_relative(matrix_of(w, w->tail_nodes[j]).origin, origin);
        w->points[FIRST_OF_HAIR + j] = dv3_relative(hair[j].origin, origin);
    }
}

void walker_update(walker *w, sup_transform root, double dt) {
    assert_ok(sup_node_set_transform, w->world, w->root, &root);
    assert_ok(sup_world_step, w->world, dt);
    walker_read(w);
}

void walker_bow(walker *w, double degrees) {
    sup_transform bowed = {spine_place, sup_quat_from_euler(v3((float)degrees, 0, 0)), {1, 1, 1}};
    assert_ok(sup_node_set_transform, w->world, w->spine, &bowed);
}

float walker_gap_from_pose(const walker *w) {
    sup_matrix spine = matrix_of(w, w->spine);
    sup_dvec3 origin = matrix_of(w, w->root).origin;
    sup_vec3 pose[WALKER_POINTS];
    for (int v = 0; v < WALKER_POINTS; v++)
        pose[v] = dv3_relative(sup_matrix_point(&spine, w->homes[v]), origin);
    return largest_gap(w->points, pose, WALKER_POINTS);
}
