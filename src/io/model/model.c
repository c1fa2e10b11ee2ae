#include "io/model/model.h"

#include "io/model/materials.h"
#include <math.h>
#include <stdlib.h>

void io_model_init(io_model *model) {
    *model =
        (io_model){.materials = json_array(), .textures = json_array(), .samplers = json_array()};
}

void io_model_free(io_model *model) {
    for (const io_avatar *avatar = model->first_avatar; avatar; avatar = avatar->next) {
        json_decref(avatar->extensions);
        json_decref(avatar->node_extensions);
    }
    io_arena_free(&model->arena);
    free(model->nodes);
    free(model->meshes);
    free(model->skins);
    free(model->clips);
    free(model->images);
    json_decref(model->materials);
    json_decref(model->textures);
    json_decref(model->samplers);
    *model = (io_model){0};
}

uint32_t io_model_add_node(io_model *model, const char *name) {
    uint32_t index = model->node_count;
    *IO_APPEND(model->nodes, model->node_count) =
        (io_node){.name = io_arena_print(&model->arena, "%s", name ? name : ""),
                  .parent = IO_NONE,
                  .source_index = index,
                  .transform = sup_transform_identity(),
                  .mesh = IO_NONE,
                  .skin = IO_NONE};
    return index;
}

static uint32_t shifted(uint32_t index, uint32_t offset) {
    return index == IO_NONE ? IO_NONE : index + offset;
}

static io_renumbering appended_to(const json_t *list, const json_t *added) {
    return (io_renumbering){json_array_size(added), NULL, (uint32_t)json_array_size(list)};
}

// Items are copied, since a reader may have put one JSON object in two places.
static void merge_materials(io_model *model, const io_model *from) {
    io_renumbering images = {from->image_count, NULL, model->image_count};
    io_renumbering samplers = appended_to(model->samplers, from->samplers);
    io_renumbering textures = appended_to(model->textures, from->textures);
    for (uint32_t i = 0; i < from->image_count; i++)
        *IO_APPEND(model->images, model->image_count) = from->images[i];
    json_array_extend(model->samplers, from->samplers);
    for (size_t i = 0; i < textures.count; i++) {
        json_t *texture = json_deep_copy(json_array_get(from->textures, i));
        io_renumber_texture_images(texture, images);
        io_renumber_key(texture, "sampler", samplers);
        json_array_append_new(model->textures, texture);
    }
    for (size_t i = 0; i < json_array_size(from->materials); i++) {
        json_t *material = json_deep_copy(json_array_get(from->materials, i));
        io_renumber_material_textures(material, textures);
        json_array_append_new(model->materials, material);
    }
}

// Before the materials are merged.
static void move_avatars(io_model *model, io_model *from, io_model_offsets offsets) {
    while (from->first_avatar) {
        io_avatar *avatar = from->first_avatar;
        from->first_avatar = avatar->next;
        avatar->next = model->first_avatar;
        model->first_avatar = avatar;
        avatar->first_mesh += offsets.mesh;
        avatar->first_material += offsets.material;
        for (uint32_t t = 0; t < avatar->texture_count; t++)
            avatar->textures[t] =
                shifted(avatar->textures[t], (uint32_t)json_array_size(model->textures));
        for (uint32_t t = 0; t < avatar->image_count; t++)
            avatar->images[t] = shifted(avatar->images[t], model->image_count);
    }
}

io_model_offsets io_model_merge(io_model *model, io_model *from, uint32_t parent) {
    io_model_offsets offsets = {model->node_count, model->mesh_count, model->skin_count,
                                model->clip_count, (uint32_t)json_array_size(model->materials)};
    for (uint32_t i = 0; i < from->node_count; i++) {
        io_node node = from->nodes[i];
        node.parent = node.parent == IO_NONE ? parent : node.parent + offsets.node;
        node.mesh = shifted(node.mesh, offsets.mesh);
        node.skin = shifted(node.skin, offsets.skin);
        *IO_APPEND(model->nodes, model->node_count) = node;
    }
    for (uint32_t i = 0; i < from->mesh_count; i++) {
        io_mesh mesh = from->meshes[i];
        mesh.parts = io_arena_copy(&model->arena, mesh.parts, mesh.part_count, sizeof(io_part));
        for (uint32_t p = 0; p < mesh.part_count; p++)
            mesh.parts[p].material = shifted(mesh.parts[p].material, offsets.material);
        *IO_APPEND(model->meshes, model->mesh_count) = mesh;
    }
    for (uint32_t i = 0; i < from->skin_count; i++) {
        io_skin skin = from->skins[i];
        for (uint32_t j = 0; j < skin.joint_count; j++)
            skin.joints[j] += offsets.node;
        *IO_APPEND(model->skins, model->skin_count) = skin;
    }
    for (uint32_t i = 0; i < from->clip_count; i++) {
        io_clip clip = from->clips[i];
        for (uint32_t c = 0; c < clip.channel_count; c++)
            clip.channels[c].node += offsets.node;
        *IO_APPEND(model->clips, model->clip_count) = clip;
    }
    move_avatars(model, from, offsets);
    merge_materials(model, from);
    io_arena_merge(&model->arena, &from->arena);
    io_model_free(from);
    return offsets;
}

