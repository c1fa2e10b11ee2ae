#include "scene/records.h"

#include "core/math.h"
#include "world/defs.h"
#include <string.h>

static void walk_inertia(sup_walk *w, sup_inertia *inertia) {
    sup_walk_id(w, SUP_RECORD_NODE, &inertia->root.id);
    sup_walk_id(w, SUP_RECORD_NODE, &inertia->anchor.id);
}

// Returns its record's.
static sup_entry walk_asset(sup_walk *w, sup_record_kind kind, const void *field) {
    uintptr_t address;
    memcpy(&address, field, sizeof address);
    uint64_t id = address;
    sup_entry entry = sup_walk_id(w, kind, &id);
    address = (uintptr_t)id;
    memcpy((void *)field, &address, sizeof address);
    return entry;
}

static void walk_soft_asset(sup_walk *w, sup_soft_asset_def *def) {
    sup_walk_choice(w, &def->mode, SUP_MODE_RIGID);
    w->own.variant = def->mode;
    w->own.extent = sup_walk_mesh(w, &def->mesh);
    sup_walk_mesh(w, &def->clones.mesh);
    sup_walk_mesh(w, &def->proxy);
}

static void walk_spring_bones(sup_walk *w, sup_chain_asset_def *def) {
    SUP_WALK(w, def->vrm_joint_count);
    SUP_WALK_EACH (sup_vrm_joint, joint, w, def->vrm_joints, def->vrm_joint_count) {
        sup_walk_words(w, joint, offsetof(sup_vrm_joint, collider_count) + sizeof(uint32_t));
        joint->colliders =
            sup_walk_array(w, joint->colliders, joint->collider_count, sizeof(uint32_t));
        sup_walk_choice(w, &joint->limit, SUP_VRM_SPHERICAL);
        SUP_WALK(w, joint->limit_angle);
        SUP_WALK(w, joint->limit_yaw);
        SUP_WALK(w, joint->limit_rotation);
    }
    SUP_WALK(w, def->vrm_collider_count);
    SUP_WALK_EACH (sup_vrm_collider, collider, w, def->vrm_colliders, def->vrm_collider_count) {
        sup_walk_words(w, collider, offsetof(sup_vrm_collider, inside));
        sup_walk_bool(w, &collider->inside);
    }
}

static void walk_chain_asset(sup_walk *w, sup_chain_asset_def *def) {
    SUP_WALK(w, def->joint_count);
    w->own.extent = def->joint_count;
    def->parents = sup_walk_array(w, def->parents, def->joint_count, sizeof(uint32_t));
    SUP_WALK_EACH (sup_transform, rest, w, def->rest, def->joint_count)
        sup_walk_transform(w, rest);
    SUP_WALK(w, def->root_count);
    def->roots = sup_walk_array(w, def->roots, def->root_count, sizeof(uint32_t));
    walk_spring_bones(w, def);
}

static void walk_node(sup_walk *w, sup_node_def *def) {
    sup_walk_place(w, &def->parent, &def->transform);
    SUP_WALK(w, def->morph_count);
    w->own.extent = def->morph_count;
    def->morph_weights = sup_walk_array(w, def->morph_weights, def->morph_count, sizeof(float));
}

static void walk_clip(sup_walk *w, sup_clip_def *def) {
    SUP_WALK(w, def->start);
    SUP_WALK(w, def->offset);
    def->start += w->start;
    sup_walk_id(w, SUP_RECORD_CLIP, &def->replaces.id);
    SUP_WALK(w, def->channel_count);
    SUP_WALK_EACH (sup_channel, channel, w, def->channels, def->channel_count) {
        uint32_t morphs = sup_walk_id(w, SUP_RECORD_NODE, &channel->node.id).extent;
        sup_walk_choice(w, &channel->property, SUP_PROPERTY_MORPH_WEIGHTS);
        sup_walk_keys(w, &channel->keys,
                      channel->property == SUP_PROPERTY_MORPH_WEIGHTS ? morphs
                      : channel->property == SUP_PROPERTY_ROTATION    ? 4
                                                                      : 3);
    }
}

