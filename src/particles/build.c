#include "particles/build.h"

#include "collide/choice.h"
#include "core/cycle.h"
#include "core/error.h"
#include "core/kernels.h"
#include "core/sort.h"
#include "particles/family.h"
#include "particles/params.h"
#include "particles/schedule.h"
#include <string.h>

static const sup_particle_kernels *const particle_kernels[SUP_ISA_COUNT] =
    SUP_KERNELS_BY_ISA(sup_particle_kernels);

// Each point is `width` floats.
static sup_status adopt_curve(const float **curve, uint32_t count, size_t width, const char *name,
                              sup_pool *pool, sup_error *error) {
    if (count > SUP_MAX_CURVE_POINTS)
        return SUP_FAIL(error, SUP_ERROR_LIMIT, "the curve of %s has %u points; the limit is %u",
                        name, count, SUP_MAX_CURVE_POINTS);
    if (count == 0)
        return SUP_OK;
    if (!*curve)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "the curve of %s is null", name);
    for (size_t i = 0; i < count * width; i++) {
        float value = (*curve)[i], least = i >= width ? (*curve)[i - width] : 0;
        if (i % width == 0 && !(value >= least && value <= 1))
            return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                            "point %u of the curve of %s is at %g of life; expected %g to 1",
                            (uint32_t)(i / width), name, value, least);
        if (!(fabsf(value) <= 1e6F))
            return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                            "point %u of the curve of %s holds %g; expected a number within 1e6",
                            (uint32_t)(i / width), name, value);
    }
    *curve = sup_pool_copy(pool, *curve, count * width, sizeof(float));
    return *curve ? SUP_OK : SUP_FAIL_MEMORY(error);
}

static sup_status adopt_looks(sup_emitter_def *def, sup_pool *pool, sup_error *error) {
    sup_over_life *values[] = {&def->size, &def->spin, &def->alpha, &def->orbit.radius};
    static const char *const names[] = {"size", "spin", "alpha", "orbit.radius"};
    for (size_t i = 0; i < 4; i++)
        SUP_TRY(adopt_curve(&values[i]->curve, values[i]->point_count, 2, names[i], pool, error));
    SUP_TRY(adopt_curve(&def->color.curve, def->color.point_count, 4, "color", pool, error));
    if (!words_are_zero(def->render.reserved, sizeof def->render.reserved))
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "render.reserved must be zeros");
    return sup_zone_adopt(&def->region, "region", pool, error);
}

static sup_status check_bursts(const sup_emitter_def *def, sup_error *error) {
    if (def->burst_count > SUP_MAX_BURSTS)
        return SUP_FAIL(error, SUP_ERROR_LIMIT, "there are %u bursts; the limit is %u",
                        def->burst_count, SUP_MAX_BURSTS);
    SUP_REQUIRE(def->bursts, error);
    for (uint32_t i = 0; i < def->burst_count; i++) {
        const sup_burst *burst = &def->bursts[i];
        if (!(burst->time >= 0 && (float)min_d(burst->time, 2e7) <= min_f(def->duration, 1e7F)))
            return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                            "burst %u is at %g s; expected 0 to %g s, the emitter's duration", i,
                            burst->time, min_f(def->duration, 1e7F));
        if (burst->reserved)
            return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "burst %u: reserved must be 0", i);
    }
    return SUP_OK;
}

// In the order of their times.
static sup_status adopt_bursts(sup_emitter_def *def, sup_pool *pool, sup_error *error) {
    uint32_t count = def->burst_count;
    if (count == 0)
        return SUP_OK;
    SUP_TRY(check_bursts(def, error));
    sup_pool scratch = sup_pool_make(&pool->allocator);
    sup_keyed *order = SUP_TAKE(&scratch, sup_keyed, (size_t)2 * count);
    sup_burst *sorted = SUP_TAKE(pool, sup_burst, count);
    if (order && sorted) {
        for (uint32_t i = 0; i < count; i++)
            order[i] = (sup_keyed){(uint64_t)(def->bursts[i].time * 1e9), i};
        sup_sort(order, order + count, count);
        for (uint32_t i = 0; i < count; i++)
            sorted[i] = def->bursts[order[i].item];
        def->bursts = sorted;
    }
    sup_pool_free(&scratch);
    return order && sorted ? SUP_OK : SUP_FAIL_MEMORY(error);
}

