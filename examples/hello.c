// Hangs a cloth by two corners, and reads it into a vertex buffer.
#include <stdio.h>
#include <supple/supple.h>

enum { N = 16, QUADS = (N - 1) * (N - 1) };
static sup_vec3 buffer[N * N][2]; // position, normal
static uint32_t quads[QUADS][4];

int main(void) {
    for (uint32_t row = 0, v = 0; row < N; row++)
        for (uint32_t column = 0; column < N; column++)
            buffer[v++][0] = (sup_vec3){(float)column / N, 0, (float)row / N};
    for (uint32_t q = 0; q < QUADS; q++)
        for (uint32_t k = 0; k < 4; k++)
            quads[q][k] = q + q / (N - 1) + (uint32_t[]){0, N, N + 1, 1}[k];
    sup_buffer positions = {&buffer[0][0].x, sizeof *buffer};
    sup_buffer normals = {&buffer[0][1].x, sizeof *buffer};
    sup_soft_body_def def = sup_soft_body_def_default(); // cotton
    def.mesh = &(sup_mesh){.vertex_count = N * N,
                           .positions = {positions.data, positions.stride},
                           .face_count = QUADS,
                           .face_size = 4,
                           .indices = *quads};
    def.pin = &(sup_map){.kind = SUP_MAP_VERTICES, .count = 2, .vertices = (uint32_t[]){0, N - 1}};
    sup_world *world = NULL;
    sup_soft_body cloth;
    sup_error error = {SUP_OK};
    if (sup_world_create(NULL, &world, &error) == SUP_OK)
        sup_soft_body_create(world, &def, &cloth, &error);
    for (int frame = 0; frame < 720 && error.status == SUP_OK; frame++) {
        sup_world_step(world, 1.0 / 144, &error); // any dt
        sup_soft_body_read(world, cloth, positions, normals, &error);
    }
    printf("The hem hangs at y = %.2f m. %s\n", buffer[N * N - 1][0].y, error.message);
    sup_world_destroy(world);
    return error.status != SUP_OK;
}
