// A ball that is bent towards two targets.
#include "shaders/print.h"

#include <string.h>

enum { ROOM = 256 }; // vertices, and texels

static void print_attributes(sup_world *world, sup_deformer deformer, size_t count) {
    float weights[2 * ROOM], normals[3 * ROOM], tangents[4 * ROOM], gradients[2][3 * ROOM];
    sup_deformer_attributes attributes = {sizeof attributes, {weights, 0},      {normals, 0},
                                          {tangents, 0},     {gradients[0], 0}, {gradients[1], 0}};
    MUST(sup_deformer_read_attributes, world, deformer, &attributes);
    print_rows("weights", weights, count, 2);
    print_rows("restNormals", normals, count, 3);
    print_rows("restTangents", tangents, count, 4);
    print_rows("gradients", gradients[0], count, 3);
    print_rows("secondGradients", gradients[1], count, 3);
}

static void print_columns(const char *key, const sup_matrix *matrices) {
    sup_vec3 columns[3][4];
    for (int i = 0; i < 3; i++) {
        const sup_matrix *m = &matrices[i];
        sup_vec3 origin = {(float)m->origin.x, (float)m->origin.y, (float)m->origin.z};
        memcpy(columns[i], (sup_vec3[]){m->x, m->y, m->z, origin}, sizeof columns[i]);
    }
    print_rows(key, (const float *)columns, 12, 3);
}

static void print_pose(sup_world *world, sup_deformer deformer) {
    sup_deformer_pose pose = {.size = sizeof pose};
    MUST(sup_deformer_get_pose, world, deformer, &pose);
    print_columns("matrices", pose.matrices);
    print_columns("stretches", pose.stretches);
    print_rows("reals", (const float *)pose.reals, 3, 4);
    print_rows("duals", (const float *)pose.duals, 3, 4);
}

static void print_results(sup_world *world, sup_deformer deformer, uint32_t count) {
    float positions[3 * ROOM], normals[3 * ROOM], tangents[4 * ROOM], offsets[4 * ROOM] = {0};
    MUST(sup_deformer_read, world, deformer, (sup_buffer){positions, 0}, (sup_buffer){normals, 0},
         (sup_buffer){tangents, 0});
    print_rows("positions", positions, count, 3);
    print_rows("normals", normals, count, 3);
    print_rows("tangents", tangents, count, 4);
    sup_offset_texture texture = {sizeof texture, .axes = SUP_AXES_OBJECT,
                                  .layout = print_layout(count), .offsets = offsets};
    MUST(sup_deformer_read_texture, world, deformer, &texture);
    print_floats("offsets", offsets, sizeof offsets / sizeof *offsets);
    sup_texture_layout_destroy(texture.layout);
}

void print_deformer(const char *method, const char *pose) {
    sup_world_def world_def = sup_world_def_default();
    sup_world *world;
    MUST(sup_world_create, &world_def, &world);
    test_mesh mesh = uv_sphere_mesh(12, 9, 0.5F);
    const sup_vec3 one = {1, 1, 1},
                   stretch = !strcmp(pose, "rigid") ? one : (sup_vec3){1.3F, 0.8F, 1};
    float side = !strcmp(pose, "mirrored") ? -1.0F : 1.0F;
    sup_deformer_def def = sup_deformer_def_default();
    def.method = !strcmp(method, "linear") ? SUP_DEFORM_LINEAR : SUP_DEFORM_DUAL_QUATERNION;
    def.mesh = &mesh.view;
    def.node = add_node(world, (sup_node){0},
                        posed((sup_vec3){1, 2, 3}, (sup_vec3){10, 20, 30}, (sup_vec3){side, 1, 1}));
    def.target = add_node(world, def.node, sup_transform_at(0, 0.5, 0));
    def.second_target = add_node(world, def.node, sup_transform_at(0.5, 0, 0));
    def.weights = &(sup_map){SUP_MAP_GRADIENT, .from = {0, -0.5F, 0}, .to = {0, 0.8F, 0}};
    def.second_weights = &(sup_map){SUP_MAP_GRADIENT, .to = {1, 0, 0}};
    sup_deformer deformer;
    MUST(sup_deformer_create, world, &def, &deformer);
    sup_transform bent = posed((sup_vec3){0.1F, 0.7F, 0}, (sup_vec3){25, 60, 0}, stretch);
    MUST(sup_node_set_transform, world, def.target, &bent);
    bent = posed((sup_vec3){0.6F, 0, 0.1F}, (sup_vec3){0, -15, 20}, one);
    MUST(sup_node_set_transform, world, def.second_target, &bent);
    MUST(sup_world_step, world, 1.0 / 60);
    print_rows("rest", &mesh.positions->x, mesh.view.vertex_count, 3);
    print_attributes(world, deformer, mesh.view.vertex_count);
    print_pose(world, deformer);
    print_results(world, deformer, mesh.view.vertex_count);
    sup_world_destroy(world);
    mesh_free(&mesh);
}
