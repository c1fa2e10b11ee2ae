// VRM 1.0's VRMC_springBone, with VRMC_springBone_extended_collider and VRMC_springBone_limit.
#include "io/vrm/spring_reader.h"

#include "io/model/posing.h"
#include <float.h>
#include <math.h>
#include <string.h>

#define DEGREES_PER_RADIAN 57.29577951308232

// The model's nodes at rest.
typedef struct rest_pose {
    sup_matrix *matrices;
    uint32_t *ends; // those below a node follow it, up to here
    bool *is_head;
} rest_pose;

static bool get_vector(gltf_item item, sup_vec3 *vector) {
    float xyz[3] = {vector->x, vector->y, vector->z};
    if (!gltf_get_floats(item, 3, xyz))
        return false;
    *vector = (sup_vec3){xyz[0], xyz[1], xyz[2]};
    return fmaxf(fabsf(xyz[0]), fmaxf(fabsf(xyz[1]), fabsf(xyz[2]))) <= VRM_LARGEST ||
           GLTF_FAIL(item, "expected numbers from %g to %g", -VRM_LARGEST, VRM_LARGEST);
}

// Drafts have the same data, and some exporters leave the version out.
static bool is_known_version(gltf_item extension) {
    gltf_item version = gltf_member(extension, "specVersion");
    const char *text = json_string_value(version.json);
    if (!text || strncmp(text, "1.", 2) == 0)
        return true;
    gltf_warn(version, "is \"%.20s\", and only 1.0 is read; the extension is left out", text);
    return false;
}

// The member of `object` that is called `names[*kind]`.
static bool get_one_of(gltf_item object, const char *const names[3], uint32_t *kind,
                       gltf_item *member) {
    for (*kind = 0; *kind < 3; ++*kind) {
        *member = gltf_member(object, names[*kind]);
        if (member->json)
            return gltf_check_object(*member);
    }
    return GLTF_FAIL(object, "expected an object with a %s, a %s or a %s", names[0], names[1],
                     names[2]);
}

// An extended shape takes the place of the plain one, which is there for older viewers.
static bool read_shape(gltf_item item, sup_vrm_collider *collider) {
    static const char *const names[] = {"sphere", "capsule", "plane"};
    gltf_item extension = gltf_extension(item, "VRMC_springBone_extended_collider"), shape;
    bool is_extended = gltf_member(extension, "shape").json && is_known_version(extension);
    uint32_t kind;
    if (!get_one_of(gltf_member(is_extended ? extension : item, "shape"), names, &kind, &shape))
        return false;
    collider->shape = (sup_vrm_shape)kind;
    if (!get_vector(gltf_member(shape, "offset"), &collider->offset))
        return false;
    if (collider->shape == SUP_VRM_PLANE) {
        gltf_item normal = gltf_member(shape, "normal");
        sup_vec3 *n = &collider->normal;
        n->z = 1;
        return get_vector(normal, n) && (fabsf(n->x) + fabsf(n->y) + fabsf(n->z) > 1e-6F ||
                                         GLTF_FAIL(normal, "has no length"));
    }
    gltf_item inside = gltf_member(shape, "inside");
    if (inside.json && !json_is_boolean(inside.json))
        return GLTF_FAIL(inside, "expected true or false");
    collider->inside = is_extended && json_is_true(inside.json);
    return vrm_get_float(gltf_member(shape, "radius"), 0, VRM_LARGEST, &collider->radius) &&
           (collider->shape == SUP_VRM_SPHERE ||
            get_vector(gltf_member(shape, "tail"), &collider->tail));
}

// `kept` gives each of the file's colliders its index in the springs, or IO_NONE.
static bool read_group(gltf_item item, gltf_item colliders, const uint32_t *kept,
                       vrm_collider_list *group) {
    gltf_item members = gltf_member(item, "colliders");
    group->indices = IO_ARENA_NEW(&item.reader->scratch, uint32_t, gltf_length(members));
    for (uint32_t i = 0, index; i < gltf_length(members); i++) {
        if (!vrm_get_index(gltf_element(members, i), colliders, &index))
            return false;
        if (index != IO_NONE && kept[index] != IO_NONE)
            group->indices[group->count++] = kept[index];
    }
    return gltf_check_array(members);
}

static bool read_colliders(vrm_spring_reader *reader, gltf_item list) {
    io_springs *springs = reader->springs;
    if (!gltf_check_objects(list))
        return false;
    uint32_t *kept = IO_ARENA_NEW(&list.reader->scratch, uint32_t, gltf_length(list));
    springs->colliders = IO_ARENA_NEW(&reader->model->arena, sup_vrm_collider, gltf_length(list));
    for (uint32_t i = 0; i < gltf_length(list); i++) {
        gltf_item item = gltf_element(list, i), node = gltf_member(item, "node");
        sup_vrm_collider collider = {0};
        if (!gltf_require(node) || !vrm_get_node(node, &collider.joint) ||
            !read_shape(item, &collider))
            return false;
        kept[i] = collider.joint == IO_NONE ? IO_NONE : springs->collider_count++;
        if (kept[i] != IO_NONE)
            springs->colliders[kept[i]] = collider;
    }
    for (uint32_t i = 0; i < gltf_length(reader->listed_groups); i++)
        if (!read_group(gltf_element(reader->listed_groups, i), list, kept, &reader->groups[i]))
            return false;
    return true;
}

// The specification takes a larger angle as the largest.
static bool get_degrees(gltf_item item, double largest, float *degrees) {
    float radians = 0;
    if (!gltf_require(item) || !vrm_get_float(item, 0, FLT_MAX, &radians))
        return false;
    *degrees = (float)fmin(radians * DEGREES_PER_RADIAN, largest);
    return true;
}

