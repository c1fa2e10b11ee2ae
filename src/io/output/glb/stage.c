#include "io/output/glb/stage.h"

#include "io/model/posing.h"
#include "io/output/glb/avatar.h"
#include "io/output/glb/columns.h"
#include "io/output/glb/meshes.h"
#include "io/output/glb/skins.h"
#include "io/output/glb/tracks.h"
#include <stdlib.h>
#include <string.h>

typedef struct io_glb_role {
    const io_recorded_body *body; // shown in place of its mesh
    bool is_kept, shows_mesh;
} role;

// The joints of the skins that are shown, and the parents of all that is kept.
static void keep_what_is_leant_on(const io_model *stage, role *roles) {
    for (uint32_t n = 0; n < stage->node_count; n++) {
        const io_skin *skin = roles[n].shows_mesh ? io_model_node_skin(stage, n) : NULL;
        for (uint32_t j = 0; skin && j < skin->joint_count; j++)
            roles[skin->joints[j]].is_kept = true;
    }
    for (uint32_t n = stage->node_count; n-- > 0;)
        if (roles[n].is_kept && stage->nodes[n].parent != IO_NONE)
            roles[stage->nodes[n].parent].is_kept = true;
}

static const io_avatar *find_avatar(const io_glb *glb, const role *roles) {
    const io_model *stage = glb->recording->stage;
    const io_avatar *found = NULL;
    size_t kept = 0;
    for (uint32_t n = 0; n < stage->node_count; n++) {
        const io_avatar *avatar = roles[n].is_kept ? stage->nodes[n].avatar : NULL;
        if (avatar && found && avatar != found) {
            io_say(glb->log, IO_NOTE,
                   "a GLB can describe one VRM avatar, and this has several, so their VRM data is "
                   "left out; --object with the name of a chain writes its avatar alone");
            return NULL;
        }
        found = avatar ? avatar : found;
        kept += avatar != NULL;
    }
    return found && kept == json_array_size(found->node_extensions) ? found : NULL;
}

io_glb_stage io_glb_plan_stage(io_glb *glb, const io_recorded_chain *chain) {
    const io_recording *recording = glb->recording;
    const io_model *stage = recording->stage;
    role *roles = IO_ARENA_NEW(&glb->arena, role, stage->node_count);
    bool *is_wanted = chain ? io_find_characters(stage, chain, 1) : NULL;
    for (uint32_t b = 0; b < recording->body_count; b++)
        roles[recording->bodies[b].node].body = &recording->bodies[b];
    for (uint32_t n = 0; n < stage->node_count; n++) {
        const io_node *node = &stage->nodes[n];
        roles[n].is_kept =
            (!is_wanted || is_wanted[n]) && ((!roles[n].body && !node->is_twin) || node->avatar);
        roles[n].shows_mesh = roles[n].is_kept && !roles[n].body && !node->hidden &&
                              node->mesh != IO_NONE && stage->meshes[node->mesh].vertex_count;
    }
    free(is_wanted);
    keep_what_is_leant_on(stage, roles);
    return (io_glb_stage){roles, find_avatar(glb, roles),
                          io_glb_new_index_table(glb, stage->node_count),
                          io_glb_new_index_table(glb, stage->skin_count),
                          io_glb_new_index_table(glb, 2 * (size_t)stage->mesh_count)};
}

static json_t *node_at(const io_glb *glb, uint32_t index) {
    return json_array_get(json_object_get(glb->root, "nodes"), index);
}

static uint32_t add_mesh(io_glb *glb, io_glb_stage *plan, uint32_t from) {
    const io_model *stage = glb->recording->stage;
    const io_mesh *mesh = &stage->meshes[stage->nodes[from].mesh];
    bool is_skinned = io_model_node_skin(stage, from) != NULL;
    uint32_t *index = &plan->meshes[2 * (size_t)stage->nodes[from].mesh + is_skinned];
    if (*index == IO_NONE)
        *index = io_glb_add_mesh(glb, mesh, is_skinned,
                                 mesh->morph_count ? glb->recording->morph_weights[from] : NULL);
    return *index;
}

