#include "io/bake/tubes.h"

#include "core/math.h" // inline vector arithmetic alone
#include <stdlib.h>

enum {
    SIDES = 8,
    RING = SIDES + 1, // vertices: the texture's seam has two
    CAP_RINGS = 2,    // at 45 degrees, and at the tip
};

// Segments that follow on from each other in the file make one strand, and one tube unless it
// breaks.
typedef struct tube {
    const uint32_t *ends;
    uint32_t segment_count;
    uint32_t strand_segments, segments_before; // in its strand, along which the texture runs
    uint32_t first_vertex;
    sup_vec3 side;       // at its start, kept from frame to frame so that it does not spin
    sup_vec3 first_side; // that, in frame 0
} tube;

static uint32_t run_length(const uint32_t *ends, const io_part *part, uint32_t first) {
    uint32_t last = first;
    while (last + 1 < part->first_line + part->line_count &&
           ends[2 * (size_t)last + 1] == ends[2 * (size_t)last + 2])
        last++;
    return last + 1 - first;
}

static uint32_t ring_count(uint32_t segments) {
    return segments + 1 + 2 * CAP_RINGS;
}

size_t io_torn_tube_vertex_count(const io_mesh *lines, const uint32_t *ends) {
    size_t rings = 0;
    for (const io_part *part = lines->parts; part < lines->parts + lines->part_count; part++)
        for (uint32_t s = part->first_line, run; s < part->first_line + part->line_count; s += run)
            rings += ring_count(run = run_length(ends, part, s));
    return rings * RING;
}

size_t io_tube_vertex_count(const io_mesh *lines) {
    return io_torn_tube_vertex_count(lines, lines->lines);
}

static void add_faces(io_mesh *mesh, const tube *t) {
    uint32_t rings = ring_count(t->segment_count);
    for (uint32_t i = 0; i < rings * RING; i++) {
        uint32_t v = t->first_vertex + i, ring = i / RING, side = i % RING;
        mesh->uvs[0][2 * (size_t)v] = (float)side / SIDES;
        mesh->uvs[0][2 * (size_t)v + 1] =
            (float)(t->segments_before + ring) / (float)(ring_count(t->strand_segments) - 1);
        if (side == SIDES || ring + 1 == rings)
            continue;
        const uint32_t corners[6] = {v, v + 1, v + RING + 1, v, v + RING + 1, v + RING};
        for (int k = 0; k < 6; k++)
            mesh->triangles[3 * (size_t)mesh->triangle_count + k] = corners[k];
        mesh->triangle_count += 2;
    }
}

// Returns how many tubes there are.
static uint32_t lay_out(io_arena *arena, const io_mesh *lines, const io_mesh *whole, io_mesh *mesh,
                        tube *tubes) {
    size_t vertices = io_tube_vertex_count(lines);
    uint32_t count = 0;
    *mesh = (io_mesh){.name = lines->name};
    mesh->uvs[0] = IO_ARENA_NEW(arena, float, 2 * vertices);
    mesh->corners = mesh->triangles = IO_ARENA_NEW(arena, uint32_t, 6 * vertices);
    mesh->parts = IO_ARENA_NEW(arena, io_part, lines->part_count);
    for (const io_part *part = lines->parts; part < lines->parts + lines->part_count; part++) {
        uint32_t first = mesh->triangle_count, end = part->first_line + part->line_count;
        uint32_t strand_start = part->first_line, strand_end = strand_start;
        for (uint32_t s = part->first_line; s < end; s += tubes[count++].segment_count) {
            if (s >= strand_end) {
                strand_start = s;
                strand_end = s + run_length(whole->lines, part, s);
            }
            tubes[count] = (tube){.ends = lines->lines + 2 * (size_t)s,
                                  .segment_count = run_length(lines->lines, part, s),
                                  .strand_segments = strand_end - strand_start,
                                  .segments_before = s - strand_start,
                                  .first_vertex = mesh->vertex_count,
                                  .side = {0, 1, 0}};
            add_faces(mesh, &tubes[count]);
            mesh->vertex_count += RING * ring_count(tubes[count].segment_count);
        }
        uint32_t added = mesh->triangle_count - first;
        if (added > 0)
            mesh->parts[mesh->part_count++] = (io_part){
                part->object, part->group, part->material, first, added, first, added, 0, 0};
    }
    mesh->source_count = mesh->vertex_count;
    mesh->face_count = mesh->triangle_count;
    mesh->face_sizes = IO_ARENA_NEW(arena, uint32_t, mesh->face_count);
    for (uint32_t f = 0; f < mesh->face_count; f++)
        mesh->face_sizes[f] = 3;
    return count;
}

