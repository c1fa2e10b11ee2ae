#include "reading.h"

#include "io/model/posing.h"
#include "io/model/read.h"
#include "model_promises.h"
#include <stdio.h>
#include <stdlib.h>

static void keep_warning(io_severity severity, const char *message, void *user) {
    (void)severity;
    reading *result = user;
    size_t used = strlen(result->warnings);
    (void)snprintf(result->warnings + used, sizeof result->warnings - used, "%s\n", message);
}

reading *try_reading(const char *path) {
    static reading result;
    io_model_free(&result.model);
    result = (reading){0};
    io_model_init(&result.model);
    result.ok = io_read_model(path, &result.model, &(io_log){keep_warning, &result}, &result.error);
    if (!result.ok)
        assert_contains(result.error.message, path);
    else
        assert_model_keeps_promises(&result.model);
    for (uint32_t m = 0; result.ok && m < result.model.mesh_count; m++)
        assert_mesh_is_sound(&result.model.meshes[m]);
    return &result;
}

reading *read_well(const char *path) {
    reading *result = try_reading(path);
    if (!result->ok)
        fail_msg("%s", result->error.message);
    return result;
}

const char *refusal_of(const char *name, const char *text) {
    const reading *result = try_reading(scratch_text(name, text));
    if (result->ok)
        fail_msg("this was read without an error:\n%s", text);
    return result->error.message;
}

io_mesh whole_mesh(reading *result) {
    io_model *model = &result->model;
    sup_matrix *matrices = IO_ARENA_NEW(&model->arena, sup_matrix, model->node_count);
    io_model_world_matrices(model, NULL, matrices);
    io_mesh mesh;
    assert_true(io_model_flatten(model, 0, model->node_count, matrices, NULL, &mesh, NULL));
    return mesh;
}

void assert_mesh_is_sound(const io_mesh *mesh) {
    for (size_t c = 0, count = io_mesh_corner_count(mesh); c < count; c++)
        assert_true(mesh->corners[c] < mesh->vertex_count);
    for (size_t i = 0; i < 2 * (size_t)mesh->line_count; i++)
        assert_true(mesh->lines[i] < mesh->vertex_count);
    for (size_t v = mesh->source_count; v < mesh->vertex_count; v++) {
        size_t source = mesh->copied_from[v - mesh->source_count];
        assert_true(source < mesh->source_count);
        assert_memory_equal(mesh->positions + 3 * v, mesh->positions + 3 * source,
                            sizeof(sup_vec3));
    }
    for (size_t v = 0; mesh->normals && v < mesh->vertex_count; v++) {
        const float *n = mesh->normals + 3 * v;
        assert_near(n[0] * n[0] + n[1] * n[1] + n[2] * n[2], 1, 1e-5);
    }
    io_part next = {0};
    for (uint32_t p = 0; p < mesh->part_count; p++) {
        assert_int_equal(mesh->parts[p].first_face, next.first_face);
        next.first_face += mesh->parts[p].face_count;
        next.first_triangle += mesh->parts[p].triangle_count;
        next.first_line += mesh->parts[p].line_count;
    }
    assert_int_equal(next.first_face, mesh->face_count);
    assert_int_equal(next.first_triangle, mesh->triangle_count);
    assert_int_equal(next.first_line, mesh->line_count);
}

double enclosed_volume(const io_mesh *mesh) {
    double sum = 0;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        const float *a = mesh->positions + 3 * (size_t)mesh->triangles[3 * t];
        const float *b = mesh->positions + 3 * (size_t)mesh->triangles[3 * t + 1];
        const float *c = mesh->positions + 3 * (size_t)mesh->triangles[3 * t + 2];
        for (int i = 0; i < 3; i++)
            sum += a[i] * ((double)b[(i + 1) % 3] * c[(i + 2) % 3] -
                           (double)b[(i + 2) % 3] * c[(i + 1) % 3]);
    }
    return sum / 6;
}

double material_number(const io_model *model, uint32_t material, const char *path) {
    const json_t *value = json_array_get(model->materials, material);
    for (size_t length = 0; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        value = json_is_array(value) ? json_array_get(value, strtoul(path, NULL, 10))
                                     : json_object_getn(value, path, length);
    }
    return json_is_number(value) ? json_number_value(value) : NAN;
}

const char *scratch_pixel(const char *name, uint8_t red, uint8_t green, uint8_t blue) {
    const uint8_t file[] = {[2] = 2, [12] = 1, [14] = 1, [16] = 24, [18] = blue, green, red};
    return scratch_file(name, file, sizeof file);
}
