#include "io/output/glb/layout.h"

#include <stdlib.h>

// Each block costs accessors in every morph target, so past this many there is only one.
#define MOST_BLOCKS 256

// The triangles or the lines of one part.
typedef struct batch {
    uint32_t material;
    io_glb_mode mode;
    const uint32_t *indices;
    size_t index_count;
    uint32_t low, high; // of the vertices that it uses
    uint32_t order, block;
} batch;

static void add_batch(batch *batches, uint32_t *count, batch added) {
    added.low = UINT32_MAX;
    for (size_t i = 0; i < added.index_count; i++) {
        added.low = added.indices[i] < added.low ? added.indices[i] : added.low;
        added.high = added.indices[i] > added.high ? added.indices[i] : added.high;
    }
    added.order = *count;
    batches[(*count)++] = added;
}

static uint32_t gather_batches(const io_mesh *mesh, batch *batches) {
    uint32_t count = 0;
    for (uint32_t p = 0; p < mesh->part_count; p++) {
        const io_part *part = &mesh->parts[p];
        if (part->triangle_count)
            add_batch(batches, &count,
                      (batch){.material = part->material,
                              .mode = IO_GLB_TRIANGLES,
                              .indices = mesh->triangles + 3 * (size_t)part->first_triangle,
                              .index_count = 3 * (size_t)part->triangle_count});
        if (part->line_count)
            add_batch(batches, &count,
                      (batch){.material = part->material,
                              .mode = IO_GLB_LINES,
                              .indices = mesh->lines + 2 * (size_t)part->first_line,
                              .index_count = 2 * (size_t)part->line_count});
    }
    return count;
}

static int compare(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

static int by_lowest_vertex(const void *first, const void *second) {
    const batch *a = first, *b = second;
    return a->low != b->low ? compare(a->low, b->low) : compare(a->order, b->order);
}

static int compare_looks(const batch *a, const batch *b) {
    return a->material != b->material ? compare(a->material, b->material)
                                      : compare(b->mode, a->mode);
}

static int by_primitive(const void *first, const void *second) {
    const batch *a = first, *b = second;
    if (a->block != b->block)
        return compare(a->block, b->block);
    return compare_looks(a, b) ? compare_looks(a, b) : compare(a->order, b->order);
}

// Cuts where no batch spans the cut and the look changes, and gives each batch its block.
static io_glb_layout cut_blocks(io_arena *arena, batch *batches, uint32_t count,
                                uint32_t vertex_count) {
    qsort(batches, count, sizeof *batches, by_lowest_vertex);
    io_glb_layout layout = {IO_ARENA_NEW(arena, io_glb_block, count + 1), 1};
    uint32_t reach = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 && batches[i].low > reach && compare_looks(&batches[i - 1], &batches[i]))
            layout.blocks[layout.block_count++].first_vertex = batches[i].low;
        batches[i].block = layout.block_count - 1;
        reach = batches[i].high > reach ? batches[i].high : reach;
    }
    if (layout.block_count > MOST_BLOCKS) {
        layout.block_count = 1;
        for (uint32_t i = 0; i < count; i++)
            batches[i].block = 0;
    }
    for (uint32_t b = 0; b < layout.block_count; b++) {
        uint32_t end =
            b + 1 < layout.block_count ? layout.blocks[b + 1].first_vertex : vertex_count;
        layout.blocks[b].vertex_count = end - layout.blocks[b].first_vertex;
    }
    return layout;
}

static io_glb_primitive join_batches(io_arena *arena, const batch *batches, uint32_t count,
                                     uint32_t first_vertex, bool reversed) {
    io_glb_primitive primitive = {.material = batches->material, .mode = batches->mode};
    for (uint32_t b = 0; b < count; b++)
        primitive.index_count += batches[b].index_count;
    uint32_t *next = primitive.indices = IO_ARENA_NEW(arena, uint32_t, primitive.index_count);
    bool turns = reversed && primitive.mode == IO_GLB_TRIANGLES;
    for (uint32_t b = 0; b < count; b++)
        for (size_t i = 0; i < batches[b].index_count; i++)
            *next++ = batches[b].indices[turns ? i - i % 3 + (3 - i % 3) % 3 : i] - first_vertex;
    return primitive;
}

io_glb_layout io_glb_lay_out(io_arena *arena, const io_mesh *mesh, bool reversed) {
    batch *batches = IO_ALLOCATE(batch, 2 * (size_t)mesh->part_count);
    uint32_t count = gather_batches(mesh, batches);
    io_glb_layout layout = cut_blocks(arena, batches, count, mesh->vertex_count);
    qsort(batches, count, sizeof *batches, by_primitive);
    io_glb_primitive *next = IO_ARENA_NEW(arena, io_glb_primitive, count + 1);
    if (count == 0) {
        *next = (io_glb_primitive){.material = mesh->part_count ? mesh->parts->material : IO_NONE};
        layout.blocks->primitives = next;
        layout.blocks->primitive_count = 1;
    }
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && batches[end].block == batches[first].block &&
               !compare_looks(&batches[first], &batches[end]))
            end++;
        io_glb_block *block = &layout.blocks[batches[first].block];
        if (block->primitive_count++ == 0)
            block->primitives = next;
        *next++ = join_batches(arena, batches + first, end - first, block->first_vertex, reversed);
    }
    free(batches);
    return layout;
}
