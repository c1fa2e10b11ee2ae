#include "io/output/vat/vat.h"

#include "io/output/glb/meshes.h"

static float *make_lookup(io_arena *arena, const io_vat_layout *layout, size_t vertex_count) {
    float *uvs = IO_ARENA_NEW(arena, float, 2 * vertex_count);
    for (size_t v = 0; v < vertex_count; v++) {
        uint32_t column = layout->texels[v] % layout->width,
                 row = layout->texels[v] / layout->width;
        uvs[2 * v] = (float)((column + 0.5) / layout->width);
        uvs[2 * v + 1] = (float)((row + 0.5) / layout->height);
    }
    return uvs;
}

bool io_vat_write_mesh(FILE *stream, const io_vat *vat, const io_log *log, sup_error *error) {
    io_glb glb;
    io_glb_init(&glb, vat->recording, log);
    const io_recorded_body *body = &vat->body;
    io_mesh mesh = *body->mesh;
    mesh.uvs[vat->uv_set] = make_lookup(&glb.arena, &vat->layout, mesh.vertex_count);
    io_glb_shape shape = {.name = body->name,
                          .mesh = &mesh,
                          .positions = body->positions,
                          .reversed = body->mirrored};
    if (mesh.triangle_count)
        shape.normals = io_glb_unit_normals(&glb, body->normals, mesh.vertex_count);
    json_t *node = io_glb_named(body->name), *scene = json_object();
    io_glb_set_index(node, "mesh", io_glb_add_shape(&glb, &shape));
    io_glb_append(scene, "nodes", json_integer(io_glb_append(glb.root, "nodes", node)));
    io_glb_set_index(glb.root, "scene", io_glb_append(glb.root, "scenes", scene));
    bool ok = io_glb_write(&glb, stream, error);
    io_glb_free(&glb);
    return ok;
}
