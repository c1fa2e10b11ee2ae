// Materials and their textures.
#include "io/assimp/convert.h"

#include "io/assimp/x3d.h"
#include "io/model/finish.h"
#include "io/model/image.h"
#include "io/support/file.h"
#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

static const char *file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

// An embedded image is named "*INDEX", or by the file that it was made from.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *reference) {
    if (reference[0] == '*') {
        unsigned long index = strtoul(reference + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    for (unsigned i = 0; i < scene->mNumTextures; i++)
        if (strcmp(scene->mTextures[i]->mFilename.data, reference) == 0)
            return scene->mTextures[i];
    return NULL;
}

static uint32_t load_texture(ai_converter *c, const char *reference) {
    const struct aiTexture *embedded = find_embedded(c->scene, reference);
    if (!embedded || embedded->mHeight > 0) // these formats embed whole files, never bare pixels
        return io_model_add_texture_file(c->model, io_find_texture(&c->scratch, c->path, reference),
                                         c->log);
    return io_model_add_texture(c->model, file_name(embedded->mFilename.data),
                                (const uint8_t *)embedded->pcData, embedded->mWidth, c->log);
}

// Leaves `use` alone if the material has no such texture.
static void read_texture(ai_converter *c, const struct aiMesh *mesh, enum aiTextureType type,
                         io_texture_use *use) {
    const struct aiMaterial *material = c->scene->mMaterials[mesh->mMaterialIndex];
    struct aiString path;
    if (use->texture != IO_NONE || !mesh->mTextureCoords[0] ||
        aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), &path) != aiReturn_SUCCESS ||
        path.length == 0)
        return;
    const char *reference = ai_name(c, &path);
    if (c->format == AI_X3D)
        reference = x3d_decode_url(&c->scratch, reference);
    if (!json_object_get(c->textures_by_path, reference))
        json_object_set_new(c->textures_by_path, reference,
                            json_integer(load_texture(c, reference)));
    use->texture = (uint32_t)json_integer_value(json_object_get(c->textures_by_path, reference));

    int set = 0;
    (void)aiGetMaterialIntegerArray(material, AI_MATKEY_UVWSRC(type, 0), &set, NULL);
    use->uv_set = set > 0 && set < IO_MAX_UV_SETS && mesh->mTextureCoords[set] ? (uint32_t)set : 0;
    float transform[5] = {0, 0, 1, 1, 0}; // offset, scale and rotation
    (void)aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), transform,
                                  &(unsigned){5});
    for (int i = 0; i < 2; i++) {
        use->scale[i] = transform[2 + i];
        use->offset[i] = transform[i] * (c->format == AI_X3D ? use->scale[i] : 1); // it moves first
    }
}

static bool read_floats(const struct aiMaterial *material, const char *key, unsigned type,
                        unsigned index, float *values, unsigned count) {
    return aiGetMaterialFloatArray(material, key, type, index, values, &count) == aiReturn_SUCCESS;
}

static void read_factors(const ai_converter *c, const struct aiMaterial *material,
                         io_finish *finish) {
    if (!read_floats(material, AI_MATKEY_BASE_COLOR, finish->color, 3))
        read_floats(material, AI_MATKEY_COLOR_DIFFUSE, finish->color, 3);
    read_floats(material, AI_MATKEY_COLOR_EMISSIVE, finish->emission, 3);
    float value;
    // Exporters disagree on which end is opaque, and none means a model to be invisible.
    if (read_floats(material, AI_MATKEY_OPACITY, &value, 1) && value > 0)
        finish->color[3] = value;
    if (read_floats(material, AI_MATKEY_SHININESS, &value, 1))
        finish->roughness = io_roughness_from_shininess(c->format == AI_X3D ? 128 * value : value);
    if (read_floats(material, AI_MATKEY_METALLIC_FACTOR, &finish->metallic, 1))
        read_floats(material, AI_MATKEY_ROUGHNESS_FACTOR, &finish->roughness, 1);
}

static void add_material(ai_converter *c, const struct aiMesh *mesh) {
    const struct aiMaterial *material = c->scene->mMaterials[mesh->mMaterialIndex];
    struct aiString name = {0};
    (void)aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    bool is_invented = strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0;
    io_finish finish = io_finish_default(is_invented ? "" : ai_name(c, &name));
    if (mesh->mColors[0])
        finish.color[0] = finish.color[1] = finish.color[2] = 1;
    if (!is_invented && c->format != AI_PLY && c->format != AI_STL)
        read_factors(c, material, &finish);
    read_texture(c, mesh, aiTextureType_BASE_COLOR, &finish.color_map);
    read_texture(c, mesh, aiTextureType_DIFFUSE, &finish.color_map);
    read_texture(c, mesh, aiTextureType_NORMALS, &finish.normal_map);
    read_texture(c, mesh, aiTextureType_NORMAL_CAMERA, &finish.normal_map);
    read_texture(c, mesh, aiTextureType_EMISSIVE, &finish.emission_map);
    finish.has_texture_alpha = aiGetMaterialTextureCount(material, aiTextureType_OPACITY) > 0;
    io_model_add_finish(c->model, &finish);
}

uint32_t ai_material_of(ai_converter *c, const struct aiMesh *mesh) {
    if (mesh->mMaterialIndex >= c->scene->mNumMaterials)
        return IO_NONE;
    if (!c->materials[mesh->mMaterialIndex]) {
        add_material(c, mesh);
        c->materials[mesh->mMaterialIndex] = (uint32_t)json_array_size(c->model->materials);
    }
    return c->materials[mesh->mMaterialIndex] - 1;
}
