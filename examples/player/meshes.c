#include "meshes.h"

#include <string.h>

static uint32_t vertex_count(const showing *s) {
    return s->topology.index_count ? s->topology.vertex_count : s->mesh->vertex_count;
}

vertex *mesh_begin(frame *f, const showing *s) {
    return memset(frame_reserve(f, vertex_count(s), 0), 0, vertex_count(s) * sizeof(vertex));
}

static paint paint_of_part(const showing *s, const sup_scene_material *material) {
    bool is_plain = !material || (s->replaces_blank && material_is_blank(material));
    paint p = is_plain ? s->plain : paint_of_material(s->paints, material);
    if (is_plain && s->mesh->colors)
        p = paint_plain(0xFFFFFF);
    p.is_cut_away = s->is_cut_away;
    for (int k = 0; s->particle && k < 4; k++)
        p.color[k] *= k < 3 ? linear_from_srgb(s->particle->color[k]) : s->particle->color[k];
    if (s->particle && s->particle->color[3] < 1)
        p.blending = BLENDED;
    if (s->adds) {
        p.blending = ADDED;
        p.shading = UNLIT;
    }
    return p;
}

// A vertex that a tear has split off looks like the one that it came from.
static void dress(const showing *s, const sup_scene_texture *texture, uint32_t index, vertex *v) {
    const sup_scene_mesh *mesh = s->mesh;
    while (index >= mesh->vertex_count)
        index = s->topology.split_from[index - mesh->vertex_count];
    for (int k = 0; k < 4; k++)
        v->color[k] = mesh->colors ? mesh->colors[4 * index + k] : 1;
    if (!texture || !mesh->uvs[texture->uv_set])
        return;
    const float *uv = mesh->uvs[texture->uv_set] + 2 * index;
    float x = uv[0] * texture->scale[0], y = uv[1] * texture->scale[1];
    float cosine = cosf(texture->rotation), sine = sinf(texture->rotation);
    v->uv[0] = texture->offset[0] + cosine * x + sine * y;
    v->uv[1] = texture->offset[1] - sine * x + cosine * y;
}

static const sup_scene_texture *texture_of(const sup_scene *scene,
                                           const sup_scene_material *material) {
    if (!material)
        return NULL;
    const sup_scene_texture *color = sup_scene_texture_at(scene, material->color_texture);
    return color ? color : sup_scene_texture_at(scene, material->emission_texture);
}

void mesh_finish(frame *f, const showing *s) {
    const sup_scene_mesh *mesh = s->mesh;
    const uint32_t *triangles = mesh->triangles, *lines = mesh->lines, first = f->vertex_count;
    if (s->topology.index_count) // tears change the indices, but not their number or order
        *(mesh->triangle_count ? &triangles : &lines) = s->topology.indices;
    f->vertex_count += vertex_count(s);
    for (const sup_scene_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        const sup_scene_material *material =
            sup_scene_material_at(s->paints->scene, part->material);
        const sup_scene_texture *texture = texture_of(s->paints->scene, material);
        paint p = paint_of_part(s, material);
        frame_reserve(f, 0, (size_t)3 * part->triangle_count);
        for (uint32_t i = 0; i < 3 * part->triangle_count; i++) {
            uint32_t v = f->indices[f->index_count + i] = triangles[3 * part->first_triangle + i];
            dress(s, texture, v, &f->vertices[first + v]);
        }
        frame_draw(f, &p, first, 3 * part->triangle_count);
        for (uint32_t i = part->first_line; i < part->first_line + part->line_count; i++)
            frame_add_capsule(f, &p, f->vertices[first + lines[2 * i]].position,
                              f->vertices[first + lines[2 * i + 1]].position,
                              (float[]){s->line_radius, s->line_radius}, 2);
    }
}

static sup_skinned_mesh view_of(const sup_scene_mesh *mesh) {
    return (sup_skinned_mesh){mesh->vertex_count, .positions = {mesh->positions, 0},
                              .normals = {mesh->normals, 0}};
}

static void add_posed(frame *f, const showing *s, const sup_skinned_mesh *view,
                      const sup_matrix *matrices, uint32_t count) {
    vertex *v = mesh_begin(f, s);
    CHECK(sup_skin_apply, view, matrices, count, POSITIONS(v),
          s->mesh->normals ? NORMALS(v) : (sup_buffer){0});
    mesh_finish(f, s);
}

void mesh_add_at(frame *f, const showing *s, const sup_transform *transform) {
    sup_skinned_mesh view = view_of(s->mesh);
    sup_matrix matrix = sup_matrix_from_transform(transform);
    add_posed(f, s, &view, &matrix, 1);
}

static sup_morph *weigh_morphs(const sup_scene_mesh *mesh, sup_world *world, sup_node node) {
    sup_morph *morphs = NEW(sup_morph, mesh->morph_count);
    float *weights = NEW(float, mesh->morph_count);
    if (mesh->morph_count > 0)
        CHECK(sup_node_get_morph_weights, world, node, weights);
    for (uint32_t m = 0; m < mesh->morph_count; m++)
        morphs[m] =
            (sup_morph){{mesh->morphs[m].positions, 0}, {mesh->morphs[m].normals, 0}, weights[m]};
    free(weights);
    return morphs;
}

void mesh_add_on_node(frame *f, const showing *s, const playback *p, uint32_t node) {
    const sup_scene_mesh *mesh = s->mesh;
    const sup_scene_skin *skin =
        sup_scene_skin_at(p->scene, sup_scene_node_at(p->scene, node)->skin);
    sup_skinned_mesh view = view_of(mesh);
    sup_morph *morphs = weigh_morphs(mesh, p->world, p->nodes[node]);
    view.morphs = morphs;
    view.morph_count = mesh->morph_count;
    if (skin && mesh->influences > 0) {
        view.influences = mesh->influences;
        view.joints = mesh->joints;
        view.weights = mesh->weights;
        sup_matrix *joints = NEW(sup_matrix, skin->joint_count);
        for (uint32_t j = 0; j < skin->joint_count; j++) {
            sup_matrix pose = playback_matrix(p, p->nodes[skin->joints[j]]);
            joints[j] = sup_matrix_multiply(&pose, &skin->inverse_binds[j]);
        }
        add_posed(f, s, &view, joints, skin->joint_count);
        free(joints);
    } else {
        sup_matrix matrix = playback_matrix(p, p->nodes[node]);
        add_posed(f, s, &view, &matrix, 1);
    }
    free(morphs);
}
