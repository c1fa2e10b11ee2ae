// Cooks the page's scene, and says which part of its text made each node and object.
#include "cli/edit/problems.h"
#include "io/cooked/cooked.h"
#include "io/scene/names.h"
#include "io/scene/observer.h"

static json_t *describe_node(scene_loader *loader, uint32_t node, bool is_joint,
                             bool has_spring_bones) {
    const scene_node *known = &loader->nodes[node];
    json_t *clips = json_array();
    for (uint32_t i = 0; i < known->clip_count; i++)
        json_array_append_new(clips,
                              edit_string(loader->scene->stage.clips[known->first_clip + i].name));
    return json_pack(
        "{so so si sb so sb}", "reference", edit_string(scene_node_name(loader, node)), "entry",
        known->entry ? json_integer(known->entry - known->entry->parent->items) : json_null(),
        "owner", known->owner == IO_NONE ? -1 : (int)known->owner, "is_joint", is_joint, "clips",
        clips, "has_spring_bones", has_spring_bones);
}

static void list_nodes(scene_loader *loader, void *list) {
    if (loader->reader->error_count > 0)
        return;
    const io_model *stage = &loader->scene->stage;
    bool *is_joint = IO_ARENA_NEW(&loader->reader->arena, bool, loader->node_count);
    bool *has_springs = IO_ARENA_NEW(&loader->reader->arena, bool, loader->node_count);
    for (uint32_t i = 0; i < stage->skin_count; i++)
        for (uint32_t j = 0; j < stage->skins[i].joint_count; j++)
            is_joint[stage->skins[i].joints[j]] = true;
    for (uint32_t i = 0; i < loader->node_count; i++)
        if (loader->nodes[i].owner != IO_NONE && io_has_spring_bones(stage->nodes[i].avatar))
            has_springs[loader->nodes[i].owner] = true;
    for (uint32_t i = 0; i < loader->node_count; i++)
        json_array_append_new(list, describe_node(loader, i, is_joint[i], has_springs[i]));
    // The loader adds a node to show each heightfield, which the text cannot name.
    for (uint32_t i = loader->node_count; i < stage->node_count; i++)
        json_array_append_new(list,
                              json_pack("{ss sn si sb s[] sb}", "reference", "", "entry", "owner",
                                        -1, "is_joint", false, "clips", "has_spring_bones", false));
}

// In the order of io_cook().
static json_t *list_objects(const io_scene *scene, const edit_problems *problems) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < scene->body_count; i++)
        json_array_append_new(list, edit_path_of_place(problems, scene->bodies[i].place));
    for (uint32_t i = 0; i < scene->chain_count; i++)
        json_array_append_new(list, edit_path_of_place(problems, scene->chains[i].place));
    for (uint32_t i = 0; i < scene->emitter_count; i++)
        json_array_append_new(list, edit_path_of_place(problems, scene->emitters[i].place));
    for (uint32_t i = 0; i < scene->collider_count; i++)
        json_array_append_new(list, edit_path_of_place(problems, scene->colliders[i].place));
    for (uint32_t i = 0; i < scene->connector_count; i++)
        json_array_append_new(list, edit_path_of_place(problems, scene->connectors[i].place));
    return list;
}

// An image whose stamp is among "held" is not sent again.
static json_t *attach_textures(edit_call *call, const io_cooked *cooked) {
    json_t *list = json_array(), *held = json_object_get(call->arguments, "held");
    for (const io_image *at = cooked->images; at < cooked->images + cooked->image_count; at++) {
        const char *stamp = edit_stamp(&call->arena, at->data, at->size);
        size_t size = json_object_get(held, stamp) ? 0 : at->size;
        edit_attach(call, at->data, size);
        json_array_append_new(list,
                              json_pack("{ss ss ss sI}", "file", at->name, "type", at->mime_type,
                                        "stamp", stamp, "size", (json_int_t)size));
    }
    return list;
}

static void cook(edit_call *call, io_scene *scene, sup_scene_writer *writer, json_t *nodes,
                 const edit_problems *problems) {
    io_cooked cooked;
    sup_error error;
    if (!io_cook(scene, writer, "texture", &cooked, &problems->log, &error)) {
        io_say(&problems->log, IO_ERROR, "%s", error.message);
        return;
    }
    edit_attach(call, cooked.bytes, cooked.size);
    json_object_set_new(call->answer, "size", json_integer((json_int_t)cooked.size));
    json_object_set(call->answer, "nodes", nodes);
    json_object_set_new(call->answer, "objects", list_objects(scene, problems));
    json_object_set_new(call->answer, "textures", attach_textures(call, &cooked));
}

bool edit_cook(edit_call *call, sup_error *error) {
    edit_problems problems;
    edit_gather_problems(&problems, call);
    io_scene_options options = {0};
    if (sup_scene_writer_create(NULL, &options.writer, error) != SUP_OK)
        return false;
    json_t *nodes = json_array();
    options.observer = &(scene_observer){.see_scene = list_nodes, .user = nodes};
    io_scene scene;
    if (io_scene_load_text(call->path, call->text, &options, &scene, &problems.log))
        cook(call, &scene, options.writer, nodes, &problems);
    io_scene_free(&scene);
    sup_scene_writer_destroy(options.writer);
    json_decref(nodes);
    return true;
}
