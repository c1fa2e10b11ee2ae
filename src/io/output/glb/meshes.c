#include "io/output/glb/meshes.h"

#include "io/model/coincident.h"
#include "io/output/glb/accessors.h"
#include "io/output/glb/materials.h"
#include "io/output/glb/skins.h"
#include <math.h>

// Null stays null.
static const float *within(const io_glb_block *block, const float *values, uint32_t width) {
    return values ? values + (size_t)block->first_vertex * width : NULL;
}

static void add_attribute(io_glb *glb, const io_glb_block *block, json_t *attributes,
                          const char *name, const float *values, uint32_t width) {
    io_glb_set_index(attributes, name,
                     io_glb_add_floats(glb, values, block->vertex_count, width, IO_GLB_VERTICES));
}

// The sets must be numbered without gaps, and include any that a material samples.
static void add_uvs(io_glb *glb, const io_mesh *mesh, const io_glb_block *block,
                    json_t *attributes) {
    uint32_t count = 0;
    for (uint32_t set = 0; set < IO_MAX_UV_SETS; set++)
        count = mesh->uvs[set] ? set + 1 : count;
    for (uint32_t p = 0; p < block->primitive_count; p++) {
        uint32_t material = io_glb_material(glb, block->primitives[p].material, mesh->colors);
        uint32_t needed = io_glb_uv_sets_needed(glb, material);
        count = needed > count ? needed : count;
    }
    for (uint32_t set = 0; set < count; set++) {
        const float *uvs = within(block, mesh->uvs[set], 2);
        add_attribute(glb, block, attributes, io_arena_print(&glb->arena, "TEXCOORD_%u", set),
                      uvs ? uvs : IO_ARENA_NEW(&glb->arena, float, 2 * block->vertex_count), 2);
    }
}

static const float *clamped_colors(io_glb *glb, const float *colors, size_t count) {
    float *clamped = IO_ARENA_NEW(&glb->arena, float, 4 * count);
    for (size_t i = 0; i < 4 * count; i++)
        clamped[i] = fminf(fmaxf(colors[i], 0), 1);
    return clamped;
}

static json_t *make_attributes(io_glb *glb, const io_glb_shape *shape, const io_glb_block *block) {
    const io_mesh *mesh = shape->mesh;
    json_t *attributes = json_object();
    io_glb_set_index(attributes, "POSITION",
                     io_glb_add_bounded_floats(glb, within(block, shape->positions, 3),
                                               block->vertex_count, 3, IO_GLB_VERTICES));
    if (shape->normals)
        add_attribute(glb, block, attributes, "NORMAL", within(block, shape->normals, 3), 3);
    if (shape->tangents)
        add_attribute(glb, block, attributes, "TANGENT", within(block, shape->tangents, 4), 4);
    add_uvs(glb, mesh, block, attributes);
    if (mesh->colors)
        add_attribute(glb, block, attributes, "COLOR_0",
                      clamped_colors(glb, within(block, mesh->colors, 4), block->vertex_count), 4);
    if (shape->skinned)
        io_glb_add_influences(glb, mesh, block, attributes);
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        const io_attribute *custom = &mesh->attributes[i];
        if (custom->name[0] == '_' && custom->components <= 4)
            add_attribute(glb, block, attributes, custom->name,
                          within(block, custom->values, custom->components), custom->components);
    }
    return attributes;
}

static void add_primitives(io_glb *glb, const io_glb_shape *shape, const io_glb_block *block,
                           json_t *mesh) {
    json_t *attributes = make_attributes(glb, shape, block);
    json_t *targets = shape->make_targets ? shape->make_targets(glb, block, shape->user) : NULL;
    for (uint32_t p = 0; p < block->primitive_count; p++) {
        const io_glb_primitive *primitive = &block->primitives[p];
        json_int_t material = io_glb_material(glb, primitive->material, shape->mesh->colors);
        json_t *object = json_pack("{sOsisIsO*}", "attributes", attributes, "mode",
                                   (int)primitive->mode, "material", material, "targets", targets);
        if (primitive->indices)
            io_glb_set_index(object, "indices",
                             io_glb_add_indices(glb, primitive->indices, primitive->index_count,
                                                block->vertex_count));
        io_glb_append(mesh, "primitives", object);
    }
    json_decref(attributes);
    json_decref(targets);
}

