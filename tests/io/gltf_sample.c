#include "gltf_sample.h"

#include "io/model/image.h"
#include "io/model/read.h"
#include "model_promises.h"
#include <meshoptimizer.h>
#include <stdio.h>
#include <stdlib.h>

static json_t *root;
static uint8_t chunk[1 << 16];
static size_t chunk_size;
static sample_result result;

void check_floats(const float *values, const float *expected, size_t size) {
    assert_non_null(values);
    for (size_t i = 0; i < size / sizeof *expected; i++)
        if (!(fabsf(values[i] - expected[i]) <= 1e-6F * fmaxf(1, fabsf(expected[i]))))
            fail_msg("number %zu is %.9g; expected %.9g", i, values[i], expected[i]);
}

void check_indices(const uint32_t *values, const uint32_t *expected, size_t size) {
    for (size_t i = 0; i < size / sizeof *expected; i++)
        assert_int_equal(values[i], expected[i]);
}

static json_t *parse(const char *text) {
    char *copy = strdup(text);
    for (char *at = strchr(copy, '\''); at; at = strchr(at, '\''))
        *at = '"';
    json_t *json = json_loads(copy, JSON_DECODE_ANY, NULL);
    free(copy);
    assert_non_null(json);
    return json;
}

static bool is_index(const char *step) {
    return *step >= '0' && *step <= '9';
}

static void set_child(json_t *parent, const char *step, json_t *value) {
    size_t index = strtoul(step, NULL, 10);
    int status;
    if (!is_index(step))
        status = value ? json_object_set_new(parent, step, value) : json_object_del(parent, step);
    else if (index < json_array_size(parent))
        status = json_array_set_new(parent, index, value);
    else
        status = json_array_append_new(parent, value);
    assert_int_equal(status, 0);
}

static void set_json(const char *path, json_t *value) {
    char steps[256], *step = steps;
    assert_true((size_t)snprintf(steps, sizeof steps, "%s", path) < sizeof steps);
    json_t *parent = root;
    for (char *slash = strchr(step, '/'); slash; step = slash + 1, slash = strchr(step, '/')) {
        *slash = '\0';
        json_t *child = is_index(step) ? json_array_get(parent, strtoul(step, NULL, 10))
                                       : json_object_get(parent, step);
        if (!child) {
            child = is_index(slash + 1) ? json_array() : json_object();
            set_child(parent, step, child);
        }
        parent = child;
    }
    set_child(parent, step, value);
}

void sample_set(const char *path, const char *json) {
    set_json(path, json ? parse(json) : NULL);
}

json_t *sample_json(void) {
    return root;
}

static json_int_t append_to(const char *list, json_t *value) {
    json_t *array = json_object_get(root, list);
    json_array_append_new(array, value);
    return (json_int_t)json_array_size(array) - 1;
}

static json_t *add_range(const void *data, size_t size) {
    assert_true(chunk_size + size + 3 < sizeof chunk);
    json_t *range = json_pack("{si si si}", "buffer", 0, "byteOffset", (int)chunk_size,
                              "byteLength", (int)size);
    memcpy(chunk + chunk_size, data, size);
    chunk_size += (size + 3) / 4 * 4;
    set_json("buffers/0/byteLength", json_integer((json_int_t)chunk_size));
    return range;
}

void sample_view(const char *path, const void *data, size_t size) {
    set_json(path, json_integer(append_to("bufferViews", add_range(data, size))));
}

json_t *sample_accessor(const char *path, const char *type, int component_type, const void *data,
                        size_t size) {
    size_t components = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    size_t bytes = component_type >= GL_UINT ? 4 : component_type >= GL_SHORT ? 2 : 1;
    json_t *accessor = json_pack(
        "{sI ss si si}", "bufferView", append_to("bufferViews", add_range(data, size)), "type",
        type, "componentType", component_type, "count", (int)(size / components / bytes));
    set_json(path, json_integer(append_to("accessors", accessor)));
    return accessor;
}

void sample_compress_view(const char *extension, const char *json, const void *data, size_t size) {
    json_t *views = json_object_get(root, "bufferViews"), *compression = parse(json);
    json_t *view = json_array_get(views, json_array_size(views) - 1);
    json_object_update_new(compression, add_range(data, size));
    json_object_set_new(view, "extensions", json_pack("{so}", extension, compression));
    json_object_set_new(view, "buffer", json_integer(1));
    sample_set("buffers/1", "{'byteLength': 65536}"); // a placeholder, with no data
}

void sample_begin(void) {
    json_decref(root);
    memset(chunk, 0, chunk_size);
    chunk_size = 0;
    root = parse("{'asset': {'version': '2.0'}, 'accessors': [], 'bufferViews': [],"
                 " 'nodes': [{'mesh': 0}]}");
    sample_accessor(ATTRIBUTES "POSITION", "VEC3", FLOAT_DATA(0, 0, 0, 1, 0, 0, 0, 1, 0));
}

io_bytes sample_png(void) {
    static const uint8_t tga[] = {[2] = 2, [12] = 1, [14] = 1, [16] = 24, [18] = 30, 20, 10};
    static io_arena arena;
    static io_image image;
    if (!image.data)
        assert_true(io_make_portable_image(&arena, tga, sizeof tga, &image, NULL));
    return (io_bytes){(uint8_t *)image.data, image.size};
}

