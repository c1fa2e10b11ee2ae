#include "io/output/glb/particle_tints.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/model/finish.h"
#include "io/output/glb/meshes.h"
#include <stdlib.h>

enum { LEVELS = IO_GLB_TINT_LEVELS, CELLS = LEVELS * LEVELS * LEVELS * LEVELS };

#define OPAQUE 0.95F // from this alpha up, blending would cost more than it shows

typedef struct tally {
    double sums[4], count;
} tally;

static uint32_t cell_of(const sup_particle *particle) {
    uint32_t cell = 0;
    for (size_t c = 0; c < 4; c++)
        cell = cell * LEVELS + (uint32_t)clamp_f(particle->color[c] * LEVELS, 0, LEVELS - 1);
    return cell;
}

static uint32_t coarsen(uint32_t cell, uint32_t levels) {
    uint32_t coarse = 0;
    for (size_t c = 0; c < 4; c++, cell /= LEVELS)
        coarse = coarse * levels + cell % LEVELS * levels / LEVELS;
    return coarse;
}

// Returns false if that many levels need too many tints.
static bool group_cells(io_glb_tints *tints, const tally *cells, uint32_t levels) {
    uint32_t coarse[IO_GLB_MAX_TINTS];
    tally groups[IO_GLB_MAX_TINTS] = {0};
    tints->count = 0;
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        if (cells[cell].count == 0)
            continue;
        uint32_t tint = 0;
        while (tint < tints->count && coarse[tint] != coarsen(cell, levels))
            tint++;
        if (tint == IO_GLB_MAX_TINTS)
            return false;
        tints->count = max_u(tints->count, tint + 1);
        coarse[tint] = coarsen(cell, levels);
        tints->of_cell[cell] = (uint8_t)tint;
        groups[tint].count += cells[cell].count;
        for (size_t c = 0; c < 4; c++) {
            groups[tint].sums[c] += cells[cell].sums[c];
            tints->colors[tint][c] = (float)(groups[tint].sums[c] / groups[tint].count);
        }
    }
    return true;
}

const io_glb_tints *io_glb_choose_tints(io_glb *glb, const io_recorded_emitter *emitter,
                                        uint32_t state) {
    tally *cells = IO_ALLOCATE(tally, CELLS);
    for (uint32_t frame = 0; frame < glb->recording->frame_count; frame++)
        for (uint32_t i = 0; i < emitter->frames[frame].count; i++) {
            const sup_particle *particle = &emitter->frames[frame].particles[i];
            if (particle->state != state)
                continue;
            tally *cell = &cells[cell_of(particle)];
            cell->count++;
            for (size_t c = 0; c < 4; c++)
                cell->sums[c] += particle->color[c];
        }
    io_glb_tints *tints = IO_ARENA_NEW(&glb->arena, io_glb_tints, 1);
    for (uint32_t levels = LEVELS; !group_cells(tints, cells, levels);)
        levels--; // 2 always do
    free(cells);
    return tints;
}

uint32_t io_glb_tint_of(const io_glb_tints *tints, const sup_particle *particle) {
    return tints->of_cell[cell_of(particle)];
}

static json_t *item_of(const io_glb *glb, const char *list, size_t index) {
    return json_array_get(json_object_get(glb->root, list), index);
}

// The grey that stands in for a mesh's missing material gives way to the tint.
static uint32_t add_tinted_material(io_glb *glb, const json_t *from, const float *tint,
                                    bool is_stand_in) {
    json_t *material = json_deep_copy(from);
    if (!json_is_object(json_object_get(material, "pbrMetallicRoughness")))
        json_object_set_new(material, "pbrMetallicRoughness", json_object());
    json_t *surface = json_object_get(material, "pbrMetallicRoughness");
    float factors[4];
    for (size_t c = 0; c < 4; c++) {
        const json_t *own = json_array_get(json_object_get(surface, "baseColorFactor"), c);
        factors[c] = c < 3 ? io_linear_from_srgb(tint[c]) : tint[c] < OPAQUE ? tint[c] : 1;
        if (own && !is_stand_in)
            factors[c] *= (float)json_number_value(own);
    }
    json_object_set_new(surface, "baseColorFactor", io_glb_numbers(glb, factors, 4));
    if (tint[3] < OPAQUE) {
        json_object_set_new(material, "alphaMode", json_string("BLEND"));
        json_object_del(material, "alphaCutoff");
    }
    return io_glb_append(glb->root, "materials", material);
}

static void tint_mesh(io_glb *glb, json_t *mesh, const float *tint) {
    const uint32_t *stand_ins = glb->materials + json_array_size(glb->recording->stage->materials);
    const json_t *primitives = json_object_get(mesh, "primitives");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        json_t *primitive = json_array_get(primitives, i);
        uint32_t from = (uint32_t)json_integer_value(json_object_get(primitive, "material"));
        io_glb_set_index(
            primitive, "material",
            add_tinted_material(glb, item_of(glb, "materials", from), tint, from == stand_ins[0]));
    }
}

void io_glb_add_tinted_meshes(io_glb *glb, const io_mesh *mesh, const io_glb_tints *tints,
                              uint32_t *meshes) {
    meshes[0] = io_glb_add_mesh(glb, mesh, false, NULL);
    for (uint32_t i = 1; i < tints->count; i++)
        meshes[i] =
            io_glb_append(glb->root, "meshes", json_deep_copy(item_of(glb, "meshes", meshes[0])));
    for (uint32_t i = 0; i < tints->count; i++)
        tint_mesh(glb, item_of(glb, "meshes", meshes[i]), tints->colors[i]);
}
