#include "meshes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SPARE = 32 }; // vertices and faces that a test may add to any mesh

test_mesh mesh_with_room(uint32_t vertices, uint32_t faces) {
    test_mesh mesh = {.positions = calloc(vertices + SPARE, sizeof(sup_vec3)),
                      .indices = calloc((size_t)4 * (faces + SPARE), sizeof(uint32_t)),
                      .face_sizes = calloc(faces + SPARE, sizeof(uint32_t))};
    if (!mesh.positions || !mesh.indices || !mesh.face_sizes)
        abort();
    mesh.view = (sup_mesh){.positions = {&mesh.positions->x, 0},
                           .indices = mesh.indices,
                           .face_sizes = mesh.face_sizes};
    return mesh;
}

uint32_t mesh_add_vertex(test_mesh *mesh, float x, float y, float z) {
    mesh->positions[mesh->view.vertex_count] = (sup_vec3){x, y, z};
    return mesh->view.vertex_count++;
}

void mesh_add_face(test_mesh *mesh, uint32_t size, const uint32_t *corners) {
    memcpy(mesh->indices + mesh->corner_count, corners, size * sizeof *corners);
    mesh->corner_count += size;
    mesh->face_sizes[mesh->view.face_count++] = size;
}

void mesh_free(test_mesh *mesh) {
    free(mesh->positions);
    free(mesh->indices);
    free(mesh->face_sizes);
}

typedef enum cell { QUAD, SPLIT, STAGGERED } cell;

static void add_cells(test_mesh *mesh, uint32_t columns, uint32_t rows, cell kind) {
    for (uint32_t j = 0; j + 1 < rows; j++) {
        for (uint32_t i = 0; i + 1 < columns; i++) {
            uint32_t a = j * columns + i, b = a + columns, c = b + 1, d = a + 1;
            if (kind == QUAD) {
                ADD_FACE(mesh, a, b, c, d);
            } else if (kind == SPLIT || j % 2 == 1) {
                ADD_FACE(mesh, a, b, c);
                ADD_FACE(mesh, a, c, d);
            } else {
                ADD_FACE(mesh, a, b, d);
                ADD_FACE(mesh, b, c, d);
            }
        }
    }
}

static test_mesh sheet(uint32_t columns, uint32_t rows, float width, float depth, cell kind) {
    test_mesh mesh = mesh_with_room(columns * rows, 2 * columns * rows);
    for (uint32_t j = 0; j < rows; j++)
        for (uint32_t i = 0; i < columns; i++)
            mesh_add_vertex(&mesh, width * (float)i / (float)(columns - 1), 0,
                            depth * (float)j / (float)(rows - 1));
    add_cells(&mesh, columns, rows, kind);
    return mesh;
}

test_mesh grid_mesh(uint32_t columns, uint32_t rows, float width, float depth) {
    return sheet(columns, rows, width, depth, QUAD);
}

test_mesh split_grid_mesh(uint32_t columns, uint32_t rows, float width, float depth) {
    return sheet(columns, rows, width, depth, SPLIT);
}

test_mesh triangle_sheet_mesh(uint32_t columns, uint32_t rows, float width, float depth,
                              float jitter) {
    test_mesh mesh = sheet(columns, rows, width, depth, STAGGERED);
    float across = width / (float)(columns - 1), along = depth / (float)(rows - 1);
    for (uint32_t v = 0; v < columns * rows; v++) {
        uint32_t i = v % columns, j = v / columns;
        if (i == 0 || i + 1 == columns)
            continue;
        mesh.positions[v].x += across * (j % 2 == 1 ? 0.25F : -0.25F);
        if (j == 0 || j + 1 == rows)
            continue;
        mesh.positions[v].x += across * jitter * (float)sup_sin_degrees(137.5 * v * v);
        mesh.positions[v].z += along * jitter * (float)sup_cos_degrees(97.3 * v * v);
    }
    return mesh;
}

