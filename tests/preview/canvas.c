#include "canvas.h"

#include "preview/color.h"

void canvas_init(canvas *c) {
    c->scene = (pv_scene){
        .camera = {.position = {0, 0, 1}, .fov = 90}, .focus.radius = 1, .meshes = c->meshes};
}

void canvas_init_from_above(canvas *c) {
    canvas_init(c);
    c->scene.camera = (pv_camera){.position = {0, 100, 0}, .fov = 2 * atanf(0.02F) / PV_DEGREE};
    c->scene.focus.radius = 2;
    c->scene.planes[c->scene.plane_count++] = (pv_plane){.normal = {0, 1, 0}};
}

quad *canvas_add_quad(canvas *c, pv_vec corner, pv_vec across, pv_vec down, pv_vec color) {
    static const uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
    assert_true(c->scene.mesh_count < CANVAS_QUADS);
    quad *q = &c->quads[c->scene.mesh_count];
    *q = (quad){.uvs = {0, 0, 1, 0, 1, 1, 0, 1},
                .material = {.color = color, .roughness = 1, .unlit = true},
                .part = {0, 2, &q->material}};
    for (int k = 0; k < 4; k++)
        pv_store3(q->positions + 3 * k, corner + across * q->uvs[2 * k] + down * q->uvs[2 * k + 1]);
    c->meshes[c->scene.mesh_count++] = (pv_mesh){.vertex_count = 4,
                                                 .positions = q->positions,
                                                 .uvs = {q->uvs},
                                                 .triangles = triangles,
                                                 .parts = &q->part,
                                                 .part_count = 1};
    return q;
}

quad *canvas_add_screen(canvas *c, float z, pv_vec color) {
    float half = 1 - z;
    return canvas_add_quad(c, (pv_vec){-half, half, z}, (pv_vec){2 * half}, (pv_vec){0, -2 * half},
                           color);
}

void canvas_render(canvas *c) {
    pv_scratch scratch = {0};
    pv_image image = {(uint8_t *)c->rgba, CANVAS_SIDE, CANVAS_SIDE, sizeof c->rgba[0]};
    assert_true(pv_render(&c->scene, &image, &scratch));
    pv_scratch_free(&scratch);
}

pv_vec canvas_pixel(const canvas *c, int x, int y) {
    assert_in_range(x, 0, CANVAS_SIDE - 1);
    assert_in_range(y, 0, CANVAS_SIDE - 1);
    return pv_decode(pv_srgb_tables(), c->rgba[y][x]);
}
