#include "io/scene/shapes.h"

#include "io/model/shapes.h"

enum { GRID, ICOSPHERE, BOX, TUBE, TORUS, LINE };

typedef struct shape_key {
    const char *name;
    uint32_t width;
} shape_key;

// Every shape is a few lengths and a few counts, in the order that its maker takes them.
typedef struct shape_keys {
    shape_key length_keys[2], count_key;
    float lengths[3];
    uint32_t counts[3];
} shape_keys;

static const shape_keys shape_defaults[] = {
    [GRID] = {{{"size", 2}}, {"vertices", 2}, {1, 1}, {32, 32}},
    [ICOSPHERE] = {{{"radius", 1}}, {"subdivisions", 1}, {0.5F}, {3}},
    [BOX] = {{{"size", 3}}, {"segments", 3}, {1, 1, 1}, {8, 8, 8}},
    [TUBE] = {{{"radius", 1}, {"length", 1}}, {"vertices", 2}, {0.25F, 1}, {32, 20}},
    [TORUS] = {{{"radius", 1}, {"tube_radius", 1}}, {"vertices", 2}, {0.4F, 0.15F}, {40, 16}}};

void scene_read_counts(scene_reader *reader, const scene_value *value, uint32_t width,
                       uint32_t *counts) {
    bool is_list = value && width > 1 && !json_is_number(value->json);
    if (is_list && json_array_size(value->json) != width) {
        scene_expected(reader, value,
                       io_arena_print(&reader->arena, "a whole number or a list of %u", width));
        return;
    }
    for (uint32_t i = 0; i < width; i++)
        if (!scene_whole(reader, is_list ? &value->items[i] : value, 0, SUP_MAX_MESH_VERTICES,
                         &counts[i]))
            return;
}

static bool make_shape(int kind, const shape_keys *keys, io_arena *arena, io_mesh *mesh,
                       sup_error *error) {
    const float *size = keys->lengths;
    const uint32_t *counts = keys->counts;
    switch (kind) {
    case GRID:
        return io_make_grid(arena, size[0], size[1], counts[0], counts[1], mesh, error);
    case ICOSPHERE:
        return io_make_icosphere(arena, size[0], counts[0], mesh, error);
    case BOX:
        return io_make_box(arena, (sup_vec3){size[0], size[1], size[2]}, counts, mesh, error);
    case TUBE:
        return io_make_tube(arena, size[0], size[1], counts[0], counts[1], mesh, error);
    default:
        return io_make_torus(arena, size[0], size[1], counts[0], counts[1], mesh, error);
    }
}

static bool read_line(scene_reader *reader, const scene_value *value, io_arena *arena,
                      io_mesh *mesh) {
    size_t errors = reader->error_count;
    if (!scene_object(reader, value, "mesh.line"))
        return false;
    const scene_value *list = scene_require(reader, value, "points");
    uint32_t count = scene_list(reader, list), vertices = 0;
    float *points = IO_ARENA_NEW(&reader->arena, float, 3 * (size_t)count);
    for (size_t i = 0; i < count; i++)
        scene_floats(reader, &list->items[i], (scene_form){3, SCENE_PLACES, false}, points + 3 * i);
    bool smooth = false;
    scene_whole(reader, scene_member(value, "vertices"), 2, SUP_MAX_MESH_VERTICES, &vertices);
    scene_bool(reader, scene_member(value, "smooth"), &smooth);
    sup_error error;
    return reader->error_count == errors &&
           (io_make_line(arena, points, count, vertices, smooth, mesh, &error) ||
            SCENE_FAIL(reader, value, "%s", error.message));
}

bool scene_read_shape(scene_reader *reader, const scene_value *value, int kind, io_arena *arena,
                      io_mesh *mesh) {
    if (kind == LINE)
        return read_line(reader, value, arena, mesh);
    shape_keys keys = shape_defaults[kind];
    size_t errors = reader->error_count;
    if (!scene_object(reader, value, io_arena_print(&reader->arena, "mesh.%s", value->key)))
        return false;
    for (int i = 0; i < 2 && keys.length_keys[i].name; i++)
        scene_floats(reader, scene_member(value, keys.length_keys[i].name),
                     (scene_form){keys.length_keys[i].width, SCENE_LENGTHS, true},
                     &keys.lengths[i]);
    scene_read_counts(reader, scene_member(value, keys.count_key.name), keys.count_key.width,
                      keys.counts);
    if (reader->error_count > errors)
        return false;
    sup_error error;
    return make_shape(kind, &keys, arena, mesh, &error) ||
           SCENE_FAIL(reader, value, "%s", error.message);
}