static void walk_path(sup_walk *w, sup_path_def *def) {
    SUP_WALK(w, def->start);
    def->start += w->start;
    SUP_WALK(w, def->point_count);
    SUP_WALK_EACH (sup_dvec3, point, w, def->points, def->point_count)
        SUP_WALK(w, *point);
}

// Without its normals, which a skin does not keep.
static void walk_skin(sup_walk *w, sup_skin_def *def) {
    sup_walk_id(w, SUP_RECORD_NODE, &def->node.id);
    def->node.id = def->node.id ? def->node.id : w->root;
    SUP_WALK(w, def->joint_count);
    sup_walk_nodes(w, &def->joints, def->joint_count);
    sup_walk_matrices(w, &def->inverse_binds, def->joint_count);
    SUP_WALK_EACH (sup_skinned_mesh, mesh, w, def->mesh, 1) {
        SUP_WALK(w, mesh->vertex_count);
        SUP_WALK(w, mesh->influences);
        SUP_WALK(w, mesh->morph_count);
        uint64_t count = (uint64_t)mesh->vertex_count * mesh->influences;
        sup_walk_floats(w, &mesh->positions, mesh->vertex_count, 3);
        mesh->joints = sup_walk_array(w, mesh->joints, count, sizeof(uint16_t));
        mesh->weights = sup_walk_array(w, mesh->weights, count, sizeof(float));
        SUP_WALK_EACH (sup_morph, morph, w, mesh->morphs, mesh->morph_count) {
            sup_walk_floats(w, &morph->positions, mesh->vertex_count, 3);
            SUP_WALK(w, morph->weight);
        }
    }
}

static void walk_collider(sup_walk *w, sup_collider_def *def) {
    sup_walk_choice(w, &def->shape, SUP_COLLIDER_HEIGHTFIELD);
    sup_walk_place(w, &def->node, &def->transform);
    sup_walk_mesh(w, &def->mesh);
    sup_walk_id(w, SUP_RECORD_SKIN, &def->skin.id);
    sup_walk_bool(w, &def->deforms);
    SUP_WALK(w, def->heightfield.columns);
    SUP_WALK(w, def->heightfield.rows);
    def->heightfield.heights =
        sup_walk_array(w, def->heightfield.heights,
                       (uint64_t)def->heightfield.columns * def->heightfield.rows, sizeof(float));
    SUP_WALK(w, def->collides_with);
    sup_walk_bindings(w, SUP_DEF_COLLIDER, &def->bindings, &def->binding_count);
}

static void walk_soft_body(sup_walk *w, sup_soft_body_def *def) {
    sup_entry asset = walk_asset(w, SUP_RECORD_SOFT_ASSET, &def->asset);
    w->own.extent = max_u(asset.extent, sup_walk_mesh(w, &def->mesh));
    w->own.variant = asset.variant;
    sup_walk_place(w, &def->node, &def->transform);
    sup_walk_id(w, SUP_RECORD_SKIN, &def->skin.source.id);
    if (w->place)
        def->velocity = matrix_direction(w->place, def->velocity);
    walk_inertia(w, &def->inertia);
    sup_walk_map(w, &def->pin);
    sup_walk_map(w, &def->mass_map);
    SUP_WALK(w, def->rest_shape_count);
    SUP_WALK_EACH (sup_rest_shape, shape, w, def->rest_shapes, def->rest_shape_count) {
        SUP_WALK(w, shape->vertex_count);
        sup_walk_floats(w, &shape->positions, shape->vertex_count, 3);
        sup_walk_id(w, SUP_RECORD_SKIN, &shape->skin.id);
        sup_walk_value(w, &shape->weight, 1);
    }
    SUP_WALK(w, def->collides_with);
    sup_walk_colliders(w, &def->colliders, &def->collider_count);
    sup_walk_bool(w, &def->report_contacts);
    sup_walk_bindings(w, SUP_DEF_SOFT_BODY, &def->bindings, &def->binding_count);
}

