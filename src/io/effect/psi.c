// HGE's .psi: a little-endian image of a struct, for a screen with Y down.
#include "io/effect/sprite.h"
#include "io/support/file.h"
#include <math.h>
#include <string.h>

#define DEGREES (180 / M_PI)
#define SHEET "particles.png" // the editor's

enum { CELL_SIDE = 32, CELL_COUNT = 16, BIRTH_BOX = 4, POOL = 500, ALPHA_BLEND_FLAG = 2 << 16 };

// The file's 4-byte words. A pair is a least and a most; a triple a start, an end and a variation.
enum {
    SPRITE,
    RATE,
    DURATION,
    LIFE,
    DIRECTION = LIFE + 2,
    SPREAD,
    RELATIVE,
    SPEED,
    GRAVITY = SPEED + 2,
    RADIAL = GRAVITY + 2,
    TANGENTIAL = RADIAL + 2,
    SIZE = TANGENTIAL + 2,
    SPIN = SIZE + 3,
    START_COLOR = SPIN + 3,
    END_COLOR = START_COLOR + 4,
    COLOR_VARIATION = END_COLOR + 4,
    ALPHA_VARIATION,
    WORD_COUNT
};

static uint32_t word_at(const uint8_t *data, size_t index) {
    const uint8_t *at = data + 4 * index;
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

// The format has no mark, so its numbers are all that can tell it from another file.
static bool read_numbers(const char *path, const uint8_t *data, double *numbers, sup_error *error) {
    for (size_t i = RATE; i < WORD_COUNT; i++) {
        uint32_t word = word_at(data, i);
        float real;
        memcpy(&real, &word, sizeof real);
        numbers[i] = i == RATE ? (double)(int32_t)word : i == RELATIVE ? (double)data[4 * i] : real;
        if (isnan(numbers[i]) || (i != DURATION && fabs(numbers[i]) > IO_MAX_EFFECT_NUMBER))
            return IO_FAIL(error, SUP_ERROR_BAD_DATA,
                           "%s: is damaged, or not an HGE effect: the number at byte %zu is %g",
                           path, 4 * i, numbers[i]);
    }
    return true;
}

static io_span pair(const double *numbers, double scale) {
    return (io_span){numbers[0] * scale, numbers[1] * scale};
}

// It starts up to `variation` of the way to its end.
static io_span_over_life toward(double start, double end, double variation) {
    return (io_span_over_life){{start, start + (end - start) * variation}, {end, end}, false};
}

static void describe_motion(const double *n, io_effect *effect) {
    effect->rate = fmax(n[RATE], 0);
    effect->duration = n[DURATION] == -1 ? INFINITY : n[DURATION];
    effect->max_particles = POOL;
    effect->life = pair(n + LIFE, 1);
    effect->box[0] = effect->box[1] = BIRTH_BOX;
    // Direction 0 is up, or if it is relative, behind the emitter.
    effect->aims_along_motion = n[RELATIVE] != 0;
    effect->heading = (effect->aims_along_motion ? 270 : 90) - n[DIRECTION] * DEGREES;
    effect->spread = fabs(n[SPREAD]) * DEGREES;
    effect->speed = pair(n + SPEED, 1);
    double strongest = n[GRAVITY + (fabs(n[GRAVITY + 1]) > fabs(n[GRAVITY]))];
    effect->gravity[1] = -strongest;
    if (strongest != 0)
        effect->gravity_scale = pair(n + GRAVITY, 1 / strongest);
    effect->radial_acceleration = pair(n + RADIAL, 1);
    effect->orbit_acceleration = pair(n + TANGENTIAL, -1);
}

static void describe_looks(const double *n, io_effect *effect) {
    effect->size = toward(n[SIZE] * CELL_SIDE, n[SIZE + 1] * CELL_SIDE, n[SIZE + 2]);
    // HGE draws at the angle spin x age, whose rate changes twice as fast as the spin does.
    double end = -n[SPIN + 1] * DEGREES;
    io_span start = toward(-n[SPIN] * DEGREES, end, n[SPIN + 2]).start;
    effect->spins = true;
    effect->spin = (io_span_over_life){start, {2 * end - start.from, 2 * end - start.to}, true};
    bool is_tinted = n[START_COLOR] >= 0;
    for (int c = 0; c < 3; c++)
        effect->channels[c] = is_tinted
                                  ? toward(n[START_COLOR + c], n[END_COLOR + c], n[COLOR_VARIATION])
                                  : toward(1, 1, 0);
    effect->channels[3] = toward(n[START_COLOR + 3], n[END_COLOR + 3], n[ALPHA_VARIATION]);
}

bool io_read_psi(io_arena *arena, const char *path, io_effect *effect, const io_log *log,
                 sup_error *error) {
    io_bytes file;
    if (!io_read_file(path, &file, error))
        return false;
    io_arena_adopt(arena, file.data);
    double numbers[WORD_COUNT];
    if (file.size != sizeof(uint32_t[WORD_COUNT]))
        return IO_FAIL(error, SUP_ERROR_BAD_DATA,
                       "%s: is damaged, or not an HGE effect: it has %zu bytes, not %d", path,
                       file.size, 4 * WORD_COUNT);
    if (!read_numbers(path, file.data, numbers, error))
        return false;
    effect->player = "HGE";
    describe_motion(numbers, effect);
    describe_looks(numbers, effect);
    uint32_t sprite = word_at(file.data, SPRITE);
    effect->adds = !(sprite & ALPHA_BLEND_FLAG);
    sup_error cause;
    if (!io_load_sprite(arena, path, SHEET, &effect->sprite, &cause) ||
        !io_cut_sprite(&effect->sprite, CELL_SIDE, sprite % CELL_COUNT, &cause))
        io_say(log, IO_WARNING, "%s: %s; the default sprite is used", path, cause.message);
    return true;
}
