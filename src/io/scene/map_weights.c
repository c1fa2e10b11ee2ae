// The maps whose weights come from a list, from what a mesh's file holds, or from an image.
#include "io/scene/maps.h"

#include "io/model/pieces.h"
#include "io/model/posing.h"
#include "io/model/subdivide.h"
#include "io/scene/meshes.h"
#include "io/support/spelling.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A scene counts the file's own vertices; copies and added vertices take their weights from those.
static float *new_source_weights(scene_reader *reader, const io_mesh *mesh) {
    return IO_ARENA_NEW(&reader->arena, float, io_mesh_coarse(mesh)->source_count);
}

bool scene_weigh_vertices(scene_reader *reader, const scene_value *value,
                          const scene_map_target *target, float *weights) {
    const io_mesh *mesh = target->mesh;
    float *listed = new_source_weights(reader, mesh);
    uint32_t count = scene_list(reader, value), vertex = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!scene_whole(reader, &value->items[i], 0, io_mesh_coarse(mesh)->source_count - 1,
                         &vertex))
            return false;
        listed[vertex] = 1;
    }
    io_mesh_carry_sources(mesh, listed, 1, weights);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        weights[v] = floorf(weights[v]); // 1 only between vertices that are all listed
    return json_is_array(value->json);
}

bool scene_weigh_values(scene_reader *reader, const scene_value *value,
                        const scene_map_target *target, float *weights) {
    uint32_t count = io_mesh_coarse(target->mesh)->source_count;
    if (json_array_size(value->json) != count)
        return scene_expected(reader, value,
                              io_arena_print(&reader->arena,
                                             "a list of %u numbers, one for each vertex%s", count,
                                             target->mesh->coarse ? " before subdividing" : ""));
    float *given = new_source_weights(reader, target->mesh);
    for (uint32_t v = 0; v < count; v++)
        if (!scene_floats(reader, &value->items[v], (scene_form){1, SCENE_FRACTIONS, false},
                          &given[v]))
            return false;
    io_mesh_carry_sources(target->mesh, given, 1, weights);
    return true;
}

// Red unless `value` says otherwise.
static bool read_channel(scene_reader *reader, const scene_value *value, int *channel) {
    *channel = 0;
    return !value || scene_choice(reader, value, "channel", IO_NAMES("r", "g", "b", "a"), channel);
}

static bool weigh_by_channel(const io_mesh *mesh, const float *values, size_t stride, int channel,
                             float *weights) {
    for (size_t v = 0; v < mesh->vertex_count; v++)
        weights[v] = values[stride * v + (size_t)channel];
    return true;
}

bool scene_weigh_color(scene_reader *reader, const scene_value *value,
                       const scene_map_target *target, float *weights) {
    int channel;
    if (!read_channel(reader, value, &channel))
        return false;
    if (!target->mesh->colors)
        return SCENE_FAIL(reader, value, "the mesh has no vertex colours");
    return weigh_by_channel(target->mesh, target->mesh->colors, 4, channel, weights);
}

// The UVs that the `set` beside `value` picks, or null.
static const float *read_uv_set(scene_reader *reader, const scene_value *value,
                                const io_mesh *mesh) {
    const scene_value *given = scene_member(value->parent, "set");
    uint32_t set = 0;
    if (given && !scene_whole(reader, given, 0, IO_MAX_UV_SETS - 1, &set))
        return NULL;
    if (!mesh->uvs[set] && set > 0 && mesh->uvs[0])
        scene_error(reader, given, "the mesh has no UV set %u; the first is 0", set);
    else if (!mesh->uvs[set])
        scene_error(reader, value, "the mesh has no UVs");
    return mesh->uvs[set];
}

bool scene_weigh_uv(scene_reader *reader, const scene_value *value, const scene_map_target *target,
                    float *weights) {
    int axis = 0;
    bool has_axis = scene_choice(reader, value, "UV axis", IO_NAMES("u", "v"), &axis);
    const float *uvs = read_uv_set(reader, value, target->mesh);
    for (size_t v = 0; uvs && v < target->mesh->vertex_count; v++)
        weights[v] = axis == 0 ? uvs[2 * v] : 1 - uvs[2 * v + 1];
    return uvs && has_axis;
}

bool scene_weigh_attribute(scene_reader *reader, const scene_value *value,
                           const scene_map_target *target, float *weights) {
    const io_mesh *mesh = target->mesh;
    const char **names = IO_ARENA_NEW(&reader->arena, const char *, mesh->attribute_count + 1);
    for (uint32_t i = 0; i < mesh->attribute_count; i++)
        names[i] = mesh->attributes[i].name;
    const scene_value *given = scene_member(value->parent, "channel");
    int index = 0, channel;
    bool has_channel = read_channel(reader, given, &channel);
    if (!scene_string(reader, value) || !scene_choice(reader, value, "attribute", names, &index) ||
        !has_channel)
        return false;
    const io_attribute *attribute = &mesh->attributes[index];
    if ((uint32_t)channel >= attribute->components)
        return SCENE_FAIL(reader, given ? given : value, "%s has only %u of the four channels",
                          attribute->name, attribute->components);
    return weigh_by_channel(mesh, attribute->values, attribute->components, channel, weights);
}

// Where two models clash, the stage calls a node OWNER/NAME.
static const char *own_name(const io_node *joint, const char *wanted) {
    const char *slash = strchr(joint->name, '/');
    return slash && io_same_name(slash + 1, wanted) ? wanted : joint->name;
}

