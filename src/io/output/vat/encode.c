// Turns a recording into colours.
#include "io/output/vat/vat.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/model/coincident.h"
#include <math.h>
#include <stdlib.h>

// Bounds are rounded outward to whole numbers of these in a metre.
#define BOUND_MARKS 1e6
#define OPENVAT_BOUND_MARKS 10

#define SAME_PLACE 1e-6F     // m
#define SAME_NORMAL 0.99939F // the cosine of 2 degrees

// Its positions and normals, and as much again of colours.
static void pass_frame(const io_vat *vat) {
    io_spill_use(vat->recording->spill, vat->body.mesh->vertex_count * sizeof(float[12]));
}

static void record_rigid_vertices(io_vat *vat) {
    io_recorded_body *body = &vat->body;
    const io_mesh *mesh = body->mesh;
    uint32_t frame_count = vat->recording->frame_count;
    size_t floats = 3 * (size_t)mesh->vertex_count;
    body->positions =
        IO_SPILL_NEW(vat->recording->spill, &vat->arena, float, (floats * frame_count));
    body->normals = IO_SPILL_NEW(vat->recording->spill, &vat->arena, float, (floats * frame_count));
    const float *normals = mesh->normals;
    if (!normals) {
        float *made = IO_ARENA_NEW(&vat->arena, float, floats);
        io_mesh_normals_from_faces(mesh, mesh->positions, false, made);
        normals = made;
    }
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        pass_frame(vat);
        sup_matrix m = sup_matrix_from_transform(io_piece_transform(body, frame, 0));
        float sign = sup_matrix_determinant(&m) < 0 ? -1.0F : 1.0F;
        const sup_vec3 cofactors[3] = {v3_cross(m.y, m.z), v3_cross(m.z, m.x), v3_cross(m.x, m.y)};
        for (size_t i = 0; i < floats; i += 3) {
            sup_dvec3 place = sup_matrix_point(&m, v3_load(mesh->positions + i));
            v3_store(body->positions + frame * floats + i, dv3_round(place));
            v3_store(body->normals + frame * floats + i,
                     v3_scale(v3_combine(cofactors, v3_load(normals + i)), sign));
        }
    }
}

static size_t index_of(const io_vat *vat, uint32_t frame, uint32_t vertex) {
    return 3 * ((size_t)frame * vat->body.mesh->vertex_count + vertex);
}

static sup_vec3 position_of(const io_vat *vat, uint32_t frame, uint32_t vertex) {
    return v3_load(vat->body.positions + index_of(vat, frame, vertex));
}

static sup_vec3 normal_of(const io_vat *vat, uint32_t frame, uint32_t vertex) {
    return v3_normalize_or(v3_load(vat->body.normals + index_of(vat, frame, vertex)), v3(0, 1, 0));
}

// OpenVAT has Blender's axes, with Z up.
static void to_texture_axes(const io_vat *vat, sup_dvec3 a, double *xyz) {
    xyz[0] = a.x;
    xyz[1] = vat->options.is_openvat ? -a.z : a.y;
    xyz[2] = vat->options.is_openvat ? a.y : a.z;
}

static void find_offset(const io_vat *vat, uint32_t frame, uint32_t vertex, double *xyz) {
    sup_vec3 from = position_of(vat, 0, vertex), to = position_of(vat, frame, vertex);
    to_texture_axes(
        vat, (sup_dvec3){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z}, xyz);
}

static bool find_bounds(io_vat *vat, sup_error *error) {
    for (uint32_t frame = 0; frame < vat->layout.frame_count; frame++) {
        pass_frame(vat);
        for (uint32_t v = 0; v < vat->body.mesh->vertex_count; v++) {
            double offset[3];
            find_offset(vat, frame, v, offset);
            if (!isfinite(offset[0] + offset[1] + offset[2]))
                return IO_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                               "vertex %u is not at a finite place in frame %u", v, frame);
            for (int axis = 0; axis < 3; axis++) {
                vat->low[axis] = min_d(vat->low[axis], offset[axis]);
                vat->high[axis] = max_d(vat->high[axis], offset[axis]);
            }
        }
    }
    double marks = vat->options.is_openvat ? OPENVAT_BOUND_MARKS : BOUND_MARKS;
    for (int axis = 0; axis < 3; axis++) {
        double low = floor(vat->low[axis] * marks), high = ceil(vat->high[axis] * marks);
        vat->low[axis] = low / marks;
        vat->high[axis] = max_d(high, low + 1) / marks;
    }
    return true;
}

