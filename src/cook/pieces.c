// Clones, and the rigid body as a single clone. Their links are cooked as lines are.
#include "cook/cook.h"
#include "cook/polygons.h"
#include "core/def.h"
#include "core/error.h"
#include "core/grid.h"
#include "core/points.h"
#include "soft/asset.h"

#define SLACK 1.0001F // a link distance that equals the spacing must reach

typedef struct links {
    uint32_t count, room;
    uint32_t *ends;
} links;

static bool link(links *all, uint32_t a, uint32_t b) {
    if (all->count == all->room)
        return false;
    all->ends[(size_t)2 * all->count] = a;
    all->ends[(size_t)2 * all->count++ + 1] = b;
    return true;
}

static bool cells_equal(sup_cell a, sup_cell b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// These two return false when there is no more room.
static bool link_near(links *all, const sup_vec3 *at, uint32_t count, sup_grid *grid) {
    for (uint32_t v = 0; v < count; v++) {
        sup_cell low = grid_cell(grid, at[v], -grid->spacing), cell = low;
        sup_cell high = grid_cell(grid, at[v], grid->spacing);
        do {
            for (uint32_t other = *grid_bucket(grid, cell); other--; other = grid->next[other])
                if (v3_distance(at[v], at[other]) <= grid->spacing &&
                    cells_equal(cell, grid_cell(grid, at[other], 0)) && !link(all, v, other))
                    return false;
        } while (grid_next_cell(&cell, low, high));
        grid_add(grid, v, at[v]);
    }
    return true;
}

static bool link_edges(links *all, const sup_mesh *mesh) {
    const uint32_t *corners = mesh->indices;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        uint32_t size = mesh_face_size(mesh, face);
        for (uint32_t k = size == 2; k < size; k++)
            if (!link(all, corners[k], corners[(k + 1) % size]))
                return false;
        corners += size;
    }
    return true;
}

static sup_status cook_links(const sup_mesh *mesh, float distance, sup_pool *scratch,
                             sup_notes *notes, sup_soft_asset **asset, sup_error *error) {
    uint32_t count = mesh->vertex_count, triangles;
    sup_vec3 *at;
    SUP_TRY(SUP_CHECK_RESERVED(mesh, error));
    if (count == 0 || count > SUP_MAX_CLONES)
        return SUP_FAIL(error, count ? SUP_ERROR_LIMIT : SUP_ERROR_BAD_MESH,
                        "there are %u clones; expected 1 to %u", count, SUP_MAX_CLONES);
    SUP_TRY(sup_points_copy(mesh->positions, count, "the mesh", scratch, &at, error));
    if (distance == 0 && mesh->face_count > 0)
        SUP_TRY(sup_mesh_check(mesh, &triangles, error));
    links all = {.room = (1 + SUP_MAX_LINKS_A_CLONE) * count};
    all.ends = sup_pool_take_scratch(scratch, all.room, 2 * sizeof *all.ends);
    sup_grid grid;
    if (!grid_make(&grid, distance * SLACK, count, scratch))
        return SUP_FAIL_MEMORY(error);
    for (uint32_t v = 0; v < count; v++)
        link(&all, v, v);
    if (!(distance > 0 ? link_near(&all, at, count, &grid) : link_edges(&all, mesh)))
        return SUP_FAIL(error, SUP_ERROR_LIMIT,
                        "the clones have over %u links each; lower clones.link_distance",
                        SUP_MAX_LINKS_A_CLONE);
    sup_mesh lines = {count, {&at->x, 0}, .face_count = all.count, all.ends, .face_size = 2};
    return sup_cook_mesh(&lines, true, &scratch->allocator, notes, asset, error);
}

sup_status sup_cook_pieces(const sup_soft_asset_def *def, sup_notes *notes, sup_soft_asset **asset,
                           sup_error *error) {
    static const float origin[3] = {0};
    const sup_mesh one = {1, {origin, 0}, .face_count = 0};
    bool is_rigid = def->mode == SUP_MODE_RIGID;
    const sup_mesh *piece = is_rigid ? def->mesh : def->clones.mesh;
    SUP_REQUIRE(def->mesh, error);
    if (!piece)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "clones.mesh is null");
    sup_pool scratch = sup_pool_make(&def->allocator);
    sup_status status = cook_links(is_rigid ? &one : def->mesh, def->clones.link_distance, &scratch,
                                   notes, asset, error);
    sup_pool_free(&scratch);
    SUP_TRY(status);
    sup_soft_asset *made = *asset;
    made->is_rigid = is_rigid;
    SUP_TRY(sup_cook_mesh(piece, false, &def->allocator, notes, &made->piece, error));
    if (!sup_hull_build(made->piece->positions, made->piece->vertex_count, &made->pool,
                        &made->hull) ||
        !sup_trimesh_of_hull(&made->hull, &made->pool, &made->hull_mesh))
        return SUP_FAIL_MEMORY(error);
    return SUP_OK;
}
