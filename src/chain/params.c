// The parameters of chains, and their presets.
#include "chain/chain.h"

#include "core/error.h"
#include "inertia/params.h"

#define ROW(field, type) SUP_ROW(sup_chain_def, field, type)
#define CURVE (SUP_KEYABLE | SUP_PARAM_MAPPED)
#define PRESET_CURVE (CURVE | SUP_PARAM_PRESET)

// clang-format off
static const sup_param rows[] = {
    {ROW(frequency, FLOAT), PRESET_CURVE, "Hz", 0, 1000, {1.2F}, NULL,
     "At which it swings about the animated pose without gravity, however many bones it has"},
    {ROW(damping_ratio, FLOAT), PRESET_CURVE, "", 0, 100, {0.35F}, NULL,
     "Of that swing; 1 returns without overshoot"},
    {ROW(drag, FLOAT), PRESET_CURVE, "1/s", 0, 1000, {2}, NULL,
     "Velocity through the air decays as exp(−drag·t)"},
    {ROW(wind, FLOAT), CURVE, "", 0, 100, {1}, NULL, "The share of the world's wind that moves that air"},
    {ROW(gravity_scale, FLOAT), PRESET_CURVE, "", -100, 100, {0.5F}, NULL, "Multiplies the world's gravity"},
    {ROW(radius, FLOAT), PRESET_CURVE, "m", 0, 1e4F, {0.015F}, NULL,
     "Of each bone, against colliders. It grows with the character"},
    {ROW(friction, FLOAT), SUP_KEYABLE | SUP_PARAM_PRESET, "", 0, 100, {0.1F}, NULL,
     "A contact takes the geometric mean of this and the collider's"},
    {ROW(angle_limit, FLOAT), PRESET_CURVE, "°", 0, 180, {180}, NULL,
     "The most that a bone may point away from where the animation points it"},
    {ROW(link_stretch, FLOAT), SUP_KEYABLE, "", 0, 100, {0.3F}, NULL,
     "The fraction by which a link may outgrow its animated length"},
    {ROW(weight, FLOAT), CURVE, "", 0, 1, {1}, NULL, "0 shows the animation, and 1 the simulation"},
    {ROW(substeps, UINT), SUP_PARAM_LIVE | SUP_PARAM_ZERO_AUTO, "", 0, 1000, {0}, NULL,
     "For each step. Automatic is 240 a second, and up to 960 near fast colliders"},
    {ROW(detail, FLOAT), SUP_KEYABLE, "", 0, 1, {1}, NULL, "Saves time: at 0 it takes a quarter of its substeps"},
    {ROW(layer, UINT), SUP_PARAM_LIVE, "", 0, 31, {0}, NULL, "What `collides_with` calls it"},
    SUP_INERTIA_ROWS(sup_chain_def),
};

typedef struct preset {
    const char *name;
    float frequency, damping_ratio, drag, gravity_scale, radius, friction, angle_limit;
} preset;

static const preset presets[] = {
    {"hair",      1.2F, 0.35F, 2,    0.5F, 0.015F, 0.1F, 180},
    {"tail",      1.6F, 0.25F, 0.5F, 0.1F, 0.03F,  0.2F, 70},
    {"skirt",     1.2F, 0.4F,  1.5F, 0.6F, 0.015F, 0.05F, 180},
    {"accessory", 1,    0.3F,  1.5F, 1,    0.01F,  0.2F, 90},
};
// clang-format on

const sup_def_table sup_chain_table = {"sup_chain_def",
                                       sizeof(sup_chain_def),
                                       SUP_SIZE_THROUGH(sup_chain_def, bindings),
                                       offsetof(sup_chain_def, transform),
                                       SUP_ROWS(rows),
                                       offsetof(sup_chain_def, collides_with)};

const char *sup_chain_preset_name(sup_chain_preset which) {
    return (size_t)which < sizeof presets / sizeof *presets ? presets[which].name : NULL;
}

sup_status sup_chain_def_preset(sup_chain_def *def, sup_chain_preset which, sup_error *error) {
    sup_chain_def whole;
    SUP_TRY(sup_def_widen(&sup_chain_table, def, &whole, error));
    if (!sup_chain_preset_name(which))
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%u names no preset", (uint32_t)which);
    const preset *p = &presets[which];
    whole.frequency = p->frequency;
    whole.damping_ratio = p->damping_ratio;
    whole.drag = p->drag;
    whole.gravity_scale = p->gravity_scale;
    whole.radius = p->radius;
    whole.friction = p->friction;
    whole.angle_limit = p->angle_limit;
    sup_write_sized(def, &whole);
    return SUP_OK;
}
