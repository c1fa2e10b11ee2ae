// Turns the caller's mesh into an asset, stage by stage.
#include "cook/cook.h"

#include "cook/draft.h"
#include "cook/polygons.h"
#include "core/def.h"
#include "core/error.h"
#include "core/float_mode.h"
#include "core/hash.h"
#include "core/strided.h"
#include "core/weld.h"
#include "soft/detail.h"

static const sup_param rows[] = {
    {SUP_ROW(sup_soft_asset_def, clones.link_distance, FLOAT),
     0,
     "m",
     0,
     1e9F,
     {0},
     NULL,
     "Links clones up to this far apart; 0 links them along the mesh's edges"}};

const sup_def_table sup_soft_asset_table = {"sup_soft_asset_def",
                                            sizeof(sup_soft_asset_def),
                                            SUP_SIZE_THROUGH(sup_soft_asset_def, allocator),
                                            0,
                                            SUP_ROWS(rows),
                                            0};

static void mix_mesh_hash(const sup_draft *draft) {
    uint64_t hash = draft->notes->mesh_hash;
    for (uint32_t v = 0; v < draft->mesh->vertex_count; v++) {
        uint32_t bits[3];
        memcpy(bits, &draft->positions[v], sizeof bits);
        hash = hash_word(hash_word(hash, (uint64_t)bits[0] << 32 | bits[1]), bits[2]);
    }
    uint32_t corners = draft->input_triangle_count + 2 * draft->mesh->face_count;
    for (uint32_t c = 0; c < corners; c++)
        hash = hash_word(hash, draft->mesh->indices[c]);
    draft->notes->mesh_hash = hash;
}

static bool split_faces(sup_draft *draft) {
    const sup_mesh *mesh = draft->mesh;
    sup_soft_asset *asset = draft->asset;
    if (asset->is_lines || draft->input_triangle_count == mesh->face_count) {
        memcpy(asset->indices, mesh->indices, asset->index_count * sizeof *asset->indices);
        return true;
    }
    if (!is_recalling(draft->notes))
        sup_mesh_split_faces(mesh, asset->indices);
    return sup_note(draft->notes, asset->indices, asset->index_count, mesh->vertex_count);
}

static bool take_input(sup_draft *draft) {
    const sup_mesh *mesh = draft->mesh;
    uint32_t sortable =
        max_u(max_u(3 * draft->input_triangle_count, 3 * mesh->face_count), mesh->vertex_count);
    sup_vec3 *positions = SUP_TAKE(&draft->scratch, sup_vec3, mesh->vertex_count);
    sup_soft_asset *asset = draft->asset;
    asset->index_count = asset->is_lines ? 2 * mesh->face_count : 3 * draft->input_triangle_count;
    draft->input_triangles = asset->indices = SUP_TAKE(&asset->pool, uint32_t, asset->index_count);
    draft->entries = sup_pool_take_scratch(&draft->scratch, sortable, sizeof(sup_keyed));
    draft->spare = sup_pool_take_scratch(&draft->scratch, sortable, sizeof(sup_keyed));
    if (draft->scratch.failed || asset->pool.failed)
        return false;
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        positions[v] = array_vec3(mesh->positions, v);
    draft->positions = positions;
    asset->info.input_vertices = asset->output_count = mesh->vertex_count;
    if (draft->notes)
        mix_mesh_hash(draft);
    return split_faces(draft);
}

bool sup_cook_weld(sup_draft *draft) {
    const sup_mesh *mesh = draft->mesh;
    bool is_lines = draft->asset->is_lines;
    uint32_t *welded = draft->welded =
        is_recalling(draft->notes)
            ? SUP_TAKE(&draft->scratch, uint32_t, mesh->vertex_count)
            : sup_weld(draft->positions, mesh->vertex_count,
                       is_lines ? mesh->indices : draft->input_triangles,
                       is_lines ? 2 * mesh->face_count : 3 * draft->input_triangle_count,
                       &draft->scratch);
    if (!welded || !sup_note(draft->notes, welded, mesh->vertex_count, mesh->vertex_count))
        return false;
    for (uint32_t v = 0; is_recalling(draft->notes) && v < mesh->vertex_count; v++)
        if (welded[v] > v || welded[welded[v]] != welded[v])
            return refuse(draft->notes);
    return true;
}

static bool find_edges(sup_draft *draft) {
    if (draft->asset->is_lines)
        return sup_cook_line_edges(draft);
    return sup_cook_faces_and_edges(draft);
}

// Takes the mesh as far as its numbered vertices. It may leave an asset, and scratch, to free.
static sup_status start_draft(sup_draft *draft, bool is_clones, sup_error *error) {
    SUP_TRY(sup_mesh_check(draft->mesh, &draft->input_triangle_count, error));
    draft->asset = SUP_NEW_OWNER(&draft->scratch.allocator, sup_soft_asset);
    if (!draft->asset)
        return SUP_FAIL_MEMORY(error);
    draft->asset->is_clones = is_clones;
    bool is_lines = draft->asset->is_lines = mesh_is_lines(draft->mesh);
    if (!take_input(draft) || !sup_cook_weld(draft) ||
        !(is_lines ? sup_cook_segments(draft) : sup_cook_mend(draft)))
        return SUP_FAIL_MEMORY(error);
    if (draft->corner_count == 0 && is_recalling(draft->notes))
        refuse(draft->notes);
    if (draft->corner_count == 0)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH, "none of the mesh's %u %s",
                        draft->mesh->face_count,
                        is_lines ? "lines has any length" : "faces has any area");
    if (!is_lines && !draft->is_only_drawn && !sup_cook_find_quads(draft))
        return SUP_FAIL_MEMORY(error);
    return sup_cook_number_vertices(draft) ? SUP_OK : SUP_FAIL_MEMORY(error);
}

