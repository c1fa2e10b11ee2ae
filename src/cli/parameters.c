// The reference page: every key of a scene, and then the parameters that only C has.
#include "cli/manual.h"

#include "cli/key_text.h"
#include "io/scene/emitters/keys.h"

#include <string.h>
#include <supple/supple.h>

static const char introduction[] =
    "# Scene reference\n"
    "\n"
    "Every key of a [scene](scenes.md), with its unit, range and default. `supple parameters` "
    "prints this page from the tables that the loader reads.\n"
    "\n"
    "A dot is a key within a key: `bend.stiffness` is `\"bend\": {\"stiffness\": 0.001}`. A range "
    "holds for each number of a list. † marks what a game can [set while it runs](#from-c).\n"
    "\n"
    "For completion and these hints in a text editor such as VS Code, run "
    "`supple schema > scene.schema.json`, and start the scene with "
    "`\"$schema\": \"./scene.schema.json\"`. The schema knows keys, types and ranges; "
    "`supple check` also knows names, files and meshes.\n"
    "\n";

static const char from_c[] =
    "\n## From C\n"
    "\n"
    "The key of a parameter is also the def's field, and the string that the `_set` and `_bind` "
    "calls take; `_set` takes those marked †. `clones.link_distance` belongs to "
    "`sup_soft_asset_def`, and `tail` and `links` to `sup_chain_asset_def`. An emitter's differ "
    "as below, where a star is the shape's name.\n"
    "\n"
    "| In C | In a scene |\n"
    "|---|---|\n";

typedef struct page {
    FILE *out;
    io_arena arena;
    json_t *shown; // the names of the types whose keys the section has listed
} page;

static void print_columns(const page *p) {
    (void)fputs("\n| Key | Takes | Unit | Range | Default | Meaning |\n", p->out);
    (void)fputs("|---|---|---|---|---|---|\n", p->out);
}

static void print_key(page *p, const char *path, const scene_key *key) {
    io_arena *arena = &p->arena;
    const char *help = key->help;
    if (key->needs)
        help = io_arena_print(arena, "%s. Needs %s", help,
                              cli_list_text(arena, key->needs, "`", " or "));
    if (key->excludes)
        help = io_arena_print(arena, "%s. Not with `%s`", help, key->excludes);
    (void)fprintf(p->out, "| `%s`%s | %s | %s | %s | %s | %s |\n", path, key->is_live ? " †" : "",
                  cli_forms_text(arena, key->type), scene_unit_of(key->type),
                  cli_range_text(arena, key->type),
                  key->need == SCENE_REQUIRED ? "**required**" : cli_default_text(arena, key),
                  help);
}

static void print_keys(page *p, const char *prefix, const scene_type *object);

// The keys of each object that a value may be or list, unless they are listed elsewhere.
static void print_within(page *p, const char *path, const scene_type *type) {
    if (type->title || (type->name && json_object_get(p->shown, type->name)))
        return;
    if (type->name)
        json_object_set_new(p->shown, type->name, json_null());
    if (type->kind == SCENE_OBJECT)
        print_keys(p, io_arena_print(&p->arena, "%s.", path), type);
    else if (type->kind == SCENE_LIST)
        print_within(p, io_arena_print(&p->arena, "%s[]", path), type->item);
    for (size_t i = 0; type->kind == SCENE_EITHER && type->parts[i]; i++)
        print_within(p, path, type->parts[i]);
}

static void print_keys(page *p, const char *prefix, const scene_type *object) {
    for (const scene_key *key = scene_describe_keys(&p->arena, object); key->name; key++) {
        const char *path = io_arena_print(&p->arena, "%s%s", prefix, key->name);
        print_key(p, path, key);
        print_within(p, path, key->type);
    }
}

