#include "whims.h"

#include "core/def.h"
#include "core/hash.h"
#include "core/math.h"
#include "support/testing.h"
#include <stdio.h>

// Of particles, contacts, tears or substeps: more cost time, and are no harder to bear.
#define MOST_COUNT 200

void whims_begin(whims *w) {
    w->taken_count = 0;
    w->length = 0;
    w->text[0] = 0;
    w->dice = hash_word(1, w->seed);
    w->boldness = whim_magnitude(w, 0.02, 0.4);
}

bool whim(whims *w, const char *owner, const char *name, double chance) {
    uint64_t key =
        sup_hash_bytes(sup_hash_bytes(w->seed, owner, strlen(owner)), name, strlen(name));
    w->dice = hash_word(hash_word(key, 1), 2);
    for (uint32_t i = 0; i < w->dropped_count; i++)
        if (w->dropped[i] == key)
            return false;
    if (whim_between(w, 0, 1) >= chance)
        return false;
    assert_true(w->taken_count < MOST_WHIMS);
    w->taken[w->taken_count++] = key;
    whim_note(w, "\n  %s %s", owner, name);
    return true;
}

void whim_note(whims *w, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(w->text + w->length, sizeof w->text - w->length, format, values);
    va_end(values);
    w->length += strlen(w->text + w->length);
}

double whim_between(whims *w, double low, double high) {
    return random_between(&w->dice, low, high);
}

double whim_magnitude(whims *w, double low, double high) {
    return low * pow(high / low, whim_between(w, 0, 1));
}

uint32_t whim_below(whims *w, uint32_t count) {
    return min_u((uint32_t)whim_between(w, 0, count), count - 1);
}

sup_vec3 whim_vector(whims *w, double length) {
    float parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = (float)whim_between(w, -length, length);
    whim_note(w, " (%g %g %g)", parts[0], parts[1], parts[2]);
    return v3_load(parts);
}

uint32_t whim_among(whims *w, const char *const *names, uint32_t count) {
    uint32_t index = whim_below(w, count);
    whim_note(w, " %s", names[index]);
    return index;
}

sup_keys whim_keys(whims *w, float times[WHIM_KEYS], const float *values) {
    static const char *const names[] = {"linear", "step", "smooth"};
    sup_keys keys = {WHIM_KEYS, times, values, whim_among(w, names, COUNT_OF(names)), false};
    whim_note(w, " keys at");
    for (int k = 0; k < WHIM_KEYS; k++) {
        times[k] = (float)(w->quiet_time * (k + whim_between(w, 0, 1)) / WHIM_KEYS);
        whim_note(w, " %g", times[k]);
    }
    return keys;
}

static float any_number(whims *w, const sup_param *row) {
    double roll = whim_between(w, 0, 1), top = fmin(row->max, 1e12);
    if (!param_is_floats(row)) {
        top = fmin(top, MOST_COUNT);
        return roll < 0.2   ? row->min
               : roll < 0.4 ? (float)top
               : roll < 0.6 ? max_f(row->min, 1)
               : top < 32   ? row->min + (float)whim_below(w, (uint32_t)(top - row->min) + 1)
                            : floorf((float)whim_magnitude(w, 1, top));
    }
    if (roll < 0.4)
        return roll < 0.2 ? row->min : row->max;
    double size =
        roll < 0.7 ? whim_magnitude(w, 1e-7, top) : whim_magnitude(w, 0.01, fmin(top, 100));
    return clamp_f((float)(row->min < 0 && whim_below(w, 2) ? -size : size), row->min, row->max);
}

static void count_value(drawn *out, uint32_t index, const float *value) {
    const sup_param *row = sup_param_at(out->kind, index);
    double size = 0;
    for (uint32_t i = 0; i < param_width(row); i++)
        size = hypot(size, value[i]);
    out->most[index] = fmaxf(out->most[index], (float)size);
    out->least[index] = fminf(out->least[index], (float)size);
}

static void draw_value(whims *w, drawn *out, uint32_t index, float *value) {
    const sup_param *row = sup_param_at(out->kind, index);
    for (uint32_t i = 0; i < param_width(row); i++) {
        value[i] = any_number(w, row);
        whim_note(w, i ? ",%g" : " %g", value[i]);
    }
    count_value(out, index, value);
}

static void draw_binding(whims *w, drawn *out, uint32_t index, const float *value) {
    static const sup_map slope = {SUP_MAP_GRADIENT, .from = {0.1F, 0, 0}, .to = {0.4F, 0, 0.2F}};
    const sup_param *row = sup_param_at(out->kind, index);
    double roll = whim_between(w, 0, 1);
    uint32_t slot = out->binding_count, width = param_width(row);
    sup_binding binding = {row->name, .to.constant = {value[0], value[1], value[2]}};
    if (slot == MOST_BINDINGS || isinf(value[0]))
        return;
    if (roll < 0.25 && row->flags & SUP_PARAM_KEYED) {
        whim_note(w, ", replaced by");
        for (size_t k = 0; k < WHIM_KEYS; k++)
            draw_value(w, out, index, out->values[slot] + k * width);
        for (uint32_t i = 0; i < WHIM_KEYS * width; i++)
            out->values[slot][i] = min_f(out->values[slot][i], 1e12F); // no key is infinite
        binding.to.keys = whim_keys(w, out->times[slot], out->values[slot]);
        out->is_keyed[index] = true;
    } else if (roll > 0.8 && row->flags & SUP_PARAM_MAPPED) {
        whim_note(w, ", mapped from");
        draw_value(w, out, index, binding.from.constant);
        binding.map = &slope;
    } else {
        return;
    }
    out->bindings[out->binding_count++] = binding;
}

static bool starts_with(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

void draw_params(whims *w, const char *owner, sup_def_kind kind, const char *prefix, void *def,
                 drawn *out) {
    *out = (drawn){.kind = kind};
    const sup_param *row;
    for (uint32_t index = 0; (row = sup_param_at(kind, index)); index++) {
        assert_true(index < MOST_ROWS);
        float value[3] = {0};
        out->least[index] = INFINITY;
        // A count or a switch changes more than a number does.
        double chance = w->boldness + (param_is_floats(row) ? 0 : 0.1);
        if (starts_with(row->name, prefix) && whim(w, owner, row->name, chance)) {
            draw_value(w, out, index, value);
            sup_param_write(row, def, value);
            draw_binding(w, out, index, value);
        } else {
            sup_param_read(row, def, value);
            count_value(out, index, value);
        }
    }
}

static size_t row_named(const drawn *d, const char *name) {
    const sup_param *row = sup_param_find(d->kind, name);
    if (!row)
        fail_msg("there is no parameter \"%s\"", name);
    return (size_t)(row - sup_param_at(d->kind, 0));
}

double drawn_most(const drawn *d, const char *name) {
    return d->most[row_named(d, name)];
}

double drawn_least(const drawn *d, const char *name) {
    return d->least[row_named(d, name)];
}

bool drawn_is_keyed(const drawn *d, const char *prefix) {
    for (uint32_t index = 0; index < MOST_ROWS; index++)
        if (d->is_keyed[index] && starts_with(sup_param_at(d->kind, index)->name, prefix))
            return true;
    return false;
}