uint32_t io_glb_add_shape(io_glb *glb, const io_glb_shape *shape) {
    json_t *mesh = io_glb_named(shape->name);
    io_glb_layout layout = io_glb_lay_out(&glb->arena, shape->mesh, shape->reversed);
    for (uint32_t b = 0; b < layout.block_count; b++)
        add_primitives(glb, shape, &layout.blocks[b], mesh);
    if (shape->weights)
        json_object_set_new(mesh, "weights", shape->weights);
    if (shape->target_names) // where Blender, three.js, Unity and Godot all look for them
        json_object_set_new(mesh, "extras", json_pack("{so}", "targetNames", shape->target_names));
    return io_glb_append(glb->root, "meshes", mesh);
}

float *io_glb_unit_normals(io_glb *glb, const float *normals, uint32_t count) {
    float *units = io_arena_copy(&glb->arena, normals, count, sizeof(float[3]));
    for (size_t v = 0; units && v < count; v++)
        io_normalize(units + 3 * v);
    return units;
}

// Every target gets the same attributes, as players expect.
static json_t *make_morph_targets(io_glb *glb, const io_glb_block *block, const void *user) {
    const io_mesh *mesh = user;
    bool has_normals = false;
    for (uint32_t m = 0; m < mesh->morph_count; m++)
        has_normals |= mesh->normals && mesh->morphs[m].normals;
    json_t *targets = mesh->morph_count ? json_array() : NULL;
    for (uint32_t m = 0; m < mesh->morph_count; m++) {
        const float *positions = within(block, mesh->morphs[m].positions, 3);
        const float *normals = within(block, mesh->morphs[m].normals, 3);
        json_t *target = json_object();
        io_glb_set_index(target, "POSITION",
                         io_glb_add_morph_vectors(glb, positions, block->vertex_count));
        if (has_normals)
            io_glb_set_index(target, "NORMAL",
                             io_glb_add_morph_vectors(glb, normals, block->vertex_count));
        json_array_append_new(targets, target);
    }
    return targets;
}

// Without normals a player shades flat. That is left so for morphs, which would outdate them.
static const float *normals_of(io_glb *glb, const io_mesh *mesh) {
    if (mesh->normals || mesh->morph_count || !mesh->triangle_count)
        return io_glb_unit_normals(glb, mesh->normals, mesh->vertex_count);
    float *normals = IO_ARENA_NEW(&glb->arena, float, 3 * (size_t)mesh->vertex_count);
    io_mesh_normals_from_faces(mesh, mesh->positions, false, normals);
    return normals;
}

// The file's own, if every vertex has one and no morph would outdate it.
static const float *tangents_of(io_glb *glb, const io_mesh *mesh) {
    if (!mesh->tangents || mesh->morph_count || !mesh->triangle_count)
        return NULL;
    float *units = io_arena_copy(&glb->arena, mesh->tangents, mesh->vertex_count, sizeof(float[4]));
    for (float *tangent = units; tangent < units + 4 * (size_t)mesh->vertex_count; tangent += 4) {
        if (tangent[3] == 0)
            return NULL;
        io_normalize(tangent);
        tangent[3] = tangent[3] < 0 ? -1 : 1;
    }
    return units;
}

uint32_t io_glb_add_mesh(io_glb *glb, const io_mesh *mesh, bool skinned, const float *weights) {
    io_glb_shape shape = {.name = mesh->name,
                          .mesh = mesh,
                          .positions = mesh->positions,
                          .normals = normals_of(glb, mesh),
                          .tangents = tangents_of(glb, mesh),
                          .skinned = skinned,
                          .make_targets = make_morph_targets,
                          .user = mesh};
    if (mesh->morph_count) {
        shape.weights = weights ? io_glb_numbers(glb, weights, mesh->morph_count) : NULL;
        shape.target_names = json_array();
    }
    for (uint32_t m = 0; m < mesh->morph_count; m++) {
        const char *name = mesh->morphs[m].name;
        json_array_append_new(shape.target_names,
                              *name ? json_string(name) : json_sprintf("morph_%u", m));
    }
    return io_glb_add_shape(glb, &shape);
}
