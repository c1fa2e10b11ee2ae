// Adds to the defs, which loading has recorded, the deformers and all that is drawn.
#include "io/cooked/materials.h"

#include "io/model/posing.h"
#include <stdlib.h>

typedef struct cooking {
    io_scene *scene;
    sup_scene_writer *writer;
    io_texture_shelf shelf;
    json_t *mesh_indices; // by the bytes of a mesh's address
} cooking;

static void add(const cooking *c, sup_record_kind kind, const void *record, uint64_t id) {
    sup_scene_writer_add(c->writer, kind, record, id, NULL); // it keeps its error for the end
}

static void add_mesh(cooking *c, const io_mesh *mesh) {
    uint32_t part_count = mesh->part_count ? mesh->part_count : 1; // a grid of clones has none
    sup_scene_part *parts = IO_ALLOCATE(sup_scene_part, part_count);
    *parts = (sup_scene_part){SUP_NO_INDEX, .face_count = mesh->face_count,
                              .line_count = mesh->line_count};
    sup_scene_morph *morphs = IO_ALLOCATE(sup_scene_morph, mesh->morph_count);
    for (uint32_t i = 0; i < mesh->part_count; i++)
        parts[i] = (sup_scene_part){.material = mesh->parts[i].material,
                                    .face_count = mesh->parts[i].face_count,
                                    .line_count = mesh->parts[i].line_count};
    for (uint32_t i = 0; i < mesh->morph_count; i++)
        morphs[i] = (sup_scene_morph){mesh->morphs[i].name, mesh->morphs[i].positions,
                                      mesh->morphs[i].normals};
    sup_scene_mesh made = {.size = sizeof made,
                           .vertex_count = mesh->vertex_count,
                           .name = mesh->name,
                           .positions = mesh->positions,
                           .normals = mesh->normals,
                           .tangents = mesh->tangents,
                           .colors = mesh->colors,
                           .triangle_count = mesh->triangle_count,
                           .line_count = mesh->line_count,
                           .triangles = mesh->triangles,
                           .lines = mesh->lines,
                           .part_count = part_count,
                           .morph_count = mesh->morph_count,
                           .parts = parts,
                           .morphs = morphs,
                           .influences = mesh->influences,
                           .face_count = mesh->face_count,
                           .joints = mesh->joints,
                           .weights = mesh->weights,
                           .face_sizes = mesh->face_sizes,
                           .corners = mesh->corners,
                           .source_count = mesh->source_count,
                           .copied_from = mesh->copied_from};
    for (int set = 0; set < SUP_SCENE_UV_SETS; set++)
        made.uvs[set] = mesh->uvs[set];
    add(c, SUP_RECORD_SCENE_MESH, &made, 0);
    free(parts);
    free(morphs);
}

// Only those that something shows are written.
static uint32_t mesh_index(cooking *c, const io_mesh *mesh) {
    uintptr_t address = (uintptr_t)mesh;
    const char *key = (const char *)&address;
    if (!mesh)
        return SUP_NO_INDEX;
    if (!json_object_getn(c->mesh_indices, key, sizeof address)) {
        add_mesh(c, mesh);
        json_object_setn_new_nocheck(c->mesh_indices, key, sizeof address,
                                     json_integer((json_int_t)json_object_size(c->mesh_indices)));
    }
    return (uint32_t)json_integer_value(json_object_getn(c->mesh_indices, key, sizeof address));
}

static void add_stage(cooking *c) {
    const io_model *stage = &c->scene->stage;
    io_cook_materials(&c->shelf);
    for (const io_skin *skin = stage->skins; skin < stage->skins + stage->skin_count; skin++)
        add(c, SUP_RECORD_SCENE_SKIN,
            &(sup_scene_skin){sizeof(sup_scene_skin), skin->joint_count, skin->name, skin->joints,
                              skin->inverse_binds},
            0);
    for (const io_node *node = stage->nodes; node < stage->nodes + stage->node_count; node++) {
        sup_scene_node made = {
            .size = sizeof made,
            .parent = node->parent,
            .name = node->name,
            .transform = node->transform,
            .mesh = mesh_index(c, node->mesh == IO_NONE ? NULL : &stage->meshes[node->mesh]),
            .skin = node->skin,
            .hidden = node->hidden,
            .has_chosen_color = node->has_chosen_color};
        add(c, SUP_RECORD_SCENE_NODE, &made, 0);
    }
}

static sup_scene_object object_of(sup_object_kind kind, const char *name, uint32_t node) {
    return (sup_scene_object){.size = sizeof(sup_scene_object),
                              .kind = kind,
                              .name = name,
                              .node = node,
                              .mesh = SUP_NO_INDEX,
                              .piece_mesh = SUP_NO_INDEX};
}

// The scene's time 0, in which deformers are bound, comes after the preroll.
static bool find_starts(io_scene *scene, sup_matrix *starts, sup_error *error) {
    for (uint32_t step = 1; step <= scene->preroll_steps; step++)
        if (sup_world_step(scene->world, step / scene->step_rate - sup_world_time(scene->world),
                           error) != SUP_OK)
            return false;
    sup_transform *locals = IO_ALLOCATE(sup_transform, scene->stage.node_count);
    for (uint32_t i = 0; i < scene->stage.node_count; i++)
        sup_node_get_transform(scene->world, scene->nodes[i], &locals[i], NULL);
    io_model_world_matrices(&scene->stage, locals, starts);
    free(locals);
    return true;
}

