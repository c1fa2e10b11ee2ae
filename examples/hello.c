// Hangs a cloth by two corners and reads it into a vertex buffer.
#include <stdio.h>
#include <supple/supple.h>

enum { N = 16, VERTICES = N * N, QUADS = (N - 1) * (N - 1) };
static struct { float position[3], normal[3]; } buffer[VERTICES];
static uint32_t quads[QUADS][4];

int main(void) {
    for (uint32_t v = 0, q = 0; v < VERTICES; v++) {
        uint32_t column = v % N, row = v / N;
        buffer[v].position[0] = (float)column / N, buffer[v].position[2] = (float)row / N;
        if (column < N - 1 && row < N - 1)
            quads[q][0] = v, quads[q][1] = v + N, quads[q][2] = v + N + 1, quads[q++][3] = v + 1;
    }
    sup_soft_body_def def = sup_soft_body_def_default();
    def.mesh = &(sup_mesh){.vertex_count = VERTICES, .positions = {buffer->position, sizeof *buffer},
                           .face_count = QUADS, .face_size = 4, .indices = *quads};
    def.pin = &(sup_map){.kind = SUP_MAP_VERTICES, .count = 2, .vertices = (uint32_t[]){0, N - 1}};
    sup_world *world = NULL;
    sup_soft_body cloth;
    sup_error error;
    bool ok = !sup_world_create(NULL, &world, &error) && !sup_soft_body_create(world, &def, &cloth, &error);
    for (int frame = 0; ok && frame < 720; frame++)
        ok = !sup_world_step(world, 1.0 / 144, &error) &&
             !sup_soft_body_read(world, cloth, (sup_buffer){buffer->position, sizeof *buffer},
                                 (sup_buffer){buffer->normal, sizeof *buffer}, &error);
    ok ? printf("The hem hangs at y = %.2f m\n", buffer[VERTICES - 1].position[1]) : puts(error.message);
    sup_world_destroy(world);
    return !ok;
}
