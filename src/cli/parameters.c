#include "cli/manual.h"

#include "io/scene/emitters/keys.h"
#include <string.h>
#include <supple/supple.h>

static const char introduction[] =
    "# Parameters\n"
    "\n"
    "`supple parameters > docs/parameters.md` writes this page from the library's tables.\n"
    "\n"
    "In a scene, a name with a dot is a key within a key: `bend.stiffness` is\n"
    "`\"bend\": {\"stiffness\": 0.001}`. In C it is the def's field, and the string that the\n"
    "`_set` and `_bind` calls take. A *live* parameter can be set while running;\n"
    "[scenes.md](scenes.md) describes *keys* and *maps*.\n";

static const char *value_text(io_arena *arena, const sup_param *param, const float *value) {
    if (param->type == SUP_PARAM_VEC3)
        return io_arena_print(arena, "[%g, %g, %g]", value[0], value[1], value[2]);
    if (param->type == SUP_PARAM_RANGE && value[0] != value[1])
        return io_arena_print(arena, "[%g, %g]", value[0], value[1]);
    if (param->type == SUP_PARAM_ENUM)
        return io_arena_print(arena, "\"%s\"", param->choices[(int)value[0]]);
    if (param->type == SUP_PARAM_BOOL)
        return value[0] != 0 ? "true" : "false";
    if ((param->flags & SUP_PARAM_ZERO_AUTO) && value[0] == 0)
        return "\"auto\"";
    return io_arena_print(arena, "%g", value[0]);
}

static const char *range_text(io_arena *arena, const sup_param *param) {
    if (param->type == SUP_PARAM_ENUM)
        return io_list_names(arena, param->choices);
    if (param->type == SUP_PARAM_BOOL)
        return "true or false";
    return io_arena_print(arena, "%g to %g", param->min, param->max);
}

static const char *abilities_text(io_arena *arena, const sup_param *param) {
    uint32_t flags = param->flags;
    const char *text = io_arena_print(
        arena, "%s%s%s%s%s", param->type == SUP_PARAM_RANGE ? ", drawn" : "",
        flags & SUP_PARAM_LIVE ? ", live" : "", flags & SUP_PARAM_KEYED ? ", keys" : "",
        flags & SUP_PARAM_MAPPED ? ", map" : "", flags & SUP_PARAM_OF_STATE ? ", state" : "");
    return *text ? text + 2 : text;
}

// A bare asterisk would start emphasis.
static const char *unit_text(io_arena *arena, const sup_param *param) {
    return *param->unit ? io_arena_print(arena, "`%s`", param->unit) : "";
}

static void print_row(FILE *out, io_arena *arena, const sup_param *param, const char *preset) {
    (void)fprintf(out, "| `%s` | %s | %s | %s | %s | %s |\n", param->name, unit_text(arena, param),
                  range_text(arena, param),
                  param->flags & SUP_PARAM_PRESET ? preset
                                                  : value_text(arena, param, param->initial),
                  abilities_text(arena, param), param->help);
}

static void print_rows(FILE *out, io_arena *arena, sup_def_kind kind) {
    for (uint32_t i = 0; sup_param_at(kind, i); i++)
        print_row(out, arena, sup_param_at(kind, i),
                  kind == SUP_DEF_CHAIN ? "by preset" : "by material");
}

static void print_heading(FILE *out, const char *title) {
    (void)fprintf(out, "\n## %s\n\n| Name | Unit | Range | Default | Can be | Meaning |\n", title);
    (void)fputs("|---|---|---|---|---|---|\n", out);
}

static void print_table(FILE *out, io_arena *arena, const char *title, sup_def_kind kind) {
    print_heading(out, title);
    print_rows(out, arena, kind);
}

static const char emitter_notes[] =
    "\n"
    "A *drawn* number may be `[min, max]`, and each particle draws its own. A *state* may have "
    "its\n"
    "own value of those so marked. In `shape.*`, the star is the shape's name. In a scene,\n"
    "only a range may take `life` or `size` below 0, or `alpha` or `color` outside 0 to 1.\n"
    "[emitters.md](emitters.md) gives the short forms, and the keys that are not numbers.\n"
    "\n"
    "In C these differ:\n"
    "\n"
    "| In C | In a scene |\n"
    "|---|---|\n";

