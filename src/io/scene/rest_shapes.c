#include "io/scene/rest_shapes.h"

#include "io/model/pieces.h"
#include "io/model/posing.h"
#include "io/model/subdivide.h"
#include "io/scene/body_mesh.h"
#include "io/scene/meshes.h"
#include "io/scene/names.h"
#include "io/scene/skins.h"
#include "io/support/spelling.h"
#include <stdlib.h>
#include <string.h>

enum { FROM_MESH, FROM_MORPH, FROM_NODE, FROM_SKIN };

// The vertex of `target->mesh` that the body's vertex is.
static uint32_t mesh_vertex(const scene_map_target *target, uint32_t vertex) {
    return target->clones ? target->clones->vertex_of_clone[vertex] : vertex;
}

// Takes x, y, z for each of the file's own vertices to those of the body. Null stays null.
static sup_array carry(io_arena *arena, const scene_map_target *target, const float *values) {
    if (!values)
        return (sup_array){0};
    float *carried = IO_ARENA_NEW(arena, float, 3 * (size_t)target->mesh->vertex_count);
    io_mesh_carry_sources(target->mesh, values, 3, carried);
    for (uint32_t v = 0; v < scene_target_vertices(target)->vertex_count; v++)
        memmove(carried + 3 * (size_t)v, carried + 3 * (size_t)mesh_vertex(target, v),
                3 * sizeof *carried);
    return (sup_array){carried, 0};
}

static bool check_count(scene_reader *reader, const scene_value *value, const char *what,
                        const io_mesh *given, const scene_map_target *target) {
    uint32_t expected = io_mesh_coarse(target->mesh)->source_count;
    return given->source_count == expected ||
           SCENE_FAIL(reader, value, "%s has %u vertices; expected %u, as the body has%s", what,
                      given->source_count, expected,
                      target->mesh->coarse ? " before subdividing" : "");
}

static void take_mesh(scene_loader *loader, const scene_value *value,
                      const scene_map_target *target, sup_rest_shape *shape) {
    uint32_t index = scene_read_mesh(loader, value, &(scene_mesh_origin){0});
    if (index == IO_NONE || !target->mesh)
        return;
    const io_mesh *mesh = &loader->scene->stage.meshes[index];
    const char *file = json_string_value(
        json_is_string(value->json) ? value->json : json_object_get(value->json, "file"));
    if (check_count(loader->reader, value, file ? file : "the shape", mesh, target))
        shape->positions = carry(&loader->reader->arena, target, mesh->positions);
}

// Writes the piece with its morphs called `wanted` at 1, and adds the name of each to `names`.
// A morph without a name goes by its index.
static void pose_piece(io_arena *arena, const scene_mesh_origin *origin, const io_piece *piece,
                       const sup_matrix *matrices, const char *wanted, json_t *names,
                       float *positions) {
    const io_mesh *mesh = piece->mesh;
    const float *start = origin->model->nodes[piece->node].morph_weights;
    float *weights = IO_ALLOCATE(float, mesh->morph_count);
    for (uint32_t i = 0; i < mesh->morph_count; i++) {
        const char *name =
            *mesh->morphs[i].name ? mesh->morphs[i].name : io_arena_print(arena, "%u", i);
        json_object_set_new(names, name, json_null());
        weights[i] = io_same_name(name, wanted) ? 1 : start ? start[i] : 0;
    }
    float *posed = IO_ALLOCATE(float, 3 * (size_t)mesh->vertex_count);
    io_model_pose_mesh(origin->model, piece->node, matrices, weights, posed, NULL);
    for (size_t v = 0; v < mesh->vertex_count; v++)
        for (size_t i = 0; piece->to[v] != IO_NONE && i < 3; i++)
            positions[3 * (size_t)piece->to[v] + i] = (float)(posed[3 * v + i] * origin->scale);
    free(posed);
    free(weights);
}

static void take_morph(scene_loader *loader, const scene_value *value, uint32_t node,
                       const scene_map_target *target, sup_rest_shape *shape) {
    scene_reader *reader = loader->reader;
    const char *wanted = scene_string(reader, value);
    if (!wanted || !target->mesh)
        return;
    const scene_mesh_origin *origin = &target->origin;
    json_t *names = json_object();
    io_pieces pieces = {0};
    float *positions = IO_ALLOCATE(float, 3 * (size_t)io_mesh_coarse(target->mesh)->vertex_count);
    if (origin->model && io_choose_pieces(origin->model, origin->first_node, origin->node_count,
                                          origin->name, &pieces, NULL)) {
        sup_matrix *matrices = IO_ALLOCATE(sup_matrix, origin->model->node_count);
        if (origin->model == target->stage)
            scene_matrices_within(loader->scene, node, matrices, NULL);
        else
            io_model_world_matrices(origin->model, NULL, matrices);
        for (uint32_t i = 0; i < pieces.count; i++)
            pose_piece(&reader->arena, origin, &pieces.items[i], matrices, wanted, names,
                       positions);
        free(matrices);
    }
    io_pieces_free(&pieces);
    if (scene_check_in_set(reader, value, "morph", names))
        shape->positions = carry(&reader->arena, target, positions);
    free(positions);
}

