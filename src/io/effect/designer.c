// Particle Designer's model, as cocos2d plays it from a .plist and Starling from a .pex.
#include "io/effect/blend.h"
#include "io/effect/fields.h"
#include "io/effect/sprite.h"
#include <math.h>
#include <supple/emitter.h>

#define FRAME_RATE 60.0 // of the players, where that shows in an effect
#define SAME_AS_START (-1)
#define STARLING_SHORTEST_LIFE 0.01 // s
#define STARLING_SMALLEST_SIZE 0.1  // pixels

typedef struct reader {
    io_arena *arena;
    io_fields fields;
    bool is_starling;
    io_effect *effect;
    const io_log *log;
} reader;

static double number(reader *r, const char *name) {
    return io_field_number(&r->fields, name, IO_MAX_EFFECT_NUMBER);
}

static io_span around(double middle, double variance) {
    return (io_span){middle - fabs(variance), middle + fabs(variance)};
}

static double variance_of(reader *r, const char *name) {
    return number(r, io_arena_print(r->arena, "%sVariance", name));
}

static io_span varied(reader *r, const char *name, double sign) {
    double middle = sign * number(r, name);
    return around(middle, variance_of(r, name));
}

static io_span_over_life varied_over_life(reader *r, const char *start, const char *end) {
    io_span first = varied(r, start, 1);
    bool keeps = !r->is_starling && number(r, end) == SAME_AS_START;
    return (io_span_over_life){first, keeps ? first : varied(r, end, 1), keeps};
}

static void describe_births(reader *r) {
    io_effect *effect = r->effect;
    double pool = trunc(io_field_number(&r->fields, "maxParticles", SUP_MAX_PARTICLES));
    if (pool < 1)
        io_refuse_field(&r->fields, "maxParticles", "must be 1 or more");
    effect->max_particles = (uint32_t)fmax(pool, 1);
    double life = number(r, "particleLifespan");
    double duration = io_field_number(&r->fields, "duration", INFINITY);
    if (r->is_starling) {
        life = fmax(life, STARLING_SHORTEST_LIFE);
        effect->rate = (pool - 1) / life;
    } else {
        double given = number(r, "emissionRate");
        effect->rate = given > 0 ? given : life > 0 ? pool / life : INFINITY;
    }
    effect->life = around(life, variance_of(r, "particleLifespan"));
    // A player fills its pool at most once a frame, and emits for one frame at least.
    effect->rate = fmin(effect->rate, pool * FRAME_RATE);
    bool is_endless = r->is_starling ? duration < 0 : duration == -1;
    if (!r->is_starling || duration != 0)
        effect->duration = is_endless ? INFINITY : fmax(duration, 1 / FRAME_RATE);
}

static bool is_flipped(reader *r) {
    return !r->is_starling && number(r, "yCoordFlipped") < 0;
}

// Their angle counts from -X.
static void describe_radius_mode(reader *r) {
    io_effect *effect = r->effect;
    double up = r->is_starling || is_flipped(r) ? -1 : 1;
    effect->orbits = true;
    effect->centers_on_birth = !r->is_starling;
    effect->heading = 180 + up * number(r, "angle");
    effect->orbit_speed = varied(r, "rotatePerSecond", up);
    effect->orbit_radius = varied_over_life(r, "maxRadius", "minRadius");
}

// Here cocos2d-x's flip sends a particle against its velocity, on both axes.
static void describe_gravity_mode(reader *r) {
    io_effect *effect = r->effect;
    double up = r->is_starling ? -1 : 1, sign = is_flipped(r) ? -1 : 1;
    effect->centers_on_birth = true;
    effect->box[0] = 2 * fabs(number(r, "sourcePositionVariancex"));
    effect->box[1] = 2 * fabs(number(r, "sourcePositionVariancey"));
    effect->heading = up * number(r, "angle") + (sign < 0 ? 180 : 0);
    effect->speed = varied(r, "speed", 1);
    effect->gravity[0] = sign * number(r, "gravityx");
    effect->gravity[1] = sign * up * number(r, "gravityy");
    double radial = sign * number(r, "radialAcceleration");
    double tangential = sign * up * number(r, "tangentialAcceleration");
    effect->radial_acceleration = around(radial, number(r, "radialAccelVariance"));
    effect->orbit_acceleration = around(tangential, number(r, "tangentialAccelVariance"));
}

// Theirs is clockwise.
static void describe_rotation(reader *r) {
    io_effect *effect = r->effect;
    effect->rotation.start = varied(r, "rotationStart", -1);
    effect->rotation.end = varied(r, "rotationEnd", -1);
    if (r->is_starling || effect->orbits || number(r, "rotationIsDir") == 0)
        return;
    // It starts along its velocity, and still turns by the difference of the two angles.
    double start = is_flipped(r) ? 180 : 0;
    double turn = number(r, "rotationStart") - number(r, "rotationEnd");
    double variance = hypot(variance_of(r, "rotationStart"), variance_of(r, "rotationEnd"));
    effect->rotation_from_launch = true;
    effect->rotation.start = around(start, 0);
    effect->rotation.end = around(start + turn, variance);
}

