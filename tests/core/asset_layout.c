#include "asset_layout.h"

#include "core/hash.h"
#include "soft/asset.h"
#include "soft/detail.h"

uint64_t hash_of_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; bytes && i < size; i++)
        hash = hash_word(hash, ((const uint8_t *)bytes)[i]);
    return hash;
}

#define MIX(array, count) (hash = hash_of_bytes(hash, array, (size_t)(count) * sizeof *(array)))

static uint64_t mix_batches(uint64_t hash, const sup_batches *batches, size_t corners_each) {
    MIX(batches->corners, batches->count * corners_each);
    MIX(batches->offsets, batches->count * corners_each);
    MIX(batches->runs, batches->count * corners_each);
    return MIX(batches->waves.each, batches->waves.count);
}

static uint64_t mix_springs(uint64_t hash, const sup_soft_asset *a) {
    MIX(a->faces, a->face_count);
    MIX(a->edges, a->edge_count);
    MIX(a->neighbors, 2 * a->edge_count);
    for (const sup_bundle *b = a->bundles; b < a->bundles + a->bundle_count; b++)
        hash = hash_word(hash_word(hash, b->row_count), 2 * b->strand_count + b->is_run);
    MIX(a->row_vertices, a->row_count);
    MIX(a->row_edges, a->row_count);
    MIX(a->strand_waves.each, a->strand_waves.count);
    MIX(a->passage, a->vertex_count);
    hash = mix_batches(hash, &a->angles[SUP_SHEAR], 4);
    hash = mix_batches(hash, &a->angles[SUP_BEND], 4);
    hash = mix_batches(hash, &a->segments, 2);
    hash = mix_batches(hash, &a->closed_triangles, 3);
    hash = mix_batches(hash, &a->open_triangles, 3);
    MIX(a->closed_parts, a->info.closed_parts);
    return MIX(a->fans.rows, a->fans.count ? a->fans.first_row[a->fans.count] : 0);
}

static uint64_t mix_mesh(uint64_t hash, const sup_soft_asset *a) {
    const sup_soft_asset_info *info = &a->info;
    const float measures[] = {info->area, info->volume, info->boundary_length, info->overhang};
    const uint32_t counts[] = {info->dropped_triangles, info->flipped_triangles, a->group_count};
    MIX(measures, 4);
    MIX(counts, 3);
    MIX(&a->center, 1);
    MIX(a->positions, a->vertex_count);
    MIX(a->indices, a->index_count);
    MIX(a->input_of_vertex, a->vertex_count);
    MIX(a->vertex_of_input, a->output_count);
    MIX(a->group_of_input, a->output_count);
    MIX(a->riders, a->rider_count);
    MIX(a->shaded, a->shaded_count);
    return mix_springs(hash, a);
}

uint64_t hash_of_layout(const sup_soft_asset *asset) {
    uint64_t hash = mix_mesh(1, asset);
    if (asset->detail) {
        MIX(asset->detail->carried, asset->output_count);
        MIX(asset->detail->anchors, asset->vertex_count);
        MIX(asset->detail->loads, asset->vertex_count);
    }
    MIX(asset->hull.points, asset->hull.point_count);
    MIX(asset->hull.planes, asset->hull.face_count);
    return asset->piece ? mix_mesh(hash, asset->piece) : hash;
}
