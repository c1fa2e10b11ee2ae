#include "io/output/glb/bodies.h"

#include "io/output/glb/accessors.h"
#include "io/output/glb/meshes.h"
#include "io/output/glb/tracks.h"
#include <math.h>

#define STILL_DISTANCE 1e-5  // m, and as much less as the body is smaller than 1 m
#define CENTER_SAMPLES 256   // vertices that stand for the body in finding how it travels
#define PORTABLE_TARGETS 256 // WebGL 2 promises this many texture layers, and players use one each

// Unity's glTFast reads no sparse animation, so weights are written in full up to this many.
#define MOST_DENSE_WEIGHTS (1U << 22)

typedef struct plan {
    const io_recorded_body *body;
    float *origins;          // [frame][3]: where the node is
    float *normals;          // of frame 0; null if the mesh has no faces
    uint32_t *shown;         // [frame]: its target, or IO_NONE for the mesh as it starts
    uint32_t *target_frames; // [target]
    uint32_t target_count;
} plan;

static double longest_side(const float *positions, size_t count) {
    double longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        float low = positions[axis], high = low;
        for (size_t v = 1; v < count; v++) {
            low = fminf(low, positions[3 * v + axis]);
            high = fmaxf(high, positions[3 * v + axis]);
        }
        longest = fmax(longest, (double)high - low);
    }
    return longest;
}

// How far the body's middle has moved along an axis since frame 0.
static double travel(const io_recorded_body *body, uint32_t frame, int axis) {
    const float *start = body->positions, *now = io_recorded_positions(body, frame);
    size_t count = body->mesh->vertex_count, step = (count - 1) / CENTER_SAMPLES + 1, taken = 0;
    double sum = 0;
    for (size_t v = 0; v < count; v += step, taken++)
        sum += (double)now[3 * v + axis] - start[3 * v + axis];
    return sum / (double)taken;
}

// The node goes along with a body that leaves its place, since engines cull by a node's bounds.
// A flag or a curtain keeps a still one.
static float *place_origins(io_glb *glb, const io_recorded_body *body, sup_dvec3 origin,
                            double size) {
    const double start[3] = {origin.x, origin.y, origin.z};
    size_t count = 3 * (size_t)glb->recording->frame_count;
    float *origins = IO_ARENA_NEW(&glb->arena, float, count);
    bool leaves = false;
    for (size_t i = 0; i < count; i++) {
        if (i % 3 == 0)
            io_pass_frame(glb->recording);
        double distance = travel(body, (uint32_t)(i / 3), (int)(i % 3));
        leaves |= fabs(distance) > size;
        origins[i] = (float)(start[i % 3] + distance);
    }
    for (size_t i = 3; !leaves && i < count; i++)
        origins[i] = origins[i % 3];
    return origins;
}

// Faces cannot change their winding, but players turn those of a node that is a mirror. So in the
// frames in which the body flips, its node is mirrored in X, and this copy makes up for that.
static const io_recorded_body *unflip(io_glb *glb, const io_recorded_body *body,
                                      const float *origins) {
    size_t floats = 3 * (size_t)body->mesh->vertex_count,
           all = floats * glb->recording->frame_count;
    io_recorded_body *copy = IO_ARENA_NEW(&glb->arena, io_recorded_body, 1);
    *copy = *body;
    copy->positions = IO_GLB_BULK(glb, float, all);
    copy->normals = IO_GLB_BULK(glb, float, all);
    for (size_t i = 0; i < all; i++) {
        size_t frame = i / floats;
        if (i % floats == 0)
            io_spill_use(glb->recording->spill, 4 * floats * sizeof(float));
        bool flips = i % 3 == 0 && body->flips[frame];
        copy->positions[i] =
            flips ? 2 * origins[3 * frame] - body->positions[i] : body->positions[i];
        copy->normals[i] = flips ? -body->normals[i] : body->normals[i];
    }
    return copy;
}

static void animate_flips(io_glb *glb, uint32_t node, const bool *flips) {
    size_t count = 3 * (size_t)glb->recording->frame_count;
    float *scales = IO_ARENA_NEW(&glb->arena, float, count);
    for (size_t i = 0; i < count; i++)
        scales[i] = i % 3 == 0 && flips[i / 3] ? -1.0F : 1.0F;
    io_glb_animate(glb, node, "scale", scales, 3);
}

// How the vertices from `first` on move between two frames, as the node sees it.
static io_glb_offsets motion(const plan *p, uint32_t from, uint32_t to, size_t first) {
    const float *a = p->origins + 3 * (size_t)from, *b = p->origins + 3 * (size_t)to;
    return (io_glb_offsets){io_recorded_positions(p->body, to) + 3 * first,
                            io_recorded_positions(p->body, from) + 3 * first,
                            {(double)b[0] - a[0], (double)b[1] - a[1], (double)b[2] - a[2]}};
}

static bool keeps_its_shape(const plan *p, uint32_t from, uint32_t to, double tolerance) {
    io_glb_offsets offsets = motion(p, from, to, 0);
    for (size_t v = 0; v < p->body->mesh->vertex_count; v++) {
        float d[3];
        io_glb_offset(&offsets, v, d);
        if (!(d[0] * d[0] + d[1] * d[1] + d[2] * d[2] <= tolerance * tolerance))
            return false;
    }
    return true;
}

