#include "particles/params.h"

#include "particles/sprites/names.h"
#include <math.h>
#include <supple/emitter.h>

#define ROW(field, type) SUP_ROW(sup_emitter_def, field, type)
#define OF_STATE SUP_PARAM_OF_STATE
#define LIVE (SUP_PARAM_LIVE | OF_STATE)
#define KEYED (SUP_KEYABLE | OF_STATE)
#define BIG 1e6F

static const char *const shapes[] = {"point", "sphere", "disc", "box", "line", "mesh", NULL};
static const char *const sources[] = {"auto", "volume", "surface", "vertices", "edge", NULL};
static const char *const spaces[] = {"world", "local", NULL};
static const char *const centers[] = {"emitter", "birth", NULL};
static const char *const forms[] = {"sprite", "point", "triangle", "streak",
                                    "ribbon", "mesh",  NULL};
static const char *const blends[] = {"alpha", "add", NULL};
static const char *const orders[] = {"none", "depth", "birth", NULL};

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a field's name
#define OVER_LIFE(field, unit, min, max, initial, what)                                            \
    {ROW(field.start, RANGE), KEYED, unit, min, max, {initial, initial}, NULL, what " at birth"},  \
    {ROW(field.end, RANGE), KEYED, unit, min, max, {initial, initial}, NULL, what " at death"},    \
    {ROW(field.linked, BOOL), LIVE, "", 0, 1, {0}, NULL, "One draw serves both ends"}
// NOLINTEND(bugprone-macro-parentheses)