// A vertex that subdividing adds takes the joints of all those that it lies between.
static void carry_joints(io_arena *arena, const scene_map_target *target, const io_mesh *from,
                         sup_skinned_mesh *view) {
    const io_mesh *mesh = target->mesh;
    size_t each = from->influences, most = sizeof mesh->blends->weights / sizeof(float);
    view->influences = (uint32_t)(each * (mesh->blends ? most : 1));
    size_t total = (size_t)view->vertex_count * view->influences;
    uint16_t *joints = IO_ARENA_NEW(arena, uint16_t, total);
    float *weights = IO_ARENA_NEW(arena, float, total);
    for (uint32_t v = 0; v < view->vertex_count; v++) {
        uint32_t vertex = mesh_vertex(target, v);
        sup_vertex_blend blend =
            mesh->blends ? mesh->blends[vertex] : (sup_vertex_blend){1, {vertex}, {1}};
        for (size_t k = 0, at = (size_t)v * view->influences; k < blend.count; k++) {
            size_t first = each * io_mesh_source(io_mesh_coarse(mesh), blend.vertices[k]);
            for (size_t i = first; i < first + each; i++, at++) {
                joints[at] = from->joints[i];
                weights[at] = from->weights[i] * blend.weights[k];
            }
        }
    }
    view->joints = joints;
    view->weights = weights;
}

void scene_follow_node(scene_loader *loader, const scene_value *value, uint32_t node,
                       const scene_map_target *target, sup_skin *skin) {
    io_scene *scene = loader->scene;
    io_arena *arena = &loader->reader->arena;
    const io_mesh *mesh = &scene->stage.meshes[scene->stage.nodes[node].mesh];
    sup_morph *morphs = IO_ARENA_NEW(arena, sup_morph, mesh->morph_count);
    for (uint32_t i = 0; i < mesh->morph_count; i++)
        morphs[i].positions = carry(arena, target, mesh->morphs[i].positions);
    sup_skinned_mesh view = {.vertex_count = scene_target_vertices(target)->vertex_count,
                             .positions = carry(arena, target, mesh->positions),
                             .morphs = morphs,
                             .morph_count = mesh->morph_count};
    if (io_model_node_skin(&scene->stage, node))
        carry_joints(arena, target, mesh, &view);
    scene_create_skin(loader, value, node, &view, skin);
}

static void take_node(scene_loader *loader, const scene_value *value, uint32_t node,
                      const scene_map_target *target, sup_rest_shape *shape) {
    const io_model *stage = &loader->scene->stage;
    if (node == IO_NONE || !target->mesh || !scene_node_has_mesh(loader, value, node))
        return;
    const char *what =
        io_arena_print(&loader->reader->arena, "the mesh of \"%s\"", scene_node_name(loader, node));
    if (check_count(loader->reader, value, what, &stage->meshes[stage->nodes[node].mesh], target))
        scene_follow_node(loader, value, node, target, &shape->skin);
}

static void take_skin(scene_loader *loader, const scene_value *value, uint32_t node,
                      const scene_map_target *target, sup_rest_shape *shape) {
    if (!json_is_true(value->json))
        scene_expected(loader->reader, value, "true");
    else if (target->mesh && target->origin.model != target->stage)
        scene_error(loader->reader, value,
                    "the body's mesh has no skin or morphs that move; those of a \"model\" do, "
                    "and a \"mesh\" is frozen");
    else
        take_node(loader, value, node, target, shape);
}

static void read_rest_shape(scene_loader *loader, const scene_value *value, uint32_t node,
                            const scene_map_target *target, sup_rest_shape *shape) {
    scene_reader *reader = loader->reader;
    if (!scene_object(reader, value, "rest_shape"))
        return;
    const scene_value *weight = scene_member(value, "weight");
    const scene_form form = {1, SCENE_FRACTIONS, false};
    shape->weight.constant[0] = 1;
    if (scene_member(weight, "map"))
        scene_error(reader, weight, "cannot have a map: it is the same for every vertex");
    else if (weight && json_is_object(weight->json))
        scene_keys(reader, weight, form, &shape->weight.keys);
    else
        scene_floats(reader, weight, form, shape->weight.constant);
    int kind = 0;
    const scene_value *source =
        scene_one_of(reader, value, IO_NAMES("mesh", "morph", "node", "skin"), &kind);
    if (!source ||
        (target->mesh && !scene_count_vertices(loader, source, target->mesh->vertex_count)))
        return;
    shape->vertex_count = target->mesh ? scene_target_vertices(target)->vertex_count : 0;
    if (kind == FROM_MESH)
        take_mesh(loader, source, target, shape);
    else if (kind == FROM_MORPH)
        take_morph(loader, source, node, target, shape);
    else if (kind == FROM_NODE)
        take_node(loader, source, scene_find_node(loader, source), target, shape);
    else
        take_skin(loader, source, node, target, shape);
}

void scene_read_rest_shapes(scene_loader *loader, const scene_value *value, uint32_t node,
                            const scene_map_target *target, sup_soft_body_def *def) {
    if (!value)
        return;
    bool is_list = json_is_array(value->json);
    def->rest_shape_count = is_list ? value->count : 1;
    sup_rest_shape *shapes =
        IO_ARENA_NEW(&loader->reader->arena, sup_rest_shape, def->rest_shape_count);
    for (uint32_t i = 0; i < def->rest_shape_count; i++)
        read_rest_shape(loader, is_list ? &value->items[i] : value, node, target, &shapes[i]);
    def->rest_shapes = shapes;
}

void scene_follow_skin(scene_loader *loader, const scene_value *entry, uint32_t node,
                       const scene_map_target *target, sup_soft_body_def *def) {
    const io_model *stage = &loader->scene->stage;
    if (!target->mesh || target->origin.model != stage)
        return;
    bool is_held = def->pin || def->mass_map;
    if (scene_member(entry, "skin") || (is_held && io_model_node_skin(stage, node)))
        scene_follow_node(loader, scene_member(entry, "node"), node, target, &def->skin.source);
}
