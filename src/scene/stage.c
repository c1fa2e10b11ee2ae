// The fields of the records that say what to draw, and the checks that need no other record.
#include "core/math.h"
#include "scene/records.h"
#include <string.h>

static void expect_finite(sup_walk *w, const float *values, uint64_t count) {
    float zero = 0;
    for (size_t i = 0; values && i < count; i++)
        zero += values[i] * 0;
    walk_expect(w, zero == 0, "a number is not finite");
}

static void walk_numbers(sup_walk *w, float *values, size_t count) {
    sup_walk_words(w, values, count * sizeof *values);
    expect_finite(w, values, count);
}

static const float *walk_values(sup_walk *w, const float *values, uint64_t count) {
    values = sup_walk_array(w, values, count, sizeof *values);
    expect_finite(w, values, count);
    return values;
}

static const uint32_t *walk_indices(sup_walk *w, const uint32_t *indices, uint64_t count,
                                    uint32_t limit) {
    indices = sup_walk_array(w, indices, count, sizeof *indices);
    bool are_within = indices || count == 0;
    for (size_t i = 0; indices && i < count; i++)
        are_within &= indices[i] < limit;
    walk_expect(w, are_within, "an index is out of range");
    return indices;
}

static void walk_texture(sup_walk *w, sup_scene_texture *texture) {
    const char *file = texture->file = sup_walk_text(w, texture->file);
    walk_expect(w, *file && !strchr(file, '/') && !strchr(file, '\\') && !strchr(file, ':'),
                "a texture's file is not a bare name");
    sup_walk_choice(w, &texture->uv_set, SUP_SCENE_UV_SETS - 1);
    sup_walk_choice(w, &texture->wrap_u, SUP_WRAP_MIRROR);
    sup_walk_choice(w, &texture->wrap_v, SUP_WRAP_MIRROR);
    walk_numbers(w, texture->offset, 2);
    walk_numbers(w, texture->scale, 2);
    walk_numbers(w, &texture->rotation, 1);
    sup_walk_bool(w, &texture->nearest);
}

static void walk_point(sup_walk *w, sup_vec3 *point) {
    SUP_WALK(w, *point);
    walk_expect(w, v3_is_finite(*point), "a number is not finite");
}

static void walk_material(sup_walk *w, sup_scene_material *material) {
    material->name = sup_walk_text(w, material->name);
    sup_walk_choice(w, &material->alpha_mode, SUP_ALPHA_BLEND);
    walk_numbers(w, material->color, 4);
    walk_point(w, &material->emission);
    walk_numbers(w, &material->metallic, 1);
    walk_numbers(w, &material->roughness, 1);
    walk_numbers(w, &material->alpha_cutoff, 1);
    SUP_WALK(w, material->color_texture);
    SUP_WALK(w, material->emission_texture);
    SUP_WALK(w, material->metallic_roughness_texture);
    SUP_WALK(w, material->normal_texture);
    sup_walk_bool(w, &material->double_sided);
    sup_walk_bool(w, &material->unlit);
}

static void walk_vertices(sup_walk *w, sup_scene_mesh *mesh) {
    sup_walk_choice(w, &mesh->vertex_count, INT32_MAX);
    uint64_t count = mesh->vertex_count;
    mesh->positions = walk_values(w, mesh->positions, 3 * count);
    walk_expect(w, mesh->positions, "a mesh lacks its positions");
    mesh->normals = walk_values(w, mesh->normals, 3 * count);
    mesh->tangents = walk_values(w, mesh->tangents, 4 * count);
    mesh->colors = walk_values(w, mesh->colors, 4 * count);
    for (int set = 0; set < SUP_SCENE_UV_SETS; set++)
        mesh->uvs[set] = walk_values(w, mesh->uvs[set], 2 * count);
    SUP_WALK(w, mesh->influences);
    mesh->joints = sup_walk_array(w, mesh->joints, count * mesh->influences, sizeof(uint16_t));
    mesh->weights = walk_values(w, mesh->weights, count * mesh->influences);
    walk_expect(w,
                mesh->influences % 4 == 0 && (!mesh->influences || (mesh->joints && mesh->weights)),
                "a mesh's skin is not whole");
    SUP_WALK(w, mesh->morph_count);
    SUP_WALK_EACH (sup_scene_morph, morph, w, mesh->morphs, mesh->morph_count) {
        morph->name = sup_walk_text(w, morph->name);
        morph->positions = walk_values(w, morph->positions, 3 * count);
        morph->normals = walk_values(w, morph->normals, 3 * count);
    }
    walk_expect(w, mesh->morphs || mesh->morph_count == 0, "a mesh lacks its morphs");
    sup_walk_choice(w, &mesh->source_count, mesh->vertex_count);
    mesh->copied_from =
        walk_indices(w, mesh->copied_from, count - mesh->source_count, mesh->source_count);
}

