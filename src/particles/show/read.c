#include "particles/show/read.h"

#include "core/error.h"
#include "core/float_mode.h"
#include "core/tasks.h"
#include "particles/params.h"
#include "particles/show/instances.h"
#include "particles/show/vertices.h"

enum { READING_COST = 6 }; // ns for each
enum { HANDFUL = 64 };     // instances that are made into vertices at a time

sup_status sup_query_adopt(const sup_particle_query *given, sup_particle_query *query,
                           sup_error *error) {
    if (!given) {
        *query = sup_particle_query_default();
        return SUP_OK;
    }
    SUP_TRY(sup_def_adopt(&sup_particle_query_table, given, query, error));
    sup_transform origin = sup_transform_at(query->origin.x, query->origin.y, query->origin.z);
    if (sup_transform_check(&origin, NULL) != SUP_OK)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "the query's origin is no place in the world");
    return SUP_OK;
}

sup_particle_render sup_render_of(const sup_live_emitter *emitter, uint32_t state) {
    const sup_emitter_def *def = &behaviour_of(emitter, state)->def;
    sup_particle_render render = def->render;
    render.flat |= def_tumbles(def) && (render.as == SUP_AS_SPRITE || render.as == SUP_AS_TRIANGLE);
    return render;
}

typedef struct filling {
    const sup_particle_buffers *buffers;
    sup_dvec3 origin;
    uint32_t count;
    sup_drawing *drawing; // or null
} filling;

static bool fill_buffers(void *user, const sup_sight *sight) {
    filling *f = user;
    uint32_t count = min_u(sight->count, f->buffers->capacity - f->count);
    sup_write_instances(sight, 0, count, f->origin, f->buffers, f->count);
    f->count += count;
    return f->count < f->buffers->capacity;
}

static bool fill_vertices(void *user, const sup_sight *sight) {
    const filling *f = user;
    bool has_room = true;
    for (uint32_t first = 0; has_room && first < sight->count; first += HANDFUL) {
        uint32_t count = min_u(sight->count - first, HANDFUL);
        sup_write_instances(sight, first, count, f->origin, f->buffers, 0);
        has_room = sup_draw_particles(f->drawing, (const sup_particle *)f->buffers->positions.data,
                                      count, NULL);
    }
    return has_room;
}

// Threads first count what shows in each piece of the pool, and so know where to write it.
typedef struct sharing {
    const sup_reading *reading;
    const sup_particle_buffers *buffers;
    sup_sight_wish wish;
    sup_cut cut;
    sup_sight_tally tallies[SUP_MOST_PIECES]; // of each piece; then of all before it
} sharing;

static void count_pieces(uint32_t begin, uint32_t end, void *user) {
    sharing *s = user;
    for (uint32_t piece = begin; piece < end; piece++)
        s->tallies[piece] =
            sup_sight_count(s->reading->emitter, &s->reading->world, s->wish.states,
                            piece_start(s->cut, piece), piece_start(s->cut, piece + 1));
}

static void fill_pieces(uint32_t begin, uint32_t end, void *user) {
    const sharing *s = user;
    filling f = {s->buffers, s->reading->query.origin, s->tallies[begin].shown, NULL};
    if (f.count < s->buffers->capacity)
        sup_sight_pool(s->reading->emitter, &s->reading->world, s->wish, piece_start(s->cut, begin),
                       piece_start(s->cut, end), fill_buffers, &f);
}

static uint32_t fill_on_threads(const sup_reading *reading, const sup_particle_buffers *buffers,
                                sup_sight_wish wish) {
    sharing s = {reading, buffers, wish, .cut = cut_of(reading->emitter->state.count, SUP_BLOCK)};
    sup_run_tasks(reading->world.scheduler, count_pieces, &s, s.cut.pieces);
    sup_sight_tally all = {0};
    for (uint32_t piece = 0; piece < s.cut.pieces; piece++) {
        sup_sight_tally own = s.tallies[piece];
        s.tallies[piece] = all;
        all = (sup_sight_tally){all.shown + own.shown, all.alive + own.alive};
    }
    sup_run_tasks(reading->world.scheduler, fill_pieces, &s, s.cut.pieces);
    filling f = {buffers, reading->query.origin, min_u(all.shown, buffers->capacity), NULL};
    sup_sight_newborn(reading->emitter, &reading->world, wish, all.alive, fill_buffers, &f);
    return f.count;
}

static uint32_t fill(const sup_reading *reading, const sup_particle_buffers *buffers,
                     sup_drawing *drawing) {
    const sup_live_emitter *emitter = reading->emitter;
    if (emitter->is_waiting)
        return 0;
    sup_sight_wish wish = sup_wish_for(buffers, reading->query.states);
    uint64_t work = (uint64_t)min_u(emitter->state.count, buffers->capacity) * READING_COST;
    if (!drawing && scheduler_for(reading->world.scheduler, work))
        return fill_on_threads(reading, buffers, wish);
    filling f = {buffers, reading->query.origin, 0, drawing};
    sup_sight_all(emitter, &reading->world, wish, drawing ? fill_vertices : fill_buffers, &f);
    return f.count;
}

