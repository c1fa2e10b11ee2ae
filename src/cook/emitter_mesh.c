#include "cook/emitter_mesh.h"

#include "cook/polygons.h"
#include "core/def.h"
#include "core/error.h"
#include "core/hash.h"
#include "core/maps.h"
#include "core/points.h"
#include "core/strided.h"
#include "core/weld.h"

static sup_status take_source_faces(sup_source *source, const sup_mesh *mesh, sup_pool *pool,
                                    sup_pool *scratch, sup_error *error) {
    uint32_t count = 0;
    SUP_TRY(SUP_CHECK_RESERVED(mesh, error));
    if (mesh->face_count > 0)
        SUP_TRY(sup_mesh_check(mesh, &count, error));
    SUP_TRY(sup_points_check(mesh->positions, mesh->vertex_count, "the mesh", error));
    source->is_lines = mesh->face_count > 0 && mesh_is_lines(mesh);
    count = source->is_lines ? mesh->face_count : count;
    uint32_t *corners = SUP_TAKE(scratch, uint32_t, (size_t)3 * count);
    if (!corners || !sup_trimesh_start(&source->mesh, mesh->vertex_count, count, pool))
        return SUP_FAIL_MEMORY(error);
    if (count > 0 && !source->is_lines)
        sup_mesh_split_faces(mesh, corners);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        source->mesh.points[v] = array_vec3(mesh->positions, v);
    for (size_t t = 0; t < count; t++)
        for (size_t i = 0; i < 3; i++)
            source->mesh.triangles[t].corners[i] =
                source->is_lines ? mesh->indices[2 * t + (i > 0)] : corners[3 * t + i];
    return SUP_OK;
}

// Gives the vertices their normals. Returns whether every edge has an even number of faces, and
// they hold a volume.
static bool measure_source(sup_source *source, const uint32_t *welded) {
    const sup_trimesh *mesh = &source->mesh;
    uint64_t odd_edges = 0;
    double volume = 0, area = 0;
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        const uint32_t *corners = mesh->triangles[t].corners;
        sup_vec3 first = mesh->points[corners[0]];
        sup_vec3 normal =
            triangle_normal(first, mesh->points[corners[1]], mesh->points[corners[2]]);
        area += v3_length(normal) / 2;
        volume += v3_dot(normal, v3_sub(first, mesh->points[0])) / 6;
        for (int i = 0; i < 3; i++) {
            uint32_t a = welded[corners[i]], b = welded[corners[(i + 1) % 3]];
            source->normals[a] = v3_add(source->normals[a], normal);
            odd_edges ^= a == b ? 0 : hash_word(hash_word(1, min_u(a, b)), max_u(a, b));
        }
    }
    bool is_closed = odd_edges == 0 && fabs(volume) > 1e-7 * area * sqrt(area);
    source->outward = is_closed && volume < 0 ? -1 : 1;
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        source->normals[v] =
            welded[v] < v
                ? source->normals[welded[v]]
                : v3_normalize_or(v3_scale(source->normals[v], source->outward), v3(0, 0, 0));
    return is_closed;
}

static double total_sizes(sup_source *source) {
    const sup_vec3 *points = source->mesh.points;
    double total = 0;
    for (uint32_t t = 0; t < source->mesh.triangle_count; t++) {
        const uint32_t *c = source->mesh.triangles[t].corners;
        total += source->is_lines
                     ? v3_distance(points[c[0]], points[c[1]])
                     : v3_length(triangle_normal(points[c[0]], points[c[1]], points[c[2]]));
        source->totals[t] = total;
    }
    return total;
}

static sup_status take_source_shape(sup_source *source, sup_emit_from from, sup_pool *pool,
                                    sup_pool *scratch, sup_error *error) {
    sup_trimesh *mesh = &source->mesh;
    const uint32_t *welded = sup_weld(mesh->points, mesh->vertex_count, NULL, 0, scratch);
    source->normals = SUP_TAKE(pool, sup_vec3, mesh->vertex_count);
    source->vertices = SUP_TAKE(pool, uint32_t, mesh->vertex_count);
    source->totals = SUP_TAKE(pool, double, mesh->triangle_count);
    if (!welded || pool->failed)
        return SUP_FAIL_MEMORY(error);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        if (welded[v] == v)
            source->vertices[source->count++] = v;
    bool is_closed = measure_source(source, welded);
    if (from == SUP_FROM_AUTO)
        from = is_closed              ? SUP_FROM_VOLUME
               : mesh->triangle_count ? SUP_FROM_SURFACE
                                      : SUP_FROM_VERTICES;
    source->from = from;
    if (from == SUP_FROM_VOLUME && !is_closed)
        return SUP_FAIL(
            error, SUP_ERROR_BAD_MESH,
            "the mesh is open or flat, and has no volume to emit from; use its surface");
    if (from == SUP_FROM_VOLUME && !sup_trimesh_plant(mesh, pool))
        return SUP_FAIL_MEMORY(error);
    if (!(total_sizes(source) > 0) && from != SUP_FROM_VERTICES)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH,
                        "the mesh has no surface to emit from; use its vertices");
    return SUP_OK;
}

