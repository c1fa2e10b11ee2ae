// Small meshes made in code. Plain C, and the same bits everywhere.
#ifndef TESTS_CORE_MESHES_H
#define TESTS_CORE_MESHES_H

#include <supple/supple.h>

// Its arrays are the caller's to change, and to add to up to the room asked for.
typedef struct test_mesh {
    sup_mesh view;
    sup_vec3 *positions;
    uint32_t *indices, *face_sizes;
    uint32_t corner_count;
} test_mesh;

test_mesh mesh_with_room(uint32_t vertices, uint32_t faces);
uint32_t mesh_add_vertex(test_mesh *mesh, float x, float y, float z);
void mesh_add_face(test_mesh *mesh, uint32_t size, const uint32_t *corners);
void mesh_free(test_mesh *mesh);

#define ADD_FACE(mesh, ...)                                                                        \
    mesh_add_face(mesh, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t),                      \
                  (uint32_t[]){__VA_ARGS__})

// Quads facing +Y, from the origin along +X and +Z. Vertex j * columns + i is in column i, row j.
test_mesh grid_mesh(uint32_t columns, uint32_t rows, float width, float depth);

// The same, each quad as two triangles.
test_mesh split_grid_mesh(uint32_t columns, uint32_t rows, float width, float depth);

// Triangles that are about equilateral, their inner vertices moved by up to `jitter` spacings.
test_mesh triangle_sheet_mesh(uint32_t columns, uint32_t rows, float width, float depth,
                              float jitter);

// As an exporter writes it: a seam, and a ring of vertices at each pole.
test_mesh uv_sphere_mesh(uint32_t around, uint32_t rings, float radius);

// Each triangle has its own three vertices.
test_mesh icosphere_mesh(uint32_t subdivisions, float radius);

// Segments from the origin to `end`.
test_mesh line_mesh(uint32_t vertices, sup_vec3 end);

// 24 vertices and 12 triangles, about the origin.
test_mesh cube_mesh(float side);

#endif
