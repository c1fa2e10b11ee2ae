#include "core/driver.h"

#include "core/error.h"
#include "core/float_mode.h"
#include "core/hash.h"
#include "core/math.h"
#include <string.h>

static uint64_t row_bit(const sup_driven *driven, const sup_param *param) {
    return (uint64_t)1 << min_u((uint32_t)(param - driven->table->rows), 63);
}

static sup_status find_live(const sup_driven *driven, const char *name, const sup_param **param,
                            sup_error *error) {
    SUP_REQUIRE(name, error);
    *param = sup_def_find(driven->table, name);
    if (!*param)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%s has no parameter \"%s\"",
                        driven->table->name, name);
    if (!((*param)->flags & SUP_PARAM_LIVE))
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%s cannot change while running", name);
    return SUP_OK;
}

static void remove_driver(sup_driven *driven, const sup_param *param) {
    for (sup_driver **link = &driven->drivers; *link; link = &(*link)->next) {
        sup_driver *driver = *link;
        if (driver->param != param)
            continue;
        *link = driver->next;
        driven->changed |= row_bit(driven, param);
        sup_pool_free(&driver->pool);
        return;
    }
}

static sup_status set_constant(sup_driven *driven, const sup_param *param, const float *value,
                               sup_error *error) {
    SUP_TRY(sup_param_check(param, value, error));
    remove_driver(driven, param);
    if (sup_param_write(param, driven->def, value))
        driven->changed |= row_bit(driven, param);
    return SUP_OK;
}

sup_status sup_driven_set(sup_driven *driven, const char *name, float value, sup_error *error) {
    const sup_param *param;
    SUP_TRY(find_live(driven, name, &param, error));
    if (param->type == SUP_PARAM_VEC3)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%s is a vector; bind it instead", name);
    return set_constant(driven, param, (float[3]){value, value}, error);
}

// Returns whether the value changed.
static bool sample(const sup_param *param, const sup_track *track, double time, float *value) {
    if (track->keys.count == 0)
        return false;
    sup_vec3 old = v3_load(value);
    sup_track_sample(track, time, value);
    for (uint32_t i = 0; i < track->width; i++) // Hermite keys may overshoot
        value[i] = clamp_f(value[i], param->min, param->max);
    return !v3_equal(old, v3_load(value));
}

static void update(sup_driven *driven, sup_driver *driver, double time) {
    bool changed = sample(driver->param, &driver->from_keys, time, driver->from);
    sample(driver->param, &driver->to_keys, time, driver->to);
    if (sup_param_write(driver->param, driven->def, driver->to) || changed)
        driven->changed |= row_bit(driven, driver->param);
}

void sup_driven_update(sup_driven *driven, double time) {
    for (sup_driver *driver = driven->drivers; driver; driver = driver->next)
        update(driven, driver, time);
}

sup_status sup_value_copy(const sup_param *param, const sup_value *value, sup_pool *pool,
                          sup_track *track, float *constant, sup_error *error) {
    if (value->keys.count == 0) {
        memcpy(constant, value->constant, param_width(param) * sizeof *constant);
        return sup_param_check(param, constant, error);
    }
    if (!(param->flags & SUP_PARAM_KEYED))
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%s cannot have keys", param->name);
    SUP_TRY(sup_track_copy(track, &value->keys, param_width(param), param->name, pool, error));
    for (uint32_t k = 0; k < track->keys.count; k++)
        SUP_TRY(sup_param_check(param, sup_track_value(track, k), error));
    return SUP_OK;
}

