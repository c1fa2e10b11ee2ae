#include "io/scene/mesh_objects.h"

#include "io/scene/body_mesh.h"
#include "io/scene/meshes.h"
#include "io/scene/names.h"
#include "io/scene/node_lists.h"
#include "io/support/spelling.h"
#include <stdlib.h>
#include <string.h>

// In an X3D file, an object's mesh is on a node below the one that has its name.
uint32_t scene_find_mesh_node(scene_loader *loader, uint32_t node) {
    const io_node *nodes = loader->scene->stage.nodes;
    if (node == IO_NONE || nodes[node].mesh != IO_NONE)
        return node;
    scene_node_list below = scene_list_below(loader, &node, 1);
    uint32_t found = node, count = 0;
    for (uint32_t i = 0; i < below.count; i++) {
        if (nodes[below.nodes[i]].mesh != IO_NONE) {
            found = below.nodes[i];
            count++;
        }
    }
    free(below.nodes);
    return count == 1 ? found : node;
}

static bool claim_node(scene_loader *loader, const scene_value *value, uint32_t node) {
    scene_node *known = &loader->nodes[node];
    if (known->body_name || known->mover)
        return SCENE_FAIL(loader->reader, value,
                          "%s already moves this mesh, and a mesh takes one soft body, jiggle or "
                          "deformer",
                          known->mover ? io_arena_print(&loader->reader->arena,
                                                        "the item at line %u", known->mover->line)
                                       : "a soft body");
    known->mover = value;
    return true;
}

bool scene_is_name_taken(const scene_loader *loader, const char *name) {
    return io_get_named(loader->body_indices, name) || io_get_named(loader->chain_lines, name);
}

const char *scene_claim_name(scene_loader *loader, const scene_value *value, const char *name) {
    if (!name)
        return NULL;
    bool is_given = value->key && strcmp(value->key, "name") == 0;
    if (scene_is_name_taken(loader, name))
        scene_error(loader->reader, value, "another object already has the name \"%s\"%s", name,
                    is_given ? "" : "; give this one a \"name\"");
    json_object_set_new(loader->body_indices, name, json_null());
    return io_arena_print(&loader->scene->stage.arena, "%s", name);
}

scene_map_target scene_whole_mesh(scene_loader *loader, const scene_value *entry, uint32_t node) {
    const io_model *stage = &loader->scene->stage;
    // Lines beside faces just go along, as a rigid body's do.
    uint32_t mesh = stage->nodes[node].mesh;
    bool has_faces = mesh != IO_NONE && stage->meshes[mesh].face_count > 0;
    scene_map_target target =
        scene_body_mesh(loader, entry, node, has_faces ? SCENE_MODE_RIGID : SCENE_MODE_OF_MESH);
    if (target.mesh &&
        !scene_count_vertices(loader, scene_member(entry, "node"), target.mesh->vertex_count))
        target.mesh = NULL;
    return target;
}

scene_map_target scene_read_mesh_object(scene_loader *loader, const scene_value *entry,
                                        io_scene_body *body) {
    const scene_value *value = scene_require(loader->reader, entry, "node");
    body->node = scene_find_mesh_node(loader, scene_find_node(loader, value));
    if (body->node == IO_NONE || !claim_node(loader, value, body->node))
        return (scene_map_target){.stage = &loader->scene->stage};
    const scene_value *name = scene_member(entry, "name") ? scene_member(entry, "name") : value;
    body->name = scene_claim_name(loader, name, scene_string(loader->reader, name));
    scene_map_target target = scene_whole_mesh(loader, entry, body->node);
    body->mesh = target.mesh;
    return target;
}
