#include "io/scene/skins.h"

#include "io/model/posing.h"

bool scene_create_skin(scene_loader *loader, const scene_value *value, uint32_t node,
                       const sup_skinned_mesh *mesh, sup_skin *handle) {
    io_scene *scene = loader->scene;
    const io_skin *skin = io_model_node_skin(&scene->stage, node);
    sup_skin_def def = sup_skin_def_default();
    def.mesh = mesh;
    def.node = scene->nodes[node];
    if (skin) {
        sup_node *joints = IO_ARENA_NEW(&loader->reader->arena, sup_node, skin->joint_count);
        for (uint32_t j = 0; j < skin->joint_count; j++)
            joints[j] = scene->nodes[skin->joints[j]];
        def.joint_count = skin->joint_count;
        def.joints = joints;
        def.inverse_binds = skin->inverse_binds;
    }
    sup_error error;
    if (sup_skin_create(scene->world, &def, handle, &error) != SUP_OK)
        return SCENE_FAIL(loader->reader, value, "%s", error.message);
    return scene_record(loader, SUP_RECORD_SKIN, &def, handle->id);
}
