#include "preview/texture.h"

#include "preview/color.h"
#include <stdlib.h>

#define MAX_LEVELS 13
_Static_assert(PV_MAX_TEXTURE_SIDE == 1 << (MAX_LEVELS - 1), "one level for each halving");

typedef struct mip {
    int width, height;
    uint8_t *rgba;
} mip;

struct pv_texture {
    const pv_srgb *srgb; // null for linear data
    int level_count;
    mip levels[MAX_LEVELS];
};

static inline pv_vec texel(const pv_texture *texture, const mip *level, int x, int y) {
    const uint8_t *rgba = level->rgba + 4 * ((size_t)y * level->width + x);
    if (texture->srgb)
        return pv_decode(texture->srgb, rgba);
    return (pv_vec){rgba[0], rgba[1], rgba[2], rgba[3]} * (1.0F / 255);
}

// Averages the texels of `from` under texel (x, y) of `to`. Clear ones count for little, or the
// colour hidden in them would fringe a cut-out.
static void shrink_texel(const pv_texture *texture, const mip *from, mip *to, int x, int y) {
    pv_vec sum = {0}, weights = {0};
    for (int j = y * from->height / to->height; j < (y + 1) * from->height / to->height; j++) {
        for (int i = x * from->width / to->width; i < (x + 1) * from->width / to->width; i++) {
            pv_vec color = texel(texture, from, i, j);
            pv_vec weight = pv_splat(color[3] + 0.01F);
            weight[3] = 1;
            sum += color * weight;
            weights += weight;
        }
    }
    pv_vec mean = sum / weights;
    uint8_t *rgba = to->rgba + 4 * ((size_t)y * to->width + x);
    if (texture->srgb)
        pv_encode(texture->srgb, mean, rgba);
    else
        for (int i = 0; i < 4; i++)
            rgba[i] = (uint8_t)lroundf(mean[i] * 255);
}

static mip halved(mip level) {
    return (mip){level.width > 1 ? level.width / 2 : 1, level.height > 1 ? level.height / 2 : 1,
                 NULL};
}

static bool add_level(pv_texture *texture, const mip *from, mip level) {
    size_t size = 4 * (size_t)level.width * level.height;
    level.rgba = malloc(size);
    if (!level.rgba)
        return false;
    if (level.width == from->width && level.height == from->height)
        memcpy(level.rgba, from->rgba, size);
    else
        for (int y = 0; y < level.height; y++)
            for (int x = 0; x < level.width; x++)
                shrink_texel(texture, from, &level, x, y);
    texture->levels[texture->level_count++] = level;
    return true;
}

pv_texture *pv_texture_create(const uint8_t *rgba, uint32_t width, uint32_t height, bool is_color) {
    pv_texture *texture = calloc(1, sizeof *texture);
    if (!texture)
        return NULL;
    texture->srgb = is_color ? pv_srgb_tables() : NULL;
    mip from = {(int)width, (int)height, (uint8_t *)rgba}, next = from;
    while (next.width > PV_MAX_TEXTURE_SIDE || next.height > PV_MAX_TEXTURE_SIDE)
        next = halved(next);
    while (add_level(texture, &from, next)) {
        from = texture->levels[texture->level_count - 1];
        if (from.width == 1 && from.height == 1)
            return texture;
        next = halved(from);
    }
    pv_texture_destroy(texture);
    return NULL;
}

void pv_texture_destroy(pv_texture *texture) {
    for (int i = 0; texture && i < texture->level_count; i++)
        free(texture->levels[i].rgba);
    free(texture);
}

// Brings a coordinate into [0, 1].
static float wrap_coordinate(float t, pv_wrap wrap) {
    if (wrap == PV_CLAMP)
        return pv_clamp(t, 0, 1);
    t = pv_clamp(t, -1e6F, 1e6F);
    if (wrap == PV_REPEAT)
        return t - (float)pv_floor(t);
    return 1 - fabsf(t - 2 * (float)pv_floor(t / 2) - 1);
}

// For an index at most one past either end.
static inline int wrap_index(int i, int size, pv_wrap wrap) {
    if (i >= 0 && i < size)
        return i;
    return (i < 0) == (wrap == PV_REPEAT) ? size - 1 : 0;
}

static pv_vec bilinear(const pv_texture *texture, int index, const pv_sampler *sampler, float u,
                       float v) {
    const mip *level = &texture->levels[index];
    float x = u * (float)level->width - 0.5F, y = v * (float)level->height - 0.5F;
    int i = pv_floor(x), j = pv_floor(y);
    int left = wrap_index(i, level->width, sampler->wrap_u);
    int right = wrap_index(i + 1, level->width, sampler->wrap_u);
    int top = wrap_index(j, level->height, sampler->wrap_v);
    int bottom = wrap_index(j + 1, level->height, sampler->wrap_v);
    x -= (float)i;
    return pv_mix(
        pv_mix(texel(texture, level, left, top), texel(texture, level, right, top), x),
        pv_mix(texel(texture, level, left, bottom), texel(texture, level, right, bottom), x),
        y - (float)j);
}

pv_vec pv_texture_sample(const pv_texture *texture, const pv_sampler *sampler, float u, float v,
                         pv_vec footprint) {
    const mip *finest = &texture->levels[0];
    float width = (float)finest->width, height = (float)finest->height;
    u = wrap_coordinate(u, sampler->wrap_u);
    v = wrap_coordinate(v, sampler->wrap_v);
    pv_vec texels = footprint * (pv_vec){width, height, width, height};
    texels *= texels;
    // Halving the squared length picks half a level finer: two tent filters in a row blur too much.
    float squared = pv_max(texels[0] + texels[1], texels[2] + texels[3]) / 2;
    if (squared > 1) {
        float level = pv_min(log2f(squared) / 2, (float)(texture->level_count - 1));
        int fine = (int)level, coarse = fine + (fine + 1 < texture->level_count);
        return pv_mix(bilinear(texture, fine, sampler, u, v),
                      bilinear(texture, coarse, sampler, u, v), level - (float)fine);
    }
    if (!sampler->nearest)
        return bilinear(texture, 0, sampler, u, v);
    return texel(texture, finest, (int)pv_min(u * width, width - 1),
                 (int)pv_min(v * height, height - 1));
}
