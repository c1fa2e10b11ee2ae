#include "io/output/glb/avatar.h"

#include "io/model/materials.h"
#include "io/output/glb/materials.h"
#include "io/output/glb/textures.h"

void io_glb_begin_avatar(io_glb *glb, const io_avatar *avatar) {
    for (uint32_t i = 0; i < avatar->image_count; i++)
        io_glb_image(glb, avatar->images[i]);
    for (uint32_t i = 0; i < avatar->texture_count; i++)
        io_glb_texture(glb, avatar->textures[i]);
    for (uint32_t i = 0; i < avatar->material_count; i++)
        io_glb_material(glb, avatar->first_material + i, false);
}

static json_t *member(const json_t *object, const char *first, const char *second) {
    return json_object_get(json_object_get(object, first), second);
}

// From the avatar's file to this one, through the stage.
static io_renumbering through(io_glb *glb, const uint32_t *on_stage, uint32_t count,
                              uint32_t (*in_file)(io_glb *, uint32_t)) {
    uint32_t *to = IO_ARENA_NEW(&glb->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        to[i] = in_file(glb, on_stage[i]);
    return (io_renumbering){count, to, 0};
}

// VRM 0.x writes -1 for none.
static void renumber_texture(json_t *object, const char *key, io_renumbering textures) {
    if (json_number_value(json_object_get(object, key)) >= 0)
        io_renumber_key(object, key, textures);
}

// Drops the items whose mesh is not in the file.
static void renumber_meshes(json_t *list, io_renumbering meshes) {
    for (size_t i = json_array_size(list); i-- > 0;)
        if (!io_renumber_key(json_array_get(list, i), "mesh", meshes))
            json_array_remove(list, i);
}

// Players expect an item for each material of the file, in its order.
static void list_every_material(const io_glb *glb, json_t *properties) {
    const json_t *materials = json_object_get(glb->root, "materials");
    for (size_t i = json_array_size(properties); properties && i < json_array_size(materials); i++)
        json_array_append_new(
            properties, json_pack("{sO*sssis{}s{}s{}s{}s{}}", "name",
                                  json_object_get(json_array_get(materials, i), "name"), "shader",
                                  "VRM_USE_GLTFSHADER", "renderQueue", -1, "floatProperties",
                                  "vectorProperties", "textureProperties", "keywordMap", "tagMap"));
}

static void relink_vrm0(io_glb *glb, json_t *vrm, io_renumbering textures, io_renumbering meshes) {
    renumber_texture(json_object_get(vrm, "meta"), "texture", textures);
    json_t *properties = json_object_get(vrm, "materialProperties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        json_t *slots = json_object_get(json_array_get(properties, i), "textureProperties"), *slot;
        const char *name;
        void *next;
        json_object_foreach_safe(slots, next, name, slot) {
            renumber_texture(slots, name, textures);
        }
    }
    list_every_material(glb, properties);
    renumber_meshes(member(vrm, "firstPerson", "meshAnnotations"), meshes);
    const json_t *groups = member(vrm, "blendShapeMaster", "blendShapeGroups");
    for (size_t i = 0; i < json_array_size(groups); i++)
        renumber_meshes(json_object_get(json_array_get(groups, i), "binds"), meshes);
}

// For a node whose mesh is hidden or simulated. glTF forbids empty lists.
static void drop_meshless(const io_glb *glb, json_t *object, const char *key) {
    json_t *list = json_object_get(object, key);
    const json_t *nodes = json_object_get(glb->root, "nodes");
    for (size_t i = json_array_size(list); i-- > 0;) {
        uint32_t node = io_renumber(json_object_get(json_array_get(list, i), "node"),
                                    (io_renumbering){.count = json_array_size(nodes)});
        if (json_object_get(json_array_get(nodes, node), "mesh"))
            continue;
        json_array_remove(list, i);
        if (i == 0 && json_array_size(list) == 0)
            json_object_del(object, key);
    }
}

static void drop_meshless_binds(const io_glb *glb, json_t *expressions) {
    const char *name;
    json_t *expression;
    json_object_foreach(expressions, name, expression) {
        drop_meshless(glb, expression, "morphTargetBinds");
    }
}

static void relink_vrm1(const io_glb *glb, json_t *vrm, io_renumbering images) {
    io_renumber_key(json_object_get(vrm, "meta"), "thumbnailImage", images);
    drop_meshless(glb, json_object_get(vrm, "firstPerson"), "meshAnnotations");
    drop_meshless_binds(glb, member(vrm, "expressions", "preset"));
    drop_meshless_binds(glb, member(vrm, "expressions", "custom"));
}

static json_t *copy_extensions(io_glb *glb, json_t *owner, const json_t *extensions) {
    json_t *holder = json_pack("{so}", "extensions", json_deep_copy(extensions));
    io_glb_declare_within(glb, holder);
    json_object_update_new(owner, holder);
    return json_object_get(owner, "extensions");
}

void io_glb_end_avatar(io_glb *glb, const io_avatar *avatar, const uint32_t *meshes) {
    const json_t *extensions = copy_extensions(glb, glb->root, avatar->extensions);
    relink_vrm0(glb, json_object_get(extensions, "VRM"),
                through(glb, avatar->textures, avatar->texture_count, io_glb_texture),
                (io_renumbering){avatar->mesh_count, meshes, 0});
    relink_vrm1(glb, json_object_get(extensions, "VRMC_vrm"),
                through(glb, avatar->images, avatar->image_count, io_glb_image));
    for (size_t i = 0; i < json_array_size(avatar->node_extensions); i++)
        if (json_is_object(json_array_get(avatar->node_extensions, i)))
            copy_extensions(glb, json_array_get(json_object_get(glb->root, "nodes"), i),
                            json_array_get(avatar->node_extensions, i));
}