// The layout lets vertices that start at one place share a texel, which suits only those that stay
// together.
static bool check_shared_texels(const io_vat *vat, const io_log *log, sup_error *error) {
    const io_vat_layout *layout = &vat->layout;
    uint32_t *owners = IO_ALLOCATE(uint32_t, (size_t)layout->width * layout->frame_step);
    uint32_t count = vat->body.mesh->vertex_count, parted = 0, creased = 0;
    for (uint32_t v = 0; v < count; v++)
        owners[layout->texels[v]] = v;
    bool *parts = IO_ALLOCATE(bool, 2 * (size_t)count), *creases = parts + count;
    for (uint32_t f = 0; f < layout->frame_count; f++) {
        pass_frame(vat);
        for (uint32_t v = 0; v < count; v++) {
            uint32_t owner = owners[layout->texels[v]];
            if (owner == v)
                continue;
            parts[v] |=
                v3_distance(position_of(vat, f, v), position_of(vat, f, owner)) > SAME_PLACE;
            creases[v] |= v3_dot(normal_of(vat, f, v), normal_of(vat, f, owner)) < SAME_NORMAL;
        }
    }
    for (uint32_t v = 0; v < count; v++) {
        parted += parts[v];
        creased += creases[v];
    }
    free(parts);
    free(owners);
    if (parted)
        return IO_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                       "%u vertices of \"%s\" part from another with the same UV, as at a tear; "
                       "use --layout index",
                       parted, vat->body.name);
    if (creased)
        io_say(log, IO_WARNING,
               "%u vertices of \"%s\" share a UV across a hard edge, and get the normal of its "
               "other side; --layout index keeps both",
               creased, vat->body.name);
    return true;
}

static void paint(io_vat *vat) {
    size_t half = (size_t)vat->layout.width * vat->layout.height / 2;
    for (int axis = 0; axis < 3; axis++)
        vat->planes[axis] = IO_SPILL_NEW(vat->recording->spill, &vat->arena, float, 2 * half);
    for (uint32_t frame = 0; frame < vat->layout.frame_count; frame++) {
        pass_frame(vat);
        for (uint32_t v = 0; v < vat->body.mesh->vertex_count; v++) {
            size_t texel = io_vat_texel(&vat->layout, frame, v);
            sup_vec3 n = normal_of(vat, frame, v);
            double offset[3], normal[3];
            find_offset(vat, frame, v, offset);
            to_texture_axes(vat, (sup_dvec3){n.x, n.y, n.z}, normal);
            for (int axis = 0; axis < 3; axis++) {
                double range = vat->high[axis] - vat->low[axis];
                vat->planes[axis][texel] = (float)((offset[axis] - vat->low[axis]) / range);
                vat->planes[axis][half + texel] = (float)((normal[axis] + 1) / 2);
            }
        }
    }
}

// OpenVAT's shaders read the second set. Ours read any, so a light map's can stay.
static uint32_t choose_uv_set(const io_vat *vat, const io_log *log) {
    const io_mesh *mesh = vat->body.mesh;
    uint32_t set = 1;
    while (!vat->options.is_openvat && mesh->uvs[set] && set + 1 < IO_MAX_UV_SETS)
        set++;
    if (mesh->uvs[set])
        io_say(log, IO_WARNING, "the lookup UV takes the place of TEXCOORD_%u of \"%s\"", set,
               vat->body.name);
    return set;
}

// OpenVAT's players go on from the last frame to the first, and would show a loop's twice.
uint32_t io_vat_frame_count(io_vat_options options, uint32_t frame_count, bool loops) {
    return frame_count - (options.is_openvat && loops && frame_count > 1);
}

bool io_vat_make(io_vat *vat, const io_recording *recording, uint32_t body, io_vat_options options,
                 const io_log *log, sup_error *error) {
    *vat = (io_vat){.recording = recording, .body = recording->bodies[body], .options = options};
    const io_mesh *mesh = vat->body.mesh;
    uint32_t frame_count = io_vat_frame_count(options, recording->frame_count, recording->loops);
    if (!io_vat_lay_out(&vat->layout, &vat->arena, mesh, mesh->vertex_count, frame_count, options,
                        error))
        return false;
    if (io_is_rigid(&vat->body))
        record_rigid_vertices(vat);
    if (!find_bounds(vat, error) || (options.by_uv && !check_shared_texels(vat, log, error)))
        return false;
    if (vat->body.flips)
        io_say(log, IO_WARNING,
               "\"%s\" is mirrored during the bake, and a texture cannot turn its faces over; draw "
               "it two-sided",
               vat->body.name);
    vat->uv_set = choose_uv_set(vat, log);
    paint(vat);
    return true;
}
