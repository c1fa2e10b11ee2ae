#include "io/scene/body_mesh.h"

#include "io/model/lineage.h"
#include "io/model/posing.h"
#include "io/model/reduce.h"
#include "io/model/subdivide.h"
#include "io/model/wireframe.h"
#include "io/scene/meshes.h"
#include "io/scene/names.h"
#include "io/support/memo.h"
#include <stdlib.h>
#include <string.h>

static void refuse_bare_node(scene_loader *loader, const scene_value *value, uint32_t node) {
    const io_model *stage = &loader->scene->stage;
    if (stage->nodes[node].is_twin) {
        scene_error(
            loader->reader, value,
            "this is a twin, which only carries weights; name the mesh that it is a copy of");
        return;
    }
    const char **names = IO_ALLOCATE(const char *, stage->node_count + 1);
    bool *is_below = IO_ALLOCATE(bool, stage->node_count);
    is_below[node] = true;
    for (uint32_t i = node + 1, count = 0; i < stage->node_count; i++) {
        is_below[i] = stage->nodes[i].parent != IO_NONE && is_below[stage->nodes[i].parent];
        if (is_below[i] && stage->nodes[i].mesh != IO_NONE)
            names[count++] = scene_node_name(loader, i);
    }
    if (names[0])
        scene_error(loader->reader, value,
                    "the node has no mesh of its own; name %s below it, or give the file as a "
                    "\"mesh\" to take all its meshes as one",
                    io_list_names(&loader->reader->arena, names));
    else
        scene_error(loader->reader, value, "the node has no mesh; give it a \"mesh\"");
    free(names);
    free(is_below);
}

bool scene_node_has_mesh(scene_loader *loader, const scene_value *value, uint32_t node) {
    if (loader->nodes[node].is_broken)
        return false;
    bool has_mesh = loader->scene->stage.nodes[node].mesh != IO_NONE;
    if (!has_mesh && !loader->lacks_names)
        refuse_bare_node(loader, value, node);
    return has_mesh;
}

bool scene_matrices_within(const io_scene *scene, uint32_t node, sup_matrix *matrices,
                           sup_error *error) {
    sup_matrix matrix = sup_matrix_identity(), to_node;
    if (sup_node_get_matrix(scene->world, scene->nodes[node], &matrix, error) != SUP_OK)
        return false;
    if (!sup_matrix_invert(&matrix, &to_node))
        return IO_FAIL(error, SUP_ERROR_BAD_MESH, "the node starts with a scale of 0");
    const io_skin *skin = io_model_node_skin(&scene->stage, node);
    for (uint32_t j = 0; skin && j < skin->joint_count; j++) {
        sup_node_get_matrix(scene->world, scene->nodes[skin->joints[j]], &matrix, NULL);
        matrices[skin->joints[j]] = sup_matrix_multiply(&to_node, &matrix);
    }
    matrices[node] = sup_matrix_identity();
    return true;
}

bool scene_pose_mesh(io_scene *scene, uint32_t node, io_mesh *posed, sup_error *error) {
    io_model *stage = &scene->stage;
    if (stage->nodes[node].morph_weights)
        sup_node_get_morph_weights(scene->world, scene->nodes[node],
                                   stage->nodes[node].morph_weights, NULL);
    sup_matrix *matrices = io_matrix_room(stage);
    bool ok = scene_matrices_within(scene, node, matrices, error) &&
              io_model_flatten(stage, node, 1, matrices, NULL, posed, error);
    free(matrices);
    return ok;
}

static bool subdivide(scene_loader *loader, const scene_value *value, uint32_t times,
                      io_mesh *mesh) {
    if (times == 0)
        return true;
    sup_error error;
    return io_mesh_subdivide(mesh, times, &loader->scene->stage.arena, &error) ||
           SCENE_FAIL(loader->reader, value, "%s", error.message);
}

scene_map_target scene_body_mesh(scene_loader *loader, const scene_value *entry, uint32_t node,
                                 scene_mode mode) {
    io_model *stage = &loader->scene->stage;
    scene_map_target target = {.stage = stage};
    const scene_value *value = scene_member(entry, "node");
    const scene_value *splits = scene_member(entry, "subdivide");
    uint32_t times = 0;
    scene_whole(loader->reader, splits, 0, SUP_MAX_SUBDIVISIONS, &times);
    if (node == IO_NONE || !scene_count_vertices(loader, entry, 0) ||
        !scene_node_has_mesh(loader, value, node))
        return target;
    io_mesh *mesh =
        io_arena_copy(&stage->arena, &stage->meshes[stage->nodes[node].mesh], 1, sizeof *mesh);
    target.origin = loader->nodes[node].origin;
    sup_error error;
    if (mode == SCENE_MODE_OF_MESH)
        mode = io_mesh_is_mostly_lines(mesh) ? SCENE_MODE_LINE : SCENE_MODE_SURFACE;
    bool needs_faces = mode == SCENE_MODE_SURFACE || mode == SCENE_MODE_RIGID;
    if (mesh->face_count == 0 && (needs_faces || mesh->line_count == 0)) {
        scene_error(loader->reader, value, "the mesh has no faces");
        return target;
    }
    if (mesh->line_count > 0 && mode == SCENE_MODE_SURFACE)
        scene_warn(
            loader->reader, value,
            "the mesh's lines just ride on its faces; \"mode\": \"line\" simulates all as lines");
    if (io_model_node_skin(stage, node) || mesh->morph_count > 0) {
        target.origin = (scene_mesh_origin){stage, node, 1, NULL, 1};
        if (!scene_pose_mesh(loader->scene, node, mesh, &error)) {
            scene_error(loader->reader, value, "%s", error.message);
            return target;
        }
    }
    if (!subdivide(loader, splits, times, mesh))
        return target;
    if (mode == SCENE_MODE_LINE)
        io_mesh_make_wireframe(mesh, &stage->arena);
    target.mesh = mesh;
    return target;
}

