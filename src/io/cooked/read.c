// The stage points into the cooked scene. A bake writes to none of it, whatever its types say.
#include "io/cooked/materials.h"

#include "io/support/file.h"
#include "io/support/meter.h"
#include <stdlib.h>

typedef struct reading {
    const char *path;
    io_scene *scene;
    io_meter *meter;
    sup_scene_instance instance;
    const uint32_t *images; // for each texture
} reading;

static io_mesh mesh_of(io_arena *arena, const sup_scene_mesh *from) {
    io_mesh mesh = {.name = from->name,
                    .vertex_count = from->vertex_count,
                    .source_count = from->source_count,
                    .copied_from = (uint32_t *)from->copied_from,
                    .positions = (float *)from->positions,
                    .normals = (float *)from->normals,
                    .tangents = (float *)from->tangents,
                    .colors = (float *)from->colors,
                    .influences = from->influences,
                    .joints = from->influences ? (uint16_t *)from->joints : NULL,
                    .weights = from->influences ? (float *)from->weights : NULL,
                    .morphs = IO_ARENA_NEW(arena, io_morph, from->morph_count),
                    .morph_count = from->morph_count,
                    .face_count = from->face_count,
                    .face_sizes = (uint32_t *)from->face_sizes,
                    .corners = (uint32_t *)from->corners,
                    .triangle_count = from->triangle_count,
                    .triangles = (uint32_t *)from->triangles,
                    .line_count = from->line_count,
                    .lines = (uint32_t *)from->lines,
                    .parts = IO_ARENA_NEW(arena, io_part, from->part_count),
                    .part_count = from->part_count};
    for (int set = 0; set < SUP_SCENE_UV_SETS; set++)
        mesh.uvs[set] = (float *)from->uvs[set];
    for (uint32_t i = 0; i < from->morph_count; i++)
        mesh.morphs[i] = (io_morph){from->morphs[i].name, (float *)from->morphs[i].positions,
                                    (float *)from->morphs[i].normals};
    for (uint32_t i = 0; i < from->part_count; i++) {
        const sup_scene_part *p = &from->parts[i];
        mesh.parts[i] = (io_part){from->name,        "",
                                  p->material,       p->first_face,
                                  p->face_count,     p->first_triangle,
                                  p->triangle_count, p->first_line,
                                  p->line_count};
    }
    return mesh;
}

static void read_stage(const reading *r) {
    io_scene *scene = r->scene;
    io_model *stage = &scene->stage;
    const sup_scene_mesh *mesh;
    while ((mesh = sup_scene_mesh_at(scene->cooked, stage->mesh_count)) != NULL)
        *IO_APPEND(stage->meshes, stage->mesh_count) = mesh_of(&stage->arena, mesh);
    const sup_scene_skin *skin;
    while ((skin = sup_scene_skin_at(scene->cooked, stage->skin_count)) != NULL)
        *IO_APPEND(stage->skins, stage->skin_count) =
            (io_skin){skin->name, skin->joint_count, (uint32_t *)skin->joints,
                      (sup_matrix *)skin->inverse_binds};
    const sup_scene_node *from;
    while ((from = sup_scene_node_at(scene->cooked, stage->node_count)) != NULL) {
        uint32_t index = io_model_add_node(stage, from->name);
        io_node *node = &stage->nodes[index];
        node->parent = from->parent;
        node->transform = from->transform;
        node->mesh = from->mesh;
        node->skin = from->skin;
        node->hidden = from->hidden;
        node->has_chosen_color = from->has_chosen_color;
        node->morph_weights =
            IO_ARENA_NEW(&stage->arena, float, io_model_morph_count(stage, index));
        sup_node_get_morph_weights(scene->world, scene->nodes[index], node->morph_weights, NULL);
    }
}

static const io_mesh *mesh_at(const io_scene *scene, uint32_t index) {
    return index == SUP_NO_INDEX ? NULL : &scene->stage.meshes[index];
}

