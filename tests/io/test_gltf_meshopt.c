#include "gltf_sample.h"
#include "io/gltf/meshopt_khr.h"
#include <meshoptimizer.h>
#include <stdio.h>
#include <stdlib.h>

#define EXT "EXT_meshopt_compression"
#define KHR "KHR_meshopt_compression"

// Three elements, already through their filter.
static void add_filtered(const char *path, const char *type, int component_type, const char *filter,
                         const void *data, size_t size) {
    static const uint8_t blank[64];
    uint8_t packed[512];
    char json[128];
    (void)snprintf(json, sizeof json,
                   "{'mode': 'ATTRIBUTES', 'filter': '%s', 'count': 3, 'byteStride': %zu}", filter,
                   size / 3);
    json_t *accessor = sample_accessor(path, type, component_type, blank, size);
    json_object_set_new(accessor, "normalized", json_boolean(component_type != GL_FLOAT));
    sample_compress_view(KHR, json, packed,
                         meshopt_encodeVertexBuffer(packed, sizeof packed, data, 3, size / 3));
}

TEST(filters_are_undone) {
    static const float positions[] = {0.5F, -2, 3, 1024, 0, 0, 0, 0.125F, 0};
    static const float directions[] = {0.6F, 0, -0.8F, 0, 0, 1, 0, 0, -0.8F, 0.6F, 0, 0};
    uint32_t filtered[9];
    sample_begin();
    meshopt_encodeFilterExp(filtered, 3, 12, 20, positions);
    add_filtered(ATTRIBUTES "POSITION", "VEC3", GL_FLOAT, "EXPONENTIAL", filtered, 36);
    meshopt_encodeFilterOct(filtered, 3, 8, 16, directions);
    add_filtered(ATTRIBUTES "_OCT", "VEC4", GL_SHORT, "OCTAHEDRAL", filtered, 24);
    meshopt_encodeFilterQuat(filtered, 3, 8, 16, directions);
    add_filtered(ATTRIBUTES "_QUAT", "VEC4", GL_SHORT, "QUATERNION", filtered, 24);
    // Y, Co, Cg and marked alpha: white in 8 bits, then two colours in 4.
    add_filtered(ATTRIBUTES "COLOR_0", "VEC4", GL_UBYTE, "COLOR",
                 BYTES_OF(int8_t, -1, 0, 0, -1, 6, -3, 0, 8, 9, 0, 6, 15));
    const io_mesh *mesh = sample_model()->meshes;
    check_floats(mesh->positions, positions, sizeof positions);
    for (size_t i = 0; i < 12; i++) {
        assert_near(mesh->attributes[0].values[i], directions[i], 1e-4);
        // The encoder makes a quaternion's largest component positive.
        assert_near(mesh->attributes[1].values[i], i / 4 == 1 ? directions[i] : -directions[i],
                    1e-4);
    }
    assert_floats(mesh->colors, 1, 1, 1, 1, 0.2F, 0.4F, 0.6F, 0, 0.2F, 1, 0.2F, 1);
}

TEST(triangles_and_index_sequences) {
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 0};
    uint8_t packed[128];
    sample_begin();
    sample_accessor(PRIMITIVE "indices", "SCALAR", GL_USHORT, BYTES_OF(uint16_t, 9, 9, 9));
    sample_compress_view(EXT, "{'mode': 'TRIANGLES', 'count': 3, 'byteStride': 2}", packed,
                         meshopt_encodeIndexBuffer(packed, sizeof packed, indices, 3));
    assert_indices(sample_model()->meshes[0].triangles, 0, 1, 2);
    sample_accessor(PRIMITIVE "indices", "SCALAR", GL_UINT, BYTES_OF(uint32_t, [5] = 9));
    sample_compress_view(EXT, "{'mode': 'INDICES', 'count': 6, 'byteStride': 4}", packed,
                         meshopt_encodeIndexSequence(packed, sizeof packed, indices, 6));
    assert_indices(sample_model()->meshes[0].triangles, 0, 1, 2, 2, 1, 0);
}

enum { V1_COUNT = 260, V1_STRIDE = 16 };

// Two blocks, with byte, short and XOR channels and all four control modes.
static void v1_element(uint32_t i, uint8_t *element) {
    uint32_t third = i < 32 ? i * i : i < 48 ? 3 * i : 0;
    uint32_t words[] = {i >> 4 | (i >= 256 ? i * 89 % 256 : 0) << 8 | third % 256 << 16,
                        i < 40 ? 250 + i % 2 * 9 + i % 5 : 0, i < 64 ? i * 7 % 4 << 7 : 0, 9};
    memcpy(element, words, sizeof words);
}