static void print_choice(page *p, const scene_type *object, scene_need need, const char *how_many) {
    const char **names = scene_key_names(&p->arena, object), **next = names;
    for (const scene_key *key = object->keys; key->name; key++)
        if (key->need == need)
            *next++ = key->name;
    *next = NULL;
    if (names[0])
        (void)fprintf(p->out, " Give %s of %s.", how_many,
                      cli_list_text(&p->arena, names, "`", " and "));
}

static void print_section(page *p, const scene_type *section) {
    const scene_type *object = scene_object_in(section);
    (void)fprintf(p->out, "\n## %s\n\n%s", section->title, section->help);
    print_choice(p, object, SCENE_ONE_OF, "one");
    print_choice(p, object, SCENE_SOME_OF, "one or more");
    (void)fputc('\n', p->out);
    if (object->is_state) {
        (void)fprintf(p->out, "\nThey are %s.\n",
                      cli_list_text(&p->arena, scene_key_names(&p->arena, object), "`", " and "));
        return;
    }
    print_columns(p);
    json_object_clear(p->shown);
    print_keys(p, "", object);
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

static void print_presets(FILE *out, io_arena *arena, const char *title, const char *key,
                          presets family) {
    (void)fprintf(out, "\n### %s\n\nA key beside `%s` overrides its value.\n\n| Name |", title,
                  key);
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
            (void)fprintf(out, " %s |", scene_limit_text(arena, family.value(i, param)));
    }
    (void)fputc('\n', out);
}

static void print_contents(page *p) {
    for (const scene_type *const *section = scene_sections; *section; section++)
        (void)fprintf(p->out, "%s · ", cli_link_text(&p->arena, NULL, (*section)->title));
    (void)fputs("[From C](#from-c)\n", p->out);
}

static void print_emitter_names(const page *p) {
    const sup_param *row;
    for (uint32_t i = 0; (row = sup_param_at(SUP_DEF_EMITTER, i)) != NULL; i++) {
        io_emitter_key key = io_emitter_key_of(row);
        if (!key.key)
            (void)fprintf(p->out, "| `%s` | %s |\n", row->name, key.note);
        else if (strcmp(key.key, row->name) != 0)
            (void)fprintf(p->out, "| `%s` | `%s` |\n", row->name, key.key);
    }
}

// `only` names the one row to print, or is null for all.
static void print_def(page *p, const char *title, sup_def_kind kind, const char *only) {
    (void)fprintf(p->out, "\n### %s\n", title);
    print_columns(p);
    for (uint32_t i = 0; sup_param_at(kind, i); i++) {
        scene_key key = scene_describe_row(&p->arena, sup_param_at(kind, i));
        if (!only || strcmp(key.name, only) == 0)
            print_key(p, key.name, &key);
    }
}

void cli_print_parameters(FILE *out) {
    page p = {.out = out, .shown = json_object()};
    (void)fputs(introduction, out);
    print_contents(&p);
    for (const scene_type *const *section = scene_sections; *section; section++) {
        print_section(&p, *section);
        if (*section == scene_format_of("soft_body"))
            print_presets(out, &p.arena, "Materials", "material",
                          (presets){SUP_DEF_SOFT_BODY, material_name, material_value});
        if (*section == scene_format_of("chain"))
            print_presets(out, &p.arena, "Chain presets", "preset",
                          (presets){SUP_DEF_CHAIN, chain_preset_name, chain_preset_value});
    }
    (void)fputs(from_c, out);
    print_emitter_names(&p);
    (void)fputs("\nNo scene has the parameters that follow.\n", out);
    print_def(&p, "The world", SUP_DEF_WORLD, "max_steps");
    print_def(&p, "Force fields", SUP_DEF_FORCE_FIELD, NULL);
    print_def(&p, "Grabs", SUP_DEF_GRAB, NULL);
    print_def(&p, "Rays", SUP_DEF_RAY, NULL);
    print_def(&p, "Particle queries", SUP_DEF_PARTICLE_QUERY, NULL);
    print_def(&p, "Texture layouts", SUP_DEF_TEXTURE_LAYOUT, NULL);
    json_decref(p.shown);
    io_arena_free(&p.arena);
}
