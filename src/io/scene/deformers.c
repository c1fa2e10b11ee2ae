#include "io/model/twins.h"
#include "io/scene/mesh_objects.h"
#include "io/scene/names.h"
#include <string.h>

enum { BIND_START, BIND_REST };

// The twin's `u` is channel 0, and its `v` is 1. Null after an error.
static const sup_map *read_weights(scene_reader *reader, const scene_value *entry, const char *key,
                                   const scene_map_target *target, size_t channel) {
    const scene_value *value = scene_member(entry, key);
    if (value && json_is_object(value->json))
        return scene_read_map(reader, value, target);
    if (value &&
        !(json_is_string(value->json) && strcmp(json_string_value(value->json), "twin") == 0)) {
        scene_expected(reader, value, "a map, or \"twin\"");
        return NULL;
    }
    if (!target->mesh)
        return NULL;
    const float *weights = io_twin_weights(target->mesh);
    if (!weights) {
        scene_error(reader, value ? value : entry,
                    "the mesh has no twin; export a copy called \"" IO_TWIN_PREFIX
                    "NAME\" with it, or give \"%s\" a map",
                    key);
        return NULL;
    }
    sup_map map = {.kind = SUP_MAP_VALUES,
                   .count = target->mesh->vertex_count,
                   .values = {weights + channel, sizeof(float[2])}};
    return io_arena_copy(&reader->arena, &map, 1, sizeof map);
}

static void place_in_outer(const sup_transform *outer, sup_matrix *matrix) {
    sup_matrix local = sup_matrix_from_transform(outer);
    *matrix = sup_matrix_multiply(&local, matrix);
}

// A model's node rests where its file has it. The scene's own nodes rest as they start, but go
// along with any of a model's that they hang from.
static io_bending_joint joint_at_rest(const scene_loader *loader, uint32_t node) {
    const io_node *nodes = loader->scene->stage.nodes;
    sup_matrix offset = sup_matrix_identity();
    uint32_t above = node;
    for (; above != IO_NONE && loader->nodes[above].owner == IO_NONE; above = nodes[above].parent)
        place_in_outer(&nodes[above].transform, &offset);
    if (above == IO_NONE)
        return (io_bending_joint){node, node, sup_matrix_identity()};
    uint32_t owner = loader->nodes[above].owner, own = 0;
    const scene_node *model = &loader->nodes[owner];
    while (model->rig_nodes[own] != above)
        own++;
    for (; own != IO_NONE; own = model->rig.nodes[own].parent)
        place_in_outer(&model->rig.nodes[own].transform, &offset);
    return (io_bending_joint){node, owner, offset};
}

static void add_joint(const scene_loader *loader, uint32_t node, int bind, io_bending *bending) {
    bending->joints[bending->joint_count++] =
        bind == BIND_REST ? joint_at_rest(loader, node)
                          : (io_bending_joint){node, node, sup_matrix_identity()};
}

static uint32_t read_target(scene_loader *loader, const scene_value *value,
                            const io_scene_body *body) {
    uint32_t node = scene_find_node(loader, value);
    if (node == IO_NONE || !value)
        return node;
    if (node == body->node)
        scene_warn(loader->reader, value, "this is the mesh's own node, so it bends nothing");
    else if (loader->nodes[node].body_name)
        scene_warn(loader->reader, value,
                   "this node does not move with the soft body that starts on it");
    return node;
}

// Those that the core has made stay only where the file has none.
static void keep_given_tangents(const io_mesh *mesh, float *tangents) {
    for (size_t i = 0; mesh->tangents && i < 4 * (size_t)mesh->vertex_count; i += 4)
        if (mesh->tangents[i + 3] != 0)
            memcpy(tangents + i, mesh->tangents + i, sizeof(float[4]));
}

