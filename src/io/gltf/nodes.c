// Every node is kept, since a skin or a clip may use any. Those outside the default scene are
// hidden.
#include "io/gltf/budget.h"
#include "io/gltf/matrix.h"
#include "io/gltf/tree.h"
#include <math.h>

#define MOST_SHEAR 1e-3 // the cosine between two axes; rounding to a few digits gives less

static double dot(sup_vec3 a, sup_vec3 b) {
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
}

static bool are_slanted(sup_vec3 a, sup_vec3 b) {
    return fabs(dot(a, b)) > MOST_SHEAR * sqrt(dot(a, a) * dot(b, b));
}

// Read again as doubles, so that a model far from the origin keeps its place.
static sup_dvec3 exact_position(gltf_item numbers, size_t first) {
    return (sup_dvec3){json_number_value(json_array_get(numbers.json, first)),
                       json_number_value(json_array_get(numbers.json, first + 1)),
                       json_number_value(json_array_get(numbers.json, first + 2))};
}

static bool read_matrix(gltf_item item, sup_transform *transform) {
    float numbers[16] = {0};
    if (!gltf_get_floats(item, 16, numbers))
        return false;
    sup_matrix matrix = gltf_matrix(numbers);
    if (are_slanted(matrix.x, matrix.y) || are_slanted(matrix.y, matrix.z) ||
        are_slanted(matrix.z, matrix.x))
        gltf_warn(item, "has shear, which glTF forbids; the shear is left out");
    matrix.origin = exact_position(item, 12);
    *transform = sup_transform_from_matrix(&matrix);
    sup_quat turn = transform->rotation;
    return isfinite(dot(transform->scale, transform->scale) + turn.x + turn.y + turn.z + turn.w) ||
           GLTF_FAIL(item, "its scale is too large");
}

static bool read_transform(gltf_item node, sup_transform *transform) {
    gltf_item matrix = gltf_member(node, "matrix"), position = gltf_member(node, "translation");
    if (matrix.json)
        return read_matrix(matrix, transform);
    float checked[3], q[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    if (!gltf_get_floats(position, 3, checked) ||
        !gltf_get_floats(gltf_member(node, "rotation"), 4, q) ||
        !gltf_get_floats(gltf_member(node, "scale"), 3, scale))
        return false;
    if (q[0] == 0 && q[1] == 0 && q[2] == 0) // four zeros too, as viewers take them
        q[3] = 1;
    *transform = (sup_transform){
        exact_position(position, 0), {q[0], q[1], q[2], q[3]}, {scale[0], scale[1], scale[2]}};
    return true;
}

// The node's own, or else the mesh's. Those not given are 0.
static bool read_morph_weights(gltf_item item, io_node *node) {
    uint32_t count = item.reader->model->meshes[node->mesh].morph_count;
    if (count == 0)
        return true;
    gltf_item weights = gltf_member(item, "weights");
    if (!weights.json)
        weights = gltf_member(gltf_element(gltf_top(item.reader, "meshes"), node->mesh), "weights");
    node->morph_weights = GLTF_ALLOCATE(item, float, count);
    for (uint32_t i = 0; node->morph_weights && i < count && i < gltf_length(weights); i++) {
        double weight = 0;
        if (!gltf_get_number(gltf_element(weights, i), &weight))
            return false;
        node->morph_weights[i] = (float)weight;
    }
    return node->morph_weights && gltf_check_array(weights);
}

static bool read_node(gltf_item item, io_node *node) {
    gltf_item instances = gltf_extension(item, "EXT_mesh_gpu_instancing");
    if (instances.json)
        gltf_warn(instances, "instances are not read; the mesh is shown once, at its node");
    if (!read_transform(item, &node->transform) ||
        !gltf_get_index(gltf_member(item, "mesh"), "meshes", &node->mesh))
        return false;
    return node->mesh == IO_NONE ||
           (gltf_get_index(gltf_member(item, "skin"), "skins", &node->skin) &&
            read_morph_weights(item, node));
}

// A file may be a library of meshes with no nodes.
static bool show_every_mesh(gltf_reader *reader) {
    io_model *model = reader->model;
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        uint32_t index = io_model_add_node(model, model->meshes[i].name);
        model->nodes[index].mesh = i;
        if (!read_morph_weights(gltf_element(gltf_top(reader, "meshes"), i), &model->nodes[index]))
            return false;
    }
    return true;
}

bool gltf_read_nodes(gltf_reader *reader) {
    gltf_tree tree;
    if (!gltf_read_tree(reader, &tree))
        return false;
    reader->model_nodes = IO_ARENA_NEW(&reader->scratch, uint32_t, tree.count);
    for (uint32_t i = 0; i < tree.count; i++) {
        uint32_t index = tree.order[i], parent = tree.parents[index];
        gltf_item item = gltf_element(gltf_top(reader, "nodes"), index);
        reader->model_nodes[index] =
            io_model_add_node(reader->model, json_string_value(gltf_member(item, "name").json));
        io_node *node = &reader->model->nodes[reader->model_nodes[index]];
        node->source_index = index;
        node->parent = parent == IO_NONE ? IO_NONE : reader->model_nodes[parent];
        node->hidden = !tree.shown[index];
        if (!read_node(item, node))
            return false;
    }
    return tree.count > 0 || show_every_mesh(reader);
}
