#include "texture/write.h"

#include "core/def.h"
#include "core/error.h"
#include "core/math.h"
#include <string.h>

#define LARGEST_HALF 65504.0F
#define LEAST_NORMAL_HALF 0x1p-14F

static uint32_t texel_size(sup_texel_format format) {
    return format == SUP_TEXEL_RGBA16F ? 4 * sizeof(uint16_t) : 4 * sizeof(float);
}

sup_status sup_texture_adopt(const sup_offset_texture *given, uint32_t vertex_count,
                             sup_offset_texture *whole, sup_error *error) {
    SUP_TRY(sup_check_size(given, "sup_offset_texture",
                           SUP_SIZE_THROUGH(sup_offset_texture, normals), sizeof *given, error));
    *whole = (sup_offset_texture){.size = sizeof *whole};
    sup_read_sized(whole, given);
    SUP_REQUIRE(given->layout, error);
    if ((uint32_t)whole->format > SUP_TEXEL_RGBA16F)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%u names no format of texel",
                        (uint32_t)whole->format);
    if ((uint32_t)whole->axes > SUP_AXES_OBJECT)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%u names no axes",
                        (uint32_t)whole->axes);
    uint32_t row = given->layout->width * texel_size(whole->format);
    whole->row_pitch = whole->row_pitch ? whole->row_pitch : row;
    if (whole->row_pitch < row)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "row_pitch is %u; a row of %u texels takes %u bytes", whole->row_pitch,
                        given->layout->width, row);
    if (given->layout->vertex_count < vertex_count)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "the layout has %u vertices, but the object has %u",
                        given->layout->vertex_count, vertex_count);
    return SUP_OK;
}

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// Ties go to even.
static uint16_t half_of(float value) {
    float size = min_f(fabsf(value), LARGEST_HALF);
    uint32_t bits = bits_of(size), sign = bits_of(value) >> 16 & 0x8000;
    // Floats near 0.5 are as far apart as the smallest halves, so adding it rounds to those.
    uint32_t small = bits_of(size + 0.5F) - bits_of(0.5F);
    uint32_t normal = (bits - ((127U - 15) << 23) + 0xFFF + (bits >> 13 & 1)) >> 13;
    return (uint16_t)(sign | (size < LEAST_NORMAL_HALF ? small : normal));
}

// Backwards, so that the first of those that share a texel is the one that stays.
static void scatter(const sup_offset_texture *texture, const sup_vec3 *values, uint32_t count,
                    char *pixels) {
    const uint32_t *texels = texture->layout->texels;
    uint32_t width = texture->layout->width, size = texel_size(texture->format);
    size_t padding = texture->row_pitch - width * size;
    for (uint32_t v = count; v-- > 0;) {
        char *to = pixels + (size_t)texels[v] * size + (padding ? texels[v] / width * padding : 0);
        sup_vec3 a = values[v];
        if (texture->format == SUP_TEXEL_RGBA16F)
            memcpy(to, (uint16_t[]){half_of(a.x), half_of(a.y), half_of(a.z), half_of(1)},
                   4 * sizeof(uint16_t));
        else
            memcpy(to, (float[]){a.x, a.y, a.z, 1}, 4 * sizeof(float));
    }
}

// An object that is scaled flat has no such axes, and gets no offsets.
static void use_object_axes(const sup_offset_texture *texture, uint32_t count,
                            const sup_matrix *object) {
    sup_vec3 *offsets = texture->layout->offsets, *normals = texture->layout->normals;
    sup_matrix inverse = {0};
    sup_matrix_invert(object, &inverse);
    for (uint32_t v = 0; texture->offsets && v < count; v++)
        offsets[v] = matrix_direction(&inverse, offsets[v]);
    for (uint32_t v = 0; texture->normals && v < count; v++) {
        sup_vec3 n = normals[v];
        normals[v] = v3_normalize_or(
            v3(v3_dot(object->x, n), v3_dot(object->y, n), v3_dot(object->z, n)), n);
    }
}

void sup_texture_write(const sup_offset_texture *texture, uint32_t vertex_count,
                       const sup_matrix *object) {
    if (texture->axes == SUP_AXES_OBJECT)
        use_object_axes(texture, vertex_count, object);
    if (texture->offsets)
        scatter(texture, texture->layout->offsets, vertex_count, texture->offsets);
    if (texture->normals)
        scatter(texture, texture->layout->normals, vertex_count, texture->normals);
}
