#include "io/output/glb/accessors.h"

#include <math.h>
#include <string.h>

typedef enum component { UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126 } component;

typedef struct bounds {
    float low[4], high[4];
} bounds;

static const bounds no_bounds = {{INFINITY, INFINITY, INFINITY, INFINITY},
                                 {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};

static void grow(io_glb *glb, bounds *box, const float *values, size_t count, uint32_t width) {
    for (size_t i = 0; i < count; i++)
        for (uint32_t c = 0; c < width; c++) {
            float value = values[i * width + c];
            glb->has_bad_number |= !isfinite(value);
            box->low[c] = value < box->low[c] ? value : box->low[c];
            box->high[c] = value > box->high[c] ? value : box->high[c];
        }
}

static json_t *accessor_at(const io_glb *glb, uint32_t index) {
    return json_array_get(json_object_get(glb->root, "accessors"), index);
}

static uint32_t with_bounds(io_glb *glb, uint32_t accessor, const bounds *box, uint32_t width) {
    json_object_set_new(accessor_at(glb, accessor), "min", io_glb_numbers(glb, box->low, width));
    json_object_set_new(accessor_at(glb, accessor), "max", io_glb_numbers(glb, box->high, width));
    return accessor;
}

static uint32_t add_accessor(io_glb *glb, uint32_t view, component kind, size_t count,
                             uint32_t width) {
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    json_t *accessor = json_pack("{sisIss}", "componentType", (int)kind, "count", (json_int_t)count,
                                 "type", types[width]);
    io_glb_set_index(accessor, "bufferView", view);
    return io_glb_append(glb->root, "accessors", accessor);
}

static uint32_t add_bytes(io_glb *glb, const void *data, size_t size, io_glb_use use) {
    return io_glb_add_view(glb, (io_glb_piece){.data = data, .size = size}, use);
}

static uint32_t add_array(io_glb *glb, const void *data, component kind, size_t count,
                          uint32_t width, io_glb_use use) {
    size_t size = count * width * (kind == UNSIGNED_SHORT ? 2 : 4);
    return add_accessor(glb, add_bytes(glb, data, size, use), kind, count, width);
}

uint32_t io_glb_add_floats(io_glb *glb, const float *values, size_t count, uint32_t width,
                           io_glb_use use) {
    for (size_t i = 0; i < count * width; i++)
        glb->has_bad_number |= !isfinite(values[i]);
    return add_array(glb, values, FLOAT, count, width, use);
}

uint32_t io_glb_add_bounded_floats(io_glb *glb, const float *values, size_t count, uint32_t width,
                                   io_glb_use use) {
    bounds box = no_bounds;
    grow(glb, &box, values, count, width);
    return with_bounds(glb, add_array(glb, values, FLOAT, count, width, use), &box, width);
}

uint32_t io_glb_add_offsets(io_glb *glb, io_glb_offsets offsets, size_t count) {
    io_spill_use(glb->recording->spill, count * sizeof(float[3]));
    bounds box = no_bounds;
    for (size_t i = 0; i < count; i++) {
        float offset[3];
        io_glb_offset(&offsets, i, offset);
        grow(glb, &box, offset, 1, 3);
    }
    io_glb_piece piece = {.offsets = offsets, .size = count * sizeof(float[3])};
    uint32_t view = io_glb_add_view(glb, piece, IO_GLB_VERTICES);
    return with_bounds(glb, add_accessor(glb, view, FLOAT, count, 3), &box, 3);
}

uint32_t io_glb_add_sparse(io_glb *glb, io_glb_sparse listed, size_t count, uint32_t width) {
    uint32_t indices = add_bytes(glb, listed.indices, 4 * listed.count, IO_GLB_OTHER);
    uint32_t values = add_bytes(glb, listed.values, 4 * listed.count * width, IO_GLB_OTHER);
    uint32_t accessor = add_accessor(glb, IO_NONE, FLOAT, count, width);
    json_object_set_new(accessor_at(glb, accessor), "sparse",
                        json_pack("{sIs{sIsi}s{sI}}", "count", (json_int_t)listed.count, "indices",
                                  "bufferView", (json_int_t)indices, "componentType", UNSIGNED_INT,
                                  "values", "bufferView", (json_int_t)values));
    bounds box = listed.count < count ? (bounds){0} : no_bounds;
    grow(glb, &box, listed.values, listed.count, width);
    return with_bounds(glb, accessor, &box, width);
}

static bool is_zero(const float *xyz) {
    return xyz[0] == 0 && xyz[1] == 0 && xyz[2] == 0;
}

uint32_t io_glb_add_morph_vectors(io_glb *glb, const float *values, size_t count) {
    size_t moved = 0;
    for (size_t i = 0; values && i < count; i++)
        moved += !is_zero(values + 3 * i);
    if (2 * moved > count)
        return io_glb_add_bounded_floats(glb, values, count, 3, IO_GLB_VERTICES);
    // One zero is listed if nothing else is: Unity's importers fail on an accessor with no data.
    io_glb_sparse listed = {.count = moved ? moved : 1};
    listed.indices = IO_ARENA_NEW(&glb->arena, uint32_t, listed.count);
    listed.values = IO_ARENA_NEW(&glb->arena, float, 3 * listed.count);
    for (size_t i = 0, next = 0; next < moved; i++)
        if (!is_zero(values + 3 * i)) {
            listed.indices[next] = (uint32_t)i;
            memcpy(listed.values + 3 * next++, values + 3 * i, sizeof(float[3]));
        }
    return io_glb_add_sparse(glb, listed, count, 3);
}

uint32_t io_glb_add_indices(io_glb *glb, const uint32_t *indices, size_t count,
                            uint32_t vertex_count) {
    if (vertex_count > UINT16_MAX) // 65535 itself would restart the primitive
        return add_array(glb, indices, UNSIGNED_INT, count, 1, IO_GLB_INDICES);
    uint16_t *narrow = IO_GLB_BULK(glb, uint16_t, count);
    for (size_t i = 0; i < count; i++)
        narrow[i] = (uint16_t)indices[i];
    return add_array(glb, narrow, UNSIGNED_SHORT, count, 1, IO_GLB_INDICES);
}

uint32_t io_glb_add_fractions(io_glb *glb, const uint16_t *values, size_t count, uint32_t width) {
    uint32_t accessor = add_array(glb, values, UNSIGNED_SHORT, count, width, IO_GLB_VERTICES);
    json_object_set_new(accessor_at(glb, accessor), "normalized", json_true());
    return accessor;
}

uint32_t io_glb_add_joints(io_glb *glb, const uint16_t *joints, size_t vertex_count) {
    return add_array(glb, joints, UNSIGNED_SHORT, vertex_count, 4, IO_GLB_VERTICES);
}