sup_mesh io_mesh_view(const io_mesh *mesh) {
    if (mesh->face_count == 0 && mesh->line_count > 0)
        return (sup_mesh){.vertex_count = mesh->vertex_count,
                          .positions = {mesh->positions, 0},
                          .face_count = mesh->line_count,
                          .indices = mesh->lines,
                          .face_size = 2};
    return (sup_mesh){.vertex_count = mesh->vertex_count,
                      .positions = {mesh->positions, 0},
                      .normals = {mesh->normals, 0},
                      .face_count = mesh->face_count,
                      .indices = mesh->corners,
                      .face_sizes = mesh->face_sizes};
}

bool io_mesh_triangulate(io_mesh *mesh, io_arena *arena, sup_error *error) {
    uint32_t *first_triangle = IO_ALLOCATE(uint32_t, (size_t)mesh->face_count + 1);
    uint64_t count = 0;
    for (uint32_t f = 0; f < mesh->face_count; f++) {
        count += mesh->face_sizes[f] > 2 ? mesh->face_sizes[f] - 2 : 0;
        first_triangle[f + 1] = (uint32_t)count;
    }
    for (uint32_t p = 0; p < mesh->part_count; p++) {
        io_part *part = &mesh->parts[p];
        part->first_triangle = first_triangle[part->first_face];
        part->triangle_count =
            first_triangle[part->first_face + part->face_count] - part->first_triangle;
    }
    free(first_triangle);
    if (count > SUP_MAX_MESH_CORNERS)
        return IO_FAIL(error, SUP_ERROR_LIMIT, "the mesh has more than %u face corners",
                       SUP_MAX_MESH_CORNERS);
    mesh->triangle_count = (uint32_t)count;
    mesh->triangles = IO_ARENA_NEW(arena, uint32_t, 3 * count);
    sup_mesh view = io_mesh_view(mesh);
    return mesh->face_count == 0 || sup_mesh_triangulate(&view, mesh->triangles, error) == SUP_OK;
}

size_t io_mesh_corner_count(const io_mesh *mesh) {
    size_t count = 0;
    for (uint32_t f = 0; f < mesh->face_count; f++)
        count += mesh->face_sizes[f];
    return count;
}

size_t *io_mesh_face_starts(const io_mesh *mesh) {
    size_t *starts = IO_ALLOCATE(size_t, (size_t)mesh->face_count + 1);
    for (uint32_t f = 0; f < mesh->face_count; f++)
        starts[f + 1] = starts[f] + mesh->face_sizes[f];
    return starts;
}

float *io_white_colors(io_arena *arena, size_t vertex_count) {
    float *colors = IO_ARENA_NEW(arena, float, 4 * vertex_count);
    for (size_t i = 0; i < 4 * vertex_count; i++)
        colors[i] = 1;
    return colors;
}

static void grow_bounds(const io_mesh *mesh, const uint32_t *vertices, size_t count, sup_vec3 *low,
                        sup_vec3 *high) {
    for (size_t i = 0; i < count; i++) {
        const float *p = mesh->positions + 3 * (size_t)vertices[i];
        *low = (sup_vec3){fminf(low->x, p[0]), fminf(low->y, p[1]), fminf(low->z, p[2])};
        *high = (sup_vec3){fmaxf(high->x, p[0]), fmaxf(high->y, p[1]), fmaxf(high->z, p[2])};
    }
}

void io_mesh_bounds(const io_mesh *mesh, sup_vec3 *low, sup_vec3 *high) {
    *low = (sup_vec3){INFINITY, INFINITY, INFINITY};
    *high = (sup_vec3){-INFINITY, -INFINITY, -INFINITY};
    grow_bounds(mesh, mesh->corners, io_mesh_corner_count(mesh), low, high);
    grow_bounds(mesh, mesh->lines, 2 * (size_t)mesh->line_count, low, high);
    if (low->x > high->x)
        *low = *high = (sup_vec3){0, 0, 0};
}

bool io_mesh_inspect(const io_mesh *mesh, sup_soft_asset_info *info, sup_error *error) {
    sup_mesh view = io_mesh_view(mesh);
    sup_soft_asset_def def = sup_soft_asset_def_default();
    sup_soft_asset *asset = NULL;
    def.mesh = &view;
    sup_status status = sup_soft_asset_cook(&def, &asset, error);
    if (status == SUP_ERROR_OUT_OF_MEMORY) // callers take a failure for a fault of the mesh
        io_out_of_memory();
    bool ok = status == SUP_OK && sup_soft_asset_get_info(asset, info, error) == SUP_OK;
    sup_soft_asset_destroy(asset);
    return ok;
}

void io_mesh_derive_vertices(io_mesh *to, const io_mesh *from, io_vertex_maker *make,
                             const void *user, io_arena *arena) {
    to->positions = make(user, from->positions, 3, arena);
    to->normals = from->normals ? make(user, from->normals, 3, arena) : NULL;
    to->tangents = from->tangents ? make(user, from->tangents, 4, arena) : NULL;
    for (int set = 0; set < IO_MAX_UV_SETS; set++)
        to->uvs[set] = from->uvs[set] ? make(user, from->uvs[set], 2, arena) : NULL;
    to->colors = from->colors ? make(user, from->colors, 4, arena) : NULL;
    to->attribute_count = from->attribute_count;
    to->attributes =
        io_arena_copy(arena, from->attributes, from->attribute_count, sizeof(io_attribute));
    for (uint32_t i = 0; i < to->attribute_count; i++)
        to->attributes[i].values =
            make(user, from->attributes[i].values, from->attributes[i].components, arena);
}