// Parts follow each other, and between them have every face, triangle and line.
static void walk_parts(sup_walk *w, sup_scene_mesh *mesh) {
    uint64_t faces = 0, triangles = 0, lines = 0;
    SUP_WALK(w, mesh->part_count);
    SUP_WALK_EACH (sup_scene_part, part, w, mesh->parts, mesh->part_count) {
        SUP_WALK(w, part->material);
        SUP_WALK(w, part->face_count);
        SUP_WALK(w, part->line_count);
        walk_expect(w, faces + part->face_count <= mesh->face_count, "a part runs past its mesh");
        part->first_face = (uint32_t)faces;
        part->first_triangle = (uint32_t)triangles;
        part->first_line = (uint32_t)lines;
        for (uint32_t f = 0; w->status == SUP_OK && f < part->face_count; f++)
            triangles += mesh->face_sizes[faces++] - 2;
        part->triangle_count = (uint32_t)triangles - part->first_triangle;
        lines += part->line_count;
    }
    walk_expect(w,
                (mesh->parts || mesh->part_count == 0) && faces == mesh->face_count &&
                    triangles == mesh->triangle_count && lines == mesh->line_count,
                "a mesh's parts do not add up to it");
}

static void walk_mesh(sup_walk *w, sup_scene_mesh *mesh) {
    mesh->name = sup_walk_text(w, mesh->name);
    walk_vertices(w, mesh);
    SUP_WALK(w, mesh->face_count);
    mesh->face_sizes =
        walk_indices(w, mesh->face_sizes, mesh->face_count, SUP_MAX_FACE_CORNERS + 1);
    uint64_t corners = 0;
    for (uint32_t f = 0; mesh->face_sizes && f < mesh->face_count; f++) {
        walk_expect(w, mesh->face_sizes[f] >= 3, "a face has under 3 corners");
        corners += mesh->face_sizes[f];
    }
    mesh->corners = walk_indices(w, mesh->corners, corners, mesh->vertex_count);
    SUP_WALK(w, mesh->triangle_count);
    mesh->triangles =
        walk_indices(w, mesh->triangles, (uint64_t)3 * mesh->triangle_count, mesh->vertex_count);
    SUP_WALK(w, mesh->line_count);
    mesh->lines = walk_indices(w, mesh->lines, (uint64_t)2 * mesh->line_count, mesh->vertex_count);
    walk_parts(w, mesh);
}

static void walk_skin(sup_walk *w, sup_scene_skin *skin) {
    skin->name = sup_walk_text(w, skin->name);
    SUP_WALK(w, skin->joint_count);
    skin->joints = walk_indices(w, skin->joints, skin->joint_count, SUP_NO_INDEX);
    sup_walk_matrices(w, &skin->inverse_binds, skin->joint_count);
    bool is_whole = skin->inverse_binds && skin->joint_count > 0;
    for (uint32_t j = 0; is_whole && j < skin->joint_count; j++) {
        const sup_matrix *m = &skin->inverse_binds[j];
        is_whole = v3_is_finite(m->x) && v3_is_finite(m->y) && v3_is_finite(m->z) &&
                   v3_is_finite(dv3_round(m->origin));
    }
    walk_expect(w, is_whole, "a skin lacks its matrices");
}