static sup_status check_shape(const sup_emitter_def *def, sup_error *error) {
    enum { ANY = 1 << SUP_FROM_AUTO, SOLID = ANY | 1 << SUP_FROM_VOLUME | 1 << SUP_FROM_SURFACE };
    static const unsigned takes[] = {ANY,   SOLID, SOLID | 1 << SUP_FROM_EDGE,
                                     SOLID, ANY,   SOLID | 1 << SUP_FROM_VERTICES};
    if (!(takes[def->shape.kind] >> def->shape.from & 1))
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "a %s cannot emit from its %s",
                        sup_def_find(&sup_emitter_table, "shape.kind")->choices[def->shape.kind],
                        sup_def_find(&sup_emitter_table, "shape.from")->choices[def->shape.from]);
    const sup_birth_map *maps[] = {&def->maps.rate, &def->maps.speed, &def->maps.size,
                                   &def->maps.color};
    bool needs_mesh = def->shape.mesh || def->shape.skin.id;
    for (size_t i = 0; i < 4; i++)
        needs_mesh |= maps[i]->map || maps[i]->image.values;
    if (needs_mesh && def->shape.kind != SUP_SHAPE_MESH)
        return SUP_FAIL(
            error, SUP_ERROR_INVALID_ARGUMENT,
            "a mesh, a skin and maps are only for an emitter whose shape.kind is a mesh");
    return SUP_OK;
}

// Whether `name` is that parameter, or a group that it is in.
static bool names_cover(const char *name, const char *param) {
    size_t length = strlen(name);
    return strncmp(name, param, length) == 0 && (param[length] == 0 || param[length] == '.');
}

static bool names_any_of(const char *const *names, const char *group) {
    for (; *names; names++)
        if (names_cover(group, *names) || names_cover(*names, group))
            return true;
    return false;
}

static sup_status take_named(sup_behaviour *state, const char *name, const sup_emitter_def *given,
                             uint32_t index, sup_error *error) {
    bool is_known = strcmp(name, "region") == 0;
    for (uint32_t row = 0; row < sup_emitter_table.count; row++) {
        const sup_param *param = &sup_emitter_table.rows[row];
        if (!names_cover(name, param->name))
            continue;
        if (!(param->flags & SUP_PARAM_OF_STATE))
            return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                            "state %u names %s, which is the same for all of an emitter's states",
                            index, param->name);
        float value[3] = {0};
        sup_param_read(param, given, value);
        sup_param_write(param, &state->def, value);
        state->own_rows[row / 64] |= (uint64_t)1 << row % 64;
        is_known = true;
    }
    return is_known ? SUP_OK
                    : SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                               "state %u names \"%s\", which is no parameter of an emitter", index,
                               name);
}

// What has no row in the table goes with its group.
static void take_groups(sup_behaviour *state, const char *const *names,
                        const sup_emitter_def *given) {
    static const char *const looks[] = {"size", "spin", "alpha", "color", "orbit.radius"};
    static const char *const redrawn[] = {"life", "speed", "direction", "spread", "rotation"};
    for (uint32_t i = 0; i < 5; i++) {
        state->owns |= (uint32_t)names_any_of(names, looks[i]) << i;
        state->redraws |= (uint32_t)names_any_of(names, redrawn[i]) << i;
    }
    sup_emitter_def *def = &state->def;
    sup_over_life *to[] = {&def->size, &def->spin, &def->alpha, NULL, &def->orbit.radius};
    const sup_over_life *from[] = {&given->size, &given->spin, &given->alpha, NULL,
                                   &given->orbit.radius};
    for (uint32_t i = 0; i < 5; i++) {
        if (to[i] && state->owns >> i & 1) {
            to[i]->curve = from[i]->curve;
            to[i]->point_count = from[i]->point_count;
        }
    }
    if (state->owns & SUP_OWNS_COLOR) {
        def->color.curve = given->color.curve;
        def->color.point_count = given->color.point_count;
    }
    if (names_any_of(names, "region"))
        def->region = given->region;
}

