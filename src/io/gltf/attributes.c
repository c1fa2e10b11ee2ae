// Positions, normals, tangents, UVs, colours and custom attributes. Where only some primitives have
// one, the others get neutral values.
#include "io/gltf/budget.h"
#include "io/gltf/primitive.h"
#include <string.h>

#define ANY_VECTOR (GLTF_SCALAR | GLTF_VEC2 | GLTF_VEC3 | GLTF_VEC4)

// Leaves `values` null if no primitive has the attribute.
static bool read_attribute(const gltf_mesh *source, const char *name, unsigned types,
                           uint32_t width, float **values) {
    for (uint32_t i = 0; i < source->primitive_count; i++) {
        const gltf_primitive *primitive = &source->primitives[i];
        gltf_item reference = gltf_member(gltf_member(primitive->item, "attributes"), name);
        gltf_accessor accessor;
        if (!gltf_is_set(reference))
            continue;
        if (!gltf_open_attribute(primitive, reference, types, &accessor))
            return false;
        if (!*values)
            *values = GLTF_ALLOCATE(reference, float, (uint64_t)width * source->mesh->vertex_count);
        if (!*values)
            return false;
        float *first = *values + (size_t)width * primitive->first_vertex;
        if (values == &source->mesh->positions
                ? !gltf_read_floats(&accessor, first, width)
                : !gltf_read_floats_leniently(&accessor, first, width))
            return false;
    }
    return true;
}

// Sets to 1 the channels that a primitive does not give.
static bool whiten(const gltf_primitive *primitive, float *colors) {
    gltf_item reference = gltf_member(gltf_member(primitive->item, "attributes"), "COLOR_0");
    gltf_accessor given = {.components = 0};
    if (gltf_is_set(reference) && !gltf_open_accessor(reference, ANY_VECTOR, &given))
        return false;
    for (size_t v = 0; v < primitive->vertex_count; v++)
        for (uint32_t channel = given.components; channel < 4; channel++)
            colors[4 * (primitive->first_vertex + v) + channel] = 1;
    return true;
}

static bool read_colors(const gltf_mesh *source) {
    if (!read_attribute(source, "COLOR_0", GLTF_VEC3 | GLTF_VEC4, 4, &source->mesh->colors))
        return false;
    for (uint32_t i = 0; source->mesh->colors && i < source->primitive_count; i++)
        if (!whiten(&source->primitives[i], source->mesh->colors))
            return false;
    return true;
}

// Further colour sets count, since artists paint weights in them.
static bool is_custom(const char *name) {
    return name[0] == '_' || (strncmp(name, "COLOR_", 6) == 0 && strcmp(name, "COLOR_0") != 0);
}

// `type` may be the start of one, such as "MAT".
static bool has_type(gltf_item reference, const char *type) {
    gltf_item accessors = gltf_top(reference.reader, "accessors");
    double index = json_number_value(reference.json);
    if (index < 0 || index >= gltf_length(accessors))
        return false;
    const char *given =
        json_string_value(gltf_member(gltf_element(accessors, (size_t)index), "type").json);
    return given && strncmp(given, type, strlen(type)) == 0;
}

// Adds it to the mesh's list, as wide as the widest primitive has it.
static bool declare_custom(io_mesh *mesh, gltf_item reference, const char *name) {
    io_arena *arena = &reference.reader->model->arena;
    gltf_accessor accessor;
    if (has_type(reference, "MAT")) {
        gltf_warn(reference, "is a matrix; it is left out");
        return true;
    }
    if (!gltf_open_accessor(reference, ANY_VECTOR, &accessor))
        return false;
    uint32_t i = 0;
    while (i < mesh->attribute_count && strcmp(mesh->attributes[i].name, name) != 0)
        i++;
    if (i == IO_MAX_ATTRIBUTES)
        return GLTF_FAIL_AS(SUP_ERROR_LIMIT, reference,
                            "the mesh has more than the limit of %d custom attributes",
                            IO_MAX_ATTRIBUTES);
    if (!mesh->attributes)
        mesh->attributes = IO_ARENA_NEW(arena, io_attribute, IO_MAX_ATTRIBUTES);
    if (i == mesh->attribute_count)
        mesh->attributes[mesh->attribute_count++].name = io_arena_print(arena, "%s", name);
    if (accessor.components > mesh->attributes[i].components)
        mesh->attributes[i].components = accessor.components;
    return true;
}

static bool read_custom(const gltf_mesh *source) {
    io_mesh *mesh = source->mesh;
    for (uint32_t i = 0; i < source->primitive_count; i++) {
        gltf_item attributes = gltf_member(source->primitives[i].item, "attributes");
        const char *name;
        json_t *value;
        json_object_foreach(attributes.json, name, value) {
            gltf_item reference = gltf_member(attributes, name);
            if (is_custom(name) && gltf_is_set(reference) && !declare_custom(mesh, reference, name))
                return false;
        }
    }
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        io_attribute *custom = &mesh->attributes[i];
        // Narrower types only, so that no element can be wider than its place.
        unsigned types = (1U << custom->components) - 1;
        if (!read_attribute(source, custom->name, types, custom->components, &custom->values))
            return false;
    }
    return true;
}

// Those of another type, or without normals, are left for players to make.
static bool read_tangents(const gltf_mesh *source) {
    for (uint32_t i = 0; i < source->primitive_count; i++) {
        gltf_item attributes = gltf_member(source->primitives[i].item, "attributes");
        gltf_item reference = gltf_member(attributes, "TANGENT");
        if (gltf_is_set(reference) &&
            !(has_type(reference, "VEC4") && gltf_is_set(gltf_member(attributes, "NORMAL"))))
            return true;
    }
    return read_attribute(source, "TANGENT", GLTF_VEC4, 4, &source->mesh->tangents);
}

static bool read_uvs(const gltf_mesh *source) {
    char name[] = "TEXCOORD_0";
    for (int set = 0; set < IO_MAX_UV_SETS; set++, name[sizeof name - 2]++)
        if (!read_attribute(source, name, GLTF_VEC2, 2, &source->mesh->uvs[set]))
            return false;
    for (uint32_t i = 0; i < source->primitive_count; i++) {
        gltf_item next = gltf_member(gltf_member(source->primitives[i].item, "attributes"), name);
        if (gltf_is_set(next)) {
            gltf_warn(next, "only the first %d UV sets are read", IO_MAX_UV_SETS);
            break;
        }
    }
    return true;
}

bool gltf_read_attributes(const gltf_mesh *source) {
    io_mesh *mesh = source->mesh;
    mesh->positions = GLTF_ALLOCATE(source->item, float, 3 * (uint64_t)mesh->vertex_count);
    return mesh->positions && read_attribute(source, "POSITION", GLTF_VEC3, 3, &mesh->positions) &&
           read_attribute(source, "NORMAL", GLTF_VEC3, 3, &mesh->normals) &&
           read_tangents(source) && read_uvs(source) && read_colors(source) && read_custom(source);
}