// Each target is bound where its inverse bind matrix has it, from where the mesh's node starts.
static const io_bending *bending_of(io_scene *scene, const sup_scene_object *object,
                                    sup_deformer deformer) {
    io_arena *arena = &scene->stage.arena;
    const io_mesh *mesh = mesh_at(scene, object->mesh);
    const io_mesh *posed = mesh_at(scene, scene->stage.nodes[object->node].mesh);
    size_t count = mesh->vertex_count;
    sup_deformer_pose *pose = IO_ARENA_NEW(arena, sup_deformer_pose, 1);
    pose->size = sizeof *pose;
    sup_deformer_get_pose(scene->world, deformer, pose, NULL);
    io_bending *bending = IO_ARENA_NEW(arena, io_bending, 1);
    *bending = (io_bending){
        .method = object->method,
        .joint_count = object->joint_count + 1,
        .is_posed = object->posed && posed && posed->vertex_count == count,
        .weights = IO_ARENA_NEW(arena, float, 2 * count),
        .normals = IO_ARENA_NEW(arena, float, 3 * count),
        .tangents = mesh->uvs[0] || mesh->tangents ? IO_ARENA_NEW(arena, float, 4 * count) : NULL,
        .inverse_binds = pose->inverse_binds};
    for (uint32_t j = 0; j < bending->joint_count; j++) {
        bending->joints[j] = (io_bending_joint){j ? object->joints[j - 1] : object->node,
                                                object->node, sup_matrix_identity()};
        if (j > 0)
            sup_matrix_invert(&pose->inverse_binds[j], &bending->joints[j].offset);
    }
    sup_deformer_read_attributes(scene->world, deformer,
                                 &(sup_deformer_attributes){.size = sizeof(sup_deformer_attributes),
                                                            .weights = {bending->weights, 0},
                                                            .normals = {bending->normals, 0},
                                                            .tangents = {bending->tangents, 0}},
                                 NULL);
    return bending;
}

static void add_body(io_scene *scene, const sup_scene_object *object,
                     const sup_object_handles *handles) {
    sup_soft_body_stats stats = {.size = sizeof stats};
    sup_soft_body_get_stats(scene->world, handles->soft_body, &stats, NULL);
    io_scene_body body = {.name = object->name,
                          .kind = handles->jiggle.id     ? IO_JIGGLE
                                  : handles->deformer.id ? IO_DEFORMER
                                                         : IO_SOFT_BODY,
                          .handle = handles->soft_body,
                          .jiggle = handles->jiggle,
                          .mode = object->mode,
                          .has_pins = stats.pinned_vertices > 0,
                          .node = object->node,
                          .mesh = mesh_at(scene, object->mesh),
                          .stiffness_reached = 1};
    if (object->mode == SUP_MODE_CLONES)
        body.clone_mesh = mesh_at(scene, object->piece_mesh);
    if (handles->deformer.id)
        body.bending = bending_of(scene, object, handles->deformer);
    *IO_APPEND(scene->bodies, scene->body_count) = body;
}

static void add_emitter(const reading *r, const sup_scene_object *object, sup_emitter handle) {
    io_scene *scene = r->scene;
    io_particle_state *states =
        IO_ARENA_NEW(&scene->stage.arena, io_particle_state, object->look_count);
    for (uint32_t s = 0; s < object->look_count; s++) {
        const sup_scene_look *look = &object->looks[s];
        states[s] = (io_particle_state){
            .name = look->name,
            .image = look->texture == SUP_NO_INDEX ? IO_NONE : r->images[look->texture],
            .mesh = mesh_at(scene, look->mesh)};
        sup_emitter_get_render(scene->world, handle, s, &states[s].render, NULL);
        if (states[s].render.as == SUP_AS_MESH && !states[s].mesh)
            states[s].render.as = SUP_AS_SPRITE;
    }
    *IO_APPEND(scene->emitters, scene->emitter_count) =
        (io_scene_emitter){.name = object->name,
                           .handle = handle,
                           .node = object->node,
                           .states = states,
                           .state_count = object->look_count,
                           .is_planar = object->planar,
                           .place = r->path,
                           .has_max_particles = true};
}