static bool read_limit(gltf_item extension, sup_vrm_joint *joint) {
    static const char *const names[] = {"cone", "hinge", "spherical"};
    if (!extension.json || !is_known_version(extension))
        return true;
    uint32_t kind;
    gltf_item limit;
    float turn[4] = {0, 0, 0, 1};
    if (!get_one_of(gltf_member(extension, "limit"), names, &kind, &limit) ||
        !gltf_get_floats(gltf_member(limit, "rotation"), 4, turn))
        return false;
    joint->limit = (sup_vrm_limit)(SUP_VRM_CONE + kind);
    joint->limit_rotation = (sup_quat){turn[0], turn[1], turn[2], turn[3]};
    if (joint->limit != SUP_VRM_SPHERICAL)
        return get_degrees(gltf_member(limit, "angle"), 180, &joint->limit_angle);
    return get_degrees(gltf_member(limit, "pitch"), 180, &joint->limit_angle) &&
           get_degrees(gltf_member(limit, "yaw"), 90, &joint->limit_yaw);
}

static bool read_joint(gltf_item item, sup_vrm_joint *joint) {
    gltf_item node = gltf_member(item, "node");
    return gltf_require(node) && vrm_get_node(node, &joint->joint) &&
           vrm_get_settings(item, joint) &&
           vrm_get_float(gltf_member(item, "stiffness"), 0, VRM_LARGEST, &joint->stiffness) &&
           get_vector(gltf_member(item, "gravityDir"), &joint->gravity_dir) &&
           read_limit(gltf_extension(item, "VRMC_springBone_limit"), joint);
}

// Where a node below `head` is in its space. 0 if that space is flat.
static sup_vec3 place_below(const io_model *model, const rest_pose *rest, uint32_t head,
                            uint32_t tail) {
    if (model->nodes[tail].parent == head)
        return vrm_rounded(model->nodes[tail].transform.position);
    sup_matrix from = rest->matrices[head], inverse;
    sup_dvec3 to = rest->matrices[tail].origin;
    sup_dvec3 reach = {to.x - from.origin.x, to.y - from.origin.y, to.z - from.origin.z};
    from.origin = (sup_dvec3){0, 0, 0};
    if (!sup_matrix_invert(&from, &inverse))
        return (sup_vec3){0, 0, 0};
    return vrm_rounded(sup_matrix_point(&inverse, vrm_rounded(reach)));
}

static void add_pair(vrm_spring_reader *reader, const rest_pose *rest, gltf_item tail_item,
                     sup_vrm_joint head, uint32_t tail) {
    uint32_t head_index = reader->model->nodes[head.joint].source_index;
    if (tail <= head.joint || tail >= rest->ends[head.joint]) {
        gltf_warn(tail_item, "is not below the joint before it, nodes[%u], so that does not swing",
                  head_index);
    } else if (rest->is_head[head.joint]) {
        gltf_warn(tail_item, "the joint before it, nodes[%u], is listed twice; the first counts",
                  head_index);
    } else {
        rest->is_head[head.joint] = true;
        head.tail = place_below(reader->model, rest, head.joint, tail);
        vrm_add_joint(reader, &head);
    }
}

static bool read_spring(vrm_spring_reader *reader, const rest_pose *rest, gltf_item item) {
    gltf_item joints = gltf_member(item, "joints");
    sup_vrm_joint defaults = {.stiffness = 1, .gravity_dir = {0, -1, 0}, .drag_force = 0.5F};
    if (!gltf_check_objects(joints) || !vrm_get_surroundings(reader, item, &defaults))
        return false;
    io_spring *listed = vrm_list_spring(reader, gltf_member(item, "name"), gltf_length(joints));
    sup_vrm_joint head = defaults;
    for (uint32_t i = 0; i < gltf_length(joints); i++) {
        sup_vrm_joint next = defaults;
        if (!read_joint(gltf_element(joints, i), &next))
            return false;
        if (next.joint == IO_NONE)
            continue;
        if (listed->node_count > 0)
            add_pair(reader, rest, gltf_element(joints, i), head, next.joint);
        vrm_list_node(reader, listed, next.joint);
        head = next;
    }
    return true;
}

static rest_pose measure_rest(const io_model *model, io_arena *arena) {
    rest_pose made = {IO_ARENA_NEW(arena, sup_matrix, model->node_count),
                      IO_ARENA_NEW(arena, uint32_t, model->node_count),
                      IO_ARENA_NEW(arena, bool, model->node_count)};
    io_model_world_matrices(model, NULL, made.matrices);
    for (uint32_t i = model->node_count; i-- > 0;) {
        uint32_t parent = model->nodes[i].parent;
        if (made.ends[i] == 0)
            made.ends[i] = i + 1;
        if (parent != IO_NONE && made.ends[parent] == 0)
            made.ends[parent] = made.ends[i];
    }
    return made;
}

bool vrm_read_springs_1(vrm_spring_reader *reader, gltf_item extension) {
    if (!is_known_version(extension))
        return true;
    if (!read_colliders(reader, gltf_member(extension, "colliders")))
        return false;
    rest_pose rest = measure_rest(reader->model, &extension.reader->scratch);
    gltf_item springs = gltf_member(extension, "springs");
    for (uint32_t i = 0; i < gltf_length(springs); i++)
        if (!read_spring(reader, &rest, gltf_element(springs, i)))
            return false;
    return true;
}