static sup_vec3 point_of(const tube *t, const float *axis, uint32_t index) {
    return v3_load(axis + 3 * (size_t)t->ends[index == 0 ? 0 : 2 * (size_t)index - 1]);
}

// The unit vector across `along` that is nearest to `side`.
static sup_vec3 carried_across(sup_vec3 side, sup_vec3 along) {
    sup_vec3 across = v3_add_scaled(side, along, -v3_dot(side, along));
    if (v3_length(across) < 1e-3F)
        across = v3_cross(along, fabsf(along.x) < 0.5F ? v3(1, 0, 0) : v3(0, 0, 1));
    return v3_normalize_or(across, side);
}

// Whether it is the same strand as the tube before, and has yet to break from it.
static bool is_joined(const tube *t, const float *axis) {
    return t->segments_before > 0 &&
           v3_length(v3_sub(point_of(t, axis, 0), point_of(t - 1, axis, t[-1].segment_count))) == 0;
}

// `side` is where the tube before it ended. Returns where this one does.
static sup_vec3 sweep(tube *t, sup_vec3 side, const float *axis, float radius, float *positions,
                      float *normals) {
    uint32_t last = t->segment_count;
    sup_vec3 along = v3(1, 0, 0);
    side = is_joined(t, axis) ? side : t->side;
    for (uint32_t ring = 0; ring < ring_count(last); ring++) {
        uint32_t index = min_u(max_u(ring, CAP_RINGS) - CAP_RINGS, last);
        along = v3_normalize_or(v3_sub(point_of(t, axis, min_u(index + 1, last)),
                                       point_of(t, axis, max_u(index, 1) - 1)),
                                along);
        side = carried_across(side, along);
        t->side = ring == 0 ? side : t->side;
        double lean = 45 * ((double)ring - CAP_RINGS - index); // degrees toward the nearer tip
        for (uint32_t i = 0; i < RING; i++) {
            double turn = 360.0 * i / SIDES;
            sup_vec3 out = v3_add_scaled(v3_scale(side, (float)sup_cos_degrees(turn)),
                                         v3_cross(along, side), (float)sup_sin_degrees(turn));
            out = v3_add_scaled(v3_scale(out, (float)sup_cos_degrees(lean)), along,
                                (float)sup_sin_degrees(lean));
            size_t place = 3 * ((size_t)t->first_vertex + ring * RING + i);
            v3_store(normals + place, out);
            v3_store(positions + place, v3_add_scaled(point_of(t, axis, index), out, radius));
        }
    }
    return side;
}

void io_wrap_in_tubes(io_recording *recording, io_recorded_body *body, const io_mesh *whole,
                      float radius) {
    io_arena *arena = &recording->arena;
    const io_recorded_body *axis = io_arena_copy(arena, body, 1, sizeof *body);
    io_mesh *mesh = IO_ARENA_NEW(arena, io_mesh, 1);
    tube *tubes = IO_ALLOCATE(tube, axis->mesh->line_count);
    uint32_t count = lay_out(arena, axis->mesh, whole, mesh, tubes);
    size_t floats = 3 * (size_t)mesh->vertex_count;
    *body = (io_recorded_body){.name = axis->name,
                               .node = axis->node,
                               .mesh = mesh,
                               .is_torn = axis->is_torn,
                               .pin_centers = axis->pin_centers,
                               .axis = axis};
    mesh->positions = body->positions = IO_FRAMES_NEW(recording, float, floats);
    mesh->normals = body->normals = IO_FRAMES_NEW(recording, float, floats);
    sup_vec3 side = {0};
    for (uint32_t frame = 0; frame < recording->frame_count; frame++) {
        io_pass_frame(recording);
        for (tube *t = tubes; t < tubes + count; t++) {
            if (recording->loops && frame > 0) // so that it also ends with the twist that it had
                t->side =
                    v3_lerp(t->side, t->first_side, 1 / (float)(recording->frame_count - frame));
            side = sweep(t, side, io_recorded_positions(axis, frame), radius,
                         body->positions + frame * floats, body->normals + frame * floats);
            t->first_side = frame == 0 ? t->side : t->first_side;
        }
    }
    free(tubes);
}
