// Real OBJ, PLY, FBX and X3D files, whole and cut short.
#include "io/support/file.h"
#include "reading.h"
#include <stdlib.h>

// Counts are those of the files' own lines and headers. FBX's are as Blender imports it.
static const struct {
    const char *name;
    uint32_t vertices, faces, lines;
} models[] = {{"obj/blub.obj", 945, 1886, 0},
              {"obj/body_smpl_man.obj", 6890, 13776, 0},
              {"obj/boot.obj", 19931, 39906, 0},
              {"obj/dress.obj", 3634, 7026, 0},
              {"obj/flag.obj", 540, 1026, 0},
              {"obj/hat.obj", 851, 1616, 1},
              {"obj/lines_assimp.obj", 8, 0, 18},
              {"obj/lines_blender.obj", 8, 1, 5},
              {"obj/skirt.obj", 1074, 2011, 0},
              {"obj/sock.obj", 482, 944, 0},
              {"obj/spot_quadrangulated.obj", 2930, 2928, 0},
              {"obj/spot_triangulated.obj", 2930, 5856, 0},
              {"obj/suzanne.obj", 507, 500, 0},
              {"obj/suzanne_vertex_colours.obj", 507, 500, 0},
              {"obj/teapot_maya.obj", 138, 128, 0},
              {"obj/tshirt.obj", 1426, 2745, 0},
              {"obj/zbrush_polypaint.obj", 6, 8, 0},
              {"obj/Wuson.ply", 11184, 3732, 0},
              {"obj/sausage_blender.fbx", 290, 288, 0},
              {"x3d/lizardman.x3d", 686, 770, 0}};

TEST(every_model_has_the_counts_of_its_file) {
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        const io_model *model = &read_well(shared_asset(models[i].name))->model;
        assert_int_equal(model->mesh_count, 1);
        assert_int_equal(model->meshes->source_count, models[i].vertices);
        assert_int_equal(model->meshes->face_count, models[i].faces);
        assert_int_equal(model->meshes->line_count, models[i].lines);
    }
}

TEST(zbrush_paint_and_an_fbx_rig_arrive) {
    const float *colors = read_well(shared_asset("obj/zbrush_polypaint.obj"))->model.meshes->colors;
    assert_xyz(colors, 0, 1, 0);
    assert_xyz(colors + 20, 0, 0, 1);
    const io_model *model = &read_well(shared_asset("obj/sausage_blender.fbx"))->model;
    assert_int_equal(model->skins[0].joint_count, 3);
    assert_int_equal(model->clip_count, 3);
    assert_string_equal(model->clips[2].name, "Skeleton|Wiggle");
}

// An OBJ file that is cut between faces is still a whole one, so there any clean result will do.
TEST(a_cut_file_is_called_that) {
    const char *const names[] = {"obj/Wuson.ply", "obj/sausage_blender.fbx", "x3d/lizardman.x3d",
                                 "obj/teapot_maya.obj"};
    uint64_t seed = 5;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        io_bytes file;
        assert_true(io_read_file(shared_asset(names[i]), &file, NULL));
        for (size_t most = 40; most < 2 * file.size; most *= 2) {
            size_t size = (size_t)(random_between(&seed, 0.5, 0.99) *
                                   (double)(most < file.size ? most : file.size));
            const reading *result =
                try_reading(scratch_file(strchr(names[i], '.'), file.data, size));
            if (!io_has_extension(names[i], ".obj"))
                assert_contains(result->error.message, "cut short");
        }
        free(file.data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_has_the_counts_of_its_file),
        cmocka_unit_test(zbrush_paint_and_an_fbx_rig_arrive),
        cmocka_unit_test(a_cut_file_is_called_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
