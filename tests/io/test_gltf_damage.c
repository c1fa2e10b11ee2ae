// A damaged file gets an error that says where, or reads as a model that is safe to use.
#include "gltf_sample.h"
#include "io/model/posing.h"

#define COMPRESSION "bufferViews/8/extensions/EXT_meshopt_compression/"
#define CHANNEL "animations/0/channels/0/"

static const struct {
    const char *path, *json, *message;
} faults[] = {
    {"asset/minVersion", "'2.1'", "asset.minVersion: is \"2.1\""},
    {"extensionsRequired", "['X_new']", "extensionsRequired[0]: it needs the extension X_new"},
    {"extensionsRequired", "['KHR_draco_mesh_compression']", "@gltf-transform/cli copy"},
    {"nodes", "{}", "nodes: expected an array"},
    {"nodes/1", "7", "nodes[1]: expected an object"},
    {"nodes/2/children", "[1]", "is its own ancestor"},
    {"nodes/0/children", "[0]", "nodes[0]: is its own ancestor"},
    {"nodes/0/children", "[2]", "nodes[1].children[0]: nodes[2] is already a child of nodes[0]"},
    {"nodes/0/mesh", "1", "nodes[0].mesh: there is no meshes[1]; the file has 1"},
    {"nodes/0/mesh", "0.5", "nodes[0].mesh: expected a whole number"},
    {"nodes/2/scale", "[1, 1]", "nodes[2].scale: expected an array of 3 numbers"},
    {"nodes/2/translation/1", "1e39", "nodes[2].translation[1]: expected a number"},
    {"scene", "1", "scene: there is no scenes[1]"},
    {"scenes/0/nodes/1", "3", "scenes[0].nodes[1]: there is no nodes[3]"},
    {"skins/0/joints", "[1]", "nodes[0]: meshes[0] uses joint 1, but skins[0] has only 1"},
    {"skins/0/joints", "[0, 1, 2]", "inverseBindMatrices: its accessor has 2 matrices"},
    {"buffers/0/byteLength", "99999", "buffers[0]: its data is cut short"},
    {"bufferViews/0/buffer", "1", "buffers[1]: has no uri"},
    {"bufferViews/0/byteOffset", "4294967295", "bufferViews[0]: 36 bytes from byte 4294967295"},
    {"bufferViews/0/byteStride", "8", "accessors[0]: its elements take 12 bytes"},
    {"bufferViews/0/byteStride", "2147483648", "accessors[0]: 3 elements from byte 0 run past"},
    {"accessors/0/count", "4", "accessors[0]: 4 elements from byte 0 run past"},
    {"accessors/0/count", NULL, "accessors[0].count: is missing"},
    {"accessors/0/byteOffset", "1", "accessors[0]: 3 elements from byte 1 run past"},
    {"accessors/0/type", "'VEC2'", "attributes.POSITION: its accessor is VEC2; expected VEC3"},
    {"accessors/0/componentType", "5124", "accessors[0].componentType: is 5124"},
    {"accessors/1/componentType", "5120", "indices must be unsigned"},
    {"accessors/2/count", "2", "attributes.NORMAL: its accessor has 2 elements"},
    {"accessors/7/count", "1", "samplers[0].output: its accessor has 1 elements"},
    {"accessors/9/sparse/count", "4", "accessors[9].sparse.count: is 4"},
    {"accessors/9/sparse/indices", "{'bufferView': 0, 'byteOffset': 14, 'componentType': 5121}",
     "accessors[9].sparse.indices: entry 0 is 128"},
    {"accessors/1",
     "{'bufferView': 0, 'byteOffset': 12, 'componentType': 5121, 'count': 3,"
     " 'type': 'SCALAR'}",
     "primitives[0].indices: index 2 is 128, but the primitive has only 3 vertices"},
    {PRIMITIVE "mode", "7", "meshes[0].primitives[0].mode: is 7"},
    {PRIMITIVE "material", "1", "material: there is no materials[1]"},
    {ATTRIBUTES "WEIGHTS_0", NULL, "attributes.WEIGHTS_0: is missing"},
    {CHANNEL "sampler", "1", "channels[0].sampler: there is no samplers[1]"},
    {CHANNEL "target/path", "'spin'", "expected translation, rotation, scale or weights"},
    {COMPRESSION "byteStride", "6", "cannot have 3 elements of 6 bytes"},
    {COMPRESSION "count", "4000000000", "bytes cannot hold 4000000000 elements"},
    {COMPRESSION "byteLength", "40", "the compressed data is damaged"},
    {"textures/0/source", "1", "textures[0].source: there is no images[1]"},
};

