// Whether this reader can do what the file asks: its version and its required extensions.
#include "io/gltf/requirements.h"

#include <fnmatch.h>
#include <string.h>

static bool can_read(const char *extension) {
    static const char *const patterns[] = {"KHR_mesh_quantization", "EXT_meshopt_compression",
                                           "KHR_meshopt_compression", "KHR_node_visibility",
                                           // These are carried along with the materials.
                                           "*_materials_*", "*_texture_*",
                                           // These change no mesh.
                                           "*_lights_*", "KHR_xmp*", "VRM", "VRMC_*"};
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++)
        if (fnmatch(patterns[i], extension, 0) == 0)
            return true;
    return false;
}

bool gltf_refuse_draco(gltf_item item) {
    return GLTF_FAIL_AS(SUP_ERROR_UNSUPPORTED, item,
                        "its meshes are compressed with Draco (" GLTF_DRACO "), which Supple does "
                        "not read; convert it with `npx @gltf-transform/cli copy IN OUT.glb`, or "
                        "export it again with compression off");
}

static bool check_extensions(gltf_item required) {
    for (uint32_t i = 0; i < gltf_length(required); i++) {
        gltf_item extension = gltf_element(required, i);
        const char *name = json_string_value(extension.json);
        if (!name)
            return GLTF_FAIL(extension, "expected the name of an extension");
        if (strcmp(name, GLTF_DRACO) == 0)
            return gltf_refuse_draco(extension);
        if (!can_read(name))
            return GLTF_FAIL_AS(SUP_ERROR_UNSUPPORTED, extension,
                                "it needs the extension %.80s, which Supple does not read; export "
                                "it again without that extension",
                                name);
    }
    return gltf_check_array(required);
}

static bool check_version(gltf_item asset) {
    gltf_item version = gltf_member(asset, "version"), least = gltf_member(asset, "minVersion");
    const char *text = json_string_value(version.json), *needed = json_string_value(least.json);
    if (!text)
        return GLTF_FAIL(version, "expected \"2.0\"; without it, this is not a glTF 2 file");
    bool is_too_new = needed && strcmp(needed, "2.0") != 0;
    if (is_too_new || (strncmp(text, "2.", 2) != 0 && strcmp(text, "2") != 0))
        return GLTF_FAIL_AS(SUP_ERROR_UNSUPPORTED, is_too_new ? least : version,
                            "is \"%.20s\", and only 2.0 is read; export it again as glTF 2.0",
                            is_too_new ? needed : text);
    return true;
}

bool gltf_check_requirements(gltf_reader *reader) {
    static const char *const lists[] = {"accessors", "animations", "buffers", "bufferViews",
                                        "images",    "materials",  "meshes",  "nodes",
                                        "samplers",  "scenes",     "skins",   "textures"};
    if (!check_version(gltf_top(reader, "asset")) ||
        !check_extensions(gltf_top(reader, "extensionsRequired")))
        return false;
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        if (!gltf_check_objects(gltf_top(reader, lists[i])))
            return false;
    return true;
}
