#include "io/bake/budget.h"

#include "io/bake/tubes.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#define RECORDING_SHARE 0.5 // of the memory; writers and previews need the rest

// A container's limit, or infinity.
static double limit_in_file(const char *path) {
    char text[32];
    FILE *file = fopen(path, "re");
    double limit = file && fgets(text, sizeof text, file) ? strtod(text, NULL) : 0;
    if (file)
        (void)fclose(file);
    return limit > 0 ? limit : INFINITY;
}

static double usable_memory(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    bytes = fmin(bytes > 0 ? bytes : INFINITY, limit_in_file("/sys/fs/cgroup/memory.max"));
    bytes = fmin(bytes, limit_in_file("/sys/fs/cgroup/memory/memory.limit_in_bytes"));
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        bytes = fmin(bytes, (double)limit.rlim_cur);
    return bytes;
}

io_body_size io_measure_body(const io_scene_body *body) {
    const io_mesh *mesh = body->mesh;
    return (io_body_size){mesh->vertex_count + (mesh->face_count ? 0 : io_tube_vertex_count(mesh))};
}

bool io_budget_begin(io_budget *budget, const io_scene *scene, sup_error *error) {
    size_t vertices = 0, transforms = scene->stage.node_count, weights = 0;
    for (uint32_t i = 0; i < scene->body_count; i++)
        vertices += io_measure_body(&scene->bodies[i]).vertices;
    for (uint32_t i = 0; i < scene->stage.node_count; i++)
        weights += io_model_morph_count(&scene->stage, i);
    size_t bytes = weights * sizeof(float) + transforms * sizeof(sup_transform) +
                   scene->collider_count * sizeof(sup_collider_def);
    *budget = (io_budget){.frame_count = scene->frame_count,
                          .frame_bytes = (double)bytes,
                          .room = RECORDING_SHARE * usable_memory()};
    return io_budget_add_vertices(budget, vertices, error);
}

bool io_budget_add_vertices(io_budget *budget, size_t count, sup_error *error) {
    budget->vertices += count;
    budget->frame_bytes += (double)(count * 2 * sizeof(float[3]));
    double needed = budget->frame_bytes * budget->frame_count;
    return needed <= budget->room ||
           IO_FAIL(error, SUP_ERROR_LIMIT,
                   "%u frames of %zu vertices need %.2f GB of memory, and a bake may take %.2f GB "
                   "here; lower the duration or the frame rate, or use fewer vertices",
                   budget->frame_count, budget->vertices, needed / 1e9, budget->room / 1e9);
}
