#include "cli/key_text.h"

#include "io/scene/suggest.h"
#include <math.h>
#include <string.h>

enum { MOST_FORMS = 32 };

const char *cli_list_text(io_arena *arena, const char *const *names, const char *mark,
                          const char *last_joint) {
    const char *list = "";
    for (size_t i = 0; names[i]; i++) {
        const char *joint = names[i + 1] ? ", " : last_joint;
        list = io_arena_print(arena, "%s%s%s%s%s", list, i ? joint : "", mark, names[i], mark);
    }
    return list;
}

const char *cli_link_text(io_arena *arena, const char *text, const char *title) {
    char *anchor = io_arena_print(arena, "%s", title);
    for (char *at = anchor; *at; at++) {
        if (*at == ' ')
            *at = '-';
        else if (*at >= 'A' && *at <= 'Z')
            *at = (char)(*at - 'A' + 'a');
    }
    return io_arena_print(arena, "[%s](#%s)", text ? text : title, anchor);
}

// Such as "[rest shape](#rest-shapes)".
static const char *link_to(io_arena *arena, const scene_type *section) {
    char *text = io_arena_print(arena, "%s", section->name);
    for (char *at = strchr(text, '_'); at; at = strchr(at, '_'))
        *at = ' ';
    return cli_link_text(arena, text, section->title);
}

static void add(const char **forms, const char *form) {
    size_t count = 0;
    while (forms[count])
        count++;
    if (io_find_name(forms, form) < 0 && count + 1 < MOST_FORMS)
        forms[count] = form;
}

static void add_numbers(io_arena *arena, const scene_type *type, const char **forms) {
    const char *one = type->is_whole ? "whole number" : "number";
    if (type->spreads || (type->width == 1 && !type->label))
        add(forms, one);
    if (type->label)
        add(forms, type->label);
    else if (type->width == 3)
        add(forms, "`[x, y, z]`");
    else if (type->width > 1)
        add(forms, io_arena_print(arena, "list of %u", type->width));
}

static const char *items_text(io_arena *arena, const scene_type *item) {
    if (item->title)
        return cli_link_text(arena, NULL, item->title);
    if (item->kind == SCENE_EITHER)
        return io_arena_print(arena, "%s or %s", items_text(arena, item->parts[0]),
                              items_text(arena, item->parts[1]));
    const char *one = cli_forms_text(arena, item);
    return *one == '`' ? one : io_arena_print(arena, "%ss", one);
}

static void add_forms(io_arena *arena, const scene_type *type, const char **forms) {
    if (type->title) {
        add(forms, link_to(arena, type));
    } else if (type->kind == SCENE_NUMBERS) {
        add_numbers(arena, type, forms);
    } else if (type->label) {
        add(forms, type->label);
    } else if (type->kind == SCENE_EITHER) {
        for (size_t i = 0; type->parts[i]; i++)
            add_forms(arena, type->parts[i], forms);
    } else if (type->kind == SCENE_WORDS) {
        for (const char *const *word = scene_words(arena, type); *word; word++)
            add(forms, io_arena_print(arena, "`\"%s\"`", *word));
    } else if (type->kind == SCENE_BOOLEAN) {
        add(forms, "`true`");
        add(forms, "`false`");
    } else if (type->kind == SCENE_LITERAL) {
        add(forms, io_arena_print(arena, "`%s`", type->text));
    } else if (type->kind == SCENE_PAIR) {
        add(forms, io_arena_print(arena, "`[%s, %s]`", cli_forms_text(arena, type->parts[0]),
                                  cli_forms_text(arena, type->parts[1])));
    } else if (type->item && (type->kind == SCENE_LIST || type->kind == SCENE_NAMED)) {
        add(forms, io_arena_print(arena, "%s of %s", type->kind == SCENE_LIST ? "list" : "object",
                                  items_text(arena, type->item)));
    } else if (type->kind == SCENE_OBJECT) {
        add(forms, "object");
    } else {
        add(forms, link_to(arena, scene_format_of(type->kind == SCENE_KEYED ? "keys" : "mapped")));
    }
}

const char *cli_forms_text(io_arena *arena, const scene_type *type) {
    const char *forms[MOST_FORMS] = {0};
    add_forms(arena, type, forms);
    return cli_list_text(arena, forms, "", " or ");
}

static const scene_type *first_numbers(const scene_type *type) {
    if (type->kind == SCENE_NUMBERS)
        return type;
    if (type->kind == SCENE_PAIR)
        return first_numbers(type->parts[1]);
    const scene_type *found = type->item ? first_numbers(type->item) : NULL;
    for (size_t i = 0; !found && type->kind == SCENE_EITHER && type->parts[i]; i++)
        found = first_numbers(type->parts[i]);
    return found;
}

const char *cli_range_text(io_arena *arena, const scene_type *type) {
    const scene_type *numbers = first_numbers(type);
    if (!numbers)
        return "";
    const char *low = scene_limit_text(arena, numbers->min);
    const char *high = scene_limit_text(arena, numbers->max);
    if (isinf(numbers->max))
        return io_arena_print(arena, "%s or more", low);
    return numbers->min == -numbers->max ? io_arena_print(arena, "±%s", high)
                                         : io_arena_print(arena, "%s to %s", low, high);
}

const char *cli_default_text(io_arena *arena, const scene_key *key) {
    if (key->initial)
        return io_arena_print(arena, "`%s`", key->initial);
    return key->otherwise ? key->otherwise : "";
}
