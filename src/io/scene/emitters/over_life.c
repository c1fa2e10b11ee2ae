#include "io/scene/emitters/over_life.h"

#include <math.h>
#include <string.h>

#define WIDEST_CHANNEL 100.0 // that an emitter takes

enum { START = 1, END = 2 };

// What differs between numbers and colours.
typedef struct lifelong {
    const char *group;
    const char *const *switches; // the group's rows that are true or false
    void (*set_ends)(scene_draft *draft, const struct lifelong *kind, const scene_value *value,
                     int ends);
    scene_form form; // of one value
    scene_float_reader *read;
    const float **curve;
    uint32_t *point_count;
} lifelong;

static bool is_whole_value(const scene_value *value) {
    return !json_is_object(value->json) || scene_member(value, "keys");
}

// The ends of a draw may lie past what one value may be, as in imported effects. It is clamped.
static scene_form widened(scene_form form) {
    form.range.max = fmax(form.range.max, WIDEST_CHANNEL);
    form.range.min = -form.range.max;
    return form;
}

static bool read_number_pair(scene_reader *reader, const scene_value *value, scene_form form,
                             float *result) {
    return scene_floats(reader, value, json_is_array(value->json) ? widened(form) : form, result);
}

// A number, a pair or keys of them.
static bool read_drawn(scene_reader *reader, const scene_value *value, scene_form form,
                       scene_float_reader *read, float *constant, sup_keys *keys) {
    return json_is_object(value->json) ? scene_keys_of(reader, value, form, read, keys)
                                       : read(reader, value, form, constant);
}

// A null `value` is 1.
static void set_numbers(scene_draft *draft, const lifelong *kind, const scene_value *value,
                        int ends) {
    sup_value range = {.constant = {1, 1}};
    if (value && !read_drawn(draft->loader->reader, value, (scene_form){2, kind->form.range, true},
                             read_number_pair, range.constant, &range.keys))
        return;
    if (ends & START)
        scene_draft_set(draft, scene_draft_row(draft, kind->group, "start")->name, range);
    if (ends & END)
        scene_draft_set(draft, scene_draft_row(draft, kind->group, "end")->name, range);
}

static bool read_color(scene_reader *reader, const scene_value *value, scene_form form,
                       float *result) {
    double srgb[3];
    if (!scene_color(reader, value, form.range, srgb))
        return false;
    for (int i = 0; i < 3; i++)
        result[i] = (float)srgb[i];
    return true;
}

// Two colours, or one that stands for both.
static bool read_color_pair(scene_reader *reader, const scene_value *value, scene_form form,
                            float *result) {
    bool is_pair = json_array_size(value->json) == 2 && !json_is_number(value->items[0].json);
    form = is_pair ? widened(form) : form;
    return read_color(reader, is_pair ? &value->items[0] : value, form, result) &&
           read_color(reader, is_pair ? &value->items[1] : value, form, result + 3);
}

// The first or the second colour of each pair.
static sup_value take_half(io_arena *arena, const float *pair, sup_keys keys, size_t half) {
    sup_value value = {.keys = keys};
    memcpy(value.constant, pair + 3 * half, sizeof value.constant);
    float *colors = IO_ARENA_NEW(arena, float, 3 * (size_t)keys.count);
    for (size_t i = 0; i < keys.count; i++)
        memcpy(colors + 3 * i, keys.values + 6 * i + 3 * half, 3 * sizeof *colors);
    value.keys.values = colors;
    return value;
}

// A null `value` is white.
static void set_colors(scene_draft *draft, const lifelong *kind, const scene_value *value,
                       int ends) {
    static const char *const rows[2][2] = {{"color.start.min", "color.end.min"},
                                           {"color.start.max", "color.end.max"}};
    scene_reader *reader = draft->loader->reader;
    scene_form form = {6, kind->form.range, false};
    float pair[6] = {1, 1, 1, 1, 1, 1};
    sup_keys keys = {0};
    if (value && !read_drawn(reader, value, form, read_color_pair, pair, &keys))
        return;
    for (size_t half = 0; half < 2; half++) {
        sup_value color = take_half(&reader->arena, pair, keys, half);
        if (ends & START)
            scene_draft_set(draft, rows[half][0], color);
        if (ends & END)
            scene_draft_set(draft, rows[half][1], color);
    }
}