static void walk_connector(sup_walk *w, sup_connector_def *def) {
    def->release = (float)min_d(def->release + w->start, sup_connector_def_default().release);
    sup_walk_id(w, SUP_RECORD_SOFT_BODY, &def->body.id);
    sup_walk_map(w, &def->vertices);
    sup_walk_id(w, SUP_RECORD_SOFT_BODY, &def->to.body.id);
    sup_walk_map(w, &def->to.vertices);
    if (!def->to.body.id)
        sup_walk_place(w, &def->to.node, &def->to.transform);
    sup_walk_bindings(w, SUP_DEF_CONNECTOR, &def->bindings, &def->binding_count);
}

static void walk_chain(sup_walk *w, sup_chain_def *def) {
    uint32_t joint_count = walk_asset(w, SUP_RECORD_CHAIN_ASSET, &def->asset).extent;
    sup_walk_place(w, &def->node, &def->transform);
    sup_walk_nodes(w, &def->joints, joint_count);
    SUP_WALK(w, def->collides_with);
    sup_walk_colliders(w, &def->colliders, &def->collider_count);
    walk_inertia(w, &def->inertia);
    sup_walk_bindings(w, SUP_DEF_CHAIN, &def->bindings, &def->binding_count);
}

static void walk_jiggle(sup_walk *w, sup_jiggle_def *def) {
    w->own.extent = sup_walk_mesh(w, &def->mesh);
    sup_walk_place(w, &def->node, &def->transform);
    sup_walk_id(w, SUP_RECORD_SKIN, &def->skin.id);
    sup_walk_id(w, SUP_RECORD_NODE, &def->pivot_node.id);
    walk_inertia(w, &def->inertia);
    sup_walk_bindings(w, SUP_DEF_JIGGLE, &def->bindings, &def->binding_count);
}

static void walk_deformer(sup_walk *w, sup_deformer_def *def) {
    w->own.extent = sup_walk_mesh(w, &def->mesh);
    w->own.variant = def->method;
    sup_walk_floats(w, &def->tangents, w->own.extent, 4);
    sup_walk_floats(w, &def->uvs, w->own.extent, 2);
    sup_walk_place(w, &def->node, &def->transform);
    sup_walk_id(w, SUP_RECORD_NODE, &def->target.id);
    sup_walk_map(w, &def->weights);
    sup_walk_matrices(w, &def->inverse_bind, 1);
    sup_walk_id(w, SUP_RECORD_NODE, &def->second_target.id);
    sup_walk_map(w, &def->second_weights);
    sup_walk_matrices(w, &def->second_inverse_bind, 1);
}

typedef struct record_type {
    const char *name;
    sup_def_kind def;          // up to SUP_RECORD_EVENTS
    uint32_t size, first_size; // of the rest, as in sup_def_table
} record_type;

#define SIZES(type, field) .size = sizeof(type), .first_size = SUP_SIZE_THROUGH(type, field)

static const record_type types[SUP_RECORD_KINDS] = {
    {"world", .def = SUP_DEF_WORLD},
    {"soft asset", .def = SUP_DEF_SOFT_ASSET},
    {"chain asset", .def = SUP_DEF_CHAIN_ASSET},
    {"node", .def = SUP_DEF_NODE},
    {"clip", .def = SUP_DEF_CLIP},
    {"skin", .def = SUP_DEF_SKIN},
    {"collider", .def = SUP_DEF_COLLIDER},
    {"soft body", .def = SUP_DEF_SOFT_BODY},
    {"connector", .def = SUP_DEF_CONNECTOR},
    {"chain", .def = SUP_DEF_CHAIN},
    {"jiggle", .def = SUP_DEF_JIGGLE},
    {"deformer", .def = SUP_DEF_DEFORMER},
    {"emitter", .def = SUP_DEF_EMITTER},
    {"path", .def = SUP_DEF_PATH},
    {"list of events", .def = SUP_DEF_EMITTER},
    {"part of a preset", SIZES(sup_spawned_record, emitter)},
    {"texture", SIZES(sup_scene_texture, reserved)},
    {"material", SIZES(sup_scene_material, reserved)},
    {"mesh", SIZES(sup_scene_mesh, copied_from)},
    {"skin to draw", SIZES(sup_scene_skin, inverse_binds)},
    {"node to draw", SIZES(sup_scene_node, reserved)},
    {"object", SIZES(sup_scene_object, looks)},
    {"view", SIZES(sup_scene_view, reserved)}};

