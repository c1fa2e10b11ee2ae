#include "reference_deformers.h"

#include "meshes.h"

int reference_deformers_add(sup_world *world, sup_node root, sup_deformer deformers[2]) {
    test_mesh mesh = uv_sphere_mesh(7, 5, 0.4F);
    sup_node_def still = sup_node_def_default();
    sup_deformer_def def = sup_deformer_def_default();
    still.transform = sup_transform_at(0.3, 0.2, 0.1);
    int failures = sup_node_create(world, &still, &def.second_target, NULL) != SUP_OK;
    def.mesh = &mesh.view;
    def.uvs = (sup_array){&mesh.positions->x, sizeof *mesh.positions};
    def.transform.rotation = sup_quat_from_euler((sup_vec3){10, 20, 30});
    def.target = root;
    def.weights = &(sup_map){.kind = SUP_MAP_GRADIENT, .from = {0, -0.4F, 0}, .to = {0, 0.4F, 0}};
    def.second_weights = &(sup_map){.kind = SUP_MAP_GRADIENT, .to = {0.5F, 0, 0}};
    for (int i = 0; i < 2; i++) {
        def.method = i ? SUP_DEFORM_DUAL_QUATERNION : SUP_DEFORM_LINEAR;
        failures += sup_deformer_create(world, &def, &deformers[i], NULL) != SUP_OK;
    }
    mesh_free(&mesh);
    return failures;
}

int reference_deformer_read(sup_world *world, sup_deformer deformer, reference_bend *bend) {
    *bend = (reference_bend){0};
    sup_texture_layout_def layout = sup_texture_layout_def_default();
    layout.vertex_count = REFERENCE_BENT_VERTICES;
    sup_offset_texture texture = {sizeof texture, SUP_TEXEL_RGBA16F, SUP_AXES_OBJECT,
                                  .offsets = bend->texels};
    int failures = sup_texture_layout_create(&layout, &texture.layout, NULL) != SUP_OK;
    failures += sup_deformer_read_texture(world, deformer, &texture, NULL) != SUP_OK;
    failures += sup_deformer_read(world, deformer, (sup_buffer){*bend->positions, 0},
                                  (sup_buffer){*bend->normals, 0}, (sup_buffer){*bend->tangents, 0},
                                  NULL) != SUP_OK;
    sup_texture_layout_destroy(texture.layout);
    return failures;
}
