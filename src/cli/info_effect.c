// What a particle effect holds.
#include "cli/info_parts.h"

#include "io/effect/description.h"
#include "io/support/file.h"
#include <math.h>
#include <string.h>

static json_t *describe_effect(io_arena *arena, const char *path, const io_effect *e) {
    const io_pixels *pixels = &e->sprite.pixels;
    return json_pack(
        "{ss ss ss sf so si s[ff] ss so}", "file", io_arena_utf8(arena, path, strlen(path)),
        "player", e->player, "mode", e->orbits ? "radius" : "gravity", "rate", e->rate, "duration",
        isfinite(e->duration) ? json_real(e->duration) : json_null(), "max_particles",
        (int)e->max_particles, "life", fmax(0, fmin(e->life.from, e->life.to)),
        fmax(0, fmax(e->life.from, e->life.to)), "blend", e->adds ? "add" : "alpha", "texture",
        pixels->rgba ? json_pack("[ii]", (int)pixels->width, (int)pixels->height) : json_null());
}

json_t *info_effect(const char *path, const io_log *log, sup_error *error) {
    io_arena arena = {0};
    io_effect effect;
    json_t *report = io_describe_effect(&arena, path, &effect, log, error)
                         ? describe_effect(&arena, path, &effect)
                         : NULL;
    io_arena_free(&arena);
    return report;
}