static void show_mesh(io_glb *glb, io_glb_stage *plan, uint32_t from) {
    const io_model *stage = glb->recording->stage;
    const io_node *node = &stage->nodes[from];
    const io_skin *skin = io_model_node_skin(stage, from);
    json_t *object = node_at(glb, plan->nodes[from]);
    io_glb_set_index(object, "mesh", add_mesh(glb, plan, from));
    if (skin && plan->skins[node->skin] == IO_NONE)
        plan->skins[node->skin] = io_glb_add_skin(glb, skin, plan->nodes);
    if (skin)
        io_glb_set_index(object, "skin", plan->skins[node->skin]);
    uint32_t morph_count = stage->meshes[node->mesh].morph_count;
    if (morph_count && glb->recording->morph_weights[from])
        io_glb_animate(glb, plan->nodes[from], "weights", glb->recording->morph_weights[from],
                       morph_count);
}

static void add_node(io_glb *glb, io_glb_stage *plan, uint32_t from) {
    // Importers rename one of two nodes that share a name, and it should not be the body's.
    const io_recorded_body *body = plan->roles[from].body;
    const char *name = glb->recording->stage->nodes[from].name;
    if (body && strcmp(body->name, name) == 0)
        name = io_arena_print(&glb->arena, "%s_node", name);
    plan->nodes[from] = io_glb_append(glb->root, "nodes", io_glb_named(name));
}

// Gives its nodes and meshes the indices that they had in its own file.
static void add_avatar(io_glb *glb, io_glb_stage *plan) {
    const io_model *stage = glb->recording->stage;
    const io_avatar *avatar = plan->avatar;
    size_t node_count = json_array_size(avatar->node_extensions);
    uint32_t *nodes = io_glb_new_index_table(glb, node_count);
    uint32_t *showing = io_glb_new_index_table(glb, avatar->mesh_count);
    for (uint32_t n = 0; n < stage->node_count; n++) {
        const io_node *node = &stage->nodes[n];
        if (node->avatar == avatar)
            nodes[node->source_index] = n;
        if (plan->roles[n].shows_mesh && node->mesh - avatar->first_mesh < avatar->mesh_count)
            showing[node->mesh - avatar->first_mesh] = n;
    }
    io_glb_begin_avatar(glb, avatar);
    for (size_t i = 0; i < node_count; i++)
        add_node(glb, plan, nodes[i]);
    for (uint32_t i = 0; i < avatar->mesh_count; i++)
        if (showing[i] != IO_NONE)
            add_mesh(glb, plan, showing[i]);
}

void io_glb_add_stage(io_glb *glb, io_glb_stage *plan, json_t *scene) {
    const io_model *stage = glb->recording->stage;
    if (plan->avatar)
        add_avatar(glb, plan);
    io_glb_columns motions = {.recording = glb->recording,
                              .table = glb->recording->transforms,
                              .width = stage->node_count};
    for (uint32_t n = 0; n < stage->node_count; n++) {
        const io_node *node = &stage->nodes[n];
        if (!plan->roles[n].is_kept)
            continue;
        if (plan->nodes[n] == IO_NONE)
            add_node(glb, plan, n);
        if (node->parent == IO_NONE)
            io_glb_append(scene, "nodes", json_integer(plan->nodes[n]));
        else
            io_glb_append(node_at(glb, plan->nodes[node->parent]), "children",
                          json_integer(plan->nodes[n]));
        // A VRM's humanoid and springs are defined by the pose of its nodes at rest.
        io_glb_animate_transform(glb, plan->nodes[n], io_glb_column(&motions, n),
                                 node->avatar ? &node->transform : NULL);
    }
    free(motions.held);
    for (uint32_t n = 0; n < stage->node_count; n++)
        if (plan->roles[n].shows_mesh)
            show_mesh(glb, plan, n);
}

void io_glb_finish_stage(io_glb *glb, const io_glb_stage *plan) {
    if (!plan->avatar)
        return;
    uint32_t *meshes = IO_ARENA_NEW(&glb->arena, uint32_t, plan->avatar->mesh_count);
    for (size_t i = 0; i < plan->avatar->mesh_count; i++) {
        const uint32_t *both = &plan->meshes[2 * (plan->avatar->first_mesh + i)];
        meshes[i] = both[1] != IO_NONE ? both[1] : both[0];
    }
    io_glb_end_avatar(glb, plan->avatar, meshes);
}
