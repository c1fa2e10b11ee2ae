#include "io/effect/effect.h"

#include "io/effect/emitter_text.h"
#include "io/effect/sprite.h"
#include "io/support/file.h"
#include <sys/stat.h>

#define MAX_FILE_MIB 32

typedef struct format {
    const char *extension;
    bool (*read)(io_arena *arena, const char *path, io_effect *effect, const io_log *log,
                 sup_error *error);
} format;

static const format *format_of(const char *path) {
    static const format formats[] = {
        {".psi", io_read_psi}, {".plist", io_read_plist}, {".pex", io_read_pex}};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (io_has_extension(path, formats[i].extension))
            return &formats[i];
    return NULL;
}

bool io_is_effect_path(const char *path) {
    return format_of(path) != NULL;
}

bool io_describe_effect(io_arena *arena, const char *path, io_effect *effect, const io_log *log,
                        sup_error *error) {
    *effect = (io_effect){.gravity_scale = {1, 1}, .aspect = 1};
    const format *known = format_of(path);
    if (!known)
        return IO_FAIL(error, SUP_ERROR_UNSUPPORTED, "%s: not a particle effect (%s)", path,
                       IO_EFFECT_EXTENSIONS);
    struct stat status;
    if (io_exists(path) && stat(path, &status) == 0 && status.st_size > (off_t)MAX_FILE_MIB << 20)
        return IO_FAIL(error, SUP_ERROR_LIMIT, "%s: is larger than an effect's limit of %d MiB",
                       path, MAX_FILE_MIB);
    if (!known->read(arena, path, effect, log, error))
        return false;
    if (effect->life.from <= 0 && effect->life.to <= 0)
        io_say(log, IO_WARNING, "%s: its particles have no life, so nothing shows", path);
    else if (effect->rate <= 0 || effect->duration <= 0)
        io_say(log, IO_WARNING, "%s: its %s is 0, so nothing shows", path,
               effect->rate <= 0 ? "rate of births" : "duration");
    return true;
}

bool io_read_effect(io_arena *arena, const char *path, double pixel_size, const char **json_text,
                    const io_log *log, sup_error *error) {
    io_effect effect;
    const char *texture;
    if (!io_describe_effect(arena, path, &effect, log, error) ||
        !io_sprite_uri_text(arena, &effect.sprite, &texture, error))
        return false;
    *json_text =
        io_arena_print(arena, "{\n%s}", io_emitter_keys(arena, &effect, pixel_size, texture));
    return true;
}
