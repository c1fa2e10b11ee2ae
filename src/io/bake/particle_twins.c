#include "io/bake/particle_twins.h"

#include "core/math.h" // inline vector arithmetic alone
#include <stdlib.h>

// A gap is closed unseen if it is this share of the way that a particle goes in the fade, plus its
// width. That changes its speed by 40% at the most.
#define UNSEEN_GAP 0.25F

static int by_birth(const void *a, const void *b) {
    const io_lifeline *p = a, *q = b;
    return (p->birth > q->birth) - (p->birth < q->birth);
}

static int by_seed_and_time(const void *a, const void *b) {
    const io_lifeline *p = *(io_lifeline *const *)a, *q = *(io_lifeline *const *)b;
    if (p->seed != q->seed)
        return p->seed < q->seed ? -1 : 1;
    return p->born != q->born ? (p->born < q->born ? -1 : 1) : by_birth(p, q);
}

// Adds a line for each particle that the frame before lacks.
static void add_arrivals(io_loop_side *side, uint32_t frame, double time) {
    io_particle_frame now = side->frames[frame];
    io_particle_frame before = frame ? side->frames[frame - 1] : (io_particle_frame){0};
    for (uint32_t i = 0, old = 0; i < now.count; i++) {
        const sup_particle *p = &now.particles[i];
        while (old < before.count && before.particles[old].birth < p->birth)
            old++;
        if (old == before.count || before.particles[old].birth != p->birth)
            *IO_APPEND(side->lines, side->line_count) = (io_lifeline){
                .birth = p->birth, .seed = p->seed, .strand = p->strand, .born = time - p->age};
    }
}

static void find_lines(io_loop_side *side, const io_particle_fade *fade) {
    for (uint32_t frame = 0; frame < fade->frame_count; frame++)
        add_arrivals(side, frame, fade->times[frame]);
    if (side->line_count == 0)
        return;
    qsort(side->lines, side->line_count, sizeof *side->lines, by_birth);
    size_t kept = 1; // one that a region hid for a while has arrived twice
    for (size_t i = 1; i < side->line_count; i++)
        if (side->lines[i].birth != side->lines[kept - 1].birth)
            side->lines[kept++] = side->lines[i];
    side->line_count = kept;
}

size_t io_lines_before(const io_loop_side *side, uint32_t birth) {
    size_t low = 0, high = side->line_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (side->lines[middle].birth < birth)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void io_show_frame(io_loop_side *side, uint32_t frame) {
    for (size_t i = 0; i < side->line_count; i++)
        side->lines[i].now = NULL;
    for (uint32_t i = 0; i < side->frames[frame].count; i++) {
        const sup_particle *particle = &side->frames[frame].particles[i];
        side->lines[io_lines_before(side, particle->birth)].now = particle;
    }
}

static io_lifeline **sorted_by_seed(const io_loop_side *side) {
    io_lifeline **sorted = IO_ALLOCATE(io_lifeline *, side->line_count);
    for (size_t i = 0; i < side->line_count; i++)
        sorted[i] = &side->lines[i];
    qsort((void *)sorted, side->line_count, sizeof(io_lifeline *), by_seed_and_time);
    return sorted;
}

// Particles that outlive a period share their seed with others that show, so the age counts too.
static void pair_by_seed(const io_loop_side *end, const io_loop_side *lead, double period) {
    io_lifeline **a = sorted_by_seed(end), **b = sorted_by_seed(lead);
    for (size_t i = 0, j = 0; i < end->line_count && j < lead->line_count;) {
        if (a[i]->seed == b[j]->seed && fabs(a[i]->born - b[j]->born) < period / 2) {
            a[i]->twin = b[j];
            b[j++]->twin = a[i++];
        } else if (by_seed_and_time((void *)&a[i], (void *)&b[j]) < 0) {
            i++;
        } else {
            j++;
        }
    }
    free((void *)a);
    free((void *)b);
}

// From the last frame back, which leaves each pair with its first gap.
static void measure_gaps(io_loop_side *end, io_loop_side *lead, const io_particle_fade *fade) {
    for (uint32_t frame = fade->frame_count; frame-- > 0;) {
        io_show_frame(end, frame);
        io_show_frame(lead, frame);
        for (size_t i = 0; i < lead->line_count; i++)
            lead->lines[i].frame_count += lead->lines[i].now != NULL;
        for (size_t i = 0; i < end->line_count; i++) {
            io_lifeline *line = &end->lines[i];
            const sup_particle *p = line->now;
            line->frame_count += p != NULL;
            if (!p || !line->twin || !line->twin->now)
                continue;
            line->gap = v3_sub(line->twin->now->position, p->position);
            line->widest_gap = max_f(line->widest_gap, v3_length(line->gap));
            float way = v3_length(p->velocity) * (float)fade->length + p->size;
            line->allowed_gap = max_f(line->allowed_gap, UNSEEN_GAP * way);
        }
    }
}

void io_pair_twins(io_loop_side *end, io_loop_side *lead, const io_particle_fade *fade) {
    find_lines(end, fade);
    find_lines(lead, fade);
    pair_by_seed(end, lead, fade->period);
    measure_gaps(end, lead, fade);
    for (size_t i = 0; !fade->pulls_back && i < end->line_count; i++) {
        io_lifeline *line = &end->lines[i];
        if (line->twin && line->widest_gap > line->allowed_gap) {
            line->twin->twin = NULL;
            line->twin = NULL;
            line->gap = v3_all(0);
        }
    }
}
