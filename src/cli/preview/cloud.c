#include "cli/preview/cloud.h"

#include <stdlib.h>

#define PROBES 30000 // particles whose places are ranked, from all moments
#define TRIM 0.02    // of what shows, left out of the core at each of its six sides

// Between the core and the fence, in lengths of the core. The wider is taken on a side where that
// holds everything, so that the tips of a shape are not cut off.
#define MARGIN 0.25F
#define WIDE_MARGIN 0.6F

typedef struct strictness {
    float faintest; // opacity that is framed, as a share of the strongest
    float reach;    // the share of a particle's radius that is
} strictness;

// A preview lets faint fringes go, to show the rest larger.
static const strictness LOOSE = {0.1F, 0.7F}, WHOLE = {0.02F, 1};

typedef struct probe {
    pv_vec place;
    float key, weight;
} probe;

typedef struct probes {
    probe *items;
    size_t count;
} probes;

static float opacity_of(const io_recorded_emitter *emitter, const sup_particle *p) {
    bool adds = emitter->states[p->state].render.blend == SUP_BLEND_ADD;
    return p->color[3] * (adds ? pv_max(pv_max(p->color[0], p->color[1]), p->color[2]) : 1);
}

float cli_particle_weight(const io_recorded_emitter *emitter, const sup_particle *particle) {
    return opacity_of(emitter, particle) * particle->size;
}

// Their weights sum to the root of what the troupe shows, so that sparks count beside smoke.
static void probe_troupe(cli_cloud *cloud, const cli_troupe *troupe, probes *found) {
    const io_particle_frame *frames = troupe->emitter->frames;
    uint64_t total = 0;
    for (uint32_t m = 0; m < cloud->moments.count; m++)
        total += frames[cloud->moments.frames[m]].count;
    uint64_t stride = 1 + total * cloud->troupes->count / PROBES, next = 0;
    size_t first = found->count;
    double sum = 0;
    for (uint32_t m = 0; m < cloud->moments.count; m++) {
        io_pass_frame(cloud->troupes->recording);
        const io_particle_frame *frame = &frames[cloud->moments.frames[m]];
        for (; next < frame->count; next += stride) {
            const sup_particle *p = &frame->particles[next];
            probe made = {.place = pv_from_vec3(p->position) - cloud->travel[m],
                          .weight = cli_particle_weight(troupe->emitter, p) * troupe->radius};
            if (!cli_troupe_has(troupe, p) || !pv_is_drawable(made.place) || !(made.weight > 0))
                continue;
            *IO_APPEND(found->items, found->count) = made;
            sum += made.weight;
            cloud->strongest = pv_max(opacity_of(troupe->emitter, p), cloud->strongest);
        }
        next -= frame->count;
    }
    for (size_t i = first; i < found->count; i++)
        found->items[i].weight *= (float)sqrt((double)stride / sum);
}

static int by_key(const void *a, const void *b) {
    const probe *p = a, *q = b;
    return (p->key > q->key) - (p->key < q->key);
}

static cli_box find_core(probes found) {
    cli_box core = CLI_EMPTY_BOX;
    double total = 0;
    for (size_t i = 0; i < found.count; i++)
        total += found.items[i].weight;
    for (int axis = 0; found.count > 0 && axis < 3; axis++) {
        for (size_t i = 0; i < found.count; i++)
            found.items[i].key = found.items[i].place[axis];
        qsort(found.items, found.count, sizeof *found.items, by_key);
        double below = 0;
        for (size_t i = 0; i < found.count && below < (1 - TRIM) * total; i++) {
            if (below <= TRIM * total)
                core.low[axis] = found.items[i].key;
            core.high[axis] = found.items[i].key;
            below += found.items[i].weight;
        }
    }
    return core;
}

static void take_in(pv_vec center, float radius, void *user) {
    cli_box *box = user;
    pv_vec reach = {radius, radius, radius, 0};
    *box = cli_boxes_joined(*box, (cli_box){center - reach, center + reach});
}

static void take_in_middle(pv_vec center, float radius, void *user) {
    (void)radius;
    take_in(center, 0, user);
}

static cli_box find_fence(cli_cloud cloud) {
    cli_box core = cloud.core, all = CLI_EMPTY_BOX;
    cloud.fence = (cli_box){all.high, all.low};
    cli_cloud_visit(&cloud, take_in_middle, &all);
    pv_vec sides = core.high - core.low;
    float longest = pv_max(pv_max(sides[0], sides[1]), sides[2]);
    sides = pv_higher(sides, (pv_vec){1, 1, 1, 0} * (longest / 2));
    pv_vec narrow = sides * MARGIN, wide = sides * WIDE_MARGIN;
    return (cli_box){core.low - pv_select(all.low >= core.low - wide, wide, narrow),
                     core.high + pv_select(all.high <= core.high + wide, wide, narrow)};
}

cli_cloud cli_find_cloud(const cli_troupes *troupes, cli_moments moments, const pv_vec *travel,
                         bool is_whole) {
    cli_cloud cloud = {troupes, moments, travel, is_whole, .bounds = CLI_EMPTY_BOX};
    probes found = {0};
    for (uint32_t t = 0; t < troupes->count; t++)
        probe_troupe(&cloud, &troupes->items[t], &found);
    cloud.fence = cloud.core = find_core(found);
    free(found.items);
    if (cli_box_is_empty(cloud.core))
        return cloud;
    cloud.fence = find_fence(cloud);
    cli_cloud_visit(&cloud, take_in, &cloud.bounds);
    return cloud;
}

static bool is_fenced(const cli_cloud *cloud, pv_vec place) {
    return pv_is_drawable(place) &&
           !pv_any((place < cloud->fence.low) | (place > cloud->fence.high));
}

void cli_cloud_visit(const cli_cloud *cloud, void (*visit)(pv_vec center, float radius, void *user),
                     void *user) {
    const strictness *rule = cloud->is_whole ? &WHOLE : &LOOSE;
    for (uint32_t t = 0; t < cloud->troupes->count; t++) {
        const cli_troupe *troupe = &cloud->troupes->items[t];
        float reach = troupe->radius * (troupe->sprite ? rule->reach : 1);
        for (uint32_t m = 0; m < cloud->moments.count; m++) {
            io_pass_frame(cloud->troupes->recording);
            const io_particle_frame *frame = &troupe->emitter->frames[cloud->moments.frames[m]];
            sup_particle_render render = cli_troupe_render(troupe, frame);
            for (uint32_t i = 0; i < frame->count; i++) {
                const sup_particle *p = &frame->particles[i];
                pv_vec place = pv_from_vec3(p->position) - cloud->travel[m];
                if (!cli_troupe_has(troupe, p) || !is_fenced(cloud, place) ||
                    !(opacity_of(troupe->emitter, p) > rule->faintest * cloud->strongest))
                    continue;
                visit(place, p->size * reach, user);
                pv_vec tail = place - pv_from_vec3(p->velocity) * pv_min(render.stretch, p->age);
                if (render.as == SUP_AS_STREAK && is_fenced(cloud, tail))
                    visit(tail, p->size * reach, user);
            }
        }
    }
}
