#include "io/scene/chain_colliders.h"

#include "io/model/posing.h"
#include "io/scene/names.h"

static bool is_skinned_to(const scene_loader *loader, uint32_t node, const scene_value *chain) {
    const io_model *stage = &loader->scene->stage;
    const io_skin *skin = io_model_node_skin(stage, node);
    const io_mesh *mesh = &stage->meshes[stage->nodes[node].mesh];
    for (size_t i = 0; skin && i < (size_t)mesh->vertex_count * mesh->influences; i++)
        if (mesh->weights[i] > 0 && mesh->joints[i] < skin->joint_count &&
            loader->nodes[skin->joints[mesh->joints[i]]].chain == chain)
            return true;
    return false;
}

static bool is_own_skin(const scene_loader *loader, const scene_value *entry,
                        const sup_chain_def *def, const io_scene_collider *collider) {
    if (collider->node == IO_NONE || !io_model_node_skin(&loader->scene->stage, collider->node))
        return false;
    sup_collider_def shape = sup_collider_def_default();
    sup_collider_get_def(loader->scene->world, collider->handle, &shape, NULL);
    return (shape.shape == SUP_COLLIDER_MESH || shape.shape == SUP_COLLIDER_CONVEX) &&
           (shape.collides_with >> def->layer & 1) && (def->collides_with >> shape.layer & 1) &&
           is_skinned_to(loader, collider->node, entry);
}

void scene_warn_of_own_skins(scene_loader *loader, const scene_value *entry,
                             const sup_chain_def *def) {
    const io_scene *scene = loader->scene;
    uint32_t seen = 0; // a def's list is in the scene's order
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        const io_scene_collider *collider = &scene->colliders[i];
        if (def->colliders &&
            (seen == def->collider_count || def->colliders[seen].id != collider->handle.id))
            continue;
        seen++;
        if (is_own_skin(loader, entry, def, collider))
            scene_warn(loader->reader, entry,
                       "it moves the mesh of \"%s\", so it passes through that collider; give it "
                       "a \"fit\" collider, and list that in \"colliders\"",
                       scene_node_name(loader, collider->node));
    }
}
