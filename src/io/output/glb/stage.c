#include "io/output/glb/stage.h"

#include "io/model/posing.h"
#include "io/output/glb/meshes.h"
#include "io/output/glb/skins.h"
#include "io/output/glb/tracks.h"
#include <string.h>

typedef struct node_role {
    const io_recorded_body *body; // shown in place of its mesh
    bool is_leant_on;             // it is a parent or a joint
} node_role;

// Where the stage's things are in the file, or IO_NONE.
typedef struct indices {
    uint32_t *nodes, *skins;
    uint32_t *meshes; // [mesh][without or with a skin]
} indices;

static node_role *find_roles(io_glb *glb) {
    const io_recording *recording = glb->recording;
    const io_model *stage = recording->stage;
    node_role *roles = IO_ARENA_NEW(&glb->arena, node_role, stage->node_count);
    for (uint32_t b = 0; b < recording->body_count; b++)
        roles[recording->bodies[b].node].body = &recording->bodies[b];
    for (uint32_t n = 0; n < stage->node_count; n++)
        if (stage->nodes[n].parent != IO_NONE)
            roles[stage->nodes[n].parent].is_leant_on = true;
    for (uint32_t s = 0; s < stage->skin_count; s++)
        for (uint32_t j = 0; j < stage->skins[s].joint_count; j++)
            roles[stage->skins[s].joints[j]].is_leant_on = true;
    return roles;
}

static json_t *node_at(const io_glb *glb, uint32_t index) {
    return json_array_get(json_object_get(glb->root, "nodes"), index);
}

static void show_mesh(io_glb *glb, uint32_t from, const indices *to) {
    const io_model *stage = glb->recording->stage;
    const io_node *node = &stage->nodes[from];
    const io_mesh *mesh = &stage->meshes[node->mesh];
    const io_skin *skin = io_model_node_skin(stage, from);
    const float *weights = mesh->morph_count ? glb->recording->morph_weights[from] : NULL;
    json_t *object = node_at(glb, to->nodes[from]);
    uint32_t *index = &to->meshes[2 * (size_t)node->mesh + (skin != NULL)];
    if (*index == IO_NONE)
        *index = io_glb_add_mesh(glb, mesh, skin != NULL, weights);
    io_glb_set_index(object, "mesh", *index);
    if (skin && to->skins[node->skin] == IO_NONE)
        to->skins[node->skin] = io_glb_add_skin(glb, skin, to->nodes);
    if (skin)
        io_glb_set_index(object, "skin", to->skins[node->skin]);
    if (weights)
        io_glb_animate(glb, to->nodes[from], "weights", weights, mesh->morph_count);
}

static uint32_t add_node(io_glb *glb, const io_node *node, node_role role) {
    // Importers rename one of two nodes that share a name, and it should not be the body's.
    bool clashes = role.body && strcmp(role.body->name, node->name) == 0;
    const char *name = clashes ? io_arena_print(&glb->arena, "%s_node", node->name) : node->name;
    return io_glb_append(glb->root, "nodes", io_glb_named(name));
}

void io_glb_add_stage(io_glb *glb, json_t *scene) {
    const io_model *stage = glb->recording->stage;
    const node_role *roles = find_roles(glb);
    indices to = {io_glb_new_index_table(glb, stage->node_count),
                  io_glb_new_index_table(glb, stage->skin_count),
                  io_glb_new_index_table(glb, 2 * (size_t)stage->mesh_count)};
    for (uint32_t n = 0; n < stage->node_count; n++) {
        const io_node *node = &stage->nodes[n];
        if (roles[n].body && !roles[n].is_leant_on)
            continue;
        to.nodes[n] = add_node(glb, node, roles[n]);
        if (node->parent == IO_NONE)
            io_glb_append(scene, "nodes", json_integer(to.nodes[n]));
        else
            io_glb_append(node_at(glb, to.nodes[node->parent]), "children",
                          json_integer(to.nodes[n]));
        io_glb_animate_transform(glb, to.nodes[n], glb->recording->transforms + n,
                                 stage->node_count);
    }
    for (uint32_t n = 0; n < stage->node_count; n++) {
        const io_node *node = &stage->nodes[n];
        if (!roles[n].body && !node->hidden && node->mesh != IO_NONE &&
            stage->meshes[node->mesh].vertex_count)
            show_mesh(glb, n, &to);
    }
}
