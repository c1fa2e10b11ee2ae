#include "write_fixture.h"

#include "io/model/coincident.h"
#include "io/model/shapes.h"
#include <stdlib.h>

fixture *fixture_new(uint32_t frame_count) {
    fixture *f = IO_ALLOCATE(fixture, 1);
    io_model_init(&f->stage);
    for (int n = 0; n < FIXTURE_NODES; n++)
        io_model_add_node(&f->stage, "");
    io_recording *r = &f->recording;
    *r = (io_recording){.stage = &f->stage, .fps = 10, .frame_count = frame_count};
    r->times = IO_ARENA_NEW(&r->arena, double, frame_count);
    r->transforms = IO_ARENA_NEW(&r->arena, sup_transform, frame_count * FIXTURE_NODES);
    r->morph_weights = IO_ARENA_NEW(&r->arena, float *, FIXTURE_NODES);
    r->bodies = IO_ARENA_NEW(&r->arena, io_recorded_body, FIXTURE_NODES);
    for (uint32_t i = 0; i < frame_count; i++)
        r->times[i] = i / r->fps;
    for (uint32_t i = 0; i < frame_count * FIXTURE_NODES; i++)
        r->transforms[i] = sup_transform_identity();
    return f;
}

void fixture_free(fixture *f) {
    io_arena_free(&f->recording.arena);
    io_model_free(&f->stage);
    json_decref(f->json);
    free(f);
}

sup_transform *fixture_transform(fixture *f, uint32_t frame, uint32_t node) {
    return &f->recording.transforms[frame * FIXTURE_NODES + node];
}

io_mesh *fixture_grid(fixture *f, uint32_t side) {
    io_mesh *mesh = IO_ARENA_NEW(&f->stage.arena, io_mesh, 1);
    assert_true(io_make_grid(&f->stage.arena, 1, 1, side, side, mesh, NULL));
    return mesh;
}

io_recorded_body *fixture_body(fixture *f, const char *name, const io_mesh *mesh) {
    io_recording *r = &f->recording;
    size_t frame_size = 3 * (size_t)mesh->vertex_count, size = frame_size * r->frame_count;
    io_recorded_body *body = &r->bodies[r->body_count];
    *body = (io_recorded_body){.name = name, .node = r->body_count++, .mesh = mesh};
    f->stage.nodes[body->node].name = name;
    body->positions = IO_ARENA_NEW(&r->arena, float, size);
    body->normals = IO_ARENA_NEW(&r->arena, float, size);
    for (size_t i = 0; i < size; i++) {
        body->positions[i] = mesh->positions[i % frame_size];
        body->normals[i] = i % 3 == 1;
    }
    return body;
}

void fixture_shake(fixture *f, io_recorded_body *body) {
    uint64_t seed = body->node;
    size_t frame_size = 3 * (size_t)body->mesh->vertex_count;
    for (size_t i = frame_size; i < frame_size * f->recording.frame_count; i++) {
        body->positions[i] += (float)random_between(&seed, -0.1, 0.1);
        body->normals[i] += (float)random_between(&seed, -0.5, 0.5);
        if (i % 3 == 2)
            io_normalize(body->normals + i - 2);
    }
}

static void remember(io_severity severity, const char *message, void *user) {
    (void)severity;
    fixture *f = user;
    size_t used = strlen(f->said);
    snprintf(f->said + used, sizeof f->said - used, "%s\n", message);
}

bool fixture_write(fixture *f, io_writer *writer, uint32_t body) {
    f->said[0] = '\0';
    FILE *stream = open_memstream(&f->bytes, &f->size);
    bool ok = writer(stream, &f->recording, body, &(io_log){remember, f}, &f->error);
    assert_int_equal(fclose(stream), 0);
    io_arena_adopt(&f->recording.arena, f->bytes);
    return ok;
}

static size_t word_at(const char *bytes) {
    uint32_t word;
    memcpy(&word, bytes, 4);
    return word;
}

void fixture_write_glb(fixture *f, uint32_t body) {
    assert_true(fixture_write(f, io_write_glb, body));
    assert_memory_equal(f->bytes, "glTF\2\0\0\0", 8);
    assert_int_equal(word_at(f->bytes + 8), f->size);
    assert_memory_equal(f->bytes + 16, "JSON", 4);
    size_t length = word_at(f->bytes + 12);
    assert_int_equal(length % 4, 0);
    json_decref(f->json);
    f->json = json_loadb(f->bytes + 20, length, 0, NULL);
    assert_non_null(f->json);
    if (!glb_at(f, "buffers")) {
        assert_int_equal(f->size, 20 + length);
        return;
    }
    f->binary = f->bytes + 28 + length;
    assert_memory_equal(f->binary - 4, "BIN", 4);
    assert_int_equal(word_at(f->binary - 8), f->size - 28 - length);
    assert_int_equal(glb_index(f, "buffers/0/byteLength"), f->size - 28 - length);
}