// A frame is compared with the target that it would share, so slow creep cannot add up.
static void choose_targets(io_glb *glb, plan *p, double tolerance) {
    uint32_t frame_count = glb->recording->frame_count, latest = 0;
    p->shown = io_glb_new_index_table(glb, frame_count);
    p->target_frames = IO_ARENA_NEW(&glb->arena, uint32_t, frame_count);
    for (uint32_t frame = 1; frame < frame_count; frame++) {
        io_pass_frame(glb->recording);
        if (!keeps_its_shape(p, latest, frame, tolerance))
            latest = p->target_frames[p->target_count++] = frame;
        if (p->target_count)
            p->shown[frame] = p->target_count - 1;
    }
}

static json_t *make_targets(io_glb *glb, const io_glb_block *block, const void *user) {
    const plan *p = user;
    json_t *targets = p->target_count ? json_array() : NULL;
    for (uint32_t t = 0; t < p->target_count; t++) {
        size_t frame = p->target_frames[t], first = block->first_vertex;
        json_t *target = json_object();
        io_glb_set_index(
            target, "POSITION",
            io_glb_add_offsets(glb, motion(p, 0, (uint32_t)frame, first), block->vertex_count));
        if (p->normals) {
            const float *now = p->body->normals + 3 * (frame * p->body->mesh->vertex_count + first);
            io_glb_offsets turn = {.to = now, .from = p->normals + 3 * first};
            io_glb_set_index(target, "NORMAL", io_glb_add_offsets(glb, turn, block->vertex_count));
        }
        json_array_append_new(targets, target);
    }
    return targets;
}

static uint32_t add_mesh(io_glb *glb, const plan *p) {
    const io_recorded_body *body = p->body;
    size_t count = 3 * (size_t)body->mesh->vertex_count;
    float *positions = IO_ARENA_NEW(&glb->arena, float, count);
    for (size_t i = 0; i < count; i++)
        positions[i] = body->positions[i] - p->origins[i % 3];
    io_glb_shape shape = {.name = body->name,
                          .mesh = body->mesh,
                          .positions = positions,
                          .normals = p->normals,
                          .reversed = body->mirrored,
                          .make_targets = make_targets,
                          .user = p,
                          .target_names = p->target_count ? json_array() : NULL,
                          .weights = p->target_count ? json_array() : NULL};
    for (uint32_t t = 0; t < p->target_count; t++) {
        json_array_append_new(shape.target_names, json_sprintf("frame_%04u", p->target_frames[t]));
        json_array_append_new(shape.weights, json_integer(0));
    }
    return io_glb_add_shape(glb, &shape);
}

// At each key one target has weight 1 and the rest 0.
static uint32_t add_weights(io_glb *glb, const plan *p, io_glb_keys keys) {
    size_t count = (size_t)keys.count * p->target_count;
    io_glb_sparse ones = {.indices = IO_ARENA_NEW(&glb->arena, uint32_t, keys.count),
                          .values = IO_ARENA_NEW(&glb->arena, float, keys.count)};
    for (uint32_t k = 0; k < keys.count; k++)
        if (p->shown[keys.frames[k]] != IO_NONE) {
            ones.indices[ones.count] = k * p->target_count + p->shown[keys.frames[k]];
            ones.values[ones.count++] = 1;
        }
    if (count > MOST_DENSE_WEIGHTS)
        return io_glb_add_sparse(glb, ones, count, 1);
    float *weights = IO_ARENA_NEW(&glb->arena, float, count);
    for (size_t i = 0; i < ones.count; i++)
        weights[ones.indices[i]] = 1;
    return io_glb_add_floats(glb, weights, count, 1, IO_GLB_OTHER);
}

bool io_glb_add_body(io_glb *glb, const io_recorded_body *body, sup_dvec3 origin, json_t *scene,
                     sup_error *error) {
    const io_mesh *mesh = body->mesh;
    double size = longest_side(body->positions, mesh->vertex_count);
    plan p = {.body = body, .origins = place_origins(glb, body, origin, size)};
    if (body->flips)
        p.body = unflip(glb, body, p.origins);
    if (mesh->triangle_count)
        p.normals = io_glb_unit_normals(glb, p.body->normals, mesh->vertex_count);
    choose_targets(glb, &p, STILL_DISTANCE * fmin(size, 1));
    io_glb_keys keys = io_glb_choose_keys(glb, p.shown, sizeof *p.shown);
    // The weights count in full even when sparse, since a player expands them.
    uint64_t floats_a_target = (uint64_t)mesh->vertex_count * (p.normals ? 6 : 3) + keys.count;
    if (!io_glb_check_room(glb, p.target_count * floats_a_target * sizeof(float), error))
        return false;
    if (p.target_count > PORTABLE_TARGETS)
        io_say(glb->log, IO_NOTE,
               "\"%s\" has %u morph targets in the GLB, and some web and mobile players stop at "
               "%d; a lower --fps makes fewer",
               body->name, p.target_count, PORTABLE_TARGETS);
    json_t *object = io_glb_named(body->name);
    io_glb_set_index(object, "mesh", add_mesh(glb, &p));
    uint32_t node = io_glb_append(glb->root, "nodes", object);
    io_glb_append(scene, "nodes", json_integer(node));
    io_glb_animate(glb, node, "translation", p.origins, 3);
    if (body->flips)
        animate_flips(glb, node, body->flips);
    if (keys.count)
        io_glb_add_channel(glb, node, "weights", keys, add_weights(glb, &p, keys));
    return true;
}