// A bake plays deformers outside the world, so it has no handle, and its place in the list serves.
static bool add_deformer(cooking *c, uint32_t index, const sup_matrix *starts,
                         sup_scene_object object, sup_error *error) {
    const io_scene_body *body = &c->scene->bodies[index];
    const io_bending *bending = body->bending;
    io_bending_parts parts = {.mesh = io_mesh_view(body->mesh)};
    if (!io_bind_bending(bending, starts, parts.inverse_binds, error)) {
        io_add_context(error, "the deformer \"%s\"", body->name);
        return false;
    }
    sup_deformer_def def = io_bending_def(bending, c->scene->nodes, &parts);
    def.tangents.data = bending->tangents;
    add(c, SUP_RECORD_DEFORMER, &def, index + 1);
    const uint32_t targets[] = {bending->joints[1].node, bending->joints[2].node};
    object.joints = targets;
    object.joint_count = bending->joint_count - 1;
    object.posed = bending->is_posed;
    add(c, SUP_RECORD_SCENE_OBJECT, &object, index + 1);
    return true;
}

static bool add_bodies(cooking *c, const io_log *log, sup_error *error) {
    static const sup_object_kind kinds[] = {[IO_SOFT_BODY] = SUP_OBJECT_SOFT_BODY,
                                            [IO_JIGGLE] = SUP_OBJECT_JIGGLE,
                                            [IO_DEFORMER] = SUP_OBJECT_DEFORMER};
    io_scene *scene = c->scene;
    sup_matrix *starts = IO_ARENA_NEW(&scene->stage.arena, sup_matrix, scene->stage.node_count);
    if (scene->body_count > 0 && scene->bodies[scene->body_count - 1].bending &&
        !find_starts(scene, starts, error))
        return false;
    for (uint32_t i = 0; i < scene->body_count; i++) {
        const io_scene_body *body = &scene->bodies[i];
        sup_scene_object object = object_of(kinds[body->kind], body->name, body->node);
        object.mesh = mesh_index(c, body->mesh);
        if (body->mode != SUP_MODE_SOFT)
            object.piece_mesh = mesh_index(c, body->clone_mesh ? body->clone_mesh : body->mesh);
        if (!body->bending)
            add(c, SUP_RECORD_SCENE_OBJECT, &object, body->handle.id | body->jiggle.id);
        else if (!add_deformer(c, i, starts, object, error))
            return false;
        if (body->bending && body->bending->is_posed)
            io_say(log, IO_WARNING,
                   "the deformer \"%s\" has a skin or morphs, which only a bake applies before it "
                   "bends; a game bends the mesh as it starts",
                   body->name);
    }
    return true;
}

static void add_emitter(cooking *c, const io_scene_emitter *emitter) {
    sup_scene_look looks[SUP_MAX_PARTICLE_STATES];
    for (uint32_t s = 0; s < emitter->state_count; s++)
        looks[s] = (sup_scene_look){emitter->states[s].name,
                                    io_cook_image(&c->shelf, emitter->states[s].image),
                                    mesh_index(c, emitter->states[s].mesh)};
    sup_scene_object object = object_of(SUP_OBJECT_EMITTER, emitter->name, emitter->node);
    object.looks = looks;
    object.look_count = emitter->state_count;
    object.planar = emitter->is_planar;
    add(c, SUP_RECORD_SCENE_OBJECT, &object, emitter->handle.id);
}

static void add_other_objects(cooking *c) {
    const io_scene *scene = c->scene;
    for (uint32_t i = 0; i < scene->chain_count; i++) {
        const io_scene_chain *chain = &scene->chains[i];
        sup_scene_object object = object_of(SUP_OBJECT_CHAIN, chain->name, chain->owner);
        object.joints = chain->joints;
        object.joint_count = chain->joint_count;
        add(c, SUP_RECORD_SCENE_OBJECT, &object, chain->handle.id);
    }
    for (uint32_t i = 0; i < scene->emitter_count; i++)
        add_emitter(c, &scene->emitters[i]);
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        const io_scene_collider *collider = &scene->colliders[i];
        sup_scene_object object = object_of(SUP_OBJECT_COLLIDER, collider->name, collider->node);
        object.shown = collider->shown;
        add(c, SUP_RECORD_SCENE_OBJECT, &object, collider->handle.id);
    }
    for (uint32_t i = 0; i < scene->connector_count; i++) {
        sup_scene_object object =
            object_of(SUP_OBJECT_CONNECTOR, scene->connectors[i].name, SUP_NO_INDEX);
        add(c, SUP_RECORD_SCENE_OBJECT, &object, scene->connectors[i].handle.id);
    }
}

static void add_view(const cooking *c) {
    const io_scene *scene = c->scene;
    const io_camera *camera = &scene->camera;
    add(c, SUP_RECORD_SCENE_VIEW,
        &(sup_scene_view){sizeof(sup_scene_view), scene->preroll_steps, scene->duration, scene->fps,
                          scene->loop_place != NULL, camera->has_position, camera->has_target,
                          camera->position, camera->target, camera->fov, camera->follow,
                          camera->background, .backdrop_color = camera->background_color},
        0);
}

bool io_cook(io_scene *scene, sup_scene_writer *writer, const char *stem, io_cooked *cooked,
             const io_log *log, sup_error *error) {
    *cooked = (io_cooked){0};
    cooking c = {scene, writer, io_shelve_textures(&scene->stage, writer, stem, cooked),
                 json_object()};
    add_stage(&c);
    bool ok = add_bodies(&c, log, error);
    add_other_objects(&c);
    add_view(&c);
    json_decref(c.mesh_indices);
    return ok && sup_scene_writer_finish(writer, &cooked->bytes, &cooked->size, error) == SUP_OK;
}
