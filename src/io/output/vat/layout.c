#include "io/output/vat/layout.h"

#include <math.h>

#define PORTABLE_SIDE 4096 // that phones take too

static uint32_t divide_up(uint32_t a, uint32_t b) {
    return (a + b - 1) / b;
}

// Rows of about equal length waste the least.
static uint32_t default_width(uint32_t vertex_count) {
    uint32_t rows = divide_up(vertex_count, PORTABLE_SIDE);
    return rows ? divide_up(vertex_count, rows) : 1;
}

// One frame is laid out as a live offset texture is.
static bool lay_out_frame(sup_texture_layout_info *frame, io_arena *arena, const io_mesh *mesh,
                          uint32_t vertex_count, io_vat_options options, sup_error *error) {
    sup_texture_layout_def def = sup_texture_layout_def_default();
    def.vertex_count = vertex_count;
    def.width = options.size || options.by_uv ? options.size : default_width(vertex_count);
    if (options.by_uv) {
        if (!mesh->uvs[0])
            return IO_FAIL(error, SUP_ERROR_BAD_MESH, "the mesh has no UVs; use --layout index");
        def.kind = SUP_LAYOUT_UV;
        def.positions = (sup_array){mesh->positions, 0};
        def.uvs = (sup_array){mesh->uvs[0], 0};
    }
    sup_texture_layout *layout;
    if (sup_texture_layout_create(&def, &layout, error) != SUP_OK)
        return false;
    frame->size = sizeof *frame;
    bool ok = sup_texture_layout_get_info(layout, frame, error) == SUP_OK;
    if (ok)
        frame->texels = io_arena_copy(arena, frame->texels, vertex_count, sizeof(uint32_t));
    sup_texture_layout_destroy(layout);
    return ok;
}

// Frames go side by side where that makes a tall texture squarer, and its width is not settled.
static uint32_t count_columns(const sup_texture_layout_info *frame, uint32_t frame_count,
                              io_vat_options options) {
    double rows = 2.0 * frame->height * frame_count;
    if (rows <= PORTABLE_SIDE || options.is_openvat || (options.size && !options.by_uv))
        return 1;
    return (uint32_t)fmin(fmax(round(sqrt(rows / frame->width)), 1), frame_count);
}

static bool check_size(uint64_t width, uint64_t height, io_vat_options options, sup_error *error) {
    bool is_too_large = width * height > IO_VAT_MAX_TEXELS;
    if (!is_too_large && width <= IO_VAT_MAX_SIDE && height <= IO_VAT_MAX_SIDE)
        return true;
    const char *other_way = options.size && !is_too_large ? ", or raise --size" : "";
    if (options.by_uv)
        other_way = options.size ? " or --size, or use --layout index" : ", or use --layout index";
    return IO_FAIL(error, SUP_ERROR_LIMIT,
                   "the texture would be %llu by %llu, and may have at most %d texels a side and "
                   "%u million in all; lower --fps or --duration%s",
                   (unsigned long long)width, (unsigned long long)height, IO_VAT_MAX_SIDE,
                   IO_VAT_MAX_TEXELS / 1000000, other_way);
}

bool io_vat_lay_out(io_vat_layout *layout, io_arena *arena, const io_mesh *mesh,
                    uint32_t vertex_count, uint32_t frame_count, io_vat_options options,
                    sup_error *error) {
    sup_texture_layout_info frame;
    if (!lay_out_frame(&frame, arena, mesh, vertex_count, options, error))
        return false;
    uint32_t columns = count_columns(&frame, frame_count, options);
    uint64_t width = (uint64_t)frame.width * columns;
    uint64_t height = 2 * (uint64_t)frame.height * divide_up(frame_count, columns);
    if (!check_size(width, height, options, error))
        return false;
    *layout = (io_vat_layout){.width = (uint32_t)width,
                              .height = (uint32_t)height,
                              .frame_count = frame_count,
                              .columns = columns,
                              .column_step = frame.width,
                              .frame_step = options.is_openvat ? 1 : frame.height,
                              .texels = IO_ARENA_NEW(arena, uint32_t, vertex_count)};
    // OpenVAT counts vertices from the last, and follows each row with its other frames.
    uint32_t row_step = options.is_openvat ? frame_count : 1;
    for (uint32_t v = 0; v < vertex_count; v++) {
        uint32_t texel = frame.texels[options.is_openvat ? vertex_count - 1 - v : v];
        layout->texels[v] = texel / frame.width * row_step * layout->width + texel % frame.width;
    }
    return true;
}