// Gives buffers that fill the room.
static sup_status make_sorting_room(const sup_reading *reading, sup_particle_buffers *buffers,
                                    sup_error *error) {
    sup_sorting_room *room = reading->room;
    uint32_t most =
        reading->emitter->is_waiting ? 0 : sup_sight_most(reading->emitter, &reading->world);
    if (most > room->capacity) {
        sup_pool_free(&room->pool);
        most = min_u(most + most / 2, reading->emitter->capacity);
        *room = (sup_sorting_room){.pool = sup_pool_make(&reading->emitter->pool.allocator)};
        room->particles = sup_pool_take_scratch(&room->pool, most, sizeof(sup_particle));
        room->order = sup_pool_take_scratch(&room->pool, most, 2 * sizeof(sup_keyed));
        if (room->pool.failed)
            return SUP_FAIL(error, SUP_ERROR_OUT_OF_MEMORY, "out of memory to sort %u particles",
                            most);
        room->capacity = most;
    }
    *buffers = sup_particle_buffers_of(room->particles, room->capacity);
    return SUP_OK;
}

sup_status sup_read_instances(const sup_reading *reading, const sup_particle_buffers *given,
                              uint32_t *count, sup_error *error) {
    SUP_REQUIRE(count, error);
    SUP_TRY(sup_check_size(given, "sup_particle_buffers",
                           SUP_SIZE_THROUGH(sup_particle_buffers, strands), sizeof *given, error));
    sup_particle_buffers widened = {.size = sizeof widened}, *buffers = &widened;
    sup_read_sized(buffers, given);
    if (reading->query.order == SUP_ORDER_NONE) {
        *count = fill(reading, buffers, NULL);
        return SUP_OK;
    }
    const sup_sorting_room *room = reading->room;
    sup_particle_buffers whole;
    SUP_TRY(make_sorting_room(reading, &whole, error));
    whole.orientations.data = buffers->orientations.data ? whole.orientations.data : NULL;
    whole.velocities.data = buffers->velocities.data ? whole.velocities.data : NULL;
    uint32_t shown = fill(reading, &whole, NULL);
    sup_viewer viewer = sup_viewer_of(&reading->query);
    if (shown > 0)
        sup_order_for_drawing(&viewer, room->particles, shown, room->order);
    *count = min_u(shown, buffers->capacity);
    for (uint32_t i = 0; i < *count; i++)
        sup_put_instance(&room->particles[room->order[i].item], buffers, i);
    return SUP_OK;
}

static sup_particle_buffers needed_for(const sup_particle_render *render,
                                       sup_particle_buffers buffers) {
    buffers.orientations.data = render->flat ? buffers.orientations.data : NULL;
    buffers.velocities.data = render->as == SUP_AS_STREAK ? buffers.velocities.data : NULL;
    buffers.frames.data =
        render->frames.columns * render->frames.rows > 1 ? buffers.frames.data : NULL;
    buffers.states.data = buffers.seeds.data = NULL;
    return buffers;
}

sup_status sup_read_vertices(const sup_reading *reading, sup_particle_vertices *vertices,
                             sup_error *error) {
    uint32_t state = reading->query.states ? lowest_bit(reading->query.states) : 0;
    sup_particle_render render =
        sup_render_of(reading->emitter, state < reading->emitter->state_count ? state : 0);
    sup_drawing drawing;
    SUP_TRY(sup_drawing_begin(&drawing, &render, &reading->query, vertices, error));
    sup_particle handful[HANDFUL];
    sup_particle_buffers buffers = sup_particle_buffers_of(handful, HANDFUL);
    bool sorts = drawing_sorts(&drawing);
    if (sorts)
        SUP_TRY(make_sorting_room(reading, &buffers, error));
    buffers = needed_for(&render, buffers);
    uint32_t gathered = fill(reading, &buffers, sorts ? NULL : &drawing);
    sup_draw_particles(&drawing, reading->room->particles, gathered, reading->room->order);
    sup_write_sized(vertices, &drawing.out);
    return SUP_OK;
}

static sup_status check_render(const sup_particle_render *render, sup_error *error) {
    SUP_REQUIRE(render, error);
    SUP_TRY(SUP_CHECK_RESERVED(render, error));
    sup_emitter_def def = sup_emitter_def_default(), checked;
    def.render = *render;
    return sup_def_adopt(&sup_emitter_table, &def, &checked, error);
}

static sup_status make_vertices(const sup_particle *particles, uint32_t count,
                                const sup_particle_render *render, const sup_particle_query *given,
                                sup_pool *scratch, sup_particle_vertices *vertices,
                                sup_error *error) {
    sup_particle_query query;
    sup_drawing drawing;
    SUP_TRY(check_render(render, error));
    SUP_TRY(sup_query_adopt(given, &query, error));
    SUP_TRY(sup_drawing_begin(&drawing, render, &query, vertices, error));
    sup_keyed *order = drawing_sorts(&drawing) && count > 0
                           ? sup_pool_take_scratch(scratch, count, 2 * sizeof *order)
                           : NULL;
    if (scratch->failed)
        return SUP_FAIL_MEMORY(error);
    sup_draw_particles(&drawing, particles, count, order);
    sup_write_sized(vertices, &drawing.out);
    return SUP_OK;
}

sup_status sup_particles_make_vertices(const sup_particle *particles, uint32_t count,
                                       const sup_particle_render *render,
                                       const sup_particle_query *query,
                                       const sup_allocator *allocator,
                                       sup_particle_vertices *vertices, sup_error *error) {
    if (count > 0)
        SUP_REQUIRE(particles, error);
    SUP_TRY(sup_allocator_check(allocator, error));
    sup_pool scratch = sup_pool_make(allocator);
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = leave_with(
        host_mode, make_vertices(particles, count, render, query, &scratch, vertices, error));
    sup_pool_free(&scratch);
    return status;
}
