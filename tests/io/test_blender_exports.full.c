// What Blender exports in each format is read as Blender itself poses it.
#include "io/model/posing.h"
#include "reading.h"
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static json_t *expected_frames;

static int export_models(void **state) {
    (void)state;
    static const char script[] = SUPPLE_SOURCE_DIR "/tests/io/export_with_blender.py";
    const char *const arguments[] = {"blender",
                                     "--background",
                                     "--factory-startup",
                                     "--python-exit-code",
                                     "1",
                                     "--python",
                                     script,
                                     "--",
                                     scratch_path(""),
                                     NULL};
    pid_t child;
    int status = 0;
    if (posix_spawnp(&child, "blender", NULL, NULL, (char *const *)arguments, environ) != 0)
        return 0;
    if (waitpid(child, &status, 0) != child || status != 0)
        return 1;
    expected_frames = json_load_file(scratch_path("expected.json"), 0, NULL);
    return expected_frames == NULL;
}

static reading *read_export(const char *name) {
    if (!expected_frames) {
        print_message("Blender is not installed\n");
        skip();
    }
    reading *result = read_well(scratch_path(name));
    assert_string_equal(result->warnings, "");
    return result;
}

// Blender writes a key on every frame, so none need be interpolated.
static void apply_channel(io_model *model, const io_channel *channel, double time) {
    size_t k = 0;
    while (k + 1 < channel->keys.count && channel->keys.times[k + 1] < time + 1e-3)
        k++;
    io_node *node = &model->nodes[channel->node];
    const float *values = channel->keys.values;
    if (channel->property == SUP_PROPERTY_POSITION) {
        node->transform.position = (sup_dvec3){values[3 * k], values[3 * k + 1], values[3 * k + 2]};
    } else if (channel->property == SUP_PROPERTY_SCALE) {
        memcpy(&node->transform.scale, values + 3 * k, sizeof(sup_vec3));
    } else if (channel->property == SUP_PROPERTY_ROTATION) {
        memcpy(&node->transform.rotation, values + 4 * k, sizeof(sup_quat));
    } else {
        size_t width = model->meshes[node->mesh].morph_count;
        memcpy(node->morph_weights, values + width * k, width * sizeof *values);
    }
}

// The greatest distance from a corner that Blender has to the nearest vertex here.
static double worst_miss(const io_mesh *mesh, const json_t *corners) {
    double worst = 0;
    for (size_t c = 0; c < json_array_size(corners); c++) {
        double wanted[5];
        for (size_t i = 0; i < 5; i++)
            wanted[i] = json_number_value(json_array_get(json_array_get(corners, c), i));
        double nearest = INFINITY;
        for (size_t v = 0; v < mesh->vertex_count; v++) {
            const float *p = mesh->positions + 3 * v;
            double miss = fabs(p[0] - wanted[0]) + fabs(p[1] - wanted[1]) + fabs(p[2] - wanted[2]);
            if (mesh->uvs[0])
                miss += fabs(mesh->uvs[0][2 * v] - wanted[3]) +
                        fabs(1 - mesh->uvs[0][2 * v + 1] - wanted[4]);
            nearest = fmin(nearest, miss);
        }
        worst = fmax(worst, nearest);
    }
    return worst;
}

static void assert_at_rest(reading *result, bool has_uvs) {
    io_mesh mesh = whole_mesh(result);
    assert_int_equal(mesh.uvs[0] != NULL, has_uvs);
    assert_int_equal(mesh.triangle_count, 968);
    assert_above(enclosed_volume(&mesh), 0);
    assert_below(worst_miss(&mesh, json_object_get(json_array_get(expected_frames, 0), "corners")),
                 5e-4);
}

static void assert_plays(reading *result) {
    io_model *model = &result->model;
    assert_int_equal(model->clip_count, 1);
    assert_near(model->clips[0].duration, 1, 1e-4);
    for (size_t f = 0; f < json_array_size(expected_frames); f++) {
        const json_t *frame = json_array_get(expected_frames, f);
        for (uint32_t c = 0; c < model->clips[0].channel_count; c++)
            apply_channel(model, &model->clips[0].channels[c],
                          json_number_value(json_object_get(frame, "time")));
        io_mesh mesh = whole_mesh(result);
        assert_below(worst_miss(&mesh, json_object_get(frame, "corners")), 5e-4);
    }
}

TEST(fbx_keeps_its_skin_morphs_and_clip_whatever_its_axes) {
    const char *const names[] = {"y_up.fbx", "z_up.fbx"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        reading *result = read_export(names[i]);
        assert_int_equal(result->model.image_count, 1);
        assert_int_equal(result->model.meshes[0].part_count, 2);
        assert_string_equal(result->model.meshes[0].morphs[1].name, "Tall");
        assert_at_rest(result, true);
        assert_plays(result);
    }
}

TEST(collada_keeps_its_skin_and_texture) {
    reading *result = read_export("head.dae");
    assert_int_equal(result->model.image_count, 1);
    assert_int_equal(result->model.skin_count, 1);
    assert_at_rest(result, true);
}

TEST(still_formats_keep_their_shape_and_seams) {
    assert_int_equal(read_export("head.obj")->model.image_count, 1);
    assert_at_rest(read_export("head.obj"), true);
    assert_at_rest(read_export("head.x3d"), true);
    assert_at_rest(read_export("head.ply"), true);
    assert_at_rest(read_export("head.stl"), false);
}

TEST(an_embedded_texture_needs_no_file) {
    read_export("alone/embedded.fbx"); // skips without Blender
    assert_int_equal(unlink(scratch_path("skin tone.png")), 0);
    assert_int_equal(read_export("alone/embedded.fbx")->model.image_count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fbx_keeps_its_skin_morphs_and_clip_whatever_its_axes),
        cmocka_unit_test(collada_keeps_its_skin_and_texture),
        cmocka_unit_test(still_formats_keep_their_shape_and_seams),
        cmocka_unit_test(an_embedded_texture_needs_no_file)};
    return cmocka_run_group_tests(tests, export_models, NULL);
}