// Has the core work out the maps and the tangents. The bake binds it, once frame 0 is known.
static bool prepare(scene_loader *loader, const scene_value *entry, const io_mesh *mesh,
                    sup_deformer_def def, io_bending *bending) {
    io_scene *scene = loader->scene;
    io_arena *arena = &scene->stage.arena;
    size_t count = mesh->vertex_count;
    bending->weights = IO_ARENA_NEW(arena, float, 2 * count);
    bending->normals = IO_ARENA_NEW(arena, float, 3 * count);
    bending->tangents =
        mesh->uvs[0] || mesh->tangents ? IO_ARENA_NEW(arena, float, 4 * count) : NULL;
    sup_deformer_attributes attributes = {.size = sizeof attributes,
                                          .weights = {bending->weights, 0},
                                          .normals = {bending->normals, 0},
                                          .tangents = {bending->tangents, 0}};
    sup_mesh view = io_mesh_view(mesh);
    const sup_matrix unbound = sup_matrix_identity();
    def.mesh = &view;
    def.uvs.data = mesh->uvs[0];
    def.target = scene->nodes[bending->joints[1].node];
    def.inverse_bind = &unbound;
    if (def.second_weights) {
        def.second_target = scene->nodes[bending->joints[2].node];
        def.second_inverse_bind = &unbound;
    }
    sup_deformer handle;
    sup_error error;
    return (sup_deformer_create(scene->world, &def, &handle, &error) == SUP_OK &&
            sup_deformer_read_attributes(scene->world, handle, &attributes, &error) == SUP_OK &&
            sup_deformer_destroy(scene->world, handle, &error) == SUP_OK) ||
           SCENE_FAIL(loader->reader, entry, "%s", error.message);
}

static void review_target(scene_loader *loader, const scene_value *value, const io_scene_body *body,
                          uint32_t joint) {
    const io_bending_joint *target = &body->bending->joints[joint];
    sup_matrix matrix = sup_matrix_identity(), inverse;
    sup_node_get_matrix(loader->scene->world, loader->scene->nodes[target->anchor], &matrix, NULL);
    matrix = sup_matrix_multiply(&matrix, &target->offset);
    if (!sup_matrix_invert(&matrix, &inverse))
        scene_error(loader->reader, value,
                    "it has a scale of 0 in the pose that the mesh is bound in");
    for (size_t v = 0; v < body->mesh->vertex_count; v++)
        if (body->bending->weights[2 * v + joint - 1] > 0)
            return;
    scene_warn(loader->reader, value, "every weight for it is 0, so it bends nothing");
}

static void read_deformer(scene_loader *loader, const scene_value *entry) {
    scene_reader *reader = loader->reader;
    io_scene *scene = loader->scene;
    size_t errors = reader->error_count;
    if (!scene_object(reader, entry, "deformer"))
        return;
    io_scene_body body = {.kind = IO_DEFORMER};
    scene_map_target target = scene_read_mesh_object(loader, entry, &body);
    const scene_value *names[] = {scene_require(reader, entry, "target"),
                                  scene_member(entry, "second_target")};
    uint32_t nodes[IO_BENDING_JOINTS] = {body.node};
    for (int i = 0; i < 2; i++)
        nodes[i + 1] = read_target(loader, names[i], &body);
    sup_deformer_def def = sup_deformer_def_default();
    def.weights = read_weights(reader, entry, "weights", &target, 0);
    if (names[1])
        def.second_weights = read_weights(reader, entry, "second_weights", &target, 1);
    else if (scene_member(entry, "second_weights"))
        scene_error(reader, scene_member(entry, "second_weights"), "needs a \"second_target\"");
    int method = SUP_DEFORM_LINEAR, bind = BIND_START;
    scene_choice(reader, scene_member(entry, "method"), "method",
                 IO_NAMES("linear", "dual_quaternion"), &method);
    scene_choice(reader, scene_member(entry, "bind"), "pose", IO_NAMES("start", "rest"), &bind);
    if (!target.mesh || reader->error_count > errors || loader->lacks_names)
        return;

    io_bending *bending = IO_ARENA_NEW(&scene->stage.arena, io_bending, 1);
    bending->method = (sup_deformer_method)method;
    bending->is_posed = target.origin.model == target.stage;
    uint32_t target_count = names[1] ? 2 : 1;
    for (uint32_t j = 0; j <= target_count; j++)
        add_joint(loader, nodes[j], bind, bending);
    if (!prepare(loader, entry, target.mesh, def, bending))
        return;
    keep_given_tangents(target.mesh, bending->tangents);
    body.bending = bending;
    for (uint32_t i = 0; i < target_count; i++)
        review_target(loader, names[i], &body, i + 1);
    body.place = scene_place(loader->reader, &scene->stage.arena, entry);
    *IO_APPEND(scene->bodies, scene->body_count) = body;
}

void scene_read_deformers(scene_loader *loader) {
    const scene_value *list = scene_member(loader->root, "deformers");
    for (uint32_t i = 0, count = scene_list(loader->reader, list); i < count; i++)
        read_deformer(loader, &list->items[i]);
}
