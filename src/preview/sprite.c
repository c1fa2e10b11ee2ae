#include "preview/sprite.h"

#include <stdlib.h>

#define MAX_LEVELS 11
_Static_assert(PV_MAX_SPRITE_SIDE == 1 << (MAX_LEVELS - 1), "one level for each halving");

#define FAINTEST (0.5F / 255)

// Level i of an axis has 2^i texels, but for the last, which has as many as the image.
typedef struct axis {
    int sizes[MAX_LEVELS], count;
} axis;

struct pv_sprite {
    axis across, down;
    uint32_t cell_count;
    float radius;
    pv_vec *levels[MAX_LEVELS][MAX_LEVELS]; // [down][across], each with every cell in turn
};

// A rectangle of texels, whose edges may cut through some. It has `bytes` or `texels`.
typedef struct region {
    const uint8_t *bytes;
    const pv_vec *texels;
    size_t stride;
    double left, top, width, height;
} region;

static axis make_axis(uint32_t pixels, uint32_t cells) {
    int finest = (int)fmax(fmin(pixels, PV_MAX_SPRITE_SIDE) / cells, 1);
    axis made = {0};
    for (int size = 1; size < finest; size *= 2)
        made.sizes[made.count++] = size;
    made.sizes[made.count++] = finest;
    return made;
}

static pv_cell cell_at(const pv_sprite *sprite, uint32_t index, int across, int down) {
    int width = sprite->across.sizes[across], height = sprite->down.sizes[down];
    return (pv_cell){sprite->levels[down][across] + (size_t)index * (width + 2) * (height + 2),
                     width, height};
}

static pv_vec read_texel(const region *from, int x, int y) {
    size_t index = (size_t)y * from->stride + x;
    if (!from->bytes)
        return from->texels[index];
    const uint8_t *rgba = from->bytes + 4 * index;
    return (pv_vec){rgba[0], rgba[1], rgba[2], 255} * ((float)rgba[3] / (255 * 255));
}

static pv_vec mean_over(const region *from, double left, double top, double right, double bottom) {
    const double sliver = 1e-6; // rounding must not reach past the last texel
    pv_vec sum = {0};
    for (int y = (int)top; y < bottom - sliver; y++) {
        double height = (y + 1 < bottom ? y + 1 : bottom) - (y > top ? y : top);
        for (int x = (int)left; x < right - sliver; x++) {
            double width = (x + 1 < right ? x + 1 : right) - (x > left ? x : left);
            sum += read_texel(from, x, y) * (float)(width * height);
        }
    }
    return sum / (float)((right - left) * (bottom - top));
}

static void shrink(const region *from, pv_cell to) {
    pv_vec *texels = (pv_vec *)to.texels;
    size_t stride = (size_t)to.width + 2;
    double across = from->width / to.width, down = from->height / to.height;
    for (int y = 0; y < to.height; y++) {
        pv_vec *row = texels + (y + 1) * stride;
        double top = from->top + y * down;
        for (int x = 0; x < to.width; x++)
            row[x + 1] = mean_over(from, from->left + x * across, top,
                                   from->left + (x + 1) * across, top + down);
        row[0] = row[1];
        row[to.width + 1] = row[to.width];
    }
    memcpy(texels, texels + stride, stride * sizeof *texels);
    memcpy(texels + (to.height + 1) * stride, texels + to.height * stride, stride * sizeof *texels);
}

static region region_of(pv_cell cell) {
    return (region){NULL, cell.texels, (size_t)cell.width + 2, 1, 1, cell.width, cell.height};
}

static float radius_of(pv_cell cell) {
    float squared = 0;
    for (int y = 0; y < cell.height; y++) {
        for (int x = 0; x < cell.width; x++) {
            float u = (fabsf((float)x + 0.5F - (float)cell.width / 2) + 1) / (float)cell.width;
            float v = (fabsf((float)y + 0.5F - (float)cell.height / 2) + 1) / (float)cell.height;
            if (cell.texels[(y + 1) * (cell.width + 2) + x + 1][3] > FAINTEST)
                squared = pv_max(u * u + v * v, squared);
        }
    }
    return sqrtf(squared);
}

static void fill_cell(pv_sprite *sprite, uint32_t index, region image) {
    int widest = sprite->across.count - 1, tallest = sprite->down.count - 1;
    for (int j = tallest; j >= 0; j--) {
        for (int i = widest; i >= 0; i--) {
            region from = i < widest    ? region_of(cell_at(sprite, index, i + 1, j))
                          : j < tallest ? region_of(cell_at(sprite, index, i, j + 1))
                                        : image;
            shrink(&from, cell_at(sprite, index, i, j));
        }
    }
    sprite->radius = pv_max(radius_of(cell_at(sprite, index, widest, tallest)), sprite->radius);
}

pv_sprite *pv_sprite_create(const uint8_t *rgba, uint32_t width, uint32_t height, uint32_t columns,
                            uint32_t rows) {
    pv_sprite *sprite = rgba ? calloc(1, sizeof *sprite) : NULL;
    if (!sprite)
        return NULL;
    sprite->across = make_axis(width, columns);
    sprite->down = make_axis(height, rows);
    sprite->cell_count = columns * rows;
    for (int j = 0; j < sprite->down.count; j++) {
        for (int i = 0; i < sprite->across.count; i++) {
            size_t texels = (size_t)(sprite->across.sizes[i] + 2) * (sprite->down.sizes[j] + 2);
            sprite->levels[j][i] = malloc(texels * sprite->cell_count * sizeof(pv_vec));
            if (!sprite->levels[j][i]) {
                pv_sprite_destroy(sprite);
                return NULL;
            }
        }
    }
    double across = (double)width / columns, down = (double)height / rows;
    for (uint32_t y = 0; y < rows; y++)
        for (uint32_t x = 0; x < columns; x++)
            fill_cell(sprite, y * columns + x,
                      (region){rgba, NULL, width, x * across, y * down, across, down});
    return sprite;
}

void pv_sprite_destroy(pv_sprite *sprite) {
    for (int j = 0; sprite && j < sprite->down.count; j++)
        for (int i = 0; i < sprite->across.count; i++)
            free(sprite->levels[j][i]);
    free(sprite);
}

static int level_within(const axis *levels, float size) {
    int level = 0;
    while (level + 1 < levels->count && (float)levels->sizes[level + 1] <= size)
        level++;
    return level;
}

pv_cell pv_sprite_cell(const pv_sprite *sprite, uint32_t index, float width, float height) {
    return cell_at(sprite, index, level_within(&sprite->across, width),
                   level_within(&sprite->down, height));
}

float pv_sprite_radius(const pv_sprite *sprite) {
    return sprite->radius;
}
