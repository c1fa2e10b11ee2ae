// Morph targets. A primitive that has fewer than the others is not moved by the rest.
#include "io/gltf/budget.h"
#include "io/gltf/primitive.h"

static bool read_offsets(const gltf_mesh *source, const gltf_primitive *primitive,
                         gltf_item reference, float **offsets) {
    gltf_accessor accessor;
    if (!gltf_is_set(reference))
        return true;
    if (!gltf_open_attribute(primitive, reference, GLTF_VEC3, &accessor))
        return false;
    if (!*offsets)
        *offsets = GLTF_ALLOCATE(reference, float, 3 * (uint64_t)source->mesh->vertex_count);
    return *offsets &&
           gltf_read_floats_leniently(&accessor, *offsets + 3 * (size_t)primitive->first_vertex, 3);
}

static bool read_targets(const gltf_mesh *source, const gltf_primitive *primitive) {
    gltf_item targets = gltf_member(primitive->item, "targets");
    for (uint32_t i = 0; i < gltf_length(targets); i++) {
        gltf_item target = gltf_element(targets, i);
        io_morph *morph = &source->mesh->morphs[i];
        if (!read_offsets(source, primitive, gltf_member(target, "POSITION"), &morph->positions) ||
            (source->mesh->normals &&
             !read_offsets(source, primitive, gltf_member(target, "NORMAL"), &morph->normals)))
            return false;
    }
    return gltf_check_objects(targets);
}

// By custom the names are in the mesh's extras. Older VRM exporters put them in each primitive's.
static gltf_item target_names(const gltf_mesh *source) {
    gltf_item names = gltf_member(gltf_member(source->item, "extras"), "targetNames");
    for (uint32_t i = 0; !names.json && i < source->primitive_count; i++)
        names = gltf_member(gltf_member(source->primitives[i].item, "extras"), "targetNames");
    return names;
}

bool gltf_read_morphs(const gltf_mesh *source) {
    io_mesh *mesh = source->mesh;
    for (uint32_t i = 0; i < source->primitive_count; i++) {
        uint32_t count = gltf_length(gltf_member(source->primitives[i].item, "targets"));
        if (count > mesh->morph_count)
            mesh->morph_count = count;
    }
    mesh->morphs = IO_ARENA_NEW(&source->item.reader->model->arena, io_morph, mesh->morph_count);
    gltf_item names = target_names(source);
    for (uint32_t i = 0; i < mesh->morph_count; i++)
        mesh->morphs[i].name = gltf_copy_text(gltf_element(names, i));
    for (uint32_t i = 0; i < source->primitive_count; i++)
        if (!read_targets(source, &source->primitives[i]))
            return false;
    return true;
}