// Those elements through meshoptimizer 1.3's encoder, at version 1 and level 3.
static const char v1_stream[] =
    "\xa1\x88\xa0\xa2\xaa\x54\x55\x55\x55\x01\x00\x02\x01\x00\x02\x01\x00\x02\x01\x00\x02\x01\x00"
    "\x02\x01\x00\x02\x01\x00\x02\x01\x00\x02\x01\x00\x02\x01\x00\x02\x01\x00\x02\x01\x00\x02\x01"
    "\x00\x02\x01\x00\x02\x01\x00\x02\x75\x00\x00\x00\xfe\xff\x02\x06\x0a\x0e\x12\x16\x1a\x1e\x22"
    "\x26\x2a\x2e\x32\x36\x3a\xff\xff\x3e\x42\x46\x4a\x4e\x52\x56\x5a\x5e\x62\x66\x6a\x6e\x72\x76"
    "\x7a\xf6\x66\x66\x66\x66\x66\x66\x66\xc1\x01\x00\xe6\x15\x00\x00\x00\xfe\xff\x14\x0f\x14\x0f"
    "\x0a\x0f\x14\x0f\x14\x19\x14\x0f\x14\x0f\x0a\xff\xff\x0f\x14\x0f\x14\x19\x14\x0f\x14\x0f\x0a"
    "\x0f\x14\x0f\x14\x19\x14\xff\x01\x0f\x14\x0f\x0a\x0f\x14\x0f\x14\x0d\x10\x00\x00\x00\x00\x01"
    "\x02\xff\x01\x00\x00\x03\x13\x13\x13\x13\x13\x13\x13\x13\x13\x13\x13\x13\x13\x13\x13\x13\x13"
    "\x13\x13\x13\x13\x13\x13\x13\x13\x13\x13\x13\x13\x13\x13\x01\x00\x01\xaf\xaa\xaa\xaa\x02\x00"
    "\x00\x00\x00\xb2\xb2\xb2\x00\x00\x00\x00\x00\x00\x00\x00\xfa\x00\x00\x00\x00\x00\x00\x00\x09"
    "\x00\x00\x00\x00\x01\x12\x00";

TEST(version_1_decodes_what_meshoptimizer_encodes) {
    static const uint8_t blank[V1_COUNT * V1_STRIDE];
    sample_begin();
    sample_set("accessors/0", "{'type': 'VEC3', 'componentType': 5126, 'count': 1040}");
    sample_set(PRIMITIVE "mode", "0");
    sample_accessor(ATTRIBUTES "_BYTES", "VEC4", GL_UBYTE, blank, sizeof blank);
    sample_compress_view(KHR, "{'mode': 'ATTRIBUTES', 'count': 260, 'byteStride': 16}", v1_stream,
                         sizeof v1_stream - 1);
    const float *bytes = sample_model()->meshes[0].attributes[0].values;
    for (uint32_t i = 0; i < V1_COUNT; i++) {
        uint8_t expected[V1_STRIDE];
        v1_element(i, expected);
        for (uint32_t b = 0; b < V1_STRIDE; b++)
            assert_int_equal(bytes[i * V1_STRIDE + b], expected[b]);
    }
}

// The copy is exactly as long as the stream, so that a sanitiser sees any overrun.
static bool decodes(size_t size, size_t flipped_byte, uint8_t mask) {
    static uint8_t elements[V1_COUNT * V1_STRIDE];
    uint8_t *copy = memcpy(io_allocate(size, 1), v1_stream, size);
    copy[flipped_byte] ^= mask;
    bool ok = gltf_decode_meshopt_v1(elements, V1_COUNT, V1_STRIDE, (gltf_span){copy, size});
    free(copy);
    return ok;
}

TEST(a_damaged_version_1_stream_stays_in_bounds) {
    size_t size = sizeof v1_stream - 1;
    assert_true(decodes(size, 0, 0));
    assert_false(decodes(size, size - 1, 3)); // no such channel mode
    for (size_t at = 1; at < size; at++) {
        assert_false(decodes(at, 0, 0));
        decodes(size, at, 0xFF);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filters_are_undone),
        cmocka_unit_test(triangles_and_index_sequences),
        cmocka_unit_test(version_1_decodes_what_meshoptimizer_encodes),
        cmocka_unit_test(a_damaged_version_1_stream_stays_in_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
