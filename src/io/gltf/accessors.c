#include "io/gltf/accessors.h"

#include "io/gltf/budget.h"
#include "io/gltf/buffers.h"
#include "io/gltf/little_endian.h"
#include <math.h>
#include <string.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

static bool get_component_type(gltf_item owner, gltf_elements *elements) {
    static const uint32_t sizes[] = {1, 1, 2, 2, 0, 4, 4};
    gltf_item item = gltf_member(owner, "componentType");
    uint32_t type = 0;
    if (!gltf_require(item) || !gltf_get_size(item, &type))
        return false;
    if (type < BYTE || type > FLOAT || sizes[type - BYTE] == 0)
        return GLTF_FAIL(item, "is %u; expected 5120 to 5123, 5125 or 5126", type);
    *elements = (gltf_elements){.component_type = type, .component_size = sizes[type - BYTE]};
    return true;
}

static bool check_unsigned(gltf_item owner, const gltf_elements *elements) {
    uint32_t type = elements->component_type;
    return type == UNSIGNED_BYTE || type == UNSIGNED_SHORT || type == UNSIGNED_INT ||
           GLTF_FAIL(gltf_member(owner, "componentType"),
                     "is %u; indices must be unsigned: 5121, 5123 or 5125", type);
}

static bool get_type(gltf_item reference, unsigned types, gltf_accessor *accessor) {
    // In the order of the types' bits. Nothing here takes the last two.
    static const char *const names[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                        "MAT4",   "MAT2", "MAT3", NULL};
    static const uint32_t components[] = {1, 2, 3, 4, 16, 4, 9};
    gltf_item item = gltf_member(accessor->item, "type");
    uint32_t type = 0, expected = 0;
    if (!gltf_require(item) || !gltf_get_choice(item, names, &type))
        return false;
    accessor->components = components[type];
    while (!(types >> expected & 1))
        expected++;
    return types >> type & 1 ||
           GLTF_FAIL(reference, "its accessor is %s; expected %s", names[type], names[expected]);
}

// `owner` has a bufferView and a byteOffset.
static bool locate(gltf_item owner, uint32_t count, uint32_t components, gltf_elements *elements) {
    gltf_view view;
    uint32_t offset = 0, size = components * elements->component_size;
    if (!gltf_open_view(gltf_member(owner, "bufferView"), &view) ||
        !gltf_get_size(gltf_member(owner, "byteOffset"), &offset))
        return false;
    elements->stride = view.stride ? view.stride : size;
    if (elements->stride < size)
        return GLTF_FAIL(owner, "its elements take %u bytes, but its view's byteStride is %u", size,
                         view.stride);
    uint64_t end = offset + (count ? (uint64_t)(count - 1) * elements->stride + size : 0);
    if (end > view.bytes.size)
        return GLTF_FAIL(owner, "%u elements from byte %u run past the end of its view, at %zu",
                         count, offset, view.bytes.size);
    elements->data = view.bytes.data + offset;
    return true;
}

static bool open_sparse(gltf_item sparse, gltf_accessor *accessor) {
    gltf_item count = gltf_member(sparse, "count"), indices = gltf_member(sparse, "indices");
    if (!gltf_require(count) || !gltf_get_size(count, &accessor->sparse_count))
        return false;
    if (accessor->sparse_count > accessor->count)
        return GLTF_FAIL(count, "is %u, but the accessor has only %u elements",
                         accessor->sparse_count, accessor->count);
    accessor->sparse_values = accessor->dense;
    return accessor->sparse_count == 0 ||
           (get_component_type(indices, &accessor->sparse_indices) &&
            check_unsigned(indices, &accessor->sparse_indices) &&
            locate(indices, accessor->sparse_count, 1, &accessor->sparse_indices) &&
            locate(gltf_member(sparse, "values"), accessor->sparse_count, accessor->components,
                   &accessor->sparse_values));
}

bool gltf_open_accessor(gltf_item reference, unsigned types, gltf_accessor *accessor) {
    uint32_t index = 0;
    if (!gltf_require_index(reference, "accessors", &index))
        return false;
    gltf_item item = gltf_element(gltf_top(reference.reader, "accessors"), index);
    gltf_item count = gltf_member(item, "count"), sparse = gltf_member(item, "sparse");
    *accessor = (gltf_accessor){
        .item = item, .is_normalized = json_is_true(gltf_member(item, "normalized").json)};
    return gltf_require(count) && gltf_get_size(count, &accessor->count) &&
           get_type(reference, types, accessor) && get_component_type(item, &accessor->dense) &&
           (!gltf_is_set(gltf_member(item, "bufferView")) ||
            locate(item, accessor->count, accessor->components, &accessor->dense)) &&
           (!sparse.json || open_sparse(sparse, accessor));
}

