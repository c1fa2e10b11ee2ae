#include "io/effect/emitter_text.h"

#include <math.h>
#include <string.h>

#define SHORTEST_DURATION 1e-3 // s, that an emitter takes
#define LONGEST_DURATION 1e9   // s; some files give a huge number for "for ever"
#define WIDEST_CHANNEL 100.0   // that an emitter takes

static const io_span any = {-INFINITY, INFINITY}, positive = {0, INFINITY}, fractions = {0, 1};

typedef struct writer {
    io_arena *arena;
    const io_effect *effect;
    double metres; // in a pixel
    const char *text;
} writer;

static void add(writer *w, const char *key, const char *value) {
    w->text = io_arena_print(w->arena, "%s%s      \"%s\": %s", w->text, *w->text ? ",\n" : "", key,
                             value);
}

// Six digits hide that the files hold floats, such as 0.15999999642372131.
static const char *number(writer *w, double value) {
    return io_arena_print(w->arena, "%.6g", fabs(value) < 1e-12 ? 0 : value);
}

static const char *triple(writer *w, double x, double y, double z) {
    return io_arena_print(w->arena, "[%s, %s, %s]", number(w, x), number(w, y), number(w, z));
}

// A scene takes a value that needs clamping only as a range.
static const char *between(writer *w, const char *from, const char *to, bool needs_clamping) {
    return strcmp(from, to) == 0 && !needs_clamping
               ? from
               : io_arena_print(w->arena, "[%s, %s]", from, to);
}

static bool is_outside(io_span value, io_span limits) {
    return value.from < limits.from || value.from > limits.to;
}

static const char *span_within(writer *w, io_span value, double scale, io_span limits) {
    return between(w, number(w, value.from * scale), number(w, value.to * scale),
                   is_outside(value, limits));
}

static const char *span(writer *w, io_span value, double scale) {
    return span_within(w, value, scale, any);
}

static const char *over_life(writer *w, io_span_over_life value, double scale, io_span limits) {
    return io_arena_print(
        w->arena, "{\"start\": %s, \"end\": %s%s}", span_within(w, value.start, scale, limits),
        span_within(w, value.end, scale, limits), value.linked ? ", \"linked\": true" : "");
}

static void add_births(writer *w) {
    const io_effect *e = w->effect;
    if (e->box[0] > 0 || e->box[1] > 0)
        add(w, "shape",
            io_arena_print(w->arena, "{\"box\": {\"size\": %s}}",
                           triple(w, e->box[0] * w->metres, e->box[1] * w->metres, 0)));
    add(w, "rate", number(w, e->duration > 0 ? e->rate : 0));
    if (e->duration > 0 && e->duration < LONGEST_DURATION)
        add(w, "duration", number(w, fmax(e->duration, SHORTEST_DURATION)));
    add(w, "max_particles", io_arena_print(w->arena, "%u", e->max_particles));
    add(w, "life", span_within(w, e->life, 1, positive));
    // Rounded, so that no machine's sine shows.
    double radians = fmod(e->heading, 360) * (M_PI / 180);
    add(w, "direction",
        triple(w, round(cos(radians) * 1e6) / 1e6, round(sin(radians) * 1e6) / 1e6, 0));
    add(w, "spread", number(w, fmin(e->spread, 360)));
    add(w, "planar", "true");
    if (e->aims_along_motion)
        add(w, "aim_along_motion", "true");
}

static void add_motion(writer *w) {
    const io_effect *e = w->effect;
    add(w, "gravity", triple(w, e->gravity[0] * w->metres, e->gravity[1] * w->metres, 0));
    if (e->orbits) {
        add(w, "orbit",
            io_arena_print(w->arena, "{\"radius\": %s, \"speed\": %s}",
                           over_life(w, e->orbit_radius, w->metres, any),
                           span(w, e->orbit_speed, 1)));
    } else {
        add(w, "gravity_scale", span(w, e->gravity_scale, 1));
        add(w, "speed", span(w, e->speed, w->metres));
        add(w, "radial_acceleration", span(w, e->radial_acceleration, w->metres));
        add(w, "orbit_acceleration", span(w, e->orbit_acceleration, w->metres));
    }
    add(w, "center", e->centers_on_birth ? "\"birth\"" : "\"emitter\"");
}

static void add_turning(writer *w) {
    const io_effect *e = w->effect;
    if (e->spins) {
        add(w, "spin", over_life(w, e->spin, 1, any));
        return;
    }
    io_span start = e->rotation.start, end = e->rotation.end;
    add(w, "rotation", span(w, start, 1));
    if (e->rotation_from_launch)
        add(w, "rotation_from_launch", "true");
    if (start.from != start.to || end.from != start.from || end.to != start.from)
        add(w, "end_rotation", span(w, end, 1));
}

static io_span within_limits(io_span channel) {
    return (io_span){fmin(fmax(channel.from, -WIDEST_CHANNEL), WIDEST_CHANNEL),
                     fmin(fmax(channel.to, -WIDEST_CHANNEL), WIDEST_CHANNEL)};
}

static const char *colors(writer *w, const io_span *rgb) {
    return between(w, triple(w, rgb[0].from, rgb[1].from, rgb[2].from),
                   triple(w, rgb[0].to, rgb[1].to, rgb[2].to),
                   is_outside(rgb[0], fractions) || is_outside(rgb[1], fractions) ||
                       is_outside(rgb[2], fractions));
}

static void add_looks(writer *w, const char *texture) {
    const io_effect *e = w->effect;
    io_span starts[4], ends[4];
    for (int c = 0; c < 4; c++) {
        starts[c] = within_limits(e->channels[c].start);
        ends[c] = within_limits(e->channels[c].end);
    }
    add(w, "size", over_life(w, e->size, w->metres, positive));
    add(w, "color",
        io_arena_print(w->arena,
                       "{\n        \"start\": %s,\n        \"end\": %s,\n"
                       "        \"each_channel\": true\n      }",
                       colors(w, starts), colors(w, ends)));
    add(w, "alpha", over_life(w, (io_span_over_life){starts[3], ends[3], false}, 1, fractions));
    add(w, "render",
        io_arena_print(w->arena,
                       "{\"%s\": %s, \"blend\": \"%s\", \"aspect\": %s, \"sort\": \"birth\"}",
                       texture ? "texture" : "sprite", texture ? texture : "\"soft\"",
                       e->adds ? "add" : "alpha", number(w, e->aspect)));
}

const char *io_emitter_keys(io_arena *arena, const io_effect *effect, double pixel_size,
                            const char *texture) {
    writer w = {arena, effect, pixel_size, ""};
    add_births(&w);
    add_motion(&w);
    add_turning(&w);
    add_looks(&w, texture);
    return w.text;
}
