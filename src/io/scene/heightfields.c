#include "io/scene/heightfields.h"

#include "io/model/brightness.h"
#include "io/model/coincident.h"
#include "io/model/shapes.h"
#include "io/scene/looks.h"
#include "io/scene/meshes.h"
#include <stdlib.h>

static float *decode(io_bytes bytes, io_pixels *sides, sup_error *error) {
    if (!io_measure_image(bytes.data, bytes.size, sides, error))
        return NULL;
    if (sides->width >= 2 && sides->height >= 2 &&
        sides->width * sides->height <= SUP_MAX_MESH_VERTICES)
        return io_decode_brightness(bytes.data, bytes.size, error);
    io_describe(error, SUP_ERROR_LIMIT,
                "the image is %u x %u; a heightfield takes from 2 x 2 up to %u pixels in all",
                sides->width, sides->height, SUP_MAX_MESH_VERTICES);
    return NULL;
}

void scene_read_heights(scene_loader *loader, const scene_value *value, sup_collider_def *def) {
    scene_reader *reader = loader->reader;
    if (!json_is_object(value->json) || !scene_count_vertices(loader, value, 0))
        return;
    const scene_value *image = scene_require(reader, value, "image");
    io_bytes bytes;
    const char *path = scene_read_image_file(reader, image, &bytes);
    if (!path)
        return;
    io_pixels sides;
    sup_error error;
    float *heights = decode(bytes, &sides, &error);
    free(bytes.data);
    if (!heights) {
        scene_error(reader, image, "%s: %s", path, error.message);
        return;
    }
    def->heightfield.heights = io_arena_adopt(&reader->arena, heights);
    def->heightfield.columns = sides.width;
    def->heightfield.rows = sides.height;
    scene_count_vertices(loader, image, (size_t)sides.width * sides.height);
}

const io_mesh *scene_make_terrain(scene_loader *loader, const scene_value *value, uint32_t node,
                                  const char *name, const sup_collider_def *def) {
    io_arena *arena = &loader->scene->stage.arena;
    io_mesh *mesh = IO_ARENA_NEW(arena, io_mesh, 1);
    sup_vec3 size = def->heightfield.size;
    sup_error error;
    if (!io_make_grid(arena, size.x, size.z, def->heightfield.columns, def->heightfield.rows, mesh,
                      &error)) {
        scene_error(loader->reader, value, "%s", error.message);
        return NULL;
    }
    mesh->name = io_arena_print(arena, "%s", name ? name : "heightfield");
    for (size_t v = 0; v < mesh->vertex_count; v++)
        mesh->positions[3 * v + 1] = def->heightfield.heights[v] * size.y;
    io_mesh_normals_from_faces(mesh, mesh->positions, false, mesh->normals);
    return node == IO_NONE ? mesh : scene_style_mesh(loader, node, mesh);
}

void scene_stage_terrains(scene_loader *loader) {
    io_scene *scene = loader->scene;
    io_model *stage = &scene->stage;
    sup_node *handles =
        IO_ARENA_NEW(&stage->arena, sup_node, stage->node_count + scene->collider_count);
    for (uint32_t i = 0; i < stage->node_count; i++)
        handles[i] = scene->nodes[i];
    scene->nodes = handles;
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        const io_scene_collider *collider = &scene->colliders[i];
        if (!collider->terrain)
            continue;
        uint32_t node = io_model_add_node(stage, collider->terrain->name);
        stage->nodes[node].parent = collider->node;
        stage->nodes[node].mesh = stage->mesh_count;
        *IO_APPEND(stage->meshes, stage->mesh_count) = *collider->terrain;
        sup_node_def def = sup_node_def_default();
        if (collider->node != IO_NONE)
            def.parent = handles[collider->node];
        sup_error error;
        if (sup_node_create(scene->world, &def, &handles[node], &error) != SUP_OK)
            scene_error(loader->reader, loader->root, "%s", error.message);
        scene_record(loader, SUP_RECORD_NODE, &def, handles[node].id);
    }
}
