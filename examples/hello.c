// Hangs a cloth by two corners, and reads it into a vertex buffer.
#include <stdio.h>
#include <supple/supple.h>

enum { N = 16, QUADS = (N - 1) * (N - 1) };
static float buffer[N * N][6]; // position and normal
static uint32_t quads[QUADS * 4];

int main(void) {
    for (int v = 0; v < N * N; v++)
        buffer[v][0] = (float)(v % N) / N, buffer[v][2] = (float)(v - v % N) / (N * N);
    for (uint32_t i = 0; i < QUADS * 4; i++)
        quads[i] = i / 4 + i / 4 / (N - 1) + (uint32_t[]){0, N, N + 1, 1}[i % 4];
    sup_buffer positions = {*buffer, sizeof *buffer}, normals = {*buffer + 3, sizeof *buffer};
    sup_mesh mesh = {.vertex_count = N * N, .positions = {*buffer, sizeof *buffer}};
    mesh.face_count = QUADS, mesh.face_size = 4, mesh.indices = quads;
    sup_soft_body_def def = sup_soft_body_def_default(); // cotton
    def.mesh = &mesh;
    def.pin = &(sup_map){.kind = SUP_MAP_VERTICES, .count = 2, .vertices = (uint32_t[]){0, N - 1}};
    sup_world *world;
    sup_soft_body cloth;
    sup_error error;
    if (sup_world_create(NULL, &world, &error) || sup_soft_body_create(world, &def, &cloth, &error))
        return puts(error.message), 1;
    for (int frame = 0; frame < 720; frame++) {
        sup_world_step(world, 1.0 / 144, NULL); // any dt
        sup_soft_body_read(world, cloth, positions, normals, NULL);
    }
    printf("The hem hangs at y = %.2f m\n", buffer[N * N - 1][1]);
    sup_world_destroy(world);
}