static void print_emitters(FILE *out, io_arena *arena) {
    print_heading(out, "Emitters");
    const sup_param *param;
    for (uint32_t i = 0; (param = sup_param_at(SUP_DEF_EMITTER, i)) != NULL; i++) {
        io_emitter_key key = io_emitter_key_of(param);
        sup_param row = *param;
        row.name = key.key;
        row.help = key.note ? key.note : row.help;
        if (key.key)
            print_row(out, arena, &row, "by preset");
    }
    (void)fputs(emitter_notes, out);
    for (uint32_t i = 0; (param = sup_param_at(SUP_DEF_EMITTER, i)) != NULL; i++) {
        io_emitter_key key = io_emitter_key_of(param);
        if (!key.key)
            (void)fprintf(out, "| `%s` | %s |\n", param->name, key.note);
        else if (strcmp(key.key, param->name) != 0)
            (void)fprintf(out, "| `%s` | `%s` |\n", param->name, key.key);
    }
}

// A family of named settings of one def.
typedef struct presets {
    sup_def_kind kind;
    const char *(*name)(int which);
    float (*value)(int which, const sup_param *param);
} presets;

static float field_of(const void *def, const sup_param *param) {
    float value;
    memcpy(&value, (const char *)def + param->offset, sizeof value);
    return value;
}

static const char *material_name(int which) {
    return sup_material_name((sup_material)which);
}

static float material_value(int which, const sup_param *param) {
    sup_soft_body_def def = sup_soft_body_def_default();
    sup_soft_body_def_material(&def, (sup_material)which, NULL);
    return field_of(&def, param);
}

static const char *chain_preset_name(int which) {
    return sup_chain_preset_name((sup_chain_preset)which);
}

static float chain_preset_value(int which, const sup_param *param) {
    sup_chain_def def = sup_chain_def_default();
    sup_chain_def_preset(&def, (sup_chain_preset)which, NULL);
    return field_of(&def, param);
}

static void print_presets(FILE *out, const char *title, const char *key, presets family) {
    (void)fprintf(out, "\n## %s\n\nA key beside `%s` overrides its value.\n\n| Name |", title, key);
    int count = 0;
    for (; family.name(count); count++)
        (void)fprintf(out, " %s |", family.name(count));
    (void)fputs("\n|---|", out);
    for (int i = 0; i < count; i++)
        (void)fputs("---|", out);
    for (uint32_t row = 0; sup_param_at(family.kind, row); row++) {
        const sup_param *param = sup_param_at(family.kind, row);
        if (!(param->flags & SUP_PARAM_PRESET) || param->type != SUP_PARAM_FLOAT)
            continue;
        (void)fprintf(out, "\n| `%s` |", param->name);
        for (int i = 0; i < count; i++)
            (void)fprintf(out, " %g |", family.value(i, param));
    }
    (void)fputc('\n', out);
}

void cli_print_parameters(FILE *out) {
    io_arena arena = {0};
    (void)fputs(introduction, out);
    print_table(out, &arena, "Soft bodies", SUP_DEF_SOFT_BODY);
    print_rows(out, &arena, SUP_DEF_SOFT_ASSET);
    (void)fputs("\nIn C, `clones.link_distance` belongs to `sup_soft_asset_def`.\n", out);
    print_presets(out, "Materials", "material",
                  (presets){SUP_DEF_SOFT_BODY, material_name, material_value});
    print_table(out, &arena, "Chains", SUP_DEF_CHAIN);
    print_rows(out, &arena, SUP_DEF_CHAIN_ASSET);
    (void)fputs("\nIn C, `tail` and `links` belong to `sup_chain_asset_def`.\n", out);
    print_presets(out, "Chain presets", "preset",
                  (presets){SUP_DEF_CHAIN, chain_preset_name, chain_preset_value});
    print_table(out, &arena, "Jiggles", SUP_DEF_JIGGLE);
    print_table(out, &arena, "Deformers", SUP_DEF_DEFORMER);
    print_emitters(out, &arena);
    print_table(out, &arena, "Connectors", SUP_DEF_CONNECTOR);
    print_table(out, &arena, "Colliders", SUP_DEF_COLLIDER);
    print_table(out, &arena, "Fitted capsules", SUP_DEF_CAPSULE_FIT);
    (void)fputs("\nIn a scene, these are the keys of a collider's `fit`.\n", out);
    print_table(out, &arena, "Paths", SUP_DEF_PATH);
    print_table(out, &arena, "The world", SUP_DEF_WORLD);
    (void)fputs("\nA scene sets all but `max_steps`, at its top level.\n", out);
    print_table(out, &arena, "Force fields, from C", SUP_DEF_FORCE_FIELD);
    print_table(out, &arena, "Grabs, from C", SUP_DEF_GRAB);
    print_table(out, &arena, "Rays, from C", SUP_DEF_RAY);
    print_table(out, &arena, "Particle queries, from C", SUP_DEF_PARTICLE_QUERY);
    print_table(out, &arena, "Texture layouts, from C", SUP_DEF_TEXTURE_LAYOUT);
    io_arena_free(&arena);
}
