#include "io/output/glb/materials.h"

#include "io/model/materials.h"
#include "io/output/glb/textures.h"
#include <string.h>

// Returns whether to keep the member.
typedef bool member_visitor(const char *key, json_t *value, void *user);

// Visits the members at every depth, but for `extras`, whose keys mean nothing to glTF.
static void visit_members(json_t *json, member_visitor *visit, void *user) {
    for (size_t i = 0; i < json_array_size(json); i++)
        visit_members(json_array_get(json, i), visit, user);
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(json, next, key, value) {
        if (strcmp(key, "extras") == 0)
            continue;
        if (visit(key, value, user))
            visit_members(value, visit, user);
        else
            json_object_del(json, key);
    }
}

// These hold indices into lists of the source file that a bake does not carry.
static bool points_outside(const char *extension) {
    return !strcmp(extension, "KHR_xmp_json_ld") || !strcmp(extension, "KHR_xmp") ||
           !strcmp(extension, "KHR_techniques_webgl") || !strcmp(extension, "MSFT_lod");
}

static bool is_texture_reference(const char *key, const json_t *value) {
    size_t length = strlen(key), suffix = strlen("Texture");
    return length >= suffix && !strcmp(key + length - suffix, "Texture") && json_is_object(value);
}

static bool relink(const char *key, json_t *value, void *glb) {
    if (is_texture_reference(key, value)) {
        uint32_t texture = io_glb_texture(
            glb, io_renumber(json_object_get(value, "index"), (io_renumbering){.count = IO_NONE}));
        io_glb_set_index(value, "index", texture);
        return texture != IO_NONE;
    }
    if (strcmp(key, "texCoord") == 0) // without it, the first set is used
        return json_number_value(value) >= 0 && json_number_value(value) < IO_MAX_UV_SETS;
    return !points_outside(key);
}

static bool declare_extensions(const char *key, json_t *value, void *glb) {
    if (strcmp(key, "extensions") != 0)
        return true;
    const char *name;
    json_t *extension;
    json_object_foreach(value, name, extension) {
        io_glb_declare(glb, "extensionsUsed", name);
    }
    return json_object_size(value) > 0;
}

void io_glb_declare_within(io_glb *glb, json_t *json) {
    visit_members(json, declare_extensions, glb);
}

// A simulated mesh has no tangents, and a player makes them only for a material with a normal map.
static void ask_for_tangents(io_glb *glb, json_t *material) {
    const json_t *extensions = json_object_get(material, "extensions");
    const json_t *coat = json_object_get(extensions, "KHR_materials_clearcoat");
    bool needs_them = json_object_get(extensions, "KHR_materials_anisotropy") ||
                      json_object_get(coat, "clearcoatNormalTexture");
    if (!needs_them || json_object_get(material, "normalTexture"))
        return;
    uint32_t texture = io_glb_add_flat_normal_map(glb);
    if (texture != IO_NONE)
        json_object_set_new(material, "normalTexture",
                            json_pack("{sI}", "index", (json_int_t)texture));
}

static json_t *copy_material(io_glb *glb, const json_t *from) {
    json_t *material = json_is_object(from) ? json_deep_copy(from) : json_object();
    visit_members(material, relink, glb);
    io_glb_declare_within(glb, material);
    ask_for_tangents(glb, material);
    return material;
}

// glTF's own default is bare metal and invisible from behind, which suits no cloth.
static json_t *stand_in(bool has_vertex_colors) {
    double grey = has_vertex_colors ? 1 : 0.8;
    return json_pack("{sss{s[ffff]sfsf}sb}", "name", has_vertex_colors ? "vertex colours" : "plain",
                     "pbrMetallicRoughness", "baseColorFactor", grey, grey, grey, 1.0,
                     "metallicFactor", 0.0, "roughnessFactor", 0.6, "doubleSided", 1);
}

uint32_t io_glb_material(io_glb *glb, uint32_t material, bool has_vertex_colors) {
    const json_t *materials = glb->recording->stage->materials;
    size_t count = json_array_size(materials);
    uint32_t *index = &glb->materials[material < count ? material : count + has_vertex_colors];
    if (*index == IO_NONE)
        *index =
            io_glb_append(glb->root, "materials",
                          material < count ? copy_material(glb, json_array_get(materials, material))
                                           : stand_in(has_vertex_colors));
    return *index;
}

static bool count_uv_sets(const char *key, json_t *value, void *user) {
    uint32_t *most = user, needed = is_texture_reference(key, value);
    if (strcmp(key, "texCoord") == 0)
        needed = (uint32_t)json_number_value(value) + 1;
    *most = needed > *most ? needed : *most;
    return true;
}

uint32_t io_glb_uv_sets_needed(const io_glb *glb, uint32_t material) {
    uint32_t most = 0;
    visit_members(json_array_get(json_object_get(glb->root, "materials"), material), count_uv_sets,
                  &most);
    return most;
}
