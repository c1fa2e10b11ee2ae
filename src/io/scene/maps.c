#include "io/scene/maps.h"

#include "io/scene/observer.h"
#include <math.h>

typedef bool map_reader(scene_reader *reader, const scene_value *value,
                        const scene_map_target *target, sup_map *map);

static bool read_map(scene_reader *reader, const scene_value *value, const scene_map_target *target,
                     sup_map *map);

static bool holds(const sup_map *map, const float *p) {
    if (map->kind == SUP_MAP_BOX)
        return p[0] >= map->from.x && p[0] <= map->to.x && p[1] >= map->from.y &&
               p[1] <= map->to.y && p[2] >= map->from.z && p[2] <= map->to.z;
    float x = p[0] - map->from.x, y = p[1] - map->from.y, z = p[2] - map->from.z;
    return x * x + y * y + z * z <= map->radius * map->radius;
}

// The usual cause is a region written in the world's space.
static void warn_if_empty(scene_reader *reader, const scene_value *value, const io_mesh *mesh,
                          const sup_map *map) {
    if (!mesh)
        return;
    for (size_t v = 0; v < mesh->vertex_count; v++)
        if (holds(map, mesh->positions + 3 * v))
            return;
    sup_vec3 low, high;
    io_mesh_bounds(mesh, &low, &high);
    scene_warn(reader, value,
               "holds no vertex; in its node's space the mesh reaches from [%g, %g, %g] to "
               "[%g, %g, %g]",
               low.x, low.y, low.z, high.x, high.y, high.z);
}

static bool read_ends(scene_reader *reader, const scene_value *value, const char *format,
                      const char *from, const char *to, sup_map *map) {
    if (!scene_object(reader, value, format))
        return false;
    bool has_from = scene_point(reader, scene_require(reader, value, from), &map->from);
    return scene_point(reader, scene_require(reader, value, to), &map->to) && has_from;
}

static bool read_box(scene_reader *reader, const scene_value *value, const scene_map_target *target,
                     sup_map *map) {
    if (!read_ends(reader, value, "map.box", "min", "max", map))
        return false;
    if (map->from.x > map->to.x || map->from.y > map->to.y || map->from.z > map->to.z)
        return SCENE_FAIL(reader, value, "\"min\" must not be above \"max\" on any axis");
    warn_if_empty(reader, value, target->mesh, map);
    return true;
}

static bool read_sphere(scene_reader *reader, const scene_value *value,
                        const scene_map_target *target, sup_map *map) {
    if (!scene_object(reader, value, "map.sphere"))
        return false;
    const scene_value *center = scene_member(value, "center");
    bool has_center = !center || scene_point(reader, center, &map->from);
    if (!scene_floats(reader, scene_require(reader, value, "radius"),
                      (scene_form){1, SCENE_LENGTHS, false}, &map->radius) ||
        !has_center)
        return false;
    warn_if_empty(reader, value, target->mesh, map);
    return true;
}

bool scene_read_solid(scene_reader *reader, const scene_value *value, sup_map_kind kind,
                      sup_map *map) {
    return (kind == SUP_MAP_BOX ? read_box : read_sphere)(reader, value, &(scene_map_target){0},
                                                          map);
}

static bool read_gradient(scene_reader *reader, const scene_value *value,
                          const scene_map_target *target, sup_map *map) {
    (void)target;
    if (!read_ends(reader, value, "map.gradient", "from", "to", map))
        return false;
    return map->from.x != map->to.x || map->from.y != map->to.y || map->from.z != map->to.z ||
           SCENE_FAIL(reader, value, "\"from\" and \"to\" must be different points");
}

static bool read_count(scene_reader *reader, const scene_value *list, sup_map *map) {
    map->count = scene_list(reader, list);
    if (map->count == 0 && json_is_array(list->json))
        scene_error(reader, list, "must not be empty");
    return map->count > 0;
}