static void weigh_piece(const io_model *model, const io_piece *piece, const char *wanted,
                        json_t *names, float *weights) {
    const io_skin *skin = io_model_node_skin(model, piece->node);
    if (!skin)
        return;
    bool *is_wanted = IO_ALLOCATE(bool, skin->joint_count);
    for (uint32_t j = 0; j < skin->joint_count; j++) {
        const char *name = own_name(&model->nodes[skin->joints[j]], wanted);
        json_object_set_new(names, name, json_null());
        is_wanted[j] = io_same_name(name, wanted);
    }
    const io_mesh *mesh = piece->mesh;
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        float share = 0, total = 0;
        for (size_t i = v * mesh->influences; i < (v + 1) * mesh->influences; i++) {
            total += mesh->weights[i];
            if (mesh->joints[i] < skin->joint_count && is_wanted[mesh->joints[i]])
                share += mesh->weights[i];
        }
        if (piece->to[v] != IO_NONE && total > 0)
            weights[piece->to[v]] = share / total;
    }
    free(is_wanted);
}

bool scene_weigh_joint(scene_reader *reader, const scene_value *value,
                       const scene_map_target *target, float *weights) {
    const char *wanted = scene_string(reader, value);
    if (!wanted)
        return false;
    const scene_mesh_origin *origin = &target->origin;
    json_t *names = json_object();
    io_pieces pieces = {0};
    float *shares = IO_ALLOCATE(float, io_mesh_coarse(target->mesh)->vertex_count);
    if (origin->model && io_choose_pieces(origin->model, origin->first_node, origin->node_count,
                                          origin->name, &pieces, NULL))
        for (uint32_t i = 0; i < pieces.count; i++)
            weigh_piece(origin->model, &pieces.items[i], wanted, names, shares);
    io_pieces_free(&pieces);
    io_mesh_carry(target->mesh, shares, 1, weights);
    free(shares);
    return scene_check_in_set(reader, value, "joint", names);
}

// Adds what the part is called to `names`, and returns whether any of it is `wanted`.
static bool name_part(const io_model *stage, const io_part *part, const char *wanted,
                      json_t *names) {
    const json_t *material = json_array_get(stage->materials, part->material);
    const char *material_name = json_string_value(json_object_get(material, "name"));
    json_t *own = json_object();
    json_object_set_new(own, part->group, json_null());
    json_object_set_new(own, part->object, json_null());
    if (material_name)
        json_object_set_new(own, material_name, json_null());
    for (const char *word = part->group; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        json_object_setn_new(own, word, length, json_null());
        word += length;
    }
    bool is_wanted = io_get_named(own, wanted) != NULL;
    json_object_update_new(names, own);
    return is_wanted;
}

bool scene_weigh_group(scene_reader *reader, const scene_value *value,
                       const scene_map_target *target, float *weights) {
    const char *wanted = scene_string(reader, value);
    if (!wanted)
        return false;
    const io_mesh *mesh = target->mesh;
    json_t *names = json_object();
    for (const io_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        if (!name_part(target->stage, part, wanted, names))
            continue;
        for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
            uint32_t v = mesh->triangles[3 * (size_t)part->first_triangle + i];
            weights[io_mesh_source(mesh, v)] = 1;
        }
        for (size_t i = 0; i < 2 * (size_t)part->line_count; i++)
            weights[io_mesh_source(mesh, mesh->lines[2 * (size_t)part->first_line + i])] = 1;
    }
    for (uint32_t v = mesh->source_count; v < mesh->vertex_count; v++)
        weights[v] = weights[io_mesh_source(mesh, v)];
    return scene_check_in_set(reader, value, "group or material", names);
}

// The two texels either side of `uv`, and the second's share. Past 0 and 1 the image repeats, but
// its edges do not blend with each other, or a pin along one would leak to the other.
static double find_texels(double uv, uint32_t size, size_t texels[2]) {
    double within = !isfinite(uv) ? 0 : uv < -1e-4 || uv > 1 + 1e-4 ? uv - floor(uv) : uv;
    double place = fmin(fmax(within * size - 0.5, 0), size - 1);
    texels[0] = (size_t)place;
    texels[1] = texels[0] + (texels[0] + 1 < size);
    return place - floor(place);
}

static float sample(const io_pixels *image, const float *uv, int channel) {
    size_t x[2], y[2];
    double right = find_texels(uv[0], image->width, x), down = find_texels(uv[1], image->height, y);
    double rows[2];
    for (int i = 0; i < 2; i++) {
        const uint8_t *row = image->rgba + 4 * y[i] * image->width + channel;
        rows[i] = row[4 * x[0]] + right * (row[4 * x[1]] - row[4 * x[0]]);
    }
    return (float)((rows[0] + down * (rows[1] - rows[0])) / 255);
}

bool scene_read_map_image(scene_reader *reader, const scene_value *value, const io_mesh *mesh,
                          scene_map_image *image) {
    bool ok = read_channel(reader, scene_member(value->parent, "channel"), &image->channel);
    image->uvs = read_uv_set(reader, value, mesh);
    io_bytes bytes;
    const char *path = scene_read_image_file(reader, value, &bytes);
    if (!path)
        return false;
    sup_error error;
    ok = ok && image->uvs &&
         (io_decode_image(bytes.data, bytes.size, &image->pixels, &error) ||
          SCENE_FAIL(reader, value, "%s: %s", path, error.message));
    free(bytes.data);
    return ok;
}

bool scene_weigh_image(scene_reader *reader, const scene_value *value,
                       const scene_map_target *target, float *weights) {
    scene_map_image image;
    if (!scene_read_map_image(reader, value, target->mesh, &image))
        return false;
    for (size_t v = 0; v < target->mesh->vertex_count; v++)
        weights[v] = sample(&image.pixels, image.uvs + 2 * v, image.channel);
    free(image.pixels.rgba);
    return true;
}