static bool same_items(const void *a, const void *b, size_t count) {
    return a == b || (a && b && memcmp(a, b, count * sizeof(uint32_t)) == 0);
}

// Two copies of a model hold equal meshes in separate arrays.
static bool same_mesh(const io_mesh *a, const io_mesh *b) {
    return a->vertex_count == b->vertex_count && a->face_count == b->face_count &&
           a->line_count == b->line_count &&
           same_items(a->lines, b->lines, 2 * (size_t)a->line_count) &&
           same_items(a->positions, b->positions, 3 * (size_t)a->vertex_count) &&
           same_items(a->normals, b->normals, 3 * (size_t)a->vertex_count) &&
           same_items(a->face_sizes, b->face_sizes, a->face_count) &&
           same_items(a->corners, b->corners, io_mesh_corner_count(a));
}

static bool same_asset(const io_scene_asset *a, const io_scene_asset *b) {
    return a->mode == b->mode && a->link_distance == b->link_distance &&
           a->proxy_vertices == b->proxy_vertices && same_mesh(a->mesh, b->mesh) &&
           (a->mode != SUP_MODE_CLONES || same_mesh(a->clone_mesh, b->clone_mesh));
}

static uint64_t mix_mesh(uint64_t key, const io_mesh *mesh) {
    key = io_memo_mix(key, mesh->positions, sizeof(float[3]) * mesh->vertex_count);
    key =
        io_memo_mix(key, mesh->normals, mesh->normals ? sizeof(float[3]) * mesh->vertex_count : 0);
    key = io_memo_mix(key, mesh->lines, sizeof(uint32_t[2]) * mesh->line_count);
    return io_memo_mix(key, mesh->corners, sizeof(uint32_t) * io_mesh_corner_count(mesh));
}

static uint64_t key_of(const io_scene_asset *asset) {
    const double settings[] = {asset->mode, asset->link_distance, asset->proxy_vertices};
    uint64_t key = mix_mesh(io_memo_mix(0, settings, sizeof settings), asset->mesh);
    return asset->mode == SUP_MODE_CLONES ? mix_mesh(key, asset->clone_mesh) : key;
}

const sup_soft_asset *scene_body_asset(scene_loader *loader, const scene_value *value,
                                       io_scene_asset asset) {
    io_scene *scene = loader->scene;
    uint64_t key = key_of(&asset);
    const json_t *known = json_object_getn(loader->asset_indices, (const char *)&key, sizeof key);
    if (known && same_asset(&scene->assets[json_integer_value(known)], &asset))
        return scene->assets[json_integer_value(known)].cooked;
    sup_mesh view = io_mesh_view(asset.mesh), clone_view, proxy;
    sup_soft_asset_def def = sup_soft_asset_def_default();
    def.mode = asset.mode;
    def.mesh = &view;
    def.allocator = loader->options.allocator;
    if (asset.mode == SUP_MODE_CLONES) {
        clone_view = io_mesh_view(asset.clone_mesh);
        def.clones.mesh = &clone_view;
        def.clones.link_distance = asset.link_distance;
    }
    sup_error error;
    def.proxy = asset.proxy_vertices > 0 ? &proxy : NULL;
    if ((def.proxy && !io_mesh_reduce(asset.mesh, asset.proxy_vertices, &loader->reader->arena,
                                      &proxy, &error)) ||
        sup_soft_asset_cook(&def, &asset.cooked, &error) != SUP_OK) {
        scene_error(loader->reader, value, "%s", error.message);
        return NULL;
    }
    scene_record(loader, SUP_RECORD_SOFT_ASSET, &def, (uintptr_t)asset.cooked);
    json_object_setn_new_nocheck(loader->asset_indices, (const char *)&key, sizeof key,
                                 json_integer(scene->asset_count));
    *IO_APPEND(scene->assets, scene->asset_count) = asset;
    return asset.cooked;
}
