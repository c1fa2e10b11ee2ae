#include "io/output/glb/pieces.h"

#include "io/output/glb/columns.h"
#include "io/output/glb/meshes.h"
#include "io/output/glb/tracks.h"
#include <math.h>
#include <stdlib.h>

#define SCALE_ROUNDING 1e-5F // a scale taken from a turning matrix wavers by less than this share

static bool is_near(float a, float b) {
    return fabsf(a - b) <= SCALE_ROUNDING * fabsf(b);
}

static uint32_t add_piece(io_glb *glb, const char *name, uint32_t mesh, sup_transform *motion) {
    for (uint32_t frame = 0; frame < glb->recording->frame_count; frame++) {

        sup_vec3 now = motion[frame].scale, before = motion[frame ? frame - 1 : 0].scale;
        if (is_near(now.x, before.x) && is_near(now.y, before.y) && is_near(now.z, before.z))
            motion[frame].scale = before;
    }
    json_t *object = io_glb_named(name);
    io_glb_set_index(object, "mesh", mesh);
    uint32_t node = io_glb_append(glb->root, "nodes", object);
    io_glb_animate_transform(glb, node, motion, NULL);
    return node;
}

void io_glb_add_pieces(io_glb *glb, const io_recorded_body *body, json_t *scene) {
    io_mesh named = *body->piece;
    named.name = body->name;
    uint32_t mesh = io_glb_add_mesh(glb, &named, false, NULL), top;
    io_glb_columns motions = {
        .recording = glb->recording, .table = body->transforms, .width = body->piece_count};
    if (io_is_rigid(body)) {
        top = add_piece(glb, body->name, mesh, io_glb_column(&motions, 0));
    } else {
        json_t *parent = io_glb_named(body->name);
        top = io_glb_append(glb->root, "nodes", parent);
        for (uint32_t piece = 0; piece < body->piece_count; piece++) {
            const char *name = io_arena_print(&glb->arena, "%s_%u", body->name, piece);
            io_glb_append(parent, "children",
                          json_integer(add_piece(glb, name, mesh, io_glb_column(&motions, piece))));
        }
    }
    io_glb_append(scene, "nodes", json_integer(top));
    free(motions.held);
}
