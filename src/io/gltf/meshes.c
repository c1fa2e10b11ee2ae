#include "io/gltf/primitive.h"
#include "io/gltf/requirements.h"
#include "io/model/coincident.h"
#include <stdlib.h>
#include <string.h>

bool gltf_open_attribute(const gltf_primitive *primitive, gltf_item reference, unsigned types,
                         gltf_accessor *accessor) {
    return gltf_open_accessor(reference, types, accessor) &&
           (accessor->count == primitive->vertex_count ||
            GLTF_FAIL(reference, "its accessor has %u elements, but the primitive has %u vertices",
                      accessor->count, primitive->vertex_count));
}

// A primitive without positions is passed over, as the specification advises.
static bool add_primitive(gltf_mesh *source, gltf_item item) {
    gltf_item attributes = gltf_member(item, "attributes");
    gltf_item reference = gltf_member(attributes, "POSITION");
    gltf_item draco = gltf_extension(item, GLTF_DRACO);
    if (!gltf_require(attributes) || !gltf_check_object(attributes))
        return false;
    if (!gltf_is_set(reference)) {
        gltf_warn(attributes, "has no POSITION; the primitive is left out");
        return true;
    }
    gltf_accessor positions;
    if (!gltf_open_accessor(reference, GLTF_VEC3, &positions))
        return false;
    if (draco.json && !positions.dense.data)
        return gltf_refuse_draco(draco);
    uint32_t first = source->mesh->vertex_count;
    if (positions.count > SUP_MAX_MESH_VERTICES - first)
        return GLTF_FAIL_AS(SUP_ERROR_LIMIT, source->item, "has more than the limit of %u vertices",
                            SUP_MAX_MESH_VERTICES);
    *IO_APPEND(source->primitives, source->primitive_count) =
        (gltf_primitive){item, first, positions.count};
    source->mesh->source_count = source->mesh->vertex_count = first + positions.count;
    return true;
}

// A vertex with no normal, or one of no length, gets that of its faces.
static void complete_normals(io_mesh *mesh) {
    float *from_faces = NULL;
    for (size_t at = 0; mesh->normals && at < 3 * (size_t)mesh->vertex_count; at += 3) {
        float *normal = mesh->normals + at;
        if (normal[0] != 0 || normal[1] != 0 || normal[2] != 0) {
            io_normalize(normal);
            continue;
        }
        if (!from_faces) {
            from_faces = IO_ALLOCATE(float, 3 * (size_t)mesh->vertex_count);
            io_mesh_normals_from_faces(mesh, mesh->positions, false, from_faces);
        }
        memcpy(normal, from_faces + at, 3 * sizeof *normal);
    }
    free(from_faces);
}

static bool read_mesh(gltf_mesh *source) {
    gltf_item primitives = gltf_member(source->item, "primitives");
    source->mesh->name = gltf_copy_text(gltf_member(source->item, "name"));
    if (!gltf_require(primitives) || !gltf_check_objects(primitives))
        return false;
    for (uint32_t i = 0; i < gltf_length(primitives); i++)
        if (!add_primitive(source, gltf_element(primitives, i)))
            return false;
    if (!gltf_read_attributes(source) || !gltf_read_influences(source) ||
        !gltf_read_morphs(source) || !gltf_read_topology(source))
        return false;
    complete_normals(source->mesh);
    return true;
}

bool gltf_read_meshes(gltf_reader *reader) {
    gltf_item meshes = gltf_top(reader, "meshes");
    bool ok = true;
    for (uint32_t i = 0; ok && i < gltf_length(meshes); i++) {
        gltf_mesh source = {.item = gltf_element(meshes, i),
                            .mesh = IO_APPEND(reader->model->meshes, reader->model->mesh_count)};
        ok = read_mesh(&source);
        free(source.primitives);
    }
    return ok;
}
