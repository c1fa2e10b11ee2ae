#include "io/model/posing.h"
#include "io/model/read.h"
#include "io/support/file.h"
#include "jobs.h"
#include "log.h"
#include "run.h"
#include <math.h>
#include <stdio.h>

static bool cook(const char *path, io_model *model, uint32_t repeats, sup_error *error) {
    sup_matrix *matrices = IO_ARENA_NEW(&model->arena, sup_matrix, model->node_count);
    io_model_world_matrices(model, NULL, matrices);
    io_mesh flat;
    if (!io_model_flatten(model, 0, model->node_count, matrices, NULL, &flat, error))
        return false;

    sup_mesh mesh = io_mesh_view(&flat);
    sup_soft_asset_info info = {.size = sizeof info};
    sup_soft_asset_def def = sup_soft_asset_def_default();
    def.mesh = &mesh;
    double best_seconds = INFINITY;
    for (uint32_t repeat = 0; repeat < repeats; repeat++) {
        sup_soft_asset *asset;
        double start = bench_seconds();
        if (sup_soft_asset_cook(&def, &asset, error))
            return false;
        best_seconds = fmin(best_seconds, bench_seconds() - start);
        sup_soft_asset_get_info(asset, &info, NULL);
        sup_soft_asset_destroy(asset);
    }
    printf("%s: %u vertices and %u triangles cook in %.2f ms\n", io_path_stem(&model->arena, path),
           info.vertices, info.triangles, best_seconds * 1000);
    return true;
}

bool bench_time_cooking(const char *model_path, const bench_options *options) {
    io_model model;
    io_model_init(&model);
    sup_error error;
    bool ok = io_read_model(model_path, &model, &bench_log, &error);
    if (ok && !cook(model_path, &model, options->repeats, &error)) {
        io_add_context(&error, "%s", model_path);
        ok = false;
    }
    io_model_free(&model);
    return ok || BENCH_FAIL("%s", error.message);
}