const char *sup_record_name(sup_record_kind kind) {
    return types[kind].name;
}

void sup_record_init(sup_record_kind kind, sup_record *record) {
    if (kind <= SUP_RECORD_EVENTS) {
        sup_def_fill(sup_def_table_of(types[kind].def), record);
        return;
    }
    memset(record, 0, types[kind].size);
    record->size = types[kind].size;
}

sup_status sup_record_widen(sup_record_kind kind, const void *given, sup_record *record,
                            sup_error *error) {
    const record_type *type = &types[kind];
    if (kind <= SUP_RECORD_EVENTS)
        return sup_def_widen(sup_def_table_of(type->def), given, record, error);
    SUP_TRY(sup_check_size(given, type->name, type->first_size, type->size, error));
    sup_record_init(kind, record);
    sup_read_sized(record, given);
    return SUP_OK;
}

static void walk_def(sup_walk *w, sup_record_kind kind, sup_record *r) {
    switch (kind) {
    case SUP_RECORD_WORLD:
        sup_walk_bindings(w, SUP_DEF_WORLD, &r->world.bindings, &r->world.binding_count);
        break;
    case SUP_RECORD_SOFT_ASSET:
        walk_soft_asset(w, &r->soft_asset);
        break;
    case SUP_RECORD_CHAIN_ASSET:
        walk_chain_asset(w, &r->chain_asset);
        break;
    case SUP_RECORD_NODE:
        walk_node(w, &r->node);
        break;
    case SUP_RECORD_CLIP:
        walk_clip(w, &r->clip);
        break;
    case SUP_RECORD_SKIN:
        walk_skin(w, &r->skin);
        break;
    case SUP_RECORD_COLLIDER:
        walk_collider(w, &r->collider);
        break;
    case SUP_RECORD_SOFT_BODY:
        walk_soft_body(w, &r->soft_body);
        break;
    case SUP_RECORD_CONNECTOR:
        walk_connector(w, &r->connector);
        break;
    case SUP_RECORD_CHAIN:
        walk_chain(w, &r->chain);
        break;
    case SUP_RECORD_JIGGLE:
        walk_jiggle(w, &r->jiggle);
        break;
    case SUP_RECORD_DEFORMER:
        walk_deformer(w, &r->deformer);
        break;
    case SUP_RECORD_EMITTER:
        sup_walk_emitter(w, &r->emitter);
        break;
    default:
        walk_path(w, &r->path);
        break;
    }
}

void sup_walk_record(sup_walk *w, sup_record_kind kind, sup_record *record, uint64_t *id) {
    w->own = (sup_entry){.kind = kind, .offset = (uint32_t)w->at};
    if (record_is_of_stage(kind)) {
        sup_walk_stage(w, kind, record, id);
    } else if (kind == SUP_RECORD_SPAWNED) {
        sup_walk_id(w, SUP_RECORD_EMITTER, &record->spawned.emitter.id);
        SUP_WALK(w, record->spawned.event);
        w->own.kind = SUP_RECORD_EMITTER; // to those that refer to it
        w->own.extent = 1;
    } else if (kind == SUP_RECORD_EVENTS) {
        sup_walk_id(w, SUP_RECORD_EMITTER, id);
        sup_walk_events(w, &record->emitter);
    } else {
        if (kind == SUP_RECORD_PATH)
            sup_walk_id(w, SUP_RECORD_NODE, id);
        sup_walk_params(w, types[kind].def, record);
        walk_def(w, kind, record);
    }
}