test_mesh uv_sphere_mesh(uint32_t around, uint32_t rings, float radius) {
    test_mesh mesh = mesh_with_room((around + 1) * (rings + 1), 2 * around * rings);
    for (uint32_t j = 0; j <= rings; j++) {
        for (uint32_t i = 0; i <= around; i++) {
            // Not quite 360 and 180, as with pi in a float.
            double turn = 359.99998 * i / around, down = 179.99999 * j / rings;
            double ring = radius * sup_sin_degrees(down);
            mesh_add_vertex(&mesh, (float)(ring * sup_sin_degrees(turn)),
                            (float)(radius * sup_cos_degrees(down)),
                            (float)(ring * sup_cos_degrees(turn)));
        }
    }
    add_cells(&mesh, around + 1, rings + 1, SPLIT);
    return mesh;
}

static sup_vec3 between_on_sphere(sup_vec3 a, sup_vec3 b, float radius) {
    sup_vec3 sum = {a.x + b.x, a.y + b.y, a.z + b.z};
    float scale = radius / sqrtf(sum.x * sum.x + sum.y * sum.y + sum.z * sum.z);
    return (sup_vec3){sum.x * scale, sum.y * scale, sum.z * scale};
}

static void add_patch(test_mesh *mesh, sup_vec3 a, sup_vec3 b, sup_vec3 c, uint32_t splits,
                      float radius) {
    if (splits == 0) {
        uint32_t first = mesh_add_vertex(mesh, a.x, a.y, a.z);
        mesh_add_vertex(mesh, b.x, b.y, b.z);
        mesh_add_vertex(mesh, c.x, c.y, c.z);
        ADD_FACE(mesh, first, first + 1, first + 2);
        return;
    }
    sup_vec3 ab = between_on_sphere(a, b, radius), bc = between_on_sphere(b, c, radius);
    sup_vec3 ca = between_on_sphere(c, a, radius);
    add_patch(mesh, a, ab, ca, splits - 1, radius);
    add_patch(mesh, ab, b, bc, splits - 1, radius);
    add_patch(mesh, ca, bc, c, splits - 1, radius);
    add_patch(mesh, ab, bc, ca, splits - 1, radius);
}

// Ten vertices zigzag between two rings.
static sup_vec3 belt_vertex(uint32_t index, float radius) {
    float height = radius / sqrtf(5);
    return (sup_vec3){2 * height * (float)sup_sin_degrees(36.0 * index),
                      index % 2 == 0 ? height : -height,
                      2 * height * (float)sup_cos_degrees(36.0 * index)};
}

test_mesh icosphere_mesh(uint32_t subdivisions, float radius) {
    uint32_t faces = 20U << 2 * subdivisions;
    test_mesh mesh = mesh_with_room(3 * faces, faces);
    for (uint32_t i = 0; i < 10; i += 2) {
        sup_vec3 a = belt_vertex(i, radius), b = belt_vertex(i + 1, radius);
        sup_vec3 c = belt_vertex(i + 2, radius), d = belt_vertex(i + 3, radius);
        add_patch(&mesh, (sup_vec3){0, radius, 0}, a, c, subdivisions, radius);
        add_patch(&mesh, a, b, c, subdivisions, radius);
        add_patch(&mesh, c, b, d, subdivisions, radius);
        add_patch(&mesh, (sup_vec3){0, -radius, 0}, d, b, subdivisions, radius);
    }
    return mesh;
}

test_mesh cube_mesh(float side) {
    static const float around[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    test_mesh mesh = mesh_with_room(24, 12);
    for (uint32_t face = 0; face < 6; face++) {
        float outward = face < 3 ? side / 2 : -side / 2;
        for (int corner = 0; corner < 4; corner++) {
            float p[3];
            p[face % 3] = outward;
            p[(face + 1) % 3] = around[corner][0] * outward;
            p[(face + 2) % 3] = around[corner][1] * side / 2;
            mesh_add_vertex(&mesh, p[0], p[1], p[2]);
        }
        ADD_FACE(&mesh, 4 * face, 4 * face + 1, 4 * face + 2);
        ADD_FACE(&mesh, 4 * face, 4 * face + 2, 4 * face + 3);
    }
    return mesh;
}

test_mesh line_mesh(uint32_t vertices, sup_vec3 end) {
    test_mesh mesh = mesh_with_room(vertices, vertices);
    for (uint32_t v = 0; v < vertices; v++) {
        float share = (float)v / (float)(vertices - 1);
        mesh_add_vertex(&mesh, end.x * share, end.y * share, end.z * share);
        if (v > 0)
            ADD_FACE(&mesh, v - 1, v);
    }
    return mesh;
}