static void walk_node(sup_walk *w, sup_scene_node *node) {
    node->name = sup_walk_text(w, node->name);
    SUP_WALK(w, node->parent);
    sup_walk_transform(w, &node->transform);
    SUP_WALK(w, node->mesh);
    SUP_WALK(w, node->skin);
    sup_walk_bool(w, &node->hidden);
    sup_walk_bool(w, &node->has_chosen_color);
}

// Its mode and its method are those of what it stands for.
static void walk_object(sup_walk *w, sup_scene_object *object, uint64_t *id) {
    static const sup_record_kind kinds[] = {
        SUP_RECORD_SOFT_BODY, SUP_RECORD_JIGGLE,   SUP_RECORD_DEFORMER, SUP_RECORD_CHAIN,
        SUP_RECORD_EMITTER,   SUP_RECORD_COLLIDER, SUP_RECORD_CONNECTOR};
    sup_walk_choice(w, &object->kind, SUP_OBJECT_CONNECTOR);
    sup_entry made = sup_walk_id(w, kinds[object->kind], id);
    walk_expect(w, made.offset > 0, "an object stands for nothing");
    w->own.extent = made.extent;
    object->mode = object->kind == SUP_OBJECT_SOFT_BODY ? made.variant : SUP_MODE_SOFT;
    object->method = object->kind == SUP_OBJECT_DEFORMER ? made.variant : SUP_DEFORM_LINEAR;
    object->name = sup_walk_text(w, object->name);
    SUP_WALK(w, object->node);
    SUP_WALK(w, object->mesh);
    SUP_WALK(w, object->piece_mesh);
    SUP_WALK(w, object->joint_count);
    object->joints = walk_indices(w, object->joints, object->joint_count, SUP_NO_INDEX);
    SUP_WALK(w, object->look_count);
    SUP_WALK_EACH (sup_scene_look, look, w, object->looks, object->look_count) {
        look->name = sup_walk_text(w, look->name);
        SUP_WALK(w, look->texture);
        SUP_WALK(w, look->mesh);
    }
    walk_expect(w,
                object->kind == SUP_OBJECT_EMITTER
                    ? object->looks && object->look_count == made.extent
                    : object->look_count == 0,
                "its looks are not one for each state of an emitter");
    sup_walk_bool(w, &object->shown);
    sup_walk_bool(w, &object->planar);
    sup_walk_bool(w, &object->posed);
}

static void walk_view(sup_walk *w, sup_scene_view *view) {
    SUP_WALK(w, view->preroll_steps);
    SUP_WALK(w, view->duration);
    SUP_WALK(w, view->fps);
    sup_walk_bool(w, &view->loops);
    sup_walk_bool(w, &view->has_position);
    sup_walk_bool(w, &view->has_target);
    walk_point(w, &view->position);
    walk_point(w, &view->target);
    SUP_WALK(w, view->fov);
    SUP_WALK(w, view->follow);
    sup_walk_choice(w, &view->backdrop, SUP_BACKDROP_COLOR);
    walk_point(w, &view->backdrop_color);
    walk_expect(w,
                view->preroll_steps <= SUP_MAX_PREROLL_STEPS && view->duration >= 0 &&
                    view->duration <= 1e6 && view->fps >= 0.01 && view->fps <= 1e4 &&
                    (view->fov == 0 || (view->fov >= 1 && view->fov <= 170)),
                "its timing or its camera is out of range");
}

void sup_walk_stage(sup_walk *w, sup_record_kind kind, sup_record *record, uint64_t *id) {
    if (kind == SUP_RECORD_SCENE_TEXTURE)
        walk_texture(w, &record->texture);
    else if (kind == SUP_RECORD_SCENE_MATERIAL)
        walk_material(w, &record->material);
    else if (kind == SUP_RECORD_SCENE_MESH)
        walk_mesh(w, &record->mesh);
    else if (kind == SUP_RECORD_SCENE_SKIN)
        walk_skin(w, &record->scene_skin);
    else if (kind == SUP_RECORD_SCENE_NODE)
        walk_node(w, &record->scene_node);
    else if (kind == SUP_RECORD_SCENE_OBJECT)
        walk_object(w, &record->object, id);
    else
        walk_view(w, &record->view);
}