static uint32_t integer_at(const gltf_elements *elements, size_t index) {
    return load_unsigned(elements->data + index * elements->stride, elements->component_size);
}

static bool get_sparse_index(const gltf_accessor *accessor, uint32_t entry, uint32_t *index) {
    *index = integer_at(&accessor->sparse_indices, entry);
    return *index < accessor->count ||
           GLTF_FAIL(gltf_member(gltf_member(accessor->item, "sparse"), "indices"),
                     "entry %u is %u, but the accessor has only %u elements", entry, *index,
                     accessor->count);
}

static float load_float(const uint8_t *bytes, const gltf_elements *elements, bool is_normalized) {
    uint32_t type = elements->component_type, size = elements->component_size;
    float value;
    if (type == FLOAT) {
        uint32_t bits = load_unsigned(bytes, 4);
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    bool is_signed = type == BYTE || type == SHORT;
    value = is_signed ? (float)load_signed(bytes, size) : (float)load_unsigned(bytes, size);
    if (!is_normalized)
        return value;
    value /= (float)(UINT32_MAX >> (32 - 8 * size + is_signed));
    return value < -1 ? -1 : value;
}

// Writes 0 for infinity and NaN, and returns whether there was none.
static bool load_element(const gltf_accessor *accessor, const gltf_elements *elements, size_t index,
                         float *values) {
    const uint8_t *bytes = elements->data + index * elements->stride;
    bool is_finite = true;
    for (uint32_t i = 0; i < accessor->components; i++, bytes += elements->component_size) {
        float value = load_float(bytes, elements, accessor->is_normalized);
        values[i] = isfinite(value) ? value : 0;
        is_finite = is_finite && isfinite(value);
    }
    return is_finite;
}

// Sets `not_finite` to an element that is not, or to IO_NONE.
static bool load_floats(const gltf_accessor *accessor, float *values, size_t stride,
                        uint32_t *not_finite) {
    *not_finite = IO_NONE;
    for (uint32_t i = 0; accessor->dense.data && i < accessor->count; i++)
        if (!load_element(accessor, &accessor->dense, i, values + i * stride) && i < *not_finite)
            *not_finite = i;
    for (uint32_t entry = 0, index = 0; entry < accessor->sparse_count; entry++) {
        if (!get_sparse_index(accessor, entry, &index))
            return false;
        if (!load_element(accessor, &accessor->sparse_values, entry, values + index * stride))
            *not_finite = index;
    }
    return true;
}

bool gltf_read_floats(const gltf_accessor *accessor, float *values, size_t stride) {
    uint32_t bad;
    return load_floats(accessor, values, stride, &bad) &&
           (bad == IO_NONE || GLTF_FAIL(accessor->item, "element %u is infinite or NaN", bad));
}

bool gltf_read_floats_leniently(const gltf_accessor *accessor, float *values, size_t stride) {
    uint32_t bad;
    if (!load_floats(accessor, values, stride, &bad))
        return false;
    if (bad != IO_NONE)
        gltf_warn(accessor->item, "element %u is infinite or NaN; such numbers are read as 0", bad);
    return true;
}

float *gltf_copy_floats(const gltf_accessor *accessor) {
    float *values =
        GLTF_ALLOCATE(accessor->item, float, (uint64_t)accessor->count * accessor->components);
    return values && gltf_read_floats(accessor, values, accessor->components) ? values : NULL;
}

bool gltf_read_integers(const gltf_accessor *accessor, uint32_t *values) {
    if (!check_unsigned(accessor->item, &accessor->dense))
        return false;
    for (uint32_t i = 0; accessor->dense.data && i < accessor->count; i++)
        values[i] = integer_at(&accessor->dense, i);
    for (uint32_t entry = 0, index = 0; entry < accessor->sparse_count; entry++) {
        if (!get_sparse_index(accessor, entry, &index))
            return false;
        values[index] = integer_at(&accessor->sparse_values, entry);
    }
    return true;
}