static void add_object(const reading *r, uint32_t index) {
    io_scene *scene = r->scene;
    const sup_scene_object *object = sup_scene_object_at(scene->cooked, index);
    sup_object_handles handles = {.size = sizeof handles};
    sup_scene_instance_get_object(scene->world, r->instance, index, &handles, NULL);
    if (object->kind <= SUP_OBJECT_DEFORMER)
        add_body(scene, object, &handles);
    else if (object->kind == SUP_OBJECT_EMITTER)
        add_emitter(r, object, handles.emitter);
    else if (object->kind == SUP_OBJECT_CHAIN)
        *IO_APPEND(scene->chains, scene->chain_count) =
            (io_scene_chain){.name = object->name,
                             .handle = handles.chain,
                             .owner = object->node,
                             .joints = object->joints,
                             .joint_count = object->joint_count,
                             .place = r->path};
    else if (object->kind == SUP_OBJECT_COLLIDER)
        *IO_APPEND(scene->colliders, scene->collider_count) =
            (io_scene_collider){.name = object->name,
                                .handle = handles.collider,
                                .node = object->node,
                                .shown = object->shown};
}

static void read_view(io_scene *scene, const char *path) {
    const sup_scene_view *view = sup_scene_get_view(scene->cooked);
    scene->preroll_steps = view->preroll_steps;
    scene->duration = view->duration;
    scene->fps = view->fps;
    scene->loop_place = view->loops ? path : NULL;
    scene->camera =
        (io_camera){view->has_position, view->has_target, view->position, view->target,
                    view->fov,          view->follow,     view->backdrop, view->backdrop_color};
}

static bool start(reading *r, io_bytes file, const io_scene_options *options, sup_error *error) {
    io_scene *scene = r->scene;
    sup_world_def world = sup_world_def_default();
    world.isa = options->isa;
    world.scheduler = options->scheduler;
    r->meter = io_meter_make(&scene->stage.arena, options->allocator);
    world.allocator = io_meter_allocator(r->meter);
    if (sup_scene_load(file.data, file.size, &world.allocator, &scene->cooked, error) != SUP_OK ||
        sup_scene_get_world_def(scene->cooked, &world, error) != SUP_OK ||
        sup_world_create(&world, &scene->world, error) != SUP_OK)
        return false;
    scene->step_rate = world.step_rate;
    read_view(scene, r->path);
    if (scene->loop_place && scene->preroll_steps < IO_LOOP_LEAD_IN * scene->step_rate)
        return IO_FAIL(error, SUP_ERROR_BAD_DATA,
                       "it loops, and lacks the %g s of preroll that a loop needs",
                       IO_LOOP_LEAD_IN);
    if (scene->loop_place && options->has_duration && options->duration != scene->duration)
        return IO_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                       "it was cooked to loop in %g s; give --duration to `supple cook`",
                       scene->duration);
    sup_scene_instance_def def = sup_scene_instance_def_default();
    def.scene = scene->cooked;
    const sup_node *nodes = NULL;
    bool ok =
        io_scene_time(scene, options, error) &&
        sup_scene_instance_create(scene->world, &def, &r->instance, error) == SUP_OK &&
        sup_scene_instance_get_nodes(scene->world, r->instance, &nodes, NULL, error) == SUP_OK;
    scene->nodes = (sup_node *)nodes;
    return ok;
}

bool io_read_cooked(const char *path, const io_scene_options *options, io_scene *scene,
                    const io_log *log) {
    *scene = (io_scene){0};
    io_model_init(&scene->stage);
    reading r = {.path = io_arena_print(&scene->stage.arena, "%s", path), .scene = scene};
    io_bytes file;
    sup_error error;
    if (!io_read_file(path, &file, &error)) {
        io_say(log, IO_ERROR, "%s", error.message);
        return false;
    }
    bool ok = start(&r, file, options ? options : &(io_scene_options){0}, &error);
    free(file.data);
    if (!ok) {
        const char *refusal = io_meter_refusal(r.meter, &scene->stage.arena);
        io_say(log, IO_ERROR, "%s: %s", path, refusal ? refusal : error.message);
        return false;
    }
    if (sup_scene_recooked_count(scene->cooked) > 0)
        io_say(log, IO_NOTE,
               "%s: its solver cache is of another version; cook it again to load it faster", path);
    r.images = io_read_cooked_materials(scene->cooked, path, &scene->stage, log);
    read_stage(&r);
    for (uint32_t i = 0; sup_scene_object_at(scene->cooked, i); i++)
        add_object(&r, i);
    io_scene_check_bodies(scene, log);
    return true;
}
