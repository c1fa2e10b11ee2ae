// The public models in ../shared.
#include "gltf_sample.h"
#include "io/model/posing.h"
#include <ftw.h>

static size_t models_read;

static int read_if_model(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    if (!io_has_extension(path, ".glb") && !io_has_extension(path, ".gltf") &&
        !io_has_extension(path, ".vrm") && !io_has_extension(path, ".vrma"))
        return 0;
    const sample_result *result = sample_read_file(path);
    if (strstr(path, "_draco")) {
        assert_contains(result->error.message, "compressed with Draco");
        return 0;
    }
    assert_string_equal(result->error.message, "");
    assert_string_equal(result->warnings, "");
    assert_true(result->model.mesh_count + result->model.clip_count > 0);
    models_read++;
    return 0;
}

TEST(every_model_reads_without_a_warning) {
    assert_int_equal(nftw(shared_asset("gltf"), read_if_model, 8, 0), 0);
    assert_int_equal(nftw(shared_asset("vrm"), read_if_model, 8, 0), 0);
    assert_true(models_read >= 29);
}

// It lasts until the next reading.
static io_mesh flattened(const char *name) {
    io_model *model = (io_model *)&sample_read_file(shared_asset(name))->model;
    sup_matrix *matrices = IO_ARENA_NEW(&model->arena, sup_matrix, model->node_count);
    io_mesh flat;
    io_model_world_matrices(model, NULL, matrices);
    assert_true(io_model_flatten(model, 0, model->node_count, matrices, NULL, &flat, NULL));
    return flat;
}

// Positive if the faces point outward.
static double volume_of(io_mesh mesh) {
    double sum = 0;
    for (size_t i = 0; i < 3 * (size_t)mesh.triangle_count; i += 3) {
        const float *a = mesh.positions + 3 * mesh.triangles[i];
        const float *b = mesh.positions + 3 * mesh.triangles[i + 1];
        const float *c = mesh.positions + 3 * mesh.triangles[i + 2];
        sum += a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
               a[2] * (b[0] * c[1] - b[1] * c[0]);
    }
    return sum / 6;
}

TEST(cubes_have_their_volume_however_they_are_stored) {
    assert_near(volume_of(flattened("gltf/BoxInterleaved.glb")), 1, 1e-5);
    assert_near(volume_of(flattened("gltf/BoxTextured_meshopt.glb")), 1, 1e-3);
    assert_near(volume_of(flattened("gltf/Box With Spaces/Box With Spaces.gltf")), 8, 1e-4);
    assert_near(volume_of(flattened("gltf/AnimatedMorphCube.glb")), 8, 1e-4);
    assert_near(volume_of(flattened("gltf/AnimatedMorphCube_quantized/AnimatedMorphCube.gltf")), 8,
                1e-2);
}

TEST(the_fox_is_the_same_in_both_containers) {
    double volume = volume_of(flattened("gltf/Fox.glb"));
    assert_above(volume, 1000);
    assert_near(volume_of(flattened("gltf/Fox_external/Fox.gltf")), volume, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_reads_without_a_warning),
        cmocka_unit_test(cubes_have_their_volume_however_they_are_stored),
        cmocka_unit_test(the_fox_is_the_same_in_both_containers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