static const sup_param rows[] = {
    {ROW(shape.kind, ENUM), 0, "", 0, 5, {0}, shapes, "Where particles are born"},
    {ROW(shape.from, ENUM), 0, "", 0, 4, {0}, sources, "Which part of the shape"},
    {ROW(shape.center, VEC3), SUP_KEYABLE, "m", -BIG, BIG, {0}, NULL, "Moves the shape in the emitter's space"},
    {ROW(shape.radius, FLOAT), SUP_KEYABLE, "m", 0, BIG, {0.5F}, NULL, "Of a sphere or a disc"},
    {ROW(shape.normal, VEC3), SUP_KEYABLE, "", -BIG, BIG, {0, 1, 0}, NULL, "Of a disc"},
    {ROW(shape.size, VEC3), SUP_KEYABLE, "m", 0, BIG, {1, 1, 1}, NULL, "Of a box"},
    {ROW(shape.line.from, VEC3), SUP_KEYABLE, "m", -BIG, BIG, {-0.5F, 0, 0}, NULL, "One end of a line"},
    {ROW(shape.line.to, VEC3), SUP_KEYABLE, "m", -BIG, BIG, {0.5F, 0, 0}, NULL, "Its other end"},

    {ROW(emitting, BOOL), SUP_PARAM_LIVE, "", 0, 1, {1}, NULL, "False stops the births, and lets those alive play out"},
    {ROW(rate, FLOAT), SUP_KEYABLE, "1/s", 0, 1e9F, {0}, NULL, "Births a second"},
    {ROW(rate_per_metre, FLOAT), SUP_KEYABLE, "1/m", 0, BIG, {0}, NULL, "Births for each metre that the emitter moves"},
    {ROW(detail, FLOAT), SUP_KEYABLE, "", 0, 1, {1}, NULL, "The share of its births that it gives, from rates, bursts and parents alike"},
    {ROW(start, FLOAT), 0, "s", 0, 1e7F, {0}, NULL, "When it starts to emit"},
    {ROW(duration, FLOAT), 0, "s", 1e-3F, INFINITY, {INFINITY}, NULL, "How long it emits for"},
    {ROW(loop, BOOL), 0, "", 0, 1, {0}, NULL, "Starts again after `duration`, or without one when its last burst has died"},
    {ROW(prewarm, FLOAT), 0, "s", 0, INFINITY, {0}, NULL, "How long it has been emitting for by `start`"},
    {ROW(period, FLOAT), 0, "s", 0, 1e7F, {0}, NULL, "After which its births, draws and turbulence repeat exactly; 0 for never"},
    {ROW(max_particles, UINT), SUP_PARAM_ZERO_AUTO, "", 0, SUP_MAX_PARTICLES, {0}, NULL, "Births past this many alive are dropped, and counted"},
    {ROW(seed, UINT), SUP_PARAM_ZERO_AUTO, "", 0, 16777215, {0}, NULL, "Picks its random draws, with the world's seed"},
    {ROW(space, ENUM), 0, "", 0, 1, {0}, spaces, "Whether particles stay behind, or go with the emitter"},
    {ROW(teleport_distance, FLOAT), SUP_KEYABLE, "m", 0, INFINITY, {2}, NULL, "A move of this much in a step, beyond what its velocity explains, leaves no trail"},

    {ROW(life, RANGE), KEYED, "s", -BIG, 1e9F, {1, 1}, NULL, "Of a particle; one that draws 0 or less dies at birth"},
    {ROW(speed, RANGE), KEYED, "m/s", -BIG, BIG, {0}, NULL, "At birth"},
    {ROW(direction, VEC3), KEYED, "", -BIG, BIG, {0, 1, 0}, NULL, "Of launch, in the emitter's space"},
    {ROW(spread, FLOAT), KEYED, "degrees", 0, 360, {0}, NULL, "The full angle of a cone about that"},
    {ROW(planar, BOOL), LIVE, "", 0, 1, {0}, NULL, "Spreads in a fan about `axis`"},
    {ROW(axis, VEC3), KEYED, "", -BIG, BIG, {0, 0, 1}, NULL, "Of fans, orbits, turns and spin, in the emitter's space"},
    {ROW(outward, BOOL), SUP_PARAM_LIVE, "", 0, 1, {0}, NULL, "Launches from the shape's centre, or along a mesh's normals"},
    {ROW(aim_along_motion, BOOL), SUP_PARAM_LIVE, "", 0, 1, {0}, NULL, "Turns `direction` so that +Y is the way the emitter or parent moves"},
    {ROW(inherit_velocity, FLOAT), SUP_KEYABLE, "", -100, 100, {0}, NULL, "The share of the emitter's velocity that particles start with"},

    {ROW(has_gravity, BOOL), LIVE, "", 0, 1, {0}, NULL, "It has a `gravity` of its own"},
    {ROW(gravity, VEC3), KEYED, "m/s²", -BIG, BIG, {0}, NULL, "In place of the world's"},
    {ROW(gravity_scale, RANGE), KEYED, "", -1e3F, 1e3F, {1, 1}, NULL, "Multiplies either gravity"},
    {ROW(drag, RANGE), KEYED, "1/s", 0, 1e4F, {0}, NULL, "The velocity nears the wind's as exp(-drag t)"},
    {ROW(turbulence.strength, FLOAT), KEYED, "m/s", 0, 1e4F, {0}, NULL, "The typical speed of a curl noise that carries them"},
    {ROW(turbulence.size, FLOAT), KEYED, "m", 1e-3F, BIG, {1}, NULL, "The width of its largest eddies"},
    {ROW(turbulence.rate, FLOAT), KEYED, "Hz", 0, 100, {0.3F}, NULL, "How quickly those change"},
    {ROW(radial_acceleration, RANGE), KEYED, "m/s²", -BIG, BIG, {0}, NULL, "Away from `center`"},
    {ROW(orbit_acceleration, RANGE), KEYED, "m/s²", -BIG, BIG, {0}, NULL, "At right angles to that, anticlockwise about `axis`"},
    {ROW(tangential_acceleration, RANGE), KEYED, "m/s²", -BIG, BIG, {0}, NULL, "Along the velocity; a negative one stops at rest"},
    {ROW(normal_acceleration, RANGE), KEYED, "m/s²", -BIG, BIG, {0}, NULL, "At right angles to the velocity, anticlockwise about `axis`"},
    {ROW(center, ENUM), 0, "", 0, 1, {0}, centers, "Of those and of orbits: the emitter as it is now, or as it was at the birth"},
    {ROW(orbit.enabled, BOOL), OF_STATE, "", 0, 1, {0}, NULL, "They circle `axis` in place of free motion"},
    {ROW(orbit.speed, RANGE), KEYED, "degrees/s", -BIG, BIG, {90, 90}, NULL, "Anticlockwise"},
    OVER_LIFE(orbit.radius, "m", -BIG, BIG, 1, "The orbit's radius"),
    {ROW(collide.enabled, BOOL), LIVE, "", 0, 1, {0}, NULL, "They meet the world's colliders"},
    {ROW(collide.restitution, FLOAT), KEYED, "", 0, 1, {0}, NULL, "The larger of this and the collider's counts"},
    {ROW(collide.friction, FLOAT), KEYED, "", 0, 100, {0.5F}, NULL, "The geometric mean of this and the collider's counts"},
    {ROW(collide.radius, FLOAT), KEYED, "m", 0, 1e3F, {0}, NULL, "That a particle keeps from a collider"},
    {ROW(layer, UINT), SUP_PARAM_LIVE, "", 0, 31, {0}, NULL, "For colliders and force fields"},
    {ROW(region_kills, BOOL), LIVE, "", 0, 1, {0}, NULL, "Those outside the region die; otherwise they are hidden"},

    {ROW(rotation, RANGE), KEYED, "degrees", -BIG, BIG, {0}, NULL, "At birth, anticlockwise"},
    {ROW(rotation_from_launch, BOOL), 0, "", 0, 1, {0}, NULL, "Adds the angle from +X to the way it is launched"},
    {ROW(has_end_rotation, BOOL), LIVE, "", 0, 1, {0}, NULL, "It has an `end_rotation`"},
    {ROW(end_rotation, RANGE), KEYED, "degrees", -BIG, BIG, {0}, NULL, "That it turns to steadily by its death, besides its spin"},
    {ROW(spin_axis, VEC3), KEYED, "", -BIG, BIG, {0}, NULL, "That meshes and sprites tumble about, in the emitter's space; 0 for none"},
    {ROW(random_spin_axis, BOOL), LIVE, "", 0, 1, {0}, NULL, "Each particle has its own"},
    OVER_LIFE(spin, "degrees/s", -BIG, BIG, 0, "Its rate of turn"),
    OVER_LIFE(size, "m", -BIG, BIG, 0.1F, "Its width, which is 0 at least,"),
    OVER_LIFE(alpha, "", -100, 100, 1, "Its opacity, which is clamped to 0 to 1,"),
    {ROW(color.start.min, VEC3), KEYED, "", -100, 100, {1, 1, 1}, NULL, "Its sRGB colour at birth is drawn between this"},
    {ROW(color.start.max, VEC3), KEYED, "", -100, 100, {1, 1, 1}, NULL, "and this, and clamped to 0 to 1"},
    {ROW(color.end.min, VEC3), KEYED, "", -100, 100, {1, 1, 1}, NULL, "Likewise at death"},
    {ROW(color.end.max, VEC3), KEYED, "", -100, 100, {1, 1, 1}, NULL, "Likewise at death"},
    {ROW(color.linked, BOOL), LIVE, "", 0, 1, {0}, NULL, "One draw serves both ends"},
    {ROW(color.each_channel, BOOL), LIVE, "", 0, 1, {0}, NULL, "Red, green and blue each have a draw"},
    {ROW(color.pick, BOOL), LIVE, "", 0, 1, {0}, NULL, "The curve is a palette: each particle keeps one random place on it"},

    {ROW(render.as, ENUM), OF_STATE, "", 0, 5, {0}, forms, "What a particle is drawn as"},
    {ROW(render.blend, ENUM), LIVE, "", 0, 1, {0}, blends, "How it mixes with what is behind it"},
    {ROW(render.sprite, ENUM), LIVE, "", 0, SUP_SPRITE_COUNT - 1, {0}, sup_sprite_names, "The built-in texture, used without a `texture`"},
    {ROW(render.sort, ENUM), LIVE, "", 0, 2, {0}, orders, "The order of drawing: any, farthest first, or oldest first"},
    {ROW(render.flat, BOOL), LIVE, "", 0, 1, {0}, NULL, "Sprites and triangles lie across `axis`, and do not face the camera"},
    {ROW(render.aspect, FLOAT), KEYED, "", 1e-3F, 1e3F, {1}, NULL, "Their height over their width"},
    {ROW(render.stretch, FLOAT), KEYED, "s", 0, 100, {0.05F}, NULL, "Of travel, by which a streak is longer than it is wide"},
    {ROW(render.frames.columns, UINT), LIVE, "", 1, 256, {1}, NULL, "Of a sheet of frames"},
    {ROW(render.frames.rows, UINT), LIVE, "", 1, 256, {1}, NULL, "Of that sheet"},
    {ROW(render.frames.first, UINT), LIVE, "", 0, 65535, {0}, NULL, "The first that is used, counting along the rows from the top left"},
    {ROW(render.frames.count, UINT), LIVE | SUP_PARAM_ZERO_AUTO, "", 0, 65536, {0}, NULL, "How many are used"},
    {ROW(render.frames.rate, FLOAT), KEYED, "1/s", 0, 1e3F, {0}, NULL, "Plays them round and round, showing frame age × rate; 0 plays them once over life"},
    {ROW(render.frames.random, BOOL), LIVE, "", 0, 1, {0}, NULL, "Starts at any of them, and without a rate stays there"},

    {ROW(from.rate, FLOAT), SUP_KEYABLE, "1/s", 0, 1e9F, {0}, NULL, "`rate` where its map is 0"},
    {ROW(from.speed, FLOAT), SUP_KEYABLE, "m/s", -BIG, BIG, {0}, NULL, "`speed` where its map is 0"},
    {ROW(from.size, FLOAT), SUP_KEYABLE, "m", 0, BIG, {0}, NULL, "`size` where its map is 0"},
    {ROW(from.color, VEC3), SUP_KEYABLE, "", 0, 1, {0}, NULL, "`color` where its map is 0"},
};

static const sup_param query_rows[] = {
    {SUP_ROW(sup_particle_query, order, ENUM), 0, "", 0, 2, {0}, orders, "Any, farthest first, or oldest first"},
    {SUP_ROW(sup_particle_query, orthographic, BOOL), 0, "", 0, 1, {0}, NULL, "The camera's rays are parallel"},
};
// clang-format on

const sup_def_table sup_emitter_table = {"sup_emitter_def",
                                         sizeof(sup_emitter_def),
                                         SUP_SIZE_THROUGH(sup_emitter_def, bindings),
                                         offsetof(sup_emitter_def, transform),
                                         SUP_ROWS(rows),
                                         offsetof(sup_emitter_def, collides_with)};

const sup_def_table sup_particle_query_table = {"sup_particle_query",
                                                sizeof(sup_particle_query),
                                                SUP_SIZE_THROUGH(sup_particle_query, transform),
                                                offsetof(sup_particle_query, transform),
                                                SUP_ROWS(query_rows),
                                                0};