static void add_compressed_uvs(void) {
    static const float uvs[] = {0, 0, 1, 0, 0, 1};
    uint8_t packed[256];
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, uvs, 3, 8);
    sample_accessor(ATTRIBUTES "TEXCOORD_0", "VEC2", GL_FLOAT, uvs, sizeof uvs);
    sample_compress_view("EXT_meshopt_compression",
                         "{'mode': 'ATTRIBUTES', 'filter': 'NONE', 'count': 3, 'byteStride': 8}",
                         packed, size);
}

// Its accessors: 0 positions, 1 indices, 2 normals, 3 joints, 4 weights, 5 inverse binds, 6 times,
// 7 rotations, 8 UVs, 9 the morph. Up to 8, each has the view of the same index.
void sample_begin_with_everything(void) {
    sample_begin();
    sample_set("scene", "0");
    sample_set("scenes", "[{'nodes': [0, 1]}]");
    sample_set("nodes", "[{'mesh': 0, 'skin': 0, 'weights': [0.5]},"
                        " {'children': [2], 'matrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]},"
                        " {'name': 'tip', 'translation': [0, 1, 0], 'rotation': [0, 0, 0, 1]}]");
    sample_set("skins/0/joints", "[1, 2]");
    sample_set("animations/0", "{'samplers': [{'interpolation': 'LINEAR'}], 'channels':"
                               " [{'sampler': 0, 'target': {'node': 2, 'path': 'rotation'}}]}");
    sample_accessor(PRIMITIVE "indices", "SCALAR", UBYTE_DATA(0, 1, 2));
    sample_accessor(ATTRIBUTES "NORMAL", "VEC3", FLOAT_DATA(0, 0, 1, 0, 0, 1, 0, 0, 1));
    sample_accessor(ATTRIBUTES "JOINTS_0", "VEC4", UBYTE_DATA([8] = 1, [11] = 0));
    sample_accessor(ATTRIBUTES "WEIGHTS_0", "VEC4", FLOAT_DATA(1, [4] = 1, [8] = 1, [11] = 0));
    sample_accessor("skins/0/inverseBindMatrices", "MAT4",
                    FLOAT_DATA(1, [5] = 1, [10] = 1, [15] = 1, 1, [21] = 1, [26] = 1, [31] = 1));
    sample_accessor("animations/0/samplers/0/input", "SCALAR", FLOAT_DATA(0, 1));
    sample_accessor("animations/0/samplers/0/output", "VEC4", FLOAT_DATA(0, 0, 0, 1, 0, 0, 1, 0));
    add_compressed_uvs();
    sample_set("accessors/9", "{'type': 'VEC3', 'componentType': 5126, 'count': 3,"
                              " 'sparse': {'count': 1, 'indices': {'componentType': 5121}}}");
    sample_view("accessors/9/sparse/indices/bufferView", BYTES_OF(uint8_t, 2));
    sample_view("accessors/9/sparse/values/bufferView", BYTES_OF(float, 0, 0, 1));
    sample_set(PRIMITIVE "targets", "[{'POSITION': 9}]");
    sample_set(ATTRIBUTES "COLOR_0", "2");
    sample_set(ATTRIBUTES "_PIN", "1");
    sample_set(PRIMITIVE "mode", "4");
    sample_set(PRIMITIVE "material", "0");
    sample_set("materials", "[{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]");
    sample_set("textures", "[{'source': 0, 'sampler': 0}]");
    sample_set("samplers", "[{'wrapS': 33071}]");
    sample_view("images/0/bufferView", sample_png().data, sample_png().size);
}

io_bytes sample_binary_chunk(void) {
    return (io_bytes){chunk, chunk_size};
}

io_bytes sample_glb(void) {
    static uint8_t file[1 << 20];
    uint32_t text = (uint32_t)json_dumpb(root, (char *)file + 20, sizeof file - 20, JSON_COMPACT);
    assert_true(text > 0 && text + sizeof chunk + 32 < sizeof file);
    while (text % 4)
        file[20 + text++] = ' ';
    uint32_t size = 28 + text + (uint32_t)chunk_size;
    memcpy(file, BYTES_OF(uint32_t, 0x46546C67, 2, size, text, 0x4E4F534A));
    memcpy(file + 20 + text, BYTES_OF(uint32_t, (uint32_t)chunk_size, 0x004E4942));
    memcpy(file + 28 + text, chunk, chunk_size);
    return (io_bytes){file, size};
}

static void note_warning(io_severity severity, const char *message, void *user) {
    (void)user;
    assert_int_equal(severity, IO_WARNING);
    size_t used = strlen(result.warnings);
    (void)snprintf(result.warnings + used, sizeof result.warnings - used, "%s\n", message);
}

const sample_result *sample_read_file(const char *path) {
    io_model_free(&result.model);
    result = (sample_result){0};
    io_model_init(&result.model);
    result.ok = io_read_gltf(path, &result.model, &(io_log){note_warning, NULL}, &result.error);
    if (result.ok) {
        assert_model_keeps_promises(&result.model);
    } else {
        assert_int_not_equal(result.error.status, SUP_OK);
        assert_memory_equal(result.error.message, path, strlen(path));
    }
    return &result;
}

const sample_result *sample_read_bytes(const void *data, size_t size) {
    const char *path = scratch_file("sample.glb", data, size);
    sample_read_file(path);
    assert_int_equal(remove(path), 0); // some file systems flush a file that is written over
    return &result;
}

const sample_result *sample_read(void) {
    io_bytes glb = sample_glb();
    return sample_read_bytes(glb.data, glb.size);
}

const io_model *sample_model(void) {
    assert_string_equal(sample_read()->error.message, "");
    assert_string_equal(result.warnings, "");
    return &result.model;
}