static bool lay_out_springs(sup_draft *draft) {
    return find_edges(draft) && sup_cook_strands(draft) &&
           (draft->asset->is_clones || (sup_cook_batches(draft) && sup_cook_fans(draft)));
}

static bool prepare_drawing(sup_draft *draft) {
    return sup_cook_riders(draft) && (draft->asset->is_lines || sup_cook_shading(draft));
}

sup_status sup_cook_mesh(const sup_mesh *mesh, bool is_clones, const sup_allocator *allocator,
                         sup_notes *notes, sup_soft_asset **asset, sup_error *error) {
    sup_draft draft = {.mesh = mesh, .scratch = sup_pool_make(allocator), .notes = notes};
    sup_status status = start_draft(&draft, is_clones, error);
    if (status == SUP_OK && !(lay_out_springs(&draft) && prepare_drawing(&draft)))
        status = SUP_FAIL_MEMORY(error);
    *asset = draft.asset;
    sup_pool_free(&draft.scratch);
    return status;
}

static sup_status draft_both(sup_draft *full, sup_draft *proxy, sup_error *error) {
    sup_error cause;
    SUP_TRY(start_draft(full, false, error));
    if (full->asset->is_lines)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH, "a mesh of lines cannot have a proxy");
    sup_status status = start_draft(proxy, false, &cause);
    if (status != SUP_OK)
        return SUP_FAIL(error, status, "proxy: %s", cause.message);
    if (proxy->asset->is_lines)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH, "the proxy is of lines; expected a surface");
    if (!lay_out_springs(proxy) || !prepare_drawing(full) || !sup_cook_binding(full, proxy))
        return SUP_FAIL_MEMORY(error);
    return SUP_OK;
}

static sup_status cook_proxy(const sup_soft_asset_def *def, sup_notes *notes,
                             sup_soft_asset **asset, sup_error *error) {
    sup_draft full = {.mesh = def->mesh,
                      .scratch = sup_pool_make(&def->allocator),
                      .notes = notes,
                      .is_only_drawn = true};
    sup_draft proxy = {.mesh = def->proxy, .scratch = full.scratch, .notes = notes};
    if (def->mode != SUP_MODE_SOFT)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "clones and rigid bodies cannot have a proxy");
    sup_status status = draft_both(&full, &proxy, error);
    *asset = proxy.asset;
    sup_soft_asset_destroy(full.asset);
    sup_pool_free(&full.scratch);
    sup_pool_free(&proxy.scratch);
    return status;
}

static sup_status cook(const sup_soft_asset_def *def, sup_notes *notes, sup_soft_asset **asset,
                       sup_error *error) {
    if (def->mode != SUP_MODE_CLONES && (def->clones.mesh || def->clones.link_distance != 0))
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "clones.mesh and clones.link_distance need the mode SUP_MODE_CLONES");
    if (def->proxy)
        return cook_proxy(def, notes, asset, error);
    if (def->mode == SUP_MODE_SOFT)
        return sup_cook_mesh(def->mesh, false, &def->allocator, notes, asset, error);
    return sup_cook_pieces(def, notes, asset, error);
}

sup_status sup_cook_noting(const sup_soft_asset_def *def, sup_notes *notes, sup_soft_asset **asset,
                           sup_error *error) {
    sup_soft_asset_def whole;
    sup_soft_asset *made = NULL;
    SUP_REQUIRE(asset, error);
    SUP_TRY(sup_def_adopt(&sup_soft_asset_table, def, &whole, error));
    SUP_TRY(sup_allocator_check(&whole.allocator, error));
    if ((uint32_t)whole.mode > SUP_MODE_RIGID)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%u names no mode",
                        (uint32_t)whole.mode);
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = cook(&whole, notes, &made, error);
    if (status == SUP_OK)
        *asset = made;
    else
        sup_soft_asset_destroy(made);
    return leave_with(host_mode, status);
}

sup_status sup_soft_asset_cook(const sup_soft_asset_def *def, sup_soft_asset **asset,
                               sup_error *error) {
    return sup_cook_noting(def, NULL, asset, error);
}

void sup_soft_asset_destroy(sup_soft_asset *asset) {
    if (!asset)
        return;
    sup_soft_asset_destroy(asset->piece);
    sup_pool_free(&asset->pool);
}

sup_status sup_soft_asset_get_info(const sup_soft_asset *asset, sup_soft_asset_info *info,
                                   sup_error *error) {
    SUP_REQUIRE(asset, error);
    SUP_TRY(sup_check_size(info, "sup_soft_asset_info",
                           SUP_SIZE_THROUGH(sup_soft_asset_info, boundary_length), sizeof *info,
                           error));
    sup_soft_asset_info whole = asset->piece ? asset->piece->info : asset->info;
    if (asset->is_clones && !asset->is_rigid) {
        whole.input_vertices = asset->info.input_vertices;
        whole.vertices = asset->vertex_count;
        whole.edges = asset->edge_count;
    }
    if (asset->detail) {
        whole.area = asset->detail->area;
        whole.volume = asset->detail->volume;
    }
    sup_write_sized(info, &whole);
    return SUP_OK;
}