static bool read_depth(scene_reader *reader, const scene_value *value,
                       const scene_map_target *target, sup_map *map) {
    (void)target;
    if (!read_count(reader, value, map))
        return false;
    float *curve = IO_ARENA_NEW(&reader->arena, float, 2 * (size_t)map->count);
    for (size_t i = 0; i < map->count; i++) {
        const scene_value *point = &value->items[i];
        if (!scene_floats(reader, point, (scene_form){2, SCENE_FRACTIONS, false}, curve + 2 * i))
            return false;
        if (i > 0 && curve[2 * i] < curve[2 * i - 2])
            return SCENE_FAIL(reader, point, "depths must not fall, but %g follows %g",
                              curve[2 * i], curve[2 * i - 2]);
    }
    map->curve = curve;
    return true;
}

static double count_weights(const scene_map_target *target) {
    return target->joints ? target->joints->skeleton->joint_count
           : target->mesh ? target->mesh->vertex_count
                          : 0;
}

static bool read_combination(scene_reader *reader, const scene_value *value,
                             const scene_map_target *target, sup_map *map) {
    int nesting = 1;
    for (const scene_value *above = value; !above->parent->key; above = above->parent->parent)
        nesting++; // a map that has no key is an item of the combination above
    if (nesting >= SUP_MAX_MAP_NESTING)
        return SCENE_FAIL(reader, value, "maps may be at most %d deep", SUP_MAX_MAP_NESTING);
    if (!read_count(reader, value, map) ||
        !scene_foresee(reader, value, SCENE_MAP_WEIGHTS, map->count * count_weights(target)))
        return false;
    sup_map *maps = IO_ARENA_NEW(&reader->arena, sup_map, map->count);
    bool ok = true;
    for (uint32_t i = 0; i < map->count; i++)
        ok &= read_map(reader, &value->items[i], target, &maps[i]);
    map->maps = maps;
    return ok;
}

// The core works out the kinds that have `read`, and is handed the weights of the rest.
static const struct map_kind {
    const char *name;
    sup_map_kind kind;
    map_reader *read;
    scene_weight_reader *weigh;
} map_kinds[] = {{"vertices", .weigh = scene_weigh_vertices},
                 {"values", .weigh = scene_weigh_values},
                 {"box", SUP_MAP_BOX, .read = read_box},
                 {"sphere", SUP_MAP_SPHERE, .read = read_sphere},
                 {"gradient", SUP_MAP_GRADIENT, .read = read_gradient},
                 {"color", .weigh = scene_weigh_color},
                 {"uv", .weigh = scene_weigh_uv},
                 {"attribute", .weigh = scene_weigh_attribute},
                 {"joint", .weigh = scene_weigh_joint},
                 {"group", .weigh = scene_weigh_group},
                 {"image", .weigh = scene_weigh_image},
                 {"depth", SUP_MAP_DEPTH, .read = read_depth},
                 {"multiply", SUP_MAP_MULTIPLY, .read = read_combination},
                 {"max", SUP_MAP_MAX, .read = read_combination}};

enum { MAP_KINDS = sizeof map_kinds / sizeof *map_kinds };

bool scene_has_map_kind(const scene_value *value) {
    bool has_kind = false;
    for (int i = 0; i < MAP_KINDS; i++)
        has_kind |= scene_member(value, map_kinds[i].name) != NULL;
    return has_kind;
}

bool scene_is_bare_map(const scene_value *value) {
    return scene_has_map_kind(value) &&
           value->count == 1U + (scene_member(value, "invert") != NULL);
}

// An option, such as "set", is known only beside a kind of map that takes it.
static bool check_keys(scene_reader *reader, const scene_value *value) {
    const scene_type *format = scene_format_of("map");
    const char **keys = scene_key_names(&reader->arena, format), **next = keys;
    for (const scene_key *key = format->keys; key->name; key++) {
        bool is_known = !key->needs;
        for (const char *const *kind = key->needs; kind && *kind; kind++)
            is_known |= scene_member(value, *kind) != NULL;
        if (is_known)
            *next++ = key->name;
    }
    *next = NULL;
    return scene_object_with(reader, value, keys);
}