static bool read_point(scene_reader *reader, const scene_value *point, const lifelong *kind,
                       double *fraction, float *numbers) {
    double previous = *fraction;
    if (json_array_size(point->json) != 2)
        return scene_expected(reader, point,
                              kind->form.width > 1 ? "[fraction of life, [r, g, b]]"
                                                   : "[fraction of life, value]");
    if (!scene_number(reader, &point->items[0], SCENE_FRACTIONS, fraction))
        return false;
    if (*fraction < previous)
        return SCENE_FAIL(reader, point, "fractions of life must not fall, but %g follows %g",
                          *fraction, previous);
    numbers[0] = (float)*fraction;
    return kind->read(reader, &point->items[1], kind->form, numbers + 1);
}

static void read_curve(scene_reader *reader, const scene_value *list, const lifelong *kind) {
    uint32_t count = scene_list(reader, list);
    if (count > SUP_MAX_CURVE_POINTS || (count == 0 && json_is_array(list->json))) {
        scene_error(reader, list, "must have from 1 to %u points, not %u", SUP_MAX_CURVE_POINTS,
                    count);
        return;
    }
    size_t width = 1 + kind->form.width;
    float *curve = IO_ARENA_NEW(&reader->arena, float, count *width);
    double fraction = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!read_point(reader, &list->items[i], kind, &fraction, curve + i * width))
            return;
    *kind->curve = curve;
    *kind->point_count = count;
}

// A value, a `start`, or a `curve` without ends replaces all that the layer below gave.
static void read_lifelong(scene_draft *draft, const scene_value *value, const lifelong *kind) {
    bool is_whole = is_whole_value(value);
    const scene_value *start = is_whole ? value : scene_member(value, "start");
    const scene_value *end = scene_member(value, "end"), *curve = scene_member(value, "curve");
    scene_draft_name(draft, kind->group);
    if (!is_whole && value->count == 0)
        scene_error(draft->loader->reader, value, "needs \"start\" and \"end\", or a \"curve\"");
    if (start || (curve && !end)) {
        kind->set_ends(draft, kind, start, START | END);
        *kind->curve = NULL;
        *kind->point_count = 0;
        for (const char *const *key = kind->switches; *key; key++)
            scene_draft_switch(draft, scene_draft_row(draft, kind->group, *key)->name,
                               !end && strcmp(*key, "linked") == 0);
    }
    if (is_whole)
        return;
    if (end)
        kind->set_ends(draft, kind, end, END);
    if (curve)
        read_curve(draft->loader->reader, curve, kind);
    scene_draft_read_group(draft, value, kind->group, kind->switches);
}

void scene_read_over_life(scene_draft *draft, const scene_value *value, const char *group,
                          sup_over_life *field) {
    if (!value)
        return;
    if (!is_whole_value(value))
        scene_object(draft->loader->reader, value,
                     io_arena_print(&draft->loader->reader->arena, "emitter.%s", group));
    scene_form form = {1, scene_form_of(scene_draft_row(draft, group, "start")).range, false};
    if (field == &draft->def.alpha)
        form.range = SCENE_FRACTIONS;
    else if (field == &draft->def.size)
        form.range.min = 0;
    read_lifelong(draft, value,
                  &(lifelong){group, IO_NAMES("linked"), set_numbers, form, scene_floats,
                              &field->curve, &field->point_count});
}

void scene_read_color_over_life(scene_draft *draft, const scene_value *value) {
    if (!value)
        return;
    scene_reader *reader = draft->loader->reader;
    sup_color_over_life *field = &draft->def.color;
    if (!is_whole_value(value))
        scene_object(reader, value, "emitter.color");
    size_t errors = reader->error_count;
    read_lifelong(draft, value,
                  &(lifelong){"color",
                              IO_NAMES("linked", "each_channel", "pick"),
                              set_colors,
                              {3, SCENE_FRACTIONS, false},
                              read_color,
                              &field->curve,
                              &field->point_count});
    if (field->pick && field->point_count == 0 && reader->error_count == errors)
        scene_error(reader, value, "\"pick\" needs a \"curve\" to pick colours from");
}

void scene_read_color_row(scene_draft *draft, const scene_value *value, const char *name) {
    scene_reader *reader = draft->loader->reader;
    scene_form form = scene_form_of(sup_param_find(SUP_DEF_EMITTER, name));
    sup_value color = {0};
    if (read_drawn(reader, value, form, read_color, color.constant, &color.keys))
        scene_draft_set(draft, name, color);
}
