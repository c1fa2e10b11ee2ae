#include "io/scene/emitters/shape.h"

#include "io/scene/mesh_objects.h"
#include "io/scene/meshes.h"
#include "io/scene/rest_shapes.h"
#include <string.h>

static const char *const *choices_of(const char *row) {
    return sup_param_find(SUP_DEF_EMITTER, row)->choices;
}

static void take_defaults(scene_draft *draft) {
    const sup_param *row;
    for (uint32_t i = 0; (row = sup_param_at(SUP_DEF_EMITTER, i)) != NULL; i++) {
        if (strncmp(row->name, "shape.", strlen("shape.")) != 0 || row->type == SUP_PARAM_ENUM)
            continue;
        sup_value value = {0};
        memcpy(value.constant, row->initial, sizeof value.constant);
        scene_draft_set(draft, row->name, value);
    }
    draft->def.shape.from = SUP_FROM_AUTO;
}

static void read_source(scene_draft *draft, const scene_value *value, const char *const *names) {
    const char *name = scene_string(draft->loader->reader, value);
    if (name && io_find_name(names, name) >= 0)
        draft->def.shape.from = (sup_emit_from)io_find_name(choices_of("shape.from"), name);
    else if (name)
        scene_expected(draft->loader->reader, value,
                       io_list_names(&draft->loader->reader->arena, names));
}

static void take_given_mesh(scene_draft *draft, const scene_value *value) {
    const io_model *stage = &draft->loader->scene->stage;
    uint32_t index = scene_read_mesh(draft->loader, value, &draft->target.origin);
    if (index != IO_NONE &&
        scene_count_vertices(draft->loader, value, stage->meshes[index].vertex_count))
        draft->target.mesh =
            io_arena_copy(&draft->loader->reader->arena, &stage->meshes[index], 1, sizeof(io_mesh));
}

static void take_node_mesh(scene_draft *draft, const scene_value *shape) {
    scene_loader *loader = draft->loader;
    const scene_value *value = scene_member(draft->entry, "node");
    if (!value)
        scene_error(loader->reader, shape,
                    "needs a mesh: give the emitter a \"node\" that has one, or write {\"mesh\": "
                    "{\"mesh\": FILE}}");
    if (draft->node == IO_NONE)
        return;
    draft->node = scene_find_mesh_node(loader, draft->node);
    draft->target = scene_whole_mesh(loader, draft->entry, draft->node);
    if (draft->target.mesh && draft->target.origin.model == draft->target.stage)
        scene_follow_node(loader, value, draft->node, &draft->target, &draft->def.shape.skin);
    if (loader->nodes[draft->node].body_name)
        scene_warn(loader->reader, value,
                   "the emitter stays with the node, and not with the soft body that starts there");
}

static void take_mesh(scene_draft *draft, const scene_value *shape, const scene_value *given) {
    if (given)
        take_given_mesh(draft, given);
    else
        take_node_mesh(draft, shape);
    if (!draft->target.mesh)
        return;
    sup_mesh view = io_mesh_view(draft->target.mesh);
    draft->def.shape.mesh = io_arena_copy(&draft->loader->reader->arena, &view, 1, sizeof view);
}

static void read_members(scene_draft *draft, const scene_value *object) {
    sup_emitter_shape kind = draft->def.shape.kind;
    scene_reader *reader = draft->loader->reader;
    const char *format =
        io_arena_print(&reader->arena, "emitter_shape.%s", choices_of("shape.kind")[kind]);
    scene_object(reader, object, format);
    for (const scene_key *key = scene_format_of(format)->keys; key->name; key++) {
        const scene_value *value = scene_member(object, key->name);
        if (!value || !key->row) // the mesh
            continue;
        if (strcmp(key->row, "shape.from") == 0)
            read_source(draft, value, key->type->words);
        else
            scene_draft_read(draft, value, key->row);
    }
}

void scene_read_emitter_shape(scene_draft *draft, const scene_value *value) {
    scene_reader *reader = draft->loader->reader;
    const char *const *names = choices_of("shape.kind");
    const scene_value *object = NULL;
    int kind = -1;
    if (json_is_string(value->json))
        scene_choice(reader, value, "shape", names, &kind);
    else if (scene_object(reader, value, "emitter_shape"))
        object = scene_one_of(reader, value, names, &kind);
    if (kind < 0)
        return;
    if (!object || kind != (int)draft->def.shape.kind)
        take_defaults(draft);
    draft->def.shape.kind = (sup_emitter_shape)kind;
    read_members(draft, object);
    if (kind == SUP_SHAPE_MESH)
        take_mesh(draft, value, scene_member(object, "mesh"));
}
