#include "io/bake/particle_loop.h"

#include "core/math.h" // inline vector arithmetic alone
#include <stdlib.h>

static bool draws_ribbons(const io_recorded_emitter *emitter) {
    for (uint32_t i = 0; i < emitter->state_count; i++)
        if (emitter->states[i].render.as == SUP_AS_RIBBON)
            return true;
    return false;
}

// One that shows for a single frame may lack a twin by rounding alone.
static bool all_have_twins(const io_loop_side *side) {
    for (size_t i = 0; i < side->line_count; i++)
        if (!side->lines[i].twin && side->lines[i].frame_count > 1)
            return false;
    return true;
}

static void part_twins(const io_loop_side *side) {
    for (size_t i = 0; i < side->line_count; i++) {
        side->lines[i].twin = NULL;
        side->lines[i].gap = v3_all(0);
    }
}

static uint32_t next_birth(const io_recording *recording, const io_particle_frame *frames) {
    uint32_t next = 0;
    for (uint32_t k = 0; k < recording->frame_count; k++) {
        io_pass_frame(recording);
        if (frames[k].count > 0)
            next = max_u(next, frames[k].particles[frames[k].count - 1].birth + 1);
    }
    return next;
}

// Those that fade in are counted as born at their own time, so the order of drawing runs on through
// the seam. `unused` is a birth after all of the bake's.
static void number_lines(const io_loop_side *end, const io_loop_side *lead, uint32_t unused) {
    uint32_t added = 0;
    size_t next = 0;
    for (size_t i = 0; i < lead->line_count; i++) {
        io_lifeline *line = &lead->lines[i];
        for (; next < end->line_count; next++) {
            io_lifeline *other = &end->lines[next];
            if (line->twin ? other > line->twin : other->twin || other->born > line->born)
                break;
            other->number = other->birth + added;
        }
        if (!line->twin)
            line->number = (next < end->line_count ? end->lines[next].birth : unused) + added++;
    }
    for (; next < end->line_count; next++)
        end->lines[next].number = end->lines[next].birth + added;
}

static void renumber(const io_loop_side *end, io_particle_frame *frame) {
    for (uint32_t i = 0; i < frame->count; i++) {
        size_t after = io_lines_before(end, frame->particles[i].birth + 1);
        if (after > 0)
            frame->particles[i].birth += end->lines[after - 1].number - end->lines[after - 1].birth;
    }
}

static sup_quat blend_orientations(sup_quat a, sup_quat b, float share) {
    bool are_equal = a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
    return are_equal ? a : quat_turned(a, v3_scale(quat_turn_between(a, b), share));
}

static sup_particle blend(const sup_particle *a, const sup_particle *b, float share) {
    sup_particle p = share < 0.5F ? *a : *b;
    if (share == 1)
        return p;
    p.position = v3_lerp(a->position, b->position, share);
    p.velocity = v3_lerp(a->velocity, b->velocity, share);
    p.size = lerp_f(a->size, b->size, share);
    p.age = lerp_f(a->age, b->age, share);
    p.rotation = a->rotation + share * remainderf(b->rotation - a->rotation, 360);
    p.orientation = blend_orientations(a->orientation, b->orientation, share);
    for (size_t i = 0; i < 4; i++)
        p.color[i] = lerp_f(a->color[i], b->color[i], share);
    return p;
}

// One whose twin has died, or is not yet born, keeps to the course between the two.
static sup_particle fade_alone(const sup_particle *particle, float weight, sup_vec3 to_twin) {
    sup_particle p = *particle;
    p.position = v3_add_scaled(p.position, to_twin, 1 - weight);
    p.color[3] *= weight;
    return p;
}

static void add_as(io_particle_frame *frame, sup_particle particle, uint32_t birth,
                   uint32_t strand) {
    particle.birth = birth;
    particle.strand = strand;
    frame->particles[frame->count++] = particle;
}

static int by_birth(const void *a, const void *b) {
    const sup_particle *p = a, *q = b;
    return (p->birth > q->birth) - (p->birth < q->birth);
}

static io_particle_frame fade_frame(io_loop_side *end, io_loop_side *lead, uint32_t frame,
                                    float share, bool has_ribbons) {
    io_show_frame(end, frame);
    io_show_frame(lead, frame);
    size_t most = (size_t)end->frames[frame].count + lead->frames[frame].count;
    io_particle_frame faded = {.particles = IO_ALLOCATE(sup_particle, most)};
    for (size_t i = 0; i < end->line_count; i++) {
        io_lifeline *line = &end->lines[i];
        const sup_particle *own = line->now, *twin = line->twin ? line->twin->now : NULL;
        if (own && twin) {
            line->gap = v3_sub(twin->position, own->position);
            add_as(&faded, blend(own, twin, share), line->number, line->strand);
        } else if (twin) {
            add_as(&faded, fade_alone(twin, share, v3_scale(line->gap, -1)), line->number,
                   line->strand);
        } else if (own && share < 1) {
            add_as(&faded, fade_alone(own, 1 - share, line->gap), line->number, line->strand);
        }
    }
    uint32_t sorted = faded.count;
    for (size_t i = 0; i < lead->line_count; i++) {
        const io_lifeline *line = &lead->lines[i];
        if (line->now && !line->twin)
            add_as(&faded, fade_alone(line->now, share, v3_all(0)), line->number,
                   has_ribbons ? ~line->strand : 0);
    }
    if (faded.count > sorted)
        qsort(faded.particles, faded.count, sizeof *faded.particles, by_birth);

    return faded;
}

void io_fade_particles(io_recording *recording, const io_recorded_emitter *emitter,
                       const io_particle_frame *lead_frames, const io_particle_fade *fade) {
    uint32_t first = recording->frame_count - fade->frame_count;
    io_loop_side end = {.frames = emitter->frames + first}, lead = {.frames = lead_frames};
    io_pair_twins(&end, &lead, fade);
    // A ribbon through some that move over and some that stay would zigzag.
    bool has_ribbons = draws_ribbons(emitter);
    if (has_ribbons && !(all_have_twins(&end) && all_have_twins(&lead))) {
        part_twins(&end);
        part_twins(&lead);
    }
    number_lines(&end, &lead, next_birth(recording, emitter->frames));
    for (uint32_t k = 0; k < first; k++) {
        io_pass_frame(recording);
        renumber(&end, &emitter->frames[k]);
    }
    for (uint32_t k = 0; k < fade->frame_count; k++) {
        io_particle_frame faded = fade_frame(&end, &lead, k, fade->shares[k], has_ribbons);
        const io_particle_frame *nearer = fade->shares[k] < 0.5F ? &end.frames[k] : &lead_frames[k];
        emitter->frames[first + k] =
            (io_particle_frame){io_spill_copy(recording->spill, &recording->arena, faded.particles,
                                              faded.count, sizeof *faded.particles),
                                faded.count, nearer->outlines};
        free(faded.particles);
    }
    free(end.lines);
    free(lead.lines);
}
