#include "take.h"

#include "cli/preview/shoot.h"
#include "io/model/posing.h"
#include "io/model/shapes.h"
#include "preview/color.h"
#include <stdlib.h>

void take_init(take *t) {
    *t = (take){.recording = {.stage = &t->stage,
                              .bodies = t->bodies,
                              .colliders = t->colliders,
                              .camera.follow = IO_NONE}};
    io_model_init(&t->stage);
}

void take_free(take *t) {
    io_model_free(&t->stage);
}

uint32_t take_add_mesh(take *t, io_mesh mesh) {
    uint32_t node = io_model_add_node(&t->stage, "");
    t->stage.nodes[node].mesh = t->stage.mesh_count;
    *IO_APPEND(t->stage.meshes, t->stage.mesh_count) = mesh;
    return node;
}

uint32_t take_add_cube(take *t, float side, pv_vec center) {
    io_mesh mesh;
    assert_true(io_make_box(&t->stage.arena, (sup_vec3){side, side, side}, (uint32_t[]){1, 1, 1},
                            &mesh, NULL));
    uint32_t node = take_add_mesh(t, mesh);
    t->stage.nodes[node].transform = sup_transform_at(center[0], center[1], center[2]);
    return node;
}

void take_set_material(take *t, uint32_t node, const char *json) {
    char *text = io_arena_print(&t->stage.arena, "%s", json);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    t->stage.meshes[t->stage.nodes[node].mesh].parts[0].material =
        (uint32_t)json_array_size(t->stage.materials);
    assert_int_equal(json_array_append_new(t->stage.materials, json_loads(text, 0, NULL)), 0);
}

void take_start(take *t, double fps, double duration) {
    io_recording *r = &t->recording;
    uint32_t nodes = t->stage.node_count;
    r->fps = fps;
    r->frame_count = 1 + (uint32_t)ceil(duration * fps - 1e-9);
    r->times = IO_ARENA_NEW(&t->stage.arena, double, r->frame_count);
    r->transforms = IO_ARENA_NEW(&t->stage.arena, sup_transform, (size_t)nodes * r->frame_count);
    r->morph_weights = IO_ARENA_NEW(&t->stage.arena, float *, nodes);
    for (uint32_t frame = 0; frame < r->frame_count; frame++) {
        r->times[frame] = fmin(frame / fps, duration);
        for (uint32_t i = 0; i < nodes; i++)
            r->transforms[frame * nodes + i] = t->stage.nodes[i].transform;
    }
}

io_recorded_body *take_add_body(take *t, uint32_t node, pv_vec velocity, pv_vec acceleration) {
    io_arena *arena = &t->stage.arena;
    const io_mesh *mesh = &t->stage.meshes[t->stage.nodes[node].mesh];
    size_t floats = 3 * (size_t)mesh->vertex_count, frames = t->recording.frame_count;
    io_recorded_body *body = &t->bodies[t->recording.body_count++];
    *body = (io_recorded_body){.name = "body", .node = node, .mesh = mesh};
    body->positions = IO_ARENA_NEW(arena, float, (frames * floats));
    body->normals = IO_ARENA_NEW(arena, float, (frames * floats));
    sup_matrix *matrices = IO_ARENA_NEW(arena, sup_matrix, t->stage.node_count);
    io_model_world_matrices(&t->stage, NULL, matrices);
    for (size_t frame = 0; frame < frames; frame++) {
        float *positions = body->positions + frame * floats,
              time = (float)t->recording.times[frame];
        io_model_pose_mesh(&t->stage, node, matrices, NULL, positions,
                           body->normals + frame * floats);
        for (size_t i = 0; i < floats; i++)
            positions[i] += (velocity[i % 3] + acceleration[i % 3] * time / 2) * time;
    }
    return body;
}

void take_add_collider(take *t, uint32_t node, sup_collider_def def) {
    sup_collider_def *frames =
        IO_ARENA_NEW(&t->stage.arena, sup_collider_def, t->recording.frame_count);
    def.transform = sup_transform_identity();
    for (uint32_t i = 0; i < t->recording.frame_count; i++)
        frames[i] = def;
    t->colliders[t->recording.collider_count++] = (io_recorded_collider){node, true, frames};
}

static void remember(io_severity severity, const char *message, void *user) {
    take *t = user;
    (void)severity;
    snprintf(t->said, sizeof t->said, "%s", message);
}

written take_write(take *t, preview_writer *writer, cli_preview_options options) {
    char *data = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&data, &size);
    assert_true(writer(stream, &t->recording, &options, &(io_log){remember, t}, NULL));
    assert_int_equal(fclose(stream), 0);
    return (written){io_arena_adopt(&t->stage.arena, data), size};
}

io_pixels take_sheet(take *t, uint32_t width, uint32_t height) {
    written png = take_write(t, cli_write_contact_sheet,
                             (cli_preview_options){.width = width, .height = height});
    io_pixels image;
    assert_true(io_decode_image(png.data, png.size, &image, NULL));
    io_arena_adopt(&t->stage.arena, image.rgba);
    return image;
}

typedef struct still {
    uint32_t frame;
    io_pixels image;
} still;

static bool keep_still(uint32_t moment, const pv_scene *scene, const pv_image *image, void *user) {
    (void)scene;
    const still *wanted = user;
    if (moment == wanted->frame)
        memcpy(wanted->image.rgba, image->rgba, image->height * image->stride);
    return true;
}

io_pixels take_still(take *t, uint32_t frame, uint32_t width, uint32_t height) {
    io_arena *arena = &t->stage.arena;
    still wanted = {frame, {width, height, io_arena_adopt(arena, io_allocate(width * height, 4))}};
    cli_moments all = {IO_ARENA_NEW(arena, uint32_t, t->recording.frame_count), 0};
    for (; all.count < t->recording.frame_count; all.count++)
        all.frames[all.count] = all.count;
    cli_shoot shoot = {&t->recording, all, {width, height}, keep_still, &wanted, false};
    assert_true(
        cli_shoot_run(&shoot, &(cli_preview_options){.threads = 1}, &(io_log){remember, t}, NULL));
    return wanted.image;
}

pv_vec pixel_at(io_pixels image, uint32_t x, uint32_t y) {
    assert_true(x < image.width && y < image.height);
    return pv_decode(pv_srgb_tables(), image.rgba + 4 * ((size_t)y * image.width + x));
}

blob find_colored(io_pixels image) {
    blob found = {.low = pv_splat(INFINITY)};
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            pv_vec color = pixel_at(image, x, y), place = {(float)x, (float)y};
            if (pv_max(color[0], pv_max(color[1], color[2])) <=
                2.5F * pv_min(color[0], pv_min(color[1], color[2])))
                continue;
            found.count++;
            found.low = pv_lower(found.low, place);
            found.high = pv_higher(found.high, place + 1);
            found.center += place + 0.5F;
        }
    }
    found.center /= (float)found.count;
    return found;
}
