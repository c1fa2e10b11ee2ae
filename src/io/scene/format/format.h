// Every key that a scene may hold. The loader checks keys against these tables, and the JSON Schema
// and the reference page are written from them.
#ifndef IO_SCENE_FORMAT_FORMAT_H
#define IO_SCENE_FORMAT_FORMAT_H

#include "io/support/memory.h"
#include <supple/param.h>

typedef enum scene_type_kind {
    SCENE_NUMBERS, // one, or a list of `width`
    SCENE_BOOLEAN,
    SCENE_STRING,  // of `min` characters or more, which matches `text` if that is given
    SCENE_WORDS,   // one of a few strings
    SCENE_LITERAL, // the JSON in `text`
    SCENE_LIST,    // of `min` to `max` items
    SCENE_PAIR,    // a list of its two parts
    SCENE_EITHER,  // any one of its parts
    SCENE_OBJECT,  // with `min` keys or more
    SCENE_NAMED,   // an object of up to `max` items, whose keys are the user's names
    SCENE_KEYED,   // keys of its item
    SCENE_MAPPED   // its item at either end of a map
} scene_type_kind;

// What a value may be.
typedef struct scene_type {
    scene_type_kind kind;
    const char *name;         // of its definition in the schema, if it has one
    const char *title, *help; // of its section in the reference, if it has one
    const char *label;        // what the reference calls it in place of spelling it out
    double min, max;          // both allowed; either may be infinite
    const char *unit;
    uint32_t width;
    bool is_whole;
    bool spreads;  // one number may stand for the list
    bool from_one; // a map's `from` is 1 unless given, and not 0
    const char *text;
    const char *const *words;    // ends with null; or else
    const char *(*word_at)(int); // null past the last
    const struct scene_type *item;
    const struct scene_type *const *parts; // ends with null
    const struct scene_key *keys;          // ends with one that has no name
    // With a prefix, such as "" or "stretch.", an object also has the rows of `def` that follow it.
    const char *prefix;
    sup_def_kind def;
    bool is_state; // only the rows that an emitter's state may have
} scene_type;

typedef enum scene_need {
    SCENE_OPTIONAL,
    SCENE_REQUIRED,
    SCENE_ONE_OF, // an object has exactly one of the keys so marked
    SCENE_SOME_OF // likewise, at least one
} scene_need;

// What a key leaves out comes from its row of a parameter table: the one that it names, or else the
// one that its object's prefix leads to.
typedef struct scene_key {
    const char *name;
    const scene_type *type;
    const scene_type *also; // besides what its row takes
    const char *help;
    const char *initial;   // its default, as JSON; or else
    const char *otherwise; // in words
    scene_need need;
    const char *const *needs; // one of these keys beside it
    const char *excludes;     // this key beside it
    sup_def_kind def;
    const char *row;
    bool is_live; // set by scene_describe_keys()
} scene_key;

// The scene itself, and then the other objects that have a section. Ends with null.
extern const scene_type *const scene_sections[];

// The object at a path such as "emitter.render.frames", which starts with a section's name.
const scene_type *scene_format_of(const char *path);

// The first kind of object that a value of this type may be or list, or null.
const scene_type *scene_object_in(const scene_type *type);

// Each list ends with null, or with a key that has no name.
const char **scene_key_names(io_arena *arena, const scene_type *object);
const char *const *scene_words(io_arena *arena, const scene_type *type);

// Of its `keys`, without those that its prefix leads to.
size_t scene_count_listed(const scene_type *object);

#endif