static io_span channel(reader *r, const char *end, const char *name) {
    double middle = number(r, io_arena_print(r->arena, "%sColor%s", end, name));
    return around(middle, number(r, io_arena_print(r->arena, "%sColorVariance%s", end, name)));
}

static void describe_looks(reader *r) {
    static const char *const names[] = {"Red", "Green", "Blue", "Alpha"};
    io_effect *effect = r->effect;
    for (int c = 0; c < 4; c++) {
        effect->channels[c].start = channel(r, "start", names[c]);
        effect->channels[c].end = channel(r, "finish", names[c]);
    }
    effect->size = varied_over_life(r, "startParticleSize", "finishParticleSize");
    io_span *sizes[] = {&effect->size.start, &effect->size.end};
    for (int i = 0; r->is_starling && i < 2; i++)
        if (sizes[i]->to < STARLING_SMALLEST_SIZE)
            *sizes[i] = around(STARLING_SMALLEST_SIZE, 0);
}

static int blend_factor(reader *r, const char *name, int otherwise) {
    if (!io_field_text(&r->fields, name))
        return otherwise;
    double factor = number(r, name);
    if (!io_is_blend_factor(factor))
        io_refuse_field(&r->fields, name, "is not a blend factor: 0, 1, or 768 to 776");
    return (int)factor;
}

// A file of that name comes before the embedded image, as in cocos2d.
static void find_sprite(reader *r) {
    const char *path = r->fields.path,
               *data_key = r->is_starling ? "textureData" : "textureImageData";
    const char *name =
        io_field_text(&r->fields, r->is_starling ? "textureName" : "textureFileName");
    const char *data = io_field_text(&r->fields, data_key);
    io_effect_sprite *sprite = &r->effect->sprite;
    sup_error cause;
    io_describe(&cause, SUP_ERROR_BAD_DATA, "it names no texture");
    if ((name && io_load_sprite(r->arena, path, name, sprite, &cause)) ||
        (data && io_unpack_sprite(r->arena, data, sprite, &cause))) {
        if (r->is_starling)
            r->effect->aspect = (double)sprite->pixels.height / sprite->pixels.width;
    } else if (data) {
        io_say(r->log, IO_WARNING, "%s: the embedded texture: %s; the default sprite is used",
               io_field_place(r->arena, &r->fields, data_key), cause.message);
    } else {
        io_say(r->log, IO_WARNING, "%s: %s; the default sprite is used", path, cause.message);
    }
}

static bool describe(reader *r) {
    if (!io_field_text(&r->fields, "maxParticles"))
        return IO_FAIL(r->fields.error, SUP_ERROR_BAD_DATA,
                       "%s: is not a particle effect: it has no maxParticles", r->fields.path);
    r->effect->player = r->is_starling ? "Starling" : "cocos2d";
    describe_births(r);
    double mode = number(r, "emitterType");
    if (mode != 0 && mode != 1)
        io_refuse_field(&r->fields, "emitterType", "is neither 0 (gravity) nor 1 (radius)");
    (mode == 1 ? describe_radius_mode : describe_gravity_mode)(r);
    r->effect->spread = 2 * fabs(variance_of(r, "angle"));
    describe_rotation(r);
    describe_looks(r);
    io_blend_factors factors = {.premultiplies_tint = r->is_starling};
    factors.source = blend_factor(r, "blendFuncSource", IO_GL_ONE);
    factors.destination = blend_factor(r, "blendFuncDestination", IO_GL_ONE_MINUS_SOURCE_ALPHA);
    if (r->fields.has_failed)
        return false;
    find_sprite(r);
    if (!io_imitate_blend(r->effect, factors))
        io_say(r->log, IO_WARNING,
               "%s: the blend factors %d and %d have no exact match; the nearest is \"%s\"",
               r->fields.path, factors.source, factors.destination,
               r->effect->adds ? "add" : "alpha");
    return true;
}

static bool read_file(reader *r, const char *path, sup_error *error) {
    bool ok =
        io_read_fields(path, r->is_starling ? IO_PEX : IO_PLIST, &r->fields, error) && describe(r);
    json_decref(r->fields.by_name);
    return ok;
}

bool io_read_plist(io_arena *arena, const char *path, io_effect *effect, const io_log *log,
                   sup_error *error) {
    return read_file(&(reader){arena, {0}, false, effect, log}, path, error);
}

bool io_read_pex(io_arena *arena, const char *path, io_effect *effect, const io_log *log,
                 sup_error *error) {
    return read_file(&(reader){arena, {0}, true, effect, log}, path, error);
}