static bool find_source_place(const void *mesh, uint32_t vertex, sup_vec3 *place) {
    *place = ((const sup_trimesh *)mesh)->points[vertex];
    return true;
}

static sup_status measure_source_depths(const void *object, float *depths, sup_error *error) {
    (void)error;
    const sup_trimesh *mesh = object;
    float farthest = 1e-20F;
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        farthest = max_f(farthest, v3_length(mesh->points[v]));
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        depths[v] = v3_length(mesh->points[v]) / farthest;
    return SUP_OK;
}

static sup_status take_image(sup_source_map *map, const sup_birth_map *given, const char *name,
                             uint32_t vertex_count, sup_pool *pool, sup_error *error) {
    uint32_t width = given->image.width, height = given->image.height,
             channels = given->image.channels;
    if (min_u(width, height) == 0 || max_u(width, height) > SUP_MAX_EMITTER_IMAGE_SIDE)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "the image of the %s map is %u by %u; expected sides of 1 to %u", name,
                        width, height, SUP_MAX_EMITTER_IMAGE_SIDE);
    if (!given->image.uvs.data || given->image.reserved ||
        (channels != 1 && (channels != 3 || strcmp(name, "color") != 0)))
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "the image of the %s map needs UVs, and 1 channel or for a colour 3", name);
    size_t count = (size_t)width * height * channels;
    float *pixels = SUP_TAKE(pool, float, count),
          *uvs = SUP_TAKE(pool, float, (size_t)2 * vertex_count);
    if (pool->failed)
        return SUP_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        pixels[i] = clamp_f(given->image.values[i], 0, 1);
    for (size_t v = 0; v < vertex_count; v++) {
        array_get(given->image.uvs, v, uvs + 2 * v, sizeof(float[2]));
        if (!(fabsf(uvs[2 * v]) + fabsf(uvs[2 * v + 1]) < 1e9F))
            return SUP_FAIL(error, SUP_ERROR_BAD_MESH, "the UV of vertex %u is not finite",
                            (uint32_t)v);
    }
    *map = (sup_source_map){map->weights, pixels, uvs, width, height, channels};
    return SUP_OK;
}

static sup_status take_source_maps(sup_source *source, const sup_emitter_def *def, sup_pool *pool,
                                   sup_pool *scratch, sup_error *error) {
    static const char *const names[SUP_MAPPED_COUNT] = {"rate", "speed", "size", "color"};
    const sup_birth_map *given[SUP_MAPPED_COUNT] = {&def->maps.rate, &def->maps.speed,
                                                    &def->maps.size, &def->maps.color};
    uint32_t count = source->mesh.vertex_count;
    const sup_map_domain domain = {"the mesh",    "vertices",        count,
                                   &source->mesh, find_source_place, measure_source_depths,
                                   NULL};
    for (size_t i = 0; i < SUP_MAPPED_COUNT; i++) {
        if (given[i]->map) {
            float *weights;
            SUP_TRY(sup_map_weigh(&domain, given[i]->map, scratch, &weights, error));
            source->maps[i].weights = sup_pool_copy(pool, weights, count, sizeof *weights);
        }
        if (given[i]->image.values)
            SUP_TRY(take_image(&source->maps[i], given[i], names[i], count, pool, error));
    }
    if (pool->failed)
        return SUP_FAIL_MEMORY(error);
    if (source_maps(source, SUP_MAPS_RATE))
        sup_source_survey(source);
    return SUP_OK;
}

sup_status sup_cook_source(const sup_emitter_def *def, sup_live_skin *skin, sup_pool *pool,
                           sup_source **source, sup_error *error) {
    SUP_REQUIRE(def->shape.mesh, error);
    uint32_t count = def->shape.mesh->vertex_count;
    SUP_TRY(sup_points_check_count(count, error));
    if (skin && skin->mesh.vertex_count != count)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH, "the skin has %u vertices and the mesh has %u",
                        skin->mesh.vertex_count, count);
    sup_source *made = SUP_TAKE(pool, sup_source, 1);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    sup_pool scratch = sup_pool_make(&pool->allocator);
    sup_status status = take_source_faces(made, def->shape.mesh, pool, &scratch, error);
    if (status == SUP_OK)
        status = take_source_shape(made, def->shape.from, pool, &scratch, error);
    if (status == SUP_OK)
        status = take_source_maps(made, def, pool, &scratch, error);
    sup_pool_free(&scratch);
    SUP_TRY(status);
    made->skin = skin;
    *source = made;
    return SUP_OK;
}
