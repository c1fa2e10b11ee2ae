#include "cli/info.h"

#include "cli/info_parts.h"
#include "io/effect/effect.h"
#include "io/model/posing.h"
#include "io/model/read.h"
#include "io/model/wireframe.h"
#include "io/support/file.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct reporter {
    const char *path;
    io_model model;
    const io_log *log;
} reporter;

static json_t *number(uint32_t value) {
    return value == IO_NONE ? json_null() : json_integer(value);
}

// Adding 0 turns -0 into 0.
static json_t *vector(double x, double y, double z) {
    return json_pack("[fff]", x + 0.0, y + 0.0, z + 0.0);
}

// Returns false if the solver cannot take the mesh.
static bool add_surface(json_t *report, const io_mesh *mesh, sup_error *error) {
    io_arena arena = {0};
    io_mesh simulated = *mesh;
    if (io_mesh_is_mostly_lines(mesh))
        io_mesh_make_wireframe(&simulated, &arena);

    sup_soft_asset_info info = {.size = sizeof info};
    bool ok = io_mesh_view(&simulated).face_count == 0 || io_mesh_inspect(&simulated, &info, error);
    io_arena_free(&arena);
    const struct {
        const char *key;
        uint32_t value;
    } counts[] = {{"vertices", mesh->source_count},
                  {"simulated_vertices", info.vertices},
                  {"faces", mesh->face_count},
                  {"triangles", mesh->triangle_count},
                  {"lines", mesh->line_count},
                  {"parts", info.parts},
                  {"closed_parts", info.closed_parts},
                  {"boundary_edges", info.boundary_edges},
                  {"non_manifold_edges", info.non_manifold_edges},
                  {"flipped_triangles", info.flipped_triangles},
                  {"dropped_triangles", info.dropped_triangles}};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        json_object_set_new(report, counts[i].key, json_integer(counts[i].value));
    json_object_set_new(report, "closed", json_boolean(info.closed));
    json_object_set_new(report, "area", json_real(info.area));
    json_object_set_new(report, "volume", json_real(info.volume));

    sup_vec3 low, high;
    io_mesh_bounds(mesh, &low, &high);
    json_object_set_new(
        report, "size",
        vector((double)high.x - low.x, (double)high.y - low.y, (double)high.z - low.z));
    json_object_set_new(report, "min", vector(low.x, low.y, low.z));
    json_object_set_new(report, "max", vector(high.x, high.y, high.z));
    return ok;
}

// All that the model shows, posed as in the file. A file of clips alone has nothing to measure.
static void add_whole(reporter *r, json_t *report) {
    io_model *model = &r->model;
    sup_matrix *matrices = IO_ALLOCATE(sup_matrix, model->node_count);
    io_model_world_matrices(model, NULL, matrices);
    io_mesh whole;
    sup_error error;
    bool is_flat = io_model_flatten(model, 0, model->node_count, matrices, NULL, &whole, &error);
    bool is_usable = add_surface(report, is_flat ? &whole : &(io_mesh){0}, &error) && is_flat;
    if (!is_usable && model->mesh_count > 0)
        io_say(r->log, IO_WARNING, "%s: cannot be one soft body: %s", r->path, error.message);
    free(matrices);
}

static json_t *describe_meshes(const io_model *model) {
    const io_skin **skins = io_allocate(model->mesh_count, sizeof(const io_skin *));
    for (uint32_t node = 0; node < model->node_count; node++)
        if (model->nodes[node].mesh != IO_NONE && !skins[model->nodes[node].mesh])
            skins[model->nodes[node].mesh] = io_model_node_skin(model, node);
    json_t *list = json_array();
    for (uint32_t m = 0; m < model->mesh_count; m++) {
        const io_mesh *mesh = &model->meshes[m];
        json_t *item = json_pack("{ss}", "name", mesh->name);
        (void)add_surface(item, mesh, NULL); // it then shows no simulated vertices
        json_t *morphs = json_array();
        for (uint32_t i = 0; i < mesh->morph_count; i++)
            json_array_append_new(morphs, json_string(mesh->morphs[i].name));
        json_object_set_new(item, "skinned", json_boolean(skins[m]));
        json_object_set_new(item, "morphs", morphs);
        json_object_set_new(item, "maps", info_maps(model, mesh, skins[m]));
        json_array_append_new(list, item);
    }
    free(skins);
    return list;
}