json_t *glb_at(const fixture *f, const char *format, ...) {
    char path[256], *rest;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    json_t *json = f->json;
    for (char *key = strtok_r(path, "/", &rest); key; key = strtok_r(NULL, "/", &rest))
        json = json_is_array(json) ? json_array_get(json, strtoul(key, &key, 10))
                                   : json_object_get(json, key);
    return json;
}

int glb_node(const fixture *f, const char *name) {
    for (int n = 0; n < (int)glb_count(f, "nodes"); n++)
        if (glb_text(f, "nodes/%d/name", n) && !strcmp(glb_text(f, "nodes/%d/name", n), name))
            return n;
    return -1;
}

static double component_at(const fixture *f, int view, int kind, size_t index) {
    size_t size = kind == 5123 ? 2 : 4;
    assert_true((index + 1) * size <= (size_t)glb_index(f, "bufferViews/%d/byteLength", view));
    union {
        uint32_t whole;
        float real;
    } value = {0};
    memcpy(&value, f->binary + glb_index(f, "bufferViews/%d/byteOffset", view) + index * size,
           size);
    return kind == 5126 ? (double)value.real : (double)value.whole;
}

const double *glb_read(fixture *f, const json_t *accessor, size_t *count) {
    assert_true(json_is_integer(accessor));
    int a = (int)json_integer_value(accessor), kind = glb_index(f, "accessors/%d/componentType", a);
    const char *type = glb_text(f, "accessors/%d/type", a);
    size_t width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    size_t total = width * glb_index(f, "accessors/%d/count", a);
    double *values = IO_ARENA_NEW(&f->recording.arena, double, total);
    const json_t *view = glb_at(f, "accessors/%d/bufferView", a);
    for (size_t i = 0; view && i < total; i++)
        values[i] = component_at(f, (int)json_integer_value(view), kind, i);
    for (size_t i = 0; i < width * glb_index(f, "accessors/%d/sparse/count", a); i++) {
        size_t element = (size_t)component_at(
            f, glb_index(f, "accessors/%d/sparse/indices/bufferView", a),
            glb_index(f, "accessors/%d/sparse/indices/componentType", a), i / width);
        values[element * width + i % width] =
            component_at(f, glb_index(f, "accessors/%d/sparse/values/bufferView", a), kind, i);
    }
    if (count)
        *count = total;
    return values;
}

static const double *sample(fixture *f, int sampler, double time) {
    size_t keys, total, k = 0;
    const double *times = glb_read(f, glb_at(f, "animations/0/samplers/%d/input", sampler), &keys);
    const double *all = glb_read(f, glb_at(f, "animations/0/samplers/%d/output", sampler), &total);
    assert_string_equal(glb_text(f, "animations/0/samplers/%d/interpolation", sampler), "LINEAR");
    assert_true(keys >= 2 && total % keys == 0);
    while (k + 2 < keys && times[k + 1] <= time)
        k++;
    double t = fmin((time - times[k]) / (times[k + 1] - times[k]), 1);
    size_t width = total / keys;
    double *values = IO_ARENA_NEW(&f->recording.arena, double, width);
    for (size_t i = 0; i < width; i++)
        values[i] = (1 - t) * all[k * width + i] + t * all[(k + 1) * width + i];
    return values;
}

const double *glb_sample(fixture *f, int node, const char *path, double time) {
    for (int c = 0; c < (int)glb_count(f, "animations/0/channels"); c++)
        if (glb_index(f, "animations/0/channels/%d/target/node", c) == node &&
            !strcmp(glb_text(f, "animations/0/channels/%d/target/path", c), path))
            return sample(f, glb_index(f, "animations/0/channels/%d/sampler", c), (float)time);
    const json_t *own = glb_at(f, "nodes/%d/%s", node, path);
    assert_non_null(own);
    double *values = IO_ARENA_NEW(&f->recording.arena, double, json_array_size(own));
    for (size_t i = 0; i < json_array_size(own); i++)
        values[i] = json_number_value(json_array_get(own, i));
    return values;
}

const double *glb_morphed(fixture *f, int node, int primitive, const char *attribute, double time,
                          size_t *count) {
    char at[64];
    snprintf(at, sizeof at, "meshes/%d/primitives/%d", glb_index(f, "nodes/%d/mesh", node),
             primitive);
    double *values = (double *)glb_read(f, glb_at(f, "%s/attributes/%s", at, attribute), count);
    size_t target_count = glb_count(f, "%s/targets", at);
    const double *weights = target_count ? glb_sample(f, node, "weights", time) : NULL;
    for (size_t t = 0; t < target_count; t++) {
        if (weights[t] == 0)
            continue;
        const double *offsets = glb_read(f, glb_at(f, "%s/targets/%zu/%s", at, t, attribute), NULL);
        for (size_t i = 0; i < *count; i++)
            values[i] += weights[t] * offsets[i];
    }
    return values;
}