static sup_status build_state(sup_live_emitter *emitter, const sup_particle_state *given,
                              uint32_t index, sup_error *error) {
    sup_behaviour *state = behaviour_of(emitter, index);
    sup_emitter_def whole;
    if (!given->params || !given->def)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "state %u needs its params and its def",
                        index);
    SUP_TRY(sup_def_adopt(&sup_emitter_table, given->def, &whole, error));
    state->def = emitter->own.def;
    state->params = (sup_driven){.table = &sup_emitter_table, .def = &state->def};
    for (const char *const *name = given->params; *name; name++)
        SUP_TRY(take_named(state, *name, &whole, index, error));
    if (whole.has_gravity && names_any_of(given->params, "gravity"))
        SUP_TRY(take_named(state, "has_gravity", &whole, index, error));
    if (whole.has_end_rotation && names_any_of(given->params, "end_rotation"))
        SUP_TRY(take_named(state, "has_end_rotation", &whole, index, error));
    take_groups(state, given->params, &whole);
    SUP_TRY(adopt_looks(&state->def, &emitter->pool, error));
    for (uint32_t i = 0; i < whole.binding_count; i++) {
        SUP_REQUIRE(whole.bindings, error);
        const sup_param *param = sup_def_find(&sup_emitter_table, whole.bindings[i].param);
        if (!param || owns_row(state, (size_t)(param - sup_emitter_table.rows)))
            SUP_TRY(sup_driven_bind(&state->params, &whole.bindings[i], emitter_time(emitter), NULL,
                                    &emitter->pool.allocator, error));
    }
    return SUP_OK;
}

static sup_status build_states(sup_live_emitter *emitter, sup_error *error) {
    const sup_emitter_def *def = &emitter->own.def;
    if (def->state_count == 0)
        return SUP_OK;
    if (def->state_count >= SUP_MAX_PARTICLE_STATES)
        return SUP_FAIL(error, SUP_ERROR_LIMIT,
                        "there are %u states; the limit is %u besides the emitter's own",
                        def->state_count, SUP_MAX_PARTICLE_STATES - 1);
    SUP_REQUIRE(def->states, error);
    emitter->others = SUP_TAKE(&emitter->pool, sup_behaviour, def->state_count);
    if (!emitter->others)
        return SUP_FAIL_MEMORY(error);
    emitter->state_count = (uint8_t)(def->state_count + 1);
    for (uint32_t i = 0; i < def->state_count; i++)
        SUP_TRY(build_state(emitter, &def->states[i], i + 1, error));
    return SUP_OK;
}

sup_status sup_emitter_build(sup_live_emitter *emitter, const sup_emitter_def *given, sup_isa isa,
                             sup_error *error) {
    sup_emitter_def *def = &emitter->own.def;
    sup_pool *pool = &emitter->pool;
    emitter->kernels = particle_kernels[isa];
    emitter->state_count = 1;
    emitter->state.clock = emitter->made_at;
    emitter->unmoved = SUP_NONE;
    emitter->own.params = (sup_driven){.table = &sup_emitter_table, .def = def};
    SUP_TRY(sup_def_adopt(&sup_emitter_table, given, def, error));
    SUP_TRY(check_shape(def, error));
    SUP_TRY(adopt_bursts(def, pool, error));
    SUP_TRY(adopt_looks(def, pool, error));
    SUP_TRY(sup_choice_copy(&def->colliders, def->collider_count, pool, error));
    SUP_TRY(sup_driven_bind_all(&emitter->own.params, def->bindings, def->binding_count,
                                emitter_time(emitter), NULL, &pool->allocator, error));
    emitter->timing.cycle = emitter_cycle(def, sup_life_at_birth(emitter));
    return build_states(emitter, error);
}

void sup_emitter_release(sup_live_emitter *emitter) {
    for (uint32_t i = 0; i < emitter->state_count; i++)
        sup_driven_free(&behaviour_of(emitter, i)->params);
    sup_pool_free(&emitter->event_pool);
    sup_pool_free(&emitter->swarm_pool);
    sup_pool_free(&emitter->pool);
}
