// An OBJ file becomes one node with one mesh, so that its vertices keep the order of its `v` lines.
#include "io/model/read.h"

#include "io/model/corner_normals.h"
#include "io/model/finish.h"
#include "io/obj/contents.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static float *linear_colors(const obj_contents *c, io_arena *arena) {
    if (c->color_count == 0)
        return NULL;
    float full = 1;
    for (uint32_t v = 0; v < c->color_count; v++)
        for (int i = 0; i < 3; i++)
            full = c->colors[v].rgba[i] >= 2 ? 255 : full; // some scanners write bytes
    float *colors = io_white_colors(arena, c->counts[OBJ_POSITIONS]);
    for (size_t v = 0; v < c->color_count; v++) {
        if (!c->colors[v].is_given)
            continue;
        const float *given = c->colors[v].rgba;
        for (int i = 0; i < 3; i++)
            colors[4 * v + i] = io_linear_from_srgb(given[i] / full);
        colors[4 * v + 3] = fmaxf(0, fminf(1, given[3] > 1 ? given[3] / full : given[3]));
    }
    return colors;
}

// Parts in a row mostly share a name, which is then copied once.
typedef struct name_copy {
    const char *original, *copy;
} name_copy;

static const char *copy_name(name_copy *last, const char *name, io_arena *arena) {
    if (last->original != name)
        *last = (name_copy){name, io_arena_print(arena, "%s", name)};
    return last->copy;
}

// Maya and 3ds Max write no `o`, and give each object a group.
static io_part *named_parts(const obj_contents *c, io_arena *arena) {
    io_part *parts = io_arena_copy(arena, c->parts, c->part_count, sizeof *parts);
    name_copy object = {NULL, ""};
    name_copy group = {NULL, ""};
    for (io_part *part = parts; part < parts + c->part_count; part++) {
        part->group = copy_name(&group, part->group, arena);
        part->object = *part->object ? copy_name(&object, part->object, arena) : part->group;
    }
    return parts;
}

// The name of its only object, or else the file's, which must not hide that of one object.
static const char *mesh_name(const io_mesh *mesh, const char *path, io_arena *arena) {
    const char *stem = io_path_stem(arena, path);
    const char *first = mesh->parts[0].object;
    bool has_several = false;
    bool clashes = false;
    for (const io_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        has_several = has_several || (part->object != first && strcmp(part->object, first) != 0);
        clashes = clashes || strcmp(part->object, stem) == 0;
    }
    if (!has_several && *first && strcmp(first, "default") != 0)
        return first;
    return has_several && clashes ? io_arena_print(arena, "%s.obj", stem) : stem;
}

static bool add_corners(const obj_contents *c, io_mesh *mesh, io_arena *arena, sup_error *error) {
    io_corner_styles styles = {.items = IO_ALLOCATE(io_corner_style, c->corner_count),
                               .count = c->corner_count};
    mesh->corners = IO_ARENA_NEW(arena, uint32_t, c->corner_count);
    for (uint32_t i = 0; i < c->corner_count; i++) {
        const uint32_t *index = c->corners[i].index;
        mesh->corners[i] = index[OBJ_POSITIONS];
        if (index[OBJ_NORMALS] < c->counts[OBJ_NORMALS])
            styles.items[i].normal = c->lists[OBJ_NORMALS][index[OBJ_NORMALS]];
        if (index[OBJ_UVS] < c->counts[OBJ_UVS]) {
            styles.items[i].uv[0] = c->lists[OBJ_UVS][index[OBJ_UVS]].x;
            styles.items[i].uv[1] = 1 - c->lists[OBJ_UVS][index[OBJ_UVS]].y;
            styles.has_uvs = true;
        }
    }
    io_complete_corner_normals(mesh, c->smoothing_groups, &styles);
    bool ok = io_mesh_split_seams(mesh, &styles, arena, error);
    free(styles.items);
    return ok;
}

static bool add_mesh(const char *path, const obj_contents *c, io_model *model, const io_log *log,
                     sup_error *error) {
    uint32_t sources = c->counts[OBJ_POSITIONS];
    if (sources == 0)
        return IO_FAIL(error, SUP_ERROR_BAD_MESH,
                       "%s: has no vertices (\"v\" lines); it is empty or not an OBJ file", path);
    if (c->part_count == 0)
        return IO_FAIL(
            error, SUP_ERROR_BAD_MESH,
            "%s: has %u vertices but no faces or lines; it is a point cloud, or cut short", path,
            sources);
    io_arena *arena = &model->arena;
    io_mesh mesh = {
        .source_count = sources,
        .positions = io_arena_copy(arena, c->lists[OBJ_POSITIONS], sources, sizeof(sup_vec3)),
        .colors = linear_colors(c, arena),
        .face_count = c->face_count,
        .face_sizes = io_arena_copy(arena, c->face_sizes, c->face_count, sizeof(uint32_t)),
        .line_count = c->line_end_count / 2,
        .lines = io_arena_copy(arena, c->line_ends, c->line_end_count, sizeof(uint32_t)),
        .parts = named_parts(c, arena),
        .part_count = c->part_count};
    mesh.name = mesh_name(&mesh, path, arena);
    if (!add_corners(c, &mesh, arena, error) || !io_mesh_triangulate(&mesh, arena, error)) {
        io_add_context(error, "%s", path);
        return false;
    }
    uint32_t node = io_model_add_node(model, mesh.name);
    model->nodes[node].mesh = model->mesh_count;
    *IO_APPEND(model->meshes, model->mesh_count) = mesh;
    obj_add_materials(path, c, mesh.uvs[0] != NULL, model, log);
    return true;
}

bool io_read_obj(const char *path, io_model *model, const io_log *log, sup_error *error) {
    obj_scanner scanner;
    obj_contents contents = {0};
    bool ok = obj_scanner_open(&scanner, path, error) &&
              obj_read_contents(&scanner, &contents, log) &&
              add_mesh(path, &contents, model, log, error);
    obj_contents_free(&contents);
    obj_scanner_close(&scanner);
    return ok;
}