typedef struct tree_links {
    uint32_t first_child, next_sibling, depth;
} tree_links;

// Depth first. The last item of `links` stands for the parent of the roots.
static json_t *describe_nodes(const io_model *model) {
    uint32_t count = model->node_count;
    tree_links *links = IO_ALLOCATE(tree_links, (size_t)count + 1);
    for (uint32_t i = 0; i <= count; i++)
        links[i].first_child = IO_NONE;
    for (uint32_t i = count; i-- > 0;) {
        tree_links *parent =
            &links[model->nodes[i].parent == IO_NONE ? count : model->nodes[i].parent];
        links[i].next_sibling = parent->first_child;
        parent->first_child = i;
    }
    json_t *list = json_array();
    for (uint32_t i = links[count].first_child; i != IO_NONE;) {
        const io_node *node = &model->nodes[i];
        bool is_root = node->parent == IO_NONE;
        links[i].depth = is_root ? 0 : links[node->parent].depth + 1;
        if (!node->is_twin)
            json_array_append_new(
                list, json_pack("{sosssosososb}", "index", number(node->source_index), "name",
                                node->name, "parent",
                                number(is_root ? IO_NONE : model->nodes[node->parent].source_index),
                                "depth", number(links[i].depth), "mesh", number(node->mesh),
                                "hidden", node->hidden));
        uint32_t next = links[i].first_child;
        for (; next == IO_NONE && i != IO_NONE; i = model->nodes[i].parent)
            next = links[i].next_sibling;
        i = next;
    }
    free(links);
    return list;
}

static json_t *describe_clips(const io_model *model) {
    json_t *list = json_array();
    for (const io_clip *clip = model->clips; json_array_size(list) < model->clip_count; clip++)
        json_array_append_new(list,
                              json_pack("{sssf}", "name", clip->name, "duration", clip->duration));
    return list;
}

static json_t *describe_twins(const io_model *model) {
    json_t *list = json_array();
    for (const io_twin *twin = model->twins; json_array_size(list) < model->twin_count; twin++)
        json_array_append_new(
            list, json_pack("{sssssosf}", "name", twin->name, "original", twin->original, "mesh",
                            number(model->nodes[twin->node].mesh), "distance", twin->distance));
    return list;
}

// Null on an error.
static json_t *describe_model(reporter *r, sup_error *error) {
    if (!io_read_model(r->path, &r->model, r->log, error))
        return NULL;
    json_t *report =
        json_pack("{ss}", "file", io_arena_utf8(&r->model.arena, r->path, strlen(r->path)));
    add_whole(r, report);
    json_object_set_new(report, "nodes", describe_nodes(&r->model));
    json_object_set_new(report, "meshes", describe_meshes(&r->model));
    json_object_set_new(report, "clips", describe_clips(&r->model));
    json_object_set_new(report, "twins", describe_twins(&r->model));
    json_object_set_new(report, "spring_bones", info_spring_bones(&r->model));
    return report;
}

bool cli_info(const char *path, bool as_json, FILE *out, const io_log *log, sup_error *error) {
    reporter r = {.path = path, .log = log};
    io_model_init(&r.model);
    json_t *report =
        io_is_effect_path(path) ? info_effect(path, log, error) : describe_model(&r, error);
    io_model_free(&r.model);
    if (!report)
        return false;
    if (as_json) {
        (void)json_dumpf(report, out, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(7));
        fputc('\n', out);
    } else {
        info_print_text(report, out);
    }
    json_decref(report);
    return (fflush(out) == 0 && !ferror(out)) ||
           IO_FAIL(error, SUP_ERROR_IO, "cannot write the description of %s: %s", path,
                   strerror(errno));
}
