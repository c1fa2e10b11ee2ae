#include "io/scene/effect_scene.h"

#include "io/effect/effect.h"
#include "io/effect/emitter_text.h"
#include "io/scene/writing.h"
#include <math.h>

#define LONGEST_SCENE 20.0 // s
// So many particles that go no farther than this would show only as a blot.
#define TRAIL_PARTICLES 20
#define TRAIL_REACH 6.0 // pixels

// A figure of eight, 4 m wide.
static const char carrier[] = "  \"nodes\": [\n"
                              "    {\n"
                              "      \"name\": \"carrier\",\n"
                              "      \"path\": {\n"
                              "        \"points\": [\n"
                              "          [0, 0, 0], [1.3, 0.8, 0], [2, 0, 0], [1.3, -0.8, 0],\n"
                              "          [0, 0, 0], [-1.3, 0.8, 0], [-2, 0, 0], [-1.3, -0.8, 0]\n"
                              "        ],\n"
                              "        \"closed\": true,\n"
                              "        \"speed\": 3\n"
                              "      }\n"
                              "    }\n"
                              "  ],\n";

static double largest(io_span span) {
    return fmax(fabs(span.from), fabs(span.to));
}

static double longest_life(const io_effect *effect) {
    return fmax(0, fmax(effect->life.from, effect->life.to));
}

// No particle gets farther from its emitter.
static double reach(const io_effect *e) {
    if (e->orbits)
        return fmax(largest(e->orbit_radius.start), largest(e->orbit_radius.end));
    double life = longest_life(e);
    double acceleration = hypot(e->gravity[0], e->gravity[1]) + largest(e->radial_acceleration) +
                          largest(e->orbit_acceleration);
    return fmax(e->box[0], e->box[1]) / 2 + (largest(e->speed) + acceleration * life / 2) * life;
}

bool io_effect_needs_motion(const io_effect *effect) {
    return effect->aims_along_motion ||
           (effect->duration > LONGEST_SCENE && reach(effect) < TRAIL_REACH &&
            effect->rate * longest_life(effect) >= TRAIL_PARTICLES);
}

// Until its last particle dies, or if it goes on, until it has run full for a second.
static double duration_of(const io_effect *effect) {
    double life = longest_life(effect);
    double seconds = effect->duration > LONGEST_SCENE
                         ? fmax(IO_DEFAULT_DURATION, ceil(life + 1))
                         : fmax(1, ceil((effect->duration + life) * 10 - 1e-3)) / 10;
    return fmin(seconds, LONGEST_SCENE);
}

const char *io_effect_scene_text(io_arena *arena, const io_effect *effect, const char *name,
                                 const char *texture, const io_scene_options *options) {
    bool moves = io_effect_needs_motion(effect);
    return io_arena_print(
        arena,
        "{\n"
        "  \"supple\": 1,\n"
        "  \"duration\": %s,\n"
        "  \"fps\": %s,\n"
        "%s"
        "  \"emitters\": [\n"
        "    {\n"
        "      \"name\": %s,\n"
        "%s%s\n"
        "    }\n"
        "  ]\n"
        "}\n",
        io_number_text(arena, options->has_duration ? options->duration : duration_of(effect)),
        io_number_text(arena, options->fps > 0 ? options->fps : IO_DEFAULT_FPS),
        moves ? carrier : "", io_string_text(arena, name),
        moves ? "      \"node\": \"carrier\",\n" : "",
        io_emitter_keys(arena, effect, IO_DEFAULT_PIXEL_SIZE, texture));
}
