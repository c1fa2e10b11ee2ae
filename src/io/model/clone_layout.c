#include "io/model/clone_layout.h"

#include "io/model/coincident.h"
#include "io/model/wireframe.h"
#include <stdlib.h>
#include <string.h>

enum { LINK_DIRECTIONS = 9 };

static const int link_directions[LINK_DIRECTIONS][3] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                                        {1, 1, 0},  {-1, 1, 0}, {1, 0, 1},
                                                        {-1, 0, 1}, {0, 1, 1},  {0, -1, 1}};

static void link_neighbors(const uint32_t counts[3], const uint32_t cell[3], uint32_t clone,
                           io_mesh *lattice) {
    for (int i = 0; i < LINK_DIRECTIONS; i++) {
        uint32_t other = 0;
        bool is_inside = true;
        for (int axis = 2; axis >= 0; axis--) {
            uint32_t at = cell[axis] + (uint32_t)link_directions[i][axis];
            is_inside &= at < counts[axis];
            other = other * counts[axis] + at;
        }
        if (!is_inside)
            continue;
        uint32_t *ends = lattice->lines + 2 * (size_t)lattice->line_count++;
        ends[0] = clone;
        ends[1] = other;
    }
}

bool io_make_lattice(io_arena *arena, const uint32_t counts[3], const float spacing[3],
                     io_mesh *lattice, sup_error *error) {
    double total = (double)counts[0] * counts[1] * counts[2];
    if (total < 1 || total > SUP_MAX_CLONES)
        return IO_FAIL(error, SUP_ERROR_LIMIT, "this grid would have %.0f clones; expected 1 to %u",
                       total, SUP_MAX_CLONES);
    uint32_t count = (uint32_t)total;
    *lattice = (io_mesh){.name = "clones", .vertex_count = count, .source_count = count};
    lattice->positions = IO_ARENA_NEW(arena, float, 3 * (size_t)count);
    lattice->lines = IO_ARENA_NEW(arena, uint32_t, (size_t)2 * LINK_DIRECTIONS * count);
    for (uint32_t clone = 0; clone < count; clone++) {
        const uint32_t cell[3] = {clone % counts[0], clone / counts[0] % counts[1],
                                  clone / counts[0] / counts[1]};
        for (size_t axis = 0; axis < 3; axis++)
            lattice->positions[3 * (size_t)clone + axis] =
                (float)((cell[axis] - (counts[axis] - 1) / 2.0) * spacing[axis]);
        link_neighbors(counts, cell, clone, lattice);
    }
    return true;
}

// For each vertex, the first that is at its place.
static void find_firsts(const io_mesh *mesh, uint32_t *firsts) {
    io_place *places = IO_ALLOCATE(io_place, mesh->vertex_count);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const float *p = mesh->positions + 3 * (size_t)io_mesh_source(mesh, v);
        places[v] = (io_place){{p[0], p[1], p[2]}, 0, v};
    }
    io_sort_places(places, mesh->vertex_count);
    for (size_t first = 0, end = 0; first < mesh->vertex_count; first = end) {
        end = io_place_run_end(places, mesh->vertex_count, first);
        for (size_t i = first; i < end; i++)
            firsts[places[i].vertex] = places[first].vertex;
    }
    free(places);
}

const io_clone_layout *io_lay_out_clones(io_arena *arena, const io_mesh *mesh) {
    io_clone_layout *layout = IO_ARENA_NEW(arena, io_clone_layout, 1);
    uint32_t *clones = layout->clone_of_vertex = IO_ARENA_NEW(arena, uint32_t, mesh->vertex_count);
    layout->vertex_of_clone = IO_ARENA_NEW(arena, uint32_t, mesh->source_count);
    float *positions = IO_ARENA_NEW(arena, float, 3 * (size_t)mesh->source_count);
    find_firsts(mesh, clones);
    uint32_t count = 0;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        if (clones[v] != v) {
            clones[v] = clones[clones[v]];
            continue;
        }
        memcpy(positions + 3 * (size_t)count, mesh->positions + 3 * (size_t)v, 3 * sizeof(float));
        layout->vertex_of_clone[count] = v;
        clones[v] = count++;
    }
    io_mesh edges = *mesh;
    io_mesh_make_wireframe(&edges, arena);
    for (size_t i = 0; i < 2 * (size_t)edges.line_count; i++)
        edges.lines[i] = clones[edges.lines[i]];
    layout->points = (io_mesh){.name = mesh->name,
                               .vertex_count = count,
                               .source_count = count,
                               .positions = positions,
                               .line_count = edges.line_count,
                               .lines = edges.lines};
    return layout;
}
