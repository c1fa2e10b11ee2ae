#include "core/def.h"

#include "core/error.h"
#include "core/math.h"
#include <string.h>

#define MAX_POSITION 1e12
#define MAX_SCALE 1e9F
#define MAX_TIME 1e12

const sup_param *sup_def_find(const sup_def_table *table, const char *name) {
    for (uint32_t i = 0; name && i < table->count; i++)
        if (strcmp(table->rows[i].name, name) == 0)
            return &table->rows[i];
    return NULL;
}

void sup_param_read(const sup_param *param, const void *def, float *value) {
    const char *field = (const char *)def + param->offset;
    if (param_is_floats(param)) {
        memcpy(value, field, param_width(param) * sizeof *value);
    } else if (param->type == SUP_PARAM_BOOL) {
        *value = *field != 0;
    } else {
        uint32_t whole;
        memcpy(&whole, field, sizeof whole);
        *value = (float)whole;
    }
}

bool sup_param_write(const sup_param *param, void *def, const float *value) {
    char *field = (char *)def + param->offset;
    float old[3] = {0};
    sup_param_read(param, def, old);
    if (param_is_floats(param)) {
        memcpy(field, value, param_width(param) * sizeof *value);
    } else if (param->type == SUP_PARAM_BOOL) {
        *(bool *)field = *value != 0;
    } else {
        uint32_t whole = (uint32_t)*value;
        memcpy(field, &whole, sizeof whole);
    }
    bool differs = false;
    for (uint32_t i = 0; i < param_width(param); i++)
        differs |= old[i] != value[i];
    return differs;
}

sup_status sup_param_check(const sup_param *param, const float *value, sup_error *error) {
    bool whole = !param_is_floats(param);
    for (uint32_t i = 0; i < param_width(param); i++) {
        if (value[i] >= param->min && value[i] <= param->max &&
            (!whole || value[i] == floorf(value[i])))
            continue;
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "%s %s %g; expected %s%g to %g%s%s",
                        param->name, param_width(param) > 1 ? "holds" : "is", value[i],
                        whole ? "a whole number from " : "", param->min, param->max,
                        *param->unit ? " " : "", param->unit);
    }
    return SUP_OK;
}

sup_status sup_transform_check(const sup_transform *transform, sup_error *error) {
    SUP_REQUIRE(transform, error);
    sup_dvec3 p = transform->position;
    sup_quat q = transform->rotation;
    sup_vec3 s = transform->scale;
    if (!(fabs(p.x) <= MAX_POSITION && fabs(p.y) <= MAX_POSITION && fabs(p.z) <= MAX_POSITION))
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "position is (%g, %g, %g); expected finite numbers within %g m", p.x, p.y,
                        p.z, MAX_POSITION);
    float length = fabsf(q.x) + fabsf(q.y) + fabsf(q.z) + fabsf(q.w);
    if (!isfinite(length) || length == 0)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "rotation is (%g, %g, %g, %g); expected a finite quaternion that is not 0",
                        q.x, q.y, q.z, q.w);
    if (!v3_is_finite(s) || v3_largest(s) > MAX_SCALE)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "scale is (%g, %g, %g); expected finite numbers within %g", s.x, s.y, s.z,
                        MAX_SCALE);
    return SUP_OK;
}

sup_status sup_time_check(const char *name, double time, sup_error *error) {
    return fabs(time) <= MAX_TIME
               ? SUP_OK
               : SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "%s is %g; expected a time within %g s",
                          name, time, MAX_TIME);
}

static uint32_t size_of(const void *sized) {
    uint32_t size;
    memcpy(&size, sized, sizeof size);
    return size;
}

sup_status sup_check_size(const void *given, const char *name, size_t first_size, size_t size,
                          sup_error *error) {
    if (!given)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "the %s is null", name);
    if (size_of(given) < first_size || size_of(given) > size)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "%s.size is %u; expected %u. It was never set, or the program was built "
                        "for a later version of Supple",
                        name, size_of(given), (uint32_t)size);
    return SUP_OK;
}

sup_status sup_check_reserved(const uint32_t *words, size_t bytes, const char *name,
                              sup_error *error) {
    return words_are_zero(words, bytes)
               ? SUP_OK
               : SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%s.reserved must be zeros", name);
}

void sup_read_sized(void *whole, const void *given) {
    size_t skipped = sizeof(uint32_t);
    memcpy((char *)whole + skipped, (const char *)given + skipped, size_of(given) - skipped);
}

void sup_write_sized(void *given, const void *whole) {
    size_t skipped = sizeof(uint32_t);
    memcpy((char *)given + skipped, (const char *)whole + skipped, size_of(given) - skipped);
}

void sup_def_fill(const sup_def_table *table, void *def) {
    uint32_t size = (uint32_t)table->size;
    memset(def, 0, size);
    memcpy(def, &size, sizeof size);
    for (uint32_t i = 0; i < table->count; i++)
        sup_param_write(&table->rows[i], def, table->rows[i].initial);
    if (table->layers_offset)
        memset((char *)def + table->layers_offset, 0xFF, sizeof(uint32_t));
    if (table->transform_offset) {
        sup_transform identity = sup_transform_identity();
        memcpy((char *)def + table->transform_offset, &identity, sizeof identity);
    }
}

sup_status sup_def_widen(const sup_def_table *table, const void *given, void *def,
                         sup_error *error) {
    SUP_TRY(sup_check_size(given, table->name, table->first_size, table->size, error));
    sup_def_fill(table, def);
    sup_read_sized(def, given);
    return SUP_OK;
}

sup_status sup_def_adopt(const sup_def_table *table, const void *given, void *def,
                         sup_error *error) {
    SUP_TRY(sup_def_widen(table, given, def, error));
    for (uint32_t i = 0; i < table->count; i++) {
        float value[3] = {0};
        sup_param_read(&table->rows[i], def, value);
        SUP_TRY(sup_param_check(&table->rows[i], value, error));
    }
    if (!table->transform_offset)
        return SUP_OK;
    sup_transform transform;
    memcpy(&transform, (char *)def + table->transform_offset, sizeof transform);
    return sup_transform_check(&transform, error);
}
