// The public calls on texture layouts.
#include "cook/texture/layout.h"

#include "cook/texture/uv_texels.h"
#include "core/error.h"
#include "core/float_mode.h"
#include "core/math.h"
#include "core/strided.h"
#include <supple/mesh.h>

#define ROW(field, type) SUP_ROW(sup_texture_layout_def, field, type)

static const char *const kinds[] = {"index", "uv", NULL};

// clang-format off
static const sup_param rows[] = {
    {ROW(kind, ENUM), 0, "", 0, 1, {0}, kinds, "What picks a vertex's texel: its number, or its UV"},
    {ROW(width, UINT), SUP_PARAM_ZERO_AUTO, "texels", 0, SUP_MAX_TEXTURE_WIDTH, {0}, NULL,
     "Automatic is the smallest that works"},
};
// clang-format on

const sup_def_table sup_texture_layout_table = {"sup_texture_layout_def",
                                                sizeof(sup_texture_layout_def),
                                                SUP_SIZE_THROUGH(sup_texture_layout_def, allocator),
                                                0,
                                                SUP_ROWS(rows),
                                                0};

static sup_status find_index_texels(uint32_t width, sup_texture_layout *layout, sup_error *error) {
    uint32_t count = layout->vertex_count;
    layout->width = width ? width : (uint32_t)ceil(sqrt(count));
    layout->height = round_up(count, layout->width) / layout->width;
    if (layout->height > SUP_MAX_TEXTURE_WIDTH)
        return SUP_FAIL(error, SUP_ERROR_LIMIT,
                        "%u vertices need %u rows at a width of %u; the limit is %u", count,
                        layout->height, width, SUP_MAX_TEXTURE_WIDTH);
    for (uint32_t v = 0; v < count; v++)
        layout->texels[v] = v;
    return SUP_OK;
}

static sup_status set_up(const sup_texture_layout_def *def, sup_texture_layout *layout,
                         sup_error *error) {
    layout->vertex_count = def->vertex_count;
    layout->texels = SUP_TAKE(&layout->pool, uint32_t, def->vertex_count);
    layout->offsets = sup_pool_take_scratch(&layout->pool, def->vertex_count, sizeof(sup_vec3));
    layout->normals = sup_pool_take_scratch(&layout->pool, def->vertex_count, sizeof(sup_vec3));
    if (layout->pool.failed)
        return SUP_FAIL_MEMORY(error);
    if (def->kind == SUP_LAYOUT_INDEX)
        return find_index_texels(def->width, layout, error);
    sup_pool scratch = sup_pool_make(&def->allocator);
    sup_status status = sup_find_uv_texels(def, &scratch, layout, error);
    sup_pool_free(&scratch);
    return status;
}

sup_status sup_texture_layout_create(const sup_texture_layout_def *def, sup_texture_layout **layout,
                                     sup_error *error) {
    sup_texture_layout_def whole;
    SUP_REQUIRE(layout, error);
    SUP_TRY(sup_def_adopt(&sup_texture_layout_table, def, &whole, error));
    SUP_TRY(sup_allocator_check(&whole.allocator, error));
    if (whole.vertex_count == 0 || whole.vertex_count > SUP_MAX_MESH_VERTICES)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "vertex_count is %u; expected 1 to %u",
                        whole.vertex_count, SUP_MAX_MESH_VERTICES);
    sup_texture_layout *made = SUP_NEW_OWNER(&whole.allocator, sup_texture_layout);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = leave_with(host_mode, set_up(&whole, made, error));
    if (status == SUP_OK)
        *layout = made;
    else
        sup_texture_layout_destroy(made);
    return status;
}

void sup_texture_layout_destroy(sup_texture_layout *layout) {
    if (layout)
        sup_pool_free(&layout->pool);
}

sup_status sup_texture_layout_get_info(const sup_texture_layout *layout,
                                       sup_texture_layout_info *info, sup_error *error) {
    SUP_REQUIRE(layout, error);
    SUP_TRY(sup_check_size(info, "sup_texture_layout_info",
                           SUP_SIZE_THROUGH(sup_texture_layout_info, texels), sizeof *info, error));
    sup_write_sized(info, &(sup_texture_layout_info){0, layout->vertex_count, layout->width,
                                                     layout->height, layout->texels});
    return SUP_OK;
}

sup_status sup_texture_layout_read_uvs(const sup_texture_layout *layout, sup_buffer uvs,
                                       sup_error *error) {
    SUP_REQUIRE(layout, error);
    SUP_REQUIRE(uvs.data, error);
    uint64_t host_mode = sup_float_mode_enter();
    for (uint32_t v = 0; v < layout->vertex_count; v++) {
        uint32_t column = layout->texels[v] % layout->width,
                 row = layout->texels[v] / layout->width;
        float uv[2] = {((float)column + 0.5F) / (float)layout->width,
                       ((float)row + 0.5F) / (float)layout->height};
        buffer_put(uvs, v, uv, sizeof uv);
    }
    return leave_with(host_mode, SUP_OK);
}
