#include "paints.h"

#include "gl.h"
#include <stb_image.h>
#include <string.h>

static GLuint make_texture(const uint8_t *rgba, int width, int height,
                           const sup_scene_texture *how) {
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    GLuint texture;
    gl.GenTextures(1, &texture);
    gl.BindTexture(GL_TEXTURE_2D, texture);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                  rgba);
    gl.GenerateMipmap(GL_TEXTURE_2D);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, how->nearest ? GL_NEAREST : GL_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[how->wrap_u]);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[how->wrap_v]);
    return texture;
}

static GLuint load_texture(const sup_scene_texture *texture, const char *beside) {
    size_t folder = strlen(beside), name = strlen(texture->file) + 1;
    while (folder > 0 && !strchr("/\\", beside[folder - 1]))
        folder--;
    char *path = memcpy(NEW(char, folder + name), beside, folder);
    memcpy(path + folder, texture->file, name);
    int width, height;
    uint8_t *rgba = stbi_load(path, &width, &height, NULL, 4);
    GLuint made = rgba ? make_texture(rgba, width, height, texture) : 0;
    if (!rgba)
        fprintf(stderr, "supple-player: leaving out %s: %s\n", path, stbi_failure_reason());
    stbi_image_free(rgba);
    free(path);
    return made;
}

void paints_load(paints *all, const sup_scene *scene, const char *path) {
    uint32_t count = 0;
    while (sup_scene_texture_at(scene, count))
        count++;
    *all = (paints){scene, .textures = NEW(unsigned, count)};
    for (uint32_t i = 0; i < count; i++)
        all->textures[i] = load_texture(sup_scene_texture_at(scene, i), path);
}

void paints_free(paints *all) {
    free(all->textures);
}

static unsigned texture_at(const paints *all, uint32_t index) {
    return index == SUP_NO_INDEX ? 0 : all->textures[index];
}

float linear_from_srgb(float value) {
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

paint paint_plain(uint32_t srgb) {
    paint plain = {.color[3] = 1, .roughness = 0.5F};
    for (int k = 0; k < 3; k++)
        plain.color[k] = linear_from_srgb((float)(srgb >> (16 - 8 * k) & 255) / 255);
    return plain;
}

paint paint_for_object(uint32_t index) {
    static const uint32_t colors[] = {0xE2654E, 0x2FA3A5, 0xEDB341, 0x5C80D6, 0x83B655, 0xCF6BA4};
    return paint_plain(colors[index % 6]);
}

paint paint_of_material(const paints *all, const sup_scene_material *material) {
    paint made = {
        .shading = material->unlit ? UNLIT : LIT,
        .blending = material->alpha_mode == SUP_ALPHA_BLEND ? BLENDED : SOLID,
        .emission = material->emission,
        // Without its texture, the factor alone would make a mirror of most things.
        .metallic = material->metallic_roughness_texture == SUP_NO_INDEX ? material->metallic : 0,
        .roughness = material->roughness,
        .alpha_cutoff = material->alpha_mode == SUP_ALPHA_MASK ? material->alpha_cutoff : 0,
        .color_texture = texture_at(all, material->color_texture),
        .emission_texture = texture_at(all, material->emission_texture)};
    memcpy(made.color, material->color, sizeof made.color);
    return made;
}

static unsigned sprite_texture(paints *all, sup_sprite sprite) {
    unsigned *texture = &all->sprites[sprite % MOST_SPRITES];
    if (!*texture) {
        uint32_t side = sup_sprite_columns(sprite) > 1 ? 512 : 256;
        uint8_t *rgba = NEW(uint8_t, (size_t)4 * side * side);
        CHECK(sup_sprite_draw, sprite, side, rgba);
        const sup_scene_texture how = {.wrap_u = SUP_WRAP_CLAMP, .wrap_v = SUP_WRAP_CLAMP};
        *texture = make_texture(rgba, (int)side, (int)side, &how);
        free(rgba);
    }
    return *texture;
}

paint paint_of_particles(paints *all, const sup_scene_look *look,
                         const sup_particle_render *render) {
    unsigned own = texture_at(all, look->texture);
    return (paint){.shading = render->as == SUP_AS_POINT ? POINTS : SPRITES,
                   .blending = render->blend == SUP_BLEND_ADD ? ADDED : BLENDED,
                   .color = {1, 1, 1, 1},
                   .color_texture = own ? own : sprite_texture(all, render->sprite)};
}

bool material_is_blank(const sup_scene_material *material) {
    const float *c = material->color;
    return c[0] > 0.35F && c[0] == c[1] && c[0] == c[2] &&
           material->color_texture == SUP_NO_INDEX && material->alpha_mode == SUP_ALPHA_OPAQUE &&
           length(material->emission) == 0;
}
