#include "model_promises.h"

#include "support/testing.h"

static void check_finite(const float *values, size_t count) {
    for (size_t i = 0; values && i < count; i++)
        assert_true(isfinite(values[i]));
}

static void check_below(const uint32_t *indices, size_t count, uint32_t limit) {
    for (size_t i = 0; i < count; i++)
        assert_true(indices[i] < limit);
}

static void check_vertices(const io_mesh *mesh) {
    size_t count = mesh->vertex_count;
    check_finite(mesh->positions, 3 * count);
    check_finite(mesh->colors, 4 * count);
    check_finite(mesh->weights, mesh->influences * count);
    for (int set = 0; set < IO_MAX_UV_SETS; set++)
        check_finite(mesh->uvs[set], 2 * count);
    for (uint32_t i = 0; i < mesh->attribute_count; i++)
        check_finite(mesh->attributes[i].values, mesh->attributes[i].components * count);
    for (uint32_t i = 0; i < mesh->morph_count; i++) {
        check_finite(mesh->morphs[i].positions, 3 * count);
        check_finite(mesh->morphs[i].normals, 3 * count);
    }
    for (const float *n = mesh->normals; n && n < mesh->normals + 3 * count; n += 3)
        assert_near(n[0] * n[0] + n[1] * n[1] + n[2] * n[2], 1, 1e-5);
}

static void check_mesh(const io_model *model, const io_mesh *mesh) {
    check_vertices(mesh);
    check_below(mesh->corners, io_mesh_corner_count(mesh), mesh->vertex_count);
    check_below(mesh->triangles, 3 * (size_t)mesh->triangle_count, mesh->vertex_count);
    check_below(mesh->lines, 2 * (size_t)mesh->line_count, mesh->vertex_count);
    uint32_t triangles = 0, lines = 0;
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        const io_part *part = &mesh->parts[i];
        assert_true(part->material == IO_NONE ||
                    part->material < json_array_size(model->materials));
        assert_true(part->first_triangle == triangles && part->first_line == lines);
        triangles += part->triangle_count;
        lines += part->line_count;
    }
    assert_true(triangles == mesh->triangle_count && lines == mesh->line_count);
}

static void check_node(const io_model *model, uint32_t index) {
    const io_node *node = &model->nodes[index];
    assert_true(node->name && (node->parent == IO_NONE || node->parent < index));
    if (node->mesh == IO_NONE)
        return;
    assert_true(node->mesh < model->mesh_count);
    const io_mesh *mesh = &model->meshes[node->mesh];
    assert_true(mesh->morph_count == 0 || node->morph_weights);
    check_finite(node->morph_weights, mesh->morph_count);
    if (node->skin == IO_NONE)
        return;
    assert_true(node->skin < model->skin_count);
    for (size_t i = 0; i < (size_t)mesh->influences * mesh->vertex_count; i++)
        assert_true(mesh->joints[i] < model->skins[node->skin].joint_count &&
                    mesh->weights[i] >= 0);
}

static void check_channel(const io_model *model, const io_channel *channel, float duration) {
    const sup_keys *keys = &channel->keys;
    assert_true(channel->node < model->node_count && keys->count > 0);
    size_t width = channel->property == SUP_PROPERTY_ROTATION ? 4 : 3;
    if (channel->property == SUP_PROPERTY_MORPH_WEIGHTS)
        width = model->meshes[model->nodes[channel->node].mesh].morph_count;
    check_finite(keys->values,
                 width * keys->count * (keys->interpolation == SUP_INTERPOLATION_HERMITE ? 3 : 1));
    for (uint32_t i = 0; i < keys->count; i++)
        assert_true(keys->times[i] <= (i + 1 < keys->count ? keys->times[i + 1] : duration));
}

void assert_model_keeps_promises(const io_model *model) {
    for (uint32_t i = 0; i < model->mesh_count; i++)
        check_mesh(model, &model->meshes[i]);
    for (uint32_t i = 0; i < model->node_count; i++)
        check_node(model, i);
    for (uint32_t i = 0; i < model->skin_count; i++)
        check_below(model->skins[i].joints, model->skins[i].joint_count, model->node_count);
    for (uint32_t i = 0; i < model->clip_count; i++)
        for (uint32_t c = 0; c < model->clips[i].channel_count; c++)
            check_channel(model, &model->clips[i].channels[c], model->clips[i].duration);
    for (size_t i = 0; i < json_array_size(model->textures); i++) {
        const json_t *source = json_object_get(json_array_get(model->textures, i), "source");
        assert_true(!source || json_integer_value(source) < model->image_count);
    }
}