TEST(errors_name_the_path_and_the_cause) {
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        sample_begin_with_everything();
        sample_set(faults[i].path, faults[i].json);
        assert_contains(sample_read()->error.message, faults[i].message);
    }
}

TEST(draco_is_refused_only_without_a_fallback) {
    sample_begin();
    sample_set(PRIMITIVE "extensions/KHR_draco_mesh_compression", "{}");
    assert_int_equal(sample_model()->meshes[0].triangle_count, 1);
    sample_set("accessors/0/bufferView", NULL);
    assert_contains(sample_read()->error.message, "compressed with Draco");
}

TEST(counts_with_no_data_behind_them_meet_a_limit) {
    static const struct {
        size_t accessor;
        const char *message;
    } cases[] = {{0, "the limit of 4000000 vertices"},
                 {5, "accessors[5]: the model unpacks to more than"},
                 {6, "accessors[6]: the model unpacks to more than"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sample_begin_with_everything();
        json_t *accessor =
            json_array_get(json_object_get(sample_json(), "accessors"), cases[i].accessor);
        json_object_del(accessor, "bufferView");
        json_object_set_new(accessor, "count", json_integer(UINT32_MAX));
        assert_int_equal(sample_read()->error.status, SUP_ERROR_LIMIT);
        assert_contains(sample_read()->error.message, cases[i].message);
    }
    sample_begin();
    sample_set("accessors/1", "{'type': 'SCALAR', 'componentType': 5125, 'count': 4294967295}");
    sample_set(PRIMITIVE "indices", "1");
    assert_contains(sample_read()->error.message, "the limit of 24000000 face corners");
}

static size_t accepted, refused;

// Reading checks the model's promises. Posing it then uses them.
static void use(const sample_result *result) {
    accepted += result->ok;
    refused += !result->ok;
    if (!result->ok)
        return;
    io_model *model = (io_model *)&result->model;
    sup_matrix *matrices = IO_ARENA_NEW(&model->arena, sup_matrix, model->node_count);
    io_mesh flat;
    io_model_world_matrices(model, NULL, matrices);
    io_model_flatten(model, 0, model->node_count, matrices, NULL, &flat, NULL);
}

static void replace_values(json_t *container, const json_t *replacements) {
    void *member = json_object_iter(container);
    for (size_t i = 0; member || i < json_array_size(container); i++) {
        json_t *original =
            json_incref(member ? json_object_iter_value(member) : json_array_get(container, i));
        for (size_t r = 0; r <= json_array_size(replacements); r++) {
            json_t *replacement = json_array_get(replacements, r);
            if (member)
                json_object_iter_set(container, member, replacement ? replacement : original);
            else
                json_array_set(container, i, replacement ? replacement : original);
            if (replacement)
                use(sample_read());
        }
        replace_values(original, replacements);
        json_decref(original);
        member = json_object_iter_next(container, member);
    }
}

TEST(any_value_may_be_wrong) {
    json_t *replacements = json_loads("[null, 0, 2, 4294967295, \"x\", [{}]]", 0, NULL);
    accepted = refused = 0;
    sample_begin_with_everything();
    replace_values(sample_json(), replacements);
    json_decref(replacements);
    assert_true(accepted > 100 && refused > 100);
    assert_int_equal(sample_model()->clip_count, 1);
}

// The header is made to agree, so that the cut is not caught by the length alone.
TEST(a_cut_file_is_an_error) {
    sample_begin_with_everything();
    io_bytes glb = sample_glb();
    for (uint32_t size = 0; size < glb.size; size += size < 32 ? 1 : 5) {
        memcpy(glb.data + 8, &size, sizeof size);
        assert_false(sample_read_bytes(glb.data, size)->ok);
    }
}

TEST(any_byte_may_be_wrong) {
    uint64_t seed = 1;
    accepted = refused = 0;
    sample_begin_with_everything();
    for (int round = 0; round < 600; round++) {
        io_bytes glb = sample_glb();
        double first = round % 4 ? (double)(glb.size - sample_binary_chunk().size) : 0;
        for (int i = 0; i <= round % 5; i++)
            glb.data[(size_t)random_between(&seed, first, (double)glb.size)] =
                (uint8_t)random_between(&seed, 0, 256);
        use(sample_read_bytes(glb.data, glb.size));
    }
    assert_true(accepted > 100 && refused > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_name_the_path_and_the_cause),
        cmocka_unit_test(draco_is_refused_only_without_a_fallback),
        cmocka_unit_test(counts_with_no_data_behind_them_meet_a_limit),
        cmocka_unit_test(any_value_may_be_wrong),
        cmocka_unit_test(a_cut_file_is_an_error),
        cmocka_unit_test(any_byte_may_be_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