// Checks the map's keys, and returns the one that gives its kind.
static const scene_value *read_kind(scene_reader *reader, const scene_value *value,
                                    const struct map_kind **kind) {
    const char *names[MAP_KINDS + 1] = {0};
    for (int i = 0; i < MAP_KINDS; i++)
        names[i] = map_kinds[i].name;
    int index = 0;
    const scene_value *member =
        check_keys(reader, value) ? scene_one_of(reader, value, names, &index) : NULL;
    *kind = &map_kinds[index];
    return member;
}

// A list counts the clones. Anything else is read on their mesh, and each takes the largest weight
// at its place.
static bool weigh_clones(scene_reader *reader, const scene_value *value,
                         const scene_map_target *target, scene_weight_reader *weigh,
                         float *weights) {
    if (weigh == scene_weigh_vertices || weigh == scene_weigh_values)
        return weigh(reader, value, &(scene_map_target){.mesh = &target->clones->points}, weights);
    float *on_mesh = IO_ARENA_NEW(&reader->arena, float, target->mesh->vertex_count);
    bool ok = weigh(reader, value, target, on_mesh);
    for (uint32_t v = 0; v < target->mesh->vertex_count; v++) {
        float *weight = &weights[target->clones->clone_of_vertex[v]];
        *weight = fmaxf(*weight, on_mesh[v]);
    }
    return ok;
}

// A scene counts the joints that swing, and the core counts all of the skeleton's.
static bool weigh_joints(scene_reader *reader, const scene_value *value,
                         const scene_joint_list *list, scene_weight_reader *weigh, sup_map *map) {
    if (weigh != scene_weigh_vertices && weigh != scene_weigh_values)
        return SCENE_FAIL(reader, value, "needs a mesh; on a chain, use a map such as \"depth\"");
    io_mesh points = {.vertex_count = list->count, .source_count = list->count};
    float *listed = IO_ARENA_NEW(&reader->arena, float, list->count);
    bool ok = weigh(reader, value, &(scene_map_target){.mesh = &points}, listed);
    map->count = list->skeleton->joint_count;
    float *weights = IO_ARENA_NEW(&reader->arena, float, map->count);
    for (uint32_t i = 0; i < list->count; i++)
        weights[list->joints[i]] = listed[i];
    map->values.data = weights;
    return ok;
}

static bool read_by_kind(scene_reader *reader, const scene_value *value,
                         const scene_map_target *target, sup_map *map) {
    const struct map_kind *kind;
    const scene_value *member = read_kind(reader, value, &kind);
    scene_bool(reader, scene_member(value, "invert"), &map->invert);
    if (!member)
        return false;
    map->kind = kind->kind;
    if (kind->read)
        return kind->read(reader, member, target, map);
    if (target->joints)
        return weigh_joints(reader, member, target->joints, kind->weigh, map);
    if (!target->mesh)
        return false;
    map->count = scene_target_vertices(target)->vertex_count;
    float *weights = IO_ARENA_NEW(&reader->arena, float, map->count);
    map->values.data = weights;
    return target->clones ? weigh_clones(reader, member, target, kind->weigh, weights)
                          : kind->weigh(reader, member, target, weights);
}

static bool read_map(scene_reader *reader, const scene_value *value, const scene_map_target *target,
                     sup_map *map) {
    if (!scene_tally(reader, value, SCENE_MAP_WEIGHTS, count_weights(target)) ||
        !read_by_kind(reader, value, target, map))
        return false;
    if (reader->observer && reader->observer->see_map)
        reader->observer->see_map(value, target, map, reader->observer->user);
    return true;
}

const sup_map *scene_read_map(scene_reader *reader, const scene_value *value,
                              const scene_map_target *target) {
    sup_map *map = IO_ARENA_NEW(&reader->arena, sup_map, 1);
    return value && read_map(reader, value, target, map) ? map : NULL;
}