static sup_status copy_binding(sup_driver *driver, const sup_binding *binding,
                               const sup_map_resolver *maps, sup_error *error) {
    const sup_param *param = driver->param;
    sup_pool *pool = &driver->pool;
    SUP_TRY(sup_value_copy(param, &binding->to, pool, &driver->to_keys, driver->to, error));
    if (!binding->map)
        return SUP_OK;
    if (!maps || !(param->flags & SUP_PARAM_MAPPED))
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%s cannot have a map", param->name);
    SUP_TRY(sup_value_copy(param, &binding->from, pool, &driver->from_keys, driver->from, error));
    driver->weights = SUP_TAKE(pool, float, maps->weight_count);
    if (!driver->weights)
        return SUP_FAIL_MEMORY(error);
    return maps->resolve(maps->object, binding->map, driver->weights, error);
}

// Before it is first sampled.
static uint64_t digest_of(const sup_driver *driver, uint32_t weight_count) {
    uint64_t digest = hash_word(driver->param->offset, driver->from_keys.digest);
    digest = sup_hash_bytes(hash_word(digest, driver->to_keys.digest), driver->from,
                            sizeof driver->from);
    digest = sup_hash_bytes(digest, driver->to, sizeof driver->to);
    return sup_hash_bytes(digest, driver->weights, weight_count * sizeof *driver->weights);
}

sup_status sup_driven_bind(sup_driven *driven, const sup_binding *binding, double time,
                           const sup_map_resolver *maps, const sup_allocator *allocator,
                           sup_error *error) {
    const sup_param *param;
    SUP_REQUIRE(binding, error);
    SUP_TRY(find_live(driven, binding->param, &param, error));
    if (!binding->map && binding->to.keys.count == 0)
        return set_constant(driven, param, binding->to.constant, error);

    sup_driver *driver = SUP_NEW_OWNER(allocator, sup_driver);
    if (!driver)
        return SUP_FAIL_MEMORY(error);
    driver->param = param;
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = copy_binding(driver, binding, maps, error);
    if (status != SUP_OK) {
        sup_pool_free(&driver->pool);
        return leave_with(host_mode, status);
    }
    remove_driver(driven, param);
    driver->digest = digest_of(driver, maps && driver->weights ? maps->weight_count : 0);
    sup_driver **link = &driven->drivers;
    while (*link && (*link)->param < param)
        link = &(*link)->next;
    driver->next = *link;
    *link = driver;
    driven->changed |= row_bit(driven, param);
    update(driven, driver, time);
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_driven_bind_all(sup_driven *driven, const sup_binding *bindings, uint32_t count,
                               double time, const sup_map_resolver *maps,
                               const sup_allocator *allocator, sup_error *error) {
    if (count > 0)
        SUP_REQUIRE(bindings, error);
    for (uint32_t i = 0; i < count; i++)
        SUP_TRY(sup_driven_bind(driven, &bindings[i], time, maps, allocator, error));
    return SUP_OK;
}

void sup_driven_free(sup_driven *driven) {
    while (driven->drivers)
        remove_driver(driven, driven->drivers->param);
}

const sup_driver *sup_driven_find(const sup_driven *driven, size_t offset) {
    const sup_driver *driver = driven->drivers;
    while (driver && driver->param->offset != offset)
        driver = driver->next;
    return driver;
}

sup_curve sup_driven_curve(const sup_driven *driven, size_t offset) {
    const sup_driver *driver = sup_driven_find(driven, offset);
    sup_curve curve = {driver ? driver->from[0] : 0, .weights = driver ? driver->weights : NULL};
    memcpy(&curve.to, (const char *)driven->def + offset, sizeof curve.to);
    return curve;
}

void sup_driven_forget(sup_driven *driven, size_t offset) {
    for (uint32_t i = 0; i < driven->table->count && driven->changed >> i; i++)
        if (driven->table->rows[i].offset == offset)
            driven->changed &= ~((uint64_t)1 << i);
}

bool sup_driven_changed(const sup_driven *driven, size_t offset, size_t size) {
    for (uint32_t i = 0; i < driven->table->count && driven->changed >> i; i++) {
        size_t field = driven->table->rows[i].offset;
        if (driven->changed >> i & 1 && field >= offset && field < offset + size)
            return true;
    }
    return false;
}
